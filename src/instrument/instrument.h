/* Makes a copy of an app that notes its handlers and its coverage. Blocks. */
#pragma once

#include <gio/gio.h>

#include "android/apk/contents.h"
#include "instrument/prober.h"

/* `outputs` has a file name for each archive of `contents`. None is written unless all could be made. */
bool spoor_instrument(const SpoorApkContents *contents, const char *const *outputs, SpoorProbeCounts *counts,
                      GCancellable *cancel, GError **error);
