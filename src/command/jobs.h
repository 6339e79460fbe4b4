/* The options of explore, replay and shrink, which are both commands of the shell and controls of the prompt.
 * Any thread. */
#pragma once

#include "command/option.h"
#include "replay/shrink.h"

/* -1 is no limit. */
typedef struct {
    int steps;
    gint64 time_ms;
} SpoorBudget;

#define SPOOR_NO_BUDGET \
    { \
        .steps = -1, .time_ms = -1 \
    }

extern const SpoorOption spoor_explore_options[]; /* fill a SpoorBudget */
extern const SpoorOption spoor_replay_options[];  /* fill a SpoorReplaySettings, set to SPOOR_REPLAY_UNSET */
extern const SpoorOption spoor_shrink_options[];  /* fill a SpoorShrinkSettings */

#define SPOOR_REPLAY_UNSET \
    { \
        .throttle_ms = -1 \
    }

/* Refuses options that do not go together, and fills in the defaults. */
bool spoor_replay_options_check(SpoorReplaySettings *settings, GError **error);
