#include "replay/trial.h"

#include "base/hash.h"
#include "base/text.h"
#include "path/event_text.h"
#include "replay/recovery.h"
#include "replay/replay.h"
#include "screen/compare.h"

enum {
    CONFIRMING_TRIES = 2,
    RACING_STEPS = 2,
};

bool spoor_trials_are_over(const SpoorTrials *trials)
{
    return trials->error != NULL || g_get_monotonic_time() >= trials->deadline_us;
}

static bool ended_right(const SpoorTrials *trials, const SpoorWalkResult *result, const SpoorPath *taken)
{
    const SpoorPath *best = trials->best;
    if (best->expected != NULL)
        return spoor_finding_matches(result->finding, best->expected);
    if (result->state != SPOOR_WALK_DONE || spoor_path_expectations(taken) != spoor_path_expectations(best))
        return false;
    const SpoorEvent *last = best->events->pdata[best->events->len - 1];
    const SpoorScreen *screen = spoor_session_screen(trials->session);
    if (trials->exact)
        return spoor_screen_content(screen) == last->hints.after.content;
    return spoor_screen_shape(screen) == last->hints.after.shape;
}

/* The steps that were taken, if they ended as they should. */
static SpoorPath *walk_once(SpoorTrials *trials, const SpoorPath *path)
{
    int length = spoor_path_length(path);
    g_autofree char *reason = g_strdup_printf("trial %d, of %d step%s; the best has %d", ++trials->trials,
                                              length, spoor_plural(length), spoor_path_length(trials->best));
    SpoorWalkStyle style = {
        .chooser = SPOOR_BY_REPLAY,
        .reason = reason,
        .start = SPOOR_START_AS_PATH,
        .guarded = true,
    };
    g_autoptr(SpoorWalk) walk =
        spoor_walk_new(trials->session, path, &spoor_policy_hasty, &style, &trials->error);
    if (walk == NULL)
        return NULL;
    const SpoorWalkResult *result = spoor_walk_result(walk);
    while (result->state == SPOOR_WALK_GOING && !spoor_trials_are_over(trials))
        if (spoor_walk_advance(walk, &trials->error) == NULL)
            return NULL;
    g_autoptr(SpoorPath) taken = spoor_walk_taken_path(walk, path);
    return ended_right(trials, result, taken) ? g_steal_pointer(&taken) : NULL;
}

/* The same, if they do so a second time. That second walk may be unlucky once. */
static SpoorPath *walk_and_confirm(SpoorTrials *trials, const SpoorPath *path)
{
    g_autoptr(SpoorPath) taken = walk_once(trials, path);
    for (int i = 0; taken != NULL && i < CONFIRMING_TRIES && !spoor_trials_are_over(trials); i++) {
        SpoorPath *confirmed = walk_once(trials, taken);
        if (confirmed != NULL)
            return confirmed;
    }
    return NULL;
}

static SpoorPath *candidate_from(const SpoorTrials *trials, const GPtrArray *events, guint64 *key)
{
    SpoorPath *path = spoor_path_copy_header(trials->best);
    *key = SPOOR_HASH_SEED;
    for (guint i = 0; i < events->len; i++) {
        SpoorEvent *event = spoor_event_copy(events->pdata[i]);
        bool keeps_delay = trials->racing && i + RACING_STEPS >= events->len;
        if (keeps_delay && !event->has_gap && spoor_event_may_race(event)) {
            event->has_gap = true;
            event->gap_ms = event->hints.delay_ms;
        }
        g_autofree char *line = spoor_event_format(event);
        *key = spoor_hash_text(*key, line);
        g_ptr_array_add(path->events, event);
    }
    return path;
}

bool spoor_trials_try(SpoorTrials *trials, const GPtrArray *events)
{
    bool is_better = events->len > 0 && (!trials->proven || events->len < trials->best->events->len);
    if (!is_better || spoor_trials_are_over(trials))
        return false;
    guint64 key = 0;
    g_autoptr(SpoorPath) candidate = candidate_from(trials, events, &key);
    int failures = GPOINTER_TO_INT(g_hash_table_lookup(trials->tried, &key));
    if (failures >= trials->most_failures)
        return false;
    g_autoptr(SpoorPath) confirmed = walk_and_confirm(trials, candidate);
    if (confirmed == NULL) {
        g_hash_table_insert(trials->tried, g_memdup2(&key, sizeof key), GINT_TO_POINTER(failures + 1));
        return false;
    }
    int length = spoor_path_length(confirmed);
    spoor_path_free(trials->best);
    trials->best = g_steal_pointer(&confirmed);
    trials->proven = true;
    spoor_session_say(trials->session, "%d step%s after %d trials", length, spoor_plural(length),
                      trials->trials);
    return true;
}
