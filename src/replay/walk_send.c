/* Sending a walk's step, and sending it again if it was lost. */
#include "base/error.h"
#include "library/findings.h"
#include "library/runs.h"
#include "policy/hazard.h"
#include "replay/walk_private.h"
#include "run/agent.h"
#include "run/aim.h"
#include "screen/identity.h"
#include "screen/meaning.h"
#include "screen/title.h"
#include "screen/widget.h"

enum {
    PANEL_BUTTONS = 3,
    WATCHED_PATIENCE_MS = 2000, /* a tester's step is recorded with its effect, even a slow one */
};

#define SAME_PAGE 0.5 /* the least similarity */

/* How many widgets of `after` pass the test and are of a kind that `before` lacks. */
static int count_gained(const SpoorScreen *before, const SpoorScreen *after,
                        bool (*test)(const SpoorWidget *widget))
{
    g_autofree guint64 *old_kinds = spoor_screen_kinds(before);
    g_autofree guint64 *kinds = spoor_screen_kinds(after);
    g_autoptr(GHashTable) known = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (int i = 0; i < before->count; i++)
        g_hash_table_add(known, &old_kinds[i]);
    int gained = 0;
    for (int i = 0; i < after->count; i++)
        gained += test(&after->widgets[i]) && !g_hash_table_contains(known, &kinds[i]);
    return gained;
}

bool spoor_walk_gained_panel(const SpoorScreen *before, const SpoorScreen *after)
{
    return count_gained(before, after, spoor_widget_takes_touch) >= PANEL_BUTTONS;
}

/* Whether the widget (nullable) is another tab of the bar whose selected one the screen shows. */
static bool is_other_tab(const SpoorScreen *screen, const SpoorWidget *widget)
{
    const SpoorWidget *selected = widget != NULL ? spoor_screen_tab(screen) : NULL;
    if (selected == NULL)
        return false;
    const SpoorWidget *shown = spoor_widget_touch_owner(selected), *tab = spoor_widget_touch_owner(widget);
    return shown != NULL && tab != NULL && tab != shown && tab->parent == shown->parent &&
           tab->bounds.top == shown->bounds.top && g_str_equal(tab->class_name, shown->class_name);
}

/* A count in a title changes with the data. */
static bool have_other_titles(const SpoorScreen *a, const SpoorScreen *b)
{
    const SpoorWidget *first = spoor_screen_title(a), *second = spoor_screen_title(b);
    return first != NULL && second != NULL &&
           spoor_hash_wording(0, spoor_widget_own_label(first)) !=
               spoor_hash_wording(0, spoor_widget_own_label(second));
}

/* Whether the recorded step put another page, tab, menu or dialog in the place of the session's screen. */
static bool opened_page(const SpoorWalk *walk, const SpoorEvent *event, const SpoorWidget *widget)
{
    const SpoorScreen *screen = screen_of(walk);
    const SpoorHints *hints = &event->hints;
    if (hints->effect == SPOOR_EFFECT_ACTIVITY || hints->effect == SPOOR_EFFECT_LEFT)
        return true;
    g_autoptr(SpoorScreen) after =
        spoor_library_screen(spoor_session_library(walk->session), hints->after.digest);
    if (hints->effect != SPOOR_EFFECT_REFRESH)
        return false;
    if (after == NULL)
        return is_other_tab(screen, widget);
    if (spoor_walk_gained_panel(screen, after))
        return true;
    const SpoorWidget *tab = spoor_locate(after, &event->selector, NULL).widget;
    bool has_gone = tab == NULL || tab == spoor_screen_title(after);
    if (has_gone && spoor_widget_is_in_list(widget) && have_other_titles(screen, after))
        return true;
    if (tab != NULL)
        return (tab->flags & SPOOR_WIDGET_SELECTED) && spoor_widget_row(tab) == NULL;
    /* A search icon gives its place to a field. */
    return count_gained(screen, after, spoor_widget_is_editable) > 0 ||
           spoor_screen_similarity(screen, after) < SAME_PAGE;
}

