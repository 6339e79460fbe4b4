/* The built-in phone as a SpoorDevice. */
#include "sim/sim.h"

#include "base/error.h"
#include "base/file.h"
#include "device/device_ops.h"
#include "screen/activity.h"
#include "sim/phone.h"

#define SERIAL_PREFIX "sim:"

/* What each call costs on the virtual clock: about what it takes through the UiAutomator2 server. */
enum {
    INPUT_MS = 130,
    LONG_TAP_MS = 700,
    CAPTURE_MS = 150,
    LAUNCH_MS = 900,
    CLEAR_MS = 500,
};

typedef struct {
    SpoorDevice device;
    SpoorSimPhone phone;
    char *serial;
    SpoorSimTally tally;
    bool watching;
    GArray *touches;
} Sim;

static SpoorSimPhone *phone_of(SpoorDevice *device)
{
    return &((Sim *)device)->phone;
}

static char **list_apps(SpoorDevice *device, G_GNUC_UNUSED GCancellable *cancel, G_GNUC_UNUSED GError **error)
{
    char *packages[] = {phone_of(device)->app->about.package, NULL};
    return g_strdupv(packages);
}

static const SpoorApp *open_app(SpoorDevice *device, const char *package, const char *launcher,
                                G_GNUC_UNUSED GCancellable *cancel, GError **error)
{
    const SpoorApp *app = &phone_of(device)->app->about;
    if (!g_str_equal(package, app->package))
        return spoor_fail_null(error, SPOOR_ERROR_INPUT, "%s is not installed on %s, whose only app is %s",
                               package, device->info.serial, app->package);
    if (launcher != NULL && !spoor_activity_matches(launcher, app->launcher))
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "the built-in phone starts %s only at %s; leave the launcher out", package,
                               app->launcher);
    return app;
}

static bool pass_time(SpoorDevice *device, gint64 ms, GCancellable *cancel, GError **error)
{
    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return false;
    spoor_sim_phone_pass(phone_of(device), MAX(ms, 0));
    return true;
}

static SpoorScreen *capture(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    SpoorSimSystem *system = &phone_of(device)->system;
    int frozen_ms = system->frozen_ms;
    system->frozen_ms = 0;
    system->held_up_ms = MAX(system->held_up_ms, frozen_ms);
    if (!pass_time(device, CAPTURE_MS + (gint64)frozen_ms, cancel, error))
        return NULL;
    return spoor_sim_phone_screen(phone_of(device), error);
}

static SpoorPlan plan(G_GNUC_UNUSED SpoorDevice *device, const SpoorInput *input)
{
    if (input->verb == SPOOR_VERB_MANUAL)
        return (SpoorPlan){SPOOR_MEANS_PERSON, "by asking you"};
    if (input->verb == SPOOR_VERB_QR && (input->switches & SPOOR_SWITCH_IMAGE) != 0)
        return (SpoorPlan){SPOOR_MEANS_NONE,
                           "the built-in phone cannot read a picture; give the code's text"};
    if (!spoor_sim_phone_handles(input->verb))
        return (SpoorPlan){SPOOR_MEANS_NONE, SPOOR_NO_HANDLER};
    return (SpoorPlan){SPOOR_MEANS_DEVICE, "simulated by the built-in phone"};
}

static int cost_of(const SpoorInput *input)
{
    switch (input->verb) {
    case SPOOR_VERB_LAUNCH:
        return LAUNCH_MS;
    case SPOOR_VERB_LONG_TAP:
        return LONG_TAP_MS;
    case SPOOR_VERB_SWIPE:
        return MAX(INPUT_MS, input->duration_ms);
    default:
        return INPUT_MS;
    }
}

