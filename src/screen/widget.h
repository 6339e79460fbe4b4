/* Questions about one widget. Pure; results point into the widget's screen. */
#pragma once

#include "screen/screen.h"

bool spoor_rect_is_empty(SpoorRect rect);
bool spoor_rect_contains(SpoorRect rect, SpoorPoint point);
bool spoor_rect_equal(SpoorRect a, SpoorRect b);
gint64 spoor_rect_area(SpoorRect rect); /* 0 if it is empty */
SpoorPoint spoor_rect_centre(SpoorRect rect);
SpoorPoint spoor_rect_spot(SpoorRect rect, SpoorPoint percent);

/* "send" for "com.example:id/send", and "Button" for "android.widget.Button". */
const char *spoor_widget_short_id(const SpoorWidget *widget);
const char *spoor_widget_short_class(const SpoorWidget *widget);

/* Whether its id was compiled into the app. Any other, as in a web page, Compose or Flutter, may be made up
 * anew each time the widget shows. */
bool spoor_widget_has_resource_id(const SpoorWidget *widget);

/* Its short id, or "" if that looks as if it were made up anew at each launch. */
const char *spoor_widget_stable_id(const SpoorWidget *widget);

/* The value of a further attribute such as "input-type", or NULL. */
const char *spoor_widget_extra(const SpoorWidget *widget, const char *name);

bool spoor_widget_is_editable(const SpoorWidget *widget);

/* Whether it takes touches itself: it says so, or it is a field or a row of a ListView or GridView. */
bool spoor_widget_takes_touch(const SpoorWidget *widget);

/* Whether it is a list, grid or pager, whose children are rows. */
bool spoor_widget_is_list(const SpoorWidget *widget);

/* Whether it lies in a list or a grid. */
bool spoor_widget_is_in_list(const SpoorWidget *widget);

/* Whether it is a WebView, or lies in one. */
bool spoor_widget_is_in_web_page(const SpoorWidget *widget);

/* Its text or description, or else the first one below it; "" if there is none. */
const char *spoor_widget_label(const SpoorWidget *widget);

/* The widget itself or its nearest ancestor that takes touches; NULL if there is none. */
const SpoorWidget *spoor_widget_touch_owner(const SpoorWidget *widget);

/* The widget (nullable) itself or its nearest ancestor that scrolls; NULL if there is none. */
const SpoorWidget *spoor_widget_scroller(const SpoorWidget *widget);

/* The row that holds the widget, in a list whose rows are alike or that has only one. NULL elsewhere, as in a
 * menu whose rows have ids of their own. */
const SpoorWidget *spoor_widget_row(const SpoorWidget *widget);

/* The label of the closest labelled widget outside it, by way of its ancestors; "" if there is none. */
const char *spoor_widget_neighbour_label(const SpoorWidget *widget);

/* The topmost widget at `point` that takes touches, or NULL. */
const SpoorWidget *spoor_screen_receiver_at(const SpoorScreen *screen, SpoorPoint point);

/* The topmost, deepest widget of any kind at `point`, or NULL. */
const SpoorWidget *spoor_screen_widget_at(const SpoorScreen *screen, SpoorPoint point);

/* Sets `point` to where a touch reaches this widget rather than one inside or over it, as near its centre as
 * can be. False if there is no such place; `point` is then its centre. */
bool spoor_widget_touch_point(const SpoorScreen *screen, const SpoorWidget *widget, SpoorPoint *point);

/* Whether a touch at `point` reaches it so. */
bool spoor_widget_is_reached_at(const SpoorScreen *screen, const SpoorWidget *widget, SpoorPoint point);

/* What lies over the widget at `point` and would take a touch there, or NULL. */
const SpoorWidget *spoor_widget_cover_at(const SpoorScreen *screen, const SpoorWidget *widget,
                                         SpoorPoint point);

/* As spoor_widget_touch_point(), for a place that shows and has no such cover. */
bool spoor_widget_clear_point(const SpoorScreen *screen, const SpoorWidget *widget, SpoorPoint *point);

/* Of a widget that scrolls. */
bool spoor_widget_scrolls_sideways(const SpoorWidget *widget);

/* The only one of `widgets` that passes the test; NULL if none or several do. */
const SpoorWidget *spoor_widgets_sole(const GPtrArray *widgets, bool (*test)(const SpoorWidget *widget));

/* The text field that has the focus, or NULL. */
const SpoorWidget *spoor_screen_focused_field(const SpoorScreen *screen);

/* The largest scrollable widget, or NULL. */
const SpoorWidget *spoor_screen_main_scroller(const SpoorScreen *screen);

/* Its bounds, clipped to the part of the display that the system's bars leave free. */
SpoorRect spoor_widget_visible_bounds(const SpoorScreen *screen, const SpoorWidget *widget);

/* Its text, or else its description. A slider's position is no label. */
const char *spoor_widget_own_label(const SpoorWidget *widget);

/* The closest widget with this label (any, if NULL) within the nearest ancestor that has labels at all, and
 * how far off it is. NULL if there is none. */
const SpoorWidget *spoor_widget_neighbour(const SpoorWidget *widget, const char *label, int *distance);
