/* Opens, reconnects and closes a device, and routes its operations. */
#include "adb/phone.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/text.h"

enum {
    OLDEST_API = 21,
    BOOT_MS = 120000,
    RECONNECT_MS = 120000,
    RETRY_MS = 250,
};

static bool await_boot(SpoorPhone *phone, GCancellable *cancel, GError **error)
{
    gint64 deadline = spoor_deadline(BOOT_MS);
    for (int try = 0;; try++) {
        g_autofree char *booted =
            spoor_shell_text(phone->client, "getprop sys.boot_completed", cancel, error);
        if (booted == NULL || g_str_has_suffix(booted, "1"))
            return booted != NULL;
        if (g_get_monotonic_time() > deadline)
            return spoor_fail(error, SPOOR_ERROR_DEVICE, "%s has not finished booting; try again when it has",
                              phone->client->serial);
        if (try == 0)
            g_message("waiting for %s to finish booting", phone->client->serial);
        if (!spoor_pause(4 * RETRY_MS, cancel, error))
            return false;
    }
}

static char *property(const char *properties, const char *name)
{
    g_autofree char *key = g_strdup_printf("[%s]: [", name);
    const char *value = strstr(properties, key);
    return value != NULL ? g_strndup(value + strlen(key), strcspn(value + strlen(key), "]\n")) : g_strdup("");
}

static bool identify(SpoorPhone *phone, GCancellable *cancel, GError **error)
{
    g_autofree char *properties = spoor_shell_text(phone->client, "getprop", cancel, error);
    if (properties == NULL)
        return false;
    g_autofree char *api = property(properties, "ro.build.version.sdk");
    phone->model = property(properties, "ro.product.model");
    phone->release = property(properties, "ro.build.version.release");
    bool emulated = g_str_has_prefix(phone->client->serial, "emulator-") ||
                    strstr(properties, "[ro.kernel.qemu]: [1]") != NULL ||
                    strstr(properties, "[ro.boot.qemu]: [1]") != NULL;
    phone->device.info = (SpoorDeviceInfo){.serial = phone->client->serial,
                                           .model = phone->model,
                                           .driver = "stock",
                                           .api = spoor_leading_number(api),
                                           .physical = !emulated,
                                           .changes_unprompted = true};
    return phone->device.info.api >= OLDEST_API ||
           spoor_fail(error, SPOOR_ERROR_DEVICE, "%s runs Android '%s', and spoor needs 5.0 or newer",
                      phone->client->serial, phone->release);
}

/* Goes on with the stock driver where the server cannot run and was not insisted on. */
static bool do_without_server(SpoorPhone *phone, const GError *cause, GError **error)
{
    if (!spoor_error_is(cause, SPOOR_ERROR_UNSUPPORTED)) {
        g_propagate_error(error, g_error_copy(cause));
        return false;
    }
    if (phone->wanted_driver == SPOOR_DRIVER_SERVER)
        return spoor_fail(error, SPOOR_ERROR_DEVICE, "%s; --driver stock needs no server", cause->message);
    g_clear_pointer(&phone->server, spoor_server_free);
    phone->device.info.driver = "stock";
    g_message("using the slower stock driver, because %s", cause->message);
    return true;
}

static bool start_driver(SpoorPhone *phone, GCancellable *cancel, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (phone->wanted_driver == SPOOR_DRIVER_STOCK) {
        g_clear_pointer(&phone->server, spoor_server_free);
        return true;
    }
    if (!spoor_server_start(phone->server, cancel, &cause))
        return do_without_server(phone, cause, error);
    phone->device.info.driver = "server";
    g_message("using the UiAutomator2 server; until spoor ends, it listens on the device's port 6790 without "
              "authentication");
    return true;
}

