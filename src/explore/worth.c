#include "explore/worth.h"

/* What the first try of each role is guessed to find. */
static const double priors[SPOOR_ROLE_COUNT] = {
    [SPOOR_ROLE_BUTTON] = 0.40,      [SPOOR_ROLE_ROW] = 0.40,           [SPOOR_ROLE_OPENER] = 0.55,
    [SPOOR_ROLE_SUBMIT] = 0.30,      [SPOOR_ROLE_EXIT] = 0.16,          [SPOOR_ROLE_TOGGLE] = 0.15,
    [SPOOR_ROLE_FOCUS] = 0.08,       [SPOOR_ROLE_PLAIN] = 0.08,         [SPOOR_ROLE_SURFACE] = 0.15,
    [SPOOR_ROLE_HOLD] = 0.22,        [SPOOR_ROLE_FIELD] = 0.15,         [SPOOR_ROLE_SCROLL_ON] = 0.30,
    [SPOOR_ROLE_SCROLL_BACK] = 0.04, [SPOOR_ROLE_SCROLL_ACROSS] = 0.02, [SPOOR_ROLE_BACK_KEY] = 0.03,
    [SPOOR_ROLE_MENU_KEY] = 0.015,   [SPOOR_ROLE_LAUNCH] = 0.10,        [SPOOR_ROLE_LINK] = 0.60,
    [SPOOR_ROLE_LESSON] = 0.20,
};

/* The same for another try of an action that did nothing, and of one that did something. */
static const double retry_priors[SPOOR_RETRY_COUNT][2] = {
    [SPOOR_RETRY_OTHER_STATE] = {0.020, 0.15},
    [SPOOR_RETRY_OTHER_VIEW] = {0.008, 0.06},
    [SPOOR_RETRY_SAME_VIEW] = {0.005, 0.04},
};

/* How many trials the guess from the level above weighs as. */
static const double APP_TRIALS = 18;
static const double ACTIVITY_TRIALS = 10;
static const double SAME_NAME_TRIALS = 2;
static const double FAMILY_TRIALS = 4;
static const double RETRY_TRIALS = 1;
static const double SAMPLE_TRIALS = 2;

static const double USUAL_PRIOR_SUM = 6; /* those of a screen with a dozen buttons */
static const double WAY_ON = 0.3;        /* what the way on that nearly every screen has is worth */
static const double BARE_PRIOR_SUM = 1;
static const double ROWS_SHARE = 0.5; /* how likely a list is to hold more rows like those that show */
static const double MAX_WORTH = SPOOR_GAIN_NEW_ACTIVITY;
static const double PROMISE = 16; /* of an action that is remembered to open an activity not yet reached */
static const double UNFINISHED_LIST = 0.04;
static const double DOUBT_SHARE = 0.25;
static const double LONG_STAY = 600; /* steps */
static const double MINOR_SHARE = 0.7;
static const double REPEAT_WEIGHT = 2;

static double estimate(double guess, double guess_trials, SpoorYield yield)
{
    return (guess * guess_trials + yield.gain) / (guess_trials + yield.trials);
}

/* So that no trial counts at two levels. */
static SpoorYield without(SpoorYield whole, SpoorYield part)
{
    return (SpoorYield){MAX(whole.gain - part.gain, 0), MAX(whole.trials - part.trials, 0)};
}

static bool is_live(const SpoorAction *action)
{
    return action->set != SPOOR_SET_DEAD;
}

static SpoorRetry retry_of(const SpoorView *view, const SpoorOption *option)
{
    if (option->tries > 0)
        return SPOOR_RETRY_SAME_VIEW;
    return option->action->contexts & view->context ? SPOOR_RETRY_OTHER_VIEW : SPOOR_RETRY_OTHER_STATE;
}

