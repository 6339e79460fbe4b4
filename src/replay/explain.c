#include "replay/explain.h"

#include <string.h>

#include "library/runs.h"
#include "run/agent.h"
#include "run/aim.h"
#include "screen/activity.h"
#include "screen/identity.h"
#include "screen/outline.h"
#include "screen/widget.h"

/* A step that did not do what it did in the recording. */
typedef struct {
    int number; /* 0 for none */
    char *line;
    SpoorCause cause;
    const char *detail;
    guint64 expected; /* the digest of the screen that should have shown */
    SpoorScreen *actual;
    const SpoorEvent *unchanged; /* the step, if it seemed to do nothing; a late reaction disproves that */
} Suspect;

struct SpoorExplainer {
    SpoorSession *session;
    SpoorLibrary *library;
    bool blind;
    Suspect suspect;
    bool opened_elsewhere; /* the latest step was a launch, and led to another activity than it had */
};

const char *spoor_cause_name(SpoorCause cause)
{
    static const char *const names[SPOOR_CAUSE_COUNT] = {"Injection Failure", "Event Ambiguity",
                                                         "Data Loading",      "Widget Loading",
                                                         "Dynamic Content",   "unknown"};
    return names[cause];
}

void spoor_divergence_free(SpoorDivergence *divergence)
{
    g_free(divergence->line);
    g_free(divergence->detail);
    g_free(divergence->diff);
    g_free(divergence);
}

SpoorExplainer *spoor_explainer_new(SpoorSession *session, bool blind)
{
    SpoorExplainer *explainer = g_new0(SpoorExplainer, 1);
    explainer->session = session;
    explainer->library = spoor_session_library(session);
    explainer->blind = blind;
    return explainer;
}

static void clear_suspect(Suspect *suspect)
{
    g_free(suspect->line);
    g_clear_pointer(&suspect->actual, spoor_screen_unref);
    *suspect = (Suspect){0};
}

void spoor_explainer_free(SpoorExplainer *explainer)
{
    clear_suspect(&explainer->suspect);
    g_free(explainer);
}

static void set_suspect(SpoorExplainer *explainer, const SpoorEvent *event, int number, Suspect suspect)
{
    clear_suspect(&explainer->suspect);
    suspect.number = MAX(number, 1);
    suspect.line = spoor_library_show_line(explainer->library, event);
    spoor_screen_ref(suspect.actual);
    explainer->suspect = suspect;
}

static bool is_same_widget(const SpoorFingerprint *recorded, const SpoorWidget *widget)
{
    if (widget == NULL)
        return false;
    g_auto(SpoorFingerprint) seen = spoor_fingerprint_of(widget);
    return g_strcmp0(recorded->class_name, seen.class_name) == 0 && g_strcmp0(recorded->id, seen.id) == 0 &&
           (g_strcmp0(recorded->label, seen.label) == 0 || spoor_widget_is_editable(widget));
}

static bool has_widget_at(const SpoorScreen *screen, SpoorRect bounds)
{
    for (int i = 0; i < screen->count; i++)
        if (memcmp(&screen->widgets[i].bounds, &bounds, sizeof bounds) == 0)
            return true;
    return false;
}

/* In a list that is itself in place, it is the content that has moved a widget, and no animation. */
static bool is_still_moving(const SpoorWidget *widget, const SpoorFingerprint *recorded,
                            const SpoorScreen *screen, const SpoorScreen *expected)
{
    if (spoor_rect_is_empty(recorded->bounds)) /* short hints have none */
        return false;
    const SpoorWidget *list = widget;
    while (list != NULL && !(list->flags & SPOOR_WIDGET_SCROLLABLE) && !spoor_widget_is_list(list))
        list = list->parent;
    if (list != NULL && expected != NULL)
        return !has_widget_at(expected, list->bounds);
    return !has_widget_at(screen, recorded->bounds);
}

/* Why the step's widget is not where, or not what, the recording had. */
static Suspect judge_absence(const SpoorExplainer *explainer, const SpoorEvent *recorded, SpoorScreen *screen)
{
    const SpoorHints *hints = &recorded->hints;
    Suspect suspect = {.cause = SPOOR_CAUSE_UNKNOWN, .expected = hints->before.digest, .actual = screen};
    g_autoptr(SpoorScreen) expected = spoor_library_screen(explainer->library, hints->before.digest);
    const SpoorWidget *widget = spoor_aim_locate(recorded, screen).widget;
    bool same_activity = g_strcmp0(hints->before.activity, screen->activity) == 0;
    if (same_activity && widget != NULL &&
        memcmp(&widget->bounds, &hints->widget.bounds, sizeof widget->bounds) == 0) {
        suspect.detail = "its widget is in its place, but could not be touched";
    } else if (same_activity && widget != NULL && is_still_moving(widget, &hints->widget, screen, expected)) {
        suspect.cause = SPOOR_CAUSE_WIDGET_LOADING;
        suspect.detail = "its widget had not yet reached its place";
    } else if (spoor_screen_looks_busy(screen) && (expected == NULL || !spoor_screen_looks_busy(expected))) {
        suspect.cause = SPOOR_CAUSE_DATA_LOADING;
        suspect.detail = "the screen was still loading";
    } else if (same_activity && widget != NULL && spoor_rect_is_empty(hints->widget.bounds)) {
        suspect.detail = "its widget is there";
    } else if (same_activity && (widget != NULL || hints->before.shape == spoor_screen_shape(screen))) {
        suspect.cause = SPOOR_CAUSE_DYNAMIC_CONTENT;
        suspect.detail = widget != NULL ? "another row has taken its widget's place"
                                        : "the screen is the same, but shows other content";
    } else {
        suspect.detail = same_activity ? "its widget is not on the screen" : "another screen shows";
    }
    return suspect;
}

