/* Starting, advancing and pausing the explorer and replays. */
#include "base/error.h"
#include "base/text.h"
#include "command/interpreter_private.h"
#include "library/pages.h"
#include "replay/verdict.h"
#include "run/pipeline.h"
#include "screen/activity.h"

enum {
    MOST_GOTO_STEPS = 200
};

void spoor_interpreter_pause(SpoorInterpreter *interpreter, const char *why)
{
    interpreter->mode = interpreter->replay != NULL ? SPOOR_MODE_REPLAY_PAUSED : SPOOR_MODE_PAUSED;
    spoor_autopilot_set_budget(interpreter->autopilot, 0);
    spoor_text_set(&interpreter->status, why);
}

bool spoor_interpreter_ask_about_touches(SpoorInterpreter *interpreter, GError **error)
{
    SpoorHands *hands = interpreter->hands;
    spoor_hands_rest(hands);
    if (spoor_hands_count(hands) == 0)
        return true;
    g_auto(GStrv) lines = spoor_hands_lines(hands);
    g_autofree char *list = g_strjoinv("\n  ", lines);
    g_autofree char *question = g_strdup_printf(
        "Keep what you did by hand as these steps? If not, one manual step stands for them.\n  %s", list);
    return spoor_hands_record(hands, spoor_session_confirm(interpreter->session, question, NULL), error);
}

bool spoor_interpreter_take_control(SpoorInterpreter *interpreter, GError **error)
{
    return spoor_interpreter_ask_about_touches(interpreter, error) &&
           spoor_pipeline_start(interpreter->session, error);
}

bool spoor_interpreter_has_replay(const SpoorInterpreter *interpreter)
{
    return interpreter->replay != NULL;
}

bool spoor_interpreter_take_divergence(SpoorInterpreter *interpreter)
{
    bool diverged = interpreter->diverged;
    interpreter->diverged = false;
    return diverged;
}

static bool require_replay(const SpoorInterpreter *interpreter, GError **error)
{
    return interpreter->replay != NULL ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "no replay is under way; 'replay' starts one");
}

bool spoor_interpreter_close_replay(SpoorInterpreter *interpreter, GError **error)
{
    if (!require_replay(interpreter, error))
        return false;
    g_autoptr(SpoorReplay) replay = g_steal_pointer(&interpreter->replay);
    spoor_replay_abandon(replay);
    g_autofree char *headline = spoor_verdict_headline(replay);
    g_autofree char *details = g_strchomp(spoor_verdict_details(replay, true));
    spoor_interpreter_pause(interpreter, headline);
    spoor_session_say(interpreter->session, "%s%s%s", headline, *details != '\0' ? "\n" : "", details);
    interpreter->diverged |= spoor_verdict_of(replay).health == SPOOR_HEALTH_DIVERGED;
    return spoor_verdict_store(replay, error);
}

bool spoor_interpreter_make_way(SpoorInterpreter *interpreter, GError **error)
{
    if (interpreter->replay != NULL && !spoor_interpreter_close_replay(interpreter, error))
        return false;
    if (!spoor_interpreter_ask_about_touches(interpreter, error))
        return false;
    spoor_interpreter_pause(interpreter, NULL);
    return true;
}

bool spoor_interpreter_explore(SpoorInterpreter *interpreter, int steps, gint64 duration_ms, GError **error)
{
    SpoorSession *session = interpreter->session;
    if (!spoor_rules_check(spoor_autopilot_rules(interpreter->autopilot), error))
        return false;
    if (!spoor_interpreter_make_way(interpreter, error) || !spoor_pipeline_start(session, error))
        return false;
    spoor_autopilot_set_budget(interpreter->autopilot, steps);
    interpreter->deadline_ms = duration_ms > 0 ? spoor_session_now(session) + duration_ms : 0;
    interpreter->mode = SPOOR_MODE_EXPLORING;
    interpreter->ends_at_goal = false;
    return true;
}

bool spoor_interpreter_pursue(SpoorInterpreter *interpreter, const char *goal, int steps, gint64 duration_ms,
                              GError **error)
{
    if (goal != NULL && !spoor_advisor_take_goal(interpreter->advisor, goal, error))
        return false;
    if (!spoor_interpreter_explore(interpreter, steps, duration_ms, error))
        return false;
    interpreter->ends_at_goal = goal != NULL && steps <= 0 && duration_ms <= 0;
    return true;
}

