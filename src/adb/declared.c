#include "adb/declared.h"

#include <string.h>

#include "adb/transport/sync.h"
#include "adb/transport/tools.h"
#include "base/process.h"

enum {
    AAPT_MS = 60000
};

char *spoor_find_aapt(void)
{
    char *aapt2 = spoor_find_sdk_tool("aapt2");
    return aapt2 != NULL ? aapt2 : spoor_find_sdk_tool("aapt");
}

static bool append_tree(const char *aapt, const char *apk, GString *trees, GCancellable *cancel,
                        GError **error)
{
    const char *second[] = {aapt, "dump", "xmltree", "--file", "AndroidManifest.xml", apk, NULL};
    const char *first[] = {aapt, "dump", "xmltree", apk, "AndroidManifest.xml", NULL};
    g_auto(SpoorProcessResult) result = {0};
    if (!spoor_process_run(g_str_has_suffix(aapt, "2") ? second : first, AAPT_MS, &result, cancel, error))
        return false;
    g_string_append(trees, result.out);
    return strstr(result.out, "E: manifest") != NULL ||
           spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "%s cannot read the app's manifest: %.*s", aapt,
                      (int)strcspn(result.err, "\n"), result.err);
}

static bool pull_tree(const SpoorAdbClient *client, const char *aapt, const char *path, GString *trees,
                      GCancellable *cancel, GError **error)
{
    g_autoptr(GFileIOStream) stream = NULL;
    g_autoptr(GFile) copy = g_file_new_tmp("spoor-XXXXXX.apk", &stream, error);
    if (copy == NULL)
        return false;
    bool read =
        spoor_adb_pull(client, path, g_io_stream_get_output_stream(G_IO_STREAM(stream)), cancel, error) &&
        g_io_stream_close(G_IO_STREAM(stream), cancel, error) &&
        append_tree(aapt, g_file_peek_path(copy), trees, cancel, error);
    g_file_delete(copy, NULL, NULL);
    return read;
}

char *spoor_read_manifests(const SpoorAdbClient *client, const GPtrArray *paths, const char *identity,
                           GCancellable *cancel, GError **error)
{
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "spoor", "manifests", NULL);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    g_autofree char *cached = g_build_filename(folder, key, NULL);
    g_autofree char *known = NULL;
    if (g_file_get_contents(cached, &known, NULL, NULL) && g_utf8_validate(known, -1, NULL))
        return g_steal_pointer(&known);

    g_autofree char *aapt = spoor_find_aapt();
    if (aapt == NULL) {
        spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "aapt2 is not installed (apt install aapt)");
        return NULL;
    }
    g_autoptr(GString) trees = g_string_new("");
    for (guint i = 0; i < paths->len; i++) {
        /* A split for one language, density or processor declares nothing. */
        bool bare = g_regex_match_simple("/split_([^/]*\\.)?config\\.[^/]*$", paths->pdata[i], 0, 0);
        if (!bare && !pull_tree(client, aapt, paths->pdata[i], trees, cancel, error))
            return NULL;
    }
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents(cached, trees->str, (gssize)trees->len, NULL);
    return g_strdup(trees->str);
}
