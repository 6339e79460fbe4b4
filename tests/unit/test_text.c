#include <glib/gstdio.h>
#include <unistd.h>

#include "base/blank.h"
#include "base/duration.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/text.h"
#include "screen/activity.h"
#include "tests/support/check.h"

static void assert_decodes(const char *bytes, gsize length, const char *expected, bool expect_replaced)
{
    bool replaced = false;
    g_autofree char *text = spoor_text_decode(bytes, length, &replaced);
    assert_string_equal(text, expected);
    assert_int_equal(replaced, expect_replaced);
}

static void marks_and_line_ends_are_read_as_people_save_them(void **state G_GNUC_UNUSED)
{
    assert_decodes("\xef\xbb\xbf"
                   "a\r\nb\r\r\nc\rd",
                   13, "a\nb\nc\rd", false);
    assert_decodes("\xff\xfe"
                   "a\0\r\0\n\0\x60\x4f",
                   10, "a\n你", false);
    assert_decodes("\xfe\xff\0a", 4, "a", false);
    assert_decodes("caf\xe9", 4, "caf\uFFFD", true);
    assert_decodes(NULL, 0, "", false);
}

static void writing_keeps_a_link_and_a_private_mode(void **state G_GNUC_UNUSED)
{
    g_autofree char *file = NULL;
    g_close(g_file_open_tmp("spoor-test-XXXXXX", &file, NULL), NULL);
    g_autofree char *link = g_strconcat(file, ".link", NULL);
    assert_int_equal(symlink(file, link), 0);
    assert_true(spoor_write_file(file, "first", -1, NULL) && spoor_write_file(link, "second", -1, NULL));
    g_autofree char *text = spoor_read_text(file, 100, NULL);
    GStatBuf status = {0};
    g_stat(file, &status);
    g_unlink(link);
    g_unlink(file);
    assert_string_equal(text, "second");
    assert_int_equal(status.st_mode & 0777, 0600);
}

static void nothing_printable_can_drive_a_terminal(void **state G_GNUC_UNUSED)
{
    g_autofree char *line = spoor_text_printable("a\x1b]0;x\x07\xc2\x9b\xe2\x80\xae\nb\xff");
    assert_string_equal(line, "a\uFFFD]0;x\uFFFD\uFFFD b\uFFFD");
}

static void a_short_secret_is_blanked_only_as_a_word(void **state G_GNUC_UNUSED)
{
    const char *const secrets[] = {"4821", "12", NULL};
    g_autofree char *blanked = spoor_text_blank("x4821y 12 123", secrets);
    assert_string_equal(blanked, "x••••y •••• 123");
    assert_null(spoor_text_blank("nothing", secrets));
}

static void durations_are_read_or_refused(void **state G_GNUC_UNUSED)
{
    gint64 ms = 0;
    assert_true(spoor_duration_parse("1h30m", &ms, NULL));
    assert_int_equal(ms, 5400000);
    assert_true(spoor_duration_parse("1.5 S", &ms, NULL));
    assert_int_equal(ms, 1500);
    const char *const bad[] = {"", "h", "-1s", "2 weeks", "1e99s", "nan"};
    for (gsize i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_false(spoor_duration_parse(bad[i], &ms, NULL));
}

static void an_activity_has_four_spellings(void **state G_GNUC_UNUSED)
{
    const char *const names[] = {"com.x/.ui.A", "com.x/com.x.ui.A", "com.x.ui.A", ".ui.A", ".A", "A"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        assert_true(spoor_activity_matches(names[i], "com.x.ui.A"));
        assert_false(spoor_activity_matches(names[i], "com.x.ui.BA"));
    }
}

/* Files hold these hashes. The value is FNV-1a of "a" and a zero byte. */
static void the_hash_is_frozen(void **state G_GNUC_UNUSED)
{
    assert_int_equal(spoor_hash_text(SPOOR_HASH_SEED, "a"), G_GUINT64_CONSTANT(0x089be207b544f1e4));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_and_line_ends_are_read_as_people_save_them),
        cmocka_unit_test(writing_keeps_a_link_and_a_private_mode),
        cmocka_unit_test(nothing_printable_can_drive_a_terminal),
        cmocka_unit_test(a_short_secret_is_blanked_only_as_a_word),
        cmocka_unit_test(durations_are_read_or_refused),
        cmocka_unit_test(an_activity_has_four_spellings),
        cmocka_unit_test(the_hash_is_frozen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
