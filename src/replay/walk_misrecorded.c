/* Recoveries from a fault in the recording itself: a step that was lost, or a tap that arrived as a long
 * press. */
#include <string.h>

#include "library/runs.h"
#include "path/event_text.h"
#include "replay/walk_private.h"
#include "screen/identity.h"
#include "screen/widget.h"

static bool is_same_step(const SpoorEvent *a, const SpoorEvent *b)
{
    g_autofree char *first = spoor_event_format(a), *second = spoor_event_format(b);
    return strcmp(first, second) == 0;
}

/* A tap that was lost in the recording was made again. If the first one works now, the second is not needed.
 */
bool spoor_walk_pass_over_repeat(SpoorApproach *approach, GError **error G_GNUC_UNUSED)
{
    SpoorWalk *walk = approach->walk;
    const SpoorLeg *previous = spoor_walk_last_sent(walk);
    if (approach->event->hints.before.activity == NULL || previous == NULL || walk->next == walk->legs->len)
        return true;
    bool was_lost = previous->event->hints.effect == SPOOR_EFFECT_NONE;
    if (!was_lost || approach->event->hints.after.shape != spoor_screen_shape(screen_of(walk)))
        return true;
    approach->can_go_on = is_same_step(previous->event, approach->event);
    if (approach->can_go_on)
        spoor_walk_pass_over(walk, "the same step before it has done its work");
    return true;
}

/* Whether BACK is likely to lead from the session's screen to `before`. */
static bool lies_over(const SpoorWalk *walk, const SpoorScreen *before)
{
    const SpoorScreen *screen = screen_of(walk);
    if (spoor_screen_is_popup(before) != spoor_screen_is_popup(screen))
        return spoor_screen_is_popup(screen);
    return !spoor_screens_are_alike(before, screen_of(walk)) ||
           strcmp(before->activity, screen->activity) != 0 || spoor_walk_gained_panel(before, screen);
}

/* If a tap goes wrong in the same way twice, the recorded tap may be the one that arrived as a long press. */
bool spoor_walk_make_long_press(SpoorWalk *walk, SpoorLeg *leg)
{
    if (!leg->ambiguous || leg->event->verb != SPOOR_VERB_TAP ||
        leg->event->hints.chooser != SPOOR_BY_EXPLORER)
        return false;
    leg->event->verb = SPOOR_VERB_LONG_TAP;
    spoor_walk_note_on(walk, leg, SPOOR_NOTE_REPAIR,
                       "sent as a long press, which the recorded tap may have arrived as");
    return true;
}

/* A tap that should have opened another activity, and changed its own page in place of that, may have changed
 * data. So it is not sent again, and the long press is tried at once. */
bool spoor_walk_hold_in_place_of_tap(SpoorApproach *approach, GError **error G_GNUC_UNUSED)
{
    SpoorWalk *walk = approach->walk;
    SpoorLeg *previous = spoor_walk_leg(walk, walk->next - 1);
    if (previous == NULL || previous->sent == NULL || !previous->harmless ||
        previous->event->hints.effect != SPOOR_EFFECT_ACTIVITY ||
        previous->sent->hints.effect != SPOOR_EFFECT_REFRESH)
        return true;
    g_autoptr(SpoorScreen) tapped =
        spoor_library_screen(spoor_session_library(walk->session), previous->sent->hints.before.digest);
    approach->can_go_on = tapped != NULL && !lies_over(walk, tapped) &&
                          spoor_walk_can_take(walk, previous->event, NULL) &&
                          spoor_walk_make_long_press(walk, previous);
    walk->next -= approach->can_go_on;
    return true;
}

bool spoor_walk_has_overshot(const SpoorWalk *walk, const SpoorLeg *leg)
{
    if (leg == NULL || !spoor_event_was_idle(leg->event) || !spoor_event_counts(leg->event))
        return false;
    const SpoorHints *sent = &leg->sent->hints;
    return sent->effect != SPOOR_EFFECT_FAILURE &&
           sent->before.content != spoor_screen_content(screen_of(walk));
}

/* Goes on from a later step that began on this very screen. Of the steps between, only the one that led here
 * in the recording may have done anything. */
