/* Records in the model where the app is, what each action did, and what earlier runs learned. The latest
 * trial stays open, so that what follows a wait, a permission dialog or a delay is still put down to it. */
#pragma once

#include "explore/recent.h"

typedef struct SpoorLearner SpoorLearner;

/* Borrows `model`. */
SpoorLearner *spoor_learner_new(SpoorModel *model);
void spoor_learner_free(SpoorLearner *learner);

/* Takes `reading` for what now shows. */
void spoor_learner_see(SpoorLearner *learner, const SpoorReading *reading);

/* The step that `step` only carries on, as a wait does; else `step` itself. For NULL, that of the open trial,
 * which is nullable. */
const SpoorStep *spoor_learner_cause(const SpoorLearner *learner, const SpoorStep *step);

/* Learns from the step that has this `number`, and sets its gain. Returns whether it filled `edge`, as
 * spoor_explorer_learn() does. */
bool spoor_learner_add(SpoorLearner *learner, SpoorResult *result, int number, SpoorEdge *edge);

/* Takes `after` for the result of the latest trial. Returns its action if that had seemed dead; else NULL. */
SpoorAction *spoor_learner_revise(SpoorLearner *learner, const SpoorReading *after);

/* Adds an edge of an earlier run, and returns its action; NULL if it is of no use. */
SpoorAction *spoor_learner_remember(SpoorLearner *learner, const SpoorEdge *edge);
