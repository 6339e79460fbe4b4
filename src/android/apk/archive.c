#include "android/apk/archive.h"

#include <glib/gstdio.h>

#include "base/error.h"
#include "base/limits.h"

enum {
    /* Code and resources pack to a tenth at best; a zip bomb packs to a thousandth. */
    MAX_UNPACKED_RATIO = 50,
    ALWAYS_ALLOWED_BYTES = 8 << 20,
};

struct SpoorArchive {
    char *filename;
    zip_t *zip;
    guint64 bytes_left; /* for all entries together, since they may share their packed bytes */
};

static bool check_manifest(const SpoorArchive *archive, GError **error)
{
    return spoor_archive_has(archive, SPOOR_MANIFEST_ENTRY) ||
           spoor_fail(
               error, SPOOR_ERROR_INPUT,
               "%s is no APK, as it has no manifest; unzip an .apks or .xapk file and name its folder, "
               "or make an APK from an .aab file with bundletool",
               archive->filename);
}

SpoorArchive *spoor_archive_open(const char *filename, GError **error)
{
    int code = 0;
    zip_t *zip = zip_open(filename, ZIP_RDONLY, &code);
    if (zip == NULL) {
        zip_error_t cause;
        zip_error_init_with_code(&cause, code);
        spoor_fail(error, SPOOR_ERROR_INPUT, "%s cannot be read as an APK (%s); name a whole .apk file",
                   filename, zip_error_strerror(&cause));
        zip_error_fini(&cause);
        return NULL;
    }
    GStatBuf status = {0};
    guint64 size = g_stat(filename, &status) == 0 ? status.st_size : 0;
    g_autoptr(SpoorArchive) archive = g_new0(SpoorArchive, 1);
    archive->filename = g_strdup(filename);
    archive->zip = zip;
    archive->bytes_left = MIN(size * MAX_UNPACKED_RATIO + ALWAYS_ALLOWED_BYTES, SPOOR_MAX_APK_CONTENT_BYTES);
    return check_manifest(archive, error) ? g_steal_pointer(&archive) : NULL;
}

void spoor_archive_free(SpoorArchive *archive)
{
    zip_discard(archive->zip);
    g_free(archive->filename);
    g_free(archive);
}

const char *spoor_archive_filename(const SpoorArchive *archive)
{
    return archive->filename;
}

zip_t *spoor_archive_zip(const SpoorArchive *archive)
{
    return archive->zip;
}

bool spoor_archive_has(const SpoorArchive *archive, const char *entry)
{
    return zip_name_locate(archive->zip, entry, 0) >= 0;
}

GBytes *spoor_archive_read(SpoorArchive *archive, const char *entry, GError **error)
{
    zip_stat_t status = {0};
    bool listed = zip_stat(archive->zip, entry, 0, &status) == 0;
    if (status.size > MIN(archive->bytes_left, SPOOR_MAX_APK_ENTRY_BYTES))
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "%s: %s unpacks to %" G_GUINT64_FORMAT
                               " MB, far more than in any app; use another build",
                               archive->filename, entry, (guint64)status.size >> 20);
    archive->bytes_left -= status.size;
    zip_file_t *file = listed ? zip_fopen_index(archive->zip, status.index, 0) : NULL;
    /* Asking for one byte more reaches the end, where libzip compares the checksum. */
    g_autofree void *data = g_malloc(status.size + 1);
    bool whole = file != NULL && zip_fread(file, data, status.size + 1) == (zip_int64_t)status.size;
    if (file != NULL)
        whole &= zip_fclose(file) == 0;
    if (whole)
        return g_bytes_new_take(g_steal_pointer(&data), status.size);
    return spoor_fail_null(error, SPOOR_ERROR_INPUT, "%s: %s is damaged; get the APK again",
                           archive->filename, entry);
}

char *spoor_dex_entry(int number)
{
    return number == 1 ? g_strdup("classes.dex") : g_strdup_printf("classes%d.dex", number);
}

int spoor_archive_dex_count(const SpoorArchive *archive)
{
    for (int count = 0;; count++) {
        g_autofree char *next = spoor_dex_entry(count + 1);
        if (!spoor_archive_has(archive, next))
            return count;
    }
}
