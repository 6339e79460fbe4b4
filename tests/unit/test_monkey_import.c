#include "exchange/monkey.h"
#include "path/event_text.h"
#include "tests/support/check.h"

#define SWITCH(component) ":Switch: #Intent;action=android.intent.action.MAIN;component=" component ";end\n"
#define START \
    ":Monkey: seed=1500954437421 count=9\n:AllowPackage: com.x\n// Seeded: 1\n" SWITCH("com.x/.Main")
#define TAP(point) ":Sending Touch (ACTION_DOWN): 0:(" point ")\n:Sending Touch (ACTION_UP): 0:(" point ")\n"
#define CRASH(process) \
    "// CRASH: " process \
    " (pid 7)\n// Short Msg: java.lang.IllegalStateException\n// Long Msg: x\n// Build Time: 1\n" \
    "// java.lang.IllegalStateException: two\n// \n// lines\n// \tat com.x.Main.go(Main.java:4)\n"
#define END "Events injected: 9\n:Sending rotation degree=0, persist=false\n// Monkey finished\n"

static const char gestures[] = START
    "Sleeping for 300 milliseconds\n"
    ":Sending Touch (ACTION_DOWN): 0:(540.0,1.0E-4)\n:Sending Touch (ACTION_UP): 0:(561.5,12.25)\n"
    "Sleeping for 300 milliseconds\n:Sending Trackball (ACTION_MOVE): 0:(-3.0,4.0)\nSleeping for 200 "
    "milliseconds\n"
    ":Sending Touch (ACTION_DOWN): 0:(10.0,900.0)\n    // Injection Failed\n"
    ":Sending Touch (ACTION_POINTER_DOWN 1): 0:(11.0,800.0) 1:(5.0,5.0)\n:Sending Touch (ACTION_UP): "
    "0:(12.4,700.6)\n"
    ":Sending Key (ACTION_DOWN): 4    // KEYCODE_BACK\n:Sending Key (ACTION_UP): 4    // KEYCODE_BACK\n"
    ":Sending Key (ACTION_DOWN): 82    // KEYCODE_MENU\n:Sending rotation degree=3, persist=true\n" SWITCH(
        "com.x/com.x.Main") SWITCH("com.x/.A%24B") END;

static const char script[] =
    "type= raw events\ncount= 7\nstart data >>\nLaunchActivity(com.x, com.x.TapActivity)\n"
    "UserWait(1000)\nUserWait(500)\n  tap ( 5.4, 6 )\nPressAndHold(1,2,1000)\n# a remark (short)\n"
    "Drag(540,1500,540,500,20)\nDispatchString(hello%sworld)\nDispatchString($x)\n"
    "RunCmd(touch proof)\nDispatchPress(KEYCODE_HOME)\n# Tap(7,8)\nLongPress()\n"
    "DispatchPointer(1,1000,0,9,9,1,1,-1,1,1,0,0)\nDispatchPointer(1,1700,1,9,9,1,1,-1,1,1,0,0)\n"
    "DispatchKey(1,1750,0,66,0,0,0,0)\nDispatchKey(1,1750,1,66,0,0,0,0)\nUserWait(40)";

static void assert_lines(const SpoorPath *path, const char *expected)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < path->events->len; i++) {
        g_autofree char *line = spoor_event_format(path->events->pdata[i]);
        g_string_append_printf(lines, "%s%s", i > 0 ? "; " : "", line);
    }
    assert_string_equal(lines->str, expected);
}

static void assert_warnings(const SpoorMonkeyImport *import, const char *const *parts, guint count)
{
    assert_int_equal(import->warnings->len, count);
    for (guint i = 0; i < count; i++)
        assert_contains(import->warnings->pdata[i], parts[i]);
}

static SpoorMonkeyImport *read_log(const char *text)
{
    g_autoptr(GError) error = NULL;
    assert_true(spoor_monkey_is_log(text));
    SpoorMonkeyImport *import = spoor_monkey_read_log(text, "m.log", NULL, &error);
    assert_no_error(error);
    return import;
}

