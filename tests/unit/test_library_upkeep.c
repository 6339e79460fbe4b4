/* Merging, pruning and extracting. */
#include "curate/curate.h"
#include "library/builds.h"
#include "library/coverage.h"
#include "library/db.h"
#include "library/edges.h"
#include "library/findings.h"
#include "library/merge.h"
#include "library/orders.h"
#include "library/pictures.h"
#include "library/replays.h"
#include "library/runs.h"
#include "library/target.h"
#include "path/event_text.h"
#include "tests/support/check.h"
#include "tests/support/recorder.h"
#include "tests/support/screens.h"

#define assert_merge_adds(library, source, expected) \
    do { \
        g_autofree char *added_ = merge(library, source); \
        assert_string_equal(added_, expected); \
    } while (0)

#define assert_says(library, line, expected) \
    do { \
        g_autofree char *said_ = curate(library, line); \
        assert_contains(said_, expected); \
    } while (0)

#define NOTHING "0 runs, 0 steps, 0 crashes, 0 paths, 0 orders"

static char *merge(SpoorLibrary *library, SpoorLibrary *source)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorLibrary) copy = spoor_library_open_copy(spoor_library_filename(source), NULL, &error);
    assert_no_error(error);
    g_auto(SpoorMerged) merged = {0};
    spoor_library_merge(library, copy, &merged, NULL, &error);
    assert_no_error(error);
    return g_strdup_printf("%d runs, %d steps, %d crashes, %d paths, %d orders", merged.runs,
                           (int)merged.steps, merged.crashes, merged.adoption.paths, merged.adoption.orders);
}

static char *curate(SpoorLibrary *library, const char *line)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    GString *out = g_string_new(NULL);
    spoor_curate(library, (const char *const *)words, out, &error);
    assert_no_error(error);
    return g_string_free(out, false);
}

static gint64 finished_run(SpoorLibrary *library, const char *kind, const char *steps)
{
    gint64 run = test_begin_run(library, kind, "1.0");
    test_record(library, run, steps);
    assert_true(spoor_library_end_run(library, run, "done", NULL));
    return run;
}

static void sum_edges(const SpoorEdge *edge, void *data)
{
    *(int *)data += edge->count;
}

static void a_merge_brings_everything_once(void **state)
{
    SpoorLibrary *library = ((TestShelf *)*state)->library;
    g_autoptr(SpoorLibrary) other = test_shelf_open(*state, "other.db");
    finished_run(library, "guided", "launch -> Main\nback -> Main\nback -> Main ! Error");
    finished_run(other, "guided", "launch -> Main ! Exception\nlaunch -> Main\ntap id=a -> Chat ! Error");
    g_autoptr(GBytes) data = g_bytes_new_static("exec", 4);
    assert_true(spoor_library_put_attachment(other, 1, "jacoco", data, NULL));
    assert_true(spoor_library_mark_known(other, 2, true, NULL));
    g_autoptr(SpoorFinding) failure = test_failure("Error");
    g_autoptr(GHashTable) causes = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(causes, (char *)"unknown", GINT_TO_POINTER(1));
    SpoorReplayRecord record = {
        "crash:2", TEST_PACKAGE, "1.0", failure->signature, "settled", "crashed", 5, 4, 1, causes};
    assert_true(spoor_library_record_replay(other, &record, NULL));

    assert_merge_adds(library, other, "1 runs, 1 steps, 1 crashes, 0 paths, 0 orders");
    assert_merge_adds(library, other, NOTHING);
    assert_merge_adds(library, library, NOTHING);

    g_autoptr(SpoorFindingRecord) crash = spoor_library_finding(library, 1, NULL);
    assert_int_equal(crash->count, 2);
    assert_int_equal(crash->matched, 4);
    assert_true(crash->known);
    assert_target(library, "crash:1", "launch; launch; tap id=a");
    g_autoptr(SpoorPath) path = spoor_library_target(library, "run:2", NULL);
    assert_true(path->foreign);
    assert_string_equal(path->expected->signature, failure->signature);
    g_autoptr(SpoorScreen) screen =
        spoor_library_screen(library, ((SpoorEvent *)path->events->pdata[2])->hints.after.digest);
    assert_non_null(screen);
    g_autoptr(SpoorRun) run = spoor_library_run(library, 2, NULL);
    assert_int_equal(run->activities, 2);
    assert_int_equal(run->crashes, 2);
    assert_string_equal(run->ending, "done");
    g_autoptr(GBytes) copied = spoor_library_attachment(library, 2, "jacoco");
    assert_true(g_bytes_equal(copied, data));
    g_autoptr(GPtrArray) summed = spoor_library_replay_causes(library, NULL, NULL);
    assert_int_equal(summed->len, 1);
    assert_string_equal(((const SpoorCauseCount *)summed->pdata[0])->name, "unknown");
    assert_int_equal(((const SpoorCauseCount *)summed->pdata[0])->count, 1);
    int passages = 0;
    assert_true(spoor_library_each_edge(library, TEST_PACKAGE, sum_edges, &passages, NULL));
    assert_int_equal(passages, 5);
}