/* In a later build the crash may be fixed, and nobody knows what its step does then. */
static bool crash_is_of_this_build(const SpoorWalk *walk)
{
    SpoorLibrary *library = spoor_session_library(walk->session);
    const SpoorApp *app = spoor_session_app(walk->session);
    gint64 id = walk->expected != NULL
                    ? spoor_library_finding_id(library, app->package, walk->expected->signature)
                    : 0;
    g_autoptr(SpoorFindingRecord) record = id != 0 ? spoor_library_finding(library, id, NULL) : NULL;
    return record != NULL && app->build != NULL &&
           (g_strcmp0(record->first_build, app->build) == 0 ||
            g_strcmp0(record->last_build, app->build) == 0);
}

/* A slow server looks like a lost event, so only a step that cannot do anything twice is sent again. `widget`
 * is its target on the session's screen, if it has one. */
static bool is_harmless(const SpoorWalk *walk, const SpoorEvent *event, const SpoorWidget *widget)
{
    if (event->once)
        return false;
    if (event->verb == SPOOR_VERB_TYPE || event->verb == SPOOR_VERB_SCROLL) /* typing replaces the text */
        return true;
    if (widget == NULL)
        return (event->verb == SPOOR_VERB_BACK || event->verb == SPOOR_VERB_HOME) &&
               event->hints.effect != SPOOR_EFFECT_UNKNOWN;
    if (!spoor_event_is_tap(event) || !spoor_widget_is_harmless(screen_of(walk), widget))
        return false;
    if (event->hints.effect == SPOOR_EFFECT_FAILURE)
        return event->hints.chooser == SPOOR_BY_EXPLORER && walk->next + 1 == walk->legs->len &&
               crash_is_of_this_build(walk);
    return opened_page(walk, event, widget);
}

/* A ListView takes the long presses of its rows. */
static bool may_arrive_as_long_press(const SpoorWalk *walk, const SpoorEvent *event,
                                     const SpoorWidget *widget)
{
    const SpoorWidget *holder = widget;
    while (holder != NULL && !(holder->flags & SPOOR_WIDGET_LONG_CLICKABLE))
        holder = holder->parent;
    return holder != NULL && !event->once && event->verb == SPOOR_VERB_TAP &&
           spoor_widget_is_harmless(screen_of(walk), widget);
}

bool spoor_walk_has_used_up(const SpoorWalk *walk, const SpoorEvent *event)
{
    const SpoorWidget *widget = spoor_aim_locate(event, screen_of(walk)).widget;
    for (guint i = 0; widget != NULL && i < walk->next; i++) {
        const SpoorLeg *leg = spoor_walk_leg(walk, i);
        bool is_used_up = leg->sent != NULL && !leg->harmless && leg->sent->verb == event->verb;
        if (is_used_up && spoor_walk_is_at(walk, leg->sent) &&
            spoor_aim_locate(leg->sent, screen_of(walk)).widget == widget)
            return true;
    }
    return false;
}

int spoor_walk_gap_before(const SpoorWalk *walk, guint position)
{
    const SpoorLeg *leg = spoor_walk_leg(walk, position);
    if (leg == NULL)
        return -1;
    if (walk->style.pace == SPOOR_PACE_BLIND)
        return walk->style.throttle_ms;
    const SpoorEvent *event = leg->event;
    if (position == 0 || event->verb == SPOOR_VERB_LAUNCH)
        return -1;
    bool timed = walk->style.pace == SPOOR_PACE_TIMED;
    /* An import has a gap on every step, which only records when it was sent. */
    if (event->has_gap && (timed || event->hints.chooser != SPOOR_BY_IMPORT))
        return event->gap_ms;
    return timed && event->hints.delay_ms > 0 ? event->hints.delay_ms : -1;
}

