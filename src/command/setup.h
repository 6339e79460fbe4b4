/* How every front end starts. Blocks. */
#pragma once

#include "command/interpreter.h"

/* Opens a session, then obeys the rc file and the app's standing orders. Nothing is launched yet. A `kind` of
 * NULL names the run after its strategy. */
SpoorInterpreter *spoor_setup_interpreter(const SpoorOptions *options, const char *kind,
                                          const SpoorFrontEnd *front_end, GCancellable *cancel,
                                          GError **error);
