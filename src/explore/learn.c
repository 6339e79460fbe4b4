/* What the steps of this run teach the explorer. */
#include "explore/patience.h"
#include "explore/recognise.h"
#include "explore/trial.h"
#include "explore/values.h"
#include "screen/identity.h"
#include "screen/widget.h"

enum {
    LATE_REACTION_MS = 4000,
    SEARCH_CREDIT_PER_STEP = 10,
    MAX_SEARCH_CREDIT = 100000,
};

/* In taps. A launch is no event, but it takes as long as a few, and each makes the next dearer for a while.
 */
static const double LAUNCH_COST = 2.5;

/* Scrolling the other way probably leads back. */
static void guess_way_back(const SpoorReading *before, int position, const SpoorReading *after)
{
    SpoorGesture gesture = spoor_reading_offer(before, position)->gesture;
    if (!spoor_gesture_is_scroll(gesture) || after->view == before->view)
        return;
    int opposite = spoor_reading_offer_on(before, spoor_reading_widget(before, position),
                                          spoor_gesture_opposite(gesture));
    if (opposite < 0 || before->actions[opposite] == NULL)
        return;
    SpoorOutcomes *outcomes = &spoor_view_option(after->view, before->actions[opposite])->outcomes;
    if (outcomes->total == 0) {
        spoor_outcomes_add(outcomes, before->view, 0.4F);
        spoor_outcomes_add(outcomes, NULL, 0.1F);
    }
}

static bool has_filled_secret(const SpoorReading *reading)
{
    for (guint i = 0; i < reading->offers->len; i++)
        if (spoor_reading_offer(reading, i)->role == SPOOR_ROLE_FIELD && reading->actions[i] != NULL &&
            reading->actions[i]->filled_in > 0 && spoor_field_is_secret(spoor_reading_widget(reading, i)))
            return true;
    return false;
}

/* From now on a launch probably opens `home`, and BACK does not return to the login. */
static void learn_login(SpoorGraph *graph, SpoorView *home)
{
    SpoorOutcomes *outcomes = &spoor_view_option(graph->anywhere, graph->launch)->outcomes;
    *outcomes = (SpoorOutcomes){0};
    spoor_outcomes_add(outcomes, home, 0.2F);
    g_ptr_array_set_size(graph->trail, 0);
}

/* The position of the first field's offer from `position` on, or the number of offers. */
static guint next_field(const SpoorReading *reading, guint position)
{
    while (position < reading->offers->len &&
           spoor_reading_offer(reading, position)->role != SPOOR_ROLE_FIELD)
        position++;
    return position;
}

/* Typing may rebuild a form, as when a label floats up, and a field without an id then has another name. */
static void keep_fields_filled(const SpoorReading *before, const SpoorReading *after, int sitting)
{
    for (guint was = next_field(before, 0), is = next_field(after, 0);
         was < before->offers->len && is < after->offers->len;
         was = next_field(before, was + 1), is = next_field(after, is + 1))
        if (before->actions[was] != NULL && after->actions[is] != NULL &&
            before->actions[was]->filled_in == sitting && *spoor_reading_widget(after, is)->text != '\0' &&
            !spoor_widget_has_resource_id(spoor_reading_widget(after, is)))
            after->actions[is]->filled_in = sitting;
}

static void learn_form(SpoorExplorer *explorer, const SpoorStep *step, const SpoorReading *before,
                       int position, const SpoorReading *after)
{
    const SpoorOffer *offer = spoor_reading_offer(before, position);
    before->actions[position]->filled_in = explorer->sitting;
    if (offer->role != SPOOR_ROLE_FIELD || !spoor_field_is_secret(spoor_reading_widget(before, position)))
        spoor_action_keep_text(before->actions[position], step->event);
    if (offer->role == SPOOR_ROLE_FIELD && after != NULL && after->view->activity == before->view->activity)
        keep_fields_filled(before, after, explorer->sitting);
    if (offer->role != SPOOR_ROLE_SUBMIT)
        return;
    explorer->sitting += after != before;
    if (!has_filled_secret(before))
        return;
    /* A secret that did not lead to another activity counts as a wrong one. */
    if (after != NULL && after->view->activity != before->view->activity)
        learn_login(explorer->graph, after->view);
    else if (step->event->hints.chooser == SPOOR_BY_EXPLORER)
        before->view->activity->failed_passwords++;
}

/* A list that moves is followed. In case it has no end, it is let go for a while after 8 and after 32 moves,
 * and for good after 128. */
