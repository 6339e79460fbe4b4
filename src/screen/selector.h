/* Naming a widget by what it is. Pure. */
#pragma once

#include "screen/screen.h"

typedef enum {
    SPOOR_PART_ID,
    SPOOR_PART_CLASS,
    SPOOR_PART_TEXT,
    SPOOR_PART_DESC,
    SPOOR_PART_NEAR,
    SPOOR_PART_IN,
    SPOOR_PART_COUNT,
} SpoorPart;

/* Parts that are NULL do not count; the others must all match. All zero is the empty selector. Owns its
 * strings. */
typedef struct {
    union {
        struct {
            char *id, *class_name, *text, *desc, *near, *in;
        };
        char *parts[SPOOR_PART_COUNT];
    };
    char *references[SPOOR_PART_COUNT]; /* what a part takes its value from, as in a SpoorWord; or NULL */
    guint patterns;                     /* a bit for each part that is a regular expression to search for */
    guint on, off;                      /* the flags CHECKED, ENABLED and SELECTED that must be so */
    bool has_index;
    int index;
    bool is_wide; /* a label matches all that look like it, in any case, even beside an exact match */
} SpoorSelector;

void spoor_selector_clear(SpoorSelector *selector);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorSelector, spoor_selector_clear)
SpoorSelector spoor_selector_copy(const SpoorSelector *selector);
bool spoor_selector_is_empty(const SpoorSelector *selector);

/* Whether it has no pattern and no reference, so that it names the same labels each time. */
bool spoor_selector_is_literal(const SpoorSelector *selector);

/* Whether it is literal and asks for no state. Only then may a widget that it does not match stand in. */
bool spoor_selector_is_plain(const SpoorSelector *selector);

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

/* Sets `is_on` to the state of a widget as checked=, enabled= or selected= sees it. False if it cannot have
 * that state. */
bool spoor_widget_state(const SpoorWidget *widget, SpoorWidgetFlag flag, bool *is_on);
