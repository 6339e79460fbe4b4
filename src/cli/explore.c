/* spoor explore */
#include "base/error.h"
#include "cli/headless.h"
#include "command/jobs.h"
#include "library/findings.h"
#include "report/junit.h"

#define FAIL_ON_CHOICES "any|new"

enum {
    FAIL_ON_ANY,
    FAIL_ON_NEW,
};

static struct {
    const char *junit_file;
    int fail_on;
    bool verbose;
} given;
static SpoorBudget budget = SPOOR_NO_BUDGET;

static const SpoorOption options[] = {
    SPOOR_EXPLORE_OPTIONS(budget),
    {"junit", "FILE", "Write a JUnit report, with a case for each crash", spoor_option_text,
     &given.junit_file},
    {"fail-on", FAIL_ON_CHOICES, "Exit with 1 for any crash, or only for a new one: one not marked as known",
     spoor_option_choice, &given.fail_on},
    {"verbose", NULL, "List each step on standard error", spoor_option_switch, &given.verbose, .letter = 'v'},
    {0},
};

static bool fails_the_run(const SpoorFindingRecord *record)
{
    return record->finding->fatal && !(record->known && given.fail_on == FAIL_ON_NEW);
}

static bool write_junit(const SpoorSession *session, const GPtrArray *findings, const GError *problem,
                        GError **error)
{
    const SpoorTally *tally = spoor_session_tally(session);
    g_autoptr(SpoorJunit) junit = spoor_junit_new(spoor_session_app(session)->package);
    g_autofree char *seed = g_strdup_printf("%u", spoor_session_options(session)->seed);
    g_autofree char *summary = g_strdup_printf("run %" G_GINT64_FORMAT ": %d steps, %d activities",
                                               spoor_session_run(session), tally->steps, tally->activities);
    spoor_junit_add_property(junit, "build", spoor_session_app(session)->build);
    spoor_junit_add_property(junit, "seed", seed);
    spoor_junit_add(junit, &(SpoorJunitCase){
                               .name = "explore",
                               .result = problem != NULL ? SPOOR_JUNIT_ERROR : SPOOR_JUNIT_PASSED,
                               .message = problem != NULL ? problem->message : summary,
                               .time_ms = spoor_summary_duration_ms(session),
                           });
    for (guint i = 0; i < findings->len; i++)
        spoor_junit_add_finding(junit, findings->pdata[i], fails_the_run(findings->pdata[i]));
    return spoor_junit_write(junit, given.junit_file, error);
}

/* Stands until the run has ended, so that CI never reads an earlier night's report as this one's, and so that
 * a file that cannot be written is found out before the night and not after it. */
static bool write_unfinished_junit(const char *package, const char *why, GError **error)
{
    if (given.junit_file == NULL)
        return true;
    g_autoptr(SpoorJunit) junit = spoor_junit_new(package);
    spoor_junit_add(junit, &(SpoorJunitCase){.name = "explore", .result = SPOOR_JUNIT_ERROR, .message = why});
    return spoor_junit_write(junit, given.junit_file, error);
}

/* Ctrl-C is the usual end of a run without a budget, so it is no error. */
static const char *explore(const SpoorHeadless *headless, GError **error)
{
    SpoorInterpreter *interpreter = headless->interpreter;
    bool has_budget = budget.steps != 0 && budget.time_ms != 0;
    if (spoor_interpreter_take_control(interpreter, error) && has_budget &&
        spoor_interpreter_explore(interpreter, budget.steps, budget.time_ms, error))
        spoor_interpreter_finish(interpreter, error);
    if (spoor_error_is_cancelled(*error)) {
        g_clear_error(error);
        return "interrupted";
    }
    if (*error != NULL)
        return "stopped by an error";
    if (budget.steps >= 0 && spoor_session_tally(headless->session)->steps >= budget.steps)
        return "its steps were used up";
    return "its time was used up";
}

static SpoorExit judge(const SpoorHeadless *headless, GError **error)
{
    GError **first_error = *error == NULL ? error : NULL;
    g_autoptr(GPtrArray) findings = spoor_summary_findings(headless->session, first_error);
    if (findings == NULL)
        return SPOOR_EXIT_USAGE;
    if (given.junit_file != NULL && !write_junit(headless->session, findings, *error, first_error))
        return SPOOR_EXIT_USAGE;
    for (guint i = 0; i < findings->len; i++)
        if (fails_the_run(findings->pdata[i]))
            return spoor_headless_exit_code(headless, error);
    return SPOOR_EXIT_OK;
}

/* A pipe or a terminal, which cannot take back what it was given. */
static bool is_stream(const char *filename)
{
    return filename != NULL && g_file_test(filename, G_FILE_TEST_EXISTS) &&
           !g_file_test(filename, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR);
}

static bool run_explore(SpoorCli *cli, GError **error)
{
    const char *package = cli->operands[0];
    if (!is_stream(given.junit_file) && !write_unfinished_junit(package, "the run did not finish", error))
        return false;
    g_auto(SpoorHeadless) headless = {.cli = cli, .lists_steps = given.verbose};
    if (!spoor_headless_open(&headless, package, NULL, error)) {
        write_unfinished_junit(package, (*error)->message, NULL);
        return false;
    }
    if (budget.steps < 0 && budget.time_ms < 0)
        g_message("exploring until Ctrl-C; --steps or --time sets a budget");
    const char *ending = explore(&headless, error);
    spoor_interpreter_end(headless.interpreter, ending, error);
    spoor_summary_print(cli, headless.session, ending);
    cli->exit_code = judge(&headless, error);
    return *error == NULL;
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
