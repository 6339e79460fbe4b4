/* What the library knows of each build of an app. A build is named as its runs name it: "8.1 (810)". */
#pragma once

#include "library/library.h"

/* In the order in which they were first run. Caller frees. */
char **spoor_library_builds(SpoorLibrary *library, const char *package, GError **error);

/* Whether `name` is that build's whole name, its version name or its version code. */
bool spoor_build_is_called(const char *build, const char *name);

/* Whether the build's activities are known, and this is not among them. */
bool spoor_library_build_lacks(SpoorLibrary *library, const char *package, const char *build,
                               const char *activity);

/* Whether a step of any run typed exactly this text. */
bool spoor_library_has_typed(SpoorLibrary *library, const char *text);

typedef struct {
    gint64 id;
    int scrolls; /* steps that scrolled it */
} SpoorBuildPage;

/* Of SpoorBuildPage, by id: the pages that runs of the build reached. */
GPtrArray *spoor_library_build_pages(SpoorLibrary *library, const char *package, const char *build,
                                     GError **error);

/* What one build has shown of one finding. */
typedef struct {
    int met;               /* by any run, replay or import */
    int attempts, matched; /* of the replays that sought it */
    int clean;             /* those attempts that followed its path to the end without it */
} SpoorBuildFinding;

SpoorBuildFinding spoor_library_build_finding(SpoorLibrary *library, gint64 finding, const char *build);

typedef struct {
    char *target, *health;
} SpoorBuildPath;

/* Of SpoorBuildPath, by target: the latest replay on the build of each path that seeks no finding. A path
 * that was removed is left out. */
GPtrArray *spoor_library_build_paths(SpoorLibrary *library, const char *package, const char *build,
                                     GError **error);

typedef struct {
    char *page;  /* where it was taken, or for a launch where it led */
    char *event; /* its line */
    int old_ms;  /* the mean */
    int new_ms;  /* the least */
} SpoorSlowStep;

/* Of SpoorSlowStep: those that always took twice as long as they used to, and a second more, with one driver.
 * Reads every step of both builds. */
GPtrArray *spoor_library_slow_steps(SpoorLibrary *library, const char *package, const char *old_build,
                                    const char *new_build, GError **error);
