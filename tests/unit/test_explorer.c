/* What all strategies share, and the two baselines. */
#include "tests/support/check.h"

#include "path/event_text.h"
#include "tests/support/screens.h"
#include "tests/support/tour.h"

/* The strategies that aim at widgets. */
static const char *const sighted[] = {"guided", "sets"};

static char *small_app(G_GNUC_UNUSED const TestTour *tour, int page)
{
    static const char *const pages[] = {
        "Main\nLinearLayout\n"
        "  TextView #dead \"Dead\" clickable long-clickable\n"
        "  Button #more \"Expand\" clickable go=1\n"
        "  Button #open \"Open\" clickable go=2\n"
        "  LinearLayout #row clickable go=3 [0,400][1080,1700]\n"
        "    TextView \"Log out\" [0,400][1080,500]",
        "Main\nLinearLayout\n  Button #less \"Fold\" clickable go=0\n  ImageView #picture",
        "Detail\nLinearLayout\n  Button #deeper \"Deeper\" clickable go=4",
        "LoggedOut\nLinearLayout\n  Button #again \"Again\" clickable go=0",
        "Deep\nLinearLayout\n  Button #nothing \"Nothing\" clickable",
    };
    return g_strdup(pages[page]);
}

static TestTour *recorded_tour(TestPageFunc pages, const char *strategy, guint32 seed)
{
    TestTour *tour = test_tour_new(pages, strategy, seed);
    test_tour_record(tour);
    return tour;
}

/* The tester's own step. `name` (nullable) is its widget. */
static void play(TestTour *tour, const char *line, const char *name)
{
    SpoorChoice *choice = g_new0(SpoorChoice, 1);
    choice->event = spoor_event_parse(line, NULL);
    choice->widget = name != NULL ? test_widget(tour->screen, name) : NULL;
    test_tour_take(tour, choice, SPOOR_BY_TESTER);
}

static SpoorSet set_of(const TestTour *tour, const char *name)
{
    g_autofree SpoorSet *sets = spoor_explorer_sets(tour->explorer, tour->screen);
    return sets[test_widget(tour->screen, name) - tour->screen->widgets];
}

static void test_one_seed_gives_one_run_however_often_it_is_asked(G_GNUC_UNUSED void **state)
{
    for (SpoorStrategy n = 0; spoor_strategy_name(n) != NULL; n++) {
        const char *strategy = spoor_strategy_name(n);
        g_autoptr(TestTour) plain = recorded_tour(small_app, strategy, 7);
        g_autoptr(TestTour) watched = recorded_tour(small_app, strategy, 7);
        g_autoptr(TestTour) other = recorded_tour(small_app, strategy, 8);
        test_tour_explore(plain, 200);
        test_tour_explore(other, 200);
        for (int i = 0; i < 200; i++) {
            spoor_choice_free(spoor_explorer_choose(watched->explorer, watched->screen));
            g_free(spoor_explorer_sets(watched->explorer, watched->screen));
            test_tour_explore(watched, 1);
        }
        assert_string_equal(plain->log->str, watched->log->str);
        assert_string_not_equal(plain->log->str, other->log->str);
    }
}

static void test_the_testers_steps_sort_widgets_into_sets(G_GNUC_UNUSED void **state)
{
    g_autoptr(TestTour) tour = test_tour_new(small_app, "sets", 1);
    spoor_guard_set_level(tour->guard, SPOOR_GUARD_BASIC);
    play(tour, "launch", NULL);
    assert_int_equal(set_of(tour, "open"), SPOOR_SET_UNVISITED);
    play(tour, "tap id=dead", "dead");
    play(tour, "tap id=more", "more");
    play(tour, "back", NULL);
    play(tour, "tap id=open", "open");
    play(tour, "back", NULL);
    assert_int_equal(set_of(tour, "dead"), SPOOR_SET_DEAD);
    assert_int_equal(set_of(tour, "more"), SPOOR_SET_REFRESH);
    assert_int_equal(set_of(tour, "open"), SPOOR_SET_NEW_ACTIVITY);
    assert_int_equal(set_of(tour, "row"), SPOOR_SET_BLOCKED);
    assert_int_equal(set_of(tour, "Log out"), SPOOR_SET_NONE);

    g_autoptr(SpoorChoice) choice = spoor_explorer_choose(tour->explorer, tour->screen);
    assert_ptr_equal(choice->widget, test_widget(tour->screen, "open"));
    assert_contains(choice->reason, "NewActSet");
}

