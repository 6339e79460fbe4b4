/* What an app that `spoor instrument` has rewritten notes of its handlers and its coverage. The calls block,
 * and do nothing for any other app. */
#pragma once

#include "android/apk/probes.h"
#include "run/session.h"

typedef struct {
    SpoorProbes *probes; /* NULL for any other app */
    gsize bytes_read;
    GString *probes_run;
    bool has_warned;
} SpoorProbeLog;

/* Passes over what the app noted before this run. */
void spoor_probe_log_open(SpoorProbeLog *log, SpoorSession *session);

/* Takes in what is new, and appends the handlers' lines to `handlers`. `step` (nullable) gets its handlers,
 * and how much code ran for the first time. */
void spoor_probe_log_read(SpoorProbeLog *log, SpoorSession *session, SpoorStep *step, GString *handlers);

/* Keeps the coverage with the run. */
bool spoor_probe_log_store(const SpoorProbeLog *log, SpoorSession *session, GError **error);

void spoor_probe_log_clear(SpoorProbeLog *log);
