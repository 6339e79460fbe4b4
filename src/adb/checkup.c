#include "adb/checkup.h"

#include <string.h>

#include "adb/phone.h"
#include "adb/server.h"
#include "adb/server_install.h"
#include "adb/transport/console.h"
#include "base/duration.h"
#include "instrument/tools.h"

static void note(const SpoorCheckup *checkup, const char *check, SpoorSeverity severity, const char *format,
                 ...) G_GNUC_PRINTF(4, 5);

static void note(const SpoorCheckup *checkup, const char *check, SpoorSeverity severity, const char *format,
                 ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    checkup->report(&(SpoorCheckupResult){.check = check, .severity = severity, .text = text}, checkup->data);
}

/* Returns false. */
static bool fault(const SpoorCheckup *checkup, const char *check, const GError *cause)
{
    SpoorCheckupResult result = {
        .check = check, .severity = SPOOR_SEVERITY_FAULT, .text = cause->message, .cause = cause};
    checkup->report(&result, checkup->data);
    return false;
}

static void check_programs(const SpoorCheckup *checkup)
{
    g_autoptr(GError) lack = NULL;
    g_autofree char *dot = g_find_program_in_path("dot");
    g_autofree char *jacoco = g_find_program_in_path("jacococli");
    note(checkup, "smali", SPOOR_SEVERITY_OK, "%s",
         spoor_rewriting_tools_check(&lack) ? "it and the other programs that rewrite an APK are there"
                                            : lack->message);
    note(checkup, "dot", SPOOR_SEVERITY_OK, "%s",
         dot != NULL ? dot : "not found, and needed only to lay out graphs; apt install graphviz");
    note(checkup, "jacococli", SPOOR_SEVERITY_OK, "%s",
         jacoco != NULL ? jacoco : "not on the PATH, and needed only for a JaCoCo build's lines");
}

static bool check_adb(const SpoorCheckup *checkup, GCancellable *cancel)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorAdbClient) client = spoor_adb_client_new(cancel, &error);
    g_autoptr(GPtrArray) devices = client != NULL ? spoor_adb_client_devices(client, cancel, &error) : NULL;
    if (devices == NULL)
        return fault(checkup, "adb", error);
    note(checkup, "adb", SPOOR_SEVERITY_OK, "its server answers at %s", client->server);
    for (guint i = 0; i < devices->len; i++) {
        const SpoorAttachedDevice *device = devices->pdata[i];
        const char *cure = spoor_adb_state_cure(device->state);
        if (cure != NULL)
            note(checkup, "attached", SPOOR_SEVERITY_WARNING, "%s is in the state '%s'; %s", device->serial,
                 device->state, cure);
    }
    return true;
}

static void check_console(const SpoorCheckup *checkup, const SpoorHandset *handset, GCancellable *cancel)
{
    g_autoptr(GError) error = NULL;
    if (spoor_console_port(handset->client) == 0)
        return;
    g_autoptr(SpoorConsole) console = spoor_console_open(handset->client, cancel, &error);
    if (console != NULL)
        note(checkup, "console", SPOOR_SEVERITY_OK, "the emulator takes shakes, calls, SMS and more");
    else
        note(checkup, "console", SPOOR_SEVERITY_WARNING, "%s", error->message);
}

/* `app` is NULL where `error` says why. */
static void note_app(const SpoorCheckup *checkup, const SpoorApp *app, GError **error)
{
    if (app == NULL) {
        fault(checkup, "app", *error);
        return;
    }
    g_autofree char *declared =
        app->activities != NULL ? g_strdup_printf("%u", g_strv_length(app->activities)) : g_strdup("unknown");
    note(checkup, "app", SPOOR_SEVERITY_OK, "%s %s, starts at %s, declared activities: %s", app->package,
         app->build, app->launcher, declared);
}

