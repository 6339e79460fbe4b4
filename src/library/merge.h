/* Joining a library from another machine into this one. */
#pragma once

#include <gio/gio.h>

#include "library/paths.h"

/* What was new here. */
typedef struct {
    int runs, crashes;
    gint64 steps;
    SpoorAdoption adoption;
} SpoorMerged;

void spoor_merged_clear(SpoorMerged *merged);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorMerged, spoor_merged_clear)

/* Adds what `library` lacks of `source`, all of it foreign. It commits as it goes, so that runs being
 * recorded need not wait; a merge that was cut off is finished by the next. `merged` must be all zero. */
bool spoor_library_merge(SpoorLibrary *library, SpoorLibrary *source, SpoorMerged *merged,
                         GCancellable *cancel, GError **error);
