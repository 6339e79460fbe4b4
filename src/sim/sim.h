/* The built-in phone: an app model or a DroidBot recording, in process, on a virtual clock. */
#pragma once

#include "device/device.h"

/* Where spoor_device_read_file() finds the app's handler log, in InstrumentDroid's format. */
#define SPOOR_SIM_HANDLER_LOG "/sdcard/handlers.log"

/* What follows "sim:" in `serial` (nullable); NULL if that does not name the built-in phone. */
const char *spoor_sim_spec(const char *serial);

/* `spec` is what follows "sim:" in a serial: a model file, a recording's folder or the name of a shipped
 * example ("" is the messenger), then any of ",faults=all", ",drop=0.05", ",seed=3" and the model's own
 * options, such as ",build=2". Blocks while it loads. */
SpoorDevice *spoor_sim_open(const char *spec, GError **error);

typedef enum {
    SPOOR_FAULT_DROP,      /* an event vanishes */
    SPOOR_FAULT_AMBIGUOUS, /* a tap arrives as a long press */
    SPOOR_FAULT_LOAD,      /* a list's data comes late */
    SPOOR_FAULT_ANIMATE,   /* a new screen slides in */
    SPOOR_FAULT_SHUFFLE,   /* rows change places after a launch */
    SPOOR_FAULT_COUNT,
} SpoorFault;

/* A fault that changed what an input did: without it, the input would have reached another widget or
 * handler. */
typedef struct {
    SpoorFault fault;
    int input; /* counts the inputs since the last call, from 0, leaving out LAUNCH and STOP */
} SpoorFaultRecord;

/* What the phone itself has counted since it was opened. */
typedef struct {
    int inputs; /* leaving out LAUNCH and STOP */
    int launches;
    int activities; /* distinct ones of the app */
    int layouts;    /* distinct recorded layouts of the app; 0 for a model */
} SpoorSimTally;

/* The rest is the ground truth, for tests and benchmarks only. `device` must come from spoor_sim_open(). */

/* An array of SpoorFaultRecord since the last call, which the caller unrefs. */
GArray *spoor_sim_take_faults(SpoorDevice *device);

SpoorSimTally spoor_sim_tally(SpoorDevice *device);

/* Acts as a tester's finger on the phone: no fault applies, and a watch for touches sees it. TYPE stands for
 * the on-screen keyboard, and leaves no touch. */
void spoor_sim_touch_by_hand(SpoorDevice *device, const SpoorInput *input);
