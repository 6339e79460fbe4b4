/* How pages come into a library: from a run, and from another library. */
#include <string.h>

#include "library/pages.h"
#include "library/stored.h"
#include "screen/title.h"
#include "screen/widget.h"

static void read_examples(SpoorPageBook *book)
{
    g_auto(SpoorRows) rows = spoor_db_query(
        book->library,
        "SELECT e.id, e.digest, w.key, w.name FROM examples e CROSS JOIN pages p ON p.id = e.page"
        " JOIN pages w ON w.id = coalesce(p.joined, p.id) WHERE e.id > ? AND p.package = ?"
        " ORDER BY p.joined IS NOT NULL, e.id",
        WITH(INT(book->last_example), TEXT(book->package)));
    while (spoor_rows_next(&rows)) {
        gint64 id = spoor_rows_int(&rows);
        book->last_example = MAX(book->last_example, id);
        g_autoptr(SpoorScreen) example = spoor_library_screen(book->library, spoor_rows_int(&rows));
        guint64 key = spoor_rows_int(&rows);
        g_autofree char *name = spoor_rows_copy(&rows);
        if (example != NULL)
            spoor_pages_restore(book->pages, key, name, example);
    }
}

static void reserve_names(SpoorPageBook *book)
{
    g_auto(SpoorRows) rows = spoor_db_query(
        book->library, "SELECT name, activity FROM pages WHERE package = ?", WITH(TEXT(book->package)));
    while (spoor_rows_next(&rows)) {
        const char *name = spoor_rows_peek(&rows);
        spoor_pages_reserve_name(book->pages, name, spoor_rows_peek(&rows));
    }
}

bool spoor_page_book_read(SpoorPageBook *book, GError **error)
{
    read_examples(book);
    g_auto(SpoorRows) rows = spoor_db_query(book->library,
                                            "SELECT here.key, there.key, label FROM pages s JOIN links ON "
                                            "source = s.id JOIN pages t ON t.id = target"
                                            " JOIN pages here ON here.id = coalesce(s.joined, s.id) JOIN "
                                            "pages there ON there.id = coalesce(t.joined, t.id)"
                                            " WHERE s.package = ? AND label NOT NULL",
                                            WITH(TEXT(book->package)));
    reserve_names(book);
    while (spoor_rows_next(&rows)) {
        guint64 from = spoor_rows_int(&rows), to = spoor_rows_int(&rows);
        spoor_pages_add_door(book->pages, from, spoor_rows_peek(&rows), to);
    }
    return spoor_db_check(book->library, error);
}

static gint64 page_with_key(SpoorLibrary *library, const char *package, guint64 key)
{
    return spoor_db_int(library, "SELECT id FROM pages WHERE key = ? AND package = ?",
                        WITH(INT(key), TEXT(package)));
}

/* Paths may still use a former name, so no new page takes one. Caller frees. */
static char *unused_name(SpoorLibrary *library, const char *package, const char *wanted)
{
    for (int number = 1;; number++) {
        g_autofree char *name = number == 1 ? g_strdup(wanted) : g_strdup_printf("%s %d", wanted, number);
        g_autofree char *folded = spoor_page_fold_name(name);
        if (!spoor_db_int(library, "SELECT true FROM pages WHERE folded = ? AND package = ?",
                          WITH(TEXT(folded), TEXT(package))))
            return g_steal_pointer(&name);
    }
}

/* The id of the row with the page's key, which is added if need be: as a part of `whole`, unless that is 0.
 */
static gint64 keep_page(SpoorLibrary *library, const char *package, const SpoorPage *page, gint64 whole)
{
    gint64 id = page_with_key(library, package, page->key);
    if (id != 0)
        return id;
    /* A page that came by a sync, and that no run has met, is known by its activity and by any of its names.
     */
    g_autofree char *wanted = spoor_page_fold_name(page->name);
    if (whole == 0)
        whole = spoor_db_int(
            library,
            "SELECT coalesce(joined, id) FROM pages p WHERE folded = ? AND package = ? AND activity = ?"
            " AND NOT EXISTS (SELECT 1 FROM examples WHERE page = iif(p.key IS NULL, p.joined, p.id))",
            WITH(TEXT(wanted), TEXT(package), TEXT(page->activity)));
    g_autofree char *name = whole != 0 ? g_strdup(page->name) : unused_name(library, package, page->name);
    g_autofree char *folded = spoor_page_fold_name(name);
    return spoor_db_insert(
        library, "INSERT INTO pages (package, key, name, folded, activity, joined) VALUES (?, ?, ?, ?, ?, ?)",
        WITH(TEXT(package), INT(page->key), TEXT(name), TEXT(folded), TEXT(page->activity), ID(whole)));
}

