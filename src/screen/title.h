/* What a screen calls itself. Pure; results point into the screen. */
#pragma once

#include "screen/screen.h"

/* Whether it shows, and belongs neither to the system nor to a toast. */
bool spoor_widget_is_part_of_page(const SpoorWidget *widget);

/* Whether its label says that the app is at work, as "Loading…" does. */
bool spoor_widget_says_loading(const SpoorWidget *widget);

/* The text at the head of the screen or its dialog; NULL if it has none. */
const SpoorWidget *spoor_screen_title(const SpoorScreen *screen);

/* The tab that says that it is selected, or that bears the title; NULL if there is none. */
const SpoorWidget *spoor_screen_tab(const SpoorScreen *screen);
