#include "tui/panes/tree.h"

#include "screen/widget.h"
#include "tui/panes/sets.h"
#include "tui/panes/shown.h"

enum {
    CUT_CLASS_WIDTH = 9
};

typedef enum {
    FILTER_OUTLINE, /* without layouts that only wrap something, and labels that their row shows */
    FILTER_ACTIONABLE,
    FILTER_ALL,
    FILTER_COUNT,
} Filter;

typedef struct {
    const SpoorWidget *widget;
    int depth;
    int parent;       /* a row, or -1 */
    int children;     /* that the filter lists */
    bool has_younger; /* sibling */
} Row;

typedef struct SpoorTree {
    Filter filter;
    GHashTable *folded; /* the places of folded widgets, which outlive a screen */
    bool *listed;       /* for each widget, whether the filter lets it through */
    GArray *rows;
} SpoorTree;

void spoor_tree_init(SpoorUi *ui)
{
    ui->tree = g_new(SpoorTree, 1);
    *ui->tree = (SpoorTree){.filter = ui->inspected != NULL ? FILTER_ALL : FILTER_OUTLINE,
                            .folded = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
                            .rows = g_array_new(FALSE, FALSE, sizeof(Row))};
}

void spoor_tree_clear(SpoorUi *ui)
{
    g_hash_table_unref(ui->tree->folded);
    g_array_unref(ui->tree->rows);
    g_free(ui->tree->listed);
    g_clear_pointer(&ui->tree, g_free);
}

static Row *row_at(const SpoorUi *ui, int index)
{
    return &g_array_index(ui->tree->rows, Row, index);
}

static gsize index_of(const SpoorUi *ui, const SpoorWidget *widget)
{
    return widget - ui->shown->screen->widgets;
}

static guint64 *place_of(const SpoorUi *ui, const SpoorWidget *widget)
{
    return &ui->shown->places[index_of(ui, widget)];
}

static bool is_folded(const SpoorUi *ui, const Row *row)
{
    return g_hash_table_contains(ui->tree->folded, place_of(ui, row->widget));
}

static void fold(SpoorUi *ui, const Row *row)
{
    g_hash_table_add(ui->tree->folded, g_memdup2(place_of(ui, row->widget), sizeof(guint64)));
}

/* A row that takes touches goes by the first label within it. A list does not. */
static const char *label_of(const SpoorWidget *widget)
{
    bool borrows = spoor_widget_takes_touch(widget) && !spoor_widget_is_list(widget) &&
                   !(widget->flags & SPOOR_WIDGET_SCROLLABLE);
    return borrows ? spoor_widget_label(widget) : spoor_widget_own_label(widget);
}

static bool has_news(const SpoorWidget *widget)
{
    const char *label = spoor_widget_own_label(widget);
    const SpoorWidget *owner = *label != '\0' ? spoor_widget_touch_owner(widget) : NULL;
    return *label != '\0' && (owner == NULL || label_of(owner) != label);
}

/* From the leaves up, since a layout earns its row by grouping two or more others. A screen where nothing
 * passes shows its roots. */
static bool *apply_filter(const SpoorUi *ui)
{
    const SpoorScreen *screen = ui->shown->screen;
    Filter filter = ui->tree->filter;
    bool *listed = g_new(bool, screen->count);
    g_autofree int *below = g_new0(int, screen->count);
    for (int i = screen->count - 1; i >= 0; i--) {
        const SpoorWidget *widget = &screen->widgets[i];
        bool outlines = has_news(widget) || below[i] > 1;
        listed[i] = filter == FILTER_ALL || (filter == FILTER_OUTLINE && outlines) ||
                    spoor_shown_is_actionable(widget) || spoor_shown_set_of(ui, widget) != SPOOR_SET_NONE ||
                    (widget->parent == NULL && below[i] == 0);
        if (widget->parent != NULL)
            below[index_of(ui, widget->parent)] += listed[i] ? 1 : below[i];
    }
    return listed;
}

