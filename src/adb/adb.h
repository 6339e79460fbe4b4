/* Real phones and emulators, through the adb server's socket. These calls block. */
#pragma once

#include "adb/transport/attached.h"
#include "device/device.h"

typedef enum {
    SPOOR_DRIVER_AUTO,
    SPOOR_DRIVER_SERVER,
    SPOOR_DRIVER_STOCK,
} SpoorDriver;

/* Trades for speed, whose worth only a real device can tell. Each is a bit, in the order of SPOOR_TUNINGS. */
#define SPOOR_TUNINGS "one-window|simple-bounds|keep-cache|no-animation"
typedef enum {
    SPOOR_TUNING_ONE_WINDOW = 1 << 0,
    SPOOR_TUNING_SIMPLE_BOUNDS = 1 << 1,
    SPOOR_TUNING_KEEP_CACHE = 1 << 2,
    SPOOR_TUNING_NO_ANIMATION = 1 << 3,
} SpoorTuning;

typedef struct {
    const char *serial; /* NULL takes ANDROID_SERIAL, or else the only device */
    SpoorDriver driver;
    unsigned tunings;
    bool pin;                    /* pin the app to the screen after each launch */
    const char *coverage_source; /* "broadcast[:ACTION[:FILE]]" or "agent[:PORT]"; nullable */
} SpoorAdbOptions;

/* The serial in `options`, else ANDROID_SERIAL; NULL if neither names a device. Does not block. */
const char *spoor_adb_wanted_serial(const SpoorAdbOptions *options);

SpoorDevice *spoor_adb_open(const SpoorAdbOptions *options, GCancellable *cancel, GError **error);
