/* Finds the modules of a QR code in a picture, so that the code can be shown in a terminal. */
#include "device/qr.h"

#include <math.h>
#include <png.h>

#include "base/error.h"
#include "base/file.h"

enum {
    FINDER_MODULES = 7,
    TIMING_LINE = 6,
    SMALLEST_CODE = 21,
    LARGEST_CODE = 177,
    MAX_IMAGE_BYTES = 32 << 20,
    MAX_IMAGE_SIDE = 8192,
};

typedef struct {
    const guint8 *pixels;
    int width, height;
    int threshold;
} Picture;

/* The centre of one of the three corner squares, and its width. */
typedef struct {
    double x, y, width;
} Finder;

static bool is_dark(const Picture *picture, int x, int y)
{
    return x >= 0 && y >= 0 && x < picture->width && y < picture->height &&
           picture->pixels[(gsize)y * picture->width + x] < picture->threshold;
}

/* Walks out of a finder's core, over its light ring and its dark ring. Stores where each of the three ends.
 */
static void walk_rings(const Picture *picture, int x, int y, int dx, int dy, int ends[3])
{
    int distance = 0, limit = MAX(picture->width, picture->height);
    for (int ring = 0; ring < 3; ring++) {
        while (distance < limit && is_dark(picture, x + distance * dx, y + distance * dy) == (ring != 1))
            distance++;
        ends[ring] = distance;
    }
}

/* Whether the runs through this pixel are as 1:1:3:1:1. `shift` is how far along their centre lies. */
static bool crosses_finder(const Picture *picture, int x, int y, int dx, int dy, double *shift, double *width)
{
    int back[3], on[3];
    walk_rings(picture, x, y, -dx, -dy, back);
    walk_rings(picture, x, y, dx, dy, on);
    *width = back[2] + on[2] - 1;
    *shift = (on[2] - back[2] + 1) / 2.0;
    double module = *width / FINDER_MODULES;
    double runs[] = {back[2] - back[1], back[1] - back[0], (back[0] + on[0] - 1) / 3.0, on[1] - on[0],
                     on[2] - on[1]};
    for (guint i = 0; i < G_N_ELEMENTS(runs); i++) {
        if (fabs(runs[i] - module) > module / 2)
            return false;
    }
    return true;
}

/* Finds the top left, top right and bottom left finders: the outermost, since data can look like one. */
static bool locate_finders(const Picture *picture, Finder corners[3])
{
    bool found = false;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            double across = 0, down = 0, width = 0, height = 0;
            if (!is_dark(picture, x, y) || is_dark(picture, x - 1, y) ||
                !crosses_finder(picture, x, y, 1, 0, &across, &width) ||
                !crosses_finder(picture, x + (int)across, y, 0, 1, &down, &height) ||
                fabs(width - height) > width / FINDER_MODULES)
                continue;
            Finder here = {.x = x + across, .y = y + down, .width = width};
            if (!found || here.x + here.y < corners[0].x + corners[0].y)
                corners[0] = here;
            if (!found || here.x - here.y > corners[1].x - corners[1].y)
                corners[1] = here;
            if (!found || here.y - here.x > corners[2].y - corners[2].x)
                corners[2] = here;
            found = true;
        }
    }
    return found;
}

static bool sample(const Picture *picture, const Finder corners[3], int modules, int x, int y)
{
    double span = modules - FINDER_MODULES, centre = (FINDER_MODULES - 1) / 2.0;
    return is_dark(picture, (int)(corners[0].x + (x - centre) * (corners[1].x - corners[0].x) / span),
                   (int)(corners[0].y + (y - centre) * (corners[2].y - corners[0].y) / span));
}

/* The size at which the dotted line between the top finders alternates; 0 if there is none. */
static int count_modules(const Picture *picture, const Finder corners[3])
{
    double estimate = (corners[1].x - corners[0].x) / corners[0].width * FINDER_MODULES + FINDER_MODULES;
    for (int modules = SMALLEST_CODE; modules <= LARGEST_CODE; modules += 4) {
        bool fits = fabs(modules - estimate) < estimate / 6;
        for (int x = FINDER_MODULES; fits && x < modules - FINDER_MODULES; x++)
            fits = sample(picture, corners, modules, x, TIMING_LINE) == (x % 2 == 0);
        if (fits)
            return modules;
    }
    return 0;
}

static SpoorQr *read_modules(const guint8 *pixels, int width, int height)
{
    int darkest = G_MAXUINT8, lightest = 0;
    for (gsize i = 0; i < (gsize)width * height; i++) {
        darkest = MIN(darkest, pixels[i]);
        lightest = MAX(lightest, pixels[i]);
    }
    Picture picture = {
        .pixels = pixels, .width = width, .height = height, .threshold = (darkest + lightest + 1) / 2};
    Finder corners[3] = {{0}};
    int modules = locate_finders(&picture, corners) ? count_modules(&picture, corners) : 0;
    if (modules == 0)
        return NULL;
    SpoorQr *qr = spoor_qr_new(modules);
    for (int i = 0; i < modules * modules; i++)
        spoor_qr_set_module(qr, i % modules, i / modules,
                            sample(&picture, corners, modules, i % modules, i / modules));
    return qr;
}

SpoorQr *spoor_qr_from_image(const char *filename, GError **error)
{
    g_autoptr(GBytes) file = spoor_read_bytes(filename, MAX_IMAGE_BYTES, error);
    if (file == NULL)
        return NULL;
    png_image image = {.version = PNG_IMAGE_VERSION};
    g_autofree guint8 *pixels = NULL;
    if (png_image_begin_read_from_memory(&image, g_bytes_get_data(file, NULL), g_bytes_get_size(file)) &&
        MAX(image.width, image.height) <= MAX_IMAGE_SIDE) {
        static const png_color white = {255, 255, 255};
        image.format = PNG_FORMAT_GRAY;
        pixels = g_malloc(PNG_IMAGE_SIZE(image));
        if (!png_image_finish_read(&image, &white, pixels, 0, NULL))
            g_clear_pointer(&pixels, g_free);
    }
    png_image_free(&image);
    if (pixels == NULL)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "%s is not a whole PNG image of at most %d pixels a side", filename,
                               MAX_IMAGE_SIDE);
    SpoorQr *qr = read_modules(pixels, (int)image.width, (int)image.height);
    if (qr == NULL)
        spoor_fail(error, SPOOR_ERROR_INPUT,
                   "%s shows no upright, dark-on-light QR code; crop it, or give the code's text instead",
                   filename);
    return qr;
}
