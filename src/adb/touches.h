/* Follows the tester's fingers. Injected events never pass through the kernel, so getevent shows none of
 * spoor's. */
#pragma once

#include "adb/transport/client.h"
#include "screen/screen.h"

typedef struct SpoorTouchWatch SpoorTouchWatch;

/* Blocks. `client` must outlast it. */
SpoorTouchWatch *spoor_touch_watch_start(const SpoorAdbClient *client, GCancellable *cancel, GError **error);

/* As spoor_device_take_touches(). `screen` gives the display's size and rotation. */
GArray *spoor_touch_watch_take(SpoorTouchWatch *watch, const SpoorScreen *screen);

void spoor_touch_watch_stop(SpoorTouchWatch *watch);
