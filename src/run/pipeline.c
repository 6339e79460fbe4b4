#include "run/pipeline.h"

#include <string.h>

#include "base/error.h"
#include "path/event_text.h"
#include "policy/hazard.h"
#include "run/aim.h"
#include "run/inject.h"
#include "run/session_private.h"
#include "screen/identity.h"
#include "screen/widget.h"

enum {
    /* How long after the last event a failure is waited for, at the least. */
    LATE_FAILURE_MS = 6000,
    EXPLORER_LATE_FAILURE_MS = 3000,
    LATE_POLL_MS = 500,
    STALE_MS = 1000,
    LAUNCH_PATIENCE_MS = 5000,
    INTERVENTION_PATIENCE_MS = 1500,
    /* A blind replay still looks, so that it can be explained, unless looking would ruin its pace. */
    BLIND_LOOK_LIMIT_MS = 1000,
};

static bool settle(SpoorSession *session, GError **error)
{
    return spoor_observer_settle(&session->observer, &(SpoorSettling){0}, error);
}

static bool stop_failed_app(SpoorSession *session, GError **error)
{
    g_autoptr(GError) problem = NULL;
    if (spoor_inject_stop(session, &problem))
        return settle(session, error);
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}

static bool seems_gone(const SpoorSession *session, const SpoorScreen *before, const SpoorScreen *after)
{
    if (after == NULL)
        return false;
    if (after->overlay == SPOOR_OVERLAY_ERROR_DIALOG)
        return true;
    return !spoor_session_is_in_app(session, after) && spoor_screen_reacted(before, after);
}

/* `step` and `screen` are nullable. */
static GPtrArray *run_checks(SpoorSession *session, const SpoorStep *step, const SpoorScreen *screen,
                             bool thorough)
{
    SpoorInspection inspection = {
        .device = session->device,
        .cancel = session->cancel,
        .watch = session->watch,
        .package = session->app->package,
        .step = step,
        .screen = spoor_session_is_in_app(session, screen) ? screen : NULL,
        .thorough = thorough,
    };
    const SpoorCheck *checks = session->options.checks != NULL ? session->options.checks : spoor_checks;
    GPtrArray *findings = spoor_checks_run(checks, &inspection);
    for (guint i = 0; i < findings->len; i++)
        spoor_secrets_blank_finding(session->secrets, findings->pdata[i]);
    return findings;
}

/* A screen that has not changed is not checked again, or every look would repeat its findings. */
GPtrArray *spoor_pipeline_look(SpoorSession *session, bool force, GError **error)
{
    SpoorObserver *observer = &session->observer;
    g_autoptr(SpoorScreen) known = observer->screen != NULL ? spoor_screen_ref(observer->screen) : NULL;
    bool stale = known == NULL || spoor_session_now(session) - observer->seen_ms > STALE_MS;
    bool looks = force || stale;
    if (looks && !spoor_observer_capture(observer, error))
        return NULL;
    bool changed = looks && known != NULL && spoor_screen_reacted(known, observer->screen);
    if (changed) {
        if (!spoor_observer_settle(observer, &(SpoorSettling){.captured = true}, error))
            return NULL;
        spoor_explorer_notice(session->explorer, observer->screen,
                              observer->seen_ms - session->recorder.step_ended_ms);
    }
    spoor_recorder_show_log(&session->recorder);
    return run_checks(session, NULL, changed ? observer->screen : NULL,
                      seems_gone(session, known, observer->screen));
}

GPtrArray *spoor_pipeline_settle(SpoorSession *session, const SpoorScreen *before, GError **error)
{
    if (!spoor_observer_settle(&session->observer, &(SpoorSettling){.before = before}, error))
        return NULL;
    const SpoorScreen *screen = session->observer.screen;
    return run_checks(session, NULL, screen, !spoor_session_is_in_app(session, screen));
}

GPtrArray *spoor_pipeline_inspect(SpoorSession *session)
{
    return run_checks(session, NULL, session->observer.screen, true);
}

bool spoor_pipeline_take_in(SpoorSession *session, GPtrArray *findings, GError **error)
{
    bool failed = spoor_findings_any_fatal(findings), found = findings->len > 0;
    if (!spoor_recorder_add_late_findings(&session->recorder, findings, error))
        return false;
    if (found)
        spoor_camera_catch_up(&session->camera, session, true);
    return !failed || stop_failed_app(session, error);
}

/* The explorer's last step is one of many, and passes nothing. A replay's or a script's may still be waiting
 * for a server. */
