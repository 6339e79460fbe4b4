/* A line to type at the bottom of the terminal. */
#pragma once

#include "tui/shell/dialog.h"

/* All are optional. */
typedef struct {
    const char *initial;
    const GPtrArray *history;
    void (*changed)(SpoorUi *ui, const char *text, const char *context);
    /* Writes the line above the prompt, where the request's text shows otherwise. */
    void (*explain)(SpoorUi *ui, const char *text, GString *line);
    /* As spoor_language_complete(). */
    char **(*complete)(SpoorUi *ui, const char *text, int *start);
} SpoorPromptOptions;

/* The request's title is the prompt's label. */
void spoor_prompt_open(SpoorUi *ui, const SpoorUiRequest *request, const SpoorPromptOptions *options);
