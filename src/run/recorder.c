#include "run/recorder.h"

#include "library/findings.h"
#include "library/runs.h"
#include "run/agent.h"
#include "screen/activity.h"

enum {
    LOG_LINES_KEPT = 100
};

void spoor_recorder_init(SpoorRecorder *recorder, SpoorSession *session, const SpoorFrontEnd *front_end)
{
    *recorder = (SpoorRecorder){
        .session = session,
        .front_end = front_end,
        .findings = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_free),
    };
    spoor_tally_init(&recorder->tally);
}

void spoor_recorder_clear(SpoorRecorder *recorder)
{
    spoor_tally_clear(&recorder->tally);
    g_clear_pointer(&recorder->last_step, spoor_step_unref);
    g_ptr_array_unref(recorder->findings);
    g_queue_clear_full(&recorder->log, g_free);
}

static bool keep_origins(const SpoorRecorder *recorder, const SpoorApk *apk, GError **error)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; apk != NULL && apk->activities[i] != NULL; i++) {
        g_autofree char *origin = spoor_apk_opens_from(apk, apk->activities[i]);
        if (origin != NULL)
            g_string_append_printf(lines, "%s\t%s\n", apk->activities[i], origin);
    }
    return spoor_library_attach_text(spoor_session_library(recorder->session), recorder->run,
                                     SPOOR_ATTACHED_ORIGINS, lines->str, error);
}

bool spoor_recorder_begin_run(SpoorRecorder *recorder, const char *kind, GError **error)
{
    SpoorSession *session = recorder->session;
    const SpoorDeviceInfo *info = spoor_device_info(spoor_session_device(session));
    const SpoorApp *app = spoor_session_app(session);
    SpoorRun run = {
        .package = app->package,
        .build = app->build,
        .device = (char *)info->serial,
        .driver = (char *)info->driver,
        .kind = (char *)kind,
        .seed = spoor_session_options(session)->seed,
        .reset = spoor_session_options(session)->reset,
    };
    recorder->run = spoor_library_begin_run(spoor_session_library(session), &run,
                                            (const char *const *)app->activities, error);
    recorder->began_ms = recorder->sent_ms = spoor_session_now(session);
    return recorder->run != 0 && keep_origins(recorder, app->apk, error);
}

void spoor_recorder_start_step(SpoorRecorder *recorder, SpoorStep *step)
{
    gint64 now = spoor_session_now(recorder->session);
    step->started_ms = now - recorder->began_ms;
    step->event->hints.delay_ms = (int)MIN(now - recorder->sent_ms, G_MAXINT);
    recorder->sent_ms = now;
}

void spoor_recorder_show_log(SpoorRecorder *recorder)
{
    const SpoorFrontEnd *front_end = recorder->front_end;
    g_autoptr(GPtrArray) lines = spoor_device_take_log(spoor_session_device(recorder->session));
    for (guint i = 0; i < lines->len; i++) {
        if (front_end->log != NULL)
            spoor_secrets_blank(spoor_session_secrets(recorder->session), (char **)&lines->pdata[i]);
        g_queue_push_tail(&recorder->log, g_strdup(lines->pdata[i]));
        if (recorder->log.length > LOG_LINES_KEPT)
            g_free(g_queue_pop_head(&recorder->log));
    }
    if (front_end->log != NULL && lines->len > 0)
        front_end->log(lines, front_end->data);
}

/* A crash comes with its own. A finding that the library has already needs none. */
static void add_logs(SpoorRecorder *recorder, GPtrArray *findings)
{
    SpoorSession *session = recorder->session;
    spoor_recorder_show_log(recorder);
    for (guint i = 0; findings != NULL && i < findings->len; i++) {
        SpoorFinding *finding = findings->pdata[i];
        if (spoor_finding_is_crash(finding) ||
            spoor_library_finding_id(spoor_session_library(session), spoor_session_app(session)->package,
                                     finding->signature) != 0)
            continue;
        g_autoptr(GString) log = g_string_new(NULL);
        for (const GList *line = recorder->log.head; line != NULL; line = line->next)
            g_string_append_c(g_string_append(log, line->data), '\n');
        spoor_finding_set(&finding->log, log->str);
        spoor_secrets_blank(spoor_session_secrets(session), &finding->log);
    }
}

/* Takes the finding, which the library has under `id`. */
static void keep_finding(SpoorRecorder *recorder, SpoorFinding *finding, gint64 id)
{
    gint64 found_ms = spoor_session_now(recorder->session) - recorder->began_ms;
    if (spoor_tally_add_finding(&recorder->tally, finding, id, found_ms))
        spoor_session_say(recorder->session, "%s %" G_GINT64_FORMAT " at step %d: %s",
                          spoor_finding_noun(finding), id, recorder->tally.number, finding->title);
    /* A long run may have thousands, and the library has their logs. */
    spoor_finding_set(&finding->log, NULL);
    g_ptr_array_add(recorder->findings, finding);
}