static gint64 late_failure_wait(const SpoorSession *session, const SpoorStep *last)
{
    if (last->event->hints.chooser == SPOOR_BY_EXPLORER)
        return EXPLORER_LATE_FAILURE_MS;
    const SpoorScreen *screen = session->observer.screen;
    bool is_unanswered = spoor_event_is_tap(last->event) && last->event->hints.effect == SPOOR_EFFECT_NONE;
    bool is_at_work =
        is_unanswered || (spoor_session_is_in_app(session, screen) && spoor_screen_looks_busy(screen));
    return is_at_work ? MAX(LATE_FAILURE_MS, session->wait_limit_ms) : LATE_FAILURE_MS;
}

bool spoor_pipeline_linger(SpoorSession *session, GError **error)
{
    const SpoorStep *last = spoor_session_last_step(session);
    bool running = last != NULL && last->event->hints.effect != SPOOR_EFFECT_FAILURE &&
                   last->event->verb != SPOOR_VERB_STOP;
    gint64 end_ms = running ? session->recorder.acted_ms + late_failure_wait(session, last) : 0;
    for (;;) {
        gint64 left_ms = running ? end_ms - spoor_session_now(session) : 0;
        if (!spoor_session_sleep(session, MIN(left_ms, LATE_POLL_MS), error))
            return false;
        bool is_over = left_ms <= LATE_POLL_MS;
        g_autoptr(GPtrArray) findings = run_checks(session, NULL, NULL, is_over);
        if (is_over || findings->len > 0)
            return spoor_pipeline_take_in(session, findings, error);
    }
}

bool spoor_pipeline_catch_up(SpoorSession *session, bool force, GError **error)
{
    g_autoptr(GPtrArray) findings = spoor_pipeline_look(session, force, error);
    return findings != NULL && spoor_pipeline_take_in(session, findings, error);
}

/* The widget that will take the event, or NULL if it has none. False if the one it names is not there. */
static bool locate(SpoorSession *session, const SpoorRequest *request, const SpoorScreen *screen,
                   const SpoorWidget **widget, GError **error)
{
    const SpoorEvent *event = request->event;
    bool aimed = !spoor_selector_is_empty(&event->selector);
    if ((*widget != NULL && aimed) || event->negated)
        return true;
    if (aimed && !request->blind) {
        SpoorLocation location = spoor_aim_locate(event, screen);
        *widget = location.widget;
        return *widget != NULL ||
               spoor_aim_explain(event, screen, spoor_session_place_name(session), location, error);
    }
    if (event->verb == SPOOR_VERB_SCROLL)
        *widget = request->blind ? NULL : spoor_screen_main_scroller(screen);
    else if (event->verb == SPOOR_VERB_TYPE && !aimed)
        *widget = spoor_screen_focused_field(screen);
    else if (spoor_event_presses_widget(event))
        *widget = spoor_screen_receiver_at(screen, spoor_aim_input(event, screen, NULL).from);
    else
        *widget = NULL;
    return true;
}

static bool pass_guard(SpoorSession *session, const SpoorRequest *request, const SpoorWidget *widget,
                       GError **error)
{
    const SpoorScreen *screen = session->observer.screen;
    const SpoorEvent *event = request->event;
    bool by_agent = spoor_agent_answers_for(session, request);
    bool guarded = request->guarding == SPOOR_GUARDED || by_agent;
    const char *why = NULL;
    if (widget != NULL && spoor_event_presses_widget(event)) {
        why = guarded ? spoor_guard_forbids_widget(session->guard, screen, widget)
                      : spoor_guard_blocks_widget(session->guard, screen, widget);
    }
    if (why == NULL && guarded) {
        SpoorInput input = spoor_aim_input(event, screen, widget);
        why = spoor_guard_forbids_event(session->guard, screen, event, input.from, input.to);
    }
    if (why == NULL)
        return true;
    if (by_agent)
        return spoor_fail(error, SPOOR_ERROR_BLOCKED,
                          "that is blocked (%s), and only the tester can allow it", why);
    g_autofree char *question = g_strdup_printf("That widget is blocked (%s). Touch it anyway?", why);
    if (request->guarding == SPOOR_ASK_IF_BLOCKED && spoor_session_confirm(session, question, NULL))
        return true;
    return spoor_fail(error, SPOOR_ERROR_BLOCKED, "the widget is blocked (%s); %s lifts that", why,
                      guarded ? "'allow', 'unblock' or --guard off" : "'unblock'");
}

