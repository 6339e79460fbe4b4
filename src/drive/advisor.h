/* A program of the tester's that stands in for a person when the explorer needs one, and that pursues a goal.
 * What it teaches is kept as paths and rules, so it is asked once. The session's thread. */
#pragma once

#include <jansson.h>

#include "drive/rules.h"
#include "screen/forms.h"

typedef struct SpoorAdvisor SpoorAdvisor;

/* Runs these lines under an agent's limits, or just looks if they are empty. The answer, which the caller
 * owns, has `ok`, `error` and the screen. */
typedef json_t *SpoorAdviceRunner(const char *commands, void *data);

/* It has no program yet. The arguments must outlast it. */
SpoorAdvisor *spoor_advisor_new(SpoorSession *session, SpoorRules *rules);
void spoor_advisor_free(SpoorAdvisor *advisor);

void spoor_advisor_set_runner(SpoorAdvisor *advisor, SpoorAdviceRunner *run, void *data);

/* Takes the argv of `program`, which is called at most `calls` times in the run. */
void spoor_advisor_set_program(SpoorAdvisor *advisor, SpoorHostCommand *program, int calls);

/* Whether it has a program that may still be called. */
bool spoor_advisor_can_help(const SpoorAdvisor *advisor);

/* These two only give it work. It passes over a need that it was asked about before, on this page and build.
 * A goal that was reached before needs no program. */
void spoor_advisor_take_need(SpoorAdvisor *advisor, const SpoorNeed *need);
bool spoor_advisor_take_goal(SpoorAdvisor *advisor, const char *goal, GError **error);

bool spoor_advisor_has_work(const SpoorAdvisor *advisor);

/* Asks once, and takes the steps that it is given, up to that count of the run's steps (0 for any). Whatever
 * the program does wrong is no error. Blocks. */
bool spoor_advisor_turn(SpoorAdvisor *advisor, int last_step, GError **error);

/* Drops its work. A goal that was not reached leaves the app untested. */
void spoor_advisor_rest(SpoorAdvisor *advisor);
