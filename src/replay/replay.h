/* Replaying a path some number of times, and judging each attempt. Blocks; the session's thread. */
#pragma once

#include "replay/explain.h"
#include "replay/walk.h"

/* The four outcomes of the Monkey reproducibility paper. A finding of any kind counts as its crash. */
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

/* In the order in which they are tried for a finding. The last is used only on request. */
typedef enum {
    SPOOR_REPLAY_LEAN,
    SPOOR_REPLAY_SETTLED,
    SPOOR_REPLAY_TIMED,
    SPOOR_REPLAY_COORDINATES,
} SpoorReplayMode;

const char *spoor_replay_mode_name(SpoorReplayMode mode);

/* One reset and one pass. */
typedef struct {
    SpoorReplayMode mode;
    bool matched; /* it ended as recorded */
    bool known;   /* it failed as the path's known finding makes it */
    SpoorOutcome outcome;
    SpoorHealth health;
    SpoorWalkResult walked;      /* without its problem, which the divergence tells */
    SpoorDivergence *divergence; /* nullable, and always NULL if it matched */
    gint64 duration_ms;
} SpoorAttempt;

typedef struct {
    int times; /* 0 is once, or until the expected finding comes or every mode has been tried */
    bool coordinates;
    int throttle_ms;
    bool timed;
    bool update;  /* write repairs back */
    bool waits;   /* stay stuck where it diverges, for a tester to take over */
    bool guarded; /* as in SpoorWalkStyle */
} SpoorReplaySettings;

/* What a replay was asked to do, and what it has come to so far. It belongs to the replay. */
typedef struct {
    SpoorSession *session;
    char *target; /* how the tester named the path */
    SpoorPath *path;
    SpoorReplaySettings settings;
    GPtrArray *attempts; /* of SpoorAttempt */
    SpoorPath *mended;   /* the path with its repairs, from the first attempt that went well; nullable */
    SpoorPath *taken;    /* the steps that were sent in the latest attempt that matched; nullable */
    GPtrArray *shared;   /* the steps of included paths that were repaired with `mended`; nullable */
    bool done;
} SpoorReplayResult;

typedef struct SpoorReplay SpoorReplay;

/* Copies `path` and `target`. */
SpoorReplay *spoor_replay_new(SpoorSession *session, const SpoorPath *path, const char *target,
                              const SpoorReplaySettings *settings);
void spoor_replay_free(SpoorReplay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorReplay, spoor_replay_free)

/* Takes one step, and begins and judges attempts as it goes. */
bool spoor_replay_advance(SpoorReplay *replay, GError **error);

/* Advances until it is done. */
bool spoor_replay_finish(SpoorReplay *replay, GError **error);

const SpoorReplayResult *spoor_replay_result(const SpoorReplay *replay);

/* Of the attempt under way, for a tester to steer. NULL between attempts. Valid until the next advance. */
SpoorWalk *spoor_replay_walk(const SpoorReplay *replay);

/* Whether it waits at a step that cannot be taken. */
bool spoor_replay_is_stuck(const SpoorReplay *replay);

/* Ends it here. An attempt that is stuck counts as diverged, and any other under way does not count. */
void spoor_replay_abandon(SpoorReplay *replay);
