/* Getting to a device and an app. The look-ups run on a thread, so keys answer meanwhile. */
#pragma once

#include "run/options.h"
#include "tui/shell/ui.h"

/* Asks for whichever of the two `options` leaves open, then starts the worker. Borrows `options`. */
void spoor_connect_start(SpoorUi *ui, const SpoorOptions *options);

/* Starts over from those options. */
void spoor_connect_again(SpoorUi *ui);
