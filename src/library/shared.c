#include "library/shared.h"

#include <string.h>

#include "base/hash.h"
#include "library/findings.h"
#include "library/orders.h"
#include "library/pages.h"
#include "library/paths.h"
#include "library/schema.h"
#include "library/stored.h"
#include "library/target.h"
#include "path/order.h"

static GPtrArray *shared_rows(SpoorLibrary *library, const char *sql, const SpoorValue *values,
                              GError **error)
{
    static const SpoorField fields[] = {FIELD(SpoorSharedRow, package),
                                        FIELD(SpoorSharedRow, key),
                                        FIELD(SpoorSharedRow, text),
                                        FIELD(SpoorSharedRow, detail),
                                        {0}};
    return spoor_db_records(library, sql, values, sizeof(SpoorSharedRow), fields, error);
}

/* A CI job may check the repository out in another place each time. */
static void follow_move(SpoorLibrary *library, const char *folder)
{
    g_autofree char *name = g_path_get_basename(folder);
    g_autoptr(GPtrArray) folders = shared_rows(
        library,
        "SELECT NULL, folder, NULL, NULL FROM agreed WHERE NOT EXISTS (SELECT 1 FROM agreed WHERE folder = ?)"
        " GROUP BY folder ORDER BY max(rowid) DESC",
        WITH(TEXT(folder)), NULL);
    for (guint i = 0; folders != NULL && i < folders->len; i++) {
        const char *old = ((const SpoorSharedRow *)folders->pdata[i])->key;
        g_autofree char *old_name = g_path_get_basename(old);
        if (strcmp(old_name, name) == 0 && !g_file_test(old, G_FILE_TEST_EXISTS)) {
            spoor_db_run(library, "UPDATE agreed SET folder = ? WHERE folder = ?",
                         WITH(TEXT(folder), TEXT(old)));
            return;
        }
    }
}

GPtrArray *spoor_library_agreed(SpoorLibrary *library, const char *folder, GError **error)
{
    follow_move(library, folder);
    return shared_rows(library, "SELECT package, key, text, kind FROM agreed WHERE folder = ?",
                       WITH(TEXT(folder)), error);
}

void spoor_library_agree(SpoorLibrary *library, const char *folder, const SpoorSharedRow *row)
{
    spoor_db_run(library,
                 row->text != NULL
                     ? "INSERT OR REPLACE INTO agreed VALUES (?, ?, ?, ?, ?)"
                     : "DELETE FROM agreed WHERE folder = ? AND package = ? AND kind = ? AND key = ?",
                 WITH(TEXT(folder), TEXT(row->package), TEXT(row->detail), TEXT(row->key), TEXT(row->text)));
}

static void store_mark(SpoorLibrary *library, const char *package, const char *key, const char *title)
{
    spoor_db_run(library,
                 title != NULL ? "INSERT OR REPLACE INTO marks VALUES (?, ?, ?)"
                               : "DELETE FROM marks WHERE package = ? AND key = ?",
                 WITH(TEXT(package), TEXT(key), TEXT(title)));
}

/* Triage in the library sets only `known`, so the marks catch up here. */
GPtrArray *spoor_library_marks(SpoorLibrary *library, GError **error)
{
    g_autoptr(GPtrArray) records = spoor_library_findings(library, NULL, 0, error);
    for (guint i = 0; records != NULL && i < records->len; i++) {
        const SpoorFindingRecord *record = records->pdata[i];
        g_autofree char *key = spoor_db_mark_of(library, record->package, record->finding);
        if (record->known && key == NULL) {
            key = spoor_db_mark_key(record->finding);
            store_mark(library, record->package, key, record->finding->title);
        }
        while (!record->known && key != NULL) {
            store_mark(library, record->package, key, NULL);
            g_free(key);
            key = spoor_db_mark_of(library, record->package, record->finding);
        }
    }
    return records != NULL ? shared_rows(library, "SELECT package, key, title, NULL FROM marks", NULL, error)
                           : NULL;
}