/* The same OK may now answer another question. */
static bool may_have_new_hazard(const SpoorWalk *walk, const SpoorEvent *event, const SpoorWidget *widget)
{
    const SpoorSighting *before = &event->hints.before;
    bool was_recorded = before->content != 0 || before->activity != NULL;
    if (!was_recorded || before->content == spoor_screen_content(screen_of(walk)))
        return false;
    const SpoorHazard *hazard = spoor_widget_hazard(screen_of(walk), widget);
    g_autoptr(SpoorScreen) recorded =
        hazard != NULL ? spoor_library_screen(spoor_session_library(walk->session), before->digest) : NULL;
    const SpoorWidget *old =
        recorded != NULL ? spoor_locate(recorded, &event->selector, &event->hints.widget).widget : NULL;
    if (old != NULL)
        return hazard != spoor_widget_hazard(recorded, old);
    return !event->once && spoor_widget_means(widget, SPOOR_MEANING_YES);
}

/* Whether the guard's labels apply to the step, as well as the blocks. */
static bool is_guarded(const SpoorWalk *walk, const SpoorEvent *event, const SpoorWidget *widget)
{
    const SpoorSession *session = walk->session;
    const SpoorHints *hints = &event->hints;
    if (widget != NULL && may_have_new_hazard(walk, event, widget))
        return true;
    if (hints->chooser == SPOOR_BY_AGENT && walk->style.chooser == SPOOR_BY_RULE)
        return true;
    if (hints->chooser == SPOOR_BY_EXPLORER || hints->chooser == SPOOR_BY_IMPORT ||
        hints->chooser == SPOOR_BY_AGENT) {
        /* Those from this library have passed the guard of their own run. */
        bool risky = walk->foreign && !spoor_device_info(spoor_session_device(session))->sealed;
        return risky || walk->style.guarded || spoor_session_guard_is_chosen(session);
    }
    /* A person's step is their own wish, unless spoor repeats it to shrink a path, or --guard is given. */
    bool is_replayed = walk->style.chooser == SPOOR_BY_REPLAY && hints->chooser != SPOOR_BY_RULE;
    return is_replayed && (walk->style.guarded || spoor_session_options(session)->has_guard);
}

/* Whether the next step touches where the recording did, whatever is there now. */
static bool goes_blindly(const SpoorWalk *walk, const SpoorEvent *event, const SpoorWidget *widget)
{
    if (walk->style.pace == SPOOR_PACE_BLIND && !spoor_event_only_looks(event))
        return true;
    bool due_before_a_look = widget == NULL && spoor_walk_gap_before(walk, walk->next) >= 0;
    return due_before_a_look && event->hints.has_touch;
}

static SpoorStep *send_once(SpoorWalk *walk, const SpoorWidget *widget, GError **error)
{
    SpoorSession *session = walk->session;
    SpoorLeg *leg = spoor_walk_leg(walk, walk->next);
    int gap = spoor_walk_gap_before(walk, walk->next + 1);
    bool watched = walk->style.chooser == SPOOR_BY_TESTER &&
                   (spoor_session_is_watched(session) || spoor_session_agent(session) != NULL);
    SpoorGuarding usual = walk->style.chooser == SPOOR_BY_TESTER ? SPOOR_ASK_IF_BLOCKED : SPOOR_BLOCKS_ONLY;
    SpoorRequest request = {
        .event = leg->event,
        .chooser = walk->style.chooser,
        .reason = walk->style.reason,
        .widget = widget,
        .guarding = is_guarded(walk, leg->event, widget) ? SPOOR_GUARDED : usual,
        .patience_ms = watched ? WATCHED_PATIENCE_MS : 0,
        .blind = goes_blindly(walk, leg->event, widget),
        .hurried = gap >= 0,
        .gap_ms = gap,
    };
    int number = spoor_session_tally(session)->number;
    SpoorStep *step = spoor_pipeline_step(session, &request, error);
    /* An event that was sent before an error is stored all the same. */
    const SpoorStep *stored = spoor_session_last_step(session);
    if (stored != NULL && stored->number > number && stored->event->verb == leg->event->verb) {
        spoor_event_free(leg->sent);
        leg->sent = spoor_event_copy(stored->event);
    }
    if (step != NULL && walk->style.observe != NULL)
        walk->style.observe(leg->event, leg->number, step, walk->style.data);
    return step;
}

