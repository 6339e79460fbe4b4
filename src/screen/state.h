/* Which screens count as one. Pure. */
#pragma once

#include "screen/screen.h"

/* The activity and its set of kinds of widget: 5 rows and 50 rows are one state, and so are two times on a
 * clock. */
guint64 spoor_screen_state(const SpoorScreen *screen);
