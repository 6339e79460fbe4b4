/* A search over an app's hops. A way's variant tells whether it has logged in. */
#include "curate/ways.h"

#include <math.h>

#include "curate/hops.h"
#include "graph/search.h"
#include "library/pages.h"
#include "screen/activity.h"
#include "screen/title.h"

/* What is added to a hop's length for being less likely to work again. */
enum {
    COST_BLIND = 2,     /* it has coordinates for a target */
    COST_UNUSUAL = 20,  /* see spoor_hop_is_usual() */
    COST_UNSEEN = 50,   /* its target is not on the screen that this way arrives at */
    COST_BY_HAND = 200, /* a replay would stop and ask a person */
    COST_RETURN = 1000,
    COST_OTHER_DATA = 20000,  /* it rests on data that this way may lack: a login, or what a restart shows */
    COST_OLD_START = 1000000, /* the app's data may no longer be as this launch found it */
};

typedef struct {
    SpoorLibrary *library;
    const SpoorHops *graph;
    const SpoorNode *avoided; /* nullable */
    bool is_fallback;         /* it has every other start for a last resort */

    SpoorSearch *search;
    GPtrArray *ways;     /* of SpoorWay, the cheapest first */
    SpoorScreen *screen; /* where the last of them ends; nullable */
} Search;

typedef struct {
    SpoorLibrary *library;
    const char *package;
    GPtrArray *paths;
    GHashTable *reached;     /* the ids of the pages that they lead to */
    GHashTable *page_counts; /* of each activity */
} Extraction;

