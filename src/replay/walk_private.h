/* What the walk*.c files and recovery.c share. No other file includes it. */
#pragma once

#include "replay/walk.h"
#include "run/pipeline.h"

enum {
    MOST_RETRIES = 3,
    FIRST_WAIT_MS = 1200, /* for a step's target, before anything else is tried */
    LATE_WAIT_MS = 5000,  /* for what comes well after the step that causes it */
    ANR_WAIT_MS = 8000,   /* Android calls it an ANR after five seconds */
};

/* One event of the path, or of a path that it includes. */
typedef struct {
    SpoorEvent *event; /* its hints are those of the recording */
    SpoorEvent *sent;  /* as this walk last sent it, with fresh hints; NULL if it never did */
    int number;        /* from 1; 0 for the launch that the reset added */
    int origin;        /* its position in the path; -1 if it was included or added */
    bool repaired;
    bool harmless;  /* known once it has been sent; only such a step is sent again */
    bool ambiguous; /* a tap that may arrive as a long press, on a widget that looks harmless */
    bool spent;     /* the walk has gone back past it, and may not send it again */
    int retries;
} SpoorLeg;

struct SpoorWalk {
    SpoorSession *session;
    const SpoorWalkPolicy *policy;
    SpoorWalkStyle style;
    SpoorFinding *expected; /* nullable */
    bool ends_at_bug;       /* its last step stands on a bug's page */
    bool foreign;
    SpoorPath *header; /* without events, and with the hooks of what it includes too */
    bool owes_hooks;   /* those after the attempt have yet to run */
    GArray *legs;      /* of SpoorLeg */
    guint next;
    guint findings_read;       /* its cursor in the session's findings */
    bool needs_lead_in;        /* the path starts in the middle of the app, and the walk with a launch */
    const SpoorScreen *ending; /* the screen that it should end on, while that is awaited */
    SpoorWalkResult result;
};

/* A walk that wants to take `event`. */
typedef struct {
    SpoorWalk *walk;
    const SpoorEvent *event;
    bool can_go_on; /* with that event, or with another if `walk->next` has moved */
} SpoorApproach;

/* Does nothing where it does not apply. */
typedef bool (*SpoorRecovery)(SpoorApproach *approach, GError **error);

struct SpoorWalkPolicy {
    const SpoorRecovery *recoveries; /* tried in turn before each step, until it can go on; ends in NULL */
    int effect_wait_ms;              /* for a step's effect, beyond twice its recorded reaction time */
    int most_sendings;               /* of a step that seems lost */
    bool never_stuck;                /* it passes over a step that is refused or has no effect */
    bool ends_early; /* at the first sight of the expected finding, and without waiting for a prompt one */
};

static inline SpoorScreen *screen_of(const SpoorWalk *walk)
{
    return spoor_session_screen(walk->session);
}

/* walk_state.c */

/* NULL outside the path, so also for one before the first. */
SpoorLeg *spoor_walk_leg(const SpoorWalk *walk, guint position);

/* The next to be taken, or the last once all have been. NULL if the path is empty. */
SpoorLeg *spoor_walk_current_leg(const SpoorWalk *walk);

/* The nearest before the next that has been sent, or NULL. */
const SpoorLeg *spoor_walk_last_sent(const SpoorWalk *walk);

/* The finding that interrupts the current step: the expected one, or else the first fatal one, or NULL. */
const SpoorFinding *spoor_walk_interruption(const SpoorWalk *walk);
bool spoor_walk_is_interrupted(const SpoorWalk *walk);

void spoor_walk_note_on(SpoorWalk *walk, SpoorLeg *leg, SpoorNoteKind kind, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
#define spoor_walk_note(walk, ...) spoor_walk_note_on(walk, spoor_walk_current_leg(walk), __VA_ARGS__)
void spoor_walk_pass_over(SpoorWalk *walk, const char *why);

/* Names a step of an included path among the session's repairs. Caller frees. */
char *spoor_walk_repair_key(const SpoorEvent *event);

/* walk_language.c */

/* Changes the event's labels to the words that the screen has for them, and says what that shows. */
SpoorLanguageMatch spoor_walk_translate(const SpoorWalk *walk, SpoorEvent *event);

/* walk_wait.c */

/* Whether the event can be sent on the session's screen. `location` (nullable) gets its target. */
bool spoor_walk_can_take(const SpoorWalk *walk, const SpoorEvent *recorded, SpoorLocation *location);

/* Whether it can, and the screen also has the shape that it was recorded on. */
bool spoor_walk_is_at(const SpoorWalk *walk, const SpoorEvent *event);

/* Whether they are one screen, give or take what a new build or new data changes. */
bool spoor_screens_are_alike(const SpoorScreen *a, const SpoorScreen *b);

/* Looks again, after a pause that grows with the time already waited. */
bool spoor_walk_poll(SpoorWalk *walk, gint64 waited_ms, GError **error);

/* Watches the screen for up to `limit_ms`, until the event can be sent or the walk is interrupted. */
bool spoor_walk_await(SpoorApproach *approach, gint64 limit_ms, GError **error);

/* Says why the event cannot be sent, as SPOOR_ERROR_DIVERGED. */
void spoor_walk_explain_wait(const SpoorWalk *walk, const SpoorEvent *event, GError **error);

/* walk_scroll.c, whose functions are recoveries */

/* Scrolls a widget that is in the tree from under what covers it. */
bool spoor_walk_uncover(SpoorApproach *approach, GError **error);

/* Scrolls through the lists that may hold the widget. */
bool spoor_walk_search_lists(SpoorApproach *approach, GError **error);

/* walk_misrecorded.c: recoveries */

bool spoor_walk_undo_overshoot(SpoorApproach *approach, GError **error);
bool spoor_walk_pass_over_repeat(SpoorApproach *approach, GError **error);
bool spoor_walk_pass_over_idle(SpoorApproach *approach, GError **error);
bool spoor_walk_hold_in_place_of_tap(SpoorApproach *approach, GError **error);

/* Whether the explorer's step (nullable), lost or a long press when it was recorded, has now changed the
 * screen. */
bool spoor_walk_has_overshot(const SpoorWalk *walk, const SpoorLeg *leg);

/* Makes the explorer's tap a long press, if its widget takes one. */
bool spoor_walk_make_long_press(SpoorWalk *walk, SpoorLeg *leg);

/* walk_send.c */

/* Whether `after` has a menu or a panel of buttons whose kinds `before` lacks. */
bool spoor_walk_gained_panel(const SpoorScreen *before, const SpoorScreen *after);

/* Whether the walk has sent this event as a step that may not be sent again. */
bool spoor_walk_has_used_up(const SpoorWalk *walk, const SpoorEvent *event);

/* The gap before a step that is not to wait for the screen to rest, or -1. */
int spoor_walk_gap_before(const SpoorWalk *walk, guint position);

/* Sends the next step until it has an effect. A person's step that never does is SPOOR_ERROR_DIVERGED. */
bool spoor_walk_send(SpoorWalk *walk, SpoorLocation location, GError **error);

/* Sends an event that the path does not hold. Takes it. */
bool spoor_walk_send_extra(SpoorApproach *approach, SpoorEvent *taken, const char *reason, GError **error);
bool spoor_walk_last_step_did_nothing(const SpoorWalk *walk);

/* Presses BACK as such an event, and brings the app back if that has left it. */
bool spoor_walk_press_back(SpoorApproach *approach, GError **error);
