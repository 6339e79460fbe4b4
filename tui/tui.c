#include "tui/tui.h"

#include <signal.h>

#include "tui/bars.h"
#include "tui/dialogs/connect.h"
#include "tui/panes/shown.h"
#include "tui/panes/steps.h"
#include "tui/panes/track.h"
#include "tui/shell/dialog.h"
#include "tui/shell/keymap.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/shell/run.h"
#include "tui/term/terminal.h"

static void on_gesture(const SpoorUiGesture *gesture, void *ui)
{
    spoor_ui_handle(ui, gesture);
}

static void on_redraw(void *ui)
{
    spoor_ui_draw(ui);
}

static void on_stop(int signal, void *data)
{
    SpoorUi *ui = data;
    ui->stop_signal = signal;
    spoor_ui_quit(ui);
}

static bool open_ui(SpoorUi *ui, const SpoorOptions *options, const char *welcome, GError **error)
{
    static const SpoorTerminalCallbacks callbacks = {on_gesture, on_redraw, on_stop};
    if (!spoor_terminal_open(&callbacks, ui, error))
        return false;
    ui->loop = g_main_loop_new(NULL, FALSE);
    spoor_notices_init(ui);
    spoor_dialog_init(ui);
    spoor_bars_init(ui);
    spoor_keymap_init(ui);
    spoor_command_line_init(ui);
    spoor_live_init(ui, options, welcome);
    spoor_steps_init(ui);
    spoor_track_init(ui);
    for (SpoorViewId id = 0; id < SPOOR_VIEW_COUNT; id++) {
        spoor_ui_view(id)->init(ui);
        ui->focus[id] = spoor_ui_view(id)->first_focus;
    }
    spoor_keymap_read_rc(ui, options->rc);
    return true;
}

static void run_until_quit(SpoorUi *ui)
{
    spoor_ui_draw(ui);
    g_main_loop_run(ui->loop);
    spoor_dialog_close_all(ui);
    if (ui->live->worker != NULL) {
        spoor_live_set_busy(ui, "Ending the run and restoring the device");
        spoor_ui_draw(ui);
    }
    spoor_live_stop(ui);
    spoor_dialog_close_all(ui);
    spoor_terminal_close();
}

static void free_ui(SpoorUi *ui)
{
    spoor_notices_clear(ui);
    while (g_source_remove_by_user_data(ui))
        continue;
    for (SpoorViewId id = 0; id < SPOOR_VIEW_COUNT; id++)
        spoor_ui_view(id)->clear(ui);
    for (int id = 0; id < SPOOR_PANE_DIALOG; id++)
        spoor_pane_clear(&ui->panes[id]);
    spoor_track_clear(ui);
    spoor_steps_clear(ui);
    spoor_live_clear(ui);
    spoor_dialog_clear(ui);
    g_ptr_array_unref(ui->history);
    g_ptr_array_unref(ui->bindings);
    g_array_unref(ui->buttons);
    g_free(ui->search);
    g_clear_pointer(&ui->snapshot, spoor_snapshot_unref);
    g_clear_pointer(&ui->library, spoor_library_close);
    g_main_loop_unref(ui->loop);
}

/* Dying of the signal, once all is in order, gives the shell the status that it expects. */
static void pass_signal_on(int number)
{
    if (number != 0) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

bool spoor_tui_run(const SpoorOptions *options, const char *welcome, bool *app_failed, GError **error)
{
    SpoorUi ui = {.library = spoor_library_open(options->library, error)};
    if (ui.library == NULL || !open_ui(&ui, options, welcome, error)) {
        g_clear_pointer(&ui.library, spoor_library_close);
        return false;
    }
    spoor_pickers_connect(&ui);
    run_until_quit(&ui);

    *app_failed = ui.live->app_failed;
    GError *trouble = g_steal_pointer(&ui.live->trouble);
    free_ui(&ui);
    pass_signal_on(ui.stop_signal);
    if (trouble != NULL)
        g_propagate_error(error, trouble);
    return trouble == NULL;
}

bool spoor_tui_inspect(SpoorScreen *screen, const char *title, const char *rc, GError **error)
{
    SpoorUi ui = {.inspected = title};
    if (!open_ui(&ui, &(SpoorOptions){.rc = rc}, NULL, error))
        return false;
    spoor_shown_set(&ui, screen, NULL, 0);
    run_until_quit(&ui);
    free_ui(&ui);
    pass_signal_on(ui.stop_signal);
    return true;
}
