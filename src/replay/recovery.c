/* What a walk tries until its next step can be taken. Whatever it sends is noted. A new recovery is a
 * function here and an entry in a policy's list, at the end of the file. */
#include "replay/recovery.h"

#include <string.h>

#include "base/text.h"
#include "library/pages.h"
#include "library/runs.h"
#include "replay/atlas.h"
#include "replay/walk_private.h"
#include "screen/identity.h"
#include "screen/permission.h"
#include "screen/widget.h"

enum {
    RETRIES_BEFORE_LONG_PRESS = 2,
    MOST_BACKS = 2,
    MOST_PERMISSIONS = 4,
    FURTHEST_REWIND = 6,
    LONGEST_DETOUR = 30,
    HASTY_WAIT_MS = 400,
    EFFECT_WAIT_MS = 2000,
    /* The explorer never waited long, so neither need a walk that follows it. */
    EXPLORER_WAIT_MS = 1500,
};

/* A step that a person wrote does not tell which screen it belongs on. */
static bool is_recorded(const SpoorApproach *approach)
{
    return approach->event->hints.before.activity != NULL;
}

/* Whether this is the screen that the step was recorded on, give or take what a new build changes. */
static bool is_right_screen(const SpoorApproach *approach)
{
    const SpoorWalk *walk = approach->walk;
    const SpoorSighting *recorded = &approach->event->hints.before;
    if (strcmp(recorded->activity, screen_of(walk)->activity) != 0)
        return false;
    if (recorded->shape == spoor_screen_shape(screen_of(walk)))
        return true;
    g_autoptr(SpoorScreen) expected =
        spoor_library_screen(spoor_session_library(walk->session), recorded->digest);
    if (expected != NULL)
        return spoor_screens_are_alike(expected, screen_of(walk));
    return spoor_screen_main_scroller(screen_of(walk)) != NULL;
}

static bool scroll_to_widget(SpoorApproach *approach, GError **error)
{
    bool may_show = is_recorded(approach) && !spoor_selector_is_empty(&approach->event->selector) &&
                    is_right_screen(approach);
    return !may_show || spoor_walk_search_lists(approach, error);
}

static bool wait_briefly(SpoorApproach *approach, GError **error)
{
    return spoor_walk_await(approach, FIRST_WAIT_MS, error);
}

/* Waits longer than a moment only where the recording had to. */
static bool wait_as_recorded(SpoorApproach *approach, GError **error)
{
    const SpoorWalk *walk = approach->walk;
    const SpoorLeg *previous = spoor_walk_leg(walk, walk->next - 1);
    if (previous == NULL || previous->sent == NULL)
        return spoor_walk_await(approach, 0, error);
    const SpoorHints *earlier = &previous->event->hints, *hints = &approach->event->hints;
    bool changed_later = earlier->after.shape == spoor_screen_shape(screen_of(walk)) &&
                         earlier->after.shape != hints->before.shape;
    bool was_slow = earlier->effect == SPOOR_EFFECT_NONE || hints->delay_ms > FIRST_WAIT_MS;
    gint64 delay = changed_later && was_slow ? CLAMP(hints->delay_ms, FIRST_WAIT_MS, LATE_WAIT_MS) : 0;
    return spoor_walk_await(approach, HASTY_WAIT_MS + delay, error);
}

static bool wait_longer(SpoorApproach *approach, GError **error)
{
    const SpoorWalk *walk = approach->walk;
    const SpoorHints *hints = &approach->event->hints;
    bool by_machine =
        hints->chooser == SPOOR_BY_EXPLORER || (hints->chooser == SPOOR_BY_REPLAY && walk->expected != NULL);
    gint64 limit = walk->style.wait_limit_ms;
    if (walk->needs_lead_in && is_recorded(approach))
        limit = 0;
    else if (by_machine && !spoor_screen_looks_busy(screen_of(walk)))
        limit = MIN(limit, EXPLORER_WAIT_MS + (gint64)hints->delay_ms);
    return spoor_walk_await(approach, limit, error);
}

