/* Which screens count as one. Pure. */
#pragma once

#include "screen/screen.h"

/* The activity and its set of kinds of widget: 5 rows and 50 rows are one state, and so are two times on a
 * clock. */
guint64 spoor_screen_state(const SpoorScreen *screen);

/* The WeChat paper's state: the activity and its number of widgets of each class. */
guint64 spoor_screen_census(const SpoorScreen *screen);

/* The kind of each widget, in tree order. A widget with a resource id is known by that and its class. Any
 * other is known by its class, its abilities and its parent's kind. Caller frees. */
guint64 *spoor_screen_kinds(const SpoorScreen *screen);

/* Folds in the widget's class and resource id. */
guint64 spoor_hash_identity(guint64 hash, const SpoorWidget *widget);

/* Folds in `text` without its digits, so that a counter or a time does not change it. */
guint64 spoor_hash_wording(guint64 hash, const char *text);
