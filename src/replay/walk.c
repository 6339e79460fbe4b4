/* Taking a walk's steps one by one. */
#include <string.h>

#include "base/error.h"
#include "library/runs.h"
#include "path/words.h"
#include "policy/hazard.h"
#include "replay/walk_private.h"
#include "run/agent.h"
#include "run/values.h"

static void get_stuck(SpoorWalk *walk, const char *problem)
{
    g_free(walk->result.problem);
    walk->result.problem = g_strdup(problem);
    walk->result.state = SPOOR_WALK_STUCK;
}

/* Tries the policy's recoveries. `ready` gets whether `event` can be sent now. If not, the walk has moved to
 * another step, is stuck or is interrupted. */
static bool reach(SpoorWalk *walk, const SpoorEvent *event, bool *ready, GError **error)
{
    guint position = walk->next;
    SpoorApproach approach = {.walk = walk, .event = event};
    *ready = false;
    for (const SpoorRecovery *recover = walk->policy->recoveries; *recover != NULL; recover++) {
        g_autoptr(GError) problem = NULL;
        if (!(*recover)(&approach, &problem) && !spoor_error_is(problem, SPOOR_ERROR_BLOCKED)) {
            g_propagate_error(error, g_steal_pointer(&problem));
            return false;
        }
        if (spoor_walk_is_interrupted(walk))
            return true;
        if (approach.can_go_on) {
            *ready = walk->next == position;
            return true;
        }
    }
    g_autoptr(GError) why = NULL;
    spoor_walk_explain_wait(walk, event, &why);
    get_stuck(walk, why->message);
    return true;
}

/* A step with a gap goes at once if its widget shows, or if there has been no time to look for it. */
static bool is_due(const SpoorWalk *walk, const SpoorEvent *event)
{
    if (spoor_event_only_looks(event) || spoor_walk_gap_before(walk, walk->next) < 0)
        return false;
    if (walk->style.pace == SPOOR_PACE_BLIND)
        return true;
    SpoorTimes times = spoor_session_times(walk->session);
    bool may_go_unseen = event->hints.has_touch && !event->once;
    return (may_go_unseen && times.seen_ms <= times.sent_ms) || spoor_walk_can_take(walk, event, NULL);
}

static void note_repair(SpoorWalk *walk, const SpoorEvent *event, const SpoorWidget *widget)
{
    if (!spoor_agent_may_see(walk->session, screen_of(walk))) {
        spoor_walk_note(walk, SPOOR_NOTE_REPAIR, "its widget, in another app, has changed");
        return;
    }
    g_auto(SpoorSelector) selector = spoor_selector_for(screen_of(walk), widget);
    g_autofree char *was = spoor_selector_format(&event->selector);
    g_autofree char *is = spoor_selector_format(&selector);
    spoor_walk_note(walk, SPOOR_NOTE_REPAIR, "%s is now %s%s%s", was,
                    strcmp(was, is) != 0 ? is : "a widget with another label or neighbour",
                    event->source != NULL ? ", in the included path " : "",
                    event->source != NULL ? event->source : "");
}

static bool send_and_move_on(SpoorWalk *walk, SpoorLeg *leg, GError **error)
{
    SpoorLocation location = {0};
    if (walk->style.pace != SPOOR_PACE_BLIND || spoor_event_only_looks(leg->event))
        spoor_walk_can_take(walk, leg->event, &location);
    if (location.how == SPOOR_LOCATED_BY_LIKENESS)
        note_repair(walk, leg->event, location.widget);
    int number = spoor_session_tally(walk->session)->number;
    g_autoptr(GError) problem = NULL;
    if (spoor_walk_send(walk, location, &problem)) {
        walk->next++;
        walk->needs_lead_in &= leg->event->verb == SPOOR_VERB_LAUNCH;
        return true;
    }
    bool diverged = spoor_error_is(problem, SPOOR_ERROR_DIVERGED);
    if (!diverged && !spoor_error_is(problem, SPOOR_ERROR_BLOCKED)) {
        /* What was sent before the error is not sent again when the walk resumes. */
        if (leg->sent != NULL && spoor_session_tally(walk->session)->number > number)
            walk->next++;
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    }
    if (walk->policy->never_stuck || (diverged && walk->expected != NULL)) {
        walk->result.skipped_steps = true;
        spoor_walk_pass_over(walk, problem->message);
    } else {
        get_stuck(walk, problem->message);
    }
    return true;
}

static bool take_leg(SpoorWalk *walk, SpoorLeg *leg, GError **error)
{
    if (leg->spent) {
        spoor_walk_note(walk, SPOOR_NOTE_RECOVERY, "not sent a second time");
        walk->next++;
        return true;
    }
    if (!spoor_values_bind(walk->session, &leg->event->selector, error))
        return false;
    spoor_secrets_blank_labels(spoor_session_secrets(walk->session), leg->event);
    if (is_due(walk, leg->event) || leg->event->verb == SPOOR_VERB_LAUNCH)
        return send_and_move_on(walk, leg, error);
    bool ready = false;
    if (!spoor_pipeline_catch_up(walk->session, false, error) || !reach(walk, leg->event, &ready, error))
        return false;
    return !ready || send_and_move_on(walk, leg, error);
}

