/* One language's words. To add a language, write its file in this folder and give it a row below. */
#pragma once

#include "screen/meaning.h"

typedef struct {
    const char *phrases[SPOOR_MEANING_COUNT]; /* for each meaning, separated by |; nullable */
    const char *negating_prefixes;            /* in lower case, separated by | */
} SpoorLanguage;

#define SPOOR_LANGUAGES(ROW) \
    ROW(english) \
    ROW(chinese)

#define SPOOR_DECLARE_LANGUAGE(name) extern const SpoorLanguage spoor_words_##name;
SPOOR_LANGUAGES(SPOOR_DECLARE_LANGUAGE)
