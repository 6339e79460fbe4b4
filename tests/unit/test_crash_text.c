/* A crash is the same crash in every form that people receive it in. */
#include "android/crash_report.h"
#include "android/crash_text.h"
#include "exchange/monkey.h"
#include "tests/support/check.h"

#define APP "org.tea.shop"
#define TRACE \
    "java.lang.RuntimeException: Unable to resume\n\tat " \
    "android.app.ActivityThread.main(ActivityThread.java:9)\n" \
    "Caused by: java.io.IOException: no leaves\n\tat " APP ".Pot.fill(Pot.kt:41)\n\tat " APP \
    ".Till.sell(Till.kt:7)\n\t... 1 more\n"
#define FATAL "FATAL EXCEPTION: main\nProcess: " APP ", PID: 41\n"
#define STARS "*** *** *** *** *** ***\n"
#define LIB "/data/app/~~x==/" APP "-y==/lib/arm64/libtea.so"
#define SIGNAL "pid: 41, tid: 42, name: Brew  >>> " APP " <<<\nsignal 11 (SIGSEGV), code 1 (SEGV_MAPERR)\n"
#define BACKTRACE \
    "backtrace:\n  #00 pc 00000a10  " LIB " (brew+8) (BuildId: 1f)\n  #01 pc 00000b20  " LIB \
    " (BuildId: 1f)\n"
#define REASON \
    "Input dispatching timed out (7f " APP "/" APP ".Main (server) is not responding. Waited 5003ms)"
#define MAIN_FRAMES \
    "  native: #00 pc 0a  /apex/libc.so (read+4)\n  at java.io.File.list(File.java:1)\n  - locked <0x1>\n  " \
    "at " APP ".Pot.fill(Pot.kt:41)\n"
#define TRACES(process) \
    "\n----- pid 41 at 2030-01-01 -----\nCmd line: " process \
    "\n\n\"main\" prio=5 tid=1 Native\n  | group=\"main\"\n" MAIN_FRAMES "\n"

static SpoorFinding *only(const char *text, const char *package)
{
    g_autoptr(GPtrArray) failures = spoor_find_failures(text, package);
    if (failures->len != 1)
        fail_msg("%u failures in:\n%s", failures->len, text);
    return g_ptr_array_steal_index(failures, 0);
}

static bool are_one(const SpoorFinding *a, const SpoorFinding *b)
{
    return strcmp(a->family, b->family) == 0 && spoor_finding_is_same_bug(a, b);
}

static void assert_like(const char *usual_text, const char *text, const char *package)
{
    g_autoptr(SpoorFinding) usual = only(usual_text, NULL), found = only(text, package);
    if (!are_one(usual, found) || strcmp(usual->crash.frame, found->crash.frame) != 0)
        fail_msg("'%s' of '%s' is not '%s', in:\n%s", found->title, found->crash.process, usual->title, text);
}

/* Each N of `prefix` is another number on each line. */
static char *prefixed(const char *prefix, const char *text, const char *between)
{
    GString *out = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i + 1] != NULL; i++) {
        for (const char *at = prefix; *at != '\0'; at++)
            g_string_append_printf(out, *at == 'N' ? "%d" : "%c", *at == 'N' ? 95 + i : *at);
        g_string_append_printf(out, "%s\n%s", lines[i], between);
    }
    return g_string_free(out, FALSE);
}

