/* Writing a run as it happens. Totals are kept along the way, so that no listing has to read its steps. */
#include <string.h>

#include "library/stored.h"

gint64 spoor_library_begin_run(SpoorLibrary *library, const SpoorRun *run, const char *const *declared,
                               GError **error)
{
    g_autofree char *key = run->key != NULL ? g_strdup(run->key) : g_uuid_string_random();
    gint64 now = spoor_db_now();
    spoor_library_begin(library);
    gint64 id = spoor_db_insert(library,
                                "INSERT INTO runs (key, package, build, device, driver,"
                                " kind, seed, reset, is_foreign, started, updated)"
                                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                                WITH(TEXT(key), TEXT(run->package), TEXT(run->build), TEXT(run->device),
                                     TEXT(run->driver), TEXT(run->kind), INT(run->seed),
                                     TEXT(spoor_reset_name(run->reset)),
                                     INT(run->foreign || g_strcmp0(run->kind, "import") == 0),
                                     INT(run->started != 0 ? run->started : now), INT(now)));
    if (declared != NULL && declared[0] != NULL) {
        g_autofree char *activities = g_strjoinv("\n", (char **)declared);
        spoor_db_run(library, "INSERT OR REPLACE INTO builds VALUES (?, coalesce(?, ''), ?)",
                     WITH(TEXT(run->package), TEXT(run->build), TEXT(activities)));
    }
    return spoor_library_finish(library, true, error) ? id : 0;
}

/* NULL for an activity that is unknown or not the app's. */
static const char *own_activity(const SpoorSighting *sighting, bool in_app)
{
    return in_app && sighting->activity != NULL && *sighting->activity != '\0' ? sighting->activity : NULL;
}

static void note_visit(SpoorLibrary *library, const SpoorStep *step, const char *activity, gint64 at_ms)
{
    if (activity != NULL)
        spoor_db_run(
            library,
            "INSERT OR IGNORE INTO visits (run, activity, first_ms, first_number) VALUES (?, ?, ?, ?)",
            WITH(INT(step->run), TEXT(activity), INT(at_ms), INT(step->number)));
}

static void note_activities(SpoorLibrary *library, const SpoorStep *step, gint64 since_ms, bool starts_in_app)
{
    const SpoorHints *hints = &step->event->hints;
    bool launches = step->event->verb == SPOOR_VERB_LAUNCH;
    /* Before a launch, the screen may be left over from before the run. */
    const char *from = launches ? NULL : own_activity(&hints->before, starts_in_app);
    const char *to = own_activity(&hints->after, step->ends_in_app);
    gint64 ended_ms = step->started_ms + step->duration_ms;
    note_visit(library, step, from, step->started_ms);
    note_visit(library, step, to, ended_ms);
    /* The time since the step before belongs to the activity where this one was taken. */
    spoor_db_run(
        library,
        "UPDATE visits SET steps = steps + ?3, time_ms = time_ms + ?4 WHERE run = ?1 AND activity = ?2",
        WITH(INT(step->run), TEXT(launches ? to : from), INT(spoor_event_counts(step->event)),
             INT(MAX(0, ended_ms - since_ms))));
}

static void note_page_visit(SpoorLibrary *library, const SpoorStep *step, bool at_end)
{
    gint64 page = at_end ? step->page : step->from_page;
    if (page != 0)
        spoor_db_run(library,
                     "INSERT INTO page_visits (run, page, first_ms, first_number, ends_there)"
                     " VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET visits = visits + 1 WHERE ?5",
                     WITH(INT(step->run), INT(page), INT(step->started_ms + (at_end ? step->duration_ms : 0)),
                          INT(step->number), INT(at_end)));
}

void spoor_db_note_pages(SpoorLibrary *library, const SpoorStep *step, gint64 event, gint64 since_ms)
{
    const SpoorFingerprint *seen = &step->event->hints.widget;
    bool moves = step->page != step->from_page;
    note_page_visit(library, step, false);
    if (moves)
        note_page_visit(library, step, true);
    spoor_db_run(library,
                 "UPDATE page_visits SET scrolls = scrolls + ?, steps = steps + ?, time_ms = time_ms + ?"
                 " WHERE run = ? AND page = ?",
                 WITH(INT(step->event->verb == SPOOR_VERB_SCROLL), INT(spoor_event_counts(step->event)),
                      INT(MAX(0, step->started_ms + step->duration_ms - since_ms)), INT(step->run),
                      INT(step->event->verb == SPOOR_VERB_LAUNCH ? step->page : step->from_page)));
    if (moves && step->from_page != 0 && step->page != 0 && step->event->hints.effect != SPOOR_EFFECT_FAILURE)
        spoor_db_run(library,
                     "INSERT INTO links VALUES (?, ?, ?, 1, substr(nullif(?, ''), 1, ?))"
                     " ON CONFLICT DO UPDATE SET count = count + 1",
                     WITH(INT(step->from_page), INT(step->page), INT(event),
                          TEXT(seen->label != NULL && *seen->label != '\0' ? seen->label : seen->id),
                          INT(MAX_LABEL_CHARS)));
}

