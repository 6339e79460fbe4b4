#include "tui/panes/sets.h"

#include "path/event_text.h"
#include "screen/activity.h"
#include "screen/widget.h"
#include "tui/panes/marks.h"
#include "tui/panes/shown.h"
#include "tui/panes/tree.h"
#include "tui/shell/live.h"
#include "tui/shell/view.h"

enum {
    SET_COUNT = SPOOR_SET_BLOCKED + 1,
    HEADING_WIDTH = 15,
    INDENT = 2,
    MAX_NAME_WIDTH = 28,
};

/* The widgets of one set that share a name, and where they stand in that set's rows. */
typedef struct {
    const SpoorWidget *first;
    SpoorSet set;
    int count;
    bool selected;
    SpoorArea area;
} Member;

typedef struct {
    GArray *members;
    int size[SET_COUNT];    /* widgets */
    int needed[SET_COUNT];  /* rows */
    int granted[SET_COUNT]; /* rows */
    int first_row[SET_COUNT];
    int y[SET_COUNT];
    GPtrArray *next; /* the wrapped lines below the sets */
} Layout;

static void layout_clear(Layout *layout)
{
    g_array_unref(layout->members);
    g_ptr_array_unref(layout->next);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)

static const char *name_of(const SpoorWidget *widget)
{
    bool by_id = spoor_widget_is_editable(widget) || widget->flags & SPOOR_WIDGET_SCROLLABLE;
    const char *names[] = {by_id ? "" : spoor_widget_label(widget), spoor_widget_stable_id(widget),
                           widget->hint};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        if (*names[i] != '\0')
            return names[i];
    }
    return spoor_widget_short_class(widget);
}

static void gather(SpoorUi *ui, SpoorSet set, Layout *layout)
{
    const SpoorScreen *screen = spoor_shown(ui)->screen;
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; screen != NULL && i < screen->count; i++) {
        const SpoorWidget *widget = &screen->widgets[i];
        if (spoor_shown_set_of(ui, widget) != set)
            continue;
        guint position = GPOINTER_TO_UINT(g_hash_table_lookup(by_name, name_of(widget)));
        if (position == 0) {
            position = g_array_append_vals(layout->members, &(Member){.first = widget, .set = set}, 1)->len;
            g_hash_table_insert(by_name, (char *)name_of(widget), GUINT_TO_POINTER(position));
        }
        Member *member = &g_array_index(layout->members, Member, position - 1);
        member->count++;
        member->selected = member->selected || widget == spoor_shown(ui)->selected;
        layout->size[set]++;
    }
}

/* Caller frees. */
static char *member_line(const Member *member)
{
    GString *line = g_string_new(NULL);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s", name_of(member->first));
    if (member->count > 1)
        spoor_line_add(line, SPOOR_STYLE_FAINT, " ×%d", member->count);
    return g_string_free(line, FALSE);
}

/* Lets the members from `start` on flow behind their heading. */
static void flow(Layout *layout, SpoorSet set, guint start, int width)
{
    int x = HEADING_WIDTH, row = 0;
    for (guint i = start; i < layout->members->len; i++) {
        Member *member = &g_array_index(layout->members, Member, i);
        g_autofree char *line = member_line(member);
        int cells = MIN(spoor_line_width(line), MIN(MAX_NAME_WIDTH, width - INDENT - 1));
        if (x + cells + 1 > width) {
            x = INDENT;
            row++;
        }
        member->area = (SpoorArea){x, row, cells, 1};
        x += cells + 2;
        if (member->selected)
            layout->first_row[set] = row;
    }
    layout->needed[set] = set == SPOOR_SET_BLOCKED && layout->size[set] == 0 ? 0 : row + 1;
}

static GPtrArray *next_lines(SpoorUi *ui, int width)
{
    g_autoptr(GPtrArray) lines = spoor_lines_new();
    g_autoptr(GString) line = g_string_new(NULL);
    const SpoorChoice *next = spoor_live_snapshot(ui) != NULL ? spoor_live_snapshot(ui)->next : NULL;
    if (spoor_shown(ui)->past_step > 0) {
        spoor_lines_add_text(lines, SPOOR_STYLE_FAINT, "Only the live screen has sets.");
    } else if (next != NULL) {
        g_autofree char *event = spoor_event_format(next->event);
        spoor_line_add(line, SPOOR_STYLE_KEY, "Next: ");
        spoor_line_add(line, SPOOR_STYLE_STRONG, "%s", event);
        spoor_lines_take(lines, line);
        spoor_lines_add_text(lines, SPOOR_STYLE_PLAIN, next->reason != NULL ? next->reason : "");
        for (char **stop = next->route; stop != NULL && *stop != NULL; stop++)
            spoor_line_add(line, SPOOR_STYLE_FAINT, "%s %s", stop == next->route ? "Route:" : " →",
                           spoor_activity_short(*stop));
        if (line->len > 0)
            spoor_lines_take(lines, line);
    }
    return spoor_lines_wrap(lines, width);
}

