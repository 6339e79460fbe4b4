#include "replay/shrink.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "library/expand.h"
#include "library/findings.h"
#include "library/paths.h"
#include "library/replays.h"
#include "library/target.h"
#include "path/event_text.h"
#include "replay/atlas.h"
#include "replay/guesses.h"
#include "replay/trial.h"
#include "screen/compare.h"

enum {
    WAYS_TRIED = 3,
    LONGEST_TAIL = 4,
    SMALL_STRETCH = 4,
    SHORT_PATH = 24, /* up to here, every small stretch is worth a trial */
};

static const SpoorEvent *event_at(const GPtrArray *events, guint position)
{
    return events->pdata[position];
}

static void append_range(GPtrArray *to, const GPtrArray *from, guint start, guint end)
{
    for (guint i = start; i < end; i++)
        g_ptr_array_add(to, from->pdata[i]);
}

/* Whether a secret is typed among the steps on one activity, from `position` on in this `direction`. */
static bool secret_is_typed_nearby(const GPtrArray *events, guint position, int direction)
{
    const char *activity = event_at(events, position)->hints.before.activity;
    for (guint i = position; i < events->len; i += (guint)direction) {
        const SpoorEvent *event = event_at(events, i);
        if (event->verb == SPOOR_VERB_LAUNCH || g_strcmp0(event->hints.before.activity, activity) != 0)
            return false;
        if (spoor_event_uses_secret(event))
            return true;
    }
    return false;
}

/* A login goes or stays as one: a rule's steps, or the tester's on the screen where a secret is typed. */
static bool belongs_to_login(const GPtrArray *events, guint position)
{
    SpoorChooser chooser = event_at(events, position)->hints.chooser;
    if (chooser == SPOOR_BY_RULE || chooser == SPOOR_BY_EXPLORER)
        return chooser == SPOOR_BY_RULE;
    return secret_is_typed_nearby(events, position, -1) || secret_is_typed_nearby(events, position, 1);
}

static bool can_cut_before(const GPtrArray *events, guint position)
{
    return position >= events->len || !belongs_to_login(events, position) ||
           !belongs_to_login(events, position - 1);
}

static bool needs_person(const SpoorEvent *event)
{
    return event->verb == SPOOR_VERB_MANUAL || spoor_event_uses_secret(event);
}

/* Where the tester's own part ends: the last login or manual step. The launch, if there is none. */
static guint end_of_lead_in(const GPtrArray *events)
{
    guint last = 0;
    for (guint i = 1; i + 1 < events->len; i++) {
        bool continues_login = last > 0 && i == last + 1 && !can_cut_before(events, i);
        if (continues_login || needs_person(event_at(events, i)))
            last = i;
    }
    return last;
}

/* A guess must hold each login either whole or not at all, so what it lacks of one is put back. */
static bool try_guess(SpoorTrials *trials, const GPtrArray *guess)
{
    const GPtrArray *events = trials->best->events;
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < guess->len; i++)
        g_hash_table_add(chosen, guess->pdata[i]);
    g_autoptr(GPtrArray) whole = g_ptr_array_new();
    for (guint start = 0, end = 0; start < events->len; start = end) {
        bool wanted = false;
        do
            wanted |= g_hash_table_contains(chosen, events->pdata[end++]);
        while (!can_cut_before(events, end));
        if (wanted)
            append_range(whole, events, start, end);
    }
    return spoor_trials_try(trials, whole);
}

static void add_tidied(GPtrArray *guesses, const GPtrArray *events)
{
    GPtrArray *without_idle = spoor_guess_without_idle(events);
    g_ptr_array_add(guesses, spoor_guess_without_loops(without_idle, false));
    g_ptr_array_add(guesses, spoor_guess_without_loops(without_idle, true));
    g_ptr_array_add(guesses, without_idle);
}

static bool try_cheap_guesses(SpoorTrials *trials)
{
    const GPtrArray *events = trials->best->events;
    GPtrArray *since_launch = spoor_guess_since_launch(events);
    g_autoptr(GPtrArray) guesses = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    add_tidied(guesses, since_launch);
    if (since_launch->len < events->len)
        add_tidied(guesses, events);
    g_ptr_array_add(guesses, since_launch);
    for (guint i = 0; i < guesses->len; i++)
        if (try_guess(trials, guesses->pdata[i]))
            return true;
    return false;
}

/* Replaces the steps between positions `from` and `to` by each of the graph's shortest ways. */
static bool try_shortcut(SpoorTrials *trials, const SpoorAtlas *atlas, guint from, guint to)
{
    const GPtrArray *events = trials->best->events;
    g_autoptr(GPtrArray) ways =
        spoor_atlas_ways(atlas, event_at(events, from), event_at(events, to), WAYS_TRIED);
    for (guint i = 0; i < ways->len; i++) {
        g_autoptr(GPtrArray) guess = g_ptr_array_new();
        append_range(guess, events, 0, from + 1);
        g_ptr_array_extend(guess, ways->pdata[i], NULL, NULL);
        append_range(guess, events, to, events->len);
        if (spoor_trials_try(trials, guess))
            return true;
    }
    return false;
}

