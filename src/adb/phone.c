/* The SpoorDevice that adb reaches: it owns the parts, and hands each operation to one of them. */
#include "adb/phone.h"

#include "adb/app.h"
#include "adb/emulator.h"
#include "adb/evidence.h"
#include "adb/install.h"
#include "adb/jacoco_dump.h"
#include "adb/package.h"
#include "adb/touches.h"
#include "adb/ways.h"
#include "device/device_ops.h"

enum {
    RECONNECT_MS = 120000,
    RETRY_MS = 250,
};

typedef struct {
    SpoorDevice device;
    SpoorAdbOptions options; /* without its strings */
    bool launcher_given;
    char *coverage_source;
    SpoorHandset *handset;
    SpoorEmulator *emulator;
    SpoorApp about;

    /* NULL until the start. */
    SpoorLogWatch *log;
    SpoorFocus *focus;
    SpoorDrivers *drivers;
    SpoorDisplay *display;
    SpoorAppControl app;

    /* NULL unless under way. */
    SpoorTouchWatch *touches;
    SpoorVideo *video;
} Phone;

static Phone *phone_of(SpoorDevice *device)
{
    return (Phone *)device;
}

const SpoorHandset *spoor_phone_handset(SpoorDevice *device)
{
    return phone_of(device)->handset;
}

static char **list_apps(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    return spoor_package_list(phone_of(device)->handset, cancel, error);
}

static bool pull_app(SpoorDevice *device, const char *package, const char *folder, GCancellable *cancel,
                     GError **error)
{
    return spoor_package_pull(phone_of(device)->handset, package, folder, cancel, error);
}

static bool install(SpoorDevice *device, const char *const *filenames, GCancellable *cancel, GError **error)
{
    return spoor_install(phone_of(device)->handset, filenames, cancel, error);
}

static bool uninstall(SpoorDevice *device, const char *package, GCancellable *cancel, GError **error)
{
    return spoor_uninstall(phone_of(device)->handset, package, cancel, error);
}

const SpoorApp *spoor_phone_read_app(SpoorDevice *device, const char *package, const char *launcher,
                                     GCancellable *cancel, GError **error)
{
    Phone *phone = phone_of(device);
    phone->launcher_given = launcher != NULL;
    return spoor_package_read(phone->handset, package, launcher, &phone->about, cancel, error) ? &phone->about
                                                                                               : NULL;
}

bool spoor_phone_claim(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    SpoorHandset *handset = phone_of(device)->handset;
    if (!spoor_handset_lock(handset, cancel, error))
        return false;
    g_autoptr(SpoorServer) server = spoor_server_new(handset, &phone_of(device)->options);
    if (!spoor_server_claim(server, cancel, error))
        return false;
    spoor_journal_undo(handset->journal, cancel, NULL);
    return true;
}

/* Shows a conflict before the app is touched. A lock screen is left for the first step to report. */
static bool try_capture(SpoorDisplay *display, GCancellable *cancel, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(SpoorScreen) screen = NULL;
    bool woke = false;
    if (spoor_display_wake(display, &woke, cancel, &cause))
        screen = spoor_display_capture(display, cancel, &cause);
    if (screen != NULL || spoor_error_is(cause, SPOOR_ERROR_LOCKED))
        return true;
    return spoor_fail_with(error, cause);
}

static void note_driver(Phone *phone)
{
    const SpoorAdbDriver *driver = spoor_drivers_current(phone->drivers);
    phone->device.info.driver = driver->name;
    phone->device.info.waits_for_quiet = driver->waits_for_quiet;
}

