/* A finger's stroke on the real screen, in screen pixels, or a press of a hardware key. */
#pragma once

#include "path/verb.h"
#include "screen/screen.h"

typedef struct {
    SpoorVerb verb; /* TAP, LONG_TAP, SWIPE or KEY */
    SpoorPoint from, to;
    int key_code;
    gint64 time_ms; /* on the device's clock, when it ended */
} SpoorTouch;
