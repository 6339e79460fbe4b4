/* The Paths view: the library's paths and runs, with the steps and screens of the selected one. */
#pragma once

#include "library/paths.h"
#include "tui/shell/dialog.h"

extern const SpoorUiView spoor_paths_view;

/* The selected path; NULL if there is none, or if a run's steps are showing. */
const SpoorPathInfo *spoor_paths_view_selected(SpoorUi *ui);

/* The list that the steps come from. */
SpoorPaneId spoor_paths_view_source(const SpoorUi *ui);

/* Selects this path once the library has it. */
void spoor_paths_view_prefer(SpoorUi *ui, const char *name);

void spoor_paths_view_filter(SpoorUi *ui);

/* Opens a menu of `paths` (of SpoorPathInfo), whose reply is a name. */
void spoor_paths_view_pick(SpoorUi *ui, const GPtrArray *paths, const SpoorUiRequest *request);

/* A SpoorComposeFunc for a form whose first field names a path. */
char *spoor_paths_view_check_name(const char *const *values, const char *context, GError **error);
