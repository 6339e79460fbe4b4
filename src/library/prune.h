/* Removing runs, and whatever only they used. */
#pragma once

#include "library/library.h"

typedef enum {
    SPOOR_RUN_SPARE,         /* nothing needs it */
    SPOOR_RUN_HOLDS_FINDING, /* it has the fewest steps that met some finding */
    SPOOR_RUN_LIVE,          /* it has not ended, and took a step within the last day */
} SpoorRunNeed;

SpoorRunNeed spoor_library_run_need(SpoorLibrary *library, gint64 run);

/* Removes those of `runs` (of gint64) that are spare, for good, and gives their space back. Paths, findings
 * and the edges of the app's graph keep their steps and screens. Not to be called within a transaction. */
bool spoor_library_prune(SpoorLibrary *library, const GArray *runs, GError **error);
