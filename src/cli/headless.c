#include "cli/headless.h"

#include "base/error.h"
#include "base/text.h"
#include "cli/dialogue.h"
#include "library/coverage.h"
#include "library/crashes.h"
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
    const SpoorTally *tally = &headless->interpreter->session->tally;
    g_autofree char *time = spoor_duration_format(step->started_ms);
    if (step->event->hints.chooser == SPOOR_BY_REPLAY)
        spoor_progress_show("%s  %s  %s", time, step->reason != NULL ? step->reason : "", line);
    else
        spoor_progress_show("%s  step %d  %u activities  %u screens  %u crashes  %s", time, tally->steps,
                            g_hash_table_size(tally->activities), g_hash_table_size(tally->states),
                            g_hash_table_size(tally->crashes), line);
}

bool spoor_headless_open(SpoorHeadless *headless, const char *package, const char *kind, GError **error)
{
    SpoorOptions options = headless->cli->options;
    options.package = package;
    SpoorFrontEnd front_end = {spoor_dialogue_can_ask() ? on_ask : NULL, on_say, on_step, .data = headless};
    headless->interpreter =
        spoor_package_check_name(package, error)
            ? spoor_interpreter_open(&options, kind, &front_end, headless->cli->cancel, error)
            : NULL;
    return headless->interpreter != NULL;
}

void spoor_headless_clear(SpoorHeadless *headless)
{
    g_clear_pointer(&headless->interpreter, spoor_interpreter_free);
}

bool spoor_headless_app_failed(const SpoorHeadless *headless)
{
    return g_hash_table_size(headless->interpreter->session->tally.crashes) > 0;
}

static void print_json(const SpoorSession *session, const GPtrArray *crashes, const char *ending)
{
    const SpoorTally *tally = &session->tally;
    json_t *ids = json_array();
    for (guint i = 0; crashes != NULL && i < crashes->len; i++)
        json_array_append_new(ids, json_integer(((const SpoorCrash *)crashes->pdata[i])->id));
    char **declared = session->app->activities;
    spoor_cli_print_json(json_pack(
        "{s:I, s:i, s:i, s:i, s:i, s:o, s:o, s:o, s:s, s:I, s:s, s:I, s:o}", "run", (json_int_t)session->run,
        "steps", tally->steps, "activities", (int)g_hash_table_size(tally->activities), "screens",
        (int)g_hash_table_size(tally->states), "crashes", (int)g_hash_table_size(tally->crashes), "crash_ids",
        ids, "declared_activities", declared != NULL ? json_integer(g_strv_length(declared)) : json_null(),
        "package", spoor_json_text(session->app->package), "strategy",
        spoor_strategy_name(session->options.strategy), "seed", (json_int_t)session->options.seed, "driver",
        spoor_device_info(session->device)->driver, "duration_ms",
        (json_int_t)(spoor_session_now(session) - session->began_ms), "ending", spoor_json_text(ending)));
}

static void print_gains(const SpoorSession *session)
{
    g_autoptr(GPtrArray) gains =
        spoor_library_gains(session->library, session->app->package, session->run, NULL);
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
    g_autoptr(GPtrArray) places = spoor_library_places(session->library, session->app->package, NULL);
    for (guint i = 0; places != NULL && i < places->len; i++) {
        const SpoorPlace *place = places->pdata[i];
        if (place->run == session->run)
            spoor_cli_print("  needs a person (%s): goto %s\n", place->need,
                            spoor_activity_short(place->activity));
    }
}

void spoor_headless_print_run(const SpoorHeadless *headless, const char *ending)
{
    const SpoorSession *session = headless->interpreter->session;
    const SpoorTally *tally = &session->tally;
    g_autoptr(GPtrArray) crashes =
        spoor_library_crashes(session->library, session->app->package, session->run, NULL);
    if (headless->cli->json) {
        print_json(session, crashes, ending);
        return;
    }
    g_autofree char *time = spoor_duration_format(spoor_session_now(session) - session->began_ms);
    g_autofree char *declared = session->app->activities != NULL
                                    ? g_strdup_printf("%u", g_strv_length(session->app->activities))
                                    : g_strdup("an unknown number of");
    guint screens = g_hash_table_size(tally->states), failures = g_hash_table_size(tally->crashes);
    spoor_cli_print("run %" G_GINT64_FORMAT
                    ": %d step%s in %s, %u of %s activities, %u screen%s, %u crash%s (seed %u; %s)\n",
                    session->run, tally->steps, spoor_plural(tally->steps), time,
                    g_hash_table_size(tally->activities), declared, screens, spoor_plural(screens), failures,
                    failures == 1 ? "" : "es", session->options.seed, ending);
    for (guint i = 0; crashes != NULL && i < crashes->len; i++) {
        const SpoorCrash *crash = crashes->pdata[i];
        g_autofree char *title = spoor_finding_title(crash->failure);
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
