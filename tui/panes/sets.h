/* The four category sets of the shown screen, and the explorer's next choice with its reason. */
#pragma once

#include "tui/shell/ui.h"

extern const SpoorPaneOps spoor_sets_pane;

/* Appends the set's letter in its colour, and a space; nothing for SPOOR_SET_NONE. */
void spoor_sets_add_letter(GString *line, SpoorSet set);

/* Appends a line for each set that says what it means. */
void spoor_sets_add_legend(GPtrArray *lines);
