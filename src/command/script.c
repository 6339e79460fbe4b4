#include "command/script.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "command/call.h"
#include "command/command.h"
#include "library/orders.h"
#include "library/target.h"
#include "run/pipeline.h"

typedef struct {
    SpoorCommand command;
    int number;
} Line;

struct SpoorScript {
    char *name;
    SpoorOrigin origin;
    GArray *lines; /* of Line */
};

static SpoorScript *script_new(const char *filename, SpoorOrigin origin)
{
    SpoorScript *script = g_new0(SpoorScript, 1);
    script->name = g_strdup(strcmp(filename, "-") == 0 ? "(standard input)" : filename);
    script->origin = origin;
    script->lines = g_array_new(FALSE, FALSE, sizeof(Line));
    g_array_set_clear_func(script->lines, (GDestroyNotify)spoor_command_clear);
    return script;
}

void spoor_script_free(SpoorScript *script)
{
    g_free(script->name);
    g_array_unref(script->lines);
    g_free(script);
}

static bool add_line(SpoorScript *script, const char *text, int number, GError **error)
{
    g_auto(SpoorCommand) command = {0};
    if (*text == '@') /* hints, pasted along with a path's steps */
        return true;
    if (!spoor_command_parse(&command, text, error))
        return false;
    if (command.event == NULL && command.control == NULL)
        return true;
    bool configures = command.control != NULL && command.control->configures;
    if (script->origin == SPOOR_FROM_RC && !configures)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "an rc file only configures; put this line in a script for 'spoor run'");
    if (script->lines->len == SPOOR_MAX_PATH_STEPS)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "a script is limited to %d commands; split it",
                          SPOOR_MAX_PATH_STEPS);
    Line line = {command, number};
    g_array_append_val(script->lines, line);
    command = (SpoorCommand){0};
    return true;
}

static SpoorScript *parse(char *text, const char *filename, SpoorOrigin origin, GError **error)
{
    if (text == NULL)
        return NULL;
    g_autoptr(SpoorScript) script = script_new(filename, origin);
    char *cursor = text;
    int number = 1;
    for (char *line = NULL; (line = spoor_text_next_line(&cursor)) != NULL; number++) {
        if (!add_line(script, g_strchug(line), number, error)) {
            g_prefix_error(error, "%s:%d: ", script->name, number);
            return NULL;
        }
    }
    return g_steal_pointer(&script);
}

SpoorScript *spoor_script_read(const char *filename, GError **error)
{
    g_autofree char *text = spoor_read_text(filename, SPOOR_MAX_SCRIPT_BYTES, error);
    return parse(text, filename, SPOOR_FROM_TESTER, error);
}

char *spoor_script_rc_filename(const char *filename)
{
    return filename != NULL ? g_strdup(filename)
                            : g_build_filename(g_get_user_config_dir(), "spoor", "rc", NULL);
}

char *spoor_script_read_rc(const char *filename, GError **error)
{
    static GMutex lock;
    static char *piped;
    g_autofree char *rc = spoor_script_rc_filename(filename);
    if (filename == NULL && !g_file_test(rc, G_FILE_TEST_EXISTS))
        return g_strdup("");
    if (!spoor_file_is_stream(rc))
        return spoor_read_text(rc, SPOOR_MAX_SCRIPT_BYTES, error);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (piped == NULL)
        piped = spoor_read_text(rc, SPOOR_MAX_SCRIPT_BYTES, error);
    return g_strdup(piped);
}

/* Events with a gap= go with the one before them, which must know not to wait for the screen. */
static bool run_events(SpoorScript *script, guint *position, SpoorInterpreter *interpreter, GError **error)
{
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    for (; *position < script->lines->len; (*position)++) {
        SpoorEvent *event = g_array_index(script->lines, Line, *position).command.event;
        if (event == NULL || (events->len > 0 && !event->has_gap))
            break;
        g_ptr_array_add(events, event);
    }
    return spoor_interpreter_run_events(interpreter, events, error);
}

static bool run_control(SpoorScript *script, guint *position, SpoorInterpreter *interpreter, GError **error)
{
    const SpoorCommand *command = &g_array_index(script->lines, Line, (*position)++).command;
    if (!spoor_command_run_control(command, interpreter, script->origin, error) ||
        !spoor_interpreter_finish(interpreter, error))
        return false;
    return !spoor_interpreter_take_divergence(interpreter) ||
           spoor_fail(error, SPOOR_ERROR_DIVERGED, "the replay diverged");
}

static bool is_control(const SpoorCommand *command, const char *name)
{
    return command->control != NULL && strcmp(command->control->name, name) == 0;
}

/* Finds what the lines from `first` on will lack, before any of them acts. It cannot see past a line that
 * supplies something. */
static bool check_ready(const SpoorScript *script, guint first, SpoorInterpreter *interpreter, GError **error)
{
    SpoorSession *session = spoor_interpreter_session(interpreter);
    for (guint i = first; i < script->lines->len; i++) {
        const Line *line = &g_array_index(script->lines, Line, i);
        const SpoorCommand *command = &line->command;
        if (is_control(command, "secret") || is_control(command, "sender") || is_control(command, "unrule"))
            return true;
        bool ready =
            !is_control(command, "explore") || spoor_rules_check(spoor_interpreter_rules(interpreter), error);
        /* A path that is missing now may be saved by an earlier line. */
        g_autoptr(GPtrArray) events = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_event_free);
        if (command->event != NULL)
            spoor_expand_event(spoor_session_library(session), spoor_session_app(session)->package,
                               command->event, events, &(bool){false}, NULL);
        for (guint j = 0; j < events->len && ready; j++)
            ready = spoor_pipeline_check_ready(session, events->pdata[j], error);
        if (!ready) {
            g_prefix_error(error, "%s:%d: ", script->name, line->number);
            return false;
        }
    }
    return true;
}

