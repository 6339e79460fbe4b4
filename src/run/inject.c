#include "run/inject.h"

#include "base/error.h"
#include "run/aim.h"
#include "run/intervene.h"
#include "run/observe.h"
#include "run/session_private.h"
#include "screen/widget.h"

enum {
    MOST_FOCUS_TAPS = 3,
    MOST_RETRIES = 3,
    /* A field's text may be cut short in the tree, or not be there at all. */
    UNKNOWN_LENGTH = 40,
};

/* When the link drops the input may have landed, so it is never sent again. */
static bool send_once(SpoorSession *session, SpoorInjection *injection, const SpoorInput *input,
                      GError **error)
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(SpoorScreen) after = NULL;
    gint64 started = spoor_session_now(session);
    bool done = spoor_device_perform(session->device, input, injection->request->hurried ? NULL : &after,
                                     session->cancel, &problem);
    injection->sent |=
        done || spoor_error_is(problem, SPOOR_ERROR_DISCONNECTED) || spoor_error_is_cancelled(problem);
    injection->captured = after != NULL;
    if (after != NULL)
        spoor_observe_adopt(session, after, spoor_session_now(session) - started);
    if (done || spoor_observe_reconnect(session, &problem))
        return true;
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}

/* For what is harmless to repeat. A NULL `input` wipes the app's data. */
static bool insist(SpoorSession *session, const SpoorInput *input, GError **error)
{
    g_autoptr(GError) problem = NULL;
    for (int retries = 0;
         retries == 0 || (retries <= MOST_RETRIES && spoor_observe_reconnect(session, &problem)); retries++)
        if (input != NULL ? spoor_device_perform(session->device, input, NULL, session->cancel, &problem)
                          : spoor_device_clear_data(session->device, session->cancel, &problem))
            return true;
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}

bool spoor_inject_stop(SpoorSession *session, GError **error)
{
    return insist(session, &(SpoorInput){SPOOR_VERB_STOP}, error);
}

static bool stop_in_good_order(SpoorSession *session, GError **error)
{
    if (session->hooks.before_stop != NULL && session->tally.number > 0)
        session->hooks.before_stop(session->hooks.data);
    return spoor_inject_stop(session, error);
}

static bool launch(SpoorSession *session, const SpoorEvent *event, GError **error)
{
    bool first_of_clean_run = session->tally.number == 0 && session->options.reset == SPOOR_RESET_CLEAR;
    if (spoor_event_restarts(event) && !stop_in_good_order(session, error))
        return false;
    if ((first_of_clean_run || spoor_event_clears_data(event)) && !insist(session, NULL, error))
        return false;
    return insist(session, &(SpoorInput){SPOOR_VERB_LAUNCH}, error);
}

/* A lost tap must not send a password into the field that had the focus before. `field` gets the focused
 * field. */
static bool focus_field(SpoorSession *session, SpoorInjection *injection, SpoorPoint point,
                        const SpoorWidget **field, GError **error)
{
    bool insistent = injection->request->chooser != SPOOR_BY_EXPLORER;
    for (int taps = 1;; taps++) {
        if (!send_once(session, injection, &(SpoorInput){SPOOR_VERB_TAP, point}, error))
            return false;
        SpoorSettling settling = {.captured = injection->captured};
        if (!spoor_observe_settle(session, &settling, error))
            return false;
        injection->captured = true;
        const SpoorWidget *target = spoor_aim_locate(injection->event, session->screen).widget;
        *field = spoor_screen_focused_field(session->screen);
        if (target == NULL || (*field >= target && *field < target->end))
            return *field != NULL ||
                   spoor_fail(error, SPOOR_ERROR_DIVERGED,
                              "the tap on the field led to a screen with no field to type in");
        if (*field == NULL && (!insistent || taps == MOST_FOCUS_TAPS)) {
            *field = target; /* some web views never report the focus */
            return true;
        }
        if (!insistent || taps == MOST_FOCUS_TAPS)
            return spoor_fail(error, SPOOR_ERROR_DIVERGED,
                              "the field did not take the focus, so nothing was typed");
        point = spoor_aim_input(injection->event, session->screen, target).from;
    }
}

