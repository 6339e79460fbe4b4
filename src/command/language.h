/* The command language as a front end sees it: events and controls in one list. Any thread. */
#pragma once

#include "screen/screen.h"

typedef struct {
    const char *name, *usage, *summary;
    bool is_event;
} SpoorCommandHelp;

/* An array of SpoorCommandHelp, events first. Caller unrefs. */
GArray *spoor_language_help(void);

typedef struct {
    const SpoorScreen *screen;     /* nullable */
    const char *const *path_names; /* nullable */
    const char *const *activities; /* nullable */
} SpoorCompletionContext;

/* The candidates for the last, unfinished word of `line`, each a whole word that is ready to insert. `start`
 * gets the byte offset of that word. Caller frees. */
char **spoor_language_complete(const char *line, const SpoorCompletionContext *context, int *start);

/* The line as a history may keep it, or NULL if it must not be kept: one that types a literal text into a
 * password field of `screen` (nullable), or that gives a secret. Caller frees. */
char *spoor_language_for_history(const char *line, const SpoorScreen *screen);
