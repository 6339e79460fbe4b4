/* What an implementation of SpoorDevice fills in. Each operation's contract is in device.h. */
#pragma once

#include "device/device.h"

typedef struct {
    char **(*list_apps)(SpoorDevice *device, GCancellable *cancel, GError **error);
    const SpoorApp *(*open_app)(SpoorDevice *device, const char *package, const char *launcher,
                                GCancellable *cancel, GError **error);
    SpoorScreen *(*capture)(SpoorDevice *device, GCancellable *cancel, GError **error);
    SpoorPlan (*plan)(SpoorDevice *device, const SpoorInput *input);
    /* Only for an input whose plan is SPOOR_MEANS_DEVICE. */
    bool (*perform)(SpoorDevice *device, const SpoorInput *input, SpoorScreen **after, GCancellable *cancel,
                    GError **error);
    bool (*clear_data)(SpoorDevice *device, GCancellable *cancel, GError **error);
    GPtrArray *(*take_failures)(SpoorDevice *device, bool thorough, GCancellable *cancel);
    GPtrArray *(*take_log)(SpoorDevice *device);
    bool (*watch_touches)(SpoorDevice *device, bool watch, GCancellable *cancel, GError **error);
    GArray *(*take_touches)(SpoorDevice *device);
    GBytes *(*read_file)(SpoorDevice *device, const char *path, gsize offset, SpoorFileFacts *facts,
                         GCancellable *cancel, GError **error);
    gint64 (*now_ms)(SpoorDevice *device);
    bool (*sleep)(SpoorDevice *device, gint64 ms, GCancellable *cancel, GError **error);
    void (*close)(SpoorDevice *device);

    /* A device that lacks one of these leaves it NULL. */
    bool (*hide_keyboard)(SpoorDevice *device, bool *was_shown, GCancellable *cancel, GError **error);
    int (*take_freeze)(SpoorDevice *device);
    bool (*reconnect)(SpoorDevice *device, GCancellable *cancel, GError **error);
    GBytes *(*screenshot)(SpoorDevice *device, GCancellable *cancel, GError **error);
    bool (*start_video)(SpoorDevice *device, GCancellable *cancel, GError **error);
    GBytes *(*finish_video)(SpoorDevice *device, GCancellable *cancel, GError **error);
    GBytes *(*dump_coverage)(SpoorDevice *device, GCancellable *cancel, GError **error);
    bool (*pull_app)(SpoorDevice *device, const char *package, const char *folder, GCancellable *cancel,
                     GError **error);
    bool (*install)(SpoorDevice *device, const char *const *filenames, GCancellable *cancel, GError **error);
    bool (*uninstall)(SpoorDevice *device, const char *package, GCancellable *cancel, GError **error);
} SpoorDeviceOps;

/* The first member of each implementation's own struct. */
struct SpoorDevice {
    const SpoorDeviceOps *ops;
    SpoorDeviceInfo info;
};