static bool type_text(SpoorSession *session, SpoorInjection *injection, SpoorInput *input, GError **error)
{
    SpoorPlan plan = spoor_device_plan(session->device, input);
    if (plan.means != SPOOR_MEANS_DEVICE)
        return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "nothing was typed: %s", plan.how);
    const SpoorWidget *field = injection->widget;
    bool aimed = !spoor_selector_is_empty(&injection->event->selector), ready = true;
    if (aimed && injection->request->blind)
        ready = send_once(session, injection, &(SpoorInput){SPOOR_VERB_TAP, input->from}, error);
    else if (aimed)
        ready = focus_field(session, injection, input->from, &field, error);
    input->old_length = ready && field != NULL ? (int)g_utf8_strlen(field->text, -1) : UNKNOWN_LENGTH;
    bool tapped = injection->sent;
    injection->sent = false;
    bool typed = ready && send_once(session, injection, input, error);
    if (tapped && !injection->sent) {
        if (spoor_error_is(*error, SPOOR_ERROR_UNSUPPORTED))
            (*error)->code = SPOOR_ERROR_DIVERGED; /* the driver can type, but found no field to type in */
        injection->event->verb = SPOOR_VERB_TAP;
        g_array_set_size(injection->event->arguments, 0);
    }
    injection->sent |= tapped;
    return typed;
}

static char **resolve_arguments(SpoorSession *session, const SpoorEvent *event, GError **error)
{
    g_auto(GStrv) values = g_new0(char *, event->arguments->len + 1);
    for (guint i = 0; i < event->arguments->len; i++) {
        const SpoorArgument *argument = &g_array_index(event->arguments, SpoorArgument, i);
        values[i] = argument->reference ? spoor_secrets_resolve(session->secrets, argument->text,
                                                                &session->front_end, session->cancel, error)
                                        : g_strdup(argument->text);
        if (values[i] == NULL)
            return NULL;
    }
    return g_steal_pointer(&values);
}

static void note_touch(SpoorEvent *event, const SpoorInput *input)
{
    SpoorHints *hints = &event->hints;
    hints->has_touch = event->verb == SPOOR_VERB_SCROLL ||
                       (event->verb != SPOOR_VERB_EXPECT && !spoor_selector_is_empty(&event->selector));
    hints->touch = hints->has_touch ? input->from : (SpoorPoint){0};
    hints->touch_end = event->verb == SPOOR_VERB_SCROLL ? input->to : (SpoorPoint){0};
}

bool spoor_inject(SpoorSession *session, SpoorInjection *injection, GError **error)
{
    SpoorEvent *event = injection->event;
    g_auto(GStrv) arguments = resolve_arguments(session, event, error);
    if (arguments == NULL || g_cancellable_set_error_if_cancelled(session->cancel, error))
        return false;
    SpoorInput input = spoor_aim_input(injection->request->event, injection->screen,
                                       injection->request->blind ? NULL : injection->widget);
    input.arguments = (const char *const *)arguments;
    note_touch(event, &input);
    switch (event->verb) {
    case SPOOR_VERB_LAUNCH:
        return injection->sent = launch(session, event, error);
    case SPOOR_VERB_STOP:
        return injection->sent = stop_in_good_order(session, error);
    case SPOOR_VERB_WAIT:
        return injection->sent = spoor_session_sleep(session, spoor_event_number(event, 0, 0), error);
    case SPOOR_VERB_EXPECT:
        return injection->sent = true;
    case SPOOR_VERB_TYPE:
        return type_text(session, injection, &input, error);
    default:
        if (spoor_verb_spec(event->verb)->intervention && injection->request->chooser == SPOOR_BY_EXPLORER &&
            spoor_intervention_plan(session, &input).means != SPOOR_MEANS_DEVICE)
            return spoor_fail(error, SPOOR_ERROR_NEEDS_PERSON,
                              "the explorer does not ask a person to act for it");
        if (spoor_verb_spec(event->verb)->intervention)
            return injection->sent = spoor_intervene(session, event, &input, error);
        return send_once(session, injection, &input, error);
    }
}
