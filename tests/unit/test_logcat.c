#include "tests/support/check.h"

#include "android/app_log.h"
#include "android/crash_text.h"

#define APP "com.example.app"
#define AT(pid, rest) "03-04 10:11:12.131 " #pid " " #pid " " rest "\n"
#define CRASH(pid, process) \
    AT(pid, "E AndroidRuntime: FATAL EXCEPTION: main") \
    AT(pid, "E AndroidRuntime: Process: " process ", PID: " #pid) \
    AT(pid, "E AndroidRuntime: a.Boom: bad") \
    AT(pid, "E AndroidRuntime: \tat " APP ".Main.run(Main.java:1)") \
    AT(500, "I am_crash: [" #pid ",0," process ",1,a.Boom,bad, very,Main.java,1]")
#define START(pid) AT(500, "I am_proc_start: [0," #pid ",10001," APP ",activity,{" APP "/" APP ".Main}]")
#define DEATH(fields) AT(500, "I am_proc_died: [0," fields "]")
#define ANR_EVENT AT(500, "I am_anr  : [0,41," APP ",1,Input dispatching timed out (a, b)]")
#define ANR_TEXT \
    AT(500, "E ActivityManager: ANR in " APP " (" APP "/.Main)") AT(500, "E ActivityManager: PID: 41")

static void reads_every_form_of_line(G_GNUC_UNUSED void **state)
{
    static const char *const lines[] = {
        "03-04 10:11:12.131  41  42 E My Tag  : a: b",
        "2024-03-04 10:11:12.131456 u0_a7 41 42 E My Tag: a: b",
        "   1709547072.131    41    42 E My Tag  : a: b",
        "03-04 10:11:12.131 E/My Tag  (   41): a: b",
        "E/My Tag(41): a: b",
        "2021-03-04 10:11:12.131 41-42/com.x E/My Tag: a: b",
        "03-04 10:11:12.131   41-42/? E/My Tag﹕ a: b",
        "2024-03-04 10:11:12.131    41-42    My Tag        com.x          E  a: b",
    };
    for (guint i = 0; i < G_N_ELEMENTS(lines); i++) {
        SpoorLogLine line = spoor_log_line_parse(lines[i]);
        assert_string_equal(line.tag, "My Tag");
        assert_int_equal(line.pid, 41);
        assert_string_equal(line.message, "a: b");
    }
    assert_string_equal(spoor_log_line_parse("\tat a.B.c(B.java:1)").tag, "");
}

static void keeps_interleaved_crashes_apart(G_GNUC_UNUSED void **state)
{
    g_autoptr(GPtrArray) failures = spoor_find_failures(
        AT(41, "E AndroidRuntime: FATAL EXCEPTION: main") AT(41, "E AndroidRuntime: Process: first, PID: 41")
            CRASH(42, "second") AT(41, "W Reporter: FATAL EXCEPTION: quoted")
                AT(41, "E AndroidRuntime: a.Bang") AT(500, "I am_crash: [41,0,first,1,a.Bang,x,M.java,1]"),
        NULL);
    assert_int_equal(failures->len, 2);
    const SpoorFinding *first = failures->pdata[0], *second = failures->pdata[1];
    assert_string_equal(first->crash.process, "first");
    assert_string_equal(first->details, "a.Bang");
    assert_string_equal(second->crash.frame, APP ".Main.run(Main.java:1)");
}

static void feed(SpoorAppLog *log, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line != NULL; line++)
        spoor_app_log_feed(log, *line);
}

/* Feeds the marks that a script would write, and `between` in place of its other command. pidof says 39. */
static void feed_script(SpoorAppLog *log, char *script, const char *between)
{
    g_auto(GStrv) commands = g_strsplit(script, "; ", -1);
    for (char **command = commands; *command != NULL; command++) {
        g_auto(GStrv) words = g_strsplit_set(*command, " \"", -1);
        bool is_mark = g_str_equal(words[0], "log");
        g_autofree char *mark =
            is_mark ? g_strdup_printf(AT(9, "E spoor   : %s%s"), words[5], words[6] != NULL ? " 39" : "")
                    : NULL;
        feed(log, is_mark ? mark : between);
    }
    g_free(script);
}

static SpoorAppLog *started_log(void)
{
    SpoorAppLog *log = spoor_app_log_new(APP);
    feed(log, CRASH(30, APP) AT(9, "E spoor   : 00000000-1"));
    feed_script(log, spoor_app_log_mark_command(log, 1), "");
    assert_int_equal(spoor_app_log_last_mark(log), 1);
    return log;
}

static void assert_failures(SpoorAppLog *log, const char *expected)
{
    g_autoptr(GPtrArray) failures = spoor_app_log_take_failures(log, true);
    g_autoptr(GString) kinds = g_string_new("");
    for (guint i = 0; i < failures->len; i++)
        g_string_append_printf(kinds, "%s ",
                               spoor_failure_kind_name(((SpoorAppFailure *)failures->pdata[i])->kind));
    assert_string_equal(kinds->str, expected);
}

static void reports_each_failure_once(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"", ""},
        {CRASH(41, APP) DEATH("41," APP ",0,2"), "java "},
        {CRASH(41, APP ":sync"), "java "},
        {CRASH(41, APP ".other") DEATH("41," APP ".other,0,2"), ""},
        {AT(500, "I am_proc_start: [0,41,1,odd.name,service," APP "/.S]") CRASH(41, "odd.name"), "java "},
        {AT(500, "I am_crash: [41,0," APP ",1,a.Boom,bad,Main.java,1]"), "java "},
        {AT(41, "F libc    : Fatal signal 11 (SIGSEGV)") DEATH("41," APP ",0,2"), "native "},
        {ANR_EVENT ANR_TEXT DEATH("41," APP ",0,2"), "anr "},
        {DEATH("41," APP ",0,2"), "died "},
        {DEATH("41," APP), "died "},
        {CRASH(41, APP) DEATH("41," APP ",0,2") DEATH("43," APP ",0,2"), "java died "},
        {DEATH("41," APP ",900,19") DEATH("42," APP ":sync"), ""},
        {DEATH("42," APP ":push,0,10"), ""},
        {DEATH("42," APP ":tools,0,2"), "died "},
        {AT(500, "I am_proc_start: [0,41,99003,web:sandboxed_process0,,{" APP "/org.chromium.Renderer}]")
             DEATH("41,web:sandboxed_process0,0,2"),
         ""},
        {AT(500, "I am_kill : [0,41," APP ",0,permissions revoked]") DEATH("41," APP ",0,2"), ""},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(SpoorAppLog) log = started_log();
        feed(log, cases[i][0]);
        assert_failures(log, cases[i][1]);
        assert_failures(log, "");
    }
}