static bool catch_up_with_screen(SpoorWalk *walk, const SpoorLeg *previous)
{
    guint position = walk->next;
    while (position + 1 < walk->legs->len && spoor_event_was_idle(spoor_walk_leg(walk, position)->event))
        position++;
    const SpoorEvent *event = spoor_walk_leg(walk, position)->event;
    const SpoorHints *hints = &event->hints;
    if (hints->chooser != SPOOR_BY_EXPLORER || hints->effect == SPOOR_EFFECT_FAILURE ||
        !spoor_event_counts(event) || hints->after.shape != spoor_screen_shape(screen_of(walk)))
        return false;
    /* Cancel and OK lead to one shape, so another step must have left the same data too. */
    bool is_repeat = is_same_step(previous->event, event);
    if (!is_repeat && hints->after.content != spoor_screen_content(screen_of(walk)))
        return false;
    walk->result.skipped_steps |= !is_repeat;
    while (walk->next <= position)
        spoor_walk_pass_over(walk, "a step that did nothing in the recording has now done the work");
    return true;
}

/* The recording went on from the screen that such a step has now left. Runs before any wait, since a step
 * without a widget would be taken on the wrong screen. */
bool spoor_walk_undo_overshoot(SpoorApproach *approach, GError **error)
{
    SpoorWalk *walk = approach->walk;
    const SpoorLeg *previous = spoor_walk_last_sent(walk);
    if (walk->next == walk->legs->len || !spoor_walk_has_overshot(walk, previous))
        return true;
    walk->result.overshot = true;
    const SpoorSighting *wanted = &approach->event->hints.before;
    bool stayed_when_recorded = wanted->shape != 0 && wanted->shape == previous->event->hints.before.shape;
    bool began_alike = previous->sent->hints.before.shape == wanted->shape;
    if (!stayed_when_recorded || !began_alike || wanted->shape == spoor_screen_shape(screen_of(walk)))
        return true;
    approach->can_go_on = catch_up_with_screen(walk, previous);
    if (approach->can_go_on)
        return true;
    g_autoptr(SpoorScreen) before =
        spoor_library_screen(spoor_session_library(walk->session), previous->sent->hints.before.digest);
    bool has_target = !spoor_selector_is_empty(&approach->event->selector) &&
                      spoor_walk_can_take(walk, approach->event, NULL);
    if (has_target || before == NULL || previous != spoor_walk_leg(walk, walk->next - 1))
        return true;
    if (previous->event->verb == SPOOR_VERB_BACK || !lies_over(walk, before))
        return true;
    if (!spoor_walk_press_back(approach, error))
        return false;
    /* BACK may be lost too. */
    return approach->can_go_on || !spoor_walk_last_step_did_nothing(walk) ||
           spoor_walk_press_back(approach, error);
}

static bool was_in_list(const SpoorWalk *walk, const SpoorEvent *event)
{
    g_autoptr(SpoorScreen) recorded =
        spoor_library_screen(spoor_session_library(walk->session), event->hints.before.digest);
    const SpoorWidget *widget =
        recorded != NULL ? spoor_locate(recorded, &event->selector, NULL).widget : NULL;
    return widget != NULL && spoor_widget_row(widget) != NULL;
}

/* The explorer's step that did nothing is not missed after such a step, nor in a list whose rows have
 * changed. */
bool spoor_walk_pass_over_idle(SpoorApproach *approach, GError **error G_GNUC_UNUSED)
{
    SpoorWalk *walk = approach->walk;
    const SpoorEvent *event = approach->event;
    if (walk->next == walk->legs->len || !spoor_event_was_idle(event))
        return true;
    bool lost_its_row = event->hints.before.shape == spoor_screen_shape(screen_of(walk)) &&
                        !spoor_screen_looks_busy(screen_of(walk)) && was_in_list(walk, event);
    approach->can_go_on = lost_its_row || spoor_walk_has_overshot(walk, spoor_walk_last_sent(walk));
    walk->result.skipped_steps |= lost_its_row;
    if (approach->can_go_on)
        spoor_walk_pass_over(walk, "its target is not there, and it did nothing in the recording");
    return true;
}
