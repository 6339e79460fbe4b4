#include "adb/drivers.h"

struct SpoorDrivers {
    SpoorDriver wanted;
    SpoorServer *server;
    SpoorAdbDriver *stock, *through_server;
    bool server_runs;
    char *why_stock;
};

SpoorDrivers *spoor_drivers_new(const SpoorHandset *handset, SpoorFocus *focus, SpoorLogWatch *log,
                                const SpoorAdbOptions *options)
{
    SpoorDrivers *drivers = g_new0(SpoorDrivers, 1);
    drivers->wanted = options->driver;
    drivers->server = spoor_server_new(handset, options);
    drivers->stock = spoor_stock_driver_new(handset, focus, log);
    drivers->through_server = spoor_server_driver_new(drivers->server, focus, drivers->stock);
    return drivers;
}

/* Goes on with the stock driver, unless the tester asked for the server. */
static bool fall_back(SpoorDrivers *drivers, const GError *cause, GError **error)
{
    if (!spoor_error_is(cause, SPOOR_ERROR_UNSUPPORTED))
        return spoor_fail_with(error, cause);
    if (drivers->wanted == SPOOR_DRIVER_SERVER)
        return spoor_fail(error, SPOOR_ERROR_DEVICE, "%s; --driver stock needs no server", cause->message);
    drivers->server_runs = false;
    drivers->why_stock = g_strdup(cause->message);
    g_message("using the slower stock driver, because %s", cause->message);
    return true;
}

bool spoor_drivers_start(SpoorDrivers *drivers, GCancellable *cancel, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (drivers->wanted == SPOOR_DRIVER_STOCK)
        return true;
    if (!spoor_server_start(drivers->server, cancel, &cause))
        return fall_back(drivers, cause, error);
    drivers->server_runs = true;
    if (spoor_server_is_exposed(drivers->server))
        g_message("until spoor ends, the UiAutomator2 server takes commands without authentication from any "
                  "machine that can reach the device");
    return true;
}

bool spoor_drivers_resume(SpoorDrivers *drivers, GCancellable *cancel, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (!drivers->server_runs || spoor_server_revive(drivers->server, cancel, &cause))
        return true;
    return fall_back(drivers, cause, error);
}

SpoorAdbDriver *spoor_drivers_current(const SpoorDrivers *drivers)
{
    return drivers->server_runs ? drivers->through_server : drivers->stock;
}

SpoorAdbDriver *spoor_drivers_stock(const SpoorDrivers *drivers)
{
    return drivers->stock;
}

const char *spoor_drivers_why_stock(const SpoorDrivers *drivers)
{
    return drivers->why_stock;
}

bool spoor_drivers_close(SpoorDrivers *drivers, GError **error)
{
    bool stopped = spoor_server_stop(drivers->server, NULL, error);
    drivers->through_server->free(drivers->through_server);
    drivers->stock->free(drivers->stock);
    spoor_server_free(drivers->server);
    g_free(drivers->why_stock);
    g_free(drivers);
    return stopped;
}
