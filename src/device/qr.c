#include "device/qr.h"

#include <png.h>
#include <qrencode.h>
#include <string.h>

#include "base/error.h"

enum {
    QUIET_ZONE = 4,
    PNG_SIDE = 1024,
};

static gsize bytes_for(int size)
{
    return sizeof(SpoorQr) + sizeof(bool) * size * size;
}

SpoorQr *spoor_qr_copy(const SpoorQr *qr)
{
    return qr != NULL ? g_memdup2(qr, bytes_for(qr->size)) : NULL;
}

SpoorQr *spoor_qr_new(int modules)
{
    int size = modules + 2 * QUIET_ZONE;
    SpoorQr *qr = g_malloc0(bytes_for(size));
    qr->size = size;
    return qr;
}

void spoor_qr_set_module(SpoorQr *qr, int x, int y, bool dark)
{
    qr->dark[(y + QUIET_ZONE) * qr->size + x + QUIET_ZONE] = dark;
}

SpoorQr *spoor_qr_encode(const char *text, GError **error)
{
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M);
    if (code == NULL)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "a QR code holds 1 to 2331 bytes, and this text has %zu", strlen(text));
    SpoorQr *qr = spoor_qr_new(code->width);
    for (int i = 0; i < code->width * code->width; i++)
        spoor_qr_set_module(qr, i % code->width, i / code->width, code->data[i] & 1);
    QRcode_free(code);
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
    if (!png_image_write_to_memory(&image, png, &size, 0, pixels, 0, NULL))
        return spoor_fail_null(error, SPOOR_ERROR_INPUT, "cannot make the QR code's image: %s",
                               image.message);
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
