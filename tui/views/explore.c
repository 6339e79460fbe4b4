/* The Explore view: the live screen as a tree, a wireframe and four sets, above the timeline and the log. */
#include "screen/outline.h"
#include "screen/widget.h"
#include "tui/dialogs/pager.h"
#include "tui/panes/attributes.h"
#include "tui/panes/sets.h"
#include "tui/panes/shown.h"
#include "tui/panes/steps.h"
#include "tui/panes/timeline.h"
#include "tui/panes/tree.h"
#include "tui/panes/wireframe.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/views/takeover.h"
#include "tui/views/target.h"

enum {
    WIDTH_FOR_WIREFRAME = 100,
    WIDTH_FOR_ALL = 160,
    MIN_TIMELINE_HEIGHT = 4,
};

/* The panes that the tester can show and hide. */
typedef enum {
    WIREFRAME,
    ATTRIBUTES,
    LOG,
    OPTIONAL_PANES,
} Optional;

/* Until the tester decides on a pane, the terminal's width does. */
typedef struct {
    bool decided[OPTIONAL_PANES], wanted[OPTIONAL_PANES];
} Choices;

SPOOR_UI_STATE(Choices, choices_of, NULL, NULL)

static bool shows(SpoorUi *ui, Optional pane, bool by_default)
{
    const Choices *choices = choices_of(ui);
    return choices->decided[pane] ? choices->wanted[pane] : by_default;
}

/* The upper panes keep their height while notices come and go, and the timeline gives way. */
static void arrange_lower(SpoorUi *ui, SpoorArea *area)
{
    int upper_height = (spoor_area_of_terminal().height - 4) * 7 / 10;
    SpoorArea lower = spoor_area_cut_bottom(area, MAX(area->height - upper_height + 1, MIN_TIMELINE_HEIGHT));
    if (shows(ui, LOG, lower.width >= WIDTH_FOR_ALL))
        spoor_pane_place(
            ui, &spoor_log_pane,
            spoor_area_cut_right(&lower, lower.width * (lower.width >= WIDTH_FOR_ALL ? 4 : 5) / 10));
    spoor_pane_place(ui, &spoor_timeline_pane, lower);
}

static void arrange(SpoorUi *ui, SpoorArea area)
{
    bool inspects = spoor_ui_inspected(ui) != NULL, wide = area.width >= WIDTH_FOR_ALL;
    if (!inspects)
        arrange_lower(ui, &area);
    int wireframe_width = spoor_wireframe_width(area);
    bool has_wireframe = shows(ui, WIREFRAME, area.width >= WIDTH_FOR_WIREFRAME);
    bool has_attributes = shows(ui, ATTRIBUTES, wide || inspects);
    int side_width = CLAMP(area.width * (has_wireframe ? 32 : 42) / 100, 20, wide ? area.width / 5 : 50);
    if (has_attributes) {
        spoor_pane_place(ui, &spoor_attributes_pane, spoor_area_cut_right(&area, side_width));
        spoor_attributes_write(ui);
    }
    if (!inspects && (wide || !has_attributes))
        spoor_pane_place(ui, &spoor_sets_pane, spoor_area_cut_right(&area, side_width));
    if (has_wireframe)
        spoor_pane_place(ui, &spoor_wireframe_pane, spoor_area_cut_right(&area, wireframe_width));
    spoor_pane_place(ui, &spoor_tree_pane, area);
}

static void toggle(SpoorUi *ui, int pane)
{
    static SpoorPaneList panes = {
        [WIREFRAME] = &spoor_wireframe_pane, [ATTRIBUTES] = &spoor_attributes_pane, [LOG] = &spoor_log_pane};
    choices_of(ui)->decided[pane] = true;
    choices_of(ui)->wanted[pane] = !spoor_pane_of(ui, panes[pane])->placed;
    spoor_view_maximise(ui, false);
    spoor_ui_draw(ui);
}

static void toggle_picture(SpoorUi *ui)
{
    spoor_live_toggle_pictures(ui);
    if (spoor_live_shows_pictures(ui) && !spoor_pane_of(ui, &spoor_wireframe_pane)->placed)
        toggle(ui, WIREFRAME);
}

