/* Finding the shortest path with the same outcome: the same finding, or else the same last screen with every
 * expectation met. Blocks; the session's thread. */
#pragma once

#include "replay/verdict.h"

typedef struct {
    gint64 budget_ms; /* of the host's time */
    int times;        /* attempts in the closing measurement */
    const char *name; /* to keep the result under; nullable */
} SpoorShrinkSettings;

#define SPOOR_SHRINK_DEFAULTS \
    { \
        .budget_ms = (gint64)15 * 60 * 1000, .times = 5 \
    }

typedef struct {
    int before, after, trials;
    bool out_of_time;
    SpoorPath *path;
    char *kept_as;        /* the target that names it now */
    SpoorVerdict verdict; /* of the closing measurement; no attempts if that was interrupted */
} SpoorShrinkResult;

void spoor_shrink_result_clear(SpoorShrinkResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorShrinkResult, spoor_shrink_result_clear)

/* `path` is what `target` stands for; a run counts up to its failure, as spoor_library_target_to_failure()
 * has it. The best path so far is kept in the library even when an error or the tester ends the search. A
 * path that cannot be made to end as recorded is SPOOR_ERROR_DIVERGED. */
bool spoor_shrink(SpoorSession *session, const SpoorPath *path, const char *target,
                  const SpoorShrinkSettings *settings, SpoorShrinkResult *result, GError **error);

/* Of SpoorFindingRecord: the crashes that the session's run found, and that no replay has verified yet.
 * Caller unrefs. */
GPtrArray *spoor_shrink_candidates(SpoorSession *session, GError **error);

/* Confirms and shrinks those. The two
 * budgets are on the device's clock. Call spoor_session_begin_trials() first. */
bool spoor_shrink_new_crashes(SpoorSession *session, gint64 total_ms, gint64 each_ms, GError **error);

/* A few lines. Caller frees. */
char *spoor_shrink_describe(const SpoorShrinkResult *result);
