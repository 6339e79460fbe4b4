/* Whether a walk's next step can be taken, and waiting until it can. */
#include <string.h>

#include "base/error.h"
#include "replay/walk_private.h"
#include "run/agent.h"
#include "run/aim.h"
#include "screen/activity.h"
#include "screen/identity.h"
#include "screen/title.h"

enum {
    POLL_MS = 150,
    LONGEST_POLL_MS = 700,
};

#define LIKE_ENOUGH 0.5

/* A later build may have renamed an activity. Only a widget with both a label and an id can prove that. */
static bool may_be_renamed(const SpoorWalk *walk, const SpoorEvent *event)
{
    const SpoorApp *app = spoor_session_app(walk->session);
    const char *recorded = event->hints.before.activity;
    bool is_gone = app->activities != NULL && g_str_has_prefix(recorded, app->package) &&
                   !g_strv_contains((const char *const *)app->activities, recorded);
    bool is_well_known = !spoor_selector_is_empty(&event->selector) && event->hints.widget.label != NULL &&
                         event->hints.widget.id != NULL;
    return is_gone && is_well_known && spoor_session_is_in_app(walk->session, screen_of(walk));
}

/* Another library may have named the page otherwise. Until this one has met a page of that name, the very
 * screen that was recorded there will do, or one with its title. */
static bool is_expected_place(const SpoorWalk *walk, const SpoorEvent *event)
{
    const char *place = spoor_event_argument(event, 0);
    const SpoorScreen *screen = screen_of(walk);
    const SpoorHints *hints = &event->hints;
    if (spoor_session_is_at(walk->session, screen, place))
        return true;
    if (spoor_place_page(place) == NULL || event->negated ||
        spoor_session_has_met_page(walk->session, spoor_place_page(place)))
        return false;
    const SpoorWidget *title = spoor_screen_title(screen);
    return hints->before.content == spoor_screen_content(screen) ||
           (title != NULL && spoor_selector_is_empty(&event->selector) &&
            strcmp(hints->widget.label != NULL ? hints->widget.label : spoor_place_page(place),
                   title->text) == 0 &&
            g_strcmp0(hints->before.activity, screen->activity) == 0);
}

static bool activity_fits(const SpoorWalk *walk, const SpoorEvent *event)
{
    const char *recorded = event->hints.before.activity, *showing = screen_of(walk)->activity;
    if (event->verb == SPOOR_VERB_EXPECT)
        return event->arguments->len == 0 || is_expected_place(walk, event);
    bool is_unknown = recorded == NULL || *recorded == '\0' || *showing == '\0';
    return is_unknown || strcmp(recorded, showing) == 0 || may_be_renamed(walk, event);
}

bool spoor_screens_are_alike(const SpoorScreen *a, const SpoorScreen *b)
{
    return spoor_screen_shape(a) == spoor_screen_shape(b) || spoor_screen_similarity(a, b) >= LIKE_ENOUGH;
}

/* What cannot be read, or is not the app at all, proves no absence. */
static bool shows_absence(const SpoorWalk *walk, const SpoorEvent *event)
{
    const SpoorScreen *screen = screen_of(walk);
    if (spoor_selector_is_empty(&event->selector))
        return *screen->activity != '\0' && !activity_fits(walk, event);
    bool belongs = spoor_guard_may_stay(spoor_session_guard(walk->session), screen) ||
                   g_strcmp0(event->hints.before.activity, screen->activity) == 0;
    return belongs && screen->count > 0 && activity_fits(walk, event) &&
           spoor_aim_locate(event, screen).widget == NULL;
}

bool spoor_walk_can_take(const SpoorWalk *walk, const SpoorEvent *recorded, SpoorLocation *location)
{
    g_autoptr(SpoorEvent) event = spoor_event_copy(recorded);
    spoor_walk_translate(walk, event);
    if (location != NULL)
        *location = (SpoorLocation){0};
    if (spoor_verb_spec(event->verb)->needs_no_screen)
        return true;
    /* Whether a selector fits would tell an agent what another app shows. */
    if (walk->style.chooser != SPOOR_BY_RULE && !spoor_selector_is_empty(&event->selector) &&
        !spoor_agent_may_see(walk->session, screen_of(walk)))
        return false;
    if (screen_of(walk) != NULL && event->negated)
        return shows_absence(walk, event);
    if (screen_of(walk) == NULL || !activity_fits(walk, event))
        return false;
    if (spoor_selector_is_empty(&event->selector)) {
        bool is_ending = walk->ending != NULL && event->verb == SPOOR_VERB_EXPECT;
        return !is_ending || spoor_screens_are_alike(walk->ending, screen_of(walk));
    }
    SpoorLocation found = spoor_aim_locate(event, screen_of(walk));
    if (location != NULL)
        *location = found;
    return found.widget != NULL;
}

