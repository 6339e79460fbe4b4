#include "replay/shrink.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "library/findings.h"
#include "library/paths.h"
#include "library/replays.h"
#include "library/target.h"
#include "path/event_text.h"
#include "replay/shorten.h"

enum {
    STEPS_SHOWN = 24
};

/* A path that expects nothing may have a purpose that its last screen does not show, so it is not replaced.
 */
static char *default_name(SpoorLibrary *library, const SpoorPath *path, const char *target)
{
    if (spoor_target_origin(library, target) == SPOOR_FROM_NAME &&
        (path->expected != NULL || spoor_path_expectations(path) > 0))
        return g_strdup(spoor_path_bare_name(target));
    g_autofree char *stem = g_strdelimit(g_path_get_basename(target), ":", '-');
    char *ending = strrchr(stem, '.');
    if (ending != NULL && g_ascii_strcasecmp(ending, ".path") == 0)
        *ending = '\0';
    g_autofree char *wanted = g_strconcat(stem, "-short", NULL);
    return spoor_library_free_name(library, path->package,
                                   spoor_path_check_name(wanted, NULL) ? wanted : "short");
}

static bool names_target(SpoorLibrary *library, const char *name, const char *target)
{
    return spoor_target_origin(library, target) == SPOOR_FROM_NAME &&
           strcmp(name, spoor_path_bare_name(target)) == 0;
}

static bool keep(SpoorLibrary *library, const char *target, const char *name, SpoorShrinkResult *result,
                 GError **error)
{
    SpoorPath *path = result->path;
    if (!spoor_verdict_offer_path(library, path, error))
        return false;
    if (name == NULL && spoor_target_origin(library, target) == SPOOR_FROM_FINDING) {
        result->kept_as = g_strdup(target);
        return true;
    }
    result->kept_as = name != NULL ? g_strdup(name) : default_name(library, path, target);
    spoor_text_set(&path->name, result->kept_as);
    return spoor_library_save_path(library, path, names_target(library, path->name, target), error);
}

static bool measure(SpoorSession *session, int times, SpoorShrinkResult *result, GError **error)
{
    g_autoptr(SpoorReplay) replay =
        spoor_replay_new(session, result->path, result->kept_as, &(SpoorReplaySettings){.times = times});
    if (times > 0)
        spoor_session_say(
            session, "the search is over; replaying its result %d time%s for the rate, unless you stop it",
            times, spoor_plural(times));
    if (times > 0 && (!spoor_replay_finish(replay, error) || !spoor_verdict_store(replay, error)))
        return false;
    result->verdict = spoor_verdict_of(replay);
    return true;
}

static bool check_new_name(SpoorLibrary *library, const char *package, const char *name, const char *target,
                           GError **error)
{
    if (name == NULL)
        return true;
    if (!names_target(library, name, target) && spoor_library_has_path(library, package, name))
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "there is a path called '%s' already; choose another name", name);
    return spoor_path_check_name(name, error);
}

/* What is to be shrunk: without includes, and from a launch. Of a run that went on after the app had failed,
 * it is the failure that a tester wants, not the screen where the budget happened to end. */
static SpoorPath *starting_point(SpoorSession *session, const SpoorPath *path, const char *target,
                                 GError **error)
{
    SpoorLibrary *library = spoor_session_library(session);
    bool is_run = spoor_target_origin(library, target) == SPOOR_FROM_RUN;
    SpoorPath *whole = is_run ? spoor_library_target_to_failure(library, target, error)
                              : spoor_expand_path(library, path, error);
    if (whole == NULL)
        return NULL;
    const SpoorFinding *first = whole->expected;
    if (first != NULL && path->expected == NULL)
        spoor_session_say(
            session,
            "%s went on after a failure, so the steps to the first are shrunk: %s:%" G_GINT64_FORMAT ", %s",
            target, spoor_finding_noun(first),
            spoor_library_finding_id(library, whole->package, first->signature), first->title);
    if (whole->events->len == 0 || !spoor_event_restarts(whole->events->pdata[0]))
        g_ptr_array_insert(whole->events, 0, spoor_event_new(SPOOR_VERB_LAUNCH, NULL));
    return whole;
}

bool spoor_shrink(SpoorSession *session, const SpoorPath *path, const char *target,
                  const SpoorShrinkSettings *settings, SpoorShrinkResult *result, GError **error)
{
    g_autoptr(SpoorPath) whole = starting_point(session, path, target, error);
    if (whole == NULL ||
        !check_new_name(spoor_session_library(session), path->package, settings->name, target, error))
        return false;
    g_autoptr(GError) problem = NULL;
    SpoorShortening found = spoor_shorten(session, whole, target, settings->budget_ms, false, &problem);
    if (found.path != NULL) {
        *result = (SpoorShrinkResult){
            .before = spoor_path_length(whole),
            .after = spoor_path_length(found.path),
            .trials = found.trials,
            .out_of_time = found.out_of_time,
            .path = found.path,
        };
        if (!keep(spoor_session_library(session), target, settings->name, result, error))
            return false;
        if (problem == NULL)
            measure(session, settings->times, result, &problem);
        if (problem == NULL || spoor_error_is_cancelled(problem))
            return true;
    }
    return spoor_fail_with(error, problem);
}

