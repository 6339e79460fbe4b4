#include "replay/replay.h"

#include "library/pictures.h"
#include "library/runs.h"
#include "replay/recovery.h"
#include "run/camera.h"

enum {
    /* One divergence may be bad luck. An attempt that ends well without the finding changes the mode at once.
     */
    DIVERGENCES_BEFORE_CHANGE = 2,
    RACING_MS = 2000,
};

struct SpoorReplay {
    SpoorReplayResult result;
    SpoorReplayMode mode;
    bool mode_works; /* an attempt has matched in it */
    bool pictured;
    int divergences; /* in this mode */

    /* The attempt under way; both are NULL between attempts. */
    SpoorWalk *walk;
    SpoorExplainer *explainer;
    gint64 began_ms;
};

static const struct {
    const char *name;
    SpoorPace pace;
    const SpoorWalkPolicy *policy;
} modes[] = {
    [SPOOR_REPLAY_LEAN] = {"lean", SPOOR_PACE_SETTLED, &spoor_policy_patient},
    [SPOOR_REPLAY_SETTLED] = {"settled", SPOOR_PACE_SETTLED, &spoor_policy_patient},
    [SPOOR_REPLAY_TIMED] = {"timed", SPOOR_PACE_TIMED, &spoor_policy_patient},
    [SPOOR_REPLAY_COORDINATES] = {"coordinates", SPOOR_PACE_BLIND, &spoor_policy_blind},
};

const char *spoor_replay_mode_name(SpoorReplayMode mode)
{
    return modes[mode].name;
}

const char *spoor_health_name(SpoorHealth health)
{
    static const char *const names[SPOOR_HEALTH_COUNT] = {"intact", "repaired", "diverged", "crashed"};
    return names[health];
}

bool spoor_event_may_race(const SpoorEvent *event)
{
    return event->hints.delay_ms > 0 && event->hints.delay_ms < RACING_MS;
}

static bool has_timing(const SpoorEvent *event)
{
    return event->has_gap || spoor_event_may_race(event);
}

static bool any_step_after_first(const SpoorPath *path, bool (*test)(const SpoorEvent *event))
{
    for (guint i = 1; i < path->events->len; i++)
        if (test(path->events->pdata[i]))
            return true;
    return false;
}

static SpoorReplayMode first_mode(const SpoorReplayResult *result)
{
    if (result->settings.coordinates)
        return SPOOR_REPLAY_COORDINATES;
    if (result->settings.timed)
        return SPOOR_REPLAY_TIMED;
    if (spoor_path_sought(result->path) != NULL && any_step_after_first(result->path, spoor_event_was_idle))
        return SPOOR_REPLAY_LEAN;
    return SPOOR_REPLAY_SETTLED;
}

static void free_attempt(gpointer data)
{
    SpoorAttempt *attempt = data;
    g_clear_pointer(&attempt->divergence, spoor_divergence_free);
    g_ptr_array_unref(attempt->walked.notes);
    g_free(attempt);
}

SpoorReplay *spoor_replay_new(SpoorSession *session, const SpoorPath *path, const char *target,
                              const SpoorReplaySettings *settings)
{
    SpoorReplay *replay = g_new0(SpoorReplay, 1);
    replay->result = (SpoorReplayResult){
        .session = session,
        .target = g_strdup(target),
        .path = spoor_path_copy(path),
        .settings = *settings,
        .attempts = g_ptr_array_new_with_free_func(free_attempt),
    };
    replay->mode = first_mode(&replay->result);
    return replay;
}

static void drop_walk(SpoorReplay *replay)
{
    g_clear_pointer(&replay->walk, spoor_walk_free);
    g_clear_pointer(&replay->explainer, spoor_explainer_free);
}

void spoor_replay_free(SpoorReplay *replay)
{
    drop_walk(replay);
    g_free(replay->result.target);
    spoor_path_free(replay->result.path);
    spoor_path_free(replay->result.mended);
    spoor_path_free(replay->result.taken);
    g_clear_pointer(&replay->result.shared, g_ptr_array_unref);
    g_ptr_array_unref(replay->result.attempts);
    g_free(replay);
}

const SpoorReplayResult *spoor_replay_result(const SpoorReplay *replay)
{
    return &replay->result;
}

SpoorWalk *spoor_replay_walk(const SpoorReplay *replay)
{
    return replay->walk;
}