static bool perform(SpoorDevice *device, const SpoorInput *input, G_GNUC_UNUSED SpoorScreen **after,
                    GCancellable *cancel, GError **error)
{
    Sim *sim = (Sim *)device;
    if (!pass_time(device, cost_of(input), cancel, error))
        return false;
    if (!spoor_sim_phone_deliver(&sim->phone, input, true))
        return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "no activity of %s takes that %s",
                          sim->phone.app->about.package, spoor_verb_spec(input->verb)->name);
    if (input->verb == SPOOR_VERB_LAUNCH) {
        sim->tally.launches++;
    } else if (input->verb != SPOOR_VERB_STOP) {
        sim->tally.inputs++;
        sim->phone.faults.inputs++;
    }
    return true;
}

static bool clear_data(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    if (!pass_time(device, CLEAR_MS, cancel, error))
        return false;
    spoor_sim_phone_clear_data(phone_of(device));
    return true;
}

static GPtrArray *take_failures(SpoorDevice *device, G_GNUC_UNUSED bool thorough,
                                G_GNUC_UNUSED GCancellable *cancel)
{
    SpoorSimSystem *system = &phone_of(device)->system;
    GPtrArray *failures = system->failures;
    system->failures = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_free);
    return failures;
}

static int take_freeze(SpoorDevice *device)
{
    SpoorSimSystem *system = &phone_of(device)->system;
    int ms = system->held_up_ms;
    system->held_up_ms = 0;
    return ms;
}

static GPtrArray *take_log(SpoorDevice *device)
{
    GQueue *log = &phone_of(device)->system.log;
    GPtrArray *lines = g_ptr_array_new_full(log->length, g_free);
    while (!g_queue_is_empty(log))
        g_ptr_array_add(lines, g_queue_pop_head(log));
    return lines;
}

static gint64 now_ms(SpoorDevice *device)
{
    return phone_of(device)->system.now_ms;
}

static bool watch_touches(SpoorDevice *device, bool watch, G_GNUC_UNUSED GCancellable *cancel,
                          G_GNUC_UNUSED GError **error)
{
    ((Sim *)device)->watching = watch;
    return true;
}

static GArray *take_touches(SpoorDevice *device)
{
    Sim *sim = (Sim *)device;
    GArray *touches = g_array_copy(sim->touches);
    g_array_set_size(sim->touches, 0);
    return touches;
}

static GBytes *read_file(SpoorDevice *device, const char *path, gsize offset, SpoorFileFacts *facts,
                         G_GNUC_UNUSED GCancellable *cancel, G_GNUC_UNUSED GError **error)
{
    const SpoorSimSystem *system = &phone_of(device)->system;
    gsize size = g_str_equal(path, SPOOR_SIM_HANDLER_LOG) ? spoor_sim_system_handlers_written(system) : 0;
    *facts = (SpoorFileFacts){.size = size, .time_of_day_ms = spoor_sim_system_time_of_day(system)};
    return g_bytes_new(system->handler_log->str + MIN(offset, size), size - MIN(offset, size));
}

static void close_sim(SpoorDevice *device)
{
    Sim *sim = (Sim *)device;
    spoor_sim_phone_clear(&sim->phone);
    g_array_unref(sim->touches);
    g_free(sim->serial);
    g_free(sim);
}

static const SpoorDeviceOps sim_ops = {
    .list_apps = list_apps,
    .open_app = open_app,
    .capture = capture,
    .plan = plan,
    .perform = perform,
    .clear_data = clear_data,
    .take_failures = take_failures,
    .take_freeze = take_freeze,
    .take_log = take_log,
    .now_ms = now_ms,
    .sleep = pass_time,
    .close = close_sim,
    .watch_touches = watch_touches,
    .take_touches = take_touches,
    .read_file = read_file,
};

/* Cuts each ",NAME=VALUE" off the end of `spec`. What comes before them may itself hold commas. */
static GHashTable *cut_options(char *spec)
{
    GHashTable *options = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    char *comma = NULL;
    while (!g_file_test(spec, G_FILE_TEST_EXISTS) && (comma = strrchr(spec, ',')) != NULL) {
        char *equals = strchr(comma, '=');
        if (equals == NULL)
            break;
        *comma = *equals = '\0';
        g_hash_table_insert(options, g_ascii_strdown(g_strstrip(comma + 1), -1),
                            g_strdup(g_strstrip(equals + 1)));
    }
    return options;
}

