/* The help, made from the tables of actions, events, controls and curation commands. */
#pragma once

#include "tui/shell/ui.h"

/* The keys of the current view come first. */
void spoor_help_open(SpoorUi *ui);

/* Shows `text`, and the first things to try. */
void spoor_help_welcome(SpoorUi *ui, const char *text);
