#include "command/worker.h"

#include "base/error.h"
#include "base/text.h"
#include "command/command.h"
#include "command/door.h"
#include "command/mailbox.h"
#include "command/script.h"
#include "run/camera.h"

enum {
    IDLE_POLL_MS = 500,
    TROUBLED_POLL_MS = 3000,
    SNAPSHOT_INTERVAL_MS = 40,
};

struct SpoorWorker {
    const SpoorOptions *options;
    SpoorMailbox *mailbox;
    GThread *thread;
    GCancellable *cancel;

    gint wants_pictures; /* atomic */

    GMutex lock; /* guards the fields from here to `answer` */
    GCond changed;
    GQueue lines;
    bool stopping, interrupted, answered, knocked;
    char *answer;

    SpoorInterpreter *interpreter; /* the worker thread's alone, like the rest */
    SpoorDoor *door;               /* nullable */
    gint64 published_us;
    char *trouble; /* why polling last failed, so that it is said once */
    bool busy;     /* as it last told the front end */
    bool app_failed;
    SpoorPicture *picture; /* nullable */
    GError *no_picture;    /* why; nullable */
    guint64 pictured;      /* the digest of the screen that those are of */
};

static void publish(SpoorWorker *worker, bool urgent)
{
    gint64 now = g_get_monotonic_time();
    if (worker->interpreter == NULL ||
        spoor_session_screen(spoor_interpreter_session(worker->interpreter)) == NULL)
        return;
    if (!urgent && now - worker->published_us < SNAPSHOT_INTERVAL_MS * 1000)
        return;
    worker->published_us = now;
    SpoorSnapshot *snapshot = spoor_interpreter_snapshot(worker->interpreter);
    snapshot->agent = worker->door != NULL ? spoor_door_agent(worker->door) : NULL;
    snapshot->holds_agents = spoor_interpreter_settings(worker->interpreter)->holds_agents;
    snapshot->picture = worker->picture != NULL ? spoor_picture_ref(worker->picture) : NULL;
    snapshot->picture_is_old = worker->pictured != snapshot->screen->digest;
    snapshot->why_no_picture = worker->no_picture != NULL ? g_strdup(worker->no_picture->message) : NULL;
    spoor_mailbox_post(worker->mailbox, (SpoorMessage){.kind = SPOOR_MESSAGE_SNAPSHOT, .snapshot = snapshot});
}

static char *on_ask(const SpoorQuestion *question, void *data)
{
    SpoorWorker *worker = data;
    publish(worker, true);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->lock);
    if (worker->stopping)
        return NULL;
    worker->answered = false;
    g_clear_pointer(&worker->answer, g_free);
    spoor_mailbox_post(worker->mailbox, (SpoorMessage){.kind = SPOOR_MESSAGE_QUESTION,
                                                       .question = question->kind,
                                                       .text = g_strdup(question->text),
                                                       .qr = spoor_qr_copy(question->qr)});
    while (!worker->answered && !worker->stopping && !worker->interrupted)
        g_cond_wait(&worker->changed, &worker->lock);
    return g_steal_pointer(&worker->answer);
}

static void on_say(const char *text, bool ring, void *data)
{
    SpoorWorker *worker = data;
    spoor_mailbox_post(worker->mailbox,
                       (SpoorMessage){.kind = SPOOR_MESSAGE_TEXT, .text = g_strdup(text), .urgent = ring});
}

static void on_step(SpoorStep *step, void *data)
{
    SpoorWorker *worker = data;
    spoor_mailbox_post(worker->mailbox,
                       (SpoorMessage){.kind = SPOOR_MESSAGE_STEP, .step = spoor_step_ref(step)});
    publish(worker, false);
}

static void on_log(const GPtrArray *lines, void *data)
{
    SpoorWorker *worker = data;
    GPtrArray *copy = g_ptr_array_new_full(lines->len, g_free);
    for (guint i = 0; i < lines->len; i++)
        g_ptr_array_add(copy, g_strdup(lines->pdata[i]));
    spoor_mailbox_post(worker->mailbox, (SpoorMessage){.kind = SPOOR_MESSAGE_LOG, .lines = copy});
}

static void on_busy(const char *what, void *data)
{
    SpoorWorker *worker = data;
    if (what != NULL || worker->busy)
        spoor_mailbox_post(worker->mailbox,
                           (SpoorMessage){.kind = SPOOR_MESSAGE_BUSY, .text = g_strdup(what)});
    worker->busy = what != NULL;
}

static void on_knock(void *data)
{
    SpoorWorker *worker = data;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->lock);
    worker->knocked = true;
    g_cond_signal(&worker->changed);
}

/* The next line, or NULL once `wait_ms` have passed (never, if negative) or something else needs attention.
 */
