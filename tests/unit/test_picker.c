/* Which photo is the one that was just put on the phone. */
#include "screen/picker.h"
#include "tests/support/check.h"
#include "tests/support/screens.h"

#define PHOTOS "com.android.providers.media.photopicker.PhotoPickerActivity"
#define PHOTO(time) \
    "  FrameLayout desc=\"Photo taken on " time "\" clickable\n    ImageView #icon_thumbnail\n"

static const char *chosen(const char *before, const char *now)
{
    g_autoptr(SpoorScreen) earlier = test_screen(PHOTOS, before);
    g_autoptr(SpoorScreen) screen = test_screen(PHOTOS, now);
    const SpoorWidget *widget = NULL;
    return spoor_picker_next(screen, earlier, "a.png", &widget) == SPOOR_PICKING_CHOOSE
               ? g_intern_string(widget->desc)
               : NULL;
}

static void chooses_only_a_photo_that_must_be_the_new_one(G_GNUC_UNUSED void **state)
{
    const char *old = "GridView\n" PHOTO("May 2") PHOTO("May 1");
    assert_string_equal(chosen(old, "GridView\n" PHOTO("May 9") PHOTO("May 2")), "Photo taken on May 9");
    assert_null(chosen(old, old));
    assert_null(chosen(old, "GridView\n" PHOTO("May 9") PHOTO("May 8") PHOTO("May 2")));
    assert_null(chosen(old, "GridView\n" PHOTO("May 2") PHOTO("May 1") PHOTO("April 30")));
    assert_null(chosen("GridView\n", "GridView\n" PHOTO("May 2")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(chooses_only_a_photo_that_must_be_the_new_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
