/* A tester's fingers on the built-in phone become steps that replay. */
#include <glib/gstdio.h>

#include "command/command.h"
#include "command/script.h"
#include "library/paths.h"
#include "library/target.h"
#include "path/words.h"
#include "screen/widget.h"
#include "sim/sim.h"
#include "tests/support/check.h"
#include "tests/support/screens.h"

typedef struct {
    char *folder, *library;
    SpoorInterpreter *interpreter;
} Fixture;

static void run(Fixture *fixture, const char *line)
{
    g_autoptr(GError) error = NULL;
    spoor_command_run_line(fixture->interpreter, line, &error);
    while (error == NULL && spoor_interpreter_is_running(fixture->interpreter))
        spoor_interpreter_advance(fixture->interpreter, &error);
    assert_no_error(error);
}

static int set_up(void **state)
{
    const char *model = *state;
    Fixture *fixture = *state = g_new0(Fixture, 1);
    fixture->folder = g_dir_make_tmp("spoor-hands-XXXXXX", NULL);
    fixture->library = g_build_filename(fixture->folder, "library.db", NULL);
    g_autofree char *device = g_strconcat("sim:", fixture->folder, "/app.xml", NULL);
    const char *file = device + strlen("sim:");
    assert_true(model == NULL || g_file_set_contents(file, model, -1, NULL));
    SpoorOptions options = {.device = {model != NULL ? device : "sim:"},
                            .package = "com.example.chat",
                            .library = fixture->library,
                            .rc = "/dev/null",
                            .reset = SPOOR_RESET_CLEAR};
    fixture->interpreter = spoor_setup_interpreter(&options, "interactive", &(SpoorFrontEnd){0}, NULL, NULL);
    assert_non_null(fixture->interpreter);
    run(fixture, "launch");
    g_remove(file);
    assert_true(spoor_interpreter_watch_tester(fixture->interpreter, &(bool){false}, NULL));
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    spoor_interpreter_free(fixture->interpreter);
    int result = g_remove(fixture->library) | g_rmdir(fixture->folder);
    g_free(fixture->library);
    g_free(fixture->folder);
    g_free(fixture);
    return result;
}

static void by_hand(Fixture *fixture, SpoorInput input)
{
    spoor_sim_touch_by_hand(spoor_session_device(spoor_interpreter_session(fixture->interpreter)), &input);
    assert_true(spoor_interpreter_watch_tester(fixture->interpreter, &(bool){false}, NULL));
}

static void tap(Fixture *fixture, const char *text)
{
    g_auto(SpoorSelector) selector = {0};
    test_selector(&selector, text);
    const SpoorWidget *widget =
        spoor_locate(spoor_session_screen(spoor_interpreter_session(fixture->interpreter)), &selector, NULL)
            .widget;
    assert_non_null(widget);
    by_hand(fixture, (SpoorInput){SPOOR_VERB_TAP, spoor_rect_centre(widget->bounds)});
}

static void type(Fixture *fixture, const char *text)
{
    by_hand(fixture, (SpoorInput){SPOOR_VERB_TYPE, .arguments = (const char *const[]){text, NULL}});
}

static void assert_steps(Fixture *fixture, const char *target, const char *expected)
{
    g_autoptr(SpoorPath) path = spoor_library_target(
        spoor_session_library(spoor_interpreter_session(fixture->interpreter)), target, NULL);
    assert_non_null(path);
    g_autofree char *text = spoor_path_format(path, false);
    assert_string_equal(strstr(text, "\n\n") + 2, expected);
}

static void a_login_by_hand_replays(void **state)
{
    Fixture *fixture = *state;
    tap(fixture, "id=login");
    tap(fixture, "id=user");
    type(fixture, "ali");
    type(fixture, "alice");
    tap(fixture, "id=password");
    type(fixture, "wonderland");
    tap(fixture, "id=submit");
    run(fixture, "keep");
    run(fixture, "save login");
    assert_steps(fixture, "login",
                 "launch\ntap text=\"Log in\"\ntype id=user \"alice\"\ntype id=password $PASSWORD\ntap "
                 "text=\"Log in\"\n");
    run(fixture, "secret PASSWORD wonderland");
    run(fixture, "replay login");
    assert_false(spoor_interpreter_take_divergence(fixture->interpreter));
    assert_string_equal(spoor_session_screen(spoor_interpreter_session(fixture->interpreter))->activity,
                        "com.example.chat.LauncherUI");
}

static void discarded_steps_leave_a_manual_one(void **state)
{
    Fixture *fixture = *state;
    tap(fixture, "id=login");
    run(fixture, "discard");
    assert_steps(fixture, "run:1", "launch\nmanual \"Go from WelcomeUI to LoginUI by hand\"\n");
}

static void extracting_avoids_a_manual_step(void **state)
{
    Fixture *fixture = *state;
    tap(fixture, "id=login");
    tap(fixture, "id=forgot");
    run(fixture, "discard");
    static const char *const lines[] = {"launch", "tap id=login", "tap id=forgot", "path extract"};
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++)
        run(fixture, lines[i]);
    SpoorLibrary *library = spoor_session_library(spoor_interpreter_session(fixture->interpreter));
    g_autoptr(GPtrArray) infos = spoor_library_paths(library, &(SpoorPathFilter){0}, NULL);
    assert_int_equal(infos->len, 3);
    for (guint i = 0; i < infos->len; i++) {
        g_autoptr(SpoorPath) path =
            spoor_library_target(library, ((SpoorPathInfo *)infos->pdata[i])->name, NULL);
        g_autofree char *text = spoor_path_format(path, false);
        assert_null(strstr(text, "manual"));
    }
}

static void a_crash_by_hand_keeps_its_steps(void **state)
{
    Fixture *fixture = *state;
    tap(fixture, "id=login");
    tap(fixture, "id=forgot");
    tap(fixture, "id=unfreeze");
    assert_steps(
        fixture, "crash:1",
        "launch\ntap text=\"Log in\"\ntap text=\"Forgot password?\"\ntap text=\"Unfreeze account\"\n");
}

static char slow_start[] =
    "<app package='com.example.chat'><activity name='.Start'><button text='Getting your budget ready…'/>"
    "<on event='open'><after ms='20000' go='.Home'/></on></activity>"
    "<activity name='.Home'><button text='Add'/></activity></app>";

static void a_slow_start_is_no_step(void **state)
{
    Fixture *fixture = *state;
    SpoorSession *session = spoor_interpreter_session(fixture->interpreter);
    for (int i = 0; i < 30; i++) {
        assert_true(spoor_session_sleep(session, 1000, NULL));
        assert_true(spoor_interpreter_watch_tester(fixture->interpreter, &(bool){false}, NULL));
    }
    run(fixture, "tap text=Add");
    assert_steps(fixture, "run:1", "launch\ntap text=\"Add\"\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_login_by_hand_replays, set_up, tear_down),
        cmocka_unit_test_setup_teardown(discarded_steps_leave_a_manual_one, set_up, tear_down),
        cmocka_unit_test_setup_teardown(extracting_avoids_a_manual_step, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_crash_by_hand_keeps_its_steps, set_up, tear_down),
        cmocka_unit_test_prestate_setup_teardown(a_slow_start_is_no_step, set_up, tear_down, slow_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
