/* Widgets and screens as text for a person. Pure. */
#pragma once

#include "screen/screen.h"

/* One line for a widget: Button send "Send". Printable. Caller frees. */
char *spoor_widget_describe(const SpoorWidget *widget);

/* The tree, a widget a line, indented. Printable. Caller frees. */
char *spoor_screen_outline(const SpoorScreen *screen);

/* The widgets that only `expected` has, behind "- ", and that only `actual` has, behind "+ ". Caller frees.
 */
char *spoor_screen_diff(const SpoorScreen *expected, const SpoorScreen *actual);
