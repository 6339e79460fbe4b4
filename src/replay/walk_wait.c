/* Whether a walk's next step can be taken, and waiting until it can. */
#include <string.h>

#include "base/error.h"
#include "path/event_text.h"
#include "replay/walk_private.h"
#include "run/aim.h"
#include "screen/activity.h"
#include "screen/compare.h"

enum {
    POLL_MS = 150,
    LONGEST_POLL_MS = 700,
};

#define LIKE_ENOUGH 0.5

static bool activity_fits(const SpoorWalk *walk, const SpoorEvent *event, const SpoorScreen *screen)
{
    const char *recorded = event->hints.before.activity;
    const SpoorApp *app = spoor_session_app(walk->session);
    if (event->verb == SPOOR_VERB_EXPECT)
        return event->arguments->len == 0 ||
               spoor_activity_matches(spoor_event_argument(event, 0), screen->activity);
    if (recorded == NULL || *recorded == '\0' || *screen->activity == '\0' ||
        strcmp(recorded, screen->activity) == 0)
        return true;
    /* A later build may have renamed it. */
    return app->activities != NULL && g_str_has_prefix(recorded, app->package) &&
           !g_strv_contains((const char *const *)app->activities, recorded) &&
           !spoor_selector_is_empty(&event->selector) && spoor_session_is_in_app(walk->session, screen) &&
           event->hints.widget.label != NULL && event->hints.widget.id != NULL;
}

bool spoor_walk_looks_like(const SpoorWalk *walk, const SpoorScreen *recorded)
{
    const SpoorScreen *screen = spoor_session_screen(walk->session);
    return spoor_screen_shape(recorded) == spoor_screen_shape(screen) ||
           spoor_screen_similarity(recorded, screen) >= LIKE_ENOUGH;
}

bool spoor_walk_can_take(const SpoorWalk *walk, const SpoorEvent *event, SpoorLocation *location)
{
    const SpoorScreen *screen = spoor_session_screen(walk->session);
    *location = (SpoorLocation){SPOOR_LOCATED_NOTHING};
    if (event->verb == SPOOR_VERB_LAUNCH || event->verb == SPOOR_VERB_STOP || event->verb == SPOOR_VERB_WAIT)
        return true;
    if (screen == NULL || !activity_fits(walk, event, screen))
        return false;
    if (spoor_selector_is_empty(&event->selector))
        return walk->ending == NULL || event->verb != SPOOR_VERB_EXPECT ||
               spoor_walk_looks_like(walk, walk->ending);
    *location = spoor_aim_locate(event, screen);
    return location->widget != NULL;
}

bool spoor_walk_is_at(const SpoorWalk *walk, const SpoorEvent *event)
{
    SpoorLocation location = {0};
    return event->verb != SPOOR_VERB_LAUNCH &&
           event->hints.before.shape == spoor_screen_shape(spoor_session_screen(walk->session)) &&
           spoor_walk_can_take(walk, event, &location);
}

bool spoor_walk_has_failed(const SpoorWalk *walk)
{
    return spoor_session_finding_count(walk->session) > walk->findings_read;
}

bool spoor_walk_poll(SpoorWalk *walk, gint64 waited_ms, GError **error)
{
    SpoorSession *session = walk->session;
    return spoor_session_sleep(session, CLAMP(waited_ms / 3, POLL_MS, LONGEST_POLL_MS), error) &&
           spoor_pipeline_catch_up(session, true, error);
}

/* The real widget may still be on its way, so a mere likeness must first outlast a wait. */
static bool is_ready(const SpoorWalk *walk, const SpoorEvent *event, gint64 waited_ms)
{
    SpoorLocation location = {0};
    if (!spoor_walk_can_take(walk, event, &location))
        return false;
    if (location.how != SPOOR_LOCATED_BY_LIKENESS || waited_ms >= FIRST_WAIT_MS)
        return true;
    g_auto(SpoorFingerprint) seen = spoor_fingerprint_of(location.widget);
    return seen.label != NULL && g_strcmp0(seen.label, event->hints.widget.label) == 0;
}

bool spoor_walk_await(SpoorWalk *walk, const SpoorEvent *event, gint64 limit_ms, bool *ready, GError **error)
{
    SpoorSession *session = walk->session;
    gint64 started = spoor_session_now(session), waited = 0;
    while (!(*ready = is_ready(walk, event, waited < limit_ms ? waited : G_MAXINT)) && waited < limit_ms &&
           !spoor_walk_has_failed(walk)) {
        if (waited == 0) {
            g_autofree char *line = spoor_event_format(event);
            g_autofree char *what = g_strconcat("waiting to ", line, NULL);
            spoor_session_busy(session, what);
        }
        if (!spoor_walk_poll(walk, waited, error))
            return false;
        waited = spoor_session_now(session) - started;
    }
    return true;
}

void spoor_walk_explain_wait(const SpoorWalk *walk, const SpoorEvent *event, GError **error)
{
    const SpoorScreen *screen = spoor_session_screen(walk->session);
    const char *wanted =
        event->verb == SPOOR_VERB_EXPECT ? spoor_event_argument(event, 0) : event->hints.before.activity;
    if (!activity_fits(walk, event, screen))
        spoor_fail(error, SPOOR_ERROR_DIVERGED, "%s shows, not %s", spoor_activity_short(screen->activity),
                   spoor_activity_short(wanted));
    else if (spoor_selector_is_empty(&event->selector))
        spoor_fail(error, SPOOR_ERROR_DIVERGED, "the last screen is not the one that was recorded");
    else
        spoor_aim_explain(event, screen, spoor_aim_locate(event, screen), error);
}