static void test_a_late_reaction_takes_a_widget_out_of_deadset(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) late = test_screen("com.example.app.Late", "Button \"Late\" clickable");
    static const struct {
        int delay_ms;
        SpoorSet set;
    } cases[] = {{1500, SPOOR_SET_NEW_ACTIVITY}, {60000, SPOOR_SET_DEAD}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TestTour) tour = test_tour_new(small_app, "guided", 1);
        play(tour, "launch", NULL);
        play(tour, "tap id=dead", "dead");
        spoor_explorer_notice(tour->explorer, late, cases[i].delay_ms);
        assert_int_equal(set_of(tour, "dead"), cases[i].set);
    }
}

static void test_new_code_is_progress_though_the_screen_stays(G_GNUC_UNUSED void **state)
{
    g_autoptr(TestTour) plain = recorded_tour(small_app, "guided", 1);
    g_autoptr(TestTour) instrumented = recorded_tour(small_app, "guided", 1);
    instrumented->new_code_at = "dead";
    test_tour_explore(plain, 100);
    test_tour_explore(instrumented, 100);
    assert_true(test_tour_count(instrumented, "Dead") > 3 * test_tour_count(plain, "Dead"));
}

static void test_sets_goes_back_when_all_is_dead_or_time_is_up(G_GNUC_UNUSED void **state)
{
    g_autoptr(TestTour) tour = test_tour_new(small_app, "sets", 1);
    play(tour, "launch", NULL);
    for (int i = 0; i < 10; i++)
        play(tour, "tap id=dead", "dead");
    g_autoptr(SpoorChoice) early = spoor_explorer_choose(tour->explorer, tour->screen);
    assert_contains(early->reason, "UnVisitedSet");

    play(tour, "tap id=open", "open");
    play(tour, "tap id=deeper", "deeper");
    play(tour, "tap id=nothing", "nothing");
    g_autoptr(SpoorChoice) dead = spoor_explorer_choose(tour->explorer, tour->screen);
    assert_int_equal(dead->event->verb, SPOOR_VERB_BACK);
    assert_contains(dead->reason, "DeadSet");

    play(tour, "launch", NULL);
    g_autoptr(SpoorChoice) first = spoor_explorer_choose(tour->explorer, tour->screen);
    assert_non_null(first->widget);

    play(tour, "tap id=open", "open");
    for (int i = 0; i < 20; i++)
        play(tour, "key menu", NULL);
    g_autoptr(SpoorChoice) capped = spoor_explorer_choose(tour->explorer, tour->screen);
    assert_int_equal(capped->event->verb, SPOOR_VERB_BACK);
    assert_contains(capped->reason, "40%");
}

static char *labels_app(const TestTour *tour, G_GNUC_UNUSED int page)
{
    GString *text = g_string_new("Main\nLinearLayout\n  TextView #label \"Label\" clickable long-clickable");
    for (int i = 0; i < tour->steps % 2; i++)
        g_string_append(text, "\n  ImageView");
    return g_string_free(text, FALSE);
}

