/* The programs that rewrite and sign an APK. Calls block; any thread. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* SPOOR_ERROR_UNSUPPORTED, naming each that is missing and how to get it. */
bool spoor_rewriting_tools_check(GError **error);

/* Runs one of them; `argv` starts with its bare name. It must succeed and leave the file or folder `result`,
 * since smali exits with 0 after some errors. */
bool spoor_rewriting_tool_run(const char *const *argv, const char *result, GCancellable *cancel,
                              GError **error);

/* Signs with the tester's own test key, which is made at the first use. All that it signs can be installed
 * over each other. */
bool spoor_sign_apk(const char *input, const char *output, GCancellable *cancel, GError **error);
