/* The four category sets of the shown screen, and the explorer's next choice with its reason. */
#pragma once

#include "tui/shell/pane.h"

extern const SpoorPaneOps spoor_sets_pane;
