/* What is on the display, whichever driver reads it: the lock screen, the system's dialogs, rotation and the
 * keyboard. Calls block, and have the contracts of device.h. */
#pragma once

#include "adb/drivers.h"

typedef struct SpoorDisplay SpoorDisplay;

/* The arguments must outlast it. */
SpoorDisplay *spoor_display_new(const SpoorHandset *handset, SpoorFocus *focus, SpoorLogWatch *log,
                                const SpoorDrivers *drivers);
void spoor_display_free(SpoorDisplay *display);

SpoorScreen *spoor_display_capture(SpoorDisplay *display, GCancellable *cancel, GError **error);

/* Borrowed; NULL before the first capture. Does not block. */
const SpoorScreen *spoor_display_last_screen(const SpoorDisplay *display);

/* Sends a gesture, as spoor_device_perform(). */
bool spoor_display_inject(SpoorDisplay *display, const SpoorInput *input, SpoorScreen **after,
                          GCancellable *cancel, GError **error);

/* Lights a dark screen and passes a lock screen that has no PIN. `acted` says whether there was need. */
bool spoor_display_wake(SpoorDisplay *display, bool *acted, GCancellable *cancel, GError **error);

/* Before any driver runs: notes a locked rotation, which drivers overwrite. */
void spoor_display_note_rotation(SpoorDisplay *display, GCancellable *cancel);

/* Locks the rotation, at quarter turns from portrait. */
bool spoor_display_rotate(SpoorDisplay *display, int turns, GCancellable *cancel, GError **error);

/* Closes a crash dialog that has outlasted the app. */
bool spoor_display_close_error_dialog(SpoorDisplay *display, GCancellable *cancel, GError **error);

bool spoor_display_hide_keyboard(SpoorDisplay *display, bool *was_shown, GCancellable *cancel,
                                 GError **error);
