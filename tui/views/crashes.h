/* The Crashes view: each distinct failure with its count, builds, rate, stack and steps. */
#pragma once

#include "tui/shell/ui.h"

extern const SpoorUiView spoor_crashes_view;

/* Marks the selected crash as known, so that it no longer fails CI, or takes that back. */
void spoor_crashes_view_toggle_known(SpoorUi *ui);
