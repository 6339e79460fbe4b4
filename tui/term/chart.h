/* Charts made of block characters. */
#pragma once

#include "tui/term/line.h"

/* Appends one row, counted from the bottom, of a chart `width` by `height` that shows how many of `moments`
 * (ascending, of gint64) have passed, from 0 to `end`. */
void spoor_chart_add_row(GString *line, const GArray *moments, gint64 end, int width, int row, int height);

/* Appends a bar of `width` cells, filled to `share` (0 to 1). */
void spoor_chart_add_bar(GString *line, double share, int width);
