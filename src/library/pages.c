/* Reading pages, and what a tester does to them. A joined page keeps its row, and so do the steps that were
 * taken on it: each query follows `joined`, which never leads to a joined page. So a join can be taken back.
 */
#include "library/pages.h"

#include <string.h>

#include "base/text.h"
#include "library/stored.h"
#include "library/target.h"

enum {
    MAX_NAME_CHARS = 100
};

#define PAGE_COLUMNS \
    " p.id, p.key, p.package, p.name, p.activity, p.named," \
    " (SELECT digest FROM examples WHERE page = p.id ORDER BY id LIMIT 1) "
#define PAGE_FIELDS \
    FIELD(SpoorPageRecord, id), FIELD(SpoorPageRecord, key), FIELD(SpoorPageRecord, package), \
        FIELD(SpoorPageRecord, name), FIELD(SpoorPageRecord, activity), FIELD(SpoorPageRecord, named), \
        FIELD(SpoorPageRecord, digest)

static const SpoorField page_fields[] = FIELDS(PAGE_FIELDS);

static bool count_untried(SpoorLibrary *library, SpoorPageRecord *page, GError **error)
{
    g_autoptr(GPtrArray) widgets = spoor_library_page_widgets(library, page->id, NULL, error);
    for (guint i = 0; widgets != NULL && i < widgets->len; i++)
        page->untried += !((const SpoorPageWidget *)widgets->pdata[i])->tried;
    return widgets != NULL;
}

GPtrArray *spoor_library_pages(SpoorLibrary *library, const char *package, gint64 run, GError **error)
{
    static const SpoorField fields[] =
        FIELDS(PAGE_FIELDS, FIELD(SpoorPageRecord, visits), FIELD(SpoorPageRecord, steps),
               FIELD(SpoorPageRecord, time_ms), FIELD(SpoorPageRecord, first_ms),
               FIELD(SpoorPageRecord, first_run), FIELD(SpoorPageRecord, first_number));
    /* Beside min(), the bare columns come from the row that has the least. */
    g_autoptr(GPtrArray) pages = spoor_db_records(
        library,
        WITH_PLACED_RUNS ", seen AS (SELECT coalesce(joined, page) AS whole, sum(visits) AS visits,"
                         " sum(timed * steps) AS steps, sum(timed * time_ms) AS time_ms,"
                         " min((position << 32) + 2 * first_number + ends_there) AS rank,"
                         " earlier_ms + timed * first_ms AS first_ms, run, first_number"
                         " FROM placed JOIN page_visits ON run = placed.id JOIN pages ON pages.id = page"
                         " GROUP BY whole)"
                         " SELECT" PAGE_COLUMNS ", visits, steps, time_ms, first_ms, run, first_number"
                         " FROM pages p LEFT JOIN seen ON whole = p.id WHERE package = ?1 AND joined IS NULL"
                         " ORDER BY rank IS NULL, rank, p.id",
        WITH(TEXT(package), INT(run)), sizeof(SpoorPageRecord), fields, error);
    for (guint i = 0; pages != NULL && i < pages->len; i++)
        if (!count_untried(library, pages->pdata[i], error))
            return NULL;
    return g_steal_pointer(&pages);
}

char **spoor_library_apps_with_pages(SpoorLibrary *library)
{
    char **packages = spoor_db_texts(library, "SELECT DISTINCT package FROM pages ORDER BY package", NULL);
    spoor_db_check(library, NULL);
    return packages;
}

gint64 spoor_library_finding_page(SpoorLibrary *library, gint64 finding)
{
    return spoor_db_look_up(
        library,
        "SELECT coalesce(joined, p.id) FROM findings f JOIN occurrences o ON finding = f.id"
        " JOIN steps s ON (s.run, s.number) = (o.run, o.number)"
        " JOIN pages p ON p.id = iif(fatal, s.from_page, coalesce(s.page, s.from_page))"
        " WHERE f.id = ? ORDER BY o.id DESC LIMIT 1",
        WITH(INT(finding)));
}

