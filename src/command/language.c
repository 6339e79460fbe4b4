#include "command/language.h"

#include <string.h>

#include "base/text.h"
#include "command/command.h"
#include "curate/curate.h"
#include "run/aim.h"
#include "screen/activity.h"
#include "screen/field.h"
#include "screen/meaning.h"
#include "screen/widget.h"

typedef struct {
    const char *prefix;
    GPtrArray *found;
} Candidates;

GArray *spoor_language_help(void)
{
    GArray *help = g_array_new(FALSE, FALSE, sizeof(SpoorCommandHelp));
    for (int i = 0; i < SPOOR_VERB_COUNT; i++) {
        const SpoorVerbSpec *verb = spoor_verb_spec((SpoorVerb)i);
        g_array_append_vals(help, &(SpoorCommandHelp){verb->name, verb->usage, verb->summary, true}, 1);
    }
    const SpoorControl *control = NULL;
    for (guint i = 0; (control = spoor_control_at(i)) != NULL; i++)
        g_array_append_vals(help, &(SpoorCommandHelp){control->name, control->usage, control->summary, false},
                            1);
    return help;
}

bool spoor_language_find(const char *name, SpoorCommandHelp *found)
{
    g_autoptr(GArray) commands = spoor_language_help();
    for (guint i = 0; i < commands->len; i++) {
        *found = g_array_index(commands, SpoorCommandHelp, i);
        if (g_ascii_strcasecmp(found->name, name) == 0)
            return true;
    }
    return false;
}

/* Whether the word starts as typed, whatever the case and whether or not the opening quote was typed. */
static bool fits(const char *word, const char *prefix)
{
    for (; *prefix != '\0'; word++) {
        if (g_ascii_tolower(*word) == g_ascii_tolower(*prefix))
            prefix++;
        else if (*word != '"')
            return false;
    }
    return true;
}

static void offer(Candidates *candidates, const char *key, const char *value, bool quote)
{
    g_autoptr(GString) word = g_string_new(key);
    if (*value == '\0')
        return;
    if (g_str_has_prefix(value, "--"))
        g_string_append(word, value);
    else
        spoor_word_append(word, value, quote);
    if (fits(word->str, candidates->prefix) && !spoor_texts_have(candidates->found, word->str))
        g_ptr_array_add(candidates->found, g_strdup(word->str));
}

static void offer_all(Candidates *candidates, const char *key, const char *const *values)
{
    for (; values != NULL && *values != NULL; values++)
        offer(candidates, key, *values, false);
}

static void offer_choices(Candidates *candidates, const char *choices)
{
    g_auto(GStrv) words = g_strsplit(choices != NULL ? choices : "", "|", -1);
    offer_all(candidates, "", (const char *const *)words);
}

/* The widgets that the verb can act on come alone, until the tester starts to type. */
static void offer_selectors(Candidates *candidates, const SpoorScreen *screen, const SpoorVerbSpec *verb)
{
    for (int i = 0; screen != NULL && i < screen->count; i++) {
        const SpoorWidget *widget = &screen->widgets[i];
        bool suits = spoor_widget_touch_owner(widget) != NULL || *candidates->prefix != '\0';
        if (verb != NULL && verb->verb == SPOOR_VERB_TYPE)
            suits = spoor_widget_is_editable(widget);
        else if (verb != NULL && verb->verb == SPOOR_VERB_SCROLL)
            suits = widget->flags & SPOOR_WIDGET_SCROLLABLE;
        if (!suits)
            continue;
        offer(candidates, "id=", spoor_widget_short_id(widget), false);
        offer(candidates, "desc=", widget->desc, true);
        if (!spoor_widget_is_editable(widget))
            offer(candidates, "text=", widget->text, true);
        if (g_ascii_strncasecmp(candidates->prefix, "cl", 2) == 0)
            offer(candidates, "class=", spoor_widget_short_class(widget), false);
    }
}

static void offer_activities(Candidates *candidates, const char *key, const char *const *activities)
{
    for (; activities != NULL && *activities != NULL; activities++) {
        const char *name = spoor_activity_short(*activities);
        bool dotted = g_str_has_prefix(candidates->prefix, key) && candidates->prefix[strlen(key)] == '.';
        offer(candidates, key, dotted && name > *activities ? name - 1 : name, false);
    }
}

static void offer_places(Candidates *candidates, bool with_keys, const SpoorCompletionContext *context)
{
    offer_all(candidates, with_keys ? "page=" : "", context->pages);
    offer_activities(candidates, with_keys ? "activity=" : "", context->activities);
}

static void complete_event(Candidates *candidates, const SpoorVerbSpec *verb,
                           const SpoorCompletionContext *context)
{
    if (verb->target != SPOOR_TARGET_NONE)
        offer_selectors(candidates, context->screen, verb);
    if (verb->verb == SPOOR_VERB_EXPECT && *candidates->prefix != '\0')
        offer_choices(candidates, "not");
    for (int i = 0; verb->target != SPOOR_TARGET_NONE && *candidates->prefix != '\0' && i < 3; i++)
        offer_all(candidates, (const char *[]){"checked=", "enabled=", "selected="}[i],
                  (const char *[]){"true", "false", NULL});
    if (verb->verb == SPOOR_VERB_EXPECT)
        offer_places(candidates, true, context);
    if (verb->verb == SPOOR_VERB_INCLUDE)
        offer_all(candidates, "", context->path_names);
    for (const SpoorArgumentSpec *argument = verb->arguments; argument->name != NULL; argument++)
        offer_choices(candidates, argument->choices);
    for (unsigned flag = 1; spoor_switch_name(flag) != NULL; flag <<= 1)
        if (verb->switches & flag)
            offer(candidates, "", spoor_switch_name(flag), false);
}

