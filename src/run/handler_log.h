/* The log of event handlers that an app instrumented with InstrumentDroid writes. */
#pragma once

#include "run/session.h"

/* The handlers that a piece of such a log names, in order, joined by commas. Pure. Caller frees. */
char *spoor_handler_log_parse(const char *text);

/* The same for what the app has logged since the last call; NULL if the session has no such log. Blocks. */
char *spoor_handler_log_read(SpoorSession *session);