static void a_run_that_went_on_is_completed(void **state)
{
    SpoorLibrary *library = ((TestShelf *)*state)->library;
    g_autoptr(SpoorLibrary) other = test_shelf_open(*state, "other.db");
    test_record(other, test_begin_run(other, "guided", "1.0"), "launch -> Main\nback -> Main");
    assert_merge_adds(library, other, "1 runs, 1 steps, 0 crashes, 0 paths, 0 orders");
    test_record(other, 1, "home -> Chat ! Error");
    assert_merge_adds(library, other, "0 runs, 1 steps, 1 crashes, 0 paths, 0 orders");
    assert_target(library, "crash:1", "launch; back; home");
    assert_merge_adds(other, library, NOTHING);
}

static void a_name_clash_replaces_nothing(void **state)
{
    SpoorLibrary *library = ((TestShelf *)*state)->library;
    g_autoptr(SpoorLibrary) other = test_shelf_open(*state, "other.db");
    test_save_path(library, "login", "tap id=mine");
    test_save_path(library, "same", "back");
    test_save_path(other, "login", "tap id=theirs");
    test_save_path(other, "chat", "include login\nhome");
    test_save_path(other, "same", "tags smoke\nback");
    assert_true(spoor_library_add_order(other, TEST_PACKAGE, "rule id=user login", false, NULL));

    assert_merge_adds(library, other, "0 runs, 0 steps, 0 crashes, 2 paths, 1 orders");
    assert_target(library, "login", "tap id=mine");
    assert_target(library, "login-2", "tap id=theirs");
    assert_target(library, "chat", "include login-2; home");
    assert_says(library, "orders", " 1  rule id=user login-2  (from elsewhere)");
    g_autoptr(SpoorPath) chat = spoor_library_path(library, "chat", NULL),
                         same = spoor_library_path(library, "same", NULL);
    assert_true(chat->foreign && !same->foreign);
    assert_int_equal(spoor_path_find_tag(same, "SMOKE"), 0);

    assert_merge_adds(other, library, "0 runs, 0 steps, 0 crashes, 1 paths, 0 orders");
    assert_merge_adds(library, other, NOTHING);
    assert_merge_adds(other, library, NOTHING);
    assert_says(library, "forget " TEST_PACKAGE " 1", "Forgot: rule id=user login-2");
    assert_says(library, "rm login-2 chat", "Removed");
}

static guint64 last_digest(SpoorLibrary *library, const char *target)
{
    g_autoptr(SpoorPath) path = spoor_library_target(library, target, NULL);
    return ((SpoorEvent *)path->events->pdata[path->events->len - 1])->hints.after.digest;
}

/* The digest of the screen that it ends on. */
static guint64 add_step_with_no_edge(SpoorLibrary *library, gint64 run, int number)
{
    g_autoptr(SpoorStep) step = spoor_step_new(spoor_event_new(SPOOR_VERB_BACK, NULL));
    step->run = run;
    step->number = number;
    step->after = test_screen(TEST_PACKAGE ".Lost", "TextView \"Lost\"");
    spoor_sighting_set(&step->event->hints.after, step->after);
    assert_true(spoor_library_record_step(library, step, NULL, NULL, NULL));
    g_autoptr(SpoorScreen) stored = spoor_library_screen(library, step->after->digest);
    assert_non_null(stored);
    return stored->digest;
}

