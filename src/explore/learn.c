/* What steps teach the explorer: those of this run as they happen, and the edges of earlier ones. */
#include <string.h>

#include "explore/patience.h"
#include "explore/strategy.h"
#include "explore/values.h"
#include "screen/compare.h"
#include "screen/state.h"
#include "screen/widget.h"

enum {
    LATE_REACTION_MS = 4000,
    SEARCH_CREDIT_PER_STEP = 10,
    MAX_SEARCH_CREDIT = 100000,
    MAX_FOLLOWED_SCROLLS = 150,
};

/* In taps. A launch is no event, but it takes as long as a few, and each makes the next dearer for a while.
 */
static const double LAUNCH_COST = 2;

/* SPOOR_GESTURE_COUNT for an event that is no gesture on a widget. */
static SpoorGesture gesture_of(const SpoorEvent *event)
{
    if (event->verb == SPOOR_VERB_SCROLL)
        for (SpoorGesture gesture = SPOOR_GESTURE_SCROLL_DOWN; gesture < SPOOR_GESTURE_COUNT; gesture++)
            if (g_strcmp0(spoor_event_argument(event, 0), spoor_gesture_direction(gesture)) == 0)
                return gesture;
    return event->verb == SPOOR_VERB_TAP        ? SPOOR_GESTURE_TAP
           : event->verb == SPOOR_VERB_LONG_TAP ? SPOOR_GESTURE_LONG_TAP
           : event->verb == SPOOR_VERB_TYPE     ? SPOOR_GESTURE_TYPE
                                                : SPOOR_GESTURE_COUNT;
}

static int find_offer(const SpoorReading *reading, const SpoorWidget *widget, SpoorGesture gesture)
{
    for (guint i = 0; i < reading->offers->len; i++)
        if (spoor_reading_widget(reading, i) == widget && spoor_reading_offer(reading, i)->gesture == gesture)
            return (int)i;
    return -1;
}

/* The position of the offer that an event took up, or -1. `widget` is nullable. */
static int offer_of(const SpoorReading *reading, const SpoorEvent *event, const SpoorWidget *widget)
{
    SpoorGesture gesture = gesture_of(event);
    if (widget == NULL && gesture == SPOOR_GESTURE_TYPE)
        widget = spoor_screen_focused_field(reading->screen);
    int position = find_offer(reading, widget, gesture);
    if (position < 0 && gesture == SPOOR_GESTURE_TAP &&
        (event->hints.has_touch || event->arguments->len == 2)) {
        SpoorPoint point = {spoor_event_number(event, 0, event->hints.touch.x),
                            spoor_event_number(event, 1, event->hints.touch.y)};
        for (guint i = 0; i < reading->offers->len; i++)
            if (spoor_reading_offer(reading, i)->role == SPOOR_ROLE_SURFACE &&
                spoor_rect_contains(spoor_reading_widget(reading, i)->bounds, point))
                position = (int)i;
    }
    return position;
}

static bool holds_reference(const SpoorEvent *event)
{
    for (guint i = 0; i < event->arguments->len; i++)
        if (g_array_index(event->arguments, SpoorArgument, i).reference)
            return true;
    return false;
}

/* Whether the explorer may send the event again unasked: it needs no secret, file, sender or person, and it
 * leaves the device as it was. */
static bool is_repeatable(const SpoorEvent *event)
{
    switch (event->verb) {
    case SPOOR_VERB_BACK:
    case SPOOR_VERB_WAIT:
        return true;
    case SPOOR_VERB_KEY:
        return g_strcmp0(spoor_event_argument(event, 0), "menu") == 0 ||
               g_strcmp0(spoor_event_argument(event, 0), "back") == 0;
    case SPOOR_VERB_LINK:
    case SPOOR_VERB_SHAKE:
    case SPOOR_VERB_QR:
    case SPOOR_VERB_SMS:
    case SPOOR_VERB_SHARE:
    case SPOOR_VERB_FINGERPRINT:
        return !holds_reference(event) && event->switches == 0;
    default:
        return false;
    }
}

static bool is_restart(const SpoorEvent *event)
{
    return event->verb == SPOOR_VERB_LAUNCH && g_strcmp0(spoor_event_argument(event, 0), "resume") != 0;
}

