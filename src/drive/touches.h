/* Turns what a tester's fingers did on the phone into ordinary events. Pure. */
#pragma once

#include "device/device.h"
#include "path/event.h"

/* Appends to `events` (which owns its SpoorEvent items) what explains the change from `before` to `after`,
 * given the `touches` (of SpoorTouch) made meanwhile. Typing that goes on in one field stays one event, and a
 * password is a reference. A change that the touches do not explain becomes a manual step. Each new event's
 * hints hold `before`. */
void spoor_touches_interpret(const SpoorScreen *before, const SpoorScreen *after, const GArray *touches,
                             GPtrArray *events);

/* A manual step that asks for the way from one screen to the other. */
SpoorEvent *spoor_event_for_gap(const SpoorScreen *before, const SpoorScreen *after);
