/* spoor replay */
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/headless.h"
#include "cli/split.h"
#include "cli/suite.h"
#include "command/jobs.h"
#include "library/findings.h"
#include "library/target.h"
#include "replay/verdict.h"
#include "report/junit.h"
#include "report/replay_evidence.h"

#define SUITE "spoor replay"

static struct {
    const char **tags, *junit_file, *evidence, *part;
    bool verbose, fail_on_repair;
    int fail_on;
} given;
static SpoorReplaySettings settings = SPOOR_REPLAY_UNSET;

static const SpoorOption options[] = {
    SPOOR_REPLAY_OPTIONS(settings),
    {"tag", "TAG", "Replay the paths with this tag; may be repeated", spoor_option_texts, &given.tags},
    {"junit", "FILE", "Write a JUnit report, with a case for each path", spoor_option_text,
     &given.junit_file},
    {"evidence", "DIR", "Write what each failed replay said and showed, with pictures", spoor_option_text,
     &given.evidence},
    SPOOR_FAIL_ON_OPTION(given.fail_on),
    {"fail-on-repair", NULL, "Count a path that needed a repair as diverged", spoor_option_switch,
     &given.fail_on_repair},
    {SPOOR_PART_OPTION, "N:STEM", NULL, spoor_option_text, &given.part},
    {"verbose", NULL, "List each step on standard error", spoor_option_switch, &given.verbose, .letter = 'v'},
    {0},
};

typedef struct {
    SpoorHeadless headless;
    SpoorCases cases;
    int *takers;  /* the position of each case's device */
    int position; /* of this process's device */
    SpoorJunit *junit;
    SpoorReplayEvidence *evidence;
    SpoorVerdict total;
    int healths[SPOOR_HEALTH_COUNT];
    json_t *results;
    int known;          /* the paths that failed on their known finding, which `healths` leaves out */
    GPtrArray *excused; /* those findings, of the open session */
    bool app_failed, diverged;
    bool case_shows_failure; /* of the open session */
} Batch;

static void clear_batch(Batch *batch)
{
    spoor_headless_clear(&batch->headless);
    g_ptr_array_unref(batch->excused);
    spoor_cases_clear(&batch->cases);
    g_free(batch->takers);
    spoor_junit_free(batch->junit);
    spoor_replay_evidence_free(batch->evidence);
    json_decref(batch->results);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, clear_batch)

static const char *const outcome_keys[SPOOR_OUTCOME_COUNT] = {"same_crash_same_step", "same_crash_elsewhere",
                                                              "another_crash", "no_crash"};

static json_t *verdict_json(const SpoorVerdict *verdict)
{
    json_t *causes = json_object(), *outcomes = json_object();
    for (int i = 0; i < SPOOR_CAUSE_COUNT; i++)
        if (verdict->causes[i] > 0)
            json_object_set_new(causes, spoor_cause_name((SpoorCause)i), json_integer(verdict->causes[i]));
    for (int i = 0; i < SPOOR_OUTCOME_COUNT; i++)
        json_object_set_new(outcomes, outcome_keys[i], json_integer(verdict->outcomes[i]));
    return json_pack("{s:i, s:i, s:o, s:f, s:[f, f], s:o}", "attempts", verdict->attempts, "matched",
                     verdict->matched, "causes", causes, "rate",
                     (double)verdict->matched / MAX(verdict->attempts, 1), "interval", verdict->low,
                     verdict->high, "outcomes", outcomes);
}

static json_t *divergence_json(const SpoorDivergence *divergence)
{
    if (divergence == NULL)
        return json_null();
    return json_pack("{s:i, s:o, s:s, s:o, s:o}", "step", divergence->number, "line",
                     spoor_json_text(divergence->line), "cause", spoor_cause_name(divergence->cause),
                     "detail", spoor_json_text(divergence->detail), "diff",
                     spoor_json_text(divergence->diff));
}

static json_t *attempt_json(const SpoorAttempt *attempt)
{
    static const char *const kinds[] = {"repair", "recovery", "skip", "left-out"};
    const SpoorFinding *finding = attempt->walked.finding;
    json_t *notes = json_array();
    for (guint i = 0; i < attempt->walked.notes->len; i++) {
        const SpoorNote *note = attempt->walked.notes->pdata[i];
        json_array_append_new(notes, json_pack("{s:s, s:i, s:o}", "kind", kinds[note->kind], "step",
                                               note->number, "text", spoor_json_text(note->text)));
    }
    return json_pack("{s:s, s:b, s:s, s:s, s:o, s:o, s:o}", "mode", spoor_replay_mode_name(attempt->mode),
                     "matched", attempt->matched, "health", spoor_health_name(attempt->health), "outcome",
                     outcome_keys[attempt->outcome], "failure",
                     spoor_json_text(finding != NULL ? finding->title : NULL), "divergence",
                     divergence_json(attempt->divergence), "notes", notes);
}

