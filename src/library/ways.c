/* Dijkstra's algorithm over the shapes of screens. A hop leads from one shape to another, and carries what
 * was done on the first to prepare it, such as filling in a form or scrolling. */
#include "library/ways.h"

#include "base/hash.h"
#include "library/runs.h"
#include "path/words.h"

enum {
    STEPS_AT_ONCE = 5000,
    LONGEST_HOP = 20,
    /* What is added to a hop's length for being less likely to work again. */
    COST_BLIND = 2,          /* it has coordinates for a target */
    COST_UNUSUAL = 20,       /* its last event has also led elsewhere, as to a dialog that comes only once */
    COST_UNSEEN = 50,        /* its target is not on the screen that this way arrives at */
    COST_RETURN = 1000,      /* it goes back, so it depends on the way that led there */
    COST_OLD_START = 100000, /* the app's data may no longer be as this launch found it */
};

typedef struct Node Node;

typedef struct {
    Node *from, *to;  /* `from` is NULL for a start */
    GPtrArray *steps; /* of SpoorStep */
    guint64 content;  /* of the screen that it set out from */
    SpoorReset reset; /* of a start */
    guint64 action;   /* a hash of `from` and its last event */
    bool returns, foreign;
} Hop;

/* Where an action is expected to lead. */
typedef struct {
    gint64 run;
    const Node *to;
} Outcome;

struct Node {
    guint64 shape;
    GPtrArray *hops; /* borrowed */
    const Hop *arrival;
    int cost;
    guint order;           /* breaks ties */
    GSequenceIter *queued; /* NULL before it is reached and once it is settled */
};

typedef struct {
    SpoorLibrary *library;
    GHashTable *nodes;    /* by shape */
    GHashTable *hops;     /* by a hash of their action and their end */
    GHashTable *outcomes; /* by action */
    GPtrArray *starts;
    const Hop *latest_start;
    GSequence *queue;
} Map;

static void free_node(gpointer data)
{
    Node *node = data;
    g_ptr_array_unref(node->hops);
    g_free(node);
}

static void free_hop(gpointer data)
{
    Hop *hop = data;
    g_ptr_array_unref(hop->steps);
    g_free(hop);
}

static GPtrArray *new_steps(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)spoor_step_unref);
}

static Node *node_for(Map *map, guint64 shape)
{
    Node *node = g_hash_table_lookup(map->nodes, &shape);
    if (node == NULL) {
        node = g_new0(Node, 1);
        *node = (Node){.shape = shape, .hops = g_ptr_array_new(), .order = g_hash_table_size(map->nodes)};
        g_hash_table_insert(map->nodes, &node->shape, node);
    }
    return node;
}

static const SpoorStep *last_step(const Hop *hop)
{
    return hop->steps->pdata[hop->steps->len - 1];
}

static guint64 hash_action(guint64 place, const SpoorEvent *event)
{
    g_autofree char *selector = spoor_selector_format(&event->selector);
    return spoor_hash_text(spoor_hash_number(spoor_hash_number(SPOOR_HASH_SEED, place), event->verb),
                           selector);
}

/* A way from cleared data meets the app as a run first found it, and any other way as it was last found. */
static bool supersedes(const SpoorRun *run, gint64 earlier_run)
{
    return earlier_run != run->id || run->reset != SPOOR_RESET_CLEAR;
}

static void note_outcome(Map *map, const SpoorRun *run, const Hop *hop)
{
    const Outcome *known = g_hash_table_lookup(map->outcomes, &hop->action);
    if (known == NULL || supersedes(run, known->run))
        g_hash_table_insert(map->outcomes, g_memdup2(&hop->action, sizeof hop->action),
                            g_memdup2(&(Outcome){run->id, hop->to}, sizeof(Outcome)));
}

/* Whether the step went back: by a key, by a launch, or to an activity that lay below on `stack`, which
 * follows it. */
static bool goes_back(GPtrArray *stack, const SpoorEvent *event)
{
    const char *activity = event->hints.after.activity != NULL ? event->hints.after.activity : "";
    guint position = 0, height = spoor_event_restarts(event) ? 0 : stack->len;
    g_ptr_array_set_size(stack, (int)height);
    if (g_ptr_array_find_with_equal_func(stack, activity, g_str_equal, &position))
        g_ptr_array_set_size(stack, (int)position + 1);
    else
        g_ptr_array_add(stack, g_strdup(activity));
    return stack->len < height || event->verb == SPOOR_VERB_BACK || event->verb == SPOOR_VERB_LAUNCH;
}

