#include "explore/learner.h"

#include <string.h>

#include "explore/views.h"
#include "explore/worth.h"
#include "policy/hazard.h"
#include "screen/identity.h"
#include "screen/permission.h"

enum {
    LARGE_FAMILY = 12,
};

typedef struct {
    SpoorAction *action; /* NULL if there is no trial */
    SpoorStep *step;
    SpoorPageNode *from, *below; /* where the app was, and what lay under that; nullable */
    SpoorYield *stakes[SPOOR_EVIDENCE_COUNT];
    SpoorOutcomes outcomes, shared_outcomes; /* before the step: the action's, and its namesakes' */
    SpoorNode *to;                           /* NULL if it stayed, or left the app */
    SpoorPageNode *end;                      /* where it ended; NULL outside the app */
} Trial;

struct SpoorLearner {
    SpoorModel *model;
    Trial trial;
};

SpoorLearner *spoor_learner_new(SpoorModel *model)
{
    return g_memdup2(&(SpoorLearner){.model = model}, sizeof(SpoorLearner));
}

static void close_trial(Trial *trial)
{
    g_clear_pointer(&trial->step, spoor_step_unref);
    *trial = (Trial){0};
}

void spoor_learner_free(SpoorLearner *learner)
{
    close_trial(&learner->trial);
    g_free(learner);
}

static SpoorPageNode *current_page(const SpoorModel *model)
{
    return (SpoorPageNode *)spoor_back_stack_peek(&model->stack, 0);
}

void spoor_learner_see(SpoorLearner *learner, const SpoorReading *reading)
{
    const Trial *trial = &learner->trial;
    SpoorPageNode *page = reading->page;
    if (page == trial->end)
        spoor_views_see(reading, trial->action, page != trial->from || page != trial->action->page);
    else
        spoor_views_see(reading, NULL, page != current_page(learner->model));
    spoor_back_stack_enter(&learner->model->stack, page);
}

static void begin_trial(SpoorLearner *learner, const SpoorResult *result, int number)
{
    SpoorModel *model = learner->model;
    SpoorAction *action = result->action;
    SpoorPageNode *from = current_page(model);
    learner->trial = (Trial){
        .action = action,
        .step = spoor_step_ref((SpoorStep *)result->step),
        .from = from,
        .below = from != NULL ? spoor_page_below(model, from) : NULL,
        .outcomes = action->edge->outcomes,
        .shared_outcomes = action->namesakes->outcomes,
    };
    spoor_views_begin_try(action);
    if (action->tries == 0) {
        spoor_worth_stake(model, action, learner->trial.stakes);
        action->family->tries++;
        action->namesakes->tries++;
    }
    action->tries++;
    action->vain_tries++;
    action->failed_trips = 0;
    action->promise = spoor_action_scrolls(action) ? action->promise / 2 : 0;
    action->last_step = number;
    bool passes = action->set == SPOOR_SET_NEW_ACTIVITY || action->role == SPOOR_ROLE_EXIT ||
                  action->role == SPOOR_ROLE_BACK_KEY || action->role == SPOOR_ROLE_FIELD ||
                  spoor_action_scrolls(action);
    action->page->idle_steps += !passes;
    if (action->set == SPOOR_SET_UNVISITED)
        action->set = SPOOR_SET_DEAD;
    if (action->in_activity->set == SPOOR_SET_UNVISITED)
        action->in_activity->set = SPOOR_SET_DEAD;
}

static SpoorSet set_of(bool left, bool changed)
{
    return left ? SPOOR_SET_NEW_ACTIVITY : changed ? SPOOR_SET_REFRESH : SPOOR_SET_DEAD;
}

static void sort_into_sets(const Trial *trial, const SpoorReading *after)
{
    SpoorAction *action = trial->action;
    const SpoorScreen *before = trial->step->before;
    bool gone = after == NULL || before == NULL;
    bool left = gone || after->page != trial->from;
    bool left_activity = gone || strcmp(before->activity, after->screen->activity) != 0;
    bool changed = !left && spoor_screen_content(before) != spoor_screen_content(after->screen);
    bool recounted = !left_activity && spoor_screen_census(before) != spoor_screen_census(after->screen);
    action->set = MIN(action->set, set_of(left, changed));
    action->in_activity->set = MIN(action->in_activity->set, set_of(left_activity, recounted));
}

