#include "command/coverage.h"

#include "android/jacoco.h"
#include "base/error.h"
#include "library/coverage.h"
#include "library/runs.h"

/* A crash loses what was counted since the last collection. */
enum {
    INTERVAL_MS = 60 * 1000
};

static bool add_dump_to_run(SpoorSession *session, GError **error)
{
    SpoorLibrary *library = spoor_session_library(session);
    gint64 run = spoor_session_run(session);
    g_autoptr(GBytes) dump =
        spoor_device_dump_coverage(spoor_session_device(session), spoor_session_cancellable(session), error);
    if (dump == NULL)
        return false;
    g_autoptr(GBytes) earlier = spoor_library_attachment(library, run, SPOOR_ATTACHED_JACOCO);
    g_autoptr(GBytes) merged = spoor_jacoco_merge(earlier, dump, error);
    return merged != NULL && spoor_library_put_attachment(library, run, SPOOR_ATTACHED_JACOCO, merged, error);
}

static bool app_is_in_front(const SpoorSession *session)
{
    return spoor_session_is_in_app(session, spoor_session_screen(session));
}

static bool app_has_died(const SpoorSession *session)
{
    const SpoorStep *last = spoor_session_last_step(session);
    return last != NULL && last->event->hints.effect == SPOOR_EFFECT_FAILURE && !app_is_in_front(session);
}

void spoor_coverage_collect(SpoorCoverageCollector *collector)
{
    SpoorSession *session = collector->session;
    if (spoor_session_options(session)->device.coverage_source == NULL || app_has_died(session))
        return;
    bool first = collector->collected_ms == 0;
    collector->collected_ms = spoor_session_now(session);
    g_autoptr(GError) error = NULL;
    if (!add_dump_to_run(session, &error) && first && !spoor_error_is_cancelled(error))
        g_warning("line coverage is not measured: %s", error->message);
}

void spoor_coverage_collect_if_due(SpoorCoverageCollector *collector)
{
    gint64 since_ms = spoor_session_now(collector->session) - collector->collected_ms;
    bool due = collector->collected_ms == 0 || since_ms >= INTERVAL_MS;
    if (due && app_is_in_front(collector->session))
        spoor_coverage_collect(collector);
}
