/* The Explore view: the live screen as a tree, a wireframe and four sets, above the timeline and the log. */
#pragma once

#include "tui/shell/ui.h"

extern const SpoorUiView spoor_explore_view;

/* Shows or hides a pane that the terminal's width would otherwise decide on. */
void spoor_explore_view_toggle(SpoorUi *ui, int pane);

/* Lists the widgets that went and came with the last step. */
void spoor_explore_view_show_changes(SpoorUi *ui);