static void finds_a_crash_behind_any_prefix(G_GNUC_UNUSED void **state)
{
    static const char *const prefixes[] = {
        "AndroidRuntime: ",
        "> > ",
        "// ",
        "N ",
        "    ",
        "[Fastbot][2030-01-01 10:00:N.N] // ",
        "\033[31m",
        "\xc2\xa0\xc2\xa0",
        "2030-01-01T10:00:00.NZ 01-01 10:00:00.N  41  41 E AndroidRuntime: ",
        "2030-01-01\t10:00:00.N\t41\t41\tF\t\tDEBUG\t\t",
        "MNA0  [job N|device] ",
        "E/Reporter( 41): ",
        "01-01 10:00:00.N  41  41 E CRASH   : ",
    };
    static const char *const texts[][2] = {
        {FATAL TRACE, FATAL TRACE},
        {FATAL TRACE, TRACE},
        {STARS SIGNAL BACKTRACE, STARS SIGNAL BACKTRACE},
        {STARS SIGNAL BACKTRACE, SIGNAL BACKTRACE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(prefixes) * G_N_ELEMENTS(texts) * 2; i++) {
        const char *const *pair = texts[i / 2 % G_N_ELEMENTS(texts)];
        g_autofree char *text =
            prefixed(prefixes[i / 2 / G_N_ELEMENTS(texts)], pair[1], i % 2 == 0 ? "" : "\n");
        assert_like(pair[0], text, APP);
    }
    g_autofree char *noisy = prefixed("N [app] ", FATAL TRACE, "7 [radio] signal is weak\n");
    assert_like(FATAL TRACE, noisy, NULL);
}

static void reads_the_forms_of_a_java_crash(G_GNUC_UNUSED void **state)
{
    static const char *const naming_the_app[] = {
        "# Crashlytics - Stack trace\n# Application: " APP
        "\n\nFatal Exception: java.lang.RuntimeException: Unable to resume\n"
        "   at android.app.ActivityThread.main(ActivityThread.java:9)\n\nCaused by java.io.IOException: no "
        "leaves\n"
        "   at " APP ".Pot.fill + 41(Pot.kt:41)\n   at " APP
        ".Till.sell(Till.kt:7)\n\nnet.Worker:\n   at " APP ".Idle.wait(Idle.kt:1)\n",
        "2030-01-01 10:00:00 data_app_wtf (text, 9 bytes)\nProcess: " APP
        "\n\na.Grumble\n\tat a.B.c(B.java:1)\n\n=====\n"
        "2030-01-01 10:00:01 data_app_crash (compressed text, 9 bytes)\nProcess: " APP "\nPackage: " APP
        " v2 (1.0)\nBuild: a/b:1\n\n" TRACE,
        "2030-01-01 10:00:00.100  41-41  AndroidRuntime  " APP "  E  " FATAL TRACE
        "2030-01-01 10:00:00.200  41-41  Process  " APP "  I  Sending signal\n",
        "[ 01-01 10:00:00.100    41:   41 E/AndroidRuntime ]\n" FATAL TRACE
        "\n[ 01-01 10:00:00.200    41:   41 I/Process ]\nSending signal\n",
        "{\"logcatMessages\": [{\"header\": {\"pid\": 41, \"tag\": \"AndroidRuntime\"}, \"message\": \"FATAL "
        "EXCEPTION: main\\nProcess: " APP "\\njava.io.IOException\\n\\tat " APP
        ".Pot.fill(Pot.kt:41)\\n\\tat " APP ".Till.sell(Till.kt:7)\"}]}",
        "{\"PACKAGE_NAME\": \"" APP "\", \"STACK_TRACE\": \"java.io.IOException\\n\\tat " APP
        ".Pot.fill(Pot.kt:41)\\n\\tat " APP ".Till.sell(Till.kt:7)\"}",
        "// CRASH: " APP " (pid 41)\n// Long Msg: java.io.IOException: no leaves\n// Build Time: 1\n// "
        "java.io.IOException: no leaves\n"
        "// \tat " APP ".Pot.fill(Pot.kt:41)\n// \tat " APP ".Till.sell(Till.kt:7)\n",
        "java.io.IOException: in ComponentInfo{" APP "/.Main}\n\tat " APP ".Pot.fill(Pot.kt:41)\n\tat " APP
        ".Till.sell(Till.kt:7)\n",
    };
    static const char *const nameless[] = {
        "Exception java.lang.RuntimeException:\n  at android.app.ActivityThread.main "
        "(ActivityThread.java:9)\n"
        "Caused by java.io.IOException:\n  at " APP ".Pot.fill (Pot.kt:41)\n  at " APP
        ".Till.sell (Till.kt:7)\n",
        "It crashes, see www.tea.org\n```\n" TRACE "```\nat least.I (think) so\n",
        "STACK_TRACE=" TRACE,
        "Exception in thread \"main\" " TRACE,
        "FATAL EXCEPTION: main\n" TRACE "Thanks!\n",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(naming_the_app); i++)
        assert_like(FATAL TRACE, naming_the_app[i], NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(nameless); i++)
        assert_like(FATAL TRACE, nameless[i], APP);
}

static void reads_the_forms_of_a_native_crash(G_GNUC_UNUSED void **state)
{
    static const char *const forms[] = {
        STARS "pid: 0, tid: 0 >>> " APP " <<<\n\nbacktrace:\n  #00  pc 0x0000a10  " LIB
              " (brew+8)\n  #00  pc 0x0000b20  " LIB "\n",
        "# Application: " APP
        "\n\nCrashed: Thread: SIGSEGV  0x08\n#00 pc 0xa10 libtea.so (brew + 8) (BuildId: 1f)\n"
        "#01 pc 0xb20 libtea.so (BuildId: 1f)\n#02 pc 0xc libc.so (start + 1)\n\nThread:\n#00 pc 0x1 "
        "libtea.so (idle)\n",
        "# Application: " APP "\nCrashed: Thread #1\nSIGSEGV 0x08\n0  libtea.so   0xa10 brew + 8 "
        "(tea.c:1)\n1  libtea.so   0xb20 (Missing)\n",
        FATAL "java.lang.Error: FATAL EXCEPTION [UnityMain]\nUnity version : 6\n\nCaused by: "
              "java.lang.Error: " STARS SIGNAL "\n" BACKTRACE "\n\tat libtea.0xa10(Native Method)\n",
        "java.lang.Error: " STARS SIGNAL BACKTRACE,
        BACKTRACE,
        STARS SIGNAL BACKTRACE "--- --- --- ---\npid: 41, tid: 43, name: Idle  >>> " APP " <<<\n" BACKTRACE,
    };
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++)
        assert_like(STARS SIGNAL BACKTRACE, forms[i], NULL);
    g_autoptr(SpoorFinding) unity =
        only(FATAL "java.lang.Error: signal 11 (SIGSEGV)\n\tat libunity.0053e554(Native Method)\n", NULL);
    assert_string_equal(unity->title, "SIGSEGV at libunity.so+0x53e554");
}

