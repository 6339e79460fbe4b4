/* The session's fields. Private to this folder. */
#pragma once

#include "run/session.h"

/* What settling has learned about how this app behaves. */
typedef struct {
    int slowest_reaction_ms; /* lately */
    int capture_ms;          /* what the last capture cost */
    GHashTable *restless;    /* of guint64: screens and activities that never come to rest */
} SpoorTempo;

struct SpoorSession {
    SpoorOptions options;
    SpoorFrontEnd front_end;
    SpoorSessionHooks hooks;
    GCancellable *cancel;
    SpoorLibrary *library;
    SpoorDevice *device;
    const SpoorApp *app;
    SpoorSecrets *secrets;
    SpoorGuard *guard;
    bool guard_chosen;
    SpoorExplorer *explorer;
    GHashTable *consents; /* the questions that the tester has said yes to */
    gint64 wait_limit_ms;

    gint64 run;
    gint64 began_ms;
    SpoorTally tally;
    SpoorTempo tempo;
    SpoorScreen *screen;
    gint64 seen_ms, sent_ms, step_ended_ms;
    SpoorStep *last_step;
    GPtrArray *findings; /* of SpoorFinding */
    GString *handler_log;
    gsize handler_log_read; /* how much of the device's file is in it */
};