bool spoor_interpreter_explore_once(SpoorInterpreter *interpreter, GError **error)
{
    spoor_interpreter_pause(interpreter, NULL);
    return spoor_interpreter_take_control(interpreter, error) &&
           spoor_autopilot_turn(interpreter->autopilot, NULL, NULL, error);
}

static bool is_at_goal(const SpoorInterpreter *interpreter)
{
    if (interpreter->goal_page != 0)
        return spoor_session_page(interpreter->session, NULL) == interpreter->goal_page;
    return spoor_activity_matches(interpreter->goal, spoor_session_screen(interpreter->session)->activity);
}

bool spoor_interpreter_go_to(SpoorInterpreter *interpreter, const char *name, GError **error)
{
    if (!spoor_interpreter_explore(interpreter, MOST_GOTO_STEPS, 0, error))
        return false;
    g_free(interpreter->goal);
    SpoorSession *session = interpreter->session;
    g_autoptr(SpoorPageRecord) page = spoor_library_find_page(
        spoor_session_library(session), spoor_session_app(session)->package, name, NULL);
    /* The explorer learns of a new name only when it next sees that page. */
    if (page != NULL)
        spoor_pages_rename(spoor_explorer_pages(spoor_session_explorer(session)), page->key, page->name);
    interpreter->goal = g_strdup(page != NULL ? page->name : name);
    interpreter->goal_page = page != NULL ? page->id : 0;
    interpreter->mode = SPOOR_MODE_GOING;
    if (is_at_goal(interpreter))
        spoor_interpreter_pause(interpreter, NULL);
    return true;
}

bool spoor_interpreter_replay(SpoorInterpreter *interpreter, const SpoorPath *path, const char *target,
                              const SpoorReplaySettings *settings, GError **error)
{
    if (!spoor_interpreter_make_way(interpreter, error))
        return false;
    interpreter->replay = spoor_replay_new(interpreter->session, path, target, settings);
    interpreter->mode = SPOOR_MODE_REPLAYING;
    return true;
}

bool spoor_interpreter_resume_replay(SpoorInterpreter *interpreter, GError **error)
{
    if (!require_replay(interpreter, error) || !spoor_interpreter_ask_about_touches(interpreter, error))
        return false;
    const SpoorTally *tally = spoor_session_tally(interpreter->session);
    bool tester_acted_last = tally->takeover_last == tally->number;
    SpoorWalk *walk = spoor_replay_walk(interpreter->replay);
    if (walk != NULL && tester_acted_last)
        spoor_walk_rejoin(walk);
    spoor_interpreter_pause(interpreter, NULL);
    interpreter->mode = SPOOR_MODE_REPLAYING;
    return true;
}

bool spoor_interpreter_skip_replay_step(SpoorInterpreter *interpreter, GError **error)
{
    if (!require_replay(interpreter, error))
        return false;
    SpoorWalk *walk = spoor_replay_walk(interpreter->replay);
    if (walk == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "the reset cannot be skipped; 'step' takes it");
    spoor_walk_skip(walk);
    spoor_interpreter_pause(interpreter, NULL);
    return true;
}

bool spoor_interpreter_shrink(SpoorInterpreter *interpreter, const SpoorPath *path, const char *target,
                              const SpoorShrinkSettings *settings, GError **error)
{
    if (!spoor_interpreter_make_way(interpreter, error))
        return false;
    g_auto(SpoorShrinkResult) result = {0};
    interpreter->mode = SPOOR_MODE_SHRINKING;
    bool shrunk = spoor_shrink(interpreter->session, path, target, settings, &result, error);
    spoor_interpreter_pause(interpreter, NULL);
    if (!shrunk)
        return false;
    g_autofree char *text = spoor_shrink_describe(&result);
    spoor_session_say(interpreter->session, "%s", text);
    return true;
}

bool spoor_interpreter_is_running(const SpoorInterpreter *interpreter)
{
    return interpreter->mode == SPOOR_MODE_EXPLORING || interpreter->mode == SPOOR_MODE_GOING ||
           interpreter->mode == SPOOR_MODE_REPLAYING;
}

