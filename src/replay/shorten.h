/* The search behind shrinking: guessing shorter paths, and trying them. Blocks; the session's thread. */
#pragma once

#include "run/session.h"

typedef struct {
    SpoorPath *path; /* the shortest that was seen to end as it should, or NULL. Caller frees */
    int trials;
    bool out_of_time;
} SpoorShortening;

/* `path` starts with a launch and includes no other. An error ends the search, and the best path so far is
 * still returned. A budget `by_device` is on the device's clock, and cuts the first whole walk short too. */
SpoorShortening spoor_shorten(SpoorSession *session, const SpoorPath *path, const char *target,
                              gint64 budget_ms, bool by_device, GError **error);
