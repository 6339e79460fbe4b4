/* What an import has read, before any of it is stored. Reading comes first so that a bad file stores nothing,
 * and so that other writers need not wait for it. */
#pragma once

#include "exchange/import.h"
#include "path/path.h"

/* Owns all. */
typedef struct {
    char *package;
    char *key; /* names this occurrence, however its file was saved */
    SpoorFinding *failure;
    SpoorPath *path; /* nullable */
} SpoorBundledCrash;

typedef struct {
    const SpoorImportOptions *options;
    GPtrArray *paths;    /* of SpoorPath, each with a name */
    GHashTable *by_name; /* of those paths */
    GPtrArray *orders;   /* of SpoorOrder */
    GPtrArray *crashes;  /* of SpoorBundledCrash */
    GPtrArray *runs;     /* of SpoorImportedRun */
    GPtrArray *warnings; /* of strings; borrowed */
} SpoorBundle;

SpoorBundle *spoor_bundle_new(const SpoorImportOptions *options, GPtrArray *warnings);

/* Adds what a file or folder holds, telling its kind by its content. Blocks. */
bool spoor_bundle_read(SpoorBundle *bundle, const char *source, GError **error);

void spoor_bundle_free(SpoorBundle *bundle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorBundle, spoor_bundle_free)
