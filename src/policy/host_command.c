#include "policy/host_command.h"

#include "base/error.h"
#include "base/process.h"

void spoor_host_command_clear(SpoorHostCommand *command)
{
    g_clear_pointer(&command->argv, g_strfreev);
}

static char *run(const SpoorHostCommand *command, const SpoorProcessSetup *setup, GCancellable *cancel,
                 GError **error)
{
    g_auto(SpoorProcessResult) result = {0};
    g_autoptr(GError) cause = NULL;
    if (!spoor_process_run_with((const char *const *)command->argv, setup,
                                (guint)MIN(command->timeout_ms, G_MAXINT), &result, cancel, &cause)) {
        if (spoor_error_is_cancelled(cause))
            g_propagate_error(error, g_steal_pointer(&cause));
        else
            spoor_fail(error, SPOOR_ERROR_INPUT, "%s; %s in the rc file", cause->message,
                       g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT) ? "raise its timeout="
                                                                                : "check its line");
        return NULL;
    }
    if (result.succeeded)
        return g_steal_pointer(&result.out);
    const char *complaint = g_strstrip(result.err);
    return spoor_fail_null(error, SPOOR_ERROR_INPUT, "%s failed%s%s", command->argv[0],
                           *complaint != '\0' ? ": " : "", complaint);
}

char *spoor_host_command_run(const SpoorHostCommand *command, GCancellable *cancel, GError **error)
{
    return run(command, &(SpoorProcessSetup){0}, cancel, error);
}

char *spoor_host_command_ask(const SpoorHostCommand *command, const char *input, GCancellable *cancel,
                             GError **error)
{
    return run(command, &(SpoorProcessSetup){.input = input, .hidden_prefix = SPOOR_SECRET_PREFIX}, cancel,
               error);
}

bool spoor_host_command_check(const SpoorHostCommand *command, GError **error)
{
    g_autofree char *program = g_find_program_in_path(command->argv[0]);
    return program != NULL ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "there is no program %s; check its line in the rc file",
                      command->argv[0]);
}
