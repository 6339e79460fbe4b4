/* Runs a program on the host, with no shell. Blocks; any thread. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef struct {
    char *out, *err; /* as spoor_text_decode() gives them */
    bool succeeded;  /* it exited with 0 */
} SpoorProcessResult;

void spoor_process_result_clear(SpoorProcessResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorProcessResult, spoor_process_result_clear)

/* False if it cannot start, or is killed because it was cancelled, printed without end, or took longer than
 * `timeout_ms` (G_IO_ERROR_TIMED_OUT). It gets no standard input. */
bool spoor_process_run(const char *const *argv, guint timeout_ms, SpoorProcessResult *result,
                       GCancellable *cancel, GError **error);

/* The path of a program such as "adb": on the PATH, or else in the Android SDK. NULL if it is nowhere. Caller
 * frees. */
char *spoor_find_sdk_tool(const char *name);

/* Both are nullable. */
typedef struct {
    const char *input;
    const char *hidden_prefix; /* of the environment's variables that it does not get */
} SpoorProcessSetup;

bool spoor_process_run_with(const char *const *argv, const SpoorProcessSetup *setup, guint timeout_ms,
                            SpoorProcessResult *result, GCancellable *cancel, GError **error);
