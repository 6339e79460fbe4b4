/* Finds the example files that ship with spoor. */
#pragma once

#include <glib.h>

/* The path of an example such as "messenger.xml": under $SPOOR_EXAMPLES if that is set, else where it was
 * installed. Caller frees. NULL sets `error`. */
char *spoor_example_path(const char *name, GError **error);
