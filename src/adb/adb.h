/* Real phones and emulators, through the adb server's socket. These calls block. */
#pragma once

#include "adb/transport/attached.h"
#include "device/device.h"

typedef enum {
    SPOOR_DRIVER_AUTO,
    SPOOR_DRIVER_SERVER,
    SPOOR_DRIVER_STOCK,
} SpoorDriver;

typedef struct {
    const char *serial; /* NULL takes ANDROID_SERIAL, or else the only device */
    SpoorDriver driver;
    bool pin;                    /* pin the app to the screen after each launch */
    const char *coverage_source; /* "broadcast[:ACTION[:FILE]]" or "agent[:PORT]"; nullable */
} SpoorAdbOptions;

/* The serial in `options`, else ANDROID_SERIAL; NULL if neither names a device. Does not block. */
const char *spoor_adb_wanted_serial(const SpoorAdbOptions *options);

SpoorDevice *spoor_adb_open(const SpoorAdbOptions *options, GCancellable *cancel, GError **error);