SpoorPageRecord *spoor_library_page(SpoorLibrary *library, gint64 id, GError **error)
{
    g_auto(SpoorRows) rows = spoor_db_query(
        library,
        "SELECT" PAGE_COLUMNS "FROM pages p WHERE id = (SELECT coalesce(joined, id) FROM pages WHERE id = ?)",
        WITH(INT(id)));
    if (spoor_rows_next(&rows))
        return spoor_rows_record(&rows, sizeof(SpoorPageRecord), page_fields);
    if (spoor_db_check(library, error))
        spoor_fail(error, SPOOR_ERROR_INPUT,
                   "there is no page %" G_GINT64_FORMAT "; `spoor pages` lists them", id);
    return NULL;
}

SpoorPageRecord *spoor_library_find_page(SpoorLibrary *library, const char *package, const char *name,
                                         GError **error)
{
    gint64 id = 0;
    spoor_prefixed_number(name, "page:", &id);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *folded = spoor_page_fold_name(valid);
    /* In each app, a present name comes before a former one. */
    g_autoptr(GPtrArray) found = spoor_db_records(
        library,
        "SELECT" PAGE_COLUMNS
        "FROM pages p JOIN (SELECT coalesce(joined, id) AS whole, min(joined IS NOT NULL)"
        " FROM pages WHERE (folded = ?2 OR id = ?3) AND (?1 IS NULL OR package = ?1) GROUP BY package)"
        " ON whole = p.id",
        WITH(TEXT(package), TEXT(folded), INT(id)), sizeof(SpoorPageRecord), page_fields, error);
    if (found == NULL)
        return NULL;
    if (found->len == 1)
        return g_ptr_array_steal_index(found, 0);
    return spoor_fail_null(
        error, SPOOR_ERROR_INPUT,
        found->len == 0 ? "no page is called '%s'; `spoor pages` lists them"
                        : "several apps have a page '%s'; write page:ID, with the id from `spoor pages`",
        name);
}

gint64 spoor_db_page_named(SpoorLibrary *library, const char *package, const char *name)
{
    g_autofree char *folded = spoor_page_fold_name(name);
    return spoor_db_int(library, "SELECT id FROM pages WHERE folded = ? AND package = ? AND joined IS NULL",
                        WITH(TEXT(folded), TEXT(package)));
}

char *spoor_db_free_page_name(SpoorLibrary *library, const char *package, const char *wanted)
{
    char *name = g_strdup(wanted);
    for (int number = 2; spoor_db_page_named(library, package, name) != 0; number++)
        spoor_text_take(&name, g_strdup_printf("%s %d", wanted, number));
    return name;
}

static bool check_name(SpoorLibrary *library, const SpoorPageRecord *page, const char *name, GError **error)
{
    g_autofree char *printable = spoor_text_printable(name);
    if (*name == '\0' || strcmp(g_strstrip(printable), name) != 0 || g_str_has_prefix(name, "page:") ||
        g_utf8_strlen(name, -1) > MAX_NAME_CHARS)
        return spoor_fail(
            error, SPOOR_ERROR_INPUT,
            "a page's name has 1 to %d printable characters, no space at either end, and does not "
            "start with page:",
            MAX_NAME_CHARS);
    gint64 holder = spoor_db_page_named(library, page->package, name);
    return holder == 0 || holder == page->id ||
           spoor_fail(error, SPOOR_ERROR_INPUT,
                      "another page is called '%s'; choose another name, or make them one with `pages join`",
                      name);
}

/* The former name stays as a joined page without a key, so that paths and scripts which use it still work. */
void spoor_db_rename_page(SpoorLibrary *library, gint64 id, const char *name)
{
    g_autofree char *folded = spoor_page_fold_name(name);
    const SpoorValue *values = WITH(INT(id), TEXT(folded), TEXT(name));
    spoor_db_run(library,
                 "DELETE FROM pages WHERE key IS NULL AND folded = ?2"
                 " AND package = (SELECT package FROM pages WHERE id = ?1)",
                 values);
    spoor_db_run(library,
                 "INSERT INTO pages (package, name, folded, activity, joined)"
                 " SELECT package, name, folded, activity, id FROM pages WHERE id = ? AND folded != ?",
                 values);
    spoor_db_run(library, "UPDATE pages SET folded = ?2, name = ?3, named = true WHERE id = ?1", values);
}