static void reads_the_forms_of_an_anr(G_GNUC_UNUSED void **state)
{
    static const char usual[] =
        "ANR in " APP " (" APP "/.Main)\nPID: 41\nReason: " REASON "\nLoad: 1\n" TRACES(APP);
    assert_like(usual, "Subject: " REASON "\n" TRACES(APP) TRACES("system_server"), NULL);
    assert_like(usual,
                "------ VM TRACES JUST NOW\n" TRACES("a.b") "------ VM TRACES AT LAST ANR\nSubject: " REASON
                                                            "\n" TRACES(APP),
                NULL);
    assert_like(usual,
                "2030-01-01 10:00:00 data_app_anr (text, 9 bytes)\nProcess: " APP "\nActivity: " APP
                "/.Main\nSubject: Input dispatching timed out\n" TRACES(APP),
                NULL);
    assert_like(TRACES(APP),
                "main (native):tid=1 systid=41\n" MAIN_FRAMES "\nother (waiting):tid=2\n  at " APP
                ".Idle.wait(I:1)\n",
                APP);
    g_autoptr(SpoorFinding) hang = only(usual, NULL), reading = only(TRACES(APP), NULL);
    g_autoptr(SpoorFinding) sleeping =
        only("\"main\" tid=1 Sleeping\n  at " APP ".Till.nap (Till.kt:2)\n", APP);
    assert_string_equal(hang->title, "ANR at Pot.fill(Pot.kt:41)");
    assert_false(are_one(reading, sleeping));
}