bool spoor_step_is_by_person(const SpoorStep *step)
{
    SpoorChooser chooser = step->event->hints.chooser;
    return chooser == SPOOR_BY_TESTER || chooser == SPOOR_BY_HAND || chooser == SPOOR_BY_RULE ||
           chooser == SPOOR_BY_AGENT;
}

SpoorStoredEvent spoor_db_append_step(SpoorLibrary *library, const SpoorStep *step, bool starts_in_app)
{
    SpoorStoredEvent stored = spoor_db_event(library, step->event);
    gint64 reason = spoor_db_phrase(library, step->reason);
    gint64 since_ms =
        spoor_db_int(library, "SELECT duration_ms FROM runs WHERE id = ?", WITH(INT(step->run)));
    note_activities(library, step, since_ms, starts_in_app);
    spoor_db_note_pages(library, step, stored.event, since_ms);
    spoor_db_run(
        library,
        "UPDATE runs SET steps = steps + ?, screens = screens + ?, last_number = max(last_number, ?),"
        " duration_ms = max(duration_ms, ?), updated = ? WHERE id = ?",
        WITH(INT(spoor_event_counts(step->event)), INT(step->new_screen), INT(step->number),
             INT(step->started_ms + step->duration_ms), INT(spoor_db_now()), INT(step->run)));
    SpoorChooser chooser = step->event->hints.chooser;
    spoor_db_run(library,
                 "INSERT INTO steps (run, number, event, before, after, reaction_ms, delay_ms, reason,"
                 " started_ms, duration_ms, new_activity, new_screen, by_person, by_replay, starts_in_app,"
                 " ends_in_app, restarts, clears, from_page, page, new_page, new_code, counted)"
                 " VALUES (?1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,"
                 " ?, ?, ?, ?, ?, (SELECT steps FROM runs WHERE id = ?1))",
                 WITH(INT(step->run), INT(step->number), EVENT_VALUES(stored), ID(reason),
                      INT(step->started_ms), INT(step->duration_ms), INT(step->new_activity),
                      INT(step->new_screen), INT(spoor_step_is_by_person(step)),
                      INT(chooser == SPOOR_BY_REPLAY), INT(starts_in_app), INT(step->ends_in_app),
                      INT(spoor_event_restarts(step->event)), INT(spoor_event_clears_data(step->event)),
                      ID(step->from_page), ID(step->page), INT(step->new_page), INT(step->new_code)));
    return stored;
}

static bool starts_in(SpoorLibrary *library, const char *package, const SpoorStep *step)
{
    if (step->before != NULL && *step->before->package != '\0')
        return strcmp(step->before->package, package) == 0;
    return spoor_db_int(library, "SELECT 1 FROM visits WHERE run = ? AND activity = ?",
                        WITH(INT(step->run), TEXT(step->event->hints.before.activity))) != 0;
}

static bool no_such_run(SpoorLibrary *library, gint64 run, GError **error)
{
    return spoor_fail(error, SPOOR_ERROR_LIBRARY, "run %" G_GINT64_FORMAT " is no longer in the library %s",
                      run, library->filename);
}

static bool store_step(SpoorLibrary *library, SpoorStep *step, const SpoorEdge *edge,
                       const GPtrArray *findings, GError **error)
{
    g_autofree char *package =
        spoor_db_text(library, "SELECT package FROM runs WHERE id = ?", WITH(INT(step->run)));
    if (package == NULL)
        return no_such_run(library, step->run, error);
    spoor_db_keep_screen(library, step->before);
    spoor_db_keep_screen(library, step->after);
    SpoorStoredEvent event = spoor_db_append_step(library, step, starts_in(library, package, step));
    spoor_db_note_widgets(library, step);
    if (edge != NULL)
        spoor_db_add_edge(library, package, edge,
                          edge->event == step->event ? event : spoor_db_event(library, edge->event));
    for (guint i = 0; findings != NULL && i < findings->len; i++) {
        SpoorFinding *finding = findings->pdata[i];
        gint64 id = spoor_db_add_step_finding(library, step->run, step->number, finding);
        if (finding->fatal && step->crash == 0)
            step->crash = id;
    }
    return true;
}

bool spoor_library_record_step(SpoorLibrary *library, SpoorStep *step, const SpoorEdge *edge,
                               const GPtrArray *findings, GError **error)
{
    spoor_library_begin(library);
    return spoor_library_finish(library, store_step(library, step, edge, findings, error), error);
}

gint64 spoor_library_record_finding(SpoorLibrary *library, gint64 run, int number, SpoorFinding *finding,
                                    GError **error)
{
    spoor_library_begin(library);
    gint64 id = spoor_db_add_step_finding(library, run, number, finding);
    if (id == 0)
        no_such_run(library, run, error);
    return spoor_library_finish(library, id != 0, error) ? id : 0;
}

bool spoor_library_end_run(SpoorLibrary *library, gint64 run, const char *ending, GError **error)
{
    return spoor_db_write(library, "UPDATE runs SET ending = ? WHERE id = ?", WITH(TEXT(ending), INT(run)),
                          error);
}
