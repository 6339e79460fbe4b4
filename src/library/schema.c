#include "library/schema.h"

/* A `key` names a row alike in every library, which is how merging and importing know what is there already.
 * Long columns come last, where a listing need not read past them. */
static const char *const version_1[] = {
    /* What steps repeat is stored once. A phrase is a reason, or an event's line and its hints. */
    "CREATE TABLE phrases (id INTEGER PRIMARY KEY, hash INTEGER NOT NULL UNIQUE, text TEXT NOT NULL)",
    "CREATE TABLE sightings (id INTEGER PRIMARY KEY, hash INTEGER NOT NULL UNIQUE, activity TEXT,"
    " digest INTEGER NOT NULL, shape INTEGER NOT NULL, content INTEGER NOT NULL)",
    "CREATE TABLE screens (id INTEGER PRIMARY KEY, digest INTEGER NOT NULL UNIQUE, zlib_xml BLOB NOT NULL)",

    "CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE,"
    " package TEXT NOT NULL,"
    " build TEXT, device TEXT, driver TEXT, kind TEXT NOT NULL, seed INTEGER NOT NULL, reset TEXT NOT NULL,"
    " is_foreign INTEGER NOT NULL, started INTEGER NOT NULL, updated INTEGER NOT NULL,"
    " duration_ms INTEGER NOT NULL DEFAULT 0, steps INTEGER NOT NULL DEFAULT 0,"
    " last_number INTEGER NOT NULL DEFAULT 0, screens INTEGER NOT NULL DEFAULT 0, ending TEXT)",
    /* `counted` is the run's length up to and with this step. The flags are those of SpoorStepFlag. */
    "CREATE TABLE steps (run INTEGER NOT NULL, number INTEGER NOT NULL, event INTEGER NOT NULL,"
    " before INTEGER NOT NULL, after INTEGER NOT NULL, reaction_ms INTEGER NOT NULL,"
    " delay_ms INTEGER NOT NULL, reason INTEGER NOT NULL, started_ms INTEGER NOT NULL,"
    " duration_ms INTEGER NOT NULL, counted INTEGER NOT NULL, flags INTEGER NOT NULL, crash INTEGER NOT NULL,"
    " PRIMARY KEY (run, number)) WITHOUT ROWID",
    "CREATE INDEX notable_steps ON steps (run, number) WHERE flags & 7",
    "CREATE INDEX clearing_steps ON steps (run, number) WHERE flags & 64",
    "CREATE TABLE visits (run INTEGER NOT NULL, activity TEXT NOT NULL, first_ms INTEGER NOT NULL,"
    " first_number INTEGER NOT NULL, time_ms INTEGER NOT NULL DEFAULT 0, steps INTEGER NOT NULL DEFAULT 0,"
    " PRIMARY KEY (run, activity)) WITHOUT ROWID",
    "CREATE TABLE attachments (run INTEGER NOT NULL, name TEXT NOT NULL, data BLOB NOT NULL,"
    " UNIQUE (run, name))",

    "CREATE TABLE builds (package TEXT NOT NULL, build TEXT NOT NULL, activities TEXT NOT NULL,"
    " UNIQUE (package, build))",
    "CREATE TABLE links (package TEXT NOT NULL, source TEXT NOT NULL, target TEXT NOT NULL,"
    " event INTEGER NOT NULL, count INTEGER NOT NULL, UNIQUE (package, source, target))",
    "CREATE TABLE edges (id INTEGER PRIMARY KEY, package TEXT NOT NULL, from_state INTEGER NOT NULL,"
    " action INTEGER NOT NULL, to_state INTEGER NOT NULL, from_activity TEXT NOT NULL,"
    " to_activity TEXT NOT NULL, event INTEGER NOT NULL, before INTEGER NOT NULL, after INTEGER NOT NULL,"
    " reaction_ms INTEGER NOT NULL, delay_ms INTEGER NOT NULL, count INTEGER NOT NULL,"
    " UNIQUE (from_state, action, to_state, package))",
    "CREATE TABLE orders (id INTEGER PRIMARY KEY AUTOINCREMENT, package TEXT NOT NULL, line TEXT NOT NULL,"
    " is_foreign INTEGER NOT NULL, UNIQUE (package, line))",
    "CREATE TABLE places (package TEXT NOT NULL, activity TEXT NOT NULL, need TEXT NOT NULL,"
    " suggestion TEXT NOT NULL, run INTEGER NOT NULL, number INTEGER NOT NULL,"
    " UNIQUE (package, activity, need))",

    "CREATE TABLE crashes (id INTEGER PRIMARY KEY AUTOINCREMENT, package TEXT NOT NULL,"
    " signature TEXT NOT NULL, found INTEGER NOT NULL DEFAULT 0, replayed INTEGER NOT NULL DEFAULT 0,"
    " first_build TEXT, last_build TEXT, first_seen INTEGER, last_seen INTEGER,"
    " run INTEGER NOT NULL DEFAULT 0, number INTEGER NOT NULL DEFAULT 0, run_steps INTEGER,"
    " known INTEGER NOT NULL DEFAULT 0, attempts INTEGER NOT NULL DEFAULT 0,"
    " matched INTEGER NOT NULL DEFAULT 0, measured INTEGER NOT NULL DEFAULT 0,"
    " verified INTEGER NOT NULL DEFAULT 0, path_steps INTEGER,"
    " path_is_foreign INTEGER NOT NULL DEFAULT 0, kind TEXT NOT NULL, process TEXT NOT NULL,"
    " activity TEXT NOT NULL, exception TEXT NOT NULL, root_cause TEXT NOT NULL, message TEXT NOT NULL,"
    " frame TEXT NOT NULL, stack TEXT NOT NULL, log TEXT NOT NULL, path TEXT, UNIQUE (package, signature))",
    /* `run` is 0 for one that was imported, or whose run was pruned. */
    "CREATE TABLE occurrences (id INTEGER PRIMARY KEY, crash INTEGER NOT NULL, key TEXT NOT NULL,"
    " run INTEGER NOT NULL, number INTEGER NOT NULL, in_replay INTEGER NOT NULL, build TEXT,"
    " seen INTEGER NOT NULL, UNIQUE (crash, key))",
    "CREATE INDEX occurrences_by_run ON occurrences (run, crash)",

    /* `text` is the path's file. The columns from `package` to `includes` repeat what it says, for listing;
     * lists have an item a line. */
    "CREATE TABLE paths (name TEXT NOT NULL PRIMARY KEY, is_foreign INTEGER NOT NULL,"
    " changed INTEGER NOT NULL,"
    " replayed INTEGER NOT NULL DEFAULT 0, build TEXT, health TEXT NOT NULL DEFAULT 'untried',"
    " package TEXT NOT NULL, steps INTEGER NOT NULL, essence INTEGER NOT NULL, note TEXT, tags TEXT NOT NULL,"
    " activities TEXT NOT NULL, includes TEXT NOT NULL, text TEXT NOT NULL)",
    "CREATE TABLE replays (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, at INTEGER NOT NULL,"
    " target TEXT,"
    " package TEXT, build TEXT, signature TEXT, mode TEXT, health TEXT, attempts INTEGER NOT NULL,"
    " matched INTEGER NOT NULL, steps INTEGER NOT NULL)",
    "CREATE TABLE causes (replay INTEGER NOT NULL, cause TEXT NOT NULL, count INTEGER NOT NULL,"
    " PRIMARY KEY (replay, cause)) WITHOUT ROWID",

    /* What undo puts back. A former path without text did not exist. */
    "CREATE TABLE changes (id INTEGER PRIMARY KEY, title TEXT NOT NULL)",
    "CREATE TABLE former_paths (change INTEGER NOT NULL, name TEXT NOT NULL, is_foreign INTEGER,"
    " changed INTEGER, replayed INTEGER, build TEXT, health TEXT, text TEXT, UNIQUE (change, name))",
    "CREATE TABLE former_orders (change INTEGER NOT NULL, id INTEGER NOT NULL, line TEXT NOT NULL,"
    " UNIQUE (change, id))",
    NULL,
};

/* Item N takes a library from version N to N + 1. One that has been released never changes: add another. */
static const char *const *const migrations[] = {version_1};

int spoor_schema_version(void)
{
    return G_N_ELEMENTS(migrations);
}

bool spoor_schema_upgrade(SpoorLibrary *library, GError **error)
{
    spoor_library_begin(library);
    /* Read under the lock: another process may have been here first. */
    for (gint64 version = spoor_db_int(library, "PRAGMA user_version", NULL);
         version < spoor_schema_version(); version++) {
        for (const char *const *sql = migrations[version]; *sql != NULL; sql++)
            spoor_db_script(library, *sql);
        g_autofree char *stamp = g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                                 SPOOR_LIBRARY_APPLICATION_ID, (int)version + 1);
        spoor_db_script(library, stamp);
    }
    return spoor_library_finish(library, true, error);
}
