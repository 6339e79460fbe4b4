/* What earlier releases wrote must open whole, for good. */
#include <glib/gstdio.h>
#include <sqlite3.h>

#include "android/crash_report.h"
#include "exchange/folder.h"
#include "library/coverage.h"
#include "library/edges.h"
#include "library/findings.h"
#include "library/merge.h"
#include "library/orders.h"
#include "library/pages.h"
#include "library/replays.h"
#include "library/runs.h"
#include "library/target.h"
#include "screen/identity.h"
#include "tests/support/check.h"
#include "tests/support/recorder.h"

#define APP "com.example.chat"
#define LOG_IN \
    "launch; tap id=login; type class=EditText index=0 \"alice\"; type id=password $PASSWORD; key enter"

static SpoorFinding *read_again(const SpoorFinding *old)
{
    SpoorFailureKind kind = SPOOR_FAILURE_JAVA;
    assert_true(spoor_failure_kind_parse(old->kind, &kind));
    return spoor_failure_new(kind, old->crash.process, old->activity, old->details);
}

static char *read_fixture(const char *name)
{
    const char *source = g_getenv("SPOOR_SOURCE");
    g_autofree char *filename =
        g_build_filename(source != NULL ? source : ".", "tests/fixtures/format-1", name, NULL);
    g_autoptr(GError) error = NULL;
    char *text = NULL;
    g_file_get_contents(filename, &text, NULL, &error);
    assert_no_error(error);
    return text;
}

