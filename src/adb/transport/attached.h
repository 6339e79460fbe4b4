/* The devices that the adb server knows, and the choice of one. Calls block. */
#pragma once

#include "adb/transport/client.h"

typedef struct {
    char *serial, *state, *model;
} SpoorAttachedDevice;

/* An array that owns its SpoorAttachedDevice items, whatever their state. */
GPtrArray *spoor_adb_list_devices(GCancellable *cancel, GError **error);

/* What to do about a device in this state; NULL if it is ready. Static. */
const char *spoor_adb_state_cure(const char *state);

/* As spoor_adb_list_devices(), from a server that is already found. */
GPtrArray *spoor_adb_client_devices(const SpoorAdbClient *client, GCancellable *cancel, GError **error);

/* Chooses `serial` or, if that is NULL, the only device. It must be ready. */
bool spoor_adb_client_choose(SpoorAdbClient *client, const char *serial, GCancellable *cancel,
                             GError **error);
