/* What changed between two builds, in a pager. */
#pragma once

#include "tui/shell/ui.h"

/* Asks which earlier build the app's latest is to be compared with, if there are several. */
void spoor_comparison_open(SpoorUi *ui, const char *package);
