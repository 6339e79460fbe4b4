/* Taking a walk's steps one by one. */
#include <string.h>

#include "base/error.h"
#include "path/event_text.h"
#include "path/words.h"
#include "run/aim.h"
#include "run/observe.h"
#include "run/record.h"
#include "run/walk_private.h"
#include "screen/activity.h"
#include "screen/compare.h"

enum {
    FIRST_WAIT_MS = 1200, /* before anything else is tried */
    TRIAL_WAIT_MS = 400,
    LEAST_REACTION_WAIT_MS = 2000,
    ANR_WAIT_MS = 8000, /* Android calls it an ANR after five seconds */
    MOST_SENDINGS = 3,
    POLL_MS = 150,
    LONGEST_POLL_MS = 700,
};

void spoor_walk_note(SpoorWalk *walk, SpoorNoteKind kind, const char *format, ...)
{
    SpoorNote *note = g_new0(SpoorNote, 1);
    va_list arguments;
    va_start(arguments, format);
    *note = (SpoorNote){kind, spoor_walk_leg(walk, MIN(walk->next, walk->legs->len - 1))->number,
                        g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_ptr_array_add(walk->notes, note);
}

static bool activity_fits(const SpoorWalk *walk, const SpoorEvent *event, const SpoorScreen *screen)
{
    const char *recorded = event->hints.before.activity;
    const SpoorApp *app = walk->session->app;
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

bool spoor_walk_can_take(const SpoorWalk *walk, const SpoorEvent *event, SpoorLocation *location)
{
    const SpoorScreen *screen = walk->session->screen;
    *location = (SpoorLocation){SPOOR_LOCATED_NOTHING};
    if (event->verb == SPOOR_VERB_LAUNCH || event->verb == SPOOR_VERB_STOP || event->verb == SPOOR_VERB_WAIT)
        return true;
    if (screen == NULL || !activity_fits(walk, event, screen))
        return false;
    if (spoor_selector_is_empty(&event->selector))
        return true;
    *location = spoor_aim_locate(event, screen);
    return location->widget != NULL;
}

bool spoor_walk_is_at(const SpoorWalk *walk, const SpoorEvent *event)
{
    SpoorLocation location = {0};
    return event->verb != SPOOR_VERB_LAUNCH &&
           event->hints.before.shape == spoor_screen_shape(walk->session->screen) &&
           spoor_walk_can_take(walk, event, &location);
}

static bool has_failed(const SpoorWalk *walk)
{
    return walk->session->failures->len > 0;
}

static bool poll_screen(SpoorSession *session, gint64 waited_ms, GError **error)
{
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
           !has_failed(walk)) {
        if (waited == 0) {
            g_autofree char *line = spoor_event_format(event);
            g_autofree char *what = g_strconcat("waiting to ", line, NULL);
            spoor_session_busy(session, what);
        }
        if (!poll_screen(session, waited, error))
            return false;
        waited = spoor_session_now(session) - started;
    }
    return true;
}

/* What follows a password submits it, and too many tries lock an account. */
bool spoor_walk_is_final(const SpoorWalk *walk, guint position)
{
    const SpoorEvent *event = spoor_walk_leg(walk, position)->event;
    if (event->once || spoor_verb_spec(event->verb)->intervention)
        return true;
    return walk->style.chooser == SPOOR_BY_RULE && position > 0 && event->verb != SPOOR_VERB_TYPE &&
           spoor_event_uses_secret(spoor_walk_leg(walk, position - 1)->event);
}

/* The gap before a step that is not to wait for the screen to rest, or -1. An import's gaps are only a
 * record. */
static int gap_before(const SpoorWalk *walk, guint position)
{
    const SpoorLeg *leg = spoor_walk_leg(walk, position);
    if (walk->style.pace == SPOOR_PACE_BLIND)
        return leg != NULL ? walk->style.throttle_ms : -1;
    if (leg == NULL || position == 0 || leg->event->verb == SPOOR_VERB_LAUNCH)
        return -1;
    const SpoorEvent *event = leg->event;
    if (event->has_gap && (walk->style.pace == SPOOR_PACE_TIMED || event->hints.chooser != SPOOR_BY_IMPORT))
        return event->gap_ms;
    return walk->style.pace == SPOOR_PACE_TIMED && event->hints.delay_ms > 0 ? event->hints.delay_ms : -1;
}

/* The guard's labels are for steps that a machine chose. Those of this library have passed the guard of their
 * own run, so they meet it again only where the tester set it; those from elsewhere, on somebody's own phone
 * too. */
static SpoorGuarding guarding_for(const SpoorWalk *walk, const SpoorEvent *event)
{
    SpoorSession *session = walk->session;
    bool by_machine = event->hints.chooser == SPOOR_BY_EXPLORER || event->hints.chooser == SPOOR_BY_IMPORT;
    bool careful = walk->style.trial || session->options.has_guard ||
                   (walk->foreign && spoor_device_info(session->device)->physical);
    if (by_machine && careful)
        return SPOOR_GUARDED;
    return walk->style.chooser == SPOOR_BY_TESTER ? SPOOR_ASK_IF_BLOCKED : SPOOR_BLOCKS_ONLY;
}

static SpoorStep *send_leg(SpoorWalk *walk, const SpoorWidget *widget, GError **error)
{
    SpoorLeg *leg = spoor_walk_leg(walk, walk->next);
    int gap = gap_before(walk, walk->next + 1);
    bool watched = walk->style.chooser == SPOOR_BY_TESTER && walk->session->front_end.live;
    SpoorRequest request = {
        leg->event,
        walk->style.chooser,
        walk->style.reason,
        widget,
        guarding_for(walk, leg->event),
        .patience_ms = watched ? LEAST_REACTION_WAIT_MS : 0,
        .blind = walk->style.pace == SPOOR_PACE_BLIND && leg->event->verb != SPOOR_VERB_EXPECT,
        .hurried = gap >= 0,
        .gap_ms = gap,
    };
    /* Sent before its screen could be read, it goes where the recording touched. */
    request.blind |= widget == NULL && leg->event->hints.has_touch && gap_before(walk, walk->next) >= 0;
    SpoorStep *step = spoor_pipeline_step(walk->session, &request, error);
    if (step == NULL)
        return NULL;
    spoor_event_free(leg->recorded);
    leg->recorded = spoor_event_copy(step->event);
    if (walk->style.observe != NULL)
        walk->style.observe(leg->event, leg->number, step, walk->style.data);
    return step;
}

static bool should_fail(const SpoorWalk *walk, guint position)
{
    return spoor_walk_leg(walk, position)->event->hints.effect == SPOOR_EFFECT_FAILURE ||
           (walk->seeks_crash && position + 1 == walk->legs->len);
}

/* Whether the recording changed the screen that this sending has left as it was. A change of text alone
 * counts only on the very screen of the recording, since a clock changes text too. */
static bool seems_lost(const SpoorWalk *walk, const SpoorStep *step)
{
    const SpoorHints *recorded = &spoor_walk_leg(walk, walk->next)->event->hints;
    const SpoorLeg *following = spoor_walk_leg(walk, walk->next + 1);
    const SpoorSighting *then = following != NULL && following->event->hints.before.shape != 0 &&
                                        following->event->hints.before.shape != recorded->before.shape &&
                                        recorded->effect == SPOOR_EFFECT_NONE &&
                                        recorded->chooser == SPOOR_BY_TESTER
                                    ? &following->event->hints.before
                                    : &recorded->after;
    if (has_failed(walk) || step->after == NULL || step->event->verb == SPOOR_VERB_LAUNCH ||
        step->event->verb == SPOOR_VERB_EXPECT || step->event->verb == SPOOR_VERB_WAIT ||
        step->event->hints.before.content != spoor_screen_content(walk->session->screen) ||
        (step->event->hints.handlers != NULL && *step->event->hints.handlers != '\0' &&
         step->event->verb != SPOOR_VERB_TYPE && !should_fail(walk, walk->next)))
        return false;
    if (should_fail(walk, walk->next))
        return true;
    return then->shape != 0 && (then->shape != recorded->before.shape ||
                                (then->content != recorded->before.content &&
                                 (step->event->verb == SPOOR_VERB_TYPE
                                      ? step->event->hints.before.content != then->content
                                      : step->event->hints.before.content == recorded->before.content)));
}

static bool await_effect(SpoorWalk *walk, const SpoorStep *step, GError **error)
{
    SpoorSession *session = walk->session;
    gint64 limit = 2 * (gint64)spoor_walk_leg(walk, walk->next)->event->hints.reaction_ms;
    limit += walk->style.trial ? TRIAL_WAIT_MS : LEAST_REACTION_WAIT_MS;
    if (walk->awaits_anr && walk->next + 1 == walk->legs->len)
        limit = MAX(limit, ANR_WAIT_MS);
    for (gint64 waited = 0;
         (waited = spoor_session_now(session) - session->sent_ms) < limit && seems_lost(walk, step);)
        if (!poll_screen(session, waited, error))
            return false;
    return true;
}

static bool send_until_it_lands(SpoorWalk *walk, SpoorLocation location, GError **error)
{
    const SpoorEvent *event = spoor_walk_leg(walk, walk->next)->event;
    bool checked = walk->style.pace != SPOOR_PACE_BLIND && gap_before(walk, walk->next + 1) < 0;
    for (int sendings = 1;; sendings++) {
        g_autoptr(SpoorStep) step = send_leg(walk, location.widget, error);
        if (step == NULL || (checked && !await_effect(walk, step, error)))
            return false;
        if (!checked || !seems_lost(walk, step) || sendings == MOST_SENDINGS - walk->style.trial ||
            spoor_walk_is_final(walk, walk->next) || !spoor_walk_can_take(walk, event, &location))
            return true;
        spoor_walk_note(walk, SPOOR_NOTE_RECOVERY,
                        "it had no effect, unlike in the recording, so it was sent again");
    }
}

static void note_repair(SpoorWalk *walk, SpoorLocation location)
{
    SpoorLeg *leg = spoor_walk_leg(walk, walk->next);
    if (location.how != SPOOR_LOCATED_BY_LIKENESS)
        return;
    g_auto(SpoorSelector) now = spoor_selector_for(walk->session->screen, location.widget);
    g_autofree char *was = spoor_selector_format(&leg->event->selector);
    g_autofree char *is = spoor_selector_format(&now);
    leg->repaired = true;
    spoor_walk_note(walk, SPOOR_NOTE_REPAIR, "%s is now %s", was, is);
}

static void stick(SpoorWalk *walk, const char *problem)
{
    g_free(walk->problem);
    walk->problem = g_strdup(problem);
    walk->state = SPOOR_WALK_STUCK;
}

static void stick_at(SpoorWalk *walk, const SpoorEvent *event)
{
    const SpoorScreen *screen = walk->session->screen;
    g_autoptr(GError) why = NULL;
    const char *wanted =
        event->verb == SPOOR_VERB_EXPECT ? spoor_event_argument(event, 0) : event->hints.before.activity;
    if (activity_fits(walk, event, screen))
        spoor_aim_explain(event, screen, spoor_aim_locate(event, screen), &why);
    else
        spoor_fail(&why, SPOOR_ERROR_DIVERGED, "%s shows, not %s", spoor_activity_short(screen->activity),
                   spoor_activity_short(wanted));
    stick(walk, why->message);
}

static void pass_over(SpoorWalk *walk, const char *why)
{
    spoor_walk_note(walk, SPOOR_NOTE_SKIP, "passed over: %s", why);
    walk->next++;
}

/* A permission that was granted before is not asked for again. */
static bool is_optional(const SpoorEvent *event)
{
    const char *activity = event->hints.before.activity;
    return event->optional || (activity != NULL && g_str_has_suffix(activity, "GrantPermissionsActivity"));
}

/* `ready` gets whether `event` can be sent now. If not, the walk has moved, stuck or failed. */
static bool arrive(SpoorWalk *walk, const SpoorEvent *event, bool *ready, GError **error)
{
    guint position = walk->next;
    const SpoorLeg *previous = position > 0 ? spoor_walk_leg(walk, position - 1) : NULL;
    bool wandering = walk->style.trial && previous != NULL && previous->recorded == NULL;
    if (!spoor_walk_await(walk, event, walk->style.trial ? TRIAL_WAIT_MS * !wandering : FIRST_WAIT_MS, ready,
                          error))
        return false;
    if (*ready || has_failed(walk))
        return true;
    if (is_optional(event) || walk->style.trial) {
        pass_over(walk, "its target is not there");
        return true;
    }
    bool recovered = false;
    if (!spoor_walk_recover(walk, event, &recovered, error))
        return false;
    *ready = recovered && walk->next == position;
    if (!recovered && !has_failed(walk))
        stick_at(walk, event);
    return true;
}

static bool is_idle(const SpoorWalk *walk, guint position)
{
    const SpoorLeg *leg = spoor_walk_leg(walk, position), *following = spoor_walk_leg(walk, position + 1);
    const SpoorHints *hints = &leg->event->hints;
    return hints->chooser == SPOOR_BY_EXPLORER && hints->effect == SPOOR_EFFECT_NONE && following != NULL &&
           following->event->hints.before.content == hints->before.content;
}

static bool take_leg(SpoorWalk *walk, GError **error)
{
    const SpoorEvent *event = spoor_walk_leg(walk, walk->next)->event;
    SpoorLocation location = {0};
    bool due = gap_before(walk, walk->next) >= 0 && event->verb != SPOOR_VERB_EXPECT;
    bool ready = due && (walk->style.pace == SPOOR_PACE_BLIND || event->hints.has_touch ||
                         spoor_walk_can_take(walk, event, &location));
    if (!ready && event->verb != SPOOR_VERB_LAUNCH && !spoor_pipeline_catch_up(walk->session, false, error))
        return false;
    if (!ready && !has_failed(walk) && !arrive(walk, event, &ready, error))
        return false;
    if (!ready || has_failed(walk))
        return true;
    if (walk->style.pace != SPOOR_PACE_BLIND || event->verb == SPOOR_VERB_EXPECT)
        spoor_walk_can_take(walk, event, &location);
    note_repair(walk, location);
    g_autoptr(GError) problem = NULL;
    if (send_until_it_lands(walk, location, &problem)) {
        walk->next++;
        walk->needs_lead_in &= event->verb == SPOOR_VERB_LAUNCH;
    } else if (!spoor_error_is(problem, SPOOR_ERROR_BLOCKED) &&
               !spoor_error_is(problem, SPOOR_ERROR_DIVERGED)) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    } else if (walk->style.trial || walk->style.pace == SPOOR_PACE_BLIND) {
        pass_over(walk, problem->message);
    } else {
        stick(walk, problem->message);
    }
    return true;
}