/* Keeps what a person, a rule or a path typed, for the explorer to type there too. */
static void keep_typed_text(SpoorAction *action, const SpoorEvent *event)
{
    const char *text = spoor_event_argument(event, 0);
    if (event->verb == SPOOR_VERB_TYPE && event->hints.chooser != SPOOR_BY_EXPLORER && text != NULL &&
        !holds_reference(event)) {
        g_free(action->taught_text);
        action->taught_text = g_strdup(text);
    }
}

static void begin_trial(SpoorExplorer *explorer, SpoorView *view, SpoorAction *action,
                        const SpoorScreen *before)
{
    SpoorOption *option = spoor_view_option(view, action);
    explorer->trial = (SpoorTrial){
        .view = view,
        .action = action,
        .stake = spoor_stake_place(explorer->graph, view, option),
        .option_outcomes = option->outcomes,
        .action_outcomes = action->outcomes,
        .below = spoor_graph_trail_view(explorer->graph, 1),
        .content = before != NULL ? spoor_screen_content(before) : 0,
        .census = before != NULL ? spoor_screen_census(before) : 0,
    };
    option->tries++;
    action->tries++;
    action->pursuit = 0;
    action->last_step = explorer->steps;
    action->contexts |= view->context;
    if (action->set == SPOOR_SET_UNVISITED)
        action->set = SPOOR_SET_DEAD;
}

static SpoorSet set_of_result(const SpoorExplorer *explorer, const SpoorReading *after)
{
    const SpoorTrial *trial = &explorer->trial;
    if (after == NULL || after->view->activity != trial->view->activity)
        return SPOOR_SET_NEW_ACTIVITY;
    if (explorer->strategy == SPOOR_STRATEGY_SETS)
        return spoor_screen_census(after->screen) != trial->census ? SPOOR_SET_REFRESH : SPOOR_SET_DEAD;
    return after->view != trial->view || spoor_screen_content(after->screen) != trial->content
               ? SPOOR_SET_REFRESH
               : SPOOR_SET_DEAD;
}

static bool goes_back(const SpoorAction *action)
{
    return action->role == SPOOR_ROLE_BACK_KEY || action->role == SPOOR_ROLE_EXIT;
}

/* Records where the trial led, in place of anything recorded for it so far. `after` is NULL outside the app.
 */
static void end_trial(SpoorExplorer *explorer, SpoorReading *after)
{
    const SpoorTrial *trial = &explorer->trial;
    SpoorAction *action = trial->action;
    SpoorView *to = after != NULL && after->view != trial->view ? after->view : NULL;
    action->set = MIN(action->set, set_of_result(explorer, after));
    if (after != NULL)
        spoor_stake_pay(&trial->stake, after->news);
    else
        action->mishaps++;

    if (to != NULL && action->tries == 1) {
        action->family->echoes += after->news == 0 && (action->family->destinations & to->context) != 0 &&
                                  to->context != trial->view->context;
        action->family->destinations |= to->context;
    }
    if (to != NULL && trial->view != explorer->graph->anywhere && trial->below != NULL &&
        to->activity == trial->below->activity) {
        trial->below->resumes = to;
        to = explorer->graph->below;
    } else if (to != NULL && to->activity != trial->view->activity) {
        action->leads_to = goes_back(action) || action->role == SPOOR_ROLE_LAUNCH ? NULL : to->activity;
    } else if (to != NULL && !goes_back(action) && (to->popup || to->opener == NULL) && !trial->view->popup &&
               to->context != trial->view->context) {
        to->opener = trial->view;
    }
    SpoorOption *option = spoor_view_option(trial->view, action);
    option->outcomes = trial->option_outcomes;
    action->outcomes = trial->action_outcomes;
    spoor_outcomes_age(&option->outcomes);
    spoor_outcomes_age(&action->outcomes);
    spoor_outcomes_add(&option->outcomes, to, 1);
    spoor_outcomes_add(&action->outcomes, to, 1);
}

