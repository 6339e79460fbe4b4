#include "tests/support/check.h"

#include "explore/values.h"
#include "screen/identity.h"
#include "screen/offer.h"
#include "tests/support/screens.h"

static SpoorScreen *chat_screen(int rows, const char *time)
{
    g_autoptr(GString) notation = g_string_new(NULL);
    g_string_printf(notation, "LinearLayout\n  TextView #clock \"%s\"\n  ListView #list scrollable\n", time);
    for (int i = 0; i < rows; i++)
        g_string_append(notation, "    TextView #row \"Call failed\" clickable\n");
    return test_screen(".Chat", notation->str);
}

/* Its role is SPOOR_ROLE_COUNT if the widget does not offer the gesture. */
static SpoorOffer offer_of(const SpoorScreen *screen, const char *name, SpoorGesture gesture)
{
    g_autoptr(GArray) offers = spoor_screen_offers(screen);
    for (guint i = 0; i < offers->len; i++) {
        SpoorOffer offer = g_array_index(offers, SpoorOffer, i);
        if (&screen->widgets[offer.widget] == test_widget(screen, name) && offer.gesture == gesture)
            return offer;
    }
    return (SpoorOffer){.role = SPOOR_ROLE_COUNT};
}

static SpoorRole tap_role(const SpoorScreen *screen, const char *name)
{
    return offer_of(screen, name, SPOOR_GESTURE_TAP).role;
}

static void test_rows_and_text_do_not_change_the_state(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) few = chat_screen(2, "9:59");
    g_autoptr(SpoorScreen) later = chat_screen(2, "10:00");
    g_autoptr(SpoorScreen) many = chat_screen(15, "10:00");
    assert_int_equal(spoor_screen_state(few), spoor_screen_state(many));
    assert_int_equal(spoor_screen_census(few), spoor_screen_census(later));
    assert_int_not_equal(spoor_screen_census(few), spoor_screen_census(many));
}

static void test_screens_without_ids_differ_by_structure(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) list = test_screen(".Main", "View\n  View clickable\n    TextView \"a\"\n  View");
    g_autoptr(SpoorScreen) page = test_screen(".Main", "View\n  View\n    View clickable\n  TextView \"a\"");
    g_autoptr(SpoorScreen) elsewhere =
        test_screen(".Other", "View\n  View clickable\n    TextView \"a\"\n  View");
    assert_int_not_equal(spoor_screen_state(list), spoor_screen_state(page));
    assert_int_not_equal(spoor_screen_state(list), spoor_screen_state(elsewhere));
}

static void test_names_follow_labels_not_places_or_counters(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) a =
        test_screen(".Main", "ListView\n  TextView \"Inbox (3)\"\n  TextView \"Drafts\"\n"
                             "  TextView \"Day 1\"\n  TextView \"Day 2\"");
    g_autoptr(SpoorScreen) b = test_screen(".Main", "ListView\n  TextView \"Day 2\"\n  TextView \"Day 1\"\n"
                                                    "  TextView \"Drafts\"\n  TextView \"Inbox (12)\"");
    assert_int_equal(offer_of(a, "Inbox (3)", SPOOR_GESTURE_TAP).name,
                     offer_of(b, "Inbox (12)", SPOOR_GESTURE_TAP).name);
    assert_int_equal(offer_of(a, "Day 1", SPOOR_GESTURE_TAP).name,
                     offer_of(b, "Day 1", SPOOR_GESTURE_TAP).name);
    assert_int_not_equal(offer_of(a, "Day 1", SPOOR_GESTURE_TAP).name,
                         offer_of(a, "Day 2", SPOOR_GESTURE_TAP).name);
    assert_int_equal(offer_of(a, "Day 1", SPOOR_GESTURE_TAP).family,
                     offer_of(a, "Drafts", SPOOR_GESTURE_TAP).family);
}

static void test_identical_rows_share_two_names(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) screen = chat_screen(15, "");
    g_autoptr(GArray) offers = spoor_screen_offers(screen);
    g_autoptr(GHashTable) names = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < offers->len; i++)
        if (g_array_index(offers, SpoorOffer, i).role == SPOOR_ROLE_ROW)
            g_hash_table_add(names, &g_array_index(offers, SpoorOffer, i).name);
    assert_int_equal(g_hash_table_size(names), 2);
}

