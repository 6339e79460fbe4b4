/* Taking secrets out of a text. Pure. */
#pragma once

#include <glib.h>

#define SPOOR_BLANK "••••"

/* The texts to look for, to find `secret`: itself, trimmed, line by line, in base64 and in hex. Caller frees.
 */
char **spoor_secret_forms(const char *secret);

/* The length of the payment card's number that `text` starts with, in groups or not; 0 if there is none. */
gsize spoor_card_number_length(const char *text);

/* Splits `text` where a card's number or one of `forms` (NULL-terminated; NULL finds nothing) stands, plainly
 * or with the escapes of JSON, HTML or a URL. The pieces at odd positions are the secrets. NULL if there is
 * none. A form of under four bytes counts only as a whole word. Caller frees. */
char **spoor_text_split_at_secrets(const char *text, const char *const *forms);

/* `text` with those pieces blanked, or NULL if it has none. Caller frees. */
char *spoor_text_blank(const char *text, const char *const *forms);