static bool pass_over(SpoorApproach *approach, GError **error G_GNUC_UNUSED)
{
    SpoorWalk *walk = approach->walk;
    if (walk->next < walk->legs->len)
        spoor_walk_pass_over(walk, "its target is not there");
    approach->can_go_on = true;
    return true;
}

/* A permission that was granted before is not asked for again, so its dialog is optional too. */
static bool pass_over_optional(SpoorApproach *approach, GError **error)
{
    const SpoorEvent *event = approach->event;
    bool optional = event->optional || spoor_activity_asks_permission(event->hints.before.activity);
    return !optional || pass_over(approach, error);
}

static bool denies_permission(const SpoorWalk *walk)
{
    for (guint i = 0; i < walk->legs->len; i++) {
        const SpoorEvent *event = spoor_walk_leg(walk, i)->event;
        const char *id = event->selector.id != NULL ? event->selector.id : event->hints.widget.id;
        if (id != NULL && strstr(id, "permission_deny") != NULL)
            return true;
    }
    return false;
}

static bool grant_permission(SpoorApproach *approach, GError **error)
{
    SpoorWalk *walk = approach->walk;
    if (walk->style.chooser == SPOOR_BY_TESTER || denies_permission(walk))
        return true;
    for (int dialogs = 0; dialogs < MOST_PERMISSIONS && !approach->can_go_on; dialogs++) {
        const SpoorWidget *button = spoor_screen_grant_button(screen_of(walk));
        if (button == NULL)
            break;
        SpoorEvent *tap = spoor_event_new(SPOOR_VERB_TAP, NULL);
        spoor_event_aim(tap, screen_of(walk), button);
        spoor_walk_note(walk, SPOOR_NOTE_RECOVERY,
                        "granted a permission that the recording was not asked for");
        if (!spoor_walk_send_extra(approach, tap, "a permission dialog is in the way", error))
            return false;
    }
    return true;
}

/* A step on the way that seemed to do nothing may have done something all the same. */
static void go_back_to(SpoorWalk *walk, guint position)
{
    while (walk->next > position) {
        SpoorLeg *leg = spoor_walk_leg(walk, --walk->next);
        leg->retries++;
        if (leg->sent == NULL || leg->event->hints.effect != SPOOR_EFFECT_NONE)
            continue;
        bool overshot = spoor_event_was_idle(leg->event) && leg->sent->hints.effect != SPOOR_EFFECT_NONE;
        leg->spent = overshot || (!leg->harmless && spoor_event_counts(leg->event) &&
                                  leg->event->verb != SPOOR_VERB_WAIT);
    }
}

/* Whether the tap opened another page than it did in the recording. */
static bool led_elsewhere(const SpoorWalk *walk, const SpoorLeg *leg)
{
    const SpoorHints *was = &leg->event->hints, *is = &leg->sent->hints;
    if (!spoor_event_is_tap(leg->event) || was->after.activity == NULL || is->after.activity == NULL)
        return false;
    if (strcmp(is->after.activity, was->after.activity) != 0 && is->effect != SPOOR_EFFECT_REFRESH)
        return is->effect != SPOOR_EFFECT_NONE;
    SpoorLibrary *library = spoor_session_library(walk->session);
    g_autoptr(SpoorScreen) before = spoor_library_screen(library, is->before.digest);
    g_autoptr(SpoorScreen) actual = spoor_library_screen(library, is->after.digest);
    g_autoptr(SpoorScreen) recorded = spoor_library_screen(library, was->after.digest);
    if (before == NULL || actual == NULL || spoor_screen_looks_busy(actual) ||
        spoor_screens_are_alike(actual, before))
        return false;
    return recorded == NULL || !spoor_screens_are_alike(actual, recorded);
}

/* A tap that led elsewhere may have done anything, unless it arrived as a long press. That hardly happens
 * twice, and leaves its page as it was. The explorer's tap gets more tries, since the recorded one may be the
 * long press. */
