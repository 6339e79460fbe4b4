/* The views: which one is open, and which of its panes has the focus. */
#pragma once

#include "tui/shell/keymap.h"
#include "tui/shell/pane.h"

/* A list of panes, which ends with NULL. */
typedef const SpoorPaneOps *const SpoorPaneList[];

/* A row of a table of keys. The table ends with a row that has no action. Several may list one action. */
typedef struct {
    const SpoorPaneOps *const *panes; /* those in which it applies; NULL for all of the view's */
    const SpoorUiAction *action;
} SpoorKeyRow;

/* Shorthands for such a table. */
#define IN(...) ((SpoorPaneList){__VA_ARGS__, NULL})
#define ACTION(...) (&(const SpoorUiAction){__VA_ARGS__})

typedef struct {
    const char *heading;     /* in the help */
    const SpoorKeyRow *rows; /* the key bar shows their labels in this order, as many as fit */
} SpoorKeyTable;

enum {
    SPOOR_MAX_KEY_TABLES = 2
};

typedef struct {
    const char *name;
    SpoorUiAction opener;
    const SpoorPaneOps *const *panes; /* in the order that Tab takes; the first starts with the focus */
    SpoorKeyTable keys[SPOOR_MAX_KEY_TABLES + 1];
    void (*arrange)(SpoorUi *ui, SpoorArea area); /* calls spoor_pane_place() for each pane that it shows */
    void (*guide)(SpoorUi *ui, GString *line);    /* says what the tester might do now */

    /* The rest are optional. */
    SpoorUiFunc load;                          /* reads the library: on opening, and once it has changed */
    void (*alert)(SpoorUi *ui, GString *line); /* says what needs attention, if anything */
    bool (*back)(SpoorUi *ui);                 /* for Esc; false sends the focus to the first pane */

    /* These two are called while another view is open, too. */
    SpoorUiFunc on_snapshot; /* there is a new one, or none any more */
    void (*on_log)(SpoorUi *ui, const GPtrArray *lines);
} SpoorView;

/* Binds the keys of the views and those of `everywhere`, and opens the first view. Borrows both. `views` ends
 * with NULL, and they may have 63 panes in all. */
void spoor_views_start(SpoorUi *ui, const SpoorView *const *views, const SpoorKeyTable *everywhere);

/* Ends with NULL. */
const SpoorView *const *spoor_views(SpoorUi *ui);
const SpoorKeyTable *spoor_views_common_keys(SpoorUi *ui);

const SpoorView *spoor_view_current(SpoorUi *ui);
void spoor_view_open(SpoorUi *ui, const char *name);

/* Has the view read the library again now. */
void spoor_view_reload(SpoorUi *ui);

/* The pane that keys act on: the top dialog's, or else the view's focused one. */
SpoorPane *spoor_view_focus(SpoorUi *ui);

/* That pane's bit in the scopes of keymap.h. */
SpoorScope spoor_view_scope(SpoorUi *ui);

/* These are about the view's own panes, whatever dialog is open. */
bool spoor_view_has_focus(SpoorUi *ui, const SpoorPaneOps *pane);
void spoor_view_set_focus(SpoorUi *ui, const SpoorPaneOps *pane);
void spoor_view_focus_first(SpoorUi *ui);
void spoor_view_cycle_focus(SpoorUi *ui, int direction);

/* Gives the focused pane the whole view, or gives it back. */
void spoor_view_maximise(SpoorUi *ui, bool maximised);
bool spoor_view_is_maximised(SpoorUi *ui);

/* The actions of the view's focused pane, in the order of their tables. Caller unrefs. */
GPtrArray *spoor_view_actions(SpoorUi *ui);

/* The pane that a click there would give the focus, or NULL. */
SpoorPane *spoor_view_pane_at(SpoorUi *ui, int x, int y);

void spoor_view_draw(SpoorUi *ui, SpoorArea body);
