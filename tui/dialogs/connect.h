/* Getting to a device and an app. The look-ups run on a thread, so keys answer meanwhile. */
#pragma once

#include "tui/shell/ui.h"

/* Asks for whichever of the two the command line left open, then starts the worker. */
void spoor_pickers_connect(SpoorUi *ui);

/* Shows why there is no device, and offers to try again, to browse the library or to quit. */
void spoor_pickers_explain_trouble(SpoorUi *ui);
