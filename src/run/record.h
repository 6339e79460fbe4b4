/* The end of the step pipeline: a step is counted, learned from, stored and shown. */
#pragma once

#include "run/session.h"

/* The app's failures since the last look, with secrets blanked; an array that owns them. */
GPtrArray *spoor_record_take_failures(SpoorSession *session, bool thorough);

/* Completes and stores a step whose event, screens and times are set. `widget` (nullable) is its target on
 * `step->before`. It empties `failures` (nullable) into the session's. */
bool spoor_record_step(SpoorSession *session, SpoorStep *step, const SpoorWidget *widget, GPtrArray *failures,
                       GError **error);

/* Ties `failures` to the last step, which is already stored, and empties them into the session's. */
bool spoor_record_late_failures(SpoorSession *session, GPtrArray *failures, GError **error);

/* Hands the app's new log lines to the front end. */
void spoor_record_log(SpoorSession *session);
