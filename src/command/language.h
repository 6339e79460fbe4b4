/* The command language as a front end sees it: events and controls in one list. Any thread. */
#pragma once

#include "screen/screen.h"

typedef struct {
    const char *name, *usage, *summary;
    bool is_event;
} SpoorCommandHelp;

/* An array of SpoorCommandHelp, events first. Caller unrefs. */
GArray *spoor_language_help(void);

/* Ignores case. False if the language has no such command. */
bool spoor_language_find(const char *name, SpoorCommandHelp *found);

typedef struct {
    const SpoorScreen *screen;     /* nullable */
    const char *const *path_names; /* nullable */
    const char *const *activities; /* nullable */
    const char *const *pages;      /* their names; nullable */
} SpoorCompletionContext;

/* The candidates for the last, unfinished word of `line`, each a whole word that is ready to insert. `start`
 * gets the byte offset of that word. Caller frees. */
char **spoor_language_complete(const char *line, const SpoorCompletionContext *context, int *start);

/* Whether a history may keep the line. It may not if the line gives a secret, or types a literal text into a
 * password field of `screen` (nullable), or holds such a line for later. */
bool spoor_language_may_keep(const char *line, const SpoorScreen *screen);
