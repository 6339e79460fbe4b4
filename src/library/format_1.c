/* Upgrading a library of format 1. It wrote 0 for none, and kept only crashes. */
#include <string.h>

#include "android/crash_report.h"
#include "library/schema.h"
#include "library/stored.h"
#include "path/order.h"

/* The bits of its column `steps.flags`. */
#define NEW_ACTIVITY "flags & 1 != 0"
#define NEW_SCREEN "flags & 2 != 0"
#define BY_PERSON "flags & 4 != 0"
#define STARTS_IN_APP "flags & 8 != 0"
#define ENDS_IN_APP "flags & 16 != 0"
#define RESTARTS "flags & 32 != 0"
#define CLEARS "flags & 64 != 0"
#define BY_REPLAY "flags & 128 != 0"

/* The note of an imported path ended in its key, which has 12 digits. */
#define KEY_IN_NOTE \
    "iif(note GLOB 'From a Monkey*' AND substr(note, -20, 8) = ' Import ', substr(note, -12), NULL)"

static const struct {
    const char *old_name, *name;
    const char *columns; /* of the new table, in its order, from the old one */
} changed_tables[] = {
    {"steps", "steps",
     "run, number, event, nullif(before, 0), nullif(after, 0), reaction_ms, delay_ms, nullif(reason, 0),"
     " started_ms, duration_ms, counted, " NEW_ACTIVITY ", " NEW_SCREEN ", " BY_PERSON ", " BY_REPLAY
     ", " STARTS_IN_APP ", " ENDS_IN_APP ", " RESTARTS ", " CLEARS
     ", nullif(crash, 0), NULL, NULL, false, 0"},
    {"visits", "visits", "*"},
    {"attachments", "attachments", "*"},
    {"edges", "edges",
     "id, package, 0 AS version, from_state, action, to_state, from_activity, to_activity, event,"
     " nullif(before, 0), nullif(after, 0), reaction_ms, delay_ms, count, 0 AS revealer"},
    {"places", "places", "package, activity, need, suggestion, nullif(run, 0), nullif(number, 0), 0"},
    {"crashes", "findings",
     "id, package, signature, signature AS family, kind, true AS fatal, found, replayed, first_build,"
     " last_build, first_seen, last_seen, nullif(run, 0), nullif(number, 0), run_steps, known,"
     " known AS marked_here, attempts, matched, nullif(measured, 0), verified, path_steps, path_is_foreign,"
     " '' AS title, activity, process, exception, root_cause, frame, message, stack, log, path"},
    {"occurrences", "occurrences",
     "id, crash, key, nullif(run, 0), nullif(number, 0), in_replay, build, seen"},
    {"paths", "paths",
     "rowid, package, name, is_foreign, " KEY_IN_NOTE ", changed, nullif(replayed, 0), build, health, steps,"
     " essence, note, tags, activities, text"},
    {"replays", "replays", "*, iif(matched = 0 AND health IN ('intact', 'repaired'), attempts, 0) AS clean"},
    {"causes", "causes", "*"},
    {"former_paths", "former_paths",
     "change, coalesce(app_of(text), (SELECT app_of(text) FROM old_former_paths later WHERE later.name ="
     " old_former_paths.name AND later.change > old_former_paths.change ORDER BY change),"
     " (SELECT package FROM paths WHERE name = old_former_paths.name), ''), name, is_foreign,"
     " (SELECT import_key FROM paths"
     " WHERE name = old_former_paths.name), changed, nullif(replayed, 0), build,"
     " health, text"},
    {"former_orders", "former_orders", "*"},
};

void spoor_format_1_set_aside(SpoorLibrary *library)
{
    spoor_db_script(library, "DROP TABLE links; DROP INDEX notable_steps;"
                             " DROP INDEX clearing_steps; DROP INDEX occurrences_by_run");
    for (gsize i = 0; i < G_N_ELEMENTS(changed_tables); i++) {
        const char *name = changed_tables[i].old_name;
        g_autofree char *sql = g_strdup_printf("ALTER TABLE %s RENAME TO old_%s", name, name);
        spoor_db_script(library, sql);
    }
}

/* A crash keeps its signature, but is read again: a report of it must come to the same family today. */
static void read_crashes_again(SpoorLibrary *library)
{
    g_auto(SpoorRows) rows = spoor_db_query(
        library, "SELECT id, kind, iif(process = '', package, process), activity, details FROM findings",
        NULL);
    while (spoor_rows_next(&rows)) {
        gint64 id = spoor_rows_int(&rows);
        SpoorFailureKind kind = SPOOR_FAILURE_JAVA;
        spoor_failure_kind_parse(spoor_rows_peek(&rows), &kind);
        const char *process = spoor_rows_peek(&rows);
        const char *activity = spoor_rows_peek(&rows);
        g_autoptr(SpoorFinding) crash = spoor_failure_new(kind, process, activity, spoor_rows_peek(&rows));
        spoor_db_run(library,
                     "UPDATE findings SET kind = ?, exception = ?, root_cause = ?,"
                     " family = ?, title = ?, frame = ?, message = ? WHERE id = ?",
                     WITH(TEXT(crash->kind), TEXT(crash->crash.exception), TEXT(crash->crash.root_cause),
                          TEXT(crash->family), TEXT(crash->title), TEXT(crash->crash.frame),
                          TEXT(crash->message), INT(id)));
    }
}

/* Format 1 had no pages, so its runs are gone through again. */
typedef struct {
    SpoorPageBook book;
    GHashTable *seen;  /* the pages of this run, by their ids */
    SpoorScreen *last; /* the screen that the step before ended on; nullable */
    gint64 ended_ms;
} OldRuns;

