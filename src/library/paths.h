/* Named paths, and how their replays went. */
#pragma once

#include "library/library.h"
#include "path/path.h"

/* Stores it under `path->name`. Unless `replace` is set, a name that is taken is an error; so is a path that
 * would come to include itself. Its health stays if its steps do. It can be undone. */
bool spoor_library_save_path(SpoorLibrary *library, const SpoorPath *path, bool replace, GError **error);
SpoorPath *spoor_library_path(SpoorLibrary *library, const char *name, GError **error);

bool spoor_library_has_path(SpoorLibrary *library, const char *name);

/* The name of a path with this `import_key` (nullable), or NULL. Caller frees. */
char *spoor_library_imported_path(SpoorLibrary *library, const char *import_key);

/* `wanted` if no path has that name, or else the first such of WANTED-2, WANTED-3, ... Caller frees. */
char *spoor_library_free_name(SpoorLibrary *library, const char *wanted);

/* Refused while another path includes it or a rule runs it. It can be undone. */
bool spoor_library_remove_path(SpoorLibrary *library, const char *name, GError **error);

/* The includes and stored rules that name it follow. It can be undone. */
bool spoor_library_rename_path(SpoorLibrary *library, const char *name, const char *new_name, GError **error);

/* Says what the open transaction does to paths, if it has done anything, for spoor_library_undo() to tell. */
void spoor_library_title_change(SpoorLibrary *library, const char *title);

/* Takes back the latest change to paths, with any rule that would be left with no path, and says what it was.
 * Caller frees. */
char *spoor_library_undo(SpoorLibrary *library, GError **error);

typedef struct {
    int paths, orders; /* how many were new here */
    GHashTable *names; /* from each path's own name to the one that it has here */
} SpoorAdoption;

void spoor_adoption_clear(SpoorAdoption *adoption);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorAdoption, spoor_adoption_clear)

/* Stores `paths` (of SpoorPath) and `orders` (of SpoorOrder) from elsewhere as foreign, all or nothing. If a
 * path's name is taken and a path here has the same steps, that one gains its tags; if none has, it becomes
 * NAME-2, NAME-3 or the like, and the includes and rules that came with it follow. `adoption` must be all
 * zero. */
bool spoor_library_adopt(SpoorLibrary *library, const GPtrArray *paths, const GPtrArray *orders,
                         SpoorAdoption *adoption, GError **error);

typedef enum {
    SPOOR_FROM_NAME,
    SPOOR_FROM_FILE,
    SPOOR_FROM_RUN,
    SPOOR_FROM_FINDING,
} SpoorTargetOrigin;

/* What a TARGET is: a path's name, a .path file, run:ID, run:ID:FIRST-LAST, finding:ID or crash:ID. A stored
 * name wins, and whether any other exists is not checked. */
SpoorTargetOrigin spoor_target_origin(SpoorLibrary *library, const char *target);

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
    bool foreign;
    char *health; /* "intact", "repaired", "diverged", "crashed" or "untried" */
} SpoorPathInfo;

/* Fields that are NULL do not count. */
typedef struct {
    const char *search; /* part of a name, app, tag or note */
    const char *tag, *package, *activity, *health, *build;
} SpoorPathFilter;

/* Of SpoorPathInfo, by name. `filter` is nullable. */
GPtrArray *spoor_library_paths(SpoorLibrary *library, const SpoorPathFilter *filter, GError **error);

/* One measurement: a target replayed some number of times. Borrows all. */
typedef struct {
    const char *target, *package, *build;
    const char *signature; /* of the finding that was expected; nullable */
    const char *mode;      /* "settled", "timed" or "coordinates" */
    const char *health;
    int attempts, matched;
    int steps;          /* the length of the path that was measured */
    GHashTable *causes; /* a cause's name to its count, by GINT_TO_POINTER; nullable */
} SpoorReplayRecord;

/* Sets a named path's health and, unless the mode is "coordinates", the rate of the finding that it expects.
 */
bool spoor_library_record_replay(SpoorLibrary *library, const SpoorReplayRecord *record, GError **error);

/* A cause's name to its count over all replays of `package` (nullable). Caller unrefs. */
GHashTable *spoor_library_replay_causes(SpoorLibrary *library, const char *package, GError **error);
