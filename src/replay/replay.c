#include "replay/replay.h"

#include <string.h>

enum {
    /* One divergence may be bad luck, but a pass that ends without the crash calls for another mode at once.
     */
    DIVERGENCES_BEFORE_CHANGE = 2,
    RACING_MS = 2000,
};

typedef enum {
    MODE_LEAN,
    MODE_SETTLED,
    MODE_TIMED,
    MODE_COORDINATES,
} Mode;

const char *spoor_health_name(SpoorHealth health)
{
    static const char *const names[SPOOR_HEALTH_COUNT] = {"intact", "repaired", "diverged", "crashed"};
    return names[health];
}

static void free_attempt(gpointer data)
{
    SpoorAttempt *attempt = data;
    g_free(attempt->failure);
    g_clear_pointer(&attempt->divergence, spoor_divergence_free);
    g_ptr_array_unref(attempt->notes);
    g_free(attempt);
}

bool spoor_event_may_race(const SpoorEvent *event)
{
    return event->hints.delay_ms > 0 && event->hints.delay_ms < RACING_MS;
}

static bool mode_applies(const SpoorPath *path, Mode mode)
{
    for (guint i = 1; i < path->events->len; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        if (mode == MODE_LEAN ? spoor_event_was_idle(event) : event->has_gap || spoor_event_may_race(event))
            return true;
    }
    return mode == MODE_SETTLED;
}

static Mode first_mode(const SpoorReplay *replay)
{
    if (replay->settings.coordinates || replay->settings.timed)
        return replay->settings.coordinates ? MODE_COORDINATES : MODE_TIMED;
    return replay->path->expected != NULL && mode_applies(replay->path, MODE_LEAN) ? MODE_LEAN : MODE_SETTLED;
}

SpoorReplay *spoor_replay_new(SpoorSession *session, const SpoorPath *path, const char *target,
                              const SpoorReplaySettings *settings)
{
    SpoorReplay *replay = g_new0(SpoorReplay, 1);
    *replay = (SpoorReplay){session, spoor_path_copy(path), g_strdup(target), *settings};
    replay->attempts = g_ptr_array_new_with_free_func(free_attempt);
    replay->mode = (int)first_mode(replay);
    return replay;
}

void spoor_replay_free(SpoorReplay *replay)
{
    spoor_path_free(replay->path);
    spoor_path_free(replay->mended);
    g_free(replay->target);
    g_clear_pointer(&replay->walk, spoor_walk_free);
    g_clear_pointer(&replay->explainer, spoor_explainer_free);
    g_ptr_array_unref(replay->attempts);
    g_free(replay);
}

static bool begin_attempt(SpoorReplay *replay, GError **error)
{
    Mode mode = (Mode)replay->mode;
    replay->explainer = spoor_explainer_new(spoor_session_library(replay->session), mode == MODE_COORDINATES);
    SpoorWalkStyle style = {
        .chooser = SPOOR_BY_REPLAY,
        .reason = replay->target,
        .resets = true,
        .afresh = replay->attempts->len > 0,
        .pace = mode == MODE_COORDINATES ? SPOOR_PACE_BLIND
                : mode == MODE_TIMED     ? SPOOR_PACE_TIMED
                                         : SPOOR_PACE_SETTLED,
        .throttle_ms = replay->settings.throttle_ms,
        .guarded = replay->settings.guarded,
        .lean = mode == MODE_LEAN,
        .observe = spoor_explainer_observe,
        .data = replay->explainer,
    };
    g_clear_pointer(&replay->walk, spoor_walk_free);
    replay->began_ms = spoor_session_now(replay->session);
    replay->walk = spoor_walk_new(replay->session, replay->path, &style, error);
    if (replay->walk == NULL)
        g_clear_pointer(&replay->explainer, spoor_explainer_free);
    return replay->walk != NULL;
}

