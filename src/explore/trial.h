/* Recording in the graph that an action was taken, and where it led. */
#pragma once

#include "explore/strategy.h"

/* `before` is nullable. */
void spoor_trial_begin(SpoorExplorer *explorer, SpoorView *view, SpoorAction *action,
                       const SpoorScreen *before);

/* Records where the latest trial led, in place of anything recorded for it so far. `after` is NULL outside
 * the app. */
void spoor_trial_end(SpoorExplorer *explorer, SpoorReading *after);
