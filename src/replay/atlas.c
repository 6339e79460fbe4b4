#include "replay/atlas.h"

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

typedef struct {
    const SpoorEvent *event;
    guint previous; /* the position of the hop before it */
} Hop;

static GPtrArray *way_to(const GArray *hops, guint position)
{
    GPtrArray *way = g_ptr_array_new();
    for (; position > 0; position = g_array_index(hops, Hop, position).previous)
        g_ptr_array_insert(way, 0, (gpointer)g_array_index(hops, Hop, position).event);
    return way;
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

GPtrArray *spoor_atlas_ways(const SpoorAtlas *atlas, const SpoorEvent *from, const SpoorEvent *to, guint most)
{
    GPtrArray *ways = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GArray) hops = g_array_new(FALSE, FALSE, sizeof(Hop));
    g_autofree bool *taken = g_new0(bool, atlas->events->len + 1);
    g_autoptr(GHashTable) visited = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_array_append_vals(hops, &(Hop){from}, 1);
    for (guint position = 0; position < hops->len && ways->len < most; position++) {
        const SpoorSighting *here = &g_array_index(hops, Hop, position).event->hints.after;
        g_autoptr(SpoorScreen) screen = NULL;
        if (offers(atlas, here, to, &screen))
            g_ptr_array_add(ways, way_to(hops, position));
        if (!g_hash_table_add(visited, (gpointer)&here->content))
            continue;
        for (guint i = 0; i < atlas->events->len; i++) {
            const SpoorEvent *event = atlas->events->pdata[i];
            if (taken[i] ||
                (here->content != event->hints.before.content && !offers(atlas, here, event, &screen)))
                continue;
            taken[i] = true;
            g_array_append_vals(hops, &(Hop){event, position}, 1);
        }
    }
    return ways;
}
