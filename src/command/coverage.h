/* Collects an instrumented app's JaCoCo data into the run, since a stop, a wipe or a crash would lose it. The
 * calls block, and do nothing unless the session's options name a source. */
#pragma once

#include "run/session.h"

typedef struct {
    SpoorSession *session;
    gint64 collected_ms; /* when it last tried; 0 for never */
} SpoorCoverageCollector;

void spoor_coverage_collect(SpoorCoverageCollector *collector);

/* Collects if the app is in front, and the last time was long ago. */
void spoor_coverage_collect_if_due(SpoorCoverageCollector *collector);
