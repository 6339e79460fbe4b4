/* Makes a device's dump fit for a strict XML parser. Private to this folder. */
#pragma once

#include <glib.h>

/* The root element alone, with what XML forbids but Android writes replaced: control characters, surrogates
 * and bad UTF-8. libxml2's own recovery would lose emoji and pass a truncated tree as whole. NULL sets
 * `error`. */
GString *spoor_dump_repair(const char *dump, gsize length, GError **error);
