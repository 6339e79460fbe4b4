/* The shell functions that an exported script is made of. Pure. */
#pragma once

#include <glib.h>

/* Appends the definitions of those that `names` (a set that owns its strings) holds, of all that they call,
 * and of what every script needs. */
void spoor_sh_append_functions(GString *out, GHashTable *names);
