#include "run/inject.h"

#include "base/error.h"
#include "path/event_text.h"
#include "path/words.h"
#include "run/aim.h"
#include "run/pick.h"
#include "run/session_private.h"
#include "run/values.h"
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
    g_autoptr(SpoorScreen) after = NULL;
    gint64 started = spoor_session_now(session);
    bool done = spoor_device_perform(session->device, input, injection->request->hurried ? NULL : &after,
                                     session->cancel, error);
    injection->sent |=
        done || spoor_error_is(*error, SPOOR_ERROR_DISCONNECTED) || spoor_error_is_cancelled(*error);
    injection->captured = after != NULL;
    if (after != NULL)
        spoor_observer_accept(&session->observer, after, spoor_session_now(session) - started);
    return done || spoor_observer_reconnect(&session->observer, error);
}

static bool tap_once(SpoorSession *session, SpoorInjection *injection, SpoorPoint point, GError **error)
{
    return send_once(session, injection, &(SpoorInput){.verb = SPOOR_VERB_TAP, .from = point}, error);
}

/* For what is harmless to repeat: after a dropped link, whether to try once more. */
static bool may_retry(SpoorSession *session, int *retries, GError **error)
{
    return ++*retries <= MOST_RETRIES && spoor_observer_reconnect(&session->observer, error);
}

static bool start_or_stop_app(SpoorSession *session, SpoorVerb verb, GError **error)
{
    int retries = 0;
    while (!spoor_device_perform(session->device, &(SpoorInput){.verb = verb}, NULL, session->cancel, error))
        if (!may_retry(session, &retries, error))
            return false;
    return true;
}

static bool clear_data(SpoorSession *session, GError **error)
{
    int retries = 0;
    /* The wipe takes the app's own files with it. */
    if (session->handler_log.filename != NULL && *session->handler_log.filename != '/')
        session->handler_log.bytes_read = 0;
    spoor_probe_log_read(&session->probe_log, session, NULL, session->handler_log.text);
    session->probe_log.bytes_read = 0;
    while (!spoor_device_clear_data(session->device, session->cancel, error))
        if (!may_retry(session, &retries, error))
            return false;
    return true;
}

bool spoor_inject_stop(SpoorSession *session, GError **error)
{
    return start_or_stop_app(session, SPOOR_VERB_STOP, error);
}

void spoor_inject_announce_stop(SpoorSession *session)
{
    if (session->hooks.before_stop != NULL && spoor_session_last_step(session) != NULL)
        session->hooks.before_stop(session->hooks.data);
}

static bool announce_and_stop(SpoorSession *session, GError **error)
{
    spoor_inject_announce_stop(session);
    return spoor_inject_stop(session, error);
}

static bool launch(SpoorSession *session, const SpoorEvent *event, GError **error)
{
    bool first_of_clean_run =
        spoor_session_last_step(session) == NULL && session->options.reset == SPOOR_RESET_CLEAR;
    if (spoor_event_restarts(event) && !announce_and_stop(session, error))
        return false;
    if ((first_of_clean_run || spoor_event_clears_data(event)) && !clear_data(session, error))
        return false;
    return start_or_stop_app(session, SPOOR_VERB_LAUNCH, error);
}

/* A lost tap must not send a password into the field that had the focus before. `field` gets the focused
 * field. */
