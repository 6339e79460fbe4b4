/* Text: the one place where bytes become it, and where it is made safe to show. Pure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Valid UTF-8 with LF line ends. A byte-order mark picks the encoding; all else is taken as UTF-8.
 * `replaced` (nullable) says whether bad bytes became U+FFFD. Caller frees. */
char *spoor_text_decode(const void *bytes, gsize length, bool *replaced);

/* Cuts the next line off `*cursor` in place and returns it without its line end. NULL after the last. */
char *spoor_text_next_line(char **cursor);

/* Whether a character can drive a terminal or reorder the text around it. */
bool spoor_unichar_is_unsafe(gunichar c);

/* One line of valid UTF-8 with no control or direction-changing character, fit for a terminal. Caller frees.
 */
char *spoor_text_printable(const char *text);

/* The same, but line ends and tabs stay. Caller frees. */
char *spoor_text_printable_lines(const char *text);

/* `prefixes` ends in NULL. */
bool spoor_text_has_any_prefix(const char *text, const char *const *prefixes);

/* The position of `name` among `count` names (some may be NULL), ignoring case; -1 if it is not there. */
int spoor_name_index(const char *const *names, gsize count, const char *name);

/* Both free the string in `*field`. The first puts a copy of `text` there, and the second `text` itself. */
void spoor_text_set(char **field, const char *text);
void spoor_text_take(char **field, char *text);

/* At most the first `count` characters. The second adds "…" if there were more. Caller frees. */
char *spoor_text_start(const char *text, glong count);
char *spoor_text_shorten(const char *text, glong count);

/* For an array of strings. One that is added to must own them. */
bool spoor_texts_have(const GPtrArray *texts, const char *text);
void spoor_texts_add(GPtrArray *texts, const char *format, ...) G_GNUC_PRINTF(2, 3);
void spoor_texts_add_once(GPtrArray *texts, const char *text);

/* Orders two pointers to strings, for g_ptr_array_sort(). */
int spoor_compare_texts(gconstpointer a, gconstpointer b);

/* The decimal number that `text` starts with, or 0. */
int spoor_leading_number(const char *text);

/* "s", unless `count` is 1. */
const char *spoor_plural(gint64 count);
