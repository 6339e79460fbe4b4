#include "explore/graph.h"

#include <string.h>

#include "base/hash.h"
#include "path/event_text.h"
#include "path/keys.h"

enum {
    MAX_ACTIONS_PER_ACTIVITY = 20000,
    MAX_VIEWS_PER_ACTIVITY = 3000,
    MAX_TRAIL = 32,
};

static const float AGING = 0.7F;

static void activity_free(void *data)
{
    SpoorActivity *activity = data;
    g_ptr_array_unref(activity->views);
    g_free(activity->name);
    g_free(activity);
}

static void action_free(void *data)
{
    SpoorAction *action = data;
    g_clear_pointer(&action->event, spoor_event_free);
    g_free(action->taught_text);
    g_free(action);
}

static void view_free(void *data)
{
    SpoorView *view = data;
    g_array_unref(view->options);
    g_free(view);
}

static GHashTable *table_new(GDestroyNotify free_key, GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, free_key, free_value);
}

SpoorGraph *spoor_graph_new(void)
{
    SpoorGraph *graph = g_new0(SpoorGraph, 1);
    graph->activities = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, activity_free);
    graph->families = table_new(NULL, g_free);
    graph->actions = table_new(NULL, action_free);
    graph->views = table_new(NULL, view_free);
    graph->states = table_new(g_free, (GDestroyNotify)g_ptr_array_unref);
    graph->kinds = table_new(g_free, NULL);
    graph->namesakes = table_new(g_free, NULL);
    graph->trail = g_ptr_array_new();

    /* Libraries hold these keys. */
    SpoorActivity *nowhere = spoor_graph_activity(graph, "");
    graph->anywhere = spoor_graph_view(graph, nowhere, 0);
    graph->below = spoor_graph_view(graph, nowhere, 1);
    graph->launch = spoor_graph_action(graph, nowhere, 1, SPOOR_ROLE_LAUNCH);
    graph->launch->family = spoor_graph_join(graph, 1);
    spoor_view_option(graph->anywhere, graph->launch);
    return graph;
}

void spoor_graph_free(SpoorGraph *graph)
{
    GHashTable *tables[] = {graph->activities, graph->families, graph->actions,  graph->views,
                            graph->states,     graph->kinds,    graph->namesakes};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    g_ptr_array_unref(graph->trail);
    g_free(graph);
}

SpoorActivity *spoor_graph_activity(SpoorGraph *graph, const char *name)
{
    SpoorActivity *activity = g_hash_table_lookup(graph->activities, name);
    if (activity == NULL) {
        activity = g_new0(SpoorActivity, 1);
        activity->name = g_strdup(name);
        activity->key = spoor_hash_text(SPOOR_HASH_SEED, name);
        activity->views = g_ptr_array_new();
        g_hash_table_insert(graph->activities, activity->name, activity);
    }
    return activity;
}

bool spoor_activity_is_full(const SpoorActivity *activity)
{
    return activity->views->len >= MAX_VIEWS_PER_ACTIVITY;
}

SpoorView *spoor_graph_view(SpoorGraph *graph, SpoorActivity *activity, guint64 key)
{
    SpoorView *view = g_hash_table_lookup(graph->views, &key);
    if (view == NULL) {
        view = g_new0(SpoorView, 1);
        view->key = key;
        view->activity = activity;
        view->options = g_array_new(FALSE, FALSE, sizeof(SpoorOption));
        g_ptr_array_add(activity->views, view);
        g_hash_table_insert(graph->views, &view->key, view);
    }
    return view;
}

SpoorOption *spoor_view_option(SpoorView *view, SpoorAction *action)
{
    for (guint i = 0; i < view->options->len; i++)
        if (g_array_index(view->options, SpoorOption, i).action == action)
            return &g_array_index(view->options, SpoorOption, i);
    SpoorOption option = {.action = action, .open = true};
    g_array_append_val(view->options, option);
    return &g_array_index(view->options, SpoorOption, view->options->len - 1);
}

