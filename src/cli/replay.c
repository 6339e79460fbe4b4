/* spoor replay */
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "cli/headless.h"
#include "command/jobs.h"
#include "exchange/folder.h"
#include "library/paths.h"
#include "library/target.h"
#include "replay/verdict.h"
#include "report/junit.h"
#include "report/replay_evidence.h"

#define SUITE "spoor replay"

static struct {
    const char **tags, *junit_file, *evidence;
    bool verbose, fail_on_repair;
} given;
static SpoorReplaySettings settings = SPOOR_REPLAY_UNSET;

static const SpoorOption options[] = {
    SPOOR_REPLAY_OPTIONS(settings),
    {"tag", "TAG", "Also replay every path with this tag; may be repeated", spoor_option_texts, &given.tags},
    {"junit", "FILE", "Write a JUnit report, with a case for each path", spoor_option_text,
     &given.junit_file},
    {"evidence", "DIR", "Write what each failed replay said and showed, with pictures", spoor_option_text,
     &given.evidence},
    {"fail-on-repair", NULL, "Count a path that needed a repair as diverged", spoor_option_switch,
     &given.fail_on_repair},
    {"verbose", NULL, "List each step on standard error", spoor_option_switch, &given.verbose, .letter = 'v'},
    {0},
};

typedef struct {
    SpoorHeadless headless;
    GPtrArray *targets, *paths;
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
    g_ptr_array_unref(batch->paths);
    g_ptr_array_unref(batch->targets);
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

/* A target that comes twice is replayed once. */
static bool add_target(Batch *batch, const char *target, GError **error)
{
    if (g_ptr_array_find_with_equal_func(batch->targets, target, g_str_equal, NULL))
        return true;
    SpoorPath *path = spoor_replay_target(batch->headless.cli->library, target, error);
    if (path == NULL)
        return false;
    g_ptr_array_add(batch->targets, g_strdup(target));
    g_ptr_array_add(batch->paths, path);
    return true;
}

static bool add_tagged(Batch *batch, const char *tag, GError **error)
{
    g_autoptr(GPtrArray) tagged =
        spoor_library_paths(batch->headless.cli->library, &(SpoorPathFilter){.tag = tag}, error);
    for (guint i = 0; tagged != NULL && i < tagged->len; i++)
        if (!add_target(batch, ((const SpoorPathInfo *)tagged->pdata[i])->target, error))
            return false;
    if (tagged != NULL && tagged->len == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "no path has the tag '%s'; 'spoor paths' lists the tags",
                          tag);
    return tagged != NULL;
}

static bool add_folder(Batch *batch, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) files = spoor_folder_list(folder, "path", error);
    int count = 0;
    for (guint i = 0; files != NULL && i < files->len; i++) {
        bool is_path = !g_str_has_suffix(files->pdata[i], SPOOR_ORDERS_SUFFIX);
        if (is_path && !add_target(batch, files->pdata[i], error))
            return false;
        count += is_path;
    }
    if (files != NULL && count == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s holds no .path file; name a folder that does",
                          folder);
    return files != NULL;
}

