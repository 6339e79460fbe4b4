/* Taking in paths and orders from elsewhere, without replacing any of the tester's own. */
#include "library/orders.h"
#include "library/paths.h"
#include "library/stored.h"
#include "path/order.h"

static bool add_tags(SpoorLibrary *library, const char *name, const GPtrArray *tags, GError **error)
{
    g_autoptr(SpoorPath) path = spoor_library_path(library, name, error);
    if (path == NULL)
        return false;
    bool changed = false;
    for (guint i = 0; i < tags->len; i++)
        changed |= spoor_path_add_tag(path, tags->pdata[i]);
    return !changed || spoor_library_save_path(library, path, true, error);
}

/* The name that it has here. */
static char *adopt_path(SpoorLibrary *library, const SpoorPath *path, bool *added, GError **error)
{
    /* The twin may be under another name, and this may be a copy of it that was renamed elsewhere. Missing
     * either, two libraries that are merged back and forth would breed copies. */
    g_autofree char *name = spoor_db_text(
        library,
        "SELECT name FROM paths WHERE content_hash = ?2 AND (EXISTS (SELECT 1 FROM paths WHERE name = ?1)"
        " OR rtrim(?1, '0123456789') = name || '-') ORDER BY name != ?1, name",
        WITH(TEXT(path->name), INT(spoor_db_content_hash(path))));
    *added = name == NULL;
    bool kept = false;
    if (name != NULL) {
        kept = add_tags(library, name, path->tags, error);
    } else {
        SpoorPath adopted = *path;
        adopted.name = name = spoor_library_free_name(library, path->name);
        adopted.foreign = true;
        kept = spoor_library_save_path(library, &adopted, false, error);
    }
    return kept ? g_steal_pointer(&name) : NULL;
}

void spoor_adoption_clear(SpoorAdoption *adoption)
{
    g_clear_pointer(&adoption->names, g_hash_table_unref);
}

/* What a path includes goes first, so that its new name is known. `waiting` maps names to paths. */
static bool adopt_in_order(SpoorLibrary *library, const SpoorPath *path, GHashTable *waiting,
                           SpoorAdoption *adoption, GError **error)
{
    g_hash_table_remove(waiting, path->name);
    for (guint i = 0; i < path->events->len; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        const SpoorPath *included = event->verb == SPOOR_VERB_INCLUDE
                                        ? g_hash_table_lookup(waiting, spoor_event_argument(event, 0))
                                        : NULL;
        if (included != NULL && !adopt_in_order(library, included, waiting, adoption, error))
            return false;
    }
    g_autoptr(SpoorPath) copy = spoor_path_copy(path);
    spoor_db_redirect_includes(copy, adoption->names);
    bool added = false;
    char *name = adopt_path(library, copy, &added, error);
    if (name == NULL)
        return false;
    g_hash_table_insert(adoption->names, g_strdup(path->name), name);
    adoption->paths += added;
    return true;
}

static void adopt_order(SpoorLibrary *library, const SpoorOrder *order, SpoorAdoption *adoption)
{
    g_autofree char *runs = spoor_order_rule_path(order->line);
    const char *name = runs != NULL ? g_hash_table_lookup(adoption->names, runs) : NULL;
    g_autofree char *line = spoor_order_normalise(order->line, name);
    adoption->orders += spoor_db_run(library, "INSERT OR IGNORE INTO orders VALUES (NULL, ?, ?, 1)",
                                     WITH(TEXT(order->package), TEXT(line)));
}

bool spoor_library_adopt(SpoorLibrary *library, const GPtrArray *paths, const GPtrArray *orders,
                         SpoorAdoption *adoption, GError **error)
{
    adoption->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) waiting = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < paths->len; i++)
        g_hash_table_insert(waiting, ((const SpoorPath *)paths->pdata[i])->name, paths->pdata[i]);
    spoor_library_begin(library);
    bool kept = true;
    /* One that went early as an include is found to be here already when its turn comes. */
    for (guint i = 0; i < paths->len && kept; i++)
        kept = adopt_in_order(library, paths->pdata[i], waiting, adoption, error);
    for (guint i = 0; i < orders->len && kept; i++)
        adopt_order(library, orders->pdata[i], adoption);
    return spoor_library_finish(library, kept, error);
}
