/* Makes a copy of the UiAutomator2 server that listens on loopback alone, and streams no screen. Blocks. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* The name of an entry that only the copy has. It stands in the last 4 KiB of the file. */
#define SPOOR_PRIVATE_SERVER_MARK "spoor-loopback-only"

/* Replaces both files: the server's APK, and that of its test runner, which must have the same signature. */
bool spoor_make_server_private(const char *server, const char *runner, GCancellable *cancel, GError **error);
