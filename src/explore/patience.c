#include "explore/patience.h"

#include <string.h>

#include "explore/worth.h"

enum {
    WATCH_MS = 1900,
    CREDIT_AT_START_MS = 3 * WATCH_MS,
    EARNED_PER_STEP_MS = 70,
    EARNED_IN_SLOW_APP_MS = 200,
    MAX_CREDIT_MS = 8 * WATCH_MS,
    RESERVED_WAITS = 2,
    SLOW_MS = 300,
    VERY_SLOW_MS = 1000,
};

static const double LIVELY_WORTH = 0.25;

void spoor_patience_init(SpoorPatience *patience)
{
    *patience = (SpoorPatience){.credit_ms = CREDIT_AT_START_MS};
}

static bool may_be_slow(const SpoorAction *action)
{
    return action->role == SPOOR_ROLE_BUTTON || action->role == SPOOR_ROLE_SUBMIT ||
           action->role == SPOOR_ROLE_ROW || action->role == SPOOR_ROLE_OPENER;
}

int spoor_patience_for(const SpoorPatience *patience, const SpoorReading *reading, const SpoorAction *action,
                       const SpoorWidget *widget)
{
    if (action->reaction_ms >= SLOW_MS && action->set != SPOOR_SET_DEAD)
        return MAX(WATCH_MS, action->reaction_ms + action->reaction_ms / 2);
    if (action->watched || !may_be_slow(action) || (action->tries > 0 && action->set != SPOOR_SET_DEAD))
        return 0;
    if (action->leads_to != NULL && !action->leads_to->reached)
        return WATCH_MS;
    /* Doing nothing is most surprising in a real button, and among widgets whose peers lead somewhere. */
    bool likely = action->role == SPOOR_ROLE_SUBMIT || action->remembered_live ||
                  spoor_worth_of_peers(reading->view->activity, action) > LIVELY_WORTH ||
                  (widget != NULL && strstr(widget->class_name, "Button") != NULL);
    int waits_left = patience->credit_ms / WATCH_MS;
    return waits_left > (likely ? 0 : RESERVED_WAITS) ? WATCH_MS : 0;
}

static void note_reaction(SpoorPatience *patience, SpoorAction *action, int reaction_ms)
{
    action->reaction_ms = reaction_ms;
    patience->saw_slow_reaction |= reaction_ms >= VERY_SLOW_MS;
}

void spoor_patience_learn(SpoorPatience *patience, const SpoorResult *result, int watched_ms)
{
    const SpoorEvent *event = result->step->event;
    bool reacted = event->hints.effect != SPOOR_EFFECT_NONE;
    int earned = patience->saw_slow_reaction ? EARNED_IN_SLOW_APP_MS : EARNED_PER_STEP_MS;
    if (event->verb != SPOOR_VERB_LAUNCH)
        patience->credit_ms = MIN(patience->credit_ms + earned - (reacted ? 0 : watched_ms), MAX_CREDIT_MS);
    if (result->action == NULL || watched_ms == 0)
        return;
    result->action->watched = true;
    if (reacted)
        note_reaction(patience, result->action, event->hints.reaction_ms);
}

void spoor_patience_learn_late(SpoorPatience *patience, SpoorAction *action, int delay_ms)
{
    note_reaction(patience, action, MAX(delay_ms, WATCH_MS));
}
