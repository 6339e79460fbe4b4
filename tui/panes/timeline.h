/* The run's steps as they happen, and the app's log. Going back in the timeline shows earlier screens. */
#pragma once

#include "tui/shell/pane.h"

extern const SpoorPaneOps spoor_timeline_pane, spoor_log_pane;

/* Goes back to the newest step and the live screen. */
void spoor_timeline_return(SpoorUi *ui);

/* Call it at each snapshot. It shows the new screen, unless the tester has gone back in this run. */
void spoor_timeline_follow(SpoorUi *ui);

/* Moves the timeline's cursor, whichever pane has the focus. */
void spoor_timeline_travel(SpoorUi *ui, int distance);

void spoor_timeline_add_log(SpoorUi *ui, const GPtrArray *lines);
