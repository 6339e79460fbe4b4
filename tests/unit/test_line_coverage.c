#include "android/jacoco.h"
#include "base/error.h"
#include "report/diff.h"
#include "report/lines.h"
#include "tests/support/check.h"

#define BYTES(literal) g_bytes_new_static(literal, sizeof(literal) - 1)
#define HEADER "\x01\xc0\xc0\x10\x07"
#define SESSION(start, dump) "\x10\0\5spoor\0\0\0\0\0\0\0" start "\0\0\0\0\0\0\0" dump
#define CLASS(id, probes) "\x11\0\0\0\0\0\0\0" id "\0\3x/Y" probes
#define SIXTEEN_ZEROS "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
#define WIDE_CLASS CLASS("\2", "\x82\x01" SIXTEEN_ZEROS "\2") /* 130 probes, the last one hit */

static void merges_probes_by_class(G_GNUC_UNUSED void **state)
{
    g_autoptr(GBytes) a = BYTES(HEADER SESSION("\5", "\6") CLASS("\1", "\x0a\x01\x02") HEADER WIDE_CLASS);
    g_autoptr(GBytes) b = BYTES(HEADER SESSION("\3", "\4") CLASS("\1", "\x0a\x05\x00") "\x20");
    g_autoptr(GBytes) expected = BYTES(HEADER SESSION("\3", "\6") CLASS("\1", "\x0a\x05\x02") WIDE_CLASS);
    g_autoptr(GBytes) merged = spoor_jacoco_merge(a, b, NULL);
    assert_true(g_bytes_equal(merged, expected));
    g_autoptr(GBytes) again = spoor_jacoco_merge(merged, a, NULL);
    assert_true(g_bytes_equal(again, expected));

    SpoorJacocoCounts counts = {0};
    assert_true(spoor_jacoco_count(merged, &counts, NULL));
    assert_int_equal(counts.classes, 2);
    assert_int_equal(counts.probes_hit, 4);
}

static void assert_refused(GBytes *taken, const char *part)
{
    g_autoptr(GBytes) data = taken;
    g_autoptr(GError) error = NULL;
    assert_null(spoor_jacoco_merge(NULL, data, &error));
    assert_contains(error->message, part);
}

static void refuses_bad_data(G_GNUC_UNUSED void **state)
{
    assert_refused(BYTES("run-as: package not debuggable"), "not JaCoCo");
    assert_refused(BYTES("\x01\xc0\xc0\x10\x06"), "0.7.5");
    assert_refused(BYTES(HEADER "\x42"), "damaged");
    assert_refused(BYTES(HEADER CLASS("\1", "\xff\xff\xff\xff\x0f\1")), "cut short");
    assert_refused(BYTES(HEADER CLASS("\1", "\1\1") CLASS("\1", "\2\1")), "both 1 and 2 probes");
}

static void damaged_data_is_refused_or_merges_to_itself(G_GNUC_UNUSED void **state)
{
    static const char good[] = HEADER SESSION("\5", "\6") CLASS("\1", "\x0a\x01\x02") WIDE_CLASS;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int accepted = 0;
    for (int i = 0; i < 5000; i++) {
        int length = g_rand_boolean(random) ? (int)sizeof good - 1 : g_rand_int_range(random, 1, sizeof good);
        char *bytes = g_memdup2(good, length);
        bytes[g_rand_int_range(random, 0, length)] = (char)g_rand_int(random);
        g_autoptr(GBytes) data = g_bytes_new_take(bytes, length);
        g_autoptr(GBytes) once = spoor_jacoco_merge(data, NULL, NULL);
        g_autoptr(GBytes) twice = once != NULL ? spoor_jacoco_merge(once, data, NULL) : NULL;
        accepted += once != NULL;
        assert_true(once == NULL || g_bytes_equal(once, twice));
    }
    assert_in_range(accepted, 500, 4500);
}

static const char report[] =
    "<?xml version='1.0'?><!DOCTYPE report PUBLIC '-//JACOCO//DTD Report 1.1//EN' 'report.dtd'><report "
    "name='x'>"
    "<group name='app'><package name='com/x'><sourcefile name='Main.java'>"
    "<line nr='3' mi='0' ci='2'/><line nr='4' mi='1' ci='1'/><line nr='5' mi='3' ci='0'/><line nr='6' mi='3' "
    "ci='0'/>"
    "<line nr='9' mi='3' ci='0'/><counter type='LINE' missed='3' covered='2'/></sourcefile>"
    "<sourcefile name='Util.kt'><line nr='1' mi='0' ci='1'/></sourcefile></package>"
    "<package name='x'><sourcefile name='Main.java'><line nr='3' mi='1' "
    "ci='0'/></sourcefile></package></group>"
    "<counter type='LINE' missed='4' covered='3'/><counter type='METHOD' missed='9' covered='9'/></report>";

