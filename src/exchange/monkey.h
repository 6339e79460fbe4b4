/* Reads what Android's Monkey logged with -v, and the scripts that it plays with -f. Pure: nothing that they
 * name is ever run. */
#pragma once

#include "path/path.h"

/* Owns all. */
typedef struct {
    SpoorFinding *failure;
    /* the steps since the failure before it; NULL for another app's failure, or with no steps */
    SpoorPath *path;
    char *package, *key; /* set by the import; the key names this occurrence, however its file was saved */
} SpoorImportedCrash;

void spoor_imported_crash_free(void *data);

typedef struct {
    SpoorPath *path;     /* of coordinate events */
    GPtrArray *crashes;  /* of SpoorImportedCrash */
    GPtrArray *warnings; /* of strings: what was left out or changed */
} SpoorMonkeyImport;

bool spoor_monkey_is_log(const char *text);
bool spoor_monkey_is_script(const char *text);

/* `package` (nullable) overrides the app that the text names. Errors and warnings start with `source`. */
SpoorMonkeyImport *spoor_monkey_read_log(const char *text, const char *source, const char *package,
                                         GError **error);
SpoorMonkeyImport *spoor_monkey_read_script(const char *text, const char *source, const char *package,
                                            GError **error);

void spoor_monkey_import_free(SpoorMonkeyImport *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorMonkeyImport, spoor_monkey_import_free)
