#include "path/words.h"

#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "screen/activity.h"

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

static const char *const part_keys[SPOOR_PART_COUNT] = {"id", "class", "text", "desc", "near", "in"};

static const struct {
    const char *key;
    SpoorWidgetFlag flag;
} states[] = {{"checked", SPOOR_WIDGET_CHECKED},
              {"enabled", SPOOR_WIDGET_ENABLED},
              {"selected", SPOOR_WIDGET_SELECTED}};

static void free_word(gpointer data)
{
    SpoorWord *word = data;
    g_free(word->key);
    g_free(word->spelling);
    g_free(word->text);
    g_free(word);
}

static bool at_word_end(const char *at)
{
    return *at == '\0' || g_unichar_isspace(g_utf8_get_char(at));
}

static bool read_code_unit(const char **at, gunichar *unit)
{
    if (!g_str_has_prefix(*at, "\\u"))
        return false;
    *unit = 0;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit((*at)[i]))
            return false;
        *unit = *unit << 4 | (gunichar)g_ascii_xdigit_value((*at)[i]);
    }
    *at += 6;
    return true;
}

static bool read_escape(const char **at, GString *out, GError **error)
{
    static const char letters[] = "nt\"\\", meanings[] = "\n\t\"\\";
    const char *simple = (*at)[1] != '\0' ? strchr(letters, (*at)[1]) : NULL;
    if (simple != NULL) {
        g_string_append_c(out, meanings[simple - letters]);
        *at += 2;
        return true;
    }
    gunichar c = 0, low = 0;
    if (!read_code_unit(at, &c))
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "unknown escape; in quotes write \\n, \\t, \\\", \\uXXXX, or \\\\ for a backslash");
    if (c >= 0xd800 && c < 0xdc00 && read_code_unit(at, &low) && low >= 0xdc00 && low < 0xe000)
        c = 0x10000 + ((c - 0xd800) << 10) + (low - 0xdc00);
    if (c == 0 || !g_unichar_validate(c))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "\\u%04X is not a character that a text can hold", c);
    g_string_append_unichar(out, c);
    return true;
}

static bool read_quoted(const char **at, SpoorWord *word, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for ((*at)++; **at != '"';) {
        if (**at == '\0')
            return spoor_fail(error, SPOOR_ERROR_INPUT,
                              "a quote is not closed; add \" at the end of the text");
        /* In a pattern, \d is the pattern's own. */
        if (**at != '\\' || (word->searches && strchr("nt\"\\u", (*at)[1]) == NULL))
            g_string_append_c(text, *(*at)++);
        else if (!read_escape(at, text, error))
            return false;
    }
    (*at)++;
    word->quoted = true;
    word->text = g_string_free(g_steal_pointer(&text), FALSE);
    return true;
}

/* As in a shell, it has no escapes. An apostrophe inside a word does not end it. */
static bool read_single_quoted(const char **at, SpoorWord *word, GError **error)
{
    const char *start = *at + 1, *end = strchr(start, '\'');
    while (end != NULL && !at_word_end(end + 1))
        end = strchr(end + 1, '\'');
    if (end == NULL)
        return spoor_fail(
            error, SPOOR_ERROR_INPUT,
            "a quote is not closed; add ' at the end of the text, or put all of it in double quotes");
    word->quoted = true;
    word->text = g_strndup(start, (gsize)(end - start));
    *at = end + 1;
    return true;
}

static bool read_bare(const char **at, SpoorWord *word, GError **error)
{
    const char *start = *at;
    if (*start != '\0' && g_utf8_strchr("“”„‘’‚", -1, g_utf8_get_char(start)) != NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "curly quotes are not quotes here; use the straight \"");
    while (!at_word_end(*at))
        *at = g_utf8_next_char(*at);
    if (*at == start || (*start == '=' && word->key == NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "write key=value with no space around the =, and \"\" for no text");
    word->reference = *start == '$';
    start += word->reference;
    word->text = g_strndup(start, (gsize)(*at - start));
    if (word->reference && (*word->text == '\0' || word->text[strspn(word->text, NAME_CHARACTERS)] != '\0'))
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "a $NAME has only letters, digits and _; put a text that starts with $ in quotes");
    return true;
}

