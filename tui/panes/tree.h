/* The widget tree of the shown screen. The selection is always one of its rows. */
#pragma once

#include "screen/screen.h"
#include "tui/shell/pane.h"

extern const SpoorPaneOps spoor_tree_pane;

/* As spoor_shown_set(). */
void spoor_tree_show(SpoorUi *ui, SpoorScreen *screen, SpoorScreen *previous, int past_step);

/* Shows every node of a saved dump. */
void spoor_tree_inspect(SpoorUi *ui, SpoorScreen *screen);

/* Selects the widget and unfolds what hides it. If the filter leaves it out, selects the nearest that is
 * listed. */
void spoor_tree_select(SpoorUi *ui, const SpoorWidget *widget);

/* Moves the selection by `distance` among `widgets`. */
void spoor_tree_move_among(SpoorUi *ui, const GPtrArray *widgets, int distance);

/* Folds the selected widget, or goes to its parent if it is folded already. */
void spoor_tree_fold(SpoorUi *ui);
void spoor_tree_unfold(SpoorUi *ui);

/* Unfolds everything or, if nothing is folded, folds all below the top. */
void spoor_tree_toggle_all(SpoorUi *ui);

/* Goes from the outline to what can be acted on, and to every node. */
void spoor_tree_cycle_filter(SpoorUi *ui);
