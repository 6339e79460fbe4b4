#include "adb/jacoco_dump.h"

#include <string.h>

#include "adb/evidence.h"

#define FILE_HEADER "\x01\xc0\xc0\x10\x07"

enum {
    HEADER_BYTES = sizeof FILE_HEADER - 1,
    AGENT_PORT = 6300,
    BLOCK_HEADER = 0x01,
    BLOCK_SESSION = 0x10,
    BLOCK_CLASS = 0x11,
    BLOCK_DONE = 0x20,
    LONG_BYTES = 8,
};

bool spoor_coverage_source_check(const char *source, GError **error)
{
    return source == NULL ||
           g_regex_match_simple("^(broadcast(:[^:]*(:.+)?)?|agent(:\\d{1,5})?)$", source, 0, 0) ||
           spoor_fail(error, SPOOR_ERROR_INPUT,
                      "'%s' is no source of coverage; write broadcast[:ACTION[:FILE]] or agent[:PORT]",
                      source);
}

static GBytes *fail_no_data(const char *why, GError **error)
{
    return spoor_fail_null(error, SPOOR_ERROR_UNSUPPORTED, "the app gave no coverage data: %s", why);
}

static GBytes *dump_by_broadcast(const SpoorHandset *handset, const char *package, const char *action,
                                 const char *file, GCancellable *cancel, GError **error)
{
    /* The old file goes first, so that an earlier run's coverage is not taken for this one's. */
    g_autoptr(GString) script = g_string_new("");
    if (*file == '/')
        spoor_shell_append(script, "rm -f", file, NULL);
    spoor_shell_append(script, *file == '/' ? "; run-as" : "run-as", package, NULL);
    spoor_shell_append(g_string_append(script, handset->for_user), " rm -f", file, NULL);
    g_string_append_printf(script, "; am broadcast%s", handset->for_user);
    spoor_shell_append(script, " -a", action, package, NULL);
    if (!spoor_shell_do(handset->client, script->str, cancel, error))
        return NULL;
    g_autoptr(GBytes) data =
        spoor_evidence_read_file(handset, package, file, 0, &(SpoorFileFacts){0}, cancel, error);
    if (data == NULL)
        return NULL;
    if (g_bytes_get_size(data) < HEADER_BYTES ||
        memcmp(g_bytes_get_data(data, NULL), FILE_HEADER, HEADER_BYTES) != 0)
        return fail_no_data("it must be a running, debuggable coverage build with a receiver, such as "
                            "CoverageReceiver.java in " SPOOR_EXAMPLES_DIR,
                            error);
    return g_steal_pointer(&data);
}

static guint last_byte(const GString *data)
{
    return (guchar)data->str[data->len - 1];
}

static bool read_name(SpoorWire *wire, GString *data, GError **error)
{
    return spoor_wire_read(wire, data, 2, error) &&
           spoor_wire_read(wire, data, (guchar)data->str[data->len - 2] << 8 | last_byte(data), error);
}

static bool read_probes(SpoorWire *wire, GString *data, GError **error)
{
    guint64 count = 0;
    for (int shift = 0; shift == 0 || (shift < 32 && (last_byte(data) & 0x80) != 0); shift += 7) {
        if (!spoor_wire_read(wire, data, 1, error))
            return false;
        count |= (guint64)(last_byte(data) & 0x7f) << shift;
    }
    return spoor_wire_read(wire, data, (count + 7) / 8, error);
}

/* The agent keeps the connection open, and blocks carry no length, so each is walked to find the last. */
static bool read_blocks(SpoorWire *wire, GString *data, GError **error)
{
    bool more = true;
    while (more && spoor_wire_read(wire, data, 1, error)) {
        guint block = last_byte(data);
        if (block == BLOCK_DONE) {
            g_string_truncate(data, data->len - 1);
            return true;
        }
        if (block == BLOCK_HEADER)
            more = spoor_wire_read(wire, data, HEADER_BYTES - 1, error);
        else if (block == BLOCK_SESSION)
            more = read_name(wire, data, error) && spoor_wire_read(wire, data, 2 * LONG_BYTES, error);
        else if (block == BLOCK_CLASS)
            more = spoor_wire_read(wire, data, LONG_BYTES, error) && read_name(wire, data, error) &&
                   read_probes(wire, data, error);
        else
            more = spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "what listens there is not JaCoCo's agent");
    }
    return false;
}

static GBytes *dump_from_agent(const SpoorHandset *handset, const char *port, GCancellable *cancel,
                               GError **error)
{
    static const char dump_without_reset[] = FILE_HEADER "\x40\x01\x00";
    g_autofree char *service =
        port != NULL ? g_strconcat("tcp:", port, NULL) : g_strdup_printf("tcp:%d", AGENT_PORT);
    g_autoptr(GError) cause = NULL;
    g_autoptr(SpoorWire) wire = spoor_adb_service(handset->client, service, SPOOR_SHELL_MS, cancel, &cause);
    g_autoptr(GString) data = g_string_new("");
    if (wire != NULL && spoor_wire_write(wire, dump_without_reset, sizeof dump_without_reset - 1, &cause) &&
        read_blocks(wire, data, &cause))
        return g_bytes_new(data->str, data->len);
    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return NULL;
    return fail_no_data(wire == NULL ? "no JaCoCo agent listens in it" : cause->message, error);
}

GBytes *spoor_jacoco_dump(const SpoorHandset *handset, const char *package, const char *source,
                          GCancellable *cancel, GError **error)
{
    if (source == NULL)
        return fail_no_data("no source of coverage was named", error);
    g_auto(GStrv) parts = g_strsplit(source, ":", 3);
    if (strcmp(parts[0], "agent") == 0)
        return dump_from_agent(handset, parts[1], cancel, error);
    bool has_action = parts[1] != NULL && *parts[1] != '\0', has_file = parts[1] != NULL && parts[2] != NULL;
    return dump_by_broadcast(handset, package, has_action ? parts[1] : "edu.gatech.m3.emma.COLLECT_COVERAGE",
                             has_file ? parts[2] : "files/coverage.ec", cancel, error);
}
