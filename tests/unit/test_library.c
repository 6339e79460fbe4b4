/* Runs, crashes and coverage: what goes into a library comes out again. */
#include "android/crash_report.h"
#include "library/coverage.h"
#include "library/edges.h"
#include "library/findings.h"
#include "library/merge.h"
#include "library/orders.h"
#include "library/pages.h"
#include "library/paths.h"
#include "library/replays.h"
#include "library/runs.h"
#include "library/target.h"
#include "path/event_text.h"
#include "report/gains.h"
#include "report/prose.h"
#include "tests/support/check.h"
#include "tests/support/recorder.h"
#include "tests/support/screens.h"

static SpoorLibrary *library_of(void **state)
{
    return ((TestShelf *)*state)->library;
}

static void a_step_comes_back_whole(void **state)
{
    SpoorLibrary *library = library_of(state);
    g_autoptr(SpoorStep) step = spoor_step_new(spoor_event_parse("type id=name \"a\\n'你好' 😀\" once", NULL));
    step->before = test_screen(TEST_PACKAGE ".Main", "LinearLayout\n  EditText #name \"Größe\" clickable");
    step->after = test_screen(TEST_PACKAGE ".Chat", "TextView \"done\"");
    SpoorHints *hints = &step->event->hints;
    spoor_event_aim(step->event, step->before, test_widget(step->before, "name"));
    spoor_sighting_set(&hints->before, step->before);
    spoor_sighting_set(&hints->after, step->after);
    hints->chooser = SPOOR_BY_HAND;
    hints->effect = SPOOR_EFFECT_ACTIVITY;
    hints->reaction_ms = 120;
    hints->delay_ms = 900;
    step->run = test_begin_run(library, "interactive", "1.0");
    step->number = 1;
    step->reason = g_strdup("untried");
    step->started_ms = 5000000000;
    step->duration_ms = 300;
    step->ends_in_app = step->new_screen = true;
    assert_true(spoor_library_record_step(library, step, NULL, NULL, NULL));

    g_autoptr(GPtrArray) steps = spoor_library_steps(library, step->run, 1, 9, NULL);
    assert_int_equal(steps->len, 1);
    const SpoorStep *read = steps->pdata[0];
    g_autofree char *line = spoor_event_format(step->event), *read_line = spoor_event_format(read->event);
    g_autofree char *text = spoor_hints_format(hints), *read_text = spoor_hints_format(&read->event->hints);
    assert_string_equal(read_line, line);
    assert_string_equal(read_text, text);
    assert_string_equal(read->reason, "untried");
    assert_int_equal(read->started_ms, 5000000000);
    assert_int_equal(read->duration_ms, 300);
    assert_true(read->ends_in_app && read->new_screen && !read->new_activity);
    g_autoptr(SpoorScreen) screen = spoor_library_screen(library, hints->before.digest);
    assert_int_equal(screen->digest, step->before->digest);
    assert_null(spoor_library_screen(library, 1));
}

static void a_run_keeps_its_totals(void **state)
{
    SpoorLibrary *library = library_of(state);
    gint64 id = test_begin_run(library, "guided", "1.0");
    test_record(library, id,
                "launch -> Main\ntap id=a -> Chat\ntap id=b -> Chat/menu ! Error\nlaunch -> Main\n"
                "tap id=a -> Chat ! Error");
    assert_true(spoor_library_end_run(library, id, "done", NULL));
    g_autoptr(SpoorRun) run = spoor_library_run(library, id, NULL);
    assert_int_equal(run->steps, 3);
    assert_int_equal(run->last_number, 5);
    assert_int_equal(run->activities, 2);
    assert_int_equal(run->screens, 3);
    assert_int_equal(run->crashes, 1);
    assert_int_equal(run->duration_ms, 5000);
    assert_string_equal(run->ending, "done");
    assert_true(spoor_library_knows_device(library, "test-phone"));
    assert_false(spoor_library_knows_device(library, "other"));
}

