/* The steps of stored runs, read from the library a page at a time, and how a step is written in a row. */
#pragma once

#include "path/step.h"
#include "tui/shell/pane.h"

/* Call it when the library has changed: a stored step changes if a failure comes late, and goes if its run is
 * pruned. */
void spoor_steps_forget(SpoorUi *ui);

/* NULL if the library lacks it. Valid until the next call. */
const SpoorStep *spoor_steps_get(SpoorUi *ui, gint64 run, int number);

/* Appends a row that suits `pane`: the number, who chose the step, its line and its result. */
void spoor_steps_add_row(SpoorUi *ui, GString *line, gint64 run, int number, const SpoorPane *pane);

/* Appends an event's line as a cell. */
void spoor_steps_add_event(GString *line, const SpoorEvent *event, int width);
