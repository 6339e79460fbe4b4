/* Naming a widget by what it is. Pure. */
#pragma once

#include "screen/screen.h"

/* Parts that are NULL do not count; the others must all match. All zero is the empty selector. Owns its
 * strings. */
typedef struct {
    char *id, *text, *desc, *class_name, *near, *in;
    bool has_index;
    int index;
    bool is_wide; /* a label matches all that look like it, in any case, even beside an exact match */
} SpoorSelector;

void spoor_selector_clear(SpoorSelector *selector);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorSelector, spoor_selector_clear)
SpoorSelector spoor_selector_copy(const SpoorSelector *selector);
bool spoor_selector_is_empty(const SpoorSelector *selector);

/* The widgets that match, in tree order, narrowed to one by `index` if it is given. A label inside a row that
 * takes touches stands for that row. Caller unrefs the array of const SpoorWidget. */
GPtrArray *spoor_selector_find(const SpoorSelector *selector, const SpoorScreen *screen);

/* The shortest durable selector that finds this widget alone. Caller clears it. */
SpoorSelector spoor_selector_for(const SpoorScreen *screen, const SpoorWidget *widget);

/* Whether `label` stands in the row or card that holds the widget, as in= asks. */
bool spoor_widget_is_in_row(const SpoorWidget *widget, const char *label);

/* Whether the widget is a part of a list's row that takes its meaning from the row, as a menu button does. */
bool spoor_widget_needs_row(const SpoorWidget *widget);

/* The label inside `found` that the selector named, which is the place to touch; else `found` itself. */
const SpoorWidget *spoor_selector_anchor(const SpoorSelector *selector, const SpoorWidget *found);
