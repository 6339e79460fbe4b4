/* What a path says about its place in a suite: its hooks, and the known finding that it fails on. */
#include <string.h>

#include "base/text.h"
#include "curate/commands.h"
#include "library/findings.h"
#include "library/target.h"

bool spoor_curate_hook(SpoorCuration *curation, GError **error)
{
    int when = spoor_choice_index("before|after", curation->operands[1]);
    if (when < 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "a hook runs before or after, not '%s'",
                          curation->operands[1]);
    GPtrArray *names = when == 0 ? curation->path->before : curation->path->after;
    g_ptr_array_set_size(names, 0);
    for (guint i = 2; i < curation->count; i++)
        g_ptr_array_add(names, g_strdup(curation->operands[i]));
    g_string_append_printf(curation->out, "'%s' runs %u hook%s %s each attempt\n", curation->path->name,
                           names->len, spoor_plural(names->len), when == 0 ? "before" : "after");
    return true;
}

/* Marks the expectation that `step` (nullable) numbers, or else the last one. */
static bool mark_expectation(SpoorCuration *curation, const char *step, GError **error)
{
    const GPtrArray *events = curation->path->events;
    int first = 1, last = (int)events->len;
    if (step != NULL && !spoor_curate_range(curation->path, step, &first, &last, error))
        return false;
    for (int number = last; number >= first; number--) {
        SpoorEvent *event = events->pdata[number - 1];
        if (event->verb != SPOOR_VERB_EXPECT)
            continue;
        event->known = true;
        g_string_append_printf(curation->out, "Step %d of '%s' may fail\n", number, curation->path->name);
        return true;
    }
    return spoor_fail(
        error, SPOOR_ERROR_INPUT,
        "only an expectation can show that finding, and there is none%s; 'spoor path expect' adds one",
        step != NULL ? " at that step" : "");
}

bool spoor_curate_fails_on(SpoorCuration *curation, GError **error)
{
    SpoorPath *path = curation->path;
    g_clear_pointer(&path->known, spoor_finding_free);
    for (guint i = 0; i < path->events->len; i++)
        ((SpoorEvent *)path->events->pdata[i])->known = false;
    if (curation->count == 1) {
        g_string_append_printf(curation->out, "'%s' must pass again\n", path->name);
        return true;
    }
    g_autoptr(SpoorFindingRecord) record =
        spoor_library_named_finding(curation->library, curation->operands[1], error);
    if (record == NULL)
        return false;
    if (strcmp(record->package, path->package) != 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "that finding is of %s, and the path is for %s",
                          record->package, path->package);
    path->known = spoor_finding_copy_identity(record->finding);
    bool ends_walk = spoor_finding_is_crash(record->finding) || strcmp(record->finding->kind, "never") == 0;
    const char *step = curation->count > 2 ? curation->operands[2] : NULL;
    if ((step != NULL || !ends_walk) && !mark_expectation(curation, step, error))
        return false;
    g_string_append_printf(curation->out, "'%s' fails on a known finding: %s\n", path->name,
                           path->known->title);
    return true;
}
