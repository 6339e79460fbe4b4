/* Runs JaCoCo's command-line tool, which alone can turn probes into lines. */
#pragma once

#include <gio/gio.h>

#include "report/lines.h"

/* `classes` (NULL-terminated) are the folders or jars of the same build's classes, before instrumentation.
 * The tool is the jar or program that $SPOOR_JACOCOCLI names, or else `jacococli` or `jacoco` on the PATH.
 * Its absence, and classes that the data does not belong to, are SPOOR_ERROR_UNSUPPORTED. `stale` grows
 * by the number of classes that ran as another build's. Blocks. */
SpoorLines *spoor_jacococli_report(GBytes *data, const char *const *classes, int *stale, GCancellable *cancel,
                                   GError **error);
