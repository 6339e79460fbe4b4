#include "screen/label.h"

static bool is_invisible(gunichar c)
{
    bool picks_glyph = c >= 0xfe00 && c <= 0xfe0f;
    return c >= 0x80 && (picks_glyph || g_unichar_type(c) == G_UNICODE_FORMAT);
}

static gunichar plain_form(gunichar c)
{
    if ((c >= 0x2010 && c <= 0x2015) || c == 0x2212)
        return '-';
    if (c == 0x2018 || c == 0x2019 || c == 0x2bc)
        return '\'';
    return c == 0x201c || c == 0x201d ? '"' : c;
}

/* Passes over what is blank. True if that held a space. */
static bool skip_blanks(const char **at)
{
    bool spaced = false;
    for (gunichar c = 0; c = g_utf8_get_char(*at), g_unichar_isspace(c) || is_invisible(c);
         *at = g_utf8_next_char(*at))
        spaced |= g_unichar_isspace(c);
    return spaced;
}

/* Takes the next character, with its accents. 0 at the end. */
static gunichar take(const char **at)
{
    bool spaced = skip_blanks(at);
    if (**at == '\0' || spaced)
        return **at == '\0' ? 0 : ' ';
    if ((*at)[0] == '.' && (*at)[1] == '.' && (*at)[2] == '.') {
        *at += 3;
        return 0x2026;
    }
    gunichar c = g_utf8_get_char(*at), composed = 0;
    for (*at = g_utf8_next_char(*at);
         (guchar) * *at >= 0x80 && g_unichar_compose(c, g_utf8_get_char(*at), &composed);
         *at = g_utf8_next_char(*at))
        c = composed;
    return plain_form(c);
}

/* By way of the capital, so that the two Greek sigmas and the Turkish i's meet. */
static gunichar without_case(gunichar c)
{
    return g_unichar_tolower(g_unichar_toupper(c));
}

bool spoor_labels_look_alike(const char *a, const char *b, bool any_case)
{
    skip_blanks(&a);
    skip_blanks(&b);
    for (;;) {
        gunichar first = take(&a), second = take(&b);
        if (first != second && !(any_case && without_case(first) == without_case(second)))
            return false;
        if (first == 0)
            return true;
    }
}

char *spoor_label_plain(const char *label)
{
    GString *plain = g_string_new(NULL);
    skip_blanks(&label);
    for (gunichar c = 0; (c = take(&label)) != 0;) {
        if (c == 0x2026)
            g_string_append(plain, "...");
        else
            g_string_append_unichar(plain, c);
    }
    return g_string_free(plain, FALSE);
}

bool spoor_label_trails_off(const char *label)
{
    return g_str_has_suffix(label, "…") || g_str_has_suffix(label, "...");
}

bool spoor_label_is_wording(const char *text)
{
    int letters = 0;
    for (const char *c = text; *c != '\0' && letters < 2; c = g_utf8_next_char(c)) {
        gunichar character = g_utf8_get_char(c);
        letters += g_unichar_isalpha(character) ? 1 + g_unichar_iswide(character) : 0;
    }
    return letters >= 2;
}
