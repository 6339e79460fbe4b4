/* The adb server's socket protocol. Calls block. Once a device is chosen a client never changes, so any
 * thread may then use it. */
#pragma once

#include "adb/transport/wire.h"

typedef struct {
    char *server; /* "localhost:5037", or a socket's path */
    GSocketAddress *address;
    bool local;   /* the server runs on this machine */
    char *serial; /* NULL until a device is chosen */
    bool shell_v2;
} SpoorAdbClient;

/* Finds the server as adb does, from the environment, and starts it if it is local and not running. */
SpoorAdbClient *spoor_adb_client_new(GCancellable *cancel, GError **error);

/* A request that the server itself answers with a string. Caller frees. */
char *spoor_adb_query(const SpoorAdbClient *client, const char *request, GCancellable *cancel,
                      GError **error);

/* Whether the chosen device is attached over the network rather than by USB or as a local emulator. */
bool spoor_adb_client_is_wireless(const SpoorAdbClient *client);

/* One try at getting the chosen device back, with the server started and the network link made again if need
 * be. True if it is ready. */
bool spoor_adb_client_recover(const SpoorAdbClient *client, GCancellable *cancel, GError **error);

/* Opens a service on the chosen device, with `timeout_ms` for all that follows on it. A service that the
 * device refuses, such as a port where nothing listens, is SPOOR_ERROR_UNSUPPORTED. */
SpoorWire *spoor_adb_service(const SpoorAdbClient *client, const char *service, int timeout_ms,
                             GCancellable *cancel, GError **error);

void spoor_adb_client_free(SpoorAdbClient *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorAdbClient, spoor_adb_client_free)
