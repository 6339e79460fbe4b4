/* Trying a shorter path on the device, and keeping the best so far. Blocks; the session's thread. */
#pragma once

#include "run/session.h"

typedef struct {
    SpoorSession *session;
    SpoorPath *best;
    bool proven; /* `best` has been seen to end as it should */
    bool exact;  /* the last screen's text is the same each time, so it is part of the outcome */
    bool racing; /* the last steps keep their recorded gaps */
    int trials;
    gint64 deadline_us; /* on the host's clock, since the budget is the tester's time */
    GHashTable *tried;  /* of guint64, to the number of times that candidate has failed */
    int most_failures;  /* that many rule a candidate out */
    GError *error;      /* what ended the search early */
} SpoorTrials;

bool spoor_trials_are_over(const SpoorTrials *trials);

/* Walks the events (borrowed SpoorEvent pointers). If they end as they should, twice, and are fewer than the
 * best, they become the best, as they were just recorded; pointers into the old best are then invalid. */
bool spoor_trials_try(SpoorTrials *trials, const GPtrArray *events);
