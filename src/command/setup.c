#include "command/setup.h"

#include "base/error.h"
#include "command/command.h"
#include "command/script.h"
#include "library/orders.h"

/* The run is stored before the rc file is obeyed, so this looks ahead in it. */
static const char *strategy_name(const SpoorOptions *options, const SpoorScript *rc)
{
    SpoorStrategy in_rc = spoor_strategy_find(spoor_script_setting(rc, "strategy"));
    return spoor_strategy_name(options->has_strategy || in_rc < 0 ? options->strategy : in_rc);
}

/* A library may have come from anywhere, so it must not be able to run any other command. */
static bool obey_order(SpoorInterpreter *interpreter, const SpoorOrder *order, GError **error)
{
    g_auto(SpoorCommand) command = {0};
    if (!spoor_command_parse(&command, order->line, error))
        return false;
    if (command.control == NULL || !command.control->is_order)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "it is not a rule, block, allow or bind");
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

SpoorInterpreter *spoor_setup_interpreter(const SpoorOptions *options, const char *kind,
                                          const SpoorFrontEnd *front_end, GCancellable *cancel,
                                          GError **error)
{
    g_autoptr(SpoorScript) rc = spoor_script_read_rc(options->rc, error);
    if (rc == NULL)
        return NULL;
    g_autoptr(SpoorInterpreter) interpreter = spoor_interpreter_new(
        options, kind != NULL ? kind : strategy_name(options, rc), front_end, cancel, error);
    if (interpreter == NULL)
        return NULL;
    if (!spoor_script_run(rc, interpreter, error) || !obey_orders(interpreter, error)) {
        spoor_session_end(spoor_interpreter_session(interpreter), "its set-up failed", NULL);
        return NULL;
    }
    return g_steal_pointer(&interpreter);
}
