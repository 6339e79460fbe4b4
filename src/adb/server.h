/* Appium's UiAutomator2 server on the device: its start, its session and its end. Calls block. */
#pragma once

#include <jansson.h>

#include "adb/adb.h"
#include "adb/handset.h"
#include "adb/transport/http.h"

#define SPOOR_SERVER_PACKAGE "io.appium.uiautomator2.server"
#define SPOOR_SERVER_TEST_PACKAGE SPOOR_SERVER_PACKAGE ".test"

enum {
    SPOOR_SERVER_OLDEST_API = 26 /* for the release that spoor installs */
};

typedef struct SpoorServer SpoorServer;

/* Starts nothing. `handset` must be locked, and outlast it. */
SpoorServer *spoor_server_new(const SpoorHandset *handset, const SpoorAdbOptions *options);

/* Stops the server if spoor started it, in this run or in one that was killed. One that runs for someone else
 * is left alone, and is reported as a conflict. */
bool spoor_server_claim(SpoorServer *server, GCancellable *cancel, GError **error);

/* After spoor_server_claim(). SPOOR_ERROR_UNSUPPORTED says why it cannot run here. Appium's own server takes
 * commands from any machine that can reach the device, so on a phone with a network only SPOOR_DRIVER_SERVER
 * runs it. The private copy runs anywhere. */
bool spoor_server_start(SpoorServer *server, GCancellable *cancel, GError **error);

/* After the start: whether other machines may be able to reach it. Does not block. */
bool spoor_server_is_exposed(const SpoorServer *server);

/* Starts it again, unless it still runs and answers. After three tries with no request answered in between,
 * it is stopped for good, and SPOOR_ERROR_UNSUPPORTED says why. */
bool spoor_server_revive(SpoorServer *server, GCancellable *cancel, GError **error);

/* Stops the server, if spoor started it. */
bool spoor_server_stop(SpoorServer *server, GCancellable *cancel, GError **error);

/* Sends a request within the session: a POST of `json`, which it takes, or a GET if that is NULL. Returns the
 * status and sets `reply` to the body; 0 sets `error`. A server that has died is SPOOR_ERROR_DISCONNECTED. */
long spoor_server_ask(SpoorServer *server, const char *route, json_t *json, GString *reply,
                      GCancellable *cancel, GError **error);

/* How long the server took to answer the last request, without any restart before it. Does not block. */
gint64 spoor_server_last_request_ms(const SpoorServer *server);

/* The string that a reply has as its value, or as its value's `key` (nullable); else NULL. Caller frees. */
char *spoor_server_reply_text(const GString *reply, const char *key);

/* Explains that another client holds the device's one UiAutomation slot. Returns false. */
bool spoor_fail_conflict(const SpoorAdbClient *client, GError **error);

void spoor_server_free(SpoorServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorServer, spoor_server_free)