bool spoor_phone_start(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    /* The server and adbd would write typed text to the log. */
    static const char *const silence[] = {"property log.tag.appium S", "property log.tag.adbd S", NULL};
    static const char *const stay_awake[] = {"global stay_on_while_plugged_in 7", NULL};
    /* What `am instrument --no-window-animation` sets, but for both drivers, and put back after a kill too.
     */
    static const char *const no_animation[] = {"global window_animation_scale 0",
                                               "global transition_animation_scale 0",
                                               "global animator_duration_scale 0", NULL};
    Phone *phone = phone_of(device);
    const SpoorHandset *handset = phone->handset;
    const char *package = phone->about.package != NULL ? phone->about.package : "";
    spoor_journal_put_settings(handset->journal, silence, cancel, NULL);
    spoor_journal_put_settings(handset->journal, stay_awake, cancel, NULL);
    if (phone->options.tunings & SPOOR_TUNING_NO_ANIMATION)
        spoor_journal_put_settings(handset->journal, no_animation, cancel, NULL);
    phone->log = spoor_log_watch_start(handset->client, package, cancel, error);
    if (phone->log == NULL)
        return false;
    phone->focus = spoor_focus_new(handset, package);
    phone->drivers = spoor_drivers_new(handset, phone->focus, phone->log, &phone->options);
    phone->display = spoor_display_new(handset, phone->focus, phone->log, phone->drivers);
    phone->app = (SpoorAppControl){.handset = handset,
                                   .about = &phone->about,
                                   .focus = phone->focus,
                                   .log = phone->log,
                                   .display = phone->display,
                                   .launcher_given = phone->launcher_given,
                                   .pin = phone->options.pin};
    spoor_display_note_rotation(phone->display, cancel);
    if (!spoor_drivers_start(phone->drivers, cancel, error))
        return false;
    note_driver(phone);
    return try_capture(phone->display, cancel, error);
}

const char *spoor_phone_why_stock(SpoorDevice *device)
{
    return spoor_drivers_why_stock(phone_of(device)->drivers);
}

bool spoor_phone_has_log(SpoorDevice *device)
{
    return spoor_log_watch_works(phone_of(device)->log);
}

/* Key 0 is injected like any other, and means nothing. */
bool spoor_phone_try_input(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    SpoorAdbDriver *stock = spoor_drivers_stock(phone_of(device)->drivers);
    return stock->inject(stock, &(SpoorInput){.verb = SPOOR_VERB_KEY}, NULL, cancel, error);
}

static const SpoorApp *open_app(SpoorDevice *device, const char *package, const char *launcher,
                                GCancellable *cancel, GError **error)
{
    const SpoorApp *app = spoor_phone_read_app(device, package, launcher, cancel, error);
    if (app == NULL || !spoor_phone_claim(device, cancel, error) || !spoor_phone_start(device, cancel, error))
        return NULL;
    return app;
}

static SpoorScreen *capture(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    return spoor_display_capture(phone_of(device)->display, cancel, error);
}

static SpoorPlan plan_gesture(const SpoorAdbDriver *driver, const SpoorInput *input)
{
    const char *text = input->verb == SPOOR_VERB_TYPE ? spoor_input_argument(input, 0) : NULL;
    const char *obstacle = text != NULL ? driver->why_untypable(text) : NULL;
    if (obstacle != NULL)
        return (SpoorPlan){SPOOR_MEANS_NONE, obstacle};
    return (SpoorPlan){SPOOR_MEANS_DEVICE, driver->how};
}

static SpoorPlan plan(SpoorDevice *device, const SpoorInput *input)
{
    const Phone *phone = phone_of(device);
    const SpoorAdbWay *way = spoor_adb_way_for(&(SpoorAct){.handset = phone->handset, .input = input});
    switch (way->doer) {
    case SPOOR_DOER_DRIVER:
        return plan_gesture(spoor_drivers_current(phone->drivers), input);
    case SPOOR_DOER_PERSON:
        return (SpoorPlan){SPOOR_MEANS_PERSON, way->how};
    case SPOOR_DOER_NOBODY:
        return (SpoorPlan){SPOOR_MEANS_NONE, way->how};
    default:
        return (SpoorPlan){SPOOR_MEANS_DEVICE, way->how};
    }
}

