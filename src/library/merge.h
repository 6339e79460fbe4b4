/* Joining a library from another machine into this one. */
#pragma once

#include <gio/gio.h>

#include "library/paths.h"

/* What was new here. */
typedef struct {
    int runs, findings, crashes;
    int known; /* findings that got that mark */
    gint64 steps;
    GPtrArray *paths; /* of SpoorPath: all of the source's, for `adoption` */
    SpoorAdoption adoption;
} SpoorMerged;

void spoor_merged_clear(SpoorMerged *merged);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorMerged, spoor_merged_clear)

/* Adds what `library` lacks of `source`, all of it foreign, but nothing that the tester has removed. It
 * commits as it goes, so that runs being recorded need not wait; a merge that was cut off is finished by the
 * next. `merged` must be all zero. */
bool spoor_library_merge(SpoorLibrary *library, SpoorLibrary *source, SpoorMerged *merged,
                         GCancellable *cancel, GError **error);
