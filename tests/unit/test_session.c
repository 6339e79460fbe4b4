/* The step pipeline on the built-in phone: checks and their findings, the tally, and questions. */
#include <glib/gstdio.h>

#include "base/error.h"
#include "path/event_text.h"
#include "run/pipeline.h"
#include "tests/support/check.h"

static const char model[] =
    "<app package='com.example.small'><var name='typed'/>"
    "<activity name='.Menu'><field id='name' var='typed'/><button text='Odd' go='.Odd'/>"
    "<button text='Bad' go='.Bad'/><button text='Slow'><after ms='5000'><go "
    "to='.Odd'/></after></button></activity>"
    "<activity name='.Odd'><text text='Odd {typed}'/></activity>"
    "<activity name='.Bad'><text text='Bad'/></activity></app>";

typedef struct {
    char *folder, *library, *model, *serial;
    SpoorSession *session;
    GString *heard; /* all that was said or asked, a line each */
} Fixture;

static bool shows(const SpoorInspection *inspection, const char *activity)
{
    return inspection->screen != NULL && g_str_has_suffix(inspection->screen->activity, activity);
}

static void check_odd(const SpoorInspection *inspection, GPtrArray *findings)
{
    if (shows(inspection, ".Odd"))
        spoor_check_add(inspection, findings, "odd", "odd", NULL, "odd as hunter2");
}

static void check_bad(const SpoorInspection *inspection, GPtrArray *findings)
{
    if (shows(inspection, ".Bad"))
        spoor_check_add(inspection, findings, "bad", "bad", NULL, "a bad screen");
}

static const SpoorCheck checks[] = {
    {.name = "odd", .inspect = check_odd},
    {.name = "bad", .inspect = check_bad, .fatal = true},
    {.name = NULL},
};

static void on_say(const char *text, bool ring G_GNUC_UNUSED, void *heard)
{
    g_string_append_printf(heard, "%s\n", text);
}

static char *on_ask(const SpoorQuestion *question, void *heard)
{
    on_say(question->text, false, heard);
    return strstr(question->text, "REFUSED") != NULL ? NULL : g_strdup("hunter2");
}

static int set_up(void **state)
{
    Fixture *fixture = *state = g_new0(Fixture, 1);
    fixture->folder = g_dir_make_tmp("spoor-session-XXXXXX", NULL);
    fixture->library = g_build_filename(fixture->folder, "library.db", NULL);
    fixture->model = g_build_filename(fixture->folder, "small.xml", NULL);
    fixture->serial = g_strconcat("sim:", fixture->model, NULL);
    fixture->heard = g_string_new(NULL);
    assert_true(g_file_set_contents(fixture->model, model, -1, NULL));
    SpoorOptions options = {
        .device.serial = fixture->serial,
        .package = "com.example.small",
        .library = fixture->library,
        .checks = checks,
    };
    SpoorFrontEnd front_end = {.ask = on_ask, .say = on_say, .data = fixture->heard};
    g_autoptr(GError) error = NULL;
    fixture->session = spoor_session_open(&options, "script", &front_end, NULL, &error);
    assert_no_error(error);
    assert_true(spoor_pipeline_start(fixture->session, NULL));
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    spoor_session_free(fixture->session);
    int result = g_remove(fixture->library) | g_remove(fixture->model) | g_rmdir(fixture->folder);
    g_string_free(fixture->heard, TRUE);
    g_free(fixture->serial);
    g_free(fixture->model);
    g_free(fixture->library);
    g_free(fixture->folder);
    g_free(fixture);
    return result;
}

static void try_step(SpoorSession *session, const char *line, GError **error)
{
    g_autoptr(SpoorEvent) event = spoor_event_parse(line, NULL);
    assert_non_null(event);
    g_autoptr(SpoorStep) step =
        spoor_pipeline_step(session, &(SpoorRequest){.event = event, .chooser = SPOOR_BY_TESTER}, error);
    assert_int_equal(step == NULL, *error != NULL);
}

/* Returns the step's effect. */
static SpoorEffect take_step(SpoorSession *session, const char *line)
{
    g_autoptr(GError) error = NULL;
    try_step(session, line, &error);
    assert_no_error(error);
    return spoor_session_last_step(session)->event->hints.effect;
}

static bool app_shows(const SpoorSession *session)
{
    return spoor_session_is_in_app(session, spoor_session_screen(session));
}

static void a_finding_that_is_not_fatal_leaves_the_step_and_the_app_alone(void **state)
{
    Fixture *fixture = *state;
    assert_int_equal(take_step(fixture->session, "tap text=Odd"), SPOOR_EFFECT_ACTIVITY);
    assert_true(app_shows(fixture->session));
    assert_string_equal(fixture->heard->str, "finding 1001 at step 2: odd as hunter2\n");
    assert_int_equal(spoor_session_tally(fixture->session)->findings, 1);
    assert_int_equal(spoor_session_tally(fixture->session)->failures, 0);
}

