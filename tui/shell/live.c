#include "tui/shell/live.h"

#include "base/text.h"
#include "tui/shell/dialog.h"
#include "tui/shell/notices.h"
#include "tui/shell/view.h"
#include "tui/term/terminal.h"

enum {
    TICK_MS = 500
};

typedef struct {
    const char *package;
    SpoorWorker *worker;   /* NULL while there is no device */
    GCancellable *look_up; /* NULL unless one is under way */
    GError *trouble;
    SpoorUiFunc on_trouble;
    bool app_failed;
    bool shows_pictures;

    SpoorSnapshot *snapshot;
    SpoorLiveRun run;
    bool submitted; /* a line, since the last snapshot */
    bool leaving;   /* the tester has quit, but lines of theirs have yet to run */

    char *busy; /* what is being waited for; nullable */
    gint64 busy_since;
    guint ticker;

    SpoorQuestionKind question_kind;
    char *question; /* not yet put to the tester; nullable */
    SpoorQr *question_qr;
} Live;

static void init(Live *live)
{
    live->run.discoveries = g_array_new(FALSE, FALSE, sizeof(gint64));
}

static void clear(Live *live)
{
    g_array_unref(live->run.discoveries);
    g_clear_pointer(&live->snapshot, spoor_snapshot_unref);
    g_clear_error(&live->trouble);
}

SPOOR_UI_STATE(Live, live_of, init, clear)

const SpoorLiveRun *spoor_live_run(SpoorUi *ui)
{
    return &live_of(ui)->run;
}

const SpoorSnapshot *spoor_live_snapshot(SpoorUi *ui)
{
    return live_of(ui)->snapshot;
}

const char *spoor_live_package(SpoorUi *ui)
{
    return live_of(ui)->package;
}

void spoor_live_set_package(SpoorUi *ui, const char *package)
{
    live_of(ui)->package = package;
}

const GError *spoor_live_trouble(SpoorUi *ui)
{
    return live_of(ui)->trouble;
}

void spoor_live_set_trouble(SpoorUi *ui, GError *trouble)
{
    g_clear_error(&live_of(ui)->trouble);
    live_of(ui)->trouble = trouble;
}

static gboolean on_tick(void *ui)
{
    spoor_ui_draw_soon(ui);
    return G_SOURCE_CONTINUE;
}

/* The ticker runs only during a wait, so an idle UI never wakes. */
static void set_busy(SpoorUi *ui, const char *what)
{
    Live *live = live_of(ui);
    if (g_strcmp0(what, live->busy) == 0)
        return;
    spoor_text_set(&live->busy, what);
    live->busy_since = g_get_monotonic_time();
    if (what == NULL)
        g_clear_handle_id(&live->ticker, g_source_remove);
    else if (live->ticker == 0)
        live->ticker = g_timeout_add(TICK_MS, on_tick, ui);
    spoor_ui_draw_soon(ui);
}

bool spoor_live_add_wait(SpoorUi *ui, GString *line)
{
    const Live *live = live_of(ui);
    bool quitting = spoor_ui_is_quitting(ui);
    if (live->leaving && !quitting) {
        spoor_keymap_add_hint(ui, line, SPOOR_STYLE_WARNING,
                              "Quitting after your last commands: {quit} quits now, {interrupt} stays.");
        return true;
    }
    int waited_ms = (int)((g_get_monotonic_time() - live->busy_since) / 1000);
    bool too_short_to_tell = waited_ms < TICK_MS && live->snapshot != NULL && !quitting;
    if (live->busy == NULL || too_short_to_tell)
        return false;
    spoor_line_add(line, SPOOR_STYLE_WARNING, "%s… ", live->busy);
    if (waited_ms >= 1000)
        spoor_line_add(line, SPOOR_STYLE_WARNING, "%d s ", waited_ms / 1000);
    if (!quitting)
        spoor_keymap_add_hint(ui, line, SPOOR_STYLE_FAINT, " {interrupt} stops it");
    return true;
}

GCancellable *spoor_live_begin_look_up(SpoorUi *ui, const char *what)
{
    set_busy(ui, what);
    live_of(ui)->look_up = g_cancellable_new();
    return live_of(ui)->look_up;
}

