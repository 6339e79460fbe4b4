#include "tui/dialogs/history.h"

#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"

enum {
    MAX_HISTORY = 1000
};

static char *history_filename(void)
{
    return g_build_filename(g_get_user_state_dir(), "spoor", "history", NULL);
}

GPtrArray *spoor_history_read(void)
{
    GPtrArray *history = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *filename = history_filename();
    g_autofree char *text = spoor_read_text(filename, SPOOR_MAX_SCRIPT_BYTES, NULL);
    char *cursor = text;
    for (const char *line; (line = spoor_text_next_line(&cursor)) != NULL;)
        g_ptr_array_add(history, g_strdup(line));
    return history;
}

static void extend_history(GPtrArray *history, const char *line)
{
    if (history->len == 0 || strcmp(history->pdata[history->len - 1], line) != 0)
        g_ptr_array_add(history, g_strdup(line));
    if (history->len > MAX_HISTORY)
        g_ptr_array_remove_range(history, 0, history->len - MAX_HISTORY);
}

/* The file is read afresh, since another spoor may have added to it. A home that cannot be written only costs
 * the history. */
void spoor_history_add(GPtrArray *history, const char *line)
{
    extend_history(history, line);
    g_autoptr(GPtrArray) stored = spoor_history_read();
    extend_history(stored, line);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < stored->len; i++)
        g_string_append_printf(text, "%s\n", (char *)stored->pdata[i]);
    g_autofree char *filename = history_filename();
    g_autofree char *folder = g_path_get_dirname(filename);
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(filename, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                             NULL);
}