static bool shrink_crash(SpoorSession *session, gint64 id, gint64 budget_ms, GError **error)
{
    SpoorLibrary *library = spoor_session_library(session);
    g_autofree char *target = g_strdup_printf("crash:%" G_GINT64_FORMAT, id);
    g_autoptr(SpoorPath) path = spoor_library_target(library, target, error);
    g_autoptr(SpoorPath) whole = path != NULL ? starting_point(session, path, target, error) : NULL;
    if (whole == NULL)
        return false;
    /* An imported path may stand for the crash, and wipe what the run did not. */
    if (whole->foreign ||
        (whole->reset == SPOOR_RESET_CLEAR && spoor_session_options(session)->reset != SPOOR_RESET_CLEAR))
        return true;
    g_autoptr(GError) problem = NULL;
    SpoorShortening found = spoor_shorten(session, whole, target, budget_ms, true, &problem);
    g_autoptr(SpoorPath) shortest = found.path;
    if (shortest != NULL && !spoor_verdict_offer_path(library, shortest, error))
        return false;
    if (problem != NULL && !spoor_error_is(problem, SPOOR_ERROR_DIVERGED))
        return spoor_fail_with(error, problem);
    int length = shortest != NULL ? spoor_path_length(shortest) : 0;
    if (shortest != NULL)
        spoor_session_say(session, "%s is confirmed, in %d step%s%s", target, length, spoor_plural(length),
                          found.out_of_time ? "; 'spoor shrink' may find fewer" : "");
    else
        spoor_session_say(session, "%s %s; try 'spoor shrink %s'", target,
                          found.out_of_time ? "was not confirmed in time" : "did not come again", target);
    return true;
}

static bool is_new_crash(const SpoorFindingRecord *record, gint64 run)
{
    return spoor_finding_is_crash(record->finding) && record->run == run && !record->verified &&
           !record->known;
}

GPtrArray *spoor_shrink_candidates(SpoorSession *session, GError **error)
{
    gint64 run = spoor_session_run(session);
    GPtrArray *records = spoor_library_findings(spoor_session_library(session),
                                                spoor_session_app(session)->package, run, error);
    for (guint i = records != NULL ? records->len : 0; i-- > 0;)
        if (!is_new_crash(records->pdata[i], run))
            g_ptr_array_remove_index(records, i);
    return records;
}

bool spoor_shrink_new_crashes(SpoorSession *session, gint64 total_ms, gint64 each_ms, GError **error)
{
    gint64 began = spoor_session_now(session);
    g_autoptr(GPtrArray) records = spoor_shrink_candidates(session, error);
    if (records == NULL)
        return false;
    if (records->len > 0)
        spoor_session_say(session, "shrinking %u new crash%s; Ctrl-C or --no-shrink leaves that out",
                          records->len, records->len == 1 ? "" : "es");
    for (guint i = 0; i < records->len; i++) {
        gint64 share = (total_ms - (spoor_session_now(session) - began)) / (records->len - i);
        if (!shrink_crash(session, ((const SpoorFindingRecord *)records->pdata[i])->id, MIN(share, each_ms),
                          error))
            return false;
    }
    return true;
}

void spoor_shrink_result_clear(SpoorShrinkResult *result)
{
    g_clear_pointer(&result->path, spoor_path_free);
    g_clear_pointer(&result->kept_as, g_free);
}

char *spoor_shrink_describe(const SpoorShrinkResult *result)
{
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%s: %d step%s, down from %d, after %d trials%s", result->kept_as, result->after,
                    spoor_plural(result->after), result->before, result->trials,
                    result->out_of_time ? "; time ran out, so shrinking it again may find fewer" : "");
    for (guint i = 0; i < result->path->events->len && i <= STEPS_SHOWN; i++) {
        g_autofree char *line = spoor_event_format(result->path->events->pdata[i]);
        g_string_append_printf(out, "\n  %s", i < STEPS_SHOWN ? line : "...");
    }
    if (result->verdict.attempts > 0)
        g_string_append_printf(out, "\n%d of %d fresh attempts ended as recorded", result->verdict.matched,
                               result->verdict.attempts);
    if (result->path->reset != SPOOR_RESET_CLEAR)
        g_string_append(out, "\nThe app kept its data between trials, so these steps may depend on it; "
                             "--reset clear rules that out");
    return g_string_free(out, FALSE);
}
