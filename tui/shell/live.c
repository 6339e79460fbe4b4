#include "tui/shell/live.h"

#include "tui/dialogs/ask.h"
#include "tui/dialogs/connect.h"
#include "tui/help.h"
#include "tui/panes/shown.h"
#include "tui/panes/timeline.h"
#include "tui/shell/keymap.h"
#include "tui/shell/notices.h"
#include "tui/term/terminal.h"

enum {
    TICK_MS = 500
};

void spoor_live_init(SpoorUi *ui, const SpoorOptions *options, const char *welcome)
{
    ui->live = g_new(SpoorLive, 1);
    *ui->live = (SpoorLive){.given = *options,
                            .options = *options,
                            .picked = g_string_chunk_new(128),
                            .welcome = welcome,
                            .discoveries = g_array_new(FALSE, FALSE, sizeof(gint64))};
}

void spoor_live_clear(SpoorUi *ui)
{
    g_string_chunk_free(ui->live->picked);
    g_array_unref(ui->live->discoveries);
    g_clear_error(&ui->live->trouble);
    g_clear_pointer(&ui->live, g_free);
}

static gboolean on_tick(void *data)
{
    spoor_ui_draw_soon(data);
    return G_SOURCE_CONTINUE;
}

/* The ticker runs only during a wait, so an idle UI never wakes. */
void spoor_live_set_busy(SpoorUi *ui, const char *what)
{
    SpoorLive *live = ui->live;
    if (g_strcmp0(what, live->busy) == 0)
        return;
    g_free(live->busy);
    live->busy = g_strdup(what);
    live->busy_since = g_get_monotonic_time();
    if (what == NULL)
        g_clear_handle_id(&live->ticker, g_source_remove);
    else if (live->ticker == 0)
        live->ticker = g_timeout_add(TICK_MS, on_tick, ui);
    spoor_ui_draw_soon(ui);
}

bool spoor_live_add_wait(SpoorUi *ui, GString *line)
{
    const SpoorLive *live = ui->live;
    if (live->leaving && !ui->quitting) {
        spoor_keymap_add_hint(ui, line, SPOOR_STYLE_WARNING,
                              "Quitting after your last commands: {quit} quits now, {interrupt} stays.");
        return true;
    }
    int waited_ms = (int)((g_get_monotonic_time() - live->busy_since) / 1000);
    if (live->busy == NULL || (waited_ms < TICK_MS && ui->snapshot != NULL && !ui->quitting))
        return false;
    spoor_line_add(line, SPOOR_STYLE_WARNING, "%s… ", live->busy);
    if (waited_ms >= 1000)
        spoor_line_add(line, SPOOR_STYLE_WARNING, "%d s ", waited_ms / 1000);
    if (!ui->quitting)
        spoor_keymap_add_hint(ui, line, SPOOR_STYLE_FAINT, " {interrupt} stops it");
    return true;
}

static void follow_run(SpoorUi *ui, gint64 run)
{
    SpoorLive *live = ui->live;
    if (run == live->run)
        return;
    live->run = run;
    live->last_step = 0;
    g_array_set_size(live->discoveries, 0);
    spoor_timeline_return(ui);
}

static void on_snapshot(SpoorSnapshot *snapshot, void *data)
{
    SpoorUi *ui = data;
    g_autoptr(SpoorSnapshot) old = ui->snapshot;
    ui->snapshot = spoor_snapshot_ref(snapshot);
    ui->stale = ui->stale || old == NULL || old->mode != snapshot->mode || old->crashes != snapshot->crashes;
    ui->live->behind = false;
    follow_run(ui, snapshot->run);
    if (ui->shown->past_step == 0)
        spoor_shown_go_live(ui);
    if (ui->live->welcome != NULL && ui->dialogs->len == 0)
        spoor_help_welcome(ui, g_steal_pointer(&ui->live->welcome));
    if (ui->live->leaving && !spoor_worker_has_lines(ui->live->worker))
        spoor_ui_quit(ui);
    spoor_ui_draw_soon(ui);
}

static void on_step(SpoorStep *step, void *data)
{
    SpoorUi *ui = data;
    SpoorLive *live = ui->live;
    follow_run(ui, step->run);
    live->last_step = step->number;
    live->last_chooser = step->event->hints.chooser;
    if (step->new_activity)
        g_array_append_vals(live->discoveries, &(gint64){step->number}, 1);
    ui->stale = ui->stale || step->new_activity || step->crash != 0;
    spoor_ui_draw_soon(ui);
}

static void on_log_lines(const GPtrArray *lines, void *data)
{
    spoor_timeline_add_log(data, lines);
}

