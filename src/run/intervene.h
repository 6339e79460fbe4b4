/* Interventions: the device does one, a sender does, or a person is asked. None is swapped for another. */
#pragma once

#include "run/session.h"

/* As spoor_device_plan(), but it knows of senders and of manual steps. */
SpoorPlan spoor_intervention_plan(SpoorSession *session, const SpoorInput *input);

/* Blocks until it has been done. `event` is the step as it may be shown, with its secrets by name. `error`
 * must not be NULL. */
bool spoor_intervene(SpoorSession *session, const SpoorEvent *event, const SpoorInput *input, GError **error);
