/* The built-in phone's five faults, and its ground truth of them. */
#include "screen/widget.h"
#include "tests/support/check.h"
#include "tests/support/sim_driver.h"

#define LOG_IN "tap id=login\ntype id=user alice\ntype id=password wonderland\ntap id=submit\n"

static const SpoorPoint first_chat = {540, 300};

static void tap(SpoorDevice *device, SpoorPoint point)
{
    assert_true(
        spoor_device_perform(device, &(SpoorInput){.verb = SPOOR_VERB_TAP, .from = point}, NULL, NULL, NULL));
}

/* Checks that the last input since the records were taken, and no other, was struck by `fault`. */
static void assert_struck(SpoorDevice *device, SpoorFault fault, int input)
{
    g_autoptr(GArray) records = spoor_sim_take_faults(device);
    assert_int_equal(records->len, 1);
    assert_int_equal(g_array_index(records, SpoorFaultRecord, 0).fault, fault);
    assert_int_equal(g_array_index(records, SpoorFaultRecord, 0).input, input);
}

static void forget_faults(SpoorDevice *device)
{
    g_array_unref(spoor_sim_take_faults(device));
}

static void test_a_dropped_event_does_nothing(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device = test_sim_launch(",drop=1");
    test_sim_play(device, "shake\ntap id=login\nexpect activity=.WelcomeUI");
    assert_struck(device, SPOOR_FAULT_DROP, 1);
}

static void test_an_ambiguous_tap_opens_the_long_press_menu(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device = test_sim_launch(",ambiguous=1");
    test_sim_play(device, LOG_IN "tap text=Bob\nexpect text=\"Mark as unread\"");
    assert_struck(device, SPOOR_FAULT_AMBIGUOUS, 6);
}

static void test_late_data_swallows_an_early_tap(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device = test_sim_launch(",load=1");
    test_sim_play(device, LOG_IN);
    forget_faults(device);
    tap(device, first_chat);
    assert_struck(device, SPOOR_FAULT_LOAD, 0);
    test_sim_play(device,
                  "expect activity=.LauncherUI\nwait 1500\ntap text=Bob\nexpect activity=.ChattingUI");
}

static void test_a_sliding_screen_is_missed_and_then_rests(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) still = test_sim_launch("");
    g_autoptr(SpoorDevice) sliding = test_sim_launch(",animate=1");
    tap(sliding, (SpoorPoint){540, 72});
    assert_struck(sliding, SPOOR_FAULT_ANIMATE, 0);
    test_sim_play(sliding, "wait 500");
    g_autoptr(SpoorScreen) expected = spoor_device_capture(still, NULL, NULL);
    g_autoptr(SpoorScreen) rested = spoor_device_capture(sliding, NULL, NULL);
    assert_true(expected->digest == rested->digest);
}

static void test_shuffled_rows_keep_their_meaning(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device = test_sim_launch(",shuffle=1");
    test_sim_play(device, LOG_IN);
    g_autoptr(GHashTable) first_rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < 10; i++) {
        test_sim_play(device, "launch");
        g_autoptr(SpoorScreen) screen = spoor_device_capture(device, NULL, NULL);
        const char *label = spoor_widget_label(spoor_screen_receiver_at(screen, first_chat));
        g_hash_table_add(first_rows, g_strdup(label));
        forget_faults(device);
        tap(device, first_chat);
        if (!g_str_equal(label, "Bob"))
            assert_struck(device, SPOOR_FAULT_SHUFFLE, 0);
        g_autofree char *title = g_strdup_printf("id=title text=\"%s\"", label);
        assert_int_equal(test_sim_count(device, title), 1);
    }
    assert_true(g_hash_table_size(first_rows) > 2);
}

static GArray *faults_of_1000_taps(const char *spec)
{
    g_autoptr(SpoorDevice) device = test_sim_launch(spec);
    for (int i = 0; i < 1000; i++)
        tap(device, (SpoorPoint){540, 900});
    return spoor_sim_take_faults(device);
}

static void test_rates_hold_and_one_seed_gives_one_run(G_GNUC_UNUSED void **state)
{
    g_autoptr(GArray) first = faults_of_1000_taps(",faults=all,drop=0.2,seed=5");
    g_autoptr(GArray) again = faults_of_1000_taps(", seed=5, DROP=0.2, faults=All");
    g_autoptr(GArray) other = faults_of_1000_taps(",faults=all,drop=0.2,seed=6");
    assert_in_range(first->len, 150, 250);
    assert_int_equal(first->len, again->len);
    assert_memory_equal(first->data, again->data, first->len * sizeof(SpoorFaultRecord));
    assert_memory_not_equal(first->data, other->data, 100 * sizeof(SpoorFaultRecord));
}

static void test_a_hand_is_seen_and_never_dropped(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device = test_sim_launch(",drop=1");
    assert_true(spoor_device_watch_touches(device, true, NULL, NULL));
    tap(device, (SpoorPoint){1, 1});
    spoor_sim_touch_by_hand(device, &(SpoorInput){.verb = SPOOR_VERB_TAP, .from = {540, 100}});
    test_sim_play(device, "expect activity=.LanguageUI");
    g_autoptr(GArray) touches = spoor_device_take_touches(device);
    assert_int_equal(touches->len, 1);
    assert_int_equal(g_array_index(touches, SpoorTouch, 0).from.y, 100);
}

static void test_bad_specs(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {
        {",faults=drop+slow", "there is no fault \"slow\""},
        {",drop=3", "from 0 to 1"},
        {",seed=x", "a whole number"},
        {",biuld=2",
         "no option \"biuld\"; it has faults, drop, ambiguous, load, animate, shuffle, seed, build"},
        {"no-such-model", "no-such-model"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(spoor_sim_open(cases[i][0], &error));
        assert_contains(error->message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_dropped_event_does_nothing),
        cmocka_unit_test(test_an_ambiguous_tap_opens_the_long_press_menu),
        cmocka_unit_test(test_late_data_swallows_an_early_tap),
        cmocka_unit_test(test_a_sliding_screen_is_missed_and_then_rests),
        cmocka_unit_test(test_shuffled_rows_keep_their_meaning),
        cmocka_unit_test(test_rates_hold_and_one_seed_gives_one_run),
        cmocka_unit_test(test_a_hand_is_seen_and_never_dropped),
        cmocka_unit_test(test_bad_specs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
