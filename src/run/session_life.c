/* Opening, ending and freeing a session. */
#include "library/edges.h"
#include "library/runs.h"
#include "run/inject.h"
#include "run/session_private.h"
#include "run/values.h"
#include "sim/sim.h"

enum {
    DEFAULT_WAIT_LIMIT_MS = 10000
};

SpoorDevice *spoor_connect(const SpoorOptions *options, GCancellable *cancel, GError **error)
{
    const char *spec = spoor_sim_spec(spoor_adb_wanted_serial(&options->device));
    return spec != NULL ? spoor_sim_open(spec, error) : spoor_adb_open(&options->device, cancel, error);
}

static char **earlier_texts(void *session)
{
    return spoor_library_lines_with_text(((SpoorSession *)session)->library);
}

static SpoorSession *session_new(const SpoorOptions *options, const SpoorFrontEnd *front_end,
                                 GCancellable *cancel)
{
    SpoorSession *session = g_new(SpoorSession, 1);
    *session = (SpoorSession){
        .options = *options,
        .front_end = *front_end,
        .cancel = cancel,
        .guard_chosen = options->has_guard,
        .wait_limit_ms = DEFAULT_WAIT_LIMIT_MS,
        .consents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .repairs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)spoor_event_free),
        .secrets = spoor_secrets_new(),
        .handler_log = {.filename = options->handler_log, .text = g_string_new(NULL)},
    };
    spoor_values_reset(session);
    session->watch = spoor_watch_new(earlier_texts, session);
    spoor_camera_init(&session->camera);
    spoor_observer_init(&session->observer, session);
    spoor_recorder_init(&session->recorder, session, &session->front_end);
    return session;
}

static void remember_edge(const SpoorEdge *edge, void *explorer)
{
    spoor_explorer_remember(explorer, edge);
}

/* Takes `page`, which is nullable. */
static guint64 key_of_record(SpoorPageRecord *page)
{
    guint64 key = page != NULL ? page->key : 0;
    g_free(page);
    return key;
}

static guint64 page_key_of(const SpoorScreen *screen, void *data)
{
    SpoorSession *session = data;
    if (!spoor_session_is_in_app(session, screen))
        return 0;
    gint64 id = spoor_page_book_place(&session->recorder.pages, (SpoorScreen *)screen, NULL, NULL);
    return key_of_record(spoor_library_page(session->library, id, NULL));
}

static guint64 page_key_called(const char *name, void *data)
{
    const SpoorSession *session = data;
    return key_of_record(spoor_library_find_page(session->library, session->app->package, name, NULL));
}

static bool prepare_explorer(SpoorSession *session, GError **error)
{
    const SpoorOptions *options = &session->options;
    const SpoorDeviceInfo *info = spoor_device_info(session->device);
    const char *package = session->app->package;
    session->guard = spoor_guard_new(package, options->has_guard ? options->guard : SPOOR_GUARD_STRICT);
    spoor_guard_set_pages(session->guard, &(SpoorGuardPages){page_key_of, page_key_called, session});
    session->explorer = spoor_explorer_new(session->app, session->guard, options->strategy, options->seed);
    if (!info->sealed && !spoor_library_knows_device(session->library, info->serial))
        g_warning("the explorer acts as whoever is logged in on %s. The guard keeps it off "
                  "known labels only, so use a test account",
                  info->serial);
    session->recorder.pages = (SpoorPageBook){.library = session->library,
                                              .package = package,
                                              .build = session->app->build,
                                              .pages = spoor_explorer_pages(session->explorer)};
    return spoor_page_book_read(&session->recorder.pages, error) &&
           spoor_library_rekey_edges(session->library, package, SPOOR_EDGE_VERSION, spoor_edge_rekey,
                                     spoor_explorer_pages(session->explorer), error) &&
           spoor_library_each_edge(session->library, package, remember_edge, session->explorer, error);
}

SpoorSession *spoor_session_open(const SpoorOptions *options, const char *kind,
                                 const SpoorFrontEnd *front_end, GCancellable *cancel, GError **error)
{
    g_autoptr(SpoorSession) session = session_new(options, front_end, cancel);
    session->library = spoor_library_open(options->library, error);
    if (session->library == NULL ||
        (options->suite != NULL && !spoor_library_use_suite(session->library, options->suite, error)))
        return NULL;
    spoor_library_set_app(session->library, options->package);
    spoor_session_busy(session, "connecting");
    session->device = spoor_connect(options, cancel, error);
    if (session->device == NULL)
        return NULL;
    session->app = spoor_device_open_app(session->device, options->package, options->launcher, cancel, error);
    if (session->app != NULL && options->build != NULL && *options->build != '\0') {
        session->renamed_app = *session->app;
        session->renamed_app.build = (char *)options->build;
        session->app = &session->renamed_app;
    }
    if (session->app == NULL || !prepare_explorer(session, error))
        return NULL;
    spoor_probe_log_open(&session->probe_log, session);
    return spoor_recorder_begin_run(&session->recorder, kind, error) ? g_steal_pointer(&session) : NULL;
}

bool spoor_session_end(SpoorSession *session, const char *ending, GError **error)
{
    spoor_session_ignore_cancel(session);
    g_autoptr(GPtrArray) findings = spoor_pipeline_inspect(session);
    if (!spoor_recorder_add_late_findings(&session->recorder, findings, error))
        return false;
    spoor_camera_catch_up(&session->camera, session, false);
    spoor_inject_announce_stop(session);
    gint64 run = spoor_session_run(session);
    spoor_probe_log_read(&session->probe_log, session, NULL, session->handler_log.text);
    if (!spoor_library_attach_text(session->library, run, SPOOR_ATTACHED_HANDLERS,
                                   session->handler_log.text->str, error) ||
        !spoor_probe_log_store(&session->probe_log, session, error))
        return false;
    g_autofree char *why = g_strdup(ending);
    spoor_secrets_blank(session->secrets, &why);
    return spoor_library_end_run(session->library, run, why, error);
}

void spoor_session_begin_trials(SpoorSession *session, GCancellable *cancel)
{
    session->cancel = cancel;
    session->recorder.in_trials = true;
    session->hooks.before_stop = NULL;
}

void spoor_session_free(SpoorSession *session)
{
    g_clear_pointer(&session->explorer, spoor_explorer_free);
    g_clear_pointer(&session->guard, spoor_guard_free);
    g_clear_pointer(&session->device, spoor_device_close);
    g_clear_pointer(&session->library, spoor_library_close);
    spoor_secrets_free(session->secrets);
    spoor_watch_free(session->watch);
    g_free(session->untested);
    g_hash_table_unref(session->consents);
    g_hash_table_unref(session->values);
    spoor_camera_clear(&session->camera);
    g_hash_table_unref(session->repairs);
    g_clear_pointer(&session->programs, g_hash_table_unref);
    spoor_observer_clear(&session->observer);
    spoor_recorder_clear(&session->recorder);
    g_string_free(session->handler_log.text, TRUE);
    spoor_probe_log_clear(&session->probe_log);
    g_free(session);
}
