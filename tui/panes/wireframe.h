/* A screen drawn in cells: boxes, buttons, fields and labels where the phone has them. */
#pragma once

#include "screen/screen.h"
#include "tui/shell/pane.h"

/* Of the shown screen, sharing its selection. */
extern const SpoorPaneOps spoor_wireframe_pane;

/* `marked` (nullable) is highlighted. */
void spoor_wireframe_draw(SpoorArea area, const SpoorScreen *screen, const SpoorWidget *marked,
                          SpoorStyle mark);

/* The width, with its border, that suits a pane of this height in an area of this width. */
int spoor_wireframe_width(SpoorArea area);
