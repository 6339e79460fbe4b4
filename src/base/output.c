#include "base/output.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"

enum {
    MARK_WITHIN_BYTES = 64 << 10
};

/* What spoor wrote into a folder the last time. */
typedef struct {
    const char *folder;
    const char *checksums; /* NULL if the list is missing: artifact stores drop hidden files */
    bool has_mark;
} Earlier;

bool spoor_file_has_content(const char *filename)
{
    GStatBuf status = {0};
    return !spoor_file_is_stream(filename) && g_stat(filename, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_size > 0;
}

static GBytes *map_file(const char *filename)
{
    g_autoptr(GMappedFile) file =
        spoor_file_has_content(filename) ? g_mapped_file_new(filename, FALSE, NULL) : NULL;
    return file != NULL ? g_mapped_file_get_bytes(file) : g_bytes_new("", 0);
}

bool spoor_file_has_mark(const char *filename, const char *mark)
{
    g_autoptr(GBytes) bytes = map_file(filename);
    gsize size = 0;
    const char *start = g_bytes_get_data(bytes, &size);
    return size > 0 && g_strstr_len(start, (gssize)MIN(size, MARK_WITHIN_BYTES), mark) != NULL;
}

static bool may_go(const Earlier *earlier, const char *filename)
{
    if (!spoor_file_has_content(filename))
        return true;
    if (earlier->checksums == NULL)
        return earlier->has_mark;
    g_autoptr(GBytes) bytes = map_file(filename);
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes);
    return strstr(earlier->checksums, checksum) != NULL;
}

/* Pictures left from an earlier ticket would be shared with one that says it has none. */
static void remove_optional(const Earlier *earlier, const char *pattern, const char *inner)
{
    g_autofree char *folder = g_build_filename(earlier->folder, inner, NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    bool removed = false;
    for (const char *entry = NULL; dir != NULL && (entry = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *name = g_build_filename(inner, entry, NULL);
        g_autofree char *filename = g_build_filename(folder, entry, NULL);
        if (g_regex_match_simple(pattern, name, 0, 0) && may_go(earlier, filename))
            removed |= g_unlink(filename) == 0;
        else if (*inner == '\0' && !g_file_test(filename, G_FILE_TEST_IS_SYMLINK))
            remove_optional(earlier, pattern, name);
    }
    if (removed && *inner != '\0')
        g_rmdir(folder);
}

bool spoor_write_folder(const char *folder, const SpoorFolderKind *kind, GHashTable *files, GError **error)
{
    g_autofree char *list = g_strdup_printf("%s/.spoor-%s", folder, kind->noun);
    g_autofree char *main_file = g_build_filename(folder, kind->main, NULL);
    g_autofree char *old_checksums = NULL;
    g_file_get_contents(list, &old_checksums, NULL, NULL);
    Earlier earlier = {folder, old_checksums, spoor_file_has_mark(main_file, kind->mark)};

    g_autoptr(GString) checksums = g_string_new(NULL);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(files), (GCompareFunc)strcmp);
    for (const GList *name = names; name != NULL; name = name->next) {
        g_autofree char *filename = g_build_filename(folder, name->data, NULL);
        g_autofree char *checksum =
            g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, g_hash_table_lookup(files, name->data));
        g_string_append_printf(checksums, "%s  %s\n", checksum, (char *)name->data);
        if (!may_go(&earlier, filename))
            return spoor_fail(error, SPOOR_ERROR_INPUT,
                              "the %s would replace %s, which spoor did not write or which was edited; move "
                              "that file, or name another folder",
                              kind->noun, filename);
    }

    /* Until all is written, the folder has files of both, and the next try must know them. */
    g_autofree char *both = g_strconcat(checksums->str, old_checksums, NULL);
    if (old_checksums != NULL || earlier.has_mark)
        remove_optional(&earlier, kind->optional, "");
    if ((old_checksums != NULL || !earlier.has_mark) && !spoor_write_private(list, both, -1, error))
        return false;
    for (const GList *name = names; name != NULL; name = name->next) {
        gsize size = 0;
        const char *data = g_bytes_get_data(g_hash_table_lookup(files, name->data), &size);
        g_autofree char *filename = g_build_filename(folder, name->data, NULL);
        if (!spoor_write_private(filename, size > 0 ? data : "", (gssize)size, error))
            return false;
    }
    return spoor_write_private(list, checksums->str, -1, error);
}
