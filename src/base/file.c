#include "base/file.h"

#include <errno.h>
#include <ftw.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

static GBytes *read_stream(FILE *stream, const char *filename, gsize limit, GError **error)
{
    GStatBuf status = {0};
    bool too_large = fstat(fileno(stream), &status) == 0 && (gsize)status.st_size > limit;
    g_autoptr(GString) content = g_string_new(NULL);
    char buffer[65536];
    for (size_t count = 0; !too_large && (count = fread(buffer, 1, sizeof buffer, stream)) > 0;) {
        too_large = content->len + count > limit;
        if (!too_large)
            g_string_append_len(content, buffer, (gssize)count);
    }
    if (too_large) {
        g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "%s is larger than the limit of %s; check that it is the right file", filename,
                               size);
    }
    if (ferror(stream))
        return spoor_fail_null(error, SPOOR_ERROR_INPUT, "cannot read %s: %s", filename, g_strerror(errno));
    return g_string_free_to_bytes(g_steal_pointer(&content));
}

GBytes *spoor_read_bytes(const char *filename, gsize limit, GError **error)
{
    if (strcmp(filename, "-") == 0)
        return read_stream(stdin, "standard input", limit, error);
    FILE *stream = g_fopen(filename, "rbe");
    if (stream == NULL)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT, "cannot open %s: %s", filename, g_strerror(errno));
    GBytes *bytes = read_stream(stream, filename, limit, error);
    fclose(stream);
    return bytes;
}

char *spoor_read_text(const char *filename, gsize limit, GError **error)
{
    g_autoptr(GBytes) bytes = spoor_read_bytes(filename, limit, error);
    if (bytes == NULL)
        return NULL;
    bool replaced = false;
    char *text = spoor_text_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &replaced);
    if (replaced)
        g_warning("%s is not valid UTF-8, so some bytes were replaced; save it as UTF-8", filename);
    return text;
}

bool spoor_file_is_stream(const char *filename)
{
    GStatBuf status = {0};
    bool is_descriptor = strcmp(filename, "-") == 0 || g_str_has_prefix(filename, "/dev/std") ||
                         g_str_has_prefix(filename, "/dev/fd/");
    return is_descriptor ||
           (g_stat(filename, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

static bool fail_write(const char *filename, const char *reason, GError **error)
{
    return spoor_fail(error, SPOOR_ERROR_INPUT, "cannot write %s: %s; choose another place", filename,
                      reason);
}

static bool write_through(const char *filename, const void *data, gsize size, GError **error)
{
    FILE *stream = g_fopen(strcmp(filename, "-") == 0 ? "/dev/stdout" : filename,
                           spoor_file_is_stream(filename) ? "abe" : "wbe");
    if (stream == NULL)
        return fail_write(filename, g_strerror(errno), error);
    bool written = size == 0 || fwrite(data, size, 1, stream) == 1;
    return (fclose(stream) == 0 && written) || fail_write(filename, g_strerror(errno), error);
}

static bool replace(const char *filename, const void *data, gssize length, int folder_mode, int mode,
                    GError **error)
{
    g_autofree char *folder = g_path_get_dirname(filename);
    if (g_mkdir_with_parents(folder, folder_mode) != 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "cannot make the folder %s: %s; choose another place",
                          folder, g_strerror(errno));
    g_autoptr(GError) cause = NULL;
    return g_file_set_contents_full(filename, data, length,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, mode,
                                    &cause) ||
           fail_write(filename, cause->message, error);
}

bool spoor_replace_file(const char *filename, const void *data, gssize length, GError **error)
{
    GStatBuf old = {0};
    bool keeps_mode = g_lstat(filename, &old) == 0 && S_ISREG(old.st_mode);
    return replace(filename, data, length, 0777, keeps_mode ? (int)(old.st_mode & 0777) : 0666, error);
}

bool spoor_write_file(const char *filename, const void *data, gssize length, GError **error)
{
    GStatBuf old = {0};
    if (spoor_file_is_stream(filename) || (g_lstat(filename, &old) == 0 && !S_ISREG(old.st_mode)))
        return write_through(filename, data, length < 0 ? strlen(data) : (gsize)length, error);
    return spoor_replace_file(filename, data, length, error);
}

bool spoor_write_private(const char *filename, const void *data, gssize length, GError **error)
{
    /* Newer GLibs keep the mode of the file that they replace. */
    if (!g_file_test(filename, G_FILE_TEST_IS_SYMLINK | G_FILE_TEST_IS_DIR))
        g_chmod(filename, 0600);
    return replace(filename, data, length, 0700, 0600, error);
}

bool spoor_append_line(const char *filename, const char *line, GError **error)
{
    g_autofree char *old = NULL;
    gsize size = 0;
    if (!g_file_test(filename, G_FILE_TEST_EXISTS) && !spoor_write_private(filename, "", 0, error))
        return false;
    if (!g_file_get_contents(filename, &old, &size, error))
        return false;
    if (strlen(old) != size)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s is not in UTF-8; add the line with your editor",
                          filename);
    g_autofree char *text = g_strconcat(size > 0 && old[size - 1] != '\n' ? "\n" : "", line, "\n", NULL);
    g_autoptr(GFile) file = g_file_new_for_path(filename);
    g_autoptr(GFileOutputStream) stream = g_file_append_to(file, G_FILE_CREATE_NONE, NULL, error);
    return stream != NULL &&
           g_output_stream_write_all(G_OUTPUT_STREAM(stream), text, strlen(text), NULL, NULL, error) &&
           g_output_stream_close(G_OUTPUT_STREAM(stream), NULL, error);
}

char *spoor_example_path(const char *name, GError **error)
{
    const char *chosen = g_getenv("SPOOR_EXAMPLES");
    g_autofree char *path = g_build_filename(chosen != NULL ? chosen : SPOOR_EXAMPLES_DIR, name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    return spoor_fail_null(
        error, SPOOR_ERROR_INPUT,
        "there is no %s; run 'make install', or set SPOOR_EXAMPLES to spoor's examples folder", path);
}

bool spoor_copy_file(const char *from, const char *to, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(from, FALSE, error);
    return file != NULL && spoor_replace_file(to, g_mapped_file_get_contents(file),
                                              (gssize)g_mapped_file_get_length(file), error);
}

SpoorTempFolder *spoor_temp_folder_new(GError **error)
{
    return g_dir_make_tmp("spoor-XXXXXX", error);
}

static int remove_entry(const char *filename, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int kind,
                        G_GNUC_UNUSED struct FTW *place)
{
    g_remove(filename);
    return 0;
}

void spoor_temp_folder_remove(SpoorTempFolder *folder)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    g_free(folder);
}