static char *take_line(SpoorWorker *worker, gint64 wait_ms, bool *stopping, bool *interrupted, bool *knocked)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->lock);
    gint64 deadline = wait_ms < 0 ? G_MAXINT64 : g_get_monotonic_time() + wait_ms * 1000;
    while (worker->lines.length == 0 && !worker->stopping && !worker->interrupted && !worker->knocked &&
           g_cond_wait_until(&worker->changed, &worker->lock, deadline))
        continue;
    *stopping = worker->stopping;
    *interrupted = worker->interrupted;
    *knocked = worker->knocked;
    worker->interrupted = worker->knocked = false;
    if (!worker->stopping)
        g_cancellable_reset(worker->cancel);
    return g_queue_pop_head(&worker->lines);
}

static gint64 time_to_wait(const SpoorWorker *worker, gint64 turn_began_us)
{
    SpoorInterpreter *interpreter = worker->interpreter;
    if (spoor_interpreter_is_running(interpreter))
        return MAX(0, spoor_interpreter_settings(interpreter)->pace_ms -
                          (g_get_monotonic_time() - turn_began_us) / 1000);
    if (worker->door != NULL && spoor_door_has_visit(worker->door))
        return 0;
    if (!spoor_device_info(spoor_session_device(spoor_interpreter_session(interpreter)))->changes_unprompted)
        return -1;
    return worker->trouble != NULL ? TROUBLED_POLL_MS : IDLE_POLL_MS;
}

/* Whether there is anything new to show. */
static bool poll_device(SpoorWorker *worker, GError **error)
{
    bool changed = false;
    g_autoptr(GError) problem = NULL;
    if (spoor_interpreter_watch_tester(worker->interpreter, &changed, &problem)) {
        g_clear_pointer(&worker->trouble, g_free);
        return changed;
    }
    if (g_strcmp0(worker->trouble, problem->message) != 0 && !spoor_error_is_cancelled(problem)) {
        spoor_text_set(&worker->trouble, problem->message);
        g_propagate_error(error, g_steal_pointer(&problem));
    }
    return false;
}

static bool steers(const char *line)
{
    g_auto(SpoorCommand) command = {0};
    return spoor_command_parse(&command, line, NULL) &&
           (command.event != NULL ||
            (command.control != NULL &&
             spoor_choice_index("pause|step|explore|goto|login|replay|shrink", command.control->name) >= 0));
}

/* A tester who stops everything, or who acts while an agent does, has taken over. `line` is nullable. */
static void hold_agents(SpoorWorker *worker, bool interrupted, const char *line)
{
    if (worker->door == NULL)
        return;
    g_autofree char *agent = interrupted ? spoor_door_agent(worker->door) : NULL;
    if (agent != NULL || (line != NULL && spoor_door_is_serving(worker->door) && steers(line)))
        spoor_interpreter_settings(worker->interpreter)->holds_agents = true;
    spoor_door_obey_hold(worker->door);
}

static void forget_picture(SpoorWorker *worker)
{
    g_clear_pointer(&worker->picture, spoor_picture_unref);
    g_clear_error(&worker->no_picture);
    worker->pictured = 0;
}

/* A line may change what the tree does not show. The timing of a replay is left alone. */
static void update_picture(SpoorWorker *worker, bool after_line)
{
    SpoorInterpreter *interpreter = worker->interpreter;
    SpoorSession *session = spoor_interpreter_session(interpreter);
    guint64 digest = spoor_session_screen(session)->digest;
    if (!g_atomic_int_get(&worker->wants_pictures) ||
        (spoor_interpreter_has_replay(interpreter) && spoor_interpreter_is_running(interpreter))) {
        forget_picture(worker);
        return;
    }
    if ((digest == worker->pictured && !after_line) || spoor_worker_has_lines(worker))
        return;
    forget_picture(worker);
    on_busy("taking a screenshot", worker);
    worker->picture = spoor_camera_take(session, SPOOR_LEGIBLE_SIDE, &worker->no_picture);
    worker->pictured = digest;
    if (spoor_error_is_cancelled(worker->no_picture))
        forget_picture(worker);
    publish(worker, true);
    on_busy(NULL, worker);
}

