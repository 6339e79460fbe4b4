/* The one way in which keys, forms and the prompt run an action or a line. A failure becomes a notice. */
#pragma once

#include "tui/shell/keymap.h"

/* Why the action cannot be run now, or NULL. */
const char *spoor_ui_action_obstacle(SpoorUi *ui, const SpoorUiAction *action);
void spoor_ui_action_run(SpoorUi *ui, const SpoorUiAction *action);

/* Does what the key is bound to in the focused pane. False if it is not bound there. */
bool spoor_ui_press(SpoorUi *ui, const char *key);

/* The UI's own commands run at once, `path` commands are jobs, and the rest goes to the worker. */
void spoor_ui_run(SpoorUi *ui, const char *line);

/* The same, but false if it failed at once. */
bool spoor_ui_try(SpoorUi *ui, const char *line);

/* Tries the line that `format` makes, in which each %s is quoted as one word and %d is a number. */
bool spoor_ui_runf(SpoorUi *ui, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A SpoorReplyFunc that runs `command`, which may hold options, with `word` at its end. */
void spoor_ui_run_with(SpoorUi *ui, const char *word, const char *command);

/* Whether the line is free of secrets, so that it may be logged and kept in the history. */
bool spoor_ui_may_keep(SpoorUi *ui, const char *line);

/* Appends a space and `text` in quotes, or bare if it is a $NAME in capitals. $UNIQUE counts anywhere. Other
 * texts with a $, such as the price $5, are more likely meant as they stand. */
void spoor_ui_append_text(GString *line, const char *text);
