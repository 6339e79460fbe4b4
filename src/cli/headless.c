#include "cli/headless.h"

#include "base/error.h"
#include "base/text.h"
#include "cli/dialogue.h"
#include "command/setup.h"
#include "path/event_text.h"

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
    const SpoorTally *tally = spoor_session_tally(headless->session);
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
    SpoorFrontEnd front_end = {
        .ask = spoor_dialogue_can_ask() ? on_ask : NULL, .say = on_say, .step = on_step, .data = headless};
    if (!spoor_package_check_name(package, error))
        return false;
    headless->interpreter = spoor_setup_interpreter(&options, kind, &front_end, headless->cli->cancel, error);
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

bool spoor_headless_app_failed(const SpoorHeadless *headless)
{
    return spoor_session_tally(headless->session)->failures > 0;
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