/* Shows a conflict before the app is touched. A lock screen is left for the first step to report. */
static bool try_capture(SpoorPhone *phone, GCancellable *cancel, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(SpoorScreen) screen = NULL;
    bool woke = false;
    if (spoor_phone_wake(phone, &woke, cancel, &cause))
        screen = spoor_phone_capture(&phone->device, cancel, &cause);
    if (screen != NULL || spoor_error_is(cause, SPOOR_ERROR_LOCKED))
        return true;
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

bool spoor_phone_claim(SpoorPhone *phone, GCancellable *cancel, GError **error)
{
    if (phone->journal == NULL)
        phone->journal = spoor_journal_open(phone->client, error);
    if (phone->journal == NULL)
        return false;
    if (phone->server == NULL)
        phone->server = spoor_server_new(phone->client, phone->journal, phone->device.info.api);
    if (!spoor_server_make_way(phone->server, cancel, error))
        return false;
    spoor_journal_undo(phone->journal, cancel, NULL);
    return true;
}

bool spoor_phone_start(SpoorPhone *phone, GCancellable *cancel, GError **error)
{
    static const char *const stay_awake[] = {"global stay_on_while_plugged_in 7", NULL};
    spoor_journal_put_settings(phone->journal, stay_awake, cancel, NULL);
    phone->log = spoor_log_watch_start(phone->client, phone->app.package != NULL ? phone->app.package : "",
                                       cancel, error);
    return phone->log != NULL && start_driver(phone, cancel, error) && try_capture(phone, cancel, error);
}

static const SpoorApp *open_app(SpoorDevice *device, const char *package, const char *launcher,
                                GCancellable *cancel, GError **error)
{
    SpoorPhone *phone = spoor_phone(device);
    bool ready = spoor_phone_read_app(phone, package, launcher, cancel, error) &&
                 spoor_phone_claim(phone, cancel, error) && spoor_phone_start(phone, cancel, error);
    return ready ? &phone->app : NULL;
}

static SpoorPlan plan(SpoorDevice *device, const SpoorInput *input)
{
    const SpoorPhone *phone = spoor_phone(device);
    if (input->verb == SPOOR_VERB_TYPE && input->arguments != NULL && input->arguments[0] != NULL) {
        const char *obstacle = spoor_phone_driver(phone)->why_untypable(input->arguments[0]);
        if (obstacle != NULL)
            return (SpoorPlan){SPOOR_MEANS_NONE, obstacle};
    }
    if (spoor_input_is_gesture(input))
        return (SpoorPlan){SPOOR_MEANS_DEVICE,
                           phone->server != NULL ? "through the UiAutomator2 server" : "through the shell"};
    return spoor_phone_plan_intervention(phone, input);
}

static bool is_app_in_front(const SpoorPhone *phone)
{
    return g_strcmp0(phone->foreground.package, phone->app.package) == 0;
}

static bool perform(SpoorDevice *device, const SpoorInput *input, SpoorScreen **after, GCancellable *cancel,
                    GError **error)
{
    SpoorPhone *phone = spoor_phone(device);
    SpoorPlan way = plan(device, input);
    if (way.means != SPOOR_MEANS_DEVICE)
        return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "%s", way.how);
    phone->foreground_due = 0;
    if (input->verb == SPOOR_VERB_LAUNCH)
        return spoor_phone_launch(phone, cancel, error);
    if (input->verb == SPOOR_VERB_STOP)
        return spoor_phone_stop(phone, cancel, error);
    if (!is_app_in_front(phone))
        g_clear_pointer(&phone->front_activity, g_free);
    if (spoor_input_is_gesture(input))
        return spoor_phone_driver(phone)->inject(phone, input, after, cancel, error);
    return spoor_phone_intervene(phone, input, cancel, error);
}

static bool resume(SpoorPhone *phone, GCancellable *cancel, GError **error)
{
    if (!await_boot(phone, cancel, error))
        return false;
    if (phone->log != NULL)
        spoor_log_watch_resume(phone->log, cancel);
    g_autoptr(GError) cause = NULL;
    return phone->server == NULL || spoor_server_revive(phone->server, cancel, &cause) ||
           do_without_server(phone, cause, error);
}

static bool reconnect(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    SpoorPhone *phone = spoor_phone(device);
    gint64 deadline = spoor_deadline(RECONNECT_MS);
    phone->foreground_due = 0;
    for (;;) {
        g_autoptr(GError) cause = NULL;
        bool attached = spoor_adb_client_recover(phone->client, cancel, &cause);
        if (attached && resume(phone, cancel, &cause))
            return true;
        if (attached && spoor_error_is(cause, SPOOR_ERROR_DEVICE))
            return spoor_fail(error, SPOOR_ERROR_DEVICE, "%s", cause->message);
        if (!spoor_pause(RETRY_MS, cancel, error))
            return false;
        if (g_get_monotonic_time() > deadline)
            return spoor_fail(error, SPOOR_ERROR_DEVICE,
                              "%s did not come back (%s); check it with 'spoor doctor'",
                              phone->client->serial, cause->message);
    }
}

