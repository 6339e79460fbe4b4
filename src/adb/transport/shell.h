/* Commands on the device, over either shell protocol. Calls block. */
#pragma once

#include "adb/transport/client.h"

enum {
    SPOOR_SHELL_MS = 30000 /* ample for a command that starts a Java VM on an old phone */
};

/* Appends all that `script` prints, standard error included, to `output` (nullable); also when the link then
 * drops. `status` (nullable) gets its exit status, which on Android is only a hint. */
bool spoor_shell_run(const SpoorAdbClient *client, const char *script, int timeout_ms, GString *output,
                     int *status, GCancellable *cancel, GError **error);

/* The same as text, without the noise that vendors' builds add. Caller frees. */
char *spoor_shell_text(const SpoorAdbClient *client, const char *script, GCancellable *cancel,
                       GError **error);

/* The same, where only success matters. */
bool spoor_shell_do(const SpoorAdbClient *client, const char *script, GCancellable *cancel, GError **error);

/* As spoor_shell_text(), for a script that may end in `am start -W`. That can hang when the app dies while it
 * starts, so once it has sent its intent it counts as done. */
char *spoor_shell_send_intent(const SpoorAdbClient *client, const char *script, GCancellable *cancel,
                              GError **error);

/* Output as valid UTF-8, without the noise and the space around it. Caller frees. */
char *spoor_shell_clean(const char *output, gsize length);

/* The line of `output` that says why a command failed, or NULL if none does. Caller frees. */
char *spoor_shell_complaint(const char *output);

/* Appends `command`, then each of the words (ended by NULL) so that the shell takes it as it is. */
void spoor_shell_append(GString *script, const char *command, ...) G_GNUC_NULL_TERMINATED;
