#include "tui/panes/timeline.h"

#include <string.h>

#include "library/runs.h"
#include "tui/panes/shown.h"
#include "tui/panes/steps.h"
#include "tui/shell/live.h"

enum {
    MAX_LOG_LINES = 5000
};

/* Steps that were read from the tester's touches follow the recorded ones, until they are kept. */
static int count_rows(SpoorUi *ui)
{
    return ui->live->last_step + (ui->snapshot != NULL ? (int)g_strv_length(ui->snapshot->hand_lines) : 0);
}

static void write_row(SpoorUi *ui, int index, GString *line)
{
    int recorded = ui->live->last_step;
    if (index < recorded)
        spoor_steps_add_row(ui, line, ui->live->run, index + 1, &ui->panes[SPOOR_PANE_TIMELINE]);
    else
        spoor_line_add(line, SPOOR_STYLE_WARNING, "   ?  hand      %s",
                       ui->snapshot->hand_lines[index - recorded]);
}

static void on_moved(SpoorUi *ui)
{
    const SpoorPane *pane = &ui->panes[SPOOR_PANE_TIMELINE];
    int number = pane->cursor + 1;
    const SpoorStep *step =
        !pane->following && number <= ui->live->last_step ? spoor_steps_get(ui, ui->live->run, number) : NULL;
    if (step == NULL) {
        spoor_shown_go_live(ui);
        return;
    }
    g_autoptr(SpoorScreen) before = spoor_library_screen(ui->library, step->event->hints.before.digest);
    g_autoptr(SpoorScreen) after = spoor_library_screen(ui->library, step->event->hints.after.digest);
    spoor_shown_set(ui, after, before, number);
}

const SpoorPaneOps spoor_timeline_pane = {"Timeline",       "Every step is recorded here, whoever chose it.",
                                          .follows = true,  .count = count_rows,
                                          .row = write_row, .moved = on_moved};

void spoor_timeline_return(SpoorUi *ui)
{
    spoor_pane_rewind(&ui->panes[SPOOR_PANE_TIMELINE]);
    spoor_shown_go_live(ui);
}

void spoor_timeline_travel(SpoorUi *ui, int distance)
{
    spoor_pane_move(ui, &ui->panes[SPOOR_PANE_TIMELINE], distance);
}

const SpoorPaneOps spoor_log_pane = {"Log", "The app has logged nothing yet.", .follows = true};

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
    SpoorStyle style = strchr("EF", *rest) != NULL ? SPOOR_STYLE_BAD
                       : *rest == 'W'              ? SPOOR_STYLE_WARNING
                                                   : SPOOR_STYLE_PLAIN;
    g_autoptr(GString) line = g_string_new(NULL);
    spoor_line_add(line, SPOOR_STYLE_FAINT, "%s ", time);
    spoor_line_add(line, style, "%s", rest);
    spoor_lines_take(lines, line);
}

void spoor_timeline_add_log(SpoorUi *ui, const GPtrArray *lines)
{
    SpoorPane *pane = &ui->panes[SPOOR_PANE_LOG];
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
