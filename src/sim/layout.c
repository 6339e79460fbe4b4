#include "sim/layout.h"

#include "screen/widget.h"

enum {
    STATUS_BAR_HEIGHT = 72,
    LINE_HEIGHT = 144,
    ROW_HEIGHT = 168,
    SHORTEST_ROW = 48,
    ICON_WIDTH = 144,
    TEXT_BUTTON_WIDTH = 240,
    MARGIN = 36,
    PANE_HEIGHT_IN_DIALOG = 4 * ROW_HEIGHT,
    MENU_WIDTH = 520,
};

#define TOUCHABLE (SPOOR_WIDGET_CLICKABLE | SPOOR_WIDGET_FOCUSABLE)

/* Android's InputType for each choice of `input`. */
static const int input_types[] = {0x01, 0x02, 0x03, 0x21, 0x81};

typedef struct {
    SpoorSimProcess *process;
    SpoorSimScene *scene;
    const SpoorSimWindow *window;
    int depth;
    int row;          /* in the <repeat> being drawn */
    const char *item; /* NULL outside one */
} Layout;

static void draw_widget(Layout *layout, const SpoorSimElement *element, SpoorRect bounds);
static void draw_column(Layout *layout, const SpoorSimElement *parent, SpoorRect bounds);

static const char *text_of(Layout *layout, const SpoorSimElement *element, const char *name)
{
    return spoor_sim_scene_keep(layout->scene, spoor_sim_text(layout->process, element, name));
}

static const char *full_id(Layout *layout, const char *id)
{
    if (id == NULL || id[0] == '\0' || strchr(id, ':') != NULL)
        return id;
    return spoor_sim_scene_keep(layout->scene, g_strconcat(layout->scene->package, ":id/", id, NULL));
}

static void add(Layout *layout, SpoorSimView view)
{
    view.depth = layout->depth;
    g_array_append_val(layout->scene->views, view);
}

static void add_plain(Layout *layout, const char *class_name, const char *id, const char *text,
                      SpoorRect bounds)
{
    add(layout, (SpoorSimView){.class_name = class_name,
                               .id = full_id(layout, id),
                               .text = text,
                               .bounds = bounds,
                               .flags = SPOOR_WIDGET_ENABLED});
}

/* Each cuts a strip off one side of `area`, no larger than what is left of it. */
static SpoorRect cut_top(SpoorRect *area, int height)
{
    SpoorRect strip = *area;
    area->top = strip.bottom = area->top + MIN(height, area->bottom - area->top);
    return strip;
}

static SpoorRect cut_left(SpoorRect *area, int width)
{
    SpoorRect strip = *area;
    area->left = strip.right = area->left + MIN(width, area->right - area->left);
    return strip;
}

/* The children with one of `roles` whose condition holds. */
static GPtrArray *shown_children(Layout *layout, const SpoorSimElement *parent, unsigned roles)
{
    GPtrArray *shown = g_ptr_array_new();
    for (SpoorSimElement *child = parent->children; child != NULL; child = child->next) {
        if (spoor_sim_has_role(child, roles) && spoor_sim_applies(layout->process, child))
            g_ptr_array_add(shown, child);
    }
    return shown;
}

static guint touch_flags(const SpoorSimElement *element)
{
    bool always = element->tag == SPOOR_TAG_BUTTON || element->tag == SPOOR_TAG_ICON ||
                  element->tag == SPOOR_TAG_TOOL || element->tag == SPOOR_TAG_ROW ||
                  element->parent->tag == SPOOR_TAG_MENU;
    guint flags = always || spoor_sim_attribute(element, "go") != NULL ? TOUCHABLE : 0;
    for (const SpoorSimElement *child = element->children; child != NULL; child = child->next) {
        if (spoor_sim_has_role(child, SPOOR_SIM_ROLE_ACTION))
            flags |= TOUCHABLE;
        else if (spoor_sim_handles(child, "long-tap"))
            flags |= SPOOR_WIDGET_LONG_CLICKABLE;
    }
    return flags;
}

