/* QR codes, for a camera, a gallery or a terminal. Any thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A square of modules with its quiet zone. */
typedef struct {
    int size;
    bool dark[]; /* row by row */
} SpoorQr;

/* Caller frees each with g_free(). */
SpoorQr *spoor_qr_encode(const char *text, GError **error);

/* A white code of `modules` a side. Both leave the quiet zone out of their counts. */
SpoorQr *spoor_qr_new(int modules);
void spoor_qr_set_module(SpoorQr *qr, int x, int y, bool dark);

/* NULL gives NULL. */
SpoorQr *spoor_qr_copy(const SpoorQr *qr);

/* Reads the modules of the upright code in a PNG file. Blocks. */
SpoorQr *spoor_qr_from_image(const char *filename, GError **error);

/* A small code on a wide white margin, since emulator cameras crop off-centre. */
GBytes *spoor_qr_to_png(const SpoorQr *qr, GError **error);

/* Lines of half-block characters, two modules a cell, to be shown in black on white. Caller frees. */
char **spoor_qr_to_lines(const SpoorQr *qr);
