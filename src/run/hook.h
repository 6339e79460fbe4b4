/* The tester's programs that a path may name, to reset or seed a backend. The session's thread. */
#pragma once

#include "run/session.h"

/* Takes the command's argv. */
void spoor_hook_define(SpoorSession *session, const char *name, SpoorHostCommand *command);

/* Whether each of `names` is defined, with a program that exists. */
bool spoor_hooks_check(SpoorSession *session, const GPtrArray *names, GError **error);

/* Runs them in turn, until one fails. Blocks. `cancel` is nullable. */
bool spoor_hooks_run(SpoorSession *session, const GPtrArray *names, GCancellable *cancel, GError **error);
