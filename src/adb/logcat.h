/* Finds failures in logcat's text, in any of the forms that people save it. Pure. */
#pragma once

#include "path/failure.h"

/* Every failure in a whole log or tombstone, in order, each once; an array that owns its SpoorFailure items.
 */
GPtrArray *spoor_logcat_find_failures(const char *text);
