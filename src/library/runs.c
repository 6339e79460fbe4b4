/* Reading runs and their steps back. */
#include "library/runs.h"

#include "base/limits.h"
#include "library/findings.h"
#include "library/schema.h"
#include "library/stored.h"

#define SELECT_RUNS \
    "SELECT id, package, build, device, driver, kind, seed, started, duration_ms, steps," \
    " last_number, (SELECT count(DISTINCT coalesce(joined, id)) FROM page_visits JOIN pages ON id = page" \
    " WHERE run = runs.id), (SELECT count(*) FROM visits WHERE run = runs.id), screens," \
    " (SELECT count(DISTINCT finding) FROM occurrences o JOIN findings f ON f.id = finding" \
    " WHERE o.run = runs.id AND fatal), ending, key, is_foreign, reset FROM runs "

static const SpoorField run_fields[] =
    FIELDS(FIELD(SpoorRun, id), FIELD(SpoorRun, package), FIELD(SpoorRun, build), FIELD(SpoorRun, device),
           FIELD(SpoorRun, driver), FIELD(SpoorRun, kind), FIELD(SpoorRun, seed), FIELD(SpoorRun, started),
           FIELD(SpoorRun, duration_ms), FIELD(SpoorRun, steps), FIELD(SpoorRun, last_number),
           FIELD(SpoorRun, pages), FIELD(SpoorRun, activities), FIELD(SpoorRun, screens),
           FIELD(SpoorRun, crashes), FIELD(SpoorRun, ending), FIELD(SpoorRun, key), FIELD(SpoorRun, foreign));

static SpoorRun *read_run(SpoorRows *rows)
{
    SpoorRun *run = spoor_rows_record(rows, sizeof(SpoorRun), run_fields);
    spoor_reset_parse(spoor_rows_peek(rows), &run->reset);
    return run;
}

GPtrArray *spoor_library_runs(SpoorLibrary *library, const char *package, int limit, GError **error)
{
    GPtrArray *runs = g_ptr_array_new_with_free_func(g_free);
    g_auto(SpoorRows) rows =
        spoor_db_query(library, SELECT_RUNS "WHERE ?1 IS NULL OR package = ?1 ORDER BY id DESC LIMIT ?2",
                       WITH(TEXT(package), INT(limit > 0 ? limit : -1)));
    while (spoor_rows_next(&rows))
        g_ptr_array_add(runs, read_run(&rows));
    return spoor_db_checked(library, runs, error);
}

SpoorRun *spoor_library_run(SpoorLibrary *library, gint64 id, GError **error)
{
    g_auto(SpoorRows) rows = spoor_db_query(library, SELECT_RUNS "WHERE id = ?", WITH(INT(id)));
    if (spoor_rows_next(&rows))
        return read_run(&rows);
    if (spoor_db_check(library, error))
        spoor_fail(error, SPOOR_ERROR_INPUT, "there is no run %" G_GINT64_FORMAT "; `spoor runs` lists them",
                   id);
    return NULL;
}

gint64 spoor_library_find_run(SpoorLibrary *library, const char *key)
{
    return spoor_db_look_up(library, "SELECT id FROM runs WHERE key = ?", WITH(TEXT(key)));
}

static GPtrArray *read_steps(SpoorLibrary *library, const char *sql, const SpoorValue *values, GError **error)
{
    GPtrArray *steps = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_step_unref);
    g_auto(SpoorRows) rows = spoor_db_query(library, sql, values);
    SpoorStep *step = NULL;
    while (spoor_rows_next(&rows) && (step = spoor_rows_step(&rows)) != NULL)
        g_ptr_array_add(steps, step);
    return spoor_db_checked(library, steps, error);
}

GPtrArray *spoor_library_steps(SpoorLibrary *library, gint64 run, int first, int last, GError **error)
{
    return read_steps(library,
                      "SELECT" STEP_COLUMNS "FROM steps t" STEP_JOINS
                      "WHERE t.run = ? AND t.number BETWEEN ? AND ? ORDER BY t.number",
                      WITH(INT(run), INT(first), INT(last)), error);
}

GPtrArray *spoor_library_notable_steps(SpoorLibrary *library, gint64 run, GError **error)
{
    return read_steps(library,
                      "SELECT" STEP_COLUMNS "FROM steps t INDEXED BY notable_steps" STEP_JOINS
                      "WHERE t.run = ? AND " NOTABLE_STEP " ORDER BY t.number",
                      WITH(INT(run)), error);
}

