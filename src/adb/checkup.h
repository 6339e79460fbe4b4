/* Checks each link of the chain from adb to the app, and says how to mend it. */
#pragma once

#include "adb/adb.h"

typedef enum {
    SPOOR_SEVERITY_OK,
    SPOOR_SEVERITY_WARNING, /* spoor works, but less well */
    SPOOR_SEVERITY_FAULT,
} SpoorSeverity;

/* Borrows its strings. */
typedef struct {
    const char *check; /* one word: "adb", "device", "app" and so on */
    SpoorSeverity severity;
    const char *text;    /* what was found and, after a semicolon, any cure */
    const GError *cause; /* of a fault */
} SpoorCheckupResult;

typedef struct {
    const SpoorAdbOptions *device;
    const char *package, *launcher; /* nullable */
    bool install_server;
    const char *server_folder; /* nullable */
    void (*report)(const SpoorCheckupResult *result, void *data);
    void *data;
} SpoorCheckup;

/* Reports each result as it is made. Leaves the device as it was, but for a server that it was asked to
 * install and for what a killed spoor left. Blocks. */
void spoor_checkup_run(const SpoorCheckup *checkup, GCancellable *cancel);

/* The checks that apply to an open device that adb does not reach. Blocks. */
void spoor_checkup_run_on(const SpoorCheckup *checkup, SpoorDevice *device, GCancellable *cancel);
