#include "tui/dialogs/command_prompt.h"

#include <string.h>

#include "command/language.h"
#include "curate/curate.h"
#include "library/coverage.h"
#include "library/paths.h"
#include "path/words.h"
#include "screen/outline.h"
#include "tui/dialogs/history.h"
#include "tui/dialogs/prompt.h"
#include "tui/shell/live.h"
#include "tui/shell/run.h"

typedef struct {
    GPtrArray *history;
} CommandPrompt;

static void init(void *state)
{
    ((CommandPrompt *)state)->history = spoor_history_read();
}

static void clear(void *state)
{
    g_ptr_array_unref(((CommandPrompt *)state)->history);
}

static CommandPrompt *prompt_of(SpoorUi *ui)
{
    static const SpoorUiStateOps ops = {.size = sizeof(CommandPrompt), .init = init, .clear = clear};
    return spoor_ui_state(ui, &ops);
}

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
        g_strv_builder_add(names, ((SpoorPathInfo *)paths->pdata[i])->name);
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

static char **complete(SpoorUi *ui, const char *text, int *start)
{
    g_auto(GStrv) paths = path_names(spoor_ui_library(ui));
    g_auto(GStrv) activities = activity_names(spoor_ui_library(ui), spoor_live_package(ui));
    SpoorCompletionContext context = {.screen = live_screen(ui),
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
        spoor_line_add(line, SPOOR_STYLE_WARNING, "%u widgets match; narrow it with near= or index=.",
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
        spoor_history_add(prompt_of(ui)->history, line);
    spoor_ui_run(ui, line);
}

void spoor_command_prompt_open(SpoorUi *ui)
{
    SpoorPromptOptions options = {
        .history = prompt_of(ui)->history, .explain = explain, .complete = complete};
    spoor_prompt_open(ui, &(SpoorUiRequest){.title = ":", .reply = run_typed}, &options);
}
