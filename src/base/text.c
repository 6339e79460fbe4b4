#include "base/text.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"

#define BLANK "••••"

enum {
    SHORTEST_EMBEDDED_SECRET = 4
};

/* adb on Windows ends lines in CR CR LF, and old Macs in a lone CR. */
static char *with_lf_line_ends(char *text)
{
    char *out = text;
    for (const char *in = text; *in != '\0';) {
        gsize returns = strspn(in, "\r");
        in += returns;
        for (; *in != '\n' && returns > 0; returns--)
            *out++ = '\n';
        while (*in != '\0' && *in != '\r')
            *out++ = *in++;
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

static GBytes *read_stream(FILE *stream, const char *filename, gsize limit, GError **error)
{
    GStatBuf status = {0};
    bool too_large = fstat(fileno(stream), &status) == 0 && (gsize)status.st_size > limit;
    g_autoptr(GString) content = g_string_new(NULL);
    char buffer[65536];
    for (size_t count = 0; !too_large && (count = fread(buffer, 1, sizeof buffer, stream)) > 0;) {
        too_large = content->len + count > limit;
        if (!too_large)
            g_string_append_len(content, buffer, (gssize)count);
    }
    if (too_large) {
        g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
        spoor_fail(error, SPOOR_ERROR_INPUT,
                   "%s is larger than the limit of %s; check that it is the right file", filename, size);
        return NULL;
    }
    if (ferror(stream)) {
        spoor_fail(error, SPOOR_ERROR_INPUT, "cannot read %s: %s", filename, g_strerror(errno));
        return NULL;
    }
    return g_string_free_to_bytes(g_steal_pointer(&content));
}

GBytes *spoor_read_bytes(const char *filename, gsize limit, GError **error)
{
    if (strcmp(filename, "-") == 0)
        return read_stream(stdin, "standard input", limit, error);
    FILE *stream = g_fopen(filename, "rbe");
    if (stream == NULL) {
        spoor_fail(error, SPOOR_ERROR_INPUT, "cannot open %s: %s", filename, g_strerror(errno));
        return NULL;
    }
    GBytes *bytes = read_stream(stream, filename, limit, error);
    fclose(stream);
    return bytes;
}

char *spoor_read_text(const char *filename, gsize limit, GError **error)
{
    g_autoptr(GBytes) bytes = spoor_read_bytes(filename, limit, error);
    if (bytes == NULL)
        return NULL;
    bool replaced = false;
    char *text = spoor_text_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &replaced);
    if (replaced)
        g_warning("%s is not valid UTF-8, so some bytes were replaced; save it as UTF-8", filename);
    return text;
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

/* "logOut_now!" becomes " log out now ". Other scripts' letters are words of their own only at the edges. */
static char *spaced_words(const char *text)
{
    GString *out = g_string_new(" ");
    gunichar previous = ' ';
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool in_word = g_unichar_isalnum(c);
        bool boundary = !in_word || (g_unichar_isupper(c) && g_unichar_islower(previous)) ||
                        g_unichar_iswide(c) != g_unichar_iswide(previous) ||
                        g_unichar_isdigit(c) != g_unichar_isdigit(previous);
        if (boundary && out->str[out->len - 1] != ' ')
            g_string_append_c(out, ' ');
        if (in_word)
            g_string_append_unichar(out, g_unichar_tolower(c));
        previous = c;
    }
    g_string_append_c(out, ' ');
    return g_string_free(out, FALSE);
}

/* Whether `phrase`, whose punctuation counts as a space, stands at `at` and ends a word. */
static bool phrase_stands_at(const char *at, const char *phrase)
{
    for (; *phrase != '\0'; phrase++, at++)
        if (*at != (g_ascii_ispunct(*phrase) ? ' ' : *phrase))
            return false;
    return *at == ' ';
}

bool spoor_text_mentions(const char *text, const char *const *phrases)
{
    if (*text == '\0')
        return false;
    g_autofree char *words = spaced_words(text);
    for (; *phrases != NULL; phrases++) {
        if (!g_ascii_isalnum(**phrases)) {
            if (strstr(words, *phrases) != NULL)
                return true;
            continue;
        }
        for (const char *at = words; (at = strchr(at, **phrases)) != NULL; at++)
            if (at[-1] == ' ' && phrase_stands_at(at, *phrases))
                return true;
    }
    return false;
}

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

int spoor_name_index(const char *const *names, gsize count, const char *name)
{
    for (gsize i = 0; i < count; i++)
        if (g_ascii_strcasecmp(names[i], name) == 0)
            return (int)i;
    return -1;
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

bool spoor_duration_parse(const char *text, gint64 *ms, GError **error)
{
    static const char *const units[] = {"ms", "", "s", "m", "min", "h", "d"};
    static const double unit_ms[] = {1, 1e3, 1e3, 6e4, 6e4, 36e5, 864e5};
    double total = 0;
    const char *at = text;
    do {
        char *unit = NULL;
        double amount = g_ascii_strtod(at, &unit);
        gsize length = strcspn(unit, "0123456789");
        g_autofree char *name = g_strstrip(g_strndup(unit, length));
        int position = spoor_name_index(units, G_N_ELEMENTS(units), name);
        if (!g_ascii_isdigit(*at) || position < 0 || amount > 1e9)
            return spoor_fail(error, SPOOR_ERROR_INPUT,
                              "'%s' is not a duration; write one like 90s, 15m or 1h30m", text);
        total += amount * unit_ms[position];
        at = unit + length;
    } while (*at != '\0');
    *ms = (gint64)MIN(total, 1e15);
    return true;
}

char *spoor_duration_format(gint64 ms)
{
    int seconds = (int)MIN(ms / 1000, G_MAXINT);
    if (seconds < 1)
        return g_strdup_printf("%d ms", (int)ms);
    if (seconds < 60)
        return g_strdup_printf("%d s", seconds);
    if (seconds < 3600)
        return g_strdup_printf("%d min %d s", seconds / 60, seconds % 60);
    return g_strdup_printf("%d h %d min", seconds / 3600, seconds / 60 % 60);
}
