/* Saving, renaming and removing named paths, so that no include or rule is left pointing at nothing. */
#include "library/paths.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "library/orders.h"
#include "library/stored.h"
#include "path/order.h"

const char *spoor_path_bare_name(const char *name)
{
    const char *slash = strchr(name, '/');
    return slash != NULL ? slash + 1 : name;
}

gint64 spoor_db_own_path(SpoorLibrary *library, const char *package, const char *name)
{
    return spoor_db_int(library, "SELECT id FROM paths WHERE name = ? AND package = ?",
                        WITH(TEXT(name), TEXT(package)));
}

gint64 spoor_db_find_path(SpoorLibrary *library, const char *package, const char *name)
{
    const char *bare = spoor_path_bare_name(name);
    if (bare != name) {
        g_autofree char *named = g_strndup(name, bare - name - 1);
        return spoor_db_own_path(library, named, bare);
    }
    gint64 id = spoor_db_own_path(library, package, name);
    if (id != 0)
        return id;
    return spoor_db_int(library, "SELECT iif(count(*) = 1, id, NULL) FROM paths WHERE name = ?",
                        WITH(TEXT(name)));
}

static SpoorPath *read_path(SpoorLibrary *library, gint64 id)
{
    g_auto(SpoorRows) rows = spoor_db_query(
        library, "SELECT text, is_foreign, import_key, name FROM paths WHERE id = ?", WITH(INT(id)));
    SpoorPath *path = spoor_rows_next(&rows) ? spoor_rows_path(&rows) : NULL;
    if (path != NULL)
        spoor_text_take(&path->name, spoor_rows_copy(&rows));
    return path;
}

static bool no_such_path(SpoorLibrary *library, const char *name, GError **error)
{
    g_autofree char *choices = spoor_db_text(
        library, "SELECT group_concat(package || '/' || name, ' or ') FROM paths WHERE name = ?",
        WITH(TEXT(name)));
    if (choices != NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "several apps have a path '%s'; write %s", name, choices);
    return spoor_fail(error, SPOOR_ERROR_INPUT, "there is no path '%s'; `spoor paths` lists them", name);
}

SpoorPath *spoor_db_named_path(SpoorLibrary *library, const char *package, const char *name, GError **error)
{
    SpoorPath *path = read_path(library, spoor_db_find_path(library, package, name));
    if (path == NULL)
        no_such_path(library, name, error);
    spoor_db_check(library, error);
    return path;
}

SpoorPath *spoor_library_path(SpoorLibrary *library, const char *name, GError **error)
{
    return spoor_db_named_path(library, library->app, name, error);
}

bool spoor_library_knows_name(SpoorLibrary *library, const char *name)
{
    return spoor_db_int(library,
                        "SELECT true FROM paths WHERE name = ?1 AND ?2 IN (name, package || '/' || name)",
                        WITH(TEXT(spoor_path_bare_name(name)), TEXT(name)));
}

bool spoor_library_has_path(SpoorLibrary *library, const char *package, const char *name)
{
    bool found = spoor_db_own_path(library, package, name) != 0;
    return spoor_db_check(library, NULL) && found;
}

char *spoor_library_imported_path(SpoorLibrary *library, const char *package, const char *import_key)
{
    char *name = spoor_db_text(library, "SELECT min(name) FROM paths WHERE import_key = ? AND package = ?",
                               WITH(TEXT(import_key), TEXT(package)));
    spoor_db_check(library, NULL);
    return name;
}

char *spoor_library_free_name(SpoorLibrary *library, const char *package, const char *wanted)
{
    char *name = g_strdup(wanted);
    for (int suffix = 2; spoor_library_has_path(library, package, name); suffix++)
        spoor_text_take(&name, g_strdup_printf("%s-%d", wanted, suffix));
    return name;
}

/* Whether the path `name`, as one of `package` includes it, is `goal` or comes to include it. If so, `chain`
 * gets the way. */
static bool leads_to(SpoorLibrary *library, const char *package, const char *name, gint64 goal,
                     GHashTable *seen, GString *chain)
{
    gint64 id = spoor_db_find_path(library, package, name);
    bool found = id == goal;
    if (!found && g_hash_table_add(seen, GINT_TO_POINTER(id))) {
        g_auto(SpoorRows) rows = spoor_db_query(
            library, "SELECT package, included FROM includes JOIN paths ON id = path WHERE id = ?",
            WITH(INT(id)));
        while (!found && spoor_rows_next(&rows)) {
            const char *its_package = spoor_rows_peek(&rows);
            found = leads_to(library, its_package, spoor_rows_peek(&rows), goal, seen, chain);
        }
    }
    if (found) {
        g_string_prepend(chain, name);
        g_string_prepend(chain, " -> ");
    }
    return found;
}

