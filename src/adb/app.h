/* Starts, pins, stops and clears the app under test. Calls block, and have the contracts of device.h. */
#pragma once

#include "adb/display.h"

typedef struct SpoorAppControl SpoorAppControl;

/* All that it points to must outlast the control. */
typedef struct {
    const SpoorHandset *handset;
    const SpoorApp *about;
    SpoorFocus *focus;
    SpoorLogWatch *log;
    SpoorDisplay *display;
    bool launcher_given; /* by the tester, so no other is tried */
    bool pin;            /* the app to the screen, after each launch */
} SpoorAppSetup;

/* Caller frees with g_free(). */
SpoorAppControl *spoor_app_control_new(const SpoorAppSetup *setup);

bool spoor_app_launch(SpoorAppControl *app, GCancellable *cancel, GError **error);
bool spoor_app_stop(SpoorAppControl *app, GCancellable *cancel, GError **error);
bool spoor_app_clear_data(SpoorAppControl *app, GCancellable *cancel, GError **error);
