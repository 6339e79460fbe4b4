/* Turns the output of getevent into strokes. Pure; one thread at a time. */
#pragma once

#include "android/touch.h"

typedef struct SpoorGetevent SpoorGetevent;

/* `inputs` is what `getevent -p` printed. NULL if it lists no touch screen. */
SpoorGetevent *spoor_getevent_new(const char *inputs);

/* Takes a line of `getevent -t`, which arrived at `now_ms`. */
void spoor_getevent_feed(SpoorGetevent *reader, const char *line, gint64 now_ms);

/* The finished strokes since the last call, placed on a display of this size as it is rotated; an array of
 * SpoorTouch that the caller unrefs. */
GArray *spoor_getevent_take(SpoorGetevent *reader, int width, int height, int rotation);

void spoor_getevent_free(SpoorGetevent *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorGetevent, spoor_getevent_free)