static bool check_includes(SpoorLibrary *library, const SpoorPath *path, gint64 id, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) chain = g_string_new(NULL);
    for (guint i = 0; i < path->events->len; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        if (event->verb == SPOOR_VERB_INCLUDE &&
            leads_to(library, path->package, spoor_event_argument(event, 0), id, seen, chain))
            return spoor_fail(error, SPOOR_ERROR_INPUT, "the path '%s' would include itself: %s%s",
                              path->name, path->name, chain->str);
    }
    return true;
}

static bool check_free(SpoorLibrary *library, const char *package, const char *name, GError **error)
{
    return !spoor_library_has_path(library, package, name) ||
           spoor_fail(error, SPOOR_ERROR_INPUT,
                      "there is a path '%s' already; choose another name, or rename or remove that one",
                      name);
}

/* `old` gives way to `path`, or to nothing if that is NULL. */
static void note_removed_parts(SpoorLibrary *library, const SpoorPath *old, const SpoorPath *path)
{
    if (path == NULL || spoor_db_content_hash(old) != spoor_db_content_hash(path))
        spoor_db_note_removal(library, spoor_db_path_key(old));
    for (guint i = 0; path != NULL && i < old->tags->len; i++)
        if (spoor_path_find_tag(path, old->tags->pdata[i]) < 0)
            spoor_db_note_removal(library, spoor_db_tag_key(old, old->tags->pdata[i]));
}

/* If it fails, the transaction must not be kept. */
static bool save(SpoorLibrary *library, const SpoorPath *path, bool replace, GError **error)
{
    if (!spoor_path_check_name(path->name != NULL ? path->name : "", error))
        return false;
    if (!replace && !check_free(library, path->package, path->name, error))
        return false;
    if (path->events->len > SPOOR_MAX_PATH_STEPS)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "the path '%s' would have more than %d steps; split it",
                          path->name, SPOOR_MAX_PATH_STEPS);
    g_autoptr(SpoorPath) old = read_path(library, spoor_db_own_path(library, path->package, path->name));
    if (old != NULL)
        note_removed_parts(library, old, path);
    spoor_db_remember_path(library, path->package, path->name);
    return check_includes(library, path, spoor_db_put_path(library, path), error);
}

bool spoor_library_save_path(SpoorLibrary *library, const SpoorPath *path, bool replace, GError **error)
{
    const SpoorLibraryGate *gate = &library->gate;
    bool is_gated = replace && gate->check_replacing != NULL &&
                    spoor_library_has_path(library, path->package, path->name);
    g_autoptr(SpoorPath) gated =
        is_gated ? spoor_db_named_path(library, path->package, path->name, error) : NULL;
    if (is_gated && (gated == NULL || !gate->check_replacing(gated, gate->data, error)))
        return false;
    spoor_library_begin(library);
    return spoor_library_finish(library, save(library, path, replace, error), error);
}

bool spoor_library_trust_path(SpoorLibrary *library, const char *name, GError **error)
{
    gint64 id = spoor_db_find_path(library, library->app, name);
    spoor_db_run(library, "UPDATE paths SET is_foreign = false WHERE id = ?", WITH(INT(id)));
    return spoor_db_check(library, error) && (id != 0 || no_such_path(library, name, error));
}

/* Of SpoorPath: up to `limit` (-1 is any number) of those that include `path`. */
static GPtrArray *includers_of(SpoorLibrary *library, const SpoorPath *path, int limit)
{
    GPtrArray *includers = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_path_free);
    gint64 id = spoor_db_own_path(library, path->package, path->name);
    g_auto(SpoorRows) rows =
        spoor_db_query(library,
                       "SELECT id, package, included FROM includes JOIN paths ON id = path"
                       " WHERE included IN (?1, ?2 || '/' || ?1)",
                       WITH(TEXT(path->name), TEXT(path->package)));
    while ((int)includers->len != limit && spoor_rows_next(&rows)) {
        gint64 includer_id = spoor_rows_int(&rows);
        const char *package = spoor_rows_peek(&rows);
        if (spoor_db_find_path(library, package, spoor_rows_peek(&rows)) != id)
            continue;
        SpoorPath *includer = read_path(library, includer_id);
        if (includer != NULL)
            g_ptr_array_add(includers, includer);
    }
    return includers;
}

/* Of SpoorOrder: the stored rules that run `path`. */
static GPtrArray *rules_running(SpoorLibrary *library, const SpoorPath *path)
{
    GPtrArray *rules = spoor_db_rules(library);
    gint64 id = spoor_db_own_path(library, path->package, path->name);
    for (guint i = rules->len; i-- > 0;) {
        const SpoorOrder *rule = rules->pdata[i];
        g_autofree char *name = spoor_order_rule_path(rule->line);
        if (name == NULL || spoor_db_find_path(library, rule->package, name) != id)
            g_ptr_array_remove_index(rules, i);
    }
    return rules;
}