static bool begin_attempt(SpoorReplay *replay, GError **error)
{
    const SpoorReplayResult *result = &replay->result;
    bool blind = replay->mode == SPOOR_REPLAY_COORDINATES;
    replay->explainer = spoor_explainer_new(replay->result.session, blind);
    SpoorWalkStyle style = {
        .chooser = SPOOR_BY_REPLAY,
        .reason = result->target,
        .start = result->attempts->len == 0 ? SPOOR_START_AS_PATH : SPOOR_START_RESET,
        .pace = modes[replay->mode].pace,
        .throttle_ms = result->settings.throttle_ms,
        .lean = replay->mode == SPOOR_REPLAY_LEAN,
        .guarded = result->settings.guarded,
        .observe = spoor_explainer_observe,
        .data = replay->explainer,
    };
    replay->began_ms = spoor_session_now(replay->result.session);
    replay->walk =
        spoor_walk_new(replay->result.session, result->path, modes[replay->mode].policy, &style, error);
    if (replay->walk == NULL)
        drop_walk(replay);
    return replay->walk != NULL;
}

static SpoorOutcome outcome_of(const SpoorReplay *replay)
{
    const SpoorWalkResult *walked = spoor_walk_result(replay->walk);
    if (walked->finding == NULL)
        return SPOOR_OUTCOME_NO_CRASH;
    if (!spoor_finding_matches(walked->finding, spoor_path_sought(replay->result.path)))
        return SPOOR_OUTCOME_OTHER_CRASH;
    if (walked->found_at != spoor_walk_position(replay->walk).last_number)
        return SPOOR_OUTCOME_SAME_CRASH_ELSEWHERE;
    return SPOOR_OUTCOME_SAME_CRASH;
}

static bool has_diverged(const SpoorReplay *replay, const SpoorDivergence *divergence)
{
    const SpoorWalkResult *walked = spoor_walk_result(replay->walk);
    bool seeks_finding = spoor_path_sought(replay->result.path) != NULL;
    if (walked->state == SPOOR_WALK_STUCK || walked->skipped_expectation)
        return true;
    if ((seeks_finding || replay->result.settings.coordinates) && walked->skipped_steps)
        return true;
    if (divergence == NULL)
        return false;
    /* A last step that no longer crashes looks just like one that was lost, and must not hide a fix. */
    if (seeks_finding)
        return divergence->number != spoor_walk_position(replay->walk).last_number;
    return replay->mode == SPOOR_REPLAY_COORDINATES || divergence->cause == SPOOR_CAUSE_INJECTION_FAILURE;
}

static SpoorHealth health_of(const SpoorReplay *replay, const SpoorDivergence *divergence)
{
    const SpoorWalkResult *walked = spoor_walk_result(replay->walk);
    if (walked->finding != NULL)
        return SPOOR_HEALTH_CRASHED;
    if (has_diverged(replay, divergence))
        return SPOOR_HEALTH_DIVERGED;
    return walked->repaired || walked->skipped_steps ? SPOOR_HEALTH_REPAIRED : SPOOR_HEALTH_INTACT;
}

static bool fails_as_known(const SpoorReplay *replay)
{
    const SpoorFinding *known = replay->result.path->known;
    const SpoorWalkResult *walked = spoor_walk_result(replay->walk);
    SpoorWalkPosition position = spoor_walk_position(replay->walk);
    if (known == NULL || walked->failed_on_the_way || walked->skipped_expectation)
        return false;
    if (walked->finding != NULL)
        return spoor_finding_matches(walked->finding, known);
    return walked->state == SPOOR_WALK_STUCK && position.done < position.total && position.event->known;
}

static SpoorAttempt *judge(SpoorReplay *replay)
{
    const SpoorWalkResult *walked = spoor_walk_result(replay->walk);
    SpoorDivergence *divergence = spoor_explainer_conclude(
        replay->explainer, spoor_session_screen(replay->result.session), replay->walk);
    SpoorAttempt *attempt = g_new0(SpoorAttempt, 1);
    *attempt = (SpoorAttempt){
        .mode = replay->mode,
        .known = fails_as_known(replay),
        .outcome = outcome_of(replay),
        .health = health_of(replay, divergence),
        .walked = *walked,
        .divergence = divergence,
        .duration_ms = spoor_session_now(replay->result.session) - replay->began_ms,
    };
    attempt->walked.problem = NULL;
    g_ptr_array_ref(attempt->walked.notes);
    const SpoorFinding *expected = spoor_path_sought(replay->result.path);
    attempt->matched = expected != NULL ? spoor_finding_matches(walked->finding, expected)
                                        : attempt->health <= SPOOR_HEALTH_REPAIRED;
    if (attempt->matched)
        g_clear_pointer(&attempt->divergence, spoor_divergence_free);
    if (attempt->divergence != NULL)
        spoor_secrets_blank(spoor_session_secrets(replay->result.session), &attempt->divergence->line);
    return attempt;
}

/* Moves on to the next mode if this one does not bring the expected finding. Returns whether anything is left
 * to try. */
