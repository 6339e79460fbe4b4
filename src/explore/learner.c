#include "explore/learner.h"

#include "explore/recognise.h"
#include "explore/worth.h"
#include "screen/identity.h"

typedef struct {
    SpoorView *view;
    SpoorAction *action; /* NULL if there is no trial */
    SpoorStake stake;
    SpoorOutcomes option_outcomes, action_outcomes; /* before the step */
    SpoorActivity *from;                            /* where the app was; nullable */
    SpoorView *below;
    bool popped; /* it led back to `below` */
    SpoorScreenHash hash;
    guint64 hashed, content; /* of the screen before it */
} Trial;

struct SpoorLearner {
    SpoorModel *model;
    Trial trial;            /* the latest */
    Trial asking;           /* the one that a permission dialog has interrupted */
    SpoorStep *asking_step; /* its step; nullable */
};

SpoorLearner *spoor_learner_new(SpoorModel *model)
{
    SpoorLearner *learner = g_new(SpoorLearner, 1);
    *learner = (SpoorLearner){.model = model};
    return learner;
}

void spoor_learner_free(SpoorLearner *learner)
{
    g_clear_pointer(&learner->asking_step, spoor_step_unref);
    g_free(learner);
}

static void begin_trial(SpoorLearner *learner, const SpoorResult *result, int number, SpoorScreenHash hash)
{
    SpoorModel *model = learner->model;
    SpoorAction *action = result->action;
    const SpoorScreen *before = result->step->before;
    bool anywhere =
        result->before == NULL || action->role == SPOOR_ROLE_LAUNCH || action->role == SPOOR_ROLE_LINK;
    SpoorView *view = anywhere ? model->anywhere : result->before->view;
    SpoorOption *option = spoor_view_option(view, action);
    const SpoorView *here = spoor_model_stacked_view(model, 0);
    learner->trial = (Trial){
        .view = view,
        .action = action,
        .stake = spoor_stake_place(model, view, option),
        .option_outcomes = option->outcomes,
        .action_outcomes = action->outcomes,
        .from = here != NULL ? here->activity : NULL,
        .below = spoor_model_stacked_view(model, 1),
        .hash = hash,
        .hashed = before != NULL ? hash(before) : 0,
        .content = before != NULL && action->role == SPOOR_ROLE_LINK ? spoor_screen_content(before) : 0,
    };
    option->tries++;
    action->tries++;
    action->approach_steps = 0;
    action->last_step = number;
    action->contexts |= view->context;
    if (action->set == SPOOR_SET_UNVISITED)
        action->set = SPOOR_SET_DEAD;
}

static SpoorSet set_of_result(const Trial *trial, const SpoorReading *after)
{
    if (after == NULL || after->view->activity != trial->from)
        return SPOOR_SET_NEW_ACTIVITY;
    return trial->hash(after->screen) != trial->hashed ? SPOOR_SET_REFRESH : SPOOR_SET_DEAD;
}

static bool goes_back(const SpoorAction *action)
{
    return action->role == SPOOR_ROLE_BACK_KEY || action->role == SPOOR_ROLE_EXIT;
}

/* Records where the latest trial led, in place of anything recorded for it so far. `after` is NULL outside
 * the app. */
static void end_trial(SpoorLearner *learner, const SpoorReading *after)
{
    Trial *trial = &learner->trial;
    SpoorAction *action = trial->action;
    bool stayed = after == NULL || after->view == trial->view ||
                  (action->role == SPOOR_ROLE_LINK && spoor_screen_content(after->screen) == trial->content);
    SpoorView *to = stayed ? NULL : after->view;
    action->set = MIN(action->set, set_of_result(trial, after));
    if (after != NULL)
        spoor_stake_pay(&trial->stake, after->gain);
    else
        action->exit_count++;

    if (to != NULL && action->tries == 1) {
        action->family->repeat_destinations += after->gain == 0 &&
                                               (action->family->destinations & to->context) != 0 &&
                                               to->context != trial->view->context;
        action->family->destinations |= to->context;
    }
    if (to != NULL && trial->view != learner->model->anywhere && trial->below != NULL &&
        to->activity == trial->below->activity) {
        trial->below->resumes = to;
        trial->popped = true;
        to = learner->model->below;
    } else if (to != NULL && to->activity != trial->view->activity && to->activity != trial->from) {
        action->leads_to = goes_back(action) || action->role == SPOOR_ROLE_LAUNCH ? NULL : to->activity;
    } else if (to != NULL && to->activity == trial->view->activity && !goes_back(action) &&
               (to->popup || to->opener == NULL) && !trial->view->popup &&
               to->context != trial->view->context) {
        to->opener = trial->view;
    }
    SpoorOption *option = spoor_view_option(trial->view, action);
    option->outcomes = trial->option_outcomes;
    action->outcomes = trial->action_outcomes;
    spoor_outcomes_add_latest(&option->outcomes, to != NULL ? to->node : NULL);
    spoor_outcomes_add_latest(&action->outcomes, to != NULL ? to->node : NULL);
}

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
        spoor_outcomes_add(outcomes, before->view->node, 0.4F);
        spoor_outcomes_add(outcomes, NULL, 0.1F);
    }
}

/* A permission dialog shows only once, so the edge is from the action that raised it to where its answer led.
 */
static bool describe_edge(SpoorLearner *learner, const SpoorResult *result, SpoorEdge *edge)
{
    const SpoorStep *step = result->step;
    const SpoorReading *before = result->before, *after = result->after;
    bool answered = before != NULL && before->view->asks_permission;
    if (after != NULL && after->view->asks_permission) {
        if (!answered) {
            g_clear_pointer(&learner->asking_step, spoor_step_unref);
            learner->asking_step = spoor_step_ref((SpoorStep *)step);
            learner->asking = learner->trial;
        }
        return false;
    }
    if (answered && learner->asking_step != NULL && step->event->verb == SPOOR_VERB_TAP) {
        step = learner->asking_step;
        learner->trial = learner->asking;
        end_trial(learner, after);
    }
    const Trial *trial = &learner->trial;
    const SpoorView *to = trial->popped ? learner->model->below : after != NULL ? after->view : NULL;
    *edge = (SpoorEdge){
        .version = SPOOR_EDGE_VERSION,
        .from_state = trial->view->node->key,
        .action = spoor_edge_key(trial->action->key, step->event),
        .to_state = to != NULL ? to->node->key : 0,
        .from_activity = trial->view->activity->name,
        .to_activity = after != NULL ? after->view->activity->name : "",
        .event = step->event,
        .count = 1,
    };
    return true;
}

static void count_step(SpoorModel *model, const SpoorResult *result)
{
    SpoorView *view = result->before->view;
    view->activity->steps++;
    model->steps++;
    if (result->step->event->verb != SPOOR_VERB_WAIT)
        return;
    bool stayed = result->after != NULL && result->after->view->context == view->context;
    view->idle_waits = stayed ? view->idle_waits + 1 : 0;
}

bool spoor_learner_add(SpoorLearner *learner, const SpoorResult *result, int number, SpoorScreenHash hash,
                       SpoorEdge *edge)
{
    if (result->before != NULL)
        count_step(learner->model, result);
    if (!spoor_event_only_looks(result->step->event))
        learner->trial.action = NULL;
    if (result->action == NULL)
        return false;
    begin_trial(learner, result, number, hash);
    end_trial(learner, result->after);
    if (result->offer >= 0 && result->after != NULL)
        guess_way_back(result->before, result->offer, result->after);
    return describe_edge(learner, result, edge);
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
