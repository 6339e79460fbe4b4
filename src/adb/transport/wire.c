#include "adb/transport/wire.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>

enum {
    CHUNK_BYTES = 16 << 10,
    MAX_REPLY_BYTES = 512 << 20,
};

struct SpoorWire {
    GSocket *socket;
    GCancellable *cancel;
    gint64 deadline;
};

gint64 spoor_deadline(int ms)
{
    const char *setting = g_getenv("SPOOR_TIMEOUT_SCALE");
    double scale = setting != NULL ? g_ascii_strtod(setting, NULL) : 0;
    if (ms == SPOOR_NO_DEADLINE)
        return G_MAXINT64;
    return g_get_monotonic_time() + (gint64)(ms * 1000.0 * (scale > 0 ? MIN(scale, 1000) : 1));
}

bool spoor_pause(gint64 ms, GCancellable *cancel, GError **error)
{
    GPollFD wake = {0};
    bool wakeable = g_cancellable_make_pollfd(cancel, &wake);
    gint64 end = g_get_monotonic_time() + ms * 1000;
    for (gint64 left = ms; left > 0 && !g_cancellable_is_cancelled(cancel);
         left = (end - g_get_monotonic_time() + 999) / 1000)
        g_poll(&wake, wakeable, (int)MIN(left, G_MAXINT));
    if (wakeable)
        g_cancellable_release_fd(cancel);
    return !g_cancellable_set_error_if_cancelled(cancel, error);
}

static bool await(SpoorWire *wire, GIOCondition condition, GError **error)
{
    gint64 left = wire->deadline == G_MAXINT64 ? -1 : MAX(wire->deadline - g_get_monotonic_time(), 0);
    return g_socket_condition_timed_wait(wire->socket, condition, left, wire->cancel, error);
}

static bool fail_link(const GError *cause, GError **error)
{
    if (spoor_error_is_cancelled(cause))
        return spoor_fail_with(error, cause);
    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
        return spoor_fail(error, SPOOR_ERROR_DISCONNECTED, "the device did not answer in time");
    return spoor_fail(error, SPOOR_ERROR_DISCONNECTED, "the link to the device dropped");
}

SpoorWire *spoor_wire_connect(GSocketAddress *address, int timeout_ms, GCancellable *cancel, GError **error)
{
    GSocketFamily family = g_socket_address_get_family(address);
    GSocket *socket = g_socket_new(family, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT, error);
    if (socket == NULL)
        return NULL;
    g_autoptr(SpoorWire) wire = g_new0(SpoorWire, 1);
    wire->socket = socket;
    spoor_wire_limit(wire, timeout_ms, cancel);
    g_socket_set_blocking(socket, false);
    if (family != G_SOCKET_FAMILY_UNIX)
        g_socket_set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1, NULL);

    g_autoptr(GError) cause = NULL;
    if (g_socket_connect(socket, address, NULL, &cause))
        return g_steal_pointer(&wire);
    if (!g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_PENDING)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    bool connected = await(wire, G_IO_OUT, error) && g_socket_check_connect_result(socket, error);
    return connected ? g_steal_pointer(&wire) : NULL;
}

void spoor_wire_limit(SpoorWire *wire, int timeout_ms, GCancellable *cancel)
{
    wire->deadline = spoor_deadline(timeout_ms);
    g_set_object(&wire->cancel, cancel);
}

static gssize receive_up_to(SpoorWire *wire, GString *into, gsize most, GError **error)
{
    if (into->len > MAX_REPLY_BYTES) {
        spoor_fail(error, SPOOR_ERROR_DEVICE, "the device's answer is longer than %d MB",
                   MAX_REPLY_BYTES >> 20);
        return -1;
    }
    g_autoptr(GError) cause = NULL;
    char chunk[CHUNK_BYTES];
    gssize count = -1;
    if (g_get_monotonic_time() > wire->deadline) /* or a peer that never stops would never time out */
        cause = g_error_new_literal(G_IO_ERROR, G_IO_ERROR_TIMED_OUT, "timed out");
    else if (await(wire, G_IO_IN, &cause))
        count = g_socket_receive(wire->socket, chunk, MIN(most, sizeof chunk), NULL, &cause);
    if (count < 0)
        fail_link(cause, error);
    else
        g_string_append_len(into, chunk, count);
    return count;
}

gssize spoor_wire_receive(SpoorWire *wire, GString *into, GError **error)
{
    return receive_up_to(wire, into, CHUNK_BYTES, error);
}

bool spoor_wire_read(SpoorWire *wire, GString *into, gsize size, GError **error)
{
    while (size > 0) {
        gssize count = receive_up_to(wire, into, size, error);
        if (count <= 0)
            return count == 0 && fail_link(NULL, error);
        size -= count;
    }
    return true;
}

bool spoor_wire_drain(SpoorWire *wire, GString *into, GError **error)
{
    gssize count = 1;
    while (count > 0)
        count = spoor_wire_receive(wire, into, error);
    return count == 0;
}

bool spoor_wire_write(SpoorWire *wire, const void *data, gsize size, GError **error)
{
    for (const char *rest = data; size > 0;) {
        g_autoptr(GError) cause = NULL;
        gssize count =
            await(wire, G_IO_OUT, &cause) ? g_socket_send(wire->socket, rest, size, NULL, &cause) : -1;
        if (count < 0)
            return fail_link(cause, error);
        rest += count;
        size -= count;
    }
    return true;
}

bool spoor_wire_poll(SpoorWire *wire, GString *into)
{
    char chunk[CHUNK_BYTES];
    while (g_socket_condition_check(wire->socket, G_IO_IN) != 0) {
        gssize count = g_socket_receive(wire->socket, chunk, sizeof chunk, NULL, NULL);
        if (count <= 0)
            return false;
        g_string_append_len(into, chunk, count);
    }
    return true;
}

int spoor_wire_fd(const SpoorWire *wire)
{
    return g_socket_get_fd(wire->socket);
}

void spoor_wire_free(SpoorWire *wire)
{
    g_object_unref(wire->socket);
    g_clear_object(&wire->cancel);
    g_free(wire);
}

char *spoor_take_line(GString *buffer)
{
    const char *end = memchr(buffer->str, '\n', buffer->len);
    if (end == NULL)
        return NULL;
    gssize taken = end - buffer->str + 1;
    while (end > buffer->str && end[-1] == '\r')
        end--;
    char *line = g_utf8_make_valid(buffer->str, end - buffer->str);
    g_string_erase(buffer, 0, taken);
    return line;
}

guint32 spoor_read_le32(const char *bytes)
{
    guint32 number = 0;
    memcpy(&number, bytes, sizeof number);
    return GUINT32_FROM_LE(number);
}
