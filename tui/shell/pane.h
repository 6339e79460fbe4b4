/* A pane: a titled box of rows with a cursor, scrolling, a range and search. What the rows say is up to its
 * operations. */
#pragma once

#include "tui/shell/ui.h"
#include "tui/term/area.h"

typedef struct SpoorPane SpoorPane;

/* All are optional. */
typedef struct {
    const char *title;
    const char *empty; /* shown when there are no rows; see spoor_keymap_add_hint() */
    bool is_text;      /* its lines are wrapped, and it scrolls with no cursor */
    bool follows;      /* a cursor on the last row stays on the last row */
    bool is_picture;   /* it never takes the focus */
    bool is_aside;     /* its cursor means nothing, and is hidden, while it lacks the focus */

    /* The rows are the pane's `lines`; or its `items`, which `item` writes; or what `count` and `row` give.
     */
    void (*item)(const SpoorPane *pane, const void *item, GString *line);
    int (*count)(SpoorUi *ui);
    void (*row)(SpoorUi *ui, int index, GString *line);
    void (*searched)(SpoorUi *ui, int index, GString *line); /* for rows that leave something out */
    void (*heading)(const SpoorPane *pane, GString *line);
    void (*caption)(SpoorUi *ui, GString *line); /* follows the title */
    void (*moved)(SpoorUi *ui);                  /* the tester moved the cursor, or gave the pane the focus */

    /* For a pane that has no rows. */
    void (*draw)(SpoorUi *ui, SpoorArea inside);
    void (*move)(SpoorUi *ui, int distance);
    void (*click)(SpoorUi *ui, int x, int y);
} SpoorPaneOps;

struct SpoorPane {
    const SpoorPaneOps *ops;
    SpoorArea area; /* with its border; of no width while hidden */
    bool placed;    /* the view has room for it, though a maximised pane may hide it */
    int cursor, top;
    int anchor; /* the other end of the selected range, or -1 */
    int shift;  /* cells scrolled off to the left */
    bool following;
    bool searching;   /* its rows are being written to be searched, not shown */
    GPtrArray *items; /* never NULL */
    GPtrArray *lines;
    GPtrArray *wrapped; /* `lines` at `wrapped_width`; nullable */
    int wrapped_width;
};

/* A view's pane, which lasts as long as the UI. `ops` must be static. */
SpoorPane *spoor_pane_of(SpoorUi *ui, const SpoorPaneOps *ops);
void spoor_pane_place(SpoorUi *ui, const SpoorPaneOps *ops, SpoorArea area);

/* For a dialog's own pane. */
void spoor_pane_init(SpoorPane *pane, const SpoorPaneOps *ops);
void spoor_pane_clear(SpoorPane *pane);

/* Empties the pane's lines and returns them, to be filled at once. */
GPtrArray *spoor_pane_rewrite(SpoorPane *pane);

/* Puts the cursor at the start, with no range. */
void spoor_pane_rewind(SpoorPane *pane);

int spoor_pane_count(SpoorUi *ui, SpoorPane *pane);

/* Takes `items`; NULL stands for none. Returns the pane's array. */
GPtrArray *spoor_pane_set_items(SpoorUi *ui, const SpoorPaneOps *ops, GPtrArray *items);

/* The item under the cursor, or NULL. */
void *spoor_pane_item(const SpoorPane *pane);

/* The width to give spoor_line_add_cell() in place of `width`: more as the pane is panned, and no limit while
 * it is searched. */
int spoor_pane_cell(const SpoorPane *pane, int width);

/* The selected rows, counted from 0: the range, or else the cursor's row. */
void spoor_pane_range(const SpoorPane *pane, int *first, int *last);

/* These act for the tester. A distance past either end stops there. */
void spoor_pane_go_to(SpoorUi *ui, SpoorPane *pane, int row);
void spoor_pane_move(SpoorUi *ui, SpoorPane *pane, int distance);

/* Starts a range at the cursor, or drops it. */
void spoor_pane_toggle_range(SpoorUi *ui, SpoorPane *pane);

/* Returns whether the click met something. */
bool spoor_pane_click(SpoorUi *ui, SpoorPane *pane, int x, int y);

/* Goes to the first row from `start` on, in `direction` (1 or -1) and around the end, that holds `text` in
 * any case. It looks at `most` rows at most. */
bool spoor_pane_find(SpoorUi *ui, SpoorPane *pane, const char *text, int start, int direction, int most);

/* Draws the rows alone, in `inside`. */
void spoor_pane_draw_rows(SpoorUi *ui, SpoorPane *pane, SpoorArea inside, bool focused);

/* If the rows overflow, says where the cursor is: at the right end of row `y`, if that has `room`. */
void spoor_pane_draw_position(SpoorUi *ui, SpoorPane *pane, int y, int room);

/* Draws the title, the position and the content; the border is there already. */
void spoor_pane_draw(SpoorUi *ui, SpoorPane *pane, bool focused);