/* A tester's step may have had its effect only after it was recorded. The following step's hints then tell
 * what that was. NULL in any other case. */
static const SpoorHints *after_late_reaction(const SpoorWalk *walk)
{
    const SpoorHints *recorded = &spoor_walk_leg(walk, walk->next)->event->hints;
    const SpoorLeg *following = spoor_walk_leg(walk, walk->next + 1);
    if (following == NULL || recorded->effect != SPOOR_EFFECT_NONE ||
        (recorded->chooser != SPOOR_BY_TESTER && recorded->chooser != SPOOR_BY_AGENT))
        return NULL;
    const SpoorHints *next = &following->event->hints;
    return next->before.shape != 0 && next->before.shape != recorded->before.shape ? next : NULL;
}

bool spoor_screens_show_no_effect(const SpoorEvent *recorded, const SpoorScreen *before,
                                  const SpoorScreen *after)
{
    const SpoorHints *hints = &recorded->hints;
    bool did_much = hints->effect >= SPOOR_EFFECT_ACTIVITY || hints->before.shape != hints->after.shape;
    return did_much ? spoor_screen_timeless(before) == spoor_screen_timeless(after)
                    : spoor_screen_content(before) == spoor_screen_content(after);
}

static bool did_nothing(const SpoorWalk *walk, const SpoorStep *step)
{
    SpoorVerb verb = step->event->verb;
    if (verb == SPOOR_VERB_LAUNCH || spoor_verb_spec(verb)->only_looks || verb == SPOOR_VERB_WAIT)
        return false;
    if (step->before == NULL || step->after == NULL || spoor_walk_is_interrupted(walk))
        return false;
    /* Typing starts with a tap, whose handlers say nothing of the text. */
    const char *handlers = step->event->hints.handlers;
    if (handlers != NULL && *handlers != '\0' && verb != SPOOR_VERB_TYPE)
        return false;
    return spoor_screens_show_no_effect(spoor_walk_leg(walk, walk->next)->event, step->before,
                                        screen_of(walk));
}

/* A file that was made for review tells only the kind of a step's effect. */
static bool seems_lost_without_hashes(const SpoorWalk *walk, SpoorEffect effect, const SpoorEvent *sent)
{
    if (sent->verb == SPOOR_VERB_TAP && effect == SPOOR_EFFECT_REFRESH)
        return is_other_tab(screen_of(walk), spoor_aim_locate(sent, screen_of(walk)).widget);
    if (sent->verb != SPOOR_VERB_TYPE || effect != SPOOR_EFFECT_REFRESH)
        return effect == SPOOR_EFFECT_ACTIVITY || effect == SPOOR_EFFECT_LEFT;
    const SpoorWidget *field = spoor_locate(screen_of(walk), &sent->selector, NULL).widget;
    const char *text = spoor_event_argument(sent, 0);
    bool is_empty = field != NULL && (*field->text == '\0' || g_str_equal(field->text, field->hint));
    return is_empty && text != NULL && *text != '\0';
}

