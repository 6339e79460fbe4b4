#include "library/db.h"

#include <errno.h>
#include <string.h>

#define SALVAGE "Restore it from a copy, or keep what is readable with `spoor merge FILE --library NEW`"

static char *explain(SpoorLibrary *library, int code)
{
    int system_code = sqlite3_system_errno(library->connection);
    int is_being_salvaged = false; /* nothing else is read with this setting */
    sqlite3_db_config(library->connection, SQLITE_DBCONFIG_WRITABLE_SCHEMA, -1, &is_being_salvaged);
    switch (code & 0xff) {
    case SQLITE_NOTADB:
        return g_strdup("is not a spoor library: it is not a database. Name another file with --library");
    case SQLITE_CORRUPT:
        if (is_being_salvaged)
            return g_strdup(
                "is damaged where it lists its tables, so nothing can be read. Restore it from a copy");
        return g_strdup("is damaged or cut short. " SALVAGE);
    case SQLITE_FULL:
        return g_strdup(
            "cannot be written: the disk is full. Free some space; what was stored before is safe");
    case SQLITE_READONLY:
        return g_strdup("cannot be written: it or its folder is read-only. Change their permissions, or name "
                        "another file with --library");
    case SQLITE_BUSY:
        return g_strdup("is locked by another program. Wait for that to end, and try again");
    case SQLITE_CANTOPEN:
        return g_strdup_printf("cannot be opened: %s. Check it and its folder, or name another file with "
                               "--library",
                               g_strerror(system_code != 0 ? system_code : EACCES));
    case SQLITE_IOERR:
        return g_strdup_printf("cannot be %s: %s. Check the disk and its free space; what was stored before "
                               "is safe",
                               code == SQLITE_IOERR_READ ? "read" : "written",
                               g_strerror(system_code != 0 ? system_code : EIO));
    default:
        return g_strdup_printf(
            "cannot be used: %s. Restore it from a copy, or name another file with --library",
            sqlite3_errmsg(library->connection));
    }
}

void spoor_db_fail(SpoorLibrary *library, int code)
{
    if (library->failure != NULL)
        return;
    if (((code & 0xff) == SQLITE_IOERR && sqlite3_system_errno(library->connection) == ENOSPC) ||
        ((code & 0xff) == SQLITE_READONLY && library->out_of_room))
        code = SQLITE_FULL;
    library->out_of_room |= code == SQLITE_FULL;
    g_autofree char *cause = explain(library, code);
    spoor_fail(&library->failure, SPOOR_ERROR_LIBRARY, "the library %s %s", library->filename, cause);
}

void spoor_db_damaged(SpoorLibrary *library, const char *detail)
{
    if (library->failure == NULL)
        spoor_fail(&library->failure, SPOOR_ERROR_LIBRARY, "the library %s is damaged (%s). " SALVAGE,
                   library->filename, detail);
}

static int bind_value(sqlite3_stmt *statement, int position, const SpoorValue *value)
{
    if (value->type == SQLITE_NULL)
        return sqlite3_bind_null(statement, position);
    if (value->type == SQLITE_INTEGER)
        return sqlite3_bind_int64(statement, position, value->number);
    if (value->type == SQLITE_TEXT)
        return sqlite3_bind_text(statement, position, value->text, -1, SQLITE_TRANSIENT);
    gsize size = 0;
    const void *data = g_bytes_get_data(value->bytes, &size);
    return sqlite3_bind_blob64(statement, position, size > 0 ? data : "", size, SQLITE_TRANSIENT);
}

