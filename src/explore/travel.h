/* Following a route, one step at a time. */
#pragma once

#include "explore/route.h"

/* What the screen calls for, whatever the plan, such as granting a permission; NULL if nothing. */
SpoorChoice *spoor_travel_reflex(const SpoorTurn *turn);

/* The choice for the first move of `route`. If that move sends a form that is not yet filled, the choice
 * fills a field instead, and `*moves` is false. `probing` tells that the move is made for its own sake. */
SpoorChoice *spoor_travel_follow(const SpoorTurn *turn, const GArray *route, bool probing, const char *reason,
                                 bool *moves);

/* The activities that the moves after the first are made in, then `goal` (nullable). Caller frees. */
char **spoor_travel_names(const SpoorModel *model, const GArray *route, const char *goal);

/* The next step toward `activity`, or NULL if no way is known. */
SpoorChoice *spoor_travel_toward(const SpoorTurn *turn, const char *activity);
