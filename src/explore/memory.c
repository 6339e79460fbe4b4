/* What the edges of earlier runs teach the explorer. */
#include "explore/recognise.h"
#include "explore/strategy.h"
#include "policy/hazard.h"

static SpoorView *remembered_view(SpoorGraph *graph, const char *activity_name, guint64 key)
{
    SpoorActivity *activity = spoor_graph_activity(graph, activity_name);
    if (key == 0 || (spoor_activity_is_full(activity) && !g_hash_table_contains(graph->views, &key)))
        return NULL;
    return spoor_graph_view(graph, activity, key);
}

static SpoorAction *remembered_action(SpoorGraph *graph, SpoorView *from, const SpoorEdge *edge)
{
    const SpoorEvent *event = edge->event;
    SpoorGesture gesture = spoor_event_gesture(event);
    if (event->verb == SPOOR_VERB_LAUNCH)
        return graph->launch;
    if (gesture == SPOOR_GESTURE_COUNT)
        return spoor_event_is_repeatable(event) ? spoor_graph_event_action(graph, from->activity, event)
                                                : NULL;
    static const SpoorRole roles[SPOOR_GESTURE_COUNT] = {
        SPOOR_ROLE_BUTTON,      SPOOR_ROLE_HOLD,      SPOOR_ROLE_FIELD,      SPOOR_ROLE_SCROLL_ON,
        SPOOR_ROLE_SCROLL_BACK, SPOOR_ROLE_SCROLL_ON, SPOOR_ROLE_SCROLL_BACK};
    SpoorAction *action =
        from != graph->anywhere
            ? spoor_graph_action(graph, from->activity, spoor_edge_key(edge->action, event), roles[gesture])
            : NULL;
    const char *label = event->hints.widget.label;
    if (action != NULL && label != NULL && *label != '\0') {
        action->grave = gesture == SPOOR_GESTURE_TAP && spoor_label_is_grave(label);
        guint64 key = spoor_namesake_key(from->activity, gesture, label);
        g_hash_table_insert(graph->namesakes, g_memdup2(&key, sizeof key), action);
    }
    return action;
}

void spoor_explorer_remember(SpoorExplorer *explorer, const SpoorEdge *edge)
{
    SpoorGraph *graph = explorer->graph;
    SpoorView *from = edge->from_state == 0 ? graph->anywhere
                                            : remembered_view(graph, edge->from_activity, edge->from_state);
    SpoorAction *action = from != NULL ? remembered_action(graph, from, edge) : NULL;
    if (action == NULL)
        return;
    bool live = edge->event->hints.effect != SPOOR_EFFECT_NONE;
    SpoorView *to = edge->to_state != edge->from_state && (live || action == graph->launch)
                        ? remembered_view(graph, edge->to_activity, edge->to_state)
                        : NULL;
    spoor_action_keep_text(action, edge->event);
    from->activity->has_login |= edge->event->verb == SPOOR_VERB_TYPE && spoor_event_uses_secret(edge->event);
    action->remembered = action != graph->launch;
    action->remembered_live |= live;
    if (live && action != graph->launch)
        action->reaction_ms = MAX(action->reaction_ms, edge->event->hints.reaction_ms);
    if (to != NULL && to->activity != from->activity && action->role == SPOOR_ROLE_BACK_KEY)
        to = graph->below;
    if (to != NULL && to != graph->below && to->activity != from->activity && action != graph->launch)
        action->leads_to = to->activity;
    /* However often it was taken then, one step of this run weighs more. */
    float weight = 0.1F * (float)CLAMP(edge->count, 1, 4);
    spoor_outcomes_add(&spoor_view_option(from, action)->outcomes, to, weight);
    spoor_outcomes_add(&action->outcomes, to, weight);
}
