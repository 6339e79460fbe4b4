#include "adb/transport/sync.h"

#include <string.h>

enum {
    HEADER_BYTES = 8,
    CHUNK_BYTES = 64 << 10,
    CHUNK_MS = 30000,
};

static bool sync_send(SpoorWire *wire, const char *id, guint32 number, const void *data, GError **error)
{
    guint32 encoded = GUINT32_TO_LE(number);
    g_autoptr(GString) message = g_string_new(id);
    g_string_append_len(message, (const char *)&encoded, sizeof encoded);
    if (data != NULL)
        g_string_append_len(message, data, number);
    return spoor_wire_write(wire, message->str, message->len, error);
}

/* Leaves the message in `message`: its id, its number and any data. */
static bool sync_receive(SpoorWire *wire, const char *path, GString *message, GError **error)
{
    g_string_truncate(message, 0);
    if (!spoor_wire_read(wire, message, HEADER_BYTES, error))
        return false;
    if (g_str_has_prefix(message->str, "DONE") || g_str_has_prefix(message->str, "OKAY"))
        return true;
    if (!spoor_wire_read(wire, message, MIN(spoor_read_le32(message->str + 4), CHUNK_BYTES), error))
        return false;
    g_autofree char *reason =
        g_str_has_prefix(message->str, "DATA") ? NULL : g_utf8_make_valid(message->str + HEADER_BYTES, -1);
    return reason == NULL || spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "%s on the device: %s", path, reason);
}

bool spoor_adb_push(const SpoorAdbClient *client, GBytes *content, const char *path, GCancellable *cancel,
                    GError **error)
{
    g_autofree char *target = g_strdup_printf("%s,%d", path, 0100644);
    g_autoptr(SpoorWire) wire = spoor_adb_service(client, "sync:", CHUNK_MS, cancel, error);
    if (wire == NULL || !sync_send(wire, "SEND", strlen(target), target, error))
        return false;
    gsize size = 0;
    const char *data = g_bytes_get_data(content, &size);
    for (gsize sent = 0; sent < size; sent += CHUNK_BYTES) {
        spoor_wire_limit(wire, CHUNK_MS, cancel);
        if (!sync_send(wire, "DATA", MIN(size - sent, CHUNK_BYTES), data + sent, error))
            return false;
    }
    g_autoptr(GString) reply = g_string_new("");
    return sync_send(wire, "DONE", g_get_real_time() / G_USEC_PER_SEC, NULL, error) &&
           sync_receive(wire, path, reply, error) && sync_send(wire, "QUIT", 0, NULL, error);
}

bool spoor_adb_pull(const SpoorAdbClient *client, const char *path, GOutputStream *into, GCancellable *cancel,
                    GError **error)
{
    g_autoptr(SpoorWire) wire = spoor_adb_service(client, "sync:", CHUNK_MS, cancel, error);
    if (wire == NULL || !sync_send(wire, "RECV", strlen(path), path, error))
        return false;
    g_autoptr(GString) message = g_string_new("");
    while (sync_receive(wire, path, message, error)) {
        if (!g_str_has_prefix(message->str, "DATA"))
            return sync_send(wire, "QUIT", 0, NULL, error);
        if (!g_output_stream_write_all(into, message->str + HEADER_BYTES, message->len - HEADER_BYTES, NULL,
                                       cancel, error))
            return false;
        spoor_wire_limit(wire, CHUNK_MS, cancel);
    }
    return false;
}
