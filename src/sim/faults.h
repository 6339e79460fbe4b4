/* The five reasons why a blind replay fails, brought about on purpose. One seed gives one run of them. */
#pragma once

#include "sim/scene.h"
#include "sim/sim.h"

typedef struct {
    double rates[SPOOR_FAULT_COUNT];
    GRand *random;
    guint32 row_order; /* 0 leaves rows where they are */
    const char *activity;
    guint64 window;
    gint64 loaded_ms, slide_start_ms, slide_end_ms;
    GArray *records; /* of SpoorFaultRecord */
    int inputs;      /* since the records were last taken */
} SpoorSimFaults;

/* Takes the options that concern faults out of `options`. The faults need clearing even after a failure. */
bool spoor_sim_faults_init(SpoorSimFaults *faults, GHashTable *options, GError **error);
void spoor_sim_faults_clear(SpoorSimFaults *faults);

/* Whether DROP or AMBIGUOUS strikes the current input. */
bool spoor_sim_faults_strike(SpoorSimFaults *faults, SpoorFault fault);

/* Notes that the fault changed what the current input did. */
void spoor_sim_faults_record(SpoorSimFaults *faults, SpoorFault fault);

void spoor_sim_faults_on_start(SpoorSimFaults *faults);

/* Tells of each scene of the app, so that a new window can load late and slide in. */
void spoor_sim_faults_on_scene(SpoorSimFaults *faults, const SpoorSimScene *scene, gint64 now_ms);

/* Whether a screen at `now_ms` may look different a moment later. */
bool spoor_sim_faults_in_motion(const SpoorSimFaults *faults, gint64 now_ms);

/* The scene's views as the faults show them now; they borrow from the scene, and the caller unrefs the array.
 * Each fault that makes a touch at `touch` (nullable) reach another view is recorded. */
GArray *spoor_sim_faults_disturb(SpoorSimFaults *faults, const SpoorSimScene *scene, gint64 now_ms,
                                 const SpoorPoint *touch);
