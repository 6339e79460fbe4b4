/* Rules run a path whenever a widget shows. They belong to the session's thread. */
#pragma once

#include "run/session.h"

typedef struct {
    char *line; /* as the library keeps it */
    SpoorSelector selector;
    char *activity; /* nullable */
    char *path;
    SpoorEvent
        *first; /* of the takeover that it was made of, by which a new build's screen is known; nullable */
    bool foreign;
    int hits;
    int failures;      /* in a row */
    int fruitless;     /* hits in a row after which nothing new was seen */
    int screens_seen;  /* by the run, when it last ran */
    int finished_at;   /* the run's step count then */
    char *finished_on; /* the activity that it ended on, if it used a secret and began there too */
    bool spent;        /* its widget has not gone since it ran */
} SpoorRule;

/* Marks the path of a rule that was made of a takeover. */
#define SPOOR_TAKEOVER_TAG "takeover"

enum {
    SPOOR_RULE_MOST_FAILURES = 3
};

/* An array that owns its SpoorRule items. */
GPtrArray *spoor_rules_new(void);

/* From the words that follow `rule`: a selector, activity=NAME or both, then a path. Takes its selector
 * words. */
SpoorRule *spoor_rule_parse(GPtrArray *words, GError **error);
void spoor_rule_free(SpoorRule *rule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorRule, spoor_rule_free)

/* Whether one that has not been given up covers this screen. */
bool spoor_rules_cover(const GPtrArray *rules, const SpoorScreen *screen);

/* Runs the first rule that is due on the session's screen. Blocks. A rule that fails is no error, but after
 * three failures in a row it is given up for the run, so that no account gets locked. `last_step` and
 * `guarded` are as in SpoorWalkStyle. */
bool spoor_rules_apply(const GPtrArray *rules, SpoorSession *session, int last_step, bool guarded,
                       bool *applied, GError **error);
