/* Keeps a library and a folder alike. The library remembers what both had last, so it can tell which side has
 * changed since. Blocks. */
#pragma once

#include "exchange/json.h"
#include "library/library.h"
#include "policy/secrets.h"

typedef enum {
    SPOOR_SYNC_BOTH_WAYS,
    /* These write no file, and are only about paths and orders. */
    SPOOR_SYNC_REMEMBER,  /* what is alike after an export or an import */
    SPOOR_SYNC_DELETIONS, /* that, and what was deleted from the folder leaves the library */
    /* This one writes no file either. The library takes the folder's known marks and names of pages, which
     * the folder's paths may rest on, and keeps its own changes. */
    SPOOR_SYNC_TAKE_NOTES,
} SpoorSyncMode;

typedef enum {
    SPOOR_KEEP_BOTH, /* a conflict stays one */
    SPOOR_KEEP_LIBRARY,
    SPOOR_KEEP_FOLDER,
} SpoorKeep;

typedef struct {
    SpoorSyncMode mode;
    const char *package; /* the only app; nullable */
    SpoorKeep keep;
    char **names;          /* patterns for the conflicts that `keep` settles; all, if NULL or empty */
    bool is_trial;         /* nothing is changed */
    SpoorSecrets *secrets; /* those to keep out of both */
} SpoorSyncOptions;

/* The caller owns the result, a list of objects with `where` (library, folder or conflict), `change` (in
 * words), `kind` (path, order, triage or page), `package` and `name`. Both sides of a conflict stay as they
 * are. `warnings` gets strings, which it must own. */
json_t *spoor_sync(SpoorLibrary *library, const char *folder, const SpoorSyncOptions *options,
                   GPtrArray *warnings, GError **error);

/* A sync in that last mode. */
bool spoor_sync_take_notes(SpoorLibrary *library, const char *folder, GError **error);
