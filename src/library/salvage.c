/* Copying a library row by row, so that a damaged page costs only the rows that lie on it. */
#include <string.h>

#include "base/text.h"
#include "library/schema.h"
#include "library/stored.h"

/* What a tester would miss of each table. The others are worked out again, or are not merged. */
static const struct {
    const char *table, *loss;
} contents[] = {
    {"runs", "some runs, with their steps"},
    {"steps", "some steps"},
    {"phrases", "some steps"},
    {"sightings", "the activities of some steps"},
    {"screens", "some screens"},
    {"attachments", "some line coverage or handler logs"},
    {"builds", "the activities of some builds"},
    {"edges", "some routes"},
    {"orders", "some standing orders"},
    {"places", "some places that need a person"},
    {"crashes", "some findings"},
    {"findings", "some findings"},
    {"occurrences", "the counts of some findings"},
    {"notes", "some notes"},
    {"pictures", "some pictures"},
    {"paths", "some paths"},
    {"replays", "the results of some replays"},
    {"causes", "the results of some replays"},
    {"pages", "some pages"},
    {"examples", "some pages"},
};

/* A table's rows have one number for a key, which each query gives first. */
typedef struct {
    sqlite3_stmt *upwards, *downwards, *insert;
    SpoorLibrary *copy;
    bool damaged;
} Table;

/* A long value ends on a page of its own, and SQLite does not notice if that is wiped. */
static bool is_sound(sqlite3_stmt *row, int column)
{
    bool is_text = sqlite3_column_type(row, column) == SQLITE_TEXT;
    const void *data = sqlite3_column_blob(row, column);
    gsize size = sqlite3_column_bytes(row, column);
    if (is_text)
        return size == 0 || memchr(data, '\0', size) == NULL;
    g_autoptr(GBytes) xml = spoor_db_unpack_screen(data, size);
    return xml != NULL;
}

static void copy_row(Table *table, sqlite3_stmt *row)
{
    bool sound = true;
    for (int i = 1; i < sqlite3_column_count(row); i++) {
        sqlite3_bind_value(table->insert, i, sqlite3_column_value(row, i));
        if (sqlite3_column_type(row, i) == SQLITE_TEXT ||
            strcmp(sqlite3_column_name(row, i), "zlib_xml") == 0)
            sound = sound && is_sound(row, i);
    }
    int code = sound ? sqlite3_step(table->insert) & 0xff : SQLITE_MISMATCH;
    if (code == SQLITE_CONSTRAINT || code == SQLITE_MISMATCH)
        table->damaged = true;
    else if (code != SQLITE_DONE)
        spoor_db_fail(table->copy, code);
    sqlite3_reset(table->insert);
}

/* Copies rows from the key `from` on, while their keys are at least `least`. Whether it came to their end.
 * `last` rises to the highest key that it read. */
static bool scan(Table *table, sqlite3_stmt *rows, gint64 from, gint64 least, gint64 *last)
{
    sqlite3_bind_int64(rows, 1, from);
    int code = SQLITE_OK;
    while ((code = sqlite3_step(rows)) == SQLITE_ROW && sqlite3_column_int64(rows, 0) >= least) {
        *last = MAX(*last, sqlite3_column_int64(rows, 0));
        copy_row(table, rows);
    }
    sqlite3_reset(rows);
    return code == SQLITE_ROW || code == SQLITE_DONE;
}

/* Past a damaged page it tries ever larger leaps, and reads back from where it lands. */
static void copy_rows(Table *table)
{
    gint64 last = -1, leap = 0;
    for (gint64 from = G_MININT64;; from = last + leap) {
        gint64 before = last;
        bool ended = scan(table, table->upwards, from, from, &last);
        table->damaged |= !ended;
        if (leap > 1 && (ended || last > before))
            scan(table, table->downwards, from, before + 1, &last);
        leap = last > before ? 1 : leap + leap / 8 + 1;
        if (ended || MAX(last, leap) > G_MAXINT64 / 4)
            return;
    }
}

/* Takes `sql`, from sqlite3_mprintf(). */
static sqlite3_stmt *prepare(SpoorLibrary *library, char *sql)
{
    sqlite3_stmt *statement = NULL;
    int code = sqlite3_prepare_v2(library->connection, sql, -1, &statement, NULL);
    if (code != SQLITE_OK)
        spoor_db_fail(library, code);
    sqlite3_free(sql);
    return statement;
}