static json_t *replay_json(const SpoorReplay *replay)
{
    const SpoorReplayResult *replayed = spoor_replay_result(replay);
    SpoorVerdict verdict = spoor_verdict_of(replay);
    json_t *result = verdict_json(&verdict), *attempts = json_array();
    for (guint i = 0; i < replayed->attempts->len; i++)
        json_array_append_new(attempts, attempt_json(replayed->attempts->pdata[i]));
    json_object_set_new(result, "target", spoor_json_text(replayed->target));
    json_object_set_new(result, "health", json_string(spoor_health_name(verdict.health)));
    json_object_set_new(result, "known", json_boolean(verdict.known));
    json_object_set_new(result, "details", attempts);
    return result;
}

static bool names_target(SpoorLibrary *library, const char *word)
{
    g_autoptr(SpoorPath) path = g_file_test(word, G_FILE_TEST_EXISTS) || spoor_file_is_stream(word)
                                    ? NULL
                                    : spoor_library_target(library, word, NULL);
    return path != NULL || g_str_has_suffix(word, ".path");
}

static bool check_options(const SpoorCli *cli, GError **error)
{
    if (cli->operand_count == 0 && given.tags == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "name a path, a .path file, run:ID or crash:ID, or give --tag");
    const char *report = given.junit_file;
    if (report != NULL && names_target(cli->library, report))
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "'%s' is something to replay, not the report's name; write --junit REPORT.xml",
                          report);
    return spoor_replay_options_check(&settings, error);
}

static void add_error_case(Batch *batch, const char *name, const GError *problem)
{
    const char *message =
        spoor_error_is_cancelled(problem) ? "a signal ended the replay early" : problem->message;
    spoor_junit_add(batch->junit, &(SpoorJunitCase){.name = name,
                                                    .result = SPOOR_JUNIT_ERROR,
                                                    .type = "not replayed",
                                                    .message = message});
}

static bool is_excused(const Batch *batch, const SpoorFinding *finding)
{
    SpoorLibrary *library = spoor_session_library(batch->headless.session);
    const char *package = spoor_session_app(batch->headless.session)->package;
    g_autoptr(SpoorFindingRecord) record =
        given.fail_on == SPOOR_FAIL_ON_NEW
            ? spoor_library_finding(library, spoor_library_finding_id(library, package, finding->signature),
                                    NULL)
            : NULL;
    return record != NULL && record->known;
}

