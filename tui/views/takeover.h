/* What the tester does to the app from the Explore view. Each builds a line of the language and runs it. */
#pragma once

#include "tui/shell/ui.h"

/* Each says why its actions cannot be done now, or gives NULL. */
const char *spoor_takeover_needs_widget(SpoorUi *ui);
const char *spoor_takeover_needs_field(SpoorUi *ui);
const char *spoor_takeover_needs_steps(SpoorUi *ui);
const char *spoor_takeover_needs_own_steps(SpoorUi *ui);
const char *spoor_takeover_needs_touches(SpoorUi *ui);
const char *spoor_takeover_needs_paused_replay(SpoorUi *ui);

/* Runs `command` with the selected widget's selector. */
void spoor_takeover_on_widget(SpoorUi *ui, const char *command);
void spoor_takeover_type(SpoorUi *ui);

/* Scrolls the list that holds the selected widget, or else the largest. */
void spoor_takeover_scroll(SpoorUi *ui, const char *direction);

void spoor_takeover_toggle_block(SpoorUi *ui);
void spoor_takeover_block_activity(SpoorUi *ui);
void spoor_takeover_save(SpoorUi *ui);
void spoor_takeover_pick_replay(SpoorUi *ui);

/* Runs, pauses, resumes or stops, whichever fits; the other says which that is. */
void spoor_takeover_run_or_pause(SpoorUi *ui);
const char *spoor_takeover_run_label(SpoorUi *ui);