/* Takes its steps. Of hops that are alike, the shortest stays. */
static const Hop *add_hop(Map *map, const SpoorRun *run, const Hop *hop)
{
    guint64 key = spoor_hash_number(spoor_hash_number(hop->action, hop->to->shape), hop->returns);
    Hop *kept = g_hash_table_lookup(map->hops, &key);
    if (kept == NULL) {
        kept = g_memdup2(hop, sizeof *hop);
        g_hash_table_insert(map->hops, g_memdup2(&key, sizeof key), kept);
        g_ptr_array_add(hop->from != NULL ? hop->from->hops : map->starts, kept);
    } else if (hop->steps->len < kept->steps->len + supersedes(run, last_step(kept)->run)) {
        g_ptr_array_unref(kept->steps);
        *kept = *hop;
    } else {
        g_ptr_array_unref(hop->steps);
    }
    return kept;
}

static bool did_nothing(const SpoorEvent *event)
{
    return event->hints.before.digest == event->hints.after.digest && event->verb != SPOOR_VERB_TYPE &&
           !spoor_verb_spec(event->verb)->intervention;
}

/* A restart in a run that cleared the app's data may rest on all that the run did before it. */
static bool starts_afresh(const SpoorRun *run, const SpoorStep *step)
{

    return spoor_event_restarts(step->event) &&
           (step->number == 1 || run->reset != SPOOR_RESET_CLEAR || spoor_event_clears_data(step->event));
}

/* NULL where no way should lead. Where another app's screen, such as a permission dialog, leads depends on
 * what brought it up, so it is a node apart for each such event. */
static Node *arrival_of(Map *map, Node *from, const SpoorStep *step)
{
    const SpoorHints *hints = &step->event->hints;
    if (hints->after.shape == 0 || step->crash != 0)
        return NULL;
    if (step->ends_in_app || from == NULL)
        return node_for(map, hints->after.shape);
    if (hints->after.shape == hints->before.shape)
        return from;
    return node_for(map, hash_action(spoor_hash_number(hints->after.shape, from->shape), step->event));
}

/* `hop` is the one under way. */
static void follow(Map *map, const SpoorRun *run, SpoorStep *step, Hop *hop)
{
    const SpoorSighting *after = &step->event->hints.after;
    Node *to = arrival_of(map, hop->from, step);
    bool start = starts_afresh(run, step);
    if (start) {
        hop->from = NULL;
        bool clears = run->reset == SPOOR_RESET_CLEAR || spoor_event_clears_data(step->event);
        hop->reset = clears ? SPOOR_RESET_CLEAR : SPOOR_RESET_RESTART;
        g_ptr_array_set_size(hop->steps, 0);
    } else if (to == hop->from && did_nothing(step->event)) {
        return;
    }
    g_ptr_array_add(hop->steps, spoor_step_ref(step));
    if (hop->steps->len > LONGEST_HOP)
        g_ptr_array_remove_index(hop->steps, 0);
    if (to == hop->from)
        return;
    if (to != NULL && (start || hop->from != NULL)) {
        hop->to = to;
        hop->action = hash_action(start ? hop->reset : hop->from->shape, step->event);
        note_outcome(map, run, hop);
        const Hop *kept = add_hop(map, run, hop);
        hop->steps = new_steps();
        if (start &&
            (map->latest_start == NULL || (!run->foreign && step->event->hints.chooser != SPOOR_BY_REPLAY)))
            map->latest_start = kept;
    }
    g_ptr_array_set_size(hop->steps, 0);
    hop->from = to;
    hop->content = after->content;
}

static bool read_run(Map *map, const SpoorRun *run, GError **error)
{
    Hop hop = {.steps = new_steps(), .foreign = run->foreign};
    g_autoptr(GPtrArray) stack = g_ptr_array_new_with_free_func(g_free);
    bool read = true;
    for (int first = 1; first <= run->last_number && read; first += STEPS_AT_ONCE) {
        g_autoptr(GPtrArray) steps =
            spoor_library_steps(map->library, run->id, first, first + STEPS_AT_ONCE - 1, error);
        read = steps != NULL;
        for (guint i = 0; read && i < steps->len; i++) {
            SpoorStep *step = steps->pdata[i];
            hop.returns = goes_back(stack, step->event);
            follow(map, run, step, &hop);
        }
    }
    g_ptr_array_unref(hop.steps);
    return read;
}