/* A scroll or a key is new again in each view. */
static bool is_untried(const SpoorView *view, const SpoorOption *option)
{
    switch (option->action->role) {
    case SPOOR_ROLE_SCROLL_ON:
        return option->tries == 0;
    case SPOOR_ROLE_BACK_KEY:
        return retry_of(view, option) == SPOOR_RETRY_OTHER_STATE;
    case SPOOR_ROLE_LINK:
        return option->action->leads_to == NULL ? (option->action->contexts & view->context) == 0
                                                : option->action->tries == 0;
    case SPOOR_ROLE_SURFACE:
        return option->action->minor ? option->tries == 0 : option->outcomes.to[0] == NULL;
    case SPOOR_ROLE_LAUNCH:
        return true;
    default:
        return option->action->tries == 0;
    }
}

double spoor_worth_prior_sum(const SpoorView *view)
{
    double prior_sum = 0;
    for (guint i = 0; i < view->options->len; i++) {
        const SpoorOption *option = &g_array_index(view->options, SpoorOption, i);
        if (option->open && is_live(option->action))
            prior_sum += priors[option->action->role];
    }
    return prior_sum;
}

static double repeat_discount(const SpoorFamily *family)
{
    return family == NULL ? 1
                          : (1 + family->yield.gain) /
                                (1 + family->yield.gain + REPEAT_WEIGHT * family->repeat_destinations);
}

double spoor_worth_untried(const SpoorModel *model, const SpoorActivity *activity, const SpoorAction *action,
                           double prior_sum)
{
    double guess = priors[action->role];
    SpoorYield in_activity = activity->by_role[action->role];
    const SpoorFamily *family = action->family != NULL ? action->family : &(SpoorFamily){0};
    double worth = estimate(guess, APP_TRIALS, without(model->by_role[action->role], in_activity));
    worth = estimate(worth, ACTIVITY_TRIALS, without(in_activity, family->sample));
    if (prior_sum > 0)
        worth = worth * 2 * USUAL_PRIOR_SUM / (prior_sum + USUAL_PRIOR_SUM) +
                MIN(WAY_ON, estimate(WAY_ON, ACTIVITY_TRIALS, model->on_bare_views)) * guess /
                    MAX(prior_sum, guess);
    if (action->minor)
        worth *= MINOR_SHARE;
    if (action->same_name_actions != NULL)
        worth = estimate(worth, SAME_NAME_TRIALS, action->same_name_actions->yield);
    return estimate(worth, FAMILY_TRIALS, family->yield) * repeat_discount(action->family);
}

double spoor_worth_of_peers(const SpoorActivity *activity, const SpoorAction *action)
{
    double of_role = estimate(0, FAMILY_TRIALS, activity->by_role[action->role]);
    bool has_family = action->family != NULL && action->family->members > 1;
    return has_family ? estimate(0, FAMILY_TRIALS, action->family->yield) : of_role;
}

/* What the best of the view's rows have found. */
static double worth_of_rows(const SpoorView *view)
{
    double best = 0;
    for (guint i = 0; i < view->options->len; i++) {
        const SpoorOption *option = &g_array_index(view->options, SpoorOption, i);
        const SpoorFamily *family = option->action->family;
        if (option->open && family != NULL && family->members > 2)
            best = MAX(best, estimate(0, FAMILY_TRIALS, family->yield) * repeat_discount(family));
    }
    return best;
}

static double worth_again(const SpoorModel *model, const SpoorView *view, const SpoorOption *option)
{
    const SpoorAction *action = option->action;
    SpoorRetry retry = retry_of(view, option);
    bool live = is_live(action);
    double guess = retry_priors[retry][live];
    double worth = estimate(guess, APP_TRIALS, model->by_retry[retry][live]);
    SpoorYield retries = live ? action->retries : (SpoorYield){0, action->tries - 1};
    worth =
        estimate(worth, RETRY_TRIALS, retries) / (1 + option->tries / 4.0) * repeat_discount(action->family);
    if (action->role == SPOOR_ROLE_EXIT || action->role == SPOOR_ROLE_BACK_KEY)
        worth /= 2;
    /* One that is dead among lively ones may well have lost its tap, or be slow. */
    if (!live && action->tries == 1)
        worth = MAX(worth, DOUBT_SHARE * spoor_worth_of_peers(view->activity, action));
    return worth;
}

