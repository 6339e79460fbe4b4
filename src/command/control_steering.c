/* The controls that decide who acts next: the explorer, a replay or the tester. */
#include "base/duration.h"
#include "command/control.h"
#include "command/jobs.h"
#include "command/view.h"

static bool step_replay(SpoorInterpreter *interpreter, int steps, GError **error)
{
    if (!spoor_interpreter_resume_replay(interpreter, error))
        return false;
    for (int i = 0; i < steps && spoor_interpreter_is_running(interpreter); i++)
        if (!spoor_interpreter_advance(interpreter, error))
            return false;
    if (spoor_interpreter_is_running(interpreter))
        spoor_interpreter_pause(interpreter, NULL);
    return true;
}

static bool run_step(const SpoorControlCall *call, GError **error)
{
    int steps = 1;
    if (call->words->len > 0 && !spoor_word_number(call->words->pdata[0], "N", &steps, error))
        return false;
    if (spoor_interpreter_has_replay(call->interpreter))
        return step_replay(call->interpreter, steps, error);
    if (call->words->len == 0)
        return spoor_interpreter_explore_once(call->interpreter, error);
    return steps == 0 || spoor_interpreter_explore(call->interpreter, steps, 0, error);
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
    const SpoorOption options[] = {SPOOR_EXPLORE_OPTIONS(budget), {0}};
    g_auto(GStrv) operands = spoor_control_read_options(call, options, 0, 1, error);
    if (operands == NULL)
        return false;
    if (operands[0] != NULL && !read_budget(operands[0], &budget, error))
        return false;
    if (budget.steps == 0 || budget.time_ms == 0)
        return true;
    return spoor_interpreter_pursue(call->interpreter, budget.goal, budget.steps, budget.time_ms, error);
}

static bool run_pause(const SpoorControlCall *call, GError **error G_GNUC_UNUSED)
{
    spoor_interpreter_pause(call->interpreter, NULL);
    return true;
}

static bool run_goto(const SpoorControlCall *call, GError **error)
{
    return spoor_interpreter_go_to(call->interpreter, spoor_words_text(call->words, 0), error);
}

static bool run_look(const SpoorControlCall *call, GError **error)
{
    if (!spoor_interpreter_look(call->interpreter, error))
        return false;
    json_auto_t *view = json_object();
    spoor_view_add(view, call->session);
    g_autofree char *text = spoor_view_format(view);
    spoor_session_say(call->session, "%s", text);
    return true;
}

static bool run_agent(const SpoorControlCall *call, GError **error)
{
    int choice = 0;
    if (!spoor_choice_read("the word after 'agent'", "resume|pause", spoor_words_text(call->words, 0),
                           &choice, error))
        return false;
    spoor_interpreter_settings(call->interpreter)->holds_agents = choice == 1;
    return true;
}

static bool run_login(const SpoorControlCall *call, GError **error)
{
    return spoor_interpreter_log_in(call->interpreter, spoor_words_text(call->words, 0), error);
}

static bool run_keep(const SpoorControlCall *call, GError **error)
{
    return spoor_interpreter_record_touches(call->interpreter, true, error);
}

static bool run_discard(const SpoorControlCall *call, GError **error)
{
    return spoor_interpreter_record_touches(call->interpreter, false, error);
}

/* clang-format off */
const SpoorControl spoor_steering_controls[] = {
    {"step", "[N]", "Let the explorer, or a paused replay, take one step or N", run_step, .max_words = 1},
    {"explore", "[STEPS|DURATION] [OPTION...]",
     "Let the explorer run until it is paused, or for 500 steps or 10m",
     run_explore, .max_words = -1, .options = (const SpoorOption[]){SPOOR_EXPLORE_OPTIONS((SpoorBudget){0}), {0}}},
    {"pause", "", "Stop after the step that is under way", run_pause},
    {"goto", "PAGE|ACTIVITY", "Take the shortest known way to a page or an activity",
     run_goto, .min_words = 1, .max_words = 1, .completes = SPOOR_COMPLETES_ACTIVITY},
    {"look", "", "Give the page, its texts, and each widget with a selector and its set", run_look},
    {"agent", "pause|resume", "Let the agents that have joined the UI only look, or act again",
     run_agent, .min_words = 1, .max_words = 1, .keywords = "pause|resume"},
    {"refresh", "", "Read the screen again", .act = spoor_interpreter_refresh},
    {"login", "[ACCOUNT]", "Find the user, password and submit widgets, and fill them from an account",
     run_login, .max_words = 1},
    {"keep", "", "Record the steps that were read from your touches on the phone", run_keep},
    {"discard", "", "Record one manual step in their place", run_discard},
    {"resume", "", "Go on with a paused replay", .act = spoor_interpreter_resume_replay},
    {"skip", "", "Pass over a paused replay's next step", .act = spoor_interpreter_skip_replay_step},
    {"abandon", "", "End a paused replay", .act = spoor_interpreter_close_replay},
    {0},
};
/* clang-format on */