static void keep_example(SpoorLibrary *library, gint64 page, guint64 digest)
{
    spoor_db_run(library, "INSERT OR IGNORE INTO examples (page, digest) VALUES (?, ?)",
                 WITH(INT(page), INT(digest)));
}

/* A new build may change a page too much for the catalogue. It is still the page of that activity which
 * earlier builds had under its tab or title, unless this build has shown that page already. 0 if there is
 * none. */
static gint64 find_forerunner(const SpoorPageBook *book, const SpoorScreen *screen)
{
    const SpoorWidget *tab = spoor_screen_tab(screen), *title = spoor_screen_title(screen);
    if (book->build == NULL || (tab == NULL && title == NULL))
        return 0;
    g_autofree char *folded = spoor_page_fold_name(tab != NULL ? spoor_widget_label(tab) : title->text);
    return spoor_db_int(
        book->library,
        "SELECT coalesce(joined, id) FROM pages n WHERE folded = ?1 AND package = ?2 AND activity = ?3"
        " AND (SELECT max(build = ?4) FROM runs r CROSS JOIN page_visits ON run = r.id JOIN pages p ON p.id "
        "= page"
        " WHERE r.package = ?2 AND coalesce(p.joined, p.id) = coalesce(n.joined, n.id)) = 0",
        WITH(TEXT(folded), TEXT(book->package), TEXT(screen->activity), TEXT(book->build)));
}

static void write_examples(SpoorPageBook *book)
{
    const SpoorPage *page = NULL;
    SpoorScreen *example = spoor_pages_take_example(book->pages, &page);
    if (example == NULL)
        return;
    spoor_library_begin(book->library);
    read_examples(book);
    for (; example != NULL; example = spoor_pages_take_example(book->pages, &page)) {
        spoor_db_keep_screen(book->library, example);
        gint64 id = page_with_key(book->library, book->package, page->key);
        if (id == 0)
            id = keep_page(book->library, book->package, page, find_forerunner(book, example));
        keep_example(book->library, id, example->digest);
        spoor_screen_unref(example);
    }
    book->last_example = spoor_db_int(book->library, "SELECT max(id) FROM examples", NULL);
    /* A failure goes back into the handle, where the caller asks for it. */
    GError *failure = NULL;
    if (!spoor_library_finish(book->library, true, &failure) && book->library->failure == NULL)
        book->library->failure = g_steal_pointer(&failure);
    g_clear_error(&failure);
}

/* The page and those that were named after it give up `hasty` for `wanted`. The former names still lead to
 * them, and are marked as `named`, since no other library would give them. */
static void give_up_name(SpoorPageBook *book, const char *hasty, const char *wanted)
{
    g_autoptr(GPtrArray) pages = spoor_db_records(
        book->library,
        "SELECT id, ?3 || substr(name, length(?2) + 1) FROM pages WHERE package = ?1 AND joined IS NULL"
        " AND NOT named AND instr(name || ' › ', ?2 || ' › ') = 1",
        WITH(TEXT(book->package), TEXT(hasty), TEXT(wanted)), sizeof(SpoorPageRecord),
        (const SpoorField[]){FIELD(SpoorPageRecord, id), FIELD(SpoorPageRecord, name), {0}}, NULL);
    for (guint i = 0; pages != NULL && i < pages->len; i++) {
        const SpoorPageRecord *page = pages->pdata[i];
        g_autofree char *name = unused_name(book->library, book->package, page->name);
        g_autofree char *folded = spoor_page_fold_name(name);
        const SpoorValue *values = WITH(INT(page->id), TEXT(name), TEXT(folded));
        spoor_db_run(book->library,
                     "INSERT INTO pages (package, name, folded, activity, joined, named)"
                     " SELECT package, name, folded, activity, id, true FROM pages WHERE id = ?",
                     values);
        spoor_db_run(book->library, "UPDATE pages SET name = ?2, folded = ?3 WHERE id = ?1", values);
    }
}

