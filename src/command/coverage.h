/* Collects an instrumented app's JaCoCo data into the run, which a stop, a wipe or a crash would lose. */
#pragma once

#include "command/interpreter.h"

/* Has the session collect before every stop, if the options name a source. */
void spoor_coverage_watch(SpoorInterpreter *interpreter);

/* Collects now if the last time was long ago. Blocks. */
void spoor_coverage_collect_if_due(SpoorInterpreter *interpreter);
