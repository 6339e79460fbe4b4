/* The steps of stored runs, read from the library a page at a time, and how a step is written in a row. */
#pragma once

#include "tui/shell/ui.h"

void spoor_steps_init(SpoorUi *ui);
void spoor_steps_clear(SpoorUi *ui);

/* A stored step changes when a failure comes late, and goes when its run is pruned. */
void spoor_steps_forget(SpoorUi *ui);

/* NULL if the library lacks it. Valid until the next call. */
const SpoorStep *spoor_steps_get(SpoorUi *ui, gint64 run, int number);

/* Appends a row that suits `pane`: the number, who chose the step, its line and its result. */
void spoor_steps_add_row(SpoorUi *ui, GString *line, gint64 run, int number, const SpoorPane *pane);

/* Appends an event's line as a cell. */
void spoor_steps_add_event(GString *line, const SpoorEvent *event, int width);
