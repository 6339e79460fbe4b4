#include "replay/trial.h"

#include "base/hash.h"
#include "base/text.h"
#include "path/event_text.h"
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

SpoorPath *spoor_path_as_walked(const SpoorPath *path, const SpoorWalk *walk)
{
    SpoorPath *walked = spoor_path_copy_header(path);
    walked->reset = walk->reset;
    for (guint i = 0; i < walk->legs->len; i++) {
        const SpoorLeg *leg = spoor_walk_leg(walk, i);
        if (leg->recorded == NULL)
            continue;
        SpoorEvent *event = spoor_event_copy(leg->recorded);
        event->hints.chooser = leg->event->hints.chooser;
        if (walked->events->len == 0 && event->verb == SPOOR_VERB_LAUNCH)
            g_array_set_size(event->arguments, 0);
        g_ptr_array_add(walked->events, event);
    }
    return walked;
}

static bool ended_right(const SpoorTrials *trials, const SpoorWalk *walk, const SpoorPath *walked)
{
    const SpoorPath *best = trials->best;
    if (best->expected != NULL)
        return spoor_finding_matches(walk->failure, best->expected);
    const SpoorEvent *last = best->events->pdata[best->events->len - 1];
    return walk->state == SPOOR_WALK_DONE &&
           spoor_path_expectations(walked) == spoor_path_expectations(best) &&
           (trials->exact
                ? spoor_screen_content(spoor_session_screen(trials->session)) == last->hints.after.content
                : spoor_screen_shape(spoor_session_screen(trials->session)) == last->hints.after.shape);
}

/* The path as it was walked, if it ended as it should. */
static SpoorPath *walk_once(SpoorTrials *trials, const SpoorPath *path)
{
    g_autofree char *what =
        g_strdup_printf("trial %d, of %d step%s; the best has %d", ++trials->trials, spoor_path_length(path),
                        spoor_plural(spoor_path_length(path)), spoor_path_length(trials->best));
    SpoorWalkStyle style = {SPOOR_BY_REPLAY, what, .resets = true, .trial = true, .guarded = true};
    g_autoptr(SpoorWalk) walk = spoor_walk_new(trials->session, path, &style, &trials->error);
    while (walk != NULL && walk->state == SPOOR_WALK_GOING && !spoor_trials_are_over(trials))
        spoor_walk_advance(walk, &trials->error);
    if (walk == NULL || trials->error != NULL)
        return NULL;
    g_autoptr(SpoorPath) walked = spoor_path_as_walked(path, walk);
    return ended_right(trials, walk, walked) ? g_steal_pointer(&walked) : NULL;
}

static SpoorPath *candidate_from(const SpoorTrials *trials, const GPtrArray *events, guint64 *key)
{
    SpoorPath *path = spoor_path_copy_header(trials->best);
    *key = SPOOR_HASH_SEED;
    for (guint i = 0; i < events->len; i++) {
        SpoorEvent *event = spoor_event_copy(events->pdata[i]);
        if (trials->racing && i + RACING_STEPS >= events->len && !event->has_gap &&
            spoor_event_may_race(event)) {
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
    guint64 key = 0;
    g_autoptr(SpoorPath) candidate = candidate_from(trials, events, &key);
    int failures = GPOINTER_TO_INT(g_hash_table_lookup(trials->tried, &key));
    if (spoor_trials_are_over(trials) || failures >= trials->patience || events->len == 0 ||
        (trials->proven && events->len >= trials->best->events->len))
        return false;
    g_autoptr(SpoorPath) walked = walk_once(trials, candidate);
    g_autoptr(SpoorPath) confirmed = NULL;
    for (int i = 0;
         i < CONFIRMING_TRIES && walked != NULL && confirmed == NULL && !spoor_trials_are_over(trials); i++)
        confirmed = walk_once(trials, walked);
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
