/* The terminal UI. Main thread only; each call blocks until the tester quits, and leaves the terminal as it
 * was. */
#pragma once

#include "run/options.h"

/* Asks for the device and the app where `options` lacks them. `welcome` (nullable) is shown at the start.
 * `app_failed` gets whether the app crashed or hung meanwhile. */
bool spoor_tui_run(const SpoorOptions *options, const char *welcome, bool *app_failed, GError **error);

/* Browses one screen, with no device. `rc` is the rc file, or NULL for the default one. */
bool spoor_tui_inspect(SpoorScreen *screen, const char *title, const char *rc, GError **error);