static void test_roles(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) screen =
        test_screen(".Main", "LinearLayout\n"
                             "  ImageButton #up desc=\"Navigate up\" clickable\n"
                             "  ImageView #dots desc=\"More options\" clickable\n"
                             "  TextView #help \"Help\" clickable long-clickable\n"
                             "  TextView #off \"Later\" clickable disabled\n"
                             "  TextView #title \"New note\"\n"
                             "  CheckBox #pin checkable clickable\n"
                             "  EditText #note clickable\n"
                             "  Button #save \"Speichern\" clickable disabled");
    assert_int_equal(tap_role(screen, "up"), SPOOR_ROLE_EXIT);
    assert_int_equal(tap_role(screen, "dots"), SPOOR_ROLE_OPENER);
    assert_int_equal(tap_role(screen, "help"), SPOOR_ROLE_BUTTON);
    assert_int_equal(offer_of(screen, "help", SPOOR_GESTURE_LONG_TAP).role, SPOOR_ROLE_HOLD);
    assert_int_equal(tap_role(screen, "off"), SPOOR_ROLE_COUNT);
    assert_int_equal(tap_role(screen, "title"), SPOOR_ROLE_PLAIN);
    assert_int_equal(tap_role(screen, "pin"), SPOOR_ROLE_TOGGLE);
    assert_int_equal(offer_of(screen, "note", SPOOR_GESTURE_TYPE).role, SPOOR_ROLE_FIELD);
    assert_int_equal(tap_role(screen, "save"), SPOOR_ROLE_SUBMIT);
}

static void test_covered_widgets_offer_nothing(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) screen = test_screen(".Main", "FrameLayout\n"
                                                         "  ScrollView #under scrollable [0,0][1080,1900]\n"
                                                         "    Button #hidden clickable [0,100][500,200]\n"
                                                         "  FrameLayout #sheet clickable [0,0][1080,1920]\n"
                                                         "    Button #shown clickable [0,900][500,1000]\n"
                                                         "  Button #outside clickable [0,2000][500,2100]");
    assert_int_equal(tap_role(screen, "hidden"), SPOOR_ROLE_COUNT);
    assert_int_equal(tap_role(screen, "outside"), SPOOR_ROLE_COUNT);
    assert_int_equal(offer_of(screen, "under", SPOOR_GESTURE_SCROLL_DOWN).role, SPOOR_ROLE_COUNT);
    assert_int_equal(tap_role(screen, "shown"), SPOOR_ROLE_BUTTON);
}

static SpoorScreen *overflowing_menu(const char *root)
{
    g_autofree char *notation = g_strconcat(root,
                                            " [0,0][1080,1920]\n"
                                            "  View [0,200][1080,300]\n"
                                            "    View #item \"Newest\" clickable [0,300][1080,400]\n"
                                            "  Button #under \"Open\" clickable [0,300][1080,400]",
                                            NULL);
    return test_screen(".Main", notation);
}

static void test_only_in_a_web_page_does_a_menu_float_outside_its_parent(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) web = overflowing_menu("android.webkit.WebView");
    g_autoptr(SpoorScreen) native = overflowing_menu("FrameLayout");
    assert_int_equal(tap_role(web, "item"), SPOOR_ROLE_BUTTON);
    assert_int_equal(tap_role(web, "under"), SPOOR_ROLE_COUNT);
    assert_int_equal(tap_role(native, "item"), SPOOR_ROLE_COUNT);
    assert_int_equal(tap_role(native, "under"), SPOOR_ROLE_BUTTON);
}

static void test_captions_and_sample_data_have_their_roles(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) screen =
        test_screen(".Main", "View\n  Button \"Beispieldaten laden\" clickable\n"
                             "  TextView \"Town\" clickable\n  EditText clickable");
    assert_int_equal(tap_role(screen, "Beispieldaten laden"), SPOOR_ROLE_DEMO);
    assert_int_equal(tap_role(screen, "Town"), SPOOR_ROLE_FOCUS);
}

static void test_a_screen_that_only_remarks_on_loading_is_busy(G_GNUC_UNUSED void **state)
{
    const char *page = "android.webkit.WebView [0,0][1080,1920]\n  View clickable [0,0][1080,1920]\n";
    g_autofree char *loading = g_strconcat(page, "    TextView \"Opening the file…\"", NULL);
    g_autofree char *usable = g_strconcat(page, "    Button \"Save as…\" clickable", NULL);
    g_autoptr(SpoorScreen) waiting = test_screen(".Main", loading);
    g_autoptr(SpoorScreen) ready = test_screen(".Main", usable);
    assert_true(spoor_screen_says_wait(waiting) && spoor_screen_looks_busy(waiting));
    assert_false(spoor_screen_says_wait(ready) || spoor_screen_looks_busy(ready));
}

