#include "run/hook.h"

#include "base/error.h"
#include "run/session_private.h"
#include "run/values.h"

static void free_command(gpointer command)
{
    spoor_host_command_clear(command);
    g_free(command);
}

void spoor_hook_define(SpoorSession *session, const char *name, SpoorHostCommand *command)
{
    if (session->programs == NULL)
        session->programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_command);
    g_hash_table_replace(session->programs, g_ascii_strdown(name, -1), g_memdup2(command, sizeof *command));
    *command = (SpoorHostCommand){0};
}

static const SpoorHostCommand *find(const SpoorSession *session, const char *name, GError **error)
{
    g_autofree char *key = g_ascii_strdown(name, -1);
    const SpoorHostCommand *command =
        session->programs != NULL ? g_hash_table_lookup(session->programs, key) : NULL;
    if (command == NULL)
        spoor_fail(error, SPOOR_ERROR_INPUT,
                   "there is no hook '%s'; add 'hook %s run PROGRAM' to the rc file", name, name);
    return command;
}

bool spoor_hooks_check(SpoorSession *session, const GPtrArray *names, GError **error)
{
    for (guint i = 0; i < names->len; i++) {
        const SpoorHostCommand *command = find(session, names->pdata[i], error);
        if (command == NULL || !spoor_host_command_check(command, error))
            return false;
    }
    return true;
}

static bool run(SpoorSession *session, const SpoorHostCommand *command, GCancellable *cancel, GError **error)
{
    g_auto(GStrv) argv = g_new0(char *, g_strv_length(command->argv) + 1);
    for (int i = 0; command->argv[i] != NULL; i++) {
        GString *word = g_string_new(command->argv[i]);
        g_string_replace(word, "{unique}", spoor_values_get(session, SPOOR_UNIQUE), 0);
        g_string_replace(word, "{serial}", spoor_device_info(session->device)->serial, 0);
        argv[i] = g_string_free(word, FALSE);
    }
    g_autofree char *output =
        spoor_host_command_run(&(SpoorHostCommand){argv, command->timeout_ms}, cancel, error);
    return output != NULL;
}

bool spoor_hooks_run(SpoorSession *session, const GPtrArray *names, GCancellable *cancel, GError **error)
{
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(GError) problem = NULL;
        const SpoorHostCommand *command = find(session, names->pdata[i], &problem);
        if (command != NULL && run(session, command, cancel, &problem))
            continue;
        spoor_secrets_blank(session->secrets, &problem->message);
        g_propagate_prefixed_error(error, g_steal_pointer(&problem), "hook %s: ", (char *)names->pdata[i]);
        return false;
    }
    return true;
}
