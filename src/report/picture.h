/* Painting over what a screenshot must not show. Pure. */
#pragma once

#include "screen/screen.h"

/* Adds to `areas`, of SpoorRect, the places where `screen` shows a password or a blanked secret. */
void spoor_picture_find_secrets(const SpoorScreen *screen, GArray *areas);

/* `png` with those areas of `screen` black. NULL if it cannot be read. Caller unrefs. */
GBytes *spoor_picture_paint(GBytes *png, const SpoorScreen *screen, const GArray *areas);