/* The graph's way from the end of the login, or from the launch, and then the last 1, 2 or 4 steps. */
static bool try_graph(SpoorTrials *trials, const SpoorAtlas *atlas)
{
    const GPtrArray *events = trials->best->events;
    guint lead_in = end_of_lead_in(events);
    for (guint tail = 1; tail <= LONGEST_TAIL && tail < events->len; tail *= 2) {
        guint to = events->len - tail;
        if (!can_cut_before(events, to))
            continue;
        bool has_short_lead_in = lead_in > 0 && lead_in < MIN(to, SHORT_PATH);
        if (has_short_lead_in && try_shortcut(trials, atlas, lead_in, to))
            return true;
        if (try_shortcut(trials, atlas, 0, to))
            return true;
    }
    return false;
}

/* Once a path is short, any two of its steps may have a shorter way between them. */
static bool try_inner_shortcuts(SpoorTrials *trials, const SpoorAtlas *atlas)
{
    guint length = trials->best->events->len;
    if (length > SHORT_PATH)
        return false;
    guint lead_in = end_of_lead_in(trials->best->events);
    for (guint span = length - 1; span >= 3; span--)
        for (guint from = lead_in; from + span < length && !spoor_trials_are_over(trials); from++)
            if (try_shortcut(trials, atlas, from, from + span))
                return true;
    return false;
}

static bool try_without(SpoorTrials *trials, guint start, guint end)
{
    const GPtrArray *events = trials->best->events;
    g_autoptr(GPtrArray) guess = g_ptr_array_new();
    for (guint i = 0; i < events->len; i++) {
        bool is_purpose = trials->best->expected == NULL && event_at(events, i)->verb == SPOOR_VERB_EXPECT;
        if (i < start || i >= end || is_purpose)
            g_ptr_array_add(guess, events->pdata[i]);
    }
    return try_guess(trials, guess);
}

/* Tries the path without each stretch of `size` steps. The launch stays, and so does the step that causes the
 * expected finding. */
static bool try_removing(SpoorTrials *trials, guint size)
{
    bool improved = false;
    guint kept_at_end = trials->best->expected != NULL ? 1 : 0;
    guint start = 1;
    while (start + kept_at_end < trials->best->events->len && !spoor_trials_are_over(trials)) {
        guint length = trials->best->events->len;
        bool tries_every_place = length <= SHORT_PATH && size <= SMALL_STRETCH;
        if (try_without(trials, start, MIN(start + size, length - kept_at_end)))
            improved = true;
        else
            start += tries_every_place ? 1 : size;
    }
    return improved;
}

/* Delta debugging. */
static bool try_removals(SpoorTrials *trials)
{
    bool improved = false;
    guint size = MAX(1, trials->best->events->len / 2);
    for (; size > 0; size = size > SMALL_STRETCH ? size / 2 : size - 1)
        improved |= try_removing(trials, size);
    return improved;
}

static bool needed_recovery(const SpoorAttempt *attempt)
{
    for (guint i = 0; i < attempt->notes->len; i++) {
        const SpoorNote *note = attempt->notes->pdata[i];
        if (note->kind == SPOOR_NOTE_RECOVERY)
            return true;
    }
    return false;
}

/* Walks the whole path with every recovery, to see that it can end as recorded at all. */
static bool prove(SpoorTrials *trials, const char *target)
{
    g_autoptr(SpoorReplay) replay =
        spoor_replay_new(trials->session, trials->best, target, &(SpoorReplaySettings){.guarded = true});
    if (!spoor_replay_finish(replay, &trials->error))
        return false;
    const SpoorReplayResult *result = spoor_replay_result(replay);
    const SpoorAttempt *attempt = result->attempts->pdata[result->attempts->len - 1];
    if (!attempt->matched) {
        g_autofree char *headline = spoor_verdict_headline(replay);
        g_autofree char *details = spoor_verdict_details(replay, true);
        return spoor_fail(&trials->error, SPOOR_ERROR_DIVERGED,
                          "there is nothing to shrink, since it does not end as recorded\n%s\n%s", headline,
                          g_strchomp(details));
    }
    const SpoorEvent *last = event_at(trials->best->events, trials->best->events->len - 1);
    trials->exact = last->hints.after.content == spoor_screen_content(spoor_session_screen(trials->session));
    /* The steps that were taken leave out the recoveries, and so may not be enough by themselves. */
    bool keeps_all = trials->best->expected != NULL && needed_recovery(attempt);
    spoor_path_free(trials->best);
    trials->best = spoor_path_copy(keeps_all ? result->mended : result->taken);
    trials->racing = attempt->mode == SPOOR_REPLAY_TIMED;
    trials->proven = true;
    return true;
}

