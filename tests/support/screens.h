/* Screens for tests, from a short notation. */
#pragma once

#include "screen/selector.h"

/* One widget a line, indented two spaces a level: a short class name, then any of #id, "text", desc="...",
 * hint="...", [left,top][right,bottom], and flag names such as clickable or disabled. Widgets without bounds
 * are stacked in rows of 100 pixels on a display of 1080 by 1920. The package is com.example.app.
 *
 *     LinearLayout
 *       Button #send "Send" clickable
 */
SpoorScreen *test_screen(const char *activity, const char *notation);

/* The first widget whose short id or text is `name`. Fails the test if there is none. */
const SpoorWidget *test_widget(const SpoorScreen *screen, const char *name);

/* Fills an empty selector from its text. Fails the test if that is anything else. */
void test_selector(SpoorSelector *selector, const char *text);