void spoor_live_end_look_up(SpoorUi *ui)
{
    g_clear_object(&live_of(ui)->look_up);
    set_busy(ui, NULL);
}

static void follow_run(SpoorLiveRun *run, gint64 id)
{
    if (id == run->id)
        return;
    run->id = id;
    run->last_step = 0;
    g_array_set_size(run->discoveries, 0);
}

/* Takes `snapshot`, which is nullable. */
static void set_snapshot(SpoorUi *ui, SpoorSnapshot *snapshot)
{
    G_GNUC_UNUSED g_autoptr(SpoorSnapshot) old = live_of(ui)->snapshot;
    live_of(ui)->snapshot = snapshot;
    for (const SpoorView *const *view = spoor_views(ui); *view != NULL; view++) {
        if ((*view)->on_snapshot != NULL)
            (*view)->on_snapshot(ui);
    }
    spoor_ui_draw_soon(ui);
}

static void on_snapshot(SpoorSnapshot *snapshot, void *ui)
{
    Live *live = live_of(ui);
    const SpoorSnapshot *old = live->snapshot;
    if (old == NULL || old->mode != snapshot->mode || old->findings != snapshot->findings)
        spoor_ui_mark_stale(ui);
    live->submitted = false;
    follow_run(&live->run, snapshot->run);
    set_snapshot(ui, spoor_snapshot_ref(snapshot));
    if (live->leaving && !spoor_worker_has_lines(live->worker))
        spoor_ui_quit(ui);
}

static void on_step(SpoorStep *step, void *ui)
{
    SpoorLiveRun *run = &live_of(ui)->run;
    follow_run(run, step->run);
    run->last_step = step->number;
    run->last_chooser = step->event->hints.chooser;
    if (step->new_page)
        g_array_append_vals(run->discoveries, &(gint64){step->number}, 1);
    if (step->new_page || step->crash != 0)
        spoor_ui_mark_stale(ui);
    spoor_ui_draw_soon(ui);
}

static void on_log_lines(const GPtrArray *lines, void *ui)
{
    for (const SpoorView *const *view = spoor_views(ui); *view != NULL; view++) {
        if ((*view)->on_log != NULL)
            (*view)->on_log(ui, lines);
    }
}

static void on_say(const char *text, bool ring, void *ui)
{
    spoor_notify(ui, ring ? SPOOR_STYLE_WARNING : SPOOR_STYLE_PLAIN, "%s", text);
    spoor_ui_mark_stale(ui);
    if (ring && !spoor_ui_is_quitting(ui))
        spoor_terminal_ring();
}

static void forget_question(Live *live)
{
    g_clear_pointer(&live->question, g_free);
    g_clear_pointer(&live->question_qr, g_free);
}

static void on_ask(const SpoorQuestion *question, void *ui)
{
    Live *live = live_of(ui);
    forget_question(live);
    live->question_kind = question->kind;
    live->question = g_strdup(question->text);
    live->question_qr = spoor_qr_copy(question->qr);
    if (spoor_dialog_is_editing(ui))
        spoor_notify(ui, SPOOR_STYLE_WARNING, "spoor has a question, once you have finished typing.");
    spoor_ui_draw(ui);
}

void spoor_live_offer_question(SpoorUi *ui, void (*ask)(SpoorUi *ui, const SpoorQuestion *question))
{
    Live *live = live_of(ui);
    if (live->question != NULL)
        ask(ui,
            &(SpoorQuestion){.kind = live->question_kind, .text = live->question, .qr = live->question_qr});
    forget_question(live);
}

void spoor_live_answer(SpoorUi *ui, const char *answer)
{
    if (spoor_live_has_device(ui))
        spoor_worker_answer(live_of(ui)->worker, answer);
}

static void on_busy(const char *what, void *ui)
{
    set_busy(ui, what);
    if (what == NULL && !spoor_live_is_running(ui))
        spoor_ui_mark_stale(ui);
}

static void stop_worker(SpoorUi *ui)
{
    Live *live = live_of(ui);
    if (live->worker != NULL && spoor_worker_stop(g_steal_pointer(&live->worker)))
        live->app_failed = true;
    live->leaving = false;
    forget_question(live);
    set_busy(ui, NULL);
}

