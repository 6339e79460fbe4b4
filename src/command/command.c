#include "command/command.h"

#include "base/error.h"
#include "base/text.h"
#include "path/event_text.h"
#include "run/agent.h"

const SpoorControl *spoor_control_at(guint position)
{
    static const SpoorControl *const tables[] = {spoor_steering_controls, spoor_path_controls,
                                                 spoor_note_controls, spoor_order_controls,
                                                 spoor_setting_controls};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const SpoorControl *control = tables[i]; control->name != NULL; control++)
            if (position-- == 0)
                return control;
    return NULL;
}

const SpoorControl *spoor_control_find(const char *name)
{
    const SpoorControl *control = NULL;
    for (guint i = 0; (control = spoor_control_at(i)) != NULL; i++)
        if (g_ascii_strcasecmp(control->name, name) == 0)
            break;
    return control;
}

bool spoor_command_parse(SpoorCommand *command, const char *line, GError **error)
{
    command->words = spoor_words_split(line, NULL, error);
    if (command->words == NULL || command->words->len == 0)
        return command->words != NULL;
    g_autofree char *name = spoor_word_literal(command->words->pdata[0]);
    if (spoor_verb_find(name) != NULL) {
        command->event = spoor_event_parse(line, error);
        return command->event != NULL;
    }
    const SpoorControl *control = spoor_control_find(name);
    if (control == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "there is no command '%s'; %s", name,
                          g_ascii_strcasecmp(name, "spoor-path") == 0
                              ? "this is a path file, for 'spoor replay'"
                              : "'spoor help commands' lists them");
    bool ends_in_text = spoor_choice_index("secret|account|bind|note|bug", control->name) >= 0;
    if (ends_in_text && !spoor_word_check_whole(command->words->pdata[command->words->len - 1], error))
        return false;
    command->control = control;
    g_ptr_array_remove_index(command->words, 0);
    int count = (int)command->words->len;
    bool too_many = control->max_words >= 0 && count > control->max_words;
    if (too_many || count < control->min_words)
        return spoor_control_misused(control, error);
    return true;
}

void spoor_command_clear(SpoorCommand *command)
{
    g_clear_pointer(&command->event, spoor_event_free);
    g_clear_pointer(&command->words, g_ptr_array_unref);
}

bool spoor_command_check_agent(const SpoorCommand *command, const SpoorSession *session, GError **error)
{
    return command->control == NULL || spoor_agent_check_control(session, command->control->name,
                                                                 spoor_words_text(command->words, 0), error);
}

bool spoor_command_run_control(const SpoorCommand *command, SpoorInterpreter *interpreter, SpoorOrigin origin,
                               GError **error)
{
    SpoorSession *session = spoor_interpreter_session(interpreter);
    if (!spoor_command_check_agent(command, session, error))
        return false;
    if (command->control->act != NULL)
        return command->control->act(interpreter, error);
    SpoorControlCall call = {
        .control = command->control,
        .words = command->words,
        .origin = spoor_session_agent(session) != NULL ? SPOOR_FROM_AGENT : origin,
        .interpreter = interpreter,
        .session = session,
        .library = spoor_session_library(session),
        .secrets = spoor_session_secrets(session),
        .cancel = spoor_session_cancellable(session),
        .package = spoor_session_app(session)->package,
    };
    return command->control->run(&call, error);
}

bool spoor_command_run_line(SpoorInterpreter *interpreter, const char *line, GError **error)
{
    g_auto(SpoorCommand) command = {0};
    if (!spoor_command_parse(&command, line, error))
        return false;
    if (command.control != NULL)
        return spoor_command_run_control(&command, interpreter, SPOOR_FROM_TESTER, error);
    if (command.event == NULL)
        return true;
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    g_ptr_array_add(events, command.event);
    return spoor_interpreter_run_events(interpreter, events, error);
}
