/* A screen's labels as the app's own strings, in whichever of its languages they show. Pure. */
#pragma once

#include "screen/screen.h"

/* The same screen, where each widget that shows one of `strings` (nullable; see app_strings.h) has further
 * attributes: "string" is its name, and "english-text", "english-desc" and "english-hint" are there if they
 * differ from what shows. They are stored with the screen, but are no part of its hashes. Caller unrefs. */
SpoorScreen *spoor_screen_name_strings(SpoorScreen *screen, GVariant *strings);

/* Whether its label is one of the app's strings, and so no content. */
bool spoor_widget_shows_string(const SpoorWidget *widget);

/* A copy with those English labels. It stands outside the tree. */
SpoorWidget spoor_widget_in_english(const SpoorWidget *widget);

/* The same widgets in the same order, with those English labels. Caller unrefs. */
SpoorScreen *spoor_screen_in_english(const SpoorScreen *screen);

/* How the screen words `label` in another language. NULL if it shows the label itself, or no such wording, or
 * several. */
const char *spoor_screen_wording_of(const SpoorScreen *screen, GVariant *strings, const char *label);
