#include "drive/advice.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "library/runs.h"
#include "path/event_text.h"
#include "path/words.h"

enum {
    FORMAT = 1,
    RECENT_STEPS = 12,
    MOST_LINES = 12,
    LONGEST_WAIT_MS = 30000,
};

/* Nobody is there to do a manual step, and a path may be of any length. */
static bool may_advise(SpoorVerb verb)
{
    return verb != SPOOR_VERB_MANUAL && verb != SPOOR_VERB_INCLUDE;
}

static json_t *usable_commands(void)
{
    json_t *commands =
        json_pack("[s]", "login [ACCOUNT]: Fill in and send a login form from the tester's account");
    for (SpoorVerb verb = 0; verb < SPOOR_VERB_COUNT; verb++) {
        const SpoorVerbSpec *spec = spoor_verb_spec(verb);
        if (may_advise(verb))
            json_array_append_new(commands, json_sprintf("%s%s%s: %s. Example: %s", spec->name,
                                                         *spec->usage != '\0' ? " " : "", spec->usage,
                                                         spec->summary, spec->example));
    }
    json_array_append_new(commands, json_string("done: Say that the goal is reached"));
    return commands;
}

static json_t *recent_steps(SpoorSession *session)
{
    int last = spoor_session_tally(session)->number;
    g_autoptr(GPtrArray) steps =
        spoor_library_steps(spoor_session_library(session), spoor_session_run(session),
                            MAX(1, last - RECENT_STEPS + 1), last, NULL);
    json_t *lines = json_array();
    for (guint i = 0; steps != NULL && i < steps->len; i++) {
        g_autofree char *line = spoor_library_show_line(spoor_session_library(session),
                                                        ((const SpoorStep *)steps->pdata[i])->event);
        spoor_secrets_blank(spoor_session_secrets(session), &line);
        json_array_append_new(lines, json_string(line));
    }
    return lines;
}

char *spoor_advice_question(json_t *question, SpoorSession *session)
{
    json_object_set_new(question, "format", json_integer(FORMAT));
    json_object_set_new(question, "package", json_string(spoor_session_app(session)->package));
    json_object_set_new(question, "steps", recent_steps(session));
    json_object_set_new(question, "commands", usable_commands());
    g_autofree char *text = json_dumps(question, JSON_COMPACT);
    json_decref(question);
    return g_strconcat(text, "\n", NULL);
}

static bool add_line(SpoorAdvice *advice, const char *line, GError **error)
{
    g_autoptr(GPtrArray) words = spoor_words_split(line, NULL, error);
    if (words == NULL || words->len == 0)
        return words != NULL;
    advice->done = spoor_word_is(words->pdata[0], "done") && words->len == 1;
    if (advice->done)
        return true;
    if (!spoor_word_is(words->pdata[0], "login")) {
        const SpoorVerbSpec *spec = spoor_verb_find(((const SpoorWord *)words->pdata[0])->text);
        if (spec == NULL || !may_advise(spec->verb))
            return spoor_fail(error, SPOOR_ERROR_INPUT,
                              "it is none of the commands that an advisor may give");
        g_autoptr(SpoorEvent) event = spoor_event_parse(line, error);
        if (event == NULL)
            return false;
        if (event->verb == SPOOR_VERB_WAIT && spoor_event_number(event, 0, 0) > LONGEST_WAIT_MS)
            return spoor_fail(error, SPOOR_ERROR_INPUT, "an advisor may wait %d ms at most", LONGEST_WAIT_MS);
    }
    g_ptr_array_add(advice->lines, g_strdup(line));
    return advice->lines->len <= MOST_LINES ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "an answer may have %d commands at most", MOST_LINES);
}

/* Models like to put commands in a fenced block. */
bool spoor_advice_parse(SpoorAdvice *advice, const char *answer, GError **error)
{
    *advice = (SpoorAdvice){.lines = g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *copy = g_strdup(answer);
    char *cursor = copy;
    int number = 1;
    for (char *line = NULL; !advice->done && (line = spoor_text_next_line(&cursor)) != NULL; number++) {
        if (!g_str_has_prefix(g_strstrip(line), "```") && !add_line(advice, line, error)) {
            g_prefix_error(error, "line %d: ", number);
            g_ptr_array_set_size(advice->lines, 0);
            return false;
        }
    }
    return true;
}

void spoor_advice_clear(SpoorAdvice *advice)
{
    g_clear_pointer(&advice->lines, g_ptr_array_unref);
}