/* An unfinished replay that has not failed gets its case from the error that ended it. */
static void add_result(Batch *batch, const SpoorReplay *replay, bool finished)
{
    const SpoorReplayResult *result = spoor_replay_result(replay);
    SpoorVerdict verdict = spoor_verdict_of(replay);
    g_autofree char *headline = spoor_verdict_headline(replay);
    g_autofree char *details = spoor_verdict_details(replay, true);
    bool passed = verdict.health == SPOOR_HEALTH_INTACT ||
                  (verdict.health == SPOOR_HEALTH_REPAIRED && !given.fail_on_repair);
    bool fails = false, diverged = false;
    spoor_verdict_add(&batch->total, &verdict);
    ++*(verdict.known ? &batch->known : &batch->healths[verdict.health]);
    for (guint i = 0; i < result->attempts->len; i++) {
        const SpoorAttempt *attempt = result->attempts->pdata[i];
        bool repaired = attempt->health == SPOOR_HEALTH_REPAIRED && given.fail_on_repair;
        diverged |= repaired || (attempt->health == SPOOR_HEALTH_DIVERGED && !attempt->known);
        const SpoorFinding *finding = attempt->walked.finding;
        bool ends_in_failure =
            finding != NULL && spoor_finding_fails(finding, batch->headless.cli->options.failing);
        bool is_known = ends_in_failure && is_excused(batch, finding);
        fails |= attempt->walked.failed_on_the_way || (ends_in_failure && !is_known);
        /* It has kept the path from testing what it should. */
        diverged |= is_known && !attempt->known && !attempt->matched;
        if (attempt->known)
            g_ptr_array_add(batch->excused, (gpointer)finding);
    }
    bool crashed = fails && !verdict.known;
    batch->diverged |= diverged;
    batch->case_shows_failure |= crashed;
    batch->app_failed |= crashed;
    bool only_listed = verdict.health == SPOOR_HEALTH_CRASHED && !fails && !diverged;
    SpoorJunitResult failure = verdict.known || only_listed ? SPOOR_JUNIT_SKIPPED : SPOOR_JUNIT_FAILURE;
    g_autofree char *attachments = !passed && given.evidence != NULL
                                       ? spoor_replay_evidence_add(batch->evidence, replay, given.evidence)
                                       : NULL;
    SpoorJunitResult pass =
        spoor_finding_is_bug(result->path->expected) ? SPOOR_JUNIT_SKIPPED : SPOOR_JUNIT_PASSED;
    if (finished || !passed)
        spoor_junit_add(batch->junit, &(SpoorJunitCase){
                                          .name = result->target,
                                          .class_name = result->path->package,
                                          .result = passed ? pass : failure,
                                          .type = spoor_health_name(verdict.health),
                                          .message = headline,
                                          .body = details,
                                          .attachments = attachments,
                                          .time_ms = verdict.duration_ms,
                                      });
    json_array_append_new(batch->results, replay_json(replay));
    g_autofree char *brief = spoor_verdict_details(replay, batch->cases.cases->len == 1);
    if (!batch->headless.cli->json)
        spoor_cli_print("%s\n%s", headline, brief);
    fflush(stdout);
}

/* A failure that came between two paths, or after the last, belongs to neither, and gets a case of its own.
 */
static bool close_session(Batch *batch, GError **error)
{
    if (batch->headless.interpreter == NULL)
        return *error == NULL;
    bool closed = spoor_interpreter_end(batch->headless.interpreter, "the replay ended", error);
    bool failed = false;
    guint cursor = 0;
    for (const SpoorFinding *finding = NULL;
         (finding = spoor_session_next_finding(batch->headless.session, &cursor)) != NULL;)
        failed |= spoor_finding_fails(finding, batch->headless.cli->options.failing) &&
                  !g_ptr_array_find(batch->excused, finding, NULL) && !is_excused(batch, finding);
    g_ptr_array_set_size(batch->excused, 0);
    g_autoptr(GPtrArray) findings =
        failed && !batch->case_shows_failure ? spoor_summary_findings(batch->headless.session, NULL) : NULL;
    for (guint i = 0; findings != NULL && i < findings->len; i++) {
        const SpoorFindingRecord *record = findings->pdata[i];
        spoor_junit_add_finding(batch->junit, record,
                                spoor_finding_fails(record->finding, batch->headless.cli->options.failing));
    }
    batch->app_failed |= failed;
    batch->case_shows_failure = false;
    spoor_headless_clear(&batch->headless);
    return closed;
}

/* Paths of one app and folder in a row share a session. */
static bool open_session(Batch *batch, const SpoorCase *test, GError **error)
{
    const SpoorSession *session = batch->headless.session;
    if (session != NULL && test->suite == batch->headless.suite &&
        strcmp(spoor_session_app(session)->package, test->path->package) == 0)
        return true;
    batch->headless.suite = test->suite;
    return close_session(batch, error) &&
           spoor_headless_open(&batch->headless, test->path->package, "replay", error);
}

static bool starts_elsewhere(const SpoorReplay *replay)
{
    const SpoorReplayResult *result = spoor_replay_result(replay);
    const SpoorAttempt *first = result->attempts->len > 0 ? result->attempts->pdata[0] : NULL;
    return first != NULL && first->divergence != NULL && first->divergence->number == 1 &&
           first->walked.finding == NULL &&
           ((const SpoorEvent *)result->path->events->pdata[0])->verb != SPOOR_VERB_LAUNCH;
}

