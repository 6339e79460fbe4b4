/* The stages of spoor_device_open_app() one by one, for a checkup. `device` comes from spoor_adb_open().
 * Calls block. */
#pragma once

#include "adb/handset.h"
#include "device/device.h"

/* Borrowed. Does not block. */
const SpoorHandset *spoor_phone_handset(SpoorDevice *device);

/* Changes nothing on the device. A checkup of the device alone leaves this stage out. */
const SpoorApp *spoor_phone_read_app(SpoorDevice *device, const char *package, const char *launcher,
                                     GCancellable *cancel, GError **error);

/* Makes sure that nobody else drives the device, and undoes what a killed spoor left on it. */
bool spoor_phone_claim(SpoorDevice *device, GCancellable *cancel, GError **error);

/* Starts the log watch and the driver, and wakes the screen. Once only. */
bool spoor_phone_start(SpoorDevice *device, GCancellable *cancel, GError **error);

/* After the start: as spoor_drivers_why_stock(); whether logging is on; and whether injected events are
 * taken. */
const char *spoor_phone_why_stock(SpoorDevice *device);
bool spoor_phone_has_log(SpoorDevice *device);
bool spoor_phone_try_input(SpoorDevice *device, GCancellable *cancel, GError **error);
