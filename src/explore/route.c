#include "explore/route.h"

#include "base/hash.h"
#include "explore/worth.h"
#include "screen/activity.h"

/* Costs are in taps. */
static const double TYPE_COST = 2;
static const double ONE_WAY_COST = 8; /* logging in or out shuts off what is left on this side */
static const double DETOUR_COST = 3;
static const double MIN_CHANCE = 0.12;
static const double COST_WEIGHT = 2.5; /* a way out usually calls for a way back */

enum {
    REST_STEPS = 6, /* a tap that seemed to do nothing is left alone this long, in case it is slow */
    BATCH = 4,
    OFF_TRAIL = -1,
    NO_NODE = -1,
};

typedef struct {
    SpoorView *view;
    double cost;
    int depth; /* in the trail, or OFF_TRAIL */
    int previous;
    SpoorAction *via;
} Node;

typedef struct {
    SpoorSearch *search;
    GArray *nodes;
    GSequence *frontier; /* of positions in `nodes`, the cheapest first */
} Walk;

static Node *node_at(const Walk *walk, int position)
{
    return &g_array_index(walk->nodes, Node, position);
}

static int compare_nodes(const void *a, const void *b, void *walk)
{
    double difference = node_at(walk, GPOINTER_TO_INT(a))->cost - node_at(walk, GPOINTER_TO_INT(b))->cost;
    return difference < 0 ? -1 : difference > 0 ? 1 : GPOINTER_TO_INT(a) - GPOINTER_TO_INT(b);
}

static void reach(Walk *walk, Node node)
{
    SpoorView *view = node.view;
    guint search = walk->search->graph->searches;
    if (view->search == search && node_at(walk, (int)view->node)->cost <= node.cost)
        return;
    view->search = search;
    view->node = walk->nodes->len;
    g_array_append_val(walk->nodes, node);
    g_sequence_insert_sorted(walk->frontier, GINT_TO_POINTER(view->node), compare_nodes, walk);
}

static void walk_start(Walk *walk, SpoorSearch *search)
{
    *walk = (Walk){search, g_array_new(FALSE, FALSE, sizeof(Node)), g_sequence_new(NULL)};
    search->graph->searches++;
    search->views_seen = 0;
    SpoorView *here = spoor_graph_trail_view(search->graph, 0);
    if (here != NULL)
        reach(walk, (Node){here, 0, 0, NO_NODE, NULL});
    reach(walk, (Node){search->graph->anywhere, 0, OFF_TRAIL, NO_NODE, NULL});
}

static void walk_clear(Walk *walk)
{
    g_array_unref(walk->nodes);
    g_sequence_free(walk->frontier);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)

/* The cheapest node that has not been looked at, or NO_NODE. */
static int walk_next(Walk *walk)
{
    SpoorSearch *search = walk->search;
    while (!g_sequence_is_empty(walk->frontier) && search->views_seen < search->max_views) {
        GSequenceIter *first = g_sequence_get_begin_iter(walk->frontier);
        int position = GPOINTER_TO_INT(g_sequence_get(first));
        g_sequence_remove(first);
        const SpoorView *view = node_at(walk, position)->view;
        if (view->node == (guint)position &&
            !spoor_guard_forbids_activity(search->guard, view->activity->name)) {
            search->views_seen++;
            return position;
        }
    }
    return NO_NODE;
}

static double cost_of(const SpoorSearch *search, const SpoorAction *action)
{
    if (action->grave || (action->leads_to != NULL && action->leads_to->has_login))
        return ONE_WAY_COST;
    return action->role == SPOOR_ROLE_LAUNCH  ? search->launch_cost
           : action->role == SPOOR_ROLE_FIELD ? TYPE_COST
                                              : 1;
}

static bool is_usable(const SpoorSearch *search, const SpoorOption *option)
{
    const SpoorAction *action = option->action;
    if (action->role == SPOOR_ROLE_LAUNCH)
        return search->launch_cost > 0;
    return option->open && action->bias > 0 &&
           action->refused_at != spoor_guard_revision(search->guard) + 1 &&
           (action->leads_to == NULL || !spoor_guard_forbids_activity(search->guard, action->leads_to->name));
}

static void follow(Walk *walk, int from, SpoorAction *action, SpoorView *to, double chance)
{
    const SpoorGraph *graph = walk->search->graph;
    Node node = *node_at(walk, from);
    if (to == NULL || chance < MIN_CHANCE)
        return;
    if (to == graph->below) {
        to = node.depth != OFF_TRAIL ? spoor_graph_trail_view(graph, ++node.depth) : NULL;
        if (to == NULL)
            return;
        to = to->resumes != NULL ? to->resumes : to;
    } else if (to->activity != node.view->activity) {
        node.depth = OFF_TRAIL;
    }
    reach(walk, (Node){to, node.cost + cost_of(walk->search, action) + DETOUR_COST * (1 / chance - 1),
                       node.depth, from, action});
}

static void follow_outcomes(Walk *walk, int from, SpoorAction *action, const SpoorOutcomes *outcomes,
                            double trust)
{
    for (int i = 0; i < SPOOR_OUTCOME_COUNT && outcomes->to[i] != NULL; i++)
        follow(walk, from, action, outcomes->to[i], trust * outcomes->weight[i] / outcomes->total);
}