static bool is_irreversible(SpoorSession *session, const SpoorEvent *event, const SpoorScreen *screen,
                            const SpoorWidget *widget)
{
    return widget != NULL && spoor_event_is_tap(event) &&
           spoor_guard_hazard(session->guard, screen, widget) != NULL;
}

/* The event as it will be recorded: by selector where it can be, with fresh hints. */
static SpoorEvent *event_to_record(SpoorSession *session, const SpoorRequest *request,
                                   const SpoorWidget *widget)
{
    SpoorEvent *event = spoor_event_copy(request->event);
    spoor_hints_clear(&event->hints);
    event->hints.chooser = request->chooser;
    g_clear_pointer(&event->comment_above, g_free);
    g_clear_pointer(&event->comment_after, g_free);
    if (widget == NULL || spoor_event_only_looks(event))
        return event;
    g_autoptr(GPtrArray) matches = spoor_selector_find(&event->selector, session->observer.screen);
    /* Rows change places, so a step in a list is recorded by its row's label. */
    bool goes_by_place =
        spoor_selector_is_plain(&event->selector) &&
        (event->selector.has_index || (event->selector.in == NULL && spoor_widget_needs_row(widget)));
    if (g_ptr_array_find(matches, widget, NULL) && !goes_by_place)
        event->hints.widget = spoor_fingerprint_of(widget);
    else if (spoor_event_is_tap(event) || !spoor_selector_is_empty(&event->selector))
        spoor_event_aim(event, session->observer.screen, widget);
    event->once |= is_irreversible(session, event, session->observer.screen, widget);
    return event;
}

/* Spends the gap before the next event, with one look at its end if there is time. */
static bool wait_out_gap(SpoorSession *session, const SpoorRequest *request, bool *looked, GError **error)
{
    gint64 left = session->recorder.sent_ms + request->gap_ms - spoor_session_now(session);
    int capture_ms = session->observer.capture_ms;
    *looked = capture_ms <= left || (request->blind && capture_ms <= BLIND_LOOK_LIMIT_MS);
    if (!*looked)
        return spoor_session_sleep(session, left, error);
    return spoor_session_sleep(session, left - capture_ms, error) &&
           spoor_observer_capture(&session->observer, error);
}

static int patience_for(const SpoorRequest *request, SpoorVerb verb)
{
    if (verb == SPOOR_VERB_LAUNCH)
        return LAUNCH_PATIENCE_MS;
    if (spoor_verb_spec(verb)->intervention)
        return MAX(request->patience_ms, INTERVENTION_PATIENCE_MS);
    return request->patience_ms;
}

/* A web view can show one with no field in focus. */
static bool may_show_keyboard(const SpoorSession *session)
{
    return session->keyboard_invited || spoor_screen_focused_field(session->observer.screen) != NULL;
}

/* The keyboard is not in the tree, so a widget may lie under it, and BACK would close it instead of the
 * screen. */
static bool clear_keyboard(SpoorSession *session, GError **error)
{
    if (!may_show_keyboard(session))
        return true;
    session->keyboard_invited = false;
    g_autoptr(GError) problem = NULL;
    bool was_shown = false;
    if (!spoor_device_hide_keyboard(session->device, &was_shown, session->cancel, &problem) &&
        !spoor_observer_reconnect(&session->observer, &problem)) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    }
    return !was_shown || settle(session, error);
}

/* A keyboard that has shrunk the window hides widgets from the explorer, and makes one page look like
 * another. The field that has the focus may itself be out of sight. */
static bool make_room(SpoorSession *session, GError **error)
{
    const SpoorScreen *screen = session->observer.screen;
    SpoorRect window = screen->count > 0 ? screen->widgets->bounds : (SpoorRect){0};
    if (screen->count == 0 || window.top >= screen->height / 10 || window.bottom >= screen->height * 3 / 4)
        return true;
    session->keyboard_invited |= window.right - window.left == screen->width;
    return clear_keyboard(session, error);
}

/* The explorer chose it, in this run or in the one that is replayed. */
static bool is_made_up(const SpoorRequest *request)
{
    return request->chooser == SPOOR_BY_EXPLORER || request->event->hints.chooser == SPOOR_BY_EXPLORER;
}

