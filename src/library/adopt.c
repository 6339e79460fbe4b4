/* Taking in paths and orders from elsewhere, without replacing any of the tester's own. */
#include "base/text.h"
#include "library/orders.h"
#include "library/paths.h"
#include "library/stored.h"
#include "path/order.h"

typedef struct {
    SpoorLibrary *library;
    bool keeps_removals;
    GHashTable *by_name; /* of SpoorAdopted, by the PACKAGE/NAME that each came with */
    GHashTable *begun;   /* a set of those */
} Adopter;

static bool stays_removed(const Adopter *adopter, guint64 key)
{
    return adopter->keeps_removals && spoor_db_was_removed(adopter->library, key);
}

/* The one among the newcomers that a path or a rule of `package` calls `name`, or NULL. */
static SpoorAdopted *newcomer(const Adopter *adopter, const char *package, const char *name)
{
    g_autofree char *key = g_strconcat(package, "/", name, NULL);
    return name != NULL ? g_hash_table_lookup(adopter->by_name, key) : NULL;
}

static SpoorAdopted *included_by(const Adopter *adopter, const SpoorPath *path, guint position)
{
    const SpoorEvent *event = path->events->pdata[position];
    return event->verb == SPOOR_VERB_INCLUDE
               ? newcomer(adopter, path->package, spoor_event_argument(event, 0))
               : NULL;
}

/* The name of a path here that has its steps, or NULL. One under another name counts only where a clash or a
 * rename explains that name. Without this, two libraries that are merged back and forth would breed copies.
 */
static char *find_twin(const Adopter *adopter, const SpoorPath *path)
{
    SpoorLibrary *library = adopter->library;
    const SpoorValue *values = WITH(INT(spoor_db_content_hash(path)), TEXT(path->name));
    char *name =
        spoor_db_text(library,
                      "SELECT name FROM paths WHERE content_hash = ?1"
                      " AND name IN (?2, substr(?2, 1, length(rtrim(?2, '0123456789')) - 1))"
                      " AND (name = ?2 OR name || '-' = rtrim(?2, '0123456789')) ORDER BY name != ?2",
                      values);
    if (name == NULL && (spoor_library_has_path(library, path->package, path->name) ||
                         stays_removed(adopter, spoor_db_path_key(path))))
        name = spoor_db_text(library, "SELECT min(name) FROM paths WHERE content_hash = ?", values);
    return name;
}

static bool add_tags(const Adopter *adopter, const SpoorAdopted *adopted, GError **error)
{
    const GPtrArray *tags = adopted->path->tags;
    g_autoptr(SpoorPath) twin =
        spoor_db_named_path(adopter->library, adopted->path->package, adopted->name, error);
    if (twin == NULL)
        return false;
    bool changed = false;
    for (guint i = 0; i < tags->len; i++)
        if (!stays_removed(adopter, spoor_db_tag_key(twin, tags->pdata[i])))
            changed |= spoor_path_add_tag(twin, tags->pdata[i]);
    return !changed || spoor_library_save_path(adopter->library, twin, true, error);
}

/* A copy whose includes have the names that their paths have here. */
static SpoorPath *redirected(const Adopter *adopter, const SpoorPath *path)
{
    SpoorPath *copy = spoor_path_copy(path);
    for (guint i = 0; i < path->events->len; i++) {
        const SpoorAdopted *included = included_by(adopter, path, i);
        if (included != NULL && included->name != NULL)
            spoor_db_redirect_include(copy->events->pdata[i], included->name);
    }
    return copy;
}

static bool add(const Adopter *adopter, SpoorAdopted *adopted, GError **error);

/* A path that was removed here comes back after all if a newcomer needs it. `needed` is nullable. */
static bool provide(const Adopter *adopter, SpoorAdopted *needed, GError **error)
{
    if (needed == NULL || !needed->left_out ||
        spoor_library_has_path(adopter->library, needed->path->package, needed->path->name))
        return true;
    return add(adopter, needed, error);
}

