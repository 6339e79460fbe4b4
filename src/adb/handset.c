#include "adb/handset.h"

#include <string.h>

#include "adb/transport/attached.h"
#include "base/text.h"

enum {
    OLDEST_API = 21,
    BOOT_MS = 120000,
    BOOT_POLL_MS = 1000,
};

bool spoor_handset_await_boot(const SpoorHandset *handset, GCancellable *cancel, GError **error)
{
    gint64 deadline = spoor_deadline(BOOT_MS);
    for (int try = 0;; try++) {
        g_autofree char *booted =
            spoor_shell_text(handset->client, "getprop sys.boot_completed", cancel, error);
        if (booted == NULL || g_str_has_suffix(booted, "1"))
            return booted != NULL;
        if (g_get_monotonic_time() > deadline)
            return spoor_fail(error, SPOOR_ERROR_DEVICE, "%s has not finished booting; try again when it has",
                              handset->client->serial);
        if (try == 0)
            g_message("waiting for %s to finish booting", handset->client->serial);
        if (!spoor_pause(BOOT_POLL_MS, cancel, error))
            return false;
    }
}

static char *property(const char *properties, const char *name)
{
    g_autofree char *key = g_strdup_printf("[%s]: [", name);
    const char *value = strstr(properties, key);
    return value != NULL ? g_strndup(value + strlen(key), strcspn(value + strlen(key), "]\n")) : g_strdup("");
}

static bool identify(SpoorHandset *handset, GCancellable *cancel, GError **error)
{
    g_autofree char *properties = spoor_shell_text(handset->client, "getprop", cancel, error);
    if (properties == NULL)
        return false;
    g_autofree char *api = property(properties, "ro.build.version.sdk");
    handset->api = spoor_leading_number(api);
    handset->model = property(properties, "ro.product.model");
    handset->release = property(properties, "ro.build.version.release");
    bool emulated = g_str_has_prefix(handset->client->serial, "emulator-") ||
                    strstr(properties, "[ro.kernel.qemu]: [1]") != NULL ||
                    strstr(properties, "[ro.boot.qemu]: [1]") != NULL;
    handset->physical = !emulated;
    return handset->api >= OLDEST_API ||
           spoor_fail(error, SPOOR_ERROR_DEVICE, "%s runs Android '%s', and spoor needs 5.0 or newer",
                      handset->client->serial, handset->release);
}

SpoorHandset *spoor_handset_open(const char *serial, GCancellable *cancel, GError **error)
{
    g_autoptr(SpoorHandset) handset = g_new0(SpoorHandset, 1);
    handset->client = spoor_adb_client_new(cancel, error);
    if (handset->client == NULL || !spoor_adb_client_choose(handset->client, serial, cancel, error))
        return NULL;
    if (!spoor_handset_await_boot(handset, cancel, error) || !identify(handset, cancel, error))
        return NULL;
    return g_steal_pointer(&handset);
}

bool spoor_handset_lock(SpoorHandset *handset, GError **error)
{
    if (handset->journal == NULL)
        handset->journal = spoor_journal_open(handset->client, error);
    return handset->journal != NULL;
}

void spoor_handset_free(SpoorHandset *handset)
{
    g_clear_pointer(&handset->journal, spoor_journal_close);
    g_clear_pointer(&handset->client, spoor_adb_client_free);
    g_free(handset->model);
    g_free(handset->release);
    g_free(handset);
}
