/* Taking a walk's steps one by one. */
#include <string.h>

#include "base/error.h"
#include "library/runs.h"
#include "path/words.h"
#include "replay/walk_private.h"
#include "run/record.h"
#include "screen/compare.h"
#include "screen/permission.h"

enum {
    LATE_WAIT_MS = 5000
};

void spoor_walk_note(SpoorWalk *walk, SpoorNoteKind kind, const char *format, ...)
{
    SpoorNote *note = g_new0(SpoorNote, 1);
    va_list arguments;
    va_start(arguments, format);
    *note = (SpoorNote){kind, spoor_walk_current_leg(walk)->number, g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_ptr_array_add(walk->notes, note);
}

static void note_repair(SpoorWalk *walk, SpoorLocation location)
{
    SpoorLeg *leg = spoor_walk_leg(walk, walk->next);
    if (location.how != SPOOR_LOCATED_BY_LIKENESS)
        return;
    g_auto(SpoorSelector) now = spoor_selector_for(spoor_session_screen(walk->session), location.widget);
    g_autofree char *was = spoor_selector_format(&leg->event->selector);
    g_autofree char *is = spoor_selector_format(&now);
    leg->repaired = true;
    if (strcmp(was, is) == 0)
        spoor_walk_note(walk, SPOOR_NOTE_REPAIR, "%s is now a widget with another label or neighbour", was);
    else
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
    g_autoptr(GError) why = NULL;
    spoor_walk_explain_wait(walk, event, &why);
    stick(walk, why->message);
}

static void pass_over(SpoorWalk *walk, const char *why)
{
    const SpoorEvent *event = spoor_walk_leg(walk, walk->next)->event;
    walk->unmet |= event->verb == SPOOR_VERB_EXPECT && !event->optional;
    spoor_walk_note(walk, SPOOR_NOTE_SKIP, "passed over: %s", why);
    walk->next++;
}

/* A permission that was granted before is not asked for again. */
static bool is_optional(const SpoorEvent *event)
{
    return event->optional || spoor_activity_asks_permission(event->hints.before.activity);
}

/* A trial does not wait for what is likely never to come, but it does where the recording had to. */
static gint64 first_wait(const SpoorWalk *walk, const SpoorEvent *event)
{
    const SpoorLeg *previous = walk->next > 0 ? spoor_walk_leg(walk, walk->next - 1) : NULL;
    if (!walk->style.trial)
        return FIRST_WAIT_MS;
    if (previous == NULL || previous->recorded == NULL)
        return 0;
    const SpoorSighting *settled = &previous->event->hints.after;
    bool came_late = settled->shape == spoor_screen_shape(spoor_session_screen(walk->session)) &&
                     settled->shape != event->hints.before.shape;
    bool awaited = came_late && (previous->event->hints.effect == SPOOR_EFFECT_NONE ||
                                 event->hints.delay_ms > FIRST_WAIT_MS);
    return TRIAL_WAIT_MS + (awaited ? MIN(MAX(event->hints.delay_ms, FIRST_WAIT_MS), LATE_WAIT_MS) : 0);
}

/* `ready` gets whether `event` can be sent now. If not, the walk has moved, stuck or failed. */
static bool arrive(SpoorWalk *walk, const SpoorEvent *event, bool *ready, GError **error)
{
    guint position = walk->next;
    if (!spoor_walk_await(walk, event, first_wait(walk, event), ready, error))
        return false;
    if (*ready || spoor_walk_has_failed(walk))
        return true;
    if (is_optional(event) || walk->style.trial) {
        *ready = position == walk->legs->len;
        if (!*ready)
            pass_over(walk, "its target is not there");
        return true;
    }
    bool recovered = false;
    if (!spoor_walk_recover(walk, event, &recovered, error))
        return false;
    *ready = recovered && walk->next == position;
    if (!recovered && !spoor_walk_has_failed(walk))
        stick_at(walk, event);
    return true;
}

static bool is_idle(const SpoorWalk *walk, guint position)
{
    const SpoorLeg *leg = spoor_walk_leg(walk, position), *following = spoor_walk_leg(walk, position + 1);
    const SpoorHints *hints = &leg->event->hints;
    return spoor_event_was_idle(leg->event) && following != NULL &&
           following->event->hints.before.content == hints->before.content;
}

/* A step that is due goes at once if its widget shows, or if there has been no time to look for it. */
static bool is_due(const SpoorWalk *walk, const SpoorEvent *event)
{
    const SpoorSession *session = walk->session;
    SpoorLocation location = {0};
    bool unseen = spoor_session_times(session).seen_ms <= spoor_session_times(session).sent_ms &&
                  event->hints.has_touch && !event->once;
    return spoor_walk_gap_before(walk, walk->next) >= 0 && event->verb != SPOOR_VERB_EXPECT &&
           (walk->style.pace == SPOOR_PACE_BLIND || unseen || spoor_walk_can_take(walk, event, &location));
}

/* Screens have their secrets blanked, so a label that holds one must be looked for in the same form. */
static void blank_labels(const SpoorSession *session, SpoorEvent *event)
{
    char **labels[] = {&event->selector.text, &event->selector.desc, &event->selector.near,
                       &event->hints.widget.label};
    for (gsize i = 0; i < G_N_ELEMENTS(labels); i++)
        if (*labels[i] != NULL)
            spoor_secrets_blank(spoor_session_secrets(session), labels[i]);
}

static bool send_and_move_on(SpoorWalk *walk, SpoorLocation location, GError **error)
{
    SpoorLeg *leg = spoor_walk_leg(walk, walk->next);
    const SpoorEvent *sent_before = leg->recorded;
    int number = spoor_session_tally(walk->session)->number;
    g_autoptr(GError) problem = NULL;
    if (spoor_walk_send(walk, location, &problem)) {
        walk->next++;
        walk->needs_lead_in &= leg->event->verb == SPOOR_VERB_LAUNCH;
    } else if (!spoor_error_is(problem, SPOOR_ERROR_BLOCKED) &&
               !spoor_error_is(problem, SPOOR_ERROR_DIVERGED)) {
        /* What was sent before an interruption is not sent again when the walk resumes. */
        walk->next += spoor_session_tally(walk->session)->number > number &&
                      (sent_before != NULL || leg->recorded != NULL);
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    } else if (walk->style.trial || walk->style.pace == SPOOR_PACE_BLIND ||
               (walk->seeks_crash && spoor_error_is(problem, SPOOR_ERROR_DIVERGED))) {
        walk->strayed = true;
        pass_over(walk, problem->message);
    } else {
        stick(walk, problem->message);
    }
    return true;
}

static bool take_leg(SpoorWalk *walk, GError **error)
{
    SpoorEvent *event = spoor_walk_leg(walk, walk->next)->event;
    blank_labels(walk->session, event);
    bool ready = is_due(walk, event);
    if (!ready && event->verb != SPOOR_VERB_LAUNCH && !spoor_pipeline_catch_up(walk->session, false, error))
        return false;
    if (!ready && !spoor_walk_has_failed(walk) && !arrive(walk, event, &ready, error))
        return false;
    if (!ready || spoor_walk_has_failed(walk))
        return true;
    SpoorLocation location = {0};
    if (walk->style.pace != SPOOR_PACE_BLIND || event->verb == SPOOR_VERB_EXPECT)
        spoor_walk_can_take(walk, event, &location);
    note_repair(walk, location);
    return send_and_move_on(walk, location, error);
}

/* The last step must lead where it did, or the path has not been walked. A new build may have changed that
 * screen, so its looks count only if the step began on the very screen of the recording. */
static bool reach_ending(SpoorWalk *walk, const SpoorLeg *last, bool *ready, GError **error)
{
    const SpoorHints *hints = &last->event->hints;
    if ((hints->effect != SPOOR_EFFECT_ACTIVITY && hints->effect != SPOOR_EFFECT_REFRESH) ||
        hints->after.activity == NULL || *hints->after.activity == '\0')
        return true;
    g_autoptr(SpoorEvent) ending = spoor_event_new(SPOOR_VERB_EXPECT, hints->after.activity, NULL);
    ending->hints.before =
        (SpoorSighting){g_strdup(hints->after.activity), hints->after.digest, hints->after.shape};
    g_autoptr(SpoorScreen) expected =
        hints->effect == SPOOR_EFFECT_REFRESH && last->recorded->hints.before.shape == hints->before.shape
            ? spoor_library_screen(spoor_session_library(walk->session), hints->after.digest)
            : NULL;
    walk->ending = expected;
    bool arrived = arrive(walk, ending, ready, error);
    walk->ending = NULL;
    return arrived;
}

/* A crash may come some time after the step that causes it. */
static bool await_crash(SpoorWalk *walk, const SpoorLeg *last, GError **error)
{
    SpoorSession *session = walk->session;
    if (walk->style.trial && last->event->hints.effect == SPOOR_EFFECT_FAILURE)
        return true;
    gint64 limit = walk->awaits_anr ? ANR_WAIT_MS : LATE_WAIT_MS;
    for (gint64 waited = 0;
         (waited = spoor_session_now(session) - spoor_session_times(session).sent_ms) < limit &&
         !spoor_walk_has_failed(walk);)
        if (!spoor_walk_poll(walk, waited, error))
            return false;
    return true;
}

static bool conclude(SpoorWalk *walk, GError **error)
{
    const SpoorLeg *last = walk->legs->len > 0 ? spoor_walk_leg(walk, walk->legs->len - 1) : NULL;
    bool ready = true;
    if (last != NULL &&
        !(walk->seeks_crash ? await_crash(walk, last, error)
                            : last->recorded == NULL || reach_ending(walk, last, &ready, error)))
        return false;
    g_autoptr(GPtrArray) failures =
        ready && walk->style.resets ? spoor_record_take_failures(walk->session, true) : NULL;
    if (failures != NULL && !spoor_pipeline_take_in(walk->session, failures, error))
        return false;
    if (ready)
        walk->state = SPOOR_WALK_DONE;
    return true;
}

/* A failure that the recording had in mid-path is followed by a launch, and is no reason to stop. Nor is any
 * other on the way to a crash, while the path has a launch to go on from. */
static void judge_failures(SpoorWalk *walk)
{
    if (!spoor_walk_has_failed(walk))
        return;
    const SpoorFinding *failure = spoor_session_next_finding(walk->session, &walk->findings_read);
    walk->findings_read = spoor_session_finding_count(walk->session);
    guint position = walk->next;
    while (position > 0 && spoor_walk_leg(walk, position - 1)->recorded == NULL)
        position--;
    const SpoorLeg *culprit = position > 0 ? spoor_walk_leg(walk, position - 1) : NULL;
    guint launch = walk->next;
    while (launch < walk->legs->len && spoor_walk_leg(walk, launch)->event->verb != SPOOR_VERB_LAUNCH)
        launch++;
    bool sought = g_strcmp0(failure->signature, walk->crash_signature) == 0;
    bool recorded =
        culprit != NULL && culprit->event->hints.effect == SPOOR_EFFECT_FAILURE && launch == walk->next;
    if (launch < walk->legs->len &&
        (sought ? recorded && !walk->style.trial : recorded || walk->seeks_crash)) {
        walk->strayed |= launch > walk->next;
        walk->next = launch;
        const char *title = failure->title;
        spoor_walk_note(walk, SPOOR_NOTE_RECOVERY, "went on with the path's own launch after %s", title);
        walk->failed_on_the_way = true;
        return;
    }
    walk->failure = failure;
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
    walk->findings_read = spoor_session_finding_count(walk->session);
    if (walk->style.lean)
        leave_out_idle_steps(walk);
    if (walk->next < walk->legs->len && !take_leg(walk, error))
        return false;
    if (walk->next == walk->legs->len && walk->state == SPOOR_WALK_GOING && !spoor_walk_has_failed(walk) &&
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
    if (walk == NULL)
        return false;
    while (walk->state == SPOOR_WALK_GOING &&
           (style->last_step == 0 || spoor_session_tally(session)->steps < style->last_step))
        if (!spoor_walk_advance(walk, error))
            return false;
    for (guint i = 0; i < walk->notes->len; i++) {
        const SpoorNote *note = walk->notes->pdata[i];
        spoor_session_say(session, "step %d: %s", note->number, note->text);
    }
    return walk->state != SPOOR_WALK_STUCK || spoor_fail(error, SPOOR_ERROR_DIVERGED, "%s", walk->problem);
}
