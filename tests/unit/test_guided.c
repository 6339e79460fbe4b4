#include "tests/support/check.h"

#include "tests/support/screens.h"
#include "tests/support/tour.h"

enum {
    SEEDS = 5,
    TREE_SIZE = 40,
};

static TestTour *guided_tour(TestPageFunc pages, guint32 seed)
{
    TestTour *tour = test_tour_new(pages, "guided", seed);
    test_tour_record(tour);
    return tour;
}

static int steps_to_reach(TestTour *tour, guint activities, int limit)
{
    while (g_hash_table_size(tour->activities) < activities && tour->steps < limit)
        test_tour_explore(tour, 1);
    return tour->steps;
}

/* A distinct word for each number, since digits do not tell labels apart. */
static void append_word(GString *text, int number)
{
    for (; number > 0; number /= 26)
        g_string_append_c(text, (char)('a' + number % 26));
}

/* Each page opens three more, and has three buttons that do nothing. `id_suffix` is NULL for no ids. */
static char *tree_page(int page, bool one_activity, const char *id_suffix)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Page%d\nLinearLayout", one_activity ? 0 : page);
    for (int i = 1; i <= 6; i++) {
        g_string_append(text, "\n  Button clickable ");
        if (id_suffix != NULL)
            g_string_append_printf(text, "#button%d%s ", i, id_suffix);
        g_string_append(text, "\"to ");
        append_word(text, 6 * page + i);
        g_string_append(text, "x\"");
        if ((i + page) % 2 == 0 && 3 * page + (i + 1) / 2 < TREE_SIZE)
            g_string_append_printf(text, " go=%d", 3 * page + (i + 1) / 2);
    }
    return g_string_free(text, FALSE);
}

static char *tree_app(G_GNUC_UNUSED const TestTour *tour, int page)
{
    return tree_page(page, false, "");
}

static char *rebuilt_tree_app(G_GNUC_UNUSED const TestTour *tour, int page)
{
    return tree_page(page, false, "_renamed");
}

static char *one_activity_tree_app(G_GNUC_UNUSED const TestTour *tour, int page)
{
    return tree_page(page, true, "");
}

static char *idless_tree_app(G_GNUC_UNUSED const TestTour *tour, int page)
{
    return tree_page(page, true, NULL);
}

static int steps_to_cover_tree(TestTour *tour)
{
    while (g_hash_table_size(tour->reached) < TREE_SIZE && tour->steps < 1000)
        test_tour_explore(tour, 1);
    return tour->steps;
}

static void test_a_tree_is_covered_with_little_waste_and_then_twice_as_quickly(G_GNUC_UNUSED void **state)
{
    TestPageFunc builds[][2] = {{tree_app, tree_app},
                                {tree_app, rebuilt_tree_app},
                                {one_activity_tree_app, one_activity_tree_app},
                                {idless_tree_app, idless_tree_app}};
    for (gsize i = 0; i < G_N_ELEMENTS(builds); i++) {
        int total = 0;
        for (guint32 seed = 1; seed <= SEEDS; seed++) {
            g_autoptr(TestTour) first = guided_tour(builds[i][0], seed);
            g_autoptr(TestTour) second = guided_tour(builds[i][1], seed + 100);
            steps_to_cover_tree(first);
            test_tour_remember(second, first);
            steps_to_cover_tree(second);
            assert_in_range(second->steps, 1, first->steps / 2);
            total += first->steps;
        }
        print_message("form %d is covered in %d steps\n", (int)i, total / SEEDS);
        assert_in_range(total / SEEDS, 1, 250);
    }
}

static void test_goto_takes_the_shortest_remembered_way(G_GNUC_UNUSED void **state)
{
    g_autoptr(TestTour) first = guided_tour(tree_app, 1);
    steps_to_reach(first, TREE_SIZE, 1000);
    TestPageFunc builds[] = {tree_app, rebuilt_tree_app};
    for (gsize i = 0; i < G_N_ELEMENTS(builds); i++) {
        g_autoptr(TestTour) tour = guided_tour(builds[i], 2);
        test_tour_remember(tour, first);
        while (tour->page != 39 && tour->steps < 10) {
            SpoorChoice *choice = spoor_explorer_choose_toward(tour->explorer, tour->screen, ".Page39", NULL);
            assert_non_null(choice);
            if (tour->page == 0) {
                g_autofree char *route = g_strjoinv(" ", choice->route);
                assert_string_equal(route, "to gx to xx to adx");
            }
            test_tour_take(tour, choice, SPOOR_BY_EXPLORER);
        }
        assert_int_equal(tour->steps, 3);

        g_autoptr(GError) error = NULL;
        assert_null(spoor_explorer_choose_toward(tour->explorer, tour->screen, ".Unknown", &error));
        assert_contains(error->message, "no run has been there");
    }
}

