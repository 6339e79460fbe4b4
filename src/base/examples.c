#include "base/examples.h"

#include "base/error.h"

char *spoor_example_path(const char *name, GError **error)
{
    const char *chosen = g_getenv("SPOOR_EXAMPLES");
    g_autofree char *path = g_build_filename(chosen != NULL ? chosen : SPOOR_EXAMPLES_DIR, name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    spoor_fail(error, SPOOR_ERROR_INPUT,
               "there is no %s; run 'make install', or set SPOOR_EXAMPLES to spoor's examples folder", path);
    return NULL;
}
