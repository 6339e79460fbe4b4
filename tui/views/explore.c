#include "tui/views/explore.h"

#include "screen/outline.h"
#include "screen/widget.h"
#include "tui/dialogs/pager.h"
#include "tui/panes/sets.h"
#include "tui/panes/shown.h"
#include "tui/panes/timeline.h"
#include "tui/panes/tree.h"
#include "tui/panes/wireframe.h"
#include "tui/shell/keymap.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"

enum {
    WIDTH_FOR_WIREFRAME = 100,
    WIDTH_FOR_ALL = 160,
    MIN_TIMELINE_HEIGHT = 4,
};

typedef struct SpoorExploreView {
    unsigned shown, hidden; /* a bit for each pane that the tester has decided on */
} SpoorExploreView;

static const SpoorPaneOps attributes_pane = {"Attributes", "No widget is selected.", .is_text = true};

static void init(SpoorUi *ui)
{
    static const SpoorPaneOps *const panes[] = {
        [SPOOR_PANE_TREE] = &spoor_tree_pane,         [SPOOR_PANE_WIREFRAME] = &spoor_wireframe_pane,
        [SPOOR_PANE_SETS] = &spoor_sets_pane,         [SPOOR_PANE_ATTRIBUTES] = &attributes_pane,
        [SPOOR_PANE_TIMELINE] = &spoor_timeline_pane, [SPOOR_PANE_LOG] = &spoor_log_pane};
    for (gsize id = 0; id < G_N_ELEMENTS(panes); id++)
        spoor_pane_init(&ui->panes[id], id, panes[id]);
    ui->explore = g_new0(SpoorExploreView, 1);
    spoor_shown_init(ui);
    spoor_tree_init(ui);
}

static void clear(SpoorUi *ui)
{
    spoor_tree_clear(ui);
    spoor_shown_clear(ui);
    g_clear_pointer(&ui->explore, g_free);
}

static void add_attribute(GPtrArray *lines, const char *name, const char *value)
{
    if (*value == '\0')
        return;
    g_autoptr(GString) line = g_string_new(NULL);
    spoor_line_add(line, SPOOR_STYLE_FAINT, "%-8s ", name);
    spoor_line_hang(line);
    spoor_line_add(line, lines->len == 0 ? SPOOR_STYLE_STRONG : SPOOR_STYLE_PLAIN, "%s", value);
    spoor_lines_take(lines, line);
}

static void write_attributes(SpoorUi *ui)
{
    GPtrArray *lines = spoor_pane_rewrite(&ui->panes[SPOOR_PANE_ATTRIBUTES]);
    const SpoorWidget *widget = ui->shown->selected;
    if (widget == NULL)
        return;
    SpoorRect at = widget->bounds;
    g_autofree char *bounds = g_strdup_printf("[%d,%d][%d,%d]", at.left, at.top, at.right, at.bottom);
    g_autoptr(GString) flags = g_string_new(NULL);
    for (int bit = 0; bit < SPOOR_WIDGET_FLAG_COUNT; bit++) {
        if (widget->flags & 1U << bit)
            g_string_append_printf(flags, "%s%s", flags->len > 0 ? " " : "", spoor_widget_flag_name(bit));
    }
    const char *const rows[][2] = {{"selector", spoor_shown_selector(ui)},
                                   {"class", widget->class_name},
                                   {"id", widget->id},
                                   {"text", widget->text},
                                   {"desc", widget->desc},
                                   {"hint", widget->hint},
                                   {"bounds", bounds},
                                   {"flags", flags->str},
                                   {"package", widget->package}};
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        add_attribute(lines, rows[i][0], rows[i][1]);
    for (const char *const *extra = widget->extras; extra != NULL && *extra != NULL; extra += 2)
        add_attribute(lines, extra[0], extra[1]);
}

static bool shows(const SpoorUi *ui, SpoorPaneId id, bool by_default)
{
    return ui->explore->shown & 1U << id || (by_default && !(ui->explore->hidden & 1U << id));
}

/* The upper panes keep their height while notices come and go, and the timeline gives way. */
static void arrange_lower(SpoorUi *ui, SpoorArea *area)
{
    int upper_height = (spoor_area_of_terminal().height - 4) * 7 / 10;
    SpoorArea lower = spoor_area_cut_bottom(area, MAX(area->height - upper_height + 1, MIN_TIMELINE_HEIGHT));
    if (shows(ui, SPOOR_PANE_LOG, lower.width >= WIDTH_FOR_ALL))
        ui->panes[SPOOR_PANE_LOG].area =
            spoor_area_cut_right(&lower, lower.width * (lower.width >= WIDTH_FOR_ALL ? 4 : 5) / 10);
    ui->panes[SPOOR_PANE_TIMELINE].area = lower;
}

static void arrange(SpoorUi *ui, SpoorArea area)
{
    bool inspects = ui->inspected != NULL, wide = area.width >= WIDTH_FOR_ALL;
    if (!inspects)
        arrange_lower(ui, &area);
    int wireframe_width = spoor_wireframe_width(area);
    bool has_wireframe = shows(ui, SPOOR_PANE_WIREFRAME, area.width >= WIDTH_FOR_WIREFRAME);
    bool has_attributes = shows(ui, SPOOR_PANE_ATTRIBUTES, wide || inspects);
    int side_width = CLAMP(area.width * (has_wireframe ? 32 : 42) / 100, 20, wide ? area.width / 5 : 50);
    if (has_attributes) {
        ui->panes[SPOOR_PANE_ATTRIBUTES].area = spoor_area_cut_right(&area, side_width);
        write_attributes(ui);
    }
    if (!inspects && (wide || !has_attributes))
        ui->panes[SPOOR_PANE_SETS].area = spoor_area_cut_right(&area, side_width);
    if (has_wireframe)
        ui->panes[SPOOR_PANE_WIREFRAME].area = spoor_area_cut_right(&area, wireframe_width);
    ui->panes[SPOOR_PANE_TREE].area = area;
}

