#include "report/picture.h"

#include <png.h>
#include <string.h>

#include "base/blank.h"
#include "screen/field.h"
#include "screen/widget.h"

enum {
    MOST_PIXELS = 1 << 25
};

static bool shows_secret(const SpoorWidget *widget)
{
    if (spoor_widget_is_editable(widget) && spoor_field_is_secret(widget))
        return strcmp(widget->text, widget->hint) != 0;
    const char *texts[] = {widget->text, widget->desc, widget->hint};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        if (strstr(texts[i], SPOOR_BLANK) != NULL)
            return true;
    return false;
}

void spoor_picture_find_secrets(const SpoorScreen *screen, GArray *areas)
{
    /* A toast has no bounds in the tree, and a keyboard may show the last key or suggest the text. */
    SpoorRect whole = {.right = screen->width, .bottom = screen->height};
    SpoorRect keyboard = {.top = screen->height / 2, .right = screen->width, .bottom = screen->height};
    for (int i = 0; i < screen->count; i++) {
        const SpoorWidget *widget = &screen->widgets[i];
        if (!shows_secret(widget))
            continue;
        g_array_append_vals(areas, spoor_rect_is_empty(widget->bounds) ? &whole : &widget->bounds, 1);
        if (widget == spoor_screen_focused_field(screen) && !(widget->flags & SPOOR_WIDGET_PASSWORD))
            g_array_append_val(areas, keyboard);
    }
}

/* `side` is the picture's, and `screen_side` the screen's. */
static gsize scale(int position, gsize side, int screen_side, bool round_up)
{
    gsize divisor = (gsize)MAX(screen_side, 1);
    return MIN(((gsize)MAX(position, 0) * side + (round_up ? divisor - 1 : 0)) / divisor, side);
}

GBytes *spoor_picture_paint(GBytes *png, const SpoorScreen *screen, const GArray *areas)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, g_bytes_get_data(png, NULL), g_bytes_get_size(png)))
        return NULL;
    gsize width = image.width, height = image.height;
    image.format = PNG_FORMAT_RGB;
    g_autofree guint8 *pixels = width * height <= MOST_PIXELS ? g_malloc0(width * height * 3) : NULL;
    if (pixels == NULL || !png_image_finish_read(&image, NULL, pixels, 0, NULL)) {
        png_image_free(&image);
        return NULL;
    }
    for (guint i = 0; i < areas->len; i++) {
        SpoorRect area = g_array_index(areas, SpoorRect, i);
        gsize left = scale(area.left, width, screen->width, false);
        gsize right = scale(area.right, width, screen->width, true);
        gsize bottom = scale(area.bottom, height, screen->height, true);
        for (gsize y = scale(area.top, height, screen->height, false); y < bottom && left < right; y++)
            memset(pixels + (y * width + left) * 3, 0, (right - left) * 3);
    }
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree guint8 *painted = g_malloc(size);
    return png_image_write_to_memory(&image, painted, &size, 0, pixels, 0, NULL) ? g_bytes_new(painted, size)
                                                                                 : NULL;
}
