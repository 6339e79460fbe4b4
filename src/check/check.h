/* The checks that look for findings. A new kind of finding is a file in this folder and a row in
 * `spoor_checks`. They run on the session's thread, and may block as the device does. */
#pragma once

#include "device/device.h"
#include "path/step.h"

/* What there is to look at. Borrows all. */
typedef struct {
    SpoorDevice *device;
    GCancellable *cancel;  /* nullable */
    const char *package;   /* of the app under test */
    const SpoorStep *step; /* the one that has just been taken; NULL between steps */
    const SpoorScreen
        *screen;   /* what the app shows now; NULL if that is unknown, or another app is in front */
    bool thorough; /* the app seems to have gone, or the run ends: a round trip is worth it */
} SpoorInspection;

typedef struct {
    const char *name;
    /* Adds what it finds to `findings`, which owns its SpoorFinding items. */
    void (*inspect)(const SpoorInspection *inspection, GPtrArray *findings);
    bool fatal; /* its findings fail the step, and the app is stopped */
} SpoorCheck;

/* Ends in a row without a name. */
extern const SpoorCheck spoor_checks[];

/* Of SpoorFinding, owned: what the rows of `checks` find, the fatal ones first. */
GPtrArray *spoor_checks_run(const SpoorCheck *checks, const SpoorInspection *inspection);

/* A finding on the inspected screen. `cause` is what tells this bug from others of its kind, such as a
 * widget's id; it must be alike across runs and builds, since the signature is made from it. */
SpoorFinding *spoor_check_finding(const SpoorInspection *inspection, const char *kind, const char *title,
                                  const char *cause);

void spoor_check_crashes(const SpoorInspection *inspection, GPtrArray *findings);