static bool may_retake(const SpoorWalk *walk, const SpoorLeg *leg)
{
    if (!led_elsewhere(walk, leg))
        return leg->harmless && leg->retries < MOST_RETRIES;
    bool is_free = leg->harmless && leg->event->hints.chooser == SPOOR_BY_EXPLORER;
    return leg->ambiguous && leg->retries < (is_free ? MOST_RETRIES : 1);
}

/* Goes back to the latest step whose screen shows, past fewer than `furthest` steps that did something and
 * none that may not be repeated. Dialogs share a shape, so beyond the nearest step the content must be the
 * same too. */
static bool rewind_to_screen(SpoorWalk *walk, int furthest)
{
    guint64 content = spoor_screen_content(screen_of(walk));
    SpoorLeg *latest = NULL;
    int distance = 0;
    for (guint position = walk->next; position-- > 0 && distance < furthest;) {
        SpoorLeg *leg = spoor_walk_leg(walk, position);
        if (leg->sent == NULL || leg->event->hints.effect == SPOOR_EFFECT_NONE)
            continue;
        if (!may_retake(walk, leg))
            return false;
        latest = latest != NULL ? latest : leg;
        if (leg->sent->hints.before.content == content ||
            (leg == latest && leg->harmless && spoor_walk_is_at(walk, leg->event))) {
            spoor_walk_note(walk, SPOOR_NOTE_RECOVERY,
                            "went back to step %d, which had not led where it should", leg->number);
            go_back_to(walk, position);
            if (latest->retries == RETRIES_BEFORE_LONG_PRESS)
                spoor_walk_make_long_press(walk, latest);
            return true;
        }
        distance++;
    }
    return false;
}

static bool repeat_earlier_steps(SpoorApproach *approach, GError **error G_GNUC_UNUSED)
{
    approach->can_go_on = is_recorded(approach) && rewind_to_screen(approach->walk, FURTHEST_REWIND);
    return true;
}

/* Whether the tap opened something that BACK may close. A form that has stayed, with a complaint, is not. */
static bool opened_something(const SpoorWalk *walk, const SpoorLeg *leg)
{
    if (!spoor_event_is_tap(leg->event) || leg->sent->hints.effect == SPOOR_EFFECT_NONE ||
        !(leg->harmless || may_retake(walk, leg)))
        return false;
    g_autoptr(SpoorScreen) tapped =
        spoor_library_screen(spoor_session_library(walk->session), leg->sent->hints.before.digest);
    if (tapped == NULL || spoor_screen_focused_field(tapped) == NULL)
        return true;
    return strcmp(tapped->activity, screen_of(walk)->activity) != 0 ||
           !spoor_screens_are_alike(tapped, screen_of(walk));
}

/* A tap that arrived as a long press opens the wrong thing, and BACK closes it. */
static bool back_out(SpoorApproach *approach, GError **error)
{
    SpoorWalk *walk = approach->walk;
    const SpoorLeg *previous = spoor_walk_last_sent(walk);
    if (!is_recorded(approach) || previous == NULL)
        return true;
    approach->can_go_on = rewind_to_screen(walk, 1);
    if (approach->can_go_on || previous->retries >= MOST_RETRIES)
        return true;
    /* The pages of a dialog, such as the folders of a file picker, all look right. */
    bool looks_right = is_right_screen(approach);
    bool overshot = spoor_event_is_tap(previous->event) && spoor_walk_has_overshot(walk, previous) &&
                    (!looks_right || spoor_screen_is_popup(screen_of(walk)));
    if (!overshot && (looks_right || !opened_something(walk, previous)))
        return true;
    for (int backs = 0; backs < MOST_BACKS; backs++) {
        if (!spoor_walk_press_back(approach, error))
            return false;
        approach->can_go_on = approach->can_go_on || rewind_to_screen(walk, 1);
        if (approach->can_go_on || !spoor_walk_last_step_did_nothing(walk))
            break;
    }
    return true;
}