static void a_cut_knows_how_it_starts_and_ends(void **state)
{
    SpoorLibrary *library = library_of(state);
    test_record(
        library, test_begin_run(library, "guided", "1.0"),
        "launch -> Main\ntap id=a -> Chat ! Error\nlaunch -> Main\nlaunch resume -> Main\nback -> Main");
    static const struct {
        const char *target;
        SpoorReset reset;
        bool crashes;
    } cases[] = {{"run:1", SPOOR_RESET_CLEAR, false},
                 {"run:1:-2", SPOOR_RESET_CLEAR, true},
                 {"run:1:2", SPOOR_RESET_NONE, true},
                 {"run:1:3-", SPOOR_RESET_RESTART, false},
                 {"run:1:4-5", SPOOR_RESET_NONE, false}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(SpoorPath) path = spoor_library_target(library, cases[i].target, NULL);
        assert_non_null(path);
        assert_int_equal(path->reset, cases[i].reset);
        assert_int_equal(path->expected != NULL, cases[i].crashes);
    }
    static const char *const bad[][2] = {{"run:1:2-9", "has steps 1-5"},
                                         {"run:2", "no run 2"},
                                         {"run:", "is no target"},
                                         {"run:1:x", "is no target"},
                                         {"crash:7", "no crash or finding 7"},
                                         {"nope", "no path 'nope'"},
                                         {"nope.path", "nope.path"}};
    for (gsize i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(spoor_library_target(library, bad[i][0], &error));
        assert_contains(error->message, bad[i][1]);
    }
}

static void replays_do_not_inflate_a_crash(void **state)
{
    SpoorLibrary *library = library_of(state);
    const char *steps = "launch -> Main\ntap id=a -> Chat\ntap id=b -> Chat ! Error";
    test_record(library, test_begin_run(library, "guided", "1.0"), steps);
    test_record(library, test_begin_run(library, "guided", "1.1"), steps);
    for (int i = 0; i < 5; i++)
        test_record(library, test_begin_run(library, "replay", "2.0"), steps);
    g_autoptr(SpoorFindingRecord) crash = spoor_library_finding(library, 1, NULL);
    assert_int_equal(crash->count, 2);
    assert_int_equal(crash->replayed, 5);
    assert_int_equal(crash->run, 1);
    assert_int_equal(crash->steps, 2);
    assert_string_equal(crash->first_build, "1.0");
    assert_string_equal(crash->last_build, "2.0");
    assert_string_equal(crash->finding->crash.exception, "java.lang.Error");

    test_record(library, test_begin_run(library, "replay", "2.0"),
                "launch -> Main\ntap id=c -> Chat ! Error");
    assert_target(library, "crash:1", "launch; tap id=c");
}

static void a_crash_path_starts_where_the_app_was_last_reset(void **state)
{
    SpoorLibrary *library = library_of(state);
    test_record(library, test_begin_run(library, "interactive", "1.0"),
                "launch -> Main\nback -> Main\nreplay: launch -> Main\nreplay: home -> Main ! Error\n"
                "replay: launch -> Main\nreplay: home -> Main ! Error\n"
                "launch fresh -> Main\nback -> Main\nlaunch -> Main\nhome -> Main ! Exception");
    assert_target(library, "crash:1", "launch; home");
    assert_target(library, "crash:2", "launch fresh; back; launch; home");
    g_autoptr(SpoorFindingRecord) replayed = spoor_library_finding(library, 1, NULL);
    assert_int_equal(replayed->count, 1);
    assert_int_equal(replayed->replayed, 2);
    assert_int_equal(replayed->steps, 1);
}

static void the_shortest_verified_path_wins(void **state)
{
    SpoorLibrary *library = library_of(state);
    test_record(library, test_begin_run(library, "guided", "1.0"), "launch -> Main\nback -> Chat ! Error");
    static const char *const offers[][2] = {{"launch\nback\nback\nback", "launch; back; back; back"},
                                            {"launch\nhome\nback", "launch; home; back"},
                                            {"launch\nhome\nhome\nback", "launch; home; back"},
                                            {"reset none\nback", "launch; home; back"}};
    for (gsize i = 0; i < G_N_ELEMENTS(offers); i++) {
        test_save_path(library, "offer", offers[i][0]);
        g_autoptr(SpoorPath) path = spoor_library_path(library, "offer", NULL);
        assert_true(spoor_library_verify_finding(library, 1, path, NULL));
        assert_target(library, "crash:1", offers[i][1]);
    }
    g_autoptr(SpoorFindingRecord) crash = spoor_library_finding(library, 1, NULL);
    assert_true(crash->verified);
    assert_int_equal(crash->steps, 2);
}

