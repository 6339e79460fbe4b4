#include "explore/model.h"

#include "base/hash.h"
#include "explore/signposts.h"
#include "path/event_text.h"
#include "path/keys.h"
#include "screen/activity.h"

enum {
    MAX_ACTIONS_PER_PAGE = 1500
};

SpoorView *spoor_view_new(SpoorPageNode *page)
{
    static GPtrArray no_edges;
    SpoorView *view = g_new(SpoorView, 1);
    *view =
        (SpoorView){.node = {.edges = &no_edges, .data = view}, .page = page, .actions = g_ptr_array_new()};
    return view;
}

void spoor_view_free(SpoorView *view)
{
    g_ptr_array_unref(view->actions);
    g_free(view);
}

static void page_free(void *data)
{
    SpoorPageNode *page = data;
    spoor_view_free(page->latest);
    spoor_view_free(page->entry);
    g_free(page);
}

static void action_free(void *data)
{
    SpoorAction *action = data;
    g_clear_pointer(&action->event, spoor_event_free);
    g_clear_pointer(&action->result, spoor_view_free);
    g_free(action->label);
    g_free(action);
}

SpoorModel *spoor_model_new(const SpoorApk *apk)
{
    SpoorModel *model = g_new(SpoorModel, 1);
    *model = (SpoorModel){.catalogue = spoor_pages_new(),
                          .graph = spoor_graph_new(page_free, action_free),
                          .groups = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
                          .signposts = spoor_signposts_new(apk),
                          .activities = g_hash_table_new(NULL, NULL)};
    model->anywhere = spoor_model_page(model, SPOOR_NODE_ANYWHERE, "");
    model->below = spoor_model_page(model, SPOOR_NODE_BELOW, "");
    model->anywhere->seen = model->below->seen = true;
    g_autoptr(SpoorEvent) launch = spoor_event_new(SPOOR_VERB_LAUNCH, NULL);
    model->launch = spoor_model_event_action(model, model->anywhere, launch);
    return model;
}

void spoor_model_free(SpoorModel *model)
{
    spoor_graph_free(model->graph);
    g_hash_table_unref(model->groups);
    g_hash_table_unref(model->activities);
    g_hash_table_unref(model->signposts);
    spoor_pages_free(model->catalogue);
    g_free(model);
}

SpoorPageNode *spoor_model_page(SpoorModel *model, guint64 key, const char *activity)
{
    SpoorNode *node = spoor_graph_node(model->graph, key);
    if (node->data != NULL)
        return node->data;
    SpoorPageNode *page = g_new(SpoorPageNode, 1);
    *page = (SpoorPageNode){.node = node,
                            .activity = g_intern_string(activity),
                            .latest = spoor_view_new(page),
                            .entry = spoor_view_new(page)};
    return node->data = page;
}

SpoorGroup *spoor_model_group(SpoorModel *model, guint64 key)
{
    SpoorGroup *group = g_hash_table_lookup(model->groups, &key);
    if (group == NULL) {
        group = g_memdup2(&(SpoorGroup){.key = key, .set = SPOOR_SET_UNVISITED}, sizeof *group);
        g_hash_table_insert(model->groups, &group->key, group);
    }
    return group;
}

SpoorAction *spoor_page_find_action(const SpoorModel *model, const SpoorPageNode *page, guint64 name)
{
    const SpoorGraphEdge *edge = spoor_graph_find_edge(model->graph, page->node, name);
    return edge != NULL ? edge->data : NULL;
}

SpoorAction *spoor_model_action(SpoorModel *model, SpoorPageNode *page, guint64 name, SpoorRole role)
{
    SpoorAction *action = spoor_page_find_action(model, page, name);
    if (action != NULL || (page->node->edges->len >= MAX_ACTIONS_PER_PAGE && role != SPOOR_ROLE_BACK_KEY))
        return action;
    action = g_new(SpoorAction, 1);
    *action = (SpoorAction){
        .page = page,
        .edge = spoor_graph_edge(model->graph, page->node, name),
        .role = role,
        .namesakes = spoor_model_group(model, name),
        .in_activity = spoor_model_group(model, spoor_hash_text(name, page->activity)),
        .bias = 1,
        .set = SPOOR_SET_UNVISITED,
    };
    model->action_count++;
    return action->edge->data = action;
}

