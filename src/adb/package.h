/* Learns what is installed on the device, and changes nothing on it. Calls block. */
#pragma once

#include "adb/handset.h"
#include "device/device.h"

#define SPOOR_LAUNCHER_INTENT "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER"

/* As spoor_device_list_apps(). */
char **spoor_package_list(const SpoorHandset *handset, GCancellable *cancel, GError **error);

/* As spoor_device_pull_app(). */
bool spoor_package_pull(const SpoorHandset *handset, const char *package, const char *folder,
                        GCancellable *cancel, GError **error);

/* Replaces what `app` holds, also on failure. `launcher` (nullable) overrides the launcher activity. */
bool spoor_package_read(const SpoorHandset *handset, const char *package, const char *launcher, SpoorApp *app,
                        GCancellable *cancel, GError **error);

/* The launcher activity that is switched on now; NULL if the device does not tell. Caller frees. */
char *spoor_package_current_launcher(const SpoorHandset *handset, const char *package, GCancellable *cancel);
