#include "run/connect.h"

#include "sim/sim.h"

SpoorDevice *spoor_connect(const SpoorOptions *options, GCancellable *cancel, GError **error)
{
    const char *spec = spoor_sim_spec(spoor_adb_wanted_serial(&options->device));
    return spec != NULL ? spoor_sim_open(spec, error) : spoor_adb_open(&options->device, cancel, error);
}
