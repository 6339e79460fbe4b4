/* The words of the command language: splitting a line, and writing a word so that it reads back. Pure. */
#pragma once

#include "screen/selector.h"

typedef struct {
    char *key;        /* in lower case, for key=value; else NULL */
    char *spelling;   /* the key as it was written */
    char *text;       /* with escapes resolved; for a reference, the name without its $ */
    bool searches;    /* it is key~value */
    bool quoted;      /* a quoted word is never a keyword */
    bool reference;   /* a bare $NAME, or quoted texts and $NAMEs joined, whose `text` is as it was written */
    bool before_hash; /* it is bare, and a comment such as #12 follows */
} SpoorWord;

/* An array of SpoorWord pointers that owns them. `comment` (nullable) gets what follows a #, or NULL. */
GPtrArray *spoor_words_split(const char *line, char **comment, GError **error);

/* Whether it is this keyword: bare, without a key, in any case. */
bool spoor_word_is(const SpoorWord *word, const char *keyword);

/* The word as it was meant, with any key and $ put back. Caller frees. */
char *spoor_word_literal(const SpoorWord *word);

/* For a word that is free text: refuses one that a # may have cut short. */
bool spoor_word_check_whole(const SpoorWord *word, GError **error);

/* Reads its text as a whole number, 0 or more. `what` names it in the error. */
bool spoor_word_number(const SpoorWord *word, const char *what, int *number, GError **error);

/* Appends `text` in double quotes, or bare if it can stand so and `always_quote` is false. */
void spoor_word_append(GString *out, const char *text, bool always_quote);

/* These take or give the text of a reference. The sign is what to write before it. The parts are an array of
 * SpoorWord, each a text or one name, that the caller unrefs. `pieces` are a text and a name in turn, at
 * least one of each; the caller frees what they are joined to. */
const char *spoor_reference_sign(const char *reference);
GPtrArray *spoor_reference_parts(const char *reference);
char *spoor_reference_join(char **pieces);

/* The reference that has $`name` wherever `text` has `value`, or NULL if it has none. Caller frees. */
char *spoor_reference_around(const char *text, const char *value, const char *name);

/* Moves the selector words of `words` into `selector`. */
bool spoor_selector_take(SpoorSelector *selector, GPtrArray *words, GError **error);

/* Caller frees. */
char *spoor_selector_format(const SpoorSelector *selector);

/* The place that a word activity=NAME or page=NAME gives (see screen/activity.h), or NULL. Caller frees. */
char *spoor_word_place(const SpoorWord *word);
void spoor_word_append_place(GString *out, const char *place);
