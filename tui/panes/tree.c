#include "tui/panes/tree.h"

#include "screen/widget.h"
#include "tui/panes/marks.h"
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
    int parent;   /* a row, or -1 */
    int children; /* that the filter lists */
    bool has_next_sibling;
} Row;

typedef struct {
    Filter filter;
    GHashTable *folded; /* the places of folded widgets, which outlive a screen */
    bool *listed;       /* for each widget, whether the filter lets it through */
    GArray *rows;
} Tree;

static void init(Tree *tree)
{
    *tree = (Tree){.folded = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
                   .rows = g_array_new(FALSE, FALSE, sizeof(Row))};
}

static void clear(Tree *tree)
{
    g_hash_table_unref(tree->folded);
    g_array_unref(tree->rows);
    g_free(tree->listed);
}

SPOOR_UI_STATE(Tree, tree_of, init, clear)

static Row *row_at(SpoorUi *ui, int index)
{
    return &g_array_index(tree_of(ui)->rows, Row, index);
}

static gsize index_of(SpoorUi *ui, const SpoorWidget *widget)
{
    return widget - spoor_shown(ui)->screen->widgets;
}

static guint64 *place_of(SpoorUi *ui, const SpoorWidget *widget)
{
    return &spoor_shown(ui)->places[index_of(ui, widget)];
}

static bool is_folded(SpoorUi *ui, const Row *row)
{
    return g_hash_table_contains(tree_of(ui)->folded, place_of(ui, row->widget));
}

static void fold(SpoorUi *ui, const Row *row)
{
    g_hash_table_add(tree_of(ui)->folded, g_memdup2(place_of(ui, row->widget), sizeof(guint64)));
}

/* A row that takes touches goes by the first label within it. A list does not. */
static const char *label_of(const SpoorWidget *widget)
{
    bool borrows = spoor_widget_takes_touch(widget) && !spoor_widget_is_list(widget) &&
                   !(widget->flags & SPOOR_WIDGET_SCROLLABLE);
    return borrows ? spoor_widget_label(widget) : spoor_widget_own_label(widget);
}

/* Whether it has a label that the row of its touch owner does not show already. */
static bool adds_label(const SpoorWidget *widget)
{
    const char *label = spoor_widget_own_label(widget);
    const SpoorWidget *owner = *label != '\0' ? spoor_widget_touch_owner(widget) : NULL;
    return *label != '\0' && (owner == NULL || label_of(owner) != label);
}

/* From the leaves up, since a layout earns its row by grouping two or more others. A screen where nothing
 * passes shows its roots. */
static bool *apply_filter(SpoorUi *ui)
{
    const SpoorScreen *screen = spoor_shown(ui)->screen;
    Filter filter = tree_of(ui)->filter;
    bool *listed = g_new0(bool, screen->count);
    g_autofree int *below = g_new0(int, screen->count);
    for (int i = screen->count - 1; i >= 0; i--) {
        const SpoorWidget *widget = &screen->widgets[i];
        bool outlines = adds_label(widget) || below[i] > 1;
        bool passes = filter == FILTER_ALL || (filter == FILTER_OUTLINE && outlines);
        bool is_target =
            spoor_shown_is_actionable(widget) || spoor_shown_set_of(ui, widget) != SPOOR_SET_NONE;
        bool is_empty_root = widget->parent == NULL && below[i] == 0;
        listed[i] = passes || is_target || is_empty_root;
        if (widget->parent != NULL)
            below[index_of(ui, widget->parent)] += listed[i] ? 1 : below[i];
    }
    return listed;
}

static void add_row(SpoorUi *ui, const SpoorWidget *widget)
{
    int parent = (int)tree_of(ui)->rows->len - 1, sibling = -1;
    while (parent >= 0 && widget >= row_at(ui, parent)->widget->end) {
        sibling = parent;
        parent = row_at(ui, parent)->parent;
    }
    if (parent >= 0)
        row_at(ui, parent)->children++;
    if (parent >= 0 && is_folded(ui, row_at(ui, parent)))
        return;
    if (sibling >= 0)
        row_at(ui, sibling)->has_next_sibling = true;
    Row row = {.widget = widget, .depth = parent >= 0 ? row_at(ui, parent)->depth + 1 : 0, .parent = parent};
    g_array_append_val(tree_of(ui)->rows, row);
}

