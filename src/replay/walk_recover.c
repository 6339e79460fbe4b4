/* What a walk tries when the next step's target is not there. Whatever it sends is noted. */
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "library/runs.h"
#include "path/event_text.h"
#include "replay/atlas.h"
#include "replay/walk_private.h"
#include "screen/compare.h"
#include "screen/permission.h"
#include "screen/widget.h"

enum {
    MOST_SCROLLS = 15,
    MOST_RETRIES = 3,
    RETRIES_BEFORE_LONG_PRESS = 2,
    MOST_BACKS = 2,
    MOST_PERMISSIONS = 4,
    FURTHEST_REWIND = 6,
    LONGEST_DETOUR = 30,
    /* The explorer never waited long, so neither need a walk that follows it. */
    EXPLORER_WAIT_MS = 1500,
};

typedef struct {
    SpoorWalk *walk;
    SpoorSession *session;
    const SpoorEvent *event;
    bool recovered;
} Rescue;

typedef bool (*Means)(Rescue *rescue, GError **error);

static bool send_extra(Rescue *rescue, SpoorEvent *taken, const char *reason, GError **error)
{
    g_autoptr(SpoorEvent) event = taken;
    SpoorRequest request = {event, rescue->walk->style.chooser, reason};
    g_autoptr(SpoorStep) step = spoor_pipeline_step(rescue->session, &request, error);
    SpoorLocation location = {0};
    rescue->recovered = step != NULL && spoor_walk_can_take(rescue->walk, rescue->event, &location);
    return step != NULL;
}

static bool is_recorded(const Rescue *rescue)
{
    return rescue->event->hints.before.activity != NULL && rescue->walk->style.pace != SPOOR_PACE_BLIND;
}

/* Whether this is the screen that the step was recorded on, give or take what a new build changes. */
static bool is_right_screen(const Rescue *rescue)
{
    const SpoorSighting *recorded = &rescue->event->hints.before;
    const SpoorScreen *screen = spoor_session_screen(rescue->session);
    if (strcmp(recorded->activity, screen->activity) != 0)
        return false;
    if (recorded->shape == spoor_screen_shape(screen))
        return true;
    g_autoptr(SpoorScreen) expected =
        spoor_library_screen(spoor_session_library(rescue->session), recorded->digest);
    if (expected != NULL)
        return spoor_walk_looks_like(rescue->walk, expected);
    return spoor_screen_main_scroller(screen) != NULL;
}

static bool grant_permission(Rescue *rescue, GError **error)
{
    bool unattended =
        rescue->walk->style.chooser != SPOOR_BY_TESTER && rescue->walk->style.pace != SPOOR_PACE_BLIND;
    for (int dialogs = 0; dialogs < MOST_PERMISSIONS && unattended && !rescue->recovered; dialogs++) {
        const SpoorWidget *button = spoor_screen_grant_button(spoor_session_screen(rescue->session));
        if (button == NULL)
            break;
        SpoorEvent *tap = spoor_event_new(SPOOR_VERB_TAP, NULL);
        spoor_event_aim(tap, spoor_session_screen(rescue->session), button);
        spoor_walk_note(rescue->walk, SPOOR_NOTE_RECOVERY,
                        "granted a permission that the recording was not asked for");
        if (!send_extra(rescue, tap, "a permission dialog is in the way", error))
            return false;
    }
    return true;
}

static bool scroll_for_it(Rescue *rescue, GError **error)
{
    static const char *const directions[] = {"down", "up"};
    SpoorSession *session = rescue->session;
    if (!is_recorded(rescue) || spoor_selector_is_empty(&rescue->event->selector) || !is_right_screen(rescue))
        return true;
    int scrolls = 0;
    for (gsize way = 0; way < G_N_ELEMENTS(directions) && !rescue->recovered; way++) {
        /* One scroll that moves nothing may just have been lost. */
        for (int unmoved = 0, limit = 2 * scrolls + MOST_SCROLLS;
             unmoved < 2 && scrolls < limit && !rescue->recovered &&
             spoor_screen_main_scroller(spoor_session_screen(session)) != NULL;
             scrolls++) {
            if (!send_extra(rescue, spoor_event_new(SPOOR_VERB_SCROLL, directions[way], NULL),
                            "looking for the next step's widget", error))
                return false;
            unmoved += spoor_session_last_step(session)->event->hints.effect == SPOOR_EFFECT_NONE;
        }
    }
    if (scrolls > 0)
        spoor_walk_note(rescue->walk, SPOOR_NOTE_RECOVERY, "scrolled %d time%s to look for its widget",
                        scrolls, spoor_plural(scrolls));
    return true;
}

