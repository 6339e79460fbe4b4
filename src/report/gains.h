/* What people's help was worth. */
#pragma once

#include "library/library.h"

/* An intervention, a rule or a takeover, and what the run reached for the first time through it: by its own
 * steps, and by the explorer's from the screens that it opened. Rules and takeovers that gained nothing are
 * left out. */
typedef struct {
    gint64 run;
    int number;
    gint64 at_ms; /* on the same scale as a page's `first_ms` */
    char *event;  /* its first line, behind "rule: " or "takeover: " unless it is an intervention */
    int pages, activities, screens;
    int code; /* as a step's `new_code` */
} SpoorGain;

/* Of SpoorGain, in order. A `run` of 0 stands for all runs of `package` but its replays. Blocks. */
GPtrArray *spoor_gains_read(SpoorLibrary *library, const char *package, gint64 run, GError **error);
