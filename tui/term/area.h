/* Rectangles of cells, and the borders around them. */
#pragma once

#include "tui/term/theme.h"

typedef struct {
    int x, y, width, height;
} SpoorArea;

SpoorArea spoor_area_of_terminal(void);
bool spoor_area_contains(SpoorArea area, int x, int y);

/* What lies within the border. */
SpoorArea spoor_area_inside(SpoorArea area);

/* Each cuts a part off `area` and returns it. The part and the rest share the border between them. */
SpoorArea spoor_area_cut_right(SpoorArea *area, int width);
SpoorArea spoor_area_cut_bottom(SpoorArea *area, int height);

void spoor_area_clear(SpoorArea area);

/* Draws lines of line.h from the top, as many as fit. */
void spoor_area_draw_lines(SpoorArea area, const GPtrArray *lines);

/* Draws a border on the area's outermost cells, joined to the borders that are there already. */
void spoor_area_draw_border(SpoorArea area, SpoorStyle style);

/* Forgets the borders drawn so far, so that the next ones do not join them. */
void spoor_area_forget_borders(void);