static void pruning_harms_no_path_crash_or_edge(void **state)
{
    SpoorLibrary *library = ((TestShelf *)*state)->library;
    finished_run(library, "guided", "launch -> Main\ntap id=a -> Chat ! Error");
    finished_run(library, "guided", "launch -> Main\nback -> Main\ntap id=a -> Chat ! Error");
    finished_run(library, "guided", "launch -> Main\ntap id=b -> Kept");
    finished_run(library, "guided", "launch -> Main\ntap id=b -> Undone");
    finished_run(library, "guided", "launch -> Main\ntap id=b -> Mapped");
    test_record(library, test_begin_run(library, "guided", "1.0"), "launch -> Main");
    finished_run(library, "guided", "launch -> Main");
    finished_run(library, "replay", "launch -> Main");
    assert_says(library, "cut run:3 kept", "Saved");
    assert_says(library, "cut run:4 undone", "Saved");
    assert_says(library, "rm undone", "Removed");
    guint64 on_an_edge = last_digest(library, "run:5");
    guint64 lost = add_step_with_no_edge(library, 5, 3);

    assert_says(library, "prune days=1 --yes", "Removed 0 runs");
    assert_says(library, "prune keep=1", "Would remove 4 runs of 6 steps");
    assert_says(library, "prune keep=1 --yes",
                "Run 6 stays: it may still be going\nRun 1 stays: it holds a crash's steps\nRemoved 4 runs");
    assert_says(library, "undo", "rm undone");
    assert_says(library, "show kept 2 --screens", "\"Kept\"");
    assert_says(library, "show undone 2 --screens", "\"Undone\"");
    assert_says(library, "show crash:1 --screens", "\"Chat\"");
    assert_null(spoor_library_screen(library, lost));
    g_autoptr(SpoorScreen) kept = spoor_library_screen(library, on_an_edge);
    assert_non_null(kept);
    g_autoptr(SpoorFindingRecord) crash = spoor_library_finding(library, 1, NULL);
    assert_int_equal(crash->count, 2);
    int passages = 0;
    assert_true(spoor_library_each_edge(library, TEST_PACKAGE, sum_edges, &passages, NULL));
    assert_int_equal(passages, 14);
}

/* `lines` are its steps and those that it includes, with only its own expectation. */
static void assert_way(SpoorLibrary *library, const char *name, SpoorReset reset, const char *lines)
{
    g_autoptr(SpoorPath) path = spoor_library_path(library, name, NULL);
    g_autoptr(SpoorPath) whole = spoor_expand_path(library, path, NULL);
    g_autoptr(GString) steps = g_string_new(NULL);
    for (guint i = 0; i < whole->events->len; i++) {
        const SpoorEvent *event = whole->events->pdata[i];
        g_autofree char *line = spoor_event_format(event);
        if (event->verb != SPOOR_VERB_EXPECT || event->source == NULL)
            g_string_append_printf(steps, "%s%s", i > 0 ? "; " : "", line);
    }
    assert_string_equal(steps->str, lines);
    assert_int_equal(path->reset, reset);
}

static void extracting_joins_runs_and_leaves_out_detours(void **state)
{
    SpoorLibrary *library = ((TestShelf *)*state)->library;
    finished_run(library, "guided",
                 "launch -> Login\ntap id=help -> Help\nback -> Login\ntap id=logo -> Login\n"
                 "type id=go \"bob\" -> Login\ntap id=go -> Main\ntap id=go -> Menu\ntap id=go -> Chat\n"
                 "tap id=go -> Photo\nlaunch -> Main");
    assert_says(library, "extract", "Pages with a path: 6");
    assert_target(library, "to-Photo", "include to-Chat; tap id=go; expect activity=" TEST_PACKAGE ".Photo");
    assert_way(library, "to-Photo", SPOOR_RESET_CLEAR,
               "launch; type id=go \"bob\"; tap id=go; tap id=go; tap id=go; tap id=go; "
               "expect activity=" TEST_PACKAGE ".Photo");

    finished_run(library, "guided",
                 "launch -> Login\ntype id=go \"bob\" -> Login\ntap id=go -> Main\nlong-tap id=go -> Chat");
    assert_says(library, "extract", "Replaced 'to-Photo': 4 steps");
    g_autofree char *again = curate(library, "extract");
    assert_true(g_str_has_prefix(again, "Pages with a path: 6"));
}

