/* What changed from one build of an app to another. It says only what the library can show: a finding that no
 * replay sought is untested, and a page that no run tried to open is not lost. */
#pragma once

#include "library/library.h"

/* In the order in which they are told. */
typedef enum {
    SPOOR_CHANGE_NEW,
    SPOOR_CHANGE_FIXED,
    SPOOR_CHANGE_STILL,
    SPOOR_CHANGE_UNTESTED,
    SPOOR_CHANGE_PATH_BROKEN,
    SPOOR_CHANGE_PATH_STILL_BROKEN,
    SPOOR_CHANGE_PATH_REPAIRED,
    SPOOR_CHANGE_SLOWER,
    SPOOR_CHANGE_PAGE_LOST,
    SPOOR_CHANGE_PAGE_NEW,
    SPOOR_CHANGE_PAGE_CHANGED,
    SPOOR_CHANGE_PAGE_UNREACHED,
    SPOOR_CHANGE_PAGE_FIRST_REACHED,
    SPOOR_CHANGE_COUNT,
} SpoorChangeKind;

typedef struct {
    const char *key; /* in JSON */
    const char *heading;
    const char *counted; /* as it follows a number in the verdict; NULL unless it makes a build worse */
    bool is_aside;       /* it tells of the runs more than of the app, so it is told briefly */
} SpoorChangeSpec;

const SpoorChangeSpec *spoor_change_spec(SpoorChangeKind kind);

/* Owns all. Its strings are printable lines. */
typedef struct {
    SpoorChangeKind kind;
    gint64 finding;      /* its id, or 0 */
    gint64 page;         /* its id, if the change is about a page; or 0 */
    char *name;          /* of the page or the path, or "crash:3" */
    char *detail;        /* may be "" */
    char **came, **went; /* the labels of a changed page's widgets; else NULL */
    GBytes *pictures[2]; /* PNGs from the old build and the new; nullable */
} SpoorChange;

typedef struct {
    char *package, *old_build, *new_build;
    GPtrArray *changes[SPOOR_CHANGE_COUNT]; /* of SpoorChange */
} SpoorComparison;

/* The builds are named in full. Blocks. */
SpoorComparison *spoor_compare(SpoorLibrary *library, const char *package, const char *old_build,
                               const char *new_build, GError **error);
void spoor_comparison_free(SpoorComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorComparison, spoor_comparison_free)

/* The full name of the app's build that a tester calls `name`. Caller frees. */
char *spoor_compare_find_build(SpoorLibrary *library, const char *package, const char *name, GError **error);

/* The build that was first run just before `build`, or NULL. Caller frees. */
char *spoor_compare_build_before(SpoorLibrary *library, const char *package, const char *build);

/* How many more times a finding's path must be followed to its end on `build`, without it, to show that it is
 * fixed there. 0 if that build or an earlier one has shown it, or if no replay can. */
int spoor_compare_attempts_owed(SpoorLibrary *library, gint64 finding, const char *build);

/* compare_text.c. These are pure. */

bool spoor_comparison_is_worse(const SpoorComparison *comparison);

/* One sentence. Caller frees. */
char *spoor_comparison_verdict(const SpoorComparison *comparison);

void spoor_comparison_append_text(GString *out, const SpoorComparison *comparison);
void spoor_comparison_append_markdown(GString *out, const SpoorComparison *comparison);
void spoor_comparison_append_html(GString *out, const SpoorComparison *comparison);
