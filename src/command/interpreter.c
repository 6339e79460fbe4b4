#include "command/interpreter.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "command/coverage.h"
#include "drive/login.h"
#include "drive/rules.h"
#include "drive/senders.h"
#include "path/event_text.h"
#include "replay/verdict.h"
#include "run/pipeline.h"
#include "screen/activity.h"

enum {
    WATCHED_PACE_MS = 150,
    WATCHED_WAIT_LIMIT_MS = 1500,
};

static bool apply_rules(bool guarded, bool *applied, void *data, GError **error)
{
    SpoorInterpreter *interpreter = data;
    return spoor_rules_apply(interpreter->autopilot->rules, interpreter->session, 0, guarded, applied, error);
}

static const char *describe_sender(const char *friend_name, void *data)
{
    SpoorInterpreter *interpreter = data;
    const SpoorSender *sender = spoor_senders_find(interpreter->senders, friend_name);
    if (sender == NULL)
        return NULL;
    return sender->path != NULL ? "through a path on a second device" : "through your sender command";
}

static bool send_message(const char *const *arguments, void *data, GError **error)
{
    SpoorInterpreter *interpreter = data;
    const SpoorSender *sender = spoor_senders_find(interpreter->senders, arguments[0]);
    return spoor_sender_send(sender, interpreter->session, arguments, error);
}

SpoorInterpreter *spoor_interpreter_new(const SpoorOptions *options, const char *kind,
                                        const SpoorFrontEnd *front_end, GCancellable *cancel, GError **error)
{
    SpoorSession *session = spoor_session_open(options, kind, front_end, cancel, error);
    if (session == NULL)
        return NULL;
    SpoorInterpreter *interpreter = g_new0(SpoorInterpreter, 1);
    interpreter->session = session;
    interpreter->autopilot = spoor_autopilot_new(session);
    interpreter->hands = spoor_hands_new(session);
    interpreter->accounts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)spoor_account_free);
    interpreter->pace_ms = front_end->live ? WATCHED_PACE_MS : 0;
    interpreter->pauses_on_need = front_end->live;
    interpreter->senders = spoor_senders_new();
    SpoorSessionHooks hooks = {
        .before_stop = spoor_coverage_collect,
        .apply_rules = apply_rules,
        .describe_sender = describe_sender,
        .send_message = send_message,
        .data = interpreter,
    };
    spoor_session_set_hooks(session, &hooks);
    return interpreter;
}

static void tell_of_unused_orders(SpoorInterpreter *interpreter)
{
    const GPtrArray *rules = interpreter->autopilot->rules;
    for (guint i = 0; i < rules->len; i++) {
        const SpoorRule *rule = rules->pdata[i];
        if (rule->hits == 0 || rule->failures >= SPOOR_RULE_MOST_FAILURES)
            spoor_session_say(interpreter->session, "%s in this run: %s",
                              rule->hits == 0 ? "no hit" : "given up", rule->line);
    }
    g_auto(GStrv) blocks = spoor_guard_unused_blocks(spoor_session_guard(interpreter->session));
    for (char **block = blocks; *block != NULL; block++)
        spoor_session_say(interpreter->session, "no hit in this run: block %s", *block);
}

bool spoor_interpreter_end(SpoorInterpreter *interpreter, const char *ending, GError **error)
{
    GError **report = *error == NULL ? error : NULL;
    spoor_session_ignore_cancel(interpreter->session);
    spoor_hands_rest(interpreter->hands);
    if (interpreter->autopilot->turns > 0)
        tell_of_unused_orders(interpreter);
    if (*error != NULL)
        ending = spoor_error_is_cancelled(*error) ? "interrupted" : (*error)->message;
    bool closed = interpreter->replay == NULL || spoor_interpreter_close_replay(interpreter, report);
    return spoor_session_end(interpreter->session, ending, closed ? report : NULL) && *error == NULL;
}

void spoor_interpreter_free(SpoorInterpreter *interpreter)
{
    g_clear_pointer(&interpreter->replay, spoor_replay_free);
    spoor_hands_free(interpreter->hands);
    spoor_autopilot_free(interpreter->autopilot);
    spoor_session_free(interpreter->session);
    g_ptr_array_unref(interpreter->senders);
    g_hash_table_unref(interpreter->accounts);
    g_free(interpreter->default_account);
    g_free(interpreter->status);
    g_free(interpreter->goal);
    g_free(interpreter);
}

void spoor_interpreter_pause(SpoorInterpreter *interpreter, const char *why)
{
    interpreter->mode = interpreter->replay != NULL ? SPOOR_MODE_REPLAY_PAUSED : SPOOR_MODE_PAUSED;
    interpreter->autopilot->last_step = 0;
    g_free(interpreter->status);
    interpreter->status = g_strdup(why);
}

static bool settle_hand_steps(SpoorInterpreter *interpreter, GError **error)
{
    SpoorHands *hands = interpreter->hands;
    spoor_hands_rest(hands);
    if (hands->events->len == 0)
        return true;
    g_auto(GStrv) lines = spoor_hands_lines(hands);
    g_autofree char *list = g_strjoinv("\n  ", lines);
    g_autofree char *question = g_strdup_printf(
        "Keep what you did by hand as these steps? If not, one manual step stands for them.\n  %s", list);
    return spoor_hands_record(hands, spoor_session_confirm(interpreter->session, question, NULL), error);
}

bool spoor_interpreter_take_control(SpoorInterpreter *interpreter, GError **error)
{
    return settle_hand_steps(interpreter, error) && spoor_pipeline_start(interpreter->session, error);
}