/* The last step must lead where it did, or the path has not been walked. A new build may have changed that
 * screen, so its looks count only if the step began on a screen of the recorded shape. */
static bool reach_ending(SpoorWalk *walk, const SpoorLeg *last, bool *reached, GError **error)
{
    const SpoorHints *hints = &last->event->hints;
    bool led_on =
        hints->effect == SPOOR_EFFECT_ACTIVITY || hints->effect == SPOOR_EFFECT_REFRESH || walk->ends_at_bug;
    if (last->sent == NULL || !led_on || hints->after.activity == NULL || *hints->after.activity == '\0')
        return true;
    g_autoptr(SpoorEvent) expectation = spoor_event_new(SPOOR_VERB_EXPECT, hints->after.activity, NULL);
    expectation->hints.before = (SpoorSighting){
        .activity = g_strdup(hints->after.activity),
        .digest = hints->after.digest,
        .shape = hints->after.shape,
    };
    g_autoptr(SpoorScreen) ending = NULL;
    if (walk->ends_at_bug ||
        (hints->effect == SPOOR_EFFECT_REFRESH && last->sent->hints.before.shape == hints->before.shape))
        ending = spoor_library_screen(spoor_session_library(walk->session), hints->after.digest);
    walk->ending = ending;
    bool tried = reach(walk, expectation, reached, error);
    walk->ending = NULL;
    return tried;
}

/* A finding may come some time after the step that causes it. */
static bool await_finding(SpoorWalk *walk, const SpoorLeg *last, GError **error)
{
    bool came_at_once = last->event->hints.effect == SPOOR_EFFECT_FAILURE;
    if (came_at_once && walk->policy->ends_early)
        return true;
    gint64 limit = spoor_finding_is(walk->expected, SPOOR_FAILURE_ANR) ? ANR_WAIT_MS : LATE_WAIT_MS;
    /* Giving up calls the crash fixed. */
    if (!walk->policy->ends_early && spoor_finding_is_crash(walk->expected))
        limit = MAX(limit, walk->style.wait_limit_ms);
    while (!spoor_walk_is_interrupted(walk)) {
        gint64 waited = spoor_session_now(walk->session) - spoor_session_times(walk->session).sent_ms;
        if (waited >= limit)
            break;
        if (!spoor_walk_poll(walk, waited, error))
            return false;
    }
    return true;
}

static bool conclude(SpoorWalk *walk, GError **error)
{
    const SpoorLeg *last = spoor_walk_current_leg(walk);
    bool reached = true;
    if (last != NULL && walk->expected != NULL && !await_finding(walk, last, error))
        return false;
    if (last != NULL && walk->expected == NULL && !reach_ending(walk, last, &reached, error))
        return false;
    if (!reached)
        return true;
    bool is_judged = walk->style.start == SPOOR_START_AS_PATH || walk->style.start == SPOOR_START_RESET;
    if (is_judged && walk->expected == NULL) {
        if (!spoor_pipeline_linger(walk->session, error))
            return false;
    } else if (is_judged) {
        g_autoptr(GPtrArray) findings = spoor_pipeline_inspect(walk->session);
        if (!spoor_pipeline_take_in(walk->session, findings, error))
            return false;
    }
    walk->result.state = SPOOR_WALK_DONE;
    return true;
}

/* The position of the next launch, or the number of legs if there is none. */
static guint next_launch(const SpoorWalk *walk)
{
    guint position = walk->next;
    while (position < walk->legs->len && spoor_walk_leg(walk, position)->event->verb != SPOOR_VERB_LAUNCH)
        position++;
    return position;
}

/* A failure that the recording had in mid-path is followed by a launch, and is no reason to stop. On the way
 * to a finding, no other failure is either, as long as a launch is still to come. */
static bool goes_on_after(const SpoorWalk *walk, const SpoorFinding *finding, guint launch)
{
    if (launch == walk->legs->len)
        return false;
    const SpoorLeg *cause = spoor_walk_last_sent(walk);
    bool as_recorded =
        cause != NULL && cause->event->hints.effect == SPOOR_EFFECT_FAILURE && launch == walk->next;
    if (spoor_finding_matches(finding, walk->expected))
        return as_recorded && !walk->policy->ends_early;
    return as_recorded || walk->expected != NULL;
}

