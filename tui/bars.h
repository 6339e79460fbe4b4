/* What surrounds the panes: the header, the notices, the guide, the key bar and the views' tabs. */
#pragma once

#include "tui/shell/ui.h"
#include "tui/term/area.h"

/* Returns the area that is left for the panes. */
SpoorArea spoor_bars_draw(SpoorUi *ui);

/* Draws them on the bottom border of `body`. */
void spoor_bars_draw_tabs(SpoorUi *ui, SpoorArea body);

/* Runs the action of the key or tab that was drawn there. False if there is none. */
bool spoor_bars_click(SpoorUi *ui, int x, int y);