void spoor_explore_view_toggle(SpoorUi *ui, int pane)
{
    unsigned bit = 1U << pane, showing = ui->arranged & bit;
    ui->explore->hidden = (ui->explore->hidden & ~bit) | showing;
    ui->explore->shown = (ui->explore->shown | bit) & ~showing;
    ui->maximised = false;
    spoor_ui_draw(ui);
}

void spoor_explore_view_show_changes(SpoorUi *ui)
{
    const SpoorShown *shown = ui->shown;
    g_autofree char *diff =
        shown->previous != NULL ? spoor_screen_diff(shown->previous, shown->screen) : NULL;
    if (diff == NULL || *diff == '\0') {
        spoor_notify(ui, SPOOR_STYLE_PLAIN, "The last step changed no widget.");
        return;
    }
    g_auto(GStrv) rows = g_strsplit(diff, "\n", -1);
    g_autoptr(GPtrArray) lines = spoor_lines_new();
    for (char **row = rows; *row != NULL; row++)
        spoor_lines_add_text(lines, **row == '+' ? SPOOR_STYLE_GOOD : SPOOR_STYLE_WARNING, *row);
    spoor_pager_open(ui, "What the last step changed", lines);
}

static void hint(SpoorUi *ui, GString *line, const char *text)
{
    spoor_keymap_add_hint(ui, line, SPOOR_STYLE_FAINT, text);
}

static void guide_by_hand(SpoorUi *ui, GString *line)
{
    const SpoorSnapshot *snapshot = ui->snapshot;
    const SpoorWidget *selected = ui->shown->selected;
    bool on_field = selected != NULL && spoor_widget_is_editable(selected);
    if (on_field) {
        hint(ui, line, "{type} types into this field; {down} and {up} select another widget.  ");
    } else if (snapshot->taken_over > 0 && snapshot->marked_steps > 0 && snapshot->need == NULL) {
        hint(ui, line, "{save} saves ");
        spoor_line_add_count(line, SPOOR_STYLE_FAINT, snapshot->marked_steps, "step", NULL);
        hint(ui, line, " as a path, {pick-replay} replays one; {rule} makes your last ");
        spoor_line_add(line, SPOOR_STYLE_FAINT, "%d a rule.", snapshot->taken_over);
    } else if (selected != NULL && spoor_widget_touch_owner(selected) != NULL) {
        hint(ui, line, "{tap} taps ");
        spoor_line_add(line, SPOOR_STYLE_FAINT, "%s  ", spoor_shown_selector(ui));
    } else if (selected != NULL && selected->flags & SPOOR_WIDGET_SCROLLABLE) {
        hint(ui, line, "{scroll-down} {scroll-up} {scroll-left} {scroll-right} scroll this list.  ");
    }
}

static const char *keys_of_mode(SpoorMode mode)
{
    if (mode == SPOOR_MODE_REPLAY_PAUSED)
        return "{step} step  {run} resume  {skip} skip  {abandon} abandon  ";
    return mode == SPOOR_MODE_SHRINKING ? "{run} stops, and keeps the best so far.  " : "{run} pauses.  ";
}

static void guide_live(SpoorUi *ui, GString *line)
{
    const SpoorSnapshot *snapshot = ui->snapshot;
    if (snapshot->hand_lines[0] != NULL) {
        spoor_line_add_count(line, SPOOR_STYLE_WARNING, (int)g_strv_length(snapshot->hand_lines), "step",
                             NULL);
        spoor_keymap_add_hint(ui, line, SPOOR_STYLE_WARNING,
                              " read from your touches: {keep} keeps, {discard} discards.");
    } else if (snapshot->mode != SPOOR_MODE_PAUSED) {
        hint(ui, line, keys_of_mode(snapshot->mode));
        if (snapshot->status != NULL && spoor_notices_current(ui)->len == 0)
            spoor_line_add(line, SPOOR_STYLE_WARNING, "%s", snapshot->status);
    } else {
        guide_by_hand(ui, line);
    }
}

/* While the explorer runs, what it needs changes too fast to read. */
static void alert(SpoorUi *ui, GString *line)
{
    const SpoorSnapshot *snapshot = ui->snapshot;
    if (snapshot == NULL || ui->shown->past_step > 0)
        return;
    if (snapshot->screen->unreadable != NULL) {
        spoor_line_add(line, SPOOR_STYLE_WARNING, "%s", snapshot->screen->unreadable);
    } else if (snapshot->need != NULL && snapshot->mode == SPOOR_MODE_PAUSED) {
        spoor_line_add(line, SPOOR_STYLE_WARNING, "%s", snapshot->need);
        spoor_keymap_add_hint(ui, line, SPOOR_STYLE_WARNING, "; {intervene} can help.");
    }
}

static void guide(SpoorUi *ui, GString *line)
{
    if (ui->shown->past_step > 0)
        hint(ui, line, "An earlier screen: {earlier} and {later} travel, {escape} returns to the live one.");
    else if (ui->snapshot != NULL)
        guide_live(ui, line);
    else if (ui->inspected == NULL)
        hint(ui, line, "No device: {connect} connects to one. The other views work without.");
    else if (ui->shown->selected != NULL)
        spoor_line_add(line, SPOOR_STYLE_ACCENT, "%s", spoor_shown_selector(ui));
}

const SpoorUiView spoor_explore_view = {"Explore", "view-explore", SPOOR_PANE_TREE, init, clear,
                                        NULL,      arrange,        alert,           guide};