/* Scrolling the other way probably leads back. */
static void guess_way_back(const SpoorReading *before, int position, const SpoorReading *after)
{
    SpoorGesture gesture = spoor_reading_offer(before, position)->gesture;
    if (!spoor_gesture_is_scroll(gesture) || after->view == before->view)
        return;
    int opposite =
        find_offer(before, spoor_reading_widget(before, position), spoor_gesture_opposite(gesture));
    if (opposite < 0 || before->actions[opposite] == NULL)
        return;
    SpoorOutcomes *outcomes = &spoor_view_option(after->view, before->actions[opposite])->outcomes;
    if (outcomes->total == 0) {
        spoor_outcomes_add(outcomes, before->view, 0.4F);
        spoor_outcomes_add(outcomes, NULL, 0.1F);
    }
}

static bool has_secret_field(const SpoorReading *reading, int filled_in)
{
    for (guint i = 0; i < reading->offers->len; i++)
        if (spoor_reading_offer(reading, i)->role == SPOOR_ROLE_FIELD && reading->actions[i] != NULL &&
            reading->actions[i]->filled_in >= filled_in &&
            spoor_field_is_secret(spoor_reading_widget(reading, i)))
            return true;
    return false;
}

static void learn_form(SpoorExplorer *explorer, const SpoorStep *step, const SpoorReading *before,
                       int position, const SpoorReading *after)
{
    const SpoorOffer *offer = spoor_reading_offer(before, position);
    before->actions[position]->filled_in = explorer->sitting;
    if (offer->role != SPOOR_ROLE_FIELD || !spoor_field_is_secret(spoor_reading_widget(before, position)))
        keep_typed_text(before->actions[position], step->event);
    if (offer->role != SPOOR_ROLE_SUBMIT)
        return;
    explorer->sitting += after != before;
    /* A secret that was sent and did not lead to another activity counts as a wrong one. */
    if (step->event->hints.chooser == SPOOR_BY_EXPLORER && has_secret_field(before, 1) &&
        (after == NULL || after->view->activity == before->view->activity))
        before->view->activity->failed_passwords++;
}

/* Carries out what the explorer meant by the step, if it was the explorer's. `action` is nullable. */
static void keep_intent(SpoorExplorer *explorer, const SpoorStep *step, SpoorAction *action, bool found)
{
    const SpoorHints *hints = &step->event->hints;
    SpoorIntent intent = explorer->intent;
    explorer->intent = (SpoorIntent){0};
    bool meant = hints->chooser == SPOOR_BY_EXPLORER && intent.action == action;
    g_clear_pointer(&explorer->plan, g_array_unref);
    if (meant && intent.plan != NULL && intent.plan->len > 0)
        g_array_index(intent.plan, SpoorLeg, intent.plan->len - 1).action->pursuit++;
    /* A find on the way calls for a new plan, but a form that grows as it is filled does not. */
    if (meant && (!found || step->event->verb == SPOOR_VERB_TYPE))
        explorer->plan = g_steal_pointer(&intent.plan);
    g_clear_pointer(&intent.plan, g_array_unref);

    int spent = meant ? (int)intent.views_seen : 0;
    explorer->search_credit =
        CLAMP(explorer->search_credit + SEARCH_CREDIT_PER_STEP - spent, 0, MAX_SEARCH_CREDIT);
    if (step->event->verb != SPOOR_VERB_LAUNCH)
        spoor_patience_book(explorer, meant && hints->effect == SPOOR_EFFECT_NONE ? intent.patience_ms : 0);
    if (action != NULL) {
        action->watched |= meant && intent.patience_ms > 0;
        if (hints->effect != SPOOR_EFFECT_NONE && intent.patience_ms > 0)
            spoor_patience_note_reaction(explorer, action, hints->reaction_ms);
    }
    if (action != NULL && (action->role == SPOOR_ROLE_SCROLL_ON || action->role == SPOOR_ROLE_SCROLL_BACK)) {
        bool moved_on = meant && intent.probing && action->role == SPOOR_ROLE_SCROLL_ON &&
                        hints->effect == SPOOR_EFFECT_REFRESH;
        explorer->scroller = moved_on && ++action->moves < MAX_FOLLOWED_SCROLLS ? action : NULL;
        if (explorer->scroller != NULL)
            explorer->steps_in_state = 0;
    }
}