static SpoorScreen *screen_of(OldRuns *old, guint64 digest)
{
    if (old->last != NULL && old->last->digest == digest)
        return spoor_screen_ref(old->last);
    return spoor_library_screen(old->book.library, digest);
}

static void place_old_step(OldRuns *old, SpoorStep *step, bool starts_in_app, gint64 event)
{
    SpoorLibrary *library = old->book.library;
    step->before = screen_of(old, step->event->hints.before.digest);
    step->after = screen_of(old, step->event->hints.after.digest);
    spoor_db_place_step(&old->book, step, starts_in_app);
    g_hash_table_add(old->seen, GSIZE_TO_POINTER(step->from_page));
    step->new_page = g_hash_table_add(old->seen, GSIZE_TO_POINTER(step->page)) && step->page != 0;
    spoor_db_run(
        library, "UPDATE steps SET from_page = ?, page = ?, new_page = ? WHERE run = ? AND number = ?",
        WITH(ID(step->from_page), ID(step->page), INT(step->new_page), INT(step->run), INT(step->number)));
    spoor_db_note_pages(library, step, event, old->ended_ms);
    spoor_db_note_widgets(library, step);
    old->ended_ms = MAX(old->ended_ms, step->started_ms + step->duration_ms);
    g_clear_pointer(&old->last, spoor_screen_unref);
    old->last = g_steal_pointer(&step->after);
}

static void place_old_run(OldRuns *old, gint64 run)
{
    g_hash_table_remove_all(old->seen);
    old->ended_ms = 0;
    g_auto(SpoorRows) rows = spoor_db_query(old->book.library,
                                            "SELECT starts_in_app, t.event," STEP_COLUMNS
                                            "FROM steps t" STEP_JOINS "WHERE t.run = ? ORDER BY t.number",
                                            WITH(INT(run)));
    while (spoor_rows_next(&rows)) {
        bool starts_in_app = spoor_rows_int(&rows);
        gint64 event = spoor_rows_int(&rows);
        g_autoptr(SpoorStep) step = spoor_rows_step(&rows);
        if (step != NULL)
            place_old_step(old, step, starts_in_app, event);
    }
}

static void find_pages(SpoorLibrary *library)
{
    g_auto(SpoorRows) apps = spoor_db_query(library, "SELECT DISTINCT package FROM runs", NULL);
    while (spoor_rows_next(&apps)) {
        g_autofree char *package = spoor_rows_copy(&apps);
        g_autoptr(SpoorPages) pages = spoor_pages_new();
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        OldRuns old = {.book = {.library = library, .package = package, .pages = pages}, .seen = seen};
        g_auto(SpoorRows) runs = spoor_db_query(
            library, "SELECT build, id FROM runs WHERE package = ? ORDER BY id", WITH(TEXT(package)));
        while (spoor_rows_next(&runs)) {
            old.book.build = spoor_rows_peek(&runs);
            place_old_run(&old, spoor_rows_int(&runs));
        }
        g_clear_pointer(&old.last, spoor_screen_unref);
    }
    spoor_db_script(library, "UPDATE places SET page = coalesce((SELECT page FROM steps"
                             " WHERE run = places.run AND number = places.number), 0)");
}

/* Two functions for SQL. */
static void normalise(sqlite3_context *context, G_GNUC_UNUSED int count, sqlite3_value **values)
{
    const char *line = (const char *)sqlite3_value_text(values[0]);
    g_autofree char *valid = g_utf8_make_valid(line != NULL ? line : "", -1);
    sqlite3_result_text(context, spoor_order_normalise(valid, NULL), -1, g_free);
}

static void app_of(sqlite3_context *context, G_GNUC_UNUSED int count, sqlite3_value **values)
{
    const char *text = (const char *)sqlite3_value_text(values[0]);
    const char *line = text != NULL ? strstr(text, "\napp ") : NULL;
    if (line != NULL)
        sqlite3_result_text(context, line + strlen("\napp "), (int)strcspn(line + strlen("\napp "), "\n"),
                            SQLITE_TRANSIENT);
}

void spoor_format_1_convert(SpoorLibrary *library)
{
    int flags = SQLITE_UTF8 | SQLITE_DIRECTONLY;
    sqlite3_create_function(library->connection, "normalise", 1, flags, NULL, normalise, NULL, NULL);
    sqlite3_create_function(library->connection, "app_of", 1, flags, NULL, app_of, NULL, NULL);
    /* A path's includes were a list with a line end after each. */
    spoor_db_script(library,
                    "WITH list (path, item, rest) AS (SELECT rowid, NULL, includes FROM old_paths"
                    " UNION ALL SELECT path, substr(rest, 1, instr(rest, char(10)) - 1),"
                    " substr(rest, instr(rest, char(10)) + 1) FROM list WHERE instr(rest, char(10)))"
                    " INSERT OR IGNORE INTO includes SELECT path, item FROM list WHERE item IS NOT NULL");
    for (gsize i = 0; i < G_N_ELEMENTS(changed_tables); i++) {
        const char *old_name = changed_tables[i].old_name;
        g_autofree char *sql =
            g_strdup_printf("INSERT INTO %s SELECT %s FROM old_%s; DROP TABLE old_%s", changed_tables[i].name,
                            changed_tables[i].columns, old_name, old_name);
        spoor_db_script(library, sql);
    }
    read_crashes_again(library);
    find_pages(library);
    /* Some orders were stored as they were written. Of two that turn out to be one, the tester's own stays.
     */
    spoor_db_script(library, "DELETE FROM orders WHERE id NOT IN (SELECT first_value(id) OVER"
                             " (PARTITION BY package, normalise(line) ORDER BY is_foreign, id) FROM orders);"
                             "UPDATE orders SET line = normalise(line);"
                             "UPDATE former_orders SET line = normalise(line)");
}
