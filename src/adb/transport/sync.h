/* Copies files to and from the device. Calls block. */
#pragma once

#include "adb/transport/client.h"

bool spoor_adb_push(const SpoorAdbClient *client, GBytes *content, const char *path, GCancellable *cancel,
                    GError **error);

/* Copies a file to `into`. One that cannot be read is SPOOR_ERROR_UNSUPPORTED. */
bool spoor_adb_pull(const SpoorAdbClient *client, const char *path, GOutputStream *into, GCancellable *cancel,
                    GError **error);