static SpoorSimView view_of(Layout *layout, const SpoorSimElement *element, SpoorRect bounds)
{
    const char *class_name = text_of(layout, element, "class");
    bool enabled = spoor_sim_flag(layout->process, element, "enabled", true);
    return (SpoorSimView){
        .class_name = class_name != NULL ? class_name : spoor_sim_tag_spec(element->tag)->class_name,
        .id = full_id(layout, text_of(layout, element, "id")),
        .text = text_of(layout, element, "text"),
        .desc = text_of(layout, element, "desc"),
        .bounds = bounds,
        .flags = touch_flags(element) | (enabled ? SPOOR_WIDGET_ENABLED : 0),
        .source = element,
        .row = layout->row,
        .item = layout->item,
    };
}

static void fill_field(Layout *layout, SpoorSimView *view)
{
    const SpoorSimElement *field = view->source;
    const SpoorSimAttribute *input = spoor_sim_attribute(field, "input");
    const char *value = spoor_sim_widget_value(layout->process, (SpoorSimPlace){field, view->row});
    bool password = input != NULL && g_ascii_strcasecmp(input->text, "password") == 0;
    bool focused = layout->window->focus.element == field && layout->window->focus.row == view->row;

    view->hint = text_of(layout, field, "hint");
    view->input_type = input_types[input != NULL ? input->number : 0];
    view->flags |= TOUCHABLE | (password ? SPOOR_WIDGET_PASSWORD : 0) | (focused ? SPOOR_WIDGET_FOCUSED : 0);
    spoor_sim_scene_fill_field(layout->scene, view, value);
}

static int width_beside_label(Layout *layout, const SpoorSimElement *element)
{
    bool labelled = spoor_sim_attribute(element, "text") != NULL;
    return MIN(labelled ? TEXT_BUTTON_WIDTH : ICON_WIDTH, layout->scene->width / 4);
}

/* Draws the children at the right end of `area`, and leaves the rest of it to the labels before them. */
static void draw_labelled(Layout *layout, const SpoorSimElement *parent, unsigned roles, SpoorRect area,
                          const char *title, const char *detail)
{
    g_autoptr(GPtrArray) children = shown_children(layout, parent, roles);
    int label_width = area.right - area.left;
    for (guint i = 0; i < children->len; i++)
        label_width -= width_beside_label(layout, children->pdata[i]);
    SpoorRect labels = cut_left(&area, MAX(label_width, ICON_WIDTH));
    cut_left(&labels, MARGIN);
    if (title != NULL)
        add_plain(layout, "android.widget.TextView", roles == SPOOR_SIM_ROLE_TOOL ? "title" : "label", title,
                  cut_top(&labels, (labels.bottom - labels.top) / (detail != NULL ? 2 : 1)));
    if (detail != NULL)
        add_plain(layout, "android.widget.TextView", "detail", detail, labels);
    for (guint i = 0; i < children->len; i++)
        draw_widget(layout, children->pdata[i],
                    cut_left(&area, width_beside_label(layout, children->pdata[i])));
}

static void draw_line(Layout *layout, const SpoorSimElement *line, SpoorRect area)
{
    g_autoptr(GPtrArray) children = shown_children(layout, line, SPOOR_SIM_ROLE_WIDGET);
    int icons = 0;
    for (guint i = 0; i < children->len; i++)
        icons += ((const SpoorSimElement *)children->pdata[i])->tag == SPOOR_TAG_ICON;
    int others = (int)children->len - icons;
    int width = area.right - area.left;
    int share = others > 0 ? MAX(width - icons * ICON_WIDTH, 0) / others : width / MAX(icons, 1);
    for (guint i = 0; i < children->len; i++) {
        const SpoorSimElement *child = children->pdata[i];
        draw_widget(layout, child,
                    cut_left(&area, child->tag == SPOOR_TAG_ICON && others > 0 ? ICON_WIDTH : share));
    }
}

/* A stretch of a list's rows: one widget, or a <repeat>. */
typedef struct {
    const SpoorSimElement *element;
    char **items;
    int count;
} Stretch;