static void extracting_avoids_shortcuts_that_would_not_work_again(void **state)
{
    SpoorLibrary *library = ((TestShelf *)*state)->library;
    finished_run(
        library, "guided",
        "launch -> Main\ntap id=go -> Ask\ntap id=go -> Call\nback -> Main\ntap id=go -> Call\n"
        "home -> List\nhome -> Item\nhome -> Zoom\nlong-tap id=go -> Item\nlaunch -> Main\nshake -> Zoom");
    assert_says(library, "extract", "Saved 'to-Call': 2 steps");
    assert_way(library, "to-Item", SPOOR_RESET_CLEAR,
               "launch; tap id=go; tap id=go; home; home; expect activity=" TEST_PACKAGE ".Item");
}

#define LOG_IN "tap id=login -> Login/form\ntype id=form $PASSWORD -> Login/form\ntap id=form -> Main\n"
#define LOGGING_IN "launch; tap id=login; type id=form $PASSWORD; tap id=form; "
#define IF_LOGGED_OUT "launch; tap id=login optional; type id=form $PASSWORD optional; tap id=form optional; "
#define EXPECT "expect activity=" TEST_PACKAGE "."

static void extracting_keeps_logged_in_and_logged_out_apart(void **state)
{
    SpoorLibrary *library = ((TestShelf *)*state)->library;
    finished_run(library, "guided", "launch -> Welcome\n" LOG_IN "tap id=go -> Help\ntap id=go -> Ticket");
    finished_run(library, "guided", "launch -> Welcome\ntap id=help -> Help");
    assert_says(library, "extract", "clearing the app's data: 5");
    assert_way(library, "to-Help", SPOOR_RESET_CLEAR, "launch; tap id=help; " EXPECT "Help");
    assert_way(library, "to-Ticket", SPOOR_RESET_CLEAR, LOGGING_IN "tap id=go; tap id=go; " EXPECT "Ticket");
}

static void a_way_that_keeps_data_works_logged_in_or_not(void **state)
{
    SpoorLibrary *library = ((TestShelf *)*state)->library;
    gint64 run = test_begin_run_on_old_data(library);
    test_record(library, run, "launch -> Welcome\n" LOG_IN "tap id=go -> Chat");
    assert_says(library, "extract", "Saved 'to-Chat'");
    assert_way(library, "to-Chat", SPOOR_RESET_RESTART, IF_LOGGED_OUT "tap id=go; " EXPECT "Chat");

    /* No way logs out, and none clears data where no run did. */
    test_record(
        library, run,
        "launch -> Main\nlong-tap id=go -> Settings\ntap id=out -> Welcome\ntap id=login -> Login/form\n"
        "tap id=new -> Register");
    assert_says(library, "extract", "such as logged out: 3");
    assert_way(library, "to-Settings", SPOOR_RESET_RESTART,
               IF_LOGGED_OUT "long-tap id=go; " EXPECT "Settings");
    assert_way(library, "to-Register", SPOOR_RESET_RESTART,
               "launch; tap id=login; tap id=new; " EXPECT "Register");
}

static void only_a_logged_out_way_clears_data_after_a_run_that_kept_it(void **state)
{
    SpoorLibrary *library = ((TestShelf *)*state)->library;
    finished_run(library, "guided", "launch -> Welcome\n" LOG_IN "tap id=go -> Chat");
    test_record(library, test_begin_run_on_old_data(library),
                "launch -> Main\nlong-tap id=go -> Settings\ntap id=out -> Welcome");
    assert_says(library, "extract", "clearing the app's data: 2");
    assert_way(library, "to-Login", SPOOR_RESET_CLEAR, "launch; tap id=login; " EXPECT "Login");
    assert_way(library, "to-Settings", SPOOR_RESET_RESTART,
               IF_LOGGED_OUT "long-tap id=go; " EXPECT "Settings");
}