void spoor_library_set_mark(SpoorLibrary *library, const char *package, const char *key, const char *title)
{
    store_mark(library, package, key, title);
    g_auto(SpoorRows) rows =
        spoor_db_query(library,
                       "SELECT id FROM findings WHERE family = substr(?2, 1, 16) AND package = ?1"
                       " UNION SELECT id FROM findings WHERE signature = ?2 AND package = ?1",
                       WITH(TEXT(package), TEXT(key)));
    while (spoor_rows_next(&rows)) {
        g_autoptr(SpoorFindingRecord) record = spoor_library_finding(library, spoor_rows_int(&rows), NULL);
        if (record != NULL && spoor_db_mark_fits(key, record->finding))
            spoor_library_mark_known(library, record->id, title != NULL, NULL);
    }
}

/* A page's first name travels with it. Any other former name travels as a part that has no screens. */
static void share_former_name(SpoorLibrary *library, const char *package, const char *name)
{
    g_autofree char *folded = spoor_page_fold_name(name);
    spoor_db_run(library,
                 "INSERT OR IGNORE INTO pages (package, key, name, folded, activity, joined)"
                 " SELECT package, ?3, name, folded, activity, joined FROM pages p"
                 " WHERE folded = ?2 AND package = ?1 AND key IS NULL AND id IS NOT"
                 " (SELECT min(id) FROM pages WHERE joined = p.joined AND key IS NULL AND NOT named)"
                 " AND NOT EXISTS (SELECT 1 FROM pages WHERE folded = ?2 AND package = ?1 AND key NOT NULL)",
                 WITH(TEXT(package), TEXT(folded), INT(spoor_hash_text(SPOOR_HASH_SEED, folded))));
}

/* The name that spoor gives a page depends on the pages that it met before. So a name that a path or an order
 * uses must travel with it, as a tester's does. */
static void fix_names_in_use(SpoorLibrary *library)
{
    g_autoptr(GRegex) place = g_regex_new(" page=(?|\"((?:[^\"\\\\]|\\\\.)*+)\"|(\\S+))", 0, 0, NULL);
    g_autoptr(GPtrArray) texts =
        shared_rows(library,
                    "SELECT package, NULL, text, NULL FROM paths WHERE instr(text, ' page=')"
                    " UNION ALL SELECT package, NULL, line, NULL FROM orders",
                    NULL, NULL);
    for (guint i = 0; texts != NULL && i < texts->len; i++) {
        const SpoorSharedRow *row = texts->pdata[i];
        g_autofree char *text = g_utf8_make_valid(row->text, -1);
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(place, text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *escaped = g_match_info_fetch(match, 1), *name = g_strcompress(escaped);
            spoor_db_run(library, "UPDATE pages SET named = true WHERE id = ? AND NOT named",
                         WITH(INT(spoor_db_page_named(library, row->package, name))));
            share_former_name(library, row->package, name);
        }
    }
}

GPtrArray *spoor_library_shared_pages(SpoorLibrary *library, GError **error)
{
    fix_names_in_use(library);
    static const SpoorField fields[] = {FIELD(SpoorSharedPage, package),
                                        FIELD(SpoorSharedPage, key),
                                        FIELD(SpoorSharedPage, is_part),
                                        FIELD(SpoorSharedPage, value),
                                        FIELD(SpoorSharedPage, activity),
                                        FIELD(SpoorSharedPage, first_name),
                                        {0}};
    return spoor_db_records(
        library,
        "SELECT p.package, printf('%016x', p.key), w.id NOT NULL, iif(w.id, printf('%016x', w.key), p.name), "
        "p.activity,"
        " coalesce((SELECT name FROM pages WHERE joined = p.id AND key IS NULL AND NOT named ORDER BY id), "
        "p.name)"
        " FROM pages p LEFT JOIN pages w ON w.id = p.joined WHERE p.key NOT NULL"
        " AND (p.named OR w.id OR EXISTS (SELECT 1 FROM pages WHERE joined = p.id AND key NOT NULL))",
        NULL, sizeof(SpoorSharedPage), fields, error);
}

static gint64 page_with_key(SpoorLibrary *library, const char *package, const char *key)
{
    return spoor_db_int(library, "SELECT id FROM pages WHERE package = ? AND key = ?",
                        WITH(TEXT(package), INT(g_ascii_strtoull(key, NULL, 16))));
}

