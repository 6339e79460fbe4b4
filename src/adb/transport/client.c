#include "adb/transport/client.h"

#include <gio/gunixsocketaddress.h>
#include <string.h>

#include "base/process.h"

enum {
    DEFAULT_PORT = 5037,
    HANDSHAKE_MS = 10000,
    START_SERVER_MS = 30000,
    MAX_REQUEST_BYTES = 4000, /* more can abort the server when the device runs Android 6 or older */
};

static const char *setting(const char *name, const char *fallback)
{
    const char *value = g_getenv(name);
    return value != NULL && *value != '\0' ? value : fallback;
}

static bool resolve(SpoorAdbClient *client, GCancellable *cancel, GError **error)
{
    g_autoptr(GSocketConnectable) host = g_network_address_parse(client->server, DEFAULT_PORT, NULL);
    if (host == NULL || g_network_address_get_port(G_NETWORK_ADDRESS(host)) == 0)
        return spoor_fail(error, SPOOR_ERROR_DEVICE,
                          "'%s' is no address for an adb server; mend ADB_SERVER_SOCKET or "
                          "ANDROID_ADB_SERVER_PORT",
                          client->server);
    const char *name = g_network_address_get_hostname(G_NETWORK_ADDRESS(host));
    g_autoptr(GInetAddress) chosen =
        g_inet_address_new_from_string(strcmp(name, "localhost") == 0 ? "127.0.0.1" : name);
    if (chosen == NULL) {
        g_autoptr(GResolver) resolver = g_resolver_get_default();
        g_autolist(GInetAddress) found = g_resolver_lookup_by_name(resolver, name, cancel, NULL);
        for (GList *link = found; link != NULL; link = link->next) {
            /* A server started with -a often listens on IPv4 alone. */
            if (chosen == NULL || g_inet_address_get_family(chosen) != G_SOCKET_FAMILY_IPV4)
                g_set_object(&chosen, link->data);
        }
    }
    if (chosen == NULL)
        return !g_cancellable_set_error_if_cancelled(cancel, error) &&
               spoor_fail(error, SPOOR_ERROR_DEVICE, "cannot find %s, the host of the adb server", name);
    client->local = g_inet_address_get_is_loopback(chosen);
    client->address = g_inet_socket_address_new(chosen, g_network_address_get_port(G_NETWORK_ADDRESS(host)));
    return true;
}

static bool locate_server(SpoorAdbClient *client, GCancellable *cancel, GError **error)
{
    const char *socket = setting("ADB_SERVER_SOCKET", NULL);
    if (socket == NULL) {
        const char *host = setting("ANDROID_ADB_SERVER_ADDRESS", "localhost");
        const char *port = setting("ANDROID_ADB_SERVER_PORT", "5037");
        bool bare_ipv6 = strchr(host, ':') != NULL && *host != '[';
        client->server = g_strdup_printf(bare_ipv6 ? "[%s]:%s" : "%s:%s", host, port);
    } else if (g_str_has_prefix(socket, "tcp:")) {
        const char *rest = socket + strlen("tcp:");
        client->server = g_strconcat(strchr(rest, ':') != NULL ? "" : "localhost:", rest, NULL);
    } else if (g_str_has_prefix(socket, "localfilesystem:")) {
        client->server = g_strdup(socket + strlen("localfilesystem:"));
        client->address = g_unix_socket_address_new(client->server);
        client->local = true;
        return true;
    } else {
        return spoor_fail(error, SPOOR_ERROR_DEVICE,
                          "ADB_SERVER_SOCKET is '%s'; write tcp:PORT, tcp:HOST:PORT or localfilesystem:PATH",
                          socket);
    }
    return resolve(client, cancel, error);
}

static bool start_server(const SpoorAdbClient *client, GCancellable *cancel, GError **error)
{
    g_autofree char *adb = spoor_find_sdk_tool("adb");
    if (adb == NULL)
        return spoor_fail(
            error, SPOOR_ERROR_DEVICE,
            "no adb server runs at %s, and adb is not installed; install it (apt install adb) or "
            "set ANDROID_HOME",
            client->server);
    const char *argv[] = {adb, "start-server", NULL};
    g_auto(SpoorProcessResult) result = {0};
    g_autoptr(GError) cause = NULL;
    if (spoor_process_run(argv, START_SERVER_MS, &result, cancel, &cause) && result.succeeded)
        return true;
    return !g_cancellable_set_error_if_cancelled(cancel, error) &&
           spoor_fail(error, SPOOR_ERROR_DEVICE, "'adb start-server' failed: %s",
                      cause != NULL ? cause->message : g_strstrip(result.err));
}

static bool ensure_server(const SpoorAdbClient *client, GCancellable *cancel, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(SpoorWire) wire = spoor_wire_connect(client->address, HANDSHAKE_MS, cancel, &cause);
    if (wire != NULL)
        return true;
    if (client->local && G_IS_INET_SOCKET_ADDRESS(client->address) &&
        g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED))
        return start_server(client, cancel, error);
    return !g_cancellable_set_error_if_cancelled(cancel, error) &&
           spoor_fail(
               error, SPOOR_ERROR_DEVICE,
               "cannot reach the adb server at %s (%s); start it there, or unset ADB_SERVER_SOCKET and "
               "ANDROID_ADB_SERVER_ADDRESS to use this machine's own",
               client->server, cause->message);
}

