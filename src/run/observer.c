#include "run/observer.h"

#include "base/error.h"
#include "base/hash.h"
#include "screen/field.h"
#include "screen/identity.h"
#include "screen/translation.h"

enum {
    /* The pause between captures grows from the first value to the second. */
    SHORTEST_PAUSE_MS = 70,
    LONGEST_PAUSE_MS = 500,
    LONGEST_IDLE_PAUSE_MS = 900, /* while nothing at all has happened */
    /* An app counts as prompt after so many reactions in a row that the first capture showed. One glance in a
     * few is still checked by a second. */
    PROMPT_REACTIONS = 8,
    GLANCES_PER_CHECK = 6,
    MOST_RESTING_PLACES = 4096,
    /* The wait on an unchanged screen follows the app's reaction time, between these two. */
    LEAST_PATIENCE_MS = 120,
    MOST_PATIENCE_MS = 600,
    MOTION_LIMIT_MS = 2500,
    KNOWN_MOTION_LIMIT_MS = 500, /* in an activity that has passed MOTION_LIMIT_MS before */
    BUSY_LIMIT_MS = 3000,
    SPLASH_LIMIT_MS = 12000,
    SELF_SETTLING_MS = 1800,
    LOCK_POLL_MS = 2000,
    LOCK_LIMIT_MS = 15 * 60 * 1000,
    MOST_RECONNECTS = 5,
};

void spoor_observer_init(SpoorObserver *observer, SpoorSession *session)
{
    *observer = (SpoorObserver){
        .session = session,
        .resting = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .restless = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
    };
}

void spoor_observer_clear(SpoorObserver *observer)
{
    g_clear_pointer(&observer->screen, spoor_screen_unref);
    g_hash_table_unref(observer->restless);
    g_hash_table_unref(observer->resting);
}

bool spoor_observer_reconnect(SpoorObserver *observer, GError **error)
{
    SpoorSession *session = observer->session;
    if (!spoor_error_is(*error, SPOOR_ERROR_DISCONNECTED))
        return false;
    g_clear_error(error);
    spoor_session_busy(session, "waiting for the device to come back");
    return spoor_device_reconnect(spoor_session_device(session), spoor_session_cancellable(session), error);
}

void spoor_observer_accept(SpoorObserver *observer, SpoorScreen *screen, gint64 cost_ms)
{
    const char *const *secrets = spoor_secrets_known(spoor_session_secrets(observer->session));
    const SpoorApk *apk = spoor_session_app(observer->session)->apk;
    g_autoptr(SpoorScreen) named = spoor_screen_name_strings(screen, apk != NULL ? apk->strings : NULL);
    SpoorScreen *redacted = spoor_screen_conceal(named, observer->screen, secrets);
    g_clear_pointer(&observer->screen, spoor_screen_unref);
    observer->screen = redacted;
    observer->seen_ms = spoor_session_now(observer->session);
    observer->capture_ms = (int)cost_ms;
}

/* Like spoor_observer_reconnect(), for SPOOR_ERROR_LOCKED. A tester who is watching is told at once. */
static bool wait_for_unlock(SpoorSession *session, gint64 *locked_ms, GError **error)
{
    if (!spoor_error_is(*error, SPOOR_ERROR_LOCKED))
        return false;
    if (spoor_session_is_watched(session) || *locked_ms > LOCK_LIMIT_MS)
        return false;
    if (*locked_ms == 0)
        g_warning("paused: %s", (*error)->message);
    g_clear_error(error);
    *locked_ms += LOCK_POLL_MS;
    return spoor_session_sleep(session, LOCK_POLL_MS, error);
}

bool spoor_observer_capture(SpoorObserver *observer, GError **error)
{
    SpoorSession *session = observer->session;
    gint64 locked_ms = 0;
    for (int reconnects = 0;;) {
        g_autoptr(GError) problem = NULL;
        gint64 started = spoor_session_now(session);
        g_autoptr(SpoorScreen) screen =
            spoor_device_capture(spoor_session_device(session), spoor_session_cancellable(session), &problem);
        if (screen != NULL) {
            spoor_observer_accept(observer, screen, spoor_session_now(session) - started);
            return true;
        }
        if (wait_for_unlock(session, &locked_ms, &problem))
            continue;
        if (reconnects++ == MOST_RECONNECTS || !spoor_observer_reconnect(observer, &problem))
            return spoor_fail_with(error, problem);
    }
}

/* Whether a wait for something that may never end is over. Once the thing that `key` names has reached
 * `limit_ms`, it gets only `known_limit_ms`. */
static bool has_waited_enough(SpoorObserver *observer, guint64 key, gint64 waited_ms, int limit_ms,
                              int known_limit_ms)
{
    if (g_hash_table_contains(observer->restless, &key))
        return waited_ms >= known_limit_ms;
    if (waited_ms < limit_ms)
        return false;
    g_hash_table_add(observer->restless, g_memdup2(&key, sizeof key));
    return true;
}

