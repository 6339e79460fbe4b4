/* One app on one device, with the library that records it. A session belongs to one thread, and its calls
 * block. What it hands out is borrowed, and lasts as long as the session unless a comment says otherwise. */
#pragma once

#include "library/library.h"
#include "policy/secrets.h"
#include "run/front_end.h"
#include "run/options.h"
#include "run/tally.h"

typedef struct SpoorSession SpoorSession;

/* The one place that picks an implementation of SpoorDevice. Caller closes it. */
SpoorDevice *spoor_connect(const SpoorOptions *options, GCancellable *cancel, GError **error);

/* Opens the library, the device and the app, and begins a run of this `kind`. Nothing is launched yet.
 * Borrows the strings of `options`. */
SpoorSession *spoor_session_open(const SpoorOptions *options, const char *kind,
                                 const SpoorFrontEnd *front_end, GCancellable *cancel, GError **error);

/* Collects findings that came late, and stores why the run ended. It cannot be cancelled. */
bool spoor_session_end(SpoorSession *session, const char *ending, GError **error);

/* After the end: lets further steps be taken, which belong to no run and add no occurrence to a finding. The
 * tally then no longer tells of the run. */
void spoor_session_begin_trials(SpoorSession *session, GCancellable *cancel);

/* Restores the device. */
void spoor_session_free(SpoorSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorSession, spoor_session_free)

/* Its parts */

const SpoorOptions *spoor_session_options(const SpoorSession *session);
const SpoorApp *spoor_session_app(const SpoorSession *session);
SpoorLibrary *spoor_session_library(const SpoorSession *session);
SpoorDevice *spoor_session_device(const SpoorSession *session);
SpoorExplorer *spoor_session_explorer(const SpoorSession *session);
SpoorGuard *spoor_session_guard(const SpoorSession *session);
SpoorWatch *spoor_session_watch(const SpoorSession *session);
SpoorSecrets *spoor_session_secrets(const SpoorSession *session);
GCancellable *spoor_session_cancellable(const SpoorSession *session);

/* Where walks keep the steps of included paths that they have repaired: SpoorEvent items by strings. It owns
 * both. */
GHashTable *spoor_session_repairs(const SpoorSession *session);

/* Its settings */

void spoor_session_set_strategy(SpoorSession *session, SpoorStrategy strategy);

/* A level that the tester chose, here or in the options, holds for replays too. */
void spoor_session_choose_guard(SpoorSession *session, SpoorGuardLevel level);
bool spoor_session_guard_is_chosen(const SpoorSession *session);

/* How long a step waits for its target. */
gint64 spoor_session_wait_limit(const SpoorSession *session);
void spoor_session_set_wait_limit(SpoorSession *session, gint64 ms);

/* For the work of ending a run: no later call is cancelled. */
void spoor_session_ignore_cancel(SpoorSession *session);

/* What the layers above do for the session. Each may be NULL. */
typedef struct {
    /* Called before the app is stopped or wiped, while its memory can still be read. */
    void (*before_stop)(void *data);
    /* Runs the rule that is due on the session's screen, if any. With `guarded`, the guard checks the steps
     * in it that the explorer once chose. */
    bool (*apply_rules)(bool guarded, bool *applied, void *data, GError **error);
    /* How a message would reach this friend (any friend, if NULL), in words. NULL if no sender serves them.
     */
    const char *(*describe_sender)(const char *friend_name, void *data);
    /* Whether the program or path of that sender exists. */
    bool (*check_sender)(const char *friend_name, void *data, GError **error);
    /* Takes the arguments of a `message` event that has a sender. */
    bool (*send_message)(const char *const *arguments, void *data, GError **error);
    void *data;
} SpoorSessionHooks;

void spoor_session_set_hooks(SpoorSession *session, const SpoorSessionHooks *hooks);
bool spoor_session_apply_rules(SpoorSession *session, bool guarded, bool *applied, GError **error);
const char *spoor_session_describe_sender(const SpoorSession *session, const char *friend_name);

/* The run so far */

gint64 spoor_session_run(const SpoorSession *session);
const SpoorTally *spoor_session_tally(const SpoorSession *session);

