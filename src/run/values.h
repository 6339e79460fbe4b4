/* The values of one attempt: what `read` has kept, and $UNIQUE. They are no secrets. The session's thread. */
#pragma once

#include "run/session.h"

/* Forgets them all, so that $UNIQUE is new too. */
void spoor_values_reset(SpoorSession *session);

/* NULL if it has no value. Valid until the next call here. */
const char *spoor_values_get(SpoorSession *session, const char *name);

/* Whether it has a value, or an event that spoor_values_check() has seen will read it. */
bool spoor_values_has(SpoorSession *session, const char *name);

/* Call it for events in the order in which they will run. Fails if the selector has a name that none has
 * read. */
bool spoor_values_check(SpoorSession *session, const SpoorEvent *event, GError **error);

/* Carries out a `read` event on its widget. */
void spoor_values_read(SpoorSession *session, const SpoorEvent *event, const SpoorWidget *widget);

/* Gives the selector's references their values. A name that was never read is SPOOR_ERROR_DIVERGED. A label
 * with this attempt's $UNIQUE in it becomes a reference, since it would never match again. */
bool spoor_values_bind(SpoorSession *session, SpoorSelector *selector, GError **error);
