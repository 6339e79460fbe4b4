/* Removing runs, and whatever only they used. */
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
    bool holds_finding = spoor_db_int(library, "SELECT 1 FROM findings WHERE run = ?", values);
    if (!spoor_db_check(library, NULL) || live)
        return SPOOR_RUN_LIVE;
    return holds_finding ? SPOOR_RUN_HOLDS_FINDING : SPOOR_RUN_SPARE;
}

/* Paths that undo could bring back count too. */
static void list_screens_of_paths(SpoorLibrary *library)
{
    g_auto(SpoorRows) rows =
        spoor_db_query(library,
                       "SELECT text, false, NULL FROM paths"
                       " UNION ALL SELECT text, false, NULL FROM former_paths WHERE text IS NOT NULL"
                       " UNION ALL SELECT path, false, NULL FROM findings WHERE path IS NOT NULL",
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

/* NOT IN finds nothing if its list holds a NULL, so these lists have none. */
static void remove_unused(SpoorLibrary *library)
{
    spoor_db_script(library,
                    "CREATE TEMP TABLE shown (digest INTEGER PRIMARY KEY);"
                    "DELETE FROM sightings WHERE id NOT IN (SELECT before FROM (SELECT before FROM steps"
                    " UNION SELECT after FROM steps UNION SELECT before FROM edges"
                    " UNION SELECT after FROM edges) WHERE before IS NOT NULL);"
                    "INSERT OR IGNORE INTO temp.shown SELECT digest FROM sightings"
                    " UNION ALL SELECT digest FROM examples");
    list_screens_of_paths(library);
    spoor_db_script(library, "DELETE FROM screens WHERE digest NOT IN temp.shown;"
                             "DELETE FROM phrases WHERE id NOT IN (SELECT event FROM steps"
                             " UNION SELECT reason FROM steps WHERE reason IS NOT NULL"
                             " UNION SELECT event FROM edges UNION SELECT event FROM links);"
                             "DELETE FROM pictures WHERE subject LIKE 'note:%'"
                             " AND subject NOT IN (SELECT 'note:' || key FROM notes);"
                             "DROP TABLE temp.shown");
}

bool spoor_library_prune(SpoorLibrary *library, const GArray *runs, GError **error)
{
    spoor_library_begin(library);
    for (guint i = 0; i < runs->len; i++) {
        gint64 run = g_array_index(runs, gint64, i);
        if (spoor_library_run_need(library, run) != SPOOR_RUN_SPARE)
            continue;
        g_autofree char *key = spoor_db_text(library, "SELECT key FROM runs WHERE id = ?", WITH(INT(run)));
        spoor_db_note_removal(library, spoor_db_run_key(key));
        spoor_db_run(library, "DELETE FROM runs WHERE id = ?", WITH(INT(run)));
    }
    if (!spoor_library_finish(library, true, error))
        return false;

    /* With foreign keys on, SQLite would read all steps again for each row that goes. */
    sqlite3_db_config(library->connection, SQLITE_DBCONFIG_ENABLE_FKEY, false, NULL);
    spoor_library_begin(library);
    remove_unused(library);
    bool removed = spoor_library_finish(library, true, error);
    sqlite3_db_config(library->connection, SQLITE_DBCONFIG_ENABLE_FKEY, true, NULL);

    /* This needs room for a second copy. Without it, the space is still used again by later runs. */
    spoor_db_script(library, "VACUUM");
    spoor_db_check(library, NULL);
    return removed;
}
