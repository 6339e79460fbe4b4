#include "base/text.h"

#include <string.h>

/* adb on Windows ends lines in CR CR LF. */
static char *with_lf_line_ends(char *text)
{
    char *out = text;
    for (const char *in = text; *in != '\0'; in++) {
        while (*in == '\n' && out > text && out[-1] == '\r')
            out--;
        *out++ = *in;
    }
    *out = '\0';
    return text;
}

char *spoor_text_decode(const void *bytes, gsize length, bool *replaced)
{
    const char *text = length > 0 ? bytes : "";
    g_autofree char *converted = NULL;
    if (length >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0)) {
        gsize used = 0, written = 0;
        converted = g_convert(text, (gssize)length, "UTF-8", "UTF-16", &used, &written, NULL);
        if (converted != NULL) {
            text = converted;
            length = written;
        }
    } else if (length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0) {
        text += 3;
        length -= 3;
    }
    if (replaced != NULL)
        *replaced = !g_utf8_validate_len(text, length, NULL);
    return with_lf_line_ends(g_utf8_make_valid(text, (gssize)length));
}

char *spoor_text_next_line(char **cursor)
{
    if (*cursor == NULL || **cursor == '\0')
        return NULL;
    return strsep(cursor, "\n");
}

bool spoor_unichar_is_unsafe(gunichar c)
{
    return g_unichar_iscntrl(c) || c == 0x061c || c == 0x200e || c == 0x200f ||
           (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

static char *printable(const char *text, bool keep_lines)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c == '\n' || c == '\t')
            g_string_append_c(out, keep_lines ? (char)c : ' ');
        else if (!spoor_unichar_is_unsafe(c))
            g_string_append_unichar(out, c);
        else if (g_unichar_iscntrl(c) && c != '\r')
            g_string_append_unichar(out, 0xfffd);
    }
    return g_string_free(out, FALSE);
}

char *spoor_text_printable(const char *text)
{
    return printable(text, false);
}

char *spoor_text_printable_lines(const char *text)
{
    return printable(text, true);
}

bool spoor_text_has_any_prefix(const char *text, const char *const *prefixes)
{
    for (; *prefixes != NULL; prefixes++)
        if (g_str_has_prefix(text, *prefixes))
            return true;
    return false;
}

int spoor_name_index(const char *const *names, gsize count, const char *name)
{
    for (gsize i = 0; i < count; i++)
        if (names[i] != NULL && g_ascii_strcasecmp(names[i], name) == 0)
            return (int)i;
    return -1;
}

void spoor_text_set(char **field, const char *text)
{
    spoor_text_take(field, g_strdup(text));
}

void spoor_text_take(char **field, char *text)
{
    g_free(*field);
    *field = text;
}

char *spoor_text_start(const char *text, glong count)
{
    return g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), count));
}

char *spoor_text_shorten(const char *text, glong count)
{
    g_autofree char *start = spoor_text_start(text, count);
    return g_strconcat(start, text[strlen(start)] != '\0' ? "…" : "", NULL);
}

bool spoor_texts_have(const GPtrArray *texts, const char *text)
{
    return g_ptr_array_find_with_equal_func((GPtrArray *)texts, text, g_str_equal, NULL);
}

void spoor_texts_add(GPtrArray *texts, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(texts, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void spoor_texts_add_once(GPtrArray *texts, const char *text)
{
    if (!spoor_texts_have(texts, text))
        g_ptr_array_add(texts, g_strdup(text));
}

int spoor_compare_texts(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

int spoor_leading_number(const char *text)
{
    gint64 number = g_ascii_strtoll(text, NULL, 10);
    return (int)CLAMP(number, G_MININT, G_MAXINT);
}

const char *spoor_plural(gint64 count)
{
    return count == 1 ? "" : "s";
}
