/* A change keeps the rows that it replaced. Undoing puts them back, latest change first. */
#include "base/text.h"
#include "library/orders.h"
#include "library/paths.h"
#include "library/stored.h"
#include "path/order.h"

enum {
    CHANGES_KEPT = 100
};

static gint64 open_change(SpoorLibrary *library, const char *name)
{
    if (library->change != 0)
        return library->change;
    library->change =
        spoor_db_insert(library, "INSERT INTO changes (title) VALUES ('save ' || ?)", WITH(TEXT(name)));
    spoor_db_run(library, "DELETE FROM changes WHERE id <= ?", WITH(INT(library->change - CHANGES_KEPT)));
    return library->change;
}

void spoor_db_remember_path(SpoorLibrary *library, const char *package, const char *name)
{
    spoor_db_run(
        library,
        "INSERT OR IGNORE INTO former_paths SELECT ?1, ?3, ?2, is_foreign, import_key, changed, replayed,"
        " build, health, text FROM (SELECT 1) LEFT JOIN paths ON name = ?2 AND package = ?3",
        WITH(INT(open_change(library, name)), TEXT(name), TEXT(package)));
}

void spoor_db_remember_order(SpoorLibrary *library, gint64 id)
{
    spoor_db_run(library, "INSERT OR IGNORE INTO former_orders SELECT ?, id, line FROM orders WHERE id = ?",
                 WITH(INT(open_change(library, "a rule")), INT(id)));
}

void spoor_library_title_change(SpoorLibrary *library, const char *title)
{
    spoor_db_run(library, "UPDATE changes SET title = ? WHERE id = ?",
                 WITH(TEXT(title), INT(library->change)));
}

static void restore(SpoorLibrary *library, gint64 change)
{
    const SpoorValue *id = WITH(INT(change));
    spoor_db_run(library,
                 "DELETE FROM paths WHERE (name, package) IN"
                 " (SELECT name, package FROM former_paths WHERE change = ? AND text IS NULL)",
                 id);
    g_auto(SpoorRows) rows = spoor_db_query(library,
                                            "SELECT text, is_foreign, import_key, name FROM former_paths"
                                            " WHERE change = ? AND text IS NOT NULL",
                                            id);
    while (spoor_rows_next(&rows)) {
        g_autoptr(SpoorPath) path = spoor_rows_path(&rows);
        if (path == NULL)
            return;
        spoor_text_take(&path->name, spoor_rows_copy(&rows));
        spoor_db_put_path(library, path);
    }
    /* A replay since then still speaks for steps that did not change. */
    spoor_db_run(
        library,
        "UPDATE paths SET changed = f.changed, replayed = f.replayed, build = f.build, health = f.health"
        " FROM former_paths f WHERE f.change = ? AND f.name = paths.name AND f.package = paths.package"
        " AND (paths.replayed IS NULL OR paths.replayed <= f.replayed)",
        id);
    spoor_db_run(library,
                 "UPDATE OR REPLACE orders SET line = f.line FROM former_orders f"
                 " WHERE f.change = ? AND f.id = orders.id",
                 id);
}

/* A rule made since then would be left with nothing to run. */
static void remove_stranded_rules(SpoorLibrary *library, gint64 change, GString *title)
{
    g_autoptr(GPtrArray) rules = spoor_db_rules(library);
    for (guint i = 0; i < rules->len; i++) {
        const SpoorOrder *rule = rules->pdata[i];
        g_autofree char *name = spoor_order_rule_path(rule->line);
        if (spoor_db_int(
                library,
                "SELECT text IS NULL FROM former_paths WHERE change = ? AND name = ? AND package = ?",
                WITH(INT(change), TEXT(name), TEXT(rule->package)))) {
            spoor_db_run(library, "DELETE FROM orders WHERE id = ?", WITH(INT(rule->id)));
            g_string_append_printf(title, ", with `%s`", rule->line);
        }
    }
}

char *spoor_library_undo(SpoorLibrary *library, GError **error)
{
    spoor_library_begin(library);
    const SpoorValue *id = WITH(INT(spoor_db_int(library, "SELECT max(id) FROM changes", NULL)));
    g_autofree char *title = spoor_db_text(library, "SELECT title FROM changes WHERE id = ?", id);
    g_autoptr(GString) undone = g_string_new(title);
    restore(library, id->number);
    remove_stranded_rules(library, id->number, undone);
    spoor_db_run(library, "DELETE FROM changes WHERE id = ?", id);
    bool found = title != NULL || spoor_fail(error, SPOOR_ERROR_INPUT, "there is nothing to undo");
    return spoor_library_finish(library, found, error) ? g_strdup(undone->str) : NULL;
}