static char *tabbed_page(int page, const char *id_suffix)
{
    return g_strdup_printf("%s\nLinearLayout\n  Button #button%d%s clickable go=%d \"On to %c\"",
                           page < 3 ? "Main" : "Detail", page, id_suffix, MIN(page + 1, 3), 'a' + page);
}

static char *tabbed_app(G_GNUC_UNUSED const TestTour *tour, int page)
{
    return tabbed_page(page, "");
}

static char *rebuilt_tabbed_app(G_GNUC_UNUSED const TestTour *tour, int page)
{
    return tabbed_page(page, "_renamed");
}

static void test_goto_follows_labels_within_an_activity_of_a_new_build(G_GNUC_UNUSED void **state)
{
    g_autoptr(TestTour) first = guided_tour(tabbed_app, 1);
    steps_to_reach(first, 2, 100);
    g_autoptr(TestTour) tour = guided_tour(rebuilt_tabbed_app, 1);
    test_tour_remember(tour, first);
    for (int turn = 0; turn < 4; turn++) {
        SpoorChoice *choice = spoor_explorer_choose_toward(tour->explorer, tour->screen, ".Detail", NULL);
        assert_non_null(choice);
        test_tour_take(tour, choice, SPOOR_BY_EXPLORER);
    }
    assert_int_equal(tour->page, 3);
}

/* Page 0 has a feed, whose rows all open page 1, and a menu, whose rows each open another. */
static char *feed_and_menu_app(G_GNUC_UNUSED const TestTour *tour, int page)
{
    if (page > 0)
        return g_strdup_printf("Page%d\nLinearLayout\n  Button #ok \"Fine\" clickable", page);
    GString *text = g_string_new("Main\nLinearLayout");
    for (int i = 0; i < 16; i++) {
        if (i % 8 == 0)
            g_string_append(text, i == 0 ? "\n  ListView #feed" : "\n  ListView #menu");
        g_string_append_printf(text, "\n    TextView go=%d \"%s ", i < 8 ? 1 : i, i < 8 ? "story" : "item");
        append_word(text, i + 1);
        g_string_append_c(text, '"');
    }
    return g_string_free(text, FALSE);
}

static void test_a_feed_is_sampled_and_a_menu_worked_through(G_GNUC_UNUSED void **state)
{
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(TestTour) tour = guided_tour(feed_and_menu_app, seed);
        assert_in_range(steps_to_reach(tour, 10, 100), 1, 40);
        assert_in_range(test_tour_count(tour, "story"), 1, 3);
    }
}

/* Pages 0 to 29 are a list of dead rows, which ends in a way to page 30. */
static char *long_list_app(G_GNUC_UNUSED const TestTour *tour, int page)
{
    if (page == 30)
        return g_strdup("Footer\nButton \"Fine\" clickable");
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Main\nListView #list scrollable down=%d", MIN(page + 1, 29));
    for (int i = 1; i <= 12; i++) {
        g_string_append(text, "\n  TextView \"");
        append_word(text, 12 * page + i);
        g_string_append_c(text, '"');
    }
    return g_string_free(g_string_append(text, page == 29 ? "\n  Button #footer \"About\" go=30" : ""),
                         FALSE);
}

static void test_a_long_list_is_scrolled_to_its_end(G_GNUC_UNUSED void **state)
{
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(TestTour) tour = guided_tour(long_list_app, seed);
        assert_in_range(steps_to_reach(tour, 2, 1000), 1, 100);
    }
}

/* As in a web page, where a container has a new id each time that it shows. */
static char *generated_ids_app(const TestTour *tour, int page)
{
    g_autofree char *plain = tree_page(page, false, "");
    GString *text = g_string_new(plain);
    g_autoptr(GString) container = g_string_new("LinearLayout resource-id=outer-");
    append_word(container, tour->steps + 1);
    g_string_replace(text, "LinearLayout", container->str, 1);
    return g_string_free(text, FALSE);
}

