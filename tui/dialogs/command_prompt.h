/* The `:` prompt, with its history, completion and help. */
#pragma once

#include "tui/shell/ui.h"

void spoor_command_prompt_open(SpoorUi *ui);