/* Whether the first capture needs no second one to show that nothing moves. */
static bool is_enough_alone(SpoorObserver *observer, const SpoorSettling *settling)
{
    /* `uiautomator dump` waits for a second of quiet. With any other driver, a slow capture means a busy app.
     */
    if (spoor_device_info(spoor_session_device(observer->session))->waits_for_quiet)
        return observer->capture_ms >= SELF_SETTLING_MS;
    if (!settling->may_glance || observer->prompt_reactions < PROMPT_REACTIONS)
        return false;
    guint64 layout = spoor_screen_layout(observer->screen);
    return g_hash_table_contains(observer->resting, &layout) && ++observer->glances % GLANCES_PER_CHECK != 0;
}

static void note_rest(SpoorObserver *observer)
{
    if (g_hash_table_size(observer->resting) == MOST_RESTING_PLACES)
        g_hash_table_remove_all(observer->resting);
    guint64 layout = spoor_screen_layout(observer->screen);
    g_hash_table_add(observer->resting, g_memdup2(&layout, sizeof layout));
}

static bool is_at_rest(SpoorObserver *observer, const SpoorSettling *settling, const SpoorScreen *previous,
                       gint64 waited_ms)
{
    const SpoorScreen *screen = observer->screen;
    if (screen->overlay == SPOOR_OVERLAY_ERROR_DIALOG || screen->unreadable != NULL)
        return true;
    bool alone =
        (previous == NULL || observer->capture_ms >= SELF_SETTLING_MS) && is_enough_alone(observer, settling);
    if (previous == NULL && !alone)
        return false;
    bool still = alone || spoor_screen_same_layout(previous, screen);
    if (still && !alone)
        note_rest(observer);
    if (!still || screen->overlay == SPOOR_OVERLAY_TRANSITION)
        return has_waited_enough(observer, spoor_hash_text(SPOOR_HASH_SEED, screen->activity), waited_ms,
                                 MOTION_LIMIT_MS, KNOWN_MOTION_LIMIT_MS);
    if (!spoor_session_is_in_app(observer->session, screen))
        return true;
    if (spoor_screen_says_wait(screen))
        return has_waited_enough(observer, spoor_screen_shape(screen), waited_ms, SPLASH_LIMIT_MS,
                                 BUSY_LIMIT_MS);
    if (spoor_screen_looks_busy(screen))
        return has_waited_enough(observer, spoor_screen_shape(screen), waited_ms, BUSY_LIMIT_MS, 0);
    return true;
}

/* BACK on a splash screen would leave the app before it has started. */
static bool awaits_splash(SpoorObserver *observer, const SpoorSettling *settling, gint64 waited_ms)
{
    const SpoorScreen *screen = observer->screen;
    if (!settling->awaits_app || !spoor_session_is_in_app(observer->session, screen) ||
        !spoor_screen_looks_like_splash(screen))
        return false;
    guint64 key = spoor_hash_text(spoor_screen_shape(screen), "splash");
    return !has_waited_enough(observer, key, waited_ms, SPLASH_LIMIT_MS, 0);
}

/* A launch says nothing of how fast the app reacts to a touch. An old slow reaction fades by a tenth a step.
 */
static void note_reaction(SpoorObserver *observer, SpoorSettling *settling, gint64 looked_at_ms,
                          bool is_first)
{
    bool reacted = settling->awaits_app ? spoor_session_is_in_app(observer->session, observer->screen)
                                        : spoor_screen_reacted(settling->before, observer->screen);
    if (!reacted)
        return;
    settling->reaction_ms = (int)MAX(1, looked_at_ms);
    if (settling->awaits_app)
        return;
    observer->slowest_reaction_ms = MAX(settling->reaction_ms, observer->slowest_reaction_ms * 9 / 10);
    if (settling->before != NULL)
        observer->prompt_reactions = is_first ? observer->prompt_reactions + 1 : 0;
}

bool spoor_observer_settle(SpoorObserver *observer, SpoorSettling *settling, GError **error)
{
    SpoorSession *session = observer->session;
    gint64 started = spoor_session_now(session) - (settling->captured ? observer->capture_ms : 0);
    int usual_patience = CLAMP(observer->slowest_reaction_ms * 5 / 4, LEAST_PATIENCE_MS, MOST_PATIENCE_MS);
    int patience = MAX(usual_patience, settling->patience_ms);
    if (!settling->captured && !spoor_observer_capture(observer, error))
        return false;
    g_autoptr(SpoorScreen) previous = NULL;
    for (int pause = SHORTEST_PAUSE_MS;; pause = MIN(pause * 3 / 2, LONGEST_PAUSE_MS)) {
        gint64 waited = observer->seen_ms - started;
        gint64 looked_at = waited - observer->capture_ms;
        if (settling->reaction_ms == 0)
            note_reaction(observer, settling, looked_at, previous == NULL);
        bool may_still_react = settling->reaction_ms == 0 && waited < patience &&
                               observer->screen->overlay != SPOOR_OVERLAY_ERROR_DIALOG;
        if (is_at_rest(observer, settling, previous, waited - settling->reaction_ms) && !may_still_react &&
            !awaits_splash(observer, settling, waited))
            return true;
        g_clear_pointer(&previous, spoor_screen_unref);
        previous = spoor_screen_ref(observer->screen);
        gint64 idle_look = MAX(usual_patience, MIN(waited + MIN(waited, LONGEST_IDLE_PAUSE_MS), patience));
        gint64 next_look = may_still_react ? idle_look : looked_at + pause;
        if (!spoor_session_sleep(session, next_look - waited, error) ||
            !spoor_observer_capture(observer, error))
            return false;
    }
}
