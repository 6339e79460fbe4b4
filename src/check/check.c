#include "check/check.h"

#include "base/error.h"

const SpoorCheck spoor_checks[] = {
    {"crash", spoor_check_crashes, .fatal = true, .is_binding = true},
    {"never", spoor_check_never, .is_binding = true},
    {"text", spoor_check_text, .by_screen = true},
    {"state", spoor_check_state},
    {"access", spoor_check_access, .by_screen = true},
    {"freeze", spoor_check_freeze}, /* after the crashes, among which it looks for an ANR */
    {NULL},
};

static int fatal_first(gconstpointer a, gconstpointer b)
{
    return (*(const SpoorFinding *const *)b)->fatal - (*(const SpoorFinding *const *)a)->fatal;
}

GPtrArray *spoor_checks_run(const SpoorCheck *checks, const SpoorInspection *inspection)
{
    GPtrArray *findings = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_free);
    if (inspection->step != NULL)
        spoor_watch_add_step(inspection->watch, inspection->step);
    bool is_new_screen =
        inspection->screen != NULL && spoor_watch_add_screen(inspection->watch, inspection->screen);
    for (const SpoorCheck *check = checks; check->name != NULL; check++) {
        guint next = findings->len;
        if (check->by_screen ? is_new_screen : inspection->device != NULL)
            check->inspect(inspection, findings);
        for (; next < findings->len; next++)
            ((SpoorFinding *)findings->pdata[next])->fatal = check->fatal;
    }
    g_ptr_array_sort(findings, fatal_first);
    return findings;
}

static int position_of(const char *name)
{
    for (int i = 0; spoor_checks[i].name != NULL; i++)
        if (g_ascii_strcasecmp(name, spoor_checks[i].name) == 0)
            return i;
    return -1;
}

bool spoor_check_set_parse(SpoorCheckSet *set, const char *list, GError **error)
{
    g_auto(GStrv) names = g_strsplit_set(list, ", ", -1);
    SpoorCheckSet named = 0;
    for (char **name = names; *name != NULL; name++) {
        if (g_ascii_strcasecmp(*name, "all") == 0) {
            named = G_MAXUINT;
        } else if (position_of(*name) >= 0) {
            named |= 1U << position_of(*name);
        } else if (**name != '\0') {
            named = 0;
            break;
        }
    }
    *set |= named;
    return named != 0 || spoor_fail(error, SPOOR_ERROR_INPUT,
                                    "--check takes all, or some of text,state,access,freeze; not '%s'", list);
}

bool spoor_check_set_has(SpoorCheckSet set, const SpoorFinding *finding)
{
    int position = position_of(finding->kind);
    return position >= 0 && (set >> position & 1);
}

bool spoor_finding_fails(const SpoorFinding *finding, SpoorCheckSet named)
{
    int position = position_of(finding->kind);
    return finding->fatal || (position >= 0 && spoor_checks[position].is_binding) ||
           spoor_check_set_has(named, finding);
}
