/* The built-in phone: an app model or a DroidBot recording, in process, on a virtual clock. */
#pragma once

#include "device/device.h"

/* `spec` is what follows "sim:" in a serial: a model file, a recording's folder or the name of a shipped
 * example
 * ("" is the messenger), then any of ",faults=all", ",drop=0.05", ",seed=3" and so on. Blocks while it loads.
 */
SpoorDevice *spoor_sim_open(const char *spec, GError **error);

typedef enum {
    SPOOR_FAULT_DROP,      /* an event vanishes */
    SPOOR_FAULT_AMBIGUOUS, /* a tap arrives as a long press */
    SPOOR_FAULT_LOAD,      /* a list's data comes late */
    SPOOR_FAULT_ANIMATE,   /* a new screen slides in */
    SPOOR_FAULT_SHUFFLE,   /* rows change places after a launch */
} SpoorFault;

/* A fault that changed what an input did. */
typedef struct {
    SpoorFault fault;
    int input; /* counts the inputs since the last call, from 0, leaving out LAUNCH and STOP */
} SpoorFaultRecord;

/* The ground truth, for tests and benchmarks only: an array of SpoorFaultRecord since the last call. */
GArray *spoor_sim_take_faults(SpoorDevice *device);
