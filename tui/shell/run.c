#include "tui/shell/run.h"

#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "command/command.h"
#include "command/language.h"
#include "curate/curate.h"
#include "path/words.h"
#include "tui/dialogs/command_prompt.h"
#include "tui/dialogs/prompt.h"
#include "tui/shell/keymap.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/term/terminal.h"

enum {
    MAX_HISTORY = 1000
};

static char *history_filename(void)
{
    return g_build_filename(g_get_user_state_dir(), "spoor", "history", NULL);
}

static GPtrArray *read_history(void)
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
static void remember(SpoorUi *ui, const char *line)
{
    extend_history(ui->history, line);
    g_autoptr(GPtrArray) stored = read_history();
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

void spoor_command_line_init(SpoorUi *ui)
{
    ui->history = read_history();
}

static bool may_keep(const SpoorUi *ui, const char *line)
{
    return spoor_language_may_keep(line, ui->snapshot != NULL ? ui->snapshot->screen : NULL);
}

static bool curate(SpoorUi *ui, const GPtrArray *words, GError **error)
{
    g_auto(GStrv) arguments = spoor_words_literals(words, 1);
    g_autoptr(GString) out = g_string_new(NULL);
    bool runs_editor = words->len > 1 && spoor_word_is(words->pdata[1], "edit");
    if (runs_editor)
        spoor_terminal_lend();
    bool done = spoor_curate(ui->library, (const char *const *)arguments, out, error);
    if (runs_editor)
        spoor_terminal_reclaim();
    spoor_notify(ui, SPOOR_STYLE_PLAIN, "%s", out->str);
    ui->stale = true;
    return done;
}

bool spoor_command_line_knows(const char *name)
{
    return spoor_language_find(name, &(SpoorCommandHelp){0});
}

static bool dispatch(SpoorUi *ui, const char *line, GError **error)
{
    g_autoptr(GPtrArray) words = spoor_words_split(line, NULL, error);
    if (words == NULL || words->len == 0)
        return words != NULL;
    const SpoorWord *first = words->pdata[0];
    const SpoorUiAction *action = spoor_ui_action_find(spoor_word_is(first, "q") ? "quit" : first->text);
    if (action != NULL && words->len == 1 && !spoor_command_line_knows(first->text)) {
        spoor_ui_action_run(ui, action);
        return true;
    }
    if (spoor_word_is(first, "key-bind"))
        return spoor_keymap_bind(ui, line, error);

    if (may_keep(ui, line))
        spoor_notices_log_command(ui, line);
    if (spoor_word_is(first, "path") && ui->library != NULL)
        return curate(ui, words, error);
    if (spoor_live_obstacle(ui) != NULL)
        return spoor_fail(error, SPOOR_ERROR_DEVICE, "Not now: %s.", spoor_live_obstacle(ui));
    ui->live->behind = true;
    spoor_worker_submit(ui->live->worker, line);
    return true;
}

bool spoor_command_line_try(SpoorUi *ui, const char *line)
{
    g_autoptr(GError) error = NULL;
    bool done = dispatch(ui, line, &error);
    spoor_notify_error(ui, error);
    return done;
}

void spoor_command_line_run(SpoorUi *ui, const char *line)
{
    spoor_command_line_try(ui, line);
}

bool spoor_command_line_runf(SpoorUi *ui, const char *format, ...)
{
    g_autoptr(GString) line = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = format; *at != '\0'; at++) {
        if (*at != '%')
            g_string_append_c(line, *at);
        else if (*++at == 'd')
            g_string_append_printf(line, "%d", va_arg(arguments, int));
        else
            spoor_word_append(line, va_arg(arguments, const char *), false);
    }
    va_end(arguments);
    return spoor_command_line_try(ui, line->str);
}

void spoor_command_line_run_reply(SpoorUi *ui, const char *reply, G_GNUC_UNUSED const char *context)
{
    spoor_command_line_try(ui, reply);
}

void spoor_command_line_run_with(SpoorUi *ui, const char *reply, const char *context)
{
    g_autofree char *word = g_strstrip(g_strdup(reply));
    g_autoptr(GString) line = g_string_new(context);
    g_string_append_c(line, ' ');
    spoor_word_append(line, word, false);
    spoor_command_line_try(ui, line->str);
}

void spoor_command_line_append_text(GString *line, const char *text)
{
    g_string_append_c(line, ' ');
    if (g_regex_match_simple("^\\$[A-Z_][A-Z0-9_]*$", text, 0, 0))
        g_string_append(line, text);
    else
        spoor_word_append(line, text, true);
}

static void run_typed(SpoorUi *ui, const char *reply, G_GNUC_UNUSED const char *context)
{
    g_autofree char *line = g_strstrip(g_strdup(reply));
    if (*line != '\0' && may_keep(ui, line))
        remember(ui, line);
    spoor_command_line_try(ui, line);
}

void spoor_command_line_open(SpoorUi *ui, const char *initial)
{
    spoor_prompt_open(ui, &(SpoorUiRequest){":", .reply = run_typed},
                      &(SpoorPromptOptions){initial, ui->history, .explain = spoor_completion_explain,
                                            .complete = spoor_completion_find});
}
