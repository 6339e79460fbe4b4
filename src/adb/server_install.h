/* Installs the one release of the UiAutomator2 server that spoor is written for. */
#pragma once

#include "adb/handset.h"

#define SPOOR_SERVER_VERSION "10.6.6"

/* Takes the two APKs from `folder` or, if that is NULL, from an Appium installation or else through npm. Each
 * must have its known hash. Where the programs for that are there, it installs a copy that listens on
 * loopback alone. Blocks. */
bool spoor_install_server(const SpoorHandset *handset, const char *folder, GCancellable *cancel,
                          GError **error);