/* A finding proves itself however it was reached, so only its path may leave steps out: up to a later step
 * that starts on this screen, or else up to the next launch. */
static bool skip_ahead(SpoorApproach *approach, GError **error G_GNUC_UNUSED)
{
    SpoorWalk *walk = approach->walk;
    if (walk->expected == NULL || !is_recorded(approach))
        return true;
    for (guint position = walk->next + 1; position < walk->legs->len; position++) {
        const SpoorLeg *leg = spoor_walk_leg(walk, position);
        bool is_last = position + 1 == walk->legs->len;
        bool fits =
            is_last ? spoor_walk_can_take(walk, leg->event, NULL) : spoor_walk_is_at(walk, leg->event);
        if (!fits && !spoor_event_restarts(leg->event))
            continue;
        spoor_walk_note(walk, SPOOR_NOTE_SKIP, "its target is not there, so the walk went on from step %d",
                        leg->number);
        walk->next = position;
        walk->result.skipped_steps = approach->can_go_on = true;
        break;
    }
    return true;
}

static bool go_to_activity(SpoorWalk *walk, const char *activity, GError **error)
{
    SpoorSession *session = walk->session;
    for (int turn = 0; turn < LONGEST_DETOUR; turn++) {
        if (strcmp(screen_of(walk)->activity, activity) == 0 || spoor_walk_is_interrupted(walk))
            break;
        bool applied = false;
        if (!spoor_session_apply_rules(session, walk->style.guarded, &applied, error))
            return false;
        if (applied)
            continue;
        g_autoptr(SpoorChoice) choice =
            spoor_explorer_choose_toward(spoor_session_explorer(session), screen_of(walk), activity, NULL);
        /* A restart would undo what the path has done so far. */
        if (choice == NULL || (spoor_event_restarts(choice->event) && !walk->needs_lead_in))
            break;
        if (spoor_walk_has_used_up(walk, choice->event))
            break;
        g_autoptr(SpoorStep) step = NULL;
        if (!spoor_pipeline_follow(session, choice, &step, error))
            return false;
    }
    return true;
}

/* The widget may be on another tab or page of its activity. */
static bool go_to_widget(SpoorWalk *walk, const SpoorEvent *event, GError **error)
{
    SpoorSession *session = walk->session;
    if (spoor_walk_is_interrupted(walk) || spoor_walk_can_take(walk, event, NULL))
        return true;
    g_autoptr(SpoorPath) path = spoor_path_new(spoor_session_app(session)->package, SPOOR_RESET_NONE);
    g_autoptr(SpoorAtlas) atlas = spoor_atlas_new(spoor_session_library(session), path, error);
    if (atlas == NULL)
        return false;
    g_autoptr(GPtrArray) ways = spoor_atlas_ways(atlas, spoor_session_last_step(session)->event, event, 1);
    const GPtrArray *way = ways->len > 0 ? ways->pdata[0] : NULL;
    for (guint i = 0; way != NULL && i < way->len; i++)
        g_ptr_array_add(path->events, spoor_event_copy(way->pdata[i]));
    SpoorWalkStyle style = {
        .chooser = walk->style.chooser,
        .reason = "on the known way to the next step",
        .guarded = true,
    };
    g_autoptr(SpoorWalk) detour = spoor_walk_new(session, path, &spoor_policy_hasty, &style, error);
    if (detour == NULL)
        return false;
    while (detour->next < detour->legs->len && detour->result.state == SPOOR_WALK_GOING) {
        if (spoor_walk_has_used_up(walk, spoor_walk_current_leg(detour)->event))
            break;
        if (spoor_walk_advance(detour, error) == NULL)
            return false;
    }
    return true;
}

