#include "explore/memory.h"

#include "explore/recognise.h"
#include "policy/hazard.h"

static SpoorView *remembered_view(SpoorModel *model, const char *activity_name, guint64 key)
{
    SpoorActivity *activity = spoor_model_activity(model, activity_name);
    if (key == 0 || (spoor_activity_is_full(activity) && spoor_graph_find(model->views, key) == NULL))
        return NULL;
    return spoor_model_view(model, activity, key);
}

static SpoorAction *remembered_action(SpoorModel *model, SpoorView *from, const SpoorEdge *edge)
{
    const SpoorEvent *event = edge->event;
    SpoorGesture gesture = spoor_event_gesture(event);
    if (event->verb == SPOOR_VERB_LAUNCH)
        return model->launch;
    if (gesture == SPOOR_GESTURE_COUNT)
        return spoor_event_is_repeatable(event) ? spoor_model_event_action(model, from->activity, event)
                                                : NULL;
    static const SpoorRole roles[SPOOR_GESTURE_COUNT] = {
        SPOOR_ROLE_BUTTON,      SPOOR_ROLE_HOLD,      SPOOR_ROLE_FIELD,      SPOOR_ROLE_SCROLL_ON,
        SPOOR_ROLE_SCROLL_BACK, SPOOR_ROLE_SCROLL_ON, SPOOR_ROLE_SCROLL_BACK};
    SpoorAction *action =
        from != model->anywhere
            ? spoor_model_action(model, from->activity, spoor_edge_key(edge->action, event), roles[gesture])
            : NULL;
    const char *label = event->hints.widget.label;
    if (action != NULL && label != NULL && *label != '\0') {
        action->destructive = gesture == SPOOR_GESTURE_TAP && spoor_label_is_grave(label);
        guint64 key = spoor_namesake_key(from->activity, gesture, label);
        g_hash_table_insert(model->namesakes, g_memdup2(&key, sizeof key), action);
    }
    return action;
}

void spoor_memory_add(SpoorModel *model, const SpoorEdge *edge)
{
    SpoorView *from = edge->from_state == 0 ? model->anywhere
                                            : remembered_view(model, edge->from_activity, edge->from_state);
    SpoorAction *action = from != NULL ? remembered_action(model, from, edge) : NULL;
    if (action == NULL)
        return;
    bool live = edge->event->hints.effect != SPOOR_EFFECT_NONE;
    SpoorView *to = edge->to_state != edge->from_state && (live || action == model->launch)
                        ? remembered_view(model, edge->to_activity, edge->to_state)
                        : NULL;
    spoor_action_keep_text(action, edge->event);
    from->activity->has_login |= edge->event->verb == SPOOR_VERB_TYPE && spoor_event_uses_secret(edge->event);
    action->remembered = action != model->launch;
    action->remembered_live |= live;
    if (live && action != model->launch)
        action->reaction_ms = MAX(action->reaction_ms, edge->event->hints.reaction_ms);
    if (to != NULL && to->activity != from->activity && action->role == SPOOR_ROLE_BACK_KEY)
        to = model->below;
    if (to != NULL && to != model->below && to->activity != from->activity && action != model->launch)
        action->leads_to = to->activity;
    SpoorNode *node = to != NULL ? to->node : NULL;
    /* However often it was taken then, one step of this run weighs more. */
    float weight = 0.1F * (float)CLAMP(edge->count, 1, 4);
    spoor_outcomes_add(&spoor_view_option(from, action)->outcomes, node, weight);
    spoor_outcomes_add(&action->outcomes, node, weight);
}

bool spoor_edge_rekey(SpoorEdge *edge, SpoorScreen *before, SpoorScreen *after, G_GNUC_UNUSED void *unused)
{
    const SpoorEvent *event = edge->event;
    bool from_anywhere = edge->from_state == SPOOR_VIEW_ANYWHERE;
    if ((before == NULL && !from_anywhere) || after == NULL)
        return false;
    SpoorModel *model = spoor_model_new();
    SpoorReading *from = from_anywhere ? NULL : spoor_reading_new(model, before);
    SpoorReading *to = spoor_reading_new(model, after);
    bool aimed = from != NULL && !spoor_selector_is_empty(&event->selector);
    const SpoorWidget *widget =
        aimed ? spoor_locate(before, &event->selector, &event->hints.widget).widget : NULL;
    int offer = from != NULL ? spoor_reading_offer_of(from, event, widget) : -1;
    const SpoorAction *action =
        offer >= 0 ? from->actions[offer] : spoor_action_of_event(model, event, from, true);
    if (action != NULL) {
        edge->from_state = from != NULL ? from->view->node->key : SPOOR_VIEW_ANYWHERE;
        edge->action = spoor_edge_key(action->key, event);
        /* An edge through a permission dialog ends beyond its event's second screen. */
        if (edge->to_state > SPOOR_VIEW_BELOW && g_strcmp0(after->activity, edge->to_activity) == 0)
            edge->to_state = to->view->node->key;
    }
    g_clear_pointer(&from, spoor_reading_free);
    spoor_reading_free(to);
    spoor_model_free(model);
    return action != NULL;
}
