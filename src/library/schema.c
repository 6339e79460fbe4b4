#include "library/schema.h"

/* A `key` names a row alike in every library, which is how merging and importing know what is there already.
 * Times are Unix seconds. Long columns come last, where a listing need not read past them. */
static const char *const tables[] = {
    /* What steps repeat is stored once. A phrase is a reason, or an event's line and its hints. */
    "CREATE TABLE IF NOT EXISTS phrases (id INTEGER PRIMARY KEY, hash INTEGER NOT NULL UNIQUE,"
    " text TEXT NOT NULL)",
    "CREATE TABLE IF NOT EXISTS sightings (id INTEGER PRIMARY KEY, hash INTEGER NOT NULL UNIQUE,"
    " activity TEXT, digest INTEGER NOT NULL, shape INTEGER NOT NULL, content INTEGER NOT NULL)",
    "CREATE TABLE IF NOT EXISTS screens (id INTEGER PRIMARY KEY, digest INTEGER NOT NULL UNIQUE,"
    " zlib_xml BLOB NOT NULL)",

    "CREATE TABLE IF NOT EXISTS runs (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE,"
    " package TEXT NOT NULL, build TEXT, device TEXT, driver TEXT, kind TEXT NOT NULL,"
    " seed INTEGER NOT NULL, reset TEXT NOT NULL, is_foreign INTEGER NOT NULL, started INTEGER NOT NULL,"
    " updated INTEGER NOT NULL, duration_ms INTEGER NOT NULL DEFAULT 0, steps INTEGER NOT NULL DEFAULT 0,"
    " last_number INTEGER NOT NULL DEFAULT 0, screens INTEGER NOT NULL DEFAULT 0, ending TEXT)",
    /* One with `joined` is a part of that page, and one without a key is only a former name of it. Examples
     * are the screens that a page is known by. */
    "CREATE TABLE pages (id INTEGER PRIMARY KEY AUTOINCREMENT, package TEXT NOT NULL, key INTEGER,"
    " name TEXT NOT NULL, folded TEXT NOT NULL, activity TEXT NOT NULL, named INTEGER NOT NULL DEFAULT 0,"
    " joined INTEGER REFERENCES pages, UNIQUE (key, package))",
    "CREATE INDEX pages_by_name ON pages (folded)",
    "CREATE INDEX joined_pages ON pages (joined) WHERE joined IS NOT NULL",
    "CREATE TABLE examples (id INTEGER PRIMARY KEY, page INTEGER NOT NULL REFERENCES pages,"
    " digest INTEGER NOT NULL, UNIQUE (page, digest))",
    /* `at_first`: it showed when a run first came to the page; -1 once it has gone while the page stayed.
       `leads`: it has opened another page. */
    "CREATE TABLE widgets (page INTEGER NOT NULL REFERENCES pages, build TEXT NOT NULL,"
    " family INTEGER NOT NULL, key INTEGER NOT NULL, tried INTEGER NOT NULL, at_first INTEGER NOT NULL,"
    " submits INTEGER NOT NULL, leads INTEGER NOT NULL, label TEXT NOT NULL,"
    " UNIQUE (page, build, family, key))",
    /* `ends_there` is false if the run first saw it as the start of a step. */
    "CREATE TABLE page_visits (run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, page INTEGER NOT NULL,"
    " first_ms INTEGER NOT NULL, first_number INTEGER NOT NULL, ends_there INTEGER NOT NULL,"
    " scrolls INTEGER NOT NULL DEFAULT 0,"
    " visits INTEGER NOT NULL DEFAULT 1, time_ms INTEGER NOT NULL DEFAULT 0,"
    " steps INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (run, page)) WITHOUT ROWID",
    /* `counted` is the run's length up to and with this step. `crash` is the fatal finding that it caused.
     * `by_person` is also true of a person's rule. */
    "CREATE TABLE steps (run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, number INTEGER NOT NULL,"
    " event INTEGER NOT NULL REFERENCES phrases, before INTEGER REFERENCES sightings,"
    " after INTEGER REFERENCES sightings, reaction_ms INTEGER NOT NULL, delay_ms INTEGER NOT NULL,"
    " reason INTEGER REFERENCES phrases, started_ms INTEGER NOT NULL, duration_ms INTEGER NOT NULL,"
    " counted INTEGER NOT NULL, new_activity INTEGER NOT NULL, new_screen INTEGER NOT NULL,"
    " by_person INTEGER NOT NULL, by_replay INTEGER NOT NULL, starts_in_app INTEGER NOT NULL,"
    " ends_in_app INTEGER NOT NULL, restarts INTEGER NOT NULL, clears INTEGER NOT NULL,"
    " crash INTEGER REFERENCES findings, from_page INTEGER, page INTEGER, new_page INTEGER NOT NULL,"
    " new_code INTEGER NOT NULL DEFAULT 0,"
    " PRIMARY KEY (run, number)) WITHOUT ROWID",
    "CREATE INDEX notable_steps ON steps (run, number) WHERE " NOTABLE_STEP,
    "CREATE INDEX clearing_steps ON steps (run, number) WHERE clears",
    "CREATE TABLE visits (run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, activity TEXT NOT NULL,"
    " first_ms INTEGER NOT NULL, first_number INTEGER NOT NULL, time_ms INTEGER NOT NULL DEFAULT 0,"
    " steps INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (run, activity)) WITHOUT ROWID",
    "CREATE TABLE attachments (run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, name TEXT NOT NULL,"
    " data BLOB NOT NULL, UNIQUE (run, name))",

    "CREATE TABLE IF NOT EXISTS builds (package TEXT NOT NULL, build TEXT NOT NULL,"
    " activities TEXT NOT NULL, UNIQUE (package, build))",
    "CREATE TABLE links (source INTEGER NOT NULL, target INTEGER NOT NULL,"
    " event INTEGER NOT NULL REFERENCES phrases, count INTEGER NOT NULL, label TEXT,"
    " UNIQUE (source, target))",
    /* `version` says how the explorer made the three keys that follow it. */
    "CREATE TABLE edges (id INTEGER PRIMARY KEY, package TEXT NOT NULL, version INTEGER NOT NULL,"
    " from_state INTEGER NOT NULL, action INTEGER NOT NULL, to_state INTEGER NOT NULL,"
    " from_activity TEXT NOT NULL, to_activity TEXT NOT NULL, event INTEGER NOT NULL REFERENCES phrases,"
    " before INTEGER REFERENCES sightings, after INTEGER REFERENCES sightings,"
    " reaction_ms INTEGER NOT NULL, delay_ms INTEGER NOT NULL, count INTEGER NOT NULL,"
    " revealer INTEGER NOT NULL, UNIQUE (from_state, action, to_state, package, version))",
    "CREATE TABLE IF NOT EXISTS orders (id INTEGER PRIMARY KEY AUTOINCREMENT, package TEXT NOT NULL,"
    " line TEXT NOT NULL, is_foreign INTEGER NOT NULL, UNIQUE (package, line))",
    "CREATE INDEX rules ON orders (id) WHERE " IS_RULE,
    "CREATE TABLE places (package TEXT NOT NULL, activity TEXT NOT NULL, need TEXT NOT NULL,"
    " suggestion TEXT NOT NULL, run INTEGER REFERENCES runs ON DELETE SET NULL, number INTEGER,"
    " page INTEGER NOT NULL, UNIQUE (package, activity, page, need))",

    /* `run`, `number` and `run_steps` tell of the occurrence with the fewest steps before it.
     * `marked_here` says that `known` is this tester's own word, and did not come by a merge. */
    "CREATE TABLE findings (id INTEGER PRIMARY KEY AUTOINCREMENT, package TEXT NOT NULL,"
    " signature TEXT NOT NULL, family TEXT NOT NULL, kind TEXT NOT NULL, fatal INTEGER NOT NULL,"
    " found INTEGER NOT NULL DEFAULT 0, replayed INTEGER NOT NULL DEFAULT 0,"
    " first_build TEXT, last_build TEXT, first_seen INTEGER, last_seen INTEGER,"
    " run INTEGER REFERENCES runs, number INTEGER, run_steps INTEGER,"
    " known INTEGER NOT NULL DEFAULT 0, marked_here INTEGER NOT NULL DEFAULT 0,"
    " attempts INTEGER NOT NULL DEFAULT 0, matched INTEGER NOT NULL DEFAULT 0, measured INTEGER,"
    " verified INTEGER NOT NULL DEFAULT 0, path_steps INTEGER, path_is_foreign INTEGER NOT NULL DEFAULT 0,"
    " title TEXT NOT NULL, activity TEXT NOT NULL, process TEXT NOT NULL, exception TEXT NOT NULL,"
    " root_cause TEXT NOT NULL, frame TEXT NOT NULL, message TEXT NOT NULL, details TEXT NOT NULL,"
    " log TEXT NOT NULL, path TEXT, UNIQUE (package, signature))",
    "CREATE INDEX findings_by_family ON findings (family)",
    /* One that was imported has no run, and neither has one whose run was pruned. */
    "CREATE TABLE occurrences (id INTEGER PRIMARY KEY, finding INTEGER NOT NULL REFERENCES findings,"
    " key TEXT NOT NULL, run INTEGER REFERENCES runs ON DELETE SET NULL, number INTEGER,"
    " in_replay INTEGER NOT NULL, build TEXT, seen INTEGER NOT NULL, UNIQUE (finding, key))",
    "CREATE INDEX occurrences_by_run ON occurrences (run, finding)",
    "CREATE TABLE notes (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE,"
    " run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,"
    " number INTEGER NOT NULL, at_ms INTEGER NOT NULL,"
    " bug INTEGER REFERENCES findings, place TEXT NOT NULL, text TEXT NOT NULL)",
    "CREATE TABLE pictures (id INTEGER PRIMARY KEY, package TEXT NOT NULL, subject TEXT NOT NULL,"
    " build TEXT NOT NULL, taken INTEGER NOT NULL, png BLOB NOT NULL, UNIQUE (package, subject, build))",

    /* `text` is the path's file. The columns from `steps` to `activities`, and the table `includes`, repeat
     * what it says. Lists have an item a line. */
    "CREATE TABLE paths (id INTEGER PRIMARY KEY, package TEXT NOT NULL, name TEXT NOT NULL,"
    " is_foreign INTEGER NOT NULL, import_key TEXT, changed INTEGER NOT NULL, replayed INTEGER, build TEXT,"
    " health TEXT NOT NULL DEFAULT 'untried', steps INTEGER NOT NULL, content_hash INTEGER NOT NULL,"
    " note TEXT, tags TEXT NOT NULL, activities TEXT NOT NULL, text TEXT NOT NULL, UNIQUE (name, package))",
    "CREATE TABLE includes (path INTEGER NOT NULL REFERENCES paths ON DELETE CASCADE, included TEXT NOT NULL,"
    " UNIQUE (path, included))",
    "CREATE INDEX includes_by_name ON includes (included)",
    "CREATE INDEX paths_by_content ON paths (content_hash, name)",
    "CREATE INDEX imported_paths ON paths (import_key) WHERE import_key IS NOT NULL",
    "CREATE TABLE replays (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE,"
    " at INTEGER NOT NULL, target TEXT, package TEXT, build TEXT, signature TEXT, mode TEXT, health TEXT,"
    " attempts INTEGER NOT NULL, matched INTEGER NOT NULL, steps INTEGER NOT NULL, clean INTEGER NOT NULL)",
    "CREATE INDEX replays_by_signature ON replays (signature, build)",
    "CREATE TABLE causes (replay INTEGER NOT NULL REFERENCES replays, cause TEXT NOT NULL,"
    " count INTEGER NOT NULL, PRIMARY KEY (replay, cause)) WITHOUT ROWID",

    /* Hashes of the paths, tags and orders that the tester has removed, which no merge brings back. */
    "CREATE TABLE removals (key INTEGER PRIMARY KEY)",

    /* Hashes of the questions that an advisor has answered, well or not. */
    "CREATE TABLE questions (key INTEGER PRIMARY KEY)",

    /* Hashes of the files that were exported or imported. */
    "CREATE TABLE known_files (hash INTEGER PRIMARY KEY)",

    /* What the library and a folder both had when they were last alike, and the known marks as they travel.
     */
    "CREATE TABLE agreed (folder TEXT NOT NULL, package TEXT NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL,"
    " text TEXT NOT NULL, UNIQUE (folder, package, kind, key))",
    "CREATE TABLE marks (package TEXT NOT NULL, key TEXT NOT NULL, title TEXT NOT NULL,"
    " UNIQUE (key, package))",

    /* What undo puts back. A former path without text did not exist. */
    "CREATE TABLE IF NOT EXISTS changes (id INTEGER PRIMARY KEY, title TEXT NOT NULL)",
    "CREATE TABLE former_paths (change INTEGER NOT NULL REFERENCES changes ON DELETE CASCADE,"
    " package TEXT NOT NULL, name TEXT NOT NULL, is_foreign INTEGER,"
    " import_key TEXT, changed INTEGER, replayed INTEGER,"
    " build TEXT, health TEXT, text TEXT, UNIQUE (change, name, package))",
    "CREATE TABLE former_orders (change INTEGER NOT NULL REFERENCES changes ON DELETE CASCADE,"
    " id INTEGER NOT NULL, line TEXT NOT NULL, UNIQUE (change, id))",
};