/* Whether the recording changed the screen that this sending has left as it was. */
static bool seems_lost(const SpoorWalk *walk, const SpoorStep *step)
{
    if (!did_nothing(walk, step))
        return false;
    const SpoorHints *recorded = &spoor_walk_leg(walk, walk->next)->event->hints;
    const SpoorHints *late = after_late_reaction(walk);
    const SpoorSighting *before = &recorded->before, *after = late != NULL ? &late->before : &recorded->after;
    bool changed_shape = after->shape != 0 && after->shape != before->shape;
    if (changed_shape || recorded->effect == SPOOR_EFFECT_FAILURE)
        return true;
    if (after->content == 0)
        return seems_lost_without_hashes(walk, recorded->effect, step->event);
    if (after->content == before->content)
        return false;
    guint64 showing = step->event->hints.before.content;
    if (step->event->verb == SPOOR_VERB_TYPE)
        return showing != after->content;
    /* A clock changes text too, so a change of text counts only on the very screen of the recording. */
    return showing == before->content;
}

/* A person's step had a purpose. The explorer's matters only if a later step then cannot be taken, and on the
 * way to a finding only the finding counts. */
static bool needs_effect(const SpoorWalk *walk, const SpoorEvent *event)
{
    if (walk->expected != NULL || event->optional)
        return false;
    return event->hints.chooser != SPOOR_BY_EXPLORER && event->hints.effect != SPOOR_EFFECT_FAILURE;
}

static gint64 effect_wait_limit(const SpoorWalk *walk)
{
    const SpoorHints *late = after_late_reaction(walk);
    gint64 reaction = late != NULL ? MIN(late->delay_ms, walk->style.wait_limit_ms)
                                   : spoor_walk_leg(walk, walk->next)->event->hints.reaction_ms;
    /* A reaction is timed only to within a capture. */
    gint64 limit =
        2 * reaction + spoor_session_times(walk->session).capture_ms + walk->policy->effect_wait_ms;
    const SpoorLeg *leg = spoor_walk_leg(walk, walk->next);
    bool is_last_chance = !leg->harmless && needs_effect(walk, leg->event);
    /* A page may open only when a server has answered, and a step whose crash is fixed may do anything. */
    const SpoorHints *hints = &leg->event->hints;
    bool may_be_slow = leg->harmless && spoor_event_is_tap(leg->event) &&
                       (hints->chooser != SPOOR_BY_EXPLORER || hints->effect == SPOOR_EFFECT_FAILURE);
    if ((is_last_chance || may_be_slow) && !walk->policy->ends_early)
        limit = MAX(limit, walk->style.wait_limit_ms);
    bool should_hang =
        walk->next + 1 == walk->legs->len && spoor_finding_is(walk->expected, SPOOR_FAILURE_ANR);
    return should_hang ? MAX(limit, ANR_WAIT_MS) : limit;
}

static bool await_effect(SpoorWalk *walk, const SpoorStep *step, GError **error)
{
    gint64 limit = effect_wait_limit(walk);
    while (seems_lost(walk, step)) {
        SpoorTimes times = spoor_session_times(walk->session);
        gint64 until_last_look = times.seen_ms - times.capture_ms - times.sent_ms;
        if (until_last_look >= limit)
            break;
        if (!spoor_walk_poll(walk, until_last_look, error))
            return false;
    }
    return true;
}

/* Scales the event's coordinates from the display that it was recorded on to this one. */
static bool fit_to_display(const SpoorWalk *walk, SpoorEvent *event, GError **error)
{
    const SpoorScreen *screen = screen_of(walk);
    guint count = screen != NULL && screen->width > 0 ? spoor_event_coordinates(event) : 0;
    SpoorPoint was = event->hints.display;
    g_autoptr(SpoorScreen) recorded =
        count > 0 && was.x == 0
            ? spoor_library_screen(spoor_session_library(walk->session), event->hints.before.digest)
            : NULL;
    if (recorded != NULL)
        was = (SpoorPoint){recorded->width, recorded->height};
    for (guint i = 0; i < count; i++) {
        int old_size = i % 2 == 0 ? was.x : was.y, size = i % 2 == 0 ? screen->width : screen->height;
        gint64 value = spoor_event_number(event, i, 0);
        value = old_size > 0 ? value * size / old_size : value;
        if (value > size && walk->style.pace != SPOOR_PACE_BLIND)
            return spoor_fail(error, SPOOR_ERROR_DIVERGED,
                              "it would touch outside this display of %d by %d; record the step again",
                              screen->width, screen->height);
        SpoorArgument *argument = &g_array_index(event->arguments, SpoorArgument, i);
        g_free(argument->text);
        argument->text = g_strdup_printf("%d", (int)MIN(value, SPOOR_LARGEST_NUMBER));
    }
    if (count > 0)
        event->hints.display = (SpoorPoint){screen->width, screen->height};
    return true;
}

