/* Durations as people write them. Pure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* "90s", "2h", "1h30m" or "500ms" as milliseconds. A bare number is seconds. */
bool spoor_duration_parse(const char *text, gint64 *ms, GError **error);

/* "850 ms", "12 s", "3 min 20 s", "2 h 5 min". Caller frees. */
char *spoor_duration_format(gint64 ms);
