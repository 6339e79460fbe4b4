/* The interpreter's life and settings, and what the tester does through it. */
#include "base/error.h"
#include "command/interpreter_private.h"
#include "replay/recovery.h"
#include "run/agent.h"

enum {
    WATCHED_PACE_MS = 150,
    WATCHED_WAIT_LIMIT_MS = 1500,
};

static void collect_coverage(void *data)
{
    SpoorInterpreter *interpreter = data;
    spoor_coverage_collect(&interpreter->coverage);
}

static bool apply_rules(bool guarded, bool *applied, void *data, GError **error)
{
    SpoorInterpreter *interpreter = data;
    return spoor_rules_apply(spoor_interpreter_rules(interpreter), 0, guarded, applied, error);
}

static const char *describe_sender(const char *friend_name, void *data)
{
    SpoorInterpreter *interpreter = data;
    const SpoorSender *sender = spoor_senders_find(interpreter->settings.senders, friend_name);
    if (sender == NULL)
        return NULL;
    return sender->path != NULL ? "through a path on a second device" : "through your sender command";
}

static bool check_sender(const char *friend_name, void *data, GError **error)
{
    SpoorInterpreter *interpreter = data;
    return spoor_sender_check(spoor_senders_find(interpreter->settings.senders, friend_name),
                              interpreter->session, error);
}

static bool send_message(const char *const *arguments, void *data, GError **error)
{
    SpoorInterpreter *interpreter = data;
    const SpoorSender *sender = spoor_senders_find(interpreter->settings.senders, arguments[0]);
    return spoor_sender_send(sender, interpreter->session, arguments, error);
}

SpoorInterpreter *spoor_interpreter_new(const SpoorOptions *options, const char *kind,
                                        const SpoorFrontEnd *front_end, GCancellable *cancel, GError **error)
{
    SpoorSession *session = spoor_session_open(options, kind, front_end, cancel, error);
    if (session == NULL)
        return NULL;
    SpoorInterpreter *interpreter = g_new0(SpoorInterpreter, 1);
    interpreter->session = session;
    interpreter->autopilot = spoor_autopilot_new(session);
    interpreter->advisor = spoor_advisor_new(session, spoor_autopilot_rules(interpreter->autopilot));
    interpreter->hands = spoor_hands_new(session);
    interpreter->coverage.session = session;
    interpreter->settings.accounts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)spoor_account_free);
    interpreter->settings.pace_ms = front_end->live ? WATCHED_PACE_MS : 0;
    interpreter->settings.pauses_on_need = front_end->live;
    interpreter->settings.senders = spoor_senders_new();
    SpoorSessionHooks hooks = {
        .before_stop = collect_coverage,
        .apply_rules = apply_rules,
        .describe_sender = describe_sender,
        .check_sender = check_sender,
        .send_message = send_message,
        .data = interpreter,
    };
    spoor_session_set_hooks(session, &hooks);
    return interpreter;
}

bool spoor_interpreter_end(SpoorInterpreter *interpreter, const char *ending, GError **error)
{
    GError **report = *error == NULL ? error : NULL;
    bool may_fail_late = *error == NULL || spoor_error_is(*error, SPOOR_ERROR_DIVERGED);
    if (may_fail_late && !spoor_session_is_watched(interpreter->session))
        spoor_pipeline_linger(interpreter->session, NULL);
    spoor_session_ignore_cancel(interpreter->session);
    spoor_hands_rest(interpreter->hands);
    spoor_advisor_rest(interpreter->advisor);
    spoor_autopilot_tell_unused_orders(interpreter->autopilot);
    if (*error != NULL)
        ending = spoor_error_is_cancelled(*error) ? "interrupted" : (*error)->message;
    bool closed = interpreter->replay == NULL || spoor_interpreter_close_replay(interpreter, report);
    return spoor_session_end(interpreter->session, ending, closed ? report : NULL) && *error == NULL;
}

void spoor_interpreter_free(SpoorInterpreter *interpreter)
{
    g_clear_pointer(&interpreter->replay, spoor_replay_free);
    spoor_hands_free(interpreter->hands);
    spoor_advisor_free(interpreter->advisor);
    spoor_autopilot_free(interpreter->autopilot);
    spoor_session_free(interpreter->session);
    g_ptr_array_unref(interpreter->settings.senders);
    g_hash_table_unref(interpreter->settings.accounts);
    g_free(interpreter->settings.rc);
    g_free(interpreter->settings.default_account);
    g_free(interpreter->status);
    g_free(interpreter->goal);
    g_free(interpreter);
}

