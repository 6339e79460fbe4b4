#include "adb/transport/shell.h"

#include <string.h>

#include "base/text.h"

#define STATUS_MARKER "@@rc="

enum {
    PACKET_HEADER_BYTES = 5,
    PACKET_STDOUT = 1,
    PACKET_STDERR = 2,
    PACKET_EXIT = 3,
};

static bool read_packets(SpoorWire *wire, GString *output, int *status, GError **error)
{
    g_autoptr(GString) packet = g_string_new("");
    for (;;) {
        g_string_truncate(packet, 0);
        if (!spoor_wire_read(wire, packet, PACKET_HEADER_BYTES, error))
            return false;
        char kind = packet->str[0];
        bool printed = kind == PACKET_STDOUT || kind == PACKET_STDERR;
        if (!spoor_wire_read(wire, printed ? output : packet, spoor_read_le32(packet->str + 1), error))
            return false;
        if (kind == PACKET_EXIT) {
            *status = (guchar)packet->str[PACKET_HEADER_BYTES];
            return true;
        }
    }
}

/* The old protocol has no exit status, and its end looks just like a pulled cable. */
static bool read_to_marker(SpoorWire *wire, GString *output, int *status, GError **error)
{
    if (!spoor_wire_drain(wire, output, error))
        return false;
    gsize end = output->len;
    while (end > 0 && (g_ascii_isspace(output->str[end - 1]) || g_ascii_isdigit(output->str[end - 1])))
        end--;
    gsize length = strlen(STATUS_MARKER);
    if (end < length || memcmp(output->str + end - length, STATUS_MARKER, length) != 0)
        return spoor_fail(error, SPOOR_ERROR_DISCONNECTED, "the link to the device dropped");
    *status = spoor_leading_number(output->str + end);
    g_string_truncate(output, end - length);
    return true;
}

bool spoor_shell_run(const SpoorAdbClient *client, const char *script, int timeout_ms, GString *output,
                     int *status, GCancellable *cancel, GError **error)
{
    g_autofree char *service =
        client->shell_v2 ? g_strdup_printf("shell,v2,raw:exec 2>&1; %s", script)
                         : g_strdup_printf("exec:exec 2>&1; %s; echo \"" STATUS_MARKER "$?\"", script);
    g_autoptr(SpoorWire) wire = spoor_adb_service(client, service, timeout_ms, cancel, error);
    g_autoptr(GString) unread = g_string_new("");
    if (output == NULL)
        output = unread;
    int unwanted = 0;
    if (status == NULL)
        status = &unwanted;
    return wire != NULL && (client->shell_v2 ? read_packets : read_to_marker)(wire, output, status, error);
}

char *spoor_shell_clean(const char *output, gsize length)
{
    g_autofree char *text = spoor_text_decode(output, length, NULL);
    GString *kept = g_string_new("");
    char *cursor = text;
    for (const char *line = NULL; (line = spoor_text_next_line(&cursor)) != NULL;) {
        if (!g_str_has_prefix(line, "WARNING: linker:") && !g_str_has_prefix(line, "WARNING: generic atexit"))
            g_string_append_c(g_string_append(kept, line), '\n');
    }
    return g_strstrip(g_string_free(kept, false));
}

char *spoor_shell_text(const SpoorAdbClient *client, const char *script, GCancellable *cancel, GError **error)
{
    g_autoptr(GString) output = g_string_new("");
    if (!spoor_shell_run(client, script, SPOOR_SHELL_MS, output, NULL, cancel, error))
        return NULL;
    return spoor_shell_clean(output->str, output->len);
}

bool spoor_shell_do(const SpoorAdbClient *client, const char *script, GCancellable *cancel, GError **error)
{
    return spoor_shell_run(client, script, SPOOR_SHELL_MS, NULL, NULL, cancel, error);
}

char *spoor_shell_send_intent(const SpoorAdbClient *client, const char *script, GCancellable *cancel,
                              GError **error)
{
    g_autoptr(GString) output = g_string_new("");
    g_autoptr(GError) cause = NULL;
    bool ended = spoor_shell_run(client, script, SPOOR_SHELL_MS, output, NULL, cancel, &cause);
    bool sent =
        spoor_error_is(cause, SPOOR_ERROR_DISCONNECTED) && strstr(output->str, "Starting: Intent") != NULL;
    if (ended || sent)
        return spoor_shell_clean(output->str, output->len);
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}

char *spoor_shell_complaint(const char *output)
{
    /* Anchored, since commands echo their arguments, and those may hold any word. */
    static const char pattern[] = "^(?:Error(?! type)|Failure|Failed|Unknown command|Security exception|"
                                  "Can't find service|No shell command|cmd: |[\\w.$]+Exception\\b|"
                                  "\\S+: .*: (?:inaccessible or )?not found$).*";
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, output, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}

void spoor_shell_append(GString *script, const char *command, ...)
{
    g_string_append(script, command);
    va_list words;
    va_start(words, command);
    for (const char *word = NULL; (word = va_arg(words, const char *)) != NULL;) {
        g_autofree char *quoted = g_shell_quote(word);
        g_string_append_printf(script, " %s", quoted);
    }
    va_end(words);
}