static void an_imported_crash_counts_once(void **state)
{
    SpoorLibrary *library = library_of(state);
    g_autoptr(SpoorFinding) failure = test_failure("Error");
    for (int i = 0; i < 2; i++) {
        bool added = false;
        assert_int_equal(
            spoor_library_import_finding(library, TEST_PACKAGE, NULL, failure, NULL, "k", &added, NULL), 1);
        assert_int_equal(added, i == 0);
    }
    g_autoptr(GError) error = NULL;
    assert_null(spoor_library_target(library, "crash:1", &error));
    assert_contains(error->message, "has no steps");
    test_record(library, test_begin_run(library, "guided", "1.0"), "launch -> Main\nback -> Chat ! Error");
    assert_target(library, "crash:1", "launch; back");
    g_autoptr(SpoorFindingRecord) crash = spoor_library_finding(library, 1, NULL);
    assert_int_equal(crash->count, 2);
}

static SpoorFinding *crash_at(int line, const char *message)
{
    g_autofree char *report =
        g_strdup_printf("java.lang.Error: %s\n\tat " TEST_PACKAGE ".Pay.go(Pay.java:%d)", message, line);
    return spoor_failure_new(SPOOR_FAILURE_JAVA, TEST_PACKAGE, NULL, report);
}

static gint64 keep(SpoorLibrary *library, SpoorFinding *crash)
{
    return spoor_library_import_finding(library, TEST_PACKAGE, NULL, crash, NULL, crash->details, NULL, NULL);
}

static void crashes_in_one_method_are_two_if_line_and_words_differ(void **state)
{
    static const struct {
        int line;
        const char *message;
        gint64 id;
    } cases[] = {{10, "no card for alice", 1},
                 {10, "no card for bob", 1},
                 {12, "no card for alice", 1},
                 {99, "total 12 is below \"zero\"", 2},
                 {99, "quite another text", 2},
                 {104, "total 0x3f is below \"nil\"", 2},
                 {50, "", 3}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(SpoorFinding) crash = crash_at(cases[i].line, cases[i].message);
        assert_int_equal(keep(library_of(state), crash), cases[i].id);
        assert_int_equal(spoor_library_finding_id(library_of(state), TEST_PACKAGE, crash->signature),
                         cases[i].id);
    }
}

static void such_crashes_are_told_apart_by_a_library_that_met_them_in_another_order(void **state)
{
    g_autoptr(SpoorLibrary) other = test_shelf_open(*state, "other.db");
    g_autoptr(SpoorFinding) card = crash_at(10, "no card"), card_there = crash_at(10, "no card");
    g_autoptr(SpoorFinding) total = crash_at(99, "bad total"), total_there = crash_at(99, "bad total");
    keep(library_of(state), card);
    keep(library_of(state), total);
    keep(other, total_there);
    keep(other, card_there);
    assert_false(spoor_finding_matches(card, total));
    assert_false(spoor_finding_matches(total, card));
    assert_true(spoor_finding_matches(card_there, card));
    assert_true(spoor_finding_matches(total_there, total));

    assert_true(spoor_library_mark_known(other, 1, true, NULL));
    g_auto(SpoorMerged) merged = {0};
    assert_true(spoor_library_merge(library_of(state), other, &merged, NULL, NULL));
    assert_int_equal(merged.crashes, 0);
    g_autoptr(SpoorFindingRecord) known = spoor_library_finding(library_of(state), 2, NULL);
    assert_true(known->known);
}

static void a_transaction_is_all_or_nothing(void **state)
{
    SpoorLibrary *library = library_of(state);
    spoor_library_begin(library);
    test_record(library, test_begin_run(library, "import", NULL), "launch -> Main ! Error");
    test_save_path(library, "a", "back");
    assert_false(spoor_library_finish(library, false, NULL));
    g_autoptr(GPtrArray) runs = spoor_library_runs(library, NULL, 0, NULL);
    g_autoptr(GPtrArray) crashes = spoor_library_findings(library, NULL, 0, NULL);
    assert_int_equal(runs->len + crashes->len, 0);
    assert_false(spoor_library_has_path(library, TEST_PACKAGE, "a"));
}

