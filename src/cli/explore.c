/* spoor explore */
#include "base/error.h"
#include "cli/headless.h"
#include "cli/subcommands.h"
#include "command/jobs.h"
#include "library/findings.h"
#include "report/junit.h"

#define FAIL_ON_CHOICES "any|new"

enum {
    FAIL_ON_ANY,
    FAIL_ON_NEW,
};

typedef struct {
    const char *junit_file;
    int fail_on;
    bool verbose;
} Given;

static Given given;
static SpoorBudget budget = SPOOR_NO_BUDGET;

static const SpoorOption options[] = {
    {"junit", "FILE", "Write a JUnit report, with a case for each crash", spoor_option_text,
     offsetof(Given, junit_file)},
    {"fail-on", FAIL_ON_CHOICES, "Exit with 1 for any crash, or only for a new one: one not marked as known",
     spoor_option_choice, offsetof(Given, fail_on)},
    {"verbose", NULL, "List each step on standard error", spoor_option_switch, offsetof(Given, verbose),
     .letter = 'v'},
    {0},
};

static bool write_junit(const SpoorSession *session, const GPtrArray *crashes, bool only_new,
                        const GError *problem, GError **error)
{
    g_autoptr(SpoorJunit) junit = spoor_junit_new(spoor_session_app(session)->package);
    g_autofree char *seed = g_strdup_printf("%u", spoor_session_options(session)->seed);
    g_autofree char *summary =
        g_strdup_printf("run %" G_GINT64_FORMAT ": %d steps, %d activities", spoor_session_run(session),
                        spoor_session_tally(session)->steps, spoor_session_tally(session)->activities);
    spoor_junit_add_property(junit, "build", spoor_session_app(session)->build);
    spoor_junit_add_property(junit, "seed", seed);
    spoor_junit_add(
        junit,
        &(SpoorJunitCase){"explore", .result = problem != NULL ? SPOOR_JUNIT_ERROR : SPOOR_JUNIT_PASSED,
                          .message = problem != NULL ? problem->message : summary,
                          .time_ms = spoor_session_now(session) - spoor_session_times(session).began_ms});
    for (guint i = 0; i < crashes->len; i++) {
        const SpoorFindingRecord *crash = crashes->pdata[i];
        const char *title = crash->finding->title;
        g_autofree char *body = g_strdup_printf("spoor replay crash:%" G_GINT64_FORMAT "\n\n%s", crash->id,
                                                crash->finding->details);
        bool excused = only_new && crash->known;
        spoor_junit_add(junit, &(SpoorJunitCase){
                                   title, NULL, excused ? SPOOR_JUNIT_SKIPPED : SPOOR_JUNIT_FAILURE,
                                   crash->finding->crash.exception, excused ? "a known crash" : title, body});
    }
    return spoor_junit_write(junit, given.junit_file, error);
}

/* Stands until the run has ended, so that CI never reads an earlier night's report as this one's, and so that
 * a file that cannot be written is found out before the night and not after it. */
static bool write_unfinished_junit(const char *package, const char *why, GError **error)
{
    if (given.junit_file == NULL)
        return true;
    g_autoptr(SpoorJunit) junit = spoor_junit_new(package);
    spoor_junit_add(junit, &(SpoorJunitCase){"explore", .result = SPOOR_JUNIT_ERROR, .message = why});
    return spoor_junit_write(junit, given.junit_file, error);
}

/* Ctrl-C is the usual end of a run without a budget, so it is no error. */
static const char *explore(SpoorInterpreter *interpreter, gint64 budget_ms, GError **error)
{
    bool going =
        spoor_interpreter_take_control(interpreter, error) &&
        (budget.steps == 0 || spoor_interpreter_explore(interpreter, budget.steps, budget_ms, error)) &&
        spoor_interpreter_finish(interpreter, error);
    if (spoor_error_is_cancelled(*error)) {
        g_clear_error(error);
        return "interrupted";
    }
    if (!going)
        return "stopped by an error";
    return budget.steps >= 0 &&
                   spoor_session_tally(spoor_interpreter_session(interpreter))->steps >= budget.steps
               ? "its steps were used up"
               : "its time was used up";
}

static SpoorExit judge(const SpoorHeadless *headless, bool only_new, GError **error)
{
    const SpoorSession *session = spoor_interpreter_session(headless->interpreter);
    GError **report = *error == NULL ? error : NULL;
    g_autoptr(GPtrArray) crashes =
        spoor_library_crashes(spoor_session_library(session), spoor_session_app(session)->package,
                              spoor_session_run(session), report);
    if (crashes == NULL ||
        (given.junit_file != NULL && !write_junit(session, crashes, only_new, *error, report)))
        return SPOOR_EXIT_USAGE;
    for (guint i = 0; i < crashes->len; i++)
        if (!only_new || !((const SpoorFindingRecord *)crashes->pdata[i])->known)
            return spoor_headless_exit_code(headless, error);
    return SPOOR_EXIT_OK;
}

static bool run_explore(SpoorCli *cli, GError **error)
{
    const char *package = cli->operands[0];
    /* A pipe cannot take back what it was given. */
    bool is_stream = given.junit_file != NULL && g_file_test(given.junit_file, G_FILE_TEST_EXISTS) &&
                     !g_file_test(given.junit_file, G_FILE_TEST_IS_REGULAR) &&
                     !g_file_test(given.junit_file, G_FILE_TEST_IS_DIR);
    if (!is_stream && !write_unfinished_junit(package, "the run did not finish", error))
        return false;
    g_auto(SpoorHeadless) headless = {cli, .lists_steps = given.verbose};
    if (!spoor_headless_open(&headless, package, NULL, error)) {
        write_unfinished_junit(package, (*error)->message, NULL);
        return false;
    }
    if (budget.steps < 0 && budget.time_ms < 0)
        g_message("exploring until Ctrl-C; --steps or --time sets a budget");
    const char *ending =
        explore(headless.interpreter, budget.time_ms >= 0 ? MAX(budget.time_ms, 1) : 0, error);
    spoor_interpreter_end(headless.interpreter, ending, error);
    spoor_headless_print_run(&headless, ending);
    cli->exit_code = judge(&headless, given.fail_on == FAIL_ON_NEW, error);
    return *error == NULL;
}

const SpoorSubcommand spoor_cli_explore = {
    .name = "explore",
    .usage = "PACKAGE",
    .summary = "Explore an app with no UI",
    .uses = SPOOR_USES_ALL,
    .options = {{spoor_explore_options, &budget}, {options, &given}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_explore,
};