bool spoor_interpreter_run_events(SpoorInterpreter *interpreter, const GPtrArray *events, GError **error)
{
    SpoorSession *session = interpreter->session;
    g_autoptr(SpoorPath) path = spoor_path_new(spoor_session_app(session)->package, SPOOR_RESET_NONE);
    for (guint i = 0; i < events->len; i++)
        g_ptr_array_add(path->events, spoor_event_copy(events->pdata[i]));
    const SpoorEvent *first = events->pdata[0];
    spoor_interpreter_pause(interpreter, NULL);
    if (!(first->verb == SPOOR_VERB_LAUNCH ? settle_hand_steps(interpreter, error)
                                           : spoor_interpreter_take_control(interpreter, error)))
        return false;
    /* A tester who names a widget that is not there wants to hear so at once. */
    SpoorWalkStyle style = {.chooser = SPOOR_BY_TESTER};
    if (spoor_session_is_watched(session) && first->verb != SPOOR_VERB_EXPECT &&
        first->verb != SPOOR_VERB_INCLUDE)
        style.wait_limit_ms = MIN(spoor_session_wait_limit(session), WATCHED_WAIT_LIMIT_MS);
    return spoor_walk_path(session, path, &style, error);
}

bool spoor_interpreter_set_out(SpoorInterpreter *interpreter, SpoorMode mode, int steps, gint64 duration_ms,
                               GError **error)
{
    SpoorSession *session = interpreter->session;
    if (interpreter->replay != NULL && !spoor_interpreter_close_replay(interpreter, error))
        return false;
    if (!spoor_interpreter_take_control(interpreter, error))
        return false;
    spoor_interpreter_pause(interpreter, NULL);
    interpreter->autopilot->last_step =
        steps > 0 ? (int)MIN((gint64)spoor_session_tally(session)->steps + steps, G_MAXINT) : 0;
    interpreter->deadline_ms = duration_ms > 0 ? spoor_session_now(session) + duration_ms : 0;
    interpreter->mode = mode;
    return true;
}

bool spoor_interpreter_is_running(const SpoorInterpreter *interpreter)
{
    return interpreter->mode == SPOOR_MODE_EXPLORING || interpreter->mode == SPOOR_MODE_GOING ||
           interpreter->mode == SPOOR_MODE_REPLAYING;
}

bool spoor_interpreter_close_replay(SpoorInterpreter *interpreter, GError **error)
{
    g_autoptr(SpoorReplay) replay = g_steal_pointer(&interpreter->replay);
    spoor_replay_abandon(replay);
    g_autofree char *headline = spoor_verdict_headline(replay);
    g_autofree char *details = g_strchomp(spoor_verdict_details(replay, true));
    spoor_interpreter_pause(interpreter, headline);
    spoor_session_say(interpreter->session, "%s%s%s", headline, *details != '\0' ? "\n" : "", details);
    interpreter->diverged |= spoor_verdict_of(replay).health == SPOOR_HEALTH_DIVERGED;
    return spoor_verdict_store(replay, error);
}

static bool advance_replay(SpoorInterpreter *interpreter, GError **error)
{
    SpoorReplay *replay = interpreter->replay;
    if (!spoor_replay_advance(replay, error)) {
        if (replay->explainer == NULL)
            g_clear_pointer(&interpreter->replay, spoor_replay_free);
        return false;
    }
    if (replay->done)
        return spoor_interpreter_close_replay(interpreter, error);
    if (spoor_replay_is_stuck(replay)) {
        const SpoorWalk *walk = replay->walk;
        g_autofree char *why =
            g_strdup_printf("%s diverged at step %d: %s.%s Take over and resume, or skip, or abandon",
                            replay->target, spoor_walk_current_leg(walk)->number, walk->problem,
                            walk->reset != SPOOR_RESET_CLEAR ? " Leftover data may be the cause." : "");
        spoor_interpreter_pause(interpreter, why);
        spoor_session_alert(interpreter->session, why);
    }
    return true;
}

static bool advance_explorer(SpoorInterpreter *interpreter, GError **error)
{
    SpoorSession *session = interpreter->session;
    bool going = interpreter->mode == SPOOR_MODE_GOING;
    const SpoorNeed *need = NULL;
    if (!spoor_autopilot_turn(interpreter->autopilot, going ? interpreter->goal : NULL,
                              interpreter->pauses_on_need ? &need : NULL, error))
        return false;
    bool spent = (interpreter->autopilot->last_step > 0 &&
                  spoor_session_tally(session)->steps >= interpreter->autopilot->last_step) ||
                 (interpreter->deadline_ms > 0 && spoor_session_now(session) >= interpreter->deadline_ms);
    if (going && spoor_activity_matches(interpreter->goal, spoor_session_screen(session)->activity)) {
        spoor_interpreter_pause(interpreter, NULL);
        spoor_session_say(session, "reached %s",
                          spoor_activity_short(spoor_session_screen(session)->activity));
    } else if (going && spent) {
        return spoor_fail(error, SPOOR_ERROR_DIVERGED, "the known ways to %s no longer lead there",
                          interpreter->goal);
    } else if (need != NULL || spent) {
        spoor_interpreter_pause(interpreter, need != NULL ? need->suggestion : NULL);
    }
    return true;
}

bool spoor_interpreter_advance(SpoorInterpreter *interpreter, GError **error)
{
    g_autoptr(GError) problem = NULL;
    spoor_coverage_collect_if_due(interpreter);
    if (interpreter->replay != NULL ? advance_replay(interpreter, &problem)
                                    : advance_explorer(interpreter, &problem))
        return true;
    spoor_interpreter_pause(interpreter, spoor_error_is_cancelled(problem) ? NULL : problem->message);
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}

bool spoor_interpreter_finish(SpoorInterpreter *interpreter, GError **error)
{
    while (spoor_interpreter_is_running(interpreter))
        if (!spoor_interpreter_advance(interpreter, error))
            return false;
    return true;
}