static bool wait_longer(Rescue *rescue, GError **error)
{
    const SpoorHints *hints = &rescue->event->hints;
    gint64 limit = rescue->walk->style.wait_limit_ms;
    if (rescue->walk->needs_lead_in && is_recorded(rescue))
        limit = 0;
    else if ((hints->chooser == SPOOR_BY_EXPLORER ||
              (hints->chooser == SPOOR_BY_REPLAY && rescue->walk->seeks_crash)) &&
             !spoor_screen_looks_busy(spoor_session_screen(rescue->session)))
        limit = MIN(limit, EXPLORER_WAIT_MS + (gint64)hints->delay_ms);
    return spoor_walk_await(rescue->walk, rescue->event, limit, &rescue->recovered, error);
}

/* A tap that goes wrong in the same way twice may have been the one that arrived as a long press, in the
 * recording. */
static void try_long_press(Rescue *rescue, SpoorLeg *leg)
{
    SpoorLocation location = {0};
    if (leg->event->verb != SPOOR_VERB_TAP || leg->event->hints.chooser != SPOOR_BY_EXPLORER ||
        !spoor_walk_can_take(rescue->walk, leg->event, &location) || location.widget == NULL ||
        !(location.widget->flags & SPOOR_WIDGET_LONG_CLICKABLE))
        return;
    leg->event->verb = SPOOR_VERB_LONG_TAP;
    leg->repaired = true;
    spoor_walk_note(rescue->walk, SPOOR_NOTE_REPAIR,
                    "sent as a long press, which the recorded tap may have arrived as");
}

/* Goes back to the latest step whose screen shows, unless one on the way may not be repeated. Dialogs share a
 * shape, so beyond the last step that did anything, the content must be the same too. */
static bool rewind_to_screen(Rescue *rescue, int furthest)
{
    SpoorWalk *walk = rescue->walk;
    guint64 content = spoor_screen_content(spoor_session_screen(rescue->session));
    int distance = 0;
    for (guint position = walk->next; position-- > 0 && distance < furthest;) {
        SpoorLeg *leg = spoor_walk_leg(walk, position);
        if (leg->recorded == NULL || leg->event->hints.effect == SPOOR_EFFECT_NONE)
            continue;
        if (leg->event->verb == SPOOR_VERB_LAUNCH || spoor_walk_is_final(walk, position) ||
            leg->retries == MOST_RETRIES)
            return false;
        if (leg->recorded->hints.before.content == content ||
            (distance == 0 && spoor_walk_is_at(walk, leg->event))) {
            leg->retries++;
            spoor_walk_note(walk, SPOOR_NOTE_RECOVERY,
                            "went back to step %d, which had not led where it should", leg->number);
            walk->next = position;
            if (leg->retries == RETRIES_BEFORE_LONG_PRESS)
                try_long_press(rescue, leg);
            return true;
        }
        distance++;
    }
    return false;
}

static bool retrace(Rescue *rescue, GError **error G_GNUC_UNUSED)
{
    rescue->recovered = is_recorded(rescue) && rewind_to_screen(rescue, FURTHEST_REWIND);
    return true;
}

static const SpoorLeg *last_sent(const SpoorWalk *walk)
{
    for (guint position = walk->next; position-- > 0;)
        if (spoor_walk_leg(walk, position)->recorded != NULL)
            return spoor_walk_leg(walk, position);
    return NULL;
}

/* A tap that was lost in the recording was made again. If the first one works now, the second is done
 * already. */