SpoorRows spoor_db_query(SpoorLibrary *library, const char *sql, const SpoorValue *values)
{
    SpoorRows rows = {.library = library, .sql = sql};
    if (library->failure != NULL)
        return rows;
    /* A statement leaves the cache while it is in use, so that a query may be nested in itself. */
    int code = SQLITE_OK;
    if (!g_hash_table_steal_extended(library->idle, sql, NULL, (gpointer *)&rows.statement))
        code = sqlite3_prepare_v3(library->connection, sql, -1, SQLITE_PREPARE_PERSISTENT, &rows.statement,
                                  NULL);
    int count = values != NULL ? sqlite3_bind_parameter_count(rows.statement) : 0;
    for (int i = 0; i < count && code == SQLITE_OK; i++)
        code = bind_value(rows.statement, i + 1, &values[i]);
    if (code != SQLITE_OK)
        spoor_db_fail(library, code);
    return rows;
}

bool spoor_rows_next(SpoorRows *rows)
{
    if (rows->statement == NULL || rows->library->failure != NULL)
        return false;
    rows->column = 0;
    int code = sqlite3_step(rows->statement);
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        spoor_db_fail(rows->library, code);
    return code == SQLITE_ROW;
}

void spoor_rows_clear(SpoorRows *rows)
{
    if (rows->statement == NULL)
        return;
    sqlite3_reset(rows->statement);
    sqlite3_clear_bindings(rows->statement);
    g_hash_table_insert(rows->library->idle, (gpointer)rows->sql, g_steal_pointer(&rows->statement));
}

gint64 spoor_rows_int(SpoorRows *rows)
{
    return sqlite3_column_int64(rows->statement, rows->column++);
}

const char *spoor_rows_peek(SpoorRows *rows)
{
    return (const char *)sqlite3_column_text(rows->statement, rows->column++);
}

char *spoor_rows_copy(SpoorRows *rows)
{
    const char *text = spoor_rows_peek(rows);
    if (text != NULL && (int)strlen(text) != sqlite3_column_bytes(rows->statement, rows->column - 1))
        spoor_db_damaged(rows->library, "a text is partly wiped");
    return text != NULL ? g_utf8_make_valid(text, -1) : NULL;
}

gpointer spoor_rows_record(SpoorRows *rows, gsize size, const SpoorField *fields)
{
    /* A byte that is not UTF-8 becomes three. */
    gsize room = size;
    for (int i = 0; fields[i].type != FIELD_END; i++)
        if (fields[i].type == FIELD_TEXT)
            room += 3 * (gsize)sqlite3_column_bytes(rows->statement, rows->column + i) + 1;
    char *record = g_malloc0(room), *strings = record + size;
    for (; fields->type != FIELD_END; fields++) {
        gpointer member = record + fields->offset;
        if (fields->type == FIELD_TEXT) {
            g_autofree char *text = spoor_rows_copy(rows);
            *(char **)member = text != NULL ? strings : NULL;
            strings = g_stpcpy(strings, text != NULL ? text : "") + 1;
        } else if (fields->type == FIELD_BOOL) {
            *(bool *)member = spoor_rows_int(rows);
        } else if (fields->type == FIELD_INT) {
            *(int *)member = (int)spoor_rows_int(rows);
        } else {
            *(gint64 *)member = spoor_rows_int(rows);
        }
    }
    return record;
}

int spoor_db_run(SpoorLibrary *library, const char *sql, const SpoorValue *values)
{
    g_auto(SpoorRows) rows = spoor_db_query(library, sql, values);
    spoor_rows_next(&rows);
    return library->failure == NULL ? sqlite3_changes(library->connection) : 0;
}

gint64 spoor_db_insert(SpoorLibrary *library, const char *sql, const SpoorValue *values)
{
    return spoor_db_run(library, sql, values) > 0 ? sqlite3_last_insert_rowid(library->connection) : 0;
}

void spoor_db_run_with_row(SpoorLibrary *library, const char *sql, const SpoorRows *row)
{
    g_auto(SpoorRows) rows = spoor_db_query(library, sql, NULL);
    for (int i = 0; i < sqlite3_bind_parameter_count(rows.statement); i++)
        sqlite3_bind_value(rows.statement, i + 1, sqlite3_column_value(row->statement, i));
    spoor_rows_next(&rows);
}

