/* Shrinking finds the least steps of small apps whose answer is known. */
#include "base/error.h"
#include "library/target.h"
#include "replay/shrink.h"
#include "tests/support/small_app.h"

/* Boom crashes once Arm has been tapped. The hall leads to Boom's room, and so does a longer way. */
#define HOUSE(boom) \
    "<var name='armed' value='0'/>" \
    "<activity name='.Main'><button text='Idle'/><button text='Arm'><set var='armed' value='1'/></button>" \
    "<button text='Hall' go='.Hall'/><button text='Room' go='.Room'/></activity>" \
    "<activity name='.Hall'><button text='Stairs' go='.Stairs'/></activity>" \
    "<activity name='.Stairs'><button text='Door' go='.Room'/></activity>" \
    "<activity name='.Room'><button text='Boom'>" boom "</button></activity>"
#define LONG_WAY "tap text=Hall\ntap text=Stairs\ntap text=Door\n"

static bool shrink(TestApp *app, const SpoorPath *path, SpoorShrinkResult *result, GError **error)
{
    SpoorShrinkSettings settings = SPOOR_SHRINK_DEFAULTS;
    return spoor_shrink(app->session, path, "it", &settings, result, error);
}

static void assert_shrinks_to(TestApp *app, const SpoorPath *path, const char *expected)
{
    g_auto(SpoorShrinkResult) result = {0};
    g_autoptr(GError) error = NULL;
    shrink(app, path, &result, &error);
    assert_no_error(error);
    g_autofree char *text = spoor_path_format(result.path, false);
    assert_string_equal(strstr(text, "\n\n") + 2, expected);
    assert_int_equal(result.verdict.attempts, 5);
    assert_int_equal(result.verdict.matched, 5);
}

static void idle_steps_loops_and_earlier_launches_go(void **state)
{
    TestApp *app = *state;
    test_app_install(app, HOUSE("<crash/>"));
    g_autoptr(SpoorPath) path = test_app_record(
        app, "tap text=Hall\nlaunch\ntap text=Idle\ntap text=Hall\nback\ntap text=Room\ntap text=Boom");
    assert_shrinks_to(app, path, "launch\ntap text=\"Room\"\ntap text=\"Boom\"\n");
}

static void a_step_with_a_hidden_effect_stays(void **state)
{
    TestApp *app = *state;
    test_app_install(app, HOUSE("<crash if='armed'/>"));
    g_autoptr(SpoorPath) path =
        test_app_record(app, "tap text=Idle\ntap text=Arm\ntap text=Idle\ntap text=Room\ntap text=Boom");
    assert_shrinks_to(app, path, "launch\ntap text=\"Arm\"\ntap text=\"Room\"\ntap text=\"Boom\"\n");
}

static SpoorPath *record_long_way_after_a_run_on_the_short_one(TestApp *app)
{
    test_app_install(app, HOUSE("<crash/>"));
    test_app_run(app, "tap text=Room");
    test_app_install(app, HOUSE("<crash/>"));
    return test_app_record(app, LONG_WAY "tap text=Boom");
}

static void a_shorter_way_from_another_run_is_taken(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_long_way_after_a_run_on_the_short_one(app);
    assert_shrinks_to(app, path, "launch\ntap text=\"Room\"\ntap text=\"Boom\"\n");
}

static void a_blocked_way_is_not_taken(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_long_way_after_a_run_on_the_short_one(app);
    test_app_run(app, "block text=Room");
    assert_shrinks_to(
        app, path, "launch\ntap text=\"Hall\"\ntap text=\"Stairs\"\ntap text=\"Door\"\ntap text=\"Boom\"\n");
    assert_int_equal(test_count(app->sent, "Room"), 0);
}

static void without_a_crash_the_expectations_and_the_last_screen_stay(void **state)
{
    TestApp *app = *state;
    test_app_install(app, HOUSE(""));
    g_autoptr(SpoorPath) path = test_app_record(
        app, "tap text=Idle\ntap text=Hall\nexpect text=Stairs\nback\ntap text=Idle\ntap text=Room");
    assert_shrinks_to(app, path,
                      "launch\ntap text=\"Hall\"\nexpect text=\"Stairs\"\nback\ntap text=\"Room\"\n");
}

static void a_crash_that_no_longer_comes_is_not_shrunk(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_long_way_after_a_run_on_the_short_one(app);
    test_app_install(app, HOUSE(""));
    g_auto(SpoorShrinkResult) result = {0};
    g_autoptr(GError) error = NULL;
    assert_false(shrink(app, path, &result, &error));
    assert_true(spoor_error_is(error, SPOOR_ERROR_DIVERGED));
    assert_contains(error->message, "there is nothing to shrink");
    assert_null(result.kept_as);
}

static void a_persons_payment_is_not_repeated(void **state)
{
    TestApp *app = *state;
    test_app_install(
        app,
        "<activity name='.Main'><button text='Idle'/><button text='Pay now'><crash/></button></activity>");
    g_autoptr(SpoorPath) path = test_app_record(app, "tap text=Idle\ntap text=\"Pay now\"");
    g_auto(SpoorShrinkResult) result = {0};
    g_autoptr(GError) error = NULL;
    assert_false(shrink(app, path, &result, &error));
    assert_contains(error->message, "--guard off");
    assert_int_equal(test_count(app->sent, "Pay now"), 1);
}

static void inspect_stairs(const SpoorInspection *inspection, GPtrArray *findings)
{
    if (inspection->screen != NULL && g_str_has_suffix(inspection->screen->activity, ".Stairs"))
        spoor_check_add(inspection, findings, "draught", "stairs", NULL, "A draught on the stairs");
}

static const SpoorCheck checks_with_new_kind[] = {
    {.name = "crash", .inspect = spoor_check_crashes, .fatal = true},
    {.name = "draught", .inspect = inspect_stairs},
    {.name = NULL},
};

static void a_new_kind_of_finding_is_replayed_and_shrunk(void **state)
{
    TestApp *app = *state;
    app->checks = checks_with_new_kind;
    test_app_install(app, HOUSE(""));
    g_autoptr(SpoorPath) past_it = test_app_record(app, "tap text=Idle\ntap text=Room\nback\n" LONG_WAY);
    assert_int_equal(test_app_replay(app, past_it, (SpoorReplaySettings){0}).health, SPOOR_HEALTH_INTACT);

    g_autoptr(SpoorPath) path =
        spoor_library_target(spoor_session_library(app->session), "finding:1001", NULL);
    assert_non_null(path);
    assert_int_equal(test_app_replay(app, path, (SpoorReplaySettings){0}).matched, 1);
    assert_shrinks_to(app, path, "launch\ntap text=\"Hall\"\ntap text=\"Stairs\"\n");

    app->checks = NULL;
    test_app_install(app, HOUSE(""));
    test_app_replay(app, path, (SpoorReplaySettings){0});
    assert_said(app, "it: walked to its end without the finding");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        app_test(idle_steps_loops_and_earlier_launches_go),
        app_test(a_step_with_a_hidden_effect_stays),
        app_test(a_shorter_way_from_another_run_is_taken),
        app_test(a_blocked_way_is_not_taken),
        app_test(without_a_crash_the_expectations_and_the_last_screen_stay),
        app_test(a_crash_that_no_longer_comes_is_not_shrunk),
        app_test(a_persons_payment_is_not_repeated),
        app_test(a_new_kind_of_finding_is_replayed_and_shrunk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