static bool perform(SpoorDevice *device, const SpoorInput *input, SpoorScreen **after, GCancellable *cancel,
                    GError **error)
{
    Phone *phone = phone_of(device);
    SpoorAct act = {
        .handset = phone->handset, .package = phone->about.package, .input = input, .cancel = cancel};
    const SpoorAdbWay *way = spoor_adb_way_for(&act);
    spoor_focus_mark_stale(phone->focus);
    if (way->doer == SPOOR_DOER_STOPPER)
        return spoor_app_stop(&phone->app, cancel, error);
    spoor_focus_forget_app_if_away(phone->focus);
    switch (way->doer) {
    case SPOOR_DOER_LAUNCHER:
        return spoor_app_launch(&phone->app, cancel, error);
    case SPOOR_DOER_DRIVER:
        return spoor_display_inject(phone->display, input, after, cancel, error);
    case SPOOR_DOER_DISPLAY:
        return spoor_display_rotate(phone->display, spoor_rotation_turns(input->arguments[0]), cancel, error);
    case SPOOR_DOER_CONSOLE:
        return spoor_emulator_perform(phone->emulator, &act, error);
    default:
        return way->handler(&act, error);
    }
}

static bool clear_data(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    return spoor_app_clear_data(&phone_of(device)->app, cancel, error);
}

static bool hide_keyboard(SpoorDevice *device, bool *was_shown, GCancellable *cancel, GError **error)
{
    return spoor_display_hide_keyboard(phone_of(device)->display, was_shown, cancel, error);
}

static bool resume(Phone *phone, GCancellable *cancel, GError **error)
{
    if (!spoor_handset_await_boot(phone->handset, cancel, error))
        return false;
    spoor_focus_mark_stale(phone->focus);
    spoor_log_watch_resume(phone->log, cancel);
    bool resumed = spoor_drivers_resume(phone->drivers, cancel, error);
    note_driver(phone);
    return resumed;
}

static bool reconnect(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    Phone *phone = phone_of(device);
    gint64 deadline = spoor_deadline(RECONNECT_MS);
    for (;;) {
        g_autoptr(GError) cause = NULL;
        bool attached = spoor_adb_client_recover(phone->handset->client, cancel, &cause);
        if (attached && resume(phone, cancel, &cause))
            return true;
        if (attached && spoor_error_is(cause, SPOOR_ERROR_DEVICE))
            return spoor_fail(error, SPOOR_ERROR_DEVICE, "%s", cause->message);
        if (!spoor_pause(RETRY_MS, cancel, error))
            return false;
        if (g_get_monotonic_time() > deadline)
            return spoor_fail(error, SPOOR_ERROR_DEVICE,
                              "%s did not come back (%s); check it with 'spoor doctor'", device->info.serial,
                              cause->message);
    }
}

static GPtrArray *take_failures(SpoorDevice *device, bool thorough, GCancellable *cancel)
{
    Phone *phone = phone_of(device);
    GPtrArray *failures =
        spoor_log_watch_take_failures(phone->log, thorough, spoor_focus_app_activity(phone->focus), cancel);
    if (thorough)
        spoor_focus_forget_app_if_away(phone->focus);
    return failures;
}

static int take_freeze(SpoorDevice *device)
{
    SpoorAdbDriver *driver = spoor_drivers_current(phone_of(device)->drivers);
    int frozen_ms = driver->frozen_ms;
    driver->frozen_ms = 0;
    return frozen_ms;
}

static GPtrArray *take_log(SpoorDevice *device)
{
    return spoor_log_watch_take_lines(phone_of(device)->log);
}

static bool watch_touches(SpoorDevice *device, bool watch, GCancellable *cancel, GError **error)
{
    Phone *phone = phone_of(device);
    if (!watch)
        g_clear_pointer(&phone->touches, spoor_touch_watch_stop);
    else if (phone->touches == NULL)
        phone->touches = spoor_touch_watch_start(phone->handset->client, cancel, error);
    return !watch || phone->touches != NULL;
}

static GArray *take_touches(SpoorDevice *device)
{
    Phone *phone = phone_of(device);
    const SpoorScreen *screen = spoor_display_last_screen(phone->display);
    if (phone->touches == NULL || screen == NULL)
        return g_array_new(false, false, sizeof(SpoorTouch));
    return spoor_touch_watch_take(phone->touches, screen);
}

static GBytes *screenshot(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    return spoor_evidence_screenshot(phone_of(device)->handset, cancel, error);
}

static bool start_video(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    Phone *phone = phone_of(device);
    g_clear_pointer(&phone->video, spoor_video_free);
    phone->video = spoor_video_start(phone->handset, cancel, error);
    return phone->video != NULL;
}

