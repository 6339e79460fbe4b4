/* What the parts of walking share. Private to this folder. */
#pragma once

#include "run/pipeline.h"
#include "run/walk.h"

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
