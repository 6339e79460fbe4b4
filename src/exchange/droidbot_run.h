/* A DroidBot recording as a run of the library, with screens and selector steps. */
#pragma once

#include "library/runs.h"
#include "policy/secrets.h"

typedef struct SpoorImportedRun SpoorImportedRun;

/* Whether it looks like DroidBot's output, whole or not. */
bool spoor_droidbot_is_folder(const char *folder);

/* `warnings` gets strings, which it must own. Blocks. */
SpoorImportedRun *spoor_imported_run_read(const char *folder, SpoorSecrets *secrets, GPtrArray *warnings,
                                          GError **error);

/* Stores it with the graph that it shows, unless the library has it. The run's id, or 0. Blocks. */
gint64 spoor_imported_run_store(SpoorImportedRun *run, SpoorLibrary *library, bool *added, GError **error);

void spoor_imported_run_free(SpoorImportedRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorImportedRun, spoor_imported_run_free)