static void show_changes(SpoorUi *ui)
{
    const SpoorShown *shown = spoor_shown(ui);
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
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    const SpoorWidget *selected = spoor_shown(ui)->selected;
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
        spoor_line_add(line, SPOOR_STYLE_FAINT, "%s  ", spoor_tree_selector(ui));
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
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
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
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    if (snapshot == NULL || spoor_shown(ui)->past_step > 0)
        return;
    if (snapshot->screen->unreadable != NULL) {
        spoor_line_add(line, SPOOR_STYLE_WARNING, "%s", snapshot->screen->unreadable);
    } else if (snapshot->need != NULL && snapshot->mode == SPOOR_MODE_PAUSED) {
        spoor_line_add(line, SPOOR_STYLE_WARNING, "%s", snapshot->need);
        spoor_keymap_add_hint(ui, line, SPOOR_STYLE_WARNING, "; {intervene} can help.");
    } else if (snapshot->why_no_picture != NULL && spoor_live_shows_pictures(ui)) {
        spoor_line_add(line, SPOOR_STYLE_WARNING, "No screenshot: %s", snapshot->why_no_picture);
    }
}

static void guide(SpoorUi *ui, GString *line)
{
    if (spoor_shown(ui)->past_step > 0)
        hint(ui, line, "An earlier screen: {earlier} and {later} travel, {escape} returns to the live one.");
    else if (spoor_live_snapshot(ui) != NULL)
        guide_live(ui, line);
    else if (spoor_ui_inspected(ui) == NULL)
        hint(ui, line, "No device: {connect} connects to one. The other views work without.");
    else if (spoor_shown(ui)->selected != NULL)
        spoor_line_add(line, SPOOR_STYLE_ACCENT, "%s", spoor_tree_selector(ui));
}

static bool back(SpoorUi *ui)
{
    if (spoor_live_snapshot(ui) == NULL || spoor_pane_of(ui, &spoor_timeline_pane)->following)
        return false;
    spoor_timeline_return(ui);
    return true;
}

/* clang-format off */
static const SpoorKeyRow keys[] = {
    {spoor_widget_panes, ACTION("fold", "Left -", "fold", "Fold the selected widget, or go to its parent",
     NULL, DO(spoor_tree_fold))},
    {spoor_widget_panes, ACTION("unfold", "Right +", "unfold", "Unfold it, or go to its first child",
     NULL, DO(spoor_tree_unfold))},
    {spoor_widget_panes, ACTION("fold-all", "*", NULL, "Fold or unfold the whole tree",
     NULL, DO(spoor_tree_toggle_all))},
    {spoor_widget_panes, ACTION("filter-tree", "f", "filter",
     "List an outline, what can be acted on, or every node", NULL, DO(spoor_tree_cycle_filter))},
    {NULL, ACTION("wireframe", "w", "screen", "Show or hide the wireframe",
     NULL, BY(toggle, WIREFRAME))},
    {NULL, ACTION("picture", "V", "picture", "Switch between the wireframe and the screenshot",
     spoor_needs_library, DO(toggle_picture))},
    {NULL, ACTION("attributes", "a", "attributes",
     "Show or hide the selected widget's attributes and selector",
     NULL, BY(toggle, ATTRIBUTES))},
    {NULL, ACTION("log", "o", "log", "Show or hide the app's log",
     spoor_needs_library, BY(toggle, LOG))},
    {NULL, ACTION("changes", "D", NULL, "List what the last step changed",
     spoor_needs_library, DO(show_changes))},
    {NULL, ACTION("earlier", "[", NULL, "Show the screen one step earlier",
     spoor_needs_screen, BY(spoor_timeline_travel, -1))},
    {NULL, ACTION("later", "]", NULL, "Show the screen one step later",
     spoor_needs_screen, BY(spoor_timeline_travel, 1))},
    {IN(&spoor_timeline_pane), &spoor_range_action},
    {IN(&spoor_timeline_pane), &spoor_cut_action},
    {0},
};
/* clang-format on */

const SpoorView spoor_explore_view = {
    .name = "Explore",
    .opener = {.name = "view-explore",
               .keys = "1",
               .summary = "Open the Explore view",
               ON(spoor_view_open, "Explore")},
    .panes = IN(&spoor_tree_pane, &spoor_wireframe_pane, &spoor_sets_pane, &spoor_attributes_pane,
                &spoor_timeline_pane, &spoor_log_pane),
    .keys = {{.heading = "Explore: the explorer and you", .rows = spoor_takeover_keys},
             {.heading = "Explore: looking", .rows = keys}},
    .arrange = arrange,
    .guide = guide,
    .load = spoor_steps_forget,
    .alert = alert,
    .back = back,
    .on_snapshot = spoor_timeline_follow,
    .on_log = spoor_timeline_add_log,
};