/* The library has the last word on a name: a tester may have changed it since. */
static gint64 place(SpoorPageBook *book, SpoorScreen *screen, const SpoorStep *arrival, const char **name)
{
    const SpoorPage *page = spoor_pages_place(book->pages, screen, arrival != NULL ? arrival->before : NULL,
                                              arrival != NULL ? arrival->event : NULL);
    write_examples(book);
    if (page->hasty_name != NULL)
        give_up_name(book, page->hasty_name, page->name);
    g_auto(SpoorRows) rows =
        spoor_db_query(book->library,
                       "SELECT w.id, w.name FROM pages p JOIN pages w"
                       " ON w.id = coalesce(p.joined, p.id) WHERE p.key = ? AND p.package = ?",
                       WITH(INT(page->key), TEXT(book->package)));
    if (!spoor_rows_next(&rows)) {
        spoor_db_damaged(book->library, "a page is missing");
        return 0;
    }
    gint64 id = spoor_rows_int(&rows);
    g_autofree char *stored = spoor_rows_copy(&rows);
    if (page->hasty_name != NULL || strcmp(stored, page->name) != 0)
        spoor_pages_rename(book->pages, page->key, stored);
    if (name != NULL)
        *name = page->name;
    return id;
}

gint64 spoor_page_book_place(SpoorPageBook *book, SpoorScreen *screen, const char **name, GError **error)
{
    gint64 id = place(book, screen, NULL, name);
    return spoor_db_check(book->library, error) ? id : 0;
}

void spoor_db_place_step(SpoorPageBook *book, SpoorStep *step, bool starts_in_app)
{
    /* Before a launch, the screen may be left over from before the run. */
    if (step->before != NULL && starts_in_app && step->event->verb != SPOOR_VERB_LAUNCH)
        step->from_page = place(book, step->before, NULL, NULL);
    const char *name = NULL;
    if (step->after != NULL && step->ends_in_app)
        step->page = place(book, step->after, step, &name);
    g_free(step->page_name);
    step->page_name = g_strdup(name);
}

bool spoor_page_book_place_step(SpoorPageBook *book, SpoorStep *step, GError **error)
{
    read_examples(book);
    spoor_db_place_step(book, step,
                        step->before != NULL && strcmp(step->before->package, book->package) == 0);
    return spoor_db_check(book->library, error);
}

SpoorPageRecord *spoor_library_page_of_screen(SpoorLibrary *library, const char *package, guint64 digest)
{
    g_autoptr(SpoorScreen) screen = spoor_library_screen(library, digest);
    if (screen == NULL)
        return NULL;
    g_autoptr(SpoorPages) pages = spoor_pages_new();
    read_examples(&(SpoorPageBook){.library = library, .package = package, .pages = pages});
    guint64 key = spoor_pages_place(pages, screen, NULL, NULL)->key;
    return spoor_library_page(library, page_with_key(library, package, key), NULL);
}

GPtrArray *spoor_library_pages_opened(SpoorLibrary *library, const SpoorPath *path, guint first, guint end)
{
    g_autoptr(SpoorPages) pages = spoor_pages_new();
    spoor_page_book_read(&(SpoorPageBook){.library = library, .package = path->package, .pages = pages},
                         NULL);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = first; i < end; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        bool may_open =
            event->hints.after.digest != event->hints.before.digest || spoor_event_restarts(event);
        g_autoptr(SpoorScreen) after =
            may_open ? spoor_library_screen(library, event->hints.after.digest) : NULL;
        g_autoptr(SpoorScreen) before = after != NULL && !spoor_event_restarts(event)
                                            ? spoor_library_screen(library, event->hints.before.digest)
                                            : NULL;
        const SpoorPage *from = before != NULL ? spoor_pages_place(pages, before, NULL, NULL) : NULL;
        const SpoorPage *to = after != NULL ? spoor_pages_place(pages, after, before, event) : NULL;
        g_autoptr(SpoorPageRecord) page =
            to != from ? spoor_library_page(library, page_with_key(library, path->package, to->key), NULL)
                       : NULL;
        g_ptr_array_add(names, page != NULL ? g_strdup(page->name) : NULL);
    }
    return names;
}