SpoorSession *spoor_interpreter_session(const SpoorInterpreter *interpreter)
{
    return interpreter->session;
}

SpoorRules *spoor_interpreter_rules(const SpoorInterpreter *interpreter)
{
    return spoor_autopilot_rules(interpreter->autopilot);
}

SpoorAdvisor *spoor_interpreter_advisor(const SpoorInterpreter *interpreter)
{
    return interpreter->advisor;
}

SpoorSettings *spoor_interpreter_settings(SpoorInterpreter *interpreter)
{
    return &interpreter->settings;
}

bool spoor_interpreter_run_events(SpoorInterpreter *interpreter, const GPtrArray *events, GError **error)
{
    SpoorSession *session = interpreter->session;
    g_autoptr(SpoorPath) path = spoor_path_new(spoor_session_app(session)->package, SPOOR_RESET_NONE);
    bool by_agent = spoor_session_agent(session) != NULL;
    for (guint i = 0; i < events->len; i++) {
        SpoorEvent *event = spoor_event_copy(events->pdata[i]);
        if (by_agent)
            event->hints.chooser = SPOOR_BY_AGENT;
        g_ptr_array_add(path->events, event);
    }
    SpoorVerb first = ((const SpoorEvent *)events->pdata[0])->verb;
    spoor_interpreter_pause(interpreter, NULL);
    if (!spoor_interpreter_ask_about_touches(interpreter, error))
        return false;
    if (first != SPOOR_VERB_LAUNCH && !spoor_pipeline_start(session, error))
        return false;
    /* A tester who names a widget that is not there wants to hear so at once. */
    SpoorWalkStyle style = {.chooser = SPOOR_BY_TESTER};
    bool means_to_wait = first == SPOOR_VERB_EXPECT || first == SPOOR_VERB_INCLUDE;
    if (spoor_session_is_watched(session) && !means_to_wait && !by_agent)
        style.wait_limit_ms = MIN(spoor_session_wait_limit(session), WATCHED_WAIT_LIMIT_MS);
    return spoor_walk_path(session, path, &style, error);
}

bool spoor_interpreter_log_in(SpoorInterpreter *interpreter, const char *name, GError **error)
{
    g_autofree char *password = g_strdup("PASSWORD");
    const SpoorAccount *account = &(SpoorAccount){.password = password};
    if (name == NULL)
        name = interpreter->settings.default_account;
    if (name != NULL) {
        g_autofree char *key = g_ascii_strdown(name, -1);
        account = g_hash_table_lookup(interpreter->settings.accounts, key);
        if (account == NULL)
            return spoor_fail(error, SPOOR_ERROR_INPUT,
                              "there is no account '%s'; add 'account %s \"USER\" $PASSWORD' to the rc file",
                              name, name);
    }
    spoor_interpreter_pause(interpreter, NULL);
    return spoor_interpreter_take_control(interpreter, error) &&
           spoor_pipeline_catch_up(interpreter->session, false, error) &&
           spoor_login(interpreter->session, account, error);
}

bool spoor_interpreter_watch_tester(SpoorInterpreter *interpreter, bool *changed, GError **error)
{
    SpoorSession *session = interpreter->session;
    *changed = false;
    if (spoor_session_screen(session) == NULL)
        return true;
    guint64 digest = spoor_session_screen(session)->digest;
    guint events = spoor_hands_count(interpreter->hands);
    if (!spoor_hands_watch(interpreter->hands, error))
        return false;
    *changed =
        spoor_session_screen(session)->digest != digest || spoor_hands_count(interpreter->hands) != events;
    return true;
}

bool spoor_interpreter_refresh(SpoorInterpreter *interpreter, GError **error)
{
    if (spoor_hands_are_watching(interpreter->hands))
        return spoor_hands_watch(interpreter->hands, error);
    return spoor_pipeline_catch_up(interpreter->session, true, error);
}

bool spoor_interpreter_look(SpoorInterpreter *interpreter, GError **error)
{
    return spoor_pipeline_start(interpreter->session, error) && spoor_interpreter_refresh(interpreter, error);
}

bool spoor_interpreter_record_touches(SpoorInterpreter *interpreter, bool keep, GError **error)
{
    if (spoor_hands_count(interpreter->hands) == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "nothing has been read from your touches since the last step");
    return spoor_hands_record(interpreter->hands, keep, error);
}
