/* Opening a library, and telling one from a file that must be left alone. */
#include "library/library.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "base/text.h"
#include "library/schema.h"

enum {
    SMALLEST_PAGE = 512,
    PATIENCE_MS = 120 * 1000,
    LAST_PATIENCE_MS = 2000,
};

static gint is_ending;

char *spoor_library_default_filename(void)
{
    const char *named = g_getenv("SPOOR_LIBRARY");
    if (named != NULL && *named != '\0')
        return g_strdup(named);
    return g_build_filename(g_get_user_data_dir(), "spoor", "library.db", NULL);
}

const char *spoor_library_filename(const SpoorLibrary *library)
{
    return library->filename;
}

void spoor_library_set_app(SpoorLibrary *library, const char *package)
{
    spoor_text_set(&library->app, package);
}

void spoor_library_set_patience(SpoorLibrary *library, int ms)
{
    library->patience_ms = ms;
}

void spoor_library_stop_waiting(void)
{
    g_atomic_int_set(&is_ending, true);
}

void spoor_library_close(SpoorLibrary *library)
{
    if (library == NULL)
        return;
    g_hash_table_unref(library->idle);
    sqlite3_close(library->connection);
    g_clear_error(&library->failure);
    g_free(library->filename);
    g_hash_table_unref(library->noted);
    g_free(library->app);
    g_free(library);
}

static void finalize(gpointer statement)
{
    sqlite3_finalize(statement);
}

/* SQLite's own handler backs off to 100 ms, which lets busy writers starve the one that has waited longest.
 */
static int wait_for_turn(void *data, int tries)
{
    SpoorLibrary *library = data;
    if (tries == 0)
        library->waiting_since_us = g_get_monotonic_time();
    g_usleep(1000);
    if (tries == LAST_PATIENCE_MS)
        g_message("waiting for another program to let go of the library %s", library->filename);
    gint64 waited_ms = (g_get_monotonic_time() - library->waiting_since_us) / 1000;
    if (g_atomic_int_get(&is_ending) && waited_ms > LAST_PATIENCE_MS)
        library->patience_ms = 0;
    return waited_ms < library->patience_ms;
}