/* The last step must lead where it did, or the path has not been walked. */
static bool conclude(SpoorWalk *walk, GError **error)
{
    SpoorSession *session = walk->session;
    const SpoorLeg *last = walk->legs->len > 0 ? spoor_walk_leg(walk, walk->legs->len - 1) : NULL;
    const SpoorHints *hints = last != NULL ? &last->event->hints : NULL;
    bool ready = true;
    if (last != NULL && last->recorded != NULL && !should_fail(walk, walk->legs->len - 1) &&
        hints->effect == SPOOR_EFFECT_ACTIVITY && hints->after.activity != NULL &&
        *hints->after.activity != '\0') {
        g_autoptr(SpoorEvent) ending = spoor_event_new(SPOOR_VERB_EXPECT, hints->after.activity, NULL);
        ending->hints.before =
            (SpoorSighting){g_strdup(hints->after.activity), hints->after.digest, hints->after.shape};
        if (!arrive(walk, ending, &ready, error))
            return false;
        walk->next = MIN(walk->next, walk->legs->len);
        ready |= walk->style.trial;
    }
    g_autoptr(GPtrArray) failures =
        ready && walk->style.resets ? spoor_record_take_failures(session, true) : NULL;
    if (failures != NULL && !spoor_pipeline_take_in(session, failures, error))
        return false;
    if (ready)
        walk->state = SPOOR_WALK_DONE;
    return true;
}