static bool add(const Adopter *adopter, SpoorAdopted *adopted, GError **error)
{
    adopted->added = true;
    adopted->left_out = false;
    for (guint i = 0; i < adopted->path->events->len; i++)
        if (!provide(adopter, included_by(adopter, adopted->path, i), error))
            return false;
    g_autoptr(SpoorPath) path = redirected(adopter, adopted->path);
    adopted->name = spoor_library_free_name(adopter->library, path->package, path->name);
    spoor_text_set(&path->name, adopted->name);
    path->foreign = true;
    return spoor_library_save_path(adopter->library, path, false, error);
}

/* What a path includes goes first, so that its new name is known. `adopted` is nullable. */
static bool adopt_path(const Adopter *adopter, SpoorAdopted *adopted, GError **error)
{
    if (adopted == NULL || !g_hash_table_add(adopter->begun, adopted))
        return true;
    for (guint i = 0; i < adopted->path->events->len; i++)
        if (!adopt_path(adopter, included_by(adopter, adopted->path, i), error))
            return false;
    g_autoptr(SpoorPath) path = redirected(adopter, adopted->path);
    adopted->name = find_twin(adopter, path);
    if (adopted->name != NULL)
        return add_tags(adopter, adopted, error);
    adopted->left_out = stays_removed(adopter, spoor_db_path_key(path));
    return adopted->left_out || add(adopter, adopted, error);
}

static bool adopt_order(const Adopter *adopter, const SpoorOrder *order, SpoorAdoption *adoption,
                        GError **error)
{
    g_autofree char *runs = spoor_order_rule_path(order->line);
    SpoorAdopted *needed = newcomer(adopter, order->package, runs);
    g_autofree char *line = spoor_order_normalise(order->line, needed != NULL ? needed->name : NULL);
    const SpoorValue *values = WITH(TEXT(order->package), TEXT(line));
    if (spoor_db_int(adopter->library, "SELECT true FROM orders WHERE package = ? AND line = ?", values))
        return true;
    if (stays_removed(adopter, spoor_db_order_key(order->package, line))) {
        adoption->left_out++;
        return true;
    }
    adoption->orders +=
        spoor_db_run(adopter->library, "INSERT INTO orders VALUES (NULL, ?, ?, true)", values);
    return provide(adopter, needed, error);
}

void spoor_adoption_clear(SpoorAdoption *adoption)
{
    for (guint i = 0; i < adoption->count; i++)
        g_free(adoption->each[i].name);
    g_free(adoption->each);
}

bool spoor_library_adopt(SpoorLibrary *library, const GPtrArray *paths, const GPtrArray *orders,
                         bool keeps_removals, SpoorAdoption *adoption, GError **error)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) begun = g_hash_table_new(NULL, NULL);
    Adopter adopter = {
        .library = library, .keeps_removals = keeps_removals, .by_name = by_name, .begun = begun};
    *adoption = (SpoorAdoption){.each = g_new0(SpoorAdopted, paths->len), .count = paths->len};
    for (guint i = 0; i < paths->len; i++) {
        const SpoorPath *path = adoption->each[i].path = paths->pdata[i];
        g_hash_table_insert(by_name, g_strconcat(path->package, "/", path->name, NULL), &adoption->each[i]);
    }
    spoor_library_begin(library);
    bool kept = true;
    for (guint i = 0; i < paths->len && kept; i++)
        kept = adopt_path(&adopter, &adoption->each[i], error);
    for (guint i = 0; i < orders->len && kept; i++)
        kept = adopt_order(&adopter, orders->pdata[i], adoption, error);
    for (guint i = 0; i < paths->len; i++) {
        adoption->paths += adoption->each[i].added;
        adoption->left_out += adoption->each[i].left_out;
    }
    return spoor_library_finish(library, kept, error);
}