static SpoorLibrary *connect_to(const char *filename, const char *location, int flags)
{
    SpoorLibrary *library = g_new0(SpoorLibrary, 1);
    library->filename = g_strdup(filename);
    library->patience_ms = PATIENCE_MS;
    library->noted = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    library->idle = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    int code = sqlite3_open_v2(location, &library->connection, flags | SQLITE_OPEN_NOMUTEX, NULL);
    if (code != SQLITE_OK) {
        spoor_db_fail(library, code);
        return library;
    }
    sqlite3_extended_result_codes(library->connection, true);
    sqlite3_busy_handler(library->connection, wait_for_turn, library);
    /* The file may come from anyone, so it gets no triggers or views. */
    sqlite3_db_config(library->connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(library->connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(library->connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(library->connection, SQLITE_DBCONFIG_ENABLE_FKEY, 0, NULL);
    return library;
}

/* -1 if there is no such file. */
static gint64 size_of(const char *filename, const char *suffix)
{
    g_autofree char *name = g_strconcat(filename, suffix, NULL);
    GStatBuf status;
    return g_stat(name, &status) == 0 ? status.st_size : -1;
}

/* SQLite notices a missing page, but neither part of one nor a file whose log alone tells its length. */
static bool is_cut_short(const char *path, gint64 pages, gint64 page_size)
{
    gint64 logged = size_of(path, "-wal");
    gint64 size = size_of(path, "");
    if (logged > 0)
        return size + logged < pages * page_size;
    return size < pages * page_size || size % page_size != 0;
}

/* Only reads. The format of the library at `path`, 0 for an empty file, or -1. Its length is not checked if
 * `path` is NULL. */
static int identify(SpoorLibrary *library, const char *path, GError **error)
{
    spoor_db_run(library, "BEGIN", NULL);
    gint64 tables = spoor_db_int(library, "SELECT count(*) FROM sqlite_schema", NULL);
    gint64 application = spoor_db_int(library, "PRAGMA application_id", NULL);
    gint64 format = spoor_db_int(library, "PRAGMA user_version", NULL);
    gint64 pages = spoor_db_int(library, "PRAGMA page_count", NULL);
    gint64 page_size = spoor_db_int(library, "PRAGMA page_size", NULL);
    if (library->failure == NULL && path != NULL && is_cut_short(path, pages, MAX(page_size, SMALLEST_PAGE)))
        spoor_db_fail(library, pages == 0 ? SQLITE_NOTADB : SQLITE_CORRUPT);
    spoor_db_run(library, "COMMIT", NULL);
    if (!spoor_db_check(library, error))
        return -1;
    if (tables == 0 && application == 0 && format == 0)
        return 0;
    if (application != SPOOR_LIBRARY_APPLICATION_ID || format < 1)
        spoor_fail(error, SPOOR_ERROR_LIBRARY,
                   "%s is not a spoor library: it is another program's database. Name another file",
                   library->filename);
    else if (format > SPOOR_LIBRARY_FORMAT)
        spoor_fail(error, SPOOR_ERROR_LIBRARY,
                   "the library %s is from a newer version of spoor (format %d; this one reads up to %d). "
                   "Upgrade spoor, or name another file",
                   library->filename, (int)format, SPOOR_LIBRARY_FORMAT);
    else
        return (int)format;
    return -1;
}

/* SQLite gives its side files the mode of the main one. */
static bool create_privately(const char *path, GError **error)
{
    /* Closing a file drops every lock that the process has on it, so no thread may open it meanwhile. */
    static GMutex creating;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&creating);

    /* Elsewhere, a folder that is missing is more likely a slip of the hand. */
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *data_folder = g_canonicalize_filename(g_get_user_data_dir(), NULL);
    if (g_str_has_prefix(folder, data_folder))
        g_mkdir_with_parents(folder, 0700);

    int file = g_open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file >= 0)
        return g_close(file, error);
    int code = errno;
    return code == EEXIST ||
           spoor_fail(
               error, SPOOR_ERROR_LIBRARY,
               "the library %s cannot be created: %s. Check that its folder exists and is writable, or "
               "name another file with --library",
               path, g_strerror(code));
}

/* A switch of journal that meets another gives up at once, without asking the busy handler. */
static void switch_to_wal(SpoorLibrary *library)
{
    int code = SQLITE_OK, tries = 0;
    do
        code = sqlite3_exec(library->connection, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
    while ((code & 0xff) == SQLITE_BUSY && wait_for_turn(library, tries++));
    if (code != SQLITE_OK)
        spoor_db_fail(library, code);
}

static bool check_regular(const char *filename, GError **error)
{
    if (g_file_test(filename, G_FILE_TEST_IS_REGULAR))
        return true;
    return spoor_fail(error, SPOOR_ERROR_LIBRARY, "%s is not a spoor library: %s. Name a library's file",
                      filename,
                      g_file_test(filename, G_FILE_TEST_IS_DIR)   ? "it is a folder"
                      : g_file_test(filename, G_FILE_TEST_EXISTS) ? "it is not a regular file"
                                                                  : "there is no such file");
}

/* Absolute, so that SQLite takes no name for a URI or for ":memory:", and past links, as its side files are.
 */
static char *locate(const char *filename)
{
    char *resolved = realpath(filename, NULL);
    return resolved != NULL ? resolved : g_canonicalize_filename(filename, NULL);
}

/* Only reading, without locks or new side files, which works in a read-only folder and on a full disk. */
static SpoorLibrary *connect_at_rest(const char *filename, const char *path)
{
    bool has_log = size_of(path, "-wal") > 0;
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_autofree char *location = g_strconcat(uri, has_log ? "?vfs=unix-none" : "?immutable=1", NULL);
    SpoorLibrary *library = connect_to(filename, location, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
    /* That keeps the log's index in memory. */
    spoor_db_script(library, "PRAGMA locking_mode = EXCLUSIVE");
    return library;
}

/* Whoever has a library open keeps this side file. */
static bool may_be_in_use(const char *path)
{
    return size_of(path, "-shm") > 0;
}

static bool is_writable(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_access(path, W_OK) == 0 && g_access(folder, W_OK) == 0;
}

static SpoorLibrary *copy_of(const char *filename, const char *path, bool at_rest, GPtrArray *losses,
                             GError **error)
{
    g_autoptr(SpoorLibrary) source =
        at_rest ? connect_at_rest(filename, path) : connect_to(filename, path, SQLITE_OPEN_READONLY);
    /* Without this, SQLite reads nothing of a file that is cut short. */
    sqlite3_db_config(source->connection, SQLITE_DBCONFIG_WRITABLE_SCHEMA, losses != NULL, NULL);
    int format = identify(source, losses == NULL ? path : NULL, error);
    if (format == 0)
        spoor_fail(error, SPOOR_ERROR_LIBRARY, "%s is not a spoor library: it is empty", source->filename);
    if (format <= 0)
        return NULL;
    g_autoptr(SpoorLibrary) copy = connect_to(filename, "", SQLITE_OPEN_READWRITE);
    g_autoptr(GPtrArray) lost =
        losses != NULL ? g_ptr_array_ref(losses) : g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(lost, 0);
    if (!spoor_salvage(source, copy, lost, error))
        return NULL;
    if (losses == NULL && lost->len > 0)
        spoor_db_fail(copy, SQLITE_CORRUPT);
    return spoor_db_check(copy, error) ? g_steal_pointer(&copy) : NULL;
}

SpoorLibrary *spoor_library_open_copy(const char *filename, GPtrArray *losses, GError **error)
{
    g_autofree char *path = locate(filename);
    if (!check_regular(filename, error))
        return NULL;
    bool at_rest = !may_be_in_use(path) || size_of(path, "-wal") <= 0;
    SpoorLibrary *copy = copy_of(filename, path, at_rest, losses, error);
    if (!at_rest || !may_be_in_use(path) || size_of(path, "-wal") <= 0)
        return copy;
    /* Someone began to write meanwhile. */
    spoor_library_close(copy);
    g_clear_error(error);
    return copy_of(filename, path, false, losses, error);
}

/* A library of an older format that cannot be written is read from a copy, which can be upgraded. */
static SpoorLibrary *open_for_reading(const char *filename, bool out_of_room, GError **error)
{
    SpoorLibrary *copy = spoor_library_open_copy(filename, NULL, error);
    if (copy != NULL) {
        copy->out_of_room = out_of_room;
        spoor_db_script(copy, "PRAGMA query_only = ON");
    }
    return copy;
}

SpoorLibrary *spoor_library_open(const char *filename, GError **error)
{
    g_autofree char *usual = spoor_library_default_filename();
    filename = filename != NULL ? filename : usual;
    g_autofree char *path = locate(filename);
    if (!create_privately(path, error) || !check_regular(filename, error))
        return NULL;
    if (size_of(path, "") == 0)
        g_chmod(path, 0600);
    g_autoptr(SpoorLibrary) library = is_writable(path) || may_be_in_use(path)
                                          ? connect_to(filename, path, SQLITE_OPEN_READWRITE)
                                          : connect_at_rest(filename, path);
    int format = identify(library, path, error);
    if (library->out_of_room && size_of(path, "-wal") <= 0) {
        g_clear_error(error);
        spoor_library_close(library);
        library = connect_at_rest(filename, path);
        library->out_of_room = true;
        format = identify(library, path, error);
    }
    if (format < 0) {
        /* Closing would fold the log into the file. */
        if (size_of(path, "-wal") > 0)
            sqlite3_db_config(library->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
        return NULL;
    }
    if (!sqlite3_db_readonly(library->connection, "main"))
        switch_to_wal(library);
    /* A commit then outlives the process without waiting for the disk; a power cut may cost the last few. */
    spoor_db_script(library, "PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 16777216");
    g_autoptr(GError) problem = NULL;
    if (format < SPOOR_LIBRARY_FORMAT && !spoor_schema_upgrade(library, &problem)) {
        if (format > 0 && (library->out_of_room || sqlite3_db_readonly(library->connection, "main")))
            return open_for_reading(filename, library->out_of_room, error);
        g_propagate_error(error, g_steal_pointer(&problem));
        return NULL;
    }
    spoor_db_script(library, "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON");
    return spoor_db_check(library, error) ? g_steal_pointer(&library) : NULL;
}
