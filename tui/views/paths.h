/* The keys of the Paths view. Each asks for what it lacks, and then runs a `path` command. */
#pragma once

#include "tui/shell/ui.h"

/* Each says why its actions cannot be done now, or gives NULL. */
const char *spoor_curation_needs_path(SpoorUi *ui);
const char *spoor_curation_needs_step(SpoorUi *ui);
const char *spoor_curation_needs_range(SpoorUi *ui);
const char *spoor_curation_needs_rows(SpoorUi *ui);

/* Starts a range at the cursor, or drops it. */
void spoor_curation_toggle_range(SpoorUi *ui);

/* Makes a path of the range in the focused pane, or of the steps up to its cursor, or of a whole run. */
void spoor_curation_cut(SpoorUi *ui);

/* Run a `path` command on the selected path, and on its selected steps. */
void spoor_curation_on_path(SpoorUi *ui, const char *command);
void spoor_curation_on_steps(SpoorUi *ui, const char *command);

/* Shows what a `path` command prints in a pager. */
void spoor_curation_show(SpoorUi *ui, const char *command);

void spoor_curation_move_steps(SpoorUi *ui, int distance);
void spoor_curation_rename(SpoorUi *ui);
void spoor_curation_tag(SpoorUi *ui);
void spoor_curation_annotate(SpoorUi *ui);
void spoor_curation_expect(SpoorUi *ui);
void spoor_curation_insert(SpoorUi *ui);
void spoor_curation_include(SpoorUi *ui);
void spoor_curation_split(SpoorUi *ui);
void spoor_curation_join(SpoorUi *ui);
void spoor_curation_prune(SpoorUi *ui);
