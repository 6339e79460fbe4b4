/* Dijkstra's algorithm over an app's hops, in which a screen counts twice: logged out, and logged in. */
#include "library/ways.h"

#include "library/hops.h"

/* What is added to a hop's length for being less likely to work again. */
enum {
    COST_BLIND = 2,    /* it has coordinates for a target */
    COST_UNUSUAL = 20, /* see spoor_hop_is_usual() */
    COST_UNSEEN = 50,  /* its target is not on the screen that this way arrives at */
    COST_RETURN = 1000,
    COST_OTHER_DATA = 20000,  /* it rests on data that this way may lack: a login, or what a restart shows */
    COST_OLD_START = 1000000, /* the app's data may no longer be as this launch found it */
};

typedef struct Visit Visit;
struct Visit {
    const SpoorHop *arrival; /* NULL until it is reached */
    const Visit *previous;   /* NULL after a start */
    bool logged_in;
    gint64 cost;
    GSequenceIter *queued; /* NULL before it is reached and once it is settled */
};

typedef struct {
    SpoorLibrary *library;
    const SpoorHops *graph;
    const SpoorStop *shunned; /* nullable */
    Visit *visits;            /* two for each stop */
    GPtrArray *settled;       /* of Visit, the nearest first */
    GSequence *queue;
    bool is_fallback;
} Search;

typedef struct {
    SpoorLibrary *library;
    const char *package;
    GPtrArray *ways;
    GHashTable *reached; /* the activities that they lead to */
} Harvest;

static void search_clear(Search *search)
{
    g_free(search->visits);
    g_ptr_array_unref(search->settled);
    g_sequence_free(search->queue);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static int compare_visits(gconstpointer left, gconstpointer right, G_GNUC_UNUSED gpointer data)
{
    const Visit *a = left, *b = right;
    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost) : (a > b) - (a < b);
}

static void relax(Search *search, const Visit *previous, const SpoorHop *hop, gint64 cost)
{
    bool logged_in = previous != NULL ? previous->logged_in || hop->logs_in : hop->logged_in;
    Visit *visit = &search->visits[2 * hop->to->index + logged_in];
    if (hop->to == search->shunned ||
        (visit->arrival != NULL && (visit->queued == NULL || visit->cost <= cost)))
        return;
    if (visit->queued != NULL)
        g_sequence_remove(visit->queued);
    *visit = (Visit){hop, previous, logged_in, cost};
    visit->queued = g_sequence_insert_sorted(search->queue, visit, compare_visits, NULL);
}

static const SpoorEvent *event_of(const SpoorHop *hop, guint position)
{
    return ((const SpoorStep *)hop->steps->pdata[position])->event;
}

static const SpoorSighting *end_of(const SpoorHop *hop)
{
    return &spoor_hop_last_step(hop)->event->hints.after;
}

/* `screen` (nullable) is the one that `visit` arrives at. */
static int cost_of(const Search *search, const Visit *visit, const SpoorScreen *screen, const SpoorHop *hop)
{
    int cost = (int)hop->steps->len;
    const SpoorEvent *first = event_of(hop, 0), *last = spoor_hop_last_step(hop)->event;
    if (hop->returns)
        cost += COST_RETURN;
    if ((hop->logged_in && !visit->logged_in) || (spoor_event_restarts(last) && !hop->whole))
        cost += COST_OTHER_DATA;
    /* An activity that comes while a field is filled in is more likely the late work of an earlier step. */
    if (!spoor_hop_is_usual(search->graph, hop, visit->logged_in) ||
        (last->verb == SPOOR_VERB_TYPE && last->hints.effect == SPOOR_EFFECT_ACTIVITY))
        cost += COST_UNUSUAL;
    if (last->verb == SPOOR_VERB_SWIPE ||
        (spoor_event_is_tap(last) && spoor_selector_is_empty(&last->selector)))
        cost += COST_BLIND;
    if (hop->content != end_of(visit->arrival)->content && screen != NULL &&
        !spoor_selector_is_empty(&first->selector) &&
        spoor_locate(screen, &first->selector, NULL).how != SPOOR_LOCATED_EXACTLY)
        cost += COST_UNSEEN;
    return cost;
}

