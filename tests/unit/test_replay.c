/* Attempts and their modes, verdicts, and a tester who steps in. */
#include "tests/support/small_app.h"

#define TWO_SCREENS(first, second) \
    "<var name='armed' value='0'/>" \
    "<activity name='.Main'>" first "</activity><activity name='.Second'>" second "</activity>"
#define OPEN "<button text='Open' go='.Second'/>"
#define CRASH "<crash at='com.example.small.Store.load(Store.java:7)'/>"
#define BOOM "<button text='Boom'>" CRASH "</button>"

static const SpoorReplaySettings usual = {0};

static SpoorPath *record_crash(TestApp *app)
{
    test_app_install(app, TWO_SCREENS(OPEN, BOOM));
    return test_app_record(app, "tap text=Open\ntap text=Boom");
}

static void each_attempt_has_one_of_four_outcomes(void **state)
{
    static const char *const builds[] = {
        [SPOOR_OUTCOME_SAME_CRASH] = TWO_SCREENS(OPEN, BOOM),
        [SPOOR_OUTCOME_SAME_CRASH_ELSEWHERE] = TWO_SCREENS("<button text='Open'>" CRASH "</button>", ""),
        [SPOOR_OUTCOME_OTHER_CRASH] = TWO_SCREENS(
            OPEN, "<button text='Boom'><crash exception='java.lang.SecurityException'/></button>"),
        [SPOOR_OUTCOME_NO_CRASH] = TWO_SCREENS(OPEN, "<button text='Boom' go='.Main'/>"),
    };
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_crash(app);
    for (gsize outcome = 0; outcome < G_N_ELEMENTS(builds); outcome++) {
        test_app_install(app, builds[outcome]);
        SpoorVerdict verdict = test_app_replay(app, path, (SpoorReplaySettings){.times = 2});
        assert_int_equal(verdict.outcomes[outcome], 2);
        assert_int_equal(verdict.matched, outcome <= SPOOR_OUTCOME_SAME_CRASH_ELSEWHERE ? 2 : 0);
    }
    assert_said(app, "it: walked to its end without the crash; 0 of 2 attempts ended as recorded");
}

static void a_crash_that_cannot_be_reached_is_not_called_fixed(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_crash(app);
    test_app_install(app, TWO_SCREENS(OPEN, "<image desc='Gone'/>"));
    assert_int_equal(test_app_replay(app, path, usual).health, SPOOR_HEALTH_DIVERGED);
}

static void a_crash_some_seconds_after_the_last_step_is_awaited(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_crash(app);
    test_app_install(
        app, TWO_SCREENS(OPEN, "<button text='Boom'><set var='armed' value='1'/><after ms='4000'>" CRASH
                               "</after></button><progress if='armed'/>"));
    assert_int_equal(test_app_replay(app, path, usual).matched, 1);
}

static void the_explorers_idle_steps_are_left_out_first(void **state)
{
    TestApp *app = *state;
    test_app_install(app, TWO_SCREENS("<button text='Idle'/>" OPEN, BOOM));
    g_autoptr(SpoorPath) path =
        test_app_record(app, "tap text=Idle\ntap text=Idle\ntap text=Open\ntap text=Boom");
    test_path_credit_explorer(path);
    assert_int_equal(test_app_replay(app, path, usual).matched, 1);
    assert_sent(app, "launch; tap text=\"Open\"; tap text=\"Boom\"; ");
    assert_said(app, "left out, as the explorer's steps that did nothing when recorded: 2-3");
}

/* Arm changes nothing on the screen, and yet Open needs it. */
static void two_lean_divergences_lead_on_to_the_settled_mode(void **state)
{
    TestApp *app = *state;
    test_app_install(app, TWO_SCREENS("<button text='Arm'><set var='armed' value='1'/></button>"
                                      "<button text='Open'><do if='armed' go='.Second'/></button>",
                                      BOOM));
    g_autoptr(SpoorPath) path = test_app_record(app, "tap text=Arm\ntap text=Open\ntap text=Boom");
    test_path_credit_explorer(path);
    SpoorVerdict verdict = test_app_replay(app, path, usual);
    assert_said(app, "attempt 2 (lean)");
    assert_said(app, "it: reproduced; 1 of 3 attempts");
    assert_int_equal(verdict.outcomes[SPOOR_OUTCOME_SAME_CRASH], 1);
}

static void a_crash_that_needs_haste_comes_in_the_timed_mode(void **state)
{
    TestApp *app = *state;
    test_app_install(app,
                     TWO_SCREENS("<button text='Start'><set var='armed' value='1'/>"
                                 "<after ms='1200'><set var='armed' value='0'/></after></button>"
                                 "<button text='Boom'><crash if='armed'/></button><progress if='armed'/>",
                                 ""));
    g_autoptr(SpoorPath) whole = test_app_path("tap text=Start\ntap text=Boom gap=400");
    test_app_replay(app, whole, usual);
    g_autoptr(SpoorPath) path = test_app_record(app, "");
    SpoorEvent *last = path->events->pdata[2];
    last->has_gap = false;
    SpoorVerdict verdict = test_app_replay(app, path, usual);
    assert_int_equal(verdict.attempts, 2);
    assert_int_equal(verdict.matched, 1);
    assert_int_equal(test_app_replay(app, path, (SpoorReplaySettings){.timed = true}).attempts, 1);
    assert_said(app, "it: reproduced");
}

static void ten_of_ten_has_an_interval(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_crash(app);
    test_app_replay(app, path, (SpoorReplaySettings){.times = 10});
    assert_said(app, "it: reproduced; 10 of 10 attempts ended as recorded, 100% (95% interval 72-100%)");
}

static void begin_paused_replay(TestApp *app)
{
    test_app_install(app, TWO_SCREENS("<button text='Tip'/>" OPEN, "<button text='Last'/>"));
    test_app_save(app, "tour", "launch\ntap text=Tip\ntap text=Open\ntap text=Last");
    test_app_run(app, "replay tour --paused\nstep");
}

static void the_tester_may_skip_a_step(void **state)
{
    TestApp *app = *state;
    begin_paused_replay(app);
    test_app_run(app, "skip\nresume");
    assert_sent(app, "launch; tap text=\"Open\"; tap text=\"Last\"; ");
    assert_said(app, "tour: repaired");
    assert_said(app, "step 2: passed over: the tester said so");
}

static void a_replay_goes_on_from_where_the_tester_has_led_it(void **state)
{
    TestApp *app = *state;
    begin_paused_replay(app);
    test_app_run(app, "tap text=Open\nresume");
    assert_sent(app, "launch; tap text=\"Open\"; tap text=\"Last\"; ");
    assert_said(app, "step 2: passed over: the tester took over");
    assert_said(app, "step 3: passed over: the tester took over");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        app_test(each_attempt_has_one_of_four_outcomes),
        app_test(a_crash_that_cannot_be_reached_is_not_called_fixed),
        app_test(a_crash_some_seconds_after_the_last_step_is_awaited),
        app_test(the_explorers_idle_steps_are_left_out_first),
        app_test(two_lean_divergences_lead_on_to_the_settled_mode),
        app_test(a_crash_that_needs_haste_comes_in_the_timed_mode),
        app_test(ten_of_ten_has_an_interval),
        app_test(the_tester_may_skip_a_step),
        app_test(a_replay_goes_on_from_where_the_tester_has_led_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
