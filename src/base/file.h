/* Reading, writing and finding whole files. Blocks; any thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The bytes of a file, or of standard input for "-". A file of more than `limit` bytes is refused. */
GBytes *spoor_read_bytes(const char *filename, gsize limit, GError **error);

/* spoor_read_bytes(), then spoor_text_decode(), with a warning if bytes were replaced. Caller frees. */
char *spoor_read_text(const char *filename, gsize limit, GError **error);

/* Whether it is a pipe, a terminal or another device, or names a descriptor, as "-" and /dev/stdout do. */
bool spoor_file_is_stream(const char *filename);

/* Replaces the file as a whole or not at all, making its folders if need be. A link of that name is replaced
 * too, so this is for names that spoor makes up. A `length` of -1 is up to the first NUL. */
bool spoor_replace_file(const char *filename, const void *data, gssize length, GError **error);

/* As spoor_replace_file(), but only the owner can read the file, and the folders that it makes. */
bool spoor_write_private(const char *filename, const void *data, gssize length, GError **error);

/* For a file that the tester named: a link, a pipe or a device such as /dev/stdout is written through. */
bool spoor_write_file(const char *filename, const void *data, gssize length, GError **error);

/* Adds a line to a file of the tester's, which stays as it is otherwise. A new file is private. One in UTF-16
 * is refused. */
bool spoor_append_line(const char *filename, const char *line, GError **error);

/* The path of an example such as "messenger.xml": under $SPOOR_EXAMPLES if that is set, else where it was
 * installed. Caller frees. NULL sets `error`. */
char *spoor_example_path(const char *name, GError **error);

/* Replaces `to` as spoor_replace_file() does. */
bool spoor_copy_file(const char *from, const char *to, GError **error);

/* The name of a new private folder. Removing it removes all that it holds, and frees the name. */
typedef char SpoorTempFolder;
SpoorTempFolder *spoor_temp_folder_new(GError **error);
void spoor_temp_folder_remove(SpoorTempFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorTempFolder, spoor_temp_folder_remove)
