#include "tui/common_keys.h"

#include "tui/dialogs/command_prompt.h"
#include "tui/dialogs/connect.h"
#include "tui/dialogs/pager.h"
#include "tui/dialogs/search.h"
#include "tui/help.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/shell/run.h"
#include "tui/term/terminal.h"

enum {
    FAR = G_MAXINT / 4,
    PAN_CELLS = 16,
};

static void move_rows(SpoorUi *ui, int distance)
{
    spoor_pane_move(ui, spoor_view_focus(ui), distance);
}

static void move_pages(SpoorUi *ui, int pages)
{
    move_rows(ui, pages * MAX(spoor_view_focus(ui)->area.height - 3, 1));
}

static void pan(SpoorUi *ui, int cells)
{
    SpoorPane *pane = spoor_view_focus(ui);
    pane->shift = MAX(pane->shift + cells, 0);
}

static void refresh_all(SpoorUi *ui)
{
    spoor_ui_mark_stale(ui);
    if (spoor_needs_device(ui) == NULL)
        spoor_ui_run(ui, "refresh");
}

static void redraw(G_GNUC_UNUSED SpoorUi *ui)
{
    spoor_terminal_distrust();
}

static void maximise(SpoorUi *ui)
{
    spoor_view_maximise(ui, !spoor_view_is_maximised(ui));
}

static void show_messages(SpoorUi *ui)
{
    SpoorPane *pane = spoor_pager_open(ui, "Messages", spoor_notices_all(ui));
    if (pane->lines->len == 0)
        spoor_lines_add_text(pane->lines, SPOOR_STYLE_FAINT, "No command has been run yet.");
    pane->top = FAR;
}

/* Backs out of one thing: a range, a maximised pane, whatever the view knows of, a pane that was opened. */
static void escape(SpoorUi *ui)
{
    const SpoorView *view = spoor_view_current(ui);
    SpoorPane *pane = spoor_view_focus(ui);
    if (pane->anchor >= 0)
        spoor_pane_toggle_range(ui, pane);
    else if (spoor_view_is_maximised(ui))
        spoor_view_maximise(ui, false);
    else if (view->back == NULL || !view->back(ui))
        spoor_view_focus_first(ui);
}

static void close_view(SpoorUi *ui)
{
    const SpoorView *first = spoor_views(ui)[0];
    if (spoor_view_is_maximised(ui))
        spoor_view_maximise(ui, false);
    else if (spoor_view_current(ui) != first && spoor_live_has_device(ui))
        spoor_view_open(ui, first->name);
    else
        spoor_live_leave(ui);
}

static const char *needs_no_device(SpoorUi *ui)
{
    return spoor_live_has_device(ui) || spoor_live_is_busy(ui) ? "there is a device already"
                                                               : spoor_needs_library(ui);
}

/* clang-format off */
static const SpoorKeyRow keys[] = {
    {NULL, ACTION("down", "Down j", NULL, "Move down", NULL, BY(move_rows, 1), .in_dialogs = true)},
    {NULL, ACTION("up", "Up k", NULL, "Move up", NULL, BY(move_rows, -1), .in_dialogs = true)},
    {NULL, ACTION("page-down", "PgDn Ctrl-f", NULL, "Move a page down",
     NULL, BY(move_pages, 1), .in_dialogs = true)},
    {NULL, ACTION("page-up", "PgUp Ctrl-b", NULL, "Move a page up",
     NULL, BY(move_pages, -1), .in_dialogs = true)},
    {NULL, ACTION("first", "Home g", NULL, "Go to the first row",
     NULL, BY(move_rows, -FAR), .in_dialogs = true)},
    {NULL, ACTION("last", "End G", NULL, "Go to the last row", NULL, BY(move_rows, FAR), .in_dialogs = true)},
    {NULL, ACTION("pan-right", ">", NULL, "See more of long rows", NULL, BY(pan, PAN_CELLS))},
    {NULL, ACTION("pan-left", "<", NULL, "Go back to their start", NULL, BY(pan, -PAN_CELLS))},
    {NULL, ACTION("next-pane", "Tab", "pane", "Go to the next pane", NULL, BY(spoor_view_cycle_focus, 1))},
    {NULL, ACTION("previous-pane", "Shift-Tab", NULL, "Go to the pane before",
     NULL, BY(spoor_view_cycle_focus, -1))},
    {NULL, ACTION("maximise", "O", NULL, "Give the pane the whole view, or give it back",
     NULL, DO(maximise))},
    {NULL, ACTION("command", ":", "command", "Type a command", NULL, DO(spoor_command_prompt_open))},
    {NULL, ACTION("search", "/", "search", "Search the pane",
     NULL, DO(spoor_search_open), .in_dialogs = true)},
    {NULL, ACTION("search-next", "n", NULL, "Go to the next match",
     NULL, BY(spoor_search_again, 1), .in_dialogs = true)},
    {NULL, ACTION("search-previous", "N", NULL, "Go to the match before",
     NULL, BY(spoor_search_again, -1), .in_dialogs = true)},
    {NULL, ACTION("interrupt", "z", NULL, "Stop what spoor is doing or waiting for",
     NULL, DO(spoor_live_interrupt))},
    {NULL, ACTION("refresh", "R", NULL, "Read the screen and the library again", NULL, DO(refresh_all))},
    {NULL, ACTION("connect", "C", NULL, "Connect to a device", needs_no_device, DO(spoor_connect_again))},
    {NULL, ACTION("messages", "M", NULL, "Show the commands that were run, and all messages",
     NULL, DO(show_messages))},
    {NULL, ACTION("redraw", "Ctrl-l", NULL, "Redraw the terminal", NULL, DO(redraw), .in_dialogs = true)},
    {NULL, ACTION("help", "? F1", NULL, "Show this help", NULL, DO(spoor_help_open))},
    {NULL, ACTION("escape", "Esc", NULL, "Back out of a range, a pane or an earlier screen",
     NULL, DO(escape))},
    {NULL, ACTION("close", "q", NULL, "Close the view; in the last one, quit", NULL, DO(close_view))},
    {NULL, ACTION("quit", "Q", "quit", "Quit", NULL, DO(spoor_live_leave), .in_dialogs = true)},
    {0},
};
/* clang-format on */

const SpoorKeyTable spoor_common_keys = {.heading = "Everywhere", .rows = keys};
