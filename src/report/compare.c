/* A comparison's builds, findings, paths and times. */
#include <math.h>
#include <string.h>

#include "base/duration.h"
#include "base/error.h"
#include "library/builds.h"
#include "library/findings.h"
#include "library/pages.h"
#include "library/pictures.h"
#include "report/compare_parts.h"

enum {
    FEWEST_ATTEMPTS = 3,
    MOST_ATTEMPTS = 30,
};

/* The chance that is left that a finding which is still there stays away in all those attempts. */
static const double DOUBT = 0.05;

char *spoor_compare_find_build(SpoorLibrary *library, const char *package, const char *name, GError **error)
{
    g_auto(GStrv) builds = spoor_library_builds(library, package, error);
    if (builds == NULL)
        return NULL;
    if (g_strv_contains((const char *const *)builds, name))
        return g_strdup(name);
    const char *found = NULL;
    int count = 0;
    for (char **build = builds; *build != NULL; build++) {
        if (spoor_build_is_called(*build, name)) {
            found = *build;
            count++;
        }
    }
    if (count == 1)
        return g_strdup(found);
    g_autofree char *list = g_strjoinv(", ", builds);
    return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                           "%s build of %s is called '%s'; the library has runs of %s",
                           count == 0 ? "no" : "more than one", package, name, *list != '\0' ? list : "none");
}

char *spoor_compare_build_before(SpoorLibrary *library, const char *package, const char *build)
{
    g_auto(GStrv) builds = spoor_library_builds(library, package, NULL);
    for (int i = 1; builds != NULL && builds[0] != NULL && builds[i] != NULL; i++)
        if (g_strcmp0(builds[i], build) == 0)
            return g_strdup(builds[i - 1]);
    return NULL;
}

/* What the builds so far have shown of a finding. */
typedef struct {
    bool is_open, was_fixed;
    int attempts, matched; /* on the builds that had it */
} History;

/* A finding that comes only now and then needs more attempts. 0 if its path never brought it. */
static int attempts_needed(const History *history)
{
    if (history->matched == history->attempts)
        return FEWEST_ATTEMPTS;
    if (history->matched == 0)
        return 0;
    double needed = ceil(log(DOUBT) / log(1 - (double)history->matched / history->attempts));
    return (int)CLAMP(needed, FEWEST_ATTEMPTS, MOST_ATTEMPTS);
}

/* Only a person can say that a bug is gone. */
static bool can_be_proven(const SpoorFindingRecord *record, const History *history)
{
    return !spoor_finding_is_bug(record->finding) && attempts_needed(history) > 0;
}

static void add_build(History *history, const SpoorFindingRecord *record, SpoorBuildFinding shown)
{
    if (shown.met > 0) {
        history->is_open = true;
        history->attempts += shown.attempts;
        history->matched += shown.matched;
    } else if (history->is_open && can_be_proven(record, history) &&
               shown.clean >= attempts_needed(history)) {
        history->is_open = false;
        history->was_fixed = true;
    }
}

/* Up to and with `last`, but without `left_out` (nullable). One that came with no known build, as from a log,
 * is open from the start. */
static History history_of(SpoorLibrary *library, const SpoorFindingRecord *record, char **builds,
                          const char *last, const char *left_out)
{
    History history = {.is_open = record->first_build == NULL ||
                                  !g_strv_contains((const char *const *)builds, record->first_build)};
    for (; *builds != NULL; builds++) {
        if (g_strcmp0(*builds, left_out) != 0)
            add_build(&history, record, spoor_library_build_finding(library, record->id, *builds));
        if (strcmp(*builds, last) == 0)
            break;
    }
    return history;
}

