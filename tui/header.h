/* The rows at the top: the app, the device, what spoor is doing, where the app is and how far the run has
 * come. */
#pragma once

#include "tui/shell/ui.h"

/* Returns how many rows it took. */
int spoor_header_draw(SpoorUi *ui);
