/* Rules run a path whenever a widget shows. They belong to the session's thread. */
#pragma once

#include "path/order.h"
#include "run/session.h"

/* Marks the path of a rule that was made of a takeover. */
#define SPOOR_TAKEOVER_TAG "takeover"

/* Marks a path that an advisor has taught. */
#define SPOOR_ADVICE_TAG "advice"

typedef struct SpoorRules SpoorRules;

SpoorRules *spoor_rules_new(SpoorSession *session);
void spoor_rules_free(SpoorRules *rules);

/* Takes the parts of `order`, and replaces a rule with the same line. A `foreign` rule came from elsewhere,
 * so its path needs consent. */
void spoor_rules_add(SpoorRules *rules, SpoorParsedOrder *order, bool foreign);

/* Keeps steps that were cut from this run as a path named STEM-ACTIVITY, and as a rule for the screen that
 * they start on, for this run and later ones. */
bool spoor_rules_learn(SpoorRules *rules, SpoorPath *path, const char *stem, GError **error);

/* Fails if a rule lacks its path, or a secret or sender for it. */
bool spoor_rules_check(const SpoorRules *rules, GError **error);

/* Removes one rule that runs this path, and returns its line; NULL if there is none. Caller frees. */
char *spoor_rules_remove(SpoorRules *rules, const char *path);

/* Whether one that has not been given up covers this screen. */
bool spoor_rules_cover(const SpoorRules *rules, const SpoorScreen *screen);

/* What spoor_rules_apply() would run now, as an `include` of its path; NULL if nothing. Caller frees. */
SpoorChoice *spoor_rules_announce(const SpoorRules *rules);

/* Runs the first rule that is due on the session's screen. Blocks. A rule that fails is no error, but after
 * three failures in a row it is given up for the run, so that no account gets locked. `last_step` and
 * `guarded` are as in SpoorWalkStyle. */
bool spoor_rules_apply(SpoorRules *rules, int last_step, bool guarded, bool *applied, GError **error);

/* Says which rules never ran, and which were given up. */
void spoor_rules_tell_unused(const SpoorRules *rules);
