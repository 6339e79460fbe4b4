/* How two screens differ. Pure. */
#pragma once

#include "screen/screen.h"

/* A hash of the activity and the kinds of widget on it, whatever their text, number, order and place. */
guint64 spoor_screen_shape(const SpoorScreen *screen);

/* A hash of the activity and each widget's kind, flags and label, whatever their order, place and focus. */
guint64 spoor_screen_content(const SpoorScreen *screen);

/* Whether both have the same widgets in the same places, whatever their text. */
bool spoor_screen_same_layout(const SpoorScreen *a, const SpoorScreen *b);

/* Whether they also have the same text and flags in each place, the focus apart. */
bool spoor_screen_same_but_for_focus(const SpoorScreen *a, const SpoorScreen *b);

/* How much the two have in common, from 0 to 1: half by their kinds of widget, half by their labels. */
double spoor_screen_similarity(const SpoorScreen *a, const SpoorScreen *b);

/* Whether it shows a progress indicator or nothing at all, as a screen does while its data is on the way. */
bool spoor_screen_looks_busy(const SpoorScreen *screen);

/* For each widget of `screen`, whether `other` has none of its kind, flags and text. Caller frees. */
bool *spoor_screen_changes(const SpoorScreen *screen, const SpoorScreen *other);

/* One line for a widget: Button send "Send". Printable. Caller frees. */
char *spoor_widget_describe(const SpoorWidget *widget);

/* The tree, a widget a line, indented. Printable. Caller frees. */
char *spoor_screen_outline(const SpoorScreen *screen);

/* The widgets that only `expected` has, behind "- ", and that only `actual` has, behind "+ ". Caller frees.
 */
char *spoor_screen_diff(const SpoorScreen *expected, const SpoorScreen *actual);
