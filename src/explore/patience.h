/* How long to watch a tap that seems to do nothing. Most such taps really do nothing, so waiting out each
 * would slow a run several times over. Every step earns a little waiting time, which goes to the likeliest
 * slow buttons first. */
#pragma once

#include "explore/recent.h"

/* Only patience.c changes it. */
typedef struct {
    int credit_ms;
    bool saw_slow_reaction;
} SpoorPatience;

void spoor_patience_init(SpoorPatience *patience);

/* For an action of the screen that shows. `widget` is nullable. */
int spoor_patience_for(const SpoorPatience *patience, const SpoorReading *reading, const SpoorAction *action,
                       const SpoorWidget *widget);

/* Books a finished step, which was watched for up to `watched_ms`. */
void spoor_patience_learn(SpoorPatience *patience, const SpoorResult *result, int watched_ms);

/* An action that was taken for dead has reacted, `delay_ms` after its step ended. */
void spoor_patience_learn_late(SpoorPatience *patience, SpoorAction *action, int delay_ms);
