/* Every attribute of the selected widget, and its best selector. */
#pragma once

#include "tui/shell/pane.h"

extern const SpoorPaneOps spoor_attributes_pane;

/* Call it before the pane is drawn. */
void spoor_attributes_write(SpoorUi *ui);