bool spoor_library_needs_path(SpoorLibrary *library, const char *package, const char *name)
{
    const SpoorPath path = {.package = (char *)package, .name = (char *)name};
    g_autoptr(GPtrArray) includers = includers_of(library, &path, 1), rules = rules_running(library, &path);
    return includers->len + rules->len > 0;
}

static bool remove_path(SpoorLibrary *library, const SpoorPath *path, GError **error)
{
    enum {
        NAMES_SHOWN = 10
    };
    g_autoptr(GPtrArray) includers = includers_of(library, path, NAMES_SHOWN);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < includers->len; i++)
        g_string_append_printf(names, "%s'%s'", i > 0 ? ", " : "",
                               ((const SpoorPath *)includers->pdata[i])->name);
    if (includers->len > 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "the path '%s' is included by %s; delete that step or that path first", path->name,
                          names->str);
    g_autoptr(GPtrArray) rules = rules_running(library, path);
    if (rules->len > 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "the path '%s' is run by `%s`; remove that rule first (see `path orders`)",
                          path->name, ((const SpoorOrder *)rules->pdata[0])->line);
    note_removed_parts(library, path, NULL);
    spoor_db_remember_path(library, path->package, path->name);
    spoor_db_run(library, "DELETE FROM paths WHERE name = ? AND package = ?",
                 WITH(TEXT(path->name), TEXT(path->package)));
    return true;
}

bool spoor_library_remove_path(SpoorLibrary *library, const char *name, GError **error)
{
    spoor_library_begin(library);
    g_autoptr(SpoorPath) path = spoor_library_path(library, name, error);
    return spoor_library_finish(library, path != NULL && remove_path(library, path, error), error);
}

void spoor_db_redirect_include(SpoorEvent *include, const char *name)
{
    SpoorArgument *argument = &g_array_index(include->arguments, SpoorArgument, 0);
    spoor_text_set(&argument->text, name);
}

/* What a path or a rule of `package` calls `path`. Caller frees. */
static char *name_in(const char *package, const SpoorPath *path)
{
    return strcmp(package, path->package) == 0 ? g_strdup(path->name)
                                               : g_strconcat(path->package, "/", path->name, NULL);
}

static bool rename_path(SpoorLibrary *library, SpoorPath *path, const char *new_name, GError **error)
{
    if (!check_free(library, path->package, new_name, error))
        return false;
    gint64 id = spoor_db_own_path(library, path->package, path->name);
    g_autoptr(GPtrArray) includers = includers_of(library, path, -1);
    g_autoptr(GPtrArray) rules = rules_running(library, path);
    note_removed_parts(library, path, NULL);
    spoor_db_remember_path(library, path->package, path->name);
    spoor_db_remember_path(library, path->package, new_name);
    spoor_text_set(&path->name, new_name);

    /* The row keeps its old name until then, so that their includes still lead to it. */
    for (guint i = 0; i < includers->len; i++) {
        SpoorPath *includer = includers->pdata[i];
        g_autofree char *name = name_in(includer->package, path);
        for (guint j = 0; j < includer->events->len; j++) {
            SpoorEvent *event = includer->events->pdata[j];
            if (event->verb == SPOOR_VERB_INCLUDE &&
                spoor_db_find_path(library, includer->package, spoor_event_argument(event, 0)) == id)
                spoor_db_redirect_include(event, name);
        }
        /* It does what it did before, so its health stands. */
        spoor_db_run(
            library, "UPDATE paths SET content_hash = ? WHERE name = ? AND package = ?",
            WITH(INT(spoor_db_content_hash(includer)), TEXT(includer->name), TEXT(includer->package)));
        if (!save(library, includer, true, error))
            return false;
    }
    for (guint i = 0; i < rules->len; i++) {
        const SpoorOrder *rule = rules->pdata[i];
        g_autofree char *name = name_in(rule->package, path);
        g_autofree char *line = spoor_order_normalise(rule->line, name);
        spoor_db_remember_order(library, rule->id);
        spoor_db_run(library, "UPDATE OR REPLACE orders SET line = ? WHERE id = ?",
                     WITH(TEXT(line), INT(rule->id)));
    }
    spoor_db_run(library,
                 "UPDATE replays SET target = ? WHERE (target, package) = (SELECT name, package"
                 " FROM paths WHERE id = ?)",
                 WITH(TEXT(new_name), INT(id)));
    spoor_db_run(library, "UPDATE paths SET name = ? WHERE id = ?", WITH(TEXT(new_name), INT(id)));
    return save(library, path, true, error);
}

bool spoor_library_rename_path(SpoorLibrary *library, const char *name, const char *new_name, GError **error)
{
    spoor_library_begin(library);
    g_autoptr(SpoorPath) path = spoor_library_path(library, name, error);
    return spoor_library_finish(library, path != NULL && rename_path(library, path, new_name, error), error);
}
