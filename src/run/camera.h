/* Screenshots, with secrets painted over, and the small pictures that the library keeps. The session's
 * thread. */
#pragma once

#include "run/session.h"
#include "screen/picture.h"

enum {
    SPOOR_LEGIBLE_SIDE = 960 /* in pixels */
};

/* What the device shows now, with no side over `side`. The error says why there is none. Blocks. Caller
 * unrefs. */
SpoorPicture *spoor_camera_take(SpoorSession *session, int side, GError **error);

/* Takes one to be looked at closely, with `marked` framed unless it is empty, and keeps it under `subject`.
 * Blocks. */
bool spoor_camera_keep(SpoorSession *session, const char *subject, SpoorRect marked, GError **error);

/* The kept picture of the page that a recorded screen (nullable) belongs to, or NULL. Caller unrefs. */
GBytes *spoor_camera_page_picture(SpoorSession *session, SpoorScreen *screen);

/* The rest is private to this folder. Only camera.c writes the struct. */
typedef struct {
    GHashTable *subjects; /* those that have been seen to in this run */
    char *page;           /* the subject of the app's page that showed last; nullable */
    guint findings_read;
} SpoorCamera;

void spoor_camera_init(SpoorCamera *camera);
void spoor_camera_clear(SpoorCamera *camera);

/* Keeps a picture of the page that shows and of the findings since the last call, where the library lacks
 * one. Without `has_time`, it leaves the device alone. */
void spoor_camera_catch_up(SpoorCamera *camera, SpoorSession *session, bool has_time);
