/* The system's dialog that asks for a permission. Pure. */
#pragma once

#include "screen/screen.h"

/* Whether the activity (nullable) is that dialog. */
bool spoor_activity_asks_permission(const char *activity);

/* The button that grants it, for good where that is offered. NULL on any other screen. */
const SpoorWidget *spoor_screen_grant_button(const SpoorScreen *screen);
