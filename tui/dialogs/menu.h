/* A list to choose from, which typing narrows. */
#pragma once

#include "tui/shell/dialog.h"

typedef struct SpoorMenu SpoorMenu;

/* Opens it empty. The reply is the chosen item's value. */
SpoorMenu *spoor_menu_open(SpoorUi *ui, const SpoorUiRequest *request);

/* Adds an item, and empties `line`. `detail` (nullable) is a styled line that shows while it is selected. */
void spoor_menu_add(SpoorMenu *menu, const char *value, GString *line, const char *detail);

/* Adds an item that is plain text. */
void spoor_menu_add_text(SpoorMenu *menu, const char *value, const char *text);

/* Selects the item that was added last. */
void spoor_menu_prefer_last(SpoorMenu *menu);
