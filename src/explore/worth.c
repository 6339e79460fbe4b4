#include "explore/worth.h"

enum {
    FAMILY_LEVEL = 3,
    FAMILY_SAMPLE = 4,
};

/* clang-format off */
const SpoorTuning spoor_tuning = {
    .priors = {
        [SPOOR_ROLE_BUTTON] = 0.5,  [SPOOR_ROLE_ROW] = 0.5,     [SPOOR_ROLE_OPENER] = 0.7,
        [SPOOR_ROLE_DEMO] = 1.5,
        [SPOOR_ROLE_SUBMIT] = 0.45, [SPOOR_ROLE_EXIT] = 0.06,   [SPOOR_ROLE_TOGGLE] = 0.15,
        [SPOOR_ROLE_FOCUS] = 0.03,  [SPOOR_ROLE_PLAIN] = 0.04,  [SPOOR_ROLE_SURFACE] = 0.1,
        [SPOOR_ROLE_HOLD] = 0.35,   [SPOOR_ROLE_FIELD] = 0.15,  [SPOOR_ROLE_SCROLL_ON] = 0.3,
        [SPOOR_ROLE_SCROLL_BACK] = 0.02, [SPOOR_ROLE_SCROLL_ACROSS] = 0.01, [SPOOR_ROLE_SWIPE] = 0.02,
        [SPOOR_ROLE_BACK_KEY] = 0.02,    [SPOOR_ROLE_MENU_KEY] = 0.015,     [SPOOR_ROLE_ENTER_KEY] = 0.45,
        [SPOOR_ROLE_LAUNCH] = 0.02, [SPOOR_ROLE_LINK] = 0.7,    [SPOOR_ROLE_LESSON] = 0.2,
    },
    .trust = {4, 12, 10, 2, 0.3},
    .echo = 4, .boost = 1.4, .stale = 0.1, .minor = 0.4, .fleeting = 3, .known_name = 0.4, .remembered = 0.3, .promised = 16, .signposted = 4, .again = 0.02,
    .reaction = 0.6, .control = 0.25, .most_news = 0.7, .code = 0.02,
    .way = 2.5, .launch = 3, .detour = 3,
    .slack = 0.04, .idle_steps = 12, .trap_steps = 40,
};
/* clang-format on */

static double correction(const SpoorYield *yield, int level)
{
    return (yield->found + spoor_tuning.trust[level]) / (yield->expected + spoor_tuning.trust[level]);
}

double spoor_worth_of_family(const SpoorAction *action)
{
    return action->family != NULL ? correction(&action->family->yield, FAMILY_LEVEL) : 1;
}

/* With `stakes`, each level is charged what the levels above it expect, so that no evidence counts twice. */
static double first_try(const SpoorModel *model, const SpoorAction *action, SpoorYield **stakes)
{
    /* What is on every page, such as a tab or a search field, does the same there. A form or a list does not.
     */
    bool is_list = spoor_action_scrolls(action) && action->bias >= 1;
    bool is_repeat = action->namesakes->tries > 0 && action->role != SPOOR_ROLE_SUBMIT && !is_list &&
                     (action->event == NULL || action->role == SPOOR_ROLE_ENTER_KEY);
    SpoorYield *evidence[SPOOR_EVIDENCE_COUNT] = {
        (SpoorYield *)&model->by_role[action->role],
        action->kind != NULL ? &action->kind->yield : NULL,
        &action->page->yield,
        action->family != NULL ? &action->family->yield : NULL,
        is_repeat ? &action->namesakes->yield : NULL,
    };
    double worth = spoor_tuning.priors[action->role] * (is_repeat ? spoor_tuning.known_name : 1);
    for (int level = 0; level < SPOOR_EVIDENCE_COUNT; level++) {
        if (evidence[level] == NULL)
            continue;
        double factor = correction(evidence[level], level);
        /* Only its first tries speak for a family further up, or a long list would drown the rest. */
        if (stakes != NULL &&
            (level >= FAMILY_LEVEL || action->family == NULL || action->family->tries < 2)) {
            evidence[level]->expected += worth;
            stakes[level] = evidence[level];
        }
        worth *= MIN(factor, spoor_tuning.boost);
    }
    return worth;
}