static void what_only_a_restart_shows_keeps_the_steps_before_it(void **state)
{
    SpoorLibrary *library = ((TestShelf *)*state)->library;
    finished_run(library, "guided", "launch -> Terms\ntap id=go -> Thanks\nback -> Terms\nlaunch -> Main");
    assert_says(library, "extract", "Saved 'to-Main'");
    assert_way(library, "to-Main", SPOOR_RESET_CLEAR, "launch; tap id=go; back; launch; " EXPECT "Main");
}

static void an_old_replay_that_is_merged_is_not_the_latest(void **state)
{
    SpoorLibrary *library = ((TestShelf *)*state)->library;
    g_autoptr(SpoorLibrary) other = test_shelf_open(*state, "other.db");
    SpoorReplayRecord replay = {
        .target = "login", .package = "com.example", .build = "1.0", .mode = "settled", .health = "intact"};
    assert_true(spoor_library_record_replay(library, &replay, NULL));
    replay.health = "diverged";
    assert_true(spoor_library_record_replay(other, &replay, NULL));
    spoor_db_script(other, "UPDATE replays SET at = at - 3600");
    assert_merge_adds(library, other, NOTHING);
    g_autoptr(GPtrArray) paths = spoor_library_build_paths(library, "com.example", "1.0", NULL);
    assert_int_equal(paths->len, 1);
    assert_string_equal(((SpoorBuildPath *)paths->pdata[0])->health, "intact");
}

static void the_replays_of_a_build_follow_their_path(void **state)
{
    SpoorLibrary *library = ((TestShelf *)*state)->library;
    test_save_path(library, "deals", "back");
    g_autoptr(SpoorPath) path = spoor_library_path(library, "deals", NULL);
    SpoorReplayRecord replay = {
        .target = "deals", .package = path->package, .build = "1.0", .mode = "settled", .health = "diverged"};
    assert_true(spoor_library_record_replay(library, &replay, NULL));
    assert_true(spoor_library_rename_path(library, "deals", "offers", NULL));
    g_autoptr(GPtrArray) renamed = spoor_library_build_paths(library, path->package, "1.0", NULL);
    assert_int_equal(renamed->len, 1);
    assert_string_equal(((SpoorBuildPath *)renamed->pdata[0])->target, "offers");
    assert_true(spoor_library_remove_path(library, "offers", NULL));
    g_autoptr(GPtrArray) removed = spoor_library_build_paths(library, path->package, "1.0", NULL);
    assert_int_equal(removed->len, 0);
}

static void every_text_for_the_app_is_remembered(void **state)
{
    SpoorLibrary *library = ((TestShelf *)*state)->library;
    finished_run(library, "guided",
                 "launch -> Main\ntap id=a -> Main\ntype \"a\" -> Main\nlink \"b\" -> Main");
    g_auto(GStrv) lines = spoor_library_lines_with_text(library);
    g_autofree char *all = g_strjoinv("; ", lines);
    assert_string_equal(all, "type \"a\"; link \"b\"");
}

static void a_divergence_has_one_subject_however_its_path_is_named(G_GNUC_UNUSED void **state)
{
    g_autofree char *by_name = spoor_subject_divergence("com.example/login", false);
    g_autofree char *by_file = spoor_subject_divergence("old/login.path", false);
    assert_string_equal(by_name, "actual:login");
    assert_string_equal(by_file, "actual:old/login.path");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        shelf_test(a_merge_brings_everything_once),
        shelf_test(a_run_that_went_on_is_completed),
        shelf_test(a_name_clash_replaces_nothing),
        cmocka_unit_test(a_divergence_has_one_subject_however_its_path_is_named),
        shelf_test(every_text_for_the_app_is_remembered),
        shelf_test(the_replays_of_a_build_follow_their_path),
        shelf_test(an_old_replay_that_is_merged_is_not_the_latest),
        shelf_test(pruning_harms_no_path_crash_or_edge),
        shelf_test(extracting_joins_runs_and_leaves_out_detours),
        shelf_test(extracting_avoids_shortcuts_that_would_not_work_again),
        shelf_test(extracting_keeps_logged_in_and_logged_out_apart),
        shelf_test(a_way_that_keeps_data_works_logged_in_or_not),
        shelf_test(only_a_logged_out_way_clears_data_after_a_run_that_kept_it),
        shelf_test(what_only_a_restart_shows_keeps_the_steps_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