static void test_generated_ids_make_no_pages(G_GNUC_UNUSED void **state)
{
    g_autoptr(TestTour) steady = guided_tour(tree_app, 1);
    g_autoptr(TestTour) shifting = guided_tour(generated_ids_app, 1);
    assert_in_range(steps_to_cover_tree(shifting), 1, 280);
    steps_to_cover_tree(steady);
    assert_int_equal(spoor_explorer_size(shifting->explorer), spoor_explorer_size(steady->explorer));
}

/* Pages 0 to 4 are a menu that scrolls. Each row opens a page of labels, none of which says that it takes
 * touches. */
static char *long_menu_app(G_GNUC_UNUSED const TestTour *tour, int page)
{
    GString *text = g_string_new(NULL);
    if (page < 5)
        g_string_printf(text, "Main\nListView #menu scrollable down=%d", MIN(page + 1, 4));
    else
        g_string_printf(text, "Page%d\nLinearLayout", page);
    for (int i = 0; i < 4; i++) {
        g_string_append_printf(text, page < 5 ? "\n  TextView go=%d \"" : "\n  TextView #label%d \"",
                               5 + 4 * page + i);
        append_word(text, 4 * page + i + 1);
        g_string_append_c(text, '"');
    }
    return g_string_free(text, FALSE);
}

static void test_a_fruitful_menu_comes_before_the_labels_of_its_pages(G_GNUC_UNUSED void **state)
{
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(TestTour) tour = guided_tour(long_menu_app, seed);
        assert_in_range(steps_to_reach(tour, 21, 1000), 1, 95);
    }
}

static char *form_app(G_GNUC_UNUSED const TestTour *tour, G_GNUC_UNUSED int page)
{
    return g_strdup("Form\nLinearLayout\n  EditText #email clickable\n  EditText #age clickable\n"
                    "  CheckBox #terms \"I agree\" checkable clickable\n  Button #save \"Save\" clickable");
}

static void test_a_form_is_filled_before_its_button_and_later_awkwardly(G_GNUC_UNUSED void **state)
{
    g_autoptr(TestTour) tour = guided_tour(form_app, 1);
    while (test_tour_count(tour, "Save") == 0)
        test_tour_explore(tour, 1);
    /* This form never shows what was typed, so each field is typed into three times. */
    assert_int_equal(test_tour_count(tour, "type id=email \"tester@example.com\""), 3);
    assert_int_equal(test_tour_count(tour, "type id=age \"1\""), 3);
    assert_int_equal(test_tour_count(tour, "I agree"), 1);
    test_tour_explore(tour, 300);
    assert_true(test_tour_count(tour, "type id=email") > test_tour_count(tour, "@example."));
}

/* After each step the field has another wrapper. */
static char *floating_labels_app(const TestTour *tour, G_GNUC_UNUSED int page)
{
    return g_strdup_printf(
        "Form\nLinearLayout\n  %s\n    EditText \"x\" clickable\n  Button #save \"Save\" clickable",
        tour->steps % 2 == 1 ? "FrameLayout" : "View");
}

static void test_a_field_that_typing_rebuilds_does_not_hold_up_its_form(G_GNUC_UNUSED void **state)
{
    g_autoptr(TestTour) tour = guided_tour(floating_labels_app, 1);
    while (test_tour_count(tour, "tap text=\"Save\"") == 0)
        test_tour_explore(tour, 1);
    assert_in_range(test_tour_count(tour, "type "), 1, 2);
}

/* Page 1 is page 0 with its menu open. The menu's items close it, but the last opens page 2. */
static char *drop_down_app(G_GNUC_UNUSED const TestTour *tour, int page)
{
    if (page == 2)
        return g_strdup("Export\nButton \"Fine\" clickable");
    GString *text =
        g_string_new("Main\nLinearLayout\n  TextView #title \"Notes\"\n  Button \"Order\" clickable go=1");
    for (int i = 0; i < 9; i++)
        g_string_append_printf(text, "\n  Button clickable \"Dead %c\"", 'a' + i);
    if (page == 1)
        g_string_append(text, "\n  View clickable \"By name\" go=0\n  View clickable \"By size\" go=0"
                              "\n  View clickable \"By file\" go=2");
    return g_string_free(text, FALSE);
}

