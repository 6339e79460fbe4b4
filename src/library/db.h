/* Statements on a library's connection. For this folder only.
 *
 * A statement that fails leaves its error in the handle, and those after it do nothing and give no rows. So a
 * function runs all of its statements and asks once, through spoor_db_check() or spoor_library_finish(). */
#pragma once

#include <sqlite3.h>

#include "base/error.h"
#include "library/library.h"

struct SpoorLibrary {
    char *filename;
    char *app;                      /* see spoor_library_set_app(); nullable */
    const struct SpoorSuite *suite; /* see spoor_library_use_suite(); nullable */
    sqlite3 *connection;
    GHashTable *idle;  /* prepared statements, by the address of their text */
    GHashTable *noted; /* of guint64: what page_widgets.c need not store again */
    GError *failure;
    SpoorLibraryGate gate;
    bool out_of_room; /* the disk has been found full */
    bool warned_of_screens;
    int patience_ms; /* with another writer */
    gint64 waiting_since_us;
    int depth;     /* of nested transactions */
    gint64 change; /* what undo will take back of this transaction; 0 until it touches a path */
};

typedef struct {
    int type; /* SQLITE_INTEGER, SQLITE_TEXT, SQLITE_BLOB or SQLITE_NULL */
    gint64 number;
    const char *text; /* NULL binds NULL */
    GBytes *bytes;
} SpoorValue;

/* clang-format off */
#define INT(value) {.type = SQLITE_INTEGER, .number = (gint64)(value)}
#define TEXT(value) {.type = SQLITE_TEXT, .text = (value)}
#define BLOB(value) {.type = SQLITE_BLOB, .bytes = (value)}
/* An id or a step's number. Where C has 0 for none, the tables have NULL. */
#define ID(value) {.type = (value) != 0 ? SQLITE_INTEGER : SQLITE_NULL, .number = (gint64)(value)}
/* clang-format on */
#define WITH(...) ((const SpoorValue[]){__VA_ARGS__})

typedef struct {
    SpoorLibrary *library;
    const char *sql;
    sqlite3_stmt *statement;
    int column; /* the next to be read */
} SpoorRows;

/* `sql` must be a literal. `values` holds one for each parameter, or is NULL if there are none. */
SpoorRows spoor_db_query(SpoorLibrary *library, const char *sql, const SpoorValue *values);
bool spoor_rows_next(SpoorRows *rows);
void spoor_rows_clear(SpoorRows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorRows, spoor_rows_clear)

/* Each reads the row's next column, so use one in a statement. A peeked text lasts until the next row; a copy
 * is valid UTF-8 and the caller's. NULL reads as 0 or NULL. */
gint64 spoor_rows_int(SpoorRows *rows);
const char *spoor_rows_peek(SpoorRows *rows);
char *spoor_rows_copy(SpoorRows *rows);

/* The member of a struct that takes a column. FIELDS() makes a list of these. */
typedef struct {
    enum {
        FIELD_END,
        FIELD_TEXT,
        FIELD_BOOL,
        FIELD_INT,
        FIELD_INT64
    } type;
    gsize offset;
} SpoorField;

/* clang-format off */
#define FIELD(Type, member) \
    {_Generic((Type){0}.member, char *: FIELD_TEXT, bool: FIELD_BOOL, int: FIELD_INT, unsigned: FIELD_INT, \
              gint64: FIELD_INT64), offsetof(Type, member)}
#define FIELDS(...) {__VA_ARGS__, {FIELD_END}}
/* clang-format on */

/* A struct of `size` bytes with the row's next columns in `fields`. Its strings lie behind it in the same
 * block, so g_free() frees all of it. */
gpointer spoor_rows_record(SpoorRows *rows, gsize size, const SpoorField *fields);

/* One such struct for each row, or NULL if anything went wrong. */
GPtrArray *spoor_db_records(SpoorLibrary *library, const char *sql, const SpoorValue *values, gsize size,
                            const SpoorField *fields, GError **error);

/* The number of rows that it changed. */
int spoor_db_run(SpoorLibrary *library, const char *sql, const SpoorValue *values);

/* Runs `sql` with the columns of another query's row for values. */
void spoor_db_run_with_row(SpoorLibrary *library, const char *sql, const SpoorRows *row);

/* The id of the new row, or 0 if there is none. */
gint64 spoor_db_insert(SpoorLibrary *library, const char *sql, const SpoorValue *values);

/* The first column of the first row; 0 or NULL if there is none. Caller frees. */
gint64 spoor_db_int(SpoorLibrary *library, const char *sql, const SpoorValue *values);
char *spoor_db_text(SpoorLibrary *library, const char *sql, const SpoorValue *values);
GBytes *spoor_db_bytes(SpoorLibrary *library, const char *sql, const SpoorValue *values);

/* The first column of every row. Caller frees. */
char **spoor_db_texts(SpoorLibrary *library, const char *sql, const SpoorValue *values);

/* For a function with only one statement: spoor_db_run() or spoor_db_int(), and then spoor_db_check(). The
 * second gives 0 for a failure. */
bool spoor_db_write(SpoorLibrary *library, const char *sql, const SpoorValue *values, GError **error);
gint64 spoor_db_look_up(SpoorLibrary *library, const char *sql, const SpoorValue *values);

/* Several statements without parameters. */
void spoor_db_script(SpoorLibrary *library, const char *sql);

/* Keeps an SQLite result code, or a stored value that makes no sense, as the handle's failure. */
void spoor_db_fail(SpoorLibrary *library, int code);
void spoor_db_damaged(SpoorLibrary *library, const char *detail);

/* Whether all went well. Within a transaction a failure stays, so that nothing of it is committed. */
bool spoor_db_check(SpoorLibrary *library, GError **error);

/* Takes `items`, and gives it back if all went well. */
GPtrArray *spoor_db_checked(SpoorLibrary *library, GPtrArray *items, GError **error);

/* Unix seconds. */
gint64 spoor_db_now(void);
