/* Counting each time that a finding was met. */
#include "library/findings.h"
#include "library/stored.h"

static bool is_replayed(SpoorLibrary *library, gint64 run, int number)
{
    return spoor_db_int(library, "SELECT by_replay FROM steps WHERE run = ? AND number = ?",
                        WITH(INT(run), INT(number)));
}

int spoor_db_origin(SpoorLibrary *library, gint64 run, int number)
{
    const SpoorValue *values = WITH(INT(run), INT(number));
    gint64 origin = spoor_db_int(
        library,
        "SELECT max(number) FROM steps INDEXED BY clearing_steps WHERE run = ? AND number <= ? AND clears",
        values);
    /* One run holds many attempts at replaying, and each begins with a launch. */
    if (origin == 0 && is_replayed(library, run, number))
        origin = spoor_db_int(
            library, "SELECT max(number) FROM steps WHERE run = ? AND number <= ? AND restarts", values);
    return (int)MAX(origin, 1);
}

/* The run's length up to and with this step. */
static gint64 counted_at(SpoorLibrary *library, gint64 run, int number)
{
    return spoor_db_int(library, "SELECT counted FROM steps WHERE run = ? AND number = ?",
                        WITH(INT(run), INT(number)));
}

static void tie_to_step(SpoorLibrary *library, const SpoorOccurrence *occurrence)
{
    gint64 run = occurrence->run;
    int origin = spoor_db_origin(library, run, occurrence->number);
    gint64 walked = counted_at(library, run, occurrence->number) - counted_at(library, run, origin - 1);
    const SpoorValue *values =
        WITH(INT(occurrence->finding), INT(run), INT(occurrence->number), INT(walked), TEXT(occurrence->key));
    spoor_db_run(library, "UPDATE occurrences SET run = ?2 WHERE finding = ?1 AND key = ?5", values);
    spoor_db_run(library,
                 "UPDATE steps SET crash = ?1 WHERE run = ?2 AND number = ?3 AND crash IS NULL"
                 " AND (SELECT fatal FROM findings WHERE id = ?1)",
                 values);
    spoor_db_run(library,
                 "UPDATE findings SET run = ?2, number = ?3, run_steps = ?4"
                 " WHERE id = ?1 AND (run IS NULL OR ?4 < run_steps)"
                 " AND EXISTS (SELECT * FROM steps WHERE run = ?2 AND number = ?3)",
                 values);
}

/* Replays are counted apart: they say how well it reproduces, not how often users would meet it. They do show
 * that a build still has it. */
static void count(SpoorLibrary *library, const SpoorOccurrence *occurrence)
{
    spoor_db_run(
        library,
        "UPDATE findings SET found = found + NOT ?2, replayed = replayed + ?2,"
        " first_build = iif(?4 < first_seen, coalesce(?3, first_build), coalesce(first_build, ?3)),"
        " last_build = iif(?4 >= last_seen, coalesce(?3, last_build), coalesce(last_build, ?3)),"
        " first_seen = min(coalesce(first_seen, ?4), ?4), last_seen = max(coalesce(last_seen, ?4), ?4)"
        " WHERE id = ?1",
        WITH(INT(occurrence->finding), INT(occurrence->in_replay), TEXT(occurrence->build),
             INT(occurrence->seen)));
}

bool spoor_db_add_occurrence(SpoorLibrary *library, const SpoorOccurrence *occurrence)
{
    bool added =
        spoor_db_run(library,
                     "INSERT OR IGNORE INTO occurrences (finding, key, number, in_replay, build, seen)"
                     " VALUES (?, ?, ?, ?, ?, ?)",
                     WITH(INT(occurrence->finding), TEXT(occurrence->key), ID(occurrence->number),
                          INT(occurrence->in_replay), TEXT(occurrence->build), INT(occurrence->seen))) > 0;
    if (added)
        count(library, occurrence);
    if (occurrence->run != 0)
        tie_to_step(library, occurrence);
    return added;
}

gint64 spoor_db_add_step_finding(SpoorLibrary *library, gint64 run, int number, SpoorFinding *finding)
{
    g_auto(SpoorRows) rows = spoor_db_query(
        library, "SELECT package, key || ':' || ?2, kind = 'replay', build FROM runs WHERE id = ?1",
        WITH(INT(run), INT(number)));
    if (!spoor_rows_next(&rows))
        return 0;
    SpoorOccurrence occurrence = {.run = run, .number = number, .seen = spoor_db_now()};
    occurrence.finding = spoor_db_keep_finding(library, spoor_rows_peek(&rows), finding);
    occurrence.key = spoor_rows_peek(&rows);
    occurrence.in_replay = spoor_rows_int(&rows) || is_replayed(library, run, number);
    occurrence.build = spoor_rows_peek(&rows);
    spoor_db_add_occurrence(library, &occurrence);
    return occurrence.finding;
}

gint64 spoor_library_import_finding(SpoorLibrary *library, const char *package, const char *build,
                                    SpoorFinding *finding, const SpoorPath *path, const char *key,
                                    bool *added, GError **error)
{
    spoor_library_begin(library);
    SpoorOccurrence occurrence = {.finding = spoor_db_keep_finding(library, package, finding),
                                  .key = key,
                                  .build = build,
                                  .seen = spoor_db_now()};
    bool is_new = spoor_db_add_occurrence(library, &occurrence);
    if (path != NULL) {
        SpoorPath foreign = *path;
        foreign.foreign = true;
        spoor_db_offer_finding_path(library, occurrence.finding, &foreign, false);
    }
    if (added != NULL)
        *added = is_new;
    return spoor_library_finish(library, true, error) ? occurrence.finding : 0;
}
