#include "explore/trial.h"

#include "screen/identity.h"

enum {
    MAX_SUSPECTS = 3
};

void spoor_trial_begin(SpoorExplorer *explorer, SpoorView *view, SpoorAction *action,
                       const SpoorScreen *before)
{
    SpoorOption *option = spoor_view_option(view, action);
    const SpoorView *here = spoor_graph_trail_view(explorer->graph, 0);
    explorer->trial = (SpoorTrial){
        .view = view,
        .action = action,
        .stake = spoor_stake_place(explorer->graph, view, option),
        .option_outcomes = option->outcomes,
        .action_outcomes = action->outcomes,
        .from = here != NULL ? here->activity : NULL,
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
    if (after == NULL || after->view->activity != trial->from)
        return SPOOR_SET_NEW_ACTIVITY;
    if (explorer->strategy == 1)
        return spoor_screen_census(after->screen) != trial->census ? SPOOR_SET_REFRESH : SPOOR_SET_DEAD;
    return spoor_screen_content(after->screen) != trial->content ? SPOOR_SET_REFRESH : SPOOR_SET_DEAD;
}

static bool goes_back(const SpoorAction *action)
{
    return action->role == SPOOR_ROLE_BACK_KEY || action->role == SPOOR_ROLE_EXIT;
}

/* An earlier run saw `goal` follow this trial's action, but now it has not. It may have been the late effect
 * of a tap shortly before, which that run took for dead, on `view` (nullable). */
static void pass_on_promise(const SpoorView *view, SpoorActivity *goal)
{
    int suspects = 0;
    for (guint i = 0; view != NULL && i < view->options->len && suspects < MAX_SUSPECTS; i++) {
        const SpoorOption *option = &g_array_index(view->options, SpoorOption, i);
        SpoorAction *action = option->action;
        if (option->open && action->remembered && !action->remembered_live && action->tries == 0 &&
            (action->role == SPOOR_ROLE_BUTTON || action->role == SPOOR_ROLE_ROW)) {
            action->leads_to = goal;
            suspects++;
        }
    }
}

void spoor_trial_end(SpoorExplorer *explorer, SpoorReading *after)
{
    SpoorTrial *trial = &explorer->trial;
    SpoorAction *action = trial->action;
    bool stayed = after == NULL || after->view == trial->view ||
                  (action->role == SPOOR_ROLE_LINK && spoor_screen_content(after->screen) == trial->content);
    SpoorView *to = stayed ? NULL : after->view;
    if (action->leads_to != NULL && !action->leads_to->reached && action->remembered_live && after != NULL &&
        !after->view->asks_permission) {
        pass_on_promise(trial->view, action->leads_to);
        pass_on_promise(trial->below, action->leads_to);
    }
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
        trial->popped = true;
        to = explorer->graph->below;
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
    spoor_outcomes_age(&option->outcomes);
    spoor_outcomes_age(&action->outcomes);
    spoor_outcomes_add(&option->outcomes, to, 1);
    spoor_outcomes_add(&action->outcomes, to, 1);
}
