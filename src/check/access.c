/* Controls that a screen reader cannot name, or that a finger cannot hit. A dump tells neither the density
 * nor all the ways in which an app can mend these, so whatever is in doubt is let pass. */
#include <stdlib.h>
#include <string.h>

#include "check/inspection.h"
#include "screen/widget.h"

enum {
    WIDEST_PHONE_DP = 450,
    WIDEST_TABLET_DP = 900, /* by its short side; also a TV or a car */
    SMALLEST_DP = 24,       /* WCAG's least size. Android recommends 48 */
    THINNEST_DP = 20,       /* for a button that is long */
    MOST_CONTROLS = 500,    /* that are looked at on one screen */
};

static bool class_has(const SpoorWidget *widget, const char *part)
{
    return strstr(spoor_widget_short_class(widget), part) != NULL;
}

/* An icon font's glyph is no label. */
static bool has_words(const char *label)
{
    for (; *label != '\0'; label = g_utf8_next_char(label)) {
        gunichar c = g_utf8_get_char(label);
        if (!g_unichar_isspace(c) && g_unichar_type(c) != G_UNICODE_PRIVATE_USE)
            return true;
    }
    return false;
}

static bool speaks(const SpoorWidget *widget)
{
    return has_words(widget->text) || has_words(widget->desc) || has_words(widget->hint);
}

static int width_of(const SpoorWidget *widget)
{
    return widget->bounds.right - widget->bounds.left;
}

static int height_of(const SpoorWidget *widget)
{
    return widget->bounds.bottom - widget->bounds.top;
}

/* Its label, or the rest of it, may be out of sight. */
static bool may_be_cut_off(const SpoorScreen *screen, const SpoorWidget *widget)
{
    SpoorRect box = widget->bounds;
    bool is_flat = height_of(widget) < width_of(widget), is_narrow = width_of(widget) < height_of(widget);
    bool is_sliver = 2 * width_of(widget) < height_of(widget) && class_has(widget, "Image");
    int padding = is_sliver ? screen->width / 20 : 0;
    SpoorRect edge = {0, 0, screen->width, screen->height};
    for (const SpoorWidget *outer = widget;; edge = outer->bounds) {
        if ((is_flat && (box.top <= edge.top || box.bottom >= edge.bottom)) ||
            (is_narrow && (box.left <= edge.left + padding || box.right >= edge.right - padding)))
            return true;
        do
            outer = outer->parent;
        while (outer != NULL && outer->parent != NULL && !(outer->flags & SPOOR_WIDGET_SCROLLABLE) &&
               !spoor_widget_is_list(outer) && !class_has(outer, "Scroll") && !class_has(outer, "WebView"));
        if (outer == NULL)
            return false;
    }
}

/* A bare box that takes touches is as often a backdrop as a button. */
static bool looks_like_control(const SpoorWidget *widget)
{
    if (class_has(widget, "Button") || (widget->flags & SPOOR_WIDGET_CHECKABLE))
        return true;
    for (const SpoorWidget *inner = widget; inner < widget->end; inner++)
        if (class_has(inner, "Image") || *inner->text != '\0')
            return true;
    return false;
}

/* A label that lies on it, a row that it only serves, or the caption of a check box, names it too. */
static bool is_named(const SpoorScreen *screen, const SpoorWidget *widget)
{
    bool is_checkable = widget->flags & SPOOR_WIDGET_CHECKABLE;
    SpoorPoint centre = spoor_rect_centre(widget->bounds);
    for (const SpoorWidget *other = screen->widgets; other < screen->widgets + screen->count; other++) {
        bool is_inner = other >= widget && other < widget->end;
        if (is_inner && other != widget && spoor_widget_takes_touch(other))
            return true; /* it is a box around other controls */
        bool lies_on_it = spoor_rect_contains(widget->bounds, spoor_rect_centre(other->bounds)) &&
                          spoor_rect_area(other->bounds) <= 2 * spoor_rect_area(widget->bounds);
        bool is_beside = is_checkable && other->bounds.top <= centre.y && centre.y < other->bounds.bottom;
        if ((is_inner || lies_on_it || is_beside) && speaks(other))
            return true;
    }
    return is_checkable && spoor_widget_touch_owner(widget->parent) != NULL;
}

static bool lacks_label(const SpoorScreen *screen, const SpoorWidget *widget)
{
    int short_side = MIN(screen->width, screen->height);
    bool is_large = 3 * width_of(widget) > short_side && 3 * height_of(widget) > short_side;
    bool is_bar = 10 * width_of(widget) > 9 * screen->width && !class_has(widget, "Button");
    return !speaks(widget) && !is_large && !is_bar && looks_like_control(widget) && !is_named(screen, widget);
}

/* It errs on the large side. */
static int in_dp(const SpoorScreen *screen, int pixels)
{
    int short_side = MAX(MIN(screen->width, screen->height), 1),
        long_side = MAX(screen->width, screen->height);
    bool is_upright = (screen->height > screen->width) == (screen->rotation % 2 == 0);
    bool is_phone = is_upright && 100 * long_side > 162 * short_side;
    return pixels * (is_phone ? WIDEST_PHONE_DP : WIDEST_TABLET_DP) / short_side;
}