static bool improve(SpoorTrials *trials, const SpoorAtlas *atlas)
{
    if (spoor_trials_are_over(trials))
        return false;
    return try_graph(trials, atlas) || try_cheap_guesses(trials) || try_removals(trials) ||
           try_inner_shortcuts(trials, atlas);
}

static void search(SpoorTrials *trials, const char *target)
{
    g_autoptr(SpoorAtlas) atlas =
        spoor_atlas_new(spoor_session_library(trials->session), trials->best, &trials->error);
    if (atlas == NULL)
        return;
    /* A short guess that brings the finding saves walking the whole path. */
    bool may_guess = trials->best->expected != NULL && trials->best->events->len > 1;
    bool guessed = may_guess && (try_graph(trials, atlas) || try_cheap_guesses(trials));
    if (trials->error != NULL || (!guessed && !prove(trials, target)))
        return;
    /* A trial can fail by bad luck, so once nothing more goes, everything that failed gets a second one. */
    for (; trials->most_failures <= 2; trials->most_failures++)
        while (improve(trials, atlas))
            continue;
}

/* A path that expects nothing may have a purpose that its last screen does not show, so it is not replaced.
 */
static char *default_name(SpoorLibrary *library, const SpoorPath *path, const char *target)
{
    if (spoor_library_has_path(library, target) &&
        (path->expected != NULL || spoor_path_expectations(path) > 0))
        return g_strdup(target);
    g_autofree char *stem = g_strdelimit(g_path_get_basename(target), ":", '-');
    char *ending = strrchr(stem, '.');
    if (ending != NULL && g_ascii_strcasecmp(ending, ".path") == 0)
        *ending = '\0';
    g_autofree char *wanted = g_strconcat(stem, "-short", NULL);
    return spoor_library_free_name(library, spoor_path_check_name(wanted, NULL) ? wanted : "short");
}

static bool keep(SpoorLibrary *library, const char *target, const char *name, SpoorShrinkResult *result,
                 GError **error)
{
    SpoorPath *path = result->path;
    gint64 id = path->expected != NULL
                    ? spoor_library_finding_id(library, path->package, path->expected->signature)
                    : 0;
    if (id != 0 && !spoor_library_verify_finding(library, id, path, error))
        return false;
    if (name == NULL && spoor_target_origin(library, target) == SPOOR_FROM_FINDING) {
        result->kept_as = g_strdup(target);
        return true;
    }
    result->kept_as = name != NULL ? g_strdup(name) : default_name(library, path, target);
    g_free(path->name);
    path->name = g_strdup(result->kept_as);
    return spoor_library_save_path(library, path, strcmp(path->name, target) == 0, error);
}

static bool measure(SpoorSession *session, int times, SpoorShrinkResult *result, GError **error)
{
    g_autoptr(SpoorReplay) replay =
        spoor_replay_new(session, result->path, result->kept_as, &(SpoorReplaySettings){.times = times});
    if (times > 0 && (!spoor_replay_finish(replay, error) || !spoor_verdict_store(replay, error)))
        return false;
    result->verdict = spoor_verdict_of(replay);
    return true;
}

static bool check_new_name(SpoorLibrary *library, const char *name, const char *target, GError **error)
{
    if (name == NULL)
        return true;
    if (strcmp(name, target) != 0 && spoor_library_has_path(library, name))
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
    if (whole == NULL || !check_new_name(spoor_session_library(session), settings->name, target, error))
        return false;
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    result->before = spoor_path_length(whole);
    SpoorTrials trials = {
        .session = session,
        .best = g_steal_pointer(&whole),
        .deadline_us = g_get_monotonic_time() + settings->budget_ms * 1000,
        .tried = tried,
        .most_failures = 1,
    };
    search(&trials, target);

    g_autoptr(GError) problem = trials.error;
    result->path = trials.best;
    result->after = spoor_path_length(trials.best);
    result->trials = trials.trials;
    result->out_of_time = problem == NULL && spoor_trials_are_over(&trials);
    if (trials.proven && !keep(spoor_session_library(session), target, settings->name, result, error))
        return false;
    if (problem == NULL)
        measure(session, settings->times, result, &problem);
    if (problem == NULL || (trials.proven && spoor_error_is_cancelled(problem)))
        return true;
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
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
    for (guint i = 0; i < result->path->events->len && i <= SHORT_PATH; i++) {
        g_autofree char *line = spoor_event_format(result->path->events->pdata[i]);
        g_string_append_printf(out, "\n  %s", i < SHORT_PATH ? line : "...");
    }
    if (result->verdict.attempts > 0)
        g_string_append_printf(out, "\n%d of %d fresh attempts ended as recorded", result->verdict.matched,
                               result->verdict.attempts);
    if (result->path->reset != SPOOR_RESET_CLEAR)
        g_string_append(out, "\nThe app kept its data between trials, so these steps may depend on it; "
                             "--reset clear rules that out");
    return g_string_free(out, FALSE);
}
