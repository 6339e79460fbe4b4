/* Installs and removes apps. Calls block. */
#pragma once

#include "adb/handset.h"

/* As spoor_device_install() and spoor_device_uninstall(). */
bool spoor_install(const SpoorHandset *handset, const char *const *filenames, GCancellable *cancel,
                   GError **error);
bool spoor_uninstall(const SpoorHandset *handset, const char *package, GCancellable *cancel, GError **error);