static bool find_it_done(Rescue *rescue, GError **error G_GNUC_UNUSED)
{
    SpoorWalk *walk = rescue->walk;
    const SpoorLeg *previous = last_sent(walk);
    if (!is_recorded(rescue) || previous == NULL || walk->next == walk->legs->len ||
        previous->event->hints.effect != SPOOR_EFFECT_NONE ||
        rescue->event->hints.after.shape != spoor_screen_shape(spoor_session_screen(rescue->session)))
        return true;
    g_autofree char *sent = spoor_event_format(previous->event);
    g_autofree char *wanted = spoor_event_format(rescue->event);
    if (strcmp(sent, wanted) != 0)
        return true;
    spoor_walk_note(walk, SPOOR_NOTE_SKIP, "passed over: the same step before it has done its work");
    walk->next++;
    return rescue->recovered = true;
}

/* A tap that arrived as a long press opens the wrong thing, and BACK closes it. */
static bool back_out(Rescue *rescue, GError **error)
{
    SpoorWalk *walk = rescue->walk;
    const SpoorLeg *previous = last_sent(walk);
    if (!is_recorded(rescue) || previous == NULL || (rescue->recovered = rewind_to_screen(rescue, 1)))
        return true;
    bool went_astray = spoor_event_is_tap(previous->event) && !previous->event->once &&
                       previous->recorded->hints.effect != SPOOR_EFFECT_NONE &&
                       previous->retries < MOST_RETRIES;
    if (!went_astray || is_right_screen(rescue))
        return true;
    /* A form that has stayed, with a complaint on it, is not something to back out of. */
    g_autoptr(SpoorScreen) tapped =
        spoor_library_screen(spoor_session_library(rescue->session), previous->recorded->hints.before.digest);
    if (tapped != NULL && spoor_screen_focused_field(tapped) != NULL &&
        strcmp(tapped->activity, spoor_session_screen(rescue->session)->activity) == 0 &&
        spoor_walk_looks_like(walk, tapped))
        return true;
    for (int backs = 0; backs < MOST_BACKS && !rescue->recovered; backs++) {
        if (backs > 0 && spoor_session_last_step(rescue->session)->event->hints.effect != SPOOR_EFFECT_NONE)
            break;
        spoor_walk_note(walk, SPOOR_NOTE_RECOVERY, "backed out of a screen that the recording did not have");
        if (!send_extra(rescue, spoor_event_new(SPOOR_VERB_BACK, NULL), "backing out of a wrong result",
                        error))
            return false;
        bool left = !rescue->recovered && !spoor_guard_may_stay(spoor_session_guard(rescue->session),
                                                                spoor_session_screen(rescue->session));
        if (left)
            spoor_walk_note(walk, SPOOR_NOTE_RECOVERY, "brought the app back to the front");
        if (left && !send_extra(rescue, spoor_event_new(SPOOR_VERB_LAUNCH, "resume", NULL),
                                "BACK left the app", error))
            return false;
        rescue->recovered = rescue->recovered || rewind_to_screen(rescue, 1);
    }
    return true;
}

/* Only a crash is proof in itself, so only its path may leave steps out: to a later step that starts here, or
 * else to the next launch. */
static bool catch_up_with_path(Rescue *rescue, GError **error G_GNUC_UNUSED)
{
    SpoorWalk *walk = rescue->walk;
    if (!walk->seeks_crash || !is_recorded(rescue))
        return true;
    for (guint position = walk->next + 1; position < walk->legs->len; position++) {
        const SpoorLeg *leg = spoor_walk_leg(walk, position);
        SpoorLocation location = {0};
        bool is_last = position + 1 == walk->legs->len;
        if (!spoor_event_restarts(leg->event) && !spoor_walk_is_at(walk, leg->event) &&
            !(is_last && spoor_walk_can_take(walk, leg->event, &location)))
            continue;
        spoor_walk_note(walk, SPOOR_NOTE_SKIP, "its target is not there, so the walk went on from step %d",
                        leg->number);
        walk->next = position;
        walk->strayed = rescue->recovered = true;
        break;
    }
    return true;
}

