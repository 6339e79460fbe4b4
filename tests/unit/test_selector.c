#include "path/words.h"
#include "screen/identity.h"
#include "screen/locate.h"
#include "screen/outline.h"
#include "screen/widget.h"
#include "tests/support/check.h"
#include "tests/support/screens.h"

#define MENU_TOP "LinearLayout\n  TextView #title \"Settings\"\n  RecyclerView #list scrollable\n"
#define ROW(label) "    LinearLayout #row clickable\n      TextView #name \"" label "\"\n"

static int count_matches(const SpoorScreen *screen, const char *text, const SpoorWidget **first)
{
    g_auto(SpoorSelector) selector = {0};
    test_selector(&selector, text);
    g_autoptr(GPtrArray) found = spoor_selector_find(&selector, screen);
    *first = found->len > 0 ? found->pdata[0] : NULL;
    return (int)found->len;
}

static const SpoorWidget *sole_match(const SpoorScreen *screen, const char *text)
{
    const SpoorWidget *widget = NULL;
    assert_int_equal(count_matches(screen, text, &widget), 1);
    return widget;
}

/* Records the widget that takes the touches of `name`, and looks for it on `later`. */
static SpoorLocation relocate(const char *recorded, const char *name, const SpoorScreen *later)
{
    g_autoptr(SpoorScreen) screen = test_screen("A", recorded);
    const SpoorWidget *widget = spoor_widget_touch_owner(test_widget(screen, name));
    g_auto(SpoorSelector) selector = spoor_selector_for(screen, widget);
    g_auto(SpoorFingerprint) fingerprint = spoor_fingerprint_of(widget);
    return spoor_locate(later, &selector, &fingerprint);
}

static void a_sliders_position_is_no_label(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) screen =
        test_screen("A", "LinearLayout\n  SeekBar \"0.35\" desc=\"Volume\" clickable");
    g_auto(SpoorSelector) selector = spoor_selector_for(screen, &screen->widgets[1]);
    g_autofree char *text = spoor_selector_format(&selector);
    assert_string_equal(text, "desc=\"Volume\"");
    assert_ptr_equal(sole_match(screen, "text=0.35"), &screen->widgets[1]);
}

static void names_match_whole_or_by_their_last_part(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) screen = test_screen("A", MENU_TOP ROW("Wallet") ROW("Wallet help"));
    const SpoorWidget *widget = NULL;
    assert_ptr_equal(sole_match(screen, "id=com.example.app:id/title"), sole_match(screen, "ID=title"));
    assert_ptr_equal(sole_match(screen, "class=android.widget.RecyclerView"), test_widget(screen, "list"));
    assert_int_equal(count_matches(screen, "id=itle", &widget), 0);
    assert_int_equal(count_matches(screen, "text=wallet", &widget), 0);
    assert_int_equal(count_matches(screen, "id=row index=2", &widget), 0);
}

static void a_label_selects_its_row(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) screen = test_screen("A", MENU_TOP ROW("Wallet") ROW("Games"));
    const SpoorWidget *row = test_widget(screen, "Games")->parent;
    assert_ptr_equal(sole_match(screen, "text=Games"), row);
    assert_ptr_equal(sole_match(screen, "id=row text=Games"), row);
    assert_ptr_equal(sole_match(screen, "id=row index=1"), row);
}

static void near_names_a_field_by_the_label_before_it(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) screen = test_screen(
        "A", "LinearLayout\n  TextView \"Name\"\n  EditText #a\n  TextView \"City\"\n  EditText #b\n");
    assert_ptr_equal(sole_match(screen, "near=Name"), test_widget(screen, "a"));
    assert_ptr_equal(sole_match(screen, "class=EditText near=City"), test_widget(screen, "b"));
}

static void the_best_selector_finds_its_widget_alone(void **state G_GNUC_UNUSED)
{
    static const char *const parts[] = {"Button clickable",
                                        "Button #ok clickable",
                                        "TextView \"Same\"",
                                        "EditText #f \"Same\"",
                                        "ImageView desc=\"Same\" clickable",
                                        "View",
                                        "Button \"12:30\" clickable"};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 200; round++) {
        g_autoptr(GString) notation = g_string_new("FrameLayout\n");
        for (int i = 0, depth = 1; i < 12; i++, depth = g_rand_int_range(random, 1, depth + 2))
            g_string_append_printf(notation, "%*s%s\n", 2 * depth, "",
                                   parts[g_rand_int(random) % G_N_ELEMENTS(parts)]);
        g_autoptr(SpoorScreen) screen = test_screen("A", notation->str);
        for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count;
             widget++) {
            g_auto(SpoorSelector) selector = spoor_selector_for(screen, widget);
            g_autofree char *text = spoor_selector_format(&selector);
            const SpoorWidget *found = sole_match(screen, text);
            assert_true(found == widget || found == spoor_widget_touch_owner(widget));
        }
    }
}