/* Whether any of it was lost. */
static bool copy_table(SpoorLibrary *source, SpoorLibrary *copy, const char *name, bool has_rowid)
{
    const char *key = "rowid", *columns = "rowid", *bound = "?1", *reversed = "rowid DESC";
    g_autofree char *first = spoor_db_text(
        source, "SELECT printf('\"%w\"', name) FROM pragma_table_info(?) WHERE pk = 1", WITH(TEXT(name)));
    g_autofree char *first_reversed = g_strconcat(first != NULL ? first : "1", " DESC", NULL);
    if (strcmp(name, "steps") == 0) {
        key = "(run << 32) | number";
        columns = "run, number";
        bound = "?1 >> 32, ?1 & 0xffffffff";
        reversed = "run DESC, number DESC";
    } else if (!has_rowid) {
        key = columns = first;
        reversed = first_reversed;
    }
    Table table = {
        .copy = copy,
        .upwards = prepare(
            source, sqlite3_mprintf("SELECT %s, * FROM \"%w\" NOT INDEXED WHERE (%s) >= (%s) ORDER BY %s",
                                    key, name, columns, bound, columns)),
        .downwards = prepare(
            source, sqlite3_mprintf("SELECT %s, * FROM \"%w\" NOT INDEXED WHERE (%s) < (%s) ORDER BY %s", key,
                                    name, columns, bound, reversed)),
    };
    g_autoptr(GString) values = g_string_new("?");
    for (int i = 2; i < sqlite3_column_count(table.upwards); i++)
        g_string_append(values, ", ?");
    table.insert = prepare(copy, sqlite3_mprintf("INSERT INTO \"%w\" VALUES (%s)", name, values->str));
    if (source->failure == NULL && copy->failure == NULL)
        copy_rows(&table);
    sqlite3_finalize(table.upwards);
    sqlite3_finalize(table.downwards);
    sqlite3_finalize(table.insert);
    return table.damaged;
}

/* The index of their names lies on other pages than the paths do. */
static void name_lost_paths(SpoorLibrary *source, SpoorLibrary *copy, GPtrArray *losses)
{
    g_auto(SpoorRows) rows = spoor_db_query(source, "SELECT DISTINCT name FROM paths ORDER BY name", NULL);
    while (spoor_rows_next(&rows)) {
        g_autofree char *name = spoor_rows_copy(&rows);
        if (!spoor_db_int(copy, "SELECT true FROM paths WHERE name = ?", WITH(TEXT(name))))
            spoor_texts_add(losses, "the path '%s'", name);
    }
    g_clear_error(&source->failure);
}

bool spoor_salvage(SpoorLibrary *source, SpoorLibrary *copy, GPtrArray *losses, GError **error)
{
    spoor_db_run(source, "BEGIN", NULL);
    spoor_library_begin(copy);
    g_auto(SpoorRows) rows = spoor_db_query(
        source,
        "SELECT type = 'table', sql LIKE '%WITHOUT ROWID', name, sql"
        " FROM sqlite_schema WHERE name NOT LIKE 'sqlite%'"
        " AND (sql LIKE 'CREATE TABLE %' OR sql LIKE 'CREATE%INDEX %') ORDER BY type = 'index'",
        NULL);
    while (spoor_rows_next(&rows)) {
        bool is_table = spoor_rows_int(&rows), has_rowid = !spoor_rows_int(&rows);
        const char *name = spoor_rows_peek(&rows);
        sqlite3_stmt *create = prepare(copy, sqlite3_mprintf("%s", spoor_rows_peek(&rows)));
        sqlite3_step(create);
        sqlite3_finalize(create);
        bool lost = is_table && copy_table(source, copy, name, has_rowid);
        for (gsize i = 0; i < G_N_ELEMENTS(contents) && lost; i++)
            if (strcmp(contents[i].table, name) == 0)
                spoor_texts_add_once(losses, contents[i].loss);
    }
    g_autofree char *stamp =
        g_strdup_printf("PRAGMA user_version = %d", (int)spoor_db_int(source, "PRAGMA user_version", NULL));
    spoor_db_script(copy, stamp);
    if (!spoor_library_finish(copy, spoor_db_check(source, error), error) ||
        !spoor_schema_upgrade(copy, error))
        return false;
    if (losses->len == 0)
        return true;
    name_lost_paths(source, copy, losses);
    /* A way to a finding that has a hole in it is no way to it. */
    spoor_db_script(copy,
                    "DELETE FROM steps WHERE event NOT IN (SELECT id FROM phrases);"
                    "DELETE FROM edges WHERE event NOT IN (SELECT id FROM phrases);"
                    "UPDATE occurrences AS o SET run = NULL"
                    " WHERE number > (SELECT count(*) FROM steps WHERE run = o.run AND number <= o.number)");
    return spoor_db_check(copy, error);
}
