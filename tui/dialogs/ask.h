/* Dialogs that wait for a yes, or for something to be done. */
#pragma once

#include "run/front_end.h"
#include "tui/shell/dialog.h"

/* The reply is "yes"; a no cancels. */
void spoor_ask_yes_no(SpoorUi *ui, const SpoorUiRequest *request);

/* Puts a question of the worker's, of any kind, and gives it the answer. */
void spoor_ask_question(SpoorUi *ui, const SpoorQuestion *question);
