#include "run/session.h"

#include <string.h>

#include "base/error.h"
#include "library/coverage.h"
#include "library/knowledge.h"
#include "library/runs.h"
#include "run/connect.h"
#include "run/record.h"
#include "run/session_private.h"

enum {
    DEFAULT_WAIT_LIMIT_MS = 10000
};

static SpoorSession *session_new(const SpoorOptions *options, const SpoorFrontEnd *front_end,
                                 GCancellable *cancel)
{
    SpoorSession *session = g_new0(SpoorSession, 1);
    session->options = *options;
    session->front_end = *front_end;
    session->cancel = cancel;
    session->secrets = spoor_secrets_new();
    session->consents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    session->wait_limit_ms = DEFAULT_WAIT_LIMIT_MS;
    spoor_tally_init(&session->tally);
    session->tempo.restless = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    session->findings = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_free);
    session->handler_log = g_string_new(NULL);
    return session;
}

static void remember_edge(const SpoorEdge *edge, void *explorer)
{
    spoor_explorer_remember(explorer, edge);
}

static bool prepare_explorer(SpoorSession *session, GError **error)
{
    const SpoorOptions *options = &session->options;
    const SpoorDeviceInfo *info = spoor_device_info(session->device);
    SpoorGuardLevel usual = info->physical ? SPOOR_GUARD_STRICT : SPOOR_GUARD_BASIC;
    session->guard_chosen = options->has_guard;
    session->guard = spoor_guard_new(session->app->package, options->has_guard ? options->guard : usual);
    session->explorer = spoor_explorer_new(session->app, session->guard, options->strategy, options->seed);
    if (info->physical && !spoor_library_knows_device(session->library, info->serial))
        g_warning(
            "%s is a real phone, and the explorer acts as whoever is logged in on it. The guard keeps it off "
            "known labels only, so use a test account",
            info->serial);
    return spoor_library_each_edge(session->library, session->app->package, remember_edge, session->explorer,
                                   error);
}

static bool begin_run(SpoorSession *session, const char *kind, GError **error)
{
    const SpoorDeviceInfo *info = spoor_device_info(session->device);
    SpoorRun run = {
        .package = session->app->package,
        .build = session->app->build,
        .device = (char *)info->serial,
        .driver = (char *)info->driver,
        .kind = (char *)kind,
        .seed = session->options.seed,
        .reset = session->options.reset,
    };
    session->run =
        spoor_library_begin_run(session->library, &run, (const char *const *)session->app->activities, error);
    session->began_ms = session->sent_ms = spoor_session_now(session);
    return session->run != 0;
}

SpoorSession *spoor_session_open(const SpoorOptions *options, const char *kind,
                                 const SpoorFrontEnd *front_end, GCancellable *cancel, GError **error)
{
    g_autoptr(SpoorSession) session = session_new(options, front_end, cancel);
    session->library = spoor_library_open(options->library, error);
    if (session->library == NULL)
        return NULL;
    spoor_session_busy(session, "connecting");
    session->device = spoor_connect(options, cancel, error);
    if (session->device == NULL)
        return NULL;
    session->app = spoor_device_open_app(session->device, options->package, options->launcher, cancel, error);
    if (session->app == NULL || !prepare_explorer(session, error) || !begin_run(session, kind, error))
        return NULL;
    return g_steal_pointer(&session);
}

bool spoor_session_end(SpoorSession *session, const char *ending, GError **error)
{
    session->cancel = NULL;
    g_autoptr(GPtrArray) failures = spoor_record_take_failures(session, true);
    if (!spoor_record_late_failures(session, failures, error))
        return false;
    if (session->hooks.before_stop != NULL && session->tally.number > 0)
        session->hooks.before_stop(session->hooks.data);
    g_autoptr(GBytes) handlers = g_bytes_new(session->handler_log->str, session->handler_log->len);
    return (session->handler_log->len == 0 ||
            spoor_library_put_attachment(session->library, session->run, SPOOR_ATTACHED_HANDLERS, handlers,
                                         error)) &&
           spoor_library_end_run(session->library, session->run, ending, error);
}

void spoor_session_free(SpoorSession *session)
{
    g_clear_pointer(&session->explorer, spoor_explorer_free);
    g_clear_pointer(&session->guard, spoor_guard_free);
    g_clear_pointer(&session->device, spoor_device_close);
    g_clear_pointer(&session->library, spoor_library_close);
    g_clear_pointer(&session->screen, spoor_screen_unref);
    g_clear_pointer(&session->last_step, spoor_step_unref);
    spoor_secrets_free(session->secrets);
    g_hash_table_unref(session->consents);
    spoor_tally_clear(&session->tally);
    g_hash_table_unref(session->tempo.restless);
    g_ptr_array_unref(session->findings);
    g_string_free(session->handler_log, TRUE);
    g_free(session);
}

gint64 spoor_session_now(const SpoorSession *session)
{
    return spoor_device_now_ms(session->device);
}

bool spoor_session_sleep(SpoorSession *session, gint64 ms, GError **error)
{
    return !g_cancellable_set_error_if_cancelled(session->cancel, error) &&
           (ms <= 0 || spoor_device_sleep(session->device, ms, session->cancel, error));
}

bool spoor_session_is_in_app(const SpoorSession *session, const SpoorScreen *screen)
{
    return screen != NULL && strcmp(screen->package, session->app->package) == 0;
}