static SpoorOutcome outcome_of(const SpoorWalk *walk)
{
    if (walk->failure == NULL)
        return SPOOR_OUTCOME_NO_CRASH;
    if (g_strcmp0(walk->failure->signature, walk->crash_signature) != 0)
        return SPOOR_OUTCOME_OTHER_CRASH;
    return walk->failed_at == spoor_walk_leg(walk, walk->legs->len - 1)->number
               ? SPOOR_OUTCOME_SAME_CRASH
               : SPOOR_OUTCOME_SAME_CRASH_ELSEWHERE;
}

static SpoorDivergence *explain(SpoorReplay *replay)
{
    const SpoorWalk *walk = replay->walk;
    const SpoorLeg *stuck = NULL;
    if (walk->state == SPOOR_WALK_STUCK)
        stuck = spoor_walk_current_leg(walk);
    return spoor_explainer_conclude(replay->explainer, spoor_session_screen(replay->session),
                                    stuck != NULL ? stuck->event : NULL, stuck != NULL ? stuck->number : 0,
                                    stuck != NULL ? walk->problem : NULL);
}

/* A last step that no longer crashes looks just like one that was lost, and must not hide a fix. */
static bool has_diverged(const SpoorWalk *walk, const SpoorDivergence *divergence)
{
    if (walk->state == SPOOR_WALK_STUCK || walk->unmet || (walk->strayed && walk->seeks_crash))
        return true;
    if (divergence == NULL)
        return false;
    if (walk->seeks_crash)
        return divergence->number != spoor_walk_leg(walk, walk->legs->len - 1)->number;
    return walk->style.pace == SPOOR_PACE_BLIND || divergence->cause == SPOOR_CAUSE_INJECTION_FAILURE;
}

static bool was_repaired(const SpoorWalk *walk)
{
    for (guint i = 0; i < walk->legs->len; i++)
        if (spoor_walk_leg(walk, i)->repaired)
            return true;
    return walk->strayed;
}

/* A step that was never replayed gains its hints, a coordinate its selector, and a password its name. */
static SpoorPath *mend(const SpoorReplay *replay)
{
    const SpoorWalk *walk = replay->walk;
    SpoorPath *mended = spoor_path_copy(replay->path);
    for (guint i = 0; i < walk->legs->len; i++) {
        const SpoorLeg *leg = spoor_walk_leg(walk, i);
        if (leg->origin < 0 || leg->recorded == NULL || leg->recorded->verb != leg->event->verb ||
            (!leg->repaired && leg->event->hints.effect != SPOOR_EFFECT_UNKNOWN &&
             spoor_event_uses_secret(leg->event) == spoor_event_uses_secret(leg->recorded)))
            continue;
        SpoorEvent *old = mended->events->pdata[leg->origin], *fresh = spoor_event_copy(leg->recorded);
        fresh->comment_above = g_steal_pointer(&old->comment_above);
        fresh->comment_after = g_steal_pointer(&old->comment_after);
        fresh->hints.chooser = old->hints.chooser;
        if (old->verb == SPOOR_VERB_LAUNCH)
            g_array_set_size(fresh->arguments, old->arguments->len);
        spoor_event_free(old);
        mended->events->pdata[leg->origin] = fresh;
    }
    return mended;
}

