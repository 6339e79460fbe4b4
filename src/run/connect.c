#include "run/connect.h"

#include <string.h>

#include "sim/sim.h"

#define BUILT_IN "sim:"

SpoorDevice *spoor_connect(const SpoorOptions *options, GCancellable *cancel, GError **error)
{
    const char *serial = options->device.serial != NULL ? options->device.serial : g_getenv("ANDROID_SERIAL");
    if (serial != NULL && g_str_has_prefix(serial, BUILT_IN))
        return spoor_sim_open(serial + strlen(BUILT_IN), error);
    return spoor_adb_open(&options->device, cancel, error);
}
