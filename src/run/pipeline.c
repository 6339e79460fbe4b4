#include "run/pipeline.h"

#include <string.h>

#include "base/error.h"
#include "path/event_text.h"
#include "run/aim.h"
#include "run/handler_log.h"
#include "run/inject.h"
#include "run/observe.h"
#include "run/record.h"
#include "run/session_private.h"
#include "screen/compare.h"
#include "screen/widget.h"

enum {
    STALE_MS = 1000,
    LAUNCH_PATIENCE_MS = 5000,
    INTERVENTION_PATIENCE_MS = 1500,
    /* A blind replay still looks, so that it can be explained, unless looking would ruin its pace. */
    BLIND_LOOK_LIMIT_MS = 1000,
};

static bool clean_up_after_failure(SpoorSession *session, GError **error)
{
    return spoor_inject_stop(session, error) && spoor_observe_settle(session, &(SpoorSettling){0}, error);
}

static bool seems_gone(const SpoorSession *session, const SpoorScreen *before, const SpoorScreen *after)
{
    return after != NULL &&
           (after->overlay == SPOOR_OVERLAY_ERROR_DIALOG ||
            (!spoor_session_is_in_app(session, after) && spoor_screen_reacted(before, after)));
}

GPtrArray *spoor_pipeline_look(SpoorSession *session, bool force, GError **error)
{
    g_autoptr(SpoorScreen) known = session->screen != NULL ? spoor_screen_ref(session->screen) : NULL;
    if (force || known == NULL || spoor_session_now(session) - session->seen_ms > STALE_MS) {
        if (!spoor_observe_once(session, error))
            return NULL;
        if (known != NULL && spoor_screen_reacted(known, session->screen)) {
            if (!spoor_observe_settle(session, &(SpoorSettling){.captured = true}, error))
                return NULL;
            spoor_explorer_notice(session->explorer, session->screen,
                                  session->seen_ms - session->step_ended_ms);
        }
    }
    spoor_record_log(session);
    return spoor_record_take_failures(session, seems_gone(session, known, session->screen));
}

bool spoor_pipeline_take_in(SpoorSession *session, GPtrArray *failures, GError **error)
{
    return failures->len == 0 ||
           (spoor_record_late_failures(session, failures, error) && clean_up_after_failure(session, error));
}

bool spoor_pipeline_catch_up(SpoorSession *session, bool force, GError **error)
{
    g_autoptr(GPtrArray) failures = spoor_pipeline_look(session, force, error);
    return failures != NULL && spoor_pipeline_take_in(session, failures, error);
}

static bool touches_screen(const SpoorEvent *event)
{
    return spoor_event_is_tap(event) || event->verb == SPOOR_VERB_TYPE || event->verb == SPOOR_VERB_SCROLL ||
           event->verb == SPOOR_VERB_SWIPE;
}

/* The keyboard is not in the tree, so a widget may lie under it, and BACK would close it instead of the
 * screen. */
static bool clear_keyboard(SpoorSession *session, const SpoorRequest *request, GError **error)
{
    const SpoorEvent *event = request->event;
    bool in_the_way = (touches_screen(event) || event->verb == SPOOR_VERB_BACK) && !request->blind;
    if (!in_the_way || spoor_screen_focused_field(session->screen) == NULL)
        return true;
    g_autoptr(GError) problem = NULL;
    bool was_shown = false;
    if (!spoor_device_hide_keyboard(session->device, &was_shown, session->cancel, &problem) &&
        !spoor_observe_reconnect(session, &problem)) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    }
    return !was_shown || spoor_observe_settle(session, &(SpoorSettling){0}, error);
}

/* The widget that will take the event, or NULL if it has none. False if the one it names is not there. */
static bool locate(const SpoorRequest *request, const SpoorScreen *screen, const SpoorWidget **widget,
                   GError **error)
{
    const SpoorEvent *event = request->event;
    bool aimed = !spoor_selector_is_empty(&event->selector);
    if (*widget != NULL && aimed)
        return true;
    if (aimed && !request->blind) {
        SpoorLocation location = spoor_aim_locate(event, screen);
        *widget = location.widget;
        return *widget != NULL || spoor_aim_explain(event, screen, location, error);
    }
    if (event->verb == SPOOR_VERB_SCROLL)
        *widget = request->blind ? NULL : spoor_screen_main_scroller(screen);
    else if (event->verb == SPOOR_VERB_TYPE && !aimed)
        *widget = spoor_screen_focused_field(screen);
    else if (spoor_event_is_tap(event) || event->verb == SPOOR_VERB_TYPE)
        *widget = spoor_screen_receiver_at(screen, spoor_aim_input(event, screen, NULL).from);
    else
        *widget = NULL;
    return true;
}

