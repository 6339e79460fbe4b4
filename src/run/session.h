/* One app on one device, with the library that records it. A session belongs to one thread, and its calls
 * block. */
#pragma once

#include "library/library.h"
#include "policy/secrets.h"
#include "run/front_end.h"
#include "run/options.h"

/* What settling has learned about how this app behaves. */
typedef struct {
    int slowest_reaction_ms; /* lately */
    int capture_ms;          /* what the last capture cost */
    GHashTable *restless;    /* of guint64: screens and activities that never come to rest */
} SpoorTempo;

/* What the run has come to so far. */
typedef struct {
    int number;            /* of the last step */
    int steps;             /* those that count */
    int steps_at_progress; /* when the last new screen was seen */
    int mark;              /* the number of the first step that `save` would keep */
    int steps_at_mark;
    int launch; /* the number of the last step that restarted the app */
    int takeover_first,
        takeover_last; /* the tester's latest steps in a row, for `rule`; 0 if there are none */
    GHashTable *activities;
    GHashTable *states;  /* of guint64 */
    GHashTable *crashes; /* of gint64: the library's ids */
    GPtrArray *trail;    /* the activities that led here, outermost first */
} SpoorTally;

typedef struct SpoorSession SpoorSession;
struct SpoorSession {
    SpoorOptions options;
    SpoorFrontEnd front_end;
    GCancellable *cancel;
    SpoorLibrary *library;
    SpoorDevice *device;
    const SpoorApp *app;
    SpoorSecrets *secrets;
    SpoorGuard *guard;
    bool guard_chosen;   /* the tester set it, so it holds for replays too */
    int last_step_count; /* the explorer and its rules stop at this count of steps; 0 for never */
    SpoorExplorer *explorer;
    GPtrArray *rules;     /* see rules.h */
    GPtrArray *senders;   /* see senders.h */
    GHashTable *consents; /* the questions that the tester has said yes to */
    gint64 wait_limit_ms; /* how long a step waits for its target */

    /* Called before the app is stopped or wiped, while its memory can still be read. Nullable. */
    void (*before_stop)(SpoorSession *session, void *data);
    void *before_stop_data;

    gint64 run;
    gint64 began_ms;
    SpoorTally tally;
    SpoorTempo tempo;
    SpoorScreen *screen; /* the latest; NULL until the first look */
    gint64 seen_ms, sent_ms, step_ended_ms;
    SpoorStep *last_step;
    GPtrArray *failures; /* of SpoorFinding: those since whoever cares last emptied it */
    GString *handler_log;
    gsize handler_log_read; /* how much of the device's file is in it */
};

/* Opens the library, the device and the app, and begins a run of this `kind`. Nothing is launched yet.
 * Borrows the strings of `options`. */
SpoorSession *spoor_session_open(const SpoorOptions *options, const char *kind,
                                 const SpoorFrontEnd *front_end, GCancellable *cancel, GError **error);

/* Collects failures that came late, and stores why the run ended. It cannot be cancelled. */
bool spoor_session_end(SpoorSession *session, const char *ending, GError **error);

/* Restores the device. */
void spoor_session_free(SpoorSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorSession, spoor_session_free)

gint64 spoor_session_now(const SpoorSession *session);
bool spoor_session_sleep(SpoorSession *session, gint64 ms, GError **error);
bool spoor_session_is_in_app(const SpoorSession *session, const SpoorScreen *screen);

void spoor_session_say(SpoorSession *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
void spoor_session_busy(SpoorSession *session, const char *what);

/* Asks a yes-or-no question, unless --yes has answered it. Anything but yes is SPOOR_ERROR_NEEDS_PERSON. */
bool spoor_session_confirm(SpoorSession *session, const char *question, GError **error);
