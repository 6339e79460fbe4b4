#include "path/event_text.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "path/keys.h"
#include "path/words.h"

static bool take_switch(SpoorEvent *event, const SpoorWord *word)
{
    for (unsigned flag = 1; spoor_switch_name(flag) != NULL; flag <<= 1) {
        if ((spoor_verb_spec(event->verb)->switches & flag) && spoor_word_is(word, spoor_switch_name(flag))) {
            event->switches |= flag;
            return true;
        }
    }
    return false;
}

static bool read_spot(const char *text, SpoorPoint *spot, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ",", 2);
    gint64 x = 0, y = 0;
    if (g_strv_length(parts) != 2 || !g_ascii_string_to_signed(parts[0], 10, 1, 99, &x, NULL) ||
        !g_ascii_string_to_signed(parts[1], 10, 1, 99, &y, NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "at= takes two percentages from 1 to 99, such as at=90,50");
    *spot = (SpoorPoint){(int)x, (int)y};
    return true;
}

static bool take_marks_and_switches(SpoorEvent *event, GPtrArray *words, GError **error)
{
    for (guint i = words->len; i-- > 0;) {
        const SpoorWord *word = words->pdata[i];
        if (spoor_word_is(word, "once")) {
            event->once = true;
        } else if (i == 0 && event->verb == SPOOR_VERB_EXPECT && spoor_word_is(word, "not")) {
            event->negated = true;
        } else if (event->verb == SPOOR_VERB_EXPECT && spoor_word_is(word, "known")) {
            event->known = true;
        } else if (spoor_word_is(word, "optional")) {
            event->optional = true;
        } else if (g_strcmp0(word->key, "gap") == 0) {
            event->has_gap = true;
            if (!spoor_word_number(word, "gap=", &event->gap_ms, error))
                return false;
        } else if (g_strcmp0(word->key, "at") == 0 && spoor_event_is_tap(event)) {
            if (!read_spot(word->text, &event->spot, error))
                return false;
        } else if (!take_switch(event, word)) {
            continue;
        }
        g_ptr_array_remove_index(words, i);
    }
    return true;
}

static bool is_whole_number(const char *text, gint64 highest)
{
    return g_ascii_isdigit(*text) && g_ascii_string_to_signed(text, 10, 0, highest, NULL, NULL);
}

static bool is_degrees(const char *text, double limit)
{
    char *end = NULL;
    double degrees = g_ascii_strtod(text, &end);
    return end != text && *end == '\0' && text[strspn(text, "-.0123456789")] == '\0' &&
           fabs(degrees) <= limit;
}

/* What the argument should have been, or NULL if it is good. */
static const char *argument_fault(const SpoorArgumentSpec *spec, const char *text)
{
    const char *digits = text + (*text == '+');
    switch (spec->type) {
    case SPOOR_ARGUMENT_NUMBER:
        return is_whole_number(text, SPOOR_LARGEST_NUMBER) ? NULL : "a whole number, 0 or more";
    case SPOOR_ARGUMENT_DEGREES:
        if (strcmp(spec->name, "LATITUDE") == 0)
            return is_degrees(text, 90) ? NULL : "from -90 to 90, with a decimal point";
        return is_degrees(text, 180) ? NULL : "from -180 to 180, with a decimal point";
    case SPOOR_ARGUMENT_PHONE:
        return *digits != '\0' && digits[strspn(digits, G_CSET_DIGITS)] == '\0'
                   ? NULL
                   : "digits, after an optional +";
    case SPOOR_ARGUMENT_CHOICE:
        return spoor_choice_index(spec->choices, text) >= 0 ? NULL : spec->choices;
    case SPOOR_ARGUMENT_KEY:
        return spoor_key_code(text) >= 0 ? NULL : "a key's name, such as enter or menu, or its code";
    case SPOOR_ARGUMENT_PERCENT:
        return is_whole_number(text, 100) || spoor_choice_index(spec->choices, text) >= 0
                   ? NULL
                   : "0 to 100, or reset";
    case SPOOR_ARGUMENT_NAME:
        if (spec->repeats)
            return *text != '=' && strchr(text, '=') != NULL ? NULL : "a key, = and a value";
        return *text != '\0' ? NULL : "a name";
    default:
        return NULL;
    }
}