static void add_row(SpoorUi *ui, const SpoorWidget *widget)
{
    int parent = (int)ui->tree->rows->len - 1, elder = -1;
    while (parent >= 0 && widget >= row_at(ui, parent)->widget->end) {
        elder = parent;
        parent = row_at(ui, parent)->parent;
    }
    if (parent >= 0)
        row_at(ui, parent)->children++;
    if (parent >= 0 && is_folded(ui, row_at(ui, parent)))
        return;
    if (elder >= 0)
        row_at(ui, elder)->has_younger = true;
    Row row = {widget, parent >= 0 ? row_at(ui, parent)->depth + 1 : 0, parent, 0, false};
    g_array_append_val(ui->tree->rows, row);
}

void spoor_tree_rebuild(SpoorUi *ui)
{
    SpoorTree *tree = ui->tree;
    const SpoorScreen *screen = ui->shown->screen;
    g_array_set_size(tree->rows, 0);
    g_clear_pointer(&tree->listed, g_free);
    if (screen == NULL)
        return;
    tree->listed = apply_filter(ui);
    for (int i = 0; i < screen->count; i++) {
        if (tree->listed[i])
            add_row(ui, &screen->widgets[i]);
    }
}

const SpoorWidget *spoor_tree_reveal(SpoorUi *ui, const SpoorWidget *widget)
{
    const SpoorWidget *target = widget;
    while (target != NULL && !ui->tree->listed[index_of(ui, target)])
        target = target->parent;
    bool unfolded = false;
    for (const SpoorWidget *above = target; above != NULL && above->parent != NULL; above = above->parent)
        unfolded = g_hash_table_remove(ui->tree->folded, place_of(ui, above->parent)) || unfolded;
    if (unfolded)
        spoor_tree_rebuild(ui);
    int index = 0;
    while (index < (int)ui->tree->rows->len - 1 &&
           row_at(ui, index)->widget < (target != NULL ? target : widget))
        index++;
    ui->panes[SPOOR_PANE_TREE].cursor = index;
    return row_at(ui, index)->widget;
}

static const Row *selected_row(const SpoorUi *ui)
{
    return ui->tree->rows->len > 0 ? row_at(ui, ui->panes[SPOOR_PANE_TREE].cursor) : NULL;
}

static void rebuild_around(SpoorUi *ui, const SpoorWidget *widget)
{
    spoor_tree_rebuild(ui);
    if (widget != NULL)
        spoor_shown_select(ui, widget);
}

void spoor_tree_fold(SpoorUi *ui)
{
    const Row *row = selected_row(ui);
    if (row != NULL && row->children > 0 && !is_folded(ui, row)) {
        fold(ui, row);
        rebuild_around(ui, row->widget);
    } else if (row != NULL && row->parent >= 0) {
        spoor_shown_select(ui, row_at(ui, row->parent)->widget);
    }
}

void spoor_tree_unfold(SpoorUi *ui)
{
    const Row *row = selected_row(ui);
    if (row != NULL && g_hash_table_remove(ui->tree->folded, place_of(ui, row->widget)))
        rebuild_around(ui, row->widget);
    else if (row != NULL && row->children > 0)
        spoor_shown_select(ui, row[1].widget);
}

void spoor_tree_toggle_all(SpoorUi *ui)
{
    const Row *kept = selected_row(ui);
    bool any_folded = false;
    int top = 0; /* the depth of the first fork, which stays open */
    for (guint i = 0; i < ui->tree->rows->len; i++) {
        const Row *row = row_at(ui, (int)i);
        any_folded = any_folded || is_folded(ui, row);
        top += top == (int)i && row->children == 1;
    }
    g_hash_table_remove_all(ui->tree->folded);
    for (guint i = 0; !any_folded && i < ui->tree->rows->len; i++) {
        if (row_at(ui, (int)i)->depth == top + 1 && row_at(ui, (int)i)->children > 0)
            fold(ui, row_at(ui, (int)i));
    }
    while (!any_folded && kept != NULL && kept->depth > top + 1)
        kept = row_at(ui, kept->parent);
    rebuild_around(ui, kept != NULL ? kept->widget : NULL);
}

void spoor_tree_cycle_filter(SpoorUi *ui)
{
    ui->tree->filter = (ui->tree->filter + 1) % FILTER_COUNT;
    rebuild_around(ui, ui->shown->selected);
}

/* Levels above the cursor's own are cut off at the left, so that a deep tree still has room for its labels.
 */