static void takes_late_details_for_the_same_anr(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorAppLog) log = started_log();
    feed(log, ANR_EVENT);
    assert_int_equal(spoor_app_log_news(log), SPOOR_NEWS_COMING);
    assert_failures(log, "anr ");
    feed(log, ANR_TEXT);
    assert_int_equal(spoor_app_log_news(log), SPOOR_NEWS_NONE);
    feed(log, ANR_EVENT);
    assert_failures(log, "anr ");
}

static void excuses_its_own_stops_and_the_background(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorAppLog) log = started_log();
    feed(log, START(41));
    feed_script(log, spoor_app_log_mark_own_stop(log, "am force-stop"), DEATH("40," APP ",0,2"));
    feed(log, START(42) DEATH("41," APP ",0,2") DEATH("39," APP ",0,2"));
    assert_failures(log, "");
    feed(log, DEATH("42," APP));
    g_autoptr(GPtrArray) failures = spoor_app_log_take_failures(log, false);
    assert_int_equal(failures->len, 0);
}

static void resumes_without_repeating(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorAppLog) log = started_log();
    feed(log, CRASH(41, APP));
    g_autofree char *command = spoor_app_log_stream_command(log);
    assert_true(g_str_has_suffix(command, "-T '03-04 10:11:12.131'"));
    feed(log, CRASH(30, APP) CRASH(41, APP) CRASH(42, APP));
    assert_failures(log, "java java ");
}

static void keeps_only_the_apps_lines_within_a_bound(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorAppLog) log = started_log();
    spoor_app_log_read_processes(log, "USER PID NAME\nu0_a1     41 300 S " APP "\n");
    feed(log, AT(41, "D Chat: hello") AT(77, "D Bank: private") AT(78, "I appium: typing hunter2 in " APP));
    g_autoptr(GPtrArray) lines = spoor_app_log_take_lines(log);
    assert_int_equal(lines->len, 1);
    assert_contains(lines->pdata[0], "hello");
    for (int i = 0; i < 3000; i++)
        feed(log, AT(41, "D Chat: flood"));
    g_autoptr(GPtrArray) flood = spoor_app_log_take_lines(log);
    assert_in_range(flood->len, 1000, 2999);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_form_of_line),
        cmocka_unit_test(keeps_interleaved_crashes_apart),
        cmocka_unit_test(reports_each_failure_once),
        cmocka_unit_test(takes_late_details_for_the_same_anr),
        cmocka_unit_test(excuses_its_own_stops_and_the_background),
        cmocka_unit_test(resumes_without_repeating),
        cmocka_unit_test(keeps_only_the_apps_lines_within_a_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
