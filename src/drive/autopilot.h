/* The explorer at work: first the rules, then asking for help, then the strategy's choice. The session's
 * thread. */
#pragma once

#include "drive/rules.h"
#include "screen/forms.h"

typedef struct SpoorAutopilot SpoorAutopilot;

SpoorAutopilot *spoor_autopilot_new(SpoorSession *session);
void spoor_autopilot_free(SpoorAutopilot *autopilot);

/* They belong to the autopilot. */
SpoorRules *spoor_autopilot_rules(const SpoorAutopilot *autopilot);

/* Allows this many more steps, or any number for 0. A rule stops in mid-path when they are used up. */
void spoor_autopilot_set_budget(SpoorAutopilot *autopilot, int steps);

/* The count of the run's steps at which the budget ends; 0 for never. */
int spoor_autopilot_last_step(const SpoorAutopilot *autopilot);
bool spoor_autopilot_budget_is_spent(const SpoorAutopilot *autopilot);

/* Takes one step, or runs one rule. With a `goal` activity (nullable) it keeps to the known way there. If
 * `need` is not NULL and the screen has one that is new to the run, it is set and no step is taken. Blocks.
 */
bool spoor_autopilot_turn(SpoorAutopilot *autopilot, const char *goal, const SpoorNeed **need,
                          GError **error);

/* What the next turn will do; NULL if there is no way to `goal`. Caller frees. */
SpoorChoice *spoor_autopilot_announce(const SpoorAutopilot *autopilot, const char *goal);

/* What the session's screen needs that no rule sees to, or NULL. */
const SpoorNeed *spoor_autopilot_need(const SpoorAutopilot *autopilot);

/* If it has had a turn, says which rules and blocks had no hit, and which rules were given up. */
void spoor_autopilot_tell_unused_orders(const SpoorAutopilot *autopilot);
