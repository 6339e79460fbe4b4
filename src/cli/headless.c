#include "cli/headless.h"

#include "base/error.h"
#include "base/text.h"
#include "cli/dialogue.h"
#include "command/setup.h"
#include "library/coverage.h"
#include "library/findings.h"
#include "library/knowledge.h"
#include "path/event_text.h"
#include "screen/activity.h"

static char *on_ask(const SpoorQuestion *question, void *headless)
{
    return spoor_dialogue_ask(question, ((SpoorHeadless *)headless)->cli->cancel);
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
        spoor_dialogue_print("%5d  %s  -> %s\n", step->number, line, result);
        return;
    }
    const SpoorTally *tally = spoor_session_tally(spoor_interpreter_session(headless->interpreter));
    g_autofree char *time = spoor_duration_format(step->started_ms);
    if (step->event->hints.chooser == SPOOR_BY_REPLAY)
        spoor_progress_show("%s  %s  %s", time, step->reason != NULL ? step->reason : "", line);
    else
        spoor_progress_show("%s  step %d  %d activities  %d screens  %d crashes  %s", time, tally->steps,
                            tally->activities, tally->screens, tally->crashes, line);
}

bool spoor_headless_open(SpoorHeadless *headless, const char *package, const char *kind, GError **error)
{
    SpoorOptions options = headless->cli->options;
    options.package = package;
    SpoorFrontEnd front_end = {spoor_dialogue_can_ask() ? on_ask : NULL, on_say, on_step, .data = headless};
    headless->interpreter =
        spoor_package_check_name(package, error)
            ? spoor_setup_interpreter(&options, kind, &front_end, headless->cli->cancel, error)
            : NULL;
    return headless->interpreter != NULL;
}

void spoor_headless_clear(SpoorHeadless *headless)
{
    g_clear_pointer(&headless->interpreter, spoor_interpreter_free);
}

bool spoor_headless_app_failed(const SpoorHeadless *headless)
{
    return spoor_session_tally(spoor_interpreter_session(headless->interpreter))->failures > 0;
}

static void print_json(const SpoorSession *session, const GPtrArray *crashes, const char *ending)
{
    const SpoorTally *tally = spoor_session_tally(session);
    json_t *ids = json_array();
    for (guint i = 0; crashes != NULL && i < crashes->len; i++)
        json_array_append_new(ids, json_integer(((const SpoorFindingRecord *)crashes->pdata[i])->id));
    char **declared = spoor_session_app(session)->activities;
    spoor_cli_print_json(json_pack(
        "{s:I, s:i, s:i, s:i, s:i, s:o, s:o, s:o, s:s, s:I, s:s, s:I, s:o}", "run",
        (json_int_t)spoor_session_run(session), "steps", tally->steps, "activities", tally->activities,
        "screens", tally->screens, "crashes", tally->crashes, "crash_ids", ids, "declared_activities",
        declared != NULL ? json_integer(g_strv_length(declared)) : json_null(), "package",
        spoor_json_text(spoor_session_app(session)->package), "strategy",
        spoor_strategy_name(spoor_session_options(session)->strategy), "seed",
        (json_int_t)spoor_session_options(session)->seed, "driver",
        spoor_device_info(spoor_session_device(session))->driver, "duration_ms",
        (json_int_t)(spoor_session_now(session) - spoor_session_times(session).began_ms), "ending",
        spoor_json_text(ending)));
}

static void print_gains(const SpoorSession *session)
{
    g_autoptr(GPtrArray) gains =
        spoor_library_gains(spoor_session_library(session), spoor_session_app(session)->package,
                            spoor_session_run(session), NULL);
    for (guint i = 0; gains != NULL && i < gains->len; i++) {
        const SpoorGain *gain = gains->pdata[i];
        if (gain->screens > 0)
            spoor_cli_print("  gained %d activit%s and %d screen%s by step %d: %s\n", gain->activities,
                            gain->activities == 1 ? "y" : "ies", gain->screens, spoor_plural(gain->screens),
                            gain->number, gain->event);
    }
}

static void print_places(const SpoorSession *session)
{
    g_autoptr(GPtrArray) places =
        spoor_library_places(spoor_session_library(session), spoor_session_app(session)->package, NULL);
    for (guint i = 0; places != NULL && i < places->len; i++) {
        const SpoorPlace *place = places->pdata[i];
        if (place->run == spoor_session_run(session))
            spoor_cli_print("  needs a person (%s): goto %s\n", place->need,
                            spoor_activity_short(place->activity));
    }
}

void spoor_headless_print_run(const SpoorHeadless *headless, const char *ending)
{
    const SpoorSession *session = spoor_interpreter_session(headless->interpreter);
    const SpoorTally *tally = spoor_session_tally(session);
    g_autoptr(GPtrArray) crashes =
        spoor_library_crashes(spoor_session_library(session), spoor_session_app(session)->package,
                              spoor_session_run(session), NULL);
    if (headless->cli->json) {
        print_json(session, crashes, ending);
        return;
    }
    g_autofree char *time =
        spoor_duration_format(spoor_session_now(session) - spoor_session_times(session).began_ms);
    g_autofree char *declared =
        spoor_session_app(session)->activities != NULL
            ? g_strdup_printf("%u", g_strv_length(spoor_session_app(session)->activities))
            : g_strdup("an unknown number of");
    int screens = tally->screens, failures = tally->crashes;
    spoor_cli_print("run %" G_GINT64_FORMAT
                    ": %d step%s in %s, %d of %s activities, %d screen%s, %d crash%s (seed %u; %s)\n",
                    spoor_session_run(session), tally->steps, spoor_plural(tally->steps), time,
                    tally->activities, declared, screens, spoor_plural(screens), failures,
                    failures == 1 ? "" : "es", spoor_session_options(session)->seed, ending);
    for (guint i = 0; crashes != NULL && i < crashes->len; i++) {
        const SpoorFindingRecord *crash = crashes->pdata[i];
        const char *title = crash->finding->title;
        spoor_cli_print("  crash:%" G_GINT64_FORMAT "  %s%s\n", crash->id, title,
                        crash->known ? "  (known)" : "");
    }
    print_gains(session);
    print_places(session);
}

SpoorExit spoor_headless_exit_code(const SpoorHeadless *headless, GError **error)
{
    if (!spoor_headless_app_failed(headless))
        return SPOOR_EXIT_OK;
    if (spoor_error_is(*error, SPOOR_ERROR_DIVERGED)) {
        g_message("%s", (*error)->message);
        g_clear_error(error);
    }
    return SPOOR_EXIT_APP_FAILED;
}