static void clear_stretch(Stretch *stretch)
{
    g_strfreev(stretch->items);
}

static GArray *measure_list(Layout *layout, const SpoorSimElement *list, gint64 *total)
{
    GArray *stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    g_array_set_clear_func(stretches, (GDestroyNotify)clear_stretch);
    g_autoptr(GPtrArray) children =
        shown_children(layout, list, SPOOR_SIM_ROLE_WIDGET | SPOOR_SIM_ROLE_REPEAT);
    for (guint i = 0; i < children->len; i++) {
        Stretch stretch = {.element = children->pdata[i]};
        g_autofree char *items = spoor_sim_text(layout->process, stretch.element, "items");
        stretch.items = items != NULL ? g_strsplit(items, "|", -1) : NULL;
        stretch.count = items != NULL ? (int)g_strv_length(stretch.items)
                                      : spoor_sim_number(layout->process, stretch.element, "count", 1);
        *total += stretch.count;
        g_array_append_val(stretches, stretch);
    }
    return stretches;
}

/* A row of a <repeat> is the first of its widgets whose condition holds. */
static void draw_list_row(Layout *layout, const Stretch *stretch, int row, SpoorRect bounds)
{
    if (stretch->element->tag != SPOOR_TAG_REPEAT) {
        draw_widget(layout, stretch->element, bounds);
        return;
    }
    SpoorSimProcess *process = layout->process;
    g_autofree char *touched_item = g_strdup(process->values[SPOOR_SLOT_ITEM]);
    int touched_index = (int)g_ascii_strtoll(process->values[SPOOR_SLOT_INDEX], NULL, 10);
    Layout inner = *layout;
    inner.row = row;
    inner.item =
        stretch->items != NULL ? spoor_sim_scene_keep(layout->scene, g_strdup(stretch->items[row])) : "";
    spoor_sim_process_set_row(process, inner.item, row);
    const SpoorSimElement *widget = stretch->element->children;
    while (widget != NULL && !spoor_sim_applies(process, widget))
        widget = widget->next;
    if (widget != NULL)
        draw_widget(&inner, widget, bounds);
    spoor_sim_process_set_row(process, touched_item, touched_index);
}

static void draw_list(Layout *layout, SpoorSimView view)
{
    const SpoorSimElement *list = view.source;
    SpoorRect area = view.bounds;
    gint64 total = 0;
    g_autoptr(GArray) stretches = measure_list(layout, list, &total);
    int row_height = spoor_sim_number(layout->process, list, "row-height", ROW_HEIGHT);
    row_height = MAX(row_height, SHORTEST_ROW);
    int visible = MAX((area.bottom - area.top) / row_height, 1);

    SpoorSimPlace place = {list, 0};
    gint64 hidden = MAX(total - visible, 0);
    gint64 scrolled = g_ascii_strtoll(spoor_sim_widget_value(layout->process, place), NULL, 10);
    scrolled = CLAMP(scrolled, 0, hidden);
    spoor_sim_widget_set_value(layout->process, place, g_strdup_printf("%" G_GINT64_FORMAT, scrolled));
    gint64 skip = spoor_sim_flag(layout->process, list, "from-end", false) ? hidden - scrolled : scrolled;

    view.is_list = true;
    view.row = row_height;
    view.flags |= SPOOR_WIDGET_FOCUSABLE | (hidden > 0 ? SPOOR_WIDGET_SCROLLABLE : 0);
    add(layout, view);
    layout->depth++;
    for (guint i = 0; i < stretches->len && visible > 0; i++) {
        const Stretch *stretch = &g_array_index(stretches, Stretch, i);
        for (gint64 row = skip; row < stretch->count && visible > 0; row++, visible--)
            draw_list_row(layout, stretch, (int)row, cut_top(&area, row_height));
        skip = MAX(skip - stretch->count, 0);
    }
    layout->depth--;
}

