#include "command/call.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "command/command.h"
#include "command/query.h"
#include "command/view.h"
#include "exchange/json.h"
#include "library/findings.h"
#include "path/event_text.h"
#include "run/agent.h"

enum {
    LONGEST_NAME = 24,
    MOST_OUTPUT_BYTES = 16 << 10,
};

struct SpoorCall {
    SpoorInterpreter *interpreter;
    SpoorSession *session;
    const json_t *request;
    SpoorCaller *caller;
    SpoorAgent agent;
    char *name;
    char **lines;
    guint next;
    bool runs; /* the last line started the explorer or a replay, which goes on */
    bool is_done, has_diverged;
    json_t *result; /* of a query */
    GError *error;
};

/* It must not pass for the tester, or for a part of spoor. */
char *spoor_call_agent_name(const json_t *request)
{
    const char *wanted = spoor_json_text_at(request, "agent");
    g_autofree char *name = g_strstrip(spoor_text_printable(wanted != NULL ? wanted : ""));
    bool is_taken =
        spoor_choice_index("you|tester", name) >= 0 || spoor_chooser_parse(name) != SPOOR_BY_TESTER;
    return *name == '\0' || is_taken ? g_strdup("agent") : spoor_text_start(name, LONGEST_NAME);
}

static void on_step(const SpoorStep *step, void *data)
{
    const SpoorCall *call = data;
    const SpoorCaller *caller = call->caller;
    g_autofree char *line = caller->progress != NULL
                                ? spoor_library_show_line(spoor_session_library(call->session), step->event)
                                : NULL;
    if (line != NULL)
        caller->progress(line, caller->data);
}

SpoorCall *spoor_call_new(SpoorInterpreter *interpreter, const json_t *request, SpoorCaller *caller)
{
    SpoorCall *call = g_new0(SpoorCall, 1);
    SpoorSession *session = spoor_interpreter_session(interpreter);
    const char *commands = spoor_json_text_at(request, "commands"),
               *folder = spoor_json_text_at(request, "folder");
    g_autofree char *text =
        commands != NULL ? spoor_text_decode(commands, strlen(commands), NULL) : g_strdup("");
    *call = (SpoorCall){.interpreter = interpreter,
                        .session = session,
                        .request = request,
                        .caller = caller,
                        .name = spoor_call_agent_name(request),
                        .lines = g_strsplit(g_strchomp(text), "\n", -1),
                        .result = json_object()};
    call->agent =
        (SpoorAgent){call->name, folder != NULL ? folder : spoor_session_options(session)->agent_folder,
                     g_string_new(NULL), on_step, call};
    if (!caller->has_called)
        caller->findings_told = spoor_session_finding_count(session);
    caller->has_called = true;
    return call;
}

/* A line that cannot run is found before any has acted. */
static bool check_lines(SpoorCall *call, GError **error)
{
    for (guint i = 0; call->lines[i] != NULL; i++) {
        g_auto(SpoorCommand) command = {0};
        if (!spoor_command_parse(&command, call->lines[i], error) ||
            !spoor_command_check_agent(&command, call->session, error)) {
            call->next = i + 1;
            return false;
        }
    }
    return true;
}

static bool is_control(const char *line, const char *name)
{
    g_auto(SpoorCommand) command = {0};
    return spoor_command_parse(&command, line, NULL) && command.control != NULL &&
           strcmp(command.control->name, name) == 0;
}

static bool run_line(SpoorCall *call, const char *line, GError **error)
{
    /* Every answer holds the screen, and the explorer that the tester has started is not this call's to wait
     * for. */
    if (is_control(line, "look"))
        return spoor_interpreter_look(call->interpreter, error);
    spoor_interpreter_pause(call->interpreter, NULL);
    spoor_interpreter_take_divergence(call->interpreter);
    call->runs = spoor_command_run_line(call->interpreter, line, error);
    g_autoptr(SpoorEvent) event = call->runs ? NULL : spoor_event_parse(line, NULL);
    call->has_diverged =
        event != NULL && event->verb == SPOOR_VERB_EXPECT && spoor_error_is(*error, SPOOR_ERROR_DIVERGED);
    return call->runs;
}

