#include "tests/support/check.h"

#include "android/crash_report.h"
#include "path/finding.h"

#define APP "com.example.app"

static bool merge(SpoorFailureKind kind, const char *first, const char *second)
{
    g_autoptr(SpoorFinding) a = spoor_failure_new(kind, APP, APP ".Main", first);
    g_autoptr(SpoorFinding) b = spoor_failure_new(kind, APP, APP ".Main", second);
    return strcmp(a->signature, b->signature) == 0;
}

static void reads_a_java_trace(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorFinding) failure =
        spoor_failure_new(SPOOR_FAILURE_JAVA, APP ":sync", NULL,
                          "java.lang.RuntimeException: Unable to start\nsecond line\n"
                          "\tat android.app.ActivityThread.main(ActivityThread.java:1)\n"
                          "Caused by: java.lang.NullPointerException: no friend: 7\n"
                          "\tat net.other.Library.call(Library.java:3)\n"
                          "\tat " APP ".Chat.send(Chat.java:42)\n"
                          "\tSuppressed: java.io.IOException: late\n"
                          "\t\tat " APP ".Disk.close(Disk.java:9)\n"
                          "\tCaused by: java.io.EOFException\n");
    assert_string_equal(failure->crash.exception, "java.lang.RuntimeException");
    assert_string_equal(failure->crash.root_cause, "java.lang.NullPointerException");
    assert_string_equal(failure->message, "no friend: 7");
    assert_string_equal(failure->crash.frame, APP ".Chat.send(Chat.java:42)");
    const char *title = failure->title;
    assert_string_equal(title, "NullPointerException at Chat.send(Chat.java:42)");
}

static void merges_java_crashes_across_builds(G_GNUC_UNUSED void **state)
{
    const char *trace =
        "a.Boom: item@1f\n at " APP ".Chat.lambda$send$0(Chat.java:42)\n at " APP ".Chat$1.run(C:3)";
    assert_true(merge(SPOOR_FAILURE_JAVA, trace,
                      "a.Wrapper\n at android.os.Looper.loop(L:1)\nCaused by: a.Boom: item@2e\n at " APP
                      ".Chat.lambda$send$4(Chat.java:57)\n at " APP
                      ".Chat$$ExternalSyntheticLambda2.run(D8:0)\n at " APP ".Chat$3.run(C:9)"));
    assert_false(merge(SPOOR_FAILURE_JAVA, trace,
                       "a.Bang\n at " APP ".Chat.lambda$send$0(C:1)\n at " APP ".Chat$1.run(C:3)"));
    assert_false(merge(SPOOR_FAILURE_JAVA, "a.Boom\n at " APP ".Step1.run(S:1)",
                       "a.Boom\n at " APP ".Step2.run(S:1)"));
    assert_false(
        merge(SPOOR_FAILURE_JAVA, "a.Boom\n at android.A.run(S:1)", "a.Boom\n at android.B.run(S:1)"));
}

#define TOMBSTONE(frames) \
    "signal 6 (SIGABRT), code -1\nAbort message: 'no memory'\nbacktrace:\n" \
    "  #00 pc 0000a1  /apex/lib64/libc.so (abort+164) (BuildId: 12ab)\n" frames

static void reads_and_merges_tombstones(G_GNUC_UNUSED void **state)
{
    const char *trace = TOMBSTONE(
        "  #01 pc 0000b2  /data/app/x-1/base.apk (offset 0x4000) (Pen::draw(int)+28) (BuildId: 3c)\n");
    g_autoptr(SpoorFinding) failure = spoor_failure_new(SPOOR_FAILURE_NATIVE, APP, NULL, trace);
    assert_string_equal(failure->crash.exception, "SIGABRT");
    assert_string_equal(failure->message, "no memory");
    assert_string_equal(failure->crash.frame, "Pen::draw(int)+28");
    assert_true(merge(SPOOR_FAILURE_NATIVE, trace,
                      TOMBSTONE("  #01 pc 0000ff  /data/app/x-2/libx.so (Pen::draw(int)+96)\n")));
    assert_false(merge(SPOOR_FAILURE_NATIVE, trace,
                       TOMBSTONE("  #01 pc 0000b2  /data/app/x-1/libx.so (Pen::fill()+28)\n")));

    g_autoptr(SpoorFinding) stripped = spoor_failure_new(
        SPOOR_FAILURE_NATIVE, APP, NULL, TOMBSTONE("  #01 pc 0000b2  /data/app/x-1/libx.so (BuildId: 3c)\n"));
    assert_string_equal(stripped->crash.frame, "libx.so+0xb2");
}

static void merges_an_anr_with_or_without_its_trace(G_GNUC_UNUSED void **state)
{
    const char *traced =
        "Reason: Input dispatching timed out (1a2b waited 5001ms)\n\n"
        "\"main\" prio=5 tid=1 Sleeping\n  | group=\"main\"\n  at java.lang.Thread.sleep(Native)\n"
        "  at " APP ".Main.load(Main.java:8)\n\n\"other\" prio=5\n  at " APP ".Other.run(O:1)\n";
    g_autoptr(SpoorFinding) failure = spoor_failure_new(SPOOR_FAILURE_ANR, APP, APP ".Main", traced);
    g_autoptr(SpoorFinding) elsewhere = spoor_failure_new(SPOOR_FAILURE_ANR, APP, APP ".Other", traced);
    assert_string_equal(failure->crash.frame, APP ".Main.load(Main.java:8)");
    assert_string_not_equal(failure->signature, elsewhere->signature);
    assert_true(merge(SPOOR_FAILURE_ANR, traced, "Reason: Input dispatching timed out (ffff waited 9000ms)"));
    assert_false(merge(SPOOR_FAILURE_ANR, traced, "Reason: executing service " APP "/.Sync"));
}

static void takes_any_text(G_GNUC_UNUSED void **state)
{
    static const char *const pieces[] = {
        "at ",  "Caused by: ", "Suppressed: ",    "\n",       "\t",        " ", "(", ")", ".",
        "\xff", ":",           "#00 pc 1 /data/", "Reason: ", "\"main\" ", APP};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 400; round++) {
        g_autoptr(GString) text = g_string_new("");
        for (int i = round % 40; i > 0; i--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autoptr(SpoorFinding) failure = spoor_failure_new(round % 4, APP, NULL, text->str);
        const char *title = failure->title;
        assert_true(g_utf8_validate(title, -1, NULL));
        assert_int_equal(strlen(failure->signature), 16);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_a_java_trace),
        cmocka_unit_test(merges_java_crashes_across_builds),
        cmocka_unit_test(reads_and_merges_tombstones),
        cmocka_unit_test(merges_an_anr_with_or_without_its_trace),
        cmocka_unit_test(takes_any_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