/* Notes a reason why the app was not tested as asked, such as a login that was given up. The first stays. */
void spoor_session_set_untested(SpoorSession *session, const char *why);

/* SPOOR_ERROR_DIVERGED with that reason, or if the app never showed, kept out of the explorer's sight, or
 * failed soon after every launch. */
bool spoor_session_check_tested(const SpoorSession *session, GError **error);

/* Whether the app shows in the language of the path or script, by the first of its steps that told. */
typedef enum {
    SPOOR_LANGUAGE_UNKNOWN,
    SPOOR_LANGUAGE_SAME,
    SPOOR_LANGUAGE_OTHER,
} SpoorLanguageMatch;

SpoorLanguageMatch spoor_session_language(const SpoorSession *session);
void spoor_session_set_language(SpoorSession *session, SpoorLanguageMatch language);

/* The next saved path starts here. */
void spoor_session_mark(SpoorSession *session);

/* The tester's latest steps have been made into a rule. */
void spoor_session_forget_takeover(SpoorSession *session);

/* NULL until the first look. Valid until the next look or step. */
SpoorScreen *spoor_session_screen(const SpoorSession *session);
bool spoor_session_is_in_app(const SpoorSession *session, const SpoorScreen *screen);

/* The library's id of the page that the session's screen shows; 0 outside the app. `name` (nullable) is set
 * to its name or to NULL, valid until the next look or step. */
gint64 spoor_session_page(SpoorSession *session, const char **name);

/* That name, or else the short name of the screen's activity. */
const char *spoor_session_place_name(SpoorSession *session);

/* Whether the library has a screen of the page with this name, or with it as a former one. */
bool spoor_session_has_met_page(SpoorSession *session, const char *name);

/* Whether `screen` is at a place: in that activity, or on that page of the app. */
bool spoor_session_is_at(SpoorSession *session, const SpoorScreen *screen, const char *place);

/* NULL until the first step. Valid until the next. */
SpoorStep *spoor_session_last_step(const SpoorSession *session);

/* The findings of the run stand in a list that only grows, repeats included, and without their logs. Each
 * reader keeps a cursor: 0 reads them all, and the count reads only those still to come. */
guint spoor_session_finding_count(const SpoorSession *session);

/* The one at `*cursor`, which moves on. NULL at the end. */
const SpoorFinding *spoor_session_next_finding(const SpoorSession *session, guint *cursor);

/* Whether one of them fails the run. */
bool spoor_session_has_failed(const SpoorSession *session);

/* How much of an instrumented app has run, in words; NULL if that is unknown. Caller frees. */
char *spoor_session_code_coverage(const SpoorSession *session);

/* All that the app has written to its handler log in this run. Valid until the next step. */
const char *spoor_session_handler_log(const SpoorSession *session);

/* Time, on the device's clock */

typedef struct {
    gint64 began_ms;      /* the run */
    gint64 sent_ms;       /* the last event */
    gint64 step_ended_ms; /* the last step */
    gint64 seen_ms;       /* the end of the last capture */
    int capture_ms;       /* how long that took */
} SpoorTimes;

SpoorTimes spoor_session_times(const SpoorSession *session);
gint64 spoor_session_now(const SpoorSession *session);
bool spoor_session_sleep(SpoorSession *session, gint64 ms, GError **error);

/* The tester */

/* Whether one is watching the screen, and can step in. */
bool spoor_session_is_watched(const SpoorSession *session);

void spoor_session_say(SpoorSession *session, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Says it, and rings the bell. */
void spoor_session_alert(SpoorSession *session, const char *text);
void spoor_session_busy(SpoorSession *session, const char *what);

bool spoor_session_can_ask(const SpoorSession *session);

/* NULL if there is nobody to ask, or they decline. Caller frees. */
char *spoor_session_ask(SpoorSession *session, const SpoorQuestion *question);

/* Asks a yes-or-no question, unless --yes has answered it. Anything but yes is SPOOR_ERROR_NEEDS_PERSON. */
bool spoor_session_confirm(SpoorSession *session, const char *question, GError **error);

/* Whether --yes was given, or the tester has said yes to this question before. */
bool spoor_session_has_consent(const SpoorSession *session, const char *question);
