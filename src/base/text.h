/* Text: the one place where bytes become it, where it is made safe to show, and its small readers and
 * writers. Any thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Valid UTF-8 with LF line ends. A byte-order mark picks the encoding; all else is taken as UTF-8.
 * `replaced` (nullable) says whether bad bytes became U+FFFD. Caller frees. */
char *spoor_text_decode(const void *bytes, gsize length, bool *replaced);

/* The bytes of a file, or of standard input for "-". Blocks. A file of more than `limit` bytes is refused. */
GBytes *spoor_read_bytes(const char *filename, gsize limit, GError **error);

/* spoor_read_bytes(), then spoor_text_decode(), with a warning if bytes were replaced. Caller frees. */
char *spoor_read_text(const char *filename, gsize limit, GError **error);

/* Cuts the next line off `*cursor` in place and returns it without its line end. NULL after the last. */
char *spoor_text_next_line(char **cursor);

/* Whether a character can drive a terminal or reorder the text around it. */
bool spoor_unichar_is_unsafe(gunichar c);

/* One line of valid UTF-8 with no control or direction-changing character, fit for a terminal. Caller frees.
 */
char *spoor_text_printable(const char *text);

/* The same, but line ends and tabs stay. Caller frees. */
char *spoor_text_printable_lines(const char *text);

/* Whether `text` holds one of `phrases` (NULL-terminated, lower case), ignoring case. A Latin phrase must
 * stand as whole words, where camelCase and snake_case count as separate words; other scripts match anywhere.
 */
bool spoor_text_mentions(const char *text, const char *const *phrases);

/* `text` with each of `secrets` (NULL-terminated, nullable) blanked, or NULL if it holds none. A secret of
 * under four bytes is blanked only where it is a whole word. Caller frees. */
char *spoor_text_blank(const char *text, const char *const *secrets);

/* The position of `name` among `count` names, ignoring case; -1 if it is not there. */
int spoor_name_index(const char *const *names, gsize count, const char *name);

/* Orders two pointers to strings, for g_ptr_array_sort(). */
int spoor_compare_texts(gconstpointer a, gconstpointer b);

/* The decimal number that `text` starts with, or 0. */
int spoor_leading_number(const char *text);

/* "s", unless `count` is 1. */
const char *spoor_plural(gint64 count);

/* "90s", "2h", "1h30m" or "500ms" as milliseconds. A bare number is seconds. */
bool spoor_duration_parse(const char *text, gint64 *ms, GError **error);

/* "850 ms", "12 s", "3 min 20 s", "2 h 5 min". Caller frees. */
char *spoor_duration_format(gint64 ms);
