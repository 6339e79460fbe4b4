#include "tui/dialogs/connect.h"

#include <string.h>

#include "base/error.h"
#include "run/session.h"
#include "tui/dialogs/menu.h"
#include "tui/shell/live.h"
#include "tui/shell/view.h"

#define BUILT_IN_PHONE "sim:"

typedef struct {
    const SpoorOptions *given; /* by the tester's command line */
    SpoorOptions options;      /* the same, with what was picked */
    GStringChunk *picked;
} Connection;

static void init(Connection *connection)
{
    connection->picked = g_string_chunk_new(128);
}

static void clear(Connection *connection)
{
    g_string_chunk_free(connection->picked);
}

SPOOR_UI_STATE(Connection, connection_of, init, clear)

static void explain_trouble(SpoorUi *ui);

static void browse(SpoorUi *ui)
{
    spoor_view_open(ui, "Paths");
}

static void look_up(SpoorUi *ui, const char *what, GTaskThreadFunc job, GAsyncReadyCallback done)
{
    g_autoptr(GTask) task = g_task_new(NULL, spoor_live_begin_look_up(ui, what), done, ui);
    g_task_set_task_data(task, &connection_of(ui)->options, NULL);
    g_task_run_in_thread(task, job);
}

/* What the look-up found, or NULL once its failure has been dealt with. */
static void *finish_look_up(SpoorUi *ui, GAsyncResult *result)
{
    g_autoptr(GError) error = NULL;
    void *found = g_task_propagate_pointer(G_TASK(result), &error);
    spoor_live_end_look_up(ui);
    spoor_dialog_close_all(ui);
    if (found == NULL && !spoor_error_is_cancelled(error)) {
        spoor_live_set_trouble(ui, g_steal_pointer(&error));
        explain_trouble(ui);
    }
    return found;
}

static void use_app(SpoorUi *ui, const char *package, G_GNUC_UNUSED const char *context)
{
    Connection *connection = connection_of(ui);
    connection->options.package = g_string_chunk_insert_const(connection->picked, package);
    spoor_live_set_package(ui, connection->options.package);
    spoor_view_open(ui, "Explore");
    spoor_live_start(ui, &connection->options, explain_trouble);
}

static void list_apps(GTask *task, G_GNUC_UNUSED void *source, void *options, GCancellable *cancel)
{
    GError *error = NULL;
    SpoorDevice *device = spoor_connect(options, cancel, &error);
    char **apps = device != NULL ? spoor_device_list_apps(device, cancel, &error) : NULL;
    g_clear_pointer(&device, spoor_device_close);
    if (apps != NULL && apps[0] == NULL) {
        g_clear_pointer(&apps, g_strfreev);
        spoor_fail(&error, SPOOR_ERROR_DEVICE,
                   "the device has no app to test; install one with 'adb install'");
    }
    if (apps != NULL)
        g_task_return_pointer(task, apps, (GDestroyNotify)g_strfreev);
    else
        g_task_return_error(task, error);
}

static void on_apps(G_GNUC_UNUSED GObject *source, GAsyncResult *result, void *data)
{
    SpoorUi *ui = data;
    g_auto(GStrv) apps = finish_look_up(ui, result);
    if (apps == NULL)
        return;
    /* Even a single app is offered, not started, since a launch is an act on someone's phone. */
    SpoorMenu *menu = spoor_menu_open(
        ui, &(SpoorUiRequest){.title = "Choose an app", .reply = use_app, .cancelled = browse});
    for (char **app = apps; *app != NULL; app++)
        spoor_menu_add_text(menu, *app, *app);
}

static void use_device(SpoorUi *ui, const char *serial, G_GNUC_UNUSED const char *context)
{
    Connection *connection = connection_of(ui);
    connection->options.device.serial = g_string_chunk_insert_const(connection->picked, serial);
    if (connection->options.package != NULL)
        use_app(ui, connection->options.package, NULL);
    else
        look_up(ui, "Listing the apps", list_apps, on_apps);
}