static void add_guides(const SpoorUi *ui, const Row *row, GString *line)
{
    int hidden = MAX(selected_row(ui)->depth - ui->panes[SPOOR_PANE_TREE].area.width / 10, 0);
    g_autoptr(GString) guides = g_string_new(NULL);
    for (const Row *at = row; at->depth > hidden; at = row_at(ui, at->parent)) {
        if (at == row)
            g_string_prepend(guides, at->has_younger ? "├ " : "└ ");
        else
            g_string_prepend(guides, at->has_younger ? "│ " : "  ");
    }
    const char *handle = row->children == 0 ? "" : is_folded(ui, row) ? "▸ " : "▾ ";
    spoor_line_add(line, SPOOR_STYLE_FAINT, "%s%s", guides->str, handle);
}

static void add_names(GString *line, const SpoorWidget *widget)
{
    bool actionable = spoor_shown_is_actionable(widget);
    const char *label = label_of(widget);
    if (*widget->id != '\0')
        spoor_line_add(line, SPOOR_STYLE_ACCENT, " %s", spoor_widget_short_id(widget));
    if (widget->flags & SPOOR_WIDGET_CHECKABLE)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, " [%c]", widget->flags & SPOOR_WIDGET_CHECKED ? 'x' : ' ');
    if (*label != '\0')
        spoor_line_add(line, actionable ? SPOOR_STYLE_STRONG : SPOOR_STYLE_PLAIN, " \"%s\"", label);
    else if (*widget->hint != '\0')
        spoor_line_add(line, SPOOR_STYLE_FAINT, " (%s)", widget->hint);
    if (actionable && !(widget->flags & SPOOR_WIDGET_ENABLED))
        spoor_line_add(line, SPOOR_STYLE_FAINT, " disabled");
}

/* In a narrow pane the class gives way, since the label says more. */
static void add_widget(GString *line, const SpoorWidget *widget, int width)
{
    g_autoptr(GString) names = g_string_new(NULL);
    add_names(names, widget);
    const char *class_name = spoor_widget_short_class(widget);
    int room = width - spoor_line_width(line->str) - spoor_line_width(names->str);
    if (room < spoor_line_width(class_name))
        room = CUT_CLASS_WIDTH;
    spoor_line_add_fitted(line, spoor_shown_is_actionable(widget) ? SPOOR_STYLE_PLAIN : SPOOR_STYLE_FAINT,
                          room, class_name);
    g_string_append(line, names->str);
}

static void write_searched(SpoorUi *ui, int index, GString *line)
{
    add_widget(line, row_at(ui, index)->widget, G_MAXINT / 2);
}

static void write_row(SpoorUi *ui, int index, GString *line)
{
    const Row *row = row_at(ui, index);
    bool changed = ui->shown->changed != NULL && ui->shown->changed[index_of(ui, row->widget)];
    if (row->widget == spoor_shown_next(ui))
        spoor_line_add(line, SPOOR_STYLE_KEY, "→");
    else
        spoor_line_add(line, SPOOR_STYLE_WARNING, "%s", changed ? "+" : " ");
    add_guides(ui, row, line);
    spoor_sets_add_letter(line, spoor_shown_set_of(ui, row->widget));
    const SpoorPane *pane = &ui->panes[SPOOR_PANE_TREE];
    add_widget(line, row->widget, pane->area.width - 3 + pane->shift);
    if (row->children > 0 && is_folded(ui, row))
        spoor_line_add(line, SPOOR_STYLE_FAINT, " (%d folded)", row->children);
}

static int count_rows(SpoorUi *ui)
{
    return (int)ui->tree->rows->len;
}

static void write_caption(SpoorUi *ui, GString *line)
{
    static const char *const names[FILTER_COUNT] = {"outline", "actionable", "all"};
    spoor_line_add(line, SPOOR_STYLE_FAINT, "%s", names[ui->tree->filter]);
}

static void on_moved(SpoorUi *ui)
{
    if (selected_row(ui) != NULL)
        spoor_shown_select(ui, selected_row(ui)->widget);
}

const SpoorPaneOps spoor_tree_pane = {"Widgets",
                                      .count = count_rows,
                                      .row = write_row,
                                      .searched = write_searched,
                                      .caption = write_caption,
                                      .moved = on_moved};
