/* Finding the way over the graph. An edge costs its events, and more the less sure it is. */
#pragma once

#include "explore/graph.h"

typedef struct {
    SpoorView *view; /* where it is taken; the graph's `anywhere` for a launch or a link */
    SpoorAction *action;
} SpoorMove;

typedef struct {
    SpoorGraph *graph;
    SpoorGuard *guard;
    double launch_cost; /* in taps; 0 forbids it */
    guint max_views;    /* to look at */
    guint64 salt;       /* settles near ties */
    int step;           /* the number of the step being chosen */

    /* Results. */
    guint views_seen;
    double score; /* the worth of the work that was found, less the way there */
} SpoorSearch;

/* Both start where the graph's trail ends and return an array of SpoorMove, or NULL if there is no way. */

/* The way to the action that finds most for the events spent. That action is the last leg. */
GArray *spoor_route_to_work(SpoorSearch *search);

/* The cheapest way into an activity that `pattern` names. */
GArray *spoor_route_to_activity(SpoorSearch *search, const char *pattern);
