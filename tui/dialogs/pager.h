/* Dialogs that only show text. */
#pragma once

#include "tui/shell/dialog.h"

/* Shows styled lines, with scrolling and search. Copies `lines`, and returns the pager's pane. */
SpoorPane *spoor_pager_open(SpoorUi *ui, const char *title, const GPtrArray *lines);

/* Shows styled lines until the next key, which then does its usual job unless it is Enter, Esc or q. */
void spoor_pager_open_briefly(SpoorUi *ui, const char *title, const GPtrArray *lines);