static void complete_control(Candidates *candidates, const SpoorControl *control, guint position,
                             const SpoorCompletionContext *context)
{
    const SpoorCurationHelp *curation = NULL;
    if ((control->completes & SPOOR_COMPLETES_CURATION) && position == 1) {
        for (guint i = 0; (curation = spoor_curate_help(i)) != NULL; i++)
            offer(candidates, "", curation->name, false);
        return;
    }
    if (control->completes & SPOOR_COMPLETES_SELECTOR)
        offer_selectors(candidates, context->screen, NULL);
    if (control->completes & SPOOR_COMPLETES_PATH)
        offer_all(candidates, "", context->path_names);
    if (control->completes & SPOOR_COMPLETES_ACTIVITY)
        offer_places(candidates, control->completes & SPOOR_COMPLETES_SELECTOR, context);
    if (control->completes & SPOOR_COMPLETES_STRATEGY)
        offer_choices(candidates, spoor_strategy_choices());
    bool path_comes_first = position == 1 && (control->completes & SPOOR_COMPLETES_PATH);
    if (path_comes_first)
        return;
    offer_choices(candidates, control->keywords);
    for (const SpoorOption *option = control->options; option != NULL && option->name != NULL; option++)
        offer(candidates, "--", option->name, false);
}

static int last_word_start(const char *line)
{
    int start = 0;
    bool quoted = false;
    for (int i = 0; line[i] != '\0'; i++) {
        if (quoted && line[i] == '\\' && line[i + 1] != '\0')
            i++;
        else if (line[i] == '"')
            quoted = !quoted;
        else if (!quoted && g_ascii_isspace(line[i]))
            start = i + 1;
    }
    return start;
}

char **spoor_language_complete(const char *line, const SpoorCompletionContext *context, int *start)
{
    *start = last_word_start(line);
    Candidates candidates = {line + *start, g_ptr_array_new()};
    g_autofree char *finished = g_strndup(line, (gsize)*start);
    g_autoptr(GPtrArray) words = spoor_words_split(finished, NULL, NULL);
    const char *name = words != NULL ? spoor_words_text(words, 0) : "";
    if (name == NULL) {
        g_autoptr(GArray) help = spoor_language_help();
        for (guint i = 0; i < help->len; i++)
            offer(&candidates, "", g_array_index(help, SpoorCommandHelp, i).name, false);
    } else if (spoor_verb_find(name) != NULL) {
        complete_event(&candidates, spoor_verb_find(name), context);
    } else if (words != NULL && spoor_control_find(name) != NULL) {
        complete_control(&candidates, spoor_control_find(name), words->len, context);
    }
    g_ptr_array_add(candidates.found, NULL);
    return (char **)g_ptr_array_free(candidates.found, FALSE);
}

static bool shows_password_field(const SpoorScreen *screen)
{
    for (int i = 0; screen != NULL && i < screen->count; i++)
        if (spoor_widget_is_password(&screen->widgets[i]))
            return true;
    return false;
}

/* The line that a `key-bind` or a `path` command holds, if that could give a secret. */
static const char *inner_line(const char *line)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("[\\s\"]((secret|account|type|bind)\\s)", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    return g_regex_match(pattern, line, 0, &match) && g_match_info_fetch_pos(match, 1, &start, NULL)
               ? line + start
               : NULL;
}

/* Whether the line types a $NAME, or types into a field of `screen` that takes no password. */
static bool types_no_password(const char *line, const SpoorScreen *screen)
{
    g_auto(SpoorCommand) command = {0};
    if (!spoor_command_parse(&command, line, NULL) || command.event == NULL)
        return false;
    if (spoor_event_uses_secret(command.event))
        return true;
    const SpoorWidget *field = screen != NULL ? spoor_aim_locate(command.event, screen).widget : NULL;
    return field != NULL && spoor_field_secret_kind(&command.event->selector, field) == SPOOR_MEANING_TEXT;
}

/* A line that does not parse, or whose field is not found, may hold a password all the same. */
bool spoor_language_may_keep(const char *line, const SpoorScreen *screen)
{
    g_autofree char *name = g_strstrip(g_strdup(line));
    name[strcspn(name, " \t")] = '\0';
    if (spoor_choice_index("secret|account", name) >= 0)
        return false;
    const char *inner = spoor_choice_index("key-bind|path", name) >= 0 ? inner_line(line) : NULL;
    if (inner != NULL)
        return spoor_language_may_keep(inner, screen);
    bool is_command = spoor_verb_find(name) != NULL || spoor_control_find(name) != NULL;
    bool may_type = !is_command || spoor_choice_index("type|bind", name) >= 0;
    if (!may_type || types_no_password(line, screen))
        return true;
    SpoorMeanings secrets = SPOOR_MEANINGS(PASSWORD) | SPOOR_MEANINGS(PIN) | SPOOR_MEANINGS(SECRET);
    return !shows_password_field(screen) && (spoor_text_meanings(line) & secrets) == 0;
}
