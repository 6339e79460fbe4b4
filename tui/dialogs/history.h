/* The lines that were typed at the `:` prompt, kept in a file between sessions. */
#pragma once

#include <glib.h>

/* Of strings, oldest first. Caller unrefs. */
GPtrArray *spoor_history_read(void);

/* Adds the line to `history` and to the file. */
void spoor_history_add(GPtrArray *history, const char *line);
