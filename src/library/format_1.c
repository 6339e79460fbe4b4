/* Upgrading a library of format 1. It wrote 0 for none, and kept only crashes. */
#include "android/crash_report.h"
#include "library/schema.h"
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
     ", " STARTS_IN_APP ", " ENDS_IN_APP ", " RESTARTS ", " CLEARS ", nullif(crash, 0)"},
    {"visits", "visits", "*"},
    {"attachments", "attachments", "*"},
    {"links", "links", "*"},
    {"edges", "edges",
     "id, package, 0 AS version, from_state, action, to_state, from_activity, to_activity, event,"
     " nullif(before, 0), nullif(after, 0), reaction_ms, delay_ms, count"},
    {"places", "places", "package, activity, need, suggestion, nullif(run, 0), nullif(number, 0)"},
    {"crashes", "findings",
     "id, package, signature, kind, true AS fatal, found, replayed, first_build, last_build, first_seen,"
     " last_seen, nullif(run, 0), nullif(number, 0), run_steps, known, attempts, matched,"
     " nullif(measured, 0), verified, path_steps, path_is_foreign, '' AS title, activity, process,"
     " exception, root_cause, frame, message, stack, log, path"},
    {"occurrences", "occurrences",
     "id, crash, key, nullif(run, 0), nullif(number, 0), in_replay, build, seen"},
    {"paths", "paths",
     "name, is_foreign, " KEY_IN_NOTE ", changed, nullif(replayed, 0), build, health, package, steps,"
     " essence, note, tags, activities, includes, text"},
    {"causes", "causes", "*"},
    {"former_paths", "former_paths",
     "change, name, is_foreign, (SELECT import_key FROM paths WHERE name = old_former_paths.name), changed,"
     " nullif(replayed, 0), build, health, text"},
    {"former_orders", "former_orders", "*"},
};

void spoor_format_1_set_aside(SpoorLibrary *library)
{
    spoor_db_script(library,
                    "DROP INDEX notable_steps; DROP INDEX clearing_steps; DROP INDEX occurrences_by_run");
    for (gsize i = 0; i < G_N_ELEMENTS(changed_tables); i++) {
        const char *name = changed_tables[i].old_name;
        g_autofree char *sql = g_strdup_printf("ALTER TABLE %s RENAME TO old_%s", name, name);
        spoor_db_script(library, sql);
    }
}

static void give_titles(SpoorLibrary *library)
{
    g_auto(SpoorRows) rows = spoor_db_query(
        library, "SELECT id, kind, activity, exception, root_cause, frame FROM findings", NULL);
    while (spoor_rows_next(&rows)) {
        gint64 id = spoor_rows_int(&rows);
        g_autoptr(SpoorFinding) crash = spoor_finding_new(spoor_rows_peek(&rows), NULL, NULL);
        spoor_finding_set(&crash->activity, spoor_rows_peek(&rows));
        spoor_finding_set(&crash->crash.exception, spoor_rows_peek(&rows));
        spoor_finding_set(&crash->crash.root_cause, spoor_rows_peek(&rows));
        spoor_finding_set(&crash->crash.frame, spoor_rows_peek(&rows));
        g_autofree char *title = spoor_failure_title(crash);
        spoor_db_run(library, "UPDATE findings SET title = ? WHERE id = ?", WITH(TEXT(title), INT(id)));
    }
}

static void normalise_order(sqlite3_context *context, G_GNUC_UNUSED int count, sqlite3_value **values)
{
    const char *line = (const char *)sqlite3_value_text(values[0]);
    g_autofree char *valid = g_utf8_make_valid(line != NULL ? line : "", -1);
    sqlite3_result_text(context, spoor_order_normalise(valid, NULL), -1, g_free);
}

/* Some orders were stored as they were written. Of two that turn out to be one, the tester's own stays. */
static void normalise_orders(SpoorLibrary *library)
{
    sqlite3_create_function(library->connection, "normalise", 1, SQLITE_UTF8 | SQLITE_DIRECTONLY, NULL,
                            normalise_order, NULL, NULL);
    spoor_db_script(library, "DELETE FROM orders WHERE id NOT IN (SELECT first_value(id) OVER"
                             " (PARTITION BY package, normalise(line) ORDER BY is_foreign, id) FROM orders);"
                             "UPDATE orders SET line = normalise(line);"
                             "UPDATE former_orders SET line = normalise(line)");
}

void spoor_format_1_convert(SpoorLibrary *library)
{
    for (gsize i = 0; i < G_N_ELEMENTS(changed_tables); i++) {
        const char *old_name = changed_tables[i].old_name;
        g_autofree char *sql =
            g_strdup_printf("INSERT INTO %s SELECT %s FROM old_%s; DROP TABLE old_%s", changed_tables[i].name,
                            changed_tables[i].columns, old_name, old_name);
        spoor_db_script(library, sql);
    }
    give_titles(library);
    normalise_orders(library);
}
