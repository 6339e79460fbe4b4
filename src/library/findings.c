#include "library/findings.h"

#include "android/crash_report.h"
#include "base/limits.h"
#include "library/expand.h"
#include "library/stored.h"

#define SELECT_CRASHES \
    "SELECT id, package, max(found, 1), replayed, first_build, last_build, first_seen, last_seen, run," \
    " number, coalesce(iif(verified, path_steps, run_steps), path_steps, -1), verified, attempts, matched," \
    " known, kind, process, activity, exception, root_cause, message, frame, stack, log, signature" \
    " FROM crashes "

void spoor_finding_record_free(SpoorFindingRecord *crash)
{
    if (crash == NULL)
        return;
    g_free(crash->package);
    spoor_finding_free(crash->finding);
    g_free(crash->first_build);
    g_free(crash->last_build);
    g_free(crash);
}

static SpoorFinding *read_failure(SpoorRows *rows)
{
    SpoorFinding *failure = g_new0(SpoorFinding, 1);
    failure->kind = spoor_rows_copy(rows);
    failure->fatal = true;
    char **texts[] = {&failure->crash.process,    &failure->activity, &failure->crash.exception,
                      &failure->crash.root_cause, &failure->message,  &failure->crash.frame,
                      &failure->details,          &failure->log,      &failure->signature};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = spoor_rows_copy(rows);
    failure->title = spoor_failure_title(failure);
    return failure;
}

static SpoorFindingRecord *read_crash(SpoorRows *rows)
{
    SpoorFindingRecord *crash = g_new0(SpoorFindingRecord, 1);
    crash->id = spoor_rows_int(rows);
    crash->package = spoor_rows_copy(rows);
    crash->count = (int)spoor_rows_int(rows);
    crash->replayed = (int)spoor_rows_int(rows);
    crash->first_build = spoor_rows_copy(rows);
    crash->last_build = spoor_rows_copy(rows);
    crash->first_seen = spoor_rows_int(rows);
    crash->last_seen = spoor_rows_int(rows);
    crash->run = spoor_rows_int(rows);
    crash->number = (int)spoor_rows_int(rows);
    crash->steps = (int)spoor_rows_int(rows);
    crash->verified = spoor_rows_int(rows);
    crash->attempts = (int)spoor_rows_int(rows);
    crash->matched = (int)spoor_rows_int(rows);
    crash->known = spoor_rows_int(rows);
    crash->finding = read_failure(rows);
    return crash;
}

GPtrArray *spoor_library_findings(SpoorLibrary *library, const char *package, gint64 run, GError **error)
{
    GPtrArray *crashes = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_record_free);
    g_auto(SpoorRows) rows = spoor_db_query(
        library,
        SELECT_CRASHES "WHERE (?1 IS NULL OR package = ?1)"
                       " AND (?2 = 0 OR id IN (SELECT crash FROM occurrences WHERE run = ?2)) ORDER BY id",
        WITH(TEXT(package), INT(run)));
    while (spoor_rows_next(&rows))
        g_ptr_array_add(crashes, read_crash(&rows));
    return spoor_db_checked(library, crashes, error);
}

GPtrArray *spoor_library_crashes(SpoorLibrary *library, const char *package, gint64 run, GError **error)
{
    GPtrArray *records = spoor_library_findings(library, package, run, error);
    for (guint i = records != NULL ? records->len : 0; i-- > 0;)
        if (!spoor_finding_is_crash(((const SpoorFindingRecord *)records->pdata[i])->finding))
            g_ptr_array_remove_index(records, i);
    return records;
}

static bool no_such_crash(gint64 id, GError **error)
{
    return spoor_fail(error, SPOOR_ERROR_INPUT,
                      "there is no crash %" G_GINT64_FORMAT "; `spoor crashes` lists them", id);
}

SpoorFindingRecord *spoor_library_finding(SpoorLibrary *library, gint64 id, GError **error)
{
    g_auto(SpoorRows) rows = spoor_db_query(library, SELECT_CRASHES "WHERE id = ?", WITH(INT(id)));
    if (spoor_rows_next(&rows))
        return read_crash(&rows);
    if (spoor_db_check(library, error))
        no_such_crash(id, error);
    return NULL;
}

