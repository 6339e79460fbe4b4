/* The Coverage view: activities reached and not, the time in each, growth, the graph, the places that need a
 * person, and what interventions gained. */
#pragma once

#include "tui/shell/ui.h"

extern const SpoorUiView spoor_coverage_view;

/* Asks which app, and which of its runs or all, the view is about. */
void spoor_coverage_view_choose(SpoorUi *ui);

/* Goes from the order of discovery to most time first, and to names. */
void spoor_coverage_view_cycle_order(SpoorUi *ui);

/* Takes the app to the activity under the cursor; the other says why that cannot be done, or gives NULL. */
void spoor_coverage_view_go(SpoorUi *ui);
const char *spoor_coverage_view_needs_way(SpoorUi *ui);