/* Going back past some pages shows that BACK does not return to those. */
static bool goes_back_to(const SpoorModel *model, const Trial *trial, const SpoorPageNode *page)
{
    SpoorRole role = trial->action->role;
    if (trial->action->page == model->anywhere)
        return false;
    bool is_way_out = role == SPOOR_ROLE_BACK_KEY || role == SPOOR_ROLE_EXIT;
    if (is_way_out && trial->below != NULL && page == spoor_page_below(model, trial->below))
        trial->below->transient = true;
    else if (page != trial->below)
        return false;
    /* A tab that happens to lead to the page before is no way back. */
    return is_way_out || role == SPOOR_ROLE_SUBMIT;
}

/* A list that still moves has more to show. Once it stops, its last row may be of another sort. */
static void judge_scroll(SpoorAction *scroll, const SpoorReading *after, bool moved)
{
    double prior = spoor_tuning.priors[scroll->role];
    if (moved && scroll->vain_tries < SPOOR_LONGEST_SCROLL)
        scroll->promise = MAX(scroll->promise, prior / (3 + scroll->vain_tries * scroll->vain_tries / 16.0));
    /* A scroll may be lost, so it takes two that do nothing to end a long list. */
    scroll->doubts_end = !moved && !scroll->doubts_end && scroll->vain_tries > 3 && scroll->promise > 0;
    if (moved || scroll->doubts_end)
        return;
    scroll->promise = 0;
    if (scroll->set != SPOOR_SET_DEAD && after->last_row != NULL && after->last_row->ends++ < 2)
        after->last_row->promise = prior;
}

/* Books what the trial found. `was_dead` tells that the action had shown no effect before. */
static void judge_first_try(const Trial *trial, double gain, bool was_dead)
{
    SpoorAction *action = trial->action;
    SpoorGroup *family = action->family;
    bool is_first = action->tries == 1 && was_dead, reacted = action->set != SPOOR_SET_DEAD;
    bool opens = trial->to != NULL && trial->end != trial->below && action->event == NULL;
    /* A row that opens the page that its neighbour did has found only data, and so will the other rows. */
    bool is_echo = is_first && opens && trial->to == family->opened;
    /* Nor do more of a large family find much, when several in turn have found nothing. */
    bool is_barren = is_first && gain == 0 && family->members > LARGE_FAMILY && family->tries > 2 &&
                     spoor_worth_of_family(action) < 1;
    /* A command that shows nothing new has still run code of its own. The rows of a list all run the same. */
    double own_code =
        is_first && reacted && !opens && action->namesakes->tries == 1 && family->tries <= LARGE_FAMILY / 2;
    if (is_echo || is_barren)
        family->yield.expected += spoor_tuning.echo * family->tries;
    else
        spoor_worth_pay(trial->stakes,
                        MAX(gain, own_code * spoor_tuning.reaction * spoor_tuning.priors[action->role]));
    if (opens)
        family->opened = trial->to;
}

/* Records where the latest trial led, in place of anything recorded for it so far, and returns what it found.
 * `after` is NULL outside the app. */
static double end_trial(SpoorLearner *learner, const SpoorReading *after)
{
    SpoorModel *model = learner->model;
    Trial *trial = &learner->trial;
    SpoorAction *action = trial->action;
    bool was_dead = action->set == SPOOR_SET_DEAD, restarted = action == model->launch;
    bool stayed = after != NULL && trial->from != NULL && after->page == trial->from && !restarted;
    sort_into_sets(trial, after);
    trial->end = after != NULL ? after->page : NULL;
    trial->to = NULL;
    if (after != NULL && !stayed) {
        trial->to = after->page->node;
        if (goes_back_to(model, trial, after->page))
            trial->to = model->below->node;
    }
    /* What the first launch opened, such as a welcome page, may be gone for good. */
    action->edge->outcomes =
        restarted && action->tries <= 2 && after != NULL ? (SpoorOutcomes){0} : trial->outcomes;
    action->namesakes->outcomes = trial->shared_outcomes;
    spoor_outcomes_add_latest(&action->edge->outcomes, trial->to);
    spoor_outcomes_add_latest(&action->namesakes->outcomes, trial->to);
    if (restarted)
        model->stack = (SpoorBackStack){0};
    if (after == NULL) {
        action->exit_count++;
        return 0;
    }

    double gain = model->news;
    model->news = 0;
    judge_first_try(trial, gain, was_dead);
    if (gain > 0 && !restarted) {
        action->vain_tries = action->page->idle_steps = after->page->idle_steps = 0;
        /* A list has more to show, and so has a button whose second tap finds as much as its first. */
        bool works_unseen = action->set == SPOOR_SET_DEAD && trial->step->new_code > 0;
        if (spoor_action_scrolls(action) || action->tries > 1 || works_unseen)
            action->promise = spoor_tuning.priors[action->role] * MIN(gain, 1);
    }
    if (action->role == SPOOR_ROLE_SCROLL_ON && stayed)
        judge_scroll(action, after, trial->step->event->hints.effect != SPOOR_EFFECT_NONE);
    spoor_learner_see(learner, after);
    return gain;
}

