/* Saving, renaming and removing named paths, so that no include or rule is left pointing at nothing. */
#include "library/paths.h"

#include "base/limits.h"
#include "library/orders.h"
#include "library/stored.h"
#include "path/order.h"

bool spoor_library_has_path(SpoorLibrary *library, const char *name)
{
    gint64 found = spoor_db_int(library, "SELECT 1 FROM paths WHERE name = ?", WITH(TEXT(name)));
    return spoor_db_check(library, NULL) && found != 0;
}

char *spoor_library_imported_path(SpoorLibrary *library, const char *import_key)
{
    char *name =
        spoor_db_text(library, "SELECT min(name) FROM paths WHERE import_key = ?", WITH(TEXT(import_key)));
    spoor_db_check(library, NULL);
    return name;
}

char *spoor_library_free_name(SpoorLibrary *library, const char *wanted)
{
    char *name = g_strdup(wanted);
    for (int suffix = 2; spoor_library_has_path(library, name); suffix++) {
        g_free(name);
        name = g_strdup_printf("%s-%d", wanted, suffix);
    }
    return name;
}

static bool no_such_path(const char *name, GError **error)
{
    return spoor_fail(error, SPOOR_ERROR_INPUT, "there is no path '%s'; `spoor paths` lists them", name);
}

SpoorPath *spoor_library_path(SpoorLibrary *library, const char *name, GError **error)
{
    g_auto(SpoorRows) rows = spoor_db_query(
        library, "SELECT text, is_foreign, import_key FROM paths WHERE name = ?", WITH(TEXT(name)));
    SpoorPath *path = spoor_rows_next(&rows) ? spoor_rows_path(&rows) : NULL;
    if (spoor_db_check(library, error) && path == NULL)
        no_such_path(name, error);
    if (path != NULL) {
        g_free(path->name);
        path->name = g_strdup(name);
    }
    return path;
}

/* Whether `name` is `goal` or comes to include it. If so, `chain` gets the way. */
static bool leads_to(SpoorLibrary *library, const char *name, const char *goal, GHashTable *seen,
                     GString *chain)
{
    bool found = g_strcmp0(name, goal) == 0;
    if (!found && g_hash_table_add(seen, g_strdup(name))) {
        g_autofree char *list =
            spoor_db_text(library, "SELECT includes FROM paths WHERE name = ?", WITH(TEXT(name)));
        g_auto(GStrv) includes = g_strsplit(list != NULL ? list : "", "\n", -1);
        for (char **include = includes; *include != NULL && !found; include++)
            found = leads_to(library, *include, goal, seen, chain);
    }
    if (found) {
        g_string_prepend(chain, name);
        g_string_prepend(chain, " -> ");
    }
    return found;
}

static bool check_includes(SpoorLibrary *library, const SpoorPath *path, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) chain = g_string_new(NULL);
    for (guint i = 0; i < path->events->len; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        if (event->verb == SPOOR_VERB_INCLUDE &&
            leads_to(library, spoor_event_argument(event, 0), path->name, seen, chain))
            return spoor_fail(error, SPOOR_ERROR_INPUT, "the path '%s' would include itself: %s%s",
                              path->name, path->name, chain->str);
    }
    return true;
}

static bool check_free(SpoorLibrary *library, const char *name, GError **error)
{
    return !spoor_library_has_path(library, name) ||
           spoor_fail(error, SPOOR_ERROR_INPUT,
                      "there is a path '%s' already; choose another name, or rename or remove that one",
                      name);
}

static bool save(SpoorLibrary *library, const SpoorPath *path, bool replace, GError **error)
{
    if (!spoor_path_check_name(path->name != NULL ? path->name : "", error) ||
        (!replace && !check_free(library, path->name, error)) || !check_includes(library, path, error))
        return false;
    if (path->events->len > SPOOR_MAX_PATH_STEPS)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "the path '%s' would have more than %d steps; split it",
                          path->name, SPOOR_MAX_PATH_STEPS);
    spoor_db_remember_path(library, path->name);
    spoor_db_put_path(library, path);
    return true;
}

bool spoor_library_save_path(SpoorLibrary *library, const SpoorPath *path, bool replace, GError **error)
{
    spoor_library_begin(library);
    return spoor_library_finish(library, save(library, path, replace, error), error);
}

bool spoor_library_trust_path(SpoorLibrary *library, const char *name, GError **error)
{
    int changed = spoor_db_run(library, "UPDATE paths SET is_foreign = 0 WHERE name = ?", WITH(TEXT(name)));
    return spoor_db_check(library, error) && (changed > 0 || no_such_path(name, error));
}

/* The names of the paths that include `name`. */
static GPtrArray *includers_of(SpoorLibrary *library, const char *name)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_auto(SpoorRows) rows = spoor_db_query(
        library,
        "SELECT name FROM paths WHERE instr(char(10) || includes, char(10) || ? || char(10)) ORDER BY name",
        WITH(TEXT(name)));
    while (spoor_rows_next(&rows))
        g_ptr_array_add(names, spoor_rows_copy(&rows));
    return names;
}

