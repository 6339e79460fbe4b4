/* What a live log says of one app: its own lines, its failures and its silent deaths. Pure; one thread at a
 * time.
 *
 * spoor writes marks into the log, to learn where a run starts, which deaths it caused itself, and when the
 * stream has caught up. */
#pragma once

#include "android/logcat.h"

typedef struct SpoorAppLog SpoorAppLog;

SpoorAppLog *spoor_app_log_new(const char *package);

/* The command that streams the log from now or, once it has been fed, from where it broke off. Caller frees.
 */
char *spoor_app_log_stream_command(SpoorAppLog *log);

/* Makes the next stream start from now. */
void spoor_app_log_forget_place(SpoorAppLog *log);

/* Lines before the first mark are from before the run, and are ignored. */
void spoor_app_log_feed(SpoorAppLog *log, const char *text);

/* The command that writes the mark with this number, above 0. Caller frees. */
char *spoor_app_log_mark_command(const SpoorAppLog *log, int number);

/* The highest mark fed so far; 0 before the first. */
int spoor_app_log_last_mark(const SpoorAppLog *log);

/* Starts the run at the next line, on a device that drops marks. */
void spoor_app_log_start_unmarked(SpoorAppLog *log);

/* `command` between marks that say that spoor itself is stopping the app. Caller frees. */
char *spoor_app_log_mark_own_stop(const SpoorAppLog *log, const char *command);

/* Learns the processes that already run, from the output of ps. */
void spoor_app_log_read_processes(SpoorAppLog *log, const char *ps);

bool spoor_app_log_owns(const SpoorAppLog *log, const char *process);

typedef enum {
    SPOOR_NEWS_NONE,
    SPOOR_NEWS_READY,
    SPOOR_NEWS_COMING, /* a tombstone or the details of an ANR have yet to be logged */
} SpoorLogNews;

SpoorLogNews spoor_app_log_news(SpoorAppLog *log);

typedef struct {
    SpoorFailureKind kind;
    char *process, *report, *log;
    int pid;
} SpoorAppFailure;

/* The failures since the last call, finished or not; an array that owns its SpoorAppFailure items. Deaths
 * count only if the app `was_in_front` meanwhile. */
GPtrArray *spoor_app_log_take_failures(SpoorAppLog *log, bool was_in_front);

/* Whether Android has killed the app for the removal of a task, since the last call or own stop. */
bool spoor_app_log_take_late_kill(SpoorAppLog *log);

/* The trace of the last shell tool that crashed since the last call, or NULL. Caller frees. */
char *spoor_app_log_take_tool_crash(SpoorAppLog *log);

/* The app's lines since the last call, the oldest dropped past a bound; an array that owns its strings. */
GPtrArray *spoor_app_log_take_lines(SpoorAppLog *log);

void spoor_app_log_free(SpoorAppLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorAppLog, spoor_app_log_free)
