/* The widget tree of the shown screen. */
#pragma once

#include "tui/shell/ui.h"

extern const SpoorPaneOps spoor_tree_pane;

void spoor_tree_init(SpoorUi *ui);
void spoor_tree_clear(SpoorUi *ui);

/* Call it when the shown screen has changed. */
void spoor_tree_rebuild(SpoorUi *ui);

/* Puts the cursor on the widget, unfolding what hides it, or else on the nearest one that is listed. Returns
 * the widget under the cursor. */
const SpoorWidget *spoor_tree_reveal(SpoorUi *ui, const SpoorWidget *widget);

/* Folds the selected widget, or goes to its parent if it is folded already. */
void spoor_tree_fold(SpoorUi *ui);
void spoor_tree_unfold(SpoorUi *ui);

/* Unfolds everything or, if nothing is folded, folds all below the top. */
void spoor_tree_toggle_all(SpoorUi *ui);

/* Goes from the outline to what can be acted on, and to every node. */
void spoor_tree_cycle_filter(SpoorUi *ui);
