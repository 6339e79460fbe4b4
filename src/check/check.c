#include "check/check.h"

#include "base/hash.h"

const SpoorCheck spoor_checks[] = {
    {.name = "crash", .inspect = spoor_check_crashes, .fatal = true},
    {.name = NULL},
};

static int fatal_first(gconstpointer a, gconstpointer b)
{
    return (*(const SpoorFinding *const *)b)->fatal - (*(const SpoorFinding *const *)a)->fatal;
}

GPtrArray *spoor_checks_run(const SpoorCheck *checks, const SpoorInspection *inspection)
{
    GPtrArray *findings = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_free);
    for (const SpoorCheck *check = checks; check->name != NULL; check++) {
        guint first = findings->len;
        check->inspect(inspection, findings);
        for (guint i = first; i < findings->len; i++)
            ((SpoorFinding *)findings->pdata[i])->fatal = check->fatal;
    }
    g_ptr_array_sort(findings, fatal_first);
    return findings;
}

SpoorFinding *spoor_check_finding(const SpoorInspection *inspection, const char *kind, const char *title,
                                  const char *cause)
{
    guint64 hash = spoor_hash_text(spoor_hash_text(SPOOR_HASH_SEED, kind), inspection->package);
    g_autofree char *signature = g_strdup_printf("%016" G_GINT64_MODIFIER "x", spoor_hash_text(hash, cause));
    SpoorFinding *finding = spoor_finding_new(kind, title, signature);
    if (inspection->screen != NULL)
        spoor_finding_set(&finding->activity, inspection->screen->activity);
    return finding;
}
