/* Decides who acts next in a session: the explorer, a replay or the tester. The controls of the command
 * language are built on it. One thread; the calls block. */
#pragma once

#include "command/snapshot.h"
#include "drive/advisor.h"
#include "drive/login.h"
#include "drive/rules.h"
#include "drive/senders.h"
#include "replay/replay.h"
#include "replay/shrink.h"

typedef struct SpoorInterpreter SpoorInterpreter;

/* Opens a session for a run of this `kind`. Front ends call spoor_setup_interpreter() instead. */
SpoorInterpreter *spoor_interpreter_new(const SpoorOptions *options, const char *kind,
                                        const SpoorFrontEnd *front_end, GCancellable *cancel, GError **error);

/* Tells of rules and blocks that had no hit, and ends the run. If `*error` is set already, the run ends for
 * that reason and the result is false. */
bool spoor_interpreter_end(SpoorInterpreter *interpreter, const char *ending, GError **error);
void spoor_interpreter_free(SpoorInterpreter *interpreter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorInterpreter, spoor_interpreter_free)

/* Borrowed. */
SpoorSession *spoor_interpreter_session(const SpoorInterpreter *interpreter);
SpoorRules *spoor_interpreter_rules(const SpoorInterpreter *interpreter);
SpoorAdvisor *spoor_interpreter_advisor(const SpoorInterpreter *interpreter);

/* The session must have a screen. Caller unrefs. */
SpoorSnapshot *spoor_interpreter_snapshot(SpoorInterpreter *interpreter);

/* What the controls of the rc file set. They write it, and the interpreter frees it. */
typedef struct {
    char *rc;              /* the file itself */
    GPtrArray *senders;    /* of SpoorSender */
    GHashTable *accounts;  /* of SpoorAccount, by name in lower case */
    char *default_account; /* its name; nullable */
    int pace_ms;           /* the least real time between steps, which a front end keeps to */
    bool pauses_on_need;   /* the explorer pauses where a person is needed */
    bool holds_agents;     /* the tester has paused them */
} SpoorSettings;

SpoorSettings *spoor_interpreter_settings(SpoorInterpreter *interpreter);

/* The tester's own steps */

/* Carries out these SpoorEvent items as one walk. */
bool spoor_interpreter_run_events(SpoorInterpreter *interpreter, const GPtrArray *events, GError **error);

/* A NULL `name` is the default account. */
bool spoor_interpreter_log_in(SpoorInterpreter *interpreter, const char *name, GError **error);

/* While paused: looks at the screen, and reads the tester's touches. `changed` gets whether there is anything
 * new to show. */
bool spoor_interpreter_watch_tester(SpoorInterpreter *interpreter, bool *changed, GError **error);

/* Looks at the screen again. */
bool spoor_interpreter_refresh(SpoorInterpreter *interpreter, GError **error);

/* The same, but it first launches the app if the run has no step yet. */
bool spoor_interpreter_look(SpoorInterpreter *interpreter, GError **error);

/* Records the steps that were read from the touches, or else one manual step in their place. */
bool spoor_interpreter_record_touches(SpoorInterpreter *interpreter, bool keep, GError **error);

/* The same, but it asks which, and having nothing to record is no error. */
bool spoor_interpreter_ask_about_touches(SpoorInterpreter *interpreter, GError **error);

/* Before spoor acts: asks about the touches, and launches the app if the run has no step yet. */
bool spoor_interpreter_take_control(SpoorInterpreter *interpreter, GError **error);

/* Modes. These calls only start one, and spoor_interpreter_advance() takes its steps. */

/* For at most `steps` and `duration_ms`, where those are above 0. */
bool spoor_interpreter_explore(SpoorInterpreter *interpreter, int steps, gint64 duration_ms, GError **error);
bool spoor_interpreter_go_to(SpoorInterpreter *interpreter, const char *name, GError **error);

/* The same, but the advisor first pursues `goal` (nullable). With a goal and no budget, it stops after that.
 */
bool spoor_interpreter_pursue(SpoorInterpreter *interpreter, const char *goal, int steps, gint64 duration_ms,
                              GError **error);
bool spoor_interpreter_replay(SpoorInterpreter *interpreter, const SpoorPath *path, const char *target,
                              const SpoorReplaySettings *settings, GError **error);
bool spoor_interpreter_resume_replay(SpoorInterpreter *interpreter, GError **error);

/* Whether the mode has steps to take. */
bool spoor_interpreter_is_running(const SpoorInterpreter *interpreter);

/* Takes the next one. An error pauses. */
bool spoor_interpreter_advance(SpoorInterpreter *interpreter, GError **error);

/* Takes them until it pauses. */
bool spoor_interpreter_finish(SpoorInterpreter *interpreter, GError **error);

/* Keeps a replay where it is. `why` is nullable. */
void spoor_interpreter_pause(SpoorInterpreter *interpreter, const char *why);

/* Pauses, and lets the explorer take one turn now. */
bool spoor_interpreter_explore_once(SpoorInterpreter *interpreter, GError **error);

/* Whether a replay is under way, paused or not. */
bool spoor_interpreter_has_replay(const SpoorInterpreter *interpreter);
bool spoor_interpreter_skip_replay_step(SpoorInterpreter *interpreter, GError **error);

/* Ends the replay here: judges it, stores the verdict and says it. */
bool spoor_interpreter_close_replay(SpoorInterpreter *interpreter, GError **error);

/* Whether a replay has diverged since the last call. */
bool spoor_interpreter_take_divergence(SpoorInterpreter *interpreter);

/* Before another path is walked: closes any replay, asks about the touches, and pauses. */
bool spoor_interpreter_make_way(SpoorInterpreter *interpreter, GError **error);

/* Shrinks to the end, and says the result. */
bool spoor_interpreter_shrink(SpoorInterpreter *interpreter, const SpoorPath *path, const char *target,
                              const SpoorShrinkSettings *settings, GError **error);
