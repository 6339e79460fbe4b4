#include "explore/model.h"

#include <string.h>

#include "base/hash.h"
#include "path/event_text.h"
#include "path/keys.h"

enum {
    MAX_ACTIONS_PER_ACTIVITY = 20000,
    MAX_VIEWS_PER_ACTIVITY = 3000,
};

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

SpoorModel *spoor_model_new(void)
{
    SpoorModel *model = g_new0(SpoorModel, 1);
    model->activities = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, activity_free);
    model->families = table_new(NULL, g_free);
    model->actions = table_new(NULL, action_free);
    model->views = spoor_graph_new(view_free, NULL);
    model->states = table_new(g_free, (GDestroyNotify)g_ptr_array_unref);
    model->kinds = table_new(g_free, NULL);
    model->namesakes = table_new(g_free, NULL);

    SpoorActivity *nowhere = spoor_model_activity(model, "");
    model->anywhere = spoor_model_view(model, nowhere, SPOOR_VIEW_ANYWHERE);
    model->below = spoor_model_view(model, nowhere, SPOOR_VIEW_BELOW);
    model->launch = spoor_model_action(model, nowhere, 1, SPOOR_ROLE_LAUNCH);
    model->launch->family = spoor_model_join(model, 1);
    spoor_view_option(model->anywhere, model->launch);
    return model;
}

void spoor_model_free(SpoorModel *model)
{
    GHashTable *tables[] = {model->activities, model->families, model->actions,
                            model->states,     model->kinds,    model->namesakes};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    spoor_graph_free(model->views);
    g_free(model);
}

SpoorActivity *spoor_model_activity(SpoorModel *model, const char *name)
{
    SpoorActivity *activity = g_hash_table_lookup(model->activities, name);
    if (activity == NULL) {
        activity = g_new0(SpoorActivity, 1);
        activity->name = g_strdup(name);
        activity->key = spoor_hash_text(SPOOR_HASH_SEED, name);
        activity->views = g_ptr_array_new();
        g_hash_table_insert(model->activities, activity->name, activity);
    }
    return activity;
}

bool spoor_activity_is_full(const SpoorActivity *activity)
{
    return activity->views->len >= MAX_VIEWS_PER_ACTIVITY;
}

SpoorView *spoor_model_view(SpoorModel *model, SpoorActivity *activity, guint64 key)
{
    SpoorNode *node = spoor_graph_node(model->views, key);
    if (node->data == NULL) {
        SpoorView *view = g_new(SpoorView, 1);
        *view = (SpoorView){
            .node = node, .activity = activity, .options = g_array_new(FALSE, FALSE, sizeof(SpoorOption))};
        g_ptr_array_add(activity->views, view);
        node->data = view;
    }
    return node->data;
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

SpoorAction *spoor_model_action(SpoorModel *model, SpoorActivity *activity, guint64 key, SpoorRole role)
{
    SpoorAction *action = g_hash_table_lookup(model->actions, &key);
    bool is_key = role == SPOOR_ROLE_BACK_KEY || role == SPOOR_ROLE_MENU_KEY;
    if (action == NULL && (is_key || activity->action_count < MAX_ACTIONS_PER_ACTIVITY)) {
        action = g_new0(SpoorAction, 1);
        action->key = key;
        action->role = role;
        action->bias = 1;
        action->set = SPOOR_SET_UNVISITED;
        activity->action_count++;
        g_hash_table_insert(model->actions, &action->key, action);
    }
    return action;
}

SpoorFamily *spoor_model_join(SpoorModel *model, guint64 key)
{
    SpoorFamily *family = g_hash_table_lookup(model->families, &key);
    if (family == NULL) {
        family = g_new0(SpoorFamily, 1);
        family->key = key;
        g_hash_table_insert(model->families, &family->key, family);
    }
    family->members++;
    return family;
}

static SpoorRole event_role(const SpoorEvent *event)
{
    int key = spoor_event_key_code(event);
    if (key == SPOOR_KEY_BACK)
        return SPOOR_ROLE_BACK_KEY;
    if (key == SPOOR_KEY_MENU)
        return SPOOR_ROLE_MENU_KEY;
    return event->verb == SPOOR_VERB_LINK ? SPOOR_ROLE_LINK : SPOOR_ROLE_LESSON;
}

SpoorAction *spoor_model_event_action(SpoorModel *model, SpoorActivity *activity, const SpoorEvent *event)
{
    SpoorRole role = event_role(event);
    if (role == SPOOR_ROLE_LINK)
        activity = model->anywhere->activity;
    guint64 key = activity->key;
    if (role == SPOOR_ROLE_BACK_KEY || role == SPOOR_ROLE_MENU_KEY) {
        key = spoor_hash_text(key, role == SPOOR_ROLE_BACK_KEY ? "back" : "menu");
    } else {
        g_autofree char *line = spoor_event_format(event);
        key = spoor_hash_text(key, line);
    }
    SpoorAction *action = spoor_model_action(model, activity, key, role);
    if (action != NULL && action->family == NULL) {
        action->role = role;
        action->family = spoor_model_join(model, key);
        if (role == SPOOR_ROLE_LINK || role == SPOOR_ROLE_LESSON)
            action->event = spoor_event_copy(event);
    }
    return action;
}

SpoorView *spoor_model_stacked_view(const SpoorModel *model, guint depth)
{
    const SpoorActivity *activity = spoor_back_stack_peek(&model->stack, depth);
    return activity != NULL ? activity->last_view : NULL;
}

void spoor_model_move_to(SpoorModel *model, SpoorView *view)
{
    view->activity->last_view = view;
    spoor_back_stack_enter(&model->stack, view->activity);
}

void spoor_model_clear_stack(SpoorModel *model)
{
    model->stack = (SpoorBackStack){0};
}

void spoor_model_log_in(SpoorModel *model, const SpoorView *home)
{
    SpoorOutcomes *outcomes = &spoor_view_option(model->anywhere, model->launch)->outcomes;
    *outcomes = (SpoorOutcomes){0};
    spoor_outcomes_add(outcomes, home->node, 0.2F);
    spoor_model_clear_stack(model);
}
