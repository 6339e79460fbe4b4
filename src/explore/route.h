/* Finding the way over the model. A move costs its events, and more the less sure it is. */
#pragma once

#include "explore/turn.h"

typedef struct {
    SpoorView *view; /* where it is made; the model's `anywhere` for a launch or a link */
    SpoorAction *action;
} SpoorMove;

typedef struct {
    GArray *route;    /* of SpoorMove, the work itself last; NULL if there is none. Caller frees */
    double score;     /* the worth of the work, less the way there */
    guint views_seen; /* by the search */
} SpoorWork;

/* The action that finds most for the events spent, among the nearest `max_views` views. */
SpoorWork spoor_route_to_work(const SpoorTurn *turn, guint max_views);

/* Of SpoorMove: the cheapest way into an activity that `pattern` names; NULL if there is none. */
GArray *spoor_route_to_activity(const SpoorTurn *turn, const char *pattern);
