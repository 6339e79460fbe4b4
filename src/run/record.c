#include "run/record.h"

#include <string.h>

#include "library/crashes.h"
#include "library/runs.h"
#include "screen/compare.h"
#include "screen/state.h"

enum {
    FAILURES_KEPT = 8,
    LONGEST_TRAIL = 12,
};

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
        spoor_secrets_blank(session->secrets, &failure->stack);
        spoor_secrets_blank(session->secrets, &failure->log);
    }
    return failures;
}

static void keep_failure(SpoorSession *session, SpoorFinding *failure, gint64 crash)
{
    if (g_hash_table_add(session->tally.crashes, g_memdup2(&crash, sizeof crash))) {
        g_autofree char *title = spoor_finding_title(failure);
        spoor_session_say(session, "crash %" G_GINT64_FORMAT " at step %d: %s", crash, session->tally.number,
                          title);
    }
    if (session->failures->len == FAILURES_KEPT)
        g_ptr_array_remove_index(session->failures, 0);
    g_ptr_array_add(session->failures, failure);
}

bool spoor_record_late_failures(SpoorSession *session, GPtrArray *failures, GError **error)
{
    while (failures->len > 0 && session->tally.number > 0) {
        gint64 crash = spoor_library_record_failure(session->library, session->run, session->tally.number,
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

static void follow_trail(GPtrArray *trail, const SpoorStep *step)
{
    guint position = 0;
    if (spoor_event_restarts(step->event))
        g_ptr_array_set_size(trail, 0);
    if (g_ptr_array_find_with_equal_func(trail, step->after->activity, g_str_equal, &position))
        g_ptr_array_set_size(trail, (int)position + 1);
    else
        g_ptr_array_add(trail, g_strdup(step->after->activity));
    if (trail->len > LONGEST_TRAIL)
        g_ptr_array_remove_index(trail, 0);
}

static void count(SpoorTally *tally, SpoorStep *step)
{
    const SpoorEvent *event = step->event;
    step->number = ++tally->number;
    tally->steps += spoor_event_counts(event);
    if (spoor_event_restarts(event)) {
        tally->mark = tally->launch = step->number;
        tally->steps_at_mark = tally->steps;
    }
    bool by_tester = event->hints.chooser == SPOOR_BY_TESTER || event->hints.chooser == SPOOR_BY_HAND;
    if (by_tester && event->verb != SPOOR_VERB_LAUNCH) {
        if (tally->takeover_first == 0 || tally->takeover_last != step->number - 1)
            tally->takeover_first = step->number;
        tally->takeover_last = step->number;
    }
    if (!step->ends_in_app)
        return;
    guint64 state = spoor_screen_state(step->after);
    step->new_screen = g_hash_table_add(tally->states, g_memdup2(&state, sizeof state));
    step->new_activity = *step->after->activity != '\0' &&
                         g_hash_table_add(tally->activities, g_strdup(step->after->activity));
    if (step->new_screen)
        tally->steps_at_progress = tally->steps;
    follow_trail(tally->trail, step);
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
    count(&session->tally, step);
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
                     spoor_library_find_crash(session->library, session->app->package, failure->signature));
    }
    return true;
}