/* A failure that the recording had in mid-path is followed by a launch, and is no reason to stop. */
static void judge_failures(SpoorWalk *walk)
{
    if (!has_failed(walk))
        return;
    GPtrArray *failures = walk->session->failures;
    guint position = walk->next;
    while (position > 0 && spoor_walk_leg(walk, position - 1)->recorded == NULL)
        position--;
    const SpoorLeg *culprit = position > 0 ? spoor_walk_leg(walk, position - 1) : NULL;
    const SpoorLeg *following = spoor_walk_leg(walk, walk->next);
    const SpoorFailure *failure = failures->pdata[0];
    bool sought = g_strcmp0(failure->signature, walk->crash_signature) == 0;
    if (culprit != NULL && following != NULL && following->event->verb == SPOOR_VERB_LAUNCH &&
        (culprit->event->hints.effect == SPOOR_EFFECT_FAILURE ||
         culprit->event->hints.chooser == SPOOR_BY_EXPLORER) &&
        !(sought && walk->style.trial)) {
        g_ptr_array_set_size(failures, 0);
        return;
    }
    walk->failure = g_ptr_array_steal_index(failures, 0);
    g_ptr_array_set_size(failures, 0);
    walk->failed_at = culprit != NULL ? culprit->number : 0;
    walk->state = SPOOR_WALK_FAILED;
}