/* A library keeps the latest event of each edge, so what others typed gets an edge of its own, where the
 * explorer's typing does not replace it. This turns a name into its edge's key, and back. */
static guint64 edge_key(guint64 name, const SpoorEvent *event)
{
    return event->verb == SPOOR_VERB_TYPE && event->hints.chooser != SPOOR_BY_EXPLORER ? ~name : name;
}

const SpoorStep *spoor_learner_cause(const SpoorLearner *learner, const SpoorStep *step)
{
    if (step == NULL)
        return learner->trial.step;
    bool answers = step->before != NULL && spoor_activity_asks_permission(step->before->activity) &&
                   step->event->verb == SPOOR_VERB_TAP && step->event->hints.effect != SPOOR_EFFECT_NONE;
    bool carries_on = answers || step->event->verb == SPOOR_VERB_WAIT || spoor_event_only_looks(step->event);
    return carries_on && learner->trial.step != NULL ? learner->trial.step : step;
}

static void count_wait(const SpoorResult *result)
{
    SpoorPageNode *page = result->before->page;
    bool went_on = result->after == NULL || result->after->page != page || result->gain > 0;
    page->vain_waits = went_on ? 0 : page->vain_waits + 1;
    page->loads |= went_on;
    page->transient |= result->after != NULL && result->after->page != page;
}

bool spoor_learner_add(SpoorLearner *learner, SpoorResult *result, int number, SpoorEdge *edge)
{
    const Trial *trial = &learner->trial;
    const SpoorReading *after = result->after;
    bool begins = spoor_learner_cause(learner, result->step) == result->step;
    if (begins)
        close_trial(&learner->trial);
    if (begins && result->action != NULL)
        begin_trial(learner, result, number);
    if (!begins && result->action != NULL && result->before != NULL) {
        result->action->vain_tries = ++result->action->tries;
        result->before->page->transient = true;
    }
    learner->model->news += MIN(result->step->new_code * spoor_tuning.code, spoor_tuning.most_news);
    if (trial->action != NULL && (begins || result->before != after))
        result->gain = end_trial(learner, after);
    if (result->step->event->verb == SPOOR_VERB_WAIT && result->before != NULL)
        count_wait(result);
    if (trial->action == NULL || (!begins && result->before == after))
        return false;
    if (begins && after != NULL && after->page == trial->action->page)
        spoor_views_end_try(trial->action, result->before != after);
    const SpoorAction *action = trial->action;
    bool is_hidden = action->event == NULL && action->revealer != NULL;
    /* A row that shares its action with a feed is remembered by its own name, if it found something. */
    guint64 name = begins && result->offer >= 0 && result->gain > 0
                       ? spoor_reading_offer(result->before, result->offer)->name
                       : action->edge->key;
    *edge = (SpoorEdge){
        .version = SPOOR_EDGE_VERSION,
        .from_state = action->page->node->key,
        .action = edge_key(name, trial->step->event),
        .to_state = trial->to != NULL ? trial->to->key
                    : after != NULL   ? action->page->node->key
                                      : 0,
        .revealer = is_hidden ? action->revealer->edge->key : 0,
        .from_activity = action->page->activity,
        .to_activity = after != NULL ? after->page->activity : "",
        .event = trial->step->event,
        .count = 1,
    };
    /* A permission dialog shows only once, so the edge is to where its answer leads. */
    return !spoor_activity_asks_permission(edge->to_activity);
}