static bool focus_field(SpoorSession *session, SpoorInjection *injection, SpoorPoint point,
                        const SpoorWidget **field, GError **error)
{
    int most_taps = injection->request->chooser == SPOOR_BY_EXPLORER ? 1 : MOST_FOCUS_TAPS;
    for (int taps = 1;; taps++) {
        if (!tap_once(session, injection, point, error))
            return false;
        SpoorSettling settling = {.captured = injection->captured};
        if (!spoor_observer_settle(&session->observer, &settling, error))
            return false;
        injection->captured = true;
        const SpoorScreen *screen = spoor_session_screen(session);
        const SpoorWidget *target = spoor_aim_locate(injection->event, screen).widget;
        *field = spoor_screen_focused_field(screen);
        bool target_has_focus = target != NULL && *field >= target && *field < target->end;
        if (target == NULL || target_has_focus)
            return *field != NULL ||
                   spoor_fail(error, SPOOR_ERROR_DIVERGED,
                              "the tap on the field led to a screen with no field to type in");
        if (*field == NULL && taps == most_taps) {
            *field = target; /* some web views never report the focus */
            return true;
        }
        if (taps == most_taps)
            return spoor_fail(error, SPOOR_ERROR_DIVERGED,
                              "the field did not take the focus, so nothing was typed");
        point = spoor_aim_input(injection->event, screen, target).from;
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
        ready = tap_once(session, injection, input->from, error);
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

static const char *describe_sender(const SpoorSession *session, const SpoorInput *input)
{
    if (input->verb != SPOOR_VERB_MESSAGE)
        return NULL;
    return spoor_session_describe_sender(session, input->arguments != NULL ? input->arguments[0] : NULL);
}

SpoorPlan spoor_intervention_plan(SpoorSession *session, const SpoorInput *input)
{
    const char *sender = describe_sender(session, input);
    if (sender != NULL)
        return (SpoorPlan){.means = SPOOR_MEANS_DEVICE, .how = sender};
    if (input->verb == SPOOR_VERB_MANUAL)
        return (SpoorPlan){.means = SPOOR_MEANS_PERSON, .how = "shows the instruction and waits for you"};
    return spoor_device_plan(session->device, input);
}

static char *instruction_for(const SpoorEvent *event, const char *how)
{
    if (event->verb == SPOOR_VERB_MANUAL)
        return g_strdup(spoor_event_argument(event, 0));
    if (event->verb == SPOOR_VERB_QR)
        return g_strdup("Point the phone's camera at this code.");
    g_autofree char *line = spoor_event_format(event);
    return g_strdup_printf("Do this by hand: %s\n(%s)", line, how);
}

static bool check_plan(const SpoorSession *session, const SpoorEvent *event, SpoorPlan plan, GError **error)
{
    if (plan.means == SPOOR_MEANS_NONE)
        return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "'%s' cannot be done here: %s",
                          spoor_verb_spec(event->verb)->name, plan.how);
    if (plan.means == SPOOR_MEANS_DEVICE || spoor_session_can_ask(session))
        return true;
    g_autofree char *line = spoor_event_format(event);
    spoor_secrets_blank(session->secrets, &line);
    return spoor_fail(
        error, SPOOR_ERROR_NEEDS_PERSON,
        "'%s' needs a person on this device, and there is no terminal to ask on; run it in one%s", line,
        event->verb == SPOOR_VERB_MESSAGE ? ", or give the rc file a 'sender' line" : "");
}

static bool ask_person(SpoorSession *session, const SpoorEvent *event, const SpoorInput *input,
                       const char *how, GError **error)
{
    g_autofree char *line = spoor_event_format(event);
    g_autofree SpoorQr *qr = NULL;
    if (input->verb == SPOOR_VERB_QR) {
        qr = input->switches & SPOOR_SWITCH_IMAGE ? spoor_qr_from_image(input->arguments[0], error)
                                                  : spoor_qr_encode(input->arguments[0], error);
        if (qr == NULL)
            return false;
    }
    g_autofree char *instruction = instruction_for(event, how);
    g_autofree char *answer =
        spoor_session_ask(session, &(SpoorQuestion){.kind = SPOOR_ASK_ACT, .text = instruction, .qr = qr});
    return answer != NULL || spoor_fail(error, SPOOR_ERROR_NEEDS_PERSON, "'%s' was not done", line);
}

/* The device does it, a sender does, or a person is asked. None is swapped for another. `event` is the step
 * as it may be shown, with its secrets by name. */
static bool intervene(SpoorSession *session, const SpoorEvent *event, const SpoorInput *input, GError **error)
{
    if (describe_sender(session, input) != NULL)
        return session->hooks.send_message(input->arguments, session->hooks.data, error);
    SpoorPlan plan = spoor_intervention_plan(session, input);
    if (!check_plan(session, event, plan, error))
        return false;
    if (plan.means == SPOOR_MEANS_PERSON)
        return ask_person(session, event, input, plan.how, error);
    /* When the link drops it may have landed, so it is not sent again. */
    return spoor_device_perform(session->device, input, NULL, session->cancel, error) ||
           spoor_observer_reconnect(&session->observer, error);
}

/* The tester is asked for a secret that has no value. */
static char *resolve_secret(SpoorSession *session, const char *name, GError **error)
{
    if (spoor_values_get(session, name) != NULL)
        return g_strdup(spoor_values_get(session, name));
    if (spoor_values_has(session, name))
        return spoor_fail_null(error, SPOOR_ERROR_DIVERGED, "$%s has not been read", name);
    if (!spoor_secrets_has(session->secrets, name)) {
        g_autofree char *text = g_strdup_printf("Value of $%s", name);
        char *answer = spoor_session_ask(session, &(SpoorQuestion){.kind = SPOOR_ASK_SECRET, .text = text});
        if (answer != NULL) {
            spoor_secrets_set_answer(session->secrets, name, answer);
            return answer;
        }
    }
    return spoor_secrets_get(session->secrets, name, session->cancel, error);
}

static char *resolve_reference(SpoorSession *session, const char *reference, GError **error)
{
    g_autoptr(GPtrArray) parts = spoor_reference_parts(reference);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < parts->len; i++) {
        const SpoorWord *part = parts->pdata[i];
        g_autofree char *value =
            part->reference ? resolve_secret(session, part->text, error) : g_strdup(part->text);
        if (value == NULL)
            return NULL;
        g_string_append(text, value);
    }
    return g_strdup(text->str);
}