/* Every set gets a row, the next choice gets what it needs, and the sets take turns at the rest. */
static void share_rows(Layout *layout, int height)
{
    int headings = SET_COUNT - 1 - (layout->size[SPOOR_SET_BLOCKED] == 0);
    int spare = MAX(height - (int)layout->next->len - 1, headings);
    for (int round = 0; round < height; round++) {
        for (int set = SPOOR_SET_UNVISITED; set < SET_COUNT && spare > 0; set++) {
            bool wants = layout->granted[set] < layout->needed[set];
            layout->granted[set] += wants;
            spare -= wants;
        }
    }
    for (int set = SPOOR_SET_UNVISITED; set < SET_COUNT; set++) {
        layout->y[set] = layout->y[set - 1] + layout->granted[set - 1];
        /* The heading's row stays, and those below it scroll to the selection. */
        layout->first_row[set] = MAX(layout->first_row[set] - layout->granted[set] + 1, 0);
    }
}

static SpoorArea content_area(SpoorUi *ui)
{
    SpoorArea inside = spoor_area_inside(spoor_pane_of(ui, &spoor_sets_pane)->area);
    return (SpoorArea){inside.x + 1, inside.y, inside.width - 1, inside.height};
}

/* Leaves each member's area in the terminal's cells, with no width if it is out of sight. */
static Layout lay_out(SpoorUi *ui)
{
    SpoorArea area = content_area(ui);
    Layout layout = {.members = g_array_new(FALSE, FALSE, sizeof(Member)),
                     .next = next_lines(ui, area.width)};
    for (int set = SPOOR_SET_UNVISITED; set < SET_COUNT; set++) {
        guint start = layout.members->len;
        gather(ui, set, &layout);
        flow(&layout, set, start, area.width);
    }
    share_rows(&layout, area.height);
    for (guint i = 0; i < layout.members->len; i++) {
        Member *member = &g_array_index(layout.members, Member, i);
        int row = member->area.y > 0 ? member->area.y - layout.first_row[member->set] : 0;
        bool in_sight = (row > 0 || member->area.y == 0) && row < layout.granted[member->set];
        member->area =
            (SpoorArea){area.x + member->area.x, area.y + layout.y[member->set] + row,
                        in_sight && layout.y[member->set] + row < area.height ? member->area.width : 0, 1};
    }
    return layout;
}

static void draw_members(SpoorUi *ui, const Layout *layout)
{
    SpoorStyle cursor =
        spoor_view_has_focus(ui, &spoor_sets_pane) ? SPOOR_STYLE_CURSOR : SPOOR_STYLE_CURSOR_AWAY;
    for (guint i = 0; i < layout->members->len; i++) {
        const Member *member = &g_array_index(layout->members, Member, i);
        SpoorArea at = member->area;
        if (at.width == 0)
            continue;
        g_autofree char *line = member_line(member);
        spoor_line_draw(at.x, at.y, at.width, line);
        if (member->selected)
            spoor_theme_paint(at.x, at.y, at.width, cursor);
        if (i + 1 < layout->members->len && member[1].set == member->set)
            spoor_line_draw(at.x + at.width, at.y, 1, member[1].area.width > 0 ? "," : "…");
    }
}

static void draw(SpoorUi *ui, G_GNUC_UNUSED SpoorArea inside)
{
    SpoorArea area = content_area(ui);
    g_auto(Layout) layout = lay_out(ui);
    for (int set = SPOOR_SET_UNVISITED; set < SET_COUNT; set++) {
        g_autoptr(GString) line = g_string_new(NULL);
        spoor_marks_add_heading(line, set, layout.size[set]);
        if (layout.granted[set] > 0 && layout.y[set] < area.height)
            spoor_line_draw(area.x, area.y + layout.y[set], area.width, line->str);
    }
    draw_members(ui, &layout);
    int top =
        MAX(layout.y[SET_COUNT - 1] + layout.granted[SET_COUNT - 1], area.height - (int)layout.next->len);
    spoor_area_draw_lines((SpoorArea){area.x, area.y + top, area.width, area.height - top}, layout.next);
}

static void move_selection(SpoorUi *ui, int distance)
{
    g_auto(Layout) layout = lay_out(ui);
    g_autoptr(GPtrArray) widgets = g_ptr_array_new();
    for (guint i = 0; i < layout.members->len; i++) {
        const Member *member = &g_array_index(layout.members, Member, i);
        g_ptr_array_add(widgets, (void *)(member->selected ? spoor_shown(ui)->selected : member->first));
    }
    spoor_tree_move_among(ui, widgets, distance);
}

static void click(SpoorUi *ui, int x, int y)
{
    g_auto(Layout) layout = lay_out(ui);
    for (guint i = 0; i < layout.members->len; i++) {
        const Member *member = &g_array_index(layout.members, Member, i);
        if (spoor_area_contains(member->area, x, y))
            spoor_tree_select(ui, member->first);
    }
}

const SpoorPaneOps spoor_sets_pane = {.title = "Sets", .draw = draw, .move = move_selection, .click = click};
