#include "base/blank.h"

#include <libxml/HTMLparser.h>
#include <stdbool.h>
#include <string.h>

enum {
    SHORTEST_EMBEDDED = 4,
    SHORTEST_DERIVED = 6, /* a shorter line or encoding would be found in innocent text */
    MOST_LAYERS = 3,      /* of escapes, as in a URL inside JSON inside JSON */
    SHORTEST_CARD = 14,
    LONGEST_CARD = 19,
    SHORTEST_CARD_GROUP = 3,
};

#define NO_BREAK_SPACE "\u00a0"
#define ESCAPE_STARTS "\\%&"

/* These return how many bytes they have read, or 0. */
static gsize read_number(const char *at, guint base, gsize least, gsize most, gunichar *value)
{
    gsize length = 0;
    for (*value = 0; length < most && (guint)g_ascii_xdigit_value(at[length]) < base; length++)
        *value = *value * base + (gunichar)g_ascii_xdigit_value(at[length]);
    return length >= least ? length : 0;
}

static gsize read_entity(const char *at, gunichar *c)
{
    if (at[1] != '#') {
        gsize length = strspn(at + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
        g_autofree char *name = at[length + 1] == ';' ? g_strndup(at + 1, length) : NULL;
        const htmlEntityDesc *entity = name != NULL ? htmlEntityLookup((const xmlChar *)name) : NULL;
        *c = entity != NULL ? entity->value : 0;
        return entity != NULL ? length + 2 : 0;
    }
    gsize start = g_ascii_tolower(at[2]) == 'x' ? 3 : 2;
    gsize digits = read_number(at + start, start == 3 ? 16 : 10, 1, 7, c);
    return digits > 0 && at[start + digits] == ';' ? start + digits + 1 : 0;
}

static gsize read_backslashed(const char *at, gunichar *c)
{
    static const char letters[] = "ntr\\\"'/", meanings[] = "\n\t\r\\\"'/";
    const char *letter = at[1] != '\0' ? strchr(letters, at[1]) : NULL;
    if (letter != NULL) {
        *c = (gunichar)meanings[letter - letters];
        return 2;
    }
    gunichar low = 0;
    if (at[1] != 'u' || read_number(at + 2, 16, 4, 4, c) == 0)
        return 0;
    if (*c >> 10 != 0xd800 >> 10 || !g_str_has_prefix(at + 6, "\\u") ||
        read_number(at + 8, 16, 4, 4, &low) == 0)
        return 6;
    *c = 0x10000 + ((*c & 0x3ff) << 10) + (low & 0x3ff);
    return 12;
}

/* Appends what the escape or the plain byte at `at` stands for, and returns its length. */
static gsize unescape_one(const char *at, GString *out)
{
    gunichar c = 0;
    gsize prefix = *at == '%' ? 1 : 2 * g_str_has_prefix(at, "\\x");
    if (prefix > 0 && read_number(at + prefix, 16, 2, 2, &c) > 0 && c != 0) {
        g_string_append_c(out, (char)c);
        return prefix + 2;
    }
    gsize length = *at == '&' ? read_entity(at, &c) : 0;
    if (*at == '\\')
        length = read_backslashed(at, &c);
    if (length > 0 && c != 0 && g_unichar_validate(c)) {
        g_string_append_unichar(out, c);
        return length;
    }
    g_string_append_c(out, *at);
    return 1;
}

/* Takes off one layer of escapes. `origins` (nullable) has an offset in the first text for each byte and for
 * the end, and is kept in step. */
static char *unescape(const char *text, gsize *origins)
{
    GString *out = g_string_new(NULL);
    gsize read = 0;
    while (text[read] != '\0') {
        gsize written = out->len, origin = origins != NULL ? origins[read] : 0;
        read += unescape_one(text + read, out);
        while (origins != NULL && written < out->len)
            origins[written++] = origin;
    }
    if (origins != NULL)
        origins[out->len] = origins[read];
    return g_string_free(out, FALSE);
}

/* Takes `form`. */
static void add_derived(GStrvBuilder *forms, char *form)
{
    if (strlen(form) >= SHORTEST_DERIVED)
        g_strv_builder_add(forms, form);
    g_free(form);
}

/* Inside a longer text the secret starts at one of three places in a group of bytes. The characters at its
 * ends depend on its neighbours, and are left out. */
static void add_base64(GStrvBuilder *forms, const char *secret)
{
    add_derived(forms, g_base64_encode((const guchar *)secret, strlen(secret)));
    for (gsize shift = 0; shift < 3; shift++) {
        g_autofree char *shifted = g_strconcat(&"  "[2 - shift], secret, NULL);
        g_autofree char *encoded = g_base64_encode((const guchar *)shifted, strlen(shifted));
        encoded[strlen(shifted) * 4 / 3] = '\0';
        const char *own = encoded + (shift * 4 + 2) / 3;
        add_derived(forms, g_strdup(own));
        add_derived(forms, g_strdelimit(g_strdelimit(g_strdup(own), "+", '-'), "/", '_'));
    }
}

char **spoor_secret_forms(const char *secret)
{
    g_autoptr(GStrvBuilder) forms = g_strv_builder_new();
    g_autofree char *trimmed = g_strstrip(g_strdup(secret));
    if (*trimmed == '\0')
        return g_strv_builder_end(forms);
    g_autofree char *with_plus = g_strdelimit(g_strdup(trimmed), " ", '+');
    g_strv_builder_add_many(forms, secret, trimmed, with_plus, NULL);
    /* What looks like an escape in the secret itself comes off together with the real ones. */
    add_derived(forms, unescape(trimmed, NULL));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", 0);
    for (char **line = lines; *line != NULL; line++)
        add_derived(forms, g_strdup(g_strstrip(*line)));
    /* A button shows its text in capitals. A plain word in another case is more likely a label. */
    if (trimmed[strspn(trimmed, G_CSET_a_2_z G_CSET_A_2_Z)] != '\0') {
        add_derived(forms, g_utf8_strup(trimmed, -1));
        add_derived(forms, g_utf8_strdown(trimmed, -1));
    }
    add_base64(forms, secret);
    g_autoptr(GString) hex = g_string_new(NULL);
    for (const char *at = secret; *at != '\0'; at++)
        g_string_append_printf(hex, "%02x", (guchar)*at);
    add_derived(forms, g_strdup(hex->str));
    add_derived(forms, g_ascii_strup(hex->str, -1));
    return g_strv_builder_end(forms);
}

/* By its issuer's prefix, its length and its check digit. */
static bool is_card_number(const char *digits, gsize count)
{
    int sum = 0;
    for (gsize i = 0; i < count; i++) {
        int digit = (digits[count - 1 - i] - '0') << (i % 2);
        sum += digit / 10 + digit % 10;
    }
    return sum % 10 == 0 &&
           g_regex_match_simple("^(3[47].{13}|3[068].{12}|(2[2-7]|35|[4-6].).{14}(...)?)$", digits, 0, 0);
}

gsize spoor_card_number_length(const char *text)
{
    char digits[LONGEST_CARD + 1] = "";
    gsize count = 0;
    for (const char *at = text;;) {
        gsize group = strspn(at, G_CSET_DIGITS);
        if (group < SHORTEST_CARD_GROUP || count + group > LONGEST_CARD)
            return 0;
        memcpy(digits + count, at, group);
        count += group;
        at += group;
        if (count >= SHORTEST_CARD && !g_ascii_isalpha(*at) && is_card_number(digits, count))
            return (gsize)(at - text);
        at += g_str_has_prefix(at, NO_BREAK_SPACE) ? strlen(NO_BREAK_SPACE)
                                                   : *at != '\0' && strchr(" -+", *at) != NULL;
    }
}

/* The bytes of the first text, which has `length`, that are part of a secret. */
typedef struct {
    char *bytes; /* 1 for each of them; NULL while there is none */
    gsize length;
} Hidden;

static void hide(Hidden *hidden, const gsize *origins, gsize start, gsize end)
{
    if (hidden->bytes == NULL)
        hidden->bytes = g_malloc0(hidden->length + 1);
    if (origins != NULL)
        memset(hidden->bytes + origins[start], 1, origins[end] - origins[start]);
    else
        memset(hidden->bytes + start, 1, end - start);
}

static void mark_cards(const char *text, const gsize *origins, Hidden *hidden)
{
    for (gsize start = 0; text[start += strcspn(text + start, G_CSET_DIGITS)] != '\0';
         start += strspn(text + start, G_CSET_DIGITS)) {
        bool is_fraction = start > 1 && text[start - 1] == '.' && g_ascii_isdigit(text[start - 2]);
        bool is_in_word = start > 0 && g_ascii_isalpha(text[start - 1]);
        gsize length = is_fraction || is_in_word ? 0 : spoor_card_number_length(text + start);
        if (length > 0)
            hide(hidden, origins, start, start + length);
    }
}

static void mark(const char *text, const gsize *origins, const char *const *forms, Hidden *hidden)
{
    mark_cards(text, origins, hidden);
    for (; *forms != NULL; forms++) {
        for (const char *at = strstr(text, *forms); at != NULL; at = strstr(at + 1, *forms)) {
            gsize start = (gsize)(at - text), end = start + strlen(*forms);
            bool embedded = (start > 0 && g_ascii_isalnum(at[-1])) || g_ascii_isalnum(text[end]);
            if (!embedded || end - start >= SHORTEST_EMBEDDED)
                hide(hidden, origins, start, end);
        }
    }
}

char **spoor_text_split_at_secrets(const char *text, const char *const *forms)
{
    if (forms == NULL || *text == '\0')
        return NULL;
    gsize length = strlen(text);
    Hidden found = {.length = length};
    mark(text, NULL, forms, &found);
    if (strpbrk(text, ESCAPE_STARTS) != NULL) {
        g_autofree gsize *origins = g_new0(gsize, length + 1);
        for (gsize i = 0; i <= length; i++)
            origins[i] = i;
        g_autofree char *plain = g_strdup(text);
        for (int layer = 0; layer < MOST_LAYERS; layer++) {
            g_autofree char *escaped = plain;
            plain = unescape(escaped, origins);
            mark(plain, origins, forms, &found);
        }
    }
    g_autofree char *hidden = found.bytes;
    if (hidden == NULL)
        return NULL;
    GPtrArray *pieces = g_ptr_array_new();
    for (gsize start = 0, end = 0; start < length; start = end) {
        while (end < length && hidden[end] == (char)(pieces->len % 2))
            end++;
        g_ptr_array_add(pieces, g_strndup(text + start, end - start));
    }
    g_ptr_array_add(pieces, NULL);
    return (char **)g_ptr_array_free(pieces, FALSE);
}

char *spoor_text_blank(const char *text, const char *const *forms)
{
    g_auto(GStrv) pieces = spoor_text_split_at_secrets(text, forms);
    if (pieces == NULL)
        return NULL;
    GString *out = g_string_new(NULL);
    for (gsize i = 0; pieces[i] != NULL; i++)
        g_string_append(out, i % 2 == 0 ? pieces[i] : SPOOR_BLANK);
    return g_string_free(out, FALSE);
}
