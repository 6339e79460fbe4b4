/* The log of event handlers that an app instrumented with InstrumentDroid writes. */
#pragma once

#include "run/session.h"

typedef struct {
    const char *filename; /* on the device; NULL if there is none, or it cannot be read */
    gsize bytes_read;
    GString *text; /* all that was read, with secrets blanked */
} SpoorHandlerLog;

/* The handlers that a piece of such a log names, in order, joined by commas. Pure. Caller frees. */
char *spoor_handler_log_parse(const char *text);

/* The same for the step that has just ended, by the time of each entry; NULL if that is unknown. It waits for
 * the app to write them. */
char *spoor_handler_log_read(SpoorHandlerLog *log, SpoorSession *session);