static bool pass_guard(SpoorSession *session, const SpoorRequest *request, const SpoorWidget *widget,
                       GError **error)
{
    if (widget == NULL || (!spoor_event_is_tap(request->event) && request->event->verb != SPOOR_VERB_TYPE))
        return true;
    const char *why = request->guarding == SPOOR_GUARDED
                          ? spoor_guard_forbids_widget(session->guard, session->screen, widget)
                          : spoor_guard_blocks_widget(session->guard, session->screen, widget);
    if (why == NULL)
        return true;
    g_autofree char *question = g_strdup_printf("That widget is blocked (%s). Touch it anyway?", why);
    if (request->guarding == SPOOR_ASK_IF_BLOCKED && spoor_session_confirm(session, question, NULL))
        return true;
    return spoor_fail(error, SPOOR_ERROR_BLOCKED, "the widget is blocked (%s); %s lifts that", why,
                      request->guarding == SPOOR_GUARDED ? "'unblock' or --guard off" : "'unblock'");
}

/* A password typed in the clear is recorded by name. What the explorer made up is no secret. */
static void hide_password(SpoorSession *session, SpoorEvent *event)
{
    SpoorArgument *text = &g_array_index(event->arguments, SpoorArgument, 0);
    if (text->reference || *text->text == '\0')
        return;
    char *name = spoor_secrets_adopt(session->secrets, text->text, session->cancel);
    g_free(text->text);
    *text = (SpoorArgument){name, true};
    spoor_session_say(session, "the password is recorded as $%s; to replay it later, set SPOOR_SECRET_%s",
                      name, name);
}

/* The event as it will be recorded: by selector where it can be, with fresh hints. */
static SpoorEvent *event_to_record(SpoorSession *session, const SpoorRequest *request,
                                   const SpoorWidget *widget)
{
    SpoorEvent *event = spoor_event_copy(request->event);
    bool made_up = request->chooser == SPOOR_BY_EXPLORER || event->hints.chooser == SPOOR_BY_EXPLORER;
    spoor_hints_clear(&event->hints);
    event->hints.chooser = request->chooser;
    g_clear_pointer(&event->comment_above, g_free);
    g_clear_pointer(&event->comment_after, g_free);
    if (widget == NULL || event->verb == SPOOR_VERB_EXPECT)
        return event;
    g_autoptr(GPtrArray) matches = spoor_selector_find(&event->selector, session->screen);
    if (g_ptr_array_find(matches, widget, NULL))
        event->hints.widget = spoor_fingerprint_of(widget);
    else if (spoor_event_is_tap(event) || !spoor_selector_is_empty(&event->selector))
        spoor_event_aim(event, session->screen, widget);
    event->once |= spoor_event_is_tap(event) && spoor_widget_is_irreversible(widget);
    if (event->verb == SPOOR_VERB_TYPE && !made_up &&
        ((widget->flags & SPOOR_WIDGET_PASSWORD) ||
         spoor_secrets_name_of(session->secrets, spoor_event_argument(event, 0)) != NULL))
        hide_password(session, event);
    return event;
}

/* Spends the gap before the next event, with one look at its end if there is time. */
static bool hurry(SpoorSession *session, const SpoorRequest *request, bool *looked, GError **error)
{
    gint64 left = session->sent_ms + request->gap_ms - spoor_session_now(session);
    *looked = session->tempo.capture_ms <= (request->blind ? MAX(left, BLIND_LOOK_LIMIT_MS) : left);
    return spoor_session_sleep(session, left - (*looked ? session->tempo.capture_ms : 0), error) &&
           (!*looked || spoor_observe_once(session, error));
}

static bool observe(SpoorSession *session, const SpoorInjection *injection, SpoorStep *step, GError **error)
{
    const SpoorRequest *request = injection->request;
    SpoorVerb verb = step->event->verb;
    SpoorSettling settling = {step->before, injection->captured, request->patience_ms,
                              verb == SPOOR_VERB_LAUNCH};
    if (verb == SPOOR_VERB_LAUNCH)
        settling.patience_ms = LAUNCH_PATIENCE_MS;
    else if (spoor_verb_spec(verb)->intervention)
        settling.patience_ms = MAX(settling.patience_ms, INTERVENTION_PATIENCE_MS);
    bool looked = true;
    if (verb != SPOOR_VERB_EXPECT &&
        !(request->hurried && verb != SPOOR_VERB_LAUNCH ? hurry(session, request, &looked, error)
                                                        : spoor_observe_settle(session, &settling, error)))
        return false;
    step->after = looked ? spoor_screen_ref(session->screen) : NULL;
    step->event->hints.reaction_ms = settling.reaction_ms;
    step->event->hints.handlers = spoor_handler_log_read(session);
    return true;
}