SpoorAdbClient *spoor_adb_client_new(GCancellable *cancel, GError **error)
{
    g_autoptr(SpoorAdbClient) client = g_new0(SpoorAdbClient, 1);
    bool ready = locate_server(client, cancel, error) && ensure_server(client, cancel, error);
    return ready ? g_steal_pointer(&client) : NULL;
}

void spoor_adb_client_free(SpoorAdbClient *client)
{
    g_free(client->server);
    g_clear_object(&client->address);
    g_free(client->serial);
    g_free(client);
}

static SpoorWire *dial(const SpoorAdbClient *client, GCancellable *cancel, GError **error)
{
    g_autoptr(GError) cause = NULL;
    SpoorWire *wire = spoor_wire_connect(client->address, HANDSHAKE_MS, cancel, &cause);
    if (wire == NULL && !g_cancellable_set_error_if_cancelled(cancel, error))
        spoor_fail(error, SPOOR_ERROR_DISCONNECTED, "the adb server at %s has gone (%s)", client->server,
                   cause->message);
    return wire;
}

static char *read_string(SpoorWire *wire, GError **error)
{
    g_autoptr(GString) text = g_string_new("");
    if (!spoor_wire_read(wire, text, 4, error))
        return NULL;
    guint64 length = 0;
    if (!g_ascii_string_to_unsigned(text->str, 16, 0, G_MAXUINT16, &length, NULL))
        return spoor_fail_null(error, SPOOR_ERROR_DEVICE,
                               "the adb server's answer is garbled; try 'adb kill-server'");
    g_string_truncate(text, 0);
    return spoor_wire_read(wire, text, length, error) ? g_utf8_make_valid(text->str, (gssize)text->len)
                                                      : NULL;
}

static bool send_request(SpoorWire *wire, const char *request, GError **error)
{
    if (strlen(request) > MAX_REQUEST_BYTES)
        return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "adb takes no command of more than %d bytes",
                          MAX_REQUEST_BYTES);
    g_autofree char *framed = g_strdup_printf("%04zx%s", strlen(request), request);
    g_autoptr(GString) status = g_string_new("");
    if (!spoor_wire_write(wire, framed, strlen(framed), error) || !spoor_wire_read(wire, status, 4, error))
        return false;
    if (strcmp(status->str, "OKAY") == 0)
        return true;
    if (strcmp(status->str, "FAIL") != 0)
        return spoor_fail(
            error, SPOOR_ERROR_DEVICE,
            "what answers at the adb server's address is not adb; check ANDROID_ADB_SERVER_PORT");
    g_autofree char *reason = read_string(wire, error);
    if (reason == NULL)
        return false;
    if (strcmp(reason, "closed") == 0)
        return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "the device refused the connection");
    return spoor_fail(error, SPOOR_ERROR_DISCONNECTED, "adb says: %.*s", (int)strcspn(reason, "\n"), reason);
}

char *spoor_adb_query(const SpoorAdbClient *client, const char *request, GCancellable *cancel, GError **error)
{
    g_autoptr(SpoorWire) wire = dial(client, cancel, error);
    return wire != NULL && send_request(wire, request, error) ? read_string(wire, error) : NULL;
}

SpoorWire *spoor_adb_service(const SpoorAdbClient *client, const char *service, int timeout_ms,
                             GCancellable *cancel, GError **error)
{
    g_autofree char *transport = g_strconcat("host:transport:", client->serial, NULL);
    g_autoptr(SpoorWire) wire = dial(client, cancel, error);
    if (wire == NULL || !send_request(wire, transport, error) || !send_request(wire, service, error))
        return NULL;
    spoor_wire_limit(wire, timeout_ms, cancel);
    return g_steal_pointer(&wire);
}

bool spoor_adb_client_is_wireless(const SpoorAdbClient *client)
{
    return strchr(client->serial, ':') != NULL || strstr(client->serial, "._tcp") != NULL;
}

bool spoor_adb_client_recover(const SpoorAdbClient *client, GCancellable *cancel, GError **error)
{
    if (!ensure_server(client, cancel, error))
        return false;
    g_autofree char *request = g_strdup_printf("host-serial:%s:get-state", client->serial);
    g_autoptr(GError) cause = NULL;
    g_autofree char *state = spoor_adb_query(client, request, cancel, &cause);
    if (state != NULL)
        return strcmp(state, "device") == 0 ||
               spoor_fail(error, SPOOR_ERROR_DISCONNECTED, "it is in the state '%s'", state);
    /* A restarted server has forgotten the devices that were attached with 'adb connect'. */
    if (strchr(client->serial, ':') != NULL && strstr(cause->message, "not found") != NULL) {
        g_autofree char *connect = g_strconcat("host:connect:", client->serial, NULL);
        g_free(spoor_adb_query(client, connect, cancel, NULL));
    }
    return spoor_fail_with(error, cause);
}
