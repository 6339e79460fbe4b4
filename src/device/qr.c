#include "device/qr.h"

#include <math.h>
#include <png.h>
#include <qrencode.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

enum {
    QUIET_ZONE = 4,
    FINDER_MODULES = 7,
    TIMING_LINE = 6,
    SMALLEST_CODE = 21,
    LARGEST_CODE = 177,
    PNG_SIDE = 1024,
    MAX_IMAGE_BYTES = 32 << 20,
    MAX_IMAGE_SIDE = 8192,
};

static gsize bytes_for(int size)
{
    return sizeof(SpoorQr) + sizeof(bool) * size * size;
}

SpoorQr *spoor_qr_copy(const SpoorQr *qr)
{
    return qr != NULL ? g_memdup2(qr, bytes_for(qr->size)) : NULL;
}

static SpoorQr *qr_new(int modules)
{
    int size = modules + 2 * QUIET_ZONE;
    SpoorQr *qr = g_malloc0(bytes_for(size));
    qr->size = size;
    return qr;
}

static void set_module(SpoorQr *qr, int x, int y, bool dark)
{
    qr->dark[(y + QUIET_ZONE) * qr->size + x + QUIET_ZONE] = dark;
}

SpoorQr *spoor_qr_encode(const char *text, GError **error)
{
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M);
    if (code == NULL) {
        spoor_fail(error, SPOOR_ERROR_INPUT, "a QR code holds 1 to 2331 bytes, and this text has %zu",
                   strlen(text));
        return NULL;
    }
    SpoorQr *qr = qr_new(code->width);
    for (int i = 0; i < code->width * code->width; i++)
        set_module(qr, i % code->width, i / code->width, code->data[i] & 1);
    QRcode_free(code);
    return qr;
}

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
            Finder here = {x + across, y + down, width};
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
    Picture picture = {pixels, width, height, (darkest + lightest + 1) / 2};
    Finder corners[3] = {{0}};
    int modules = locate_finders(&picture, corners) ? count_modules(&picture, corners) : 0;
    if (modules == 0)
        return NULL;
    SpoorQr *qr = qr_new(modules);
    for (int i = 0; i < modules * modules; i++)
        set_module(qr, i % modules, i / modules,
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
    if (pixels == NULL) {
        spoor_fail(error, SPOOR_ERROR_INPUT, "%s is not a whole PNG image of at most %d pixels a side",
                   filename, MAX_IMAGE_SIDE);
        return NULL;
    }
    SpoorQr *qr = read_modules(pixels, (int)image.width, (int)image.height);
    if (qr == NULL)
        spoor_fail(error, SPOOR_ERROR_INPUT,
                   "%s shows no upright, dark-on-light QR code; crop it, or give the code's text instead",
                   filename);
    return qr;
}

GBytes *spoor_qr_to_png(const SpoorQr *qr, GError **error)
{
    int scale = PNG_SIDE / 2 / qr->size, side = scale * qr->size, margin = (PNG_SIDE - side) / 2;
    g_autofree guint8 *pixels = g_malloc(PNG_SIDE * PNG_SIDE);
    memset(pixels, G_MAXUINT8, PNG_SIDE * PNG_SIDE);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            if (qr->dark[y / scale * qr->size + x / scale])
                pixels[(margin + y) * PNG_SIDE + margin + x] = 0;
        }
    }
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = PNG_SIDE, .height = PNG_SIDE, .format = PNG_FORMAT_GRAY};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree guint8 *png = g_malloc(size);
    if (!png_image_write_to_memory(&image, png, &size, 0, pixels, 0, NULL)) {
        spoor_fail(error, SPOOR_ERROR_INPUT, "cannot make the QR code's image: %s", image.message);
        return NULL;
    }
    return g_bytes_new(png, size);
}

char **spoor_qr_to_lines(const SpoorQr *qr)
{
    static const char *const cells[] = {" ", "▀", "▄", "█"};
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (int y = 0; y < qr->size; y += 2) {
        g_autoptr(GString) line = g_string_new("");
        for (int x = 0; x < qr->size; x++) {
            bool lower = y + 1 < qr->size && qr->dark[(y + 1) * qr->size + x];
            g_string_append(line, cells[qr->dark[y * qr->size + x] + 2 * lower]);
        }
        g_strv_builder_add(lines, line->str);
    }
    return g_strv_builder_end(lines);
}
