/* Looks at the device: takes captures with secrets blanked, and waits for the screen to come to rest. Private
 * to this folder. Only observer.c writes the struct. */
#pragma once

#include "run/session.h"

typedef struct {
    SpoorSession *session;
    SpoorScreen *screen;     /* the last capture; NULL before the first */
    gint64 seen_ms;          /* when it ended */
    int capture_ms;          /* how long it took */
    int slowest_reaction_ms; /* of the app's recent reactions */
    int prompt_reactions;    /* the latest, in a row, that the first capture showed */
    int glances;
    GHashTable *resting;  /* of guint64: layouts that were seen at rest */
    GHashTable *restless; /* of guint64: activities and screens that were seen never to come to rest */
} SpoorObserver;

void spoor_observer_init(SpoorObserver *observer, SpoorSession *session);
void spoor_observer_clear(SpoorObserver *observer);

/* One capture. It waits for a dropped link to return and, with no tester watching, for a phone's unlocking.
 */
bool spoor_observer_capture(SpoorObserver *observer, GError **error);

/* Accepts a capture that came with an input. The two took `cost_ms` together. */
void spoor_observer_accept(SpoorObserver *observer, SpoorScreen *screen, gint64 cost_ms);

typedef struct {
    const SpoorScreen *before; /* what showed when the input was sent; nullable */
    bool captured;             /* the observer's screen was taken after the input */
    int patience_ms;           /* watch an unchanged screen for at least this long */
    bool awaits_app;           /* another app's screen does not count as a change */
    bool may_glance; /* in a prompt app, one capture will do if it shows a layout that has rested before */
    int reaction_ms; /* out: when the first change was seen, or 0 */
} SpoorSettling;

/* Captures until two captures agree on where everything is, within a bound. Text may keep changing. A spinner
 * or an animation that was seen never to stop is not waited for again. */
bool spoor_observer_settle(SpoorObserver *observer, SpoorSettling *settling, GError **error);

/* If `*error` is SPOOR_ERROR_DISCONNECTED, clears it and waits for the device. Any other error stays, and the
 * result is false. */
bool spoor_observer_reconnect(SpoorObserver *observer, GError **error);
