/* The keys with which the tester acts on the app. Each builds a line of the language and runs it. */
#pragma once

#include "tui/shell/view.h"

/* Those that share the selected widget. */
extern SpoorPaneList spoor_widget_panes;

extern const SpoorKeyRow spoor_takeover_keys[];
