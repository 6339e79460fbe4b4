/* spoor explore */
#include <signal.h>

#include "base/error.h"
#include "cli/headless.h"
#include "command/jobs.h"
#include "library/findings.h"
#include "report/compare.h"
#include "report/junit.h"

enum {
    SHRINK_SHARE = 5, /* one part in so many of --time */
    STEPS_AT_A_CHANGE = 8,
    SHRINK_EACH_MS = 3 * 60 * 1000,
};

static struct {
    const char *junit_file, *since;
    int fail_on;
    bool verbose;
    bool no_shrink;
} given;
static SpoorBudget budget = SPOOR_NO_BUDGET;

static const SpoorOption options[] = {
    SPOOR_EXPLORE_OPTIONS(budget),
    {"junit", "FILE", "Write a JUnit report, with a case for each finding", spoor_option_text,
     &given.junit_file},
    SPOOR_FAIL_ON_OPTION(given.fail_on),
    {"since", "BUILD", "Begin on the pages that are known to have changed since this build",
     spoor_option_text, &given.since},
    {"no-shrink", NULL, "Do not end by confirming and shrinking the new crashes", spoor_option_switch,
     &given.no_shrink},
    {"verbose", NULL, "List each step on standard error", spoor_option_switch, &given.verbose, .letter = 'v'},
    {0},
};

static bool fails_the_run(const SpoorSession *session, const SpoorFindingRecord *record)
{
    return spoor_finding_fails(record->finding, spoor_session_options(session)->failing) &&
           !(record->known && given.fail_on == SPOOR_FAIL_ON_NEW);
}

static bool write_junit(const SpoorSession *session, const GPtrArray *findings, const GError *problem,
                        GError **error)
{
    const SpoorTally *tally = spoor_session_tally(session);
    g_autoptr(SpoorJunit) junit = spoor_junit_new(spoor_session_app(session)->package);
    g_autofree char *seed = g_strdup_printf("%u", spoor_session_options(session)->seed);
    g_autofree char *summary =
        g_strdup_printf("run %" G_GINT64_FORMAT ": %d steps, %d pages, %d activities",
                        spoor_session_run(session), tally->steps, tally->pages, tally->activities);
    const char *message = summary;
    if (problem != NULL)
        message = spoor_error_is_cancelled(problem) ? "a signal ended the run early" : problem->message;
    spoor_junit_add_property(junit, "build", spoor_session_app(session)->build);
    spoor_junit_add_property(junit, "seed", seed);
    spoor_junit_add(junit, &(SpoorJunitCase){
                               .name = "explore",
                               .result = problem != NULL ? SPOOR_JUNIT_ERROR : SPOOR_JUNIT_PASSED,
                               .message = message,
                               .time_ms = spoor_summary_duration_ms(session),
                           });
    for (guint i = 0; i < findings->len; i++)
        spoor_junit_add_finding(junit, findings->pdata[i], fails_the_run(session, findings->pdata[i]));
    return spoor_junit_write(junit, given.junit_file, error);
}

/* What the run has not spent of one part in `parts` of its budget. -1 is no limit. */
static SpoorBudget budget_left(const SpoorSession *session, int parts)
{
    return (SpoorBudget){
        .steps = budget.steps < 0 ? -1 : MAX(0, budget.steps / parts - spoor_session_tally(session)->steps),
        .time_ms =
            budget.time_ms < 0 ? -1 : MAX(0, budget.time_ms / parts - spoor_summary_duration_ms(session)),
    };
}

static bool is_spent(SpoorBudget left)
{
    return left.steps == 0 || left.time_ms == 0;
}

static bool advance_in_first_half(const SpoorHeadless *headless, GError **error)
{
    while (spoor_interpreter_is_running(headless->interpreter) &&
           !is_spent(budget_left(headless->session, 2)))
        if (!spoor_interpreter_advance(headless->interpreter, error))
            return false;
    return true;
}

/* A page that no known way leads to is left to the explorer. */
static bool visit_change(const SpoorHeadless *headless, const SpoorChange *change, GError **error)
{
    g_autoptr(GError) problem = NULL;
    if (spoor_interpreter_go_to(headless->interpreter, change->name, &problem) &&
        advance_in_first_half(headless, &problem))
        return spoor_interpreter_explore(headless->interpreter, STEPS_AT_A_CHANGE, 0, error) &&
               advance_in_first_half(headless, error);
    if (spoor_error_is(problem, SPOOR_ERROR_INPUT) || spoor_error_is(problem, SPOOR_ERROR_DIVERGED) ||
        spoor_error_is(problem, SPOOR_ERROR_BLOCKED))
        return true;
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}

/* They get at most half of the budget. */
static bool visit_changes(const SpoorHeadless *headless, GError **error)
{
    SpoorLibrary *library = spoor_session_library(headless->session);
    const SpoorApp *app = spoor_session_app(headless->session);
    g_autofree char *old = spoor_compare_find_build(library, app->package, given.since, error);
    g_autoptr(SpoorComparison) comparison =
        old != NULL ? spoor_compare(library, app->package, old, app->build != NULL ? app->build : "", error)
                    : NULL;
    for (int kind = SPOOR_CHANGE_PAGE_NEW; comparison != NULL && kind <= SPOOR_CHANGE_PAGE_CHANGED; kind++) {
        const GPtrArray *changes = comparison->changes[kind];
        for (guint i = 0; i < changes->len && !is_spent(budget_left(headless->session, 2)); i++)
            if (!visit_change(headless, changes->pdata[i], error))
                return false;
    }
    return comparison != NULL;
}

