#include "device/device_ops.h"

#include "base/error.h"

void spoor_app_clear(SpoorApp *app)
{
    g_free(app->package);
    g_free(app->build);
    g_free(app->launcher);
    g_strfreev(app->activities);
    g_strfreev(app->links);
    g_clear_pointer(&app->apk, spoor_apk_free);
    *app = (SpoorApp){0};
}

const char *spoor_input_argument(const SpoorInput *input, guint position)
{
    bool given = input->arguments != NULL && position < g_strv_length((char **)input->arguments);
    return given ? input->arguments[position] : NULL;
}

static bool offers(SpoorDevice *device, bool present, const char *what, GError **error)
{
    return present || spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "%s cannot %s", device->info.serial, what);
}

const SpoorDeviceInfo *spoor_device_info(SpoorDevice *device)
{
    return &device->info;
}

char **spoor_device_list_apps(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    return device->ops->list_apps(device, cancel, error);
}

const SpoorApp *spoor_device_open_app(SpoorDevice *device, const char *package, const char *launcher,
                                      GCancellable *cancel, GError **error)
{
    return device->ops->open_app(device, package, launcher, cancel, error);
}

SpoorScreen *spoor_device_capture(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    return device->ops->capture(device, cancel, error);
}

SpoorPlan spoor_device_plan(SpoorDevice *device, const SpoorInput *input)
{
    return device->ops->plan(device, input);
}

bool spoor_device_perform(SpoorDevice *device, const SpoorInput *input, SpoorScreen **after,
                          GCancellable *cancel, GError **error)
{
    SpoorPlan plan = spoor_device_plan(device, input);
    if (plan.means != SPOOR_MEANS_DEVICE)
        return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "%s", plan.how);
    return device->ops->perform(device, input, after, cancel, error);
}

bool spoor_device_clear_data(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    return device->ops->clear_data(device, cancel, error);
}

bool spoor_device_hide_keyboard(SpoorDevice *device, bool *was_shown, GCancellable *cancel, GError **error)
{
    *was_shown = false;
    return device->ops->hide_keyboard == NULL || device->ops->hide_keyboard(device, was_shown, cancel, error);
}

bool spoor_device_reconnect(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    return offers(device, device->ops->reconnect != NULL, "reconnect", error) &&
           device->ops->reconnect(device, cancel, error);
}

GPtrArray *spoor_device_take_failures(SpoorDevice *device, bool thorough, GCancellable *cancel)
{
    return device->ops->take_failures(device, thorough, cancel);
}

int spoor_device_take_freeze(SpoorDevice *device)
{
    return device->ops->take_freeze != NULL ? device->ops->take_freeze(device) : 0;
}

GPtrArray *spoor_device_take_log(SpoorDevice *device)
{
    return device->ops->take_log(device);
}

bool spoor_device_watch_touches(SpoorDevice *device, bool watch, GCancellable *cancel, GError **error)
{
    return device->ops->watch_touches(device, watch, cancel, error);
}

GArray *spoor_device_take_touches(SpoorDevice *device)
{
    return device->ops->take_touches(device);
}

GBytes *spoor_device_screenshot(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    if (!offers(device, device->ops->screenshot != NULL, "take screenshots", error))
        return NULL;
    return device->ops->screenshot(device, cancel, error);
}

bool spoor_device_start_video(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    return offers(device, device->ops->start_video != NULL, "record its screen", error) &&
           device->ops->start_video(device, cancel, error);
}

GBytes *spoor_device_finish_video(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    if (!offers(device, device->ops->finish_video != NULL, "record its screen", error))
        return NULL;
    return device->ops->finish_video(device, cancel, error);
}

GBytes *spoor_device_read_file(SpoorDevice *device, const char *path, gsize offset, SpoorFileFacts *facts,
                               GCancellable *cancel, GError **error)
{
    return device->ops->read_file(device, path, offset, facts, cancel, error);
}

GBytes *spoor_device_dump_coverage(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    if (!offers(device, device->ops->dump_coverage != NULL, "give coverage data", error))
        return NULL;
    return device->ops->dump_coverage(device, cancel, error);
}

bool spoor_device_pull_app(SpoorDevice *device, const char *package, const char *folder, GCancellable *cancel,
                           GError **error)
{
    return offers(device, device->ops->pull_app != NULL, "give an APK", error) &&
           device->ops->pull_app(device, package, folder, cancel, error);
}

bool spoor_device_install(SpoorDevice *device, const char *const *filenames, GCancellable *cancel,
                          GError **error)
{
    return offers(device, device->ops->install != NULL, "install an APK", error) &&
           device->ops->install(device, filenames, cancel, error);
}

bool spoor_device_uninstall(SpoorDevice *device, const char *package, GCancellable *cancel, GError **error)
{
    return offers(device, device->ops->uninstall != NULL, "remove an app", error) &&
           device->ops->uninstall(device, package, cancel, error);
}

gint64 spoor_device_now_ms(SpoorDevice *device)
{
    return device->ops->now_ms(device);
}

bool spoor_device_sleep(SpoorDevice *device, gint64 ms, GCancellable *cancel, GError **error)
{
    return device->ops->sleep(device, ms, cancel, error);
}

void spoor_device_close(SpoorDevice *device)
{
    device->ops->close(device);
}
