#include "screen/meaning.h"

#include <string.h>

#include "screen/widget.h"
#include "screen/words/language.h"

enum {
    MAX_COMMAND_CHARS = 28
};

G_STATIC_ASSERT(SPOOR_MEANING_COUNT <= 8 * sizeof(SpoorMeanings));

#define ADDRESS_OF(name) &spoor_words_##name,
static const SpoorLanguage *const languages[] = {SPOOR_LANGUAGES(ADDRESS_OF)};

typedef enum {
    CHAR_GAP,
    CHAR_LOWER,
    CHAR_UPPER,
    CHAR_DIGIT,
    CHAR_WORD, /* of a script without spaces, such as Chinese or Thai */
} CharKind;

static CharKind kind_of(gunichar c)
{
    if (g_unichar_isdigit(c))
        return CHAR_DIGIT;
    bool is_ascii = c < 0x80;
    if (!g_unichar_isalpha(c) && (is_ascii || !g_unichar_ismark(c)))
        return CHAR_GAP;
    if (!is_ascii && (g_unichar_iswide(c) || g_unichar_break_type(c) == G_UNICODE_BREAK_COMPLEX_CONTEXT))
        return CHAR_WORD;
    return g_unichar_isupper(c) ? CHAR_UPPER : CHAR_LOWER;
}

static bool continues_word(CharKind previous, CharKind kind)
{
    return (kind == previous && kind != CHAR_WORD) || (previous == CHAR_UPPER && kind == CHAR_LOWER);
}

/* "logOut_now!" becomes "log out now", and "退出" becomes "退 出". Caller frees. */
static char *split_words(const char *text)
{
    GString *words = g_string_sized_new(2 * strlen(text));
    CharKind previous = CHAR_GAP;
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        CharKind kind = kind_of(c);
        if (kind != CHAR_GAP) {
            if (words->len > 0 && !continues_word(previous, kind))
                g_string_append_c(words, ' ');
            g_string_append_unichar(words, g_unichar_tolower(c));
        }
        previous = kind;
    }
    return g_string_free(words, FALSE);
}

static SpoorMeanings *entry_for(GHashTable *index, const char *words, gsize length)
{
    g_autofree char *key = g_strndup(words, length);
    SpoorMeanings *entry = g_hash_table_lookup(index, key);
    if (entry == NULL) {
        entry = g_new0(SpoorMeanings, 1);
        g_hash_table_insert(index, g_steal_pointer(&key), entry);
    }
    return entry;
}

/* A phrase's first words get entries too, so that a search can stop at the first words that have none. */
static void add_phrases(GHashTable *index, const char *phrases, SpoorMeaning meaning)
{
    g_auto(GStrv) list = g_strsplit(phrases != NULL ? phrases : "", "|", -1);
    for (char **phrase = list; *phrase != NULL; phrase++) {
        g_autofree char *words = split_words(*phrase);
        for (const char *space = words; (space = strchr(space, ' ')) != NULL; space++)
            entry_for(index, words, (gsize)(space - words));
        *entry_for(index, words, strlen(words)) |= SPOOR_MEANING_BIT(meaning);
    }
}

/* Maps the words of every phrase to its SpoorMeanings. Built once, and never changed. */
static GHashTable *phrase_index(void)
{
    static GHashTable *shared;
    if (g_once_init_enter(&shared)) {
        GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);
        for (gsize i = 0; i < G_N_ELEMENTS(languages); i++)
            for (SpoorMeaning meaning = 0; meaning < SPOOR_MEANING_COUNT; meaning++)
                add_phrases(index, languages[i]->phrases[meaning], meaning);
        g_once_init_leave(&shared, index);
    }
    return shared;
}

/* Of the phrases that begin at the first of `words`. */
static SpoorMeanings meanings_at(char *words)
{
    SpoorMeanings found = 0;
    for (char *end = words;; end++) {
        end += strcspn(end, " ");
        char next = *end;
        *end = '\0';
        const SpoorMeanings *entry = g_hash_table_lookup(phrase_index(), words);
        *end = next;
        if (entry != NULL)
            found |= *entry;
        if (entry == NULL || next == '\0')
            return found;
    }
}

SpoorMeanings spoor_text_meanings(const char *text)
{
    if (*text == '\0')
        return 0;
    g_autofree char *words = split_words(text);
    SpoorMeanings found = meanings_at(words);
    for (char *space = words; (space = strchr(space, ' ')) != NULL; space++)
        found |= meanings_at(space + 1);
    return found;
}

bool spoor_text_means(const char *text, SpoorMeaning meaning)
{
    return spoor_text_meanings(text) & SPOOR_MEANING_BIT(meaning);
}

SpoorMeanings spoor_widget_meanings(const SpoorWidget *widget)
{
    const char *label = spoor_widget_label(widget);
    if (*label == '\0')
        return spoor_text_meanings(spoor_widget_short_id(widget));
    return g_utf8_strlen(label, -1) <= MAX_COMMAND_CHARS ? spoor_text_meanings(label) : 0;
}

bool spoor_widget_means(const SpoorWidget *widget, SpoorMeaning meaning)
{
    return spoor_widget_meanings(widget) & SPOOR_MEANING_BIT(meaning);
}

/* Both are in lower case. */
static bool is_negated_by_prefix(const char *label, const char *other)
{
    if (!g_str_has_suffix(label, other) || strcmp(label, other) == 0)
        return false;
    g_autofree char *prefix = g_strndup(label, strlen(label) - strlen(other));
    for (gsize i = 0; i < G_N_ELEMENTS(languages); i++) {
        g_auto(GStrv) prefixes = g_strsplit(languages[i]->negating_prefixes, "|", -1);
        if (g_strv_contains((const char *const *)prefixes, prefix))
            return true;
    }
    return false;
}

bool spoor_labels_are_opposites(const char *a, const char *b)
{
    g_autofree char *first = g_utf8_strdown(a, -1);
    g_autofree char *second = g_utf8_strdown(b, -1);
    return is_negated_by_prefix(first, second) || is_negated_by_prefix(second, first) ||
           spoor_text_means(a, SPOOR_MEANING_NEGATION) != spoor_text_means(b, SPOOR_MEANING_NEGATION);
}