static void replays_set_health_and_rate(void **state)
{
    SpoorLibrary *library = library_of(state);
    test_record(library, test_begin_run(library, "guided", "1.0"), "launch -> Main ! Error");
    test_save_path(library, "a", "back");
    g_autoptr(SpoorFinding) failure = test_failure("Error");
    g_autoptr(GHashTable) causes = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(causes, (char *)"Data Loading", GINT_TO_POINTER(2));
    SpoorReplayRecord record = {"a", TEST_PACKAGE, "1.0", failure->signature, "settled", "crashed", 10, 8,
                                1,   causes};
    assert_true(spoor_library_record_replay(library, &record, NULL));
    record.mode = "coordinates";
    record.matched = 1;
    assert_true(spoor_library_record_replay(library, &record, NULL));
    g_autoptr(SpoorFindingRecord) crash = spoor_library_finding(library, 1, NULL);
    assert_int_equal(crash->matched, 8);
    g_autoptr(GPtrArray) summed = spoor_library_replay_causes(library, TEST_PACKAGE, NULL);
    assert_int_equal(summed->len, 1);
    assert_string_equal(((const SpoorCauseCount *)summed->pdata[0])->name, "Data Loading");
    assert_int_equal(((const SpoorCauseCount *)summed->pdata[0])->count, 4);

    static const char *const edits[][2] = {{"tags smoke\nback", "crashed"}, {"home", "untried"}};
    for (gsize i = 0; i < G_N_ELEMENTS(edits); i++) {
        test_save_path(library, "a", edits[i][0]);
        g_autoptr(GPtrArray) found =
            spoor_library_paths(library, &(SpoorPathFilter){.health = edits[i][1]}, NULL);
        assert_int_equal(found->len, 1);
    }
}

static void coverage_adds_up_across_runs(void **state)
{
    SpoorLibrary *library = library_of(state);
    test_record(library, test_begin_run(library, "guided", "1.0"), "launch -> Main\nback -> Main");
    test_record(library, test_begin_run(library, "guided", "1.0"),
                "launch -> Main\ntap id=a -> Chat\nback -> Main");
    SpoorActivityCounts counts = {0};
    g_autoptr(GPtrArray) all = spoor_library_activities(library, TEST_PACKAGE, 0, &counts, NULL);
    assert_int_equal(counts.declared, 3);
    assert_int_equal(all->len, 3);
    const SpoorActivityCoverage *home = all->pdata[0], *chat = all->pdata[1], *never = all->pdata[2];
    assert_int_equal(home->time_ms, 4000);
    assert_int_equal(home->steps, 2);
    assert_int_equal(chat->first_ms, 4000);
    assert_int_equal(chat->first_run, 2);
    assert_false(never->reached);
    g_autoptr(GPtrArray) first = spoor_library_activities(library, TEST_PACKAGE, 1, NULL, NULL);
    assert_false(((SpoorActivityCoverage *)first->pdata[1])->reached);
    g_autoptr(GPtrArray) links = spoor_library_page_graph(library, TEST_PACKAGE, NULL);
    assert_int_equal(links->len, 2);
    assert_string_equal(((SpoorPageLink *)links->pdata[0])->event, "tap id=a");
}

static void what_only_an_old_build_had_is_no_share_of_the_declared(void **state)
{
    SpoorLibrary *library = library_of(state);
    test_record(library, test_begin_run(library, "guided", "1.0"),
                "launch -> Main\nback -> Gone\nback -> Lost");
    test_record(library, test_begin_run(library, "guided", "2.0"), "launch -> Main\nback -> Chat");
    SpoorActivityCounts counts = {0};
    g_ptr_array_unref(spoor_library_activities(library, TEST_PACKAGE, 0, &counts, NULL));
    g_autofree char *words = spoor_prose_activity_counts(counts);
    assert_int_equal(counts.reached, 4);
    assert_string_equal(words, "2 of 3 reached, and 2 that this build does not declare");
}

