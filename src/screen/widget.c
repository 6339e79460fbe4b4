#include "screen/widget.h"

#include <stdlib.h>
#include <string.h>

#include "screen/label.h"

#include "screen/activity.h"

enum {
    /* How far through the tree a neighbour is looked for, so that a huge flat page stays cheap. */
    NEIGHBOUR_REACH = 40,
    /* A label on the same line is nearer than any above or below. */
    OTHER_LINE_PENALTY = 2000,
};

bool spoor_rect_is_empty(SpoorRect rect)
{
    return rect.right <= rect.left || rect.bottom <= rect.top;
}

bool spoor_rect_contains(SpoorRect rect, SpoorPoint point)
{
    return point.x >= rect.left && point.x < rect.right && point.y >= rect.top && point.y < rect.bottom;
}

bool spoor_rect_equal(SpoorRect a, SpoorRect b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

gint64 spoor_rect_area(SpoorRect rect)
{
    return spoor_rect_is_empty(rect) ? 0 : (gint64)(rect.right - rect.left) * (rect.bottom - rect.top);
}

SpoorPoint spoor_rect_centre(SpoorRect rect)
{
    return (SpoorPoint){(rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2};
}

SpoorPoint spoor_rect_spot(SpoorRect rect, SpoorPoint percent)
{
    return (SpoorPoint){rect.left + (int)((gint64)(rect.right - rect.left) * percent.x / 100),
                        rect.top + (int)((gint64)(rect.bottom - rect.top) * percent.y / 100)};
}

SpoorRect spoor_widget_visible_bounds(const SpoorScreen *screen, const SpoorWidget *widget)
{
    SpoorRect box = widget->bounds;
    SpoorBars bars = screen->bars;
    return (SpoorRect){MAX(box.left, bars.left), MAX(box.top, bars.top),
                       MIN(box.right, screen->width - bars.right),
                       MIN(box.bottom, screen->height - bars.bottom)};
}

const char *spoor_widget_short_id(const SpoorWidget *widget)
{
    const char *marker = strstr(widget->id, ":id/");
    return marker != NULL ? marker + strlen(":id/") : widget->id;
}

bool spoor_widget_has_resource_id(const SpoorWidget *widget)
{
    return spoor_widget_short_id(widget) != widget->id;
}

const char *spoor_widget_stable_id(const SpoorWidget *widget)
{
    static const char pattern[] =
        "[0-9]{5} | [0-9][A-Za-z]+[0-9]"              /* a time, a random number, a hash or a UUID */
        "| [a-z][0-9]+[a-z]{2} | [-_:][0-9]+[a-z]{3}" /* random letters around a digit */
        "| [:_«][rR][_0-9a-zA-Z]{0,8}(?<=[0-9a-z])[:»] | _[rR]_[0-9a-zA-Z]+_" /* React's useId() */
        /* Frameworks that count their widgets as they make them. */
        "| "
        "^(ember|ext|yui|gwt-uid|ui-id|mui|mat|cdk|ion|el-id|rc|v|input|pv_id|pr_id|flt|radix|headlessui|"
        "downshift"
        "    |react-aria|react-select|base-ui)([-_][-_a-z]*|(?<=ember))[0-9]";
    static GRegex *generated;
    if (g_once_init_enter(&generated))
        g_once_init_leave(&generated, g_regex_new(pattern, G_REGEX_EXTENDED | G_REGEX_OPTIMIZE, 0, NULL));
    if (*widget->id == '\0' || spoor_widget_has_resource_id(widget))
        return spoor_widget_short_id(widget);
    return g_regex_match(generated, widget->id, 0, NULL) ? "" : widget->id;
}

const char *spoor_widget_short_class(const SpoorWidget *widget)
{
    return spoor_activity_short(widget->class_name);
}

const char *spoor_widget_extra(const SpoorWidget *widget, const char *name)
{
    for (const char *const *extra = widget->extras; *extra != NULL; extra += 2)
        if (strcmp(extra[0], name) == 0)
            return extra[1];
    return NULL;
}

bool spoor_widget_is_editable(const SpoorWidget *widget)
{
    return (widget->flags & SPOOR_WIDGET_PASSWORD) || strstr(widget->class_name, "EditText") != NULL ||
           strstr(widget->class_name, "AutoComplete") != NULL;
}

static bool is_adapter_view(const SpoorWidget *widget)
{
    return widget != NULL && (g_str_has_suffix(widget->class_name, "ListView") ||
                              g_str_has_suffix(widget->class_name, "GridView"));
}

bool spoor_widget_takes_touch(const SpoorWidget *widget)
{
    return (widget->flags &
            (SPOOR_WIDGET_CLICKABLE | SPOOR_WIDGET_LONG_CLICKABLE | SPOOR_WIDGET_CHECKABLE)) ||
           is_adapter_view(widget->parent) || spoor_widget_is_editable(widget);
}

bool spoor_widget_is_list(const SpoorWidget *widget)
{
    return is_adapter_view(widget) || strstr(widget->class_name, "RecyclerView") != NULL ||
           strstr(widget->class_name, "ViewPager") != NULL;
}

bool spoor_widget_is_in_list(const SpoorWidget *widget)
{
    for (const SpoorWidget *above = widget->parent; above != NULL; above = above->parent)
        if (spoor_widget_is_list(above) && strstr(above->class_name, "Pager") == NULL)
            return true;
    return false;
}

bool spoor_widget_is_in_web_page(const SpoorWidget *widget)
{
    while (widget != NULL && strstr(widget->class_name, "WebView") == NULL)
        widget = widget->parent;
    return widget != NULL;
}

/* The UiAutomator2 server gives the position of a slider or a progress bar as its text. */
static bool text_is_position(const SpoorWidget *widget)
{
    const char *name = widget->class_name;
    return widget->text[strspn(widget->text, G_CSET_DIGITS ".-E")] == '\0' &&
           (g_str_has_suffix(name, "SeekBar") || g_str_has_suffix(name, "ProgressBar") ||
            g_str_has_suffix(name, "RatingBar") || g_str_has_suffix(name, "Slider"));
}

const char *spoor_widget_own_label(const SpoorWidget *widget)
{
    return *widget->text != '\0' && !text_is_position(widget) ? widget->text : widget->desc;
}

const char *spoor_widget_label(const SpoorWidget *widget)
{
    for (const SpoorWidget *inner = widget; inner < widget->end; inner++)
        if (*spoor_widget_own_label(inner) != '\0')
            return spoor_widget_own_label(inner);
    return "";
}

const SpoorWidget *spoor_widget_touch_owner(const SpoorWidget *widget)
{
    while (widget != NULL && !spoor_widget_takes_touch(widget))
        widget = widget->parent;
    return widget;
}

const SpoorWidget *spoor_widget_scroller(const SpoorWidget *widget)
{
    while (widget != NULL && !(widget->flags & SPOOR_WIDGET_SCROLLABLE))
        widget = widget->parent;
    return widget;
}

const SpoorWidget *spoor_widget_row(const SpoorWidget *widget)
{
    const SpoorWidget *row = widget;
    while (row->parent != NULL && !spoor_widget_is_list(row->parent))
        row = row->parent;
    const SpoorWidget *list = row->parent;
    if (list == NULL || strstr(list->class_name, "ViewPager") != NULL)
        return NULL;
    for (const SpoorWidget *other = list + 1; other < list->end; other = other->end)
        if (other != row && strcmp(other->class_name, row->class_name) == 0 &&
            strcmp(spoor_widget_stable_id(other), spoor_widget_stable_id(row)) == 0)
            return row;
    return row == list + 1 && row->end == list->end ? row : NULL;
}

/* The gap between two boxes. A form puts a label before its field, so one that follows counts a little
 * further. */
static int label_distance(const SpoorWidget *label, const SpoorWidget *widget)
{
    SpoorRect a = label->bounds, b = widget->bounds;
    int across = MAX(0, MAX(a.left - b.right, b.left - a.right));
    int down = MAX(a.top - b.bottom, b.top - a.bottom);
    if (down < 0)
        return across + (label > widget);
    return OTHER_LINE_PENALTY + across + (label > widget ? 3 * down + 50 : down);
}

const SpoorWidget *spoor_widget_neighbour(const SpoorWidget *widget, const char *label, int *distance)
{
    const SpoorWidget *best = NULL;
    bool any_label = false;
    *distance = G_MAXINT;
    for (const SpoorWidget *scope = widget->parent; scope != NULL && !any_label; scope = scope->parent) {
        const SpoorWidget *first = widget - MIN(NEIGHBOUR_REACH, widget - scope);
        const SpoorWidget *last = widget->end + MIN(NEIGHBOUR_REACH, scope->end - widget->end);
        for (const SpoorWidget *other = first; other < last;
             other = other == widget ? widget->end : other + 1) {
            if (other == widget || *spoor_widget_own_label(other) == '\0' || spoor_widget_is_editable(other))
                continue;
            any_label = true;
            int gap = label_distance(other, widget);
            if (gap < *distance &&
                (label == NULL || spoor_labels_look_alike(label, spoor_widget_own_label(other), false))) {
                best = other;
                *distance = gap;
            }
        }
    }
    return best;
}

const char *spoor_widget_neighbour_label(const SpoorWidget *widget)
{
    int distance = 0;
    const SpoorWidget *neighbour = spoor_widget_neighbour(widget, NULL, &distance);
    return neighbour != NULL ? spoor_widget_own_label(neighbour) : "";
}

typedef enum {
    LAYER_UNREACHED,
    LAYER_PLAIN,
    LAYER_FLOATING,
} Layer;

/* A touch reaches a view only through its parents; one without bounds is a mere grouping. But in a web page,
 * what lies outside its parent floats over the rest, as a drop-down menu does. */
static Layer layer_at(const SpoorWidget *widget, SpoorPoint point)
{
    if (!spoor_rect_contains(widget->bounds, point))
        return LAYER_UNREACHED;
    Layer layer = LAYER_PLAIN;
    for (widget = widget->parent; widget != NULL; widget = widget->parent) {
        if (!spoor_rect_contains(widget->bounds, point) && !spoor_rect_is_empty(widget->bounds))
            layer = LAYER_UNREACHED;
        else if (layer == LAYER_UNREACHED && g_str_has_suffix(widget->class_name, "WebView"))
            layer = LAYER_FLOATING;
    }
    return layer;
}

/* Later in tree order is deeper, or drawn on top. */
static const SpoorWidget *last_at(const SpoorScreen *screen, SpoorPoint point, bool touchable_only)
{
    const SpoorWidget *found = NULL;
    Layer top = LAYER_UNREACHED;
    for (int i = screen->count; i-- > 0;) {
        const SpoorWidget *widget = &screen->widgets[i];
        Layer layer = layer_at(widget, point);
        if (layer > top && (!touchable_only || spoor_widget_takes_touch(widget))) {
            found = widget;
            top = layer;
        }
    }
    return found;
}

const SpoorWidget *spoor_screen_receiver_at(const SpoorScreen *screen, SpoorPoint point)
{
    return last_at(screen, point, true);
}

const SpoorWidget *spoor_screen_widget_at(const SpoorScreen *screen, SpoorPoint point)
{
    return last_at(screen, point, false);
}

/* A tab bar, a toolbar or a banner swallows the touches between its buttons too. */
static bool is_bar(const SpoorScreen *screen, const SpoorWidget *widget)
{
    if (widget->bounds.bottom - widget->bounds.top > screen->height / 4)
        return false;
    int buttons = 0; /* one alone may float in a clear frame */
    for (const SpoorWidget *inner = widget; inner < widget->end; inner++) {
        buttons += spoor_widget_takes_touch(inner);
        if (buttons > 1 || (buttons == 0 && *inner->text != '\0'))
            return true;
    }
    return false;
}

const SpoorWidget *spoor_widget_cover_at(const SpoorScreen *screen, const SpoorWidget *widget,
                                         SpoorPoint point)
{
    const SpoorWidget *scroller = spoor_widget_scroller(widget), *cover = NULL;
    Layer layer = MAX(layer_at(widget, point), LAYER_PLAIN);
    for (const SpoorWidget *later = widget->end; later < screen->widgets + screen->count; later++) {
        if (layer_at(later, point) < layer)
            continue;
        /* Rows pass under a header, though they come later in the tree. */
        bool passes_under = point.y < screen->height / 4 && spoor_widget_scroller(later) != NULL &&
                            later->bounds.bottom - later->bounds.top < screen->height / 2;
        bool floats = scroller != NULL && later >= scroller->end && is_bar(screen, later);
        if (floats || (spoor_widget_takes_touch(later) && !passes_under))
            cover = later;
    }
    return cover;
}

typedef bool (*PointTest)(const SpoorScreen *screen, const SpoorWidget *widget, SpoorPoint point);

static bool find_point(const SpoorScreen *screen, const SpoorWidget *widget, PointTest test,
                       SpoorPoint *point)
{
    static const int twentieths[] = {10, 6, 14, 3, 17, 1, 19};
    SpoorRect box = spoor_widget_visible_bounds(screen, widget);
    *point = spoor_rect_centre(box);
    if (spoor_rect_is_empty(box))
        return false;
    for (gsize row = 0; row < G_N_ELEMENTS(twentieths); row++) {
        for (gsize column = 0; column < G_N_ELEMENTS(twentieths); column++) {
            SpoorPoint trial = {box.left + (box.right - box.left) * twentieths[column] / 20,
                                box.top + (box.bottom - box.top) * twentieths[row] / 20};
            if (test(screen, widget, trial)) {
                *point = trial;
                return true;
            }
        }
    }
    return false;
}

static bool is_clear_at(const SpoorScreen *screen, const SpoorWidget *widget, SpoorPoint point)
{
    return spoor_widget_cover_at(screen, widget, point) == NULL;
}

bool spoor_widget_is_reached_at(const SpoorScreen *screen, const SpoorWidget *widget, SpoorPoint point)
{
    const SpoorWidget *owner = spoor_widget_touch_owner(widget);
    return spoor_rect_contains(spoor_widget_visible_bounds(screen, widget), point) &&
           spoor_screen_receiver_at(screen, point) == owner &&
           is_clear_at(screen, owner != NULL ? owner : widget, point);
}

bool spoor_widget_touch_point(const SpoorScreen *screen, const SpoorWidget *widget, SpoorPoint *point)
{
    return find_point(screen, widget, spoor_widget_is_reached_at, point);
}

bool spoor_widget_clear_point(const SpoorScreen *screen, const SpoorWidget *widget, SpoorPoint *point)
{
    return find_point(screen, widget, is_clear_at, point);
}

bool spoor_widget_scrolls_sideways(const SpoorWidget *widget)
{
    const char *name = widget->class_name;
    if (strstr(name, "Pager") != NULL || strstr(name, "Horizontal") != NULL ||
        strstr(name, "Gallery") != NULL)
        return true;
    const SpoorWidget *first = widget + 1;
    if (first >= widget->end || first->end >= widget->end)
        return false;
    for (const SpoorWidget *row = first->end; row < widget->end; row = row->end)
        if (row->bounds.top >= first->bounds.bottom || row->bounds.left <= first->bounds.left)
            return false;
    return true;
}

const SpoorWidget *spoor_widgets_sole(const GPtrArray *widgets, bool (*test)(const SpoorWidget *widget))
{
    const SpoorWidget *sole = NULL;
    for (guint i = 0; i < widgets->len; i++) {
        if (!test(widgets->pdata[i]))
            continue;
        if (sole != NULL)
            return NULL;
        sole = widgets->pdata[i];
    }
    return sole;
}

const SpoorWidget *spoor_screen_focused_field(const SpoorScreen *screen)
{
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++)
        if ((widget->flags & SPOOR_WIDGET_FOCUSED) && spoor_widget_is_editable(widget))
            return widget;
    return NULL;
}

const SpoorWidget *spoor_screen_main_scroller(const SpoorScreen *screen)
{
    const SpoorWidget *largest = NULL;
    gint64 largest_area = 0;
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        gint64 area = spoor_rect_area(spoor_widget_visible_bounds(screen, widget));
        if ((widget->flags & SPOOR_WIDGET_SCROLLABLE) && area > 0 && area >= largest_area) {
            largest = widget;
            largest_area = area;
        }
    }
    return largest;
}
