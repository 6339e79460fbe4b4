/* Named paths, and how their replays went. */
#pragma once

#include "library/library.h"
#include "path/path.h"

/* Stores it under `path->name`. Unless `replace` is set, a name that is taken is an error. It can be undone.
 */
bool spoor_library_save_path(SpoorLibrary *library, const SpoorPath *path, bool replace, GError **error);
SpoorPath *spoor_library_path(SpoorLibrary *library, const char *name, GError **error);

/* A TARGET: a path's name, a .path file (which is foreign), run:ID, run:ID:FIRST-LAST or crash:ID. A crash
 * gives its shortest verified path, or else the run up to its earliest occurrence. `name` is set to the
 * target if it has none. */
SpoorPath *spoor_library_target(SpoorLibrary *library, const char *target, GError **error);

/* The tester has agreed that this stored path may use secrets and senders and clear data; it is foreign no
 * more. */
bool spoor_library_trust_path(SpoorLibrary *library, const char *name, GError **error);

typedef struct {
    char *name, *package, *note;
    char **tags;
    int steps;
    gint64 changed;  /* Unix seconds */
    gint64 replayed; /* Unix seconds; 0 if never */
    char *build;     /* of the last replay; nullable */
    char *health;    /* "intact", "repaired", "diverged", "crashed" or "untried" */
} SpoorPathInfo;

/* Fields that are NULL do not count. */
typedef struct {
    const char *search; /* part of a name, tag or note */
    const char *tag, *package, *activity, *health, *build;
} SpoorPathFilter;

/* Of SpoorPathInfo, by name. `filter` is nullable. */
GPtrArray *spoor_library_paths(SpoorLibrary *library, const SpoorPathFilter *filter, GError **error);

/* One measurement: a target replayed some number of times. Borrows all. */
typedef struct {
    const char *target, *package, *build;
    const char *crash_signature; /* of the failure that was expected; nullable */
    const char *mode;            /* "settled", "timed" or "coordinates" */
    const char *health;
    int attempts, matched;
    int steps;          /* the length of the path that was measured */
    GHashTable *causes; /* a cause's name to its count, by GINT_TO_POINTER; nullable */
} SpoorReplayRecord;

/* Sets a named path's health and, unless the mode is "coordinates", the rate of the crash that it expects. */
bool spoor_library_record_replay(SpoorLibrary *library, const SpoorReplayRecord *record, GError **error);

/* A cause's name to its count over all replays of `package` (nullable). Caller unrefs. */
GHashTable *spoor_library_replay_causes(SpoorLibrary *library, const char *package, GError **error);