static void on_say(const char *text, bool ring, void *data)
{
    SpoorUi *ui = data;
    spoor_notify(ui, ring ? SPOOR_STYLE_WARNING : SPOOR_STYLE_PLAIN, "%s", text);
    ui->stale = true;
    if (ring && !ui->quitting)
        spoor_terminal_ring();
}

static void forget_question(SpoorLive *live)
{
    g_clear_pointer(&live->question, g_free);
    g_clear_pointer(&live->question_qr, g_free);
}

static void answer(SpoorUi *ui, const char *reply, G_GNUC_UNUSED const char *context)
{
    if (ui->live->worker != NULL)
        spoor_worker_answer(ui->live->worker, reply);
}

static void decline(SpoorUi *ui)
{
    answer(ui, NULL, NULL);
}

void spoor_live_offer_question(SpoorUi *ui)
{
    SpoorLive *live = ui->live;
    if (live->question == NULL || spoor_dialog_is_editing(ui) || ui->quitting)
        return;
    spoor_ask_question(ui, &(SpoorQuestion){live->question_kind, live->question, live->question_qr},
                       (SpoorUiRequest){.reply = answer, .cancelled = decline});
    forget_question(live);
}

static void on_ask(const SpoorQuestion *question, void *data)
{
    SpoorUi *ui = data;
    forget_question(ui->live);
    ui->live->question_kind = question->kind;
    ui->live->question = g_strdup(question->text);
    ui->live->question_qr = spoor_qr_copy(question->qr);
    spoor_live_offer_question(ui);
    if (ui->live->question != NULL)
        spoor_notify(ui, SPOOR_STYLE_WARNING, "spoor has a question, once you have finished typing.");
}

static void on_busy(const char *what, void *data)
{
    SpoorUi *ui = data;
    spoor_live_set_busy(ui, what);
    ui->stale = ui->stale || (what == NULL && !spoor_live_is_running(ui));
}

static void stop_worker(SpoorUi *ui)
{
    SpoorLive *live = ui->live;
    if (live->worker != NULL && spoor_worker_stop(g_steal_pointer(&live->worker)))
        live->app_failed = true;
    live->leaving = false;
    forget_question(live);
    spoor_live_set_busy(ui, NULL);
}

static gboolean give_up_device(void *data)
{
    SpoorUi *ui = data;
    stop_worker(ui);
    g_clear_pointer(&ui->snapshot, spoor_snapshot_unref);
    spoor_shown_go_live(ui);
    spoor_pickers_explain_trouble(ui);
    return G_SOURCE_REMOVE;
}

static void on_failed(const GError *error, bool fatal, void *data)
{
    SpoorUi *ui = data;
    if (!fatal) {
        spoor_notify_error(ui, error);
    } else if (ui->live->trouble == NULL && !ui->quitting) {
        ui->live->trouble = g_error_copy(error);
        /* The worker cannot be stopped from within its own callback. */
        g_idle_add(give_up_device, ui);
    }
}

void spoor_live_start(SpoorUi *ui)
{
    static const SpoorWorkerCallbacks callbacks = {on_snapshot, on_step, on_log_lines, on_say,
                                                   on_ask,      on_busy, on_failed};
    spoor_live_set_busy(ui, "Connecting");
    ui->live->worker = spoor_worker_start(&ui->live->options, &callbacks, ui);
}

void spoor_live_stop(SpoorUi *ui)
{
    g_cancellable_cancel(ui->live->cancel);
    while (ui->live->cancel != NULL)
        g_main_context_iteration(NULL, TRUE);
    stop_worker(ui);
}

void spoor_live_leave(SpoorUi *ui)
{
    SpoorLive *live = ui->live;
    if (live->leaving || live->worker == NULL || !spoor_worker_has_lines(live->worker)) {
        spoor_ui_quit(ui);
        return;
    }
    live->leaving = true;
    /* Once this blank line has left the queue, all before it have ended. */
    spoor_worker_submit(live->worker, "");
}

void spoor_live_interrupt(SpoorUi *ui)
{
    ui->live->leaving = false;
    forget_question(ui->live);
    g_cancellable_cancel(ui->live->cancel);
    if (ui->live->worker != NULL)
        spoor_worker_interrupt(ui->live->worker);
}

const char *spoor_live_obstacle(SpoorUi *ui)
{
    if (ui->inspected != NULL)
        return "this is a saved dump, with no device behind it";
    return ui->live->worker == NULL ? "no device is connected" : NULL;
}

bool spoor_live_is_running(const SpoorUi *ui)
{
    return ui->snapshot != NULL && ui->snapshot->mode != SPOOR_MODE_PAUSED &&
           ui->snapshot->mode != SPOOR_MODE_REPLAY_PAUSED;
}

const char *spoor_live_package(const SpoorUi *ui)
{
    return ui->live->options.package;
}