static void what_was_caught_is_no_crash(G_GNUC_UNUSED void **state)
{
    g_autofree char *printed = prefixed("W/System.err( 41): ", TRACE, "");
    g_autofree char *logged = prefixed("E/Till( 41): ", TRACE, "I/Pot( 41): going on\n");
    const char *const texts[] = {printed, logged, "# Application: " APP "\nNon-fatal Exception: " TRACE,
                                 "java.io.IOException: only words\n"};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GPtrArray) failures = spoor_find_failures(texts[i], APP);
        assert_int_equal(failures->len, 0);
    }
    assert_like(FATAL TRACE, "a.Caught\n\tat a.B.c(B.java:1)\n" FATAL TRACE, NULL);
}

#define SCRIPT(error, frames) \
    FATAL "com.facebook.react.common.JavascriptException: " error ", stack:\n" frames \
          "\n\tat com.facebook.react.Module.report(M.java:1)\n"
#define STRIPPED(address, build) \
    STARS SIGNAL "  #00 pc 0a  " LIB " (BuildId: " build ")\n  #01 pc " address "  " LIB " (BuildId: " build \
                 ")\n"
#define FRAME(name) "\tat " APP "." name "(S.kt:1)\n"
#define OVERFLOW FATAL "java.lang.StackOverflowError: stack size 8MB\n"
#define ROUND FRAME("A.a") FRAME("B.b") FRAME("C.c") FRAME("D.d")
#define HEAP(size, name) \
    FATAL "java.lang.OutOfMemoryError: Failed to allocate a " size " byte allocation\n" FRAME(name)

static void tells_bugs_apart_by_what_matters(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *first, *second;
        bool are_one;
    } pairs[] = {
        {SCRIPT("TypeError: no price", "total@1:48\nBasket@1:40\n"),
         SCRIPT("TypeError: no price", "send@1:61\nForm@1:60\n"), false},
        {SCRIPT("TypeError: no price", "total@1:48\nBasket@1:40\n"),
         SCRIPT("TypeError: no price",
                "  at total (address at a.bundle:1:90)\n  at Basket (address at a.bundle:1:80)\n"),
         true},
        {SCRIPT("TypeError: no price", "anonymous@1:48\n"), SCRIPT("TypeError: bad date", "anonymous@1:99\n"),
         false},
        {STRIPPED("b0", "1f"), STRIPPED("c0", "1f"), false},
        {STRIPPED("b0", "1f"), STRIPPED("c0", "2e"), true},
        {STARS SIGNAL BACKTRACE, STARS "pid: 1 >>> " APP " <<<\nsignal 7 (SIGBUS)\n" BACKTRACE, false},
        {OVERFLOW ROUND ROUND ROUND,
         OVERFLOW FRAME("Leaf.log") FRAME("C.c") FRAME("D.d") ROUND ROUND FRAME("Main.go"), true},
        {OVERFLOW ROUND ROUND, OVERFLOW FRAME("E.e") FRAME("E.e") FRAME("E.e"), false},
        {HEAP("24", "A.a"), HEAP("136", "B.b"), true},
        {HEAP("90000000", "A.a"), HEAP("80000000", "B.b"), false},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autoptr(SpoorFinding) first = only(pairs[i].first, NULL), second = only(pairs[i].second, NULL);
        if (are_one(first, second) != pairs[i].are_one)
            fail_msg("pair %zu: '%s' and '%s'", i, first->title, second->title);
    }
}

#define PROXIED \
    FATAL "a.Boom\n\tat leakcanary.Watcher.invoke(W.kt:1)\n\tat $Proxy4.call(Unknown Source)\n\tat " \
          "net.mine.Sync.start(Sync.kt:4)\n"