/* A trial is no occurrence. Only a crash that the library has never had is stored, so that it is not lost. */
static bool keep_trial_findings(SpoorRecorder *recorder, GPtrArray *findings, GError **error)
{
    SpoorLibrary *library = spoor_session_library(recorder->session);
    const SpoorApp *app = spoor_session_app(recorder->session);
    while (findings != NULL && findings->len > 0) {
        SpoorFinding *finding = g_ptr_array_steal_index(findings, 0);
        g_ptr_array_add(recorder->findings, finding);
        if (!spoor_finding_is_crash(finding) ||
            spoor_library_finding_id(library, app->package, finding->signature) != 0)
            continue;
        gint64 id = spoor_library_import_finding(library, app->package, app->build, finding, NULL,
                                                 finding->signature, NULL, error);
        if (id == 0)
            return false;
        spoor_session_say(recorder->session, "crash %" G_GINT64_FORMAT " in a trial: %s", id, finding->title);
    }
    return true;
}

static void note_last_step(SpoorRecorder *recorder, SpoorStep *step)
{
    g_clear_pointer(&recorder->last_step, spoor_step_unref);
    recorder->last_step = spoor_step_ref(step);
    recorder->step_ended_ms = spoor_session_now(recorder->session);
    if (!spoor_event_only_looks(step->event) && step->event->verb != SPOOR_VERB_WAIT)
        recorder->acted_ms = recorder->step_ended_ms;
}

/* Its screens are kept, since it may become a step of a path. */
static bool add_trial_step(SpoorRecorder *recorder, SpoorStep *step, GPtrArray *findings, GError **error)
{
    spoor_recorder_show_log(recorder);
    note_last_step(recorder, step);
    return spoor_library_keep_screens(spoor_session_library(recorder->session), step, error) &&
           keep_trial_findings(recorder, findings, error);
}

/* The checks run before a step has its pages, so their titles name an activity. `findings` is nullable. */
static void name_pages(const SpoorRecorder *recorder, GPtrArray *findings, gint64 before, gint64 after)
{
    for (guint i = 0; findings != NULL && i < findings->len; i++) {
        SpoorFinding *finding = findings->pdata[i];
        gint64 id = strcmp(finding->kind, "freeze") == 0 ? before : after;
        g_autoptr(SpoorPageRecord) page =
            id != 0 && !finding->fatal
                ? spoor_library_page(spoor_session_library(recorder->session), id, NULL)
                : NULL;
        if (page == NULL || *page->activity == '\0')
            continue;
        g_autofree char *old = g_strconcat(" on ", spoor_activity_short(page->activity), NULL);
        g_autofree char *place = g_strconcat(" on ", page->name, NULL);
        g_autoptr(GString) title = g_string_new(finding->title);
        g_string_replace(title, old, place, 1);
        spoor_finding_set(&finding->title, title->str);
    }
}

bool spoor_recorder_add_late_findings(SpoorRecorder *recorder, GPtrArray *findings, GError **error)
{
    if (recorder->in_trials)
        return keep_trial_findings(recorder, findings, error);
    if (findings->len > 0) {
        add_logs(recorder, findings);
        name_pages(recorder, findings, 0, spoor_session_page(recorder->session, NULL));
    }
    while (findings->len > 0 && recorder->tally.number > 0) {
        gint64 id = spoor_library_record_finding(spoor_session_library(recorder->session), recorder->run,
                                                 recorder->tally.number, findings->pdata[0], error);
        if (id == 0)
            return false;
        keep_finding(recorder, g_ptr_array_steal_index(findings, 0), id);
    }
    return true;
}

bool spoor_recorder_add_step(SpoorRecorder *recorder, SpoorStep *step, const SpoorWidget *widget,
                             GPtrArray *findings, GError **error)
{
    SpoorSession *session = recorder->session;
    SpoorLibrary *library = spoor_session_library(session);
    step->run = recorder->run;
    if (!spoor_page_book_place_step(&recorder->pages, step, error))
        return false;
    name_pages(recorder, findings, step->from_page, step->page);
    spoor_tally_add_step(&recorder->tally, step);
    if (recorder->in_trials)
        return add_trial_step(recorder, step, findings, error);
    SpoorEdge edge = {0};
    bool has_edge =
        step->after != NULL && spoor_explorer_learn(spoor_session_explorer(session), step, widget, &edge);
    add_logs(recorder, findings);
    if (!spoor_library_record_step(library, step, has_edge ? &edge : NULL, findings, error))
        return false;
    note_last_step(recorder, step);
    if (recorder->front_end->step != NULL)
        recorder->front_end->step(step, recorder->front_end->data);
    const SpoorAgent *agent = spoor_session_agent(session);
    if (agent != NULL && agent->step != NULL)
        agent->step(step, agent->data);
    while (findings != NULL && findings->len > 0) {
        SpoorFinding *finding = g_ptr_array_steal_index(findings, 0);
        keep_finding(
            recorder, finding,
            spoor_library_finding_id(library, spoor_session_app(session)->package, finding->signature));
    }
    return true;
}
