/* The state of the UI, and what ties its views together. All of tui/ runs on the main thread. */
#pragma once

#include "command/worker.h"
#include "library/library.h"
#include "tui/shell/pane.h"
#include "tui/term/line.h"

typedef enum {
    SPOOR_VIEW_EXPLORE,
    SPOOR_VIEW_PATHS,
    SPOOR_VIEW_CRASHES,
    SPOOR_VIEW_COVERAGE,
    SPOOR_VIEW_COUNT,
} SpoorViewId;

typedef struct {
    const char *name;
    const char *action; /* the one that opens it */
    SpoorPaneId first_focus;
    void (*init)(SpoorUi *ui);
    void (*clear)(SpoorUi *ui);
    void (*load)(SpoorUi *ui);                    /* reads the library again; nullable */
    void (*arrange)(SpoorUi *ui, SpoorArea area); /* gives an area to each pane that it shows */
    void (*alert)(SpoorUi *ui, GString *line);    /* says what needs attention, if anything; nullable */
    void (*guide)(SpoorUi *ui, GString *line);    /* says what the tester might do now */
} SpoorUiView;

struct SpoorUi {
    GMainLoop *loop;
    int stop_signal; /* that ended the loop, or 0 */
    bool quitting;
    guint redraw_source;

    const char *inspected; /* the title of the dump being browsed; there is then no library and no worker */
    SpoorLibrary *library;
    bool stale;              /* the library has changed since the view read it */
    SpoorSnapshot *snapshot; /* the latest; NULL while there is no device */

    SpoorViewId view;
    SpoorPaneId focus[SPOOR_VIEW_COUNT];
    SpoorPane panes[SPOOR_PANE_DIALOG];
    unsigned arranged; /* a bit for each pane that the view has room for */
    bool maximised;
    char *search;      /* nullable */
    int search_origin; /* the row where the search being typed began */

    GPtrArray *dialogs, *closed_dialogs;
    GPtrArray *bindings;
    GArray *buttons;
    GPtrArray *history;

    struct SpoorNotices *notices;
    struct SpoorLive *live;
    struct SpoorShown *shown;
    struct SpoorTree *tree;
    struct SpoorStepCache *steps;
    struct SpoorTrack *track;
    struct SpoorExploreView *explore;
    struct SpoorPathsView *paths;
    struct SpoorCrashesView *crashes;
    struct SpoorCoverageView *coverage;
};

const SpoorUiView *spoor_ui_view(SpoorViewId id);
void spoor_ui_show_view(SpoorUi *ui, int id);

/* The top dialog's pane, or else the view's focused one. */
SpoorPane *spoor_ui_focus(SpoorUi *ui);
void spoor_ui_set_focus(SpoorUi *ui, SpoorPaneId id);
void spoor_ui_cycle_focus(SpoorUi *ui, int direction);

/* Has the view read the library again now. Setting `stale` leaves that to the next frame. */
void spoor_ui_reload(SpoorUi *ui);

void spoor_ui_draw(SpoorUi *ui);

/* Draws in a moment, once for any number of calls. Gestures need none. */
void spoor_ui_draw_soon(SpoorUi *ui);

void spoor_ui_handle(SpoorUi *ui, const SpoorUiGesture *gesture);
void spoor_ui_quit(SpoorUi *ui);
