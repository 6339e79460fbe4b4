/* Ids differ between libraries, so rows are matched by their keys. Steps go through the code that records
 * them, which keeps every total right. */
#include "library/merge.h"

#include "library/edges.h"
#include "library/findings.h"
#include "library/orders.h"
#include "library/pictures.h"
#include "library/stored.h"

enum {
    ROWS_AT_ONCE = 1000
};

typedef struct {
    SpoorLibrary *library, *source;
    SpoorMerged *merged;
    GCancellable *cancel;
    const char *package; /* whose edges are being copied */
} Merge;

void spoor_merged_clear(SpoorMerged *merged)
{
    spoor_adoption_clear(&merged->adoption);
    g_clear_pointer(&merged->paths, g_ptr_array_unref);
}

/* Ends a transaction that read the source. */
static bool commit(Merge *merge, bool keep, GError **error)
{
    keep = spoor_db_check(merge->source, error) && keep &&
           !g_cancellable_set_error_if_cancelled(merge->cancel, error);
    return spoor_library_finish(merge->library, keep, error);
}

static bool copy_rows(Merge *merge, const char *select, const char *insert, GError **error)
{
    g_auto(SpoorRows) rows = spoor_db_query(merge->source, select, NULL);
    for (bool more = true; more;) {
        spoor_library_begin(merge->library);
        for (int i = 0; i < ROWS_AT_ONCE && (more = spoor_rows_next(&rows)); i++)
            spoor_db_run_with_row(merge->library, insert, &rows);
        if (!commit(merge, true, error))
            return false;
    }
    return true;
}

static bool copy_pages(Merge *merge, GError **error)
{
    spoor_library_begin(merge->library);
    g_auto(GStrv) packages = spoor_db_texts(merge->source, "SELECT DISTINCT package FROM pages", NULL);
    for (char **package = packages; *package != NULL; package++)
        spoor_db_merge_pages(merge->library, merge->source, *package);
    return commit(merge, true, error);
}

static gint64 page_here(Merge *merge, const SpoorRun *run, gint64 there)
{
    gint64 key = spoor_db_int(merge->source, "SELECT key FROM pages WHERE id = ?", WITH(INT(there)));
    return spoor_db_int(merge->library, "SELECT id FROM pages WHERE key = ? AND package = ?",
                        WITH(INT(key), TEXT(run->package)));
}

/* Whether there may be more. A run that was still going at the last merge gets the rest of its steps. */
static bool copy_some_steps(Merge *merge, const SpoorRun *run, gint64 here)
{
    gint64 last = spoor_db_int(merge->library, "SELECT last_number FROM runs WHERE id = ?", WITH(INT(here)));
    g_auto(SpoorRows) rows = spoor_db_query(merge->source,
                                            "SELECT starts_in_app," STEP_COLUMNS "FROM steps t" STEP_JOINS
                                            "WHERE t.run = ? AND t.number > ? ORDER BY t.number LIMIT ?",
                                            WITH(INT(run->id), INT(last), INT(ROWS_AT_ONCE)));
    int count = 0;
    for (; spoor_rows_next(&rows); count++) {
        bool starts_in_app = spoor_rows_int(&rows);
        g_autoptr(SpoorStep) step = spoor_rows_step(&rows);
        if (step == NULL)
            break;
        step->run = here;
        step->from_page = page_here(merge, run, step->from_page);
        step->page = page_here(merge, run, step->page);
        spoor_db_append_step(merge->library, step, starts_in_app);
        merge->merged->steps += spoor_event_counts(step->event);
    }
    return count == ROWS_AT_ONCE;
}

static bool copy_run(Merge *merge, SpoorRun *run, GError **error)
{
    if (spoor_db_was_removed(merge->library, spoor_db_run_key(run->key)))
        return true;
    run->foreign = true;
    for (bool more = true; more;) {
        spoor_library_begin(merge->library);
        gint64 here = spoor_library_find_run(merge->library, run->key);
        if (here == 0) {
            here = spoor_library_begin_run(merge->library, run, NULL, NULL);
            merge->merged->runs++;
        }
        more = copy_some_steps(merge, run, here);
        if (!more)
            spoor_db_run(merge->library, "UPDATE runs SET ending = ? WHERE id = ? AND ending IS NULL",
                         WITH(TEXT(run->ending), INT(here)));
        if (!commit(merge, true, error))
            return false;
    }
    return true;
}

static bool copy_runs(Merge *merge, GError **error)
{
    g_autoptr(GPtrArray) runs = spoor_library_runs(merge->source, NULL, 0, error);
    for (guint i = runs != NULL ? runs->len : 0; i > 0; i--)
        if (!copy_run(merge, runs->pdata[i - 1], error))
            return false;
    return runs != NULL;
}

