/* Records in the model that an action was taken, and where it led. The latest trial is kept, so that a late
 * reaction can still be put down to it. */
#pragma once

#include "explore/recent.h"

typedef struct SpoorLearner SpoorLearner;

/* Borrows `model`. */
SpoorLearner *spoor_learner_new(SpoorModel *model);
void spoor_learner_free(SpoorLearner *learner);

/* Learns from the step that has this `number`. `hash` tells a refreshed screen from an unchanged one. Returns
 * whether it filled `edge`, as spoor_explorer_learn() does. */
bool spoor_learner_add(SpoorLearner *learner, const SpoorResult *result, int number, SpoorScreenHash hash,
                       SpoorEdge *edge);

/* Takes `after` for the result of the latest trial. Returns its action if that had seemed dead; else NULL. */
SpoorAction *spoor_learner_revise(SpoorLearner *learner, const SpoorReading *after);