static void names_the_failure_and_the_frame_of_the_app(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {
        {PROXIED, "Boom at Sync.start(Sync.kt:4)"},
        {FATAL "a.Boom\n\tat net.rare.Chart.draw(C:1)\n\tat org.tea.core.Stats.show(Stats.kt:2)\n",
         "Boom at Stats.show(Stats.kt:2)"},
        {FATAL "a.TooLate: slow\nCaused by: android.app.StackTrace: started here\n" FRAME("A.a"),
         "TooLate at A.a(S.kt:1)"},
        {FATAL "a.Denied\n" FRAME("A.a") "Caused by: android.os.RemoteException: Remote stack trace:\n",
         "Denied at A.a(S.kt:1)"},
        {SCRIPT("TypeError: no price", "total@1:48\n"), "JavascriptException at total(1:48)"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(SpoorFinding) failure = only(cases[i][0], NULL);
        assert_string_equal(failure->title, cases[i][1]);
    }
}

/* The signatures are those that spoor 0.1.0 wrote into path files for these texts. */
static void a_released_path_still_expects_its_crash(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {
        {FATAL TRACE, "b50484aece6a0fed"},
        {STARS SIGNAL BACKTRACE, "a6de9d5397ea5559"},
        {PROXIED, "35d6bd56cd49c41b"},
        {OVERFLOW FRAME("D.d") ROUND ROUND, "b25729ecb7fcc8c1"},
        {SCRIPT("TypeError: no price", "total@1:48\n"), "1550f9cb1acb71dc"},
        {FATAL "java.lang.Error: signal 11 (SIGSEGV)\n\tat libunity.0053e554(Native Method)\n",
         "f1fd82f2ad333d64"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(SpoorFinding) found = only(cases[i][0], NULL);
        for (gsize j = 0; j < G_N_ELEMENTS(cases); j++) {
            g_autoptr(SpoorFinding) expected = spoor_finding_new("java", "", cases[j][1]);
            assert_int_equal(spoor_finding_matches(found, expected), i == j);
        }
    }
}

static void reads_a_monkey_log_behind_a_prefix(G_GNUC_UNUSED void **state)
{
    static const char log[] = ":Monkey: seed=1 count=9\n:AllowPackage: " APP
                              "\nSwitch: #Intent;category=android.intent.category.LAUNCHER;component=" APP
                              "/.Main;end\n:Sending Touch (ACTION_DOWN): 0:(5.0,4.0)\n"
                              ":Sending Touch (ACTION_UP): 0:(5.0,4.0)\n";
    g_autofree char *events = prefixed("[Fastbot][10:00:N] ", log, "");
    g_autofree char *crash =
        prefixed("[Fastbot]*** ERROR *** // ", "CRASH: " APP " (pid 41)\nBuild Time: 1\n" TRACE "\n", "");
    g_autofree char *text = g_strconcat(events, crash, NULL);
    assert_true(spoor_monkey_is_log(text));
    g_autoptr(SpoorMonkeyImport) import = spoor_monkey_read_log(text, "fastbot.log", NULL, NULL);
    assert_int_equal(import->crashes->len, 1);
    const SpoorImportedCrash *imported = import->crashes->pdata[0];
    assert_string_equal(imported->failure->title, "IOException at Pot.fill(Pot.kt:41)");
    assert_int_equal(spoor_path_length(imported->path), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_a_crash_behind_any_prefix),
        cmocka_unit_test(reads_the_forms_of_a_java_crash),
        cmocka_unit_test(reads_the_forms_of_a_native_crash),
        cmocka_unit_test(reads_the_forms_of_an_anr),
        cmocka_unit_test(what_was_caught_is_no_crash),
        cmocka_unit_test(tells_bugs_apart_by_what_matters),
        cmocka_unit_test(names_the_failure_and_the_frame_of_the_app),
        cmocka_unit_test(a_released_path_still_expects_its_crash),
        cmocka_unit_test(reads_a_monkey_log_behind_a_prefix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