/* A link in a line of text is as high as the text, and a row or a caption may take the touches for a small
 * part.
 */
static bool is_too_small(const SpoorScreen *screen, const SpoorWidget *widget)
{
    int least = in_dp(screen, MIN(width_of(widget), height_of(widget)));
    int most = in_dp(screen, MAX(width_of(widget), height_of(widget)));
    bool is_button = class_has(widget, "Button") || class_has(widget, "Image");
    bool is_small = most < SMALLEST_DP || (is_button && least < THINNEST_DP);
    if (!is_small || least <= 1 || !looks_like_control(widget))
        return false;
    const SpoorWidget *outer = spoor_widget_touch_owner(widget->parent);
    if (!(widget->flags & SPOOR_WIDGET_CHECKABLE))
        return outer == NULL || in_dp(screen, width_of(outer)) >= 4 * SMALLEST_DP;
    int distance = 0;
    const SpoorWidget *caption = spoor_widget_neighbour(widget, NULL, &distance);
    return outer == NULL && spoor_widget_touch_owner(caption) == NULL;
}

/* Caller frees. */
static char *name_of(const SpoorWidget *widget)
{
    const char *class_name = spoor_widget_short_class(widget), *id = spoor_widget_stable_id(widget);
    if (*id != '\0')
        return g_strconcat(class_name, " id=", id, NULL);
    bool has_own = has_words(spoor_widget_label(widget));
    const char *label = has_own ? spoor_widget_label(widget) : spoor_widget_neighbour_label(widget);
    g_autofree char *quoted = spoor_check_quote(label);
    return has_words(label) ? g_strconcat(class_name, has_own ? " " : " near ", quoted, NULL)
                            : g_strdup(class_name);
}

/* One layout may serve many activities. Without ids, a screen's controls of one kind count as one. Caller
 * frees. */
static char *cause_of(const SpoorScreen *screen, const SpoorWidget *widget, const char *fault)
{
    if (spoor_widget_has_resource_id(widget))
        return g_strjoin("\n", fault, widget->id, NULL);
    const SpoorWidget *named = widget;
    while (named->parent != NULL && *spoor_widget_stable_id(named) == '\0')
        named = named->parent;
    g_autofree char *id = spoor_check_without_digits(spoor_widget_stable_id(named));
    return g_strjoin("\n", fault, id, widget->class_name, named == widget ? "" : screen->activity, NULL);
}

/* Three or more of one class and size are a set, such as a row of icons, and its first stands for it. */
static bool follows_in_set(const GPtrArray *faulty, guint position)
{
    const SpoorWidget *widget = faulty->pdata[position];
    guint alike = 0, earlier = 0;
    for (guint i = 0; i < faulty->len; i++) {
        const SpoorWidget *other = faulty->pdata[i];
        bool is_alike = strcmp(other->class_name, widget->class_name) == 0 &&
                        abs(width_of(other) - width_of(widget)) <= 1 &&
                        abs(height_of(other) - height_of(widget)) <= 1;
        alike += is_alike;
        earlier += is_alike && i < position;
    }
    return alike >= 3 && earlier > 0;
}

static void add_all(const SpoorInspection *inspection, const GPtrArray *faulty, const char *fault,
                    GPtrArray *findings)
{
    for (guint i = 0; i < faulty->len; i++) {
        if (follows_in_set(faulty, i))
            continue;
        g_autofree char *cause = cause_of(inspection->screen, faulty->pdata[i], fault);
        g_autofree char *name = name_of(faulty->pdata[i]);
        g_autofree char *place = spoor_check_place(inspection->screen);
        spoor_check_add(inspection, findings, "access", cause, faulty->pdata[i], "%s%s %s", name, place,
                        fault);
    }
}

void spoor_check_access(const SpoorInspection *inspection, GPtrArray *findings)
{
    const SpoorScreen *screen = inspection->screen;
    const guint is_live = SPOOR_WIDGET_CLICKABLE | SPOOR_WIDGET_ENABLED;
    g_autoptr(GPtrArray) unlabelled = g_ptr_array_new();
    g_autoptr(GPtrArray) small = g_ptr_array_new();
    int controls = 0;
    for (int i = 0; i < screen->count && controls < MOST_CONTROLS; i++) {
        const SpoorWidget *widget = &screen->widgets[i];
        if ((widget->flags & is_live) != is_live || spoor_widget_is_editable(widget) ||
            spoor_widget_is_list(widget) || !spoor_check_sees(inspection, widget) ||
            may_be_cut_off(screen, widget))
            continue;
        controls++;
        if (lacks_label(screen, widget))
            g_ptr_array_add(unlabelled, (void *)widget);
        if (is_too_small(screen, widget))
            g_ptr_array_add(small, (void *)widget);
    }
    add_all(inspection, unlabelled, "has no label", findings);
    add_all(inspection, small, "is too small to touch", findings);
}
