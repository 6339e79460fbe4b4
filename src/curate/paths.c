/* Curation of a path as a whole: showing, naming, labelling and removing it. */
#include <string.h>

#include "base/text.h"
#include "curate/commands.h"
#include "library/pages.h"
#include "library/runs.h"
#include "library/target.h"
#include "screen/activity.h"
#include "screen/outline.h"

static void show_header(GString *out, const SpoorPath *path)
{
    int length = spoor_path_length(path);
    g_string_append_printf(out, "%s  %s  reset %s  %d step%s%s\n", path->name, path->package,
                           spoor_reset_name(path->reset), length, spoor_plural(length),
                           path->foreign ? "  from elsewhere" : "");
    for (guint i = 0; i < path->tags->len; i++)
        g_string_append_printf(out, "%s%s%s", i == 0 ? "tags: " : "", (const char *)path->tags->pdata[i],
                               i + 1 < path->tags->len ? " " : "\n");
    if (path->note != NULL)
        g_string_append_printf(out, "note: %s\n", path->note);
    if (path->expected != NULL)
        g_string_append_printf(out, "ends in: %s\n",
                               *path->expected->title != '\0' ? path->expected->title
                                                              : path->expected->signature);
}

static bool show_screen(SpoorCuration *curation, const SpoorSighting *sighting, GError **error)
{
    g_autoptr(SpoorScreen) screen = NULL;
    if (!spoor_library_read_screen(curation->library, sighting->digest, &screen, error))
        return false;
    if (screen != NULL && !spoor_library_may_show(curation->library, sighting)) {
        g_string_append_printf(curation->out, "      | (%s, which the tester has not allowed)\n",
                               screen->package);
        return true;
    }
    g_autofree char *outline =
        screen != NULL ? spoor_screen_outline(screen) : g_strdup("(no screen is recorded here)");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(outline), "\n", -1);
    for (char **line = lines; *line != NULL; line++)
        g_string_append_printf(curation->out, "      | %s\n", *line);
    return true;
}

static void show_step(SpoorCuration *curation, int number, const SpoorEvent *event, const SpoorStep *step,
                      const char *page)
{
    GString *out = curation->out;
    const SpoorHints *hints = &event->hints;
    g_autofree char *line = spoor_library_show_line(curation->library, event);
    g_string_append_printf(out, "%4d  %s", number, line);
    bool moved =
        event->verb == SPOOR_VERB_LAUNCH || g_strcmp0(hints->before.activity, hints->after.activity) != 0;
    if (hints->effect == SPOOR_EFFECT_FAILURE)
        g_string_append(out, "  -> CRASH");
    else if (page != NULL && (!moved || hints->after.activity == NULL))
        g_string_append_printf(out, "  -> %s", page);
    else if (page != NULL && strcmp(page, spoor_activity_short(hints->after.activity)) != 0)
        g_string_append_printf(out, "  -> %s: %s", spoor_activity_short(hints->after.activity), page);
    else if (moved && hints->after.activity != NULL)
        g_string_append_printf(out, "  -> %s", spoor_activity_short(hints->after.activity));
    if (step != NULL && step->reason != NULL && hints->chooser == SPOOR_BY_EXPLORER) {
        g_autofree char *reason = spoor_text_printable(step->reason);
        g_string_append_printf(out, "  (%s)", reason);
    }
    g_string_append_c(out, '\n');
}

/* Only a run keeps the reasons for its steps. NULL for any other target. */
static GPtrArray *steps_of_run(SpoorLibrary *library, const char *target, int count)
{
    if (spoor_target_origin(library, target) != SPOOR_FROM_RUN)
        return NULL;
    char *rest = NULL;
    gint64 run = g_ascii_strtoll(target + strlen("run:"), &rest, 10);
    int first = *rest == ':' ? (int)g_ascii_strtoll(rest + 1, NULL, 10) : 1;
    return spoor_library_steps(library, run, first, first + count - 1, NULL);
}

bool spoor_curate_show(SpoorCuration *curation, GError **error)
{
    g_autoptr(SpoorPath) path = spoor_library_target(curation->library, curation->operands[0], error);
    if (path == NULL)
        return false;
    int first = 1, last = (int)path->events->len;
    if (curation->count > 1 && !spoor_curate_range(path, curation->operands[1], &first, &last, error))
        return false;
    show_header(curation->out, path);
    g_autoptr(GPtrArray) steps =
        steps_of_run(curation->library, curation->operands[0], (int)path->events->len);
    bool has_steps = steps != NULL && steps->len == path->events->len;
    g_autoptr(GPtrArray) pages =
        spoor_library_pages_opened(curation->library, path, (guint)first - 1, (guint)last);
    for (int number = first; number <= last; number++) {
        const SpoorEvent *event = path->events->pdata[number - 1];
        bool shows_start = curation->switched && number == first && event->verb != SPOOR_VERB_LAUNCH;
        if (shows_start && !show_screen(curation, &event->hints.before, error))
            return false;
        show_step(curation, number, event, has_steps ? steps->pdata[number - 1] : NULL,
                  pages->pdata[number - first]);
        if (curation->switched && !show_screen(curation, &event->hints.after, error))
            return false;
    }
    return true;
}