SpoorAction *spoor_graph_action(SpoorGraph *graph, SpoorActivity *activity, guint64 key, SpoorRole role)
{
    SpoorAction *action = g_hash_table_lookup(graph->actions, &key);
    bool is_key = role == SPOOR_ROLE_BACK_KEY || role == SPOOR_ROLE_MENU_KEY;
    if (action == NULL && (is_key || activity->action_count < MAX_ACTIONS_PER_ACTIVITY)) {
        action = g_new0(SpoorAction, 1);
        action->key = key;
        action->role = role;
        action->bias = 1;
        action->set = SPOOR_SET_UNVISITED;
        activity->action_count++;
        g_hash_table_insert(graph->actions, &action->key, action);
    }
    return action;
}

SpoorFamily *spoor_graph_join(SpoorGraph *graph, guint64 key)
{
    SpoorFamily *family = g_hash_table_lookup(graph->families, &key);
    if (family == NULL) {
        family = g_new0(SpoorFamily, 1);
        family->key = key;
        g_hash_table_insert(graph->families, &family->key, family);
    }
    family->members++;
    return family;
}

static SpoorRole event_role(const SpoorEvent *event)
{
    int key = event->verb == SPOOR_VERB_KEY ? spoor_key_code(spoor_event_argument(event, 0)) : -1;
    if (event->verb == SPOOR_VERB_BACK || key == SPOOR_KEY_BACK)
        return SPOOR_ROLE_BACK_KEY;
    if (key == SPOOR_KEY_MENU)
        return SPOOR_ROLE_MENU_KEY;
    return event->verb == SPOOR_VERB_LINK ? SPOOR_ROLE_LINK : SPOOR_ROLE_LESSON;
}

SpoorAction *spoor_graph_event_action(SpoorGraph *graph, SpoorActivity *activity, const SpoorEvent *event)
{
    SpoorRole role = event_role(event);
    if (role == SPOOR_ROLE_LINK)
        activity = graph->anywhere->activity;
    guint64 key = activity->key;
    if (role == SPOOR_ROLE_BACK_KEY || role == SPOOR_ROLE_MENU_KEY) {
        key = spoor_hash_text(key, role == SPOOR_ROLE_BACK_KEY ? "back" : "menu");
    } else {
        g_autofree char *line = spoor_event_format(event);
        key = spoor_hash_text(key, line);
    }
    SpoorAction *action = spoor_graph_action(graph, activity, key, role);
    if (action != NULL && action->family == NULL) {
        action->role = role;
        action->family = spoor_graph_join(graph, key);
        if (role == SPOOR_ROLE_LINK || role == SPOOR_ROLE_LESSON)
            action->event = spoor_event_copy(event);
    }
    return action;
}

void spoor_outcomes_add(SpoorOutcomes *outcomes, SpoorView *to, float weight)
{
    outcomes->total += weight;
    if (to == NULL)
        return;
    int slot = 0;
    for (int i = 1; i < SPOOR_OUTCOME_COUNT && outcomes->to[slot] != to; i++)
        if (outcomes->to[i] == to || outcomes->weight[i] < outcomes->weight[slot])
            slot = i;
    outcomes->weight[slot] = weight + (outcomes->to[slot] == to ? outcomes->weight[slot] : 0);
    outcomes->to[slot] = to;
}

void spoor_outcomes_age(SpoorOutcomes *outcomes)
{
    outcomes->total *= AGING;
    for (int i = 0; i < SPOOR_OUTCOME_COUNT; i++)
        outcomes->weight[i] *= AGING;
}

SpoorView *spoor_graph_trail_view(const SpoorGraph *graph, guint depth)
{
    return depth < graph->trail->len ? graph->trail->pdata[graph->trail->len - 1 - depth] : NULL;
}

void spoor_graph_move_to(SpoorGraph *graph, SpoorView *view)
{
    GPtrArray *trail = graph->trail;
    for (guint i = 0; i < trail->len; i++)
        if (((SpoorView *)trail->pdata[i])->activity == view->activity)
            g_ptr_array_set_size(trail, (int)i);
    if (trail->len == MAX_TRAIL)
        g_ptr_array_remove_index(trail, 0);
    g_ptr_array_add(trail, view);
}
