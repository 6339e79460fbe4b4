#include "cli/headless.h"

#include "base/duration.h"
#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/dialogue.h"
#include "command/script.h"
#include "library/coverage.h"
#include "library/findings.h"
#include "path/event_text.h"
#include "path/words.h"
#include "report/gains.h"
#include "report/junit.h"

static char *on_ask(const SpoorQuestion *question, void *data G_GNUC_UNUSED)
{
    return spoor_dialogue_ask(question, spoor_cli_catch_signals());
}

static void on_say(const char *text, bool ring G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
    g_message("%s", text);
}

static void on_step(SpoorStep *step, void *data)
{
    const SpoorHeadless *headless = data;
    if (!headless->lists_steps && !spoor_progress_is_due())
        return;
    g_autofree char *line = spoor_event_format(step->event);
    g_autofree char *result = spoor_step_describe_result(step);
    if (headless->lists_steps) {
        bool has_reason = step->event->hints.chooser == SPOOR_BY_EXPLORER && step->reason != NULL;
        spoor_dialogue_print(has_reason ? "%5d  %s  -> %s  (%s)\n" : "%5d  %s  -> %s%s\n", step->number, line,
                             result, has_reason ? step->reason : "");
        return;
    }
    const SpoorTally *tally = spoor_session_tally(headless->session);
    g_autofree char *time = spoor_duration_format(step->started_ms);
    if (step->event->hints.chooser == SPOOR_BY_REPLAY)
        spoor_progress_show("%s  %s  %s", time, step->reason != NULL ? step->reason : "", line);
    else
        spoor_progress_show("%s  step %d  %d pages  %d activities  %d crashes  %s", time, tally->steps,
                            tally->pages, tally->activities, tally->crashes, line);
}

bool spoor_headless_open(SpoorHeadless *headless, const char *package, const char *kind, GError **error)
{
    SpoorOptions options = headless->cli->options;
    options.package = package;
    options.suite = headless->suite;
    SpoorFrontEnd front_end = {.ask = headless->cancel == NULL && spoor_dialogue_can_ask() ? on_ask : NULL,
                               .say = on_say,
                               .step = on_step,
                               .data = headless};
    if (!spoor_package_check_name(package, error))
        return false;
    headless->interpreter = spoor_setup_interpreter(
        &options, kind, &front_end, headless->cancel != NULL ? headless->cancel : spoor_cli_catch_signals(),
        error);
    if (headless->interpreter == NULL)
        return false;
    headless->session = spoor_interpreter_session(headless->interpreter);
    return true;
}

void spoor_headless_clear(SpoorHeadless *headless)
{
    g_clear_pointer(&headless->interpreter, spoor_interpreter_free);
    headless->session = NULL;
}

bool spoor_headless_judge(SpoorCli *cli, bool failed, GError **error)
{
    if (failed)
        cli->exit_code = SPOOR_EXIT_APP_FAILED;
    if (failed && spoor_error_is(*error, SPOOR_ERROR_DIVERGED)) {
        g_message("%s", (*error)->message);
        g_clear_error(error);
    }
    return *error == NULL;
}

bool spoor_headless_begin_junit(const char *filename, const char *suite, const char *name, const char *why,
                                GError **error)
{
    /* A pipe or a terminal cannot take back what it was given. */
    if (filename == NULL || spoor_file_is_stream(filename))
        return true;
    g_autoptr(SpoorJunit) junit = spoor_junit_new(suite);
    spoor_junit_add(junit, &(SpoorJunitCase){.name = name, .result = SPOOR_JUNIT_ERROR, .message = why});
    return spoor_junit_write(junit, filename, error);
}

GPtrArray *spoor_summary_findings(const SpoorSession *session, GError **error)
{
    return spoor_library_findings(spoor_session_library(session), spoor_session_app(session)->package,
                                  spoor_session_run(session), error);
}

gint64 spoor_summary_duration_ms(const SpoorSession *session)
{
    return spoor_session_now(session) - spoor_session_times(session).began_ms;
}

