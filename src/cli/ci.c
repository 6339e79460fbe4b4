/* spoor ci: all that a new build needs, as one command. The suite and the exploring are the subcommands' own.
 */
#include <errno.h>
#include <string.h>

#include "android/apk/apk.h"
#include "base/error.h"
#include "base/file.h"
#include "cli/compare.h"
#include "cli/headless.h"
#include "command/jobs.h"
#include "exchange/sync.h"
#include "library/findings.h"
#include "library/paths.h"
#include "library/target.h"
#include "replay/verdict.h"
#include "report/junit.h"
#include "run/pipeline.h"

#define DEFAULT_TAG "smoke"
#define DEFAULT_TIME "10m"

enum {
    UPGRADE_MS = 3000,   /* for what an app does to its old data, behind its first screen */
    MOST_DIVERGENCES = 2 /* of one finding's path */
};

static struct {
    const char **suites, **tags;
    const char *since, *folder, *steps, *time;
} given = {.folder = "spoor-results"};

static const SpoorOption options[] = {
    {"suite", "TARGET", "Replay this path or folder; may be repeated", spoor_option_texts, &given.suites},
    {"tag", "TAG", "Replay the paths with this tag (" DEFAULT_TAG ", if there is no --suite)",
     spoor_option_texts, &given.tags},
    {"steps", "N", "Explore for this many steps", spoor_option_text, &given.steps},
    {"time", "DURATION", "Explore for this long (" DEFAULT_TIME ", if there is no --steps)",
     spoor_option_text, &given.time},
    {"since", "BUILD", "Compare with this build, not with the one before", spoor_option_text, &given.since},
    {"output", "DIR", "Where the results go (spoor-results)", spoor_option_text, &given.folder,
     .letter = 'o'},
    {0},
};

typedef struct {
    SpoorCli *cli;
    char *package;
    char *build, *old_build; /* nullable */
    bool installed;
    bool failed, untested;
} Job;