static void keep_count(SpoorExplorer *explorer, const SpoorStep *step, const SpoorReading *before,
                       const SpoorReading *after)
{
    const SpoorEvent *event = step->event;
    bool may_act =
        after != NULL && spoor_guard_forbids_activity(explorer->guard, after->screen->activity) == NULL;
    guint64 state = after != NULL ? spoor_screen_state(after->screen) : 0;
    explorer->steps++;
    explorer->last_verb = event->verb;
    explorer->launches = event->verb == SPOOR_VERB_LAUNCH ? explorer->launches + 1 : 0;
    explorer->stopped = event->hints.effect == SPOOR_EFFECT_FAILURE || event->verb == SPOOR_VERB_STOP ||
                        (explorer->stopped && after == NULL && event->verb != SPOOR_VERB_LAUNCH);
    explorer->steps_outside = may_act ? 0 : explorer->steps_outside + 1;
    explorer->steps_in_state =
        state == explorer->state && !is_restart(event) ? explorer->steps_in_state + 1 : 0;
    explorer->state = state;
    explorer->vain_steps = before != NULL && before == after ? explorer->vain_steps + 1 : 0;
    explorer->launch_cost =
        LAUNCH_COST + (explorer->launch_cost - LAUNCH_COST) * 0.9 + (is_restart(event) ? LAUNCH_COST : 0);
    if (event->verb == SPOOR_VERB_ROTATE)
        explorer->rotated = event->hints.chooser == SPOOR_BY_EXPLORER &&
                            g_strcmp0(spoor_event_argument(event, 0), "portrait") != 0;
    if (before == NULL || after == NULL || is_restart(event) ||
        before->view->activity != after->view->activity)
        explorer->sitting++;
    if (is_restart(event))
        explorer->scroller = NULL;
    if (before == NULL)
        return;
    before->view->activity->time_ms += step->duration_ms;
    explorer->total_ms += step->duration_ms;
    if (event->verb == SPOOR_VERB_WAIT)
        before->view->vain_waits =
            after != NULL && after->view->context == before->view->context ? before->view->vain_waits + 1 : 0;
}

/* The action of an event that took up no offer, or NULL. Only a key is worth knowing even if it did nothing.
 */
static SpoorAction *action_of_event(SpoorGraph *graph, const SpoorEvent *event, const SpoorReading *before,
                                    bool moved)
{
    if (is_restart(event))
        return graph->launch;
    if (!is_repeatable(event) || (before == NULL && event->verb != SPOOR_VERB_LINK))
        return NULL;
    if (!moved && event->hints.chooser != SPOOR_BY_EXPLORER && event->verb != SPOOR_VERB_BACK)
        return NULL;
    return spoor_graph_event_action(graph, (before != NULL ? before->view : graph->anywhere)->activity,
                                    event);
}

bool spoor_explorer_learn(SpoorExplorer *explorer, const SpoorStep *step, const SpoorWidget *widget,
                          SpoorEdge *edge)
{
    SpoorGraph *graph = explorer->graph;
    const SpoorEvent *event = step->event;
    SpoorReading *before = spoor_explorer_arrive(explorer, step->before);
    if (before != NULL)
        before->news = 0;
    int position = before != NULL ? offer_of(before, event, widget) : -1;
    SpoorReading *after =
        event->hints.effect != SPOOR_EFFECT_FAILURE ? spoor_explorer_read(explorer, step->after) : NULL;
    bool moved = after != NULL && (before == NULL || before->view != after->view);
    SpoorAction *action =
        position >= 0 ? before->actions[position] : action_of_event(graph, event, before, moved);

    if (event->verb != SPOOR_VERB_EXPECT)
        explorer->trial.action = NULL;
    if (action != NULL) {
        bool anywhere =
            before == NULL || action->role == SPOOR_ROLE_LAUNCH || action->role == SPOOR_ROLE_LINK;
        begin_trial(explorer, anywhere ? graph->anywhere : before->view, action, step->before);
        if (explorer->steps == 0 && after != NULL)
            after->news = 0; /* all is new at the first launch, which says nothing of the next */
        end_trial(explorer, after);
    }
    if (action != NULL && position >= 0) {
        learn_form(explorer, step, before, position, after);
        if (after != NULL)
            guess_way_back(before, position, after);
    }
    keep_intent(explorer, step, action, after != NULL && after->news > 0);
    keep_count(explorer, step, before, after);
    if (is_restart(event))
        g_ptr_array_set_size(graph->trail, 0);
    if (after != NULL)
        spoor_explorer_arrive(explorer, step->after)->news = 0;
    if (action == NULL)
        return false;
    const SpoorView *from = explorer->trial.view;
    *edge = (SpoorEdge){from->key,
                        action->key,
                        after != NULL ? after->view->key : 0,
                        from->activity->name,
                        after != NULL ? after->view->activity->name : "",
                        event,
                        1};
    return true;
}

