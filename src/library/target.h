/* What a TARGET stands for: a stored path, a file, a part of a run, or the way to a finding. */
#pragma once

#include "library/library.h"
#include "path/path.h"

typedef enum {
    SPOOR_FROM_NAME,
    SPOOR_FROM_FILE,
    SPOOR_FROM_RUN,
    SPOOR_FROM_FINDING,
} SpoorTargetOrigin;

/* What a TARGET is: a path's name, a .path file, run:ID, run:ID:FIRST-LAST, finding:ID or crash:ID. A stored
 * name wins, and whether any other exists is not checked. */
SpoorTargetOrigin spoor_target_origin(SpoorLibrary *library, const char *target);

/* A finding's shortest verified path, or else the fewest steps that a run took to it since the app was reset.
 */
SpoorPath *spoor_library_finding_path(SpoorLibrary *library, gint64 id, GError **error);

/* A file's path is foreign, and a finding's is that of spoor_library_finding_path(). `name` is set to the
 * target if it has none. */
SpoorPath *spoor_library_target(SpoorLibrary *library, const char *target, GError **error);

/* The same, but a whole run that does not end in a failure ends with its first, if it had any. */
SpoorPath *spoor_library_target_to_failure(SpoorLibrary *library, const char *target, GError **error);

/* Whether `text` is `prefix`, in any case, and then a whole number, as in "run:" and 12. */
bool spoor_prefixed_number(const char *text, const char *prefix, gint64 *number);

/* Whether `text` is finding:ID or crash:ID, which name the same ids. */
bool spoor_target_finding_id(const char *text, gint64 *id);

/* Reads N, FIRST-LAST, FIRST- (up to `count`) or -LAST. Whether those steps exist is not checked. */
bool spoor_range_parse(const char *text, int count, int *first, int *last);

/* These two replace `include` steps by the steps that they stand for, for a path that must stand alone. The
 * first appends copies to `events`: of `event`, a step of `package`, or of all that it includes. Sets
 * `foreign` if any path on the way is. */
bool spoor_expand_event(SpoorLibrary *library, const char *package, const SpoorEvent *event,
                        GPtrArray *events, bool *foreign, GError **error);

SpoorPath *spoor_expand_path(SpoorLibrary *library, const SpoorPath *path, GError **error);
