/* The explorer at work: rules first, then asking for help, then the strategy's choice. The session's thread.
 */
#pragma once

#include "run/session.h"
#include "screen/forms.h"

typedef struct {
    SpoorSession *session;
    GPtrArray *rules;    /* of SpoorRule */
    int last_step;       /* a rule stops at this count of the run's steps; 0 for never */
    GHashTable *noted;   /* the needs already told, by activity */
    GHashTable *checked; /* of guint64: the shapes of screen that were checked for needs */
    bool stalled;        /* it has said so */
    int turns;
    int fruitless_turns; /* in a row, without a step that counts */
} SpoorAutopilot;

SpoorAutopilot *spoor_autopilot_new(SpoorSession *session);
void spoor_autopilot_free(SpoorAutopilot *autopilot);

/* Takes one step, or runs one rule. With a `goal` activity (nullable) it keeps to the known way there. If
 * `need` is not NULL and the screen has one that is new to the run, it is set and no step is taken. Blocks.
 */
bool spoor_autopilot_turn(SpoorAutopilot *autopilot, const char *goal, const SpoorNeed **need,
                          GError **error);

/* What the session's screen needs that no rule sees to, or NULL. */
const SpoorNeed *spoor_autopilot_need(const SpoorAutopilot *autopilot);
