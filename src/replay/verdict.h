/* What a finished replay comes to: its figures, its words, and its trace in the library. */
#pragma once

#include "replay/replay.h"

typedef struct {
    int attempts, matched;
    int clean;        /* the attempts that came to the end with no finding */
    double low, high; /* the 95% Wilson interval of the rate */
    int outcomes[SPOOR_OUTCOME_COUNT];
    int causes[SPOOR_CAUSE_COUNT]; /* of the attempts that did not match */
    SpoorHealth health;            /* the worst of any attempt */
    bool known;                    /* it failed, and only as the path's known finding makes it */
    gint64 duration_ms;
} SpoorVerdict;

SpoorVerdict spoor_verdict_of(const SpoorReplay *replay);

void spoor_verdict_add(SpoorVerdict *total, const SpoorVerdict *verdict);

/* One line. Caller frees. */
char *spoor_verdict_headline(const SpoorReplay *replay);

/* Each attempt's repairs, recoveries and divergence, then the outcomes and causes; "" if there is nothing to
 * add. Caller frees. */
char *spoor_verdict_details(const SpoorReplay *replay, bool with_diff);

/* Tells the library of a path that has been seen to bring the finding that it expects, if any. Blocks. */
bool spoor_verdict_offer_path(SpoorLibrary *library, const SpoorPath *path, GError **error);

/* Stores the path's health or the finding's rate. Writes repairs back where that was asked for, and gives a
 * stored path of bare coordinates its selectors. Blocks. */
bool spoor_verdict_store(const SpoorReplay *replay, GError **error);