static bool advance(SpoorCall *call, GError **error)
{
    const char *query = spoor_json_text_at(call->request, "query");
    if (g_cancellable_set_error_if_cancelled(spoor_session_cancellable(call->session), error))
        return false;
    if (query != NULL)
        return spoor_query_answer(call->interpreter, query,
                                  json_integer_value(json_object_get(call->request, "id")), call->result,
                                  error);
    if (call->next == 0 && !check_lines(call, error))
        return false;
    if (call->lines[0] == NULL)
        return spoor_interpreter_look(call->interpreter, error);
    if (!(call->runs ? spoor_interpreter_advance(call->interpreter, error)
                     : run_line(call, call->lines[call->next++], error)))
        return false;
    call->has_diverged = call->runs && spoor_interpreter_take_divergence(call->interpreter);
    call->runs &= spoor_interpreter_is_running(call->interpreter);
    return !call->has_diverged || spoor_fail(error, SPOOR_ERROR_DIVERGED, "the replay diverged");
}

bool spoor_call_advance(SpoorCall *call)
{
    const SpoorAgent *before = spoor_session_set_agent(call->session, &call->agent);
    call->runs &= spoor_interpreter_is_running(call->interpreter);
    bool is_over = call->next > 0 && !call->runs && call->lines[call->next] == NULL;
    call->is_done =
        is_over || !advance(call, &call->error) || (!call->runs && call->lines[call->next] == NULL);
    spoor_session_set_agent(call->session, before);
    return !call->is_done;
}

static void add_findings(const SpoorCall *call, json_t *answer)
{
    json_t *ids = json_array();
    json_object_set_new(answer, "findings", ids);
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    const SpoorFinding *finding = NULL;
    while ((finding = spoor_session_next_finding(call->session, &call->caller->findings_told)) != NULL) {
        if (g_hash_table_add(told, finding->signature))
            json_array_append_new(ids, json_integer(spoor_library_finding_id(
                                           spoor_session_library(call->session),
                                           spoor_session_app(call->session)->package, finding->signature)));
        if (spoor_finding_fails(finding, spoor_session_options(call->session)->failing))
            json_object_set_new(answer, "app_failed", json_true());
    }
}

/* NULL if all went well. Caller frees. */
static char *describe_error(const SpoorCall *call, const char *why)
{
    if (!call->is_done || spoor_error_is_cancelled(call->error))
        return g_strdup(why);
    if (call->error == NULL)
        return NULL;
    char *text = g_strv_length(call->lines) > 1
                     ? g_strdup_printf("line %u: %s", call->next, call->error->message)
                     : g_strdup(call->error->message);
    spoor_secrets_blank(spoor_session_secrets(call->session), &text);
    return text;
}

json_t *spoor_call_end(SpoorCall *call, const char *why)
{
    /* What it started must not go on as the tester's own. */
    if (call->runs)
        spoor_interpreter_pause(call->interpreter, NULL);
    g_autofree char *problem = describe_error(call, why);
    json_t *answer = json_pack("{sb so}", "ok", problem == NULL, "error", spoor_json_text(problem));
    GString *heard = call->agent.heard;
    if (heard->len > MOST_OUTPUT_BYTES)
        g_string_insert(g_string_erase(heard, 0, (gssize)(heard->len - MOST_OUTPUT_BYTES)), 0, "…");
    if (heard->len > 0)
        json_object_set_new(answer, "output", spoor_json_text(g_strchomp(heard->str)));
    if (call->has_diverged)
        json_object_set_new(answer, "diverged", json_true());
    add_findings(call, answer);
    const SpoorAgent *before = spoor_session_set_agent(call->session, &call->agent);
    if (spoor_json_text_at(call->request, "query") == NULL)
        spoor_view_add(answer, call->session);
    spoor_session_set_agent(call->session, before);
    json_object_update_new(answer, call->result);
    g_string_free(heard, TRUE);
    g_clear_error(&call->error);
    g_strfreev(call->lines);
    g_free(call->name);
    g_free(call);
    return answer;
}

bool spoor_call_only_reads(const json_t *request)
{
    const char *commands = spoor_json_text_at(request, "commands");
    return commands == NULL || (strchr(commands, '\n') == NULL && is_control(commands, "look"));
}

json_t *spoor_call_refusal(const char *why)
{
    return json_pack("{sb so s[] sn sn s[] s[]}", "ok", false, "error", spoor_json_text(why), "findings",
                     "page", "activity", "texts", "widgets");
}