static bool leads_to_unseen(const SpoorOutcomes *outcomes, const SpoorModel *model)
{
    for (int i = 0; i < SPOOR_MAX_DESTINATIONS; i++)
        if (outcomes->to[i] != NULL && outcomes->to[i] != model->below->node &&
            !((SpoorView *)outcomes->to[i]->data)->seen)
            return true;
    return false;
}

/* Once a run is long, an activity that has had more than its share of the steps gives way to the others. */
static double fairness(const SpoorModel *model, const SpoorActivity *activity)
{
    double shares = activity->steps / MAX(LONG_STAY, 2.0 * model->steps / MAX(model->reached_count, 1));
    return shares <= 1 ? 1 : 1 / (shares * shares * shares);
}

double spoor_worth(const SpoorModel *model, const SpoorView *view, const SpoorOption *option)
{
    const SpoorAction *action = option->action;
    double worth = is_untried(view, option)
                       ? spoor_worth_untried(model, view->activity, action, view->prior_sum)
                       : worth_again(model, view, option);
    if (action->role == SPOOR_ROLE_SCROLL_ON && option->tries == 0 && !action->minor)
        worth = MAX(worth, ROWS_SHARE * worth_of_rows(view) / (is_live(action) ? 1 : 1 + action->tries));
    if (action->remembered && action->tries == 0) {
        /* Earlier runs tell what it does, so what they never tried comes before the rest of that. */
        worth *= !action->remembered_live ? 0.15 : leads_to_unseen(&action->outcomes, model) ? 0.6 : 0.3;
    }
    if (action->unfinished)
        worth = MAX(worth, UNFINISHED_LIST / (1 + action->moves / 32.0));
    /* Every restart counts as a first try, but it costs the place that was reached, and time. */
    if (action->role == SPOOR_ROLE_LAUNCH)
        worth /= 1 + action->tries / 8.0;
    worth = MIN(MAX_WORTH, worth * action->bias) * fairness(model, view->activity);
    int failed_tries =
        action->role == SPOOR_ROLE_LINK && !(action->contexts & view->context) ? 0 : action->tries;
    if (action->leads_to != NULL && !action->leads_to->reached && failed_tries < 3)
        worth = MAX(worth, PROMISE / (1 + 50.0 * failed_tries * failed_tries));
    return worth / (1 + 4.0 * action->exit_count) / (1 + action->approach_steps / 12.0);
}

double spoor_worth_ceiling(const SpoorModel *model)
{
    /* One of the graph's activities stands for nowhere. */
    return (int)g_hash_table_size(model->activities) > model->reached_count + 1 ? PROMISE : MAX_WORTH;
}

SpoorStake spoor_stake_place(SpoorModel *model, const SpoorView *view, const SpoorOption *option)
{
    SpoorAction *action = option->action;
    /* That a dead action came alive says nothing of trying it yet again. */
    SpoorStake stake = {{&model->by_retry[retry_of(view, option)][is_live(action)],
                         is_live(action) ? &action->retries : NULL}};
    if (is_untried(view, option)) {
        bool sampled = action->family->yield.trials < SAMPLE_TRIALS;
        stake = (SpoorStake){
            {&action->family->yield,
             action->same_name_actions != NULL ? &action->same_name_actions->yield : NULL,
             sampled ? &action->family->sample : NULL, sampled ? &model->by_role[action->role] : NULL,
             sampled ? &view->activity->by_role[action->role] : NULL,
             view->prior_sum < BARE_PRIOR_SUM && view != model->anywhere ? &model->on_bare_views : NULL}};
    }
    for (gsize i = 0; i < G_N_ELEMENTS(stake.yields); i++)
        if (stake.yields[i] != NULL)
            stake.yields[i]->trials++;
    return stake;
}

void spoor_stake_pay(const SpoorStake *stake, double gain)
{
    for (gsize i = 0; i < G_N_ELEMENTS(stake->yields); i++)
        if (stake->yields[i] != NULL)
            stake->yields[i]->gain += gain;
}
