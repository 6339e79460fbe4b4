#include "screen/picture.h"

#include <png.h>
#include <string.h>

#include "base/blank.h"
#include "screen/field.h"
#include "screen/widget.h"

enum {
    LONGEST_SIDE = 8192,
    GREYS = 40, /* after a cube of 6 by 6 by 6 colours; most of a screen is grey or nearly so */
    NEARLY_GREY = 20,
};

/* Takes rows one at a time, so that a large picture is never held whole. */
typedef struct {
    SpoorPicture *result;
    int width, height, factor, rows_taken;
    guint32 *sums; /* of the result's row that is being made */
    guint8 *row;   /* room for one of the source */
} Shrinker;

static void shrinker_start(Shrinker *shrinker, int width, int height, int side)
{
    int factor = (MAX(width, height) - 1) / side + 1;
    int new_width = (width - 1) / factor + 1, new_height = (height - 1) / factor + 1;
    *shrinker = (Shrinker){
        .result = g_atomic_rc_box_alloc0(sizeof(SpoorPicture) + (gsize)new_width * new_height * 3),
        .width = width,
        .height = height,
        .factor = factor,
        .sums = g_new0(guint32, (gsize)new_width * 3),
        .row = g_malloc((gsize)width * 3),
    };
    shrinker->result->width = new_width;
    shrinker->result->height = new_height;
}

static void shrinker_take(Shrinker *shrinker, const guint8 *row)
{
    int factor = shrinker->factor, y = shrinker->rows_taken++;
    guint32 *sum = shrinker->sums;
    for (int x = 0; x < shrinker->width; sum += 3)
        for (int end = MIN(x + factor, shrinker->width); x < end; x++, row += 3)
            for (int channel = 0; channel < 3; channel++)
                sum[channel] += row[channel];
    if ((y + 1) % factor != 0 && y + 1 < shrinker->height)
        return;
    int length = shrinker->result->width * 3;
    guint8 *out = shrinker->result->pixels + (gsize)(y / factor) * length;
    for (int i = 0; i < length; i++) {
        out[i] = (guint8)(shrinker->sums[i] /
                          (guint32)((y % factor + 1) * MIN(factor, shrinker->width - i / 3 * factor)));
        shrinker->sums[i] = 0;
    }
}

/* NULL unless it has had all rows. */
static SpoorPicture *shrinker_finish(Shrinker *shrinker)
{
    g_free(shrinker->sums);
    g_free(shrinker->row);
    if (shrinker->rows_taken < shrinker->height)
        g_clear_pointer(&shrinker->result, spoor_picture_unref);
    return shrinker->result;
}

SpoorPicture *spoor_picture_shrink(const SpoorPicture *picture, int side)
{
    Shrinker shrinker;
    shrinker_start(&shrinker, picture->width, picture->height, side);
    for (int y = 0; y < picture->height; y++)
        shrinker_take(&shrinker, picture->pixels + (gsize)y * picture->width * 3);
    return shrinker_finish(&shrinker);
}

typedef struct {
    const guint8 *at;
    gsize left;
} Source;

static void read_bytes(png_structp png, png_bytep into, size_t length)
{
    Source *source = png_get_io_ptr(png);
    if (length > source->left)
        png_longjmp(png, 1);
    memcpy(into, source->at, length);
    source->at += length;
    source->left -= length;
}

static void give_up(png_structp png, png_const_charp message G_GNUC_UNUSED)
{
    png_longjmp(png, 1);
}

static void ignore(png_structp png G_GNUC_UNUSED, png_const_charp message G_GNUC_UNUSED)
{
}

static void read_rows(png_structp png, png_infop info, int side, Shrinker *shrinker)
{
    if (setjmp(png_jmpbuf(png)) != 0)
        return;
    png_set_user_limits(png, LONGEST_SIDE, LONGEST_SIDE);
    png_read_info(png, info);
    if (png_get_interlace_type(png, info) != PNG_INTERLACE_NONE)
        return;
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_strip_alpha(png);
    png_set_gray_to_rgb(png);
    png_read_update_info(png, info);
    shrinker_start(shrinker, (int)png_get_image_width(png, info), (int)png_get_image_height(png, info), side);
    while (shrinker->rows_taken < shrinker->height) {
        png_read_row(png, shrinker->row, NULL);
        shrinker_take(shrinker, shrinker->row);
    }
}

SpoorPicture *spoor_picture_read(GBytes *png, int side)
{
    Source source = {g_bytes_get_data(png, NULL), g_bytes_get_size(png)};
    png_structp reader = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, ignore);
    png_infop info = png_create_info_struct(reader);
    png_set_read_fn(reader, &source, read_bytes);
    Shrinker shrinker = {0};
    read_rows(reader, info, side, &shrinker);
    png_destroy_read_struct(&reader, &info, NULL);
    return shrinker_finish(&shrinker);
}

bool spoor_picture_is_dark(const SpoorPicture *picture)
{
    int margin_x = picture->width / 10, margin_y = picture->height / 10;
    for (int y = margin_y; y < picture->height - margin_y; y++)
        for (int i = margin_x * 3; i < (picture->width - margin_x) * 3; i++)
            if (picture->pixels[(gsize)y * picture->width * 3 + i] != 0)
                return false;
    return true;
}

static void fill(SpoorPicture *picture, SpoorRect area, const guint8 colour[3])
{
    for (int y = MAX(area.top, 0); y < MIN(area.bottom, picture->height); y++)
        for (int x = MAX(area.left, 0); x < MIN(area.right, picture->width); x++)
            memcpy(picture->pixels + ((gsize)y * picture->width + x) * 3, colour, 3);
}