/* Of the stored rules that run `name`, the first; NULL if there is none. */
static SpoorOrder *rule_running(SpoorLibrary *library, const char *name)
{
    g_autoptr(GPtrArray) orders = spoor_library_orders(library, NULL, NULL);
    for (guint i = 0; orders != NULL && i < orders->len; i++) {
        g_autofree char *runs = spoor_order_rule_path(((const SpoorOrder *)orders->pdata[i])->line);
        if (g_strcmp0(runs, name) == 0)
            return g_ptr_array_steal_index(orders, i);
    }
    return NULL;
}

static bool remove_path(SpoorLibrary *library, const char *name, GError **error)
{
    if (!spoor_library_has_path(library, name))
        return no_such_path(name, error);
    g_autoptr(GPtrArray) includers = includers_of(library, name);
    if (includers->len > 0) {
        g_ptr_array_add(includers, NULL);
        g_autofree char *names = g_strjoinv("', '", (char **)includers->pdata);
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "the path '%s' is included by '%s'; delete that step or that path first", name,
                          names);
    }
    g_autoptr(SpoorOrder) rule = rule_running(library, name);
    if (rule != NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "the path '%s' is run by `%s`; remove that rule first (see `path orders`)", name,
                          rule->line);
    spoor_db_remember_path(library, name);
    spoor_db_run(library, "DELETE FROM paths WHERE name = ?", WITH(TEXT(name)));
    return true;
}

bool spoor_library_remove_path(SpoorLibrary *library, const char *name, GError **error)
{
    spoor_library_begin(library);
    return spoor_library_finish(library, remove_path(library, name, error), error);
}

void spoor_db_redirect_includes(SpoorPath *path, GHashTable *new_names)
{
    for (guint i = 0; i < path->events->len; i++) {
        SpoorEvent *event = path->events->pdata[i];
        if (event->verb != SPOOR_VERB_INCLUDE)
            continue;
        SpoorArgument *argument = &g_array_index(event->arguments, SpoorArgument, 0);
        const char *name = g_hash_table_lookup(new_names, argument->text);
        if (name != NULL) {
            g_free(argument->text);
            argument->text = g_strdup(name);
        }
    }
}

/* Saves a path that does what it did before, so its health stands. */
static bool save_alike(SpoorLibrary *library, const SpoorPath *path, GError **error)
{
    spoor_db_run(library, "UPDATE paths SET content_hash = ? WHERE name = ?",
                 WITH(INT(spoor_db_content_hash(path)), TEXT(path->name)));
    return save(library, path, true, error);
}

static bool redirect_users(SpoorLibrary *library, const char *name, const char *new_name, GError **error)
{
    g_autoptr(GHashTable) new_names = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(new_names, (char *)name, (char *)new_name);
    g_autoptr(GPtrArray) includers = includers_of(library, name);
    for (guint i = 0; i < includers->len; i++) {
        g_autoptr(SpoorPath) includer = spoor_library_path(library, includers->pdata[i], error);
        if (includer == NULL)
            return false;
        spoor_db_redirect_includes(includer, new_names);
        if (!save_alike(library, includer, error))
            return false;
    }
    g_autoptr(GPtrArray) orders = spoor_library_orders(library, NULL, error);
    for (guint i = 0; orders != NULL && i < orders->len; i++) {
        const SpoorOrder *rule = orders->pdata[i];
        g_autofree char *runs = spoor_order_rule_path(rule->line);
        if (g_strcmp0(runs, name) != 0)
            continue;
        g_autofree char *line = spoor_order_normalise(rule->line, new_name);
        spoor_db_remember_order(library, rule->id);
        spoor_db_run(library, "UPDATE OR REPLACE orders SET line = ? WHERE id = ?",
                     WITH(TEXT(line), INT(rule->id)));
    }
    return orders != NULL;
}

static bool rename_path(SpoorLibrary *library, const char *name, const char *new_name, GError **error)
{
    g_autoptr(SpoorPath) path = spoor_library_path(library, name, error);
    if (path == NULL || !check_free(library, new_name, error))
        return false;
    spoor_db_remember_path(library, name);
    spoor_db_remember_path(library, new_name);
    spoor_db_run(library, "UPDATE paths SET name = ? WHERE name = ?", WITH(TEXT(new_name), TEXT(name)));
    g_free(path->name);
    path->name = g_strdup(new_name);
    return save(library, path, true, error) && redirect_users(library, name, new_name, error);
}

bool spoor_library_rename_path(SpoorLibrary *library, const char *name, const char *new_name, GError **error)
{
    spoor_library_begin(library);
    return spoor_library_finish(library, rename_path(library, name, new_name, error), error);
}
