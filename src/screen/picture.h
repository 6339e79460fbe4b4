/* A screenshot as pixels: reading it small, painting on it, and packing it. No I/O. Once it has been handed
 * on it never changes, so any thread may hold a reference. */
#pragma once

#include "screen/screen.h"

typedef struct {
    int width, height;
    guint8 pixels[]; /* red, green and blue, row by row */
} SpoorPicture;

/* Shrunk by a whole factor until no side is over `side`. NULL if it is no PNG that can be read. */
SpoorPicture *spoor_picture_read(GBytes *png, int side);

/* A copy, shrunk in the same way. */
SpoorPicture *spoor_picture_shrink(const SpoorPicture *picture, int side);

/* Whether all but the system's bars is black, as Android gives a window that forbids screenshots. */
bool spoor_picture_is_dark(const SpoorPicture *picture);

/* Whether it has a password, a code or a blanked secret to show. */
bool spoor_screen_shows_secret(const SpoorScreen *screen);

/* These two paint where a picture of `screen` shows that, and a frame around `bounds`. */
void spoor_picture_hide_secrets(SpoorPicture *picture, const SpoorScreen *screen);
void spoor_picture_mark(SpoorPicture *picture, const SpoorScreen *screen, SpoorRect bounds);

/* Caller unrefs. The second has 256 colours, and shrinks the picture until it has at most that many bytes. */
GBytes *spoor_picture_to_png(const SpoorPicture *picture);
GBytes *spoor_picture_to_small_png(const SpoorPicture *picture, gsize most_bytes);

SpoorPicture *spoor_picture_ref(SpoorPicture *picture);
void spoor_picture_unref(SpoorPicture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorPicture, spoor_picture_unref)