static SpoorAttempt *judge(SpoorReplay *replay)
{
    static const char *const modes[] = {"lean", "settled", "timed", "coordinates"};
    const SpoorWalk *walk = replay->walk;
    SpoorAttempt *attempt = g_new0(SpoorAttempt, 1);
    *attempt = (SpoorAttempt){
        .mode = modes[replay->mode],
        .outcome = outcome_of(walk),
        .failure = walk->failure != NULL ? g_strdup(walk->failure->title) : NULL,
        .failed_at = walk->failed_at,
        .failed_on_the_way = walk->failed_on_the_way,
        .divergence = explain(replay),
        .kept_data = walk->reset != SPOOR_RESET_CLEAR,
        .notes = g_ptr_array_ref(walk->notes),
        .duration_ms = spoor_session_now(replay->session) - replay->began_ms,
    };
    if (walk->failure != NULL)
        attempt->health = SPOOR_HEALTH_CRASHED;
    else if (has_diverged(walk, attempt->divergence))
        attempt->health = SPOOR_HEALTH_DIVERGED;
    else
        attempt->health = was_repaired(walk) ? SPOOR_HEALTH_REPAIRED : SPOOR_HEALTH_INTACT;
    attempt->matched = walk->seeks_crash ? attempt->outcome <= SPOOR_OUTCOME_SAME_CRASH_ELSEWHERE
                                         : attempt->health <= SPOOR_HEALTH_REPAIRED;
    if (attempt->matched)
        g_clear_pointer(&attempt->divergence, spoor_divergence_free);
    if (attempt->divergence != NULL)
        spoor_secrets_blank(spoor_session_secrets(replay->session), &attempt->divergence->line);
    return attempt;
}

static bool has_matched_in(const SpoorReplay *replay, const char *mode)
{
    for (guint i = 0; i < replay->attempts->len; i++) {
        const SpoorAttempt *attempt = replay->attempts->pdata[i];
        if (attempt->matched && attempt->mode == mode)
            return true;
    }
    return false;
}

/* Moves on to the next mode where this one does not bring the crash. False once every mode has had its turn.
 */
static bool choose_mode(SpoorReplay *replay, const SpoorAttempt *attempt)
{
    if (attempt->matched || replay->path->expected == NULL || first_mode(replay) >= MODE_TIMED ||
        has_matched_in(replay, attempt->mode))
        return false;
    if (attempt->health >= SPOOR_HEALTH_DIVERGED && ++replay->misses < DIVERGENCES_BEFORE_CHANGE)
        return true;
    replay->misses = 0;
    do
        replay->mode++;
    while (replay->mode < MODE_COORDINATES && !mode_applies(replay->path, (Mode)replay->mode));
    bool untried = replay->mode < MODE_COORDINATES;
    if (!untried)
        replay->mode = (int)first_mode(replay);
    return untried && attempt->health < SPOOR_HEALTH_DIVERGED;
}

static void end_attempt(SpoorReplay *replay)
{
    SpoorAttempt *attempt = judge(replay);
    g_ptr_array_add(replay->attempts, attempt);
    g_clear_pointer(&replay->explainer, spoor_explainer_free);
    if (replay->mended == NULL && replay->mode != MODE_COORDINATES &&
        (attempt->matched || attempt->health <= SPOOR_HEALTH_REPAIRED))
        replay->mended = mend(replay);
    bool another_mode = choose_mode(replay, attempt);
    replay->done =
        replay->settings.times > 0 ? (int)replay->attempts->len >= replay->settings.times : !another_mode;
}

bool spoor_replay_advance(SpoorReplay *replay, GError **error)
{
    if (replay->explainer == NULL && !begin_attempt(replay, error))
        return false;
    if (replay->walk->state != SPOOR_WALK_DONE && !spoor_walk_advance(replay->walk, error))
        return false;
    if (replay->walk->state != SPOOR_WALK_GOING &&
        !(replay->walk->state == SPOOR_WALK_STUCK && replay->settings.waits))
        end_attempt(replay);
    return true;
}

bool spoor_replay_finish(SpoorReplay *replay, GError **error)
{
    while (!replay->done)
        if (!spoor_replay_advance(replay, error))
            return false;
    return true;
}

bool spoor_replay_is_stuck(const SpoorReplay *replay)
{
    return replay->explainer != NULL && replay->walk->state == SPOOR_WALK_STUCK;
}

void spoor_replay_abandon(SpoorReplay *replay)
{
    if (spoor_replay_is_stuck(replay))
        end_attempt(replay);
    replay->done = true;
}