void spoor_explorer_notice(SpoorExplorer *explorer, SpoorScreen *screen, gint64 delay_ms)
{
    SpoorReading *reading = spoor_explorer_read(explorer, screen);
    SpoorAction *action = explorer->trial.action;
    if (reading == NULL)
        return;
    if (action != NULL && delay_ms <= LATE_REACTION_MS) {
        bool was_dead = action->set == SPOOR_SET_DEAD;
        end_trial(explorer, reading);
        if (was_dead && action->set != SPOOR_SET_DEAD)
            spoor_patience_note_reaction(explorer, action, (int)MAX(delay_ms, SPOOR_PATIENCE_MS));
    }
    reading->news = 0;
    explorer->stopped = false;
    spoor_explorer_arrive(explorer, screen);
}

void spoor_explorer_reject(SpoorExplorer *explorer, SpoorScreen *screen, const SpoorChoice *choice)
{
    const SpoorEvent *event = choice->event;
    const SpoorReading *reading = spoor_explorer_read(explorer, screen);
    explorer->refusals++;
    g_clear_pointer(&explorer->plan, g_array_unref);
    if (event->verb == SPOOR_VERB_ROTATE) {
        explorer->cannot_rotate = true;
    } else if (event->verb == SPOOR_VERB_TYPE && !explorer->ascii_only &&
               !g_str_is_ascii(spoor_event_argument(event, 0))) {
        explorer->ascii_only = true;
    } else if (reading != NULL) {
        int position = offer_of(reading, event, choice->widget);
        SpoorAction *action = position >= 0 ? reading->actions[position]
                                            : action_of_event(explorer->graph, event, reading, true);
        if (action != NULL)
            action->refused_at = spoor_guard_revision(explorer->guard) + 1;
    }
}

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
    SpoorGesture gesture = gesture_of(event);
    if (event->verb == SPOOR_VERB_LAUNCH)
        return graph->launch;
    if (gesture == SPOOR_GESTURE_COUNT)
        return is_repeatable(event) ? spoor_graph_event_action(graph, from->activity, event) : NULL;
    static const SpoorRole roles[SPOOR_GESTURE_COUNT] = {
        SPOOR_ROLE_BUTTON,      SPOOR_ROLE_HOLD,      SPOOR_ROLE_FIELD,      SPOOR_ROLE_SCROLL_ON,
        SPOOR_ROLE_SCROLL_BACK, SPOOR_ROLE_SCROLL_ON, SPOOR_ROLE_SCROLL_BACK};
    SpoorAction *action = from != graph->anywhere
                              ? spoor_graph_action(graph, from->activity, edge->action, roles[gesture])
                              : NULL;
    const char *label = event->hints.widget.label;
    if (action != NULL && label != NULL && *label != '\0') {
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
    SpoorView *to =
        edge->to_state != edge->from_state ? remembered_view(graph, edge->to_activity, edge->to_state) : NULL;
    keep_typed_text(action, edge->event);
    action->remembered = action != graph->launch;
    action->remembered_live |= edge->event->hints.effect != SPOOR_EFFECT_NONE;
    if (to != NULL && to->activity != from->activity && action->role == SPOOR_ROLE_BACK_KEY)
        to = graph->below;
    else if (to != NULL && to->activity != from->activity && action != graph->launch)
        action->leads_to = to->activity;
    /* However often it was taken then, one step of this run weighs more. */
    float weight = 0.1F * (float)CLAMP(edge->count, 1, 4);
    spoor_outcomes_add(&spoor_view_option(from, action)->outcomes, to, weight);
    spoor_outcomes_add(&action->outcomes, to, weight);
}