static gsize reference_length(const char *at)
{
    gsize name_length = *at == '$' ? strspn(at + 1, NAME_CHARACTERS) : 0;
    return name_length + (name_length > 0);
}

/* Reads quoted texts and $NAMEs that have no space between them, into an array of SpoorWord. */
static GPtrArray *read_parts(const char **at, bool searches, GError **error)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(free_word);
    for (bool after_quote = false; !at_word_end(*at);) {
        SpoorWord *part = g_new0(SpoorWord, 1);
        g_ptr_array_add(parts, part);
        part->searches = searches;
        gsize length = reference_length(*at);
        if (length > 0) {
            *part = (SpoorWord){.text = g_strndup(*at + 1, length - 1), .reference = true};
            *at += length;
        } else if (**at != '"' || after_quote) {
            return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                                   "put a space after a closing quote, or write \\\" inside quotes");
        } else if (!read_quoted(at, part, error)) {
            return NULL;
        }
        after_quote = part->quoted;
    }
    return g_steal_pointer(&parts);
}

static bool read_word(const char **at, SpoorWord *word, GError **error)
{
    gsize key_length = g_ascii_isalpha(**at) ? strspn(*at, NAME_CHARACTERS ".-") : 0;
    g_autofree char *key = (*at)[key_length] == '~' ? g_ascii_strdown(*at, (gssize)key_length) : NULL;
    word->searches = key != NULL && spoor_name_index(part_keys, SPOOR_PART_COUNT, key) >= 0;
    if (key_length > 0 && ((*at)[key_length] == '=' || word->searches)) {
        word->spelling = g_strndup(*at, key_length);
        word->key = g_ascii_strdown(word->spelling, -1);
        *at += key_length + 1;
    }
    const char *start = *at;
    if (*start == '\'')
        return read_single_quoted(at, word, error);
    if (start[reference_length(start)] != '"')
        return read_bare(at, word, error);
    g_autoptr(GPtrArray) parts = read_parts(at, word->searches, error);
    if (parts == NULL)
        return false;
    word->reference = parts->len > 1;
    word->quoted = !word->reference;
    word->text = word->reference ? g_strndup(start, (gsize)(*at - start))
                                 : g_strdup(((SpoorWord *)parts->pdata[0])->text);
    return true;
}

GPtrArray *spoor_words_split(const char *line, char **comment, GError **error)
{
    if (comment != NULL)
        *comment = NULL;
    if (strlen(line) > SPOOR_MAX_LINE_BYTES || !g_utf8_validate(line, -1, NULL))
        return spoor_fail_null(error, SPOOR_ERROR_INPUT, "a line must be UTF-8 within the limit of %d KiB",
                               SPOOR_MAX_LINE_BYTES >> 10);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(free_word);
    const char *at = line;
    while (*at != '\0' && *at != '#') {
        if (at_word_end(at)) {
            at = g_utf8_next_char(at);
            continue;
        }
        SpoorWord *word = g_new0(SpoorWord, 1);
        g_ptr_array_add(words, word);
        if (!read_word(&at, word, error))
            return NULL;
    }
    if (words->len > 0 && *at == '#' && !at_word_end(at + 1)) {
        SpoorWord *last = words->pdata[words->len - 1];
        last->before_hash = !last->quoted && !last->reference;
    }
    if (comment != NULL && *at == '#')
        *comment = g_strchomp(g_strdup(at + 1));
    return g_steal_pointer(&words);
}

bool spoor_word_is(const SpoorWord *word, const char *keyword)
{
    return word->key == NULL && !word->quoted && !word->reference &&
           g_ascii_strcasecmp(word->text, keyword) == 0;
}