/* Whatever was sent is stored, even when `*error` already tells of a problem. */
static SpoorStep *finish(SpoorSession *session, const SpoorInjection *injection, SpoorStep *step,
                         GError **error)
{
    if (*error == NULL)
        observe(session, injection, step, error);
    else if (spoor_error_is(*error, SPOOR_ERROR_DIVERGED) || spoor_error_is(*error, SPOOR_ERROR_UNSUPPORTED))
        observe(session, injection, step, NULL);
    step->duration_ms = (int)(spoor_session_now(session) - session->sent_ms);
    bool thorough = seems_gone(session, step->before, step->after) || step->event->verb == SPOOR_VERB_LAUNCH;
    g_autoptr(GPtrArray) failures = spoor_record_take_failures(session, thorough);
    bool failed = failures->len > 0;
    g_autoptr(GError) lost = NULL;
    if (!spoor_record_step(session, step, injection->widget, failures, &lost)) {
        g_clear_error(error);
        g_propagate_error(error, g_steal_pointer(&lost));
    } else if (failed && (*error == NULL || spoor_error_is(*error, SPOOR_ERROR_DIVERGED))) {
        g_clear_error(error);
        clean_up_after_failure(session, error);
    }
    return *error == NULL ? spoor_step_ref(step) : NULL;
}

SpoorStep *spoor_pipeline_step(SpoorSession *session, const SpoorRequest *request, GError **error)
{
    const SpoorWidget *widget = NULL;
    if (session->screen != NULL) {
        g_autoptr(SpoorScreen) located_on = spoor_screen_ref(session->screen);
        if (!clear_keyboard(session, request, error))
            return NULL;
        widget = session->screen == located_on ? request->widget : NULL;
        if (!locate(request, session->screen, &widget, error) || !pass_guard(session, request, widget, error))
            return NULL;
    }
    g_autoptr(SpoorStep) step = spoor_step_new(event_to_record(session, request, widget));
    step->before = session->screen != NULL ? spoor_screen_ref(session->screen) : NULL;
    step->reason = g_strdup(request->reason);
    g_autofree char *line = spoor_event_format(step->event);
    spoor_session_busy(session, line);

    gint64 now = spoor_session_now(session);
    step->started_ms = now - session->began_ms;
    step->event->hints.delay_ms = (int)MIN(now - session->sent_ms, G_MAXINT);
    session->sent_ms = now;
    g_autoptr(GError) problem = NULL;
    SpoorInjection injection = {request, step->event, step->before, widget};
    spoor_inject(session, &injection, &problem);
    SpoorStep *recorded = injection.sent ? finish(session, &injection, step, &problem) : NULL;
    if (problem != NULL) {
        spoor_secrets_blank(session->secrets, &problem->message);
        g_propagate_error(error, g_steal_pointer(&problem));
    }
    return recorded;
}

static bool is_refusal(const GError *error)
{
    return spoor_error_is(error, SPOOR_ERROR_BLOCKED) || spoor_error_is(error, SPOOR_ERROR_UNSUPPORTED) ||
           spoor_error_is(error, SPOOR_ERROR_NEEDS_PERSON) || spoor_error_is(error, SPOOR_ERROR_DIVERGED);
}

/* Typing that ended at its tap would stay untried for ever, and a crash that the run has had teaches nothing
 * more. The baselines are left to repeat theirs. */
static bool is_not_worth_repeating(const SpoorSession *session, const SpoorChoice *choice,
                                   const SpoorStep *step, int crashes_before)
{
    bool old_crash = step->crash != 0 && session->tally.crashes == crashes_before;
    return step->event->verb != choice->event->verb ||
           (old_crash && choice->widget != NULL && session->options.strategy == SPOOR_STRATEGY_GUIDED);
}

bool spoor_pipeline_follow(SpoorSession *session, const SpoorChoice *choice, SpoorStep **step, GError **error)
{
    g_autoptr(SpoorScreen) screen = spoor_screen_ref(session->screen);
    SpoorRequest request = {choice->event,  SPOOR_BY_EXPLORER, choice->reason,
                            choice->widget, SPOOR_GUARDED,     choice->patience_ms};
    g_autoptr(GError) problem = NULL;
    int crashes = session->tally.crashes;
    *step = spoor_pipeline_step(session, &request, &problem);
    if (*step != NULL && is_not_worth_repeating(session, choice, *step, crashes))
        spoor_explorer_reject(session->explorer, screen, choice);
    if (*step != NULL)
        return true;
    if (!is_refusal(problem) || choice->event->verb == SPOOR_VERB_LAUNCH) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    }
    spoor_explorer_reject(session->explorer, screen, choice);
    return true;
}

bool spoor_pipeline_start(SpoorSession *session, GError **error)
{
    if (session->tally.number > 0)
        return true;
    g_autoptr(SpoorEvent) launch = spoor_event_new(SPOOR_VERB_LAUNCH, NULL);
    g_autoptr(SpoorStep) step = spoor_pipeline_step(session, &(SpoorRequest){launch, SPOOR_BY_TESTER}, error);
    return step != NULL;
}
