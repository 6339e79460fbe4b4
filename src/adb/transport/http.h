/* HTTP to a port on the device, carried by an adb stream. So it needs no forward, ignores proxies, and works
 * with a remote adb server. Calls block. */
#pragma once

#include "adb/transport/client.h"

typedef struct SpoorHttp SpoorHttp;

/* `client` must outlast it. */
SpoorHttp *spoor_http_new(const SpoorAdbClient *client, int port);

typedef struct {
    const char *method, *path;
    const char *body; /* JSON; nullable */
    int timeout_ms;
} SpoorHttpRequest;

/* Returns the status and appends the body to `reply`; or returns 0, with SPOOR_ERROR_UNSUPPORTED if nothing
 * listens. Only a GET is ever sent twice. */
long spoor_http_send(SpoorHttp *http, const SpoorHttpRequest *request, GString *reply, GCancellable *cancel,
                     GError **error);

void spoor_http_free(SpoorHttp *http);
