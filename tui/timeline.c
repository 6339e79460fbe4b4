#include "tui/timeline.h"

#include "library/runs.h"
#include "tui/live.h"
#include "tui/shown.h"
#include "tui/steps.h"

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
        spoor_steps_add_row(ui, line, ui->live->run, index + 1, ui->panes[SPOOR_PANE_TIMELINE].area.width);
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

static SpoorStyle level_style(const char *text)
{
    if (g_regex_match_simple("^[-\\d:. ]*[EF][ /]", text, 0, 0))
        return SPOOR_STYLE_BAD;
    return g_regex_match_simple("^[-\\d:. ]*W[ /]", text, 0, 0) ? SPOOR_STYLE_WARNING : SPOOR_STYLE_PLAIN;
}

void spoor_timeline_add_log(SpoorUi *ui, const GPtrArray *lines)
{
    SpoorPane *pane = &ui->panes[SPOOR_PANE_LOG];
    for (guint i = 0; i < lines->len; i++)
        spoor_lines_add_text(pane->lines, level_style(lines->pdata[i]), lines->pdata[i]);
    int excess = (int)pane->lines->len - MAX_LOG_LINES;
    if (excess > 0) {
        g_ptr_array_remove_range(pane->lines, 0, excess);
        pane->cursor = MAX(pane->cursor - excess, 0);
        pane->top = MAX(pane->top - excess, 0);
    }
    if (pane->area.width > 0)
        spoor_ui_draw_soon(ui);
}
