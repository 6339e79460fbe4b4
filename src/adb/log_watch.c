#include "adb/log_watch.h"

#include "adb/transport/follower.h"
#include "adb/transport/shell.h"
#include "android/app_log.h"
#include "android/crash_report.h"
#include "android/dumpsys.h"
#include "base/text.h"

enum {
    FIRST_MARK_MS = 400,
    FIRST_MARK_TRIES = 20,
    CATCH_UP_MS = 5000,
    DETAILS_MS = 15000, /* Android collects every thread's stack before it logs an ANR's details */
    TRACE_TRIES = 2,
    TRACE_RETRY_MS = 700,
    CANCEL_CHECK_MS = 50,
};

struct SpoorLogWatch {
    const SpoorAdbClient *client;
    SpoorFollower *follower;
    int marks_sent;
    bool unmarked; /* the device drops spoor's marks */

    GMutex lock; /* over `log` and `silent` */
    GCond fed;
    bool silent; /* no line has come since the last mark was written */
    SpoorAppLog *log;
};

#define LOCK(watch) G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&(watch)->lock)

static char *stream_command(void *data)
{
    SpoorLogWatch *watch = data;
    LOCK(watch);
    return spoor_app_log_stream_command(watch->log);
}

static void feed_line(void *data, const char *line)
{
    SpoorLogWatch *watch = data;
    LOCK(watch);
    spoor_app_log_feed(watch->log, line);
    watch->silent = false;
    g_cond_signal(&watch->fed);
}

static const SpoorFollowerOps follower_ops = {.command = stream_command, .line = feed_line};

static bool has_caught_up(SpoorLogWatch *watch)
{
    return spoor_app_log_last_mark(watch->log) >= watch->marks_sent;
}

static bool has_started(SpoorLogWatch *watch)
{
    return spoor_app_log_last_mark(watch->log) > 0;
}

static bool has_details(SpoorLogWatch *watch)
{
    return spoor_app_log_news(watch->log) != SPOOR_NEWS_COMING;
}

static bool wait_until(SpoorLogWatch *watch, bool (*holds)(SpoorLogWatch *), int timeout_ms,
                       GCancellable *cancel)
{
    gint64 deadline = spoor_deadline(timeout_ms);
    LOCK(watch);
    while (!holds(watch)) {
        gint64 now = g_get_monotonic_time();
        if (now >= deadline || g_cancellable_is_cancelled(cancel))
            return false;
        g_cond_wait_until(&watch->fed, &watch->lock, MIN(deadline, now + CANCEL_CHECK_MS * 1000));
    }
    return true;
}

static bool send_mark(SpoorLogWatch *watch, GCancellable *cancel, GError **error)
{
    g_autofree char *command = spoor_app_log_mark_command(watch->log, ++watch->marks_sent);
    return spoor_shell_run(watch->client, command, CATCH_UP_MS, NULL, NULL, cancel, error);
}

static void expect_line(SpoorLogWatch *watch)
{
    LOCK(watch);
    watch->silent = true;
}

/* False only if a mark was written and the stream brought nothing at all. */
static bool catch_up(SpoorLogWatch *watch, GCancellable *cancel)
{
    if (watch->unmarked) {
        spoor_pause(FIRST_MARK_MS, cancel, NULL);
        return true;
    }
    expect_line(watch);
    if (!send_mark(watch, cancel, NULL) || wait_until(watch, has_caught_up, CATCH_UP_MS, cancel))
        return true;
    LOCK(watch);
    return !watch->silent || g_cancellable_is_cancelled(cancel);
}

/* A mark that is written before logcat has attached is missed, so it is written until one shows. */
static bool find_start(SpoorLogWatch *watch, GCancellable *cancel, GError **error)
{
    for (int try = 0; try < FIRST_MARK_TRIES; try++) {
        if (!send_mark(watch, cancel, error))
            return false;
        if (wait_until(watch, has_started, FIRST_MARK_MS, cancel))
            return true;
    }
    g_warning("the device's log seems to be off, so crashes may go unseen; turn logging on in its developer "
              "options");
    watch->unmarked = true;
    LOCK(watch);
    spoor_app_log_start_unmarked(watch->log);
    return true;
}

SpoorLogWatch *spoor_log_watch_start(const SpoorAdbClient *client, const char *package, GCancellable *cancel,
                                     GError **error)
{
    g_autoptr(SpoorLogWatch) watch = g_new0(SpoorLogWatch, 1);
    watch->client = client;
    watch->log = spoor_app_log_new(package);
    g_mutex_init(&watch->lock);
    g_cond_init(&watch->fed);
    watch->follower = spoor_follower_start(client, &follower_ops, watch);

    /* Before Android 8 ps lists all and takes -A for a name; since, it lists next to nothing without it. */
    g_autofree char *processes = spoor_shell_text(client, "ps; ps -A", cancel, error);
    if (processes == NULL || !find_start(watch, cancel, error))
        return NULL;
    LOCK(watch);
    spoor_app_log_read_processes(watch->log, processes);
    return g_steal_pointer(&watch);
}

