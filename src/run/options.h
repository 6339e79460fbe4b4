/* How a session is set up. Strings are borrowed, and NULL takes the default. */
#pragma once

#include "adb/adb.h"
#include "check/check.h"
#include "explore/explorer.h"
#include "library/shared.h"
#include "path/path.h"

typedef struct {
    SpoorAdbOptions device; /* a serial that starts with "sim:" is the built-in phone */
    const char *package;
    const char *build; /* a name for it, in place of its version */
    const char *launcher;
    const char *library;
    const SpoorSuite *suite; /* its paths and orders stand in for those of the library */
    const char *rc;
    const char *handler_log;  /* a file on the device */
    const char *agent_folder; /* whose files an agent or an advisor may use */
    bool has_strategy;        /* the tester chose it, so it overrides the rc file */
    SpoorStrategy strategy;
    guint32 seed;
    int min_pages;  /* a run that reaches fewer has not tested the app */
    bool has_reset; /* the tester chose it, so it overrides a path's own */
    SpoorReset reset;
    bool has_guard; /* else it is strict */
    SpoorGuardLevel guard;
    const SpoorCheck *checks; /* a table like `spoor_checks`, which is the default */
    SpoorCheckSet failing;    /* those that --check has named */
    bool yes;                 /* consent is given beforehand */
} SpoorOptions;
