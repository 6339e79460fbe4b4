#include "run/observe.h"

#include "base/error.h"
#include "base/hash.h"
#include "run/session_private.h"
#include "screen/compare.h"

enum {
    QUIET_MS = 70,          /* the least time between two captures that prove a screen still */
    LONGEST_PAUSE_MS = 500, /* between captures, as they thin out */
    LEAST_PATIENCE_MS =
        120, /* for an unchanged screen; it follows the app's reactions up to the next value */
    MOST_PATIENCE_MS = 600,
    MOTION_LIMIT_MS = 2500,
    RESTLESS_LIMIT_MS = 500,
    BUSY_LIMIT_MS = 3000,
    /* `uiautomator dump` waits for a second of quiet by itself, so a capture this slow needs no second one.
     */
    SELF_SETTLING_MS = 1800,
    LOCK_POLL_MS = 2000,
    LOCK_LIMIT_MS = 15 * 60 * 1000,
    MOST_RECONNECTS = 5,
};

bool spoor_observe_reconnect(SpoorSession *session, GError **error)
{
    if (!spoor_error_is(*error, SPOOR_ERROR_DISCONNECTED))
        return false;
    g_clear_error(error);
    spoor_session_busy(session, "waiting for the device to come back");
    return spoor_device_reconnect(session->device, session->cancel, error);
}

void spoor_observe_adopt(SpoorSession *session, SpoorScreen *screen, gint64 cost_ms)
{
    SpoorScreen *redacted = spoor_screen_redact(screen, spoor_secrets_known(session->secrets));
    g_clear_pointer(&session->screen, spoor_screen_unref);
    session->screen = redacted;
    session->seen_ms = spoor_session_now(session);
    session->tempo.capture_ms = (int)cost_ms;
}

static bool wait_for_unlock(SpoorSession *session, gint64 *locked_ms, GError **error)
{
    if (!spoor_error_is(*error, SPOOR_ERROR_LOCKED) || session->front_end.live || *locked_ms > LOCK_LIMIT_MS)
        return false;
    if (*locked_ms == 0)
        g_warning("paused: %s", (*error)->message);
    g_clear_error(error);
    *locked_ms += LOCK_POLL_MS;
    return spoor_session_sleep(session, LOCK_POLL_MS, error);
}

bool spoor_observe_once(SpoorSession *session, GError **error)
{
    gint64 locked_ms = 0;
    for (int reconnects = 0;;) {
        g_autoptr(GError) problem = NULL;
        gint64 started = spoor_session_now(session);
        g_autoptr(SpoorScreen) screen = spoor_device_capture(session->device, session->cancel, &problem);
        if (screen != NULL) {
            spoor_observe_adopt(session, screen, spoor_session_now(session) - started);
            return true;
        }
        if (!wait_for_unlock(session, &locked_ms, &problem) &&
            (reconnects++ == MOST_RECONNECTS || !spoor_observe_reconnect(session, &problem))) {
            g_propagate_error(error, g_steal_pointer(&problem));
            return false;
        }
    }
}

/* Whether to go on waiting for something that may never end, noting under `key` when it does not. */
static bool worth_waiting(SpoorTempo *tempo, guint64 key, gint64 waited_ms, int limit_ms, int known_limit_ms)
{
    if (g_hash_table_contains(tempo->restless, &key))
        return waited_ms < known_limit_ms;
    if (waited_ms >= limit_ms)
        g_hash_table_add(tempo->restless, g_memdup2(&key, sizeof key));
    return waited_ms < limit_ms;
}

static bool is_at_rest(SpoorSession *session, const SpoorScreen *previous, gint64 waited_ms)
{
    const SpoorScreen *screen = session->screen;
    SpoorTempo *tempo = &session->tempo;
    if (screen->overlay == SPOOR_OVERLAY_ERROR_DIALOG || screen->unreadable != NULL)
        return true;
    if (previous == NULL && tempo->capture_ms < SELF_SETTLING_MS)
        return false;
    bool still = tempo->capture_ms >= SELF_SETTLING_MS || spoor_screen_same_layout(previous, screen);
    if (!still || screen->overlay == SPOOR_OVERLAY_TRANSITION)
        return !worth_waiting(tempo, spoor_hash_text(SPOOR_HASH_SEED, screen->activity), waited_ms,
                              MOTION_LIMIT_MS, RESTLESS_LIMIT_MS);
    return !spoor_session_is_in_app(session, screen) || !spoor_screen_looks_busy(screen) ||
           !worth_waiting(tempo, spoor_screen_shape(screen), waited_ms, BUSY_LIMIT_MS, 0);
}

static void note_reaction(SpoorSession *session, SpoorSettling *settling, gint64 looked_at_ms)
{
    SpoorTempo *tempo = &session->tempo;
    settling->reaction_ms = (int)MAX(1, looked_at_ms);
    if (!settling->awaits_app)
        tempo->slowest_reaction_ms = MAX(settling->reaction_ms, tempo->slowest_reaction_ms * 9 / 10);
}

bool spoor_observe_settle(SpoorSession *session, SpoorSettling *settling, GError **error)
{
    gint64 started = spoor_session_now(session) - (settling->captured ? session->tempo.capture_ms : 0);
    int least = CLAMP(session->tempo.slowest_reaction_ms * 5 / 4, LEAST_PATIENCE_MS, MOST_PATIENCE_MS);
    g_autoptr(SpoorScreen) previous = NULL;
    for (int pause = QUIET_MS;; pause = MIN(pause * 3 / 2, LONGEST_PAUSE_MS)) {
        if ((previous != NULL || !settling->captured) && !spoor_observe_once(session, error))
            return false;
        gint64 waited = session->seen_ms - started, looked_at = waited - session->tempo.capture_ms;
        if (settling->reaction_ms == 0 &&
            (settling->awaits_app ? spoor_session_is_in_app(session, session->screen)
                                  : spoor_screen_reacted(settling->before, session->screen)))
            note_reaction(session, settling, looked_at);
        bool patient = settling->reaction_ms == 0 && waited < MAX(least, settling->patience_ms) &&
                       session->screen->overlay != SPOOR_OVERLAY_ERROR_DIALOG;
        if (is_at_rest(session, previous, waited - settling->reaction_ms) && !patient)
            return true;
        g_clear_pointer(&previous, spoor_screen_unref);
        previous = spoor_screen_ref(session->screen);
        gint64 next_look = MAX(looked_at + pause, patient ? least : 0);
        if (!spoor_session_sleep(session, next_look - waited, error))
            return false;
    }
}
