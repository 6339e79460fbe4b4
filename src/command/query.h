/* What an agent can ask about the app under test, beside its screen. The session's thread; it blocks. */
#pragma once

#include <jansson.h>

#include "command/interpreter.h"

/* `name` is "screenshot", "pages", "paths", "findings", or "ticket" with a finding's `id`. Adds its keys to
 * `into`. */
bool spoor_query_answer(SpoorInterpreter *interpreter, const char *name, gint64 id, json_t *into,
                        GError **error);
