#include "policy/hazard.h"

#include <string.h>

#include "screen/meaning.h"

enum {
    MAX_LABEL_CHARS = 60,
    MAX_QUESTION_CHARS = 300,
    MAX_ANSWER_CHARS = 16,
};

/* The most serious come first. */
static const struct {
    SpoorMeaning meaning;
    SpoorHazard hazard;
} hazards[] = {
    {SPOOR_MEANING_LOG_OUT, {SPOOR_GUARD_BASIC, "it would log out"}},
    {SPOOR_MEANING_CLOSE_ACCOUNT, {SPOOR_GUARD_BASIC, "it would delete the account"}},
    {SPOOR_MEANING_PAY, {SPOOR_GUARD_BASIC, "it would pay"}},
    {SPOOR_MEANING_SEND, {SPOOR_GUARD_STRICT, "it would send"}},
    {SPOOR_MEANING_POST, {SPOOR_GUARD_STRICT, "it would post"}},
    {SPOOR_MEANING_CALL, {SPOOR_GUARD_STRICT, "it would call"}},
    {SPOOR_MEANING_DELETE, {SPOOR_GUARD_STRICT, "it would delete"}},
};

static const SpoorHazard *hazard_within(const char *text, glong max_chars)
{
    SpoorMeanings meanings = g_utf8_strlen(text, -1) <= max_chars ? spoor_text_meanings(text) : 0;
    for (gsize i = 0; i < G_N_ELEMENTS(hazards); i++)
        if (meanings & SPOOR_MEANING_BIT(hazards[i].meaning))
            return &hazards[i].hazard;
    return NULL;
}

const SpoorHazard *spoor_hazard_of_label(const char *label)
{
    return hazard_within(label, MAX_LABEL_CHARS);
}

bool spoor_label_is_grave(const char *label)
{
    const SpoorHazard *hazard = spoor_hazard_of_label(label);
    return hazard != NULL && hazard->level == SPOOR_GUARD_BASIC;
}

const SpoorHazard *spoor_hazard_of_question(const char *question)
{
    const SpoorHazard *hazard = hazard_within(question, MAX_QUESTION_CHARS);
    /* Words such as "send" are common in any explanation, so they count only in a real question. */
    bool asks = strchr(question, '?') != NULL || strstr(question, "？") != NULL ||
                spoor_text_means(question, SPOOR_MEANING_QUESTION);
    return hazard != NULL && (asks || hazard->level == SPOOR_GUARD_BASIC) ? hazard : NULL;
}

bool spoor_label_agrees(const char *label)
{
    return g_utf8_strlen(label, -1) <= MAX_ANSWER_CHARS && spoor_text_means(label, SPOOR_MEANING_YES);
}