static void replays_take_no_time_from_exploring(void **state)
{
    SpoorLibrary *library = library_of(state);
    test_record(library, test_begin_run(library, "replay", "1.0"), "launch -> Main\nback -> Main");
    test_record(library, test_begin_run(library, "guided", "1.0"), "launch -> Main\ntap id=a -> Chat");
    g_autoptr(GPtrArray) all = spoor_library_activities(library, TEST_PACKAGE, 0, NULL, NULL);
    assert_int_equal(((SpoorActivityCoverage *)all->pdata[0])->time_ms, 2000);
    assert_int_equal(((SpoorActivityCoverage *)all->pdata[1])->first_ms, 2000);
    g_autoptr(GPtrArray) own = spoor_library_activities(library, TEST_PACKAGE, 1, NULL, NULL);
    assert_int_equal(((SpoorActivityCoverage *)own->pdata[0])->steps, 1);
}

static void finds_count_for_the_nearest_gate(void **state)
{
    SpoorLibrary *library = library_of(state);
    test_record(library, test_begin_run(library, "interactive", "1.0"),
                "tester: launch -> Login\ntap id=help -> Help\nback -> Login\n"
                "rule: type id=user \"a\" -> Login/filled\nrule: tap id=go -> Main\n"
                "tap id=chat -> Chat\ntester: message bob text \"hi\" -> Chat/unread\n"
                "tap id=row -> Picture\nback -> Chat/unread\nback -> Main\ntap id=me -> Profile\n"
                "tester: shake -> Profile\nlaunch -> Login\ntap id=terms -> Terms\nback -> Login\n"
                "rule: tap id=go -> Main\ntester: shake -> Main\ntester: tap id=secret -> Secret");
    g_autoptr(GPtrArray) gains = spoor_gains_read(library, TEST_PACKAGE, 0, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < gains->len; i++) {
        const SpoorGain *gain = gains->pdata[i];
        g_string_append_printf(found, "%d %s %d/%d\n", gain->number, gain->event, gain->activities,
                               gain->screens);
    }
    assert_string_equal(found->str, "4 rule: type id=user \"a\" 3/4\n7 message bob text \"hi\" 1/2\n"
                                    "12 shake 0/0\n17 shake 0/0\n18 takeover: tap id=secret 1/1\n");
}

static void count_edge(const SpoorEdge *edge, void *data)
{
    if (edge->event->verb == SPOOR_VERB_TAP && g_strcmp0(edge->to_activity, TEST_PACKAGE ".Chat") == 0)
        *(int *)data = edge->count;
}

static void knowledge_outlives_its_run(void **state)
{
    SpoorLibrary *library = library_of(state);
    for (int i = 0; i < 3; i++) {
        test_record(library, test_begin_run(library, "guided", "1.0"), "launch -> Main\ntap id=a -> Chat");
        assert_true(spoor_library_add_order(library, TEST_PACKAGE, "block id=quit", i != 1, NULL));
        SpoorPlace place = {(char *)TEST_PACKAGE, (char *)"Main", (char *)"login",
                            (char *)"log in",     i + 1,          1};
        assert_true(spoor_library_note_place(library, &place, NULL));
    }
    int count = 0;
    assert_true(spoor_library_each_edge(library, TEST_PACKAGE, count_edge, &count, NULL));
    assert_int_equal(count, 3);
    g_autoptr(GPtrArray) orders = spoor_library_orders(library, TEST_PACKAGE, NULL);
    assert_int_equal(orders->len, 1);
    assert_false(((SpoorOrder *)orders->pdata[0])->foreign);
    g_autoptr(GPtrArray) places = spoor_library_places(library, NULL, NULL);
    assert_int_equal(places->len, 1);
    assert_int_equal(((SpoorPlace *)places->pdata[0])->run, 3);
}

/* All taps become one edge, and a launch cannot be given new keys. */
static bool rekey_taps(SpoorEdge *edge, SpoorScreen *before, SpoorScreen *after, void *data)
{
    ++*(int *)data;
    assert_string_equal(after->activity, edge->to_activity);
    edge->from_state = edge->action = edge->to_state = 7;
    return before != NULL;
}

static void describe_edge(const SpoorEdge *edge, void *data)
{
    g_string_append_printf(data, "version %d, %s keys, count %d\n", edge->version,
                           edge->action == 7 ? "new" : "old", edge->count);
}

