/* Draws the front window of a running model. */
#pragma once

#include "sim/process.h"

/* The process must have a window. `width` and `height` are those of the display as rotated. A view's `source`
 * is its element, which for the toolbar's arrow is the activity. A list's `row` is the height of its rows,
 * and a tab's is its position. Caller frees. */
SpoorSimScene *spoor_sim_layout(SpoorSimProcess *process, int width, int height);