static bool advance_replay(SpoorInterpreter *interpreter, GError **error)
{
    SpoorReplay *replay = interpreter->replay;
    if (!spoor_replay_advance(replay, error)) {
        if (spoor_replay_walk(replay) == NULL)
            g_clear_pointer(&interpreter->replay, spoor_replay_free);
        return false;
    }
    if (spoor_replay_result(replay)->done)
        return spoor_interpreter_close_replay(interpreter, error);
    if (spoor_replay_is_stuck(replay)) {
        const SpoorWalk *walk = spoor_replay_walk(replay);
        const SpoorWalkResult *walked = spoor_walk_result(walk);
        g_autofree char *why = g_strdup_printf(
            "%s diverged at step %d: %s.%s Take over and resume, or skip, or abandon",
            spoor_replay_result(replay)->target, spoor_walk_position(walk).number, walked->problem,
            walked->reset != SPOOR_RESET_CLEAR ? " Leftover data may be the cause, which :launch fresh wipes."
                                               : "");
        spoor_interpreter_pause(interpreter, why);
        spoor_session_alert(interpreter->session, why);
    }
    return true;
}

static bool budget_is_spent(const SpoorInterpreter *interpreter)
{
    if (spoor_autopilot_budget_is_spent(interpreter->autopilot))
        return true;
    return interpreter->deadline_ms > 0 &&
           spoor_session_now(interpreter->session) >= interpreter->deadline_ms;
}

static bool advance_to_goal(SpoorInterpreter *interpreter, GError **error)
{
    SpoorSession *session = interpreter->session;
    if (!spoor_autopilot_turn(interpreter->autopilot, interpreter->goal, NULL, error))
        return false;
    if (is_at_goal(interpreter)) {
        spoor_interpreter_pause(interpreter, NULL);
        const char *activity = spoor_activity_short(spoor_session_screen(session)->activity);
        spoor_session_say(session, "reached %s", interpreter->goal_page != 0 ? interpreter->goal : activity);
    } else if (budget_is_spent(interpreter)) {
        return spoor_fail(error, SPOOR_ERROR_DIVERGED, "the known ways to %s no longer lead there",
                          interpreter->goal);
    }
    return true;
}

/* The advisor's lines pause the explorer, as anyone's do. */
static bool advance_advisor(SpoorInterpreter *interpreter, GError **error)
{
    int last_step = spoor_autopilot_last_step(interpreter->autopilot);
    if (!spoor_advisor_turn(interpreter->advisor, last_step, error))
        return false;
    int steps_left = last_step - spoor_session_tally(interpreter->session)->steps;
    interpreter->mode = SPOOR_MODE_EXPLORING;
    spoor_autopilot_set_budget(interpreter->autopilot, MAX(steps_left, 0));
    bool is_over = interpreter->ends_at_goal && !spoor_advisor_has_work(interpreter->advisor);
    if (is_over || (last_step > 0 && steps_left <= 0) || budget_is_spent(interpreter))
        spoor_interpreter_pause(interpreter, NULL);
    return true;
}

static bool advance_explorer(SpoorInterpreter *interpreter, GError **error)
{
    if (spoor_advisor_has_work(interpreter->advisor))
        return advance_advisor(interpreter, error);
    bool pauses = interpreter->settings.pauses_on_need;
    bool has_help = pauses || spoor_advisor_can_help(interpreter->advisor);
    const SpoorNeed *need = NULL;
    if (!spoor_autopilot_turn(interpreter->autopilot, NULL, has_help ? &need : NULL, error))
        return false;
    if (need != NULL && pauses)
        spoor_interpreter_pause(interpreter, need->suggestion);
    else if (need != NULL)
        spoor_advisor_take_need(interpreter->advisor, need);
    else if (budget_is_spent(interpreter))
        spoor_interpreter_pause(interpreter, NULL);
    return true;
}

static bool advance_mode(SpoorInterpreter *interpreter, GError **error)
{
    if (interpreter->replay != NULL)
        return advance_replay(interpreter, error);
    if (interpreter->mode == SPOOR_MODE_GOING)
        return advance_to_goal(interpreter, error);
    return advance_explorer(interpreter, error);
}

bool spoor_interpreter_advance(SpoorInterpreter *interpreter, GError **error)
{
    g_autoptr(GError) problem = NULL;
    spoor_coverage_collect_if_due(&interpreter->coverage);
    if (advance_mode(interpreter, &problem))
        return true;
    spoor_interpreter_pause(interpreter, spoor_error_is_cancelled(problem) ? NULL : problem->message);
    return spoor_fail_with(error, problem);
}

bool spoor_interpreter_finish(SpoorInterpreter *interpreter, GError **error)
{
    while (spoor_interpreter_is_running(interpreter))
        if (!spoor_interpreter_advance(interpreter, error))
            return false;
    return true;
}
