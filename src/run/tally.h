/* What a run has come to so far. Only tally.c writes it. */
#pragma once

#include "graph/back_stack.h"
#include "path/finding.h"
#include "path/step.h"

typedef struct {
    int number;            /* of the last step */
    int steps;             /* those that count, which leaves out launches */
    int steps_at_progress; /* when the last new screen was seen */
    int pages;
    int activities; /* this count, the one before and the next four are of distinct ones */
    int screens;
    int findings;
    int failures; /* the fatal findings */
    int crashes;
    int launch; /* the number of the last step that restarted the app */
    int mark;   /* the number of the first step that `save` would keep */
    int steps_at_mark;
    int takeover_first; /* the numbers of the tester's latest steps in a row, for `rule`; 0 if none */
    int takeover_last;
    SpoorBackStack trail; /* the pages that led here, as interned names */

    int explored;          /* the explorer's steps, launches included */
    int explored_away;     /* the latest of those, in a row, that did not begin in the app */
    int relaunches;        /* by the explorer */
    int failed_relaunches; /* those that a fatal finding soon followed */
    gint64 relaunched_ms;  /* when the last one ended, since the run began; 0 once it has been judged */

    GHashTable *page_ids;
    GHashTable *activity_names;
    GHashTable *screen_states; /* of guint64 */
    GHashTable *finding_ids;   /* of gint64 */
} SpoorTally;

void spoor_tally_init(SpoorTally *tally);
void spoor_tally_clear(SpoorTally *tally);

/* Sets the step's number, and whether its screen, page and activity are new. */
void spoor_tally_add_step(SpoorTally *tally, SpoorStep *step);

/* `id` is the library's, and `found_ms` counts from the run's start. Returns whether it is new to the run. */
bool spoor_tally_add_finding(SpoorTally *tally, const SpoorFinding *finding, gint64 id, gint64 found_ms);

/* Static, or NULL if the steps did test the app. */
const char *spoor_tally_why_untested(const SpoorTally *tally);

void spoor_tally_mark(SpoorTally *tally);
void spoor_tally_forget_takeover(SpoorTally *tally);
