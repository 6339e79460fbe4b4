/* The settings that both an option and a `set` line can choose. Any thread. */
#pragma once

#include "command/option.h"

/* In the order of SpoorStrategy, and of SpoorGuardLevel. */
#define SPOOR_GUARD_CHOICES "off|basic|strict"