static void draw_tabs(Layout *layout, SpoorSimView bar)
{
    const SpoorSimElement *tabs = bar.source;
    g_autoptr(GPtrArray) shown = shown_children(layout, tabs, SPOOR_SIM_ROLE_TAB);
    if (shown->len == 0)
        return;
    guint64 chosen =
        g_ascii_strtoull(spoor_sim_widget_value(layout->process, (SpoorSimPlace){tabs, 0}), NULL, 10);
    chosen = MIN(chosen, shown->len - 1);

    SpoorRect page = cut_top(&bar.bounds, MAX(bar.bounds.bottom - bar.bounds.top - LINE_HEIGHT, 0));
    add_plain(layout, "android.widget.FrameLayout", "page", NULL, page);
    layout->depth++;
    draw_column(layout, shown->pdata[chosen], page);
    layout->depth--;

    add(layout, bar);
    layout->depth++;
    int width = (bar.bounds.right - bar.bounds.left) / (int)shown->len;
    for (guint i = 0; i < shown->len; i++) {
        SpoorSimView tab = view_of(layout, shown->pdata[i], cut_left(&bar.bounds, width));
        tab.flags |= TOUCHABLE | (i == chosen ? SPOOR_WIDGET_SELECTED : 0);
        tab.row = (int)i;
        add(layout, tab);
    }
    layout->depth--;
}

static void draw_widget(Layout *layout, const SpoorSimElement *element, SpoorRect bounds)
{
    if (spoor_rect_is_empty(bounds))
        return;
    SpoorSimView view = view_of(layout, element, bounds);
    const char *label = view.text;
    switch (element->tag) {
    case SPOOR_TAG_LIST:
        draw_list(layout, view);
        return;
    case SPOOR_TAG_TABS:
        draw_tabs(layout, view);
        return;
    case SPOOR_TAG_FIELD:
        fill_field(layout, &view);
        break;
    case SPOOR_TAG_SWITCH:
    case SPOOR_TAG_CHECKBOX:
        view.flags |= TOUCHABLE | SPOOR_WIDGET_CHECKABLE;
        if (spoor_sim_is_true(spoor_sim_widget_value(layout->process, (SpoorSimPlace){element, view.row})))
            view.flags |= SPOOR_WIDGET_CHECKED;
        break;
    case SPOOR_TAG_TOOL:
        if (label != NULL && spoor_sim_attribute(element, "class") == NULL)
            view.class_name = "android.widget.Button";
        break;
    case SPOOR_TAG_ROW:
        view.text = NULL;
        break;
    default:
        break;
    }
    add(layout, view);
    layout->depth++;
    if (element->tag == SPOOR_TAG_ROW)
        draw_labelled(layout, element, SPOOR_SIM_ROLE_WIDGET, bounds, label,
                      text_of(layout, element, "detail"));
    else if (element->tag == SPOOR_TAG_LINE)
        draw_line(layout, element, bounds);
    layout->depth--;
}

static int height_of(Layout *layout, const SpoorSimElement *widget, int pane_height)
{
    if (spoor_sim_has_role(widget, SPOOR_SIM_ROLE_PANE))
        return pane_height;
    int height = spoor_sim_number(layout->process, widget, "height",
                                  widget->tag == SPOOR_TAG_ROW ? ROW_HEIGHT : LINE_HEIGHT);
    return MIN(height, layout->scene->height);
}

static int column_height(Layout *layout, const GPtrArray *widgets, int pane_height)
{
    int height = 0;
    for (guint i = 0; i < widgets->len && height < layout->scene->height; i++)
        height += height_of(layout, widgets->pdata[i], pane_height);
    return height;
}

static void draw_column(Layout *layout, const SpoorSimElement *parent, SpoorRect bounds)
{
    g_autoptr(GPtrArray) widgets =
        shown_children(layout, parent, SPOOR_SIM_ROLE_WIDGET | SPOOR_SIM_ROLE_PANE);
    int panes = 0;
    for (guint i = 0; i < widgets->len; i++)
        panes += spoor_sim_has_role(widgets->pdata[i], SPOOR_SIM_ROLE_PANE);
    int spare = bounds.bottom - bounds.top - column_height(layout, widgets, 0);
    int pane_height = MAX(spare / MAX(panes, 1), ROW_HEIGHT);
    for (guint i = 0; i < widgets->len; i++)
        draw_widget(layout, widgets->pdata[i],
                    cut_top(&bounds, height_of(layout, widgets->pdata[i], pane_height)));
}

