#include "explore/patience.h"

#include <string.h>

enum {
    EARNED_PER_STEP_MS = 70,
    EARNED_IN_SLOW_APP_MS = 200,
    MAX_CREDIT_MS = 8 * SPOOR_PATIENCE_MS,
    RESERVED_WAITS = 2,
    SLOW_MS = 300,
    VERY_SLOW_MS = 1000,
    SECOND_LOOK_AFTER_STEPS = 12,
};

static const double LIVELY_WORTH = 0.25;

static bool may_be_slow(const SpoorAction *action)
{
    return action->role == SPOOR_ROLE_BUTTON || action->role == SPOOR_ROLE_SUBMIT ||
           action->role == SPOOR_ROLE_ROW || action->role == SPOOR_ROLE_OPENER;
}

int spoor_patience_for(const SpoorExplorer *explorer, const SpoorAction *action, const SpoorWidget *widget)
{
    if (action->reaction_ms >= SLOW_MS && action->set != SPOOR_SET_DEAD)
        return MAX(SPOOR_PATIENCE_MS, action->reaction_ms + action->reaction_ms / 2);
    if (action->watched || !may_be_slow(action) || (action->tries > 0 && action->set != SPOOR_SET_DEAD))
        return 0;
    if (action->leads_to != NULL && !action->leads_to->reached)
        return SPOOR_PATIENCE_MS;
    /* Doing nothing is most surprising in a real button, and among widgets whose like lead somewhere. */
    bool likely =
        action->role == SPOOR_ROLE_SUBMIT || action->remembered_live ||
        spoor_worth_of_peers(spoor_graph_trail_view(explorer->graph, 0)->activity, action) > LIVELY_WORTH ||
        (widget != NULL && strstr(widget->class_name, "Button") != NULL);
    int waits_left = explorer->patience_credit_ms / SPOOR_PATIENCE_MS;
    return waits_left > (likely ? 0 : RESERVED_WAITS) ? SPOOR_PATIENCE_MS : 0;
}

void spoor_patience_book(SpoorExplorer *explorer, int spent_ms)
{
    int earned = explorer->saw_slow_reaction ? EARNED_IN_SLOW_APP_MS : EARNED_PER_STEP_MS;
    explorer->patience_credit_ms = MIN(explorer->patience_credit_ms + earned - spent_ms, MAX_CREDIT_MS);
}

void spoor_patience_note_reaction(SpoorExplorer *explorer, SpoorAction *action, int reaction_ms)
{
    action->reaction_ms = reaction_ms;
    explorer->saw_slow_reaction |= reaction_ms >= VERY_SLOW_MS;
}

int spoor_patience_second_look(const SpoorExplorer *explorer, const SpoorReading *reading)
{
    for (guint i = 0; i < reading->offers->len; i++) {
        const SpoorAction *action = reading->actions[i];
        if (reading->allowed[i] && action->set == SPOOR_SET_DEAD && action->bias > 0 &&
            explorer->steps - action->last_step >= SECOND_LOOK_AFTER_STEPS &&
            spoor_patience_for(explorer, action, spoor_reading_widget(reading, i)) > 0)
            return (int)i;
    }
    return -1;
}