static bool was_renamed(SpoorLibrary *library, gint64 id)
{
    return spoor_db_int(library, "SELECT true FROM pages WHERE joined = ? AND key IS NULL AND NOT named",
                        WITH(INT(id)));
}

bool spoor_library_page_was_renamed(SpoorLibrary *library, const char *package, const char *key)
{
    return was_renamed(library, page_with_key(library, package, key));
}

/* The page that spoor has given the same name here, in the same activity; or 0. */
static gint64 find_twin(SpoorLibrary *library, const SpoorSharedPage *page, const char *name)
{
    gint64 twin =
        spoor_db_int(library, "SELECT id FROM pages WHERE id = ? AND activity = ? AND NOT (named AND ?)",
                     WITH(INT(spoor_db_page_named(library, page->package, name)), TEXT(page->activity),
                          INT(page->is_part)));
    return was_renamed(library, twin) ? 0 : twin;
}

static void join_twin(SpoorLibrary *library, gint64 id, gint64 twin)
{
    spoor_library_join_pages(library, id, twin, NULL);
    spoor_db_run(library, "UPDATE pages SET named = false WHERE id = ?", WITH(INT(twin)));
}

/* A key comes from a page's first look, which may have been another here. That page becomes a part of the new
 * one. */
static gint64 add_page(SpoorLibrary *library, const SpoorSharedPage *page)
{
    const char *wanted = *page->first_name != '\0' ? page->first_name : page->key;
    gint64 twin = find_twin(library, page, wanted);
    g_autofree char *name =
        twin != 0 ? g_strdup(wanted) : spoor_db_free_page_name(library, page->package, wanted);
    g_autofree char *folded = spoor_page_fold_name(name);
    gint64 id = spoor_db_insert(
        library, "INSERT INTO pages (package, key, name, folded, activity) VALUES (?, ?, ?, ?, ?)",
        WITH(TEXT(page->package), INT(g_ascii_strtoull(page->key, NULL, 16)), TEXT(name), TEXT(folded),
             TEXT(page->activity)));
    if (twin != 0)
        join_twin(library, id, twin);
    return id;
}

/* It gets a number if that name is taken. */
static void rename_plainly(SpoorLibrary *library, const char *package, gint64 id, const char *wanted,
                           bool named)
{
    g_autofree char *name = spoor_db_free_page_name(library, package, wanted);
    spoor_db_rename_page(library, id, name);
    spoor_db_run(library, "UPDATE pages SET named = ?, joined = NULL WHERE id = ?",
                 WITH(INT(named), INT(id)));
}

static void take_back(SpoorLibrary *library, const SpoorSharedPage *page, gint64 id)
{
    g_autofree char *name = spoor_db_text(
        library,
        page->is_part ? "SELECT name FROM pages WHERE id = ? AND joined NOT NULL"
                      : "SELECT name FROM pages WHERE joined = ? AND key IS NULL AND NOT named ORDER BY id",
        WITH(INT(id)));
    if (name != NULL)
        rename_plainly(library, page->package, id, name, false);
    spoor_db_run(library, "UPDATE pages SET named = false WHERE id = ? AND NOT ?",
                 WITH(INT(id), INT(page->is_part)));
}

bool spoor_library_set_page(SpoorLibrary *library, const SpoorSharedPage *page, GError **error)
{
    gint64 id = page_with_key(library, page->package, page->key);
    if (page->value == NULL) {
        take_back(library, page, id);
        return true;
    }
    id = id != 0 ? id : add_page(library, page);
    if (page->is_part) {
        gint64 whole = page_with_key(library, page->package, page->value);
        spoor_db_run(library, "UPDATE pages SET joined = NULL WHERE id = ?", WITH(INT(id)));
        spoor_library_join_pages(library, whole, id, NULL);
        return whole != 0 ||
               spoor_fail(error, SPOOR_ERROR_INPUT, "no `page %s` line goes with `part %s`; delete that line",
                          page->value, page->key);
    }
    gint64 holder = spoor_db_page_named(library, page->package, page->value);
    if (holder != 0 && holder != id && strcmp(page->value, page->first_name) == 0 &&
        holder == find_twin(library, page, page->value))
        join_twin(library, id, holder);
    else if (holder != 0 && holder != id)
        rename_plainly(library, page->package, holder, page->value,
                       spoor_db_int(library, "SELECT named FROM pages WHERE id = ?", WITH(INT(holder))));
    spoor_db_run(library, "UPDATE pages SET joined = NULL WHERE id = ?", WITH(INT(id)));
    if (!spoor_library_rename_page(library, id, page->value, error))
        return false;
    /* The folder has the last word on which name was the first. */
    spoor_db_run(library,
                 "UPDATE pages SET named = true WHERE joined = ?1 AND key IS NULL AND ?2 NOT IN (name, '')",
                 WITH(INT(id), TEXT(page->first_name)));
    return true;
}

