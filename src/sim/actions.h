/* Carries out a model's actions. */
#pragma once

#include "sim/process.h"

/* Runs the actions in `element`, and then follows its `go`. A model that never comes to an end overflows the
 * app's stack, and so crashes the app rather than spoor. */
void spoor_sim_run(SpoorSimProcess *process, const SpoorSimElement *element);

/* The first handler of `event` in `owner` whose `match` and `if` hold, or NULL. */
const SpoorSimElement *spoor_sim_find_handler(SpoorSimProcess *process, const SpoorSimElement *owner,
                                              const char *event);

/* Runs that handler, and returns whether there was one. */
bool spoor_sim_fire(SpoorSimProcess *process, const SpoorSimElement *owner, const char *event);

/* Starts the process if need be, and opens the launcher activity. */
void spoor_sim_launch(SpoorSimProcess *process);

/* Runs the timers due by `until_ms`, each at its own time. Returns whether there were any. */
bool spoor_sim_run_timers(SpoorSimProcess *process, gint64 until_ms);