void spoor_session_say(SpoorSession *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    spoor_secrets_blank(session->secrets, &text);
    if (session->front_end.say != NULL)
        session->front_end.say(text, false, session->front_end.data);
}

void spoor_session_busy(SpoorSession *session, const char *what)
{
    if (session->front_end.busy != NULL)
        session->front_end.busy(what, session->front_end.data);
}

const SpoorOptions *spoor_session_options(const SpoorSession *session)
{
    return &session->options;
}

const SpoorApp *spoor_session_app(const SpoorSession *session)
{
    return session->app;
}

SpoorLibrary *spoor_session_library(const SpoorSession *session)
{
    return session->library;
}

SpoorDevice *spoor_session_device(const SpoorSession *session)
{
    return session->device;
}

SpoorExplorer *spoor_session_explorer(const SpoorSession *session)
{
    return session->explorer;
}

SpoorGuard *spoor_session_guard(const SpoorSession *session)
{
    return session->guard;
}

SpoorSecrets *spoor_session_secrets(const SpoorSession *session)
{
    return session->secrets;
}

GCancellable *spoor_session_cancellable(const SpoorSession *session)
{
    return session->cancel;
}

bool spoor_session_guard_is_chosen(const SpoorSession *session)
{
    return session->guard_chosen;
}

gint64 spoor_session_wait_limit(const SpoorSession *session)
{
    return session->wait_limit_ms;
}

gint64 spoor_session_run(const SpoorSession *session)
{
    return session->run;
}

const SpoorTally *spoor_session_tally(const SpoorSession *session)
{
    return &session->tally;
}

SpoorScreen *spoor_session_screen(const SpoorSession *session)
{
    return session->screen;
}

SpoorStep *spoor_session_last_step(const SpoorSession *session)
{
    return session->last_step;
}

guint spoor_session_finding_count(const SpoorSession *session)
{
    return session->findings->len;
}

const char *spoor_session_handler_log(const SpoorSession *session)
{
    return session->handler_log->str;
}

bool spoor_session_is_watched(const SpoorSession *session)
{
    return session->front_end.live;
}

bool spoor_session_can_ask(const SpoorSession *session)
{
    return session->front_end.ask != NULL;
}

SpoorTimes spoor_session_times(const SpoorSession *session)
{
    return (SpoorTimes){
        .began_ms = session->began_ms,
        .sent_ms = session->sent_ms,
        .step_ended_ms = session->step_ended_ms,
        .seen_ms = session->seen_ms,
        .capture_ms = session->tempo.capture_ms,
    };
}

void spoor_session_set_strategy(SpoorSession *session, SpoorStrategy strategy)
{
    session->options.strategy = strategy;
    spoor_explorer_set_strategy(session->explorer, strategy);
}

void spoor_session_choose_guard(SpoorSession *session, SpoorGuardLevel level)
{
    session->guard_chosen = true;
    spoor_guard_set_level(session->guard, level);
}

void spoor_session_set_wait_limit(SpoorSession *session, gint64 ms)
{
    session->wait_limit_ms = ms;
}

void spoor_session_ignore_cancel(SpoorSession *session)
{
    session->cancel = NULL;
}

void spoor_session_set_hooks(SpoorSession *session, const SpoorSessionHooks *hooks)
{
    session->hooks = *hooks;
}

bool spoor_session_apply_rules(SpoorSession *session, bool guarded, bool *applied, GError **error)
{
    const SpoorSessionHooks *hooks = &session->hooks;
    *applied = false;
    return hooks->apply_rules == NULL || hooks->apply_rules(guarded, applied, hooks->data, error);
}

const char *spoor_session_describe_sender(const SpoorSession *session, const char *friend_name)
{
    const SpoorSessionHooks *hooks = &session->hooks;
    return hooks->describe_sender != NULL ? hooks->describe_sender(friend_name, hooks->data) : NULL;
}

void spoor_session_mark(SpoorSession *session)
{
    spoor_tally_mark(&session->tally);
}

void spoor_session_forget_takeover(SpoorSession *session)
{
    spoor_tally_forget_takeover(&session->tally);
}

const SpoorFinding *spoor_session_next_finding(const SpoorSession *session, guint *cursor)
{
    return *cursor < session->findings->len ? session->findings->pdata[(*cursor)++] : NULL;
}

void spoor_session_alert(SpoorSession *session, const char *text)
{
    if (session->front_end.say != NULL)
        session->front_end.say(text, true, session->front_end.data);
}

char *spoor_session_ask(SpoorSession *session, const SpoorQuestion *question)
{
    return spoor_session_can_ask(session) ? session->front_end.ask(question, session->front_end.data) : NULL;
}

bool spoor_session_confirm(SpoorSession *session, const char *question, GError **error)
{
    if (session->options.yes)
        return true;
    if (!spoor_session_can_ask(session))
        return spoor_fail(error, SPOOR_ERROR_NEEDS_PERSON,
                          "%s There is no terminal to ask on; pass --yes to agree", question);
    g_autofree char *answer =
        spoor_session_ask(session, &(SpoorQuestion){.kind = SPOOR_ASK_CONFIRM, .text = question});
    if (answer == NULL)
        return spoor_fail(error, SPOOR_ERROR_NEEDS_PERSON, "declined, so nothing was done");
    g_hash_table_add(session->consents, g_strdup(question));
    return true;
}

bool spoor_session_has_consent(const SpoorSession *session, const char *question)
{
    return session->options.yes || g_hash_table_contains(session->consents, question);
}