bool spoor_schema_upgrade(SpoorLibrary *library, GError **error)
{
    spoor_library_begin(library);
    /* Read under the lock: another process may have been here first. */
    gint64 format = spoor_db_int(library, "PRAGMA user_version", NULL);
    if (format >= SPOOR_LIBRARY_FORMAT)
        return spoor_library_finish(library, true, error);
    if (format == 1)
        spoor_format_1_set_aside(library);
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        spoor_db_script(library, tables[i]);
    if (format == 1)
        spoor_format_1_convert(library);
    g_autofree char *stamp = g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                             SPOOR_LIBRARY_APPLICATION_ID, SPOOR_LIBRARY_FORMAT);
    spoor_db_script(library, stamp);
    return spoor_library_finish(library, true, error);
}

/* SQLite looks for a table among the temporary ones first. */
void spoor_schema_shadow_paths(SpoorLibrary *library)
{
    spoor_db_script(library, "PRAGMA temp_store = MEMORY");
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
        if (!g_regex_match_simple("^[^(]* (paths|includes|orders) \\(", tables[i], 0, 0))
            continue;
        g_autoptr(GString) sql = g_string_new(tables[i]);
        g_string_replace(sql, "CREATE TABLE", "CREATE TEMP TABLE", 1);
        spoor_db_script(library, sql->str);
    }
}