static void observe(SpoorSession *session, const SpoorInjection *injection, SpoorStep *step, GError **error)
{
    const SpoorRequest *request = injection->request;
    SpoorVerb verb = step->event->verb;
    SpoorSettling settling = {
        .before = step->before,
        .captured = injection->captured,
        .patience_ms = patience_for(request, verb),
        .awaits_app = verb == SPOOR_VERB_LAUNCH,
        .may_glance = request->chooser == SPOOR_BY_EXPLORER && verb != SPOOR_VERB_LAUNCH,
    };
    bool looked = true;
    if (!spoor_verb_spec(verb)->only_looks) {
        bool hurried = request->hurried && verb != SPOOR_VERB_LAUNCH;
        bool waited = hurried ? wait_out_gap(session, request, &looked, error)
                              : spoor_observer_settle(&session->observer, &settling, error);
        if (!waited || (is_made_up(request) && !make_room(session, error)))
            return;
    }
    step->after = looked ? spoor_screen_ref(session->observer.screen) : NULL;
    step->event->hints.reaction_ms = settling.reaction_ms;
    if (request->hurried || spoor_event_only_looks(step->event))
        return;
    if (session->probe_log.probes != NULL)
        spoor_probe_log_read(&session->probe_log, session, step, session->handler_log.text);
    else
        step->event->hints.handlers = spoor_handler_log_read(&session->handler_log, session);
}

/* Whatever was sent is stored, even when `*error` already tells of a problem. */
static void finish_step(SpoorSession *session, const SpoorInjection *injection, SpoorStep *step,
                        GError **error)
{
    if (*error == NULL)
        observe(session, injection, step, error);
    else if (spoor_error_is(*error, SPOOR_ERROR_DIVERGED) || spoor_error_is(*error, SPOOR_ERROR_UNSUPPORTED))
        observe(session, injection, step, NULL);
    step->duration_ms = (int)(spoor_session_now(session) - session->recorder.sent_ms);
    spoor_step_set_result(step, spoor_session_is_in_app(session, step->after));

    bool thorough = seems_gone(session, step->before, step->after) || step->event->verb == SPOOR_VERB_LAUNCH;
    g_autoptr(GPtrArray) findings = run_checks(session, step, step->after, thorough);
    bool failed = spoor_findings_any_fatal(findings);
    if (failed)
        step->event->hints.effect = SPOOR_EFFECT_FAILURE;
    g_autoptr(GError) not_stored = NULL;
    if (!spoor_recorder_add_step(&session->recorder, step, injection->widget, findings, &not_stored)) {
        g_clear_error(error);
        g_propagate_error(error, g_steal_pointer(&not_stored));
        return;
    }
    spoor_camera_catch_up(&session->camera, session, *error == NULL && !injection->request->hurried);
    if (failed && (*error == NULL || spoor_error_is(*error, SPOOR_ERROR_DIVERGED))) {
        g_clear_error(error); /* the failure explains the divergence */
        stop_failed_app(session, error);
    }
}

static bool needs_room(const SpoorRequest *request)
{
    const SpoorEvent *event = request->event;
    return (spoor_event_touches_screen(event) || event->verb == SPOOR_VERB_BACK) && !request->blind;
}

/* All that comes before sending. `widget` gets the event's target, if it has one. */
static bool prepare(SpoorSession *session, const SpoorRequest *request, const SpoorWidget **widget,
                    GError **error)
{
    g_autoptr(SpoorScreen) located_on = spoor_screen_ref(session->observer.screen);
    /* After a hurried step, the guard would judge a screen that has gone. */
    const SpoorStep *last = spoor_session_last_step(session);
    bool is_unseen = last != NULL && last->after == NULL && spoor_agent_answers_for(session, request);
    if ((is_unseen && !spoor_observer_capture(&session->observer, error)) ||
        (needs_room(request) && !clear_keyboard(session, error)))
        return false;
    const SpoorScreen *screen = session->observer.screen;
    *widget = screen == located_on ? request->widget : NULL;
    if (!locate(session, request, screen, widget, error) || !pass_guard(session, request, *widget, error))
        return false;
    return request->chooser == SPOOR_BY_EXPLORER ||
           spoor_secrets_check_event(session->secrets, request->event, *widget, error);
}