static void test_lists_scroll_the_way_their_rows_lie(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) screen =
        test_screen(".Main", "LinearLayout\n"
                             "  RecyclerView #strip scrollable [0,100][1080,400]\n"
                             "    ImageView [0,100][500,400]\n"
                             "    ImageView [500,100][1000,400]\n"
                             "  android.webkit.WebView #page [0,400][1080,1920]\n"
                             "    TextView \"News\" [0,400][1080,500]");
    assert_int_equal(offer_of(screen, "strip", SPOOR_GESTURE_SCROLL_RIGHT).role, SPOOR_ROLE_SCROLL_ON);
    assert_int_equal(offer_of(screen, "strip", SPOOR_GESTURE_SCROLL_LEFT).role, SPOOR_ROLE_SCROLL_BACK);
    assert_int_equal(offer_of(screen, "page", SPOOR_GESTURE_SCROLL_DOWN).role, SPOOR_ROLE_SCROLL_ON);
}

static void assert_value(const SpoorScreen *screen, const char *field, const char *complaint, guint attempt,
                         const char *expected)
{
    g_autofree char *value = spoor_value_fitting(test_widget(screen, field), complaint, attempt);
    assert_string_equal(value, expected);
}

static void test_values_fit_their_fields(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) screen = test_screen(".Main", "LinearLayout\n"
                                                         "  EditText #a hint=\"Email address\"\n"
                                                         "  EditText #phoneNumber\n"
                                                         "  EditText #c \"请输入金额\"\n"
                                                         "  EditText #d input-type=17\n"
                                                         "  EditText #e password\n"
                                                         "  EditText #f hint=\"Verification code\"\n"
                                                         "  EditText #g hint=\"6-digit code\"\n"
                                                         "  EditText #h hint=\"Postal code\"");
    assert_value(screen, "a", NULL, 0, "tester@example.com");
    assert_value(screen, "phoneNumber", NULL, 0, "2025550143");
    assert_value(screen, "c", NULL, 0, "1");
    assert_value(screen, "d", NULL, 0, "https://example.com/");
}

static void test_a_complaint_gives_a_better_value(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) screen = test_screen(
        "com.example.app.Form", "LinearLayout\n  EditText #a\n  EditText #age\n  EditText #b \"0.00\"\n"
                                "  EditText #phone\n  EditText #c hint=\"dd.mm.yyyy\"");
    assert_value(screen, "b", NULL, 0, "25");
    assert_value(screen, "c", NULL, 0, "03.02.2001");
    assert_value(screen, "a", "This must be a number", 0, "1");
    assert_value(screen, "a", "Enter a valid e-mail", 0, "tester@example.com");
    assert_value(screen, "a", "Use the form YYYY/MM/DD", 0, "2001/02/03");
    assert_value(screen, "a", "At least 6 characters", 0, "aaaaaa");
    assert_value(screen, "a", "Mindestens 6 Ziffern", 1, "222222");
    assert_value(screen, "a", "That is taken", 0, "12");
    assert_value(screen, "age", "Must be from 18 to 98", 0, "58");
    assert_value(screen, "age", "Must be over 17", 1, "18");
    assert_value(screen, "phone", "The number has 11 digits", 0, "22222222222");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_rows_and_text_do_not_change_the_state),
        cmocka_unit_test(test_screens_without_ids_differ_by_structure),
        cmocka_unit_test(test_names_follow_labels_not_places_or_counters),
        cmocka_unit_test(test_identical_rows_share_two_names),
        cmocka_unit_test(test_roles),
        cmocka_unit_test(test_covered_widgets_offer_nothing),
        cmocka_unit_test(test_only_in_a_web_page_does_a_menu_float_outside_its_parent),
        cmocka_unit_test(test_captions_and_sample_data_have_their_roles),
        cmocka_unit_test(test_a_screen_that_only_remarks_on_loading_is_busy),
        cmocka_unit_test(test_lists_scroll_the_way_their_rows_lie),
        cmocka_unit_test(test_values_fit_their_fields),
        cmocka_unit_test(test_a_complaint_gives_a_better_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
