#include "instrument/rewrite.h"

#include <glib/gstdio.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "instrument/tools.h"

enum {
    ROOM_FOR_EDITS = 16 /* methods or types */
};

struct SpoorRewrite {
    SpoorArchive *archive;
    GCancellable *cancel;
    SpoorTempFolder *folder;
    GPtrArray *filenames; /* all that were made up in the folder */
    const char *copy;
    zip_t *zip; /* of the copy; NULL once it is written */
    int dex_count;
};

static const char *new_filename(SpoorRewrite *rewrite, const char *suffix)
{
    char *filename = g_strdup_printf("%s/%u%s", rewrite->folder, rewrite->filenames->len, suffix);
    g_ptr_array_add(rewrite->filenames, filename);
    return filename;
}

static bool fail_zip(const SpoorRewrite *rewrite, GError **error)
{
    return spoor_fail(error, SPOOR_ERROR_INPUT, "%s cannot be packed again (%s); check that %s has room",
                      spoor_archive_filename(rewrite->archive),
                      rewrite->zip != NULL ? zip_strerror(rewrite->zip) : "its copy does not open",
                      g_get_tmp_dir());
}

SpoorRewrite *spoor_rewrite_begin(SpoorArchive *archive, GCancellable *cancel, GError **error)
{
    g_autoptr(SpoorRewrite) rewrite = g_new0(SpoorRewrite, 1);
    *rewrite = (SpoorRewrite){archive, cancel, .filenames = g_ptr_array_new_with_free_func(g_free),
                              .dex_count = spoor_archive_dex_count(archive)};
    if (!spoor_rewriting_tools_check(error) || (rewrite->folder = spoor_temp_folder_new(error)) == NULL)
        return NULL;
    rewrite->copy = new_filename(rewrite, ".apk");
    if (!spoor_copy_file(spoor_archive_filename(archive), rewrite->copy, error))
        return NULL;
    rewrite->zip = zip_open(rewrite->copy, 0, NULL);
    return rewrite->zip != NULL || fail_zip(rewrite, error) ? g_steal_pointer(&rewrite) : NULL;
}

void spoor_rewrite_free(SpoorRewrite *rewrite)
{
    g_clear_pointer(&rewrite->zip, zip_discard);
    g_clear_pointer(&rewrite->folder, spoor_temp_folder_remove);
    g_ptr_array_unref(rewrite->filenames);
    g_free(rewrite);
}

/* An app may ask Android to run its code straight from the APK, so what was not compressed stays so. */
static bool put_file(SpoorRewrite *rewrite, const char *entry, const char *filename, const char *like,
                     GError **error)
{
    zip_stat_t model = {0};
    bool stored = zip_stat(spoor_archive_zip(rewrite->archive), like, 0, &model) == 0 &&
                  model.comp_method == ZIP_CM_STORE;
    zip_source_t *source = zip_source_file(rewrite->zip, filename, 0, 0);
    zip_int64_t index = source != NULL ? zip_file_add(rewrite->zip, entry, source, ZIP_FL_OVERWRITE) : -1;
    if (index < 0) {
        zip_source_free(source);
        return fail_zip(rewrite, error);
    }
    /* Level 6 packs nearly as well as libzip's 9, in a third of the time. */
    return zip_set_file_compression(rewrite->zip, index, stored ? ZIP_CM_STORE : ZIP_CM_DEFLATE, 6) == 0 ||
           fail_zip(rewrite, error);
}

static bool assemble(SpoorRewrite *rewrite, const char *source, const char *api, int number, GError **error)
{
    const char *dex = new_filename(rewrite, ".dex");
    const char *argv[] = {"smali", "assemble", "--api", api, "-o", dex, source, NULL};
    g_autofree char *entry = spoor_dex_entry(number);
    return spoor_rewriting_tool_run(argv, dex, rewrite->cancel, error) &&
           put_file(rewrite, entry, dex, "classes.dex", error);
}

/* smali picks the version of the format by the API level. */
static const char *api_of(const SpoorDex *dex)
{
    static const char *const levels[] = {"21", "21", "24", "26", "28", "30"};
    int version = 10 * (spoor_slice_u8(dex->file, 5) - '0') + spoor_slice_u8(dex->file, 6) - '0';
    return levels[CLAMP(version, 35, 40) - 35];
}

static void list_files(const char *filename, GPtrArray *files)
{
    g_autoptr(GDir) folder = g_dir_open(filename, 0, NULL);
    if (folder == NULL)
        g_ptr_array_add(files, g_strdup(filename));
    for (const char *name = NULL; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *inner = g_build_filename(filename, name, NULL);
        list_files(inner, files);
    }
}