int spoor_compare_attempts_owed(SpoorLibrary *library, gint64 finding, const char *build)
{
    g_autoptr(SpoorFindingRecord) record = spoor_library_finding(library, finding, NULL);
    g_auto(GStrv) builds = record != NULL ? spoor_library_builds(library, record->package, NULL) : NULL;
    if (builds == NULL || record->steps < 0)
        return 0;
    History history = history_of(library, record, builds, build, build);
    SpoorBuildFinding shown = spoor_library_build_finding(library, finding, build);
    if (!history.is_open || !can_be_proven(record, &history) || shown.met > 0)
        return 0;
    return MAX(0, attempts_needed(&history) - shown.clean);
}

static gboolean is_of_page(const void *change, const void *page)
{
    return ((const SpoorChange *)change)->page == *(const gint64 *)page;
}

static bool lies_on(const SpoorComparison *comparison, SpoorLibrary *library, gint64 finding,
                    SpoorChangeKind kind)
{
    gint64 page = spoor_library_finding_page(library, finding);
    return g_ptr_array_find_with_equal_func(comparison->changes[kind], &page, is_of_page, NULL);
}

/* NULL if it is fixed. Caller frees. */
static char *why_untested(const SpoorComparison *comparison, SpoorLibrary *library,
                          const SpoorFindingRecord *record, const History *history, SpoorBuildFinding shown)
{
    if (lies_on(comparison, library, record->id, SPOOR_CHANGE_PAGE_LOST))
        return g_strdup("its page is gone");
    if (spoor_finding_is_bug(record->finding))
        return g_strdup("a person must judge it");
    if (record->steps < 0)
        return g_strdup("no path leads to it");
    int needed = attempts_needed(history);
    if (needed == 0)
        return g_strdup("its path did not bring it on the old build either");
    if (shown.attempts == 0)
        return g_strdup_printf("it was not replayed; that takes --times %d", needed);
    if (shown.clean == 0)
        return g_strdup("its path could not be followed to the end");
    return shown.clean < needed
               ? g_strdup_printf("%d of the %d clean replays that it takes", shown.clean, needed)
               : NULL;
}

static void compare_finding(SpoorComparison *comparison, SpoorLibrary *library,
                            const SpoorFindingRecord *record, char **builds)
{
    History history = history_of(library, record, builds, comparison->old_build, comparison->new_build);
    SpoorBuildFinding shown = spoor_library_build_finding(library, record->id, comparison->new_build);
    if (shown.met == 0 && !history.is_open)
        return;
    SpoorChangeKind kind = history.is_open ? SPOOR_CHANGE_STILL : SPOOR_CHANGE_NEW;
    g_autofree char *remark = NULL;
    if (shown.met == 0) {
        remark = why_untested(comparison, library, record, &history, shown);
        kind = remark != NULL ? SPOOR_CHANGE_UNTESTED : SPOOR_CHANGE_FIXED;
    }
    if (kind == SPOOR_CHANGE_FIXED)
        remark = g_strdup_printf("gone in %d replays", shown.clean);
    else if (kind == SPOOR_CHANGE_NEW && history.was_fixed)
        remark = g_strdup("it has come back");
    else if (kind == SPOOR_CHANGE_NEW &&
             lies_on(comparison, library, record->id, SPOOR_CHANGE_PAGE_FIRST_REACHED))
        remark = g_strdup("its page was not tried on the old build");
    else if (remark == NULL && record->known)
        remark = g_strdup("known");
    g_autofree char *name =
        g_strdup_printf("%s:%" G_GINT64_FORMAT, spoor_finding_noun(record->finding), record->id);
    SpoorChange *change =
        remark != NULL ? spoor_change_add(comparison, kind, name, "%s (%s)", record->finding->title, remark)
                       : spoor_change_add(comparison, kind, name, "%s", record->finding->title);
    change->finding = record->id;
    if (kind == SPOOR_CHANGE_NEW)
        spoor_change_set_pictures(change, comparison, library,
                                  spoor_subject_finding(record->finding->signature));
}