static void a_generated_id_is_not_recorded(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) screen =
        test_screen("A", "View\n  ImageView resource-id=outer-z9tct clickable\n"
                         "  ImageButton resource-id=row-17 clickable\n  Switch #a2b clickable");
    const char *expected[] = {"class=ImageView", "id=row-17", "id=a2b"};
    for (gsize i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_auto(SpoorSelector) selector = spoor_selector_for(screen, &screen->widgets[i + 1]);
        g_autofree char *text = spoor_selector_format(&selector);
        assert_string_equal(text, expected[i]);
    }
}

static void a_renamed_id_is_found_by_its_neighbour(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) later = test_screen(
        "A",
        "LinearLayout\n  TextView \"New\"\n  EditText #extra\n  TextView \"Name\"\n  EditText #account\n");
    SpoorLocation location = relocate("LinearLayout\n  TextView \"Name\"\n  EditText #user\n", "user", later);
    assert_int_equal(location.how, SPOOR_LOCATED_BY_LIKENESS);
    assert_ptr_equal(location.widget, test_widget(later, "account"));
}

static void a_new_label_is_found_by_its_id(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) later = test_screen(
        "A", "LinearLayout\n  Button #help \"Help\" clickable\n  Button #go \"Sign in\" clickable\n");
    assert_ptr_equal(relocate("LinearLayout\n  Button #go \"Log in\" clickable\n", "go", later).widget,
                     test_widget(later, "go"));
}

static void a_menu_row_with_an_id_of_its_own_may_change_its_label(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) later = test_screen(
        "A", MENU_TOP "    TextView #about \"About\" clickable\n    TextView #store \"Shop\" clickable\n");
    assert_ptr_equal(relocate(MENU_TOP "    TextView #store \"Gallery\" clickable\n", "store", later).widget,
                     test_widget(later, "store"));
}

static void the_row_that_took_a_removed_rows_place_is_not_it(void **state G_GNUC_UNUSED)
{
    const char *recorded = MENU_TOP ROW("Delete account") ROW("Delete contact");
    g_autoptr(SpoorScreen) one_left = test_screen("A", MENU_TOP ROW("Delete contact"));
    g_autoptr(SpoorScreen) others = test_screen("A", MENU_TOP ROW("Games") ROW("About"));
    assert_null(relocate(recorded, "Delete account", one_left).widget);
    assert_null(relocate(recorded, "Delete account", others).widget);
}

static void an_index_gives_way_to_the_widget_that_looks_right(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) screen =
        test_screen("A", "View\n  View clickable\n    TextView \"1\"\n  View [0,900][90,990] clickable\n");
    g_autoptr(SpoorScreen) later = test_screen(
        "A", "View\n  View\n    View clickable\n      TextView \"1\"\n  View [0,900][90,990] clickable\n");
    SpoorSelector selector = {.class_name = (char *)"View", .has_index = true, .index = 2};
    g_auto(SpoorFingerprint) fingerprint = spoor_fingerprint_of(&screen->widgets[3]);
    assert_ptr_equal(spoor_locate(later, &selector, &fingerprint).widget, &later->widgets[4]);
}

static void a_tie_is_never_broken_by_place(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) later = test_screen("A", MENU_TOP ROW("Alice") ROW("Alice") ROW("Alice"));
    SpoorLocation location = relocate(MENU_TOP ROW("Alice"), "Alice", later);
    assert_int_equal(location.how, SPOOR_LOCATED_TIE);
    assert_null(location.widget);
}

static void a_touch_avoids_what_lies_over_the_centre(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) screen = test_screen(
        "A", "View #card [0,0][1000,1000] clickable\n  Button #pay [400,400][600,600] clickable\n"
             "View #hidden [0,1200][100,1300] clickable\nView #cover [0,1100][500,1500] clickable\n");
    SpoorPoint point = {0};
    assert_true(spoor_widget_touch_point(screen, test_widget(screen, "card"), &point));
    assert_ptr_equal(spoor_screen_receiver_at(screen, point), test_widget(screen, "card"));
    assert_false(spoor_widget_touch_point(screen, test_widget(screen, "hidden"), &point));
}