static void copy_occurrences(Merge *merge, gint64 there, gint64 here)
{
    g_auto(SpoorRows) rows =
        spoor_db_query(merge->source,
                       "SELECT o.key, r.key, number, in_replay, o.build, seen FROM occurrences o"
                       " LEFT JOIN runs r ON r.id = run WHERE finding = ? ORDER BY o.id",
                       WITH(INT(there)));
    while (spoor_rows_next(&rows)) {
        SpoorOccurrence occurrence = {.finding = here, .key = spoor_rows_peek(&rows)};
        occurrence.run = spoor_library_find_run(merge->library, spoor_rows_peek(&rows));
        occurrence.number = (int)spoor_rows_int(&rows);
        occurrence.in_replay = spoor_rows_int(&rows);
        occurrence.build = spoor_rows_peek(&rows);
        occurrence.seen = spoor_rows_int(&rows);
        spoor_db_add_occurrence(merge->library, &occurrence);
    }
}

static void copy_finding(Merge *merge, const SpoorFindingRecord *record)
{
    SpoorLibrary *library = merge->library;
    int changes = sqlite3_total_changes(library->connection);
    gint64 here = spoor_db_keep_finding(library, record->package, record->finding);
    bool is_new = sqlite3_total_changes(library->connection) != changes;
    merge->merged->findings += is_new;
    merge->merged->crashes += is_new && spoor_finding_is_crash(record->finding);
    copy_occurrences(merge, record->id, here);
    g_autoptr(SpoorPath) path = spoor_db_finding_path(merge->source, record->id);
    if (path != NULL) {
        path->foreign = true;
        spoor_db_offer_finding_path(library, here, path, record->verified);
    }

    g_auto(SpoorRows) rows =
        spoor_db_query(merge->source, "SELECT marked_here, measured, path_steps FROM findings WHERE id = ?",
                       WITH(INT(record->id)));
    if (!spoor_rows_next(&rows))
        return;
    /* What this tester has said of it stands. */
    bool is_marked = spoor_rows_int(&rows) || record->known;
    if (is_marked &&
        spoor_db_run(library,
                     "UPDATE findings SET known = ?1 WHERE id = ?2 AND known != ?1 AND NOT marked_here",
                     WITH(INT(record->known), INT(here))) > 0)
        merge->merged->known += record->known;
    gint64 measured = spoor_rows_int(&rows), steps = spoor_rows_int(&rows);
    spoor_db_run(library,
                 "UPDATE findings SET attempts = ?, matched = ?, measured = ? WHERE id = ?"
                 " AND coalesce(measured, 0) < ?3 AND (path IS NULL OR path_steps = ?)",
                 WITH(INT(record->attempts), INT(record->matched), INT(measured), INT(here), INT(steps)));
}

static bool copy_findings(Merge *merge, GError **error)
{
    g_autoptr(GPtrArray) records = spoor_library_findings(merge->source, NULL, 0, error);
    if (records == NULL)
        return false;
    spoor_library_begin(merge->library);
    for (guint i = 0; i < records->len; i++)
        copy_finding(merge, records->pdata[i]);
    return commit(merge, true, error);
}

static void copy_edge(const SpoorEdge *edge, void *data)
{
    const Merge *merge = data;
    spoor_db_merge_edge(merge->library, merge->package, edge);
}

static bool copy_edges(Merge *merge, GError **error)
{
    spoor_library_begin(merge->library);
    g_auto(GStrv) packages = spoor_db_texts(merge->source, "SELECT DISTINCT package FROM edges", NULL);
    bool read = true;
    for (char **package = packages; read && *package != NULL; package++) {
        merge->package = *package;
        read = spoor_library_each_edge(merge->source, *package, copy_edge, merge, error);
    }
    return commit(merge, read, error);
}

static GPtrArray *read_paths(SpoorLibrary *source, const GPtrArray *infos, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_path_free);
    for (guint i = 0; i < infos->len; i++) {
        SpoorPath *path = spoor_library_path(source, ((const SpoorPathInfo *)infos->pdata[i])->target, error);
        if (path == NULL)
            return NULL;
        g_ptr_array_add(paths, path);
    }
    return g_steal_pointer(&paths);
}

static bool copy_paths(Merge *merge, GError **error)
{
    g_autoptr(GPtrArray) infos = spoor_library_paths(merge->source, NULL, error);
    GPtrArray *paths = merge->merged->paths = infos != NULL ? read_paths(merge->source, infos, error) : NULL;
    g_autoptr(GPtrArray) orders = paths != NULL ? spoor_library_orders(merge->source, NULL, error) : NULL;
    if (orders == NULL)
        return false;
    spoor_library_begin(merge->library);
    SpoorAdoption *adoption = &merge->merged->adoption;
    bool adopted = spoor_library_adopt(merge->library, paths, orders, true, adoption, error);
    for (guint i = 0; i < infos->len && adopted; i++) {
        const SpoorPathInfo *info = infos->pdata[i];
        spoor_db_run(merge->library,
                     "UPDATE paths SET replayed = ?1, build = ?, health = ? WHERE name = ? AND package = ?"
                     " AND coalesce(replayed, 0) < ?1",
                     WITH(INT(info->replayed), TEXT(info->build), TEXT(info->health),
                          TEXT(adoption->each[i].name), TEXT(info->package)));
    }
    g_autofree char *title = g_strconcat("the paths merged from ", merge->source->filename, NULL);
    spoor_library_title_change(merge->library, title);
    return commit(merge, adopted, error);
}

