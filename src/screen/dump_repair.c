/* Mends what Android writes but XML forbids. */
#include <string.h>

#include "base/error.h"
#include "screen/builder.h"

#define REPLACEMENT 0xfffd

/* libxml2 compares every pair of an element's attributes. */
enum {
    MAX_ATTRIBUTES = 500
};

static const char *find(const char *start, const char *end, const char *text)
{
    return memmem(start, (size_t)(end - start), text, strlen(text));
}

static const char *root_end(const char *root, const char *end, const char *closing)
{
    const char *found = find(root, end, closing);
    if (found != NULL)
        return found + strlen(closing);
    found = find(root, end, ">");
    return found != NULL && found[-1] == '/' ? found + 1 : NULL;
}

static bool xml_allows(gunichar c)
{
    return c == '\t' || c == '\n' || c == '\r' ||
           (c >= 0x20 && c != 0xfffe && c != 0xffff && g_unichar_validate(c));
}

/* Reads a numeric reference, or a surrogate written as UTF-8. Returns its length, or 0. */
static gsize read_escaped(const char *at, const char *end, gunichar *c)
{
    const guchar *bytes = (const guchar *)at;
    if (end - at >= 3 && bytes[0] == 0xed && (bytes[1] & 0xe0) == 0xa0 && (bytes[2] & 0xc0) == 0x80) {
        *c = 0xd000U | (bytes[1] & 0x3fU) << 6 | (bytes[2] & 0x3fU);
        return 3;
    }
    if (end - at < 4 || at[0] != '&' || at[1] != '#' || !g_ascii_isalnum(at[2]))
        return 0;
    char *after = NULL;
    bool hex = at[2] == 'x';
    guint64 value = g_ascii_strtoull(at + 2 + hex, &after, hex ? 16 : 10); /* the root's last > stops it */
    *c = (gunichar)MIN(value, G_MAXUINT32);
    return *after == ';' ? (gsize)(after + 1 - at) : 0;
}

static gsize append_character(GString *out, const char *at, const char *end)
{
    gunichar c = 0, low = 0;
    gsize length = read_escaped(at, end, &c);
    if (length > 0) {
        gsize more = c >= 0xd800 && c < 0xdc00 ? read_escaped(at + length, end, &low) : 0;
        if (more > 0 && low >= 0xdc00 && low < 0xe000) {
            c = 0x10000 + ((c - 0xd800) << 10) + (low - 0xdc00);
            length += more;
        }
        g_string_append_printf(out, "&#%u;", xml_allows(c) ? c : REPLACEMENT);
        return length;
    }
    c = g_utf8_get_char_validated(at, end - at);
    g_string_append_unichar(out, xml_allows(c) ? c : REPLACEMENT);
    return g_unichar_validate(c) ? (gsize)(g_utf8_next_char(at) - at) : 1;
}

static GString *repair(const char *at, const char *end, GError **error)
{
    g_autoptr(GString) out = g_string_sized_new((gsize)(end - at));
    int attributes = 0;
    while (at < end) {
        const char *plain = at;
        for (; at < end && (guchar)*at >= 0x20 && (guchar)*at < 0x80 && *at != '&' &&
               attributes <= MAX_ATTRIBUTES;
             at++) {
            if (*at == '<')
                attributes = 0;
            else if (*at == '=' && (at[1] == '"' || at[1] == '\'' || g_ascii_isspace(at[1])))
                attributes += at[1] != ' ' || at[2] == '"' || at[2] == '\'' || g_ascii_isspace(at[2]);
        }
        if (attributes > MAX_ATTRIBUTES)
            return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                                   "a widget has more than %d attributes, which is the limit",
                                   MAX_ATTRIBUTES);
        g_string_append_len(out, plain, at - plain);
        if (at < end)
            at += append_character(out, at, end);
    }
    return g_steal_pointer(&out);
}

GString *spoor_dump_repair(const char *dump, gsize length, GError **error)
{
    const char *root = find(dump, dump + length, "<hierarchy");
    if (root == NULL)
        return spoor_fail_null(
            error, SPOOR_ERROR_INPUT,
            "there is no <hierarchy> element; give the XML of 'uiautomator dump' or an Appium page source");
    const char *displays = find(dump, root, "<displays");
    root = displays != NULL ? displays : root;
    const char *end = root_end(root, dump + length, displays != NULL ? "</displays>" : "</hierarchy>");
    if (end == NULL)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "the dump is truncated: it ends before </hierarchy>; take it again");
    return repair(root, end, error);
}