gint64 spoor_library_finding_id(SpoorLibrary *library, const char *package, const char *signature)
{
    gint64 id = spoor_db_int(library, "SELECT id FROM crashes WHERE package = ? AND signature = ?",
                             WITH(TEXT(package), TEXT(signature)));
    return spoor_db_check(library, NULL) ? id : 0;
}

static SpoorPath *stored_path(SpoorLibrary *library, gint64 id, GError **error)
{
    g_auto(SpoorRows) rows =
        spoor_db_query(library, "SELECT path, path_is_foreign FROM crashes WHERE id = ?", WITH(INT(id)));
    SpoorPath *path = spoor_rows_next(&rows) ? spoor_rows_path(&rows) : NULL;
    spoor_db_check(library, error);
    return path;
}

/* Where that is longer than a path may be, it starts at the earliest launch that fits. */
static SpoorPath *recorded_path(SpoorLibrary *library, const SpoorFindingRecord *crash, GError **error)
{
    gint64 first = spoor_db_origin(library, crash->run, crash->number);
    if (crash->number - first >= SPOOR_MAX_PATH_STEPS)
        first = spoor_db_int(library,
                             "SELECT coalesce(min(number), ?2) FROM steps"
                             " WHERE run = ?1 AND number BETWEEN ?2 AND ?3 AND flags & ?4",
                             WITH(INT(crash->run), INT(crash->number - SPOOR_MAX_PATH_STEPS + 1),
                                  INT(crash->number), INT(SPOOR_STEP_RESTARTS)));
    return spoor_library_cut(library, crash->run, (int)first, crash->number, error);
}

SpoorPath *spoor_library_finding_path(SpoorLibrary *library, gint64 id, GError **error)
{
    g_autoptr(SpoorFindingRecord) crash = spoor_library_finding(library, id, error);
    if (crash == NULL)
        return NULL;
    if (crash->steps < 0) {
        spoor_fail(error, SPOOR_ERROR_INPUT,
                   "crash %" G_GINT64_FORMAT
                   " has no steps: it is known from a log alone. It gets them once a run "
                   "meets it",
                   id);
        return NULL;
    }
    SpoorPath *path = crash->verified || crash->run == 0 ? stored_path(library, id, error)
                                                         : recorded_path(library, crash, error);
    if (path != NULL)
        spoor_path_expect(path, crash->finding);
    return path;
}

void spoor_db_offer_crash_path(SpoorLibrary *library, gint64 crash, const SpoorPath *path, bool verified)
{
    g_autofree char *text = spoor_path_format(path, true);
    /* A path that starts on whatever the screen shows displaces none of its rank, however short it is. One
     * that has stopped reproducing gives way to any that does. A rate belongs to the path that it was
     * measured on. */
    spoor_db_run(library,
                 "UPDATE crashes SET path = ?2, path_steps = ?3, path_is_foreign = ?4, verified = ?5,"
                 " attempts = iif(path_steps <> ?3, 0, attempts),"
                 " matched = iif(path_steps <> ?3, 0, matched) WHERE id = ?1"
                 " AND (path IS NULL OR ?5 > verified OR (?5 AND ?6 AND attempts > 0 AND matched = 0)"
                 " OR (?5 = verified AND ?6 AND ?3 < path_steps + NOT ?4))",
                 WITH(INT(crash), TEXT(text), INT(spoor_path_length(path)), INT(path->foreign), INT(verified),
                      INT(path->reset != SPOOR_RESET_NONE)));
}

bool spoor_library_verify_finding(SpoorLibrary *library, gint64 id, const SpoorPath *path, GError **error)
{
    /* The copy must mean the same whatever becomes of the paths that it includes. */
    g_autoptr(SpoorPath) whole = spoor_expand_path(library, path, error);
    if (whole == NULL)
        return false;
    g_clear_pointer(&whole->name, g_free);
    spoor_db_offer_crash_path(library, id, whole, true);
    return spoor_db_check(library, error);
}

bool spoor_library_mark_known(SpoorLibrary *library, gint64 id, bool known, GError **error)
{
    int changed =
        spoor_db_run(library, "UPDATE crashes SET known = ? WHERE id = ?", WITH(INT(known), INT(id)));
    return spoor_db_check(library, error) && (changed > 0 || no_such_crash(id, error));
}
