/* The cheapest ways through a graph, by Dijkstra's algorithm. The caller prices each step, takes the ways one
 * by one, cheapest first, and stops when it has what it needs. No I/O; one thread. */
#pragma once

#include "graph/graph.h"

/* A way, as its last step. It belongs to its search. */
typedef struct SpoorWay SpoorWay;
struct SpoorWay {
    const SpoorWay *previous; /* NULL for a start */
    void *via;                /* the `data` of the edge that it came by */
    SpoorNode *node;
    int variant; /* ways to one node compete only within a variant, such as logged in or logged out */
    double cost; /* of the whole way */
};

/* The cost of the last step of `way`: not negative, and INFINITY if it cannot be taken. `chance` is the share
 * of the edge's outcomes that led to `way->node`. The function may change the way's `node` and `variant`; the
 * latter comes as that of the previous way. */
typedef double (*SpoorCostFunc)(SpoorWay *way, double chance, void *data);

typedef struct SpoorSearch SpoorSearch;

SpoorSearch *spoor_search_new(SpoorCostFunc cost, void *data);
void spoor_search_free(SpoorSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorSearch, spoor_search_free)

/* Adds a place to set out from, before the first way is taken. There may be several. */
void spoor_search_start(SpoorSearch *search, SpoorWay start);

/* The cheapest way to a node and variant that has had none yet; NULL when none is left. Of equal ways, the
 * one that was found first comes first. The edges of its node are followed only at the next call, so the
 * caller may add to them until then. */
const SpoorWay *spoor_search_next(SpoorSearch *search);

/* Follows an edge that the graph does not hold, such as a guess, from the way that was taken last. */
void spoor_search_follow(SpoorSearch *search, void *via, const SpoorOutcomes *outcomes);
