/* The library's paths and its runs, as two lists. The one that had the focus last fills the track. */
#pragma once

#include "library/paths.h"
#include "tui/shell/pane.h"

extern const SpoorPaneOps spoor_paths_pane, spoor_runs_pane;

void spoor_path_list_load(SpoorUi *ui);

/* Whether the track comes from the list of runs. */
bool spoor_path_list_shows_run(SpoorUi *ui);

/* The selected path; NULL if there is none, or if a run is showing. */
const SpoorPathInfo *spoor_path_list_selected(SpoorUi *ui);

/* Appends what the row of the selected path or run has no room for. */
void spoor_path_list_describe(SpoorUi *ui, GString *line);

/* Selects this path once the library has it. */
void spoor_path_list_prefer(SpoorUi *ui, const char *name);

/* Opens a prompt that narrows the lists as the tester types. */
void spoor_path_list_filter(SpoorUi *ui);