static gboolean give_up_device(void *ui)
{
    stop_worker(ui);
    set_snapshot(ui, NULL);
    live_of(ui)->on_trouble(ui);
    return G_SOURCE_REMOVE;
}

static void on_failed(const GError *error, bool fatal, void *ui)
{
    if (!fatal) {
        spoor_notify_error(ui, error);
    } else if (spoor_live_trouble(ui) == NULL && !spoor_ui_is_quitting(ui)) {
        spoor_live_set_trouble(ui, g_error_copy(error));
        /* The worker cannot be stopped from within its own callback. */
        g_idle_add(give_up_device, ui);
    }
}

void spoor_live_start(SpoorUi *ui, const SpoorOptions *options, SpoorUiFunc on_trouble)
{
    static const SpoorWorkerCallbacks callbacks = {.snapshot = on_snapshot,
                                                   .step = on_step,
                                                   .log = on_log_lines,
                                                   .say = on_say,
                                                   .ask = on_ask,
                                                   .busy = on_busy,
                                                   .failed = on_failed};
    set_busy(ui, "Connecting");
    live_of(ui)->on_trouble = on_trouble;
    live_of(ui)->worker = spoor_worker_start(options, &callbacks, ui);
    spoor_worker_want_pictures(live_of(ui)->worker, live_of(ui)->shows_pictures);
}

bool spoor_live_shows_pictures(SpoorUi *ui)
{
    return live_of(ui)->shows_pictures;
}

void spoor_live_toggle_pictures(SpoorUi *ui)
{
    Live *live = live_of(ui);
    live->shows_pictures = !live->shows_pictures;
    if (live->worker != NULL)
        spoor_worker_want_pictures(live->worker, live->shows_pictures);
}

bool spoor_live_stop(SpoorUi *ui)
{
    Live *live = live_of(ui);
    g_cancellable_cancel(live->look_up);
    while (live->look_up != NULL)
        g_main_context_iteration(NULL, TRUE);
    if (live->worker != NULL) {
        set_busy(ui, "Ending the run and restoring the device");
        spoor_ui_draw(ui);
    }
    stop_worker(ui);
    return live->app_failed;
}

void spoor_live_leave(SpoorUi *ui)
{
    Live *live = live_of(ui);
    if (live->leaving || live->worker == NULL || !spoor_worker_has_lines(live->worker)) {
        spoor_ui_quit(ui);
        return;
    }
    live->leaving = true;
    /* Once this blank line has left the queue, all before it have ended. */
    spoor_worker_submit(live->worker, "");
}

void spoor_live_submit(SpoorUi *ui, const char *line)
{
    live_of(ui)->submitted = true;
    spoor_worker_submit(live_of(ui)->worker, line);
}

void spoor_live_interrupt(SpoorUi *ui)
{
    Live *live = live_of(ui);
    live->leaving = false;
    forget_question(live);
    g_cancellable_cancel(live->look_up);
    if (live->worker != NULL)
        spoor_worker_interrupt(live->worker);
}

bool spoor_live_has_device(SpoorUi *ui)
{
    return live_of(ui)->worker != NULL;
}

bool spoor_live_is_busy(SpoorUi *ui)
{
    return live_of(ui)->busy != NULL;
}

bool spoor_live_is_behind(SpoorUi *ui)
{
    return live_of(ui)->submitted || spoor_live_is_busy(ui);
}

bool spoor_live_is_running(SpoorUi *ui)
{
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    return snapshot != NULL && snapshot->mode != SPOOR_MODE_PAUSED &&
           snapshot->mode != SPOOR_MODE_REPLAY_PAUSED;
}

const char *spoor_needs_library(SpoorUi *ui)
{
    return spoor_ui_library(ui) == NULL ? "this is a saved dump, with no device behind it" : NULL;
}

const char *spoor_needs_device(SpoorUi *ui)
{
    if (spoor_needs_library(ui) != NULL)
        return spoor_needs_library(ui);
    return spoor_live_has_device(ui) ? NULL : "no device is connected";
}

const char *spoor_needs_screen(SpoorUi *ui)
{
    if (spoor_needs_device(ui) != NULL)
        return spoor_needs_device(ui);
    return spoor_live_snapshot(ui) == NULL ? "the app is not up yet" : NULL;
}
