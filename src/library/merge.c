/* Ids differ between libraries, so rows are matched by their keys. Steps go through the code that records
 * them, which keeps every total right. */
#include "library/merge.h"

#include "library/findings.h"
#include "library/knowledge.h"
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

/* Whether there may be more. A run that was still going at the last merge gets the rest of its steps. */
static bool copy_some_steps(Merge *merge, const SpoorRun *run, gint64 here)
{
    gint64 last = spoor_db_int(merge->library, "SELECT last_number FROM runs WHERE id = ?", WITH(INT(here)));
    g_auto(SpoorRows) rows = spoor_db_query(merge->source,
                                            "SELECT t.flags," STEP_COLUMNS "FROM steps t" STEP_JOINS
                                            "WHERE t.run = ? AND t.number > ? ORDER BY t.number LIMIT ?",
                                            WITH(INT(run->id), INT(last), INT(ROWS_AT_ONCE)));
    int count = 0;
    for (; spoor_rows_next(&rows); count++) {
        bool starts_in_app = (spoor_rows_int(&rows) & SPOOR_STEP_STARTS_IN_APP) != 0;
        g_autoptr(SpoorStep) step = spoor_rows_step(&rows);
        if (step == NULL)
            break;
        step->run = here;
        spoor_db_append_step(merge->library, run->package, step, starts_in_app);
        merge->merged->steps += spoor_event_counts(step->event);
    }
    return count == ROWS_AT_ONCE;
}

static bool copy_run(Merge *merge, SpoorRun *run, GError **error)
{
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
                       " LEFT JOIN runs r ON r.id = run WHERE crash = ? ORDER BY o.id",
                       WITH(INT(there)));
    while (spoor_rows_next(&rows)) {
        SpoorOccurrence occurrence = {.crash = here, .key = spoor_rows_peek(&rows)};
        occurrence.run = spoor_library_find_run(merge->library, spoor_rows_peek(&rows));
        occurrence.number = (int)spoor_rows_int(&rows);
        occurrence.in_replay = spoor_rows_int(&rows);
        occurrence.build = spoor_rows_peek(&rows);
        occurrence.seen = spoor_rows_int(&rows);
        spoor_db_add_occurrence(merge->library, &occurrence);
    }
}

static void copy_crash(Merge *merge, const SpoorFindingRecord *crash)
{
    merge->merged->crashes +=
        spoor_library_finding_id(merge->library, crash->package, crash->finding->signature) == 0;
    gint64 here = spoor_db_crash(merge->library, crash->package, crash->finding);
    copy_occurrences(merge, crash->id, here);
    g_auto(SpoorRows) rows = spoor_db_query(
        merge->source, "SELECT path, 1 FROM crashes WHERE id = ? AND path IS NOT NULL", WITH(INT(crash->id)));
    g_autoptr(SpoorPath) path = spoor_rows_next(&rows) ? spoor_rows_path(&rows) : NULL;
    if (path != NULL)
        spoor_db_offer_crash_path(merge->library, here, path, crash->verified);
}

static bool copy_crashes(Merge *merge, GError **error)
{
    g_autoptr(GPtrArray) crashes = spoor_library_crashes(merge->source, NULL, 0, error);
    if (crashes == NULL)
        return false;
    spoor_library_begin(merge->library);
    for (guint i = 0; i < crashes->len; i++)
        copy_crash(merge, crashes->pdata[i]);
    return commit(merge, true, error);
}

static void copy_edge(const SpoorEdge *edge, void *data)
{
    const Merge *merge = data;
    const char *package = merge->package;
    const SpoorValue *key =
        WITH(TEXT(package), INT(edge->from_state), INT(edge->action), INT(edge->to_state), INT(edge->count));
    /* Not the sum, which would grow with each merge. */
    const char *raise = "UPDATE edges SET count = max(count, ?5)"
                        " WHERE package = ?1 AND from_state = ?2 AND action = ?3 AND to_state = ?4";
    if (spoor_db_run(merge->library, raise, key) > 0)
        return;
    spoor_db_add_edge(merge->library, package, edge, spoor_db_event(merge->library, edge->event));
    spoor_db_run(merge->library, raise, key);
}

