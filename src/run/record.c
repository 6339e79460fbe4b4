#include "run/record.h"

#include <string.h>

#include "library/findings.h"
#include "library/runs.h"
#include "run/session_private.h"
#include "screen/compare.h"

void spoor_record_log(SpoorSession *session)
{
    g_autoptr(GPtrArray) lines = spoor_device_take_log(session->device);
    if (session->front_end.log == NULL || lines->len == 0)
        return;
    for (guint i = 0; i < lines->len; i++)
        spoor_secrets_blank(session->secrets, (char **)&lines->pdata[i]);
    session->front_end.log(lines, session->front_end.data);
}

GPtrArray *spoor_record_take_failures(SpoorSession *session, bool thorough)
{
    GPtrArray *failures = spoor_device_take_failures(session->device, thorough, session->cancel);
    for (guint i = 0; i < failures->len; i++) {
        SpoorFinding *failure = failures->pdata[i];
        spoor_secrets_blank(session->secrets, &failure->message);
        spoor_secrets_blank(session->secrets, &failure->details);
        spoor_secrets_blank(session->secrets, &failure->log);
    }
    return failures;
}

static void keep_failure(SpoorSession *session, SpoorFinding *failure, gint64 crash)
{
    if (spoor_tally_add_finding(&session->tally, crash)) {
        const char *title = failure->title;
        spoor_session_say(session, "crash %" G_GINT64_FORMAT " at step %d: %s", crash, session->tally.number,
                          title);
    }
    /* A long run may have thousands, and the library has their logs. */
    g_free(failure->log);
    failure->log = g_strdup("");
    g_ptr_array_add(session->findings, failure);
}

bool spoor_record_late_failures(SpoorSession *session, GPtrArray *failures, GError **error)
{
    while (failures->len > 0 && session->tally.number > 0) {
        gint64 crash = spoor_library_record_finding(session->library, session->run, session->tally.number,
                                                    failures->pdata[0], error);
        if (crash == 0)
            return false;
        keep_failure(session, g_ptr_array_steal_index(failures, 0), crash);
    }
    return true;
}

static SpoorEffect effect_of(const SpoorSession *session, const SpoorStep *step)
{
    const SpoorScreen *before = step->before, *after = step->after;
    if (after == NULL)
        return SPOOR_EFFECT_UNKNOWN;
    if (before == NULL || strcmp(before->activity, after->activity) != 0 || spoor_event_restarts(step->event))
        return spoor_session_is_in_app(session, after) ? SPOOR_EFFECT_ACTIVITY : SPOOR_EFFECT_LEFT;
    return spoor_screen_reacted(before, after) ? SPOOR_EFFECT_REFRESH : SPOOR_EFFECT_NONE;
}

static void describe(const SpoorSession *session, SpoorStep *step, bool failed)
{
    SpoorHints *hints = &step->event->hints;
    spoor_sighting_set(&hints->before, step->before);
    spoor_sighting_set(&hints->after, step->after);
    hints->effect = failed ? SPOOR_EFFECT_FAILURE : effect_of(session, step);
    step->run = session->run;
    step->ends_in_app = spoor_session_is_in_app(session, step->after);
}

bool spoor_record_step(SpoorSession *session, SpoorStep *step, const SpoorWidget *widget, GPtrArray *failures,
                       GError **error)
{
    describe(session, step, failures != NULL && failures->len > 0);
    spoor_tally_add_step(&session->tally, step);
    SpoorEdge edge = {0};
    bool taught = step->after != NULL && spoor_explorer_learn(session->explorer, step, widget, &edge);
    if (!spoor_library_record_step(session->library, step, taught ? &edge : NULL, failures, error))
        return false;
    g_clear_pointer(&session->last_step, spoor_step_unref);
    session->last_step = spoor_step_ref(step);
    session->step_ended_ms = spoor_session_now(session);
    spoor_record_log(session);
    if (session->front_end.step != NULL)
        session->front_end.step(step, session->front_end.data);
    while (failures != NULL && failures->len > 0) {
        SpoorFinding *failure = g_ptr_array_steal_index(failures, 0);
        keep_failure(session, failure,
                     spoor_library_finding_id(session->library, session->app->package, failure->signature));
    }
    return true;
}
