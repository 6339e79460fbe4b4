#include "graph/graph.h"

#include "base/hash.h"

static const float AGING = 0.7F;

struct SpoorGraph {
    GHashTable *nodes;
    GPtrArray *in_order; /* the same nodes */
    GHashTable *edges;   /* by a hash of their key and their node's */
    GDestroyNotify free_node_data, free_edge_data;
};

SpoorGraph *spoor_graph_new(GDestroyNotify free_node_data, GDestroyNotify free_edge_data)
{
    SpoorGraph *graph = g_new(SpoorGraph, 1);
    *graph = (SpoorGraph){.nodes = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
                          .edges = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free),
                          .in_order = g_ptr_array_new(),
                          .free_node_data = free_node_data,
                          .free_edge_data = free_edge_data};
    return graph;
}

static void clear_node(G_GNUC_UNUSED void *key, void *value, void *data)
{
    const SpoorGraph *graph = data;
    SpoorNode *node = value;
    for (guint i = 0; i < node->edges->len && graph->free_edge_data != NULL; i++)
        g_clear_pointer(&((SpoorGraphEdge *)node->edges->pdata[i])->data, graph->free_edge_data);
    if (graph->free_node_data != NULL)
        g_clear_pointer(&node->data, graph->free_node_data);
    g_ptr_array_unref(node->edges);
}

void spoor_graph_free(SpoorGraph *graph)
{
    g_hash_table_foreach(graph->nodes, clear_node, graph);
    g_hash_table_unref(graph->nodes);
    g_ptr_array_unref(graph->in_order);
    g_hash_table_unref(graph->edges);
    g_free(graph);
}

guint spoor_graph_size(const SpoorGraph *graph)
{
    return g_hash_table_size(graph->nodes);
}

SpoorNode *spoor_graph_find(const SpoorGraph *graph, guint64 key)
{
    return g_hash_table_lookup(graph->nodes, &key);
}

SpoorNode *spoor_graph_node(SpoorGraph *graph, guint64 key)
{
    SpoorNode *node = spoor_graph_find(graph, key);
    if (node == NULL) {
        node = g_new(SpoorNode, 1);
        *node = (SpoorNode){.key = key, .edges = g_ptr_array_new()};
        g_hash_table_insert(graph->nodes, &node->key, node);
        g_ptr_array_add(graph->in_order, node);
    }
    return node;
}

SpoorNode *spoor_graph_node_at(const SpoorGraph *graph, guint position)
{
    return position < graph->in_order->len ? graph->in_order->pdata[position] : NULL;
}

static guint64 hash_edge(const SpoorNode *from, guint64 key)
{
    return spoor_hash_number(spoor_hash_number(SPOOR_HASH_SEED, from->key), key);
}

SpoorGraphEdge *spoor_graph_find_edge(const SpoorGraph *graph, const SpoorNode *from, guint64 key)
{
    return g_hash_table_lookup(graph->edges, &(guint64){hash_edge(from, key)});
}

SpoorGraphEdge *spoor_graph_edge(SpoorGraph *graph, SpoorNode *from, guint64 key)
{
    guint64 both = hash_edge(from, key);
    SpoorGraphEdge *edge = g_hash_table_lookup(graph->edges, &both);
    if (edge == NULL) {
        edge = g_new(SpoorGraphEdge, 1);
        *edge = (SpoorGraphEdge){.key = key};
        g_hash_table_insert(graph->edges, g_memdup2(&both, sizeof both), edge);
        g_ptr_array_add(from->edges, edge);
    }
    return edge;
}

void spoor_outcomes_add(SpoorOutcomes *outcomes, SpoorNode *to, float weight)
{
    outcomes->total += weight;
    if (to == NULL)
        return;
    int slot = 0; /* that of `to`, or else the lightest */
    for (int i = 1; i < SPOOR_MAX_DESTINATIONS && outcomes->to[slot] != to; i++)
        if (outcomes->to[i] == to || outcomes->weight[i] < outcomes->weight[slot])
            slot = i;
    if (outcomes->to[slot] != to)
        outcomes->weight[slot] = 0;
    outcomes->weight[slot] += weight;
    outcomes->to[slot] = to;
}

void spoor_outcomes_add_latest(SpoorOutcomes *outcomes, SpoorNode *to)
{
    outcomes->total *= AGING;
    for (int i = 0; i < SPOOR_MAX_DESTINATIONS; i++)
        outcomes->weight[i] *= AGING;
    spoor_outcomes_add(outcomes, to, 1);
}
