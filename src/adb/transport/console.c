#include "adb/transport/console.h"

#include <string.h>

enum {
    ANSWER_MS = 10000
};

struct SpoorConsole {
    SpoorWire *wire;
    GString *buffer;
};

guint16 spoor_console_port(const SpoorAdbClient *client)
{
    guint64 port = 0;
    if (client->local && g_str_has_prefix(client->serial, "emulator-"))
        g_ascii_string_to_unsigned(client->serial + strlen("emulator-"), 10, 1, G_MAXUINT16, &port, NULL);
    return (guint16)port;
}

static char *fail_console(const char *reason, GCancellable *cancel, GError **error)
{
    if (!g_cancellable_set_error_if_cancelled(cancel, error))
        spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "the emulator's console failed: %s", reason);
    return NULL;
}

static char *read_answer(SpoorConsole *console, GCancellable *cancel, GError **error)
{
    g_autoptr(GString) answer = g_string_new("");
    for (;;) {
        g_autofree char *line = spoor_take_line(console->buffer);
        if (line == NULL && spoor_wire_receive(console->wire, console->buffer, NULL) <= 0)
            return fail_console("it does not answer", cancel, error);
        if (line == NULL)
            continue;
        if (strcmp(line, "OK") == 0)
            return g_strchomp(g_strdup(answer->str));
        if (g_str_has_prefix(line, "KO"))
            return fail_console(line, cancel, error);
        g_string_append_printf(answer, "%s\n", line);
    }
}

char *spoor_console_ask(SpoorConsole *console, const char *command, GCancellable *cancel, GError **error)
{
    if (strpbrk(command, "\r\n") != NULL)
        return fail_console("an argument holds a line break", cancel, error);
    g_autofree char *line = g_strconcat(command, "\n", NULL);
    spoor_wire_limit(console->wire, ANSWER_MS, cancel);
    if (!spoor_wire_write(console->wire, line, strlen(line), NULL))
        return fail_console("it has hung up", cancel, error);
    return read_answer(console, cancel, error);
}

/* The greeting ends in the path of the emulator's own token. That is only quoted, never read: under WSL it
 * lies in another system, and whatever listens on the port could name any file. */
static bool authenticate(SpoorConsole *console, const char *greeting, GCancellable *cancel, GError **error)
{
    g_autofree char *usual = g_build_filename(g_get_home_dir(), ".emulator_console_auth_token", NULL);
    const char *given = g_getenv("SPOOR_CONSOLE_TOKEN_FILE"), *filename = given != NULL ? given : usual;
    const char *wanted = strstr(greeting, "\n'");
    g_autofree char *token = NULL;
    g_autofree char *answer = NULL;
    if (g_file_get_contents(filename, &token, NULL, NULL)) {
        g_autofree char *command = g_strconcat("auth ", g_strstrip(token), NULL);
        answer = spoor_console_ask(console, command, cancel, NULL);
    }
    if (answer != NULL)
        return true;
    return !g_cancellable_set_error_if_cancelled(cancel, error) &&
           spoor_fail(error, SPOOR_ERROR_UNSUPPORTED,
                      "the emulator's console does not take the token in %s; set SPOOR_CONSOLE_TOKEN_FILE to "
                      "the path of %s",
                      filename, wanted != NULL ? wanted + 1 : "its own");
}

SpoorConsole *spoor_console_open(const SpoorAdbClient *client, GCancellable *cancel, GError **error)
{
    g_autoptr(GSocketAddress) address =
        g_inet_socket_address_new_from_string("127.0.0.1", spoor_console_port(client));
    g_autoptr(GError) cause = NULL;
    SpoorWire *wire = spoor_wire_connect(address, ANSWER_MS, cancel, &cause);
    if (wire == NULL) {
        fail_console(cause->message, cancel, error);
        return NULL;
    }
    g_autoptr(SpoorConsole) console = g_new(SpoorConsole, 1);
    *console = (SpoorConsole){.wire = wire, .buffer = g_string_new("")};
    g_autofree char *greeting = read_answer(console, cancel, error);
    if (greeting == NULL || (strstr(greeting, "Authentication required") != NULL &&
                             !authenticate(console, greeting, cancel, error)))
        return NULL;
    return g_steal_pointer(&console);
}

void spoor_console_close(SpoorConsole *console)
{
    spoor_wire_free(console->wire);
    g_string_free(console->buffer, true);
    g_free(console);
}

char *spoor_console_escape(const char *text)
{
    GString *escaped = g_string_new("");
    for (const char *byte = text; *byte != '\0'; byte++) {
        bool edge_space = *byte == ' ' && (byte == text || byte[1] == '\0'); /* the console would trim it */
        if (*byte == '\n')
            g_string_append(escaped, "\\n");
        else if (*byte == '\\')
            g_string_append(escaped, "\\\\");
        else if (g_ascii_iscntrl(*byte) || edge_space)
            g_string_append_printf(escaped, "\\x%02x", *byte);
        else
            g_string_append_c(escaped, *byte);
    }
    return g_string_free(escaped, false);
}