static void draw_toolbar(Layout *layout, const SpoorSimElement *activity, const char *title, SpoorRect bar)
{
    add_plain(layout, "android.view.ViewGroup", "toolbar", NULL, bar);
    layout->depth++;
    if (spoor_sim_flag(layout->process, activity, "up", true))
        add(layout, (SpoorSimView){.class_name = "android.widget.ImageButton",
                                   .id = full_id(layout, "back"),
                                   .desc = "Back",
                                   .bounds = cut_left(&bar, ICON_WIDTH),
                                   .flags = SPOOR_WIDGET_ENABLED | TOUCHABLE,
                                   .source = activity});
    draw_labelled(layout, activity, SPOOR_SIM_ROLE_TOOL, bar, title, NULL);
    layout->depth--;
}

static void draw_activity(Layout *layout, const SpoorSimElement *activity)
{
    SpoorRect area = {0, 0, layout->scene->width, layout->scene->height};
    add_plain(layout, "android.widget.FrameLayout", NULL, NULL, area);
    layout->depth++;
    cut_top(&area, STATUS_BAR_HEIGHT);
    add_plain(layout, "android.widget.LinearLayout", "android:id/content", NULL, area);
    layout->depth++;
    const char *title = text_of(layout, activity, "title");
    if (title != NULL)
        draw_toolbar(layout, activity, title, cut_top(&area, LINE_HEIGHT));
    draw_column(layout, activity, area);
}

/* A dump holds only the window that has the focus, so the activity under a dialog or menu is not drawn. */
static void draw_overlay(Layout *layout, const SpoorSimElement *overlay)
{
    const SpoorSimScene *scene = layout->scene;
    const char *title = text_of(layout, overlay, "title");
    const char *message = text_of(layout, overlay, "message");
    g_autoptr(GPtrArray) widgets =
        shown_children(layout, overlay, SPOOR_SIM_ROLE_WIDGET | SPOOR_SIM_ROLE_PANE);
    int height = column_height(layout, widgets, PANE_HEIGHT_IN_DIALOG) +
                 LINE_HEIGHT * ((title != NULL) + (message != NULL));
    height = MIN(height, scene->height - STATUS_BAR_HEIGHT);

    bool menu = overlay->tag == SPOOR_TAG_MENU;
    int top =
        MIN(menu ? STATUS_BAR_HEIGHT + LINE_HEIGHT : (scene->height - height) / 2, scene->height - height);
    SpoorRect area = {menu ? scene->width - MENU_WIDTH : 2 * MARGIN, top,
                      scene->width - (menu ? 0 : 2 * MARGIN), top + height};
    add_plain(layout, "android.widget.FrameLayout", NULL, NULL, area);
    layout->depth++;
    add_plain(layout, "android.widget.LinearLayout", menu ? "menu" : "android:id/parentPanel", NULL, area);
    layout->depth++;
    if (title != NULL)
        add_plain(layout, "android.widget.TextView", "android:id/alertTitle", title,
                  cut_top(&area, LINE_HEIGHT));
    if (message != NULL)
        add_plain(layout, "android.widget.TextView", "android:id/message", message,
                  cut_top(&area, LINE_HEIGHT));
    draw_column(layout, overlay, area);
}

SpoorSimScene *spoor_sim_layout(SpoorSimProcess *process, int width, int height)
{
    const SpoorSimWindow *window = spoor_sim_process_top(process);
    Layout layout = {
        .process = process,
        .scene = spoor_sim_scene_new(window->activity->package, window->activity->class_name, width, height),
        .window = window,
    };
    if (window->overlay != NULL)
        draw_overlay(&layout, window->overlay);
    else
        draw_activity(&layout, window->activity);
    return layout.scene;
}