static bool note_known_way(SpoorApproach *approach, int began, GError **error)
{
    SpoorWalk *walk = approach->walk;
    int steps = spoor_session_tally(walk->session)->number - began;
    if (steps == 0)
        return true;
    spoor_walk_note(walk, SPOOR_NOTE_RECOVERY, "took %d step%s of the known way to its screen", steps,
                    spoor_plural(steps));
    approach->can_go_on = spoor_walk_can_take(walk, approach->event, NULL);
    return approach->can_go_on || skip_ahead(approach, error);
}

static bool take_known_way(SpoorApproach *approach, GError **error)
{
    SpoorWalk *walk = approach->walk;
    const SpoorEvent *event = approach->event;
    int began = spoor_session_tally(walk->session)->number;
    bool may_leave_path = walk->needs_lead_in || walk->expected != NULL;
    if (!may_leave_path || !is_recorded(approach) || began == 0)
        return true;
    if (spoor_walk_current_leg(walk)->retries++ >= MOST_RETRIES)
        return true;
    return go_to_activity(walk, event->hints.before.activity, error) && go_to_widget(walk, event, error) &&
           note_known_way(approach, began, error);
}

static bool is_on_other_page(const SpoorApproach *approach)
{
    SpoorSession *session = approach->walk->session;
    g_autoptr(SpoorPageRecord) page =
        spoor_library_page_of_screen(spoor_session_library(session), spoor_session_app(session)->package,
                                     approach->event->hints.before.digest);
    return page != NULL ? page->id != spoor_session_page(session, NULL) : !is_right_screen(approach);
}

/* Many apps open on the tab or the document where they were left. A path that cares expects its start. */
static bool leave_restored_page(SpoorApproach *approach, GError **error)
{
    SpoorWalk *walk = approach->walk;
    const SpoorEvent *event = approach->event;
    const SpoorLeg *previous = spoor_walk_last_sent(walk);
    bool kept_data = previous != NULL && spoor_event_restarts(previous->event) &&
                     !spoor_event_clears_data(previous->event);
    if (!kept_data || spoor_event_only_looks(event) ||
        g_strcmp0(event->hints.before.activity, screen_of(walk)->activity) != 0 ||
        !is_on_other_page(approach) || spoor_walk_current_leg(walk)->retries++ >= MOST_RETRIES)
        return true;
    int began = spoor_session_tally(walk->session)->number;
    return go_to_widget(walk, event, error) && note_known_way(approach, began, error);
}

/* Each list goes from the mildest means to the boldest. */

const SpoorWalkPolicy spoor_policy_patient = {
    .recoveries =
        (const SpoorRecovery[]){spoor_walk_undo_overshoot, wait_briefly, spoor_walk_uncover,
                                pass_over_optional, grant_permission, spoor_walk_pass_over_repeat,
                                spoor_walk_pass_over_idle, wait_longer, spoor_walk_uncover, scroll_to_widget,
                                spoor_walk_hold_in_place_of_tap, back_out, repeat_earlier_steps, skip_ahead,
                                take_known_way, leave_restored_page, NULL},
    .effect_wait_ms = EFFECT_WAIT_MS,
    .most_sendings = 3,
};

const SpoorWalkPolicy spoor_policy_hasty = {
    .recoveries = (const SpoorRecovery[]){wait_as_recorded, spoor_walk_uncover, pass_over, NULL},
    .effect_wait_ms = HASTY_WAIT_MS,
    .most_sendings = 2,
    .never_stuck = true,
    .ends_early = true,
};

const SpoorWalkPolicy spoor_policy_blind = {
    .recoveries = (const SpoorRecovery[]){wait_briefly, pass_over_optional, wait_longer, NULL},
    .most_sendings = 1,
    .never_stuck = true,
};

bool spoor_walk_path(SpoorSession *session, const SpoorPath *path, const SpoorWalkStyle *style,
                     GError **error)
{
    g_autoptr(SpoorWalk) walk = spoor_walk_new(session, path, &spoor_policy_patient, style, error);
    return walk != NULL && spoor_walk_finish_aloud(walk, error) != NULL;
}