void spoor_worth_stake(SpoorModel *model, const SpoorAction *action, SpoorYield **stakes)
{
    first_try(model, action, stakes);
}

void spoor_worth_pay(SpoorYield *const *stakes, double gain)
{
    for (int level = 0; level < SPOOR_EVIDENCE_COUNT; level++)
        if (stakes[level] != NULL)
            stakes[level]->found += gain;
}

static double squared(double value)
{
    return value * value;
}

static double next_try(const SpoorModel *model, const SpoorAction *action)
{
    /* A tap may have been lost, and a link may work once more of the app is open. */
    double doubt = action->set == SPOOR_SET_DEAD ? first_try(model, action, NULL) / 8 : 0;
    /* Each tap on a surface is at another point. */
    if (action->role == SPOOR_ROLE_SURFACE)
        return first_try(model, action, NULL) / (1 + action->vain_tries);
    double again = action->set != SPOOR_SET_DEAD && action->role != SPOOR_ROLE_EXIT ? spoor_tuning.again : 0;
    double floor = spoor_tuning.again / 8, vain = MAX(action->vain_tries, 1);
    /* A link is at hand everywhere, so it would fill a long run. */
    return MAX(MAX(doubt, again), floor) / squared(action->role == SPOOR_ROLE_LINK ? squared(vain) : vain);
}

/* A page keeps its worth for some steps without a find, more of them if it is large, and then soon loses it.
 */
static double freshness(const SpoorAction *action)
{
    const SpoorPageNode *page = action->page;
    /* A fruitful family is not to blame for the rest. */
    if (action->tries == 0 && action->family != NULL && action->family->tries > 0 &&
        spoor_worth_of_family(action) > 1)
        return 1;
    double stay = MIN(2 + page->controls / 3.0, spoor_tuning.idle_steps);
    return MAX(1 / (1 + squared(squared(page->idle_steps / stay))), spoor_tuning.stale);
}

static bool leads_to_unseen(const SpoorAction *action)
{
    for (int i = 0; i < SPOOR_MAX_DESTINATIONS && action->edge->outcomes.to[i] != NULL; i++)
        if (!((SpoorPageNode *)action->edge->outcomes.to[i]->data)->seen)
            return true;
    return false;
}

double spoor_worth(const SpoorModel *model, const SpoorAction *action)
{
    double worth = action->tries == 0 ? first_try(model, action, NULL) : next_try(model, action);
    /* Earlier runs tell what it does, so what they never tried comes first. */
    if (action->remembered && action->tries == 0)
        worth *= action->remembered_live ? spoor_tuning.remembered : squared(spoor_tuning.remembered);
    worth = action->bias * (worth * freshness(action) + action->promise);
    /* However poor its page has been, a button that nobody has tried comes before plain labels and repeats.
     */
    if (action->role < SPOOR_ROLE_EXIT && !action->remembered && action->namesakes->tries == 0 &&
        action->family != NULL && action->family->tries < FAMILY_SAMPLE)
        worth = MAX(worth, action->bias * spoor_tuning.priors[SPOOR_ROLE_PLAIN] * spoor_tuning.boost);
    /* A form is sent before it is left. */
    if (action->role == SPOOR_ROLE_SUBMIT && action->tries == 0 && action->shows && !action->remembered)
        worth = MAX(worth, action->bias * spoor_tuning.priors[SPOOR_ROLE_SUBMIT] / 2);
    if (action->remembered && action->tries == 0 && action->bias > 0 && leads_to_unseen(action))
        worth = spoor_tuning.promised;
    else if (action->tries == 0 && action->bias > 0 && spoor_action_unreached(model, action) != NULL)
        worth = MAX(worth, spoor_tuning.signposted);
    /* Logging out shuts off all that is left on this side. */
    if (action->destructive)
        worth = MIN(worth, spoor_tuning.again);
    /* The first trip that fails is put down to the way, which has learned from it. */
    int trips = MAX(action->failed_trips - 1, 0);
    return worth / squared(squared(1 + trips / 2.0)) / (1 + 4.0 * action->exit_count);
}