static const char diff[] =
    "Subject: a patch\n"
    "diff --git a/app/com/x/Main.java b/app/com/x/Main.java\n"
    "--- a/app/com/x/Main.java\n+++ b/app/com/x/Main.java\n"
    "@@ -2,3 +2,6 @@ class Main {\n\n context\n--- gone\n+four\n+++ five\n+six\n+// seven\n"
    "@@ -6,0 +9 @@\n+nine\n\\ No newline at end of file\n"
    "--- Util.kt\t2026-01-01\n+++ flat/Util.kt\t2026-01-02\n@@ -1 +1 @@\n-a\n+b\n"
    "--- /dev/null\n+++ \"b/test/\\303\\251/Main.java\"\n@@ -0,0 +1 @@\n+new\n"
    "--- a/Old.java\n+++ /dev/null\n@@ -1 +0,0 @@\n-old\n"
    "--- a/README\n+++ b/README\n@@ -0,0 +1 @@\n+words\n";

static void counts_changed_lines_alone(G_GNUC_UNUSED void **state)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) xml = BYTES(report);
    g_autoptr(SpoorLines) lines = spoor_lines_parse(xml, "r.xml", &error);
    g_autoptr(GPtrArray) files = spoor_diff_parse(diff, "d", &error);
    assert_no_error(error);
    assert_int_equal(lines->count.covered, 3);
    assert_int_equal(lines->count.total, 7);

    SpoorLineCount sum = {0};
    g_autoptr(GPtrArray) changed = spoor_lines_changed(lines, files, &sum);
    g_autoptr(GString) seen = g_string_new(NULL);
    for (guint i = 0; i < changed->len; i++) {
        const SpoorChangedLines *file = changed->pdata[i];
        g_string_append_printf(seen, "%s %d %d/%d [%s]\n", file->name, file->measured, file->count.covered,
                               file->count.total, file->missed);
    }
    assert_string_equal(
        seen->str, "app/com/x/Main.java 1 1/4 [5-6, 9]\nflat/Util.kt 1 1/1 []\ntest/é/Main.java 0 0/0 []\n");
    assert_int_equal(sum.covered, 2);
    assert_int_equal(sum.total, 5);
}

static void refuses_what_is_no_diff_or_report(G_GNUC_UNUSED void **state)
{
    static const char *const diffs[][2] = {{"hello\n", "not a unified diff"},
                                           {"+++ b/A.java\n@@ -1,2 +1,3 @@\n a\n", "cut short"},
                                           {"+++ b/A.java\n@@ -1 +1 @@\nword\n", "d:3:"},
                                           {"+++ b/A.java\n@@@ -1 -1 +1 @@@\n", "d:2:"}};
    for (gsize i = 0; i < G_N_ELEMENTS(diffs); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(spoor_diff_parse(diffs[i][0], "d", &error));
        assert_contains(error->message, diffs[i][1]);
    }
    g_autoptr(GPtrArray) nothing = spoor_diff_parse("\n", "d", NULL);
    assert_int_equal(nothing->len, 0);

    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) cut = g_bytes_new_static(report, sizeof report - 10);
    assert_null(spoor_lines_parse(cut, "r.xml", &error));
    assert_true(spoor_error_is(error, SPOOR_ERROR_INPUT));
    g_clear_error(&error);
    g_autoptr(GBytes) no_lines = BYTES("<report><counter type='METHOD' missed='1' covered='1'/></report>");
    assert_null(spoor_lines_parse(no_lines, "r.xml", &error));
    assert_true(spoor_error_is(error, SPOOR_ERROR_UNSUPPORTED));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merges_probes_by_class),
        cmocka_unit_test(refuses_bad_data),
        cmocka_unit_test(damaged_data_is_refused_or_merges_to_itself),
        cmocka_unit_test(counts_changed_lines_alone),
        cmocka_unit_test(refuses_what_is_no_diff_or_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
