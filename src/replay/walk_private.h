/* What the parts of walking share. Private to this folder. */
#pragma once

#include "replay/walk.h"
#include "run/pipeline.h"

enum {
    FIRST_WAIT_MS = 1200, /* before anything else is tried */
    TRIAL_WAIT_MS = 400,
    ANR_WAIT_MS = 8000, /* Android calls it an ANR after five seconds */
};

void spoor_walk_note(SpoorWalk *walk, SpoorNoteKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Whether the event can be sent on the session's screen. `location` gets its target, if it has one. */
bool spoor_walk_can_take(const SpoorWalk *walk, const SpoorEvent *event, SpoorLocation *location);

/* Whether it can, and the screen also has the shape that it was recorded on. */
bool spoor_walk_is_at(const SpoorWalk *walk, const SpoorEvent *event);

/* Watches the screen for up to `limit_ms`, until the event can be sent or the app fails. */
bool spoor_walk_await(SpoorWalk *walk, const SpoorEvent *event, gint64 limit_ms, bool *ready, GError **error);

/* Whether the step at `position` must not be sent a second time. */
bool spoor_walk_is_final(const SpoorWalk *walk, guint position);

/* Tries, from the mildest means up, to make a step possible where `event` is not. It may move `walk->next`.
 * `recovered` gets whether walking can go on. */
bool spoor_walk_recover(SpoorWalk *walk, const SpoorEvent *event, bool *recovered, GError **error);

/* Whether the session's screen is the recorded one, give or take what a new build or new data changes. */
bool spoor_walk_looks_like(const SpoorWalk *walk, const SpoorScreen *recorded);

/* Says why the event cannot be sent, as SPOOR_ERROR_DIVERGED. */
void spoor_walk_explain_wait(const SpoorWalk *walk, const SpoorEvent *event, GError **error);

/* Looks again, after a pause that grows with the time already waited. */
bool spoor_walk_poll(SpoorWalk *walk, gint64 waited_ms, GError **error);

bool spoor_walk_has_failed(const SpoorWalk *walk);

/* The gap before a step that is not to wait for the screen to rest, or -1. */
int spoor_walk_gap_before(const SpoorWalk *walk, guint position);

/* Sends the next step until it lands. A person's step that never does is SPOOR_ERROR_DIVERGED. */
bool spoor_walk_send(SpoorWalk *walk, SpoorLocation location, GError **error);