static bool approach_activity(Rescue *rescue, GError **error)
{
    SpoorSession *session = rescue->session;
    const char *activity = rescue->event->hints.before.activity;
    bool leads_in = rescue->walk->needs_lead_in;
    for (int turn = 0;
         turn < LONGEST_DETOUR && strcmp(spoor_session_screen(session)->activity, activity) != 0 &&
         !spoor_walk_has_failed(rescue->walk);
         turn++) {
        bool applied = false;
        if (!spoor_session_apply_rules(session, rescue->walk->style.guarded, &applied, error))
            return false;
        if (applied)
            continue;
        g_autoptr(SpoorChoice) choice = spoor_explorer_choose_toward(
            spoor_session_explorer(session), spoor_session_screen(session), activity, NULL);
        g_autoptr(SpoorStep) step = NULL;
        if (choice == NULL || (spoor_event_restarts(choice->event) && !leads_in))
            break;
        if (!spoor_pipeline_follow(session, choice, &step, error))
            return false;
    }
    return true;
}

/* The widget may be on another tab or page of its activity. */
static bool approach_widget(Rescue *rescue, GError **error)
{
    SpoorSession *session = rescue->session;
    g_autoptr(SpoorPath) detour = spoor_path_new(spoor_session_app(session)->package, SPOOR_RESET_NONE);
    g_autoptr(SpoorAtlas) atlas = spoor_atlas_new(spoor_session_library(session), detour, error);
    if (atlas == NULL)
        return false;
    g_autoptr(GPtrArray) ways =
        spoor_atlas_ways(atlas, spoor_session_last_step(session)->event, rescue->event, 1);
    const GPtrArray *way = ways->len > 0 ? ways->pdata[0] : NULL;
    for (guint i = 0; way != NULL && i < way->len; i++)
        g_ptr_array_add(detour->events, spoor_event_copy(way->pdata[i]));
    SpoorWalkStyle style = {rescue->walk->style.chooser, "on the known way to the next step", .trial = true};
    g_autoptr(SpoorWalk) walk = spoor_walk_new(session, detour, &style, error);
    return walk != NULL && spoor_walk_finish(walk, error);
}

static bool take_known_way(Rescue *rescue, GError **error)
{
    SpoorWalk *walk = rescue->walk;
    SpoorSession *session = rescue->session;
    if ((!walk->needs_lead_in && !walk->seeks_crash) || !is_recorded(rescue) ||
        spoor_session_last_step(session) == NULL || spoor_walk_current_leg(walk)->retries++ >= MOST_RETRIES)
        return true;
    int began = spoor_session_tally(session)->number;
    SpoorLocation location = {0};
    if (!approach_activity(rescue, error) ||
        (!spoor_walk_has_failed(rescue->walk) && !spoor_walk_can_take(walk, rescue->event, &location) &&
         !approach_widget(rescue, error)))
        return false;
    int steps = spoor_session_tally(session)->number - began;
    if (steps == 0)
        return true;
    spoor_walk_note(walk, SPOOR_NOTE_RECOVERY, "took %d step%s of the known way to its screen", steps,
                    spoor_plural(steps));
    rescue->recovered = spoor_walk_can_take(walk, rescue->event, &location);
    return rescue->recovered || catch_up_with_path(rescue, error);
}

bool spoor_walk_recover(SpoorWalk *walk, const SpoorEvent *event, bool *recovered, GError **error)
{
    static const Means means[] = {grant_permission, find_it_done, wait_longer,        scroll_for_it,
                                  back_out,         retrace,      catch_up_with_path, take_known_way};
    Rescue rescue = {walk, walk->session, event};
    for (gsize i = 0; i < G_N_ELEMENTS(means) && !rescue.recovered && !spoor_walk_has_failed(walk); i++) {
        g_autoptr(GError) problem = NULL;
        if (!means[i](&rescue, &problem) && !spoor_error_is(problem, SPOOR_ERROR_BLOCKED)) {
            g_propagate_error(error, g_steal_pointer(&problem));
            return false;
        }
    }
    *recovered = rescue.recovered;
    return true;
}
