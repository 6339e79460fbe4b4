#include "adb/jacoco_dump.h"

#include <string.h>

#include "adb/evidence.h"
#include "android/jacoco.h"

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
    if (!spoor_jacoco_is_execution(data))
        return fail_no_data("it must be a running, debuggable coverage build with a receiver, such as "
                            "CoverageReceiver.java in " SPOOR_EXAMPLES_DIR,
                            error);
    return g_steal_pointer(&data);
}

/* The agent keeps the connection open, so only the data tells where it ends. */
static bool read_answer(SpoorWire *wire, GString *data, GError **error)
{
    if (!spoor_wire_read(wire, data, 1, error))
        return false;
    for (;;) {
        g_autoptr(GBytes) so_far = g_bytes_new_static(data->str, data->len);
        if (!spoor_jacoco_is_execution(so_far))
            return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "what listens there is not JaCoCo's agent");
        if (spoor_jacoco_is_whole_answer(so_far))
            return true;
        gssize count = spoor_wire_receive(wire, data, error);
        if (count <= 0)
            return count == 0 && spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "the agent has hung up");
    }
}

static GBytes *dump_from_agent(const SpoorHandset *handset, const char *port, GCancellable *cancel,
                               GError **error)
{
    /* A file's header, then the command. */
    static const char dump_without_reset[] = "\x01\xc0\xc0\x10\x07\x40\x01\x00";
    g_autofree char *service = g_strconcat("tcp:", port != NULL ? port : "6300", NULL);
    g_autoptr(GError) cause = NULL;
    g_autoptr(SpoorWire) wire = spoor_adb_service(handset->client, service, SPOOR_SHELL_MS, cancel, &cause);
    g_autoptr(GString) data = g_string_new("");
    if (wire != NULL && spoor_wire_write(wire, dump_without_reset, sizeof dump_without_reset - 1, &cause) &&
        read_answer(wire, data, &cause))
        return g_bytes_new(data->str, data->len - 1);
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
