/* The log of event handlers that an app instrumented with InstrumentDroid writes. Only handler_log.c writes
 * the struct. */
#pragma once

#include "run/session.h"

typedef struct {
    SpoorSession *session;
    const char *filename; /* on the device; NULL if there is none, or it cannot be read */
    gsize bytes_read;
    GString *text; /* all that was read, with secrets blanked */
} SpoorHandlerLog;

void spoor_handler_log_init(SpoorHandlerLog *log, SpoorSession *session);
void spoor_handler_log_clear(SpoorHandlerLog *log);

/* The handlers that a piece of such a log names, in order, joined by commas. Pure. Caller frees. */
char *spoor_handler_log_parse(const char *text);

/* The same for what the app has logged since the last call; NULL if that is unknown. Blocks. */
char *spoor_handler_log_read(SpoorHandlerLog *log);

/* Attaches the text, if there is any, to the run. */
bool spoor_handler_log_store(const SpoorHandlerLog *log, GError **error);
