/* Named paths: saving, renaming, removing and listing them, undo, and taking in those from elsewhere.
 *
 * Each app has names of its own. A `name` that looks a path up may be PACKAGE/NAME. A bare one means the path
 * of the app at hand (that of the session, or of the path that includes it), or else the only path of that
 * name. */
#pragma once

#include "library/library.h"
#include "path/path.h"

/* Stores it under `path->name`. Unless `replace` is set, a name that is taken is an error; so is a path that
 * would come to include itself. Its health stays if its steps do. It can be undone. */
bool spoor_library_save_path(SpoorLibrary *library, const SpoorPath *path, bool replace, GError **error);
SpoorPath *spoor_library_path(SpoorLibrary *library, const char *name, GError **error);

/* `name` without any "PACKAGE/". Not a copy. */
const char *spoor_path_bare_name(const char *name);

/* Whether any app has a path that is so called. */
bool spoor_library_knows_name(SpoorLibrary *library, const char *name);

/* Whether this app itself has one. */
bool spoor_library_has_path(SpoorLibrary *library, const char *package, const char *name);

/* The name of a path with this `import_key` (nullable), or NULL. Caller frees. */
char *spoor_library_imported_path(SpoorLibrary *library, const char *package, const char *import_key);

/* `wanted` if the app has no path of that name, or else the first such of WANTED-2, WANTED-3, ... Caller
 * frees. */
char *spoor_library_free_name(SpoorLibrary *library, const char *package, const char *wanted);

/* Whether another path includes this app's path, or a rule runs it. */
bool spoor_library_needs_path(SpoorLibrary *library, const char *package, const char *name);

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
    const SpoorPath *path; /* as it came; borrowed */
    char *name;            /* the one that it has here; NULL if it was left out */
    bool added, left_out;
} SpoorAdopted;

typedef struct {
    int paths, orders;  /* how many were new here */
    int left_out;       /* paths and orders that the tester had removed */
    SpoorAdopted *each; /* one for each path, in order */
    guint count;
} SpoorAdoption;

void spoor_adoption_clear(SpoorAdoption *adoption);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorAdoption, spoor_adoption_clear)

/* Stores `paths` (of SpoorPath) and `orders` (of SpoorOrder) from elsewhere as foreign, all or nothing. If a
 * path's name is taken and a path here has the same steps, that one gains its tags; if none has, it becomes
 * NAME-2, NAME-3 or the like, and the includes and rules that came with it follow. With `keeps_removals`,
 * what the tester has removed, renamed or rewritten here does not come back. */
bool spoor_library_adopt(SpoorLibrary *library, const GPtrArray *paths, const GPtrArray *orders,
                         bool keeps_removals, SpoorAdoption *adoption, GError **error);

/* The tester has agreed that this stored path may use secrets and senders and clear data; it is foreign no
 * more. */
bool spoor_library_trust_path(SpoorLibrary *library, const char *name, GError **error);

typedef struct {
    char *name, *package, *note;
    char *target; /* its name, or PACKAGE/NAME where another app has that name too */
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
    const char *tag, *package, *activity, *health, *build, *page;
} SpoorPathFilter;

/* The names that a word stands for, which the array owns: itself, unless it has a wildcard and no path is
 * called so. A pattern that fits no path is an error. */
GPtrArray *spoor_library_expand_name(SpoorLibrary *library, const char *word, GError **error);

/* Of SpoorPathInfo, by name. `filter` is nullable. */
GPtrArray *spoor_library_paths(SpoorLibrary *library, const SpoorPathFilter *filter, GError **error);
