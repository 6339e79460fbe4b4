/* Editing a path as text. The draft is removed only once it is safely in the library. */
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "curate/commands.h"
#include "path/event_text.h"
#include "path/words.h"
#include "policy/secrets.h"

static char *write_draft(const char *text, GError **error)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "spoor", NULL);
    g_autofree char *draft = g_build_filename(
        g_mkdir_with_parents(folder, 0700) == 0 ? folder : g_get_tmp_dir(), "draft-XXXXXX.path", NULL);
    int file = g_mkstemp(draft);
    if (file < 0)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT, "cannot create the draft %s: %s", draft,
                               g_strerror(errno));
    g_close(file, NULL);
    /* In place, so that it stays private. */
    return g_file_set_contents_full(draft, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error)
               ? g_steal_pointer(&draft)
               : NULL;
}

static bool run_editor(const char *draft, GError **error)
{
    const char *editor = g_getenv("VISUAL");
    if (editor == NULL || *editor == '\0')
        editor = g_getenv("EDITOR");
    if (editor == NULL || *editor == '\0')
        editor = "vi";
    /* By custom these variables hold a shell command, such as "code --wait". */
    g_autofree char *script = g_strconcat(editor, " \"$1\"", NULL);
    const char *argv[] = {"/bin/sh", "-c", script, "sh", draft, NULL};
    int status = 0;
    g_autoptr(GError) failure = NULL;
    if (g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_CHILD_INHERITS_STDIN, NULL, NULL, NULL, NULL, &status,
                     &failure) &&
        g_spawn_check_wait_status(status, &failure))
        return true;
    return spoor_fail(error, SPOOR_ERROR_INPUT,
                      "the editor '%s' failed (%s), so nothing was saved; $VISUAL or $EDITOR names it",
                      editor, failure->message);
}

/* An event's hints, and with `aim` what it does and to which widget. NULL if it has no hints. */
static char *describe_hints(const SpoorEvent *event, bool aim)
{
    g_autofree char *hints = spoor_hints_format(&event->hints);
    if (hints == NULL || !aim)
        return g_steal_pointer(&hints);
    g_autofree char *selector = spoor_selector_format(&event->selector);
    return g_strdup_printf("%d %s %s", event->verb, selector, hints);
}

/* Hints left under a step that now means another widget would steer a replay back to the old one. */
static void drop_stale_hints(SpoorPath *edited, const SpoorPath *original)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < original->events->len; i++) {
        char *hints = describe_hints(original->events->pdata[i], false);
        if (hints != NULL) {
            g_hash_table_add(known, hints);
            g_hash_table_add(known, describe_hints(original->events->pdata[i], true));
        }
    }
    for (guint i = 0; i < edited->events->len; i++) {
        SpoorEvent *event = edited->events->pdata[i];
        g_autofree char *hints = describe_hints(event, false);
        g_autofree char *aimed = describe_hints(event, true);
        if (hints != NULL && g_hash_table_contains(known, hints) && !g_hash_table_contains(known, aimed))
            spoor_hints_clear(&event->hints);
    }
}

static bool check_includes(SpoorLibrary *library, const SpoorPath *path, GError **error)
{
    for (guint i = 0; i < path->events->len; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        if (event->verb != SPOOR_VERB_INCLUDE)
            continue;
        g_autoptr(SpoorPath) included = spoor_curate_included(library, path, event, error);
        if (included == NULL) {
            g_prefix_error(error, "step %u: ", i + 1);
            return false;
        }
    }
    return true;
}

static bool replace_path(SpoorLibrary *library, const char *name, const char *original_text,
                         SpoorPath *edited, GError **error)
{
    g_autoptr(SpoorPath) current = spoor_library_path(library, name, error);
    if (current == NULL)
        return false;
    g_autofree char *current_text = spoor_path_format(current, true);
    if (strcmp(current_text, original_text) != 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "'%s' was changed by someone else meanwhile", name);
    drop_stale_hints(edited, current);
    edited->foreign = current->foreign;
    edited->import_key = g_strdup(current->import_key);
    if (edited->name == NULL)
        edited->name = g_strdup(current->name);
    if (!check_includes(library, edited, error))
        return false;
    if (strcmp(edited->package, current->package) != 0)
        return spoor_library_remove_path(library, name, error) &&
               spoor_library_save_path(library, edited, false, error);
    if (strcmp(edited->name, current->name) != 0 &&
        !spoor_library_rename_path(library, name, edited->name, error))
        return false;
    return spoor_library_save_path(library, edited, true, error);
}

static bool save_draft(SpoorCuration *curation, const char *original_text, const char *draft,
                       const char *text, GError **error)
{
    const char *name = curation->operands[0];
    g_autoptr(SpoorPath) edited = spoor_path_parse(text, draft, error);
    if (edited == NULL)
        return false;
    spoor_secrets_conceal_path(curation->secrets, edited);
    spoor_library_begin(curation->library);
    bool replaced = replace_path(curation->library, name, original_text, edited, error);
    g_autofree char *title = g_strconcat("edit ", name, NULL);
    spoor_library_title_change(curation->library, title);
    if (!spoor_library_finish(curation->library, replaced, error))
        return false;
    spoor_curate_report(curation, "Saved", edited);
    return true;
}

static bool point_to_draft(const char *name, const char *draft, const GError *failure, GError **error)
{
    g_autoptr(GString) command = g_string_new("path edit ");
    spoor_word_append(command, name, false);
    spoor_word_append(g_string_append_c(command, ' '), draft, false);
    g_set_error(error, failure->domain, failure->code, "%s\nYour text is kept; go on with `%s`",
                failure->message, command->str);
    return false;
}

bool spoor_curate_edit(SpoorCuration *curation, GError **error)
{
    const char *name = curation->operands[0];
    g_autoptr(SpoorPath) path = spoor_library_path(curation->library, name, error);
    if (path == NULL)
        return false;
    g_autofree char *original = spoor_path_format(path, true);
    bool resumed = curation->count > 1;
    g_autofree char *draft = resumed ? g_strdup(curation->operands[1]) : write_draft(original, error);
    if (draft == NULL)
        return false;

    g_autoptr(GError) failure = NULL;
    bool edited = run_editor(draft, &failure);
    g_autofree char *text = spoor_read_text(draft, SPOOR_MAX_SCRIPT_BYTES, edited ? &failure : NULL);
    bool changed = g_strcmp0(text, original) != 0;
    if (changed && (failure != NULL || !save_draft(curation, original, draft, text, &failure)))
        return point_to_draft(name, draft, failure, error);
    /* A file that the tester named may be one of their own. */
    if (!resumed)
        g_unlink(draft);
    if (!changed)
        g_string_append_printf(curation->out, "'%s' is unchanged\n", name);
    if (!edited)
        g_propagate_error(error, g_steal_pointer(&failure));
    return edited;
}