static bool missed_its_widget(const SpoorEvent *recorded, const SpoorStep *actual)
{
    const SpoorHints *hints = &recorded->hints;
    if (!hints->has_touch || hints->widget.class_name == NULL)
        return false;
    /* The look came just before the touch, so a right result outweighs it. */
    if (hints->effect != SPOOR_EFFECT_NONE && hints->after.content == actual->event->hints.after.content)
        return false;
    if (recorded->verb == SPOOR_VERB_SCROLL)
        return !has_widget_at(actual->before, hints->widget.bounds) ||
               spoor_screen_looks_busy(actual->before);
    for (const SpoorWidget *hit = spoor_screen_widget_at(actual->before, hints->touch); hit != NULL;
         hit = hit->parent)
        if (is_same_widget(&hints->widget, hit))
            return false;
    return !is_same_widget(&hints->widget, spoor_screen_receiver_at(actual->before, hints->touch));
}

static bool changed_when_recorded(const SpoorEvent *recorded, const SpoorStep *actual)
{
    const SpoorHints *hints = &recorded->hints;
    if (hints->effect == SPOOR_EFFECT_FAILURE || hints->before.shape != hints->after.shape)
        return hints->effect != SPOOR_EFFECT_UNKNOWN;
    if (hints->after.content == 0)
        return hints->effect == SPOOR_EFFECT_ACTIVITY || hints->effect == SPOOR_EFFECT_LEFT;
    return hints->before.content != hints->after.content &&
           actual->event->hints.after.content != hints->after.content &&
           (!spoor_event_is_tap(recorded) || actual->event->hints.before.content == hints->before.content);
}

/* Where the app logs its handlers, they are better evidence than the screen. */
static bool judge_handlers(const SpoorEvent *recorded, const SpoorStep *actual, Suspect *suspect)
{
    const char *expected = recorded->hints.handlers, *ran = actual->event->hints.handlers;
    if (expected == NULL || ran == NULL || strcmp(expected, ran) == 0 || *expected == '\0')
        return false;
    suspect->cause = *ran == '\0' ? SPOOR_CAUSE_INJECTION_FAILURE : SPOOR_CAUSE_EVENT_AMBIGUITY;
    suspect->detail = *ran == '\0' ? "no handler ran" : "other handlers ran than in the recording";
    return true;
}

static bool judge_result(const SpoorEvent *recorded, const SpoorStep *actual, Suspect *suspect)
{
    const SpoorHints *was = &recorded->hints, *is = &actual->event->hints;
    *suspect = (Suspect){.expected = was->after.digest, .actual = actual->after};
    if (judge_handlers(recorded, actual, suspect))
        return true;
    if (is->effect == SPOOR_EFFECT_FAILURE || was->effect == SPOOR_EFFECT_UNKNOWN)
        return false;
    if (spoor_screens_show_no_effect(recorded, actual->before, actual->after)) {
        bool injected = !spoor_verb_spec(recorded->verb)->intervention;
        suspect->cause = injected ? SPOOR_CAUSE_INJECTION_FAILURE : SPOOR_CAUSE_UNKNOWN;
        suspect->detail = "it changed nothing, unlike in the recording";
        suspect->unchanged = recorded;
        return changed_when_recorded(recorded, actual);
    }
    bool had_typed = recorded->verb == SPOOR_VERB_TYPE && was->after.content != was->before.content;
    if (had_typed && is->before.content == was->before.content && is->after.shape == was->after.shape &&
        is->after.content != was->after.content) {
        suspect->cause = SPOOR_CAUSE_INJECTION_FAILURE;
        suspect->detail = "the text did not reach its field";
        return true;
    }
    bool elsewhere = g_strcmp0(was->after.activity, is->after.activity) != 0;
    bool began_alike = is->before.shape == was->before.shape;
    bool ended_unlike = is->after.shape != was->after.shape && is->after.shape != is->before.shape;
    bool still_loading = !elsewhere && spoor_screen_looks_busy(actual->after);
    if (!began_alike || !ended_unlike || still_loading)
        return false;
    const SpoorWidget *widget = spoor_screen_receiver_at(actual->before, is->touch);
    bool two_ways =
        spoor_event_is_tap(recorded) && widget != NULL && (widget->flags & SPOOR_WIDGET_LONG_CLICKABLE);
    suspect->cause = two_ways ? SPOOR_CAUSE_EVENT_AMBIGUITY : SPOOR_CAUSE_UNKNOWN;
    suspect->detail = two_ways ? "its widget takes both taps and long presses, and it gave the other result"
                               : "it led to another screen than in the recording";
    return true;
}

