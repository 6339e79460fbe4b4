/* Starts, pins, stops and clears the app under test. Calls block, and have the contracts of device.h. */
#pragma once

#include "adb/display.h"

/* Borrows all. Once it is filled in, only app.c uses its fields. */
typedef struct {
    const SpoorHandset *handset;
    const SpoorApp *about;
    SpoorFocus *focus;
    SpoorLogWatch *log;
    SpoorDisplay *display;
    bool launcher_given;   /* by the tester, so no other is tried */
    bool pin;              /* the app to the screen, after each launch */
    bool stopped, cleared; /* since the last launch */
} SpoorAppControl;

bool spoor_app_launch(SpoorAppControl *app, GCancellable *cancel, GError **error);
bool spoor_app_stop(SpoorAppControl *app, GCancellable *cancel, GError **error);
bool spoor_app_clear_data(SpoorAppControl *app, GCancellable *cancel, GError **error);