static void leave_out_idle_steps(SpoorWalk *walk)
{
    guint end = walk->next;
    while (end < walk->legs->len && is_idle(walk, end))
        end++;
    int first = spoor_walk_leg(walk, walk->next) != NULL ? spoor_walk_leg(walk, walk->next)->number : 0;
    if (end == walk->next + 1)
        spoor_walk_note(walk, SPOOR_NOTE_IDLE, "%d", first);
    else if (end > walk->next)
        spoor_walk_note(walk, SPOOR_NOTE_IDLE, "%d-%d", first, spoor_walk_leg(walk, end - 1)->number);
    walk->next = end;
}

bool spoor_walk_advance(SpoorWalk *walk, GError **error)
{
    walk->state = SPOOR_WALK_GOING;
    g_ptr_array_set_size(walk->session->failures, 0);
    if (walk->style.lean)
        leave_out_idle_steps(walk);
    if (walk->next < walk->legs->len && !take_leg(walk, error))
        return false;
    if (walk->next == walk->legs->len && walk->state == SPOOR_WALK_GOING && !has_failed(walk) &&
        !conclude(walk, error))
        return false;
    judge_failures(walk);
    return true;
}

bool spoor_walk_finish(SpoorWalk *walk, GError **error)
{
    while (walk->state == SPOOR_WALK_GOING)
        if (!spoor_walk_advance(walk, error))
            return false;
    return true;
}

