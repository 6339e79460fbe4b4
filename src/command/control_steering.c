/* The controls that decide who acts next: the explorer, a replay or the tester. */
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "command/control.h"
#include "command/jobs.h"
#include "drive/login.h"
#include "run/pipeline.h"
#include "screen/activity.h"

enum {
    MOST_GOTO_STEPS = 200
};

static bool has_replay(const SpoorControlCall *call, GError **error)
{
    return call->interpreter->replay != NULL ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "no replay is under way; 'replay' starts one");
}

static bool run_resume(const SpoorControlCall *call, GError **error)
{
    if (!has_replay(call, error) || !spoor_control_take_over_if_begun(call, error))
        return false;
    if (call->interpreter->replay->explainer != NULL &&
        spoor_session_tally(call->session)->takeover_last == spoor_session_tally(call->session)->number)
        spoor_walk_rejoin(call->interpreter->replay->walk);
    spoor_interpreter_pause(call->interpreter, NULL);
    call->interpreter->mode = SPOOR_MODE_REPLAYING;
    return true;
}

static bool run_skip(const SpoorControlCall *call, GError **error)
{
    if (!has_replay(call, error))
        return false;
    if (call->interpreter->replay->explainer == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "the reset cannot be skipped; 'step' takes it");
    spoor_walk_skip(call->interpreter->replay->walk);
    spoor_interpreter_pause(call->interpreter, NULL);
    return true;
}

static bool run_step(const SpoorControlCall *call, GError **error)
{
    SpoorInterpreter *interpreter = call->interpreter;
    int steps = 1;
    if (call->words->len > 0 && !spoor_word_number(call->words->pdata[0], "N", &steps, error))
        return false;
    if (interpreter->replay == NULL && call->words->len > 0)
        return steps == 0 || spoor_interpreter_set_out(interpreter, SPOOR_MODE_EXPLORING, steps, 0, error);
    if (interpreter->replay == NULL) {
        spoor_interpreter_pause(interpreter, NULL);
        return spoor_interpreter_take_control(interpreter, error) &&
               spoor_autopilot_turn(interpreter->autopilot, NULL, NULL, error);
    }
    if (!run_resume(call, error))
        return false;
    for (int i = 0; i < steps && spoor_interpreter_is_running(interpreter); i++)
        if (!spoor_interpreter_advance(interpreter, error))
            return false;
    if (spoor_interpreter_is_running(interpreter))
        spoor_interpreter_pause(interpreter, NULL);
    return true;
}

static bool run_abandon(const SpoorControlCall *call, GError **error)
{
    return has_replay(call, error) && spoor_interpreter_close_replay(call->interpreter, error);
}

/* `word` is a number of steps, or a duration. */
static bool read_budget(const char *word, SpoorBudget *budget, GError **error)
{
    gint64 steps = 0;
    if (!g_ascii_string_to_signed(word, 10, 0, G_MAXINT, &steps, NULL))
        return spoor_duration_parse(word, &budget->time_ms, error);
    budget->steps = (int)steps;
    return true;
}

static bool run_explore(const SpoorControlCall *call, GError **error)
{
    SpoorBudget budget = SPOOR_NO_BUDGET;
    g_auto(GStrv) operands = spoor_control_read_options(call, &budget, NULL, error);
    if (operands == NULL)
        return false;
    if (g_strv_length(operands) > 1)
        return spoor_control_misused(call->control, error);
    if (operands[0] != NULL && !read_budget(operands[0], &budget, error))
        return false;
    if (budget.steps == 0 || budget.time_ms == 0)
        return true;
    return spoor_interpreter_set_out(call->interpreter, SPOOR_MODE_EXPLORING, budget.steps, budget.time_ms,
                                     error);
}

static bool run_pause(const SpoorControlCall *call, GError **error G_GNUC_UNUSED)
{
    spoor_interpreter_pause(call->interpreter, NULL);
    return true;
}

static bool run_goto(const SpoorControlCall *call, GError **error)
{
    g_free(call->interpreter->goal);
    call->interpreter->goal = g_strdup(spoor_words_text(call->words, 0));
    if (!spoor_interpreter_set_out(call->interpreter, SPOOR_MODE_GOING, MOST_GOTO_STEPS, 0, error))
        return false;
    if (spoor_activity_matches(call->interpreter->goal, spoor_session_screen(call->session)->activity))
        spoor_interpreter_pause(call->interpreter, NULL);
    return true;
}

static bool run_refresh(const SpoorControlCall *call, GError **error)
{
    if (call->interpreter->hands->watching)
        return spoor_hands_watch(call->interpreter->hands, error);
    return spoor_pipeline_catch_up(call->session, true, error);
}

static bool run_login(const SpoorControlCall *call, GError **error)
{
    const char *name =
        call->words->len > 0 ? spoor_words_text(call->words, 0) : call->interpreter->default_account;
    g_autofree char *key = g_ascii_strdown(name != NULL ? name : "", -1);
    const SpoorAccount *account = g_hash_table_lookup(call->interpreter->accounts, key);
    if (account == NULL && name != NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "there is no account '%s'; add 'account %s \"USER\" $PASSWORD' to the rc file",
                          name, name);
    g_autofree char *password = g_strdup("PASSWORD");
    spoor_interpreter_pause(call->interpreter, NULL);
    return spoor_interpreter_take_control(call->interpreter, error) &&
           spoor_pipeline_catch_up(call->session, false, error) &&
           spoor_login(call->session, account != NULL ? account : &(SpoorAccount){.password = password},
                       error);
}

static bool record_hand_steps(const SpoorControlCall *call, bool keep, GError **error)
{
    if (call->interpreter->hands->events->len == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "nothing has been read from your touches since the last step");
    return spoor_hands_record(call->interpreter->hands, keep, error);
}

static bool run_keep(const SpoorControlCall *call, GError **error)
{
    return record_hand_steps(call, true, error);
}

static bool run_discard(const SpoorControlCall *call, GError **error)
{
    return record_hand_steps(call, false, error);
}

/* clang-format off */
const SpoorControl spoor_steering_controls[] = {
    {"step", "[N]", "Let the explorer, or a paused replay, take one step or N", run_step, .max_words = 1},
    {"explore", "[STEPS|DURATION] [OPTION...]",
     "Let the explorer run until it is paused, or for 500 steps or 10m",
     run_explore, .max_words = -1, .options = spoor_explore_options},
    {"pause", "", "Stop after the step that is under way", run_pause},
    {"goto", "ACTIVITY", "Take the shortest known way to an activity",
     run_goto, .min_words = 1, .max_words = 1, .completes = SPOOR_COMPLETES_ACTIVITY},
    {"refresh", "", "Read the screen again", run_refresh},
    {"login", "[ACCOUNT]", "Find the user, password and submit widgets, and fill them from an account",
     run_login, .max_words = 1},
    {"keep", "", "Record the steps that were read from your touches on the phone", run_keep},
    {"discard", "", "Record one manual step in their place", run_discard},
    {"resume", "", "Go on with a paused replay", run_resume},
    {"skip", "", "Pass over a paused replay's next step", run_skip},
    {"abandon", "", "End a paused replay", run_abandon},
    {0},
};
/* clang-format on */
