/* Finds failures in a file as people receive it: a log, a tombstone, an ANR's traces, the text or JSON of a
 * crash reporter, or a bare stack, each behind any prefix. Pure. */
#pragma once

#include "path/finding.h"

/* Every failure, in order, each once; an array that owns its SpoorFinding items. One that does not name its
 * process gets `package`, which is nullable. A stack that nothing calls a crash counts only in a text that
 * has no other. */
GPtrArray *spoor_find_failures(const char *text, const char *package);