static bool compare_findings(SpoorComparison *comparison, SpoorLibrary *library, GError **error)
{
    g_auto(GStrv) builds = spoor_library_builds(library, comparison->package, error);
    g_autoptr(GPtrArray) records =
        builds != NULL ? spoor_library_findings(library, comparison->package, 0, error) : NULL;
    for (guint i = 0; records != NULL && i < records->len; i++)
        compare_finding(comparison, library, records->pdata[i], builds);
    return records != NULL;
}

static bool is_broken(const char *health)
{
    return g_strcmp0(health, "diverged") == 0 || g_strcmp0(health, "crashed") == 0;
}

static bool compare_paths(SpoorComparison *comparison, SpoorLibrary *library, GError **error)
{
    g_autoptr(GPtrArray) old =
        spoor_library_build_paths(library, comparison->package, comparison->old_build, error);
    g_autoptr(GPtrArray) new =
        old != NULL ? spoor_library_build_paths(library, comparison->package, comparison->new_build, error)
                    : NULL;
    if (new == NULL)
        return false;
    g_autoptr(GHashTable) healths = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < old->len; i++) {
        const SpoorBuildPath *path = old->pdata[i];
        g_hash_table_insert(healths, path->target, path->health);
    }
    for (guint i = 0; i < new->len; i++) {
        const SpoorBuildPath *path = new->pdata[i];
        const char *before = g_hash_table_lookup(healths, path->target);
        SpoorChangeKind kind = is_broken(before) ? SPOOR_CHANGE_PATH_STILL_BROKEN : SPOOR_CHANGE_PATH_BROKEN;
        if (is_broken(path->health))
            spoor_change_add(comparison, kind, path->target, "%s; before: %s", path->health,
                             before != NULL ? before : "not replayed");
        else if (strcmp(path->health, "repaired") == 0)
            spoor_change_add(comparison, SPOOR_CHANGE_PATH_REPAIRED, path->target,
                             "`replay --update` keeps the repair");
    }
    return true;
}

static bool compare_times(SpoorComparison *comparison, SpoorLibrary *library, GError **error)
{
    g_autoptr(GPtrArray) steps = spoor_library_slow_steps(library, comparison->package, comparison->old_build,
                                                          comparison->new_build, error);
    for (guint i = 0; steps != NULL && i < steps->len; i++) {
        const SpoorSlowStep *step = steps->pdata[i];
        g_autofree char *before = spoor_duration_format(step->old_ms);
        g_autofree char *now = spoor_duration_format(step->new_ms);
        spoor_change_add(comparison, SPOOR_CHANGE_SLOWER, step->page, "%s took %s, and now %s", step->event,
                         before, now);
    }
    return steps != NULL;
}

SpoorComparison *spoor_compare(SpoorLibrary *library, const char *package, const char *old_build,
                               const char *new_build, GError **error)
{
    if (strcmp(old_build, new_build) == 0)
        return spoor_fail_null(
            error, SPOOR_ERROR_INPUT,
            "both are the build %s; where builds share a version, name each with --build when you test it",
            new_build);
    g_autoptr(SpoorComparison) comparison = g_new(SpoorComparison, 1);
    *comparison = (SpoorComparison){
        .package = g_strdup(package), .old_build = g_strdup(old_build), .new_build = g_strdup(new_build)};
    for (int kind = 0; kind < SPOOR_CHANGE_COUNT; kind++)
        comparison->changes[kind] = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_change_free);
    /* The findings depend on which pages are lost. */
    bool read = spoor_compare_pages(comparison, library, error) &&
                compare_findings(comparison, library, error) && compare_paths(comparison, library, error) &&
                compare_times(comparison, library, error);
    return read ? g_steal_pointer(&comparison) : NULL;
}

void spoor_comparison_free(SpoorComparison *comparison)
{
    for (int kind = 0; kind < SPOOR_CHANGE_COUNT; kind++)
        g_ptr_array_unref(comparison->changes[kind]);
    g_free(comparison->package);
    g_free(comparison->old_build);
    g_free(comparison->new_build);
    g_free(comparison);
}