static int compare_nodes(gconstpointer left, gconstpointer right, G_GNUC_UNUSED gpointer data)
{
    const Node *a = left, *b = right;
    return a->cost != b->cost ? a->cost - b->cost : (int)a->order - (int)b->order;
}

static void relax(Map *map, const Hop *hop, int cost)
{
    Node *node = hop->to;
    if (node->arrival != NULL && (node->queued == NULL || node->cost <= cost))
        return;
    if (node->queued != NULL)
        g_sequence_remove(node->queued);
    node->arrival = hop;
    node->cost = cost;
    node->queued = g_sequence_insert_sorted(map->queue, node, compare_nodes, NULL);
}

/* `screen` is nullable. */
static int cost_of(const Map *map, const Hop *hop, const SpoorSighting *arrived, const SpoorScreen *screen)
{
    int cost = (int)hop->steps->len;
    const SpoorEvent *first = ((const SpoorStep *)hop->steps->pdata[0])->event, *last = last_step(hop)->event;
    if (hop->returns)
        cost += COST_RETURN;
    if (((const Outcome *)g_hash_table_lookup(map->outcomes, &hop->action))->to != hop->to)
        cost += COST_UNUSUAL;
    if (last->verb == SPOOR_VERB_SWIPE ||
        (spoor_event_is_tap(last) && spoor_selector_is_empty(&last->selector)))
        cost += COST_BLIND;
    if (hop->content != arrived->content && screen != NULL && !spoor_selector_is_empty(&first->selector) &&
        spoor_locate(screen, &first->selector, NULL).how != SPOOR_LOCATED_EXACTLY)
        cost += COST_UNSEEN;
    return cost;
}

static SpoorPath *way_to(const Node *node, const char *package, const char *activity)
{
    SpoorPath *path = spoor_path_new(package, SPOOR_RESET_RESTART);
    for (; node != NULL; node = node->arrival->from) {
        const Hop *hop = node->arrival;
        for (guint i = 0; i < hop->steps->len; i++)
            g_ptr_array_insert(path->events, (int)i,
                               spoor_event_copy(((const SpoorStep *)hop->steps->pdata[i])->event));
        path->foreign |= hop->foreign;
        path->reset = hop->reset;
    }
    g_ptr_array_add(path->events, spoor_event_new(SPOOR_VERB_EXPECT, activity, NULL));
    return path;
}

static GPtrArray *search(Map *map, const char *package)
{
    GPtrArray *ways = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_path_free);
    g_autoptr(GHashTable) reached = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < map->starts->len; i++)
        relax(map, map->starts->pdata[i], COST_OLD_START);
    if (map->latest_start != NULL)
        relax(map, map->latest_start, 0);
    while (!g_sequence_is_empty(map->queue)) {
        Node *node = g_sequence_get(g_sequence_get_begin_iter(map->queue));
        g_sequence_remove(g_steal_pointer(&node->queued));
        const SpoorStep *step = last_step(node->arrival);
        const SpoorSighting *arrived = &step->event->hints.after;
        if (step->ends_in_app && arrived->activity != NULL && *arrived->activity != '\0' &&
            g_hash_table_add(reached, arrived->activity))
            g_ptr_array_add(ways, way_to(node, package, arrived->activity));
        g_autoptr(SpoorScreen) screen = spoor_library_screen(map->library, arrived->digest);
        for (guint i = 0; i < node->hops->len; i++)
            relax(map, node->hops->pdata[i],
                  node->cost + cost_of(map, node->hops->pdata[i], arrived, screen));
    }
    return ways;
}

GPtrArray *spoor_library_shortest_ways(SpoorLibrary *library, const char *package, GError **error)
{
    g_autoptr(GHashTable) nodes = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_node);
    g_autoptr(GHashTable) hops = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, free_hop);
    g_autoptr(GHashTable) outcomes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
    g_autoptr(GPtrArray) starts = g_ptr_array_new();
    g_autoptr(GSequence) queue = g_sequence_new(NULL);
    Map map = {.library = library,
               .nodes = nodes,
               .hops = hops,
               .outcomes = outcomes,
               .starts = starts,
               .queue = queue};
    g_autoptr(GPtrArray) runs = spoor_library_runs(library, package, 0, error);
    if (runs == NULL)
        return NULL;
    for (guint i = runs->len; i > 0; i--)
        if (!read_run(&map, runs->pdata[i - 1], error))
            return NULL;
    return search(&map, package);
}
