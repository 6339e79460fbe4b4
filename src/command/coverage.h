/* Collects an instrumented app's JaCoCo data into the run, which a stop, a wipe or a crash would lose. */
#pragma once

#include "command/interpreter.h"

/* Collects now, if the options name a source. `data` is the interpreter. Blocks. */
void spoor_coverage_collect(void *data);

/* Collects now if the last time was long ago. Blocks. */
void spoor_coverage_collect_if_due(SpoorInterpreter *interpreter);
