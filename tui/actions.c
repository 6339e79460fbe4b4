#include "tui/actions.h"

#include "tui/dialogs/connect.h"
#include "tui/dialogs/interventions.h"
#include "tui/dialogs/prompt.h"
#include "tui/help.h"
#include "tui/panes/path_list.h"
#include "tui/panes/timeline.h"
#include "tui/panes/track.h"
#include "tui/panes/tree.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/shell/run.h"
#include "tui/term/terminal.h"
#include "tui/views/coverage.h"
#include "tui/views/crashes.h"
#include "tui/views/explore.h"
#include "tui/views/paths.h"
#include "tui/views/takeover.h"
#include "tui/views/target.h"

enum {
    FAR = G_MAXINT / 4,
    PAN_CELLS = 16,
};

static void move_rows(SpoorUi *ui, int distance)
{
    spoor_pane_move(ui, spoor_ui_focus(ui), distance);
}

static void move_pages(SpoorUi *ui, int pages)
{
    move_rows(ui, pages * MAX(spoor_ui_focus(ui)->area.height - 3, 1));
}

static void pan(SpoorUi *ui, int cells)
{
    SpoorPane *pane = spoor_ui_focus(ui);
    pane->shift = MAX(pane->shift + cells, 0);
}

static void open_steps(SpoorUi *ui)
{
    spoor_ui_set_focus(ui, ui->track->pane);
}

static void maximise(SpoorUi *ui)
{
    ui->maximised = !ui->maximised;
}

static void refresh_all(SpoorUi *ui)
{
    ui->stale = true;
    if (spoor_live_obstacle(ui) == NULL)
        spoor_command_line_run(ui, "refresh");
}

static void redraw(G_GNUC_UNUSED SpoorUi *ui)
{
    spoor_terminal_distrust();
}

/* Backs out of one thing: a range, a maximised pane, an earlier screen, a pane that was opened. */
static void escape(SpoorUi *ui)
{
    SpoorPane *pane = spoor_ui_focus(ui);
    if (pane->anchor >= 0)
        spoor_curation_toggle_range(ui);
    else if (ui->maximised)
        ui->maximised = false;
    else if (ui->view == SPOOR_VIEW_EXPLORE && ui->snapshot != NULL &&
             !ui->panes[SPOOR_PANE_TIMELINE].following)
        spoor_timeline_return(ui);
    else if (ui->view == SPOOR_VIEW_PATHS)
        spoor_ui_set_focus(ui, spoor_paths_view_source(ui));
    else
        spoor_ui_set_focus(ui, spoor_ui_view(ui->view)->first_focus);
}

static void close_view(SpoorUi *ui)
{
    if (ui->maximised)
        ui->maximised = false;
    else if (ui->view != SPOOR_VIEW_EXPLORE && ui->live->worker != NULL)
        spoor_ui_show_view(ui, SPOOR_VIEW_EXPLORE);
    else
        spoor_live_leave(ui);
}

static const char *needs_library(SpoorUi *ui)
{
    return ui->library == NULL ? spoor_live_obstacle(ui) : NULL;
}

static const char *needs_screen(SpoorUi *ui)
{
    return spoor_live_obstacle(ui) == NULL && ui->snapshot == NULL ? "the app is not up yet"
                                                                   : spoor_live_obstacle(ui);
}

static const char *needs_no_device(SpoorUi *ui)
{
    return ui->live->worker != NULL || ui->live->cancel != NULL ? "there is a device already"
                                                                : needs_library(ui);
}

static const char *needs_run_steps(SpoorUi *ui)
{
    bool shows_path = ui->view == SPOOR_VIEW_PATHS && spoor_paths_view_source(ui) == SPOOR_PANE_PATHS;
    return shows_path ? "this is a path already, so trim or split it" : spoor_curation_needs_rows(ui);
}

