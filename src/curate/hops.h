/* An app's runs as a graph over the shapes of its screens, page by page. */
#pragma once

#include "graph/graph.h"
#include "library/runs.h"

/* An edge. It leads from one shape to another, and carries what was done on the first to prepare it, such as
 * filling in a form or scrolling. Typing a secret is taken for logging in. */
typedef struct {
    SpoorNode *from, *to; /* `from` is NULL for a start */
    GPtrArray *steps;     /* of SpoorStep */
    guint64 content;      /* of the screen that it set out from */
    SpoorReset reset;     /* of a start */
    guint64 action;       /* a hash of `from` and its last event */
    bool returns;         /* it goes back, so where it leads depends on the way that led there */
    bool logged_in;       /* when it was taken, as far as the runs tell */
    bool whole;           /* it ends in a restart, and holds all that its run did since it started */
    bool logs_in, foreign;
} SpoorHop;

/* Owns all. */
typedef struct {
    SpoorGraph *shapes;   /* its edges hold a SpoorHop each */
    GHashTable *outcomes; /* see spoor_hop_is_usual() */
    GPtrArray *starts;    /* of SpoorHop, borrowed, in the order they were last taken */
    const SpoorHop
        *first; /* the latest start from cleared data, or else the earliest; NULL if there is none */
    const SpoorHop *latest; /* the tester's own latest start, or else the earliest */
} SpoorHops;

/* Reads every step of `package`. */
SpoorHops *spoor_hops_read(SpoorLibrary *library, const char *package, GError **error);
void spoor_hops_free(SpoorHops *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorHops, spoor_hops_free)

const SpoorStep *spoor_hop_last_step(const SpoorHop *hop);

/* Whether its last event can be expected to lead where it did, and not to stay or to lead elsewhere, as to a
 * dialog that comes only once. */
bool spoor_hop_is_usual(const SpoorHops *graph, const SpoorHop *hop, bool logged_in);