/* Every target is read before the device is touched. */
static bool load_targets(Batch *batch, const SpoorCli *cli, GError **error)
{
    for (char **target = cli->operands; *target != NULL; target++) {
        bool is_folder =
            g_file_test(*target, G_FILE_TEST_IS_DIR) && !spoor_library_knows_name(cli->library, *target);
        if (!(is_folder ? add_folder : add_target)(batch, *target, error))
            return false;
    }
    for (const char **tag = given.tags; tag != NULL && *tag != NULL; tag++)
        if (!add_tagged(batch, *tag, error))
            return false;
    return true;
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

/* An unfinished replay that has not failed gets its case from the error that ended it. */
static void add_result(Batch *batch, const SpoorReplay *replay, bool finished)
{
    const SpoorReplayResult *result = spoor_replay_result(replay);
    SpoorVerdict verdict = spoor_verdict_of(replay);
    g_autofree char *headline = spoor_verdict_headline(replay);
    g_autofree char *details = spoor_verdict_details(replay, true);
    bool passed = verdict.health == SPOOR_HEALTH_INTACT ||
                  (verdict.health == SPOOR_HEALTH_REPAIRED && !given.fail_on_repair);
    spoor_verdict_add(&batch->total, &verdict);
    ++*(verdict.known ? &batch->known : &batch->healths[verdict.health]);
    for (guint i = 0; i < result->attempts->len; i++) {
        const SpoorAttempt *attempt = result->attempts->pdata[i];
        bool repaired = attempt->health == SPOOR_HEALTH_REPAIRED && given.fail_on_repair;
        batch->diverged |= repaired || (attempt->health == SPOOR_HEALTH_DIVERGED && !attempt->known);
        if (attempt->known)
            g_ptr_array_add(batch->excused, (gpointer)attempt->walked.finding);
    }
    bool crashed = verdict.health == SPOOR_HEALTH_CRASHED && !verdict.known;
    batch->case_shows_failure |= crashed;
    batch->app_failed |= crashed;
    SpoorJunitResult failure = verdict.known ? SPOOR_JUNIT_SKIPPED : SPOOR_JUNIT_FAILURE;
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
    g_autofree char *brief = spoor_verdict_details(replay, batch->targets->len == 1);
    if (!batch->headless.cli->json)
        spoor_cli_print("%s\n%s", headline, brief);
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
                  !g_ptr_array_find(batch->excused, finding, NULL);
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

/* Paths of one app in a row share a session. */
static bool open_session(Batch *batch, const char *package, GError **error)
{
    const SpoorSession *session = batch->headless.session;
    if (session != NULL && strcmp(spoor_session_app(session)->package, package) == 0)
        return true;
    return close_session(batch, error) && spoor_headless_open(&batch->headless, package, "replay", error);
}

static bool replay_one(Batch *batch, const SpoorPath *path, const char *target, GError **error)
{
    if (!open_session(batch, path->package, error))
        return false;
    g_autoptr(SpoorReplay) replay = spoor_replay_new(batch->headless.session, path, target, &settings);
    bool finished = spoor_replay_finish(replay, error);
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
    for (guint i = 0; i < batch->paths->len; i++) {
        const char *target = batch->targets->pdata[i];
        if (*error == NULL && replay_one(batch, batch->paths->pdata[i], target, error))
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

static void print_total(Batch *batch)
{
    if (batch->headless.cli->json) {
        json_t *total = verdict_json(&batch->total);
        for (int i = 0; i < SPOOR_HEALTH_COUNT; i++)
            json_object_set_new(total, spoor_health_name((SpoorHealth)i), json_integer(batch->healths[i]));
        json_object_set_new(total, "known", json_integer(batch->known));
        json_object_set(total, "targets", batch->results);
        spoor_cli_print_json(total);
    } else if (batch->targets->len > 1) {
        spoor_cli_print("%d intact, %d repaired, %d diverged, %d crashed",
                        batch->healths[SPOOR_HEALTH_INTACT], batch->healths[SPOOR_HEALTH_REPAIRED],
                        batch->healths[SPOOR_HEALTH_DIVERGED], batch->healths[SPOOR_HEALTH_CRASHED]);
        spoor_cli_print(batch->known > 0 ? ", %d failed on a known finding\n" : "\n", batch->known);
    }
}

static bool run_replay(SpoorCli *cli, GError **error)
{
    g_auto(Batch) batch = {
        .headless = {.cli = cli, .lists_steps = given.verbose},
        .targets = g_ptr_array_new_with_free_func(g_free),
        .paths = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_path_free),
        .excused = g_ptr_array_new(),
        .junit = spoor_junit_new(SUITE),
        .evidence = spoor_replay_evidence_new(),
        .results = json_array(),
    };
    if (!check_options(cli, error) ||
        !spoor_headless_begin_junit(given.junit_file, SUITE, "replay", "the replay did not finish", error))
        return false;
    if (!load_targets(&batch, cli, error))
        add_error_case(&batch, "replay", *error);
    g_autoptr(GError) refusal = replay_all(&batch, error);
    bool had_error = *error != NULL;
    if (!close_session(&batch, error) && !had_error)
        add_error_case(&batch, "replay", *error);
    if (batch.total.attempts > 0)
        print_total(&batch);
    if (given.junit_file != NULL)
        spoor_junit_write(batch.junit, given.junit_file, *error == NULL ? error : NULL);
    if (given.evidence != NULL && batch.total.attempts > 0)
        spoor_replay_evidence_write(batch.evidence, given.evidence, *error == NULL ? error : NULL);
    if (refusal != NULL && *error == NULL)
        g_propagate_error(error, g_steal_pointer(&refusal));
    if (batch.app_failed)
        cli->exit_code = SPOOR_EXIT_APP_FAILED;
    else if (batch.diverged)
        cli->exit_code = SPOOR_EXIT_NOT_TESTED;
    return *error == NULL;
}

const SpoorSubcommand spoor_cli_replay = {
    .name = "replay",
    .usage = "TARGET...",
    .summary = "Replay paths, runs or crashes, and judge them",
    .details = "A TARGET is a path's name, a .path file, a folder of them, run:ID or crash:ID.",
    .uses = SPOOR_USES_SESSION | SPOOR_USES_JSON,
    .options = options,
    .max_operands = -1,
    .opens_library = true,
    .run = run_replay,
};