static bool add_argument(SpoorEvent *event, const SpoorArgumentSpec *spec, const SpoorWord *word,
                         GError **error)
{
    const SpoorVerbSpec *verb = spoor_verb_spec(event->verb);
    if (word->reference && (!spoor_argument_may_be_secret(spec) || word->key != NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s of %s cannot be a $NAME; write its value", spec->name,
                          verb->name);
    if (spec->type == SPOOR_ARGUMENT_TEXT && !spoor_word_check_whole(word, error))
        return false;
    g_autofree char *place = spec->key != NULL ? spoor_word_place(word) : NULL;
    if (place != NULL) {
        spoor_event_add_argument(event, place, false);
        return true;
    }
    bool bare_value = word->reference || spec->key != NULL;
    g_autofree char *text = bare_value ? g_strdup(word->text) : spoor_word_literal(word);
    const char *fault = argument_fault(spec, text);
    if (fault != NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s of %s must be %s, not '%s'", spec->name, verb->name,
                          fault, text);
    g_autofree char *lowered = g_ascii_strdown(text, -1);
    spoor_event_add_argument(
        event, spec->choices != NULL || spec->type == SPOOR_ARGUMENT_KEY ? lowered : text, word->reference);
    return true;
}

/* It never repeats the words, one of which may be a password. */
static bool misused(const SpoorVerbSpec *verb, const char *problem, GError **error)
{
    return spoor_fail(error, SPOOR_ERROR_INPUT, "%s; write '%s %s', for example: %s", problem, verb->name,
                      verb->usage, verb->example);
}

static bool check_target(const SpoorEvent *event, const GPtrArray *words, GError **error)
{
    const SpoorVerbSpec *verb = spoor_verb_spec(event->verb);
    bool aimed = !spoor_selector_is_empty(&event->selector);
    for (guint i = 0; i < words->len; i++) {
        const SpoorWord *word = words->pdata[i];
        const char *key = verb->arguments[0].key;
        bool bad_coordinate = key == NULL && (aimed || word->quoted);
        bool is_page = key != NULL && g_strcmp0(word->key, "page") == 0;
        if ((g_strcmp0(word->key, key) != 0 && !is_page) || bad_coordinate)
            return misused(
                verb, "a selector is id=, text=, desc=, class=, near=, in= or index=, with spaces in quotes",
                error);
    }
    return true;
}

static bool take_arguments(SpoorEvent *event, const GPtrArray *words, GError **error)
{
    const SpoorVerbSpec *verb = spoor_verb_spec(event->verb);
    if (verb->target == SPOOR_TARGET_OR_ARGUMENTS) {
        if (!check_target(event, words, error))
            return false;
        if (words->len == 0 && !spoor_selector_is_empty(&event->selector))
            return true;
    }
    const SpoorArgumentSpec *spec = verb->arguments;
    for (guint i = 0; i < words->len; i++, spec += !spec->repeats) {
        if (spec->name == NULL)
            return misused(verb, "too many words (a text with spaces goes in double quotes)", error);
        if (!add_argument(event, spec, words->pdata[i], error))
            return false;
    }
    return spec->name == NULL || spec->optional ||
           misused(verb,
                   event->comment_after != NULL ? "something is missing (# starts a comment)"
                                                : "something is missing",
                   error);
}

static bool check_read(const SpoorEvent *event, GError **error)
{
    const char *name = spoor_event_argument(event, 1);
    if (spoor_selector_is_empty(&event->selector))
        return misused(spoor_verb_spec(event->verb), "the selector is missing", error);
    if (!g_regex_match_simple("^[A-Za-z0-9_]+$", name, G_REGEX_DOLLAR_ENDONLY, 0) ||
        g_ascii_strcasecmp(name, SPOOR_UNIQUE) == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "a NAME has only letters, digits and _, and is not " SPOOR_UNIQUE);
    return true;
}

SpoorEvent *spoor_event_parse(const char *line, GError **error)
{
    g_autofree char *comment = NULL;
    g_autoptr(GPtrArray) words = spoor_words_split(line, &comment, error);
    if (words == NULL)
        return NULL;
    g_autofree char *name = words->len > 0 ? spoor_word_literal(words->pdata[0]) : g_strdup("");
    const SpoorVerbSpec *verb = spoor_verb_find(name);
    if (verb == NULL)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "'%s' is not an event; 'spoor help commands' lists them", name);
    g_ptr_array_remove_index(words, 0);
    g_autoptr(SpoorEvent) event = spoor_event_new(verb->verb, NULL);
    event->comment_after = g_steal_pointer(&comment);
    if (!take_marks_and_switches(event, words, error) ||
        (verb->target != SPOOR_TARGET_NONE && !spoor_selector_take(&event->selector, words, error)) ||
        !take_arguments(event, words, error) || (verb->verb == SPOOR_VERB_READ && !check_read(event, error)))
        return NULL;
    return g_steal_pointer(&event);
}

static void append_arguments(GString *out, const SpoorEvent *event)
{
    const SpoorArgumentSpec *spec = spoor_verb_spec(event->verb)->arguments;
    for (guint i = 0; i < event->arguments->len; i++, spec += spec->name != NULL && !spec->repeats) {
        const SpoorArgument *argument = &g_array_index(event->arguments, SpoorArgument, i);
        g_string_append_c(out, ' ');
        if (spec->key != NULL)
            spoor_word_append_place(out, argument->text);
        else if (argument->reference)
            g_string_append_printf(out, "%s%s", spoor_reference_sign(argument->text), argument->text);
        else
            spoor_word_append(out, argument->text, spec->type == SPOOR_ARGUMENT_TEXT);
    }
}

char *spoor_event_format(const SpoorEvent *event)
{
    GString *out = g_string_new(spoor_verb_spec(event->verb)->name);
    g_string_append(out, event->negated ? " not" : "");
    for (unsigned flag = 1; spoor_switch_name(flag) != NULL; flag <<= 1)
        if (event->switches & flag)
            g_string_append_printf(out, " %s", spoor_switch_name(flag));
    if (!spoor_selector_is_empty(&event->selector)) {
        g_autofree char *selector = spoor_selector_format(&event->selector);
        g_string_append_printf(out, " %s", selector);
    }
    append_arguments(out, event);
    if (event->spot.x > 0)
        g_string_append_printf(out, " at=%d,%d", event->spot.x, event->spot.y);
    g_string_append(out, event->once ? " once" : "");
    g_string_append(out, event->optional ? " optional" : "");
    g_string_append(out, event->known ? " known" : "");
    if (event->has_gap)
        g_string_append_printf(out, " gap=%d", event->gap_ms);
    return g_string_free(out, FALSE);
}
