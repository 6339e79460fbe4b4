#include "tui/shell/run.h"

#include "command/command.h"
#include "command/language.h"
#include "curate/curate.h"
#include "path/words.h"
#include "tui/shell/jobs.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/shell/view.h"
#include "tui/term/terminal.h"

/* The `path` commands whose time grows with the library. */
static const struct {
    const char *name, *what;
} slow_commands[] = {
    {"extract", "Extracting paths"},
    {"prune", "Pruning the library"},
};

/* False, and says so, if there is an obstacle. */
static bool may_go_on(SpoorUi *ui, const char *obstacle)
{
    if (obstacle != NULL)
        spoor_notify(ui, SPOOR_STYLE_WARNING, "Not now: %s.", obstacle);
    return obstacle == NULL;
}

const char *spoor_ui_action_obstacle(SpoorUi *ui, const SpoorUiAction *action)
{
    if (!(spoor_keymap_scope_of(ui, action) & spoor_view_scope(ui)))
        return "that belongs to another view or pane";
    return action->obstacle != NULL ? action->obstacle(ui) : NULL;
}

void spoor_ui_action_run(SpoorUi *ui, const SpoorUiAction *action)
{
    if (!may_go_on(ui, spoor_ui_action_obstacle(ui, action)))
        return;
    if (action->run != NULL)
        action->run(ui);
    else if (action->run_on != NULL)
        action->run_on(ui, action->word);
    else
        action->run_by(ui, action->number);
}

bool spoor_ui_press(SpoorUi *ui, const char *key)
{
    const SpoorKeyBinding *binding = spoor_keymap_look_up(ui, key, spoor_view_scope(ui));
    if (binding == NULL)
        return false;
    if (binding->action != NULL)
        spoor_ui_action_run(ui, binding->action);
    else if (binding->line != NULL)
        spoor_ui_run(ui, binding->line);
    return true;
}

bool spoor_ui_may_keep(SpoorUi *ui, const char *line)
{
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    return spoor_language_may_keep(line, snapshot != NULL ? snapshot->screen : NULL);
}

/* The editor needs the terminal, so it cannot wait its turn on another thread. */
static bool edit_path(SpoorUi *ui, const char *const *arguments)
{
    if (!may_go_on(ui, spoor_jobs_current(ui) != NULL ? "spoor is still working on the library" : NULL))
        return false;
    spoor_terminal_lend();
    bool done = spoor_job_run(ui, spoor_curate, arguments);
    spoor_terminal_reclaim();
    return done;
}

static bool curate(SpoorUi *ui, const GPtrArray *words)
{
    g_auto(GStrv) literals = spoor_words_literals(words, 1);
    const char *const *arguments = (const char *const *)literals;
    const char *name = arguments[0] != NULL ? arguments[0] : "";
    if (g_ascii_strcasecmp(name, "edit") == 0)
        return edit_path(ui, arguments);
    for (gsize i = 0; i < G_N_ELEMENTS(slow_commands); i++) {
        if (g_ascii_strcasecmp(name, slow_commands[i].name) == 0) {
            spoor_job_start(ui, slow_commands[i].what, spoor_curate, arguments);
            return true;
        }
    }
    return spoor_job_run(ui, spoor_curate, arguments);
}

/* An action's name is a command too, unless the language has one of that name. */
static const SpoorUiAction *action_named(SpoorUi *ui, const SpoorWord *word)
{
    if (spoor_language_find(word->text, &(SpoorCommandHelp){0}))
        return NULL;
    return spoor_keymap_find_action(ui, spoor_word_is(word, "q") ? "quit" : word->text);
}

static bool dispatch(SpoorUi *ui, const char *line, GError **error)
{
    g_autoptr(GPtrArray) words = spoor_words_split(line, NULL, error);
    if (words == NULL || words->len == 0)
        return words != NULL;
    const SpoorWord *first = words->pdata[0];
    if (words->len == 1 && action_named(ui, first) != NULL) {
        spoor_ui_action_run(ui, action_named(ui, first));
        return true;
    }
    if (spoor_word_is(first, "key-bind"))
        return spoor_keymap_bind(ui, line, error);

    if (spoor_ui_may_keep(ui, line))
        spoor_notices_log_command(ui, line);
    if (spoor_word_is(first, "path"))
        return may_go_on(ui, spoor_needs_library(ui)) && curate(ui, words);
    if (!may_go_on(ui, spoor_needs_device(ui)))
        return false;
    spoor_live_submit(ui, line);
    return true;
}

bool spoor_ui_try(SpoorUi *ui, const char *line)
{
    g_autoptr(GError) error = NULL;
    bool done = dispatch(ui, line, &error);
    spoor_notify_error(ui, error);
    return done;
}

void spoor_ui_run(SpoorUi *ui, const char *line)
{
    spoor_ui_try(ui, line);
}

bool spoor_ui_runf(SpoorUi *ui, const char *format, ...)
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
    return spoor_ui_try(ui, line->str);
}

void spoor_ui_run_with(SpoorUi *ui, const char *word, const char *command)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(word));
    g_autoptr(GString) line = g_string_new(command);
    g_string_append_c(line, ' ');
    spoor_word_append(line, trimmed, false);
    spoor_ui_try(ui, line->str);
}

void spoor_ui_append_text(GString *line, const char *text)
{
    g_string_append_c(line, ' ');
    g_autofree char *joined = spoor_reference_around(text, "$" SPOOR_UNIQUE, SPOOR_UNIQUE);
    if (g_regex_match_simple("^\\$[A-Z_][A-Z0-9_]*$", text, 0, 0))
        g_string_append(line, text);
    else if (joined != NULL)
        g_string_append(line, joined);
    else
        spoor_word_append(line, text, true);
}
