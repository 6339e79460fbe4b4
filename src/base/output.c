#include "base/output.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"

static bool fail_write(const char *filename, const char *reason, GError **error)
{
    return spoor_fail(error, SPOOR_ERROR_INPUT, "cannot write %s: %s; choose another place", filename,
                      reason);
}

static bool write_through(const char *filename, const void *data, gsize size, GError **error)
{
    FILE *stream = g_fopen(filename, "wbe");
    if (stream == NULL)
        return fail_write(filename, g_strerror(errno), error);
    bool written = size == 0 || fwrite(data, size, 1, stream) == 1;
    return (fclose(stream) == 0 && written) || fail_write(filename, g_strerror(errno), error);
}

bool spoor_replace_file(const char *filename, const void *data, gssize length, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(filename);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "cannot make the folder %s: %s; choose another place",
                          folder, g_strerror(errno));

    GStatBuf old = {0};
    bool keeps_mode = g_lstat(filename, &old) == 0 && S_ISREG(old.st_mode);
    g_autoptr(GError) cause = NULL;
    return g_file_set_contents_full(filename, data, length,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                    keeps_mode ? (int)(old.st_mode & 0777) : 0666, &cause) ||
           fail_write(filename, cause->message, error);
}

bool spoor_write_file(const char *filename, const void *data, gssize length, GError **error)
{
    GStatBuf old = {0};
    if (g_lstat(filename, &old) == 0 && !S_ISREG(old.st_mode))
        return write_through(filename, data, length < 0 ? strlen(data) : (gsize)length, error);
    return spoor_replace_file(filename, data, length, error);
}

bool spoor_write_into(const char *folder, const char *name, const void *data, gssize length, GError **error)
{
    g_autofree char *filename = g_build_filename(folder, name, NULL);
    return spoor_replace_file(filename, data, length, error);
}