static GBytes *finish_video(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    Phone *phone = phone_of(device);
    if (phone->video == NULL)
        return spoor_fail_null(error, SPOOR_ERROR_UNSUPPORTED, "no screen recording is under way");
    GBytes *file = spoor_video_finish(phone->video, cancel, error);
    g_clear_pointer(&phone->video, spoor_video_free);
    return file;
}

static GBytes *read_file(SpoorDevice *device, const char *path, gsize offset, SpoorFileFacts *facts,
                         GCancellable *cancel, GError **error)
{
    Phone *phone = phone_of(device);
    return spoor_evidence_read_file(phone->handset, phone->about.package, path, offset, facts, cancel, error);
}

static GBytes *dump_coverage(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    Phone *phone = phone_of(device);
    return spoor_jacoco_dump(phone->handset, phone->about.package, phone->coverage_source, cancel, error);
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
static void restore(Phone *phone)
{
    g_autoptr(GError) error = NULL;
    bool server_gone = phone->drivers == NULL || spoor_drivers_close(phone->drivers, &error);
    if (!server_gone || !spoor_journal_undo(phone->handset->journal, NULL, &error))
        g_warning("could not restore %s (%s); spoor or 'spoor doctor' will do so when it next starts",
                  phone->device.info.serial, error->message);
}

static void close_phone(SpoorDevice *device)
{
    Phone *phone = phone_of(device);
    g_clear_pointer(&phone->touches, spoor_touch_watch_stop);
    g_clear_pointer(&phone->video, spoor_video_free);
    g_clear_pointer(&phone->display, spoor_display_free);
    g_clear_pointer(&phone->log, spoor_log_watch_stop);
    if (phone->handset->journal != NULL)
        restore(phone);
    g_clear_pointer(&phone->focus, spoor_focus_free);
    spoor_emulator_free(phone->emulator);
    spoor_handset_free(phone->handset);
    spoor_app_clear(&phone->about);
    g_free(phone->coverage_source);
    g_free(phone);
}

static const SpoorDeviceOps phone_ops = {
    .list_apps = list_apps,
    .pull_app = pull_app,
    .install = install,
    .uninstall = uninstall,
    .open_app = open_app,
    .capture = capture,
    .plan = plan,
    .perform = perform,
    .clear_data = clear_data,
    .take_failures = take_failures,
    .take_log = take_log,
    .now_ms = now_ms,
    .sleep = sleep_ms,
    .close = close_phone,
    .hide_keyboard = hide_keyboard,
    .take_freeze = take_freeze,
    .reconnect = reconnect,
    .watch_touches = watch_touches,
    .take_touches = take_touches,
    .screenshot = screenshot,
    .start_video = start_video,
    .finish_video = finish_video,
    .read_file = read_file,
    .dump_coverage = dump_coverage,
};

const char *spoor_adb_wanted_serial(const SpoorAdbOptions *options)
{
    bool given = options->serial != NULL && *options->serial != '\0';
    const char *serial = given ? options->serial : g_getenv("ANDROID_SERIAL");
    return serial != NULL && *serial != '\0' ? serial : NULL;
}

SpoorDevice *spoor_adb_open(const SpoorAdbOptions *options, GCancellable *cancel, GError **error)
{
    if (!spoor_coverage_source_check(options->coverage_source, error))
        return NULL;
    SpoorHandset *handset = spoor_handset_open(spoor_adb_wanted_serial(options), cancel, error);
    if (handset == NULL)
        return NULL;
    SpoorDeviceInfo info = {.serial = handset->client->serial,
                            .model = handset->model,
                            .driver = "stock",
                            .api = handset->api,
                            .physical = handset->physical,
                            .changes_unprompted = true};
    Phone *phone = g_new(Phone, 1);
    *phone = (Phone){.device = {.ops = &phone_ops, .info = info},
                     .options = {.driver = options->driver, .pin = options->pin, .tunings = options->tunings},
                     .coverage_source = g_strdup(options->coverage_source),
                     .handset = handset,
                     .emulator = spoor_emulator_new()};
    return &phone->device;
}
