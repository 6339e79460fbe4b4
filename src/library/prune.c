#include "library/prune.h"

#include "library/stored.h"

enum {
    DAY = 24 * 60 * 60
};

SpoorRunNeed spoor_library_run_need(SpoorLibrary *library, gint64 run)
{
    const SpoorValue *values = WITH(INT(run), INT(spoor_db_now() - DAY));
    bool live = spoor_db_int(
        library, "SELECT 1 FROM runs WHERE id = ? AND ending IS NULL AND NOT is_foreign AND updated > ?",
        values);
    bool holds_crash = spoor_db_int(library, "SELECT 1 FROM crashes WHERE run = ?", values);
    if (!spoor_db_check(library, NULL) || live)
        return SPOOR_RUN_LIVE;
    return holds_crash ? SPOOR_RUN_HOLDS_CRASH : SPOOR_RUN_SPARE;
}

static void remove_run(SpoorLibrary *library, gint64 run)
{
    static const char *const statements[] = {
        "DELETE FROM steps WHERE run = ?",
        "DELETE FROM visits WHERE run = ?",
        "DELETE FROM attachments WHERE run = ?",
        "UPDATE occurrences SET run = 0 WHERE run = ?",
        "UPDATE places SET run = 0, number = 0 WHERE run = ?",
        "DELETE FROM runs WHERE id = ?",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(statements); i++)
        spoor_db_run(library, statements[i], WITH(INT(run)));
}

/* Paths that undo could bring back count too. */
static void list_screens_of_paths(SpoorLibrary *library)
{
    g_auto(SpoorRows) rows =
        spoor_db_query(library,
                       "SELECT text, 0 FROM paths"
                       " UNION ALL SELECT text, 0 FROM former_paths WHERE text IS NOT NULL"
                       " UNION ALL SELECT path, 0 FROM crashes WHERE path IS NOT NULL",
                       NULL);
    while (spoor_rows_next(&rows)) {
        g_autoptr(SpoorPath) path = spoor_rows_path(&rows);
        for (guint i = 0; path != NULL && i < path->events->len; i++) {
            const SpoorHints *hints = &((const SpoorEvent *)path->events->pdata[i])->hints;
            spoor_db_run(library, "INSERT OR IGNORE INTO temp.shown VALUES (?), (?)",
                         WITH(INT(hints->before.digest), INT(hints->after.digest)));
        }
    }
}

static void remove_unused(SpoorLibrary *library)
{
    spoor_db_script(
        library, "CREATE TEMP TABLE shown (digest INTEGER PRIMARY KEY);"
                 "CREATE TEMP TABLE passed AS SELECT before AS id FROM steps UNION SELECT after FROM steps;"
                 "INSERT OR IGNORE INTO temp.shown SELECT digest FROM sightings WHERE id IN temp.passed");
    list_screens_of_paths(library);
    spoor_db_script(
        library, "DELETE FROM screens WHERE digest NOT IN temp.shown;"
                 "DELETE FROM sightings WHERE id NOT IN temp.passed"
                 " AND id NOT IN (SELECT before FROM edges UNION SELECT after FROM edges);"
                 "DELETE FROM phrases WHERE id NOT IN (SELECT event FROM steps UNION SELECT reason FROM steps"
                 " UNION SELECT event FROM edges UNION SELECT event FROM links);"
                 "DROP TABLE temp.shown; DROP TABLE temp.passed");
}

bool spoor_library_prune(SpoorLibrary *library, const GArray *runs, GError **error)
{
    spoor_library_begin(library);
    for (guint i = 0; i < runs->len; i++)
        if (spoor_library_run_need(library, g_array_index(runs, gint64, i)) == SPOOR_RUN_SPARE)
            remove_run(library, g_array_index(runs, gint64, i));
    remove_unused(library);
    if (!spoor_library_finish(library, true, error))
        return false;
    /* This needs room for a second copy. Without it, the space is still used again by later runs. */
    spoor_db_script(library, "VACUUM");
    spoor_db_check(library, NULL);
    return true;
}
