#include "tui/dialogs/command_prompt.h"

#include <string.h>

#include "curate/curate.h"
#include "library/coverage.h"
#include "library/paths.h"
#include "path/words.h"
#include "screen/outline.h"
#include "tui/shell/keymap.h"
#include "tui/shell/live.h"

char **spoor_completion_find(SpoorUi *ui, const char *text, int *start)
{
    const char *package = spoor_live_package(ui);
    g_autoptr(GPtrArray) paths = ui->library != NULL ? spoor_library_paths(ui->library, NULL, NULL) : NULL;
    g_autoptr(GPtrArray) activities =
        package != NULL ? spoor_library_activities(ui->library, package, 0, NULL, NULL) : NULL;
    g_autofree const char **path_names = g_new0(const char *, paths != NULL ? paths->len + 1 : 1);
    g_autofree const char **activity_names =
        g_new0(const char *, activities != NULL ? activities->len + 1 : 1);
    for (guint i = 0; paths != NULL && i < paths->len; i++)
        path_names[i] = ((SpoorPathInfo *)paths->pdata[i])->name;
    for (guint i = 0; activities != NULL && i < activities->len; i++)
        activity_names[i] = ((SpoorActivityCoverage *)activities->pdata[i])->name;
    SpoorCompletionContext context = {ui->snapshot != NULL ? ui->snapshot->screen : NULL, path_names,
                                      activity_names};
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
            *help = (SpoorCommandHelp){row->name, row->usage, row->summary, false};
    }
}

void spoor_completion_explain(SpoorUi *ui, const char *text, GString *line)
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
    else if (words != NULL && ui->snapshot != NULL && ui->snapshot->screen != NULL &&
             add_target(ui->snapshot->screen, words, line))
        return;
    spoor_line_add(line, SPOOR_STYLE_STRONG, "%s %s", help.name, help.usage);
    spoor_line_add(line, SPOOR_STYLE_FAINT, "  %s", help.summary);
}