static void job_clear(Job *job)
{
    g_free(job->package);
    g_free(job->build);
    g_free(job->old_build);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

/* Caller frees. */
static char *result_file(const char *name)
{
    return g_build_filename(given.folder, name, NULL);
}

/* A part that could not test the app does not keep the later ones from trying. Takes `problem` (nullable). */
static bool carry_on(Job *job, GError *problem, GError **error)
{
    if (problem == NULL)
        return true;
    if (!spoor_error_is(problem, SPOOR_ERROR_DIVERGED) && !spoor_error_is(problem, SPOOR_ERROR_BLOCKED)) {
        g_propagate_error(error, problem);
        return false;
    }
    g_message("%s", problem->message);
    g_error_free(problem);
    job->untested = true;
    return true;
}

static void add_option(GStrvBuilder *words, const char *name, const char *value)
{
    g_autofree char *word = value != NULL ? g_strconcat("--", name, "=", value, NULL) : NULL;
    if (word != NULL)
        g_strv_builder_add(words, word);
}

static GStrvBuilder *begin_command(const char *junit_name)
{
    GStrvBuilder *words = g_strv_builder_new();
    g_autofree char *junit = result_file(junit_name);
    g_strv_builder_add(words, "spoor");
    add_option(words, "junit", junit);
    return words;
}

/* With the options that this command was given for the device, the library and the run. */
static bool call(Job *job, const SpoorSubcommand *subcommand, GStrvBuilder *builder, GError **error)
{
    g_auto(GStrv) words = g_strv_builder_end(builder);
    SpoorCli cli = {.library = job->cli->library, .warnings = job->cli->warnings};
    if (!spoor_arguments_parse(subcommand, &words, &cli, error))
        return false;
    cli.options = job->cli->options;
    GError *problem = NULL;
    subcommand->run(&cli, &problem);
    job->failed |= cli.exit_code == SPOOR_EXIT_APP_FAILED;
    job->untested |= cli.exit_code == SPOOR_EXIT_NOT_TESTED;
    return carry_on(job, problem, error) &&
           !g_cancellable_set_error_if_cancelled(spoor_cli_catch_signals(), error);
}

/* Whatever can be wrong with the command line is found before the device is touched. */
static bool check_arguments(const Job *job, GError **error)
{
    SpoorBudget budget = SPOOR_NO_BUDGET;
    const SpoorOption rows[] = {SPOOR_EXPLORE_OPTIONS(budget)};
    if ((given.steps != NULL && !rows[0].read(&rows[0], given.steps, error)) ||
        (given.time != NULL && !rows[1].read(&rows[1], given.time, error)))
        return false;
    g_autofree char *since =
        given.since != NULL ? spoor_compare_find_build(job->cli->library, job->package, given.since, error)
                            : g_strdup("");
    if (since == NULL)
        return false;
    if (g_mkdir_with_parents(given.folder, 0777) != 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "cannot make the folder %s: %s; name another with -o",
                          given.folder, g_strerror(errno));
    /* An earlier job's results must not pass for this one's. */
    static const char *const reports[] = {"findings.xml", "suite.xml", "explore.xml"};
    for (gsize i = 0; i < G_N_ELEMENTS(reports); i++) {
        g_autofree char *filename = result_file(reports[i]);
        if (!spoor_headless_begin_junit(filename, job->package, "ci", "the job did not come this far", error))
            return false;
    }
    g_autofree char *summary = result_file("compare.md");
    return spoor_write_file(summary, "spoor: the job did not finish.\n", -1, error);
}

/* The known marks of a suite's folder count from the first launch. */
static bool take_notes(const Job *job, GError **error)
{
    for (const char **suite = given.suites; suite != NULL && *suite != NULL; suite++)
        if (g_file_test(*suite, G_FILE_TEST_IS_DIR) &&
            !spoor_sync_take_notes(job->cli->library, *suite, error))
            return false;
    return true;
}

static bool find_package(Job *job, GError **error)
{
    char **operands = job->cli->operands;
    job->installed = operands[1] != NULL || g_str_has_suffix(operands[0], ".apk") ||
                     strchr(operands[0], '/') != NULL || g_file_test(operands[0], G_FILE_TEST_IS_REGULAR);
    g_autoptr(SpoorApk) apk = job->installed ? spoor_apk_read((const char *const *)operands, error) : NULL;
    if (job->installed && apk == NULL)
        return false;
    job->package = g_strdup(apk != NULL ? apk->package : operands[0]);
    return spoor_package_check_name(job->package, error);
}

static bool install(const Job *job, GError **error)
{
    GCancellable *cancel = spoor_cli_catch_signals();
    g_message("installing %s over the build that is there", job->package);
    g_autoptr(SpoorDevice) device = spoor_connect(&job->cli->options, cancel, error);
    return device != NULL &&
           spoor_device_install(device, (const char *const *)job->cli->operands, cancel, error);
}

/* It stops as soon as the finding comes, or its path turns out to be broken. */
static bool seek_finding(SpoorSession *session, const SpoorFindingRecord *record, int times, GError **error)
{
    g_autofree char *target =
        g_strdup_printf("%s:%" G_GINT64_FORMAT, spoor_finding_noun(record->finding), record->id);
    g_autoptr(SpoorPath) path = spoor_replay_target(spoor_session_library(session), target, error);
    SpoorReplaySettings settings = SPOOR_REPLAY_UNSET;
    settings.times = times;
    if (path == NULL || !spoor_replay_options_check(&settings, error))
        return false;
    g_autoptr(SpoorReplay) replay = spoor_replay_new(session, path, target, &settings);
    while (!spoor_replay_result(replay)->done) {
        if (!spoor_replay_advance(replay, error))
            return false;
        SpoorVerdict so_far = spoor_verdict_of(replay);
        if (so_far.matched > 0 || so_far.attempts - so_far.clean >= MOST_DIVERGENCES)
            break;
    }
    g_autofree char *headline = spoor_verdict_headline(replay);
    g_message("%s", headline);
    return spoor_verdict_store(replay, error);
}

/* Those that could fail a job. One that needs a person stays untested, which the comparison tells. */
static bool seek_open_findings(const Job *job, SpoorSession *session, GError **error)
{
    SpoorLibrary *library = spoor_session_library(session);
    g_autoptr(GPtrArray) records = spoor_library_findings(library, job->package, 0, error);
    for (guint i = 0; records != NULL && job->build != NULL && i < records->len; i++) {
        const SpoorFindingRecord *record = records->pdata[i];
        if (!spoor_finding_fails(record->finding, job->cli->options.failing))
            continue;
        int times = spoor_compare_attempts_owed(library, record->id, job->build);
        g_autoptr(GError) problem = NULL;
        if (times == 0 || seek_finding(session, record, times, &problem))
            continue;
        if (!spoor_error_is(problem, SPOOR_ERROR_NEEDS_PERSON) &&
            !spoor_error_is(problem, SPOOR_ERROR_UNSUPPORTED) && !spoor_error_is(problem, SPOOR_ERROR_INPUT))
            return spoor_fail_with(error, problem);
        g_message("finding %" G_GINT64_FORMAT " was not replayed: %s", record->id, problem->message);
    }
    return records != NULL;
}

static bool judge_session(Job *job, const SpoorSession *session, GError **error)
{
    g_autoptr(GPtrArray) findings = spoor_summary_findings(session, error);
    g_autoptr(SpoorJunit) junit = spoor_junit_new(job->package);
    spoor_junit_add(junit, &(SpoorJunitCase){.name = "start and open findings",
                                             .result = SPOOR_JUNIT_PASSED,
                                             .time_ms = spoor_summary_duration_ms(session)});
    for (guint i = 0; findings != NULL && i < findings->len; i++) {
        const SpoorFindingRecord *record = findings->pdata[i];
        bool fails = spoor_finding_fails(record->finding, job->cli->options.failing) && !record->known;
        spoor_junit_add_finding(junit, record, fails);
        job->failed |= fails;
    }
    g_autofree char *filename = result_file("findings.xml");
    return findings != NULL && spoor_junit_write(junit, filename, error);
}

/* The first start keeps the data that the old build left, whatever --reset says, since that tests the
 * upgrade. */
static bool start_and_seek(Job *job, GError **error)
{
    SpoorCli cli = *job->cli;
    cli.options.has_reset = false;
    cli.options.reset = SPOOR_RESET_RESTART;
    g_auto(SpoorHeadless) headless = {.cli = &cli};
    if (!spoor_headless_open(&headless, job->package, "replay", error))
        return false;
    job->build = g_strdup(spoor_session_app(headless.session)->build);
    job->old_build = given.since != NULL
                         ? spoor_compare_find_build(cli.library, job->package, given.since, NULL)
                         : spoor_compare_build_before(cli.library, job->package, job->build);
    if (job->build == NULL || g_strcmp0(job->old_build, job->build) == 0)
        g_clear_pointer(&job->old_build, g_free);
    GError *problem = NULL;
    if (spoor_interpreter_take_control(headless.interpreter, &problem) &&
        spoor_session_sleep(headless.session, job->installed ? UPGRADE_MS : 0, &problem) &&
        spoor_pipeline_catch_up(headless.session, true, &problem))
        seek_open_findings(job, headless.session, &problem);
    spoor_interpreter_end(headless.interpreter, "the open findings were replayed", &problem);
    return carry_on(job, problem, error) && judge_session(job, headless.session, error);
}

static bool replay_suite(Job *job, GError **error)
{
    g_autoptr(GStrvBuilder) words = begin_command("suite.xml");
    g_autofree char *evidence = result_file("evidence");
    add_option(words, "evidence", evidence);
    add_option(words, "fail-on", "new");
    for (const char **tag = given.tags; tag != NULL && *tag != NULL; tag++)
        add_option(words, "tag", *tag);
    if (given.suites != NULL) {
        g_strv_builder_add(words, "--");
        g_strv_builder_addv(words, given.suites);
    }
    if (given.tags != NULL || given.suites != NULL)
        return call(job, &spoor_cli_replay, words, error);
    g_autoptr(GPtrArray) paths = spoor_library_paths(
        job->cli->library, &(SpoorPathFilter){.package = job->package, .tag = DEFAULT_TAG}, error);
    if (paths == NULL)
        return false;
    g_strv_builder_add(words, "--");
    for (guint i = 0; i < paths->len; i++)
        g_strv_builder_add(words, ((const SpoorPathInfo *)paths->pdata[i])->target);
    if (paths->len > 0)
        return call(job, &spoor_cli_replay, words, error);
    g_message("there is no suite: no path has the tag " DEFAULT_TAG ", and no --suite was given");
    g_autofree char *filename = result_file("suite.xml");
    g_autoptr(SpoorJunit) junit = spoor_junit_new(job->package);
    return spoor_junit_write(junit, filename, error);
}

static bool explore(Job *job, GError **error)
{
    g_autoptr(GStrvBuilder) words = begin_command("explore.xml");
    add_option(words, "fail-on", "new");
    add_option(words, "steps", given.steps);
    add_option(words, "time", given.time == NULL && given.steps == NULL ? DEFAULT_TIME : given.time);
    add_option(words, "since", job->old_build);
    g_strv_builder_add(words, job->package);
    return call(job, &spoor_cli_explore, words, error);
}

static bool conclude(const Job *job, GError **error)
{
    const SpoorCli *cli = job->cli;
    g_autoptr(SpoorComparison) comparison =
        job->old_build != NULL ? spoor_compare(cli->library, job->package, job->old_build, job->build, error)
                               : NULL;
    if (job->old_build != NULL && comparison == NULL)
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) markdown = g_string_new(NULL);
    if (comparison != NULL) {
        spoor_comparison_append_text(text, comparison);
        spoor_comparison_append_markdown(markdown, comparison);
    } else {
        g_string_assign(text, "The library has no earlier build to compare with. Where builds share a "
                              "version, name each with --build.\n");
        g_string_assign(markdown, text->str);
    }
    const char *ending = job->untested ? "\nThe app was not tested as asked; the JUnit files say why.\n" : "";
    if (job->failed)
        ending = "\nThe app failed in this job; the JUnit files say how.\n";
    g_string_append(text, ending);
    g_string_append(markdown, ending);
    g_autofree char *summary = result_file("compare.md");
    g_autofree char *report = result_file("report");
    if (!spoor_write_file(summary, markdown->str, -1, error) ||
        !spoor_comparison_write_report(cli->library, job->package, comparison, report, error))
        return false;
    if (cli->json)
        spoor_cli_print_json(json_pack("{sosbsbso}", "build", spoor_json_text(job->build), "failed",
                                       job->failed, "untested", job->untested, "compare",
                                       comparison != NULL ? spoor_comparison_json(comparison) : json_null()));
    else
        spoor_cli_print("%s", text->str);
    return true;
}

