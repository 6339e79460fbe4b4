#include "adb/transport/attached.h"

#include <string.h>

static void attached_device_free(void *data)
{
    SpoorAttachedDevice *device = data;
    g_free(device->serial);
    g_free(device->state);
    g_free(device->model);
    g_free(device);
}

GPtrArray *spoor_adb_client_devices(const SpoorAdbClient *client, GCancellable *cancel, GError **error)
{
    g_autofree char *list = spoor_adb_query(client, "host:devices-l", cancel, error);
    if (list == NULL) {
        g_prefix_error(error,
                       "the adb server at %s lists no devices (try 'adb kill-server'): ", client->server);
        return NULL;
    }
    /* A serial can hold spaces, as in "adb-1a2b (2)._adb-tls-connect._tcp". */
    g_autoptr(GRegex) form = g_regex_new("^(\\S.*?)\\h+(no permissions|[a-z]+)(?= |$)(?:.* model:(\\S+))?",
                                         G_REGEX_MULTILINE, 0, NULL);
    GPtrArray *devices = g_ptr_array_new_with_free_func(attached_device_free);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(form, list, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        SpoorAttachedDevice *device = g_new(SpoorAttachedDevice, 1);
        *device = (SpoorAttachedDevice){
            .serial = g_strdup(parts[1]),
            .state = g_strdup(parts[2]),
            .model = g_strdelimit(g_strdup(parts[3] != NULL ? parts[3] : ""), "_", ' ')};
        g_ptr_array_add(devices, device);
    }
    return devices;
}

GPtrArray *spoor_adb_list_devices(GCancellable *cancel, GError **error)
{
    g_autoptr(SpoorAdbClient) client = spoor_adb_client_new(cancel, error);
    return client != NULL ? spoor_adb_client_devices(client, cancel, error) : NULL;
}

const char *spoor_adb_state_cure(const char *state)
{
    if (strcmp(state, "device") == 0)
        return NULL;
    if (strcmp(state, "unauthorized") == 0)
        return "unlock it and accept the \"Allow USB debugging?\" dialog";
    if (strcmp(state, "no permissions") == 0)
        return "install the udev rules (apt install android-sdk-platform-tools-common), join the plugdev "
               "group and plug it in again";
    if (strcmp(state, "offline") == 0)
        return "plug it in again, or run 'adb reconnect offline'";
    if (strcmp(state, "authorizing") == 0 || strcmp(state, "connecting") == 0)
        return "wait a moment and try again";
    return "boot it into Android";
}

static char *describe_devices(const GPtrArray *devices)
{
    GString *text = g_string_new(devices->len == 0 ? "none" : "");
    for (guint i = 0; i < devices->len; i++) {
        const SpoorAttachedDevice *device = devices->pdata[i];
        g_string_append_printf(text, "%s%s (%s)", i > 0 ? ", " : "", device->serial,
                               spoor_adb_state_cure(device->state) == NULL ? "ready" : device->state);
    }
    return g_string_free(text, false);
}

static const SpoorAttachedDevice *pick(const GPtrArray *devices, const char *serial, GError **error)
{
    const SpoorAttachedDevice *ready = NULL;
    int ready_count = 0;
    for (guint i = 0; i < devices->len; i++) {
        const SpoorAttachedDevice *device = devices->pdata[i];
        if (serial != NULL ? strcmp(device->serial, serial) == 0 : devices->len == 1)
            return device;
        if (spoor_adb_state_cure(device->state) == NULL && ready_count++ == 0)
            ready = device;
    }
    if (serial == NULL && ready_count == 1)
        return ready;
    g_autofree char *attached = describe_devices(devices);
    if (serial != NULL)
        spoor_fail(error, SPOOR_ERROR_DEVICE,
                   "the device %s is not attached; plug it in, or choose with -s among: %s", serial,
                   attached);
    else if (devices->len == 0)
        spoor_fail(error, SPOOR_ERROR_DEVICE,
                   "no device is attached; plug in a phone with USB debugging on, or start an emulator");
    else
        spoor_fail(error, SPOOR_ERROR_DEVICE, "more than one device is attached; choose with -s among: %s",
                   attached);
    return NULL;
}

bool spoor_adb_client_choose(SpoorAdbClient *client, const char *serial, GCancellable *cancel, GError **error)
{
    g_autoptr(GPtrArray) devices = spoor_adb_client_devices(client, cancel, error);
    const SpoorAttachedDevice *device = devices != NULL ? pick(devices, serial, error) : NULL;
    if (device == NULL)
        return false;
    const char *cure = spoor_adb_state_cure(device->state);
    if (cure != NULL)
        return spoor_fail(error, SPOOR_ERROR_DEVICE, "the device %s is in the state '%s'; %s", device->serial,
                          device->state, cure);

    g_autofree char *request = g_strdup_printf("host-serial:%s:features", device->serial);
    g_autofree char *list = spoor_adb_query(client, request, cancel, NULL);
    g_auto(GStrv) features = g_strsplit(list != NULL ? list : "", ",", -1);
    client->shell_v2 = g_strv_contains((const char *const *)features, "shell_v2");
    client->serial = g_strdup(device->serial);
    return !g_cancellable_set_error_if_cancelled(cancel, error);
}
