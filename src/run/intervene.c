#include "run/intervene.h"

#include "base/error.h"
#include "path/event_text.h"
#include "run/session_private.h"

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

static bool ask_person(SpoorSession *session, const SpoorEvent *event, const SpoorInput *input,
                       const char *how, GError **error)
{
    g_autofree char *line = spoor_event_format(event);
    if (!spoor_session_can_ask(session))
        return spoor_fail(
            error, SPOOR_ERROR_NEEDS_PERSON,
            "'%s' needs a person on this device, and there is no terminal to ask on; run it in one", line);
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

bool spoor_intervene(SpoorSession *session, const SpoorEvent *event, const SpoorInput *input, GError **error)
{
    if (describe_sender(session, input) != NULL)
        return session->hooks.send_message(input->arguments, session->hooks.data, error);
    SpoorPlan plan = spoor_intervention_plan(session, input);
    if (plan.means == SPOOR_MEANS_PERSON)
        return ask_person(session, event, input, plan.how, error);
    if (plan.means == SPOOR_MEANS_NONE)
        return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "'%s' cannot be done here: %s",
                          spoor_verb_spec(event->verb)->name, plan.how);
    /* When the link drops it may have landed, so it is not sent again. */
    return spoor_device_perform(session->device, input, NULL, session->cancel, error) ||
           spoor_observer_reconnect(&session->observer, error);
}