static void test_weights_decide_the_event(G_GNUC_UNUSED void **state)
{
    g_autoptr(TestTour) usual = recorded_tour(labels_app, "sets", 1);
    test_tour_explore(usual, 500);
    assert_in_range(test_tour_count(usual, "long-tap"), 70, 130);

    for (gsize n = 0; n < G_N_ELEMENTS(sighted); n++) {
        const char *strategy = sighted[n];
        g_autoptr(TestTour) tour = recorded_tour(labels_app, strategy, 1);
        assert_true(spoor_explorer_set_weight(tour->explorer, "*", "tap", 0, NULL));
        assert_true(
            spoor_explorer_set_weight(tour->explorer, "android.widget.TEXTVIEW", "long-tap", 1, NULL));
        test_tour_explore(tour, 100);
        assert_true(test_tour_count(tour, "long-tap") > 0);
        assert_int_equal(test_tour_count(tour, "tap"), test_tour_count(tour, "long-tap"));
    }
}

static void test_bad_weights_are_refused(G_GNUC_UNUSED void **state)
{
    g_autoptr(TestTour) tour = test_tour_new(small_app, "sets", 1);
    assert_false(spoor_explorer_set_weight(tour->explorer, "Button", "pinch", 1, NULL));
    assert_false(spoor_explorer_set_weight(tour->explorer, "Button", "tap", -1, NULL));
    assert_false(spoor_explorer_set_weight(tour->explorer, "monkey", "tap", 1, NULL));
    assert_true(spoor_explorer_set_weight(tour->explorer, "monkey", "touch", 60, NULL));
    assert_false(spoor_explorer_set_weight(tour->explorer, "monkey", "motion", 41, NULL));
}

static void test_monkey_keeps_its_mix_and_keeps_off_the_status_bar(G_GNUC_UNUSED void **state)
{
    g_autoptr(TestTour) tour = recorded_tour(labels_app, "monkey", 1);
    test_tour_explore(tour, 2000);
    assert_in_range(test_tour_count(tour, "tap "), 250, 370);
    assert_in_range(test_tour_count(tour, "swipe "), 190, 300);

    assert_true(spoor_explorer_set_weight(tour->explorer, "monkey", "touch", 100, NULL));
    for (int i = 0; i < 300; i++) {
        SpoorChoice *choice = spoor_explorer_choose(tour->explorer, tour->screen);
        if (tour->page >= 0)
            assert_in_range(spoor_event_number(choice->event, 1, 0), 100, 1780);
        test_tour_take(tour, choice, SPOOR_BY_EXPLORER);
    }
}

static void test_no_strategy_takes_a_known_way_through_a_block(G_GNUC_UNUSED void **state)
{
    g_autoptr(TestTour) earlier = recorded_tour(small_app, "guided", 1);
    test_tour_explore(earlier, 50);
    assert_true(g_hash_table_contains(earlier->activities, "com.example.app.LoggedOut"));
    for (SpoorStrategy n = 0; spoor_strategy_name(n) != NULL; n++) {
        const char *strategy = spoor_strategy_name(n);
        g_autoptr(TestTour) tour = test_tour_new(small_app, strategy, 1);
        test_tour_remember(tour, earlier);
        spoor_guard_block(tour->guard, &(SpoorSelector){.text = (char *)"Log out"}, NULL);
        test_tour_explore(tour, 500);
        assert_false(g_hash_table_contains(tour->activities, "com.example.app.LoggedOut"));
        play(tour, "launch", NULL);
        g_autoptr(GError) error = NULL;
        assert_null(spoor_explorer_choose_toward(tour->explorer, tour->screen, ".LoggedOut", &error));
        assert_contains(error->message, "no known way");
    }
}

static void test_a_blocked_activity_is_left_and_not_entered_again(G_GNUC_UNUSED void **state)
{
    for (gsize n = 0; n < G_N_ELEMENTS(sighted); n++) {
        const char *strategy = sighted[n];
        g_autoptr(TestTour) tour = recorded_tour(small_app, strategy, 1);
        spoor_guard_block(tour->guard, NULL, ".Detail");
        test_tour_explore(tour, 200);
        assert_int_equal(test_tour_count(tour, "Open"), 1);
        assert_int_equal(test_tour_count(tour, "Deeper"), 0);
    }
}