static SpoorRole role_of(const SpoorEvent *event)
{
    switch (spoor_event_key_code(event)) {
    case SPOOR_KEY_BACK:
        return SPOOR_ROLE_BACK_KEY;
    case SPOOR_KEY_MENU:
        return SPOOR_ROLE_MENU_KEY;
    case SPOOR_KEY_ENTER:
        return SPOOR_ROLE_ENTER_KEY;
    default:
        break;
    }
    if (event->verb == SPOOR_VERB_SCROLL)
        return SPOOR_ROLE_SWIPE;
    if (event->verb == SPOOR_VERB_LAUNCH)
        return SPOOR_ROLE_LAUNCH;
    return event->verb == SPOOR_VERB_LINK ? SPOOR_ROLE_LINK : SPOOR_ROLE_LESSON;
}

bool spoor_event_is_action(const SpoorEvent *event)
{
    if (event->verb == SPOOR_VERB_SCROLL)
        return spoor_selector_is_empty(&event->selector);
    return (spoor_event_is_repeatable(event) && event->verb != SPOOR_VERB_WAIT) ||
           role_of(event) == SPOOR_ROLE_ENTER_KEY;
}

guint64 spoor_event_name(const SpoorEvent *event)
{
    SpoorRole role = role_of(event);
    bool has_detail = role == SPOOR_ROLE_LINK || role == SPOOR_ROLE_LESSON || role == SPOOR_ROLE_SWIPE;
    g_autofree char *line = has_detail ? spoor_event_format(event) : NULL;
    return spoor_hash_text(spoor_hash_number(SPOOR_HASH_SEED, role), line);
}

SpoorAction *spoor_model_event_action(SpoorModel *model, SpoorPageNode *page, const SpoorEvent *event)
{
    SpoorRole role = role_of(event);
    if (role == SPOOR_ROLE_LINK || role == SPOOR_ROLE_LAUNCH)
        page = model->anywhere;
    SpoorAction *action = spoor_model_action(model, page, spoor_event_name(event), role);
    if (action == NULL || action->event != NULL)
        return action;
    action->event = spoor_event_new(event->verb, NULL);
    action->event->switches = event->switches;
    for (guint i = 0; i < event->arguments->len; i++)
        spoor_event_add_argument(action->event, spoor_event_argument(event, i), false);
    action->family = spoor_model_group(model, ~action->edge->key);
    if (page == model->anywhere)
        g_ptr_array_add(page->latest->actions, action);
    return action;
}

SpoorAction *spoor_page_action(const SpoorPageNode *page, guint position)
{
    const GPtrArray *edges = page->node->edges;
    return position < edges->len ? ((SpoorGraphEdge *)edges->pdata[position])->data : NULL;
}

const char *spoor_page_name(const SpoorModel *model, const SpoorPageNode *page)
{
    const SpoorPage *named = spoor_pages_get(model->catalogue, page->node->key);
    return named != NULL ? named->name : spoor_activity_short(page->activity);
}

SpoorPageNode *spoor_page_below(const SpoorModel *model, const SpoorPageNode *page)
{
    bool passed = false;
    SpoorPageNode *other = NULL;
    for (guint depth = 0; (other = (SpoorPageNode *)spoor_back_stack_peek(&model->stack, depth)); depth++) {
        if (passed && !other->transient)
            break;
        passed |= other == page;
    }
    return other;
}

SpoorPageNode *spoor_action_destination(const SpoorAction *action)
{
    const SpoorOutcomes *outcomes = &action->edge->outcomes;
    int best = 0;
    for (int i = 1; i < SPOOR_MAX_DESTINATIONS; i++)
        if (outcomes->weight[i] > outcomes->weight[best])
            best = i;
    return outcomes->to[best] != NULL ? outcomes->to[best]->data : NULL;
}

const char *spoor_action_unreached(const SpoorModel *model, const SpoorAction *action)
{
    for (guint i = 0; action->opens != NULL && i < action->opens->len; i++)
        if (!g_hash_table_contains(model->activities, action->opens->pdata[i]))
            return action->opens->pdata[i];
    return NULL;
}

bool spoor_action_scrolls(const SpoorAction *action)
{
    return action->role >= SPOOR_ROLE_SCROLL_ON && action->role <= SPOOR_ROLE_SWIPE;
}

bool spoor_action_submits(const SpoorAction *action)
{
    return action->role == SPOOR_ROLE_SUBMIT || action->role == SPOOR_ROLE_ENTER_KEY;
}

bool spoor_action_is_allowed(const SpoorAction *action, SpoorGuard *guard)
{
    bool is_guarded_link =
        action->role == SPOOR_ROLE_LINK &&
        spoor_guard_forbids_event(guard, NULL, action->event, (SpoorPoint){0}, (SpoorPoint){0}) != NULL;
    const SpoorPageNode *to = spoor_action_destination(action);
    return !is_guarded_link && !action->forbidden && action->refused_at != spoor_guard_revision(guard) + 1 &&
           (to == NULL || spoor_guard_forbids_place(guard, to->activity, to->node->key) == NULL);
}
