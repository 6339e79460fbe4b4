/* Bad files, kills, a full disk and rival writers lose no finished step. */
#include <glib/gstdio.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "library/findings.h"
#include "tests/support/check.h"
#include "tests/support/recorder.h"
#include "tests/support/screens.h"

/* What a writing process has been told is stored. */
typedef struct {
    atomic_long run;
    atomic_int steps;
    char error[500];
} Progress;

enum {
    WRITERS = 4
};

static Progress *share_progress(void)
{
    return mmap(NULL, WRITERS * sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
}

static char *file_in(void **state, const char *name)
{
    return g_build_filename(((TestShelf *)*state)->folder, name, NULL);
}

static GBytes *contents_of(const char *filename)
{
    char *data = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents(filename, &data, &size, NULL));
    return g_bytes_new_take(data, size);
}

static void run_sql(const char *filename, const char *sql)
{
    sqlite3 *connection = NULL;
    sqlite3_open(filename, &connection);
    assert_int_equal(sqlite3_exec(connection, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(connection);
}

/* Every step has a screen of its own, and every tenth a crash. */
static bool write_step(SpoorLibrary *library, gint64 run, int number, GError **error)
{
    g_autoptr(SpoorStep) step = spoor_step_new(spoor_event_new(SPOOR_VERB_BACK, NULL));
    g_autofree char *notation = g_strdup_printf("TextView \"%d %d\"", (int)run, number);
    step->run = run;
    step->number = number;
    step->after = test_screen(TEST_PACKAGE ".Main", notation);
    spoor_sighting_set(&step->event->hints.after, step->after);
    g_autoptr(GPtrArray) failures = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_free);
    if (number % 10 == 0)
        g_ptr_array_add(failures, test_failure("Error"));
    return spoor_library_record_step(library, step, NULL, failures, error);
}

/* A `size_limit` of 0 is none. */
static pid_t start_writer(const char *filename, int steps, rlim_t size_limit, Progress *progress)
{
    *progress = (Progress){0};
    pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0)
        return child;
    g_setenv("CMOCKA_TEST_ABORT", "1", true);
    if (size_limit > 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){size_limit, size_limit});
    GError *error = NULL;
    SpoorLibrary *library = spoor_library_open(filename, &error);
    SpoorRun run = {.package = (char *)TEST_PACKAGE, .kind = (char *)"guided"};
    progress->run = library != NULL ? spoor_library_begin_run(library, &run, NULL, &error) : 0;
    while (error == NULL && progress->steps < steps &&
           write_step(library, progress->run, progress->steps + 1, &error))
        progress->steps++;
    g_strlcpy(progress->error, error != NULL ? error->message : "", sizeof progress->error);
    spoor_library_close(library);
    _exit(0);
}

static void finish_writer(pid_t writer)
{
    int status = 0;
    assert_int_equal(waitpid(writer, &status, 0), writer);
    assert_int_equal(status, 0);
}

static void assert_all_there(const char *filename, const Progress *progress)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorLibrary) library = spoor_library_open(filename, &error);
    assert_no_error(error);
    if (progress->run == 0)
        return;
    g_autoptr(SpoorRun) run = spoor_library_run(library, progress->run, &error);
    assert_no_error(error);
    g_autoptr(GPtrArray) steps = spoor_library_steps(library, run->id, 1, G_MAXINT, NULL);
    assert_in_range(steps->len, progress->steps, progress->steps + 1);
    assert_int_equal(run->steps, steps->len);
    for (guint i = 0; i < steps->len; i++) {
        const SpoorStep *step = steps->pdata[i];
        g_autoptr(SpoorScreen) screen = spoor_library_screen(library, step->event->hints.after.digest);
        assert_non_null(screen);
        assert_int_equal(step->number, i + 1);
        assert_int_equal(step->crash != 0, step->number % 10 == 0);
    }
}

static void assert_sound(const char *filename)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorLibrary) checked = spoor_library_open_copy(filename, NULL, &error);
    assert_no_error(error);
}

static void kills_lose_no_finished_step(void **state)
{
    Progress *progress = share_progress();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int kill_number = 0; kill_number < 200; kill_number++) {
        /* Some kills fall while a file is being created, and the rest while it is written. */
        bool early = kill_number % 10 < 2;
        g_autofree char *name = g_strdup_printf("killed-%d.db", kill_number / 10);
        g_autofree char *filename = file_in(state, name);
        pid_t writer = start_writer(filename, G_MAXINT, 0, progress);
        while (!early && progress->steps == 0 && progress->error[0] == '\0')
            g_usleep(200);
        g_usleep(g_rand_int_range(random, 0, 6000));
        kill(writer, SIGKILL);
        waitpid(writer, NULL, 0);
        assert_string_equal(progress->error, "");
        assert_all_there(filename, progress);
        assert_sound(filename);
    }
}

