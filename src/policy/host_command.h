/* A program that the tester configured. Its arguments are a list, and no shell sees them. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

#define SPOOR_SECRET_PREFIX "SPOOR_SECRET_" /* of the variables that hold secrets */

typedef struct {
    char **argv;
    gint64 timeout_ms;
} SpoorHostCommand;

void spoor_host_command_clear(SpoorHostCommand *command);

/* Blocks. Returns what it printed, which the caller frees. A failure's message has the program's name and its
 * standard error, and never its arguments or output. */
char *spoor_host_command_run(const SpoorHostCommand *command, GCancellable *cancel, GError **error);

/* The same for a program that is given no secret: it gets `input`, and none of the variables that hold them.
 */
char *spoor_host_command_ask(const SpoorHostCommand *command, const char *input, GCancellable *cancel,
                             GError **error);

/* Whether its program exists. */
bool spoor_host_command_check(const SpoorHostCommand *command, GError **error);