bool spoor_pipeline_check_ready(SpoorSession *session, const SpoorEvent *event, GError **error)
{
    if (!spoor_values_check(session, event, error))
        return false;
    if (event->optional)
        return true;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    spoor_event_list_secrets(event, names);
    for (guint i = 0; i < names->len; i++) {
        bool will_ask =
            spoor_session_can_ask(session) && !spoor_secrets_has(session->secrets, names->pdata[i]);
        if (!will_ask && !spoor_values_has(session, names->pdata[i]) &&
            !spoor_secrets_check(session->secrets, names->pdata[i], session->cancel, error))
            return false;
    }
    if (event->verb == SPOOR_VERB_FILE)
        return spoor_pick_check_file(spoor_event_argument(event, 0), error);
    if (event->verb != SPOOR_VERB_MESSAGE && event->verb != SPOOR_VERB_MANUAL)
        return true;
    const char *friend_name = spoor_event_argument(event, 0);
    if (event->verb == SPOOR_VERB_MESSAGE && spoor_session_describe_sender(session, friend_name) != NULL)
        return session->hooks.check_sender(friend_name, session->hooks.data, error);
    SpoorPlan plan = event->verb == SPOOR_VERB_MANUAL
                         ? spoor_intervention_plan(session, &(SpoorInput){.verb = event->verb})
                         : spoor_device_plan(session->device, &(SpoorInput){.verb = event->verb});
    return check_plan(session, event, plan, error);
}

static char **resolve_arguments(SpoorSession *session, const SpoorEvent *event, GError **error)
{
    g_auto(GStrv) values = g_new0(char *, event->arguments->len + 1);
    for (guint i = 0; i < event->arguments->len; i++) {
        const SpoorArgument *argument = &g_array_index(event->arguments, SpoorArgument, i);
        values[i] = argument->reference ? resolve_reference(session, argument->text, error)
                                        : g_strdup(argument->text);
        if (values[i] == NULL)
            return NULL;
    }
    return g_steal_pointer(&values);
}

static void note_touch(SpoorEvent *event, const SpoorInput *input)
{
    SpoorHints *hints = &event->hints;
    bool aimed = !spoor_event_only_looks(event) && !spoor_selector_is_empty(&event->selector);
    hints->has_touch = aimed || event->verb == SPOOR_VERB_SCROLL;
    hints->touch = hints->has_touch ? input->from : (SpoorPoint){0};
    hints->touch_end = event->verb == SPOOR_VERB_SCROLL ? input->to : (SpoorPoint){0};
}

bool spoor_inject(SpoorSession *session, SpoorInjection *injection, GError **error)
{
    SpoorEvent *event = injection->event;
    g_auto(GStrv) arguments = resolve_arguments(session, injection->request->event, error);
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
        return injection->sent = announce_and_stop(session, error);
    case SPOOR_VERB_WAIT:
        return injection->sent = spoor_session_sleep(session, spoor_event_number(event, 0, 0), error);
    case SPOOR_VERB_READ:
        spoor_values_read(session, event, injection->widget);
        return injection->sent = true;
    case SPOOR_VERB_EXPECT:
        return injection->sent = true;
    case SPOOR_VERB_TYPE:
        return type_text(session, injection, &input, error);
    case SPOOR_VERB_FILE:
        return spoor_pick_file(session, injection->request->event, &input, &injection->sent, error);
    default:
        break;
    }
    if (!spoor_verb_spec(event->verb)->intervention)
        return send_once(session, injection, &input, error);
    if (injection->request->chooser == SPOOR_BY_EXPLORER &&
        spoor_intervention_plan(session, &input).means != SPOOR_MEANS_DEVICE)
        return spoor_fail(error, SPOOR_ERROR_NEEDS_PERSON,
                          "the explorer does not ask a person to act for it");
    return injection->sent = intervene(session, event, &input, error);
}
