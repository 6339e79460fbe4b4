/* Chooses between the two drivers, and falls back on the stock one when the server cannot run. Calls block.
 */
#pragma once

#include "adb/driver.h"

typedef struct SpoorDrivers SpoorDrivers;

/* Starts nothing. The arguments must outlast it. */
SpoorDrivers *spoor_drivers_new(const SpoorHandset *handset, SpoorFocus *focus, SpoorLogWatch *log,
                                const SpoorAdbOptions *options);
bool spoor_drivers_start(SpoorDrivers *drivers, GCancellable *cancel, GError **error);

/* After the link has come back. */
bool spoor_drivers_resume(SpoorDrivers *drivers, GCancellable *cancel, GError **error);

/* Borrowed. The current one may change at each start or resume. */
SpoorAdbDriver *spoor_drivers_current(const SpoorDrivers *drivers);
SpoorAdbDriver *spoor_drivers_stock(const SpoorDrivers *drivers);

/* Why `auto` does without the server, and the cure; else NULL. Borrowed. */
const char *spoor_drivers_why_stock(const SpoorDrivers *drivers);

/* Stops the server and frees the drivers, even if it fails. */
bool spoor_drivers_close(SpoorDrivers *drivers, GError **error);