char *spoor_word_literal(const SpoorWord *word)
{
    const char *sign = word->reference ? spoor_reference_sign(word->text) : "";
    if (word->key == NULL)
        return g_strconcat(sign, word->text, NULL);
    return g_strconcat(word->spelling, word->searches ? "~" : "=", sign, word->text, NULL);
}

bool spoor_word_check_whole(const SpoorWord *word, GError **error)
{
    return !word->before_hash ||
           spoor_fail(
               error, SPOOR_ERROR_INPUT,
               "# starts a comment; put a text that holds one in quotes, or write a space after the #");
}

bool spoor_word_number(const SpoorWord *word, const char *what, int *number, GError **error)
{
    gint64 value = 0;
    if (word->reference || !g_ascii_string_to_signed(word->text, 10, 0, G_MAXINT, &value, NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s must be a whole number, 0 or more, not '%s'", what,
                          word->text);
    *number = (int)value;
    return true;
}

static bool can_stand_bare(const char *text)
{
    static const char *const marks[] = {"once", "optional"};
    return *text != '\0' && text[strspn(text, NAME_CHARACTERS ".-+:/<,")] == '\0' &&
           !g_str_has_prefix(text, "--") && spoor_name_index(marks, G_N_ELEMENTS(marks), text) < 0;
}

void spoor_word_append(GString *out, const char *text, bool always_quote)
{
    if (!always_quote && can_stand_bare(text)) {
        g_string_append(out, text);
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_c(out, '"');
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c == '"' || c == '\\')
            g_string_append_c(g_string_append_c(out, '\\'), (char)c);
        else if (c == '\n' || c == '\t')
            g_string_append(out, c == '\n' ? "\\n" : "\\t");
        else if (spoor_unichar_is_unsafe(c) || c == 0xa0 || c == 0xfeff)
            g_string_append_printf(out, "\\u%04X", c);
        else
            g_string_append_unichar(out, c);
    }
    g_string_append_c(out, '"');
}

const char *spoor_reference_sign(const char *reference)
{
    return strpbrk(reference, "$\"") != NULL ? "" : "$";
}

GPtrArray *spoor_reference_parts(const char *reference)
{
    g_autofree char *word = g_strconcat(spoor_reference_sign(reference), reference, NULL);
    GPtrArray *parts = read_parts(&(const char *){word}, true, NULL);
    return parts != NULL ? parts : g_ptr_array_new();
}

char *spoor_reference_join(char **pieces)
{
    if (*pieces[0] == '\0' && pieces[2] == NULL)
        return g_strdup(pieces[1]);
    GString *out = g_string_new(NULL);
    for (gsize i = 0; pieces[i] != NULL; i++) {
        if (i % 2 == 1)
            g_string_append_printf(out, "$%s", pieces[i]);
        else if (*pieces[i] != '\0')
            spoor_word_append(out, pieces[i], true);
    }
    return g_string_free(out, FALSE);
}

char *spoor_reference_around(const char *text, const char *value, const char *name)
{
    if (strstr(text, value) == NULL)
        return NULL;
    g_auto(GStrv) texts = g_strsplit(text, value, -1);
    g_autoptr(GPtrArray) pieces = g_ptr_array_new();
    for (char **piece = texts; *piece != NULL; piece++) {
        g_ptr_array_add(pieces, *piece);
        if (piece[1] != NULL)
            g_ptr_array_add(pieces, (char *)name);
    }
    if (*(char *)pieces->pdata[pieces->len - 1] == '\0')
        g_ptr_array_set_size(pieces, (int)pieces->len - 1);
    g_ptr_array_add(pieces, NULL);
    return spoor_reference_join((char **)pieces->pdata);
}

static bool given_twice(const SpoorWord *word, GError **error)
{
    return spoor_fail(error, SPOOR_ERROR_INPUT, "%s= is given twice; keep one", word->key);
}

