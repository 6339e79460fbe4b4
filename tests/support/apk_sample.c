#include "tests/support/apk_sample.h"

#include <zip.h>

#include "base/file.h"

static void put_entry(const char *filename, const char *entry, GBytes *content)
{
    zip_t *zip = zip_open(filename, 0, NULL);
    g_assert_nonnull(zip);
    zip_source_t *source =
        zip_source_buffer(zip, g_bytes_get_data(content, NULL), g_bytes_get_size(content), 0);
    zip_int64_t index = zip_file_add(zip, entry, source, ZIP_FL_OVERWRITE);
    g_assert_true(index >= 0 && zip_set_file_compression(zip, index, ZIP_CM_STORE, 0) == 0 &&
                  zip_close(zip) == 0);
}

SpoorApk *apk_sample_read_with(const char *entry, GBytes *content)
{
    g_autofree char *seed = g_build_filename(g_getenv("SPOOR_SOURCE"), "tests/fuzz/seeds/apk", NULL);
    g_autoptr(GBytes) whole = entry != NULL ? spoor_read_bytes(seed, 1 << 16, NULL) : g_bytes_ref(content);
    g_autoptr(SpoorTempFolder) folder = spoor_temp_folder_new(NULL);
    g_autofree char *filename = g_build_filename(folder, "app.apk", NULL);
    g_assert_true(
        spoor_write_file(filename, g_bytes_get_data(whole, NULL), (gssize)g_bytes_get_size(whole), NULL));
    if (entry != NULL)
        put_entry(filename, entry, content);
    return spoor_apk_read((const char *[]){filename, NULL}, NULL);
}