static bool replay_one(Batch *batch, const SpoorCase *test, GError **error)
{
    if (!open_session(batch, test, error))
        return false;
    g_autoptr(SpoorReplay) replay =
        spoor_replay_new(batch->headless.session, test->path, test->target, &settings);
    bool finished = spoor_replay_finish(replay, error);
    if (finished && test->serves_rule && starts_elsewhere(replay)) {
        const char *why = "it begins on the screen of its rule, and not at the app's start";
        spoor_junit_add(batch->junit, &(SpoorJunitCase){.name = test->target,
                                                        .class_name = test->path->package,
                                                        .result = SPOOR_JUNIT_SKIPPED,
                                                        .message = why});
        g_message("%s is left out: %s", test->target, why);
        return true;
    }
    if (spoor_replay_result(replay)->attempts->len > 0)
        add_result(batch, replay, finished);
    return spoor_verdict_store(replay, finished ? error : NULL) && finished;
}

static bool concerns_one_path(const GError *error)
{
    return spoor_error_is(error, SPOOR_ERROR_INPUT) || spoor_error_is(error, SPOOR_ERROR_NEEDS_PERSON) ||
           spoor_error_is(error, SPOOR_ERROR_UNSUPPORTED);
}

/* A path that cannot be replayed does not keep the others from it. Returns the last such path's error. */
static GError *replay_all(Batch *batch, GError **error)
{
    GError *refusal = NULL;
    for (guint i = 0; i < batch->cases.cases->len; i++) {
        const SpoorCase *test = batch->cases.cases->pdata[i];
        const char *target = test->target;
        if (batch->takers[i] != batch->position || (*error == NULL && replay_one(batch, test, error)))
            continue;
        add_error_case(batch, target, *error);
        if (!concerns_one_path(*error) || batch->headless.interpreter == NULL)
            continue;
        if (refusal != NULL)
            g_message("%s", refusal->message);
        g_clear_error(&refusal);
        g_propagate_prefixed_error(&refusal, g_steal_pointer(error), "%s: ", target);
    }
    return refusal;
}

static json_t *total_json(const Batch *batch)
{
    json_t *total = verdict_json(&batch->total);
    for (int i = 0; i < SPOOR_HEALTH_COUNT; i++)
        json_object_set_new(total, spoor_health_name((SpoorHealth)i), json_integer(batch->healths[i]));
    json_object_set_new(total, "known", json_integer(batch->known));
    json_object_set(total, "targets", batch->results);
    return total;
}

