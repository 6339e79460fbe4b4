#include "adb/handset.h"

#include <string.h>

#include "adb/transport/attached.h"
#include "base/text.h"

#define MARK_FILE "/data/local/tmp/spoor.id"

enum {
    MARK_MS = 5000,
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

/* pm acts for the owner unless it is told otherwise, and am for whoever uses the phone. */
static bool read_user(SpoorHandset *handset, GCancellable *cancel, GError **error)
{
    const char *script = handset->api >= 23 ? "am get-current-user" : "dumpsys window | grep mCurrentUserId=";
    g_autofree char *answer = spoor_shell_text(handset->client, script, cancel, error);
    if (answer == NULL)
        return false;
    const char *named = strstr(answer, "mCurrentUserId=");
    handset->user = MAX(spoor_leading_number(named != NULL ? strchr(named, '=') + 1 : answer), 0);
    if (handset->user != 0)
        g_snprintf(handset->for_user, sizeof handset->for_user, " --user %d", handset->user);
    return true;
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
    /* All emulators have the same hardware serial, and so do many cheap phones. */
    g_autofree char *serial = property(properties, "ro.serialno");
    if (!emulated && !g_regex_match_simple("^(0123456789\\w*|0*|unknown)$", serial, G_REGEX_CASELESS, 0))
        handset->identity = g_strconcat(handset->model, "-", serial, NULL);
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
    if (!spoor_handset_await_boot(handset, cancel, error) || !identify(handset, cancel, error) ||
        !read_user(handset, cancel, error))
        return NULL;
    return g_steal_pointer(&handset);
}

/* A device with no serial of its own carries a random one for as long as it has changes to undo. */
static char *read_mark(const SpoorAdbClient *client, GCancellable *cancel, GError **error)
{
    g_autofree char *fresh = g_uuid_string_random();
    g_autofree char *script =
        g_strdup_printf("[ -s " MARK_FILE " ] || echo %s > " MARK_FILE "; cat " MARK_FILE, fresh);
    g_autofree char *mark = spoor_shell_text(client, script, cancel, error);
    if (mark == NULL || g_uuid_string_is_valid(mark))
        return g_steal_pointer(&mark);
    return g_strconcat(client->serial, "@", client->server, NULL);
}

bool spoor_handset_lock(SpoorHandset *handset, GCancellable *cancel, GError **error)
{
    if (handset->journal != NULL)
        return true;
    g_autofree char *identity =
        handset->identity != NULL ? g_strdup(handset->identity) : read_mark(handset->client, cancel, error);
    handset->journal = identity != NULL ? spoor_journal_open(handset->client, identity, error) : NULL;
    return handset->journal != NULL;
}

void spoor_handset_free(SpoorHandset *handset)
{
    if (handset->identity == NULL && handset->journal != NULL && spoor_journal_is_empty(handset->journal))
        spoor_shell_run(handset->client, "rm -f " MARK_FILE, MARK_MS, NULL, NULL, NULL, NULL);
    g_clear_pointer(&handset->journal, spoor_journal_close);
    g_clear_pointer(&handset->client, spoor_adb_client_free);
    g_free(handset->identity);
    g_free(handset->model);
    g_free(handset->release);
    g_free(handset);
}
