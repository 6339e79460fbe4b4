/* A picture drawn in coloured cells, through chafa. Plain characters need nothing of a terminal or of SSH. */
#pragma once

#include "screen/picture.h"
#include "tui/term/area.h"

/* The part of `area` that the picture takes. */
SpoorArea spoor_picture_fit(SpoorArea area, const SpoorPicture *picture);

/* Drawing the same one at the same size again is quick. */
void spoor_picture_draw(SpoorArea area, SpoorPicture *picture);
