/* Other tools' key presses as events. Pure. */
#pragma once

#include "path/event.h"

/* `back`, `home`, or else `key` with its name. */
SpoorEvent *spoor_event_new_key(int code);
