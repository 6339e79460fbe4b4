/* Looking at the device: captures with secrets blanked, and waiting for the screen to come to rest. Each call
 * makes what it saw the session's screen. */
#pragma once

#include "run/session.h"

/* One capture. It rides out a dropped link and, with no tester watching, a lock screen. */
bool spoor_observe_once(SpoorSession *session, GError **error);

/* Takes a capture that came with an input, which took `cost_ms` in all. */
void spoor_observe_adopt(SpoorSession *session, SpoorScreen *screen, gint64 cost_ms);

typedef struct {
    const SpoorScreen *before; /* what showed when the input was sent; nullable */
    bool captured;             /* the session's screen was taken after the input */
    int patience_ms;           /* how long an unchanged screen is watched, beyond the least */
    bool awaits_app;           /* another app's screen does not count as a change */
    int reaction_ms;           /* out: when the first change was seen, or 0 */
} SpoorSettling;

/* Captures until two agree on where everything is, within a bound. Text may keep changing, and a spinner or
 * an animation that was seen never to stop is not waited for again. */
bool spoor_observe_settle(SpoorSession *session, SpoorSettling *settling, GError **error);

/* After SPOOR_ERROR_DISCONNECTED in `*error`, waits for the device and clears it. False for any other error.
 */
bool spoor_observe_reconnect(SpoorSession *session, GError **error);
