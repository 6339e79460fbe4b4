/* The screen that the Explore view shows, live or past, and the one selection that its panes share. Change
 * them through tree.h, which keeps its rows in step. */
#pragma once

#include "explore/explorer.h"
#include "tui/shell/ui.h"

typedef struct {
    SpoorScreen *screen;         /* nullable */
    SpoorScreen *previous;       /* before the last step; nullable */
    int past_step;               /* the step that led to `screen`, or 0 while it is the live one */
    const SpoorWidget *selected; /* NULL only if the screen has no widgets */
    char *selector;              /* of `selected`, made when first asked for */
    guint64 *places;             /* names each widget by its place in the tree, alike after a refresh */
    bool *changed;               /* for each widget, whether it is new since `previous`; nullable */
} SpoorShown;

const SpoorShown *spoor_shown(SpoorUi *ui);

/* Both screens are nullable. The selection stays on its widget if that is still there. False if the screens
 * are those that it had. */
bool spoor_shown_set(SpoorUi *ui, SpoorScreen *screen, SpoorScreen *previous, int past_step);
void spoor_shown_select(SpoorUi *ui, const SpoorWidget *widget);

/* The best selector of the selected widget, which there must be. */
const char *spoor_tree_selector(SpoorUi *ui);

/* SPOOR_SET_NONE for every widget of a past screen. */
SpoorSet spoor_shown_set_of(SpoorUi *ui, const SpoorWidget *widget);

/* The target of the explorer's next choice, or NULL. */
const SpoorWidget *spoor_shown_next(SpoorUi *ui);

/* Whether a tap, a text or a scroll could go to the widget. */
bool spoor_shown_is_actionable(const SpoorWidget *widget);