/* Returns the error that the session cannot go on after, if there is one. */
static GError *serve(SpoorWorker *worker)
{
    SpoorInterpreter *interpreter = worker->interpreter;
    for (gint64 began_us = 0;;) {
        bool stopping = false, interrupted = false, knocked = false, changed = true;
        g_autofree char *line =
            take_line(worker, time_to_wait(worker, began_us), &stopping, &interrupted, &knocked);
        if (stopping)
            return NULL;
        g_autoptr(GError) error = NULL;
        began_us = g_get_monotonic_time();
        hold_agents(worker, interrupted, line);
        if (interrupted)
            spoor_interpreter_pause(interpreter, NULL);
        if (line != NULL)
            spoor_command_run_line(interpreter, line, &error);
        else if (worker->door != NULL && spoor_door_has_visit(worker->door))
            spoor_door_advance(worker->door);
        else if (spoor_interpreter_is_running(interpreter))
            spoor_interpreter_advance(interpreter, &error);
        else if (!interrupted && !knocked)
            changed = poll_device(worker, &error);
        if (spoor_error_is(error, SPOOR_ERROR_LIBRARY))
            return g_steal_pointer(&error);
        bool at_full_speed = spoor_interpreter_is_running(interpreter) &&
                             spoor_interpreter_settings(interpreter)->pace_ms == 0;
        if (changed)
            publish(worker, line != NULL || !at_full_speed);
        if (error != NULL && !spoor_error_is_cancelled(error))
            spoor_mailbox_post(worker->mailbox,
                               (SpoorMessage){.kind = SPOOR_MESSAGE_ERROR, .error = g_steal_pointer(&error)});
        on_busy(NULL, worker);
        update_picture(worker, line != NULL);
    }
}

static gpointer work(gpointer data)
{
    SpoorWorker *worker = data;
    SpoorFrontEnd front_end = {
        .ask = on_ask,
        .say = on_say,
        .step = on_step,
        .log = on_log,
        .busy = on_busy,
        .live = true,
        .data = worker,
    };
    g_autoptr(GError) error = NULL;
    worker->interpreter =
        spoor_setup_interpreter(worker->options, "interactive", &front_end, worker->cancel, &error);
    if (worker->interpreter != NULL && spoor_interpreter_take_control(worker->interpreter, &error)) {
        g_autoptr(GError) problem = NULL;
        worker->door = spoor_door_open(worker->interpreter, on_knock, worker, &problem);
        if (problem != NULL)
            g_warning("%s", problem->message);
        publish(worker, true);
        on_busy(NULL, worker);
        error = serve(worker);
        g_clear_pointer(&worker->door, spoor_door_close);
    }
    if (worker->interpreter != NULL) {
        spoor_interpreter_end(worker->interpreter, "the tester quit", &error);
        worker->app_failed = spoor_session_has_failed(spoor_interpreter_session(worker->interpreter));
        g_clear_pointer(&worker->interpreter, spoor_interpreter_free);
    }
    on_busy(NULL, worker);
    if (error != NULL)
        spoor_mailbox_post(
            worker->mailbox,
            (SpoorMessage){.kind = SPOOR_MESSAGE_ERROR, .error = g_steal_pointer(&error), .urgent = true});
    return NULL;
}

SpoorWorker *spoor_worker_start(const SpoorOptions *options, const SpoorWorkerCallbacks *callbacks,
                                void *data)
{
    SpoorWorker *worker = g_new0(SpoorWorker, 1);
    worker->options = options;
    worker->mailbox = spoor_mailbox_new(callbacks, data);
    worker->cancel = g_cancellable_new();
    g_mutex_init(&worker->lock);
    g_cond_init(&worker->changed);
    worker->thread = g_thread_new("worker", work, worker);
    return worker;
}

void spoor_worker_submit(SpoorWorker *worker, const char *line)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->lock);
    g_queue_push_tail(&worker->lines, g_strdup(line));
    g_cond_signal(&worker->changed);
}

void spoor_worker_want_pictures(SpoorWorker *worker, bool wanted)
{
    g_atomic_int_set(&worker->wants_pictures, wanted);
    if (wanted)
        spoor_worker_submit(worker, "");
}

bool spoor_worker_has_lines(SpoorWorker *worker)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->lock);
    return worker->lines.length > 0;
}

static void wake(SpoorWorker *worker, bool *flag)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->lock);
    *flag = true;
    g_queue_clear_full(&worker->lines, g_free);
    g_cancellable_cancel(worker->cancel);
    g_cond_signal(&worker->changed);
}

void spoor_worker_interrupt(SpoorWorker *worker)
{
    wake(worker, &worker->interrupted);
}

void spoor_worker_answer(SpoorWorker *worker, const char *answer)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->lock);
    if (worker->answered)
        return;
    spoor_text_set(&worker->answer, answer);
    worker->answered = true;
    g_cond_signal(&worker->changed);
}

bool spoor_worker_stop(SpoorWorker *worker)
{
    spoor_mailbox_close(worker->mailbox);
    wake(worker, &worker->stopping);
    g_thread_join(worker->thread);
    bool app_failed = worker->app_failed;
    spoor_mailbox_free(worker->mailbox);
    g_object_unref(worker->cancel);
    g_mutex_clear(&worker->lock);
    g_cond_clear(&worker->changed);
    forget_picture(worker);
    g_free(worker->answer);
    g_free(worker->trouble);
    g_free(worker);
    return app_failed;
}
