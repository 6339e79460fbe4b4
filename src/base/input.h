/* Reading a whole file, within a limit. Any thread. */
#pragma once

#include <glib.h>

/* The bytes of a file, or of standard input for "-". Blocks. A file of more than `limit` bytes is refused. */
GBytes *spoor_read_bytes(const char *filename, gsize limit, GError **error);

/* spoor_read_bytes(), then spoor_text_decode(), with a warning if bytes were replaced. Caller frees. */
char *spoor_read_text(const char *filename, gsize limit, GError **error);
