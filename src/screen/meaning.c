#include "screen/meaning.h"

#include <string.h>

#include "screen/widget.h"
#include "screen/words/language.h"

enum {
    MAX_COMMAND_CHARS = 28,
    MAX_STEM_BYTES = 40,
    FEW_WORDS = 4,
};

G_STATIC_ASSERT(SPOOR_MEANING_COUNT <= 8 * sizeof(SpoorMeanings));

#define ADDRESS_OF(name) &spoor_words_##name,
static const SpoorLanguage *const languages[] = {SPOOR_LANGUAGES(ADDRESS_OF)};

#define HARMFUL (SPOOR_MEANINGS(TOPIC_AFTER) - SPOOR_MEANINGS(LOG_OUT))
#define MAY_BE_NOUNS (SPOOR_MEANINGS(TOPIC_AFTER) - SPOOR_MEANINGS(PAY))

typedef enum {
    CHAR_UNSEEN, /* a direction mark, or a sign that Arabic and Hindi may leave out */
    CHAR_GAP,
    CHAR_STOP, /* ends a clause */
    CHAR_LOWER,
    CHAR_UPPER,
    CHAR_DIGIT,
    CHAR_CURRENCY,
    CHAR_WORD, /* a picture, or of a script without spaces, such as Chinese or Thai */
} CharKind;

static CharKind kind_of(gunichar c)
{
    if (c < 0x80 && g_ascii_isalpha((char)c))
        return c >= 'a' ? CHAR_LOWER : CHAR_UPPER;
    if (c == ' ' || c == '_')
        return CHAR_GAP;
    GUnicodeType type = g_unichar_type(c);
    if (type == G_UNICODE_FORMAT || c == 0x640 || (c >= 0x64b && c <= 0x652) || c == 0x93c || c == 0xfe0f)
        return CHAR_UNSEEN;
    if (type == G_UNICODE_DECIMAL_NUMBER)
        return CHAR_DIGIT;
    if (type == G_UNICODE_CURRENCY_SYMBOL)
        return CHAR_CURRENCY;
    if (type == G_UNICODE_OTHER_SYMBOL)
        return CHAR_WORD;
    if (!g_unichar_isalpha(c) && !g_unichar_ismark(c))
        return g_utf8_strchr(".,:;!?&+/|\n。、،؟।", -1, c) != NULL ? CHAR_STOP : CHAR_GAP;
    if (g_unichar_iswide(c) || g_unichar_break_type(c) == G_UNICODE_BREAK_COMPLEX_CONTEXT)
        return CHAR_WORD;
    return g_unichar_isupper(c) ? CHAR_UPPER : CHAR_LOWER;
}

static bool continues_word(CharKind previous, CharKind kind)
{
    return (kind == previous && kind != CHAR_WORD) || (previous == CHAR_UPPER && kind == CHAR_LOWER);
}

static void append_folded(GString *words, gunichar c, CharKind kind)
{
    if (kind == CHAR_STOP || kind == CHAR_CURRENCY)
        g_string_append_c(words, kind == CHAR_STOP ? '.' : '$');
    else if (c == 0xdf) /* ß, whose capital is SS */
        g_string_append(words, "ss");
    else /* The capital of the Turkish ı is I. */
        g_string_append_unichar(words, c == 0x131 ? 'i' : g_unichar_tolower(c));
}

/* "logOut_now, 5€" becomes "log out now . 5 $", and "退出" becomes "退 出". Caller frees. */
static char *split_words(const char *text)
{
    g_autofree char *composed = g_str_is_ascii(text) ? NULL : g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    GString *words = g_string_sized_new(2 * strlen(text));
    CharKind previous = CHAR_GAP;
    for (const char *at = composed != NULL ? composed : text; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        CharKind kind = kind_of(c);
        if (kind == CHAR_UNSEEN)
            continue;
        if (kind != CHAR_GAP && words->len > 0 && !continues_word(previous, kind))
            g_string_append_c(words, ' ');
        if (kind != CHAR_GAP)
            append_folded(words, c, kind);
        previous = kind;
    }
    return g_string_free(words, FALSE);
}

