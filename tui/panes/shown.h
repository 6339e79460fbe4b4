/* The screen that the Explore view shows, live or past, and the one selection that its panes share. */
#pragma once

#include "tui/shell/ui.h"

typedef struct SpoorShown {
    SpoorScreen *screen;         /* nullable */
    SpoorScreen *previous;       /* before the last step; nullable */
    int past_step;               /* the step that led to `screen`, or 0 while it is the live one */
    const SpoorWidget *selected; /* NULL only if the screen has no widgets */
    char *selector;              /* of `selected`, made when first asked for */
    guint64 *places;             /* names each widget by its place in the tree, alike after a refresh */
    bool *changed;               /* for each widget, whether it is new since `previous`; nullable */
} SpoorShown;

void spoor_shown_init(SpoorUi *ui);
void spoor_shown_clear(SpoorUi *ui);

/* Both screens are nullable. The selection stays on its widget if that is still there. */
void spoor_shown_set(SpoorUi *ui, SpoorScreen *screen, SpoorScreen *previous, int past_step);

/* Shows the latest snapshot's screen. */
void spoor_shown_go_live(SpoorUi *ui);

/* Selects the widget, or its nearest ancestor that the tree lists. */
void spoor_shown_select(SpoorUi *ui, const SpoorWidget *widget);

/* Moves the selection by `distance` among `widgets`. */
void spoor_shown_move_among(SpoorUi *ui, const GPtrArray *widgets, int distance);

/* The best selector of the selected widget, which there must be. */
const char *spoor_shown_selector(SpoorUi *ui);

/* SPOOR_SET_NONE for every widget of a past screen. */
SpoorSet spoor_shown_set_of(const SpoorUi *ui, const SpoorWidget *widget);

/* The target of the explorer's next choice, or NULL. */
const SpoorWidget *spoor_shown_next(const SpoorUi *ui);

/* Whether a tap, a text or a scroll could go to the widget. */
bool spoor_shown_is_actionable(const SpoorWidget *widget);