static int scale(int position, int side, int screen_side)
{
    return (int)((gint64)CLAMP(position, 0, screen_side) * side / MAX(screen_side, 1));
}

/* With a margin for the rounding of both this and the shrinking. */
static SpoorRect pixels_of(const SpoorPicture *picture, const SpoorScreen *screen, SpoorRect bounds)
{
    return (SpoorRect){MAX(scale(bounds.left, picture->width, screen->width) - 1, 0),
                       MAX(scale(bounds.top, picture->height, screen->height) - 1, 0),
                       MIN(scale(bounds.right, picture->width, screen->width) + 2, picture->width),
                       MIN(scale(bounds.bottom, picture->height, screen->height) + 2, picture->height)};
}

static bool shows_secret(const SpoorWidget *widget)
{
    if (spoor_widget_is_editable(widget) && spoor_field_is_secret(widget))
        return *widget->text != '\0' && strcmp(widget->text, widget->hint) != 0;
    const char *texts[] = {widget->text, widget->desc, widget->hint};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        if (strstr(texts[i], SPOOR_BLANK) != NULL)
            return true;
    return false;
}

bool spoor_screen_shows_secret(const SpoorScreen *screen)
{
    for (int i = 0; i < screen->count; i++)
        if (shows_secret(&screen->widgets[i]))
            return true;
    return false;
}

void spoor_picture_hide_secrets(SpoorPicture *picture, const SpoorScreen *screen)
{
    static const guint8 slate[3] = {51, 51, 51};
    bool has_turned = (picture->width > picture->height) != (screen->width > screen->height);
    SpoorRect whole = {.right = picture->width, .bottom = picture->height};
    SpoorRect keyboard = {.top = picture->height / 2, .right = picture->width, .bottom = picture->height};
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        if (!shows_secret(widget))
            continue;
        /* A toast has no bounds in the tree, and a keyboard may show the last key or suggest the text. */
        bool is_anywhere = has_turned || spoor_rect_is_empty(widget->bounds);
        fill(picture, is_anywhere ? whole : pixels_of(picture, screen, widget->bounds), slate);
        if (widget == spoor_screen_focused_field(screen))
            fill(picture, keyboard, slate);
    }
}

void spoor_picture_mark(SpoorPicture *picture, const SpoorScreen *screen, SpoorRect bounds)
{
    static const guint8 red[3] = {255, 0, 0};
    if (spoor_rect_is_empty(bounds))
        return;
    SpoorRect box = pixels_of(picture, screen, bounds);
    int line = MAX(picture->width, picture->height) / 200 + 1;
    fill(picture, (SpoorRect){box.left, box.top, box.right, box.top + line}, red);
    fill(picture, (SpoorRect){box.left, box.bottom - line, box.right, box.bottom}, red);
    fill(picture, (SpoorRect){box.left, box.top, box.left + line, box.bottom}, red);
    fill(picture, (SpoorRect){box.right - line, box.top, box.right, box.bottom}, red);
}

/* With a `palette` (nullable), `pixels` has one byte for each. */
static GBytes *encode(const SpoorPicture *picture, const guint8 *pixels, const guint8 *palette)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)picture->width,
        .height = (png_uint_32)picture->height,
        .format = palette != NULL ? PNG_FORMAT_RGB_COLORMAP : PNG_FORMAT_RGB,
        .colormap_entries = palette != NULL ? 256 : 0,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    guint8 *png = g_malloc(size);
    bool written = png_image_write_to_memory(&image, png, &size, 0, pixels, 0, palette);
    return g_bytes_new_take(g_realloc(png, written ? size : 0), written ? size : 0);
}

GBytes *spoor_picture_to_png(const SpoorPicture *picture)
{
    return encode(picture, picture->pixels, NULL);
}

static guint8 palette_index(const guint8 *rgb)
{
    int low = MIN(MIN(rgb[0], rgb[1]), rgb[2]), high = MAX(MAX(rgb[0], rgb[1]), rgb[2]);
    if (high - low < NEARLY_GREY)
        return (guint8)(216 + ((low + high) * (GREYS - 1) + 255) / 510);
    return (guint8)((rgb[0] + 25) / 51 * 36 + (rgb[1] + 25) / 51 * 6 + (rgb[2] + 25) / 51);
}

static GBytes *encode_with_palette(const SpoorPicture *picture)
{
    static const int strides[] = {36, 6, 1};
    guint8 palette[256 * 3];
    for (int i = 0; i < 256 * 3; i++)
        palette[i] =
            (guint8)(i / 3 < 216 ? i / 3 / strides[i % 3] % 6 * 51 : (i / 3 - 216) * 255 / (GREYS - 1));
    gsize count = (gsize)picture->width * picture->height;
    g_autofree guint8 *indexes = g_malloc(count);
    for (gsize i = 0; i < count; i++)
        indexes[i] = palette_index(picture->pixels + i * 3);
    return encode(picture, indexes, palette);
}

GBytes *spoor_picture_to_small_png(const SpoorPicture *picture, gsize most_bytes)
{
    GBytes *png = encode_with_palette(picture);
    for (int side = MAX(picture->width, picture->height); g_bytes_get_size(png) > most_bytes && side > 1;) {
        g_autoptr(SpoorPicture) smaller = spoor_picture_shrink(picture, side - 1);
        side = MAX(smaller->width, smaller->height);
        g_bytes_unref(png);
        png = encode_with_palette(smaller);
    }
    return png;
}

SpoorPicture *spoor_picture_ref(SpoorPicture *picture)
{
    return g_atomic_rc_box_acquire(picture);
}

void spoor_picture_unref(SpoorPicture *picture)
{
    g_atomic_rc_box_release(picture);
}