/* The files of its classes, sorted. */
static GPtrArray *disassemble(SpoorRewrite *rewrite, const SpoorDex *dex, GError **error)
{
    const char *file = new_filename(rewrite, ".dex"), *folder = new_filename(rewrite, "");
    const char *argv[] = {"baksmali",
                          "disassemble",
                          "--api",
                          api_of(dex),
                          "--parameter-registers",
                          "false",
                          "--accessor-comments",
                          "false",
                          "-o",
                          folder,
                          file,
                          NULL};
    if (!spoor_write_file(file, dex->file.data, (gssize)dex->file.size, error) ||
        !spoor_rewriting_tool_run(argv, folder, rewrite->cancel, error))
        return NULL;
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    list_files(folder, files);
    g_ptr_array_sort(files, spoor_compare_texts);
    if (files->len == spoor_dex_class_count(dex))
        return g_steal_pointer(&files);
    return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                           "baksmali read %u of %u classes of %s; a newer one may help", files->len,
                           spoor_dex_class_count(dex), spoor_archive_filename(rewrite->archive));
}

static bool edit_class(const char *from, const char *to, SpoorClassEditor *edit, void *data, GError **error)
{
    g_autofree char *smali = spoor_read_text(from, SPOOR_MAX_APK_ENTRY_BYTES, error);
    g_autofree char *edited = smali != NULL ? edit(smali, data) : NULL;
    g_unlink(from);
    return edited != NULL && g_file_set_contents_full(to, edited, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

bool spoor_rewrite_dex(SpoorRewrite *rewrite, int number, SpoorClassEditor *edit, void *data, GError **error)
{
    g_autoptr(SpoorDex) dex = spoor_apk_read_dex(rewrite->archive, number, error);
    if (dex == NULL || spoor_dex_class_count(dex) == 0)
        return dex != NULL;
    g_autoptr(GPtrArray) files = disassemble(rewrite, dex, error);
    if (files == NULL)
        return false;
    /* A full dex file gives half of its classes to a new one. */
    guint parts = spoor_dex_is_full(dex, ROOM_FOR_EDITS) && files->len > 1 ? 2 : 1;
    for (guint part = 0; part < parts; part++) {
        const char *folder = new_filename(rewrite, "");
        g_mkdir(folder, 0700);
        for (guint i = files->len * part / parts; i < files->len * (part + 1) / parts; i++) {
            g_autofree char *edited = g_strdup_printf("%s/%u.smali", folder, i);
            if (g_cancellable_set_error_if_cancelled(rewrite->cancel, error) ||
                !edit_class(files->pdata[i], edited, edit, data, error))
                return false;
        }
        if (!assemble(rewrite, folder, api_of(dex), part == 0 ? number : ++rewrite->dex_count, error))
            return false;
    }
    return true;
}

bool spoor_rewrite_add_class(SpoorRewrite *rewrite, const char *smali, GError **error)
{
    const char *file = new_filename(rewrite, ".smali");
    return spoor_write_file(file, smali, -1, error) &&
           assemble(rewrite, file, "21", ++rewrite->dex_count, error);
}

bool spoor_rewrite_add_text(SpoorRewrite *rewrite, const char *entry, const char *text, GError **error)
{
    const char *file = new_filename(rewrite, ".txt");
    return spoor_write_file(file, text, -1, error) && put_file(rewrite, entry, file, entry, error);
}

/* Returns whether Android will map native libraries straight from the APK. */
static bool drop_signature(zip_t *zip)
{
    g_autoptr(GRegex) signature = g_regex_new(
        "^(META-INF/([^/]*\\.(SF|RSA|DSA|EC)|MANIFEST\\.MF)|stamp-cert-sha256)$", G_REGEX_RAW, 0, NULL);
    bool maps_libraries = false;
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
        zip_stat_t status = {0};
        if (zip_stat_index(zip, i, ZIP_FL_UNCHANGED, &status) != 0)
            continue;
        maps_libraries |= g_str_has_suffix(status.name, ".so") && status.comp_method == ZIP_CM_STORE;
        if (g_regex_match(signature, status.name, 0, NULL))
            zip_delete(zip, i);
    }
    return maps_libraries;
}

const char *spoor_rewrite_finish(SpoorRewrite *rewrite, GError **error)
{
    /* The newest phones have pages of 16 KiB, for which older versions of zipalign have no option. */
    const char *alignment = drop_signature(rewrite->zip) ? "16384" : "4";
    if (zip_close(rewrite->zip) != 0) {
        fail_zip(rewrite, error);
        return NULL;
    }
    rewrite->zip = NULL;
    const char *aligned = new_filename(rewrite, ".apk"), *result = new_filename(rewrite, ".apk");
    const char *argv[] = {"zipalign", alignment, rewrite->copy, aligned, NULL};
    bool made = spoor_rewriting_tool_run(argv, aligned, rewrite->cancel, error) &&
                spoor_sign_apk(aligned, result, rewrite->cancel, error);
    return made ? result : NULL;
}