SpoorAction *spoor_learner_revise(SpoorLearner *learner, const SpoorReading *after)
{
    SpoorAction *action = learner->trial.action;
    if (action == NULL)
        return NULL;
    bool was_dead = action->set == SPOOR_SET_DEAD;
    end_trial(learner, after);
    return was_dead && action->set != SPOOR_SET_DEAD ? action : NULL;
}

SpoorAction *spoor_learner_remember(SpoorLearner *learner, const SpoorEdge *edge)
{
    static const SpoorRole roles[SPOOR_GESTURE_COUNT] = {
        SPOOR_ROLE_BUTTON,      SPOOR_ROLE_HOLD,      SPOOR_ROLE_FIELD,      SPOOR_ROLE_SCROLL_ON,
        SPOOR_ROLE_SCROLL_BACK, SPOOR_ROLE_SCROLL_ON, SPOOR_ROLE_SCROLL_BACK};
    SpoorModel *model = learner->model;
    const SpoorEvent *event = edge->event;
    if (edge->version != SPOOR_EDGE_VERSION)
        return NULL;
    SpoorPageNode *from = spoor_model_page(model, edge->from_state, edge->from_activity);
    SpoorGesture gesture = spoor_event_gesture(event);
    SpoorAction *action = NULL;
    if (event->verb == SPOOR_VERB_LAUNCH)
        action = model->launch;
    else if (edge->action == spoor_event_name(event) && spoor_event_is_action(event))
        action = spoor_model_event_action(model, from, event);
    else if (gesture != SPOOR_GESTURE_COUNT && from != model->anywhere)
        action = spoor_model_action(model, from, edge_key(edge->action, event), roles[gesture]);
    if (action == NULL)
        return NULL;
    bool moved = edge->to_state != edge->from_state && edge->to_state != 0;
    bool live = moved || event->hints.effect != SPOOR_EFFECT_NONE;
    action->remembered = action != model->launch;
    action->remembered_live |= live && action->remembered;
    if (live && action->remembered)
        action->reaction_ms = MAX(action->reaction_ms, event->hints.reaction_ms);
    if (gesture == SPOOR_GESTURE_TAP && event->hints.widget.label != NULL)
        action->destructive = spoor_label_is_grave(event->hints.widget.label);
    bool is_hidden = edge->revealer != 0 && action->event == NULL;
    if (from != model->anywhere)
        spoor_views_remember(
            action, is_hidden ? spoor_model_action(model, from, edge->revealer, SPOOR_ROLE_BUTTON) : NULL);
    /* However often it was taken then, one step of this run weighs more. */
    SpoorNode *to = moved ? spoor_model_page(model, edge->to_state, edge->to_activity)->node : NULL;
    spoor_outcomes_add(&action->edge->outcomes, to, 0.1F * (float)CLAMP(edge->count, 1, 4));
    return action;
}

bool spoor_edge_rekey(SpoorEdge *edge, SpoorScreen *before, SpoorScreen *after, void *catalogue)
{
    const SpoorEvent *event = edge->event;
    bool from_anywhere = edge->from_state == SPOOR_NODE_ANYWHERE;
    if ((before == NULL && !from_anywhere) || after == NULL)
        return false;
    edge->action = spoor_event_name(event);
    if (!from_anywhere) {
        g_autoptr(GArray) offers = spoor_screen_offers(before);
        bool aimed = !spoor_selector_is_empty(&event->selector);
        const SpoorWidget *widget =
            aimed ? spoor_locate(before, &event->selector, &event->hints.widget).widget : NULL;
        int offer = spoor_offer_of_event(offers, before, event, widget);
        if (offer >= 0)
            edge->action = edge_key(g_array_index(offers, SpoorOffer, offer).name, event);
        else if (!spoor_event_is_action(event))
            return false;
        edge->from_state = spoor_page_key(catalogue, before, NULL);
    }
    if (edge->to_state <= SPOOR_NODE_BELOW)
        return true;
    /* An edge through a permission dialog ends beyond its event's second screen. */
    if (strcmp(after->activity, edge->to_activity) != 0)
        return false;
    SpoorStep step = {.event = (SpoorEvent *)event, .before = before};
    edge->to_state = spoor_page_key(catalogue, after, &step);
    return true;
}
