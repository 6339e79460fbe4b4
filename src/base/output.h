/* Writes the files that the tester asked for. Blocks. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Replaces the file as a whole or not at all, making its folders if need be. A link of that name is replaced
 * too, so this is for names that spoor makes up. A `length` of -1 is up to the first NUL. */
bool spoor_replace_file(const char *filename, const void *data, gssize length, GError **error);

/* The same for the file `name` under `folder`. */
bool spoor_write_into(const char *folder, const char *name, const void *data, gssize length, GError **error);

/* For a file that the tester named: a link, a pipe or a device such as /dev/stdout is written through. */
bool spoor_write_file(const char *filename, const void *data, gssize length, GError **error);
