/* Brings path files, exported folders, Monkey's logs and scripts, DroidBot's folders and crash logs into the
 * library. Nothing that they name is run, and all that they add is foreign. */
#pragma once

#include "exchange/json.h"
#include "library/library.h"
#include "policy/secrets.h"

typedef struct {
    const char *package;   /* the app, for a file that does not say, or tells of several; nullable */
    const char *name;      /* for the one path that is read; nullable */
    bool replace;          /* a path takes the place of one with its name, instead of a free name beside it */
    SpoorSecrets *secrets; /* those to take out; it learns the passwords that the files type */
} SpoorImportOptions;

/* Imports all of `sources` (NULL-terminated) or none. The caller owns the result, a list of objects with
 * `kind` (path, order, crash or run), `target` (a name, a line, crash:ID or run:ID), `package`, `steps`,
 * `added` (false if the library had it), `removed` (only if true) and, for a crash, `title`. `warnings` gets
 * a string, which it must own, for each thing that was left out or changed. Blocks. */
json_t *spoor_import(SpoorLibrary *library, const char *const *sources, const SpoorImportOptions *options,
                     GPtrArray *warnings, GError **error);
