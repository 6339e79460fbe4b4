#include "command/coverage.h"

#include "base/error.h"
#include "library/coverage.h"
#include "report/jacoco.h"

/* A crash loses what was counted since the last collection. */
enum {
    INTERVAL_MS = 60 * 1000
};

void spoor_coverage_collect(void *data)
{
    SpoorInterpreter *interpreter = data;
    SpoorSession *session = interpreter->session;
    if (spoor_session_options(session)->device.coverage_source == NULL)
        return;
    bool first = interpreter->coverage_ms == 0;
    if (!spoor_session_is_in_app(session, spoor_session_screen(session)) &&
        spoor_session_last_step(session) != NULL &&
        spoor_session_last_step(session)->event->hints.effect == SPOOR_EFFECT_FAILURE)
        return;
    interpreter->coverage_ms = spoor_session_now(session);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) dump =
        spoor_device_dump_coverage(spoor_session_device(session), spoor_session_cancellable(session), &error);
    g_autoptr(GBytes) earlier =
        dump != NULL ? spoor_library_attachment(spoor_session_library(session), spoor_session_run(session),
                                                SPOOR_ATTACHED_JACOCO)
                     : NULL;
    g_autoptr(GBytes) merged = dump != NULL ? spoor_jacoco_merge(earlier, dump, &error) : NULL;
    if (merged != NULL)
        spoor_library_put_attachment(spoor_session_library(session), spoor_session_run(session),
                                     SPOOR_ATTACHED_JACOCO, merged, &error);
    if (error != NULL && first && !spoor_error_is_cancelled(error))
        g_warning("line coverage is not measured: %s", error->message);
}

void spoor_coverage_collect_if_due(SpoorInterpreter *interpreter)
{
    SpoorSession *session = interpreter->session;
    if (spoor_session_is_in_app(session, spoor_session_screen(session)) &&
        (interpreter->coverage_ms == 0 ||
         spoor_session_now(session) - interpreter->coverage_ms >= INTERVAL_MS))
        spoor_coverage_collect(interpreter);
}
