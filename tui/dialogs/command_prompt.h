/* Help with a line that is being typed at the `:` prompt. */
#pragma once

#include "command/language.h"
#include "tui/shell/ui.h"

/* As spoor_language_complete(), with the screen, the library's paths and the app's activities. */
char **spoor_completion_find(SpoorUi *ui, const char *text, int *start);

/* Says how the command is used, or which widget its selector finds. */
void spoor_completion_explain(SpoorUi *ui, const char *text, GString *line);
