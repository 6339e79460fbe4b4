/* Puts the UI together: the table of views, the frame, and where a gesture goes. */
#include "tui/tui.h"

#include <signal.h>

#include "tui/bars.h"
#include "tui/common_keys.h"
#include "tui/dialogs/ask.h"
#include "tui/dialogs/connect.h"
#include "tui/help.h"
#include "tui/panes/tree.h"
#include "tui/shell/jobs.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/shell/run.h"
#include "tui/term/terminal.h"

enum {
    MIN_WIDTH = 40,
    MIN_HEIGHT = 12,
};

/* Each is defined by the file of its name in views/. The first is open at the start. */
extern const SpoorView spoor_explore_view, spoor_paths_view, spoor_findings_view, spoor_coverage_view;
static const SpoorView *const views[] = {&spoor_explore_view, &spoor_paths_view, &spoor_findings_view,
                                         &spoor_coverage_view, NULL};

typedef struct {
    const char *welcome; /* yet to be shown; nullable */
    int stop_signal;     /* that ended the loop, or 0 */
} Tui;

SPOOR_UI_STATE(Tui, tui_of, NULL, NULL)

/* Does what had to wait for the tester to leave a dialog. */
static void catch_up(SpoorUi *ui)
{
    if (spoor_ui_is_quitting(ui) || spoor_dialog_is_editing(ui))
        return;
    spoor_live_offer_question(ui, spoor_ask_question);
    /* A dialog's answer is meant for what was selected when it opened. */
    if (spoor_dialog_count(ui) > 0)
        return;
    if (spoor_ui_take_stale(ui))
        spoor_view_reload(ui);
    if (tui_of(ui)->welcome != NULL && spoor_live_snapshot(ui) != NULL)
        spoor_help_welcome(ui, g_steal_pointer(&tui_of(ui)->welcome));
}

static void draw_frame(SpoorUi *ui)
{
    catch_up(ui);
    spoor_terminal_begin_frame();
    SpoorArea whole = spoor_area_of_terminal();
    if (whole.width < MIN_WIDTH || whole.height < MIN_HEIGHT) {
        spoor_line_draw(0, 0, whole.width, "Too small: spoor needs 80x24");
    } else {
        SpoorArea body = spoor_bars_draw(ui);
        spoor_view_draw(ui, body);
        if (spoor_ui_inspected(ui) == NULL)
            spoor_bars_draw_tabs(ui, body);
        spoor_dialog_draw_all(ui);
    }
    spoor_terminal_end_frame();
}

static void handle_mouse(SpoorUi *ui, const SpoorUiGesture *gesture)
{
    if (gesture->kind != SPOOR_GESTURE_WHEEL && spoor_bars_click(ui, gesture->x, gesture->y))
        return;
    SpoorPane *pane = spoor_view_pane_at(ui, gesture->x, gesture->y);
    if (pane == NULL)
        return;
    spoor_view_set_focus(ui, pane->ops);
    if (gesture->kind == SPOOR_GESTURE_WHEEL)
        spoor_pane_move(ui, pane, gesture->rows);
    else if (spoor_pane_click(ui, pane, gesture->x, gesture->y) &&
             gesture->kind == SPOOR_GESTURE_DOUBLE_CLICK)
        spoor_ui_press(ui, "Enter");
}

/* A paste with no prompt open is dropped, so that a pasted q never quits. */
static void handle_in_view(SpoorUi *ui, const SpoorUiGesture *gesture)
{
    if (gesture->kind == SPOOR_GESTURE_PASTE)
        return;
    spoor_notices_dismiss(ui);
    if (gesture->kind != SPOOR_GESTURE_KEY) {
        handle_mouse(ui, gesture);
    } else if (!spoor_ui_press(ui, gesture->name) && g_str_has_prefix(gesture->name, "Alt-")) {
        /* Esc and then a letter, typed quickly. */
        spoor_ui_press(ui, "Esc");
        spoor_ui_press(ui, gesture->bytes + 1);
    }
}

static void on_gesture(const SpoorUiGesture *gesture, void *ui)
{
    if (spoor_ui_is_quitting(ui))
        return;
    const SpoorView *view = spoor_view_current(ui);
    guint dialogs = spoor_dialog_count(ui);
    if (!spoor_dialog_handle(ui, gesture))
        handle_in_view(ui, gesture);
    catch_up(ui);
    /* Keys that were typed ahead need the new layout. */
    if (spoor_view_current(ui) != view || spoor_dialog_count(ui) != dialogs)
        spoor_ui_draw(ui);
}

static void on_redraw(void *ui)
{
    spoor_ui_draw(ui);
}

static void on_stop(int signal, void *ui)
{
    tui_of(ui)->stop_signal = signal;
    spoor_library_stop_waiting();
    spoor_ui_quit(ui);
}

/* Takes `library`. */
static SpoorUi *open_ui(SpoorLibrary *library, const char *inspected, const char *rc, GError **error)
{
    static const SpoorTerminalCallbacks callbacks = {
        .gesture = on_gesture, .redraw = on_redraw, .stop = on_stop};
    SpoorUi *ui = spoor_ui_new(library, inspected, draw_frame);
    if (!spoor_terminal_open(&callbacks, ui, error)) {
        spoor_ui_free(ui);
        return NULL;
    }
    spoor_notices_start(ui);
    spoor_views_start(ui, views, &spoor_common_keys);
    spoor_keymap_read_rc(ui, rc);
    return ui;
}

/* Returns whether the app failed. */
static bool run_until_quit(SpoorUi *ui)
{
    spoor_ui_loop(ui);
    spoor_dialog_close_all(ui);
    bool app_failed = spoor_live_stop(ui);
    spoor_jobs_finish(ui);
    spoor_dialog_close_all(ui);
    spoor_terminal_close();
    return app_failed;
}

/* Dying of the signal, once all is in order, gives the shell the status that it expects. */
static void free_and_pass_signal_on(SpoorUi *ui)
{
    int number = tui_of(ui)->stop_signal;
    spoor_ui_free(ui);
    if (number != 0) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

bool spoor_tui_run(const SpoorOptions *options, const char *welcome, bool *app_failed, GError **error)
{
    SpoorLibrary *library = spoor_library_open(options->library, error);
    SpoorUi *ui = library != NULL ? open_ui(library, NULL, options->rc, error) : NULL;
    if (ui == NULL)
        return false;
    /* Keys wait while this handle does. */
    spoor_library_set_patience(library, 2000);
    tui_of(ui)->welcome = welcome;
    spoor_connect_start(ui, options);
    *app_failed = run_until_quit(ui);
    bool troubled = spoor_live_trouble(ui) != NULL;
    if (troubled)
        g_propagate_error(error, g_error_copy(spoor_live_trouble(ui)));
    free_and_pass_signal_on(ui);
    return !troubled;
}

bool spoor_tui_inspect(SpoorScreen *screen, const char *title, const char *rc, GError **error)
{
    SpoorUi *ui = open_ui(NULL, title, rc, error);
    if (ui == NULL)
        return false;
    spoor_tree_inspect(ui, screen);
    run_until_quit(ui);
    free_and_pass_signal_on(ui);
    return true;
}
