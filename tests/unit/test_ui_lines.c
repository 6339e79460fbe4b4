/* Styled lines keep their text, their width and their harmlessness, whatever an app puts in them. */
#include "tests/support/check.h"

#include <locale.h>

#include "tui/term/input.h"
#include "tui/term/line.h"

static char *random_text(GRand *random)
{
    static const char *const pieces[] = {"a",
                                         "word",
                                         " ",
                                         "  ",
                                         "你",
                                         "好",
                                         "😀",
                                         "e\xcc\x81",
                                         "\033[2J",
                                         "\n",
                                         "\xff",
                                         "%s",
                                         "a.very.long.class.Name",
                                         "\xe2\x80\x8d",
                                         "\xe2\x80\xae",
                                         "\x03"};
    GString *text = g_string_new(NULL);
    for (int count = g_rand_int_range(random, 0, 30); count > 0; count--)
        g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    return g_string_free(text, FALSE);
}

static void append_without_spaces(GString *out, const char *line)
{
    g_autofree char *plain = spoor_line_plain(line);
    g_string_append(out, plain);
    g_string_replace(out, " ", "", 0);
}

static void wrapping_fits_and_loses_nothing(G_GNUC_UNUSED void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 2000; round++) {
        g_autofree char *lead = random_text(random);
        g_autofree char *text = random_text(random);
        g_autoptr(GString) line = g_string_new(NULL);
        spoor_line_add(line, SPOOR_STYLE_KEY, "%s", lead);
        spoor_line_hang(line);
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s", text);
        g_autoptr(GString) whole = g_string_new(NULL);
        append_without_spaces(whole, line->str);

        int width = g_rand_int_range(random, 4, 40);
        g_autoptr(GPtrArray) lines = spoor_lines_new();
        spoor_lines_take(lines, line);
        g_autoptr(GPtrArray) rows = spoor_lines_wrap(lines, width);
        g_autoptr(GString) joined = g_string_new(NULL);
        for (guint i = 0; i < rows->len; i++) {
            assert_true(spoor_line_width(rows->pdata[i]) <= width);
            assert_true(g_utf8_validate(rows->pdata[i], -1, NULL));
            append_without_spaces(joined, rows->pdata[i]);
        }
        assert_string_equal(joined->str, whole->str);
    }
}

static void cells_and_skips_are_exact(G_GNUC_UNUSED void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 2000; round++) {
        g_autofree char *text = random_text(random);
        int width = g_rand_int_range(random, 1, 40), skipped = g_rand_int_range(random, 0, width);
        g_autoptr(GString) line = g_string_new(NULL);
        spoor_line_add_cell(line, SPOOR_STYLE_PLAIN, width, text);
        assert_null(strchr(line->str, '\033'));
        assert_int_equal(spoor_line_width(line->str), width + 2);
        g_autofree char *rest = spoor_line_skip(line->str, skipped);
        assert_int_equal(spoor_line_width(rest), width + 2 - skipped);
    }
}

static void keys_have_one_name_however_written(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {{"x", "x"},
                                           {"X", "X"},
                                           {"é", "é"},
                                           {" ", "Space"},
                                           {"enter", "Enter"},
                                           {"PGDN", "PgDn"},
                                           {"f12", "F12"},
                                           {"^T", "Ctrl-t"},
                                           {"C-t", "Ctrl-t"},
                                           {"M-X", "Alt-x"},
                                           {"F13", "refused"},
                                           {"Ctrl-c", "refused"},
                                           {"Ctrl-z", "refused"},
                                           {"Ctrl-m", "refused"},
                                           {"", "refused"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = spoor_input_key_name(cases[i][0]);
        assert_string_equal(name != NULL ? name : "refused", cases[i][1]);
    }
}

int main(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrapping_fits_and_loses_nothing),
        cmocka_unit_test(cells_and_skips_are_exact),
        cmocka_unit_test(keys_have_one_name_however_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
