#include "exchange/import.h"

#include <string.h>

#include "base/error.h"
#include "exchange/bundle.h"
#include "exchange/droidbot_run.h"
#include "library/findings.h"
#include "library/orders.h"
#include "library/paths.h"

typedef struct {
    SpoorLibrary *library;
    const SpoorBundle *bundle;
    json_t *items;
} Import;

static json_t *add_item(const Import *import, const char *kind, const char *target, const char *package,
                        int steps, bool added)
{
    json_t *item =
        json_pack("{s:s, s:o, s:s, s:o, s:b}", "kind", kind, "target", spoor_json_text(target), "package",
                  package, "steps", spoor_json_number(steps >= 0, steps), "added", added);
    json_array_append_new(import->items, item);
    return item;
}

static bool replace_path(const Import *import, const SpoorPath *path, GError **error)
{
    g_autoptr(SpoorPath) old = spoor_library_path(import->library, path->name, NULL);
    g_autofree char *old_text = old != NULL ? spoor_path_format(old, true) : NULL;
    g_autofree char *text = spoor_path_format(path, true);
    bool differs = g_strcmp0(old_text, text) != 0;
    add_item(import, "path", path->name, path->package, spoor_path_length(path), differs);
    return !differs || spoor_library_save_path(import->library, path, true, error);
}

/* Deals with the paths whose name is settled, and leaves the others in `rest`. */
static bool place_paths(const Import *import, GPtrArray *rest, GError **error)
{
    for (guint i = 0; i < import->bundle->paths->len; i++) {
        SpoorPath *path = import->bundle->paths->pdata[i];
        g_autofree char *name = NULL;
        if (import->bundle->options->replace) {
            if (!replace_path(import, path, error))
                return false;
        } else if ((name = spoor_library_imported_path(import->library, path->import_key)) != NULL) {
            add_item(import, "path", name, path->package, spoor_path_length(path), false);
        } else {
            g_ptr_array_add(rest, path);
        }
    }
    return true;
}

static gboolean has_name(const void *info, const void *name)
{
    return strcmp(((const SpoorPathInfo *)info)->name, name) == 0;
}

static gboolean same_order(const void *a, const void *b)
{
    const SpoorOrder *first = a;
    const SpoorOrder *second = b;
    return strcmp(first->line, second->line) == 0 && strcmp(first->package, second->package) == 0;
}

/* They are read back, since a rule's line changes where its path gets another name. */
static bool list_orders(const Import *import, const GPtrArray *before, GError **error)
{
    gint64 latest = before->len > 0 ? ((const SpoorOrder *)before->pdata[before->len - 1])->id : 0;
    g_autoptr(GPtrArray) orders = spoor_library_orders(import->library, NULL, error);
    for (guint i = 0; orders != NULL && i < orders->len; i++) {
        const SpoorOrder *order = orders->pdata[i];
        bool added = order->id > latest;
        if (added || g_ptr_array_find_with_equal_func(import->bundle->orders, order, same_order, NULL))
            add_item(import, "order", order->line, order->package, -1, added);
    }
    return orders != NULL;
}

static bool store_paths_and_orders(const Import *import, GError **error)
{
    SpoorLibrary *library = import->library;
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    g_autoptr(GPtrArray) old_paths = spoor_library_paths(library, NULL, error);
    g_autoptr(GPtrArray) old_orders = old_paths != NULL ? spoor_library_orders(library, NULL, error) : NULL;
    g_auto(SpoorAdoption) adoption = {0};
    if (old_orders == NULL || !place_paths(import, rest, error) ||
        !spoor_library_adopt(library, rest, import->bundle->orders, &adoption, error))
        return false;
    for (guint i = 0; i < rest->len; i++) {
        const SpoorPath *path = rest->pdata[i];
        const char *name = g_hash_table_lookup(adoption.names, path->name);
        bool added = !g_ptr_array_find_with_equal_func(old_paths, name, has_name, NULL);
        add_item(import, "path", name, path->package, spoor_path_length(path), added);
        if (added && strcmp(name, path->name) != 0)
            g_ptr_array_add(
                import->bundle->warnings,
                g_strdup_printf(
                    "the library has another '%s', so this one is '%s'; --replace would have replaced it",
                    path->name, name));
    }
    return list_orders(import, old_orders, error);
}

static bool store_crashes(const Import *import, GError **error)
{
    json_auto_t *by_target = json_object();
    for (guint i = 0; i < import->bundle->crashes->len; i++) {
        const SpoorBundledCrash *crash = import->bundle->crashes->pdata[i];
        bool added = false;
        gint64 id = spoor_library_import_finding(import->library, crash->package, NULL, crash->failure,
                                                 crash->path, crash->key, &added, error);
        if (id == 0)
            return false;
        g_autofree char *target = g_strdup_printf("crash:%" G_GINT64_FORMAT, id);
        int steps = crash->path != NULL ? spoor_path_length(crash->path) : -1;
        json_t *item = json_object_get(by_target, target);
        if (item == NULL) {
            item = add_item(import, "crash", target, crash->package, steps, added);
            json_object_set_new(item, "title", spoor_json_text(crash->failure->title));
            json_object_set(by_target, target, item);
        }
        if (added)
            json_object_set_new(item, "added", json_true());
        const json_t *least = json_object_get(item, "steps");
        if (steps >= 0 && (json_is_null(least) || steps < json_integer_value(least)))
            json_object_set_new(item, "steps", json_integer(steps));
    }
    return true;
}

static bool store_runs(const Import *import, GError **error)
{
    for (guint i = 0; i < import->bundle->runs->len; i++) {
        bool added = false;
        gint64 id = spoor_imported_run_store(import->bundle->runs->pdata[i], import->library, &added, error);
        g_autoptr(SpoorRun) run = id != 0 ? spoor_library_run(import->library, id, error) : NULL;
        if (run == NULL)
            return false;
        g_autofree char *target = g_strdup_printf("run:%" G_GINT64_FORMAT, id);
        add_item(import, "run", target, run->package, run->steps, added);
    }
    return true;
}

static bool rename_only_path(SpoorBundle *bundle, const char *name, GError **error)
{
    if (bundle->paths->len != 1)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "--name needs exactly one path, and this import has %u",
                          bundle->paths->len);
    SpoorPath *path = bundle->paths->pdata[0];
    g_free(path->name);
    path->name = g_strdup(name);
    return spoor_path_check_name(name, error);
}

json_t *spoor_import(SpoorLibrary *library, const char *const *sources, const SpoorImportOptions *options,
                     GPtrArray *warnings, GError **error)
{
    if (options->package != NULL && !spoor_package_check_name(options->package, error))
        return NULL;
    g_autoptr(SpoorBundle) bundle = spoor_bundle_new(options, warnings);
    for (const char *const *source = sources; *source != NULL; source++)
        if (!spoor_bundle_read(bundle, *source, error))
            return NULL;
    if (options->name != NULL && !rename_only_path(bundle, options->name, error))
        return NULL;

    json_auto_t *items = json_array();
    Import import = {.library = library, .bundle = bundle, .items = items};
    spoor_library_begin(library);
    bool stored =
        store_paths_and_orders(&import, error) && store_crashes(&import, error) && store_runs(&import, error);
    spoor_library_title_change(library, "import");
    return spoor_library_finish(library, stored, error) ? json_incref(items) : NULL;
}
