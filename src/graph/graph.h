/* A directed graph. Nodes and edges are found by key, and an edge counts where it has led. What they stand
 * for is the caller's business. No I/O; one thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    guint64 key;
    GPtrArray *edges; /* of SpoorGraphEdge, in the order they were added */
    void *data;
} SpoorNode;

enum {
    SPOOR_MAX_DESTINATIONS = 3
};

/* Where something has led. Only the heaviest destinations are kept. The rest of `total` led nowhere. */
typedef struct {
    SpoorNode *to[SPOOR_MAX_DESTINATIONS]; /* NULL past the last */
    float weight[SPOOR_MAX_DESTINATIONS];
    float total;
} SpoorOutcomes;

typedef struct {
    guint64 key;
    SpoorOutcomes outcomes;
    void *data;
} SpoorGraphEdge;

typedef struct SpoorGraph SpoorGraph;

/* The graph owns its nodes and edges, which last as long as it does. The two functions are nullable, and free
 * their `data`. */
SpoorGraph *spoor_graph_new(GDestroyNotify free_node_data, GDestroyNotify free_edge_data);
void spoor_graph_free(SpoorGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorGraph, spoor_graph_free)

guint spoor_graph_size(const SpoorGraph *graph);

/* NULL if there is no such node or edge. */
SpoorNode *spoor_graph_find(const SpoorGraph *graph, guint64 key);
SpoorGraphEdge *spoor_graph_find_edge(const SpoorGraph *graph, const SpoorNode *from, guint64 key);

/* In the order they were added; NULL past the last. */
SpoorNode *spoor_graph_node_at(const SpoorGraph *graph, guint position);

/* These two find what is there, or else add it, with NULL for `data`. An edge's key is its own within its
 * node. */
SpoorNode *spoor_graph_node(SpoorGraph *graph, guint64 key);
SpoorGraphEdge *spoor_graph_edge(SpoorGraph *graph, SpoorNode *from, guint64 key);

/* Counts a result. `to` is NULL for one that led nowhere. */
void spoor_outcomes_add(SpoorOutcomes *outcomes, SpoorNode *to, float weight);

/* Counts a result with the weight 1, and lets the earlier ones weigh less. */
void spoor_outcomes_add_latest(SpoorOutcomes *outcomes, SpoorNode *to);
