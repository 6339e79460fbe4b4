/* An emulator's console. Calls block. Whatever goes wrong with it is SPOOR_ERROR_UNSUPPORTED. */
#pragma once

#include "adb/transport/client.h"

typedef struct SpoorConsole SpoorConsole;

/* The console's port; 0 unless the device is an emulator on this machine. Does not block. */
guint16 spoor_console_port(const SpoorAdbClient *client);

/* Connects and authenticates. */
SpoorConsole *spoor_console_open(const SpoorAdbClient *client, GCancellable *cancel, GError **error);

/* Sends one line, and refuses a command that would be two. Returns what came before the OK. Caller frees. */
char *spoor_console_ask(SpoorConsole *console, const char *command, GCancellable *cancel, GError **error);

void spoor_console_close(SpoorConsole *console);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorConsole, spoor_console_close)

/* `text` as `sms send` takes it. Does not block. Caller frees. */
char *spoor_console_escape(const char *text);