static void test_a_menu_within_a_page_is_opened_again_for_each_item(G_GNUC_UNUSED void **state)
{
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(TestTour) tour = guided_tour(drop_down_app, seed);
        while (tour->page != 1)
            test_tour_explore(tour, 1);
        test_tour_explore(tour, 1);
        assert_int_equal(test_tour_count(tour, "By "), 1);
        test_tour_explore(tour, 20);
        assert_true(test_tour_count(tour, "By name") > 0 && test_tour_count(tour, "By size") > 0 &&
                    test_tour_count(tour, "By file") > 0);
    }
}

static bool has_just_typed(const TestTour *tour)
{
    return tour->typed_at > 0 && tour->typed_at == tour->steps;
}

#define SHORT_FORM "\n  EditText #name clickable\n  Button #save \"Save\" clickable"

static char *keyboard_app(const TestTour *tour, G_GNUC_UNUSED int page)
{
    return g_strdup(has_just_typed(tour) ? "Form\nScrollView scrollable" SHORT_FORM
                                         : "Form\nScrollView" SHORT_FORM);
}

static void test_what_shows_only_over_the_keyboard_is_no_goal(G_GNUC_UNUSED void **state)
{
    g_autoptr(TestTour) tour = guided_tour(keyboard_app, 1);
    while (tour->steps < 60) {
        test_tour_explore(tour, 1);
        if (has_just_typed(tour)) {
            g_autoptr(SpoorScreen) cramped = tour->screen;
            tour->screen = test_screen(".Form", "ScrollView" SHORT_FORM);
        }
    }
    assert_in_range(test_tour_count(tour, "type "), 1, 30);
    assert_null(strstr(tour->log->str, "scroll class"));
}

/* The only row under a search field looks like a form's button, but typing hides it. */
static char *picker_app(const TestTour *tour, int page)
{
    if (page == 0)
        return g_strdup("Main\nButton \"Choose\" clickable go=1");
    if (page == 2)
        return g_strdup("Chosen\nButton \"Fine\" clickable");
    return g_strconcat("Picker\nLinearLayout\n  TextView #title \"Accounts\"\n  EditText #query clickable",
                       tour->typed_at > 0 ? NULL : "\n  Button \"Wallet\" clickable go=2", NULL);
}

static void test_a_field_that_hides_its_button_is_left_empty(G_GNUC_UNUSED void **state)
{
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(TestTour) tour = guided_tour(picker_app, seed);
        assert_in_range(steps_to_reach(tour, 3, 100), 1, 14);
    }
}

static char *endless_feed_app(const TestTour *tour, G_GNUC_UNUSED int page)
{
    GString *text = g_string_new("Feed\nListView #list scrollable");
    for (int i = 1; i <= 4; i++) {
        g_string_append(text, "\n  TextView \"");
        append_word(text, 4 * tour->steps + i);
        g_string_append_c(text, '"');
    }
    return g_string_free(text, FALSE);
}

static void test_the_graph_stops_growing_on_an_endless_feed(G_GNUC_UNUSED void **state)
{
    for (SpoorStrategy n = 0; spoor_strategy_name(n) != NULL; n++) {
        const char *strategy = spoor_strategy_name(n);
        g_autoptr(TestTour) tour = test_tour_new(endless_feed_app, strategy, 1);
        test_tour_explore(tour, 500);
        guint size = spoor_explorer_size(tour->explorer);
        test_tour_explore(tour, 2000);
        assert_int_equal(spoor_explorer_size(tour->explorer), size);
    }
}

static char *dead_buttons_app(G_GNUC_UNUSED const TestTour *tour, G_GNUC_UNUSED int page)
{
    GString *text = g_string_new("Main\nLinearLayout");
    for (int i = 0; i < 12; i++)
        g_string_append_printf(text, "\n  Button #button%d clickable", i);
    return g_string_free(text, FALSE);
}

static void test_every_dead_button_is_watched_once_within_a_time_budget(G_GNUC_UNUSED void **state)
{
    g_autoptr(TestTour) tour = guided_tour(dead_buttons_app, 1);
    int waits = 0, waited_ms = 0;
    while (tour->steps < 500) {
        SpoorChoice *choice = spoor_explorer_choose(tour->explorer, tour->screen);
        waits += choice->patience_ms >= 1500;
        waited_ms += choice->patience_ms;
        assert_true(waited_ms <= 6000 + 100 * tour->steps);
        test_tour_take(tour, choice, SPOOR_BY_EXPLORER);
    }
    assert_int_equal(waits, 12);
}

