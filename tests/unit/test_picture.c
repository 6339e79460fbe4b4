/* Screenshots: shrinking, painting over secrets, and the library's budget. */
#include "library/pictures.h"
#include "screen/picture.h"
#include "tests/support/check.h"
#include "tests/support/recorder.h"

/* Each byte is `value`, or noise if that is negative. */
static SpoorPicture *picture_of(int width, int height, int value)
{
    SpoorPicture *picture = g_atomic_rc_box_alloc(sizeof(SpoorPicture) + (gsize)width * height * 3);
    *picture = (SpoorPicture){width, height};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < width * height * 3; i++)
        picture->pixels[i] = (guint8)(value >= 0 ? value : g_rand_int_range(random, 0, 256));
    return picture;
}

static int green_at(const SpoorPicture *picture, int x, int y)
{
    return picture->pixels[(y * picture->width + x) * 3 + 1];
}

static SpoorScreen *screen_with(const char *nodes)
{
    g_autofree char *xml = g_strconcat("<hierarchy width='1000' height='2000'>", nodes, "</hierarchy>", NULL);
    return spoor_screen_parse(xml, -1, NULL, NULL);
}

static void a_png_is_read_whole_or_small_and_a_cut_one_not_at_all(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorPicture) noise = picture_of(31, 50, -1), grey = picture_of(31, 50, 200);
    g_autoptr(GBytes) noise_png = spoor_picture_to_png(noise), grey_png = spoor_picture_to_png(grey);
    g_autoptr(SpoorPicture) whole = spoor_picture_read(noise_png, 50),
                            small = spoor_picture_read(grey_png, 20);
    assert_memory_equal(whole, noise, sizeof(SpoorPicture) + 31 * 50 * 3);
    assert_true(small->width == 11 && small->height == 17);
    assert_int_equal(green_at(small, 10, 16), 200);
    for (gsize size = 0; size < g_bytes_get_size(noise_png) - 40; size += 97) {
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(noise_png, 0, size);
        assert_null(spoor_picture_read(cut, 50));
    }
}

static void even_noise_keeps_to_its_size(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorPicture) noise = picture_of(270, 480, -1);
    g_autoptr(GBytes) png = spoor_picture_to_small_png(noise, SPOOR_PICTURE_BYTES);
    g_autoptr(SpoorPicture) read = spoor_picture_read(png, 480);
    assert_true(g_bytes_get_size(png) <= SPOOR_PICTURE_BYTES && read->height >= 120);
}

static void what_shows_a_secret_is_painted_over(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) screen = screen_with("<node text='Your code: ••••' bounds='[100,200][500,400]'/>"
                                                "<node text='Welcome' bounds='[100,600][500,800]'/>");
    g_autoptr(SpoorPicture) picture = picture_of(100, 200, 255);
    spoor_picture_hide_secrets(picture, screen);
    spoor_picture_mark(picture, screen, screen->widgets[1].bounds);
    assert_true(green_at(picture, 10, 20) == 51 && green_at(picture, 49, 39) == 51);
    assert_true(green_at(picture, 30, 70) == 255 && green_at(picture, 30, 60) == 0);

    g_autoptr(SpoorScreen) toast = screen_with("<android.widget.Toast text='bad ••••'/>");
    g_autoptr(SpoorPicture) turned = picture_of(200, 100, 255);
    spoor_picture_hide_secrets(picture, toast);
    spoor_picture_hide_secrets(turned, screen);
    assert_true(green_at(picture, 99, 199) == 51 && green_at(turned, 199, 99) == 51);
}

static void only_black_counts_as_forbidden(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorPicture) picture = picture_of(50, 100, 0);
    picture->pixels[0] = 255; /* the status bar */
    assert_true(spoor_picture_is_dark(picture));
    picture->pixels[(50 * 50 + 25) * 3] = 9;
    assert_false(spoor_picture_is_dark(picture));
}

static void earlier_builds_go_first_and_notes_last(void **state)
{
    SpoorLibrary *library = ((TestShelf *)*state)->library;
    static const char *const kept[][2] = {
        {"note:a", "1"}, {"finding:b", "1"}, {"page:c", "1"}, {"page:d", "1"}, {"page:d", "2"}};
    static const gsize going[] = {3, 2, 4, 1, 0};
    g_autoptr(GBytes) png = g_bytes_new_static("0123456789", 10);
    for (gsize i = 0; i < G_N_ELEMENTS(kept); i++)
        assert_true(spoor_library_put_picture(library, "com.e", kept[i][0], kept[i][1], png, NULL));
    for (gsize gone = 0; gone < G_N_ELEMENTS(going); gone++) {
        assert_true(spoor_library_trim_pictures(library, 45 - (gint64)gone * 10, NULL));
        for (gsize i = 0; i < G_N_ELEMENTS(going); i++) {
            g_autoptr(GBytes) found =
                spoor_library_picture(library, "com.e", kept[going[i]][0], kept[going[i]][1]);
            assert_int_equal(found != NULL, i > gone);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_is_read_whole_or_small_and_a_cut_one_not_at_all),
        cmocka_unit_test(even_noise_keeps_to_its_size),
        cmocka_unit_test(what_shows_a_secret_is_painted_over),
        cmocka_unit_test(only_black_counts_as_forbidden),
        shelf_test(earlier_builds_go_first_and_notes_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
