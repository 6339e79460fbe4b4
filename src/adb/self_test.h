/* Tries on a real device each thing that spoor takes for granted, and times it. */
#pragma once

#include "adb/checkup.h"

/* Works in the Settings app, unless the checkup names another, with each driver that may run, and changes no
 * setting. No result holds a serial, a host's path or any text from the screen. Blocks. */
void spoor_self_test_run(const SpoorCheckup *checkup, GCancellable *cancel);