/* A fallback has every other start for a last resort. */
static Search search_from(SpoorLibrary *library, const SpoorHops *graph, const SpoorHop *start,
                          const SpoorStop *shunned, bool is_fallback)
{
    Search search = {library,           graph,
                     shunned,           g_new0(Visit, 2 * (gsize)g_hash_table_size(graph->stops)),
                     g_ptr_array_new(), g_sequence_new(NULL),
                     is_fallback};
    relax(&search, NULL, start, 0);
    for (guint i = graph->starts->len; is_fallback && i > 0; i--)
        relax(&search, NULL, graph->starts->pdata[i - 1], COST_OLD_START);
    while (!g_sequence_is_empty(search.queue)) {
        Visit *visit = g_sequence_get(g_sequence_get_begin_iter(search.queue));
        g_sequence_remove(g_steal_pointer(&visit->queued));
        g_ptr_array_add(search.settled, visit);
        g_autoptr(SpoorScreen) screen = spoor_library_screen(library, end_of(visit->arrival)->digest);
        const GPtrArray *hops = visit->arrival->to->hops;
        for (guint i = 0; i < hops->len; i++)
            relax(&search, visit, hops->pdata[i],
                  visit->cost + cost_of(&search, visit, screen, hops->pdata[i]));
    }
    return search;
}

/* Puts the steps of the way to `visit` in front of those that `path` has, and gives the way's start. */
static const SpoorHop *prepend_way(SpoorPath *path, const Visit *visit)
{
    for (;; visit = visit->previous) {
        const SpoorHop *hop = visit->arrival;
        for (guint i = 0; i < hop->steps->len; i++)
            g_ptr_array_insert(path->events, (int)i, spoor_event_copy(event_of(hop, i)));
        path->foreign |= hop->foreign;
        if (visit->previous == NULL)
            return hop;
    }
}

/* The number of events of the way to `visit`, if none but its launch can be taken on the screen where it
 * ends; else 0. Marked optional, such a way does no harm where a launch leads there at once. */
static guint length_if_skippable(SpoorLibrary *library, const Visit *visit)
{
    const SpoorSighting *end = end_of(visit->arrival);
    g_autoptr(SpoorScreen) screen = spoor_library_screen(library, end->digest);
    guint length = 1;
    for (; visit->previous != NULL; visit = visit->previous) {
        for (guint i = 0; i < visit->arrival->steps->len; i++, length++) {
            const SpoorEvent *event = event_of(visit->arrival, i);
            bool elsewhere = g_strcmp0(event->hints.before.activity, end->activity) != 0;
            if (screen == NULL || event->verb == SPOOR_VERB_LAUNCH || event->verb == SPOOR_VERB_STOP ||
                (!elsewhere && event->verb != SPOOR_VERB_WAIT &&
                 (spoor_selector_is_empty(&event->selector) ||
                  spoor_locate(screen, &event->selector, &event->hints.widget).widget != NULL)))
                return 0;
        }
    }
    return length;
}

/* The visit at which the way to `visit` has just logged in, or NULL. */
static const Visit *login_before(const Visit *visit)
{
    while (visit->previous != NULL && visit->previous->logged_in)
        visit = visit->previous;
    return visit->logged_in && visit->previous != NULL ? visit : NULL;
}

/* A way that keeps the app's data must work whether or not it has been walked before, so what needs doing
 * only once is optional: the `gate` (nullable) that leads to its start, or else its own login. */
