#include "tui/shell/ui.h"

#include "tui/bars.h"
#include "tui/panes/path_list.h"
#include "tui/panes/steps.h"
#include "tui/shell/dialog.h"
#include "tui/shell/keymap.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/term/terminal.h"
#include "tui/views/coverage.h"
#include "tui/views/crashes.h"
#include "tui/views/explore.h"

enum {
    FRAME_MS = 30,
    MIN_WIDTH = 40,
    MIN_HEIGHT = 12,
};

const SpoorUiView *spoor_ui_view(SpoorViewId id)
{
    static const SpoorUiView *const views[SPOOR_VIEW_COUNT] = {&spoor_explore_view, &spoor_paths_view,
                                                               &spoor_crashes_view, &spoor_coverage_view};
    return views[id];
}

void spoor_ui_reload(SpoorUi *ui)
{
    ui->stale = false;
    spoor_steps_forget(ui);
    if (spoor_ui_view(ui->view)->load != NULL)
        spoor_ui_view(ui->view)->load(ui);
}

/* Not under a dialog, whose answer is meant for what was selected when it opened. */
static void catch_up(SpoorUi *ui)
{
    if (ui->stale && ui->dialogs->len == 0)
        spoor_ui_reload(ui);
}

void spoor_ui_show_view(SpoorUi *ui, int id)
{
    ui->view = id;
    ui->maximised = false;
    spoor_ui_reload(ui);
}

SpoorPane *spoor_ui_focus(SpoorUi *ui)
{
    SpoorPane *pane = spoor_dialog_pane(ui);
    return pane != NULL ? pane : &ui->panes[ui->focus[ui->view]];
}

void spoor_ui_set_focus(SpoorUi *ui, SpoorPaneId id)
{
    if (ui->focus[ui->view] == id)
        return;
    ui->focus[ui->view] = id;
    if (ui->panes[id].ops->moved != NULL)
        ui->panes[id].ops->moved(ui);
}

void spoor_ui_cycle_focus(SpoorUi *ui, int direction)
{
    int id = (int)ui->focus[ui->view];
    for (int tried = 0; tried < SPOOR_PANE_DIALOG; tried++) {
        id = (id + direction + SPOOR_PANE_DIALOG) % SPOOR_PANE_DIALOG;
        if (ui->arranged & 1U << id && !ui->panes[id].ops->is_picture) {
            spoor_ui_set_focus(ui, id);
            return;
        }
    }
}

static void arrange(SpoorUi *ui, SpoorArea body)
{
    const SpoorUiView *view = spoor_ui_view(ui->view);
    for (int id = 0; id < SPOOR_PANE_DIALOG; id++)
        ui->panes[id].area.width = 0;
    view->arrange(ui, body);
    ui->arranged = 0;
    for (int id = 0; id < SPOOR_PANE_DIALOG; id++)
        ui->arranged |= (unsigned)(ui->panes[id].area.width > 0) << id;
    if (!(ui->arranged & 1U << ui->focus[ui->view]))
        spoor_ui_set_focus(ui, view->first_focus);
    for (int id = 0; ui->maximised && id < SPOOR_PANE_DIALOG; id++)
        ui->panes[id].area = id == (int)ui->focus[ui->view] ? body : (SpoorArea){0};
}

static void draw_panes(SpoorUi *ui)
{
    SpoorPane *focused = &ui->panes[ui->focus[ui->view]];
    for (int id = 0; id < SPOOR_PANE_DIALOG; id++) {
        if (ui->panes[id].area.width > 0)
            spoor_area_draw_border(ui->panes[id].area, SPOOR_STYLE_FAINT);
    }
    spoor_area_draw_border(focused->area, SPOOR_STYLE_ACCENT);
    for (int id = 0; id < SPOOR_PANE_DIALOG; id++) {
        if (ui->panes[id].area.width > 0)
            spoor_pane_draw(ui, &ui->panes[id], &ui->panes[id] == focused);
    }
}

void spoor_ui_draw(SpoorUi *ui)
{
    g_clear_handle_id(&ui->redraw_source, g_source_remove);
    catch_up(ui);
    spoor_terminal_begin_frame();
    SpoorArea whole = spoor_area_of_terminal();
    if (whole.width < MIN_WIDTH || whole.height < MIN_HEIGHT) {
        spoor_line_draw(0, 0, whole.width, "Too small: spoor needs 80x24");
    } else {
        SpoorArea body = spoor_bars_draw(ui);
        arrange(ui, body);
        draw_panes(ui);
        spoor_bars_draw_tabs(ui, body);
        spoor_dialog_draw_all(ui);
    }
    spoor_terminal_end_frame();
}

static gboolean on_frame(void *data)
{
    SpoorUi *ui = data;
    ui->redraw_source = 0;
    spoor_ui_draw(ui);
    return G_SOURCE_REMOVE;
}

void spoor_ui_draw_soon(SpoorUi *ui)
{
    if (ui->redraw_source == 0)
        ui->redraw_source = g_timeout_add(FRAME_MS, on_frame, ui);
}

static void handle_mouse(SpoorUi *ui, const SpoorUiGesture *gesture)
{
    if (gesture->kind != SPOOR_GESTURE_WHEEL && spoor_bars_click(ui, gesture->x, gesture->y))
        return;
    /* From the last, since a pane's title lies on the bottom border of the one before it. */
    for (int id = SPOOR_PANE_DIALOG - 1; id >= 0; id--) {
        SpoorPane *pane = &ui->panes[id];
        if (!spoor_area_contains(pane->area, gesture->x, gesture->y) || pane->ops->is_picture)
            continue;
        spoor_ui_set_focus(ui, id);
        if (gesture->kind == SPOOR_GESTURE_WHEEL)
            spoor_pane_move(ui, pane, gesture->rows);
        else if (spoor_pane_click(ui, pane, gesture->x, gesture->y) &&
                 gesture->kind == SPOOR_GESTURE_DOUBLE_CLICK)
            spoor_keymap_press(ui, "Enter");
        return;
    }
}

/* A paste with no prompt open is dropped, so that a pasted q never quits. */
static void handle_in_view(SpoorUi *ui, const SpoorUiGesture *gesture)
{
    if (gesture->kind == SPOOR_GESTURE_PASTE)
        return;
    spoor_notices_dismiss(ui);
    if (gesture->kind != SPOOR_GESTURE_KEY) {
        handle_mouse(ui, gesture);
    } else if (!spoor_keymap_press(ui, gesture->name) && g_str_has_prefix(gesture->name, "Alt-")) {
        /* Esc and then a letter, typed quickly. */
        spoor_keymap_press(ui, "Esc");
        spoor_keymap_press(ui, gesture->bytes + 1);
    }
}

void spoor_ui_handle(SpoorUi *ui, const SpoorUiGesture *gesture)
{
    if (ui->quitting)
        return;
    SpoorViewId view = ui->view;
    guint dialogs = ui->dialogs->len;
    if (!spoor_dialog_handle(ui, gesture))
        handle_in_view(ui, gesture);
    spoor_live_offer_question(ui);
    catch_up(ui);
    /* Keys that were typed ahead need the new layout. */
    if (ui->view != view || ui->dialogs->len != dialogs)
        spoor_ui_draw(ui);
}

void spoor_ui_quit(SpoorUi *ui)
{
    ui->quitting = true;
    g_main_loop_quit(ui->loop);
}
