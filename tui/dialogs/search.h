/* Searching the rows of the focused pane. */
#pragma once

#include "tui/shell/ui.h"

/* The cursor moves as the tester types. */
void spoor_search_open(SpoorUi *ui);

/* `direction` is 1 or -1. */
void spoor_search_again(SpoorUi *ui, int direction);
