/* Shorter paths that are likely to end the same way, worked out without a device. The arrays here hold
 * SpoorEvent pointers, which they borrow. */
#pragma once

#include "path/path.h"

/* The events from the last launch on. */
GPtrArray *spoor_guess_since_launch(const GPtrArray *events);

/* Without the steps that did nothing. */
GPtrArray *spoor_guess_without_idle(const GPtrArray *events);

/* Without each stretch that came back to a screen of the shape, or with `exact` the content, that it left. */
GPtrArray *spoor_guess_without_loops(const GPtrArray *events, bool exact);
