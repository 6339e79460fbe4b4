/* One language's words. To add a language, write its file in this folder and give it a row below.
 *
 * Case does not matter, and a phrase is also found without its accents. A phrase that ends in * is a stem: it
 * is found at the start of a longer word, and counts only in a question ("delet*" for "will be deleted").
 * Leave out a word that means something else in English, since all tables are read at once. */
#pragma once

#include "screen/meaning.h"

typedef struct {
    const char *phrases[SPOOR_MEANING_COUNT]; /* for each meaning, separated by |; nullable */
    const char *negating_prefixes;            /* in lower case, separated by | */
    bool needs_accents;                       /* without them, its words are other words */
    GUnicodeScript own_scripts[2];            /* that tell the language; it then needs no COMMON words */
} SpoorLanguage;

/* clang-format off */
#define SPOOR_LANGUAGES(ROW) \
    ROW(arabic) ROW(chinese) ROW(english) ROW(french) ROW(german) ROW(hindi) ROW(indonesian) ROW(italian) \
    ROW(japanese) ROW(korean) ROW(portuguese) ROW(russian) ROW(spanish) ROW(thai) ROW(turkish) ROW(vietnamese)
/* clang-format on */

#define SPOOR_DECLARE_LANGUAGE(name) extern const SpoorLanguage spoor_words_##name;
SPOOR_LANGUAGES(SPOOR_DECLARE_LANGUAGE)