static bool is_missing(SpoorLibrary *library, const char *package, const char *name)
{
    return spoor_target_origin(library, name) == SPOOR_FROM_NAME &&
           spoor_db_find_path(library, package, name) == 0;
}

void spoor_library_list_loose_ends(SpoorLibrary *library, GPtrArray *warnings)
{
    g_autoptr(GPtrArray) includes = shared_rows(
        library, "SELECT package, name, included, NULL FROM includes JOIN paths ON id = path", NULL, NULL);
    for (guint i = 0; includes != NULL && i < includes->len; i++) {
        const SpoorSharedRow *row = includes->pdata[i];
        if (is_missing(library, row->package, row->text))
            g_ptr_array_add(warnings,
                            g_strdup_printf("the path '%s' includes '%s', and there is no such path",
                                            row->key, row->text));
    }
    g_autoptr(GPtrArray) rules = spoor_db_rules(library);
    g_autoptr(GHashTable) triggers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < rules->len; i++) {
        const SpoorOrder *rule = rules->pdata[i];
        g_autofree char *name = spoor_order_rule_path(rule->line);
        char *trigger = spoor_order_normalise(rule->line, rule->package);
        const char *rival = g_hash_table_lookup(triggers, trigger);
        g_hash_table_insert(triggers, trigger, rule->line);
        if (name != NULL && is_missing(library, rule->package, name))
            g_ptr_array_add(warnings, g_strdup_printf("there is no path for `%s`", rule->line));
        if (rival != NULL)
            g_ptr_array_add(warnings, g_strdup_printf("`%s` and `%s` are for one screen; remove one of them",
                                                      rival, rule->line));
    }
}

bool spoor_library_use_suite(SpoorLibrary *library, const SpoorSuite *suite, GError **error)
{
    spoor_schema_shadow_paths(library);
    library->suite = suite;
    g_autoptr(GHashTable) twice = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < suite->paths->len; i++) {
        const SpoorPath *path = suite->paths->pdata[i];
        gint64 id = spoor_db_own_path(library, path->package, path->name);
        if (id != 0)
            g_hash_table_add(twice, GINT_TO_POINTER(id));
        else
            spoor_db_put_path(library, path);
    }
    g_autoptr(GList) ids = g_hash_table_get_keys(twice);
    for (const GList *id = ids; id != NULL; id = id->next)
        spoor_db_run(library, "DELETE FROM paths WHERE id = ?", WITH(INT(GPOINTER_TO_INT(id->data))));
    for (guint i = 0; i < suite->orders->len; i++) {
        const SpoorOrder *order = suite->orders->pdata[i];
        spoor_db_run(library, "INSERT OR IGNORE INTO orders VALUES (NULL, ?, ?, true)",
                     WITH(TEXT(order->package), TEXT(order->line)));
    }
    return spoor_db_check(library, error);
}

const char *spoor_library_suite_target(SpoorLibrary *library, const char *target)
{
    const SpoorSuite *suite = library->suite;
    gint64 id = suite != NULL ? spoor_db_find_path(library, library->app, target) : 0;
    for (guint i = 0; id != 0 && i < suite->paths->len; i++) {
        const SpoorPath *path = suite->paths->pdata[i];
        if (strcmp(path->name, spoor_path_bare_name(target)) == 0 &&
            spoor_db_own_path(library, path->package, path->name) == id)
            return suite->files->pdata[i];
    }
    return target;
}
