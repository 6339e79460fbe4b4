/* What replays have shown: the health of paths, and the rates and verified paths of findings. */
#pragma once

#include "library/library.h"
#include "path/path.h"

/* One measurement: a target replayed some number of times. Borrows all. */
typedef struct {
    const char *target, *package, *build;
    const char *signature; /* of the finding that was expected; nullable */
    const char *mode;      /* "settled", "timed" or "coordinates" */
    const char *health;
    int attempts, matched;
    int steps;          /* the length of the path that was measured */
    GHashTable *causes; /* a cause's name to its count, by GINT_TO_POINTER; nullable */
    int clean;          /* the attempts that came to the end with no finding */
} SpoorReplayRecord;

/* Sets a named path's health and, unless the mode is "coordinates", the rate of the finding that it expects.
 */
bool spoor_library_record_replay(SpoorLibrary *library, const SpoorReplayRecord *record, GError **error);

typedef struct {
    char *name;
    int count;
} SpoorCauseCount;

/* Of SpoorCauseCount: why replays of `package` (nullable) failed, the commonest first. */
GPtrArray *spoor_library_replay_causes(SpoorLibrary *library, const char *package, GError **error);

/* Makes `path`, which has just reproduced the finding, its verified path, unless that is shorter and still
 * works. */
bool spoor_library_verify_finding(SpoorLibrary *library, gint64 id, const SpoorPath *path, GError **error);
