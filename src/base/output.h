/* Writing results without losing a file that spoor did not make. Blocks. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether replacing it would lose anything: it is a regular file, and not empty. */
bool spoor_file_has_content(const char *filename);

/* Whether `mark` stands near the file's start. */
bool spoor_file_has_mark(const char *filename, const char *mark);

/* A kind of folder that spoor writes as a whole. */
typedef struct {
    const char *noun;        /* "report" */
    const char *main, *mark; /* one of its files, and a text by which that is known */
    /* a regular expression for the names that an earlier one may have, and this one not */
    const char *optional;
} SpoorFolderKind;

/* Writes `files` (GBytes by name, at most one folder deep) in place of an earlier folder of the kind. If that
 * would replace a file that spoor did not write, or that has changed since, nothing is written. They hold
 * screens, so they are as private as the library. */
bool spoor_write_folder(const char *folder, const SpoorFolderKind *kind, GHashTable *files, GError **error);