SpoorStep *spoor_pipeline_step(SpoorSession *session, const SpoorRequest *request, GError **error)
{
    const SpoorWidget *widget = NULL;
    bool has_screen = session->observer.screen != NULL;
    if ((has_screen && !prepare(session, request, &widget, error)) ||
        !spoor_agent_check_step(session, request, widget, error))
        return NULL;
    g_autoptr(SpoorStep) step = spoor_step_new(event_to_record(session, request, widget));
    if (!is_made_up(request))
        spoor_secrets_conceal_event(session->secrets, step->event, widget);
    step->before = has_screen ? spoor_screen_ref(session->observer.screen) : NULL;
    bool by_agent = session->agent != NULL && request->chooser == SPOOR_BY_TESTER;
    if (by_agent)
        step->event->hints.chooser = SPOOR_BY_AGENT;
    step->reason = g_strdup(by_agent ? session->agent->name : request->reason);
    g_autofree char *line = spoor_event_format(step->event);
    spoor_session_busy(session, line);

    spoor_recorder_start_step(&session->recorder, step);
    g_autoptr(GError) problem = NULL;
    SpoorInjection injection = {
        .request = request, .event = step->event, .screen = step->before, .widget = widget};
    spoor_inject(session, &injection, &problem);
    session->keyboard_invited |=
        request->event->verb == SPOOR_VERB_TYPE || (widget != NULL && spoor_widget_is_editable(widget));
    if (injection.sent)
        finish_step(session, &injection, step, &problem);
    if (problem == NULL)
        return g_steal_pointer(&step);
    spoor_secrets_blank(session->secrets, &problem->message);
    g_propagate_error(error, g_steal_pointer(&problem));
    return NULL;
}

static bool is_refusal(const GError *error)
{
    return spoor_error_is(error, SPOOR_ERROR_BLOCKED) || spoor_error_is(error, SPOOR_ERROR_UNSUPPORTED) ||
           spoor_error_is(error, SPOOR_ERROR_NEEDS_PERSON) || spoor_error_is(error, SPOOR_ERROR_DIVERGED);
}

/* Typing that ended at its tap would stay untried for ever, and a failure that the run has had already
 * teaches nothing more. */
static bool is_worth_repeating(const SpoorChoice *choice, const SpoorStep *step, bool found_new_failure)
{
    if (step->event->verb != choice->event->verb)
        return false;
    bool known_failure = step->event->hints.effect == SPOOR_EFFECT_FAILURE && !found_new_failure;
    return !(known_failure && choice->widget != NULL && choice->avoid_known_crash);
}

bool spoor_pipeline_follow(SpoorSession *session, const SpoorChoice *choice, SpoorStep **step, GError **error)
{
    g_autoptr(SpoorScreen) screen = spoor_screen_ref(session->observer.screen);
    SpoorRequest request = {
        .event = choice->event,
        .chooser = SPOOR_BY_EXPLORER,
        .reason = choice->reason,
        .widget = choice->widget,
        .guarding = SPOOR_GUARDED,
        .patience_ms = choice->patience_ms,
    };
    const SpoorTally *tally = spoor_session_tally(session);
    int failures_before = tally->failures;
    g_autoptr(GError) problem = NULL;
    *step = spoor_pipeline_step(session, &request, &problem);
    bool refused = is_refusal(problem) && choice->event->verb != SPOOR_VERB_LAUNCH;
    if (problem != NULL && !refused) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    }
    if (refused || *step == NULL || !is_worth_repeating(choice, *step, tally->failures > failures_before))
        spoor_explorer_reject(session->explorer, screen, choice);
    return true;
}

bool spoor_pipeline_start(SpoorSession *session, GError **error)
{
    if (spoor_session_last_step(session) != NULL)
        return true;
    g_autoptr(SpoorEvent) launch = spoor_event_new(SPOOR_VERB_LAUNCH, NULL);
    g_autoptr(SpoorStep) step =
        spoor_pipeline_step(session, &(SpoorRequest){.event = launch, .chooser = SPOOR_BY_TESTER}, error);
    return step != NULL;
}

bool spoor_pipeline_record_by_hand(SpoorSession *session, SpoorEvent *event, SpoorScreen *before,
                                   SpoorScreen *after, GError **error)
{
    g_autoptr(SpoorStep) step = spoor_step_new(event);
    const SpoorWidget *widget = spoor_aim_locate(event, before).widget;
    event->hints.chooser = SPOOR_BY_HAND;
    event->once = is_irreversible(session, event, before, widget);
    /* A code that was typed by hand is known only now, and these screens may show it. */
    spoor_secrets_conceal_event(session->secrets, event, widget);
    step->before = spoor_screen_redact(before, spoor_secrets_known(session->secrets), NULL);
    step->after = spoor_screen_redact(after, spoor_secrets_known(session->secrets), NULL);
    if (widget != NULL)
        widget = &step->before->widgets[widget - before->widgets];
    step->started_ms = spoor_session_now(session) - session->recorder.began_ms;
    spoor_step_set_result(step, spoor_session_is_in_app(session, step->after));
    return spoor_recorder_add_step(&session->recorder, step, widget, NULL, error);
}