/* An option that was never taken in this view probably does what it does elsewhere. */
static void follow_guess(Walk *walk, int from, SpoorAction *action)
{
    const Node *node = node_at(walk, from);
    const SpoorGraph *graph = walk->search->graph;
    const SpoorView *view = node->view;
    if (action->role == SPOOR_ROLE_BACK_KEY) {
        bool stacked = node->depth != OFF_TRAIL && spoor_graph_trail_view(graph, node->depth + 1) != NULL;
        if (view->popup || !stacked)
            follow(walk, from, action, view->opener, view->popup ? 0.9 : 0.6);
        if (stacked && (!view->popup || view->opener == NULL))
            follow(walk, from, action, graph->below, 0.95);
    } else if (action->role != SPOOR_ROLE_SCROLL_ON && action->role != SPOOR_ROLE_SCROLL_BACK) {
        follow_outcomes(walk, from, action, &action->outcomes, 0.8);
    }
}

static void expand(Walk *walk, int position, const SpoorOption *option)
{
    if (option->outcomes.total > 0)
        follow_outcomes(walk, position, option->action, &option->outcomes, 1);
    else
        follow_guess(walk, position, option->action);
}

static GArray *legs_to(const Walk *walk, int position)
{
    GArray *legs = g_array_new(FALSE, FALSE, sizeof(SpoorMove));
    for (const Node *node = node_at(walk, position); node->via != NULL;
         node = node_at(walk, node->previous)) {
        SpoorMove leg = {node_at(walk, node->previous)->view, node->via};
        g_array_prepend_val(legs, leg);
    }
    return legs;
}

/* What the option is expected to find for each event that it costs. */
static double rate_of(const SpoorSearch *search, const Node *node, const SpoorOption *option)
{
    const SpoorAction *action = option->action;
    if (node->view->asks_permission && node->via != NULL)
        return 0; /* it is answered on arrival */
    guint64 noise = spoor_hash_number(spoor_hash_number(search->salt, action->key), action->tries);
    double worth = spoor_worth(search->graph, node->view, option) * (1 - (double)(noise >> 24 & 0xff) / 1700);
    if (action->set == SPOOR_SET_DEAD && action->role != SPOOR_ROLE_SURFACE &&
        search->step - action->last_step < REST_STEPS)
        worth /= 1000;
    return worth / cost_of(search, action);
}

/* The best rates of one view, in falling order. */
typedef struct {
    double rates[BATCH];
    SpoorAction *best;
} Batch;

static void batch_add(Batch *batch, SpoorAction *action, double rate)
{
    if (rate > batch->rates[0])
        batch->best = action;
    for (int i = 0; i < BATCH && rate > batch->rates[BATCH - 1]; i++) {
        double lower = MIN(rate, batch->rates[i]);
        batch->rates[i] = MAX(rate, batch->rates[i]);
        rate = lower;
    }
}

/* A way serves all the work that waits at its end, so a far view with much to do beats a near one with
 * little. */
static double batch_score(const Batch *batch, double way)
{
    double score = 0, sum = 0;
    for (int i = 0; i < BATCH; i++) {
        sum += batch->rates[i];
        score = MAX(score, sum / (COST_WEIGHT * way + i + 1));
    }
    return score;
}

GArray *spoor_route_to_work(SpoorSearch *search)
{
    g_auto(Walk) walk = {0};
    walk_start(&walk, search);
    SpoorMove work = {0};
    int best = NO_NODE;
    search->score = 0;
    for (int position = walk_next(&walk); position != NO_NODE; position = walk_next(&walk)) {
        Node node = *node_at(&walk, position);
        if (spoor_worth_ceiling(search->graph) * BATCH / (COST_WEIGHT * node.cost + BATCH) <= search->score)
            break;
        Batch batch = {0};
        for (guint i = 0; i < node.view->options->len; i++) {
            const SpoorOption *option = &g_array_index(node.view->options, SpoorOption, i);
            if (is_usable(search, option)) {
                batch_add(&batch, option->action, rate_of(search, &node, option));
                expand(&walk, position, option);
            }
        }
        double score = batch_score(&batch, node.cost);
        if (score > search->score) {
            search->score = score;
            work = (SpoorMove){node.view, batch.best};
            best = position;
        }
    }
    return best != NO_NODE ? g_array_append_val(legs_to(&walk, best), work) : NULL;
}

GArray *spoor_route_to_activity(SpoorSearch *search, const char *pattern)
{
    g_auto(Walk) walk = {0};
    walk_start(&walk, search);
    for (int position = walk_next(&walk); position != NO_NODE; position = walk_next(&walk)) {
        const SpoorView *view = node_at(&walk, position)->view;
        if (node_at(&walk, position)->via != NULL && spoor_activity_matches(pattern, view->activity->name))
            return legs_to(&walk, position);
        for (guint i = 0; i < view->options->len; i++)
            if (is_usable(search, &g_array_index(view->options, SpoorOption, i)))
                expand(&walk, position, &g_array_index(view->options, SpoorOption, i));
    }
    return NULL;
}
