/* Taking secrets out of a text. Pure. */
#pragma once

#include <glib.h>

/* `text` with each of `secrets` (NULL-terminated, nullable) blanked, or NULL if it holds none. A secret of
 * under four bytes is blanked only where it is a whole word. Caller frees. */
char *spoor_text_blank(const char *text, const char *const *secrets);