static void edges_get_new_keys_from_their_screens_once(void **state)
{
    SpoorLibrary *library = library_of(state);
    test_record(library, test_begin_run(library, "guided", "1.0"),
                "launch -> Main\ntap id=a -> Chat\ntap id=b -> Main\ntap id=a -> Chat");
    int calls = 0;
    for (int i = 0; i < 2; i++)
        assert_true(spoor_library_rekey_edges(library, TEST_PACKAGE, 1, rekey_taps, &calls, NULL));
    assert_int_equal(calls, 4);
    g_autoptr(GString) edges = g_string_new(NULL);
    assert_true(spoor_library_each_edge(library, TEST_PACKAGE, describe_edge, edges, NULL));
    assert_string_equal(edges->str, "version 0, old keys, count 1\nversion 1, new keys, count 3\n");
}

static void a_rename_carries_rules_and_includes(void **state)
{
    SpoorLibrary *library = library_of(state);
    test_save_path(library, "login", "back");
    test_save_path(library, "chat", "include login\nhome");
    assert_true(spoor_library_add_order(library, TEST_PACKAGE, "rule text=\"login\" login", false, NULL));
    assert_true(spoor_library_rename_path(library, "login", "sign in", NULL));
    assert_target(library, "chat", "include \"sign in\"; home");
    g_autoptr(GPtrArray) renamed = spoor_library_orders(library, NULL, NULL);
    assert_string_equal(((SpoorOrder *)renamed->pdata[0])->line, "rule text=\"login\" \"sign in\"");

    g_free(spoor_library_undo(library, NULL));
    assert_target(library, "chat", "include login; home");
    assert_false(spoor_library_has_path(library, TEST_PACKAGE, "sign in"));
    assert_true(spoor_library_remove_path(library, "chat", NULL));
    g_autoptr(GError) error = NULL;
    assert_false(spoor_library_remove_path(library, "login", &error));
    assert_contains(error->message, "rule text=\"login\" login");
}

static void undoing_keeps_later_replays_and_strands_no_rule(void **state)
{
    SpoorLibrary *library = library_of(state);
    test_save_path(library, "login", "back");
    assert_true(spoor_library_add_order(library, TEST_PACKAGE, "rule id=user login", false, NULL));
    test_save_path(library, "login", "tags smoke\nback");
    assert_true(spoor_library_record_replay(
        library, &(SpoorReplayRecord){.target = "login", .health = "intact"}, NULL));
    test_save_path(library, "login", "home");
    for (int i = 0; i < 2; i++) {
        g_free(spoor_library_undo(library, NULL));
        g_autoptr(GPtrArray) intact =
            spoor_library_paths(library, &(SpoorPathFilter){.health = "intact"}, NULL);
        assert_int_equal(intact->len, 1);
    }
    g_autofree char *undone = spoor_library_undo(library, NULL);
    assert_string_equal(undone, "save login, with `rule id=user login`");
    g_autoptr(GPtrArray) orders = spoor_library_orders(library, NULL, NULL);
    assert_int_equal(orders->len, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        shelf_test(a_step_comes_back_whole),
        shelf_test(a_run_keeps_its_totals),
        shelf_test(a_cut_knows_how_it_starts_and_ends),
        shelf_test(replays_do_not_inflate_a_crash),
        shelf_test(a_crash_path_starts_where_the_app_was_last_reset),
        shelf_test(the_shortest_verified_path_wins),
        shelf_test(an_imported_crash_counts_once),
        shelf_test(crashes_in_one_method_are_two_if_line_and_words_differ),
        shelf_test(such_crashes_are_told_apart_by_a_library_that_met_them_in_another_order),
        shelf_test(a_transaction_is_all_or_nothing),
        shelf_test(replays_set_health_and_rate),
        shelf_test(coverage_adds_up_across_runs),
        shelf_test(what_only_an_old_build_had_is_no_share_of_the_declared),
        shelf_test(replays_take_no_time_from_exploring),
        shelf_test(finds_count_for_the_nearest_gate),
        shelf_test(knowledge_outlives_its_run),
        shelf_test(edges_get_new_keys_from_their_screens_once),
        shelf_test(a_rename_carries_rules_and_includes),
        shelf_test(undoing_keeps_later_replays_and_strands_no_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