static void a_log_becomes_timed_coordinate_steps(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorMonkeyImport) import = read_log(gestures);
    assert_string_equal(import->path->package, "com.x");
    assert_contains(import->path->note, "seed 1500954437421");
    assert_lines(import->path, "launch; tap 540 0 gap=300; swipe 10 900 12 701 100 gap=500; back; key menu; "
                               "rotate reverse-landscape; launch resume; "
                               "intent android.intent.action.MAIN \"component=com.x/com.x.A$B\"");
    assert_warnings(import, (const char *[]){"failed to inject 1", "trackball", "second fingers"}, 3);
}

static void each_crash_gets_the_steps_since_the_one_before(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorMonkeyImport) import = read_log(
        START TAP("1.0,1.0") CRASH("com.x") "Sleeping for 5 milliseconds\n    // Sending event #100\n"
                                            "// \tat com.x.Main.more(Main.java:9)\n// \n" TAP("2.0,2.0")
                                                CRASH("com.other") TAP("3.0,3.0") CRASH("com.x:remote") END);
    assert_int_equal(import->crashes->len, 3);
    const SpoorImportedCrash *first = import->crashes->pdata[0];
    const SpoorImportedCrash *other = import->crashes->pdata[1];
    const SpoorImportedCrash *last = import->crashes->pdata[2];
    assert_string_equal(first->failure->crash.exception, "java.lang.IllegalStateException");
    assert_contains(first->failure->details, "Main.more");
    assert_null(strstr(first->failure->details, "Sending"));
    assert_null(strstr(last->failure->details, "Monkey finished"));
    assert_lines(first->path, "launch; tap 1 1");
    assert_string_equal(first->path->expected->signature, first->failure->signature);
    assert_null(other->path);
    assert_lines(last->path, "launch; tap 2 2 gap=5; tap 3 3");
    assert_null(import->path->expected);
}

static void a_hang_keeps_the_apps_own_trace(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorMonkeyImport) import =
        read_log(START TAP("1.0,1.0") "// NOT RESPONDING: com.x (pid 19)\nANR in com.x "
                                      "(com.x/.Main)\nReason: Input dispatching timed out\n"
                                      "Load: 1\n----- pid 190 at 1 -----\nat com.other.A.b(A.java:1)\n----- "
                                      "end 190 -----\n----- pid 19 at 1 -----\n"
                                      "\"main\" prio=5 tid=1 Sleeping\n  at "
                                      "com.x.Main.spin(Main.java:8)\n----- end 19 -----\nmeminfo\n"
                                      "** Monkey aborted due to error.\n" END);
    const SpoorFinding *failure = ((SpoorImportedCrash *)import->crashes->pdata[0])->failure;
    assert_string_equal(failure->kind, "anr");
    assert_string_equal(failure->activity, "com.x.Main");
    assert_contains(failure->message, "Input dispatching");
    assert_contains(failure->details, "Main.spin");
    assert_null(strstr(failure->details, "com.other"));
    assert_null(strstr(failure->details, "meminfo"));
    assert_string_equal(import->path->expected->signature, failure->signature);
}

static void a_log_without_touches_is_refused(G_GNUC_UNUSED void **state)
{
    g_autoptr(GError) error = NULL;
    assert_null(spoor_monkey_read_log(START ":Sending Key (ACTION_DOWN): 4\n" END, "m.log", NULL, &error));
    assert_contains(error->message, "no touch lines");
}

static void a_script_becomes_steps_and_warnings(G_GNUC_UNUSED void **state)
{
    g_autoptr(GError) error = NULL;
    assert_true(spoor_monkey_is_script(script));
    g_autoptr(SpoorMonkeyImport) import = spoor_monkey_read_script(script, "s", NULL, &error);
    assert_no_error(error);
    assert_lines(import->path,
                 "launch; tap 5 6 gap=1500; long-tap 1 2; swipe 540 1500 540 500 320; "
                 "type \"hello world$x\"; home; tap 7 8; long-tap 9 9; key enter gap=50; wait 40");
    assert_warnings(
        import, (const char *[]){"line 13 is left out, as spoor never runs", "line 15 is kept", "line 16"},
        3);
}