static void test_a_refused_choice_is_not_made_again(G_GNUC_UNUSED void **state)
{
    g_autoptr(TestTour) tour = recorded_tour(small_app, "guided", 1);
    play(tour, "launch", NULL);
    g_autoptr(SpoorChoice) choice = spoor_explorer_choose(tour->explorer, tour->screen);
    g_autofree char *line = spoor_event_format(choice->event);
    spoor_explorer_reject(tour->explorer, tour->screen, choice);
    test_tour_explore(tour, 100);
    g_auto(GStrv) lines = g_strsplit(tour->log->str, "\n", -1);
    assert_false(g_strv_contains((const char *const *)lines, line));
}

static void test_an_edges_keys_follow_from_its_event_and_screens(G_GNUC_UNUSED void **state)
{
    g_autoptr(TestTour) tour = recorded_tour(small_app, "guided", 1);
    test_tour_explore(tour, 60);
    assert_true(tour->edges->len > 50);
    test_tour_scramble_and_rekey(tour);
}

static char *login_app(G_GNUC_UNUSED const TestTour *tour, G_GNUC_UNUSED int page)
{
    return g_strdup("Login\nLinearLayout\n  EditText #user clickable\n  EditText #word password clickable\n"
                    "  Button #submit \"Log in\" clickable");
}

static void test_a_password_is_guessed_twice_at_most(G_GNUC_UNUSED void **state)
{
    for (gsize n = 0; n < G_N_ELEMENTS(sighted); n++) {
        int most = 0;
        for (guint32 seed = 1; seed <= 20; seed++) {
            g_autoptr(TestTour) tour = recorded_tour(login_app, sighted[n], seed);
            test_tour_explore(tour, 200);
            const char *first_guess = strstr(tour->log->str, "type id=word");
            g_string_erase(tour->log, 0, first_guess != NULL ? first_guess - tour->log->str : -1);
            most = MAX(most, test_tour_count(tour, "Log in"));
        }
        assert_in_range(most, 1, 2);
    }
}

static void test_a_bound_value_is_typed_by_reference(G_GNUC_UNUSED void **state)
{
    g_autoptr(TestTour) tour = recorded_tour(login_app, "guided", 1);
    char id[] = "user", name[] = "ACCOUNT";
    spoor_explorer_bind(tour->explorer, &(SpoorSelector){.id = id}, &(SpoorArgument){name, true});
    test_tour_explore(tour, 100);
    assert_true(test_tour_count(tour, "type id=user") > 0);
    assert_int_equal(test_tour_count(tour, "type id=user"), test_tour_count(tour, "type id=user $ACCOUNT"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_one_seed_gives_one_run_however_often_it_is_asked),
        cmocka_unit_test(test_the_testers_steps_sort_widgets_into_sets),
        cmocka_unit_test(test_a_late_reaction_takes_a_widget_out_of_deadset),
        cmocka_unit_test(test_new_code_is_progress_though_the_screen_stays),
        cmocka_unit_test(test_sets_goes_back_when_all_is_dead_or_time_is_up),
        cmocka_unit_test(test_weights_decide_the_event),
        cmocka_unit_test(test_bad_weights_are_refused),
        cmocka_unit_test(test_monkey_keeps_its_mix_and_keeps_off_the_status_bar),
        cmocka_unit_test(test_no_strategy_takes_a_known_way_through_a_block),
        cmocka_unit_test(test_a_blocked_activity_is_left_and_not_entered_again),
        cmocka_unit_test(test_a_refused_choice_is_not_made_again),
        cmocka_unit_test(test_an_edges_keys_follow_from_its_event_and_screens),
        cmocka_unit_test(test_a_password_is_guessed_twice_at_most),
        cmocka_unit_test(test_a_bound_value_is_typed_by_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
