#include "graph/search.h"

#include <math.h>

typedef struct {
    SpoorWay way;
    guint order;           /* settles ties */
    GSequenceIter *queued; /* NULL once the way is final */
} Candidate;

struct SpoorSearch {
    SpoorCostFunc cost;
    void *data;
    GHashTable *best; /* a set of Candidate, one for each node and variant */
    GSequence *queue; /* of those that are not final, the cheapest first */
    guint found;
    const SpoorWay *last; /* nullable */
};

static guint hash_destination(const void *candidate)
{
    const SpoorWay *way = &((const Candidate *)candidate)->way;
    return g_direct_hash(way->node) + (guint)way->variant;
}

static gboolean same_destination(const void *left, const void *right)
{
    const Candidate *a = left, *b = right;
    return a->way.node == b->way.node && a->way.variant == b->way.variant;
}

static int compare_costs(const void *left, const void *right, G_GNUC_UNUSED void *data)
{
    const Candidate *a = left, *b = right;
    if (a->way.cost != b->way.cost)
        return a->way.cost < b->way.cost ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

SpoorSearch *spoor_search_new(SpoorCostFunc cost, void *data)
{
    SpoorSearch *search = g_new(SpoorSearch, 1);
    *search = (SpoorSearch){.cost = cost,
                            .data = data,
                            .best = g_hash_table_new_full(hash_destination, same_destination, g_free, NULL),
                            .queue = g_sequence_new(NULL)};
    return search;
}

void spoor_search_free(SpoorSearch *search)
{
    g_sequence_free(search->queue);
    g_hash_table_unref(search->best);
    g_free(search);
}

static void consider(SpoorSearch *search, SpoorWay way)
{
    Candidate candidate = {.way = way, .order = search->found++};
    const Candidate *rival = g_hash_table_lookup(search->best, &candidate);
    if (rival != NULL && (rival->queued == NULL || rival->way.cost <= way.cost))
        return;
    if (rival != NULL)
        g_sequence_remove(rival->queued);
    Candidate *kept = g_memdup2(&candidate, sizeof candidate);
    kept->queued = g_sequence_insert_sorted(search->queue, kept, compare_costs, NULL);
    g_hash_table_add(search->best, kept);
}

void spoor_search_start(SpoorSearch *search, SpoorWay start)
{
    consider(search, start);
}

void spoor_search_follow(SpoorSearch *search, void *via, const SpoorOutcomes *outcomes)
{
    const SpoorWay *from = search->last;
    for (int i = 0; i < SPOOR_MAX_DESTINATIONS && outcomes->to[i] != NULL; i++) {
        SpoorWay way = {.previous = from, .via = via, .node = outcomes->to[i], .variant = from->variant};
        double cost = search->cost(&way, outcomes->weight[i] / outcomes->total, search->data);
        way.cost = from->cost + cost;
        if (isfinite(cost))
            consider(search, way);
    }
}

const SpoorWay *spoor_search_next(SpoorSearch *search)
{
    for (guint i = 0; search->last != NULL && i < search->last->node->edges->len; i++) {
        const SpoorGraphEdge *edge = search->last->node->edges->pdata[i];
        spoor_search_follow(search, edge->data, &edge->outcomes);
    }
    search->last = NULL;
    if (!g_sequence_is_empty(search->queue)) {
        Candidate *cheapest = g_sequence_get(g_sequence_get_begin_iter(search->queue));
        g_sequence_remove(g_steal_pointer(&cheapest->queued));
        search->last = &cheapest->way;
    }
    return search->last;
}
