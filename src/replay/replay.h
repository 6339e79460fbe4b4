/* Replaying a path some number of times, and judging each attempt. Blocks; the session's thread. */
#pragma once

#include "replay/explain.h"
#include "replay/walk.h"

/* The four outcomes of the Monkey reproducibility paper. */
typedef enum {
    SPOOR_OUTCOME_SAME_CRASH,
    SPOOR_OUTCOME_SAME_CRASH_ELSEWHERE,
    SPOOR_OUTCOME_OTHER_CRASH,
    SPOOR_OUTCOME_NO_CRASH,
    SPOOR_OUTCOME_COUNT,
} SpoorOutcome;

/* From best to worst. */
typedef enum {
    SPOOR_HEALTH_INTACT,
    SPOOR_HEALTH_REPAIRED,
    SPOOR_HEALTH_DIVERGED,
    SPOOR_HEALTH_CRASHED,
    SPOOR_HEALTH_COUNT,
} SpoorHealth;

const char *spoor_health_name(SpoorHealth health);

/* Whether it followed the step before it so closely that it can have raced the screen. */
bool spoor_event_may_race(const SpoorEvent *event);

/* One reset and one pass. */
typedef struct {
    const char *mode; /* "settled", "lean", "timed" or "coordinates" */
    bool matched;     /* it ended as recorded */
    SpoorOutcome outcome;
    SpoorHealth health;
    char *failure; /* the title of the failure that ended it; nullable */
    int failed_at;
    bool failed_on_the_way;      /* as in the recording, and it went on */
    SpoorDivergence *divergence; /* nullable, and always NULL if it matched */
    bool kept_data;              /* it began with the app's data as it was */
    GPtrArray *notes;            /* of SpoorNote */
    gint64 duration_ms;
} SpoorAttempt;

typedef struct {
    int times; /* 0 is once, and for a crash that does not come, once more in each other mode */
    bool coordinates;
    int throttle_ms;
    bool timed;
    bool update;  /* write repairs back */
    bool waits;   /* stay stuck where it diverges, for a tester to take over */
    bool guarded; /* as in SpoorWalkStyle */
} SpoorReplaySettings;

typedef struct {
    SpoorSession *session;
    SpoorPath *path;
    char *target;
    SpoorReplaySettings settings;
    SpoorWalk *walk;     /* the attempt under way, or else the last one; nullable */
    GPtrArray *attempts; /* of SpoorAttempt */
    SpoorPath *mended;   /* the path with its repairs, from an attempt that matched; nullable */
    bool done;

    SpoorExplainer *explainer; /* NULL between attempts */
    int mode, misses;
    gint64 began_ms;
} SpoorReplay;

/* Copies `path`. `target` is how the tester named it. */
SpoorReplay *spoor_replay_new(SpoorSession *session, const SpoorPath *path, const char *target,
                              const SpoorReplaySettings *settings);
void spoor_replay_free(SpoorReplay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorReplay, spoor_replay_free)

/* Takes one step, beginning and judging attempts as it goes, until `done`. */
bool spoor_replay_advance(SpoorReplay *replay, GError **error);
bool spoor_replay_finish(SpoorReplay *replay, GError **error);

/* Whether it waits at a step that cannot be taken. */
bool spoor_replay_is_stuck(const SpoorReplay *replay);

/* Ends it here. An attempt that is stuck counts as diverged, and any other under way does not count. */
void spoor_replay_abandon(SpoorReplay *replay);
