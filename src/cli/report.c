/* spoor report */
#include "report/report.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/headless.h"
#include "command/gather.h"
#include "library/target.h"
#include "report/evidence.h"
#include "report/prose.h"

static struct {
    const char *folder, *diff;
    const char **classes, **jacoco;
    bool record, no_record;
} given;

static const SpoorOption options[] = {
    {"output", "DIR", "The folder to write into", spoor_option_text, &given.folder, .letter = 'o'},
    {"record", NULL, "Replay a crash for pictures on $ANDROID_SERIAL, or the only device",
     spoor_option_switch, &given.record},
    {"no-record", NULL, "Touch no device, even if one is chosen", spoor_option_switch, &given.no_record},
    {"classes", "DIR", "The build's class files or jar, for line coverage; may be repeated",
     spoor_option_texts, &given.classes},
    {"jacoco", "FILE", "More JaCoCo execution data, or a finished XML report", spoor_option_texts,
     &given.jacoco},
    {"diff", "FILE", "A unified diff, for the coverage of changed lines; - reads standard input",
     spoor_option_text, &given.diff},
    {0},
};

/* What a TARGET stands for: a crash, or else one run or all runs of an app. */
typedef struct {
    gint64 crash, run;
    const char *package; /* interned */
} Subject;

/* The app of the latest run, or else of the latest crash; only `package` counts if it is not NULL. */
static bool find_app(SpoorLibrary *library, const char *package, Subject *subject, GError **error)
{
    g_autoptr(GPtrArray) runs = spoor_library_runs(library, package, 1, error);
    g_autoptr(GPtrArray) crashes = runs != NULL ? spoor_library_findings(library, package, 0, error) : NULL;
    if (crashes == NULL)
        return false;
    if (runs->len > 0)
        subject->package = g_intern_string(((SpoorRun *)runs->pdata[0])->package);
    else if (crashes->len > 0)
        subject->package = g_intern_string(((SpoorFindingRecord *)crashes->pdata[crashes->len - 1])->package);
    return true;
}

static bool find_path_subject(SpoorLibrary *library, const char *target, Subject *subject, GError **error)
{
    g_autoptr(SpoorPath) path = spoor_library_target(library, target, error);
    if (path == NULL)
        return false;
    if (path->expected != NULL)
        subject->crash = spoor_library_finding_id(library, path->package, path->expected->signature);
    subject->package = g_intern_string(path->package);
    return true;
}

static bool find_subject(SpoorLibrary *library, const char *target, Subject *subject, GError **error)
{
    if (target != NULL && spoor_target_finding_id(target, &subject->crash) && subject->crash != 0) {
        g_autoptr(SpoorFindingRecord) record = spoor_library_named_finding(library, target, error);
        return record != NULL;
    }
    if (target != NULL && spoor_prefixed_number(target, "run:", &subject->run)) {
        g_autoptr(SpoorRun) run = spoor_library_run(library, subject->run, error);
        subject->package = run != NULL ? g_intern_string(run->package) : NULL;
        return run != NULL;
    }
    if (!find_app(library, target, subject, error))
        return false;
    if (subject->package != NULL)
        return true;
    if (target != NULL)
        return find_path_subject(library, target, subject, error);
    return spoor_fail(error, SPOOR_ERROR_INPUT,
                      "the library holds no run to report on; 'spoor explore PACKAGE' makes one");
}

static SpoorEvidenceMedia *replay_for_media(const SpoorCli *cli, const SpoorFindingRecord *record,
                                            GError **error)
{
    g_auto(SpoorHeadless) headless = {.cli = cli};
    if (!spoor_headless_open(&headless, record->package, "replay", error))
        return NULL;
    g_autoptr(SpoorEvidenceMedia) media = spoor_gather_media(headless.session, record, error);
    return spoor_interpreter_end(headless.interpreter, "gathered evidence", error) ? g_steal_pointer(&media)
                                                                                   : NULL;
}

/* NULL, with a word on why, where there will be no pictures. Only a cancelled replay sets `error`. */
static SpoorEvidenceMedia *gather(const SpoorCli *cli, const SpoorFindingRecord *crash, GError **error)
{
    if (given.no_record || crash->steps < 0)
        return NULL;
    if (!given.record && cli->options.device.serial == NULL) {
        g_message("the ticket has no pictures of its steps; -s SERIAL or --record replays them");
        return NULL;
    }
    g_autoptr(GError) cause = NULL;
    SpoorEvidenceMedia *media = replay_for_media(cli, crash, &cause);
    if (media == NULL && spoor_error_is_cancelled(cause))
        g_propagate_error(error, g_steal_pointer(&cause));
    else if (media == NULL)
        g_warning("the ticket has no pictures of its steps, as they could not be replayed: %s",
                  cause->message);
    else if (media->missed)
        g_warning("the replay for the pictures did not end in the %s", spoor_finding_noun(crash->finding));
    return media;
}