static void search_clear(Search *search)
{
    g_ptr_array_unref(search->ways);
    spoor_search_free(search->search);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static const SpoorEvent *event_of(const SpoorHop *hop, guint position)
{
    return ((const SpoorStep *)hop->steps->pdata[position])->event;
}

static const SpoorSighting *end_of(const SpoorWay *way)
{
    return &spoor_hop_last_step(way->via)->event->hints.after;
}

static double price_hop(SpoorWay *way, G_GNUC_UNUSED double chance, void *data)
{
    const Search *search = data;
    const SpoorHop *hop = way->via;
    bool logged_in = way->previous->variant;
    if (hop->to == search->avoided)
        return INFINITY;
    way->variant |= hop->logs_in;
    int cost = (int)hop->steps->len;
    const SpoorEvent *first = event_of(hop, 0), *last = spoor_hop_last_step(hop)->event;
    for (guint i = 0; i < hop->steps->len; i++)
        cost += event_of(hop, i)->verb == SPOOR_VERB_MANUAL ? COST_BY_HAND : 0;
    if (hop->returns)
        cost += COST_RETURN;
    if ((hop->logged_in && !logged_in) || (spoor_event_restarts(last) && !hop->whole))
        cost += COST_OTHER_DATA;
    /* An activity that comes while a field is filled in is more likely the late work of an earlier step. */
    if (!spoor_hop_is_usual(search->graph, hop, logged_in) ||
        (last->verb == SPOOR_VERB_TYPE && last->hints.effect == SPOOR_EFFECT_ACTIVITY))
        cost += COST_UNUSUAL;
    if (last->verb == SPOOR_VERB_SWIPE ||
        (spoor_event_is_tap(last) && spoor_selector_is_empty(&last->selector)))
        cost += COST_BLIND;
    if (hop->content != end_of(way->previous)->content && search->screen != NULL &&
        !spoor_selector_is_empty(&first->selector) &&
        spoor_locate(search->screen, &first->selector, NULL).how != SPOOR_LOCATED_EXACTLY)
        cost += COST_UNSEEN;
    return cost;
}

static void add_start(const Search *search, const SpoorHop *start, double cost)
{
    spoor_search_start(
        search->search,
        (SpoorWay){.via = (void *)start, .node = start->to, .variant = start->logged_in, .cost = cost});
}

static void search_from(Search *search, const SpoorHop *start)
{
    search->search = spoor_search_new(price_hop, search);
    search->ways = g_ptr_array_new();
    if (start->to != search->avoided)
        add_start(search, start, 0);
    for (guint i = search->graph->starts->len; search->is_fallback && i > 0; i--)
        add_start(search, search->graph->starts->pdata[i - 1], COST_OLD_START);
    for (const SpoorWay *way; (way = spoor_search_next(search->search)) != NULL;) {
        g_ptr_array_add(search->ways, (void *)way);
        g_clear_pointer(&search->screen, spoor_screen_unref);
        search->screen = spoor_library_screen(search->library, end_of(way)->digest);
    }
    g_clear_pointer(&search->screen, spoor_screen_unref);
}

/* Puts the steps of `way` in front of those that `path` has, and gives the way's start. */
static const SpoorHop *prepend_way(SpoorPath *path, const SpoorWay *way)
{
    for (;; way = way->previous) {
        const SpoorHop *hop = way->via;
        for (guint i = 0; i < hop->steps->len; i++)
            g_ptr_array_insert(path->events, (int)i, spoor_event_copy(event_of(hop, i)));
        path->foreign |= hop->foreign;
        if (way->previous == NULL)
            return hop;
    }
}

/* The number of events of `way`, if none but its launch can be taken on the screen where it
 * ends; else 0. Marked optional, such a way does no harm where a launch leads there at once. */
static guint length_if_skippable(SpoorLibrary *library, const SpoorWay *way)
{
    const SpoorSighting *end = end_of(way);
    g_autoptr(SpoorScreen) screen = spoor_library_screen(library, end->digest);
    guint length = 1;
    for (; way->previous != NULL; way = way->previous) {
        for (guint i = 0; i < ((const SpoorHop *)way->via)->steps->len; i++, length++) {
            const SpoorEvent *event = event_of(way->via, i);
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

/* The part of `way` after which it has just logged in, or NULL. */
static const SpoorWay *login_before(const SpoorWay *way)
{
    while (way->previous != NULL && way->previous->variant)
        way = way->previous;
    return way->variant && way->previous != NULL ? way : NULL;
}

/* The title by which a library that has not met the page can know it, if the page is not called so. It must
 * be the page's own, and not one over the whole app. Caller frees; nullable. */
static char *telling_title(SpoorLibrary *library, const SpoorStep *step)
{
    g_autoptr(SpoorScreen) before = spoor_library_screen(library, step->event->hints.before.digest);
    g_autoptr(SpoorScreen) after = spoor_library_screen(library, step->event->hints.after.digest);
    const SpoorWidget *old = before != NULL ? spoor_screen_title(before) : NULL;
    const SpoorWidget *title =
        after != NULL && spoor_screen_tab(after) == NULL ? spoor_screen_title(after) : NULL;
    bool tells = title != NULL && strcmp(title->text, step->page_name) != 0 && old != NULL &&
                 strcmp(old->text, title->text) != 0;
    return tells ? g_strdup(title->text) : NULL;
}

/* An activity needs no library to be recognised, so it stands for its only page. */
static SpoorEvent *expect_end(const Extraction *extraction, const SpoorWay *way)
{
    const SpoorSighting *end = end_of(way);
    if (GPOINTER_TO_INT(g_hash_table_lookup(extraction->page_counts, end->activity)) == 1)
        return spoor_event_new(SPOOR_VERB_EXPECT, end->activity, NULL);
    g_autofree char *place = g_strconcat(SPOOR_PAGE_PREFIX, spoor_hop_last_step(way->via)->page_name, NULL);
    SpoorEvent *event = spoor_event_new(SPOOR_VERB_EXPECT, place, NULL);
    event->hints.before = *end;
    event->hints.before.activity = g_strdup(end->activity);
    event->hints.widget.label = telling_title(extraction->library, spoor_hop_last_step(way->via));
    return event;
}

/* A way that keeps the app's data must work whether or not it has been walked before, so what needs doing
 * only once is optional: the `gate` (nullable) that leads to its start, or else its own login. */
static SpoorPath *path_of(const Extraction *extraction, const SpoorWay *way, const SpoorWay *gate)
{
    SpoorPath *path = spoor_path_new(extraction->package, SPOOR_RESET_RESTART);
    path->reset = prepend_way(path, way)->reset;
    if (gate != NULL) {
        g_ptr_array_remove_index(path->events, 0);
        prepend_way(path, gate);
        g_array_set_size(((SpoorEvent *)path->events->pdata[0])->arguments, 0);
    }
    const SpoorWay *passed = gate != NULL ? gate : login_before(way);
    guint length = passed != NULL && path->reset == SPOOR_RESET_RESTART
                       ? length_if_skippable(extraction->library, passed)
                       : 0;
    for (guint i = 1; i < length; i++)
        ((SpoorEvent *)path->events->pdata[i])->optional = true;
    g_ptr_array_add(path->events, expect_end(extraction, way));
    return path;
}

/* Adds the ways that cost less than `limit`, to pages that have none yet. */
static void collect(const Extraction *extraction, const Search *search, const SpoorWay *gate, double limit)
{
    for (guint i = 0; i < search->ways->len; i++) {
        const SpoorWay *way = search->ways->pdata[i];
        gint64 page = spoor_hop_last_step(way->via)->page;
        if (way->cost >= limit)
            return;
        if (page == 0 || end_of(way)->activity == NULL ||
            !g_hash_table_add(extraction->reached, GSIZE_TO_POINTER(page)))
            continue;
        SpoorPath *path = path_of(extraction, way, gate);
        if (search->is_fallback && path->reset == SPOOR_RESET_RESTART)
            g_ptr_array_add(path->tags, g_strdup(SPOOR_OLD_START_TAG));
        g_ptr_array_add(extraction->paths, path);
    }
}

/* Some apps open on another screen once a login or a welcome has been passed. The way through such a gate,
 * from the first start to the screen of the latest other one, which `inside` gets; NULL if there is none. */
static const SpoorWay *find_gate(const Search *from_first, const SpoorHop **inside)
{
    const SpoorHops *graph = from_first->graph;
    const SpoorHop *start = graph->latest;
    for (guint i = graph->starts->len; i > 0 && start->to == graph->first->to; i--)
        start = graph->starts->pdata[i - 1];
    for (guint i = 0; i < from_first->ways->len && start->reset == SPOOR_RESET_RESTART; i++) {
        const SpoorWay *way = from_first->ways->pdata[i];
        if (way->node == start->to && way->previous != NULL && way->cost < COST_OTHER_DATA &&
            length_if_skippable(from_first->library, way) > 0) {
            *inside = start;
            return way;
        }
    }
    return NULL;
}

static GHashTable *count_pages(const GPtrArray *pages)
{
    GHashTable *counts = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < pages->len; i++) {
        char *activity = ((const SpoorPageRecord *)pages->pdata[i])->activity;
        int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, activity));
        if (*activity != '\0')
            g_hash_table_insert(counts, activity, GINT_TO_POINTER(count + 1));
    }
    return counts;
}

GPtrArray *spoor_shortest_ways(SpoorLibrary *library, const char *package, bool prefer_clearing,
                               GError **error)
{
    g_autoptr(SpoorHops) graph = spoor_hops_read(library, package, error);
    g_autoptr(GPtrArray) pages = graph != NULL ? spoor_library_pages(library, package, 0, error) : NULL;
    if (pages == NULL)
        return NULL;
    g_autoptr(GHashTable) page_counts = count_pages(pages);
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    Extraction extraction = {.library = library,
                             .package = package,
                             .paths = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_path_free),
                             .reached = reached,
                             .page_counts = page_counts};
    for (guint i = 0; i < pages->len; i++) {
        const SpoorPageRecord *page = pages->pdata[i];
        /* No path can count on meeting it. */
        if (spoor_page_is_passing(page->key, page->activity))
            g_hash_table_add(reached, GSIZE_TO_POINTER(page->id));
    }
    if (graph->first == NULL)
        return extraction.paths;
    g_auto(Search) from_first = {.library = library, .graph = graph, .is_fallback = true};
    search_from(&from_first, graph->first);
    const SpoorHop *start =
        prefer_clearing && graph->first->reset == SPOOR_RESET_CLEAR ? graph->first : graph->latest;
    const SpoorWay *gate = start->reset == SPOOR_RESET_RESTART ? find_gate(&from_first, &start) : NULL;
    /* No way goes back out through the gate, as by logging out. */
    g_auto(Search) from_latest = {
        .library = library, .graph = graph, .avoided = gate != NULL ? graph->first->to : NULL};
    search_from(&from_latest, start);
    const double limits[] = {COST_RETURN, INFINITY};
    for (gsize i = 0; i < G_N_ELEMENTS(limits); i++) {
        collect(&extraction, &from_latest, gate, limits[i]);
        collect(&extraction, &from_first, NULL, limits[i]);
    }
    return extraction.paths;
}
