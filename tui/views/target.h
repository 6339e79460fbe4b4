/* The dialogs that write the selected path, run or crash to files. Each asks where to. */
#pragma once

#include "tui/shell/ui.h"

void spoor_outputs_export(SpoorUi *ui);

/* A crash's bug ticket, or a run's HTML report. */
void spoor_outputs_report(SpoorUi *ui);
