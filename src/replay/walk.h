/* Walking a path: waiting for each step's target, sending the step, and checking its effect. Blocks; the
 * session's thread. */
#pragma once

#include "run/session.h"

typedef struct SpoorWalk SpoorWalk;

/* How long a walk waits, and what it tries when a step cannot be taken. recovery.h has the policies. */
typedef struct SpoorWalkPolicy SpoorWalkPolicy;

typedef enum {
    SPOOR_PACE_SETTLED, /* each step waits for the screen to rest, unless it has a gap= */
    SPOOR_PACE_TIMED,   /* each step follows the last as soon as it did in the recording */
    SPOOR_PACE_BLIND,   /* as Monkey does: the recorded coordinates, and a fixed pause */
} SpoorPace;

typedef enum {
    SPOOR_START_HERE,      /* with the first step, from the screen as it is */
    SPOOR_START_FIRST_FIT, /* with the first step whose target shows, as a rule does */
    SPOOR_START_AS_PATH,   /* with the path's reset; a path from mid-run gets none if it fits the screen */
    SPOOR_START_RESET,     /* with a reset in any case */
} SpoorWalkStart;

typedef struct {
    SpoorChooser chooser;
    const char *reason; /* nullable */
    SpoorWalkStart start;
    SpoorPace pace;
    int throttle_ms;      /* of the blind pace */
    bool lean;            /* leave out the explorer's steps that did nothing */
    bool guarded;         /* the guard checks every step but a rule's */
    gint64 wait_limit_ms; /* for a step's target; 0 for the session's */
    int last_step;        /* spoor_walk_finish() stops at this count of the run's steps; 0 for never */

    /* Sees every sending of a step. Nullable. */
    void (*observe)(const SpoorEvent *recorded, int number, const SpoorStep *actual, void *data);
    void *data;
} SpoorWalkStyle;

typedef enum {
    SPOOR_NOTE_REPAIR,   /* the widget has changed, and was found by its likeness */
    SPOOR_NOTE_RECOVERY, /* something was sent that the path does not hold */
    SPOOR_NOTE_SKIP,
    SPOOR_NOTE_IDLE, /* the walk left out the steps whose numbers the text gives */
} SpoorNoteKind;

typedef struct {
    SpoorNoteKind kind;
    int number; /* of the step, counting the path's events from 1 */
    char *text;
} SpoorNote;

typedef enum {
    SPOOR_WALK_GOING,
    SPOOR_WALK_STUCK, /* the next step cannot be taken; advancing tries it again */
    SPOOR_WALK_FOUND, /* it has ended in the finding that the path expects, or in a fatal one */
    SPOOR_WALK_DONE,
} SpoorWalkState;

/* What a walk has come to so far. It belongs to the walk. */
typedef struct {
    SpoorWalkState state;
    SpoorReset reset;            /* that it began with */
    char *problem;               /* why it is stuck */
    const SpoorFinding *finding; /* what it ended in; nullable, and the session's */
    int found_at;                /* the number of the step that caused that */
    bool failed_on_the_way;      /* the app failed, and the walk went on with the path's next launch */
    bool repaired;               /* a step was taken on a changed widget */
    bool skipped_steps;          /* steps that were not optional were passed over */
    bool skipped_expectation;
    bool overshot;    /* a step that did nothing in the recording has done something */
    GPtrArray *notes; /* of SpoorNote */
} SpoorWalkResult;

/* Whether nothing has changed from `before` to `after`, which lie around a sending of `recorded`. A clock
 * that ticks does not pass for a new page or a crash. */
bool spoor_screens_show_no_effect(const SpoorEvent *recorded, const SpoorScreen *before,
                                  const SpoorScreen *after);

typedef struct {
    const SpoorEvent *event; /* the next step, or the last once all are done; NULL if the path is empty */
    int number;              /* of that step; 0 for a launch that the reset added */
    int last_number;
    guint done, total; /* these count such a launch */
} SpoorWalkPosition;

/* Asks for consent where a path from elsewhere uses a secret, a sender, a hook or a file, or clears data. A
 * walk that starts as its path does, or with a reset, is an attempt, and its hooks run. */
SpoorWalk *spoor_walk_new(SpoorSession *session, const SpoorPath *path, const SpoorWalkPolicy *policy,
                          const SpoorWalkStyle *style, GError **error);

/* Runs the hooks that follow an attempt. Freeing does so too, if nothing has, and only warns of a failure. */
bool spoor_walk_end(SpoorWalk *walk, GError **error);
void spoor_walk_free(SpoorWalk *walk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorWalk, spoor_walk_free)

/* Takes the next step. NULL sets `error`; a divergence is a state, and no error. */
const SpoorWalkResult *spoor_walk_advance(SpoorWalk *walk, GError **error);

/* Advances until the walk is no longer going. */
const SpoorWalkResult *spoor_walk_finish(SpoorWalk *walk, GError **error);

/* The same, and then says each of its notes. A divergence is SPOOR_ERROR_DIVERGED. */
const SpoorWalkResult *spoor_walk_finish_aloud(SpoorWalk *walk, GError **error);

/* Passes over the next step, at the tester's wish. */
void spoor_walk_skip(SpoorWalk *walk);

/* After a tester has acted: goes on from the first step still to come whose target shows, if there is one. */
void spoor_walk_rejoin(SpoorWalk *walk);

const SpoorWalkResult *spoor_walk_result(const SpoorWalk *walk);
SpoorWalkPosition spoor_walk_position(const SpoorWalk *walk);

/* `path` is the one that the walk was made from, and the caller frees the result. The first has only the
 * steps that were sent, with fresh hints. The second has all of them, with the repairs. */
SpoorPath *spoor_walk_taken_path(const SpoorWalk *walk, const SpoorPath *path);
SpoorPath *spoor_walk_mended_path(const SpoorWalk *walk, const SpoorPath *path);

/* Lets the session's later walks use the repairs that this one made in included paths. Gives those steps,
 * each with its source; the caller unrefs. */
GPtrArray *spoor_walk_share_repairs(const SpoorWalk *walk);