static void order_changes_the_digest_alone(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) screen = test_screen("A", MENU_TOP ROW("a") ROW("b"));
    g_autoptr(SpoorScreen) shuffled = test_screen("A", MENU_TOP ROW("b") ROW("a"));
    g_autoptr(SpoorScreen) longer = test_screen("A", MENU_TOP ROW("a") ROW("b") ROW("c"));
    g_autofree char *diff = spoor_screen_diff(screen, longer);
    assert_int_not_equal(screen->digest, shuffled->digest);
    assert_int_equal(spoor_screen_content(screen), spoor_screen_content(shuffled));
    assert_int_not_equal(spoor_screen_content(screen), spoor_screen_content(longer));
    assert_int_equal(spoor_screen_shape(screen), spoor_screen_shape(longer));
    assert_true(spoor_screen_reacted(screen, shuffled));
    assert_true(g_str_has_prefix(diff, "+ TextView name \"c\""));
}

#define CARD(title, buttons) "    View\n      View\n        TextView \"" title "\"\n      View\n" buttons
#define BUTTONS "        Button \"Share\" clickable\n        Button \"Like\" clickable\n"

static void in_names_a_widget_by_its_card(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) screen =
        test_screen("A", "View\n  View\n" CARD("Sea", BUTTONS) CARD("Hill", "") CARD("Town", BUTTONS));
    const SpoorWidget *like = sole_match(screen, "text=Like in=Town");
    assert_ptr_equal(like, &screen->widgets[screen->count - 1]);
    g_auto(SpoorSelector) selector = spoor_selector_for(screen, like);
    assert_string_equal(selector.in, "Town");
    assert_int_equal(count_matches(screen, "text=Like in=Hill", &like), 0);

    g_autoptr(SpoorScreen) one_left =
        test_screen("A", "View\n  View\n" CARD("Sea", BUTTONS) CARD("Town", ""));
    assert_int_equal(count_matches(one_left, "text=Like in=Sea", &like), 1);
    assert_int_equal(count_matches(one_left, "text=Like in=Town", &like), 0);
}

static SpoorScreen *web_page(const char *id)
{
    g_autofree char *xml = g_strdup_printf("<hierarchy><node class='android.view.View' resource-id='%s' "
                                           "clickable='true' bounds='[0,0][90,90]'/></hierarchy>",
                                           id);
    return spoor_screen_parse(xml, -1, NULL, NULL);
}

static void an_id_that_changes_at_each_launch_is_left_out(void **state G_GNUC_UNUSED)
{
    static const char *const generated[] = {"react-aria1846378169-_r_bk_",
                                            "26e5deb2-4591-4822-ab4f-d5584f8c23a6",
                                            ":r1f:",
                                            "radix-«r5»",
                                            "_r_0_",
                                            "ember412",
                                            "mat-input-3",
                                            "mui-17",
                                            "outer-z9tct",
                                            "toast-1767010000123",
                                            "V1StGXR8_Z5jdHi6B"};
    static const char *const stable[] = {"login",       "row-17",        "address2",    "2fa",    "h1",
                                         "step_3_next", "app:id/a1b2c3", "input-email", "video-1"};
    g_autoptr(SpoorScreen) plain = web_page("");
    for (gsize i = 0; i < G_N_ELEMENTS(generated); i++) {
        g_autoptr(SpoorScreen) screen = web_page(generated[i]);
        g_auto(SpoorSelector) selector = spoor_selector_for(screen, screen->widgets);
        g_autofree char *row = spoor_widget_describe(screen->widgets);
        g_autofree char *diff = spoor_screen_diff(plain, screen);
        assert_string_equal(row, "View");
        assert_null(selector.id);
        assert_string_equal(diff, "");
        assert_int_equal(spoor_screen_content(screen), spoor_screen_content(plain));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(stable); i++) {
        g_autoptr(SpoorScreen) screen = web_page(stable[i]);
        g_auto(SpoorSelector) selector = spoor_selector_for(screen, screen->widgets);
        assert_non_null(selector.id);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_match_whole_or_by_their_last_part),
        cmocka_unit_test(a_sliders_position_is_no_label),
        cmocka_unit_test(a_label_selects_its_row),
        cmocka_unit_test(near_names_a_field_by_the_label_before_it),
        cmocka_unit_test(the_best_selector_finds_its_widget_alone),
        cmocka_unit_test(a_generated_id_is_not_recorded),
        cmocka_unit_test(a_renamed_id_is_found_by_its_neighbour),
        cmocka_unit_test(a_new_label_is_found_by_its_id),
        cmocka_unit_test(a_menu_row_with_an_id_of_its_own_may_change_its_label),
        cmocka_unit_test(the_row_that_took_a_removed_rows_place_is_not_it),
        cmocka_unit_test(an_index_gives_way_to_the_widget_that_looks_right),
        cmocka_unit_test(a_tie_is_never_broken_by_place),
        cmocka_unit_test(a_touch_avoids_what_lies_over_the_centre),
        cmocka_unit_test(order_changes_the_digest_alone),
        cmocka_unit_test(in_names_a_widget_by_its_card),
        cmocka_unit_test(an_id_that_changes_at_each_launch_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
