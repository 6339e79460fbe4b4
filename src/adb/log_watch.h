/* Keeps the device's log drained, and hands the app's failures to the thread that owns the device. */
#pragma once

#include "adb/transport/client.h"

typedef struct SpoorLogWatch SpoorLogWatch;

/* Blocks until the stream runs. Nothing logged before then is reported. `client` must outlast the watch. */
SpoorLogWatch *spoor_log_watch_start(const SpoorAdbClient *client, const char *package, GCancellable *cancel,
                                     GError **error);

/* Opens the stream afresh where it broke off, and blocks until it has caught up. */
void spoor_log_watch_resume(SpoorLogWatch *watch, GCancellable *cancel);

/* `command`, so wrapped that the app's death by it is no failure. Caller frees. */
char *spoor_log_watch_mark_own_stop(SpoorLogWatch *watch, const char *command);

/* False on a device whose logging is turned off. */
bool spoor_log_watch_works(const SpoorLogWatch *watch);

bool spoor_log_watch_owns(SpoorLogWatch *watch, const char *process);

/* As spoor_device_take_failures(). `activity` is the app's that was last in front, or NULL if none has been
 * in front since the last call. Blocks while a failure is still being logged. */
GPtrArray *spoor_log_watch_take_failures(SpoorLogWatch *watch, bool thorough, const char *activity,
                                         GCancellable *cancel);

/* As spoor_app_log_take_late_kill(), once the log has caught up. Blocks. */
bool spoor_log_watch_take_late_kill(SpoorLogWatch *watch, GCancellable *cancel);

/* Why a shell tool has just been killed, which older versions tell only the log; "" if unknown. Blocks.
 * Caller frees. */
char *spoor_log_watch_tool_crash(SpoorLogWatch *watch, GCancellable *cancel);

/* As spoor_device_take_log(). */
GPtrArray *spoor_log_watch_take_lines(SpoorLogWatch *watch);

void spoor_log_watch_stop(SpoorLogWatch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorLogWatch, spoor_log_watch_stop)