static bool check_range(const SpoorRun *run, int first, int last, GError **error)
{
    if (run->last_number == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "run %" G_GINT64_FORMAT " has no steps", run->id);
    if (first < 1 || first > last || last > run->last_number)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "run %" G_GINT64_FORMAT " has steps 1-%d, not %d-%d",
                          run->id, run->last_number, first, last);
    if (last - first >= SPOOR_MAX_PATH_STEPS)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "a path holds at most %d steps; take a part of the run, as in run:%" G_GINT64_FORMAT
                          ":%d-%d",
                          SPOOR_MAX_PATH_STEPS, run->id, last - SPOOR_MAX_PATH_STEPS + 1, last);
    return true;
}

static SpoorReset reset_before(SpoorLibrary *library, const SpoorRun *run, int number)
{
    const SpoorValue *step = WITH(INT(run->id), INT(number));
    if (spoor_db_int(library, "SELECT clears FROM steps WHERE run = ? AND number = ?", step))
        return SPOOR_RESET_CLEAR;
    if (number == 1)
        return run->reset;
    bool restarts = spoor_db_int(library, "SELECT restarts FROM steps WHERE run = ? AND number = ?", step);
    return restarts ? SPOOR_RESET_RESTART : SPOOR_RESET_NONE;
}

SpoorPath *spoor_library_cut(SpoorLibrary *library, gint64 run, int first, int last, GError **error)
{
    g_autoptr(SpoorRun) found = spoor_library_run(library, run, error);
    if (found == NULL || !check_range(found, first, last, error))
        return NULL;
    g_autoptr(SpoorPath) path = spoor_path_new(found->package, reset_before(library, found, first));
    path->foreign = found->foreign;
    g_autoptr(GPtrArray) steps = spoor_library_steps(library, run, first, last, error);
    if (steps == NULL)
        return NULL;
    if ((int)steps->len <= last - first)
        return spoor_fail_null(
            error, SPOOR_ERROR_INPUT,
            "run %" G_GINT64_FORMAT
            " came from a damaged library, and lacks some of those steps; take another part of it",
            run);
    gint64 last_crash = 0;
    for (guint i = 0; i < steps->len; i++) {
        SpoorStep *step = steps->pdata[i];
        g_ptr_array_add(path->events, g_steal_pointer(&step->event));
        last_crash = step->crash;
    }
    if (last_crash != 0) {
        g_autoptr(SpoorFindingRecord) crash = spoor_library_finding(library, last_crash, error);
        if (crash == NULL)
            return NULL;
        spoor_path_expect(path, crash->finding);
    }
    return g_steal_pointer(&path);
}

char **spoor_library_lines_with_text(SpoorLibrary *library)
{
    g_autoptr(GString) verbs = g_string_new(" ");
    for (SpoorVerb verb = 0; verb < SPOOR_VERB_COUNT; verb++)
        if (verb == SPOOR_VERB_TYPE || spoor_verb_spec(verb)->intervention)
            g_string_append_printf(verbs, "%s ", spoor_verb_spec(verb)->name);
    return spoor_db_texts(
        library,
        "SELECT DISTINCT substr(text, 1, instr(text || char(10), char(10)) - 1) FROM phrases"
        " WHERE instr(text, ' ') > 0 AND instr(?, ' ' || substr(text, 1, instr(text, ' ')))",
        WITH(TEXT(verbs->str)));
}

bool spoor_library_knows_device(SpoorLibrary *library, const char *serial)
{
    return spoor_db_look_up(library, "SELECT 1 FROM runs WHERE device = ? AND NOT is_foreign",
                            WITH(TEXT(serial)));
}

bool spoor_library_put_attachment(SpoorLibrary *library, gint64 run, const char *name, GBytes *data,
                                  GError **error)
{
    return spoor_db_write(library, "INSERT OR REPLACE INTO attachments VALUES (?, ?, ?)",
                          WITH(INT(run), TEXT(name), BLOB(data)), error);
}

GBytes *spoor_library_attachment(SpoorLibrary *library, gint64 run, const char *name)
{
    GBytes *data = spoor_db_bytes(library, "SELECT data FROM attachments WHERE run = ? AND name = ?",
                                  WITH(INT(run), TEXT(name)));
    spoor_db_check(library, NULL);
    return data;
}

bool spoor_library_attach_text(SpoorLibrary *library, gint64 run, const char *name, const char *text,
                               GError **error)
{
    g_autoptr(GBytes) data = g_bytes_new_static(text, strlen(text));
    return *text == '\0' || spoor_library_put_attachment(library, run, name, data, error);
}

char *spoor_library_attached_text(SpoorLibrary *library, gint64 run, const char *name)
{
    return spoor_db_text(library, "SELECT data FROM attachments WHERE run = ? AND name = ?",
                         WITH(INT(run), TEXT(name)));
}
