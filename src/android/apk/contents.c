#include "android/apk/contents.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"

void spoor_apk_contents_free(SpoorApkContents *contents)
{
    g_ptr_array_unref(contents->archives);
    spoor_resources_free(contents->resources);
    spoor_manifest_clear(&contents->manifest);
    g_free(contents);
}

static GPtrArray *list_files(const char *const *filenames)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    for (; *filenames != NULL; filenames++) {
        g_autoptr(GDir) folder = g_dir_open(*filenames, 0, NULL);
        if (folder == NULL)
            g_ptr_array_add(files, g_strdup(*filenames));
        for (const char *name = NULL; folder != NULL && (name = g_dir_read_name(folder)) != NULL;)
            if (g_str_has_suffix(name, ".apk") && *name != '.')
                g_ptr_array_add(files, g_build_filename(*filenames, name, NULL));
    }
    g_ptr_array_sort(files, spoor_compare_texts);
    return files;
}

static bool fail_damaged(const SpoorArchive *archive, const char *entry, GError **error)
{
    return spoor_fail(error, SPOOR_ERROR_INPUT,
                      "%s: %s is damaged, or claims more than it holds; get the APK again",
                      spoor_archive_filename(archive), entry);
}

static bool add_resources(SpoorApkContents *contents, SpoorArchive *archive, GError **error)
{
    if (!spoor_archive_has(archive, SPOOR_RESOURCES_ENTRY))
        return true;
    g_autoptr(GBytes) table = spoor_archive_read(archive, SPOOR_RESOURCES_ENTRY, error);
    return table != NULL && (spoor_resources_add(contents->resources, table) ||
                             fail_damaged(archive, SPOOR_RESOURCES_ENTRY, error));
}

static bool add_manifest(SpoorApkContents *contents, guint index, GError **error)
{
    SpoorArchive *archive = contents->archives->pdata[index];
    g_autoptr(GBytes) bytes = spoor_archive_read(archive, SPOOR_MANIFEST_ENTRY, error);
    if (bytes == NULL)
        return false;
    g_autoptr(SpoorBinaryXml) xml = spoor_binary_xml_parse(bytes);
    guint bases = contents->manifest.bases;
    bool added = xml != NULL && spoor_manifest_add(&contents->manifest, xml, contents->resources);
    if (xml == NULL || contents->manifest.package == NULL)
        return fail_damaged(archive, SPOOR_MANIFEST_ENTRY, error);
    if (!added || contents->manifest.bases > 1)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s is no split of %s; name the APKs of one build",
                          spoor_archive_filename(archive),
                          spoor_archive_filename(contents->archives->pdata[0]));
    if (contents->manifest.bases > bases)
        g_ptr_array_insert(contents->archives, 0, g_ptr_array_steal_index(contents->archives, index));
    return true;
}

SpoorApkContents *spoor_apk_contents_open(const char *const *filenames, GError **error)
{
    g_autoptr(SpoorApkContents) contents = g_new0(SpoorApkContents, 1);
    contents->archives = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_archive_free);
    contents->resources = spoor_resources_new();
    contents->manifest = spoor_manifest_new();
    g_autoptr(GPtrArray) files = list_files(filenames);
    for (guint i = 0; i < files->len; i++) {
        SpoorArchive *archive = spoor_archive_open(files->pdata[i], error);
        if (archive == NULL)
            return NULL;
        g_ptr_array_add(contents->archives, archive);
        if (!add_resources(contents, archive, error))
            return NULL;
    }
    for (guint i = 0; i < files->len; i++)
        if (!add_manifest(contents, i, error))
            return NULL;
    if (contents->manifest.bases == 1)
        return g_steal_pointer(&contents);
    return spoor_fail_null(error, SPOOR_ERROR_INPUT, "%s holds no base APK; name it together with its splits",
                           *filenames);
}

SpoorDex *spoor_apk_read_dex(SpoorArchive *archive, int number, GError **error)
{
    g_autofree char *entry = spoor_dex_entry(number);
    g_autoptr(GBytes) bytes = spoor_archive_read(archive, entry, error);
    SpoorDex *dex = bytes != NULL ? spoor_dex_new(bytes) : NULL;
    if (bytes != NULL && dex == NULL)
        fail_damaged(archive, entry, error);
    return dex;
}

SpoorBinaryXml *spoor_apk_contents_xml(const SpoorApkContents *contents, const char *entry)
{
    for (guint i = 0; i < contents->archives->len; i++) {
        if (!spoor_archive_has(contents->archives->pdata[i], entry))
            continue;
        g_autoptr(GBytes) bytes = spoor_archive_read(contents->archives->pdata[i], entry, NULL);
        return bytes != NULL ? spoor_binary_xml_parse(bytes) : NULL;
    }
    return NULL;
}

static bool is_in_package(const char *name, const char *package)
{
    for (; *package != '\0'; name++, package++)
        if (*name != (*package == '.' ? '/' : *package))
            return false;
    return *name == '/';
}

bool spoor_class_is_library(const char *descriptor, const char *package)
{
    static const char *const libraries[] = {"android",
                                            "androidx",
                                            "java",
                                            "javax",
                                            "j$",
                                            "kotlin",
                                            "kotlinx",
                                            "_COROUTINE",
                                            "com.google",
                                            "com.android",
                                            "org.jetbrains",
                                            "org.intellij",
                                            "okhttp3",
                                            "okio",
                                            "retrofit2",
                                            "com.squareup",
                                            "io.reactivex",
                                            "rx",
                                            "dagger",
                                            "org.apache",
                                            "org.slf4j",
                                            "io.netty",
                                            "io.grpc",
                                            "io.ktor",
                                            "com.bumptech",
                                            "coil",
                                            "com.facebook",
                                            "io.flutter",
                                            "io.sentry",
                                            "org.bouncycastle",
                                            "com.fasterxml",
                                            "org.koin",
                                            "org.chromium",
                                            "com.airbnb.lottie"};
    if (*descriptor != 'L')
        return true;
    for (guint i = 0; i < G_N_ELEMENTS(libraries); i++)
        if (is_in_package(descriptor + 1, libraries[i]))
            return !is_in_package(descriptor + 1, package);
    return false;
}