static void learn_scroll(SpoorExplorer *explorer, SpoorAction *scroll, bool probing, bool moved)
{
    explorer->scroller = NULL;
    if (!probing || scroll->role != SPOOR_ROLE_SCROLL_ON)
        return;
    scroll->moves += moved;
    scroll->unfinished = moved && scroll->moves < 128;
    if (scroll->unfinished && scroll->moves != 8 && scroll->moves != 32) {
        explorer->scroller = scroll;
        explorer->steps_in_state = 0;
    }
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
        g_array_index(intent.plan, SpoorMove, intent.plan->len - 1).action->pursuit++;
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
    if (action != NULL && step->event->verb == SPOOR_VERB_SCROLL)
        learn_scroll(explorer, action, meant && intent.probing, hints->effect == SPOOR_EFFECT_REFRESH);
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
        state == explorer->state && !spoor_event_restarts(event) ? explorer->steps_in_state + 1 : 0;
    explorer->state = state;
    explorer->vain_steps = before != NULL && before == after ? explorer->vain_steps + 1 : 0;
    explorer->launch_cost = LAUNCH_COST + (explorer->launch_cost - LAUNCH_COST) * 0.9 +
                            (spoor_event_restarts(event) ? LAUNCH_COST : 0);
    if (event->verb == SPOOR_VERB_ROTATE)
        explorer->rotated = event->hints.chooser == SPOOR_BY_EXPLORER &&
                            g_strcmp0(spoor_event_argument(event, 0), "portrait") != 0;
    if (before == NULL || after == NULL || spoor_event_restarts(event) ||
        before->view->activity != after->view->activity)
        explorer->sitting++;
    if (spoor_event_restarts(event))
        explorer->scroller = NULL;
    if (before == NULL)
        return;
    before->view->activity->time_ms += step->duration_ms;
    before->view->activity->steps++;
    explorer->graph->steps++;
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
    if (spoor_event_restarts(event))
        return graph->launch;
    if (!spoor_event_is_repeatable(event) || (before == NULL && event->verb != SPOOR_VERB_LINK))
        return NULL;
    if (!moved && event->hints.chooser != SPOOR_BY_EXPLORER && event->verb != SPOOR_VERB_BACK)
        return NULL;
    return spoor_graph_event_action(graph, (before != NULL ? before->view : graph->anywhere)->activity,
                                    event);
}

/* A permission dialog shows only once, so the edge is from the action that raised it to where its answer led.
 */
static bool describe_edge(SpoorExplorer *explorer, const SpoorStep *step, const SpoorReading *before,
                          SpoorReading *after, SpoorEdge *edge)
{
    bool answered = before != NULL && before->view->asks_permission;
    if (after != NULL && after->view->asks_permission) {
        if (!answered) {
            g_clear_pointer(&explorer->asking_step, spoor_step_unref);
            explorer->asking_step = spoor_step_ref((SpoorStep *)step);
            explorer->asking = explorer->trial;
        }
        return false;
    }
    if (answered && explorer->asking_step != NULL && step->event->verb == SPOOR_VERB_TAP) {
        step = explorer->asking_step;
        explorer->trial = explorer->asking;
        spoor_trial_end(explorer, after);
    }
    const SpoorTrial *trial = &explorer->trial;
    const SpoorView *to = trial->popped ? explorer->graph->below : after != NULL ? after->view : NULL;
    *edge = (SpoorEdge){
        .from_state = trial->view->key,
        .action = spoor_edge_key(trial->action->key, step->event),
        .to_state = to != NULL ? to->key : 0,
        .from_activity = trial->view->activity->name,
        .to_activity = after != NULL ? after->view->activity->name : "",
        .event = step->event,
        .count = 1,
    };
    return true;
}

bool spoor_explorer_learn(SpoorExplorer *explorer, const SpoorStep *step, const SpoorWidget *widget,
                          SpoorEdge *edge)
{
    SpoorGraph *graph = explorer->graph;
    const SpoorEvent *event = step->event;
    SpoorReading *before = spoor_explorer_arrive(explorer, step->before);
    if (before != NULL)
        before->news = 0;
    int position = before != NULL ? spoor_reading_offer_of(before, event, widget) : -1;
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
        spoor_trial_begin(explorer, anywhere ? graph->anywhere : before->view, action, step->before);
        if (explorer->steps == 0 && after != NULL)
            after->news = 0; /* all is new at the first launch, which says nothing of the next */
        spoor_trial_end(explorer, after);
    }
    if (action != NULL && position >= 0) {
        learn_form(explorer, step, before, position, after);
        if (after != NULL)
            guess_way_back(before, position, after);
    }
    keep_intent(explorer, step, action, after != NULL && after->news > 0);
    keep_count(explorer, step, before, after);
    if (spoor_event_restarts(event))
        g_ptr_array_set_size(graph->trail, 0);
    if (after != NULL)
        spoor_explorer_arrive(explorer, step->after)->news = 0;
    return action != NULL && describe_edge(explorer, step, before, after, edge);
}

void spoor_explorer_notice(SpoorExplorer *explorer, SpoorScreen *screen, gint64 delay_ms)
{
    SpoorReading *reading = spoor_explorer_read(explorer, screen);
    SpoorAction *action = explorer->trial.action;
    if (reading == NULL)
        return;
    if (action != NULL && delay_ms <= LATE_REACTION_MS) {
        bool was_dead = action->set == SPOOR_SET_DEAD;
        spoor_trial_end(explorer, reading);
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
        int position = spoor_reading_offer_of(reading, event, choice->widget);
        SpoorAction *action = position >= 0 ? reading->actions[position]
                                            : action_of_event(explorer->graph, event, reading, true);
        if (action != NULL)
            action->refused_at = spoor_guard_revision(explorer->guard) + 1;
    }
}
