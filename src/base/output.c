#include "base/output.h"

#include <errno.h>

#include "base/error.h"

bool spoor_write_file(const char *filename, const void *data, gssize length, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(filename);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "cannot make the folder %s: %s; choose another place",
                          folder, g_strerror(errno));

    g_autoptr(GError) cause = NULL;
    if (!g_file_set_contents(filename, data, length, &cause))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "cannot write %s: %s; choose another place", filename,
                          cause->message);
    return true;
}

bool spoor_write_into(const char *folder, const char *name, const void *data, gssize length, GError **error)
{
    g_autofree char *filename = g_build_filename(folder, name, NULL);
    return spoor_write_file(filename, data, length, error);
}
