/* Dialogs whose reply is the name of a path. */
#pragma once

#include "tui/shell/dialog.h"

/* Asks for a new name, and refuses one that no path may have. `initial` is nullable. */
void spoor_path_picker_ask_name(SpoorUi *ui, const SpoorUiRequest *request, const char *initial);

/* Offers the paths of an app, or says that there are none. */
void spoor_path_picker_open(SpoorUi *ui, const SpoorUiRequest *request, const char *package);

/* Appends a path's health as a cell, in its colour. */
void spoor_path_picker_add_health(GString *line, const char *health);