static void handle_finding(SpoorWalk *walk, const SpoorFinding *finding)
{
    SpoorWalkResult *result = &walk->result;
    guint launch = next_launch(walk);
    if (goes_on_after(walk, finding, launch)) {
        result->skipped_steps |= launch > walk->next;
        result->failed_on_the_way = true;
        walk->next = launch;
        spoor_walk_note(walk, SPOOR_NOTE_RECOVERY, "went on with the path's own launch after %s",
                        finding->title);
        return;
    }
    const SpoorLeg *cause = spoor_walk_last_sent(walk);
    result->finding = finding;
    result->found_at = cause != NULL ? cause->number : 0;
    result->state = SPOOR_WALK_FOUND;
}

static bool is_idle(const SpoorWalk *walk, guint position)
{
    const SpoorLeg *leg = spoor_walk_leg(walk, position), *following = spoor_walk_leg(walk, position + 1);
    return following != NULL && spoor_event_was_idle(leg->event) &&
           following->event->hints.before.content == leg->event->hints.before.content;
}

/* The explorer's tap on Save or OK did nothing, so it was probably lost. Sent now, it would do what the
 * recording never did. */
static bool is_lost_act(const SpoorWalk *walk)
{
    if (walk->expected != NULL || walk->style.pace != SPOOR_PACE_SETTLED || !is_idle(walk, walk->next))
        return false;
    const SpoorEvent *event = spoor_walk_leg(walk, walk->next)->event;
    SpoorLocation location = {0};
    return spoor_event_is_tap(event) && spoor_walk_can_take(walk, event, &location) &&
           location.widget != NULL && !spoor_widget_is_harmless(screen_of(walk), location.widget);
}

/* Whether there were any. */
static bool leave_out_idle_steps(SpoorWalk *walk)
{
    guint end = walk->next;
    while (walk->style.lean ? is_idle(walk, end) : end == walk->next && is_lost_act(walk))
        end++;
    if (end == walk->next)
        return false;
    int first = spoor_walk_leg(walk, walk->next)->number, last = spoor_walk_leg(walk, end - 1)->number;
    if (first == last)
        spoor_walk_note(walk, SPOOR_NOTE_IDLE, "%d", first);
    else
        spoor_walk_note(walk, SPOOR_NOTE_IDLE, "%d-%d", first, last);
    walk->next = end;
    return true;
}

const SpoorWalkResult *spoor_walk_advance(SpoorWalk *walk, GError **error)
{
    walk->result.state = SPOOR_WALK_GOING;
    /* What a tester has found while the walk was paused is not the walk's doing. */
    walk->findings_read = spoor_session_finding_count(walk->session);
    while (leave_out_idle_steps(walk))
        continue;
    SpoorLeg *leg = spoor_walk_leg(walk, walk->next);
    if (leg != NULL && !take_leg(walk, leg, error))
        return NULL;
    bool at_end = walk->next == walk->legs->len && walk->result.state == SPOOR_WALK_GOING;
    if (at_end && !spoor_walk_is_interrupted(walk) && !conclude(walk, error))
        return NULL;
    const SpoorFinding *finding = spoor_walk_interruption(walk);
    if (finding != NULL)
        handle_finding(walk, finding);
    return &walk->result;
}

const SpoorWalkResult *spoor_walk_finish(SpoorWalk *walk, GError **error)
{
    int last_step = walk->style.last_step > 0 ? walk->style.last_step : G_MAXINT;
    while (walk->result.state == SPOOR_WALK_GOING && spoor_session_tally(walk->session)->steps < last_step)
        if (spoor_walk_advance(walk, error) == NULL)
            return NULL;
    return &walk->result;
}

const SpoorWalkResult *spoor_walk_finish_aloud(SpoorWalk *walk, GError **error)
{
    const SpoorWalkResult *result = spoor_walk_finish(walk, error);
    if (result == NULL)
        return NULL;
    for (guint i = 0; i < result->notes->len; i++) {
        const SpoorNote *note = result->notes->pdata[i];
        spoor_session_say(walk->session, "step %d: %s", note->number, note->text);
    }
    if (result->state != SPOOR_WALK_STUCK)
        return result;
    spoor_fail(error, SPOOR_ERROR_DIVERGED, "%s", result->problem);
    return NULL;
}

void spoor_walk_skip(SpoorWalk *walk)
{
    bool has_step = walk->next < walk->legs->len;
    walk->result.skipped_steps = true;
    walk->result.state = has_step ? SPOOR_WALK_GOING : SPOOR_WALK_DONE;
    if (has_step)
        spoor_walk_pass_over(walk, "the tester said so");
}

void spoor_walk_rejoin(SpoorWalk *walk)
{
    for (guint position = walk->next, launch = next_launch(walk); position < launch; position++) {
        if (!spoor_walk_can_take(walk, spoor_walk_leg(walk, position)->event, NULL))
            continue;
        walk->result.skipped_steps |= position > walk->next;
        while (walk->next < position)
            spoor_walk_pass_over(walk, "the tester took over");
        return;
    }
}