static char *thaw(const TestShelf *shelf, const char *name)
{
    char *filename = g_build_filename(shelf->folder, "frozen.db", NULL);
    g_autofree char *sql = read_fixture(name);
    sqlite3 *connection = NULL;
    sqlite3_open(filename, &connection);
    assert_int_equal(sqlite3_exec(connection, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(connection);
    return filename;
}

/* Replays compare these hashes with those of a live screen, so they must still come out the same. */
static void check_screens(SpoorLibrary *library, const SpoorPath *path)
{
    for (guint i = 0; i < path->events->len; i++) {
        const SpoorSighting *after = &((const SpoorEvent *)path->events->pdata[i])->hints.after;
        g_autoptr(SpoorScreen) screen = spoor_library_screen(library, after->digest);
        assert_non_null(screen);
        assert_string_equal(screen->activity, after->activity);
        assert_int_equal(screen->digest, after->digest);
        assert_int_equal(spoor_screen_shape(screen), after->shape);
        assert_int_equal(spoor_screen_content(screen), after->content);
    }
}

static void check_crash(SpoorLibrary *library)
{
    g_autoptr(SpoorFindingRecord) crash = spoor_library_finding(library, 1, NULL);
    assert_non_null(crash);
    assert_true(crash->known && crash->verified);
    assert_int_equal(crash->count, 1);
    assert_int_equal(crash->matched, 2);
    assert_string_equal(crash->first_build, "8.0 (800)");
    const SpoorFinding *old = crash->finding;
    g_autoptr(SpoorFinding) again = read_again(old);
    assert_string_equal(again->signature, old->signature);
    assert_target(library, "crash:1",
                  LOG_IN "; shake; tap text=\"Discover\"; tap text=\"Games\"; tap id=galaxy");
}

static void count_edge(G_GNUC_UNUSED const SpoorEdge *edge, void *data)
{
    ++*(int *)data;
}

static void check_whole(SpoorLibrary *library)
{
    g_autoptr(GPtrArray) runs = spoor_library_runs(library, APP, 0, NULL);
    assert_int_equal(runs->len, 3);
    int steps = 0, edges = 0;
    SpoorActivityCounts counts = {0};
    for (guint i = 0; i < runs->len; i++) {
        const SpoorRun *run = runs->pdata[i];
        g_autoptr(SpoorPath) path = spoor_library_cut(library, run->id, 1, run->last_number, NULL);
        assert_non_null(path);
        check_screens(library, path);
        steps += spoor_path_length(path);
    }
    assert_int_equal(steps, 30);
    check_crash(library);
    assert_target(library, "login", LOG_IN);
    assert_target(library, "游戏",
                  "include login; tap text=\"Discover\"; tap text=\"Games\"; expect activity=" APP
                  ".GameCenterUI");
    g_autoptr(GPtrArray) smoke = spoor_library_paths(library, &(SpoorPathFilter){"\"alice\"", "smoke"}, NULL);
    g_autoptr(GPtrArray) intact = spoor_library_paths(library, &(SpoorPathFilter){.health = "intact"}, NULL);
    g_autoptr(GPtrArray) orders = spoor_library_orders(library, APP, NULL);
    g_autoptr(GPtrArray) activities = spoor_library_activities(library, APP, 0, &counts, NULL);
    assert_true(spoor_library_each_edge(library, APP, count_edge, &edges, NULL));
    assert_int_equal(smoke->len, 1);
    assert_int_equal(intact->len, 1);
    assert_int_equal(orders->len, 2);
    assert_int_equal(counts.declared, 91);
    assert_int_equal(edges, 7);

    g_autoptr(SpoorPageRecord) discover = spoor_library_find_page(library, APP, "Discover", NULL);
    g_autoptr(GPtrArray) pages = spoor_library_pages(library, APP, 0, NULL);
    g_autoptr(GPtrArray) links = spoor_library_page_graph(library, APP, NULL);
    assert_string_equal(discover->activity, APP ".LauncherUI");
    assert_true((int)pages->len > counts.reached && links->len >= pages->len - 1);
    for (guint i = 0; i < pages->len; i++)
        assert_true(((const SpoorPageRecord *)pages->pdata[i])->visits > 0);
}

static void a_library_of_format_1_opens_whole(void **state)
{
    g_autofree char *filename = thaw(*state, "library.sql");
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorLibrary) library = spoor_library_open(filename, &error);
    assert_no_error(error);
    check_whole(library);
    g_autofree char *undone = spoor_library_undo(library, NULL);
    assert_string_equal(undone, "tag login smoke");
    test_record(library, test_begin_run(library, "guided", "1.0"), "launch -> Main\nback -> Chat ! Error");
}

static void assert_query_gives(const char *filename, const char *sql, const char *expected)
{
    sqlite3 *connection = NULL;
    sqlite3_stmt *statement = NULL;
    sqlite3_open(filename, &connection);
    assert_int_equal(sqlite3_prepare_v2(connection, sql, -1, &statement, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_step(statement), SQLITE_ROW);
    assert_string_equal((const char *)sqlite3_column_text(statement, 0), expected);
    sqlite3_finalize(statement);
    sqlite3_close(connection);
}

static void an_upgrade_leaves_no_old_table_and_no_loose_reference(void **state)
{
    static const char *const names[] = {"library.sql", "gathered.sql"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *filename = thaw(*state, names[i]);
        spoor_library_close(spoor_library_open(filename, NULL));
        assert_query_gives(filename, "PRAGMA user_version", "2");
        assert_query_gives(filename, "SELECT count(*) FROM pragma_foreign_key_check", "0");
        assert_query_gives(filename, "SELECT count(*) FROM sqlite_schema WHERE sql GLOB '*old_*'", "0");
        assert_int_equal(g_remove(filename), 0);
    }
}

static void an_upgrade_keeps_the_identity_of_an_import(void **state)
{
    g_autofree char *filename = thaw(*state, "gathered.sql");
    g_autoptr(SpoorLibrary) library = spoor_library_open(filename, NULL);
    g_autofree char *name = spoor_library_imported_path(library, APP, "e4d4859144a6");
    assert_non_null(name);
    assert_true(spoor_library_rename_path(library, name, "moved", NULL));
    g_autofree char *moved = spoor_library_imported_path(library, APP, "e4d4859144a6");
    assert_string_equal(moved, "moved");
}

static void a_library_of_format_1_merges_whole(void **state)
{
    const TestShelf *shelf = *state;
    g_autofree char *filename = thaw(shelf, "library.sql");
    g_autoptr(SpoorLibrary) source = spoor_library_open_copy(filename, NULL, NULL);
    g_auto(SpoorMerged) merged = {0};
    assert_true(spoor_library_merge(shelf->library, source, &merged, NULL, NULL));
    check_whole(shelf->library);
}

static void check_gathered_crashes(SpoorLibrary *library)
{
    static const char *const titles[] = {"IOException at Pay.go(Pay.java:7)", "ANR in LoginUI",
                                         "SIGSEGV at decode+20"};
    g_autoptr(GPtrArray) crashes = spoor_library_findings(library, APP, 0, NULL);
    assert_int_equal(crashes->len, 4);
    for (guint i = 0; i < crashes->len; i++) {
        const SpoorFinding *old = ((const SpoorFindingRecord *)crashes->pdata[i])->finding;
        g_autoptr(SpoorFinding) again = read_again(old);
        const char *title = old->title;
        assert_string_equal(again->signature, old->signature);
        if (i < G_N_ELEMENTS(titles))
            assert_string_equal(title, titles[i]);
    }
    assert_target(library, "crash:1", "launch; tap 540 960");
    g_autoptr(SpoorPath) imported = spoor_library_finding_path(library, 1, NULL);
    g_autoptr(SpoorPath) merged = spoor_library_finding_path(library, 4, NULL);
    assert_true(imported->foreign && merged->foreign);
}

static void check_gathered(SpoorLibrary *library)
{
    g_autoptr(GPtrArray) runs = spoor_library_runs(library, APP, 0, NULL);
    assert_int_equal(runs->len, 7);
    int steps = 0;
    for (guint i = 0; i < runs->len; i++) {
        const SpoorRun *run = runs->pdata[i];
        g_autoptr(SpoorPath) path = spoor_library_cut(library, run->id, 1, run->last_number, NULL);
        check_screens(library, path);
        steps += spoor_path_length(path);
    }
    assert_int_equal(steps, 20);
    check_gathered_crashes(library);

    g_autoptr(GBytes) handlers = spoor_library_attachment(library, 1, SPOOR_ATTACHED_HANDLERS);
    g_autoptr(GPtrArray) places = spoor_library_places(library, APP, NULL);
    g_autoptr(GPtrArray) causes = spoor_library_replay_causes(library, APP, NULL);
    g_autoptr(GPtrArray) lost =
        spoor_library_paths(library, &(SpoorPathFilter){.tag = "old", .health = "diverged"}, NULL);
    assert_int_equal(g_bytes_get_size(handlers), 250);
    assert_int_equal(places->len, 1);
    assert_string_equal(((const SpoorPlace *)places->pdata[0])->need, "login");
    assert_int_equal(((const SpoorPlace *)places->pdata[0])->run, 7);
    assert_int_equal(causes->len, 1);
    assert_string_equal(((const SpoorCauseCount *)causes->pdata[0])->name, "unknown");
    assert_int_equal(((const SpoorCauseCount *)causes->pdata[0])->count, 1);
    assert_int_equal(lost->len, 1);
    assert_true(((const SpoorPathInfo *)lost->pdata[0])->foreign);
}

static void assert_orders(const GPtrArray *orders, const char *rule, const char *last)
{
    g_autofree char *text = spoor_orders_format(orders, APP);
    g_autofree char *expected =
        g_strdup_printf("spoor-orders 1\napp " APP
                        "\n\nrule id=password %s\nblock text=\"Log out\"\nallow com.android.chrome\n"
                        "bind id=user \"alice\"\n%s",
                        rule, last);
    assert_string_equal(text, expected);
}

static void what_was_imported_and_merged_opens_whole(void **state)
{
    const TestShelf *shelf = *state;
    g_autofree char *filename = thaw(shelf, "gathered.sql");
    g_autoptr(SpoorLibrary) source = spoor_library_open_copy(filename, NULL, NULL);
    g_auto(SpoorMerged) merged = {0};
    assert_true(spoor_library_merge(shelf->library, source, &merged, NULL, NULL));
    check_gathered(shelf->library);

    g_autoptr(SpoorLibrary) library = spoor_library_open(filename, NULL);
    check_gathered(library);
    g_autoptr(GPtrArray) orders = spoor_library_orders(library, APP, NULL);
    assert_orders(orders, "sign-in", "block text=\"Pay\"\n");
    g_autofree char *undone = spoor_library_undo(library, NULL);
    assert_string_equal(undone, "rename login sign-in");
    assert_true(spoor_library_remove_order(library, APP, "block text=\"Pay\"", NULL));
    g_autoptr(GPtrArray) left = spoor_library_orders(library, APP, NULL);
    assert_orders(left, "login", "");
}

static void an_orders_file_of_format_1_loses_nothing(G_GNUC_UNUSED void **state)
{
    g_autofree char *text = read_fixture("app.orders");
    g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_order_free);
    assert_true(spoor_orders_parse(text, "app.orders", orders, NULL));
    assert_orders(orders, "sign-in", "block text=\"Pay\"\n");
}

static void path_files_of_format_1_lose_nothing(G_GNUC_UNUSED void **state)
{
    static const char *const names[] = {"recorded.path", "written.path", "watched.path", "imported.path"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *text = read_fixture(names[i]);
        g_autoptr(GError) error = NULL;
        g_autoptr(SpoorPath) path = spoor_path_parse(text, names[i], &error);
        assert_no_error(error);
        g_autofree char *written = spoor_path_format(path, true);
        assert_string_equal(written, text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        shelf_test(a_library_of_format_1_opens_whole),
        shelf_test(an_upgrade_leaves_no_old_table_and_no_loose_reference),
        shelf_test(an_upgrade_keeps_the_identity_of_an_import),
        shelf_test(a_library_of_format_1_merges_whole),
        shelf_test(what_was_imported_and_merged_opens_whole),
        cmocka_unit_test(an_orders_file_of_format_1_loses_nothing),
        cmocka_unit_test(path_files_of_format_1_lose_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
