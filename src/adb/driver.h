/* A driver reads the screen and injects gestures. Its calls block. */
#pragma once

#include "adb/focus.h"
#include "adb/log_watch.h"
#include "adb/server.h"
#include "device/device.h"

typedef struct SpoorAdbDriver SpoorAdbDriver;

/* The first member of each driver's own struct. */
struct SpoorAdbDriver {
    const char *name, *how; /* as in SpoorDeviceInfo and SpoorPlan */

    bool waits_for_quiet;

    /* One screen, unreadable if need be. It brings the focus up to date. */
    SpoorScreen *(*capture)(SpoorAdbDriver *driver, GCancellable *cancel, GError **error);

    /* As spoor_device_perform(), for TAP, LONG_TAP, SWIPE, KEY or TYPE. A swipe comes with its duration. */
    bool (*inject)(SpoorAdbDriver *driver, const SpoorInput *input, SpoorScreen **after, GCancellable *cancel,
                   GError **error);

    /* Static: why it cannot type this text, and the cure; NULL if it can. */
    const char *(*why_untypable)(const char *text);

    GDestroyNotify free;

    int frozen_ms; /* the driver adds to it, for spoor_device_take_freeze() */
};

/* All the arguments must outlast the driver. */
SpoorAdbDriver *spoor_stock_driver_new(const SpoorHandset *handset, SpoorFocus *focus, SpoorLogWatch *log);

/* `keyboard` types into the fields that take only keys. */
SpoorAdbDriver *spoor_server_driver_new(SpoorServer *server, SpoorFocus *focus, SpoorAdbDriver *keyboard);

/* Explains that the phone refuses injected events. Returns false. */
bool spoor_fail_injection(GError **error);