gint64 spoor_db_int(SpoorLibrary *library, const char *sql, const SpoorValue *values)
{
    g_auto(SpoorRows) rows = spoor_db_query(library, sql, values);
    return spoor_rows_next(&rows) ? spoor_rows_int(&rows) : 0;
}

char *spoor_db_text(SpoorLibrary *library, const char *sql, const SpoorValue *values)
{
    g_auto(SpoorRows) rows = spoor_db_query(library, sql, values);
    return spoor_rows_next(&rows) ? spoor_rows_copy(&rows) : NULL;
}

GBytes *spoor_db_bytes(SpoorLibrary *library, const char *sql, const SpoorValue *values)
{
    g_auto(SpoorRows) rows = spoor_db_query(library, sql, values);
    if (!spoor_rows_next(&rows))
        return NULL;
    const void *data = sqlite3_column_blob(rows.statement, 0);
    return g_bytes_new(data, sqlite3_column_bytes(rows.statement, 0));
}

char **spoor_db_texts(SpoorLibrary *library, const char *sql, const SpoorValue *values)
{
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    g_auto(SpoorRows) rows = spoor_db_query(library, sql, values);
    while (spoor_rows_next(&rows)) {
        g_autofree char *text = spoor_rows_copy(&rows);
        g_strv_builder_add(texts, text);
    }
    return g_strv_builder_end(texts);
}

bool spoor_db_write(SpoorLibrary *library, const char *sql, const SpoorValue *values, GError **error)
{
    spoor_db_run(library, sql, values);
    return spoor_db_check(library, error);
}

gint64 spoor_db_look_up(SpoorLibrary *library, const char *sql, const SpoorValue *values)
{
    gint64 number = spoor_db_int(library, sql, values);
    return spoor_db_check(library, NULL) ? number : 0;
}

void spoor_db_script(SpoorLibrary *library, const char *sql)
{
    int code =
        library->failure == NULL ? sqlite3_exec(library->connection, sql, NULL, NULL, NULL) : SQLITE_OK;
    if (code != SQLITE_OK)
        spoor_db_fail(library, code);
}

bool spoor_db_check(SpoorLibrary *library, GError **error)
{
    if (library->failure == NULL)
        return true;
    /* Whatever else went wrong since then followed from this. */
    g_clear_error(error);
    g_propagate_error(error, library->depth > 0 ? g_error_copy(library->failure)
                                                : g_steal_pointer(&library->failure));
    return false;
}

GPtrArray *spoor_db_checked(SpoorLibrary *library, GPtrArray *items, GError **error)
{
    if (!spoor_db_check(library, error))
        g_clear_pointer(&items, g_ptr_array_unref);
    return items;
}

GPtrArray *spoor_db_records(SpoorLibrary *library, const char *sql, const SpoorValue *values, gsize size,
                            const SpoorField *fields, GError **error)
{
    GPtrArray *records = g_ptr_array_new_with_free_func(g_free);
    g_auto(SpoorRows) rows = spoor_db_query(library, sql, values);
    while (spoor_rows_next(&rows))
        g_ptr_array_add(records, spoor_rows_record(&rows, size, fields));
    return spoor_db_checked(library, records, error);
}

gint64 spoor_db_now(void)
{
    return g_get_real_time() / G_USEC_PER_SEC;
}

void spoor_library_begin(SpoorLibrary *library)
{
    /* Taking the write lock first means that no two writers ever wait for each other. */
    if (library->depth++ == 0)
        spoor_db_run(library, "BEGIN IMMEDIATE", NULL);
}

bool spoor_library_finish(SpoorLibrary *library, bool keep, GError **error)
{
    if (--library->depth == 0) {
        if (keep)
            spoor_db_run(library, "COMMIT", NULL);
        if (!sqlite3_get_autocommit(library->connection))
            sqlite3_exec(library->connection, "ROLLBACK", NULL, NULL, NULL);
        library->change = 0;
    }
    return spoor_db_check(library, error) && keep;
}

bool spoor_library_is_well(SpoorLibrary *library, GError **error)
{
    return spoor_db_check(library, error);
}
