/* Runs lines of the command language against a session. One thread; the calls block. */
#pragma once

#include "drive/autopilot.h"
#include "drive/hands.h"
#include "replay/replay.h"
#include "run/snapshot.h"

typedef struct {
    SpoorSession *session;
    SpoorAutopilot *autopilot;
    SpoorHands *hands;
    GPtrArray *senders;   /* of SpoorSender */
    GHashTable *accounts; /* of SpoorAccount, by name in lower case */
    char *default_account;

    SpoorMode mode;
    char *status;        /* why it paused, or what it is doing; nullable */
    gint64 deadline_ms;  /* exploring stops at this time on the device's clock; 0 for never */
    char *goal;          /* of `goto` */
    SpoorReplay *replay; /* under way; nullable */

    int pace_ms; /* the least real time between steps, which a front end keeps to */
    bool pauses_on_need;
    bool diverged;      /* a replay did */
    gint64 coverage_ms; /* when execution data was last collected */
} SpoorInterpreter;

/* Opens a session for a run of this `kind`. Front ends call spoor_setup_interpreter() instead. */
SpoorInterpreter *spoor_interpreter_new(const SpoorOptions *options, const char *kind,
                                        const SpoorFrontEnd *front_end, GCancellable *cancel, GError **error);

/* Tells of rules and blocks that had no hit, and ends the run. If `*error` is set already, the run ends for
 * that reason and the result is false. */
bool spoor_interpreter_end(SpoorInterpreter *interpreter, const char *ending, GError **error);
void spoor_interpreter_free(SpoorInterpreter *interpreter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorInterpreter, spoor_interpreter_free)

/* Carries out the tester's events, of SpoorEvent, as one walk. */
bool spoor_interpreter_run_events(SpoorInterpreter *interpreter, const GPtrArray *events, GError **error);

/* Sets the explorer going, for at most `steps` and `duration_ms` where those are above 0. */
bool spoor_interpreter_set_out(SpoorInterpreter *interpreter, SpoorMode mode, int steps, gint64 duration_ms,
                               GError **error);

/* Whether the mode calls for spoor_interpreter_advance(). */
bool spoor_interpreter_is_running(const SpoorInterpreter *interpreter);

/* Takes the next step of the mode. An error pauses. */
bool spoor_interpreter_advance(SpoorInterpreter *interpreter, GError **error);

/* Takes the steps of the mode until it pauses. */
bool spoor_interpreter_finish(SpoorInterpreter *interpreter, GError **error);

/* Keeps a replay where it is. `why` is nullable. */
void spoor_interpreter_pause(SpoorInterpreter *interpreter, const char *why);

/* Sees that the app has been launched, and that what the tester did by hand is recorded, before spoor acts.
 */
bool spoor_interpreter_take_control(SpoorInterpreter *interpreter, GError **error);

/* Judges, stores and tells of the replay, which ends here. */
bool spoor_interpreter_close_replay(SpoorInterpreter *interpreter, GError **error);

/* Caller unrefs. */
SpoorSnapshot *spoor_interpreter_snapshot(SpoorInterpreter *interpreter);
