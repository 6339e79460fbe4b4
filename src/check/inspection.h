/* What a check is given, and how it tells what it has found. */
#pragma once

#include "check/watch.h"
#include "device/device.h"

/* What there is to look at. Borrows all. */
typedef struct {
    SpoorDevice *device;  /* NULL for a saved dump */
    GCancellable *cancel; /* nullable */
    SpoorWatch *watch;
    const char *package;   /* of the app under test */
    const SpoorStep *step; /* the one that has just been taken; NULL between steps */
    /* What the app shows now; NULL if that is unknown, or another app is in front. */
    const SpoorScreen *screen;
    bool thorough; /* the app seems to have gone, or the run ends: a round trip is worth it */
} SpoorInspection;

/* Adds what it finds to `findings`, which owns its SpoorFinding items. */
typedef void SpoorInspector(const SpoorInspection *inspection, GPtrArray *findings);

/* Adds a finding on the inspected screen, unless its cause has been met since the last launch. `cause` is
 * what tells this bug from others of its kind, such as a widget's id; it must be alike across runs and
 * builds, since the signature is made from it. `widget` (nullable) is described in its details. */
void spoor_check_add(const SpoorInspection *inspection, GPtrArray *findings, const char *kind,
                     const char *cause, const SpoorWidget *widget, const char *title_format, ...)
    G_GNUC_PRINTF(6, 7);

/* Caller frees. */
char *spoor_check_signature(const char *kind, const char *package, const char *cause);

/* Whether the widget is the app's own, and on the display. */
bool spoor_check_sees(const SpoorInspection *inspection, const SpoorWidget *widget);

/* " on Settings", or "" if the activity is not known. Caller frees. */
char *spoor_check_place(const SpoorScreen *screen);

/* The start of a label, in quotes and on one line. Caller frees. */
char *spoor_check_quote(const char *label);

/* A label without its numbers, for a cause. Caller frees. */
char *spoor_check_without_digits(const char *label);

SpoorInspector spoor_check_crashes, spoor_check_freeze, spoor_check_never, spoor_check_text,
    spoor_check_state, spoor_check_access;
