/* The actions that several views share. Most act on the track's target: the selected path, run or crash. */
#pragma once

#include "tui/shell/keymap.h"

extern const SpoorUiAction spoor_open_action, spoor_range_action, spoor_cut_action, spoor_replay_action,
    spoor_replay_paused_action, spoor_shrink_action, spoor_measure_action, spoor_picture_action,
    spoor_export_action, spoor_report_action;

/* Obstacles for actions: each says what is lacking, or gives NULL. */
const char *spoor_needs_target(SpoorUi *ui);
const char *spoor_needs_rows(SpoorUi *ui);