static int number_at(const json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

/* Adds what total_json() gave in the process of one device. */
static void collect_part(int position, json_t *json, const char *junit, void *data)
{
    Batch *batch = data;
    const char *serial = batch->headless.cli->serials[position];
    if (json == NULL || !spoor_junit_add_report(batch->junit, junit, serial)) {
        g_autoptr(GError) problem =
            g_error_new(SPOOR_ERROR, SPOOR_ERROR_DEVICE, "the replay on %s did not finish", serial);
        g_warning("%s", problem->message);
        for (guint i = 0; i < batch->cases.cases->len; i++)
            if (batch->takers[i] == position)
                add_error_case(batch, ((const SpoorCase *)batch->cases.cases->pdata[i])->target, problem);
        batch->diverged = true;
        return;
    }
    SpoorVerdict verdict = {.attempts = number_at(json, "attempts"), .matched = number_at(json, "matched")};
    for (int i = 0; i < SPOOR_CAUSE_COUNT; i++)
        verdict.causes[i] = number_at(json_object_get(json, "causes"), spoor_cause_name((SpoorCause)i));
    for (int i = 0; i < SPOOR_OUTCOME_COUNT; i++)
        verdict.outcomes[i] = number_at(json_object_get(json, "outcomes"), outcome_keys[i]);
    for (int i = 0; i < SPOOR_HEALTH_COUNT; i++)
        batch->healths[i] += number_at(json, spoor_health_name((SpoorHealth)i));
    spoor_verdict_add(&batch->total, &verdict);
    batch->known += number_at(json, "known");
    json_t *targets = json_object_get(json, "targets");
    for (size_t i = 0; i < json_array_size(targets); i++)
        json_object_set_new(json_array_get(targets, i), "device", spoor_json_text(serial));
    json_array_extend(batch->results, targets);
}

/* The JSON comes last, as it tells that this part has ended in order. */
static void leave_results(const Batch *batch, const char *stem, GError **error)
{
    g_autofree char *junit_file = g_strconcat(stem, ".xml", NULL),
                    *json_file = g_strconcat(stem, ".json", NULL);
    json_auto_t *total = total_json(batch);
    g_autofree char *text = spoor_json_format(total);
    if (spoor_junit_write(batch->junit, junit_file, error))
        spoor_replace_file(json_file, text, -1, error);
}

static void print_total(Batch *batch)
{
    if (batch->headless.cli->json) {
        spoor_cli_print_json(total_json(batch));
    } else if (batch->cases.cases->len > 1) {
        spoor_cli_print("%d intact, %d repaired, %d diverged, %d crashed",
                        batch->healths[SPOOR_HEALTH_INTACT], batch->healths[SPOOR_HEALTH_REPAIRED],
                        batch->healths[SPOOR_HEALTH_DIVERGED], batch->healths[SPOOR_HEALTH_CRASHED]);
        spoor_cli_print(batch->known > 0 ? ", %d failed on a known finding\n" : "\n", batch->known);
    }
}

/* Gives the stem of the files for its results, or NULL if --part makes no sense. */
static const char *become_part(Batch *batch, SpoorCli *cli, int devices)
{
    const char *colon = strchr(given.part, ':');
    int position = spoor_leading_number(given.part);
    if (colon == NULL || devices < 2 || position < 0 || position >= devices)
        return NULL;
    batch->position = position;
    cli->options.device.serial = cli->serials[position];
    given.junit_file = NULL;
    g_autofree char *evidence =
        given.evidence != NULL ? g_strdup_printf("%s/device-%d", given.evidence, position + 1) : NULL;
    given.evidence = g_intern_string(evidence);
    /* The parts share one terminal, so none may ask there. */
    batch->headless.cancel = spoor_cli_catch_signals();
    return colon + 1;
}

static bool run_replay(SpoorCli *cli, GError **error)
{
    g_auto(Batch) batch = {
        .headless = {.cli = cli, .lists_steps = given.verbose},
        .excused = g_ptr_array_new(),
        .junit = spoor_junit_new(SUITE),
        .evidence = spoor_replay_evidence_new(),
        .results = json_array(),
    };
    int devices = cli->serials != NULL ? (int)g_strv_length((char **)cli->serials) : 1;
    const char *stem = given.part != NULL ? become_part(&batch, cli, devices) : NULL;
    if (!check_options(cli, error) || (devices > 1 && !spoor_split_check(cli, error)) ||
        !spoor_headless_begin_junit(given.junit_file, SUITE, "replay", "the replay did not finish", error))
        return false;
    if (!spoor_cases_load(&batch.cases, cli, given.tags, error))
        add_error_case(&batch, "replay", *error);
    bool splits = devices > 1 && stem == NULL && *error == NULL;
    if (splits)
        given.evidence = NULL; /* each part has a folder in it */
    batch.takers = spoor_cases_deal(&batch.cases, splits || stem != NULL ? devices : 1);
    if (splits)
        spoor_split_run(cli, MIN(devices, (int)batch.cases.cases->len), collect_part, &batch, error);
    g_autoptr(GError) refusal = splits ? NULL : replay_all(&batch, error);
    bool had_error = *error != NULL;
    if (!close_session(&batch, error) && !had_error)
        add_error_case(&batch, "replay", *error);
    if (stem != NULL)
        leave_results(&batch, stem, *error == NULL ? error : NULL);
    else if (batch.total.attempts > 0)
        print_total(&batch);
    if (given.junit_file != NULL)
        spoor_junit_write(batch.junit, given.junit_file, *error == NULL ? error : NULL);
    if (given.evidence != NULL && batch.total.attempts > 0)
        spoor_replay_evidence_write(batch.evidence, given.evidence, *error == NULL ? error : NULL);
    if (refusal != NULL && *error == NULL)
        g_propagate_error(error, g_steal_pointer(&refusal));
    if (batch.app_failed)
        cli->exit_code = SPOOR_EXIT_APP_FAILED;
    else if (batch.diverged && cli->exit_code == SPOOR_EXIT_OK)
        cli->exit_code = SPOOR_EXIT_NOT_TESTED;
    return *error == NULL;
}

const SpoorSubcommand spoor_cli_replay = {
    .name = "replay",
    .usage = "TARGET...",
    .summary = "Replay paths, runs or crashes, and judge them",
    .details = "A TARGET is a path's name or a pattern such as 'to-*', a .path file, a folder of them, "
               "run:ID or crash:ID.\n"
               "A folder has its own includes and rules, and names and tags choose among its paths. Several "
               "-s share the work.",
    .uses = SPOOR_USES_SESSION | SPOOR_USES_JSON,
    .options = options,
    .max_operands = -1,
    .opens_library = true,
    .run = run_replay,
};