/* Stops short of --time by what the new crashes may take to shrink. */
static void explore_until_shrinking(const SpoorHeadless *headless, GError **error)
{
    SpoorSession *session = headless->session;
    gint64 reserve_ms = 0;
    for (int failures = 0; spoor_interpreter_is_running(headless->interpreter);) {
        if (budget.time_ms > 0 && !given.no_shrink && failures != spoor_session_tally(session)->failures) {
            failures = spoor_session_tally(session)->failures;
            g_autoptr(GPtrArray) crashes = spoor_shrink_candidates(session, error);
            if (crashes == NULL)
                return;
            reserve_ms = MIN(budget.time_ms / SHRINK_SHARE, (gint64)crashes->len * SHRINK_EACH_MS);
        }
        if (reserve_ms > 0 && budget_left(session, 1).time_ms <= reserve_ms)
            spoor_interpreter_pause(headless->interpreter, NULL);
        else if (!spoor_interpreter_advance(headless->interpreter, error))
            return;
    }
}

static void spend_budget(const SpoorHeadless *headless, GError **error)
{
    if (given.since != NULL && !visit_changes(headless, error))
        return;
    SpoorBudget left = given.since != NULL ? budget_left(headless->session, 1) : budget;
    if (is_spent(left))
        spoor_interpreter_take_control(headless->interpreter, error);
    else if (spoor_interpreter_pursue(headless->interpreter, budget.goal, left.steps, left.time_ms, error))
        explore_until_shrinking(headless, error);
}

/* Returns why it ended. */
static const char *explore(SpoorCli *cli, const SpoorHeadless *headless, GError **error)
{
    bool is_endless = budget.steps < 0 && budget.time_ms < 0 && budget.goal == NULL;
    if (is_endless)
        g_message("exploring until Ctrl-C; --steps or --time sets a budget");
    spend_budget(headless, error);
    if (spoor_error_is_cancelled(*error)) {
        cli->ended_by_ctrl_c = is_endless && spoor_cli_signal() == SIGINT;
        if (cli->ended_by_ctrl_c)
            g_clear_error(error);
        return "interrupted";
    }
    if (*error != NULL)
        return "stopped by an error";
    if (budget.steps >= 0 && spoor_session_tally(headless->session)->steps >= budget.steps)
        return "its steps were used up";
    return budget.time_ms >= 0 || budget.goal == NULL ? "its time was used up" : "it had only a goal";
}

static bool judge(SpoorCli *cli, const SpoorSession *session, GError **error)
{
    g_autoptr(GError) trouble = NULL;
    g_autoptr(GPtrArray) findings = spoor_summary_findings(session, &trouble);
    if (findings == NULL || (given.junit_file != NULL && !write_junit(session, findings, *error, &trouble))) {
        if (*error != NULL)
            g_message("%s", trouble->message);
        else
            g_propagate_error(error, g_steal_pointer(&trouble));
        return false;
    }
    bool failed = false;
    for (guint i = 0; i < findings->len; i++)
        failed |= fails_the_run(session, findings->pdata[i]);
    return spoor_headless_judge(cli, failed, error);
}

/* The run is judged and stored by now, so nothing here changes its result. */
static void shrink_crashes(SpoorCli *cli, SpoorSession *session)
{
    g_autoptr(GError) problem = NULL;
    spoor_cli_flush();
    spoor_session_begin_trials(session, spoor_cli_catch_signals());
    gint64 total_ms =
        budget.time_ms < 0 ? G_MAXINT64 : MIN(budget.time_ms / SHRINK_SHARE, budget_left(session, 1).time_ms);
    if (spoor_shrink_new_crashes(session, total_ms, SHRINK_EACH_MS, &problem))
        return;
    cli->ended_by_ctrl_c = spoor_cli_signal() == SIGINT;
    if (!spoor_error_is_cancelled(problem))
        g_warning("shrinking has stopped: %s", problem->message);
}

static bool run_explore(SpoorCli *cli, GError **error)
{
    const char *package = cli->operands[0];
    if (!spoor_headless_begin_junit(given.junit_file, package, "explore", "the run did not finish", error))
        return false;
    g_auto(SpoorHeadless) headless = {.cli = cli, .lists_steps = given.verbose};
    if (!spoor_headless_open(&headless, package, NULL, error)) {
        spoor_headless_begin_junit(given.junit_file, package, "explore", (*error)->message, NULL);
        return false;
    }
    const char *ending = explore(cli, &headless, error);
    spoor_headless_end(&headless, ending, error);
    spoor_summary_print(cli, headless.session, ending);
    bool may_shrink = *error == NULL && spoor_cli_signal() == 0 && !given.no_shrink;
    bool judged = judge(cli, headless.session, error);
    if (judged && may_shrink)
        shrink_crashes(cli, headless.session);
    return judged;
}

const SpoorSubcommand spoor_cli_explore = {
    .name = "explore",
    .usage = "PACKAGE",
    .summary = "Explore an app with no UI",
    .uses = SPOOR_USES_ALL,
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
    .run = run_explore,
};