static SpoorSimApp *open_source(SpoorSimSystem *system, const char *source, GHashTable *options,
                                GError **error)
{
    if (g_file_test(source, G_FILE_TEST_IS_DIR)) {
        if (g_hash_table_size(options) == 0)
            return spoor_sim_recording_open(system, source, error);
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "a recording takes no options but faults, their rates, seed and apk");
    }
    if (source[0] == '\0') {
        g_autofree char *messenger = spoor_example_path("messenger.xml", error);
        return messenger != NULL ? spoor_sim_model_open(system, messenger, options, error) : NULL;
    }
    g_autofree char *name = g_strconcat(source, g_str_has_suffix(source, ".xml") ? "" : ".xml", NULL);
    bool may_be_example = !g_file_test(source, G_FILE_TEST_EXISTS) && strchr(source, '/') == NULL;
    g_autofree char *example = may_be_example ? spoor_example_path(name, NULL) : NULL;
    return spoor_sim_model_open(system, example != NULL ? example : source, options, error);
}

const char *spoor_sim_spec(const char *serial)
{
    return serial != NULL && g_str_has_prefix(serial, SERIAL_PREFIX) ? serial + strlen(SERIAL_PREFIX) : NULL;
}

SpoorDevice *spoor_sim_open(const char *spec, GError **error)
{
    g_autofree char *source = g_strdup(spec);
    g_autoptr(GHashTable) options = cut_options(source);

    Sim *sim = g_new0(Sim, 1);
    sim->serial = g_strconcat(SERIAL_PREFIX, spec, NULL);
    sim->touches = g_array_new(FALSE, FALSE, sizeof(SpoorTouch));
    sim->device.ops = &sim_ops;
    sim->device.info = (SpoorDeviceInfo){
        .serial = sim->serial, .model = "Built-in phone", .driver = "built-in", .api = 33, .sealed = true};
    SpoorSimPhone *phone = &sim->phone;
    spoor_sim_phone_init(phone);
    g_autofree char *apk = g_strdup(g_hash_table_lookup(options, "apk"));
    g_hash_table_remove(options, "apk");
    if (spoor_sim_faults_init(&phone->faults, options, error))
        phone->app = open_source(&phone->system, source, options, error);
    if (phone->app != NULL && apk != NULL)
        phone->app->about.apk = spoor_apk_read((const char *[]){apk, NULL}, error);
    if (phone->app == NULL || (apk != NULL && phone->app->about.apk == NULL)) {
        close_sim(&sim->device);
        return NULL;
    }
    spoor_sim_faults_on_start(&phone->faults);
    spoor_sim_phone_pass(phone, 0);
    return &sim->device;
}

GArray *spoor_sim_take_faults(SpoorDevice *device)
{
    SpoorSimFaults *faults = &phone_of(device)->faults;
    GArray *records = g_array_copy(faults->records);
    g_array_set_size(faults->records, 0);
    faults->inputs = 0;
    return records;
}

SpoorSimTally spoor_sim_tally(SpoorDevice *device)
{
    Sim *sim = (Sim *)device;
    sim->tally.activities = (int)g_hash_table_size(sim->phone.activities_reached);
    sim->tally.layouts = sim->phone.app->layouts_reached;
    return sim->tally;
}

void spoor_sim_touch_by_hand(SpoorDevice *device, const SpoorInput *input)
{
    Sim *sim = (Sim *)device;
    spoor_sim_phone_pass(&sim->phone, cost_of(input));
    spoor_sim_phone_deliver(&sim->phone, input, false);
    if (sim->watching && input->verb != SPOOR_VERB_TYPE) {
        SpoorTouch touch = {.verb = input->verb,
                            .from = input->from,
                            .to = input->to,
                            .key_code = input->key_code,
                            .time_ms = now_ms(device)};
        g_array_append_val(sim->touches, touch);
    }
}