static void a_full_disk_is_named_and_loses_nothing(void **state)
{
    Progress *progress = share_progress();
    g_autofree char *filename = file_in(state, "full.db");
    int stored = 0;
    /* The first limits are too small even for the tables. */
    for (rlim_t limit = 3000; limit < 3000000; limit = limit * 3 + 1) {
        finish_writer(start_writer(filename, G_MAXINT, limit, progress));
        assert_contains(progress->error, filename);
        assert_contains(progress->error, "space");
        stored += progress->steps;
        assert_all_there(filename, progress);
    }
    assert_true(stored > 0);
    assert_sound(filename);
}

static void four_writers_create_and_share_one_file(void **state)
{
    Progress *progress = share_progress();
    for (int round = 0; round < 10; round++) {
        g_autofree char *name = g_strdup_printf("shared-%d.db", round);
        g_autofree char *filename = file_in(state, name);
        int steps = round == 0 ? 500 : 10;
        pid_t writers[WRITERS];
        for (int i = 0; i < WRITERS; i++)
            writers[i] = start_writer(filename, steps, 0, &progress[i]);
        for (int i = 0; i < WRITERS; i++)
            finish_writer(writers[i]);
        for (int i = 0; i < WRITERS; i++) {
            assert_string_equal(progress[i].error, "");
            assert_int_equal(progress[i].steps, steps);
            assert_all_there(filename, &progress[i]);
        }
        g_autoptr(SpoorLibrary) library = spoor_library_open(filename, NULL);
        g_autoptr(SpoorFindingRecord) crash = spoor_library_finding(library, 1, NULL);
        assert_int_equal(crash->count, WRITERS * steps / 10);
    }
}

static SpoorLibrary *open_copy(const char *filename, GError **error)
{
    return spoor_library_open_copy(filename, NULL, error);
}

static void assert_refused_untouched(const char *filename, const char *cause)
{
    g_autoptr(GBytes) before = contents_of(filename);
    SpoorLibrary *(*const openers[])(const char *, GError **) = {spoor_library_open, open_copy};
    for (gsize i = 0; i < G_N_ELEMENTS(openers); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(openers[i](filename, &error));
        assert_true(spoor_error_is(error, SPOOR_ERROR_LIBRARY));
        assert_contains(error->message, filename);
        assert_contains(error->message, cause);
    }
    g_autoptr(GBytes) after = contents_of(filename);
    assert_true(g_bytes_equal(before, after));
    g_autofree char *log = g_strconcat(filename, "-wal", NULL);
    assert_false(g_file_test(log, G_FILE_TEST_EXISTS));
}

static void a_file_that_is_cut_short_is_left_alone(void **state)
{
    g_autofree char *whole = file_in(state, "whole.db"), *cut = file_in(state, "cut.db");
    finish_writer(start_writer(whole, 200, 0, share_progress()));
    g_autoptr(GBytes) bytes = contents_of(whole);
    gssize size = (gssize)g_bytes_get_size(bytes);
    const gssize lengths[] = {50, 100, 4096, 5000, size / 2, size - 4096, size - 1};
    for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++) {
        assert_true(g_file_set_contents(cut, g_bytes_get_data(bytes, NULL), lengths[i], NULL));
        assert_refused_untouched(cut, "cut short");
    }
}

static void other_files_are_left_alone(void **state)
{
    g_autofree char *text = file_in(state, "notes.txt"), *other = file_in(state, "other.db");
    g_autofree char *newer = file_in(state, "newer.db"), *long_text = g_strnfill(8192, 'x');
    const char *const texts[] = {"\n", "not a database\n", long_text};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_true(g_file_set_contents(text, texts[i], -1, NULL));
        assert_refused_untouched(text, "not a database");
    }
    run_sql(other, "CREATE TABLE runs (id)");
    assert_refused_untouched(other, "another program's");
    spoor_library_close(spoor_library_open(newer, NULL));
    run_sql(newer, "PRAGMA user_version = 1000");
    assert_refused_untouched(newer, "newer version");
}

static void a_row_that_makes_no_sense_is_an_error(void **state)
{
    const TestShelf *shelf = *state;
    test_record(shelf->library, test_begin_run(shelf->library, "guided", "1.0"), "launch -> Main");
    run_sql(shelf->filename, "UPDATE phrases SET text = 'frobnicate'");
    g_autoptr(GError) error = NULL;
    assert_null(spoor_library_cut(shelf->library, 1, 1, 1, &error));
    assert_contains(error->message, "is damaged");
}

static void the_files_are_private(void **state)
{
    mode_t mask = umask(0);
    g_autofree char *filename = file_in(state, "private.db");
    g_autoptr(SpoorLibrary) library = spoor_library_open(filename, NULL);
    umask(mask);
    static const char *const suffixes[] = {"", "-wal", "-shm"};
    for (gsize i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *name = g_strconcat(filename, suffixes[i], NULL);
        GStatBuf status;
        assert_int_equal(g_stat(name, &status), 0);
        assert_int_equal(status.st_mode & 0777, 0600);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        shelf_test(kills_lose_no_finished_step),
        shelf_test(a_full_disk_is_named_and_loses_nothing),
        shelf_test(four_writers_create_and_share_one_file),
        shelf_test(a_file_that_is_cut_short_is_left_alone),
        shelf_test(other_files_are_left_alone),
        shelf_test(a_row_that_makes_no_sense_is_an_error),
        shelf_test(the_files_are_private),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
