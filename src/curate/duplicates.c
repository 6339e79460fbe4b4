/* `path duplicates`: finds paths that repeat another, or its beginning. */
#include "base/hash.h"
#include "curate/commands.h"
#include "path/event_text.h"

/* A hash for each beginning of the path: its first step, its first two, and so on. */
static GArray *hash_beginnings(const SpoorPath *path)
{
    GArray *hashes = g_array_new(false, false, sizeof(guint64));
    guint64 hash = spoor_hash_text(SPOOR_HASH_SEED, path->package);
    for (guint i = 0; i < path->events->len; i++) {
        g_autofree char *line = spoor_event_format(path->events->pdata[i]);
        hash = spoor_hash_text(hash, line);
        g_array_append_val(hashes, hash);
    }
    return hashes;
}

static const char *name_at(const GPtrArray *infos, guint position)
{
    return ((const SpoorPathInfo *)infos->pdata[position])->target;
}

static void list_duplicates(GString *out, const GPtrArray *infos, const GPtrArray *beginnings)
{
    g_autoptr(GHashTable) wholes = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < infos->len; i++) {
        const GArray *hashes = beginnings->pdata[i];
        guint64 *whole = hashes->len > 0 ? &g_array_index(hashes, guint64, hashes->len - 1) : NULL;
        const char *twin = whole != NULL ? g_hash_table_lookup(wholes, whole) : NULL;
        if (twin != NULL)
            g_string_append_printf(out, "'%s' has the same steps as '%s'\n", name_at(infos, i), twin);
        else if (whole != NULL)
            g_hash_table_insert(wholes, whole, (char *)name_at(infos, i));
    }
    for (guint i = 0; i < infos->len; i++) {
        const GArray *hashes = beginnings->pdata[i];
        for (guint length = 1; length < hashes->len; length++) {
            const char *part = g_hash_table_lookup(wholes, &g_array_index(hashes, guint64, length - 1));
            if (part != NULL)
                g_string_append_printf(out, "'%s' repeats all of '%s' as its steps 1-%u\n", name_at(infos, i),
                                       part, length);
        }
    }
}

bool spoor_curate_duplicates(SpoorCuration *curation, GError **error)
{
    g_autoptr(GPtrArray) infos = spoor_library_paths(curation->library, NULL, error);
    if (infos == NULL)
        return false;
    g_autoptr(GPtrArray) beginnings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < infos->len; i++) {
        g_autoptr(SpoorPath) path = spoor_library_path(curation->library, name_at(infos, i), error);
        if (path == NULL)
            return false;
        g_ptr_array_add(beginnings, hash_beginnings(path));
    }
    list_duplicates(curation->out, infos, beginnings);
    if (curation->out->len == 0)
        g_string_append(curation->out, "No path repeats another\n");
    return true;
}