bool spoor_walk_is_at(const SpoorWalk *walk, const SpoorEvent *event)
{
    return event->verb != SPOOR_VERB_LAUNCH &&
           event->hints.before.shape == spoor_screen_shape(screen_of(walk)) &&
           spoor_walk_can_take(walk, event, NULL);
}

bool spoor_walk_poll(SpoorWalk *walk, gint64 waited_ms, GError **error)
{
    return spoor_session_sleep(walk->session, CLAMP(waited_ms / 3, POLL_MS, LONGEST_POLL_MS), error) &&
           spoor_pipeline_catch_up(walk->session, true, error);
}

/* The real widget may still be on its way, so one with another label is taken only after a wait. */
static bool is_ready(const SpoorWalk *walk, const SpoorEvent *event, bool has_waited)
{
    SpoorLocation location = {0};
    if (!spoor_walk_can_take(walk, event, &location))
        return false;
    /* What is not to show may come with the data. */
    SpoorTimes times = spoor_session_times(walk->session);
    if (event->negated && spoor_screen_looks_busy(screen_of(walk)))
        return times.seen_ms - times.sent_ms >= walk->style.wait_limit_ms;
    if (location.how != SPOOR_LOCATED_BY_LIKENESS || has_waited)
        return true;
    g_auto(SpoorFingerprint) seen = spoor_fingerprint_of(location.widget);
    return seen.label != NULL && g_strcmp0(seen.label, event->hints.widget.label) == 0;
}

bool spoor_walk_await(SpoorApproach *approach, gint64 limit_ms, GError **error)
{
    SpoorWalk *walk = approach->walk;
    gint64 started = spoor_session_now(walk->session);
    for (gint64 waited = 0;; waited = spoor_session_now(walk->session) - started) {
        approach->can_go_on = is_ready(walk, approach->event, waited >= MIN(limit_ms, FIRST_WAIT_MS));
        if (approach->can_go_on || waited >= limit_ms || spoor_walk_is_interrupted(walk))
            return true;
        if (waited == 0) {
            g_autofree char *line =
                spoor_library_show_line(spoor_session_library(walk->session), approach->event);
            g_autofree char *what = g_strconcat("waiting to ", line, NULL);
            spoor_session_busy(walk->session, what);
        }
        if (!spoor_walk_poll(walk, waited, error))
            return false;
    }
}

void spoor_walk_explain_wait(const SpoorWalk *walk, const SpoorEvent *event, GError **error)
{
    const SpoorScreen *screen = screen_of(walk);
    const char *page = spoor_session_place_name(walk->session);
    const char *wanted =
        event->verb == SPOOR_VERB_EXPECT ? spoor_event_argument(event, 0) : event->hints.before.activity;
    /* An activity is set against an activity. */
    const char *showing =
        wanted != NULL && spoor_place_page(wanted) == NULL ? spoor_activity_short(screen->activity) : page;
    bool is_absent = event->negated && spoor_aim_locate(event, screen).widget == NULL;
    if (!spoor_agent_may_see(walk->session, screen))
        spoor_fail(error, SPOOR_ERROR_DIVERGED, "%s is in front, and the tester has not allowed that app",
                   screen->package);
    else if (is_absent && activity_fits(walk, event) && screen->unreadable == NULL)
        spoor_fail(error, SPOOR_ERROR_DIVERGED, "%s shows", showing);
    else if (!activity_fits(walk, event))
        spoor_fail(error, SPOOR_ERROR_DIVERGED, "%s shows, not %s", showing, spoor_place_name(wanted));
    else if (spoor_selector_is_empty(&event->selector))
        spoor_fail(error, SPOOR_ERROR_DIVERGED, "the last screen is not the one that was recorded");
    else
        spoor_aim_explain(event, screen, page, spoor_aim_locate(event, screen), error);
}