bool spoor_curate_cut(SpoorCuration *curation, GError **error)
{
    g_autoptr(SpoorPath) path = spoor_library_target(curation->library, curation->operands[0], error);
    if (path == NULL)
        return false;
    g_free(path->name);
    path->name = g_strdup(curation->operands[1]);
    spoor_curate_report(curation, "Saved", path);
    if (path->reset == SPOOR_RESET_NONE)
        g_string_append(curation->out, "It has no launch, so it starts from whatever is on the screen.\n");
    return spoor_library_save_path(curation->library, path, false, error);
}

bool spoor_curate_rename(SpoorCuration *curation, GError **error)
{
    g_string_append_printf(curation->out, "Renamed '%s' to '%s'\n", curation->operands[0],
                           curation->operands[1]);
    return spoor_library_rename_path(curation->library, curation->operands[0], curation->operands[1], error);
}

static void report_tags(SpoorCuration *curation)
{
    const GPtrArray *tags = curation->path->tags;
    g_string_append_printf(curation->out, "Tags of '%s':%s", curation->path->name,
                           tags->len == 0 ? " none" : "");
    for (guint i = 0; i < tags->len; i++)
        g_string_append_printf(curation->out, " %s", (const char *)tags->pdata[i]);
    g_string_append_c(curation->out, '\n');
}

bool spoor_curate_tag(SpoorCuration *curation, GError **error)
{
    for (char **tag = curation->operands + 1; *tag != NULL; tag++) {
        spoor_secrets_blank(curation->secrets, tag);
        g_autofree char *printable = spoor_text_printable(g_strstrip(*tag));
        if (**tag == '\0' || strcmp(printable, *tag) != 0)
            return spoor_fail(error, SPOOR_ERROR_INPUT, "a tag is printable text, and not empty");
        spoor_path_add_tag(curation->path, *tag);
    }
    report_tags(curation);
    return true;
}

bool spoor_curate_untag(SpoorCuration *curation, GError **error)
{
    for (char **tag = curation->operands + 1; *tag != NULL; tag++) {
        int position = spoor_path_find_tag(curation->path, g_strstrip(*tag));
        if (position >= 0)
            g_ptr_array_remove_index(curation->path->tags, position);
        else if (!curation->is_one_of_many)
            return spoor_fail(error, SPOOR_ERROR_INPUT, "'%s' has no tag '%s'", curation->path->name, *tag);
    }
    report_tags(curation);
    return true;
}

bool spoor_curate_note(SpoorCuration *curation, G_GNUC_UNUSED GError **error)
{
    SpoorPath *path = curation->path;
    g_autofree char *note = g_strstrip(g_strjoinv(" ", curation->operands + 1));
    spoor_secrets_blank(curation->secrets, &note);
    g_free(path->note);
    path->note = *note != '\0' ? g_steal_pointer(&note) : NULL;
    g_string_append_printf(curation->out, "%s the note of '%s'\n", path->note != NULL ? "Set" : "Removed",
                           path->name);
    return true;
}

bool spoor_curate_remove(SpoorCuration *curation, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    g_string_append(curation->out, "Removed");
    for (char **word = curation->operands; *word != NULL; word++) {
        g_autoptr(GPtrArray) names = spoor_library_expand_name(curation->library, *word, error);
        if (names == NULL)
            return false;
        for (guint i = 0; i < names->len; i++) {
            if (g_hash_table_contains(seen, names->pdata[i]))
                continue;
            g_string_append_printf(curation->out, "%s '%s'", left->len > 0 ? "," : "",
                                   (char *)names->pdata[i]);
            g_hash_table_add(seen, names->pdata[i]);
            g_ptr_array_add(left, g_steal_pointer(&names->pdata[i]));
        }
    }
    /* One of them may include another, so go round until no more will go. */
    for (guint before = 0; before != left->len;) {
        before = left->len;
        for (guint i = left->len; i > 0; i--)
            if (spoor_library_remove_path(curation->library, left->pdata[i - 1], NULL))
                g_ptr_array_remove_index_fast(left, i - 1);
    }
    g_string_append(curation->out, "; `path undo` takes that back\n");
    return left->len == 0 || spoor_library_remove_path(curation->library, left->pdata[0], error);
}

bool spoor_curate_undo(SpoorCuration *curation, GError **error)
{
    g_autofree char *title = spoor_library_undo(curation->library, error);
    if (title != NULL)
        g_string_append_printf(curation->out, "Undone: %s\n", title);
    return title != NULL;
}
