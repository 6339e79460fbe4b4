#include "android/apk/apk.h"

#include "android/apk/edges.h"
#include "base/text.h"
#include "screen/activity.h"
#include "screen/app_strings.h"

#define STORED_TYPE "(ssasasasa(ssas)" SPOOR_APP_STRINGS_TYPE "s)"

enum {
    ORIGINS_SHOWN = 3
};

static void edge_clear(void *edge)
{
    g_free(((SpoorApkEdge *)edge)->widgets);
}

void spoor_apk_free(SpoorApk *apk)
{
    g_free(apk->activities);
    g_free(apk->launchers);
    g_free(apk->links);
    g_array_unref(apk->edges);
    g_variant_unref(apk->strings);
    g_variant_unref(apk->stored);
    g_free(apk);
}

SpoorApk *spoor_apk_load(GBytes *stored)
{
    g_autoptr(SpoorApk) apk = g_new0(SpoorApk, 1);
    apk->stored = g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(STORED_TYPE), stored, FALSE));
    /* A value that is known to be sound is not checked again at each use. */
    bool is_sound = g_variant_is_normal_form(apk->stored);
    const char *release = NULL;
    g_autoptr(GVariantIter) edges = NULL;
    g_variant_get(apk->stored, "(&s&s^a&s^a&s^a&sa(ssas)@*&s)", &release, &apk->package, &apk->activities,
                  &apk->launchers, &apk->links, &edges, &apk->strings, &apk->probes);
    apk->edges = g_array_new(FALSE, FALSE, sizeof(SpoorApkEdge));
    g_array_set_clear_func(apk->edges, edge_clear);
    for (SpoorApkEdge edge; g_variant_iter_next(edges, "(&s&s^a&s)", &edge.from, &edge.to, &edge.widgets);)
        g_array_append_val(apk->edges, edge);
    return is_sound && g_str_equal(release, PACKAGE_VERSION) ? g_steal_pointer(&apk) : NULL;
}

static GVariant *collect_strings(const SpoorResources *resources)
{
    SpoorAppStringsBuilder *builder = spoor_app_strings_builder_new();
    const GPtrArray *all = spoor_resources_all(resources);
    for (guint i = 0; i < all->len; i++) {
        const SpoorResource *resource = all->pdata[i];
        bool is_text = g_str_equal(resource->type, "string") || g_str_equal(resource->type, "array");
        if (is_text && resource->value.text != NULL)
            spoor_app_strings_builder_add(builder, resource->name, resource->value.text, resource->texts);
    }
    return spoor_app_strings_builder_end(builder);
}

static char *read_probes(SpoorArchive *base, GError **error)
{
    if (!spoor_archive_has(base, SPOOR_PROBES_ENTRY))
        return g_strdup("");
    g_autoptr(GBytes) bytes = spoor_archive_read(base, SPOOR_PROBES_ENTRY, error);
    return bytes != NULL ? spoor_text_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL)
                         : NULL;
}

static GVariant *list_of(const GPtrArray *strings)
{
    return g_variant_new_strv((const char *const *)strings->pdata, strings->len);
}

SpoorApk *spoor_apk_read(const char *const *filenames, GError **error)
{
    g_autoptr(SpoorApkContents) contents = spoor_apk_contents_open(filenames, error);
    g_autofree char *probes = contents != NULL ? read_probes(contents->archives->pdata[0], error) : NULL;
    GVariant *edges = probes != NULL ? spoor_apk_find_edges(contents, error) : NULL;
    if (edges == NULL)
        return NULL;
    const SpoorManifest *manifest = &contents->manifest;
    g_autoptr(GVariant) stored = g_variant_ref_sink(
        g_variant_new("(ss@as@as@as@*@*s)", PACKAGE_VERSION, manifest->package, list_of(manifest->activities),
                      list_of(manifest->launchers), list_of(manifest->links), edges,
                      collect_strings(contents->resources), probes));
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(stored);
    return spoor_apk_load(bytes);
}

char *spoor_apk_opens_from(const SpoorApk *apk, const char *activity)
{
    GString *text = g_string_new(NULL);
    int count = 0;
    for (guint i = 0; i < apk->edges->len; i++) {
        const SpoorApkEdge *edge = &g_array_index(apk->edges, SpoorApkEdge, i);
        if (!g_str_equal(edge->to, activity) || ++count > ORIGINS_SHOWN)
            continue;
        g_string_append_printf(text, "%s%s", count > 1 ? ", " : "", spoor_activity_short(edge->from));
        if (edge->widgets[0] != NULL)
            g_string_append_printf(text, " (%s)", edge->widgets[0]);
    }
    if (count > ORIGINS_SHOWN)
        g_string_append_printf(text, " and %d more", count - ORIGINS_SHOWN);
    return g_string_free(text, count == 0);
}
