/* The table of the UI's actions. It drives the keys, the key bar, the help and `key-bind`. */
#pragma once

#include "tui/shell/ui.h"

/* A scope has a bit for each pane in which an action applies. */
#define SPOOR_IN(pane) (1U << (pane))
#define SPOOR_IN_VIEWS (SPOOR_IN(SPOOR_PANE_DIALOG) - 1)

typedef struct {
    const char *name;
    const char *keys;  /* the default ones, separated by spaces */
    const char *label; /* in the key bar; NULL keeps it out of there */
    const char *summary;
    unsigned scope;
    const char *(*obstacle)(SpoorUi *ui); /* why it cannot be done now, or NULL; nullable */

    /* One of these three. */
    void (*run)(SpoorUi *ui);
    void (*run_on)(SpoorUi *ui, const char *word);
    const char *word;
    void (*run_by)(SpoorUi *ui, int number);
    int number;

    const char *(*relabel)(SpoorUi *ui); /* a label that depends on the moment; nullable */
    const char *heading;                 /* of the part of the help that starts here; nullable */
} SpoorUiAction;

/* The row at `position`, or NULL past the last. */
const SpoorUiAction *spoor_ui_action_at(guint position);

/* Ignores case. NULL if there is none. */
const SpoorUiAction *spoor_ui_action_find(const char *name);

const char *spoor_ui_action_obstacle(SpoorUi *ui, const SpoorUiAction *action);

/* Runs it, or says why it cannot. */
void spoor_ui_action_run(SpoorUi *ui, const SpoorUiAction *action);
