/* Walking a path: waiting for each step's target, checking its effect, and recovering. Blocks; the session's
 * thread. */
#pragma once

#include "run/session.h"

typedef enum {
    SPOOR_PACE_SETTLED, /* each step waits for the screen to rest, unless it has a gap= */
    SPOOR_PACE_TIMED,   /* each step follows the last as soon as it did in the recording */
    SPOOR_PACE_BLIND,   /* as Monkey does: the recorded coordinates, a fixed pause, and no recovery */
} SpoorPace;

typedef struct {
    SpoorChooser chooser;
    const char *reason; /* nullable */
    bool resets;        /* begin with the path's reset; otherwise from the screen as it is */
    bool afresh;        /* reset even where a path from mid-run fits the screen as it is */
    bool joins;         /* begin at the first step whose target shows, as a rule does */
    SpoorPace pace;
    int throttle_ms; /* of the blind pace */
    bool lean;       /* leave out the explorer's steps that did nothing */
    bool trial;      /* a guess of the shrinker: fully guarded, and passing over what is absent or blocked */
    bool guarded;    /* the guard checks every step that a machine chose */
    gint64 wait_limit_ms; /* for a step's target; 0 for the session's */

    int last_step; /* spoor_walk_path() stops at this count of the run's steps; 0 for never */

    /* Sees every sending of a step. Nullable. */
    void (*observe)(const SpoorEvent *recorded, int number, const SpoorStep *actual, void *data);
    void *data;
} SpoorWalkStyle;

typedef enum {
    SPOOR_NOTE_REPAIR,   /* the widget has changed, and was found by its likeness */
    SPOOR_NOTE_RECOVERY, /* something was sent that the path does not hold */
    SPOOR_NOTE_SKIP,
    SPOOR_NOTE_IDLE, /* a lean walk left out the steps whose numbers the text gives */
} SpoorNoteKind;

typedef struct {
    SpoorNoteKind kind;
    int number; /* of the step, counting the path's events from 1 */
    char *text;
} SpoorNote;

typedef enum {
    SPOOR_WALK_GOING,
    SPOOR_WALK_STUCK,  /* the next step cannot be taken; advancing tries it again */
    SPOOR_WALK_FAILED, /* the app failed where the recording did not, or at the last step */
    SPOOR_WALK_DONE,
} SpoorWalkState;

/* One event of the path, with its includes laid out. */
typedef struct {
    SpoorEvent *event;
    int number;           /* from 1; 0 for the launch that the reset added */
    int origin;           /* its position in the path; -1 if it was included or added */
    SpoorEvent *recorded; /* as it was last sent, with fresh hints; NULL if it never was */
    bool repaired;
    int retries;
} SpoorLeg;

typedef struct {
    SpoorSession *session;
    SpoorWalkStyle style;
    bool seeks_crash, foreign;
    char *crash_signature; /* nullable */
    bool awaits_anr;
    bool needs_lead_in; /* the path starts in the middle of the app */
    SpoorReset reset;   /* that this walk began with */
    GArray *legs;       /* of SpoorLeg */
    guint next;
    SpoorWalkState state;
    char *problem;               /* why it is stuck */
    guint findings_read;         /* its cursor in the session's findings */
    const SpoorFinding *failure; /* why it failed */
    int failed_at;               /* that step's number */
    bool failed_on_the_way;      /* the app failed where the recording did too, and the walk went on */
    bool unmet;                  /* an expectation was passed over */
    const SpoorScreen *ending;   /* the screen that it should end on, while that is awaited */
    bool strayed;                /* steps were passed over to get on */
    GPtrArray *notes;            /* of SpoorNote */
} SpoorWalk;

/* Asks for consent where a path from elsewhere uses a secret, a sender or a file, or clears data. */
SpoorWalk *spoor_walk_new(SpoorSession *session, const SpoorPath *path, const SpoorWalkStyle *style,
                          GError **error);
void spoor_walk_free(SpoorWalk *walk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorWalk, spoor_walk_free)

/* Takes the next step. A divergence is a state, not an error. */
bool spoor_walk_advance(SpoorWalk *walk, GError **error);

/* Advances until the walk is no longer going. */
bool spoor_walk_finish(SpoorWalk *walk, GError **error);

/* Passes over the next step, at the tester's wish. */
void spoor_walk_skip(SpoorWalk *walk);

/* After a tester has acted: goes on from the first step still to come whose screen shows, if there is one. */
void spoor_walk_rejoin(SpoorWalk *walk);

/* NULL past the end. */
SpoorLeg *spoor_walk_leg(const SpoorWalk *walk, guint position);

/* The next to be taken, or the last once all have been. NULL if the path is empty. */
SpoorLeg *spoor_walk_current_leg(const SpoorWalk *walk);

/* Walks a whole path and says each repair and recovery. A divergence is SPOOR_ERROR_DIVERGED. */
bool spoor_walk_path(SpoorSession *session, const SpoorPath *path, const SpoorWalkStyle *style,
                     GError **error);
