/* Reads what Android prints of a crash, a hang or a silent death. Pure. */
#pragma once

#include "path/finding.h"

/* A fatal finding. `report` has no log prefixes: it is a Java trace from its exception line on, a tombstone,
 * an ANR's "Reason:" line and any trace, or what is known of a death. `activity` is nullable. */
SpoorFinding *spoor_failure_new(SpoorFailureKind kind, const char *process, const char *activity,
                                const char *report);

/* Whether a line is a frame of a Java or native stack. */
bool spoor_is_frame_line(const char *line);

/* The name of the crashed process without any ":suffix". Caller frees. */
char *spoor_failure_package(const SpoorFinding *failure);
