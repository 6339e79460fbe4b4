/* Counting each time that a crash was met. */
#include "library/findings.h"
#include "library/stored.h"

gint64 spoor_db_crash(SpoorLibrary *library, const char *package, const SpoorFinding *failure)
{
    gint64 id = spoor_library_finding_id(library, package, failure->signature);
    if (id != 0)
        return id;
    return spoor_db_insert(
        library,
        "INSERT INTO crashes (package, signature, kind, process, activity, exception,"
        " root_cause, message, frame, stack, log) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        WITH(TEXT(package), TEXT(failure->signature), TEXT(failure->kind), TEXT(failure->crash.process),
             TEXT(failure->activity), TEXT(failure->crash.exception), TEXT(failure->crash.root_cause),
             TEXT(failure->message), TEXT(failure->crash.frame), TEXT(failure->details), TEXT(failure->log)));
}

gint64 spoor_db_step_flags(SpoorLibrary *library, gint64 run, int number)
{
    return spoor_db_int(library, "SELECT flags FROM steps WHERE run = ? AND number = ?",
                        WITH(INT(run), INT(number)));
}

int spoor_db_origin(SpoorLibrary *library, gint64 run, int number)
{
    const SpoorValue *values = WITH(INT(run), INT(number), INT(SPOOR_STEP_RESTARTS));
    gint64 origin = spoor_db_int(library,
                                 "SELECT max(number) FROM steps INDEXED BY clearing_steps WHERE run = ? AND "
                                 "number <= ? AND flags & 64",
                                 values);
    /* One run holds many attempts at replaying, and each begins with a launch. */
    if (origin == 0 && (spoor_db_step_flags(library, run, number) & SPOOR_STEP_REPLAYED) != 0)
        origin = spoor_db_int(
            library, "SELECT max(number) FROM steps WHERE run = ? AND number <= ? AND flags & ?", values);
    return (int)MAX(origin, 1);
}

static void tie_to_step(SpoorLibrary *library, const SpoorOccurrence *occurrence)
{
    const SpoorValue *values =
        WITH(INT(occurrence->crash), INT(occurrence->run), INT(occurrence->number),
             INT(spoor_db_origin(library, occurrence->run, occurrence->number)), TEXT(occurrence->key));
    spoor_db_run(library, "UPDATE occurrences SET run = ?2 WHERE crash = ?1 AND key = ?5", values);
    spoor_db_run(library, "UPDATE steps SET crash = ?1 WHERE run = ?2 AND number = ?3 AND crash = 0", values);
    spoor_db_run(
        library,
        "UPDATE crashes SET run = ?2, number = ?3, run_steps = walked FROM (SELECT counted -"
        " coalesce((SELECT counted FROM steps WHERE run = ?2 AND number = ?4 - 1), 0) AS walked"
        " FROM steps WHERE run = ?2 AND number = ?3) WHERE id = ?1 AND (run = 0 OR walked < run_steps)",
        values);
}

bool spoor_db_add_occurrence(SpoorLibrary *library, const SpoorOccurrence *occurrence)
{
    bool added =
        spoor_db_run(library, "INSERT OR IGNORE INTO occurrences VALUES (NULL, ?, ?, 0, ?, ?, ?, ?)",
                     WITH(INT(occurrence->crash), TEXT(occurrence->key), INT(occurrence->number),
                          INT(occurrence->in_replay), TEXT(occurrence->build), INT(occurrence->seen))) > 0;
    /* Replays are counted apart: they say how well it reproduces, not how often users would meet it. They do
     * show that a build still has it. */
    if (added)
        spoor_db_run(
            library,
            "UPDATE crashes SET found = found + NOT ?2, replayed = replayed + ?2,"
            " first_build = iif(?4 < first_seen, coalesce(?3, first_build), coalesce(first_build, ?3)),"
            " last_build = iif(?4 >= last_seen, coalesce(?3, last_build), coalesce(last_build, ?3)),"
            " first_seen = min(coalesce(first_seen, ?4), ?4), last_seen = max(coalesce(last_seen, ?4), ?4)"
            " WHERE id = ?1",
            WITH(INT(occurrence->crash), INT(occurrence->in_replay), TEXT(occurrence->build),
                 INT(occurrence->seen)));
    if (occurrence->run != 0)
        tie_to_step(library, occurrence);
    return added;
}

gint64 spoor_db_blame_step(SpoorLibrary *library, gint64 run, int number, const SpoorFinding *failure)
{
    g_auto(SpoorRows) rows = spoor_db_query(
        library, "SELECT package, key || ':' || ?2, kind = 'replay', build FROM runs WHERE id = ?1",
        WITH(INT(run), INT(number)));
    if (!spoor_rows_next(&rows))
        return 0;
    SpoorOccurrence occurrence = {.run = run, .number = number, .seen = spoor_db_now()};
    occurrence.crash = spoor_db_crash(library, spoor_rows_peek(&rows), failure);
    occurrence.key = spoor_rows_peek(&rows);
    occurrence.in_replay =
        spoor_rows_int(&rows) || (spoor_db_step_flags(library, run, number) & SPOOR_STEP_REPLAYED) != 0;
    occurrence.build = spoor_rows_peek(&rows);
    spoor_db_add_occurrence(library, &occurrence);
    return occurrence.crash;
}

gint64 spoor_library_import_finding(SpoorLibrary *library, const char *package, const char *build,
                                    const SpoorFinding *failure, const SpoorPath *path, const char *key,
                                    bool *added, GError **error)
{
    spoor_library_begin(library);
    SpoorOccurrence occurrence = {.crash = spoor_db_crash(library, package, failure),
                                  .key = key,
                                  .build = build,
                                  .seen = spoor_db_now()};
    bool is_new = spoor_db_add_occurrence(library, &occurrence);
    if (path != NULL) {
        SpoorPath foreign = *path;
        foreign.foreign = true;
        spoor_db_offer_crash_path(library, occurrence.crash, &foreign, false);
    }
    if (added != NULL)
        *added = is_new;
    return spoor_library_finish(library, true, error) ? occurrence.crash : 0;
}
