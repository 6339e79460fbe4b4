#include "instrument/instrument.h"

#include "android/apk/apk.h"
#include "base/error.h"
#include "base/file.h"
#include "instrument/handlers.h"
#include "instrument/rewrite.h"
#include "instrument/runtime.h"

static char *edit(const char *smali, void *prober)
{
    return spoor_probe_class(prober, smali);
}

static bool probe_archive(SpoorArchive *archive, SpoorProber *prober, GPtrArray *rewrites,
                          GCancellable *cancel, GError **error)
{
    SpoorRewrite *rewrite = spoor_rewrite_begin(archive, cancel, error);
    if (rewrite == NULL)
        return false;
    g_ptr_array_add(rewrites, rewrite);
    for (int number = 1, count = spoor_archive_dex_count(archive); number <= count; number++) {
        g_message("rewriting dex file %d of %d in %s", number, count, spoor_archive_filename(archive));
        if (!spoor_rewrite_dex(rewrite, number, edit, prober, error))
            return false;
    }
    return true;
}

static bool add_runtime(SpoorRewrite *base, const SpoorProber *prober, GError **error)
{
    if (prober->counts.methods == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s has no Java or Kotlin code of its own to instrument",
                          prober->package);
    g_autofree char *runtime = spoor_runtime_smali(prober->counts.methods + prober->counts.lines);
    return spoor_rewrite_add_class(base, runtime, error) &&
           spoor_rewrite_add_text(base, SPOOR_PROBES_ENTRY, prober->list->str, error);
}

static bool write_all(const GPtrArray *rewrites, const char *const *outputs, GError **error)
{
    g_autofree const char **finished = g_new0(const char *, rewrites->len);
    for (guint i = 0; i < rewrites->len; i++)
        if ((finished[i] = spoor_rewrite_finish(rewrites->pdata[i], error)) == NULL)
            return false;
    for (guint i = 0; i < rewrites->len; i++)
        if (!spoor_copy_file(finished[i], outputs[i], error))
            return false;
    return true;
}

bool spoor_instrument(const SpoorApkContents *contents, const char *const *outputs, SpoorProbeCounts *counts,
                      GCancellable *cancel, GError **error)
{
    const SpoorArchive *base = contents->archives->pdata[0];
    if (spoor_archive_has(base, SPOOR_PROBES_ENTRY))
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "%s is instrumented already; name the APK that it was made from",
                          spoor_archive_filename(base));
    g_autoptr(GHashTable) handlers = spoor_handler_names(contents);
    g_autoptr(GString) list = g_string_new(NULL);
    g_autofree char *unit = spoor_kotlin_unit_type(contents);
    SpoorProber prober = {
        .package = contents->manifest.package, .handlers = handlers, .unit = unit, .list = list};
    g_autoptr(GPtrArray) rewrites = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_rewrite_free);
    for (guint i = 0; i < contents->archives->len; i++)
        if (!probe_archive(contents->archives->pdata[i], &prober, rewrites, cancel, error))
            return false;
    *counts = prober.counts;
    return add_runtime(rewrites->pdata[0], &prober, error) && write_all(rewrites, outputs, error);
}