enum {
    MAZE_SIZE = 14
};

static guint32 maze_seed;

/* One activity whose pages each open a later one and some at random, and each hold one trap: a form that is
 * never accepted, a feed whose rows change at every step, widgets that are renamed all the time, or dead
 * labels. */
static char *maze_app(const TestTour *tour, int page)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(100 * maze_seed + page);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Main\nLinearLayout\n  TextView \"Room %c\"", 'A' + page);
    for (int i = 0, doors = g_rand_int_range(random, 2, 5); i < doors; i++)
        g_string_append_printf(text, "\n  Button clickable \"Door %c%c\" go=%d", 'a' + page, 'a' + i,
                               i < 2 ? MIN(2 * page + 1 + i, MAZE_SIZE - 1)
                                     : g_rand_int_range(random, 0, page + 1));
    switch (g_rand_int_range(random, 0, 4)) {
    case 0:
        g_string_append_printf(text,
                               "\n  EditText hint=\"Name\" clickable\n  TextView \"That is wrong, %d "
                               "times\"\n  Button \"Save\" clickable",
                               tour->steps);
        break;
    case 1:
        g_string_append(text, "\n  ListView scrollable");
        for (int i = 0; i < 5; i++) {
            g_string_append(text, "\n    TextView \"story ");
            append_word(text, 5 * tour->steps + i + 1);
            g_string_append_c(text, '"');
        }
        break;
    case 2:
        g_string_append(text, "\n  EditText clickable resource-id=note-");
        append_word(text, tour->steps / 3 + 1);
        g_string_append_printf(text, "\n  CheckBox checkable clickable \"%s\"",
                               tour->steps % 2 ? "Tick" : "Tock");
        break;
    default:
        for (int i = 0; i < 8; i++)
            g_string_append_printf(text, "\n  TextView \"Note %c%c\"", 'a' + page, 'a' + i);
    }
    return g_string_free(text, FALSE);
}

static void test_no_loop_outlives_its_gain(G_GNUC_UNUSED void **state)
{
    for (maze_seed = 1; maze_seed <= 12; maze_seed++) {
        g_autoptr(TestTour) tour = test_tour_new(maze_app, "guided", maze_seed);
        int steps_on[MAZE_SIZE] = {0}, found_at = 0;
        for (guint reached = 0; reached < MAZE_SIZE; reached = g_hash_table_size(tour->reached)) {
            steps_on[MAX(tour->page, 0)]++;
            test_tour_explore(tour, 1);
            if (g_hash_table_size(tour->reached) > reached)
                found_at = tour->steps;
            assert_in_range(tour->steps - found_at, 0, 200);
        }
        print_message("maze %u is covered in %d steps\n", maze_seed, tour->steps);
        for (int page = 0; page < MAZE_SIZE; page++)
            assert_in_range(steps_on[page], 0, tour->steps / 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_tree_is_covered_with_little_waste_and_then_twice_as_quickly),
        cmocka_unit_test(test_no_loop_outlives_its_gain),
        cmocka_unit_test(test_goto_takes_the_shortest_remembered_way),
        cmocka_unit_test(test_goto_follows_labels_within_an_activity_of_a_new_build),
        cmocka_unit_test(test_a_feed_is_sampled_and_a_menu_worked_through),
        cmocka_unit_test(test_a_long_list_is_scrolled_to_its_end),
        cmocka_unit_test(test_generated_ids_make_no_pages),
        cmocka_unit_test(test_a_fruitful_menu_comes_before_the_labels_of_its_pages),
        cmocka_unit_test(test_a_form_is_filled_before_its_button_and_later_awkwardly),
        cmocka_unit_test(test_a_field_that_typing_rebuilds_does_not_hold_up_its_form),
        cmocka_unit_test(test_a_menu_within_a_page_is_opened_again_for_each_item),
        cmocka_unit_test(test_what_shows_only_over_the_keyboard_is_no_goal),
        cmocka_unit_test(test_a_field_that_hides_its_button_is_left_empty),
        cmocka_unit_test(test_the_graph_stops_growing_on_an_endless_feed),
        cmocka_unit_test(test_every_dead_button_is_watched_once_within_a_time_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