static void rebuild(SpoorUi *ui)
{
    Tree *tree = tree_of(ui);
    const SpoorScreen *screen = spoor_shown(ui)->screen;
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

void spoor_tree_select(SpoorUi *ui, const SpoorWidget *widget)
{
    const SpoorWidget *target = widget;
    while (target != NULL && !tree_of(ui)->listed[index_of(ui, target)])
        target = target->parent;
    bool unfolded = false;
    for (const SpoorWidget *above = target; above != NULL && above->parent != NULL; above = above->parent)
        unfolded = g_hash_table_remove(tree_of(ui)->folded, place_of(ui, above->parent)) || unfolded;
    if (unfolded)
        rebuild(ui);
    int index = 0;
    while (index < (int)tree_of(ui)->rows->len - 1 &&
           row_at(ui, index)->widget < (target != NULL ? target : widget))
        index++;
    spoor_pane_of(ui, &spoor_tree_pane)->cursor = index;
    spoor_shown_select(ui, row_at(ui, index)->widget);
}

void spoor_tree_move_among(SpoorUi *ui, const GPtrArray *widgets, int distance)
{
    if (widgets->len == 0)
        return;
    guint index = 0;
    bool among = g_ptr_array_find((GPtrArray *)widgets, spoor_shown(ui)->selected, &index);
    spoor_tree_select(ui, widgets->pdata[among ? CLAMP((int)index + distance, 0, (int)widgets->len - 1) : 0]);
}

static const Row *selected_row(SpoorUi *ui)
{
    return tree_of(ui)->rows->len > 0 ? row_at(ui, spoor_pane_of(ui, &spoor_tree_pane)->cursor) : NULL;
}

static void rebuild_around(SpoorUi *ui, const SpoorWidget *widget)
{
    rebuild(ui);
    if (widget != NULL)
        spoor_tree_select(ui, widget);
}

void spoor_tree_show(SpoorUi *ui, SpoorScreen *screen, SpoorScreen *previous, int past_step)
{
    if (spoor_shown_set(ui, screen, previous, past_step))
        rebuild_around(ui, spoor_shown(ui)->selected);
}

void spoor_tree_inspect(SpoorUi *ui, SpoorScreen *screen)
{
    tree_of(ui)->filter = FILTER_ALL;
    spoor_tree_show(ui, screen, NULL, 0);
}

void spoor_tree_fold(SpoorUi *ui)
{
    const Row *row = selected_row(ui);
    if (row != NULL && row->children > 0 && !is_folded(ui, row)) {
        fold(ui, row);
        rebuild_around(ui, row->widget);
    } else if (row != NULL && row->parent >= 0) {
        spoor_tree_select(ui, row_at(ui, row->parent)->widget);
    }
}

void spoor_tree_unfold(SpoorUi *ui)
{
    const Row *row = selected_row(ui);
    if (row != NULL && g_hash_table_remove(tree_of(ui)->folded, place_of(ui, row->widget)))
        rebuild_around(ui, row->widget);
    else if (row != NULL && row->children > 0)
        spoor_tree_select(ui, row[1].widget);
}

void spoor_tree_toggle_all(SpoorUi *ui)
{
    const Row *kept = selected_row(ui);
    bool any_folded = false;
    int top = 0; /* the depth of the first fork, which stays open */
    for (guint i = 0; i < tree_of(ui)->rows->len; i++) {
        const Row *row = row_at(ui, (int)i);
        any_folded = any_folded || is_folded(ui, row);
        if (top == (int)i && row->children == 1)
            top++;
    }
    g_hash_table_remove_all(tree_of(ui)->folded);
    for (guint i = 0; !any_folded && i < tree_of(ui)->rows->len; i++) {
        if (row_at(ui, (int)i)->depth == top + 1 && row_at(ui, (int)i)->children > 0)
            fold(ui, row_at(ui, (int)i));
    }
    while (!any_folded && kept != NULL && kept->depth > top + 1)
        kept = row_at(ui, kept->parent);
    rebuild_around(ui, kept != NULL ? kept->widget : NULL);
}

void spoor_tree_cycle_filter(SpoorUi *ui)
{
    tree_of(ui)->filter = (tree_of(ui)->filter + 1) % FILTER_COUNT;
    rebuild_around(ui, spoor_shown(ui)->selected);
}

/* Levels above the cursor's own are cut off at the left, so that a deep tree still has room for its labels.
 */
static void add_guides(SpoorUi *ui, const Row *row, GString *line)
{
    int hidden = MAX(selected_row(ui)->depth - spoor_pane_of(ui, &spoor_tree_pane)->area.width / 10, 0);
    g_autoptr(GString) guides = g_string_new(NULL);
    for (const Row *at = row; at->depth > hidden; at = row_at(ui, at->parent)) {
        if (at == row)
            g_string_prepend(guides, at->has_next_sibling ? "├ " : "└ ");
        else
            g_string_prepend(guides, at->has_next_sibling ? "│ " : "  ");
    }
    if (row->children > 0)
        g_string_append(guides, is_folded(ui, row) ? "▸ " : "▾ ");
    spoor_line_add(line, SPOOR_STYLE_FAINT, "%s", guides->str);
}

static void add_names(GString *line, const SpoorWidget *widget)
{
    bool actionable = spoor_shown_is_actionable(widget);
    const char *label = label_of(widget);
    if (*spoor_widget_stable_id(widget) != '\0')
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
    bool changed = spoor_shown(ui)->changed != NULL && spoor_shown(ui)->changed[index_of(ui, row->widget)];
    if (row->widget == spoor_shown_next(ui))
        spoor_line_add(line, SPOOR_STYLE_KEY, "→");
    else
        spoor_line_add(line, SPOOR_STYLE_WARNING, "%s", changed ? "+" : " ");
    add_guides(ui, row, line);
    spoor_marks_add_letter(line, spoor_shown_set_of(ui, row->widget));
    const SpoorPane *pane = spoor_pane_of(ui, &spoor_tree_pane);
    add_widget(line, row->widget, pane->area.width - 3 + pane->shift);
    if (row->children > 0 && is_folded(ui, row))
        spoor_line_add(line, SPOOR_STYLE_FAINT, " (%d folded)", row->children);
}

static int count_rows(SpoorUi *ui)
{
    return (int)tree_of(ui)->rows->len;
}

static void write_caption(SpoorUi *ui, GString *line)
{
    static const char *const names[FILTER_COUNT] = {"outline", "actionable", "all"};
    spoor_line_add(line, SPOOR_STYLE_FAINT, "%s", names[tree_of(ui)->filter]);
}

static void on_moved(SpoorUi *ui)
{
    if (selected_row(ui) != NULL)
        spoor_tree_select(ui, selected_row(ui)->widget);
}

const SpoorPaneOps spoor_tree_pane = {.title = "Widgets",
                                      .count = count_rows,
                                      .row = write_row,
                                      .searched = write_searched,
                                      .caption = write_caption,
                                      .moved = on_moved};
