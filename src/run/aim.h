/* From an event to the place on the screen where it happens. Pure. */
#pragma once

#include "device/device.h"
#include "path/event.h"

/* Finds the event's selector on `screen`, by its fingerprint too. Typing prefers fields, and an expectation
 * is met by any match but never by a likeness. A widget on which a recorded step would now act on another row
 * or amount, or do another thing, is SPOOR_LOCATED_CHANGED. */
SpoorLocation spoor_aim_locate(const SpoorEvent *event, const SpoorScreen *screen);

/* Says why a location has no widget on the screen that is called `place`, as SPOOR_ERROR_DIVERGED. Returns
 * false. */
bool spoor_aim_explain(const SpoorEvent *event, const SpoorScreen *screen, const char *place,
                       SpoorLocation location, GError **error);

/* The input for an event, without its arguments. `widget` is its target; without one, a touch goes to the
 * event's own coordinates, or else where the recording touched. For typing, `from` is the place to tap first.
 */
SpoorInput spoor_aim_input(const SpoorEvent *event, const SpoorScreen *screen, const SpoorWidget *widget);