static json_t *summary_json(const SpoorSession *session, const GPtrArray *findings, const char *ending)
{
    const SpoorTally *tally = spoor_session_tally(session);
    const SpoorApp *app = spoor_session_app(session);
    const SpoorOptions *options = spoor_session_options(session);
    json_t *crash_ids = json_array();
    for (guint i = 0; findings != NULL && i < findings->len; i++) {
        const SpoorFindingRecord *record = findings->pdata[i];
        if (spoor_finding_is_crash(record->finding))
            json_array_append_new(crash_ids, json_integer(record->id));
    }
    return spoor_json_object((SpoorJsonField[]){
        {"run", json_integer(spoor_session_run(session))},
        {"steps", json_integer(tally->steps)},
        {"activities", json_integer(tally->activities)},
        {"pages", json_integer(tally->pages)},
        {"screens", json_integer(tally->screens)},
        {"crashes", json_integer(tally->crashes)},
        {"findings", json_integer(tally->findings)},
        {"crash_ids", crash_ids},
        {"declared_activities",
         app->activities != NULL ? json_integer(g_strv_length(app->activities)) : json_null()},
        {"package", spoor_json_text(app->package)},
        {"strategy", json_string(spoor_strategy_name(options->strategy))},
        {"seed", json_integer(options->seed)},
        {"driver", json_string(spoor_device_info(spoor_session_device(session))->driver)},
        {"duration_ms", json_integer(spoor_summary_duration_ms(session))},
        {"ending", spoor_json_text(ending)},
        {0}});
}

static void print_headline(const SpoorSession *session, const char *ending)
{
    const SpoorTally *tally = spoor_session_tally(session);
    char **activities = spoor_session_app(session)->activities;
    g_autofree char *time = spoor_duration_format(spoor_summary_duration_ms(session));
    g_autofree char *declared = activities != NULL ? g_strdup_printf("%u", g_strv_length(activities))
                                                   : g_strdup("an unknown number of");
    spoor_cli_print("run %" G_GINT64_FORMAT ": %d step%s in %s, ", spoor_session_run(session), tally->steps,
                    spoor_plural(tally->steps), time);
    spoor_cli_print("%d page%s, %d of %s activities, %d screen%s, ", tally->pages, spoor_plural(tally->pages),
                    tally->activities, declared, tally->screens, spoor_plural(tally->screens));
    spoor_cli_print("%d crash%s (seed %u; %s)\n", tally->crashes, tally->crashes == 1 ? "" : "es",
                    spoor_session_options(session)->seed, ending);
    g_autofree char *code = spoor_session_code_coverage(session);
    if (code != NULL)
        spoor_cli_print("  ran %s\n", code);
}

static void print_findings(const GPtrArray *findings)
{
    for (guint i = 0; findings != NULL && i < findings->len; i++) {
        const SpoorFindingRecord *record = findings->pdata[i];
        spoor_cli_print("  %s:%" G_GINT64_FORMAT "  %s%s\n", spoor_finding_noun(record->finding), record->id,
                        record->finding->title, record->known ? "  (known)" : "");
    }
}

static void print_gains(const SpoorSession *session)
{
    g_autoptr(GPtrArray) gains =
        spoor_gains_read(spoor_session_library(session), spoor_session_app(session)->package,
                         spoor_session_run(session), NULL);
    for (guint i = 0; gains != NULL && i < gains->len; i++) {
        const SpoorGain *gain = gains->pdata[i];
        g_autofree char *code = gain->code > 0 ? g_strdup_printf(" (code +%d)", gain->code) : g_strdup("");
        if (gain->pages + gain->screens + gain->code > 0)
            spoor_cli_print("  gained %d page%s, %d activit%s and %d screen%s%s by step %d: %s\n",
                            gain->pages, spoor_plural(gain->pages), gain->activities,
                            gain->activities == 1 ? "y" : "ies", gain->screens, spoor_plural(gain->screens),
                            code, gain->number, gain->event);
    }
}

static void print_places(const SpoorSession *session)
{
    g_autoptr(GPtrArray) places =
        spoor_library_places(spoor_session_library(session), spoor_session_app(session)->package, NULL);
    for (guint i = 0; places != NULL && i < places->len; i++) {
        const SpoorPlace *place = places->pdata[i];
        if (place->run != spoor_session_run(session))
            continue;
        g_autoptr(GString) name = g_string_new(NULL);
        spoor_word_append(name, place->page_name, false);
        spoor_cli_print("  needs a person (%s): goto %s\n", place->need, name->str);
    }
}

void spoor_summary_print(const SpoorCli *cli, const SpoorSession *session, const char *ending)
{
    g_autoptr(GPtrArray) findings = spoor_summary_findings(session, NULL);
    if (cli->json) {
        spoor_cli_print_json(summary_json(session, findings, ending));
        return;
    }
    print_headline(session, ending);
    print_findings(findings);
    print_gains(session);
    print_places(session);
}

void spoor_headless_end(const SpoorHeadless *headless, const char *ending, GError **error)
{
    if (spoor_interpreter_end(headless->interpreter, ending, error))
        spoor_session_check_tested(headless->session, error);
}