static bool take_part(SpoorSelector *selector, SpoorPart part, SpoorWord *word, GError **error)
{
    if (selector->parts[part] != NULL)
        return given_twice(word, error);
    if (word->searches && (part == SPOOR_PART_CLASS || part >= SPOOR_PART_NEAR))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "only text, desc and id take ~; write %s=", word->key);
    if (part >= SPOOR_PART_TEXT && !spoor_word_check_whole(word, error))
        return false;
    g_autoptr(GError) problem = NULL;
    g_autoptr(GRegex) regex =
        word->searches && !word->reference ? g_regex_new(word->text, 0, 0, &problem) : NULL;
    if (problem != NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s~ takes a regular expression: %s", word->key,
                          problem->message);
    selector->patterns |= (guint)word->searches << part;
    selector->references[part] = word->reference ? g_strdup(word->text) : NULL;
    selector->parts[part] =
        g_strconcat(word->reference ? spoor_reference_sign(word->text) : "", word->text, NULL);
    return true;
}

static bool take_state(SpoorSelector *selector, SpoorWidgetFlag flag, const SpoorWord *word, GError **error)
{
    bool is_on = g_ascii_strcasecmp(word->text, "true") == 0;
    if ((selector->on | selector->off) & flag)
        return given_twice(word, error);
    if (word->reference || (!is_on && g_ascii_strcasecmp(word->text, "false") != 0))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s= is true or false", word->key);
    *(is_on ? &selector->on : &selector->off) |= flag;
    return true;
}

/* `taken` gets whether the word belongs to a selector. */
static bool take_word(SpoorSelector *selector, SpoorWord *word, bool *taken, GError **error)
{
    *taken = word->key != NULL;
    if (!*taken)
        return true;
    int part = spoor_name_index(part_keys, SPOOR_PART_COUNT, word->key);
    if (part >= 0)
        return take_part(selector, part, word, error);
    for (gsize i = 0; i < G_N_ELEMENTS(states); i++)
        if (strcmp(word->key, states[i].key) == 0)
            return take_state(selector, states[i].flag, word, error);
    *taken = strcmp(word->key, "index") == 0;
    if (*taken && selector->has_index)
        return given_twice(word, error);
    selector->has_index |= *taken;
    return !*taken || spoor_word_number(word, "index=", &selector->index, error);
}

bool spoor_selector_take(SpoorSelector *selector, GPtrArray *words, GError **error)
{
    for (guint i = 0; i < words->len;) {
        bool taken = false;
        if (!take_word(selector, words->pdata[i], &taken, error))
            return false;
        if (taken)
            g_ptr_array_remove_index(words, i);
        else
            i++;
    }
    return true;
}

char *spoor_selector_format(const SpoorSelector *selector)
{
    GString *out = g_string_new(NULL);
    for (int part = 0; part < SPOOR_PART_COUNT; part++) {
        const char *reference = selector->references[part];
        bool searches = selector->patterns & 1U << part;
        if (selector->parts[part] == NULL)
            continue;
        g_string_append_printf(out, " %s%c", part_keys[part], searches ? '~' : '=');
        if (reference != NULL)
            g_string_append_printf(out, "%s%s", spoor_reference_sign(reference), reference);
        else
            spoor_word_append(out, selector->parts[part], searches || part >= SPOOR_PART_TEXT);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(states); i++)
        if ((selector->on | selector->off) & states[i].flag)
            g_string_append_printf(out, " %s=%s", states[i].key,
                                   selector->on & states[i].flag ? "true" : "false");
    if (selector->has_index)
        g_string_append_printf(out, " index=%d", selector->index);
    return g_string_free(g_string_erase(out, 0, out->len > 0), FALSE);
}

char *spoor_word_place(const SpoorWord *word)
{
    bool is_page = g_strcmp0(word->key, "page") == 0;
    if ((!is_page && g_strcmp0(word->key, "activity") != 0) || *word->text == '\0' || word->reference)
        return NULL;
    return g_strconcat(is_page ? SPOOR_PAGE_PREFIX : "", word->text, NULL);
}

void spoor_word_append_place(GString *out, const char *place)
{
    const char *page = spoor_place_page(place);
    g_string_append(out, page != NULL ? "page=" : "activity=");
    spoor_word_append(out, page != NULL ? page : place, page != NULL);
}
