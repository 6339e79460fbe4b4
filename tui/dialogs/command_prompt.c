#include "tui/dialogs/command_prompt.h"

#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "command/language.h"
#include "curate/curate.h"
#include "library/coverage.h"
#include "library/pages.h"
#include "library/paths.h"
#include "path/words.h"
#include "screen/outline.h"
#include "tui/dialogs/prompt.h"
#include "tui/shell/live.h"
#include "tui/shell/run.h"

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
static void remember(GPtrArray *history, const char *line)
{
    extend_history(history, line);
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

typedef struct {
    GPtrArray *history;
} CommandPrompt;

static void init(CommandPrompt *prompt)
{
    prompt->history = read_history();
}

static void clear(CommandPrompt *prompt)
{
    g_ptr_array_unref(prompt->history);
}

SPOOR_UI_STATE(CommandPrompt, prompt_of, init, clear)

/* Nullable. */
static const SpoorScreen *live_screen(SpoorUi *ui)
{
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    return snapshot != NULL ? snapshot->screen : NULL;
}

static char **path_names(SpoorLibrary *library)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GPtrArray) paths = library != NULL ? spoor_library_paths(library, NULL, NULL) : NULL;
    for (guint i = 0; paths != NULL && i < paths->len; i++)
        g_strv_builder_add(names, ((SpoorPathInfo *)paths->pdata[i])->target);
    return g_strv_builder_end(names);
}

static char **activity_names(SpoorLibrary *library, const char *package)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GPtrArray) activities =
        package != NULL ? spoor_library_activities(library, package, 0, NULL, NULL) : NULL;
    for (guint i = 0; activities != NULL && i < activities->len; i++)
        g_strv_builder_add(names, ((SpoorActivityCoverage *)activities->pdata[i])->name);
    return g_strv_builder_end(names);
}

static char **page_names(SpoorLibrary *library, const char *package)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GPtrArray) pages = package != NULL ? spoor_library_pages(library, package, 0, NULL) : NULL;
    for (guint i = 0; pages != NULL && i < pages->len; i++)
        g_strv_builder_add(names, ((SpoorPageRecord *)pages->pdata[i])->name);
    return g_strv_builder_end(names);
}

static char **complete(SpoorUi *ui, const char *text, int *start)
{
    g_auto(GStrv) paths = path_names(spoor_ui_library(ui));
    g_auto(GStrv) activities = activity_names(spoor_ui_library(ui), spoor_live_package(ui));
    g_auto(GStrv) pages = page_names(spoor_ui_library(ui), spoor_live_package(ui));
    SpoorCompletionContext context = {.pages = (const char *const *)pages,
                                      .screen = live_screen(ui),
                                      .path_names = (const char *const *)paths,
                                      .activities = (const char *const *)activities};
    return spoor_language_complete(text, &context, start);
}

/* False if the words hold no selector. */
static bool add_target(const SpoorScreen *screen, GPtrArray *words, GString *line)
{
    g_auto(SpoorSelector) selector = {0};
    if (!spoor_selector_take(&selector, words, NULL) || spoor_selector_is_empty(&selector))
        return false;
    g_autoptr(GPtrArray) found = spoor_selector_find(&selector, screen);
    if (found->len == 0) {
        spoor_line_add(line, SPOOR_STYLE_WARNING, "No widget on this screen matches.");
    } else if (found->len > 1) {
        spoor_line_add(line, SPOOR_STYLE_WARNING, "%u widgets match; narrow it with in=, near= or index=.",
                       found->len);
    } else {
        g_autofree char *description = spoor_widget_describe(found->pdata[0]);
        spoor_line_add(line, SPOOR_STYLE_GOOD, "→ %s", description);
    }
    return true;
}

static void narrow_to_curation(const SpoorWord *word, SpoorCommandHelp *help)
{
    const SpoorCurationHelp *row = NULL;
    for (guint i = 0; (row = spoor_curate_help(i)) != NULL; i++) {
        if (spoor_word_is(word, row->name))
            *help = (SpoorCommandHelp){.name = row->name, .usage = row->usage, .summary = row->summary};
    }
}

/* Says how the command is used, or which widget its selector finds. */
static void explain(SpoorUi *ui, const char *text, GString *line)
{
    g_autoptr(GPtrArray) words = spoor_words_split(text, NULL, NULL);
    g_auto(GStrv) parts = g_strsplit(text + strspn(text, " "), " ", 2);
    SpoorCommandHelp help;
    if (parts[0] == NULL || !spoor_language_find(parts[0], &help)) {
        spoor_keymap_add_hint(ui, line, SPOOR_STYLE_FAINT,
                              "[Tab] completes  [Up] and [Ctrl-r] recall  [Esc] cancels");
        return;
    }
    if (words != NULL && words->len > 1 && spoor_word_is(words->pdata[0], "path"))
        narrow_to_curation(words->pdata[1], &help);
    else if (words != NULL && live_screen(ui) != NULL && add_target(live_screen(ui), words, line))
        return;
    spoor_line_add(line, SPOOR_STYLE_STRONG, "%s %s", help.name, help.usage);
    spoor_line_add(line, SPOOR_STYLE_FAINT, "  %s", help.summary);
}

static void run_typed(SpoorUi *ui, const char *reply, G_GNUC_UNUSED const char *context)
{
    g_autofree char *line = g_strstrip(g_strdup(reply));
    if (*line != '\0' && spoor_ui_may_keep(ui, line))
        remember(prompt_of(ui)->history, line);
    spoor_ui_run(ui, line);
}

void spoor_command_prompt_open(SpoorUi *ui)
{
    SpoorPromptOptions options = {
        .history = prompt_of(ui)->history, .explain = explain, .complete = complete};
    spoor_prompt_open(ui, &(SpoorUiRequest){.title = ":", .reply = run_typed}, &options);
}