void spoor_walk_skip(SpoorWalk *walk)
{
    walk->strayed = true;
    walk->state = walk->next < walk->legs->len ? SPOOR_WALK_GOING : SPOOR_WALK_DONE;
    if (walk->next < walk->legs->len)
        pass_over(walk, "the tester said so");
}

void spoor_walk_rejoin(SpoorWalk *walk)
{
    for (guint position = walk->next; position < walk->legs->len; position++) {
        const SpoorEvent *event = spoor_walk_leg(walk, position)->event;
        SpoorLocation location = {0};
        if (event->verb == SPOOR_VERB_LAUNCH && position > walk->next)
            return;
        if (!spoor_walk_can_take(walk, event, &location))
            continue;
        walk->strayed |= position > walk->next;
        while (walk->next < position)
            pass_over(walk, "the tester took over");
        return;
    }
}

bool spoor_walk_path(SpoorSession *session, const SpoorPath *path, const SpoorWalkStyle *style,
                     GError **error)
{
    g_autoptr(SpoorWalk) walk = spoor_walk_new(session, path, style, error);
    if (walk == NULL || !spoor_walk_finish(walk, error))
        return false;
    for (guint i = 0; i < walk->notes->len; i++) {
        const SpoorNote *note = walk->notes->pdata[i];
        spoor_session_say(session, "step %d: %s", note->number, note->text);
    }
    return walk->state != SPOOR_WALK_STUCK || spoor_fail(error, SPOOR_ERROR_DIVERGED, "%s", walk->problem);
}
