/* The strings that an app is translated with. A label that is one of them is no content, and it can be told
 * in any of the app's languages. Case and spaces do not count. It never changes once made, so any thread may
 * hold a reference. Pure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The form in which they are stored: the name and the English wording of each string; and for each wording in
 * each language its hash and its string's position, in one sorted number. */
#define SPOOR_APP_STRINGS_TYPE "(a(ss)at)"

typedef struct SpoorAppStringsBuilder SpoorAppStringsBuilder;

SpoorAppStringsBuilder *spoor_app_strings_builder_new(void);

/* `wordings` is an array of valid UTF-8 strings. */
void spoor_app_strings_builder_add(SpoorAppStringsBuilder *builder, const char *name, const char *english,
                                   const GPtrArray *wordings);

/* Frees the builder. The result is floating. */
GVariant *spoor_app_strings_builder_end(SpoorAppStringsBuilder *builder);

typedef struct {
    const char *name;
    const char *english; /* or in the default language, if the app has no English */
} SpoorAppString;

enum {
    SPOOR_MAX_NAMESAKES = 8
};

/* Fills `found` with the strings that some language words as `label`, and returns how many. They are borrowed
 * from `strings`, which is nullable. */
guint spoor_app_strings_find(GVariant *strings, const char *label, SpoorAppString found[SPOOR_MAX_NAMESAKES]);

/* Whether two labels are wordings of one string. */
bool spoor_app_strings_same(GVariant *strings, const char *a, const char *b);
