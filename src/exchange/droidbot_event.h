/* One of DroidBot's events as one of spoor's. Pure. */
#pragma once

#include "path/event.h"
#include "sim/droidbot.h"

/* `screen` (nullable) is the event's `from`, and `widget` gets its target there, or NULL. Starting the app is
 * always `launch resume`. NULL where a path has no such event. */
SpoorEvent *spoor_droidbot_convert(const SpoorDroidbotRun *run, const SpoorDroidbotEvent *recorded,
                                   const SpoorScreen *screen, const SpoorWidget **widget);
