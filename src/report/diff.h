/* The lines that a unified diff adds or changes. Pure. */
#pragma once

#include <glib.h>

typedef struct {
    char *name;    /* on the diff's new side, without git's "b/" */
    GArray *lines; /* of int: their numbers in the new file, rising */
} SpoorChangedFile;

/* An array that owns its SpoorChangedFile items. An empty text is a diff of nothing. Errors start with
 * `source`. */
GPtrArray *spoor_diff_parse(const char *text, const char *source, GError **error);