static bool report_crash(const SpoorCli *cli, gint64 id, GError **error)
{
    g_autoptr(SpoorFindingRecord) crash = spoor_library_finding(cli->library, id, error);
    g_autoptr(SpoorEvidenceMedia) media = crash != NULL ? gather(cli, crash, error) : NULL;
    if (*error != NULL || !spoor_evidence_write(cli->library, id, given.folder, media, error))
        return false;
    g_message("look through it before you share it: pictures, trees and logs may show private data");
    g_autofree char *ticket = g_build_filename(given.folder, SPOOR_EVIDENCE_TICKET, NULL);
    if (cli->json)
        spoor_cli_print_json(json_pack("{s:I, s:o, s:b}", "crash", (json_int_t)id, "file",
                                       spoor_json_text(ticket), "replayed", media != NULL));
    else
        spoor_cli_print("%s\n", ticket);
    return true;
}

static json_t *lines_json(bool measured, SpoorLineCount count)
{
    return measured ? json_pack("{s:i, s:i}", "covered", count.covered, "total", count.total) : json_null();
}

static void print_lines(const char *title, SpoorLineCount count)
{
    g_autofree char *share = spoor_prose_share(count.covered, count.total);
    spoor_cli_print("%s %d of %d (%s)\n", title, count.covered, count.total, share);
}

static void print_survey(const SpoorCli *cli, const SpoorSurvey *survey)
{
    g_autofree char *page = g_build_filename(given.folder, SPOOR_REPORT_PAGE, NULL);
    SpoorLineCount lines = survey->lines != NULL ? survey->lines->count : (SpoorLineCount){0};
    if (cli->json) {
        spoor_cli_print_json(json_pack(
            "{s:s, s:o, s:i, s:i, s:o, s:i, s:o, s:o}", "package", survey->package, "file",
            spoor_json_text(page), "pages", (int)survey->pages_reached, "activities", survey->counts.reached,
            "declared", spoor_json_number(survey->counts.declared > 0, survey->counts.declared), "crashes",
            (int)survey->crashes->len, "lines", lines_json(survey->lines != NULL, lines), "changed_lines",
            lines_json(survey->changed != NULL, survey->changed_count)));
        return;
    }
    g_autofree char *activities = spoor_prose_activity_counts(survey->counts);
    spoor_cli_print("App            %s\nPages          %u\nActivities     %s\nCrashes        %u\n",
                    survey->package, survey->pages_reached, activities, survey->crashes->len);
    if (survey->lines != NULL)
        print_lines("Lines         ", lines);
    else
        spoor_cli_print("Lines          not measured\n");
    if (survey->changed != NULL)
        print_lines("Changed lines ", survey->changed_count);
    spoor_cli_print("Report         %s\n", page);
}

/* The build of the survey's run, or of the latest, against the one before it. NULL if there is none. */
static SpoorComparison *compare_with_earlier(SpoorLibrary *library, const SpoorSurvey *survey)
{
    const SpoorRun *run = survey->run == NULL && survey->runs->len > 0 ? survey->runs->pdata[0] : survey->run;
    g_autofree char *old = run != NULL ? spoor_compare_build_before(library, run->package, run->build) : NULL;
    return old != NULL ? spoor_compare(library, run->package, old, run->build, NULL) : NULL;
}

static bool report_app(const SpoorCli *cli, const Subject *subject, GError **error)
{
    SpoorLineSources sources = {given.classes, given.jacoco, given.diff};
    g_autoptr(SpoorSurvey) survey = spoor_survey_read(cli->library, subject->package, subject->run, error);
    if (survey == NULL)
        return false;
    g_autoptr(SpoorComparison) comparison = compare_with_earlier(cli->library, survey);
    survey->comparison = comparison;
    if (!spoor_survey_measure_lines(survey, cli->library, &sources, spoor_cli_catch_signals(), error) ||
        !spoor_report_write(survey, given.folder, error))
        return false;
    if (survey->lines_note != NULL &&
        (survey->execution != NULL || given.classes != NULL || given.jacoco != NULL || given.diff != NULL))
        g_warning("line coverage%s: %s", survey->lines == NULL ? " was not measured" : "",
                  survey->lines_note);
    print_survey(cli, survey);
    return true;
}

static bool run(SpoorCli *cli, GError **error)
{
    if (given.folder == NULL || *given.folder == '\0')
        return spoor_fail(error, SPOOR_ERROR_INPUT, "name the folder to write into with -o DIR");
    Subject subject = {0};
    if (!find_subject(cli->library, cli->operands[0], &subject, error))
        return false;
    return subject.crash != 0 ? report_crash(cli, subject.crash, error) : report_app(cli, &subject, error);
}

const SpoorSubcommand spoor_cli_report = {
    .name = "report",
    .usage = "[TARGET | PACKAGE] -o DIR",
    .summary = "Write an HTML report of runs, or a finding's bug ticket",
    .details =
        "run:ID reports on that run, PACKAGE on all runs of that app, and no TARGET on the app that ran "
        "last.\n"
        "crash:ID or finding:ID writes a ticket with its evidence, and so does a path that ends in a known "
        "crash. With\n"
        "-s or --record, the crash's steps are replayed for screenshots and a recording.",
    .uses = SPOOR_USES_SESSION | SPOOR_USES_JSON,
    .options = options,
    .max_operands = 1,
    .opens_library = true,
    .run = run,
};
