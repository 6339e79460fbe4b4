/* Where a finger goes: clear of what covers a widget, and onto the links in a text. */
#include "path/assertions.h"
#include "path/event_text.h"
#include "run/aim.h"
#include "screen/widget.h"
#include "tests/support/check.h"
#include "tests/support/screens.h"

#define PAGE(button) \
    "FrameLayout [0,0][1080,1920]\n  ScrollView #page [0,0][1080,1920] scrollable\n    Button #go " button \
    " clickable\n"
#define LOW_PAGE PAGE("[40,1700][1040,1860]")

static SpoorLocated aim(const char *notation, const char *line, SpoorInput *input)
{
    g_autoptr(SpoorScreen) screen = test_screen("A", notation);
    g_autoptr(SpoorEvent) event = spoor_event_parse(line, NULL);
    SpoorLocation location = spoor_aim_locate(event, screen);
    *input = spoor_aim_input(event, screen, location.widget);
    return location.how;
}

static void a_covered_widget_is_not_touched(void **state G_GNUC_UNUSED)
{
    static const char *const screens[] = {
        LOW_PAGE "  View [0,1650][1080,1920] clickable\n",
        LOW_PAGE "  View [0,1650][1080,1920]\n    View [0,1650][99,1920] clickable\n    View "
                 "[999,1650][1080,1920] clickable\n",
        LOW_PAGE "  View [0,1650][1080,1920]\n    TextView \"No network\" [0,1650][400,1920]\n",
        LOW_PAGE "    View #fixed [0,1650][1080,1920] clickable\n",
        LOW_PAGE "  View #scrim [0,0][1080,1920] clickable\n",
        PAGE("[40,2000][1040,2100]"),
    };
    SpoorInput input;
    for (gsize i = 0; i < G_N_ELEMENTS(screens); i++)
        assert_int_equal(aim(screens[i], "tap id=go", &input), SPOOR_LOCATED_COVERED);
}

static void what_only_seems_to_cover_it_does_not(void **state G_GNUC_UNUSED)
{
    static const char *const screens[] = {
        LOW_PAGE "      View [40,1700][1040,1860] clickable\n",
        LOW_PAGE "  View [0,0][1080,1920]\n    TextView \"Hint\" [0,0][400,99]\n",
        LOW_PAGE "  View [0,1650][1080,1920]\n    Button [900,1700][1040,1860] clickable\n",
        PAGE("[40,100][200,200]") "    View #row [0,90][1080,300] clickable\n",
    };
    SpoorInput input;
    for (gsize i = 0; i < G_N_ELEMENTS(screens); i++)
        assert_int_equal(aim(screens[i], "tap id=go", &input), SPOOR_LOCATED_EXACTLY);
}

static void a_tap_goes_to_the_part_that_shows(void **state G_GNUC_UNUSED)
{
    SpoorInput input;
    aim(LOW_PAGE "  TextView \"Saved\" [0,1740][1080,1920]\n", "tap id=go", &input);
    assert_in_range(input.from.y, 1700, 1739);
}

static void a_scroll_starts_on_its_list(void **state G_GNUC_UNUSED)
{
    SpoorInput input;
    aim(LOW_PAGE "  Button [340,1500][740,1660] clickable\n", "scroll id=page down", &input);
    assert_false(spoor_rect_contains((SpoorRect){340, 1500, 740, 1660}, input.from));
    aim(LOW_PAGE "  View [0,1300][1080,1920] clickable\n", "scroll id=page down", &input);
    assert_in_range(input.from.y, input.to.y + 400, 1299);
    aim(LOW_PAGE "    ListView [0,1400][1080,1690] scrollable\n", "scroll id=page down", &input);
    assert_in_range(input.from.y, input.to.y + 400, 1399);
}

static void a_tap_may_name_its_place_in_the_widget(void **state G_GNUC_UNUSED)
{
    SpoorInput input;
    aim(LOW_PAGE, "tap id=go at=90,25", &input);
    assert_int_equal(input.from.x, 940);
    assert_int_equal(input.from.y, 1740);
    assert_null(spoor_event_parse("tap id=go at=120,5", NULL));
}

static int count_spots(const char *notation)
{
    g_autoptr(SpoorScreen) screen = test_screen("A", notation);
    g_autoptr(GArray) offers = spoor_screen_offers(screen);
    int spots = 0;
    for (guint i = 0; i < offers->len; i++)
        spots += g_array_index(offers, SpoorOffer, i).spot.x > 0;
    return spots;
}

static void a_sentence_offers_taps_on_its_parts(void **state G_GNUC_UNUSED)
{
    assert_int_equal(count_spots("TextView \"By going on you accept our terms\" [0,0][900,60] clickable\n"),
                     4);
    assert_int_equal(count_spots("TextView \"By going on you accept our terms\" [0,0][400,160] clickable\n"),
                     6);
    assert_int_equal(count_spots("TextView \"Are you new here? Sign up\" [0,0][900,60]\n"), 4);
    assert_int_equal(count_spots("TextView \"The weather is fine today\" [0,0][900,60]\n"), 0);
    assert_int_equal(count_spots("Button \"Continue with my account\" [0,0][900,60] clickable\n"), 0);
}

static void assert_offers(const char *notation, const char *name, const char *lines)
{
    g_autoptr(SpoorScreen) screen = test_screen("A", notation);
    g_auto(GStrv) offered = spoor_widget_assertions(screen, test_widget(screen, name));
    g_autofree char *joined = g_strjoinv("; ", offered);
    assert_string_equal(joined, lines);
}

static void the_assertions_that_hold_are_offered(void **state G_GNUC_UNUSED)
{
    assert_offers("View\n  TextView #sum \"Sum 1.50\"\n", "sum",
                  "expect id=sum; expect id=sum text=\"Sum 1.50\"; expect id=sum text~\"^Sum "
                  "[0-9][0-9.,:]*$\"; read id=sum as SUM");
    assert_offers(
        "View #row [0,0][900,99] clickable\n  TextView \"Push\" [0,0][400,99]\n  Switch [800,0][900,99] "
        "checkable checked\n",
        "row", "expect text=\"Push\"; expect text=\"Push\" checked=true; expect text=\"Push\" enabled=true");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_covered_widget_is_not_touched),
        cmocka_unit_test(what_only_seems_to_cover_it_does_not),
        cmocka_unit_test(a_tap_goes_to_the_part_that_shows),
        cmocka_unit_test(the_assertions_that_hold_are_offered),
        cmocka_unit_test(a_scroll_starts_on_its_list),
        cmocka_unit_test(a_tap_may_name_its_place_in_the_widget),
        cmocka_unit_test(a_sentence_offers_taps_on_its_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
