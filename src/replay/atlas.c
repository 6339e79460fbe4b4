#include "replay/atlas.h"

#include "graph/search.h"
#include "library/edges.h"
#include "library/runs.h"
#include "run/aim.h"

struct SpoorAtlas {
    SpoorLibrary *library;
    GPtrArray *events;
};

static void add_event(SpoorAtlas *atlas, const SpoorEvent *event)
{
    SpoorEffect effect = event->hints.effect;
    if ((effect == SPOOR_EFFECT_REFRESH || effect == SPOOR_EFFECT_ACTIVITY) && !spoor_event_restarts(event) &&
        !spoor_verb_spec(event->verb)->intervention)
        g_ptr_array_add(atlas->events, spoor_event_copy(event));
}

/* A step from another run is the machine's guess here, whoever first took it, so the guard's labels apply. */
static void add_edge(const SpoorEdge *edge, void *data)
{
    SpoorAtlas *atlas = data;
    guint known = atlas->events->len;
    if (edge->event != NULL && !spoor_event_uses_secret(edge->event))
        add_event(atlas, edge->event);
    if (atlas->events->len > known)
        ((SpoorEvent *)atlas->events->pdata[known])->hints.chooser = SPOOR_BY_EXPLORER;
}

SpoorAtlas *spoor_atlas_new(SpoorLibrary *library, const SpoorPath *path, GError **error)
{
    g_autoptr(SpoorAtlas) atlas = g_new0(SpoorAtlas, 1);
    atlas->library = library;
    atlas->events = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_event_free);
    for (guint i = 0; i < path->events->len; i++)
        add_event(atlas, path->events->pdata[i]);
    return spoor_library_each_edge(library, path->package, add_edge, atlas, error) ? g_steal_pointer(&atlas)
                                                                                   : NULL;
}

void spoor_atlas_free(SpoorAtlas *atlas)
{
    g_ptr_array_unref(atlas->events);
    g_free(atlas);
}

/* Screens of one shape may offer different widgets, so a step from another screen of the shape must be found
 * on this one too. `screen` keeps that of `here` once it has been read. */
static bool offers(const SpoorAtlas *atlas, const SpoorSighting *here, const SpoorEvent *event,
                   SpoorScreen **screen)
{
    if (g_strcmp0(here->activity, event->hints.before.activity) != 0)
        return false;
    if (spoor_selector_is_empty(&event->selector))
        return here->shape == event->hints.before.shape;
    if (*screen == NULL)
        *screen = spoor_library_screen(atlas->library, here->digest);
    return *screen != NULL && spoor_aim_locate(event, *screen).how == SPOOR_LOCATED_EXACTLY;
}

/* Each event that leads to a screen is a way of its own, since only one of them may work again. */
static double price_step(SpoorWay *way, G_GNUC_UNUSED double chance, void *variants)
{
    way->variant = ++*(int *)variants;
    return 1;
}

static GPtrArray *events_of(const SpoorWay *way)
{
    GPtrArray *events = g_ptr_array_new();
    for (; way->previous != NULL; way = way->previous)
        g_ptr_array_insert(events, 0, way->via);
    return events;
}

GPtrArray *spoor_atlas_ways(const SpoorAtlas *atlas, const SpoorEvent *from, const SpoorEvent *to, guint most)
{
    GPtrArray *ways = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autofree bool *taken = g_new0(bool, atlas->events->len + 1);
    int variants = 0;
    g_autoptr(SpoorGraph) graph = spoor_graph_new(NULL, NULL);
    g_autoptr(SpoorSearch) search = spoor_search_new(price_step, &variants);
    spoor_search_start(
        search, (SpoorWay){.via = (void *)from, .node = spoor_graph_node(graph, from->hints.after.content)});
    for (const SpoorWay *way; ways->len < most && (way = spoor_search_next(search)) != NULL;) {
        const SpoorSighting *here = &((const SpoorEvent *)way->via)->hints.after;
        g_autoptr(SpoorScreen) screen = NULL;
        if (offers(atlas, here, to, &screen))
            g_ptr_array_add(ways, events_of(way));
        /* Looking for a widget is slow, so only the first way to a screen goes on from it. */
        for (guint i = 0; way->node->data == NULL && i < atlas->events->len; i++) {
            SpoorEvent *event = atlas->events->pdata[i];
            if (taken[i] ||
                (here->content != event->hints.before.content && !offers(atlas, here, event, &screen)))
                continue;
            taken[i] = true;
            SpoorOutcomes outcome = {
                .to = {spoor_graph_node(graph, event->hints.after.content)}, .weight = {1}, .total = 1};
            spoor_search_follow(search, event, &outcome);
        }
        way->node->data = way->via;
    }
    return ways;
}
