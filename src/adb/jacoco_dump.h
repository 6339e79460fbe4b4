/* Gets JaCoCo's execution data out of an instrumented app. `source` is nullable, and as in SpoorAdbOptions.
 */
#pragma once

#include "adb/handset.h"

bool spoor_coverage_source_check(const char *source, GError **error);

/* As spoor_device_dump_coverage(). Blocks. */
GBytes *spoor_jacoco_dump(const SpoorHandset *handset, const char *package, const char *source,
                          GCancellable *cancel, GError **error);
