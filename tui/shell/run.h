/* The `:` prompt, and the one way in which keys, forms and the prompt run a line. */
#pragma once

#include "tui/shell/ui.h"

/* Reads the history from its file. */
void spoor_command_line_init(SpoorUi *ui);

/* `initial` is what stands in the prompt at first. */
void spoor_command_line_open(SpoorUi *ui, const char *initial);

/* Curation and the UI's own commands run here and now; the rest goes to the worker. */
void spoor_command_line_run(SpoorUi *ui, const char *line);

/* The same, but false if it failed at once. */
bool spoor_command_line_try(SpoorUi *ui, const char *line);

/* Tries the line that `format` makes, in which each %s is quoted as one word and %d is a number. */
bool spoor_command_line_runf(SpoorUi *ui, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Two SpoorReplyFunc: one runs the reply, the other runs `context` with the reply as its last word. */
void spoor_command_line_run_reply(SpoorUi *ui, const char *reply, const char *context);
void spoor_command_line_run_with(SpoorUi *ui, const char *reply, const char *context);

/* Whether a line may start with this word. */
bool spoor_command_line_knows(const char *name);

/* Appends a space and `text` in quotes, or bare if it is a $NAME in capitals. Other texts with a $, such as
 * the price $5, are more likely meant as they stand. */
void spoor_command_line_append_text(GString *line, const char *text);