static bool copy_edges(Merge *merge, GError **error)
{
    spoor_library_begin(merge->library);
    g_auto(SpoorRows) rows = spoor_db_query(merge->source, "SELECT DISTINCT package FROM edges", NULL);
    bool read = true;
    while (read && spoor_rows_next(&rows)) {
        g_autofree char *package = spoor_rows_copy(&rows);
        merge->package = package;
        read = spoor_library_each_edge(merge->source, package, copy_edge, merge, error);
    }
    return commit(merge, read, error);
}

static GPtrArray *read_paths(SpoorLibrary *source, const GPtrArray *infos, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_path_free);
    for (guint i = 0; i < infos->len; i++) {
        SpoorPath *path = spoor_library_path(source, ((const SpoorPathInfo *)infos->pdata[i])->name, error);
        if (path == NULL)
            return NULL;
        g_ptr_array_add(paths, path);
    }
    return g_steal_pointer(&paths);
}

static bool copy_paths(Merge *merge, GError **error)
{
    g_autoptr(GPtrArray) infos = spoor_library_paths(merge->source, NULL, error);
    g_autoptr(GPtrArray) paths = infos != NULL ? read_paths(merge->source, infos, error) : NULL;
    g_autoptr(GPtrArray) orders = paths != NULL ? spoor_library_orders(merge->source, NULL, error) : NULL;
    if (orders == NULL)
        return false;
    spoor_library_begin(merge->library);
    SpoorAdoption *adoption = &merge->merged->adoption;
    bool adopted = spoor_library_adopt(merge->library, paths, orders, adoption, error);
    for (guint i = 0; i < infos->len && adopted; i++) {
        const SpoorPathInfo *info = infos->pdata[i];
        spoor_db_run(merge->library,
                     "UPDATE paths SET replayed = ?1, build = ?, health = ? WHERE name = ? AND replayed < ?1",
                     WITH(INT(info->replayed), TEXT(info->build), TEXT(info->health),
                          TEXT(g_hash_table_lookup(adoption->names, info->name))));
    }
    g_autofree char *title = g_strconcat("the paths merged from ", merge->source->filename, NULL);
    spoor_library_title_change(merge->library, title);
    return commit(merge, adopted, error);
}

/* Rows that need no more than their run, replay or crash looked up by its key. */
static const struct {
    const char *select, *insert;
} dependents[] = {
    {"SELECT package, build, activities FROM builds", "INSERT OR IGNORE INTO builds VALUES (?, ?, ?)"},
    {"SELECT key, name, data FROM attachments JOIN runs ON id = run",
     "INSERT INTO attachments SELECT id, ?2, ?3 FROM runs WHERE key = ?1"
     " ON CONFLICT DO UPDATE SET data = ?3 WHERE length(?3) >= length(data)"},
    {"SELECT p.package, activity, need, suggestion, key, number FROM places p LEFT JOIN runs ON id = run",
     "INSERT OR IGNORE INTO places VALUES (?, ?, ?, ?, coalesce((SELECT id FROM runs WHERE key = ?), 0), ?)"},
    {"SELECT key, at, target, package, build, signature, mode, health, attempts, matched, steps FROM replays",
     "INSERT OR IGNORE INTO replays VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"},
    {"SELECT key, cause, count FROM causes JOIN replays ON id = replay",
     "INSERT OR IGNORE INTO causes SELECT id, ?2, ?3 FROM replays WHERE key = ?1"},
    {"SELECT package, signature FROM crashes WHERE known",
     "UPDATE crashes SET known = 1 WHERE package = ? AND signature = ?"},
    {"SELECT attempts, matched, measured, package, signature, path_steps FROM crashes",
     "UPDATE crashes SET attempts = ?, matched = ?, measured = ? WHERE package = ? AND signature = ?"
     " AND measured < ?3 AND (path IS NULL OR path_steps = ?6)"},
};

bool spoor_library_merge(SpoorLibrary *library, SpoorLibrary *source, SpoorMerged *merged,
                         GCancellable *cancel, GError **error)
{
    Merge merge = {library, source, merged, cancel};
    bool done = copy_paths(&merge, error) &&
                copy_rows(&merge, "SELECT digest, zlib_xml FROM screens",
                          "INSERT OR IGNORE INTO screens VALUES (NULL, ?, ?)", error) &&
                copy_runs(&merge, error) && copy_crashes(&merge, error) && copy_edges(&merge, error);
    for (gsize i = 0; i < G_N_ELEMENTS(dependents) && done; i++)
        done = copy_rows(&merge, dependents[i].select, dependents[i].insert, error);
    return done;
}