/* Only in alphabets: elsewhere a mark is part of the letter. Caller frees. */
static char *without_accents(const char *text)
{
    g_autofree char *apart = g_utf8_normalize(text, -1, G_NORMALIZE_NFD);
    GString *plain = g_string_new(NULL);
    for (const char *at = apart; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (!g_unichar_ismark(c) || c >= 0x700)
            g_string_append_unichar(plain, c);
    }
    return g_string_free(plain, FALSE);
}

typedef struct {
    SpoorMeanings meanings, stems;
    guint32 languages; /* a bit for each that has this word in any phrase */
} Entry;

G_STATIC_ASSERT(G_N_ELEMENTS(languages) <= 32);

static Entry *entry_for(GHashTable *index, const char *words, gsize length)
{
    g_autofree char *key = g_strndup(words, length);
    Entry *entry = g_hash_table_lookup(index, key);
    if (entry == NULL) {
        entry = g_new0(Entry, 1);
        g_hash_table_insert(index, g_steal_pointer(&key), entry);
    }
    return entry;
}

/* A phrase's first words get entries too, so that a search can stop at the first words that have none. */
static void add_phrase(GHashTable *index, const char *phrase, SpoorMeaning meaning, gsize language)
{
    g_autofree char *words = split_words(phrase);
    Entry *entry = NULL;
    for (const char *word = words, *end = NULL; end == NULL || *end != '\0'; word = end + 1) {
        end = word + strcspn(word, " ");
        entry_for(index, word, (gsize)(end - word))->languages |= 1U << language;
        entry = entry_for(index, words, (gsize)(end - words));
    }
    *(g_str_has_suffix(phrase, "*") ? &entry->stems : &entry->meanings) |= SPOOR_MEANING_BIT(meaning);
}

static void add_language(GHashTable *index, gsize language)
{
    for (SpoorMeaning meaning = 0; meaning < SPOOR_MEANING_COUNT; meaning++) {
        const char *phrases = languages[language]->phrases[meaning];
        g_auto(GStrv) list = g_strsplit(phrases != NULL ? phrases : "", "|", -1);
        for (char **phrase = list; *phrase != NULL; phrase++) {
            add_phrase(index, *phrase, meaning, language);
            if (languages[language]->needs_accents || g_str_is_ascii(*phrase))
                continue;
            g_autofree char *plain = without_accents(*phrase);
            add_phrase(index, plain, meaning, language);
        }
    }
}

/* The entry of the words from `start` to `end`, or NULL. The index is built once, and never changes. */
static const Entry *look_up(const char *start, char *end)
{
    static GHashTable *shared;
    if (g_once_init_enter(&shared)) {
        GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);
        for (gsize i = 0; i < G_N_ELEMENTS(languages); i++)
            add_language(index, i);
        g_once_init_leave(&shared, index);
    }
    char next = *end;
    *end = '\0';
    const Entry *entry = g_hash_table_lookup(shared, start);
    *end = next;
    return entry;
}

typedef struct {
    char *start, *end;
    SpoorMeanings begins, ends; /* of the phrases that begin, and that end, with this word */
    int last_harmful;           /* the last word of the longest harmful phrase that begins here */
    int harmless_end;           /* the word after the HARMLESS phrase that it is part of */
    guint32 languages;
} Word;

static SpoorMeanings stems_in(const char *start, const Word *last)
{
    SpoorMeanings stems = 0;
    for (char *end = last->start; end < last->end && end - last->start < MAX_STEM_BYTES;) {
        end = g_utf8_next_char(end);
        const Entry *entry = look_up(start, end);
        stems |= entry != NULL ? entry->stems : 0;
    }
    return stems;
}

/* Notes the phrases that begin at words[first]. `stems` is nullable. */
static void find_phrases(Word *words, int first, SpoorMeanings *stems)
{
    for (int last = first; words[last].start != NULL; last++) {
        if (stems != NULL)
            *stems |= stems_in(words[first].start, &words[last]);
        const Entry *entry = look_up(words[first].start, words[last].end);
        if (entry == NULL)
            return;
        words[first].begins |= entry->meanings;
        words[last].ends |= entry->meanings;
        if (last == first)
            words[first].languages = entry->languages;
        if (entry->meanings & HARMFUL)
            words[first].last_harmful = last;
        for (int i = first; i <= last && (entry->meanings & SPOOR_MEANINGS(HARMLESS)); i++)
            words[i].harmless_end = MAX(words[i].harmless_end, last + 1);
    }
}

