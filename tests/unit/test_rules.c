/* When the explorer runs a rule, and when it gives one up. */
#include "tests/support/small_app.h"

#define LOGIN_APP(submit) \
    "<var name='word'/>" \
    "<activity name='.Login'><field id='password' input='password' var='word'/>" \
    "<button text='Enter'>" submit "</button></activity>" \
    "<activity name='.Home'><button text='Nothing'/></activity>"
#define CHECK_WORD "<go if=\"word == 'sesame'\" to='.Home' stack='clear'/>"
#define TYPE_PASSWORD "type id=password $PASSWORD"

static void install_with_login_rule(TestApp *app, const char *model)
{
    test_app_install(app, model);
    test_app_save(app, "login", "launch\n" TYPE_PASSWORD "\ntap text=Enter");
    test_app_run(app, "rule id=password login");
}

static void a_rule_starts_at_the_first_step_that_fits(void **state)
{
    TestApp *app = *state;
    test_app_install(app, LOGIN_APP(CHECK_WORD));
    test_app_save(app, "login", "launch\ntap text=Welcome\n" TYPE_PASSWORD "\ntap text=Enter");
    test_app_run(app, "secret PASSWORD sesame\nrule id=password login\nstep");
    assert_sent(app, "launch; " TYPE_PASSWORD "; tap text=\"Enter\"; ");
}

static void a_rule_keeps_to_the_budget_of_steps(void **state)
{
    TestApp *app = *state;
    install_with_login_rule(app, LOGIN_APP(CHECK_WORD));
    test_app_run(app, "secret PASSWORD sesame\nstep 1");
    assert_sent(app, "launch; " TYPE_PASSWORD "; ");
}

static void a_wrong_password_is_submitted_three_times_and_no_more(void **state)
{
    TestApp *app = *state;
    install_with_login_rule(app, LOGIN_APP(CHECK_WORD));
    test_app_run(app, "secret PASSWORD mistaken\nstep 40");
    assert_int_equal(test_count(app->sent, TYPE_PASSWORD), 3);
    assert_int_equal(test_count(app->sent, "tap text=\"Enter\""), 3);
    assert_said(app,
                "gave up 'rule id=password login' for this run after 3 failures in a row, the last because "
                "its screen still shows");
}

static void a_rule_without_its_secret_takes_no_step(void **state)
{
    TestApp *app = *state;
    g_unsetenv("SPOOR_SECRET_PASSWORD");
    install_with_login_rule(app, LOGIN_APP(CHECK_WORD));
    test_app_run(app, "step");
    assert_sent(app, "launch; ");
    assert_said(app, "gave up 'rule id=password login' for this run: ");
    assert_said(app, "SPOOR_SECRET_PASSWORD");
}

static void a_rule_that_crashes_the_app_is_given_up(void **state)
{
    TestApp *app = *state;
    install_with_login_rule(app, LOGIN_APP("<crash/>"));
    test_app_run(app, "secret PASSWORD sesame\nstep 40");
    assert_int_equal(test_count(app->sent, TYPE_PASSWORD), 3);
    assert_said(app, "the last because the app failed");
}

static void a_rule_that_fits_nowhere_is_given_up(void **state)
{
    TestApp *app = *state;
    test_app_install(app, LOGIN_APP(""));
    test_app_save(app, "other", "tap text=Elsewhere");
    test_app_run(app, "rule id=password other\nstep 2");
    assert_said(app, "the last because none of its steps fits this screen");
}

static void a_rule_runs_once_while_its_widget_stays(void **state)
{
    TestApp *app = *state;
    test_app_install(app,
                     "<activity name='.Main'><text text='Banner'/><button text='One'/><button text='Two'/>"
                     "</activity>");
    test_app_save(app, "greet", "wait 7");
    test_app_run(app, "rule text=Banner greet\nstep\nstep\nstep");
    assert_int_equal(test_count(app->sent, "wait 7"), 1);
}

static void a_removed_rule_runs_no_more(void **state)
{
    TestApp *app = *state;
    install_with_login_rule(app, LOGIN_APP(CHECK_WORD));
    test_app_run(app, "secret PASSWORD sesame\nunrule login\nstep 5");
    assert_said(app, "removed: rule id=password login");
    assert_int_equal(test_count(app->sent, TYPE_PASSWORD), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        app_test(a_rule_starts_at_the_first_step_that_fits),
        app_test(a_rule_keeps_to_the_budget_of_steps),
        app_test(a_wrong_password_is_submitted_three_times_and_no_more),
        app_test(a_rule_without_its_secret_takes_no_step),
        app_test(a_rule_that_crashes_the_app_is_given_up),
        app_test(a_rule_that_fits_nowhere_is_given_up),
        app_test(a_rule_runs_once_while_its_widget_stays),
        app_test(a_removed_rule_runs_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