static void a_fatal_finding_fails_the_step_and_stops_the_app(void **state)
{
    SpoorSession *session = ((Fixture *)*state)->session;
    assert_int_equal(take_step(session, "tap text=Bad"), SPOOR_EFFECT_FAILURE);
    assert_false(app_shows(session));
    assert_int_equal(spoor_session_tally(session)->failures, 1);
    assert_int_equal(spoor_session_tally(session)->crashes, 0);
}

static void each_reader_gets_every_finding(void **state)
{
    SpoorSession *session = ((Fixture *)*state)->session;
    for (int i = 0; i < 20; i++) {
        take_step(session, "tap text=Odd");
        take_step(session, "launch");
    }
    guint early = 0, late = spoor_session_finding_count(session);
    take_step(session, "tap text=Bad");
    assert_string_equal(spoor_session_next_finding(session, &late)->kind, "bad");
    assert_null(spoor_session_next_finding(session, &late));
    for (int i = 0; i < 20; i++)
        assert_string_equal(spoor_session_next_finding(session, &early)->kind, "odd");
    assert_string_equal(spoor_session_next_finding(session, &early)->kind, "bad");
    assert_int_equal(spoor_session_tally(session)->findings, 2);
}

static void a_screen_that_comes_late_is_checked_once(void **state)
{
    Fixture *fixture = *state;
    take_step(fixture->session, "tap text=Slow");
    assert_int_equal(spoor_session_finding_count(fixture->session), 0);
    for (int i = 0; i < 3; i++) {
        assert_true(spoor_session_sleep(fixture->session, 6000, NULL));
        assert_true(spoor_pipeline_catch_up(fixture->session, false, NULL));
    }
    assert_int_equal(spoor_session_finding_count(fixture->session), 1);
    assert_contains(fixture->heard->str, "at step 2");
    assert_true(app_shows(fixture->session));
}

static void a_secret_is_asked_for_once_but_a_one_time_code_each_time(void **state)
{
    Fixture *fixture = *state;
    for (int i = 0; i < 2; i++) {
        take_step(fixture->session, "type id=name $WORD");
        take_step(fixture->session, "type id=name $OTP");
    }
    assert_string_equal(fixture->heard->str, "Value of $WORD\nValue of $OTP\nValue of $OTP\n");
    take_step(fixture->session, "tap text=Odd");
    guint cursor = 0;
    assert_string_equal(spoor_session_next_finding(fixture->session, &cursor)->title, "odd as ••••");
}

static void a_secret_that_is_refused_takes_no_step(void **state)
{
    SpoorSession *session = ((Fixture *)*state)->session;
    g_autoptr(GError) error = NULL;
    try_step(session, "type id=name $REFUSED", &error);
    assert_true(spoor_error_is(error, SPOOR_ERROR_NEEDS_PERSON));
    assert_contains(error->message, "SPOOR_SECRET_REFUSED");
    assert_int_equal(spoor_session_tally(session)->number, 1);
}

static void only_a_yes_is_remembered(void **state)
{
    SpoorSession *session = ((Fixture *)*state)->session;
    assert_false(spoor_session_has_consent(session, "Go on?"));
    assert_true(spoor_session_confirm(session, "Go on?", NULL));
    assert_true(spoor_session_has_consent(session, "Go on?"));
    assert_false(spoor_session_confirm(session, "REFUSED?", NULL));
    assert_false(spoor_session_has_consent(session, "REFUSED?"));
}

static void the_tally_follows_marks_and_the_trail(void **state)
{
    SpoorSession *session = ((Fixture *)*state)->session;
    const SpoorTally *tally = spoor_session_tally(session);
    spoor_session_mark(session);
    assert_int_equal(tally->mark, 1);
    take_step(session, "tap text=Odd");
    assert_int_equal(tally->trail.length, 2);
    spoor_session_mark(session);
    take_step(session, "back");
    assert_int_equal(tally->mark, 3);
    assert_int_equal(tally->trail.length, 1);
    take_step(session, "launch");
    assert_int_equal(tally->mark, 4);
    assert_int_equal(tally->steps, 2);
    assert_int_equal(tally->activities, 2);
    assert_int_equal(tally->takeover_first, 2);
    assert_int_equal(tally->takeover_last, 3);
}

#define SESSION_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SESSION_TEST(a_finding_that_is_not_fatal_leaves_the_step_and_the_app_alone),
        SESSION_TEST(a_fatal_finding_fails_the_step_and_stops_the_app),
        SESSION_TEST(each_reader_gets_every_finding),
        SESSION_TEST(a_screen_that_comes_late_is_checked_once),
        SESSION_TEST(a_secret_is_asked_for_once_but_a_one_time_code_each_time),
        SESSION_TEST(a_secret_that_is_refused_takes_no_step),
        SESSION_TEST(only_a_yes_is_remembered),
        SESSION_TEST(the_tally_follows_marks_and_the_trail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