/* Merging */

typedef struct {
    gint64 id, key, whole_key;
    char *name, *activity;
    bool named;
    gint64 digest;
} ForeignPage;

/* The page here, up to the id `latest`, that the other library's first example of a page belongs to; or 0. */
static gint64 find_alike(SpoorPageBook *book, const ForeignPage *page, gint64 latest)
{
    g_autoptr(SpoorScreen) example = spoor_library_screen(book->library, page->digest);
    if (example == NULL)
        return 0;
    guint64 key = spoor_pages_place(book->pages, example, NULL, NULL)->key;
    gint64 id = page_with_key(book->library, book->package, key);
    return id <= latest ? id : 0;
}

static gint64 whole_with_key(SpoorPageBook *book, guint64 key)
{
    return spoor_db_int(book->library, "SELECT coalesce(joined, id) FROM pages WHERE key = ? AND package = ?",
                        WITH(INT(key), TEXT(book->package)));
}

/* A page that has another key there is joined to its like here, so its key and its name both lead to that. */
static void merge_page(SpoorPageBook *book, SpoorLibrary *source, const ForeignPage *page, gint64 latest)
{
    SpoorLibrary *library = book->library;
    if (page_with_key(library, book->package, page->key) == 0) {
        gint64 whole =
            page->whole_key != 0 ? whole_with_key(book, page->whole_key) : find_alike(book, page, latest);
        SpoorPage added = {.key = page->key, .name = page->name, .activity = page->activity};
        gint64 id = keep_page(library, book->package, &added, whole);
        g_auto(SpoorRows) rows = spoor_db_query(
            source, "SELECT digest FROM examples WHERE page = ? ORDER BY id", WITH(INT(page->id)));
        while (spoor_rows_next(&rows))
            keep_example(library, id, spoor_rows_int(&rows));
    }
    /* What this tester has named keeps its name. */
    gint64 here = whole_with_key(book, page->key),
           holder = spoor_db_page_named(library, book->package, page->name);
    bool is_named_here = spoor_db_int(library, "SELECT named FROM pages WHERE id = ?", WITH(INT(here)));
    if (page->named && page->whole_key == 0 && !is_named_here && (holder == 0 || holder == here))
        spoor_db_rename_page(library, here, page->name);
}

void spoor_db_merge_pages(SpoorLibrary *library, SpoorLibrary *source, const char *package)
{
    static const SpoorField fields[] = {FIELD(ForeignPage, id),        FIELD(ForeignPage, key),
                                        FIELD(ForeignPage, whole_key), FIELD(ForeignPage, name),
                                        FIELD(ForeignPage, activity),  FIELD(ForeignPage, named),
                                        FIELD(ForeignPage, digest),    {0}};
    g_autoptr(SpoorPages) pages = spoor_pages_new();
    SpoorPageBook book = {.library = library, .package = package, .pages = pages};
    read_examples(&book);
    gint64 latest = spoor_db_int(library, "SELECT max(id) FROM pages", NULL);
    g_auto(SpoorRows) rows =
        spoor_db_query(source,
                       "SELECT p.id, p.key, w.key, p.name, p.activity, p.named,"
                       " (SELECT digest FROM examples WHERE page = p.id ORDER BY id LIMIT 1)"
                       " FROM pages p LEFT JOIN pages w ON w.id = p.joined"
                       " WHERE p.package = ? AND p.key IS NOT NULL ORDER BY p.joined IS NOT NULL, p.id",
                       WITH(TEXT(package)));
    while (spoor_rows_next(&rows)) {
        g_autofree ForeignPage *page = spoor_rows_record(&rows, sizeof *page, fields);
        merge_page(&book, source, page, latest);
    }
}
