/* Removing and moving steps, and splitting and joining paths. A path's reset and the finding that it expects
 * are kept true to its steps. */
#include <string.h>

#include "base/text.h"
#include "curate/commands.h"
#include "library/target.h"

static bool restarts_at(const SpoorPath *path, int number)
{
    return number <= (int)path->events->len && spoor_event_restarts(path->events->pdata[number - 1]);
}

static void lose_last_step(SpoorCuration *curation)
{
    if (curation->path->expected != NULL)
        g_string_append_printf(curation->out, "Without its last step, the path no longer expects a %s.\n",
                               spoor_finding_noun(curation->path->expected));
    spoor_path_expect(curation->path, NULL);
}

static void keep_only(SpoorPath *path, int first, int last)
{
    /* The reset stands for a first launch, so it outlives that step, but no other. */
    int first_real_step = restarts_at(path, 1) ? 2 : 1;
    if (first > first_real_step)
        path->reset = restarts_at(path, first) ? SPOOR_RESET_RESTART : SPOOR_RESET_NONE;
    g_ptr_array_set_size(path->events, last);
    g_ptr_array_remove_range(path->events, 0, first - 1);
}

bool spoor_curate_trim(SpoorCuration *curation, GError **error)
{
    SpoorPath *path = curation->path;
    int first = 0, last = 0;
    if (!spoor_curate_range(path, curation->operands[1], &first, &last, error))
        return false;
    SpoorReset reset = path->reset;
    bool loses_end = last < (int)path->events->len;
    keep_only(path, first, last);
    spoor_curate_report(curation, "Trimmed", path);
    if (path->reset != reset)
        g_string_append_printf(curation->out, "It now starts %s.\n",
                               path->reset == SPOOR_RESET_NONE ? "from whatever is on the screen"
                                                               : "with a restart");
    if (loses_end)
        lose_last_step(curation);
    return true;
}

bool spoor_curate_drop(SpoorCuration *curation, GError **error)
{
    SpoorPath *path = curation->path;
    int count = (int)path->events->len;
    g_autofree bool *dropped = g_new0(bool, count + 1);
    for (char **range = curation->operands + 1; *range != NULL; range++) {
        int first = 0, last = 0;
        if (!spoor_curate_range(path, *range, &first, &last, error))
            return false;
        memset(dropped + first, true, last - first + 1);
    }
    for (int number = count; number > 0; number--)
        if (dropped[number])
            g_ptr_array_remove_index(path->events, number - 1);
    if (path->events->len == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "that would leave '%s' empty; `path rm` removes a path",
                          path->name);
    spoor_curate_report(curation, "Shortened", path);
    if (dropped[count])
        lose_last_step(curation);
    return true;
}

bool spoor_curate_move(SpoorCuration *curation, GError **error)
{
    GPtrArray *events = curation->path->events;
    int first = 0, last = 0;
    if (!spoor_curate_range(curation->path, curation->operands[1], &first, &last, error))
        return false;
    int count = last - first + 1, latest = (int)events->len - count + 1;
    gint64 to = latest;
    const char *place = curation->operands[2];
    if (g_ascii_strcasecmp(place, "end") != 0 && !g_ascii_string_to_signed(place, 10, 1, latest, &to, NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "those steps can start at 1 to %d, not at '%s'", latest,
                          place);
    /* Take them out, close the gap, open one where they go, and put them there. */
    gsize size = sizeof(gpointer);
    g_autofree gpointer *moved = g_memdup2(events->pdata + first - 1, count * size);
    memmove(events->pdata + first - 1, events->pdata + last, (events->len - last) * size);
    memmove(events->pdata + to - 1 + count, events->pdata + to - 1, (latest - to) * size);
    memcpy(events->pdata + to - 1, moved, count * size);
    spoor_curate_report(curation, "Reordered", curation->path);
    return true;
}

bool spoor_curate_split(SpoorCuration *curation, GError **error)
{
    SpoorPath *path = curation->path;
    int after = 0, count = (int)path->events->len;
    if (!spoor_curate_place(path, curation->operands[1], &after, error))
        return false;
    if (after == 0 || after == count)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "a split after step %d would leave one part empty",
                          after);
    g_autoptr(SpoorPath) rest = spoor_path_copy(path);
    spoor_text_set(&rest->name, curation->operands[2]);
    keep_only(rest, after + 1, count);
    keep_only(path, 1, after);
    spoor_path_expect(path, NULL);
    spoor_curate_report(curation, "Shortened", path);
    spoor_curate_report(curation, "Saved", rest);
    return spoor_library_save_path(curation->library, rest, false, error);
}

/* A part's reset becomes a step. */
static bool append_part(SpoorPath *whole, const SpoorPath *part, GError **error)
{
    if (!spoor_curate_same_app(whole, part, error))
        return false;
    if (whole->expected != NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "the part before '%s' ends in a %s, so it must come last",
                          part->name, spoor_finding_noun(whole->expected));
    guint skipped = 0;
    bool clears = part->reset == SPOOR_RESET_CLEAR;
    if (clears || (part->reset == SPOOR_RESET_RESTART && !restarts_at(part, 1))) {
        g_ptr_array_add(whole->events, spoor_event_new(SPOOR_VERB_LAUNCH, clears ? "fresh" : NULL, NULL));
        skipped = restarts_at(part, 1);
    }
    for (guint i = skipped; i < part->events->len; i++)
        g_ptr_array_add(whole->events, spoor_event_copy(part->events->pdata[i]));
    for (guint i = 0; i < part->tags->len; i++)
        spoor_path_add_tag(whole, part->tags->pdata[i]);
    spoor_path_expect(whole, part->expected);
    whole->foreign |= part->foreign;
    return true;
}

bool spoor_curate_join(SpoorCuration *curation, GError **error)
{
    g_autoptr(SpoorPath) whole = spoor_library_target(curation->library, curation->operands[1], error);
    if (whole == NULL)
        return false;
    for (char **target = curation->operands + 2; *target != NULL; target++) {
        g_autoptr(SpoorPath) part = spoor_library_target(curation->library, *target, error);
        if (part == NULL || !append_part(whole, part, error))
            return false;
    }
    spoor_text_set(&whole->name, curation->operands[0]);
    spoor_curate_report(curation, "Saved", whole);
    return spoor_library_save_path(curation->library, whole, false, error);
}
