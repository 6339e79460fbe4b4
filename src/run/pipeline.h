/* The one way that an event reaches a device: guard, locate, inject, settle, check, record. */
#pragma once

#include "run/session.h"

typedef enum {
    SPOOR_GUARDED,        /* by the blocks and by the guard's labels */
    SPOOR_BLOCKS_ONLY,    /* the step is a person's own wish */
    SPOOR_ASK_IF_BLOCKED, /* likewise, and they may overrule a block */
} SpoorGuarding;

typedef struct {
    const SpoorEvent *event; /* its hints tell who first chose it, and where it touched */
    SpoorChooser chooser;
    const char *reason;        /* nullable */
    const SpoorWidget *widget; /* its target on the session's screen, if that has been found already */
    SpoorGuarding guarding;
    int patience_ms; /* how long to watch an unchanged screen */
    bool blind;      /* touch where the recording did, whatever is there now */
    bool hurried;    /* do not settle: the next event is due `gap_ms` after this one */
    int gap_ms;
} SpoorRequest;

/* The recorded step, which the caller unrefs. NULL sets `error`; a step that was sent before the error is
 * stored all the same. What the checks find joins the session's findings. A fatal finding becomes the step's
 * effect, and the app is stopped. */
SpoorStep *spoor_pipeline_step(SpoorSession *session, const SpoorRequest *request, GError **error);

/* Carries out the explorer's choice for the session's screen. One that is refused is withdrawn, and `*step`
 * is then NULL with no error. Caller unrefs `*step`. */
bool spoor_pipeline_follow(SpoorSession *session, const SpoorChoice *choice, SpoorStep **step,
                           GError **error);

/* Fails if the event lacks a secret, a sender or a person, so that this is known before any step is taken. */
bool spoor_pipeline_check_ready(SpoorSession *session, const SpoorEvent *event, GError **error);

/* As spoor_device_plan(), but it knows of senders and of manual steps. */
SpoorPlan spoor_intervention_plan(SpoorSession *session, const SpoorInput *input);

/* Launches the app, if the run has no step yet. */
bool spoor_pipeline_start(SpoorSession *session, GError **error);

/* Records an event that the tester carried out on the device, between these two screens. Takes `event`. */
bool spoor_pipeline_record_by_hand(SpoorSession *session, SpoorEvent *event, SpoorScreen *before,
                                   SpoorScreen *after, GError **error);

/* Between steps */

/* Brings the session's screen up to date if it is stale, or always with `force`, and takes in what the checks
 * find. */
bool spoor_pipeline_catch_up(SpoorSession *session, bool force, GError **error);

/* After the last step: waits for a failure that comes late, and takes it in. */
bool spoor_pipeline_linger(SpoorSession *session, GError **error);

/* These three return what the checks find, in an array that owns its SpoorFinding items, for
 * spoor_pipeline_take_in(). The first is the first half of catching up. The second waits until the screen is
 * at rest. The third takes no look, but waits until the app's log has caught up. */
GPtrArray *spoor_pipeline_look(SpoorSession *session, bool force, GError **error);
GPtrArray *spoor_pipeline_settle(SpoorSession *session, const SpoorScreen *before, GError **error);
GPtrArray *spoor_pipeline_inspect(SpoorSession *session);

/* Ties such findings to the last step, and stops the app if one is fatal. */
bool spoor_pipeline_take_in(SpoorSession *session, GPtrArray *findings, GError **error);