void spoor_log_watch_resume(SpoorLogWatch *watch, GCancellable *cancel)
{
    spoor_follower_stop(watch->follower);
    watch->follower = spoor_follower_start(watch->client, &follower_ops, watch);
    if (catch_up(watch, cancel))
        return;
    /* The device's clock has gone back, as after a restart, so the place where the stream broke off lies
     * ahead. */
    spoor_follower_stop(watch->follower);
    spoor_app_log_forget_place(watch->log);
    watch->follower = spoor_follower_start(watch->client, &follower_ops, watch);
}

char *spoor_log_watch_mark_own_stop(SpoorLogWatch *watch, const char *command)
{
    return spoor_app_log_mark_own_stop(watch->log, command);
}

bool spoor_log_watch_works(const SpoorLogWatch *watch)
{
    return !watch->unmarked;
}

bool spoor_log_watch_owns(SpoorLogWatch *watch, const char *process)
{
    LOCK(watch);
    return spoor_app_log_owns(watch->log, process);
}

static char *with_anr_trace(const SpoorLogWatch *watch, const SpoorAppFailure *anr, GCancellable *cancel)
{
    static const char script[] = "cat /data/anr/traces.txt; dumpsys dropbox --print system_app_anr; "
                                 "dumpsys dropbox --print data_app_anr";
    g_autofree char *trace = NULL;
    for (int try = 0; try < TRACE_TRIES && trace == NULL; try++) {
        /* Android stores the trace just after it has logged the ANR. */
        spoor_pause((gint64)try * TRACE_RETRY_MS, cancel, NULL);
        g_autofree char *stored = spoor_shell_text(watch->client, script, cancel, NULL);
        trace = stored != NULL ? spoor_dumpsys_anr_trace(stored, anr->pid) : NULL;
    }
    return g_strconcat(anr->report, "\n",
                       trace != NULL ? trace : "The trace is missing: the device did not let it be read.",
                       NULL);
}

static SpoorLogNews news(SpoorLogWatch *watch)
{
    LOCK(watch);
    return spoor_app_log_news(watch->log);
}

GPtrArray *spoor_log_watch_take_failures(SpoorLogWatch *watch, bool thorough, const char *activity,
                                         GCancellable *cancel)
{
    GPtrArray *failures = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_free);
    if (!thorough && news(watch) == SPOOR_NEWS_NONE)
        return failures;
    if (!catch_up(watch, cancel))
        spoor_log_watch_resume(watch, cancel);
    if (news(watch) == SPOOR_NEWS_COMING && wait_until(watch, has_details, DETAILS_MS, cancel))
        catch_up(watch, cancel);

    g_mutex_lock(&watch->lock);
    g_autoptr(GPtrArray) logged = spoor_app_log_take_failures(watch->log, activity != NULL);
    g_mutex_unlock(&watch->lock);
    for (guint i = 0; i < logged->len; i++) {
        SpoorAppFailure *found = logged->pdata[i];
        g_autofree char *report =
            found->kind == SPOOR_FAILURE_ANR ? with_anr_trace(watch, found, cancel) : g_strdup(found->report);
        SpoorFinding *failure = spoor_failure_new(found->kind, found->process, activity, report);
        failure->crash.pid = found->pid;
        spoor_text_take(&failure->log, g_steal_pointer(&found->log));
        g_ptr_array_add(failures, failure);
    }
    return failures;
}

bool spoor_log_watch_take_late_kill(SpoorLogWatch *watch, GCancellable *cancel)
{
    catch_up(watch, cancel);
    LOCK(watch);
    return spoor_app_log_take_late_kill(watch->log);
}

char *spoor_log_watch_tool_crash(SpoorLogWatch *watch, GCancellable *cancel)
{
    catch_up(watch, cancel);
    LOCK(watch);
    char *trace = spoor_app_log_take_tool_crash(watch->log);
    return trace != NULL ? trace : g_strdup("");
}

GPtrArray *spoor_log_watch_take_lines(SpoorLogWatch *watch)
{
    LOCK(watch);
    return spoor_app_log_take_lines(watch->log);
}

void spoor_log_watch_stop(SpoorLogWatch *watch)
{
    spoor_follower_stop(watch->follower);
    spoor_app_log_free(watch->log);
    g_mutex_clear(&watch->lock);
    g_cond_clear(&watch->fed);
    g_free(watch);
}