bool spoor_library_rename_page(SpoorLibrary *library, gint64 id, const char *name, GError **error)
{
    spoor_library_begin(library);
    g_autoptr(SpoorPageRecord) page = spoor_library_page(library, id, error);
    bool is_sound = page != NULL && check_name(library, page, name, error);
    if (is_sound)
        spoor_db_rename_page(library, page->id, name);
    return spoor_library_finish(library, is_sound, error);
}

static bool check_join(const SpoorPageRecord *page, const SpoorPageRecord *other, GError **error)
{
    if (page->id == other->id)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "both are the page '%s' already", page->name);
    return strcmp(page->package, other->package) == 0 ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "'%s' is a page of %s, not of %s", other->name,
                      other->package, page->package);
}

bool spoor_library_join_pages(SpoorLibrary *library, gint64 id, gint64 other, GError **error)
{
    spoor_library_begin(library);
    g_autoptr(SpoorPageRecord) whole = spoor_library_page(library, id, error);
    g_autoptr(SpoorPageRecord) part = whole != NULL ? spoor_library_page(library, other, error) : NULL;
    bool is_sound = part != NULL && check_join(whole, part, error);
    if (is_sound)
        spoor_db_run(library, "UPDATE pages SET joined = ?1 WHERE id = ?2 OR joined = ?2",
                     WITH(INT(whole->id), INT(part->id)));
    return spoor_library_finish(library, is_sound, error);
}

int spoor_library_split_page(SpoorLibrary *library, gint64 id, GError **error)
{
    spoor_library_begin(library);
    g_autoptr(GPtrArray) parts =
        spoor_db_records(library, "SELECT" PAGE_COLUMNS "FROM pages p WHERE joined = ? AND key IS NOT NULL",
                         WITH(INT(id)), sizeof(SpoorPageRecord), page_fields, error);
    for (guint i = 0; parts != NULL && i < parts->len; i++) {
        const SpoorPageRecord *part = parts->pdata[i];
        g_autofree char *name = spoor_db_free_page_name(library, part->package, part->name);
        g_autofree char *folded = spoor_page_fold_name(name);
        spoor_db_run(library, "UPDATE pages SET joined = NULL, name = ?, folded = ? WHERE id = ?",
                     WITH(TEXT(name), TEXT(folded), INT(part->id)));
    }
    return spoor_library_finish(library, parts != NULL, error) && parts != NULL ? (int)parts->len : -1;
}

GPtrArray *spoor_library_page_graph(SpoorLibrary *library, const char *package, GError **error)
{
    static const SpoorField fields[] =
        FIELDS(FIELD(SpoorPageLink, from), FIELD(SpoorPageLink, to), FIELD(SpoorPageLink, from_name),
               FIELD(SpoorPageLink, to_name), FIELD(SpoorPageLink, event), FIELD(SpoorPageLink, count),
               FIELD(SpoorPageLink, label));
    /* A phrase holds an event's line, and then perhaps its hints. */
    return spoor_db_records(
        library,
        "SELECT here.id, there.id, here.name, there.name,"
        " substr(text, 1, instr(text || char(10), char(10)) - 1), sum(count), label, min(links.rowid) AS rank"
        " FROM pages s JOIN links ON source = s.id"
        " JOIN pages t ON t.id = target JOIN phrases ON phrases.id = event"
        " JOIN pages here ON here.id = coalesce(s.joined, s.id)"
        " JOIN pages there ON there.id = coalesce(t.joined, t.id)"
        " WHERE s.package = ? AND here.id != there.id GROUP BY here.id, there.id ORDER BY rank",
        WITH(TEXT(package)), sizeof(SpoorPageLink), fields, error);
}