/* clang-format off */
#define IN(pane) SPOOR_IN(SPOOR_PANE_##pane)
#define WIDGETS (IN(TREE) | IN(WIREFRAME) | IN(SETS) | IN(ATTRIBUTES))
#define EXPLORE (WIDGETS | IN(TIMELINE) | IN(LOG))
#define PATH (IN(PATHS) | IN(STEPS))
#define PATHS (PATH | IN(RUNS))
#define CRASHES (IN(CRASHES) | IN(STACK) | IN(CRASH_STEPS))
#define PLACES (IN(ACTIVITIES) | IN(LINKS) | IN(PLACES))
#define COVERAGE (PLACES | IN(GAINS))
#define VIEWS SPOOR_IN_VIEWS
#define ANYWHERE (VIEWS | IN(DIALOG))

#define DO(function) .run = (function)
#define ON(function, text) .run_on = (function), .word = (text)
#define BY(function, amount) .run_by = (function), .number = (amount)
#define LINE(text) ON(spoor_command_line_run, text)

/* The key bar shows the labels in this order, as many as fit. */
static const SpoorUiAction actions[] = {
    {"step", "Space", "step", "Take the explorer's next step, or a paused replay's", EXPLORE,
     spoor_live_obstacle, LINE("step"), .heading = "Explore: the explorer and you"},
    {"run", "r", "run", "Run the explorer or pause it, resume a replay, or stop a shrink", EXPLORE,
     spoor_live_obstacle, DO(spoor_takeover_run_or_pause), .relabel = spoor_takeover_run_label},
    {"tap", "Enter", "tap", "Tap the selected widget", WIDGETS,
     spoor_takeover_needs_widget, ON(spoor_takeover_on_widget, "tap")},
    {"type", "t", "type", "Type into the selected field", WIDGETS,
     spoor_takeover_needs_field, DO(spoor_takeover_type)},
    {"intervene", "i", "intervene", "Log in, show a QR code, shake, send an SMS and more", EXPLORE,
     needs_screen, DO(spoor_interventions_open)},
    {"save", "s", "save", "Save the steps since the last mark or launch as a path", EXPLORE,
     spoor_takeover_needs_steps, DO(spoor_takeover_save)},
    {"pick-replay", "p", "replay", "Choose a path and replay it", EXPLORE,
     spoor_live_obstacle, DO(spoor_takeover_pick_replay)},
    {"back", "Backspace", "back", "Press BACK", EXPLORE, spoor_live_obstacle, LINE("back")},
    {"block", "b", "block", "Keep spoor off the selected widget, or let it back on", WIDGETS,
     spoor_takeover_needs_widget, DO(spoor_takeover_toggle_block)},
    {"mark", "m", "mark", "Start the next saved path here", EXPLORE, spoor_live_obstacle, LINE("mark")},
    {"rule", "u", "rule", "Make your last steps a rule for the screen where they began", EXPLORE,
     spoor_takeover_needs_own_steps, LINE("rule")},
    {"long-tap", "l", NULL, "Press and hold the selected widget", WIDGETS,
     spoor_takeover_needs_widget, ON(spoor_takeover_on_widget, "long-tap")},
    {"scroll-down", "J", NULL, "Scroll the selected list down", WIDGETS,
     spoor_takeover_needs_widget, ON(spoor_takeover_scroll, "down")},
    {"scroll-up", "K", NULL, "Scroll it up", WIDGETS,
     spoor_takeover_needs_widget, ON(spoor_takeover_scroll, "up")},
    {"scroll-left", "H", NULL, "Scroll it left", WIDGETS,
     spoor_takeover_needs_widget, ON(spoor_takeover_scroll, "left")},
    {"scroll-right", "L", NULL, "Scroll it right", WIDGETS,
     spoor_takeover_needs_widget, ON(spoor_takeover_scroll, "right")},
    {"expect", "e", NULL, "Record that the selected widget must be there", WIDGETS,
     spoor_takeover_needs_widget, ON(spoor_takeover_on_widget, "expect")},
    {"block-activity", "B", NULL, "Keep spoor out of this activity", EXPLORE,
     spoor_takeover_needs_widget, DO(spoor_takeover_block_activity)},
    {"launch", "A", NULL, "Restart the app", EXPLORE, spoor_live_obstacle, LINE("launch")},
    {"keep", "y", NULL, "Keep the steps that were read from your touches on the phone", EXPLORE,
     spoor_takeover_needs_touches, LINE("keep")},
    {"discard", "d", NULL, "Record one manual step in their place", EXPLORE, spoor_takeover_needs_touches, LINE("discard")},
    {"skip", "x", NULL, "Pass over a paused replay's next step", EXPLORE,
     spoor_takeover_needs_paused_replay, LINE("skip")},
    {"abandon", "X", NULL, "Give up a paused replay", EXPLORE,
     spoor_takeover_needs_paused_replay, LINE("abandon")},

    {"fold", "Left -", "fold", "Fold the selected widget, or go to its parent", WIDGETS,
     NULL, DO(spoor_tree_fold), .heading = "Explore: looking"},
    {"unfold", "Right +", "unfold", "Unfold it, or go to its first child", WIDGETS, NULL, DO(spoor_tree_unfold)},
    {"fold-all", "*", NULL, "Fold or unfold the whole tree", WIDGETS, NULL, DO(spoor_tree_toggle_all)},
    {"filter-tree", "f", "filter", "List an outline, what can be acted on, or every node", WIDGETS,
     NULL, DO(spoor_tree_cycle_filter)},
    {"wireframe", "w", "screen", "Show or hide the wireframe", EXPLORE,
     NULL, BY(spoor_explore_view_toggle, SPOOR_PANE_WIREFRAME)},
    {"attributes", "a", "attributes", "Show or hide the selected widget's attributes and selector", EXPLORE,
     NULL, BY(spoor_explore_view_toggle, SPOOR_PANE_ATTRIBUTES)},
    {"log", "o", "log", "Show or hide the app's log", EXPLORE,
     needs_library, BY(spoor_explore_view_toggle, SPOOR_PANE_LOG)},
    {"changes", "D", NULL, "List what the last step changed", EXPLORE,
     needs_library, DO(spoor_explore_view_show_changes)},
    {"earlier", "[", NULL, "Show the screen one step earlier", EXPLORE, needs_screen, BY(spoor_timeline_travel, -1)},
    {"later", "]", NULL, "Show the screen one step later", EXPLORE, needs_screen, BY(spoor_timeline_travel, 1)},

    {"open", "Enter", "steps", "Walk the steps of the selected path, run or crash",
     IN(PATHS) | IN(RUNS) | IN(CRASHES), spoor_track_needs_target, DO(open_steps), .heading = "Paths and Crashes"},
    {"range", "v Space", "range", "Start a range of steps, or drop it; also in the timeline",
     IN(STEPS) | IN(TIMELINE), spoor_curation_needs_rows, DO(spoor_curation_toggle_range)},
    {"cut", "c", "cut", "Cut a path from a run or the timeline: the range, or up to the cursor",
     IN(RUNS) | IN(STEPS) | IN(TIMELINE) | IN(CRASHES), needs_run_steps, DO(spoor_curation_cut)},
    {"trim", "T", "trim", "Keep only the range", IN(STEPS),
     spoor_curation_needs_range, ON(spoor_curation_on_steps, "trim")},
    {"add-expectation", "e", "expect", "Add an expectation after the step", PATH,
     spoor_curation_needs_path, DO(spoor_curation_expect)},
    {"tag", "t", "tag", "Change the path's tags", PATH, spoor_curation_needs_path, DO(spoor_curation_tag)},
    {"replay", "p", "replay", "Replay it", PATHS | CRASHES,
     spoor_track_needs_device, ON(spoor_track_run_on_device, "replay")},
    {"export", "x", "export", "Export it as a path file, a Maestro flow or a shell script", PATHS | CRASHES,
     spoor_track_needs_target, DO(spoor_outputs_export)},
    {"filter-paths", "f", "filter", "Filter by name, tag, app, activity, health or build", IN(PATHS) | IN(RUNS),
     NULL, DO(spoor_paths_view_filter)},
    {"drop", "d", "drop", "Drop the selected steps", IN(STEPS),
     spoor_curation_needs_step, ON(spoor_curation_on_steps, "drop")},
    {"delete", "d", "delete", "Delete the path", IN(PATHS),
     spoor_curation_needs_path, ON(spoor_curation_on_path, "rm")},
    {"undo", "u", "undo", "Undo the last change to a path", PATHS, NULL, LINE("path undo")},
    {"rename", "r", "rename", "Rename the path", PATH, spoor_curation_needs_path, DO(spoor_curation_rename)},
    {"annotate", "a", "note", "Change its note", PATH, spoor_curation_needs_path, DO(spoor_curation_annotate)},
    {"edit", "E", "edit", "Edit it in $EDITOR", PATH, spoor_curation_needs_path, ON(spoor_curation_on_path, "edit")},
    {"insert", "i", NULL, "Insert any event after the step", IN(STEPS),
     spoor_curation_needs_path, DO(spoor_curation_insert)},
    {"include", "I", NULL, "Call another path after the step", IN(STEPS),
     spoor_curation_needs_path, DO(spoor_curation_include)},
    {"move-down", "J", NULL, "Move the selected steps down", IN(STEPS),
     spoor_curation_needs_step, BY(spoor_curation_move_steps, 1)},
    {"move-up", "K", NULL, "Move them up", IN(STEPS), spoor_curation_needs_step, BY(spoor_curation_move_steps, -1)},
    {"split", "S", NULL, "Split the path after the step", IN(STEPS),
     spoor_curation_needs_step, DO(spoor_curation_split)},
    {"join", "&", NULL, "Join it with another into a new path", PATH,
     spoor_curation_needs_path, DO(spoor_curation_join)},
    {"replay-paused", "P", NULL, "Replay it a step at a time", PATHS | CRASHES,
     spoor_track_needs_device, ON(spoor_track_run_on_device, "replay --paused")},
    {"shrink", "s", "shrink", "Find the shortest path with the same outcome", PATHS | CRASHES,
     spoor_track_needs_device, ON(spoor_track_run_on_device, "shrink")},
    {"report", "w", "report", "Write a crash's bug ticket, or a run's report", IN(RUNS) | CRASHES,
     spoor_track_needs_target, DO(spoor_outputs_report)},
    {"measure", "m", "rate", "Replay it several times, to measure its rate", PATHS | CRASHES,
     spoor_track_needs_device, DO(spoor_track_measure)},
    {"known", "K", "known", "Mark the crash as known, or as new again", CRASHES,
     spoor_track_needs_target, DO(spoor_crashes_view_toggle_known)},
    {"prune", "d", "prune", "Remove the run, keeping its paths and crashes", IN(RUNS),
     spoor_track_needs_target, DO(spoor_curation_prune)},
    {"extract", "X", NULL, "Extract the shortest path to each reached activity", PATHS, NULL, LINE("path extract")},
    {"duplicates", "D", NULL, "List the paths that are alike", PATHS, NULL, ON(spoor_curation_show, "duplicates")},
    {"list-orders", "L", NULL, "List the stored rules and blocks", PATHS, NULL, ON(spoor_curation_show, "orders")},

    {"go", "Enter", "go there", "Take the app there by the shortest recorded way", PLACES,
     spoor_coverage_view_needs_way, DO(spoor_coverage_view_go), .heading = "Coverage"},
    {"scope", "f", "runs", "Choose the app, and one run or all", COVERAGE, NULL, DO(spoor_coverage_view_choose)},
    {"sort", "s", "sort", "Sort by discovery, by time spent or by name", COVERAGE,
     NULL, DO(spoor_coverage_view_cycle_order)},

    {"down", "Down j", NULL, "Move down", ANYWHERE, NULL, BY(move_rows, 1), .heading = "Everywhere"},
    {"up", "Up k", NULL, "Move up", ANYWHERE, NULL, BY(move_rows, -1)},
    {"page-down", "PgDn Ctrl-f", NULL, "Move a page down", ANYWHERE, NULL, BY(move_pages, 1)},
    {"page-up", "PgUp Ctrl-b", NULL, "Move a page up", ANYWHERE, NULL, BY(move_pages, -1)},
    {"first", "Home g", NULL, "Go to the first row", ANYWHERE, NULL, BY(move_rows, -FAR)},
    {"last", "End G", NULL, "Go to the last row", ANYWHERE, NULL, BY(move_rows, FAR)},
    {"pan-right", ">", NULL, "See more of long rows", VIEWS, NULL, BY(pan, PAN_CELLS)},
    {"pan-left", "<", NULL, "Go back to their start", VIEWS, NULL, BY(pan, -PAN_CELLS)},
    {"next-pane", "Tab", "pane", "Go to the next pane", VIEWS, NULL, BY(spoor_ui_cycle_focus, 1)},
    {"previous-pane", "Shift-Tab", NULL, "Go to the pane before", VIEWS, NULL, BY(spoor_ui_cycle_focus, -1)},
    {"maximise", "O", NULL, "Give the pane the whole view, or give it back", VIEWS, NULL, DO(maximise)},
    {"command", ":", "command", "Type a command", VIEWS, NULL, ON(spoor_command_line_open, "")},
    {"search", "/", "search", "Search the pane", ANYWHERE, NULL, DO(spoor_prompt_search)},
    {"search-next", "n", NULL, "Go to the next match", ANYWHERE, NULL, BY(spoor_prompt_search_again, 1)},
    {"search-previous", "N", NULL, "Go to the match before", ANYWHERE, NULL, BY(spoor_prompt_search_again, -1)},
    {"view-explore", "1", NULL, "Open the Explore view", VIEWS, NULL, BY(spoor_ui_show_view, SPOOR_VIEW_EXPLORE)},
    {"view-paths", "2", NULL, "Open the Paths view", VIEWS, needs_library, BY(spoor_ui_show_view, SPOOR_VIEW_PATHS)},
    {"view-crashes", "3", NULL, "Open the Crashes view", VIEWS,
     needs_library, BY(spoor_ui_show_view, SPOOR_VIEW_CRASHES)},
    {"view-coverage", "4", NULL, "Open the Coverage view", VIEWS,
     needs_library, BY(spoor_ui_show_view, SPOOR_VIEW_COVERAGE)},
    {"interrupt", "z", NULL, "Stop what spoor is doing or waiting for", VIEWS, NULL, DO(spoor_live_interrupt)},
    {"refresh", "R", NULL, "Read the screen and the library again", VIEWS, NULL, DO(refresh_all)},
    {"connect", "C", NULL, "Connect to a device", VIEWS, needs_no_device, DO(spoor_pickers_connect)},
    {"messages", "M", NULL, "Show the commands that were run, and all messages", VIEWS,
     NULL, DO(spoor_notices_show_all)},
    {"redraw", "Ctrl-l", NULL, "Redraw the terminal", ANYWHERE, NULL, DO(redraw)},
    {"help", "? F1", NULL, "Show this help", VIEWS, NULL, DO(spoor_help_open)},
    {"escape", "Esc", NULL, "Back out of a range, a pane or an earlier screen", VIEWS, NULL, DO(escape)},
    {"close", "q", NULL, "Close the view; in the last one, quit", VIEWS, NULL, DO(close_view)},
    {"quit", "Q", "quit", "Quit", ANYWHERE, NULL, DO(spoor_live_leave)},
};
/* clang-format on */

const SpoorUiAction *spoor_ui_action_at(guint position)
{
    return position < G_N_ELEMENTS(actions) ? &actions[position] : NULL;
}

const SpoorUiAction *spoor_ui_action_find(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (g_ascii_strcasecmp(actions[i].name, name) == 0)
            return &actions[i];
    }
    return NULL;
}

const char *spoor_ui_action_obstacle(SpoorUi *ui, const SpoorUiAction *action)
{
    if (!(action->scope & SPOOR_IN(spoor_ui_focus(ui)->id)))
        return "that belongs to another view or pane";
    return action->obstacle != NULL ? action->obstacle(ui) : NULL;
}

void spoor_ui_action_run(SpoorUi *ui, const SpoorUiAction *action)
{
    const char *obstacle = spoor_ui_action_obstacle(ui, action);
    if (obstacle != NULL)
        spoor_notify(ui, SPOOR_STYLE_WARNING, "Not now: %s.", obstacle);
    else if (action->run != NULL)
        action->run(ui);
    else if (action->run_on != NULL)
        action->run_on(ui, action->word);
    else
        action->run_by(ui, action->number);
}