static bool is_number(const Word *word)
{
    return word->start != NULL && g_unichar_isdigit(g_utf8_get_char(word->start));
}

/* The meanings that begin at a word, as its neighbours leave them. */
static SpoorMeanings meanings_in_context(const Word *words, int position)
{
    const Word *word = &words[position], *before = word - 1;
    SpoorMeanings meanings = word->begins;
    if (word->last_harmful < word->harmless_end || (before->ends & SPOOR_MEANINGS(DECLINE)))
        meanings &= ~HARMFUL;
    if ((before->ends & SPOOR_MEANINGS(TOPIC_BEFORE)) ||
        (words[word->last_harmful + 1].begins & SPOOR_MEANINGS(TOPIC_AFTER)))
        meanings &= ~MAY_BE_NOUNS;
    if (is_number(word) && ((before->ends | word[1].begins) & SPOOR_MEANINGS(CURRENCY)))
        meanings |= SPOOR_MEANINGS(AMOUNT);
    return meanings;
}

static bool is_own_script(gunichar c)
{
    GUnicodeScript script = g_unichar_get_script(c);
    for (gsize i = 0; i < G_N_ELEMENTS(languages) && script != G_UNICODE_SCRIPT_COMMON; i++)
        if (script == languages[i]->own_scripts[0] || script == languages[i]->own_scripts[1])
            return true;
    return false;
}

/* One table must have a good share of the words, since every language borrows a few from English. */
static bool is_known_language(const Word *words)
{
    int count = 0, most = 0, known[G_N_ELEMENTS(languages)] = {0};
    for (const Word *word = words; word->start != NULL; word++) {
        gunichar first = g_utf8_get_char(word->start);
        if (!g_unichar_isalpha(first))
            continue;
        if (is_own_script(first))
            return true;
        count++;
        for (gsize i = 0; i < G_N_ELEMENTS(languages); i++) {
            known[i] += word->languages >> i & 1;
            most = MAX(most, known[i]);
        }
    }
    return count <= FEW_WORDS ? 2 * most > count : 5 * most >= 2 * count;
}

static int count_letters(const char *words)
{
    int letters = 0;
    for (const char *at = words; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_isalpha(c))
            letters += c >= 0x80 && g_unichar_iswide(c) ? 3 : 1;
    }
    return letters;
}

SpoorWording spoor_text_wording(const char *text, bool is_question)
{
    if (*text == '\0')
        return (SpoorWording){0};
    g_autofree char *split = split_words(text);
    /* An empty word stands before the first and after the last. */
    g_autoptr(GArray) list = g_array_sized_new(TRUE, TRUE, sizeof(Word), 8);
    g_array_set_size(list, 1);
    for (char *at = split; *at != '\0'; at += *at == ' ') {
        Word word = {.start = at, .end = at + strcspn(at, " ")};
        g_array_append_val(list, word);
        at = word.end;
    }
    Word *words = &g_array_index(list, Word, 1);
    int count = (int)list->len - 1;
    SpoorWording wording = {
        .length = count_letters(split),
        .asks = strchr(text, '?') != NULL || strstr(text, "？") != NULL || strstr(text, "؟") != NULL,
    };
    for (int i = 0; i < count; i++) {
        SpoorMeanings stems = 0;
        find_phrases(words, i, is_question ? &stems : NULL);
        wording.stems |= words[i].harmless_end == 0 ? stems : 0;
    }
    for (int i = 0; i < count; i++) {
        SpoorMeanings meanings = meanings_in_context(words, i);
        wording.meanings |= meanings;
        /* Japanese, Korean and Hindi put an ending after the verb. */
        bool is_late = count - i <= ((guchar)*words[i].start >= 0xe0 ? 6 : 2);
        if (i == 0 || *words[i - 1].start == '.' || is_late)
            wording.at_edge |= meanings;
    }
    wording.is_known = is_question && is_known_language(words);
    return wording;
}

SpoorMeanings spoor_text_meanings(const char *text)
{
    return spoor_text_wording(text, false).meanings;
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