static void list_devices(GTask *task, G_GNUC_UNUSED void *source, G_GNUC_UNUSED void *options,
                         GCancellable *cancel)
{
    GError *error = NULL;
    GPtrArray *devices = spoor_adb_list_devices(cancel, &error);
    if (devices != NULL && devices->len == 0) {
        g_clear_pointer(&devices, g_ptr_array_unref);
        spoor_fail(&error, SPOOR_ERROR_DEVICE,
                   "no device is attached; plug in a phone with USB debugging on, or start an emulator");
    }
    if (devices != NULL)
        g_task_return_pointer(task, devices, (GDestroyNotify)g_ptr_array_unref);
    else
        g_task_return_error(task, error);
}

static void on_devices(G_GNUC_UNUSED GObject *source, GAsyncResult *result, void *data)
{
    SpoorUi *ui = data;
    g_autoptr(GPtrArray) devices = finish_look_up(ui, result);
    if (devices == NULL)
        return;
    if (devices->len == 1) {
        use_device(ui, ((SpoorAttachedDevice *)devices->pdata[0])->serial, NULL);
        return;
    }
    SpoorMenu *menu = spoor_menu_open(
        ui, &(SpoorUiRequest){.title = "Choose a device", .reply = use_device, .cancelled = browse});
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < devices->len; i++) {
        const SpoorAttachedDevice *device = devices->pdata[i];
        bool ready = spoor_adb_state_cure(device->state) == NULL;
        spoor_line_add_cell(line, SPOOR_STYLE_STRONG, 24, device->serial);
        spoor_line_add_cell(line, ready ? SPOOR_STYLE_GOOD : SPOOR_STYLE_BAD, 14,
                            ready ? "ready" : device->state);
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s", device->model != NULL ? device->model : "");
        spoor_menu_add(menu, device->serial, line, NULL);
    }
}

static void forget_attempt(SpoorUi *ui)
{
    Connection *connection = connection_of(ui);
    connection->options = *connection->given;
    spoor_live_set_package(ui, connection->given->package);
    spoor_live_set_trouble(ui, NULL);
}

void spoor_connect_again(SpoorUi *ui)
{
    forget_attempt(ui);
    const char *serial = spoor_adb_wanted_serial(&connection_of(ui)->given->device);
    if (serial != NULL)
        use_device(ui, serial, NULL);
    else
        look_up(ui, "Looking for devices", list_devices, on_devices);
}

void spoor_connect_start(SpoorUi *ui, const SpoorOptions *options)
{
    connection_of(ui)->given = options;
    spoor_connect_again(ui);
}

static void go_on(SpoorUi *ui, const char *choice, G_GNUC_UNUSED const char *context)
{
    if (strcmp(choice, "retry") == 0) {
        spoor_connect_again(ui);
    } else if (strcmp(choice, BUILT_IN_PHONE) == 0) {
        forget_attempt(ui);
        use_device(ui, BUILT_IN_PHONE, NULL);
    } else if (strcmp(choice, "browse") == 0) {
        browse(ui);
    } else {
        spoor_ui_quit(ui);
    }
}

/* Shows why there is no device, and offers to try again, to browse the library or to quit. */
static void explain_trouble(SpoorUi *ui)
{
    const SpoorOptions *given = connection_of(ui)->given;
    spoor_dialog_close_all(ui);
    SpoorMenu *menu = spoor_menu_open(
        ui, &(SpoorUiRequest){.title = spoor_live_run(ui)->id != 0 ? "The run has stopped" : "Cannot start",
                              .text = spoor_live_trouble(ui)->message,
                              .reply = go_on,
                              .cancelled = browse});
    spoor_menu_add_text(menu, "retry", "Try again");
    spoor_menu_add_text(menu, "browse", "Browse the library without a device");
    if (given->package == NULL && given->device.serial == NULL)
        spoor_menu_add_text(menu, BUILT_IN_PHONE, "Use the built-in phone");
    spoor_menu_add_text(menu, "quit", "Quit");
}
