/* What a run came to, as explore, run and monkey print it. Main thread only. */
#pragma once

#include "cli/cli.h"
#include "run/session.h"

/* An array that owns the run's SpoorFindingRecord items. */
GPtrArray *spoor_summary_findings(const SpoorSession *session, GError **error);

/* How long the run has taken, on the device's clock. */
gint64 spoor_summary_duration_ms(const SpoorSession *session);

/* As text or as JSON. */
void spoor_summary_print(const SpoorCli *cli, const SpoorSession *session, const char *ending);
