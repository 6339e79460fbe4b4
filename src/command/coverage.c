#include "command/coverage.h"

#include "base/error.h"
#include "library/coverage.h"
#include "report/jacoco.h"

/* A crash loses what was counted since the last collection. */
enum {
    INTERVAL_MS = 60 * 1000
};

static void collect(SpoorSession *session, void *data)
{
    SpoorInterpreter *interpreter = data;
    bool first = interpreter->coverage_ms == 0;
    if (!spoor_session_is_in_app(session, session->screen) && session->last_step != NULL &&
        session->last_step->event->hints.effect == SPOOR_EFFECT_FAILURE)
        return;
    interpreter->coverage_ms = spoor_session_now(session);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) dump = spoor_device_dump_coverage(session->device, session->cancel, &error);
    g_autoptr(GBytes) earlier =
        dump != NULL ? spoor_library_attachment(session->library, session->run, SPOOR_ATTACHED_JACOCO) : NULL;
    g_autoptr(GBytes) merged = dump != NULL ? spoor_jacoco_merge(earlier, dump, &error) : NULL;
    if (merged != NULL)
        spoor_library_put_attachment(session->library, session->run, SPOOR_ATTACHED_JACOCO, merged, &error);
    if (error != NULL && first && !spoor_error_is_cancelled(error))
        g_warning("line coverage is not measured: %s", error->message);
}

void spoor_coverage_watch(SpoorInterpreter *interpreter)
{
    if (interpreter->session->options.device.coverage_source == NULL)
        return;
    interpreter->session->before_stop = collect;
    interpreter->session->before_stop_data = interpreter;
}

void spoor_coverage_collect_if_due(SpoorInterpreter *interpreter)
{
    SpoorSession *session = interpreter->session;
    if (session->before_stop != NULL && spoor_session_is_in_app(session, session->screen) &&
        (interpreter->coverage_ms == 0 ||
         spoor_session_now(session) - interpreter->coverage_ms >= INTERVAL_MS))
        collect(session, interpreter);
}
