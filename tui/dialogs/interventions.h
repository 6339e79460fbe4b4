/* The menu of interventions, and a form for each that is made from its row in the table of events. */
#pragma once

#include "tui/shell/ui.h"

void spoor_interventions_open(SpoorUi *ui);