static bool start(const SpoorCheckup *checkup, SpoorDevice *device, GCancellable *cancel)
{
    g_autoptr(GError) error = NULL;
    const SpoorHandset *handset = spoor_phone_handset(device);
    if (!spoor_phone_claim(device, cancel, &error))
        return fault(checkup, "driver", error);
    if (checkup->install_server) {
        if (!spoor_install_server(handset, checkup->server_folder, cancel, &error))
            return fault(checkup, "install", error);
        note(checkup, "install", SPOOR_SEVERITY_OK,
             "installed the UiAutomator2 server " SPOOR_SERVER_VERSION);
    }
    if (!spoor_phone_start(device, cancel, &error))
        return fault(checkup, "driver", error);
    const char *why_stock = spoor_phone_why_stock(device);
    if (why_stock == NULL || handset->api < SPOOR_SERVER_OLDEST_API)
        note(checkup, "driver", SPOOR_SEVERITY_OK, "%s", spoor_device_info(device)->driver);
    else
        note(checkup, "driver", SPOOR_SEVERITY_WARNING,
             "stock, which is slow and types only ASCII, because %s", why_stock);
    if (spoor_phone_has_log(device))
        note(checkup, "log", SPOOR_SEVERITY_OK, "logcat streams, so crashes will be seen");
    else
        note(checkup, "log", SPOOR_SEVERITY_WARNING,
             "logging is off, so crashes may go unseen; turn it on in the developer options");
    return true;
}

static bool check_screen(const SpoorCheckup *checkup, SpoorDevice *device, GCancellable *cancel)
{
    g_autoptr(GError) error = NULL;
    gint64 began = spoor_device_now_ms(device);
    g_autoptr(SpoorScreen) screen = spoor_device_capture(device, cancel, &error);
    if (screen == NULL)
        return fault(checkup, "screen", error);
    g_autofree char *took = spoor_duration_format(spoor_device_now_ms(device) - began);
    if (screen->unreadable != NULL)
        note(checkup, "screen", SPOOR_SEVERITY_WARNING, "%s", screen->unreadable);
    else
        note(checkup, "screen", SPOOR_SEVERITY_OK, "%dx%d, %s, read in %s", screen->width, screen->height,
             screen->activity, took);
    return true;
}

static void check_input(const SpoorCheckup *checkup, SpoorDevice *device, GCancellable *cancel)
{
    g_autoptr(GError) error = NULL;
    if (spoor_phone_try_input(device, cancel, &error))
        note(checkup, "input", SPOOR_SEVERITY_OK, "the device takes injected events");
    else
        fault(checkup, "input", error);
}

void spoor_checkup_run(const SpoorCheckup *checkup, GCancellable *cancel)
{
    check_programs(checkup);
    if (!check_adb(checkup, cancel))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorDevice) device = spoor_adb_open(checkup->device, cancel, &error);
    if (device == NULL) {
        fault(checkup, "device", error);
        return;
    }
    const SpoorHandset *handset = spoor_phone_handset(device);
    note(checkup, "device", SPOOR_SEVERITY_OK, "%s, %s, Android %s (API %d), %s", handset->client->serial,
         handset->model, handset->release, handset->api,
         handset->physical ? "a physical device" : "an emulator");
    check_console(checkup, handset, cancel);
    if (checkup->package != NULL)
        note_app(checkup, spoor_phone_read_app(device, checkup->package, checkup->launcher, cancel, &error),
                 &error);
    if (start(checkup, device, cancel) && check_screen(checkup, device, cancel))
        check_input(checkup, device, cancel);
}

void spoor_checkup_run_on(const SpoorCheckup *checkup, SpoorDevice *device, GCancellable *cancel)
{
    const SpoorDeviceInfo *info = spoor_device_info(device);
    note(checkup, "device", SPOOR_SEVERITY_OK, "%s, %s", info->serial, info->model);
    g_autoptr(GError) error = NULL;
    if (checkup->package != NULL)
        note_app(checkup, spoor_device_open_app(device, checkup->package, checkup->launcher, cancel, &error),
                 &error);
    check_screen(checkup, device, cancel);
}
