/* Runs a program on the host, with no shell and no standard input. Blocks; any thread. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef struct {
    char *out, *err; /* as spoor_text_decode() gives them */
    bool succeeded;  /* it exited with 0 */
} SpoorProcessResult;

void spoor_process_result_clear(SpoorProcessResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorProcessResult, spoor_process_result_clear)

/* False if it cannot start, or is killed because it was cancelled or took longer than `timeout_ms`
 * (G_IO_ERROR_TIMED_OUT). */
bool spoor_process_run(const char *const *argv, guint timeout_ms, SpoorProcessResult *result,
                       GCancellable *cancel, GError **error);

/* The path of a program such as "adb": on the PATH, or else in the Android SDK. NULL if it is nowhere. Caller
 * frees. */
char *spoor_find_sdk_tool(const char *name);
