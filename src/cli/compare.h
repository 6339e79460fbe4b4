/* What `spoor compare` and `spoor ci` share. Main thread only. */
#pragma once

#include "cli/cli.h"
#include "report/compare.h"

json_t *spoor_comparison_json(const SpoorComparison *comparison);

/* The report on all runs of the app. `comparison` is nullable. Blocks. */
bool spoor_comparison_write_report(SpoorLibrary *library, const char *package,
                                   const SpoorComparison *comparison, const char *folder, GError **error);
