#include "tests/support/check.h"

#include <glib/gstdio.h>
#include <png.h>

#include "base/error.h"
#include "device/qr.h"

static SpoorQr *read_back(const void *png, gsize size, GError **error)
{
    g_autofree char *name = NULL;
    g_close(g_file_open_tmp("qr-XXXXXX.png", &name, NULL), NULL);
    assert_true(g_file_set_contents(name, png, (gssize)size, NULL));
    SpoorQr *qr = spoor_qr_from_image(name, error);
    g_unlink(name);
    return qr;
}

static void assert_same_code(const SpoorQr *a, const SpoorQr *b)
{
    assert_non_null(b);
    assert_int_equal(a->size, b->size);
    assert_memory_equal(a->dark, b->dark, sizeof(bool) * a->size * a->size);
}

static void reads_its_own_images(G_GNUC_UNUSED void **state)
{
    for (gsize length = 1; length < 2000; length *= 5) {
        g_autofree char *text = g_strnfill(length, 'q');
        g_autofree SpoorQr *qr = spoor_qr_encode(text, NULL);
        g_autoptr(GBytes) png = spoor_qr_to_png(qr, NULL);
        g_autofree SpoorQr *read = read_back(g_bytes_get_data(png, NULL), g_bytes_get_size(png), NULL);
        assert_same_code(qr, read);
    }
}

static void reads_a_grey_code_at_an_odd_scale_under_a_title_bar(G_GNUC_UNUSED void **state)
{
    enum {
        WIDTH = 300,
        HEIGHT = 400,
        TOP = 90,
        BAR = 40
    };
    static guint8 pixels[WIDTH * HEIGHT], png[2 * WIDTH * HEIGHT];
    g_autofree SpoorQr *qr = spoor_qr_encode("weixin://add/你好", NULL);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = (int)(i % WIDTH / 6.4), row = i / WIDTH, y = (int)((row - TOP) / 6.4);
        bool dark = row < BAR || (row >= TOP && x < qr->size && y < qr->size && qr->dark[y * qr->size + x]);
        pixels[i] = dark ? 70 : 190;
    }
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = WIDTH, .height = HEIGHT, .format = PNG_FORMAT_GRAY};
    png_alloc_size_t size = sizeof png;
    assert_true(png_image_write_to_memory(&image, png, &size, 0, pixels, 0, NULL));
    g_autofree SpoorQr *read = read_back(png, size, NULL);
    assert_same_code(qr, read);
}

static void refuses_what_is_no_code(G_GNUC_UNUSED void **state)
{
    g_autoptr(GError) too_long = NULL;
    g_autofree char *text = g_strnfill(3000, 'q');
    assert_null(spoor_qr_encode(text, &too_long));
    assert_true(spoor_error_is(too_long, SPOOR_ERROR_INPUT));

    g_autoptr(GError) not_png = NULL;
    assert_null(read_back("GIF89a", 6, &not_png));
    assert_contains(not_png->message, "not a whole PNG");

    g_autoptr(GError) blank = NULL;
    g_autofree SpoorQr *white = g_malloc0(sizeof(SpoorQr) + 1);
    white->size = 1;
    g_autoptr(GBytes) png = spoor_qr_to_png(white, NULL);
    assert_null(read_back(g_bytes_get_data(png, NULL), g_bytes_get_size(png), &blank));
    assert_contains(blank->message, "no upright");
}

static void draws_two_modules_a_cell(G_GNUC_UNUSED void **state)
{
    g_autofree SpoorQr *qr = spoor_qr_encode("a", NULL);
    g_auto(GStrv) lines = spoor_qr_to_lines(qr);
    assert_int_equal(g_strv_length(lines), 15);
    assert_true(g_str_has_prefix(lines[2], "    █▀▀▀▀▀█ "));
    assert_int_equal(g_utf8_strlen(lines[14], -1), 29);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_its_own_images),
        cmocka_unit_test(reads_a_grey_code_at_an_odd_scale_under_a_title_bar),
        cmocka_unit_test(refuses_what_is_no_code),
        cmocka_unit_test(draws_two_modules_a_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
