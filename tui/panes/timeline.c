#include "tui/panes/timeline.h"

#include "library/runs.h"
#include "tui/panes/shown.h"
#include "tui/panes/steps.h"
#include "tui/panes/tree.h"
#include "tui/shell/live.h"
#include "tui/term/line.h"

enum {
    MAX_LOG_LINES = 5000
};

/* Steps that were read from the tester's touches follow the recorded ones, until they are kept. */
static int count_rows(SpoorUi *ui)
{
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    return spoor_live_run(ui)->last_step + (snapshot != NULL ? (int)g_strv_length(snapshot->hand_lines) : 0);
}

static void write_row(SpoorUi *ui, int index, GString *line)
{
    int recorded = spoor_live_run(ui)->last_step;
    if (index < recorded)
        spoor_steps_add_row(ui, line, spoor_live_run(ui)->id, index + 1,
                            spoor_pane_of(ui, &spoor_timeline_pane));
    else
        spoor_line_add(line, SPOOR_STYLE_WARNING, "   ?  hand      %s",
                       spoor_live_snapshot(ui)->hand_lines[index - recorded]);
}

static void show_live(SpoorUi *ui)
{
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    if (snapshot != NULL)
        spoor_tree_show(ui, snapshot->screen, snapshot->previous, 0);
    else
        spoor_tree_show(ui, NULL, NULL, 0);
}

static void on_moved(SpoorUi *ui)
{
    const SpoorPane *pane = spoor_pane_of(ui, &spoor_timeline_pane);
    int number = pane->cursor + 1;
    const SpoorLiveRun *run = spoor_live_run(ui);
    bool is_past = !pane->following && number <= run->last_step;
    const SpoorStep *step = is_past ? spoor_steps_get(ui, run->id, number) : NULL;
    if (step == NULL) {
        show_live(ui);
        return;
    }
    g_autoptr(SpoorScreen) before =
        spoor_library_screen(spoor_ui_library(ui), step->event->hints.before.digest);
    g_autoptr(SpoorScreen) after =
        spoor_library_screen(spoor_ui_library(ui), step->event->hints.after.digest);
    spoor_tree_show(ui, after, before, number);
}

const SpoorPaneOps spoor_timeline_pane = {.title = "Timeline",
                                          .empty = "Every step is recorded here, whoever chose it.",
                                          .follows = true,
                                          .count = count_rows,
                                          .row = write_row,
                                          .moved = on_moved};

void spoor_timeline_return(SpoorUi *ui)
{
    spoor_pane_rewind(spoor_pane_of(ui, &spoor_timeline_pane));
    show_live(ui);
}

SPOOR_UI_STATE(gint64, followed_run, NULL, NULL)

void spoor_timeline_follow(SpoorUi *ui)
{
    if (*followed_run(ui) != spoor_live_run(ui)->id || spoor_live_snapshot(ui) == NULL)
        spoor_timeline_return(ui);
    else if (spoor_shown(ui)->past_step == 0)
        show_live(ui);
    *followed_run(ui) = spoor_live_run(ui)->id;
}

void spoor_timeline_travel(SpoorUi *ui, int distance)
{
    spoor_pane_move(ui, spoor_pane_of(ui, &spoor_timeline_pane), distance);
}

const SpoorPaneOps spoor_log_pane = {
    .title = "Log", .empty = "The app has logged nothing yet.", .follows = true};

static SpoorStyle level_style(char level)
{
    if (level == 'E' || level == 'F')
        return SPOOR_STYLE_BAD;
    return level == 'W' ? SPOOR_STYLE_WARNING : SPOOR_STYLE_PLAIN;
}

/* A logcat line loses its date and its process and thread ids, to leave room for its text. */
static void add_log_line(GPtrArray *lines, const GRegex *logcat, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(logcat, text, 0, &match)) {
        spoor_lines_add_text(lines, SPOOR_STYLE_PLAIN, text);
        return;
    }
    g_autofree char *time = g_match_info_fetch(match, 1);
    g_autofree char *rest = g_match_info_fetch(match, 2);
    g_autoptr(GString) line = g_string_new(NULL);
    spoor_line_add(line, SPOOR_STYLE_FAINT, "%s ", time);
    spoor_line_add(line, level_style(*rest), "%s", rest);
    spoor_lines_take(lines, line);
}

void spoor_timeline_add_log(SpoorUi *ui, const GPtrArray *lines)
{
    SpoorPane *pane = spoor_pane_of(ui, &spoor_log_pane);
    g_autoptr(GRegex) logcat =
        g_regex_new("^\\s*(?:[-\\d]+ )?([\\d:]+)\\.\\d+ +\\d+ +\\d+ ([VDIWEF] .*)", 0, 0, NULL);
    for (guint i = 0; i < lines->len; i++)
        add_log_line(pane->lines, logcat, lines->pdata[i]);
    int excess = (int)pane->lines->len - MAX_LOG_LINES;
    if (excess > 0) {
        g_ptr_array_remove_range(pane->lines, 0, excess);
        pane->cursor = MAX(pane->cursor - excess, 0);
        pane->top = MAX(pane->top - excess, 0);
    }
    if (pane->area.width > 0)
        spoor_ui_draw_soon(ui);
}