bool spoor_script_run(SpoorScript *script, SpoorInterpreter *interpreter, GError **error)
{
    if (script->lines->len == 0 && script->origin == SPOOR_FROM_TESTER)
        return spoor_fail(error, SPOOR_ERROR_DIVERGED, "%s holds no command, so it would test nothing",
                          script->name);
    bool checked = false;
    GCancellable *cancel = spoor_session_cancellable(spoor_interpreter_session(interpreter));
    for (guint position = 0; position < script->lines->len;) {
        Line *line = &g_array_index(script->lines, Line, position);
        if (g_cancellable_set_error_if_cancelled(cancel, error))
            return false;
        bool acts = line->command.event != NULL || !line->command.control->configures;
        if (acts && !checked && !check_ready(script, position, interpreter, error))
            return false;
        checked |= acts;
        bool done = line->command.event != NULL ? run_events(script, &position, interpreter, error)
                                                : run_control(script, &position, interpreter, error);
        if (!done) {
            g_prefix_error(error, "%s:%d: ", script->name, line->number);
            return false;
        }
    }
    return true;
}

static SpoorScript *read_rc(const char *filename, GError **error)
{
    g_autofree char *name = spoor_script_rc_filename(filename);
    g_autofree char *text = spoor_script_read_rc(filename, error);
    return parse(text, name, SPOOR_FROM_RC, error);
}

SpoorSecrets *spoor_script_read_secrets(const char *rc_filename, GCancellable *cancel, GError **error)
{
    g_autoptr(SpoorScript) rc = read_rc(rc_filename, error);
    if (rc == NULL)
        return NULL;
    g_autoptr(SpoorSecrets) secrets = spoor_secrets_new();
    for (guint i = 0; i < rc->lines->len; i++) {
        const SpoorCommand *command = &g_array_index(rc->lines, Line, i).command;
        SpoorControlCall call = {
            .control = command->control, .words = command->words, .secrets = secrets, .cancel = cancel};
        if (is_control(command, "secret") && !command->control->run(&call, error))
            return NULL;
    }
    return g_steal_pointer(&secrets);
}

/* The run is stored before the rc file is obeyed, so this looks ahead in it. */
static const char *strategy_name(const SpoorOptions *options, const SpoorScript *rc)
{
    SpoorStrategy strategy = options->strategy;
    for (guint i = 0; i < rc->lines->len && !options->has_strategy; i++) {
        const SpoorCommand *command = &g_array_index(rc->lines, Line, i).command;
        if (is_control(command, "set") && spoor_word_is(command->words->pdata[0], "strategy"))
            strategy = MAX(spoor_strategy_find(spoor_words_text(command->words, 1)), 0);
    }
    return spoor_strategy_name(strategy);
}

/* A library may have come from anywhere, so it must not be able to run any other command. */
static bool obey_order(SpoorInterpreter *interpreter, const SpoorOrder *order, GError **error)
{
    g_auto(SpoorCommand) command = {0};
    if (!spoor_command_parse(&command, order->line, error))
        return false;
    if (command.control == NULL || !command.control->is_order)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "it is not a rule, block, allow, bind or never");
    return spoor_command_run_control(&command, interpreter,
                                     order->foreign ? SPOOR_FROM_ELSEWHERE : SPOOR_FROM_LIBRARY, error);
}

static bool obey_orders(SpoorInterpreter *interpreter, GError **error)
{
    SpoorSession *session = spoor_interpreter_session(interpreter);
    g_autoptr(GPtrArray) orders =
        spoor_library_orders(spoor_session_library(session), spoor_session_app(session)->package, error);
    for (guint i = 0; orders != NULL && i < orders->len; i++) {
        const SpoorOrder *order = orders->pdata[i];
        g_autoptr(GError) problem = NULL;
        if (!obey_order(interpreter, order, &problem))
            g_warning("passing over the library's '%s': %s", order->line, problem->message);
    }
    return orders != NULL;
}

static json_t *run_advice(const char *commands, void *interpreter)
{
    json_t *request = json_pack("{ss ss}", "agent", "advisor", "commands", commands);
    SpoorCaller caller = {0};
    SpoorCall *call = spoor_call_new(interpreter, request, &caller);
    while (spoor_call_advance(call))
        continue;
    json_t *answer = spoor_call_end(call, "it was stopped");
    json_decref(request);
    return answer;
}

SpoorInterpreter *spoor_setup_interpreter(const SpoorOptions *options, const char *kind,
                                          const SpoorFrontEnd *front_end, GCancellable *cancel,
                                          GError **error)
{
    g_autoptr(SpoorScript) rc = read_rc(options->rc, error);
    if (rc == NULL)
        return NULL;
    g_autoptr(SpoorInterpreter) interpreter = spoor_interpreter_new(
        options, kind != NULL ? kind : strategy_name(options, rc), front_end, cancel, error);
    if (interpreter == NULL)
        return NULL;
    spoor_advisor_set_runner(spoor_interpreter_advisor(interpreter), run_advice, interpreter);
    spoor_interpreter_settings(interpreter)->rc = spoor_script_rc_filename(options->rc);
    if (!spoor_script_run(rc, interpreter, error) || !obey_orders(interpreter, error)) {
        spoor_session_end(spoor_interpreter_session(interpreter), "its set-up failed", NULL);
        return NULL;
    }
    return g_steal_pointer(&interpreter);
}