bool spoor_walk_send(SpoorWalk *walk, SpoorLocation location, GError **error)
{
    SpoorLeg *leg = spoor_walk_leg(walk, walk->next);
    const SpoorEvent *event = leg->event;
    bool hurried = walk->style.pace == SPOOR_PACE_BLIND || spoor_walk_gap_before(walk, walk->next + 1) >= 0;
    if (!fit_to_display(walk, leg->event, error))
        return false;
    SpoorLanguageMatch language = spoor_walk_translate(walk, leg->event);
    bool begins_path = walk->next == 0 && event->verb == SPOOR_VERB_LAUNCH && walk->legs->len > 1;
    if (begins_path || spoor_session_language(walk->session) == SPOOR_LANGUAGE_UNKNOWN)
        spoor_session_set_language(walk->session, language);
    leg->harmless = is_harmless(walk, event, location.widget);
    leg->ambiguous = may_arrive_as_long_press(walk, event, location.widget);
    for (int sendings = 1;; sendings++) {
        g_autoptr(SpoorStep) step = send_once(walk, location.widget, error);
        if (step == NULL || hurried)
            return step != NULL;
        if (!await_effect(walk, step, error))
            return false;
        if (!seems_lost(walk, step))
            return true;
        if (!leg->harmless || sendings == walk->policy->most_sendings ||
            !spoor_walk_can_take(walk, event, &location))
            break;
        spoor_walk_note(walk, SPOOR_NOTE_RECOVERY,
                        "it had no effect, unlike in the recording, so it was sent again");
    }
    leg->retries = MOST_RETRIES;
    if (!needs_effect(walk, event))
        return true;
    return spoor_fail(error, SPOOR_ERROR_DIVERGED, "it had no effect, %s",
                      leg->harmless ? "however often it was sent" : "and may not be sent twice");
}

bool spoor_walk_send_extra(SpoorApproach *approach, SpoorEvent *taken, const char *reason, GError **error)
{
    SpoorWalk *walk = approach->walk;
    g_autoptr(SpoorEvent) event = taken;
    SpoorRequest request = {.event = event, .chooser = walk->style.chooser, .reason = reason};
    g_autoptr(SpoorStep) step = spoor_pipeline_step(walk->session, &request, error);
    approach->can_go_on = step != NULL && spoor_walk_can_take(walk, approach->event, NULL);
    return step != NULL;
}

bool spoor_walk_press_back(SpoorApproach *approach, GError **error)
{
    SpoorWalk *walk = approach->walk;
    spoor_walk_note(walk, SPOOR_NOTE_RECOVERY, "backed out of a screen that the recording did not have");
    if (!spoor_walk_send_extra(approach, spoor_event_new(SPOOR_VERB_BACK, NULL),
                               "backing out of a wrong result", error))
        return false;
    if (approach->can_go_on || spoor_guard_may_stay(spoor_session_guard(walk->session), screen_of(walk)))
        return true;
    spoor_walk_note(walk, SPOOR_NOTE_RECOVERY, "brought the app back to the front");
    return spoor_walk_send_extra(approach, spoor_event_new(SPOOR_VERB_LAUNCH, "resume", NULL),
                                 "BACK left the app", error);
}

bool spoor_walk_last_step_did_nothing(const SpoorWalk *walk)
{
    return spoor_session_last_step(walk->session)->event->hints.effect == SPOOR_EFFECT_NONE;
}
