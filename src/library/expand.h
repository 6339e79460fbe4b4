/* Replaces `include` steps by the steps that they stand for, for a path that must stand alone. Blocks. */
#pragma once

#include "library/library.h"
#include "path/path.h"

/* Appends copies to `events`: of `event`, or of all that it includes. Sets `foreign` if any path on the way
 * is. */
bool spoor_expand_event(SpoorLibrary *library, const SpoorEvent *event, GPtrArray *events, bool *foreign,
                        GError **error);

/* A copy without includes. Caller frees. */
SpoorPath *spoor_expand_path(SpoorLibrary *library, const SpoorPath *path, GError **error);