static bool choose_mode(SpoorReplay *replay, const SpoorAttempt *attempt)
{
    const SpoorReplayResult *result = &replay->result;
    bool mode_was_chosen = result->settings.timed || result->settings.coordinates;
    replay->mode_works |= attempt->matched;
    if (replay->mode_works || mode_was_chosen)
        return false;
    if (spoor_path_sought(result->path) == NULL) {
        /* A step that was lost in the recording will lead every attempt astray that sends it. */
        bool tries_lean = attempt->health == SPOOR_HEALTH_DIVERGED && attempt->walked.overshot;
        replay->mode = tries_lean ? SPOOR_REPLAY_LEAN : replay->mode;
        return false;
    }
    SpoorReplayMode last =
        any_step_after_first(result->path, has_timing) ? SPOOR_REPLAY_TIMED : SPOOR_REPLAY_SETTLED;
    /* A last step that was lost looks like a fix, so one attempt alone does not decide. */
    bool may_be_lost = attempt->divergence != NULL &&
                       attempt->divergence->cause == SPOOR_CAUSE_INJECTION_FAILURE &&
                       first_mode(result) == last;
    if ((attempt->health >= SPOOR_HEALTH_DIVERGED || may_be_lost) &&
        ++replay->divergences < DIVERGENCES_BEFORE_CHANGE)
        return true;
    replay->divergences = 0;
    bool has_next = replay->mode < last;
    replay->mode = has_next ? replay->mode + 1 : first_mode(result);
    return has_next;
}

/* The library has the pictures of the latest replay's first divergence, or none. */
static void keep_pictures(SpoorReplay *replay, const SpoorAttempt *attempt)
{
    const SpoorReplayResult *result = &replay->result;
    SpoorLibrary *library = spoor_session_library(result->session);
    const SpoorApp *app = spoor_session_app(result->session);
    g_autofree char *expected = spoor_subject_divergence(result->target, true),
                    *actual = spoor_subject_divergence(result->target, false);
    if (result->attempts->len == 1) {
        spoor_library_put_picture(library, app->package, expected, NULL, NULL, NULL);
        spoor_library_put_picture(library, app->package, actual, NULL, NULL, NULL);
    }
    if (replay->pictured || attempt->health != SPOOR_HEALTH_DIVERGED || attempt->divergence == NULL)
        return;
    replay->pictured = true;
    spoor_camera_keep(result->session, actual, (SpoorRect){0}, NULL);
    g_autoptr(SpoorScreen) recorded = spoor_library_screen(library, attempt->divergence->expected);
    g_autoptr(GBytes) page = spoor_camera_page_picture(result->session, recorded);
    spoor_library_put_picture(library, app->package, expected, app->build, page, NULL);
}

static bool end_attempt(SpoorReplay *replay, GError **error)
{
    SpoorReplayResult *result = &replay->result;
    SpoorAttempt *attempt = judge(replay);
    g_ptr_array_add(result->attempts, attempt);
    keep_pictures(replay, attempt);
    bool went_well = attempt->matched || attempt->health <= SPOOR_HEALTH_REPAIRED;
    if (went_well && result->mended == NULL && replay->mode != SPOOR_REPLAY_COORDINATES) {
        result->mended = spoor_walk_mended_path(replay->walk, result->path);
        result->shared = spoor_walk_share_repairs(replay->walk);
    }
    if (attempt->matched) {
        spoor_path_free(result->taken);
        result->taken = spoor_walk_taken_path(replay->walk, result->path);
    }
    bool ended = spoor_walk_end(replay->walk, error);
    drop_walk(replay);
    bool more_to_try = choose_mode(replay, attempt);
    int times = result->settings.times;
    result->done = times > 0 ? (int)result->attempts->len >= times : !more_to_try;
    return ended;
}

bool spoor_replay_advance(SpoorReplay *replay, GError **error)
{
    if (replay->walk == NULL && !begin_attempt(replay, error))
        return false;
    const SpoorWalkResult *walked = spoor_walk_result(replay->walk);
    /* It is done already if the tester has skipped its ending. */
    if (walked->state != SPOOR_WALK_DONE && spoor_walk_advance(replay->walk, error) == NULL)
        return false;
    bool waits_for_tester = walked->state == SPOOR_WALK_STUCK && replay->result.settings.waits;
    return walked->state == SPOOR_WALK_GOING || waits_for_tester || end_attempt(replay, error);
}

bool spoor_replay_finish(SpoorReplay *replay, GError **error)
{
    while (!replay->result.done)
        if (!spoor_replay_advance(replay, error))
            return false;
    return true;
}

bool spoor_replay_is_stuck(const SpoorReplay *replay)
{
    return replay->walk != NULL && spoor_walk_result(replay->walk)->state == SPOOR_WALK_STUCK;
}

void spoor_replay_abandon(SpoorReplay *replay)
{
    g_autoptr(GError) problem = NULL;
    if (spoor_replay_is_stuck(replay) && !end_attempt(replay, &problem))
        g_warning("%s", problem->message);
    replay->result.done = true;
}