static GPtrArray *take_failures(SpoorDevice *device, bool thorough, GCancellable *cancel)
{
    SpoorPhone *phone = spoor_phone(device);
    if (phone->log == NULL)
        return g_ptr_array_new();
    GPtrArray *failures = spoor_log_watch_take_failures(phone->log, thorough, phone->front_activity, cancel);
    if (thorough && !is_app_in_front(phone))
        g_clear_pointer(&phone->front_activity, g_free);
    return failures;
}

static GPtrArray *take_log(SpoorDevice *device)
{
    SpoorPhone *phone = spoor_phone(device);
    return phone->log != NULL ? spoor_log_watch_take_lines(phone->log) : g_ptr_array_new();
}

static gint64 now_ms(G_GNUC_UNUSED SpoorDevice *device)
{
    return g_get_monotonic_time() / 1000;
}

static bool sleep_ms(G_GNUC_UNUSED SpoorDevice *device, gint64 ms, GCancellable *cancel, GError **error)
{
    return spoor_pause(ms, cancel, error);
}

/* The server goes first, since on leaving it puts back the rotation lock that it found. */
static void restore(SpoorPhone *phone)
{
    g_autoptr(GError) error = NULL;
    if ((phone->server != NULL && !spoor_server_stop(phone->server, NULL, &error)) ||
        !spoor_journal_undo(phone->journal, NULL, &error))
        g_warning("could not restore %s (%s); spoor or 'spoor doctor' will do so when it next starts",
                  phone->client->serial, error->message);
}

static void close_phone(SpoorDevice *device)
{
    SpoorPhone *phone = spoor_phone(device);
    spoor_phone_watch_touches(device, false, NULL, NULL);
    g_clear_pointer(&phone->video, spoor_wire_free);
    g_clear_pointer(&phone->log, spoor_log_watch_stop);
    if (phone->journal != NULL)
        restore(phone);
    g_clear_pointer(&phone->server, spoor_server_free);
    g_clear_pointer(&phone->journal, spoor_journal_close);
    if (phone->poster != NULL)
        g_unlink(phone->poster);
    g_free(phone->poster);
    spoor_app_clear(&phone->app);
    spoor_foreground_clear(&phone->foreground);
    g_clear_pointer(&phone->screen, spoor_screen_unref);
    g_clear_pointer(&phone->tree, spoor_screen_unref);
    g_string_free(phone->source, true);
    g_clear_pointer(&phone->client, spoor_adb_client_free);
    g_free(phone->front_activity);
    g_free(phone->coverage_source);
    g_free(phone->model);
    g_free(phone->release);
    g_free(phone);
}

static const SpoorDeviceOps phone_ops = {
    .list_apps = spoor_phone_list_apps,
    .open_app = open_app,
    .capture = spoor_phone_capture,
    .plan = plan,
    .perform = perform,
    .clear_data = spoor_phone_clear_data,
    .take_failures = take_failures,
    .take_log = take_log,
    .now_ms = now_ms,
    .sleep = sleep_ms,
    .close = close_phone,
    .hide_keyboard = spoor_phone_hide_keyboard,
    .reconnect = reconnect,
    .watch_touches = spoor_phone_watch_touches,
    .take_touches = spoor_phone_take_touches,
    .screenshot = spoor_phone_screenshot,
    .start_video = spoor_phone_start_video,
    .finish_video = spoor_phone_finish_video,
    .read_file = spoor_phone_read_file,
    .dump_coverage = spoor_phone_dump_coverage,
};

SpoorDevice *spoor_adb_open(const SpoorAdbOptions *options, GCancellable *cancel, GError **error)
{
    SpoorPhone *phone = g_new(SpoorPhone, 1);
    *phone = (SpoorPhone){.device.ops = &phone_ops,
                          .wanted_driver = options->driver,
                          .pin = options->pin,
                          .coverage_source = g_strdup(options->coverage_source),
                          .source = g_string_new("")};
    g_autoptr(SpoorDevice) device = &phone->device;
    if (!spoor_coverage_source_check(options->coverage_source, error))
        return NULL;
    phone->client = spoor_adb_client_new(cancel, error);
    bool ready = phone->client != NULL &&
                 spoor_adb_client_choose(phone->client, spoor_adb_wanted_serial(options), cancel, error) &&
                 await_boot(phone, cancel, error) && identify(phone, cancel, error);
    return ready ? g_steal_pointer(&device) : NULL;
}
