/* Finding the way over the model. A move costs its steps, and more the less sure it is. */
#pragma once

#include "explore/turn.h"

typedef struct {
    GPtrArray *route; /* of SpoorAction, the work itself last; NULL if there is none. Caller frees */
    double score;     /* the worth of the work for each step */
    guint views_seen; /* by the search */
} SpoorWork;

/* The action that finds most for the steps spent, among the nearest `max_views` views. */
SpoorWork spoor_route_to_work(const SpoorTurn *turn, guint max_views);

/* Whether the page is `named`, which is the page that `goal` names; if that is NULL, `goal` is an activity.
 */
bool spoor_page_is_goal(const SpoorPageNode *page, const SpoorPage *named, const char *goal);

/* The cheapest way to such a page, which `end` gets; NULL if there is none. Caller frees. */
GPtrArray *spoor_route_to_goal(const SpoorTurn *turn, const char *goal, const SpoorPageNode **end);

typedef enum {
    SPOOR_FILL_FITTING,
    SPOOR_FILL_VARIED,
    SPOOR_FILL_NOTHING,
} SpoorFilling;

/* `route` from its last move that shows; all of it if none does. Caller frees. */
GPtrArray *spoor_route_rest(const SpoorTurn *turn, const GPtrArray *route);

/* The next step of `route`: its first move, or a field of the form that it sends. NULL if the move cannot be
 * made from here. */
SpoorChoice *spoor_route_follow(const SpoorTurn *turn, const GPtrArray *route, SpoorFilling filling,
                                const char *reason);