static void a_script_may_spell_commands_as_monkey_lets_it(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorMonkeyImport) import = spoor_monkey_read_script(
        "start data >>\nLaunchActivity(com.x,com.x.A,0)\n"
        "captureDispatchPointer(5,5,0,230.7,458.1,0.2,0.06,0,0.0,0.0,65539,0)\ncaptureDispatchPointer(5,5,1,"
        "230.7,458.1,0.2,0.06,0,0.0,0.0,65539,0)\n"
        "DispatchPointer(5,5,0,9,9,1,1,0,1,1,0,0,0)\nDispatchPointer(5,5,5,700,700,1,1,0,1,1,0,0,1)\n"
        "DispatchPointer(5,5,1,9,9,1,1,0,1,1,0,0,0)\n",
        "s", NULL, NULL);
    assert_lines(import->path, "launch; tap 231 458; tap 9 9");
    assert_int_equal(import->warnings->len, 1);
    assert_null(spoor_monkey_read_script("start data >>\nLaunchActivity(com.x,com.x.A)\nPowerLog(a)\n", "s",
                                         NULL, NULL));
}

static void a_bad_script_says_where_and_how_to_mend_it(G_GNUC_UNUSED void **state)
{
    g_autoptr(GError) error = NULL;
    assert_null(spoor_monkey_read_script("start data >>\n\nTap(1,two)\n", "s", "com.x", &error));
    assert_contains(error->message, "s:3: Tap cannot take (1,two)");
    g_clear_error(&error);
    assert_null(spoor_monkey_read_script("start data >>\nTap(1,2)\n", "s", NULL, &error));
    assert_contains(error->message, "--app");
    g_autoptr(SpoorMonkeyImport) import =
        spoor_monkey_read_script("start data >>\nTap(1,2)\n", "s", "com.x", NULL);
    assert_int_equal(import->path->reset, SPOOR_RESET_NONE);
}

static void damaged_input_gives_an_error_or_a_path_that_reads_back(G_GNUC_UNUSED void **state)
{
    static const char pieces[] = "0123456789-.,:()/%eE \n\"$";
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int accepted = 0;
    for (int i = 0; i < 3000; i++) {
        g_autofree char *text = g_strconcat(i % 2 ? script : gestures, i % 2 ? NULL : CRASH("com.x"), NULL);
        for (int changes = 0; changes < 3; changes++)
            text[g_rand_int_range(random, 0, (int)strlen(text))] =
                pieces[g_rand_int_range(random, 0, sizeof pieces - 1)];
        g_autoptr(SpoorMonkeyImport) import =
            (i % 2 ? spoor_monkey_read_script : spoor_monkey_read_log)(text, "m", "com.x", NULL);
        if (import == NULL)
            continue;
        accepted++;
        g_autoptr(GError) error = NULL;
        g_autofree char *written = spoor_path_format(import->path, true);
        g_autoptr(SpoorPath) again = spoor_path_parse(written, "p", &error);
        assert_no_error(error);
        assert_int_equal(again->events->len, import->path->events->len);
    }
    assert_in_range(accepted, 1500, 2999);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_becomes_timed_coordinate_steps),
        cmocka_unit_test(each_crash_gets_the_steps_since_the_one_before),
        cmocka_unit_test(a_hang_keeps_the_apps_own_trace),
        cmocka_unit_test(a_log_without_touches_is_refused),
        cmocka_unit_test(a_script_becomes_steps_and_warnings),
        cmocka_unit_test(a_script_may_spell_commands_as_monkey_lets_it),
        cmocka_unit_test(a_bad_script_says_where_and_how_to_mend_it),
        cmocka_unit_test(damaged_input_gives_an_error_or_a_path_that_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