static SpoorPath *way_to(const Harvest *harvest, const Visit *visit, const Visit *gate)
{
    SpoorPath *path = spoor_path_new(harvest->package, SPOOR_RESET_RESTART);
    path->reset = prepend_way(path, visit)->reset;
    if (gate != NULL) {
        g_ptr_array_remove_index(path->events, 0);
        prepend_way(path, gate);
        g_array_set_size(((SpoorEvent *)path->events->pdata[0])->arguments, 0);
    }
    const Visit *passed = gate != NULL ? gate : login_before(visit);
    guint length = passed != NULL && path->reset == SPOOR_RESET_RESTART
                       ? length_if_skippable(harvest->library, passed)
                       : 0;
    for (guint i = 1; i < length; i++)
        ((SpoorEvent *)path->events->pdata[i])->optional = true;
    g_ptr_array_add(path->events, spoor_event_new(SPOOR_VERB_EXPECT, end_of(visit->arrival)->activity, NULL));
    return path;
}

/* Adds the ways that cost less than `limit`, to activities that have none yet. */
static void reap(const Harvest *harvest, const Search *search, const Visit *gate, gint64 limit)
{
    for (guint i = 0; i < search->settled->len; i++) {
        const Visit *visit = search->settled->pdata[i];
        char *activity = end_of(visit->arrival)->activity;
        if (visit->cost >= limit)
            return;
        if (!spoor_hop_last_step(visit->arrival)->ends_in_app || activity == NULL || *activity == '\0' ||
            !g_hash_table_add(harvest->reached, activity))
            continue;
        SpoorPath *way = way_to(harvest, visit, gate);
        if (search->is_fallback && way->reset == SPOOR_RESET_RESTART)
            g_ptr_array_add(way->tags, g_strdup(SPOOR_OLD_START_TAG));
        g_ptr_array_add(harvest->ways, way);
    }
}

/* Some apps open on another screen once a login or a welcome has been passed. The way through such a gate,
 * from the first start to the screen of the latest other one, which `inside` gets; NULL if there is none. */
static const Visit *find_gate(const Search *from_first, const SpoorHop **inside)
{
    const SpoorHops *graph = from_first->graph;
    const SpoorHop *start = graph->latest;
    for (guint i = graph->starts->len; i > 0 && start->to == graph->first->to; i--)
        start = graph->starts->pdata[i - 1];
    for (guint i = 0; i < from_first->settled->len && start->reset == SPOOR_RESET_RESTART; i++) {
        const Visit *visit = from_first->settled->pdata[i];
        if (visit->arrival->to == start->to && visit->previous != NULL && visit->cost < COST_OTHER_DATA &&
            length_if_skippable(from_first->library, visit) > 0) {
            *inside = start;
            return visit;
        }
    }
    return NULL;
}

GPtrArray *spoor_library_shortest_ways(SpoorLibrary *library, const char *package, GError **error)
{
    g_autoptr(SpoorHops) graph = spoor_hops_read(library, package, error);
    if (graph == NULL)
        return NULL;
    g_autoptr(GHashTable) reached = g_hash_table_new(g_str_hash, g_str_equal);
    Harvest harvest = {library, package, g_ptr_array_new_with_free_func((GDestroyNotify)spoor_path_free),
                       reached};
    if (graph->first == NULL)
        return harvest.ways;
    g_auto(Search) from_first = search_from(library, graph, graph->first, NULL, true);
    const SpoorHop *start = graph->latest;
    const Visit *gate = start->reset == SPOOR_RESET_RESTART ? find_gate(&from_first, &start) : NULL;
    /* No way goes back out through the gate, as by logging out. */
    g_auto(Search) from_latest =
        search_from(library, graph, start, gate != NULL ? graph->first->to : NULL, false);
    const gint64 limits[] = {COST_RETURN, G_MAXINT64};
    for (gsize i = 0; i < G_N_ELEMENTS(limits); i++) {
        reap(&harvest, &from_latest, gate, limits[i]);
        reap(&harvest, &from_first, NULL, limits[i]);
    }
    return harvest.ways;
}