static bool run_ci(SpoorCli *cli, GError **error)
{
    g_auto(Job) job = {.cli = cli};
    cli->library = spoor_library_open(cli->options.library, error);
    if (cli->library == NULL || !find_package(&job, error) || !check_arguments(&job, error) ||
        !take_notes(&job, error) || (job.installed && !install(&job, error)))
        return false;
    spoor_cli_print_as_progress(true);
    bool ran = start_and_seek(&job, error) && replay_suite(&job, error) && explore(&job, error);
    spoor_cli_print_as_progress(false);
    if (job.failed)
        cli->exit_code = SPOOR_EXIT_APP_FAILED;
    else if (job.untested)
        cli->exit_code = SPOOR_EXIT_NOT_TESTED;
    return ran && conclude(&job, error);
}

const SpoorSubcommand spoor_cli_ci = {
    .name = "ci",
    .usage = "APK...|PACKAGE",
    .summary = "Test a new build: install, replay, explore and compare",
    .details = "It installs the APK over the old build and starts it, replays the open findings and the "
               "suite, explores\n"
               "with what changed first, and prints the comparison. A finding that is marked as known does "
               "not fail it.",
    .uses = SPOOR_USES_ALL,
    .options = options,
    .min_operands = 1,
    .max_operands = -1,
    .run = run_ci,
};