/* Rows that need no more than their run or replay looked up by its key. */
static const struct {
    const char *select, *insert;
} dependents[] = {
    /* The marks that wait for their finding. Any other came with it. */
    {"SELECT * FROM marks WHERE substr(key, 1, 16) NOT IN (SELECT family FROM findings)",
     "INSERT OR IGNORE INTO marks SELECT ?1, ?2, ?3"
     " WHERE NOT EXISTS (SELECT 1 FROM agreed WHERE package = ?1)"},
    {"SELECT package, build, activities FROM builds", "INSERT OR IGNORE INTO builds VALUES (?, ?, ?)"},
    {"SELECT key FROM questions", "INSERT OR IGNORE INTO questions VALUES (?)"},
    {"SELECT key, name, data FROM attachments JOIN runs ON id = run",
     "INSERT INTO attachments SELECT id, ?2, ?3 FROM runs WHERE key = ?1"
     " ON CONFLICT DO UPDATE SET data = ?3 WHERE length(?3) >= length(data)"},
    {"SELECT t.package, t.activity, need, suggestion, r.key, number, p.key FROM places t"
     " LEFT JOIN runs r ON r.id = run LEFT JOIN pages p ON p.id = page",
     "INSERT OR IGNORE INTO places VALUES (?, ?, ?, ?, (SELECT id FROM runs WHERE key = ?), ?,"
     " coalesce((SELECT coalesce(joined, id) FROM pages WHERE key = ? AND package = ?1), 0))"},
    {"SELECT package, p.key, build, family, w.key, tried, at_first, submits, leads, label"
     " FROM widgets w JOIN pages p ON id = page ORDER BY w.rowid",
     "INSERT INTO widgets SELECT id, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10"
     " FROM pages WHERE package = ?1 AND key = ?2"
     " ON CONFLICT DO UPDATE SET tried = tried OR ?6,"
     " at_first = iif(min(at_first, ?7) < 0, -1, at_first OR ?7), leads = leads OR ?9"},
    {"SELECT f.package, f.name, f.folded, f.activity, w.key"
     " FROM pages f JOIN pages w ON w.id = f.joined WHERE f.key IS NULL",
     "INSERT INTO pages (package, name, folded, activity, joined)"
     " SELECT ?1, ?2, ?3, ?4, coalesce(joined, id) FROM pages"
     " WHERE package = ?1 AND key = ?5 AND NOT EXISTS (SELECT 1"
     " FROM pages WHERE folded = ?3 AND package = ?1)"},
    {"SELECT n.key, r.key, n.number, at_ms, signature, place, text FROM notes n JOIN runs r ON r.id = n.run"
     " LEFT JOIN findings f ON f.id = bug ORDER BY n.id",
     "INSERT OR IGNORE INTO notes SELECT NULL, ?1, id, ?3, ?4,"
     " (SELECT id FROM findings WHERE package = r.package AND signature = ?5), ?6, ?7"
     " FROM runs r WHERE key = ?2"},
    {"SELECT package, subject, build, taken, png FROM pictures",
     "INSERT OR IGNORE INTO pictures VALUES (NULL, ?, ?, ?, ?, ?)"},
    {"SELECT key, at, target, package, build, signature, mode, health, attempts, matched, steps, clean"
     " FROM replays",
     "INSERT OR IGNORE INTO replays VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"},
    {"SELECT key, cause, count FROM causes JOIN replays ON id = replay",
     "INSERT OR IGNORE INTO causes SELECT id, ?2, ?3 FROM replays WHERE key = ?1"},
};

bool spoor_library_merge(SpoorLibrary *library, SpoorLibrary *source, SpoorMerged *merged,
                         GCancellable *cancel, GError **error)
{
    Merge merge = {.library = library, .source = source, .merged = merged, .cancel = cancel};
    bool done = copy_paths(&merge, error) &&
                copy_rows(&merge, "SELECT digest, zlib_xml FROM screens",
                          "INSERT OR IGNORE INTO screens VALUES (NULL, ?, ?)", error) &&
                copy_pages(&merge, error) && copy_runs(&merge, error) && copy_findings(&merge, error) &&
                copy_edges(&merge, error);
    for (gsize i = 0; i < G_N_ELEMENTS(dependents) && done; i++)
        done = copy_rows(&merge, dependents[i].select, dependents[i].insert, error);
    return done && spoor_library_trim_pictures(library, SPOOR_ALL_PICTURES_BYTES, error);
}
