/* Brings path files, exported folders, Monkey's logs and scripts, DroidBot's folders and crash logs into the
 * library. Nothing that they name is run, and all that they add is foreign. */
#pragma once

#include "library/library.h"

typedef struct {
    const char *package; /* the app, for a file that does not say, or tells of several; nullable */
    const char *name;    /* for the one path that is read; nullable */
    bool replace;        /* a path takes the place of one with its name, instead of a free name beside it */
} SpoorImportOptions;

typedef enum {
    SPOOR_IMPORTED_PATH,
    SPOOR_IMPORTED_ORDER,
    SPOOR_IMPORTED_CRASH,
    SPOOR_IMPORTED_RUN,
    SPOOR_IMPORTED_KINDS,
} SpoorImportedKind;

typedef struct {
    SpoorImportedKind kind;
    char *target; /* a path's name, crash:ID, run:ID, or an order's line */
    char *package;
    char *title; /* of a crash; else NULL */
    int steps;   /* -1 where there are none */
    bool added;  /* false if the library had it already */
} SpoorImported;

/* Imports all of `sources` (NULL-terminated) or none. An array that owns its SpoorImported items. `warnings`
 * gets a string, which it must own, for each thing that was left out or changed. Blocks. */
GPtrArray *spoor_import(SpoorLibrary *library, const char *const *sources, const SpoorImportOptions *options,
                        GPtrArray *warnings, GError **error);
