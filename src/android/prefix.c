#include "android/prefix.h"

#include <string.h>

#include "android/logline.h"
#include "base/text.h"

enum {
    LONGEST_PREFIX = 400
};

typedef struct {
    guint line;
    char *prefix; /* "" for none */
} Anchor;

static void clear_anchor(gpointer anchor)
{
    g_free(((Anchor *)anchor)->prefix);
}

/* The length of the word at `text` if it has a digit, as a time, a count or an id does; else 0. */
static gsize number_length(const char *text)
{
    gsize length = 0;
    bool has_digit = false;
    for (; g_ascii_isalnum(text[length]); length++)
        has_digit |= g_ascii_isdigit(text[length]);
    return has_digit ? length : 0;
}

/* What follows a start of `line` that is like `prefix`, or NULL. */
static const char *after_prefix(const char *line, const char *prefix)
{
    if (*prefix == '\0')
        return NULL;
    while (*(prefix += strspn(prefix, " \t")) != '\0') {
        line += strspn(line, " \t");
        gsize ours = number_length(prefix), theirs = ours > 0 ? number_length(line) : 0;
        if (theirs == 0 && *prefix != *line)
            return NULL;
        prefix += theirs > 0 ? ours : 1;
        line += theirs > 0 ? theirs : 1;
    }
    return line + (*line == ' ');
}

/* In place. A web page shows indentation as no-break spaces. */
static char *cleaned(char *line)
{
    char *to = line;
    for (const char *from = line; *from != '\0';) {
        if (from[0] == '\033' && from[1] == '[') {
            from += 2 + strspn(from + 2, "0123456789;");
            from += g_ascii_isalpha(*from);
        } else if (from[0] == '\xc2' && from[1] == '\xa0') {
            *to++ = ' ';
            from += 2;
        } else {
            *to++ = *from++;
        }
    }
    *to = '\0';
    return g_strchomp(line);
}

static bool has_neighbour_with(const GPtrArray *lines, guint position, const char *prefix)
{
    for (guint i = MAX(position, 2) - 2; i <= position + 2 && i < lines->len; i++)
        if (i != position && after_prefix(lines->pdata[i], prefix) != NULL)
            return true;
    return false;
}

static GArray *find_anchors(const GPtrArray *lines, const GRegex *pattern, bool keeps_logcat)
{
    GArray *anchors = g_array_new(false, false, sizeof(Anchor));
    g_array_set_clear_func(anchors, clear_anchor);
    for (guint i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        g_autoptr(GMatchInfo) match = NULL;
        int start = 0;
        if (!g_regex_match(pattern, line, 0, &match) || !g_match_info_fetch_pos(match, 0, &start, NULL) ||
            start > LONGEST_PREFIX)
            continue;
        bool stays = keeps_logcat && *spoor_log_line_parse(line).tag != '\0';
        g_autofree char *prefix = g_strstrip(g_strndup(line, stays ? 0 : start));
        if (*prefix == '\0' || has_neighbour_with(lines, i, prefix))
            g_array_append_val(anchors, ((Anchor){i, g_steal_pointer(&prefix)}));
    }
    return anchors;
}

GPtrArray *spoor_lines_without_prefix(const char *text, const GRegex *anchor, bool keeps_logcat)
{
    g_autofree char *copy = g_utf8_make_valid(text, -1);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (char *cursor = copy, *line = NULL; (line = spoor_text_next_line(&cursor)) != NULL;)
        g_ptr_array_add(lines, cleaned(line));

    g_autoptr(GArray) anchors = find_anchors(lines, anchor, keeps_logcat);
    GPtrArray *result = g_ptr_array_new_with_free_func(g_free);
    const char *earlier = "";
    for (guint i = 0, next = 0; i < lines->len; i++) {
        const Anchor *coming = next < anchors->len ? &g_array_index(anchors, Anchor, next) : NULL;
        const char *line = lines->pdata[i], *later = coming != NULL ? coming->prefix : "";
        if (coming != NULL && coming->line == i) {
            earlier = later;
            next++;
        }
        const char *rest = after_prefix(line, later);
        rest = rest != NULL ? rest : after_prefix(line, earlier);
        bool is_stranger = rest == NULL && after_prefix(later, earlier) != NULL;
        if (!is_stranger)
            g_ptr_array_add(result, g_strdup(rest != NULL ? rest : line));
    }
    return result;
}
