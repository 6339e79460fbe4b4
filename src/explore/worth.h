/* How much an action is expected to find. Each estimate starts from a guess and follows the evidence: from
 * the app as a whole, then the activity, then the action's family. So a menu whose items keep opening new
 * screens is worked through, and a feed whose rows all open the same one is only sampled. */
#pragma once

#include "explore/model.h"

/* What finds count for. */
#define SPOOR_GAIN_NEW_ACTIVITY 2.0
#define SPOOR_GAIN_NEW_KINDS 0.45  /* a new state with kinds of widget that the activity never showed */
#define SPOOR_GAIN_NEW_STATE 0.25  /* a new state made of known kinds */
#define SPOOR_GAIN_NEW_ACTIONS 0.4 /* at most; on top of either */

/* The yields that one trial counts toward. Any may be NULL. */
typedef struct {
    SpoorYield *yields[6];
} SpoorStake;

double spoor_worth(const SpoorModel *model, const SpoorView *view, const SpoorOption *option);

/* No option is worth more than this at present. */
double spoor_worth_ceiling(const SpoorModel *model);

double spoor_worth_untried(const SpoorModel *model, const SpoorActivity *activity, const SpoorAction *action,
                           double prior_sum);

/* The value for a view's `prior_sum`. Nearly every screen has a way on, so an option gets prior / prior_sum
 * of that way's worth. */
double spoor_worth_prior_sum(const SpoorView *view);

/* What similar actions have found in its activity, on average. */
double spoor_worth_of_peers(const SpoorActivity *activity, const SpoorAction *action);

/* Counts a trial. Call it before the option and its action record the try. */
SpoorStake spoor_stake_place(SpoorModel *model, const SpoorView *view, const SpoorOption *option);
void spoor_stake_pay(const SpoorStake *stake, double gain);