/* The screen at a later step clears a suspect if it is the one that the recording had, or shows a late
 * reaction. */
static void reconsider(SpoorExplainer *explainer, const SpoorEvent *recorded, const SpoorScreen *screen)
{
    Suspect *suspect = &explainer->suspect;
    if (suspect->number == 0)
        return;
    guint64 content = spoor_screen_content(screen);
    bool reacted_late = !explainer->blind && suspect->unchanged != NULL &&
                        !spoor_screens_show_no_effect(suspect->unchanged, suspect->actual, screen);
    if (reacted_late || (recorded != NULL && recorded->hints.before.content == content))
        clear_suspect(suspect);
}

void spoor_explainer_observe(const SpoorEvent *recorded, int number, const SpoorStep *actual, void *data)
{
    SpoorExplainer *explainer = data;
    if (!explainer->blind)
        clear_suspect(&explainer->suspect);
    explainer->opened_elsewhere =
        recorded->verb == SPOOR_VERB_LAUNCH && recorded->hints.after.activity != NULL &&
        g_strcmp0(recorded->hints.after.activity, actual->event->hints.after.activity) != 0;
    if (actual->before == NULL || actual->after == NULL || recorded->verb == SPOOR_VERB_LAUNCH ||
        spoor_event_only_looks(recorded))
        return;
    reconsider(explainer, recorded, actual->before);
    if (explainer->suspect.number != 0)
        return;
    Suspect suspect = {0};
    if (explainer->blind && missed_its_widget(recorded, actual)) {
        const SpoorWidget *hit = spoor_screen_receiver_at(actual->before, recorded->hints.touch);
        if (recorded->hints.effect != SPOOR_EFFECT_NONE ||
            (hit != NULL && actual->event->hints.effect > SPOOR_EFFECT_NONE))
            set_suspect(explainer, recorded, number, judge_absence(explainer, recorded, actual->before));
    } else if (judge_result(recorded, actual, &suspect)) {
        set_suspect(explainer, recorded, number, suspect);
    }
}

SpoorDivergence *spoor_explainer_conclude(SpoorExplainer *explainer, SpoorScreen *screen,
                                          const SpoorWalk *walk)
{
    const SpoorWalkResult *walked = spoor_walk_result(walk);
    const SpoorEvent *stuck = walked->state == SPOOR_WALK_STUCK ? spoor_walk_position(walk).event : NULL;
    int number = spoor_walk_position(walk).number;
    Suspect *suspect = &explainer->suspect;
    reconsider(explainer, NULL, screen);
    if (suspect->number == 0 && stuck != NULL)
        set_suspect(explainer, stuck, number, judge_absence(explainer, stuck, screen));
    if (suspect->number == 0)
        return NULL;
    SpoorDivergence *divergence = g_new0(SpoorDivergence, 1);
    *divergence = (SpoorDivergence){.number = suspect->number,
                                    .line = g_strdup(suspect->line),
                                    .cause = suspect->cause,
                                    .expected = suspect->expected};
    if (stuck == NULL)
        divergence->detail = g_strdup(suspect->detail);
    else if (suspect->number != number && strcmp(suspect->actual->activity, screen->activity) != 0)
        divergence->detail =
            g_strdup_printf("%s (%s showed); later, %s", suspect->detail,
                            spoor_activity_short(suspect->actual->activity), walked->problem);
    else if (suspect->number == number && suspect->cause == SPOOR_CAUSE_UNKNOWN)
        divergence->detail = g_strdup(walked->problem);
    else
        divergence->detail = g_strdup_printf("%s; %s%s", suspect->detail,
                                             suspect->number != number ? "later, " : "", walked->problem);
    if (explainer->opened_elsewhere && stuck != NULL && suspect->cause == SPOOR_CAUSE_UNKNOWN &&
        g_strcmp0(stuck->hints.before.activity, screen->activity) != 0) {
        g_autofree char *detail = divergence->detail;
        divergence->detail = g_strconcat(
            detail, ". The app opened on another screen than in the recording, as after a login or a logout",
            NULL);
    }
    g_autoptr(SpoorScreen) expected = spoor_library_screen(explainer->library, suspect->expected);
    SpoorSession *session = explainer->session;
    if (expected != NULL && spoor_agent_may_see(session, expected) &&
        spoor_agent_may_see(session, suspect->actual))
        divergence->diff = spoor_screen_diff(expected, suspect->actual);
    return divergence;
}
