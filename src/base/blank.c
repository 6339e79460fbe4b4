#include "base/blank.h"

#include <stdbool.h>
#include <string.h>

#define BLANK "••••"

enum {
    SHORTEST_EMBEDDED_SECRET = 4
};

static char *blank_one(const char *text, const char *secret)
{
    gsize length = strlen(secret);
    GString *out = NULL;
    const char *copied = text;
    for (const char *at = text; length > 0 && (at = strstr(at, secret)) != NULL; at += length) {
        bool embedded = (at > text && g_ascii_isalnum(at[-1])) || g_ascii_isalnum(at[length]);
        if (embedded && length < SHORTEST_EMBEDDED_SECRET)
            continue;
        out = g_string_append_len(out != NULL ? out : g_string_new(NULL), copied, at - copied);
        g_string_append(out, BLANK);
        copied = at + length;
    }
    return out != NULL ? g_string_free(g_string_append(out, copied), FALSE) : NULL;
}

char *spoor_text_blank(const char *text, const char *const *secrets)
{
    char *result = NULL;
    for (; secrets != NULL && *secrets != NULL; secrets++) {
        char *blanked = blank_one(result != NULL ? result : text, *secrets);
        if (blanked != NULL) {
            g_free(result);
            result = blanked;
        }
    }
    return result;
}
