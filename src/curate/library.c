/* Curation across the whole library: extracting ways, finding duplicates, pruning runs and standing orders.
 */
#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "curate/commands.h"
#include "library/knowledge.h"
#include "library/prune.h"
#include "library/runs.h"
#include "library/ways.h"
#include "path/event_text.h"
#include "screen/activity.h"

#define EXTRACTED "extracted"

/* The path that an earlier extraction made with this note, among `earlier` (of SpoorPathInfo), or NULL. */
static const SpoorPathInfo *find_extracted(const GPtrArray *earlier, const char *note)
{
    for (guint i = 0; i < earlier->len; i++)
        if (g_strcmp0(((const SpoorPathInfo *)earlier->pdata[i])->note, note) == 0)
            return earlier->pdata[i];
    return NULL;
}

static bool keep_way(SpoorCuration *curation, SpoorPath *way, const GPtrArray *earlier, GError **error)
{
    const char *activity = spoor_event_argument(way->events->pdata[way->events->len - 1], 0);
    way->note = g_strconcat("The shortest known way to ", activity, NULL);
    const SpoorPathInfo *old = find_extracted(earlier, way->note);
    if (old != NULL && old->steps <= spoor_path_length(way) && strcmp(old->health, "diverged") != 0)
        return true;
    g_autofree char *short_name = spoor_text_printable(spoor_activity_short(activity));
    g_autofree char *wanted = g_strconcat("to-", g_strdelimit(short_name, "/\\$ ", '-'), NULL);
    way->name = old != NULL ? g_strdup(old->name) : spoor_library_free_name(curation->library, wanted);
    spoor_path_add_tag(way, EXTRACTED);
    for (guint i = 0; old != NULL && old->tags[i] != NULL; i++)
        if (strcmp(old->tags[i], SPOOR_OLD_START_TAG) != 0)
            spoor_path_add_tag(way, old->tags[i]);
    spoor_curate_report(curation, old != NULL ? "Replaced" : "Saved", way);
    return spoor_library_save_path(curation->library, way, true, error);
}

static bool keep_ways(SpoorCuration *curation, const GPtrArray *ways, GError **error)
{
    g_autoptr(GPtrArray) earlier =
        spoor_library_paths(curation->library, &(SpoorPathFilter){.tag = EXTRACTED}, error);
    if (earlier == NULL)
        return false;
    for (guint i = 0; i < ways->len; i++)
        if (!keep_way(curation, ways->pdata[i], earlier, error))
            return false;
    spoor_library_title_change(curation->library, "extract");
    return true;
}

static void sum_up_ways(GString *out, const GPtrArray *ways)
{
    int clearing = 0, old = 0;
    for (guint i = 0; i < ways->len; i++) {
        clearing += ((const SpoorPath *)ways->pdata[i])->reset == SPOOR_RESET_CLEAR;
        old += spoor_path_find_tag(ways->pdata[i], SPOOR_OLD_START_TAG) >= 0;
    }
    g_string_append_printf(out, "Activities with a path: %u. `replay --tag " EXTRACTED "` tries them.\n",
                           ways->len);
    if (clearing > 0)
        g_string_append_printf(out, "Ways that begin by clearing the app's data: %d.\n", clearing);
    if (old > 0)
        g_string_append_printf(
            out,
            "Ways that need the app as an earlier launch found it, such as logged out: %d, "
            "tagged " SPOOR_OLD_START_TAG ".\n",
            old);
}

bool spoor_curate_extract(SpoorCuration *curation, GError **error)
{
    g_autoptr(GPtrArray) runs = spoor_library_runs(curation->library, curation->operands[0], 0, error);
    if (runs == NULL)
        return false;
    g_autoptr(GHashTable) packages = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) ways = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_path_free);
    for (guint i = 0; i < runs->len; i++) {
        char *package = ((const SpoorRun *)runs->pdata[i])->package;
        if (!g_hash_table_add(packages, package))
            continue;
        GPtrArray *found = spoor_library_shortest_ways(curation->library, package, error);
        if (found == NULL)
            return false;
        g_ptr_array_extend_and_steal(ways, found);
    }
    if (ways->len == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "no run has reached an activity of %s yet; explore it first",
                          curation->count > 0 ? curation->operands[0] : "any app");
    spoor_library_begin(curation->library);
    bool kept = keep_ways(curation, ways, error);
    sum_up_ways(curation->out, ways);
    return spoor_library_finish(curation->library, kept, error);
}

/* A hash for each beginning of the path: its first step, its first two, and so on. */
static GArray *hash_beginnings(const SpoorPath *path)
{
    GArray *hashes = g_array_new(false, false, sizeof(guint64));
    guint64 hash = spoor_hash_text(SPOOR_HASH_SEED, path->package);
    for (guint i = 0; i < path->events->len; i++) {
        g_autofree char *line = spoor_event_format(path->events->pdata[i]);
        hash = spoor_hash_text(hash, line);
        g_array_append_val(hashes, hash);
    }
    return hashes;
}

static const char *name_at(const GPtrArray *infos, guint position)
{
    return ((const SpoorPathInfo *)infos->pdata[position])->name;
}

static void list_duplicates(GString *out, const GPtrArray *infos, const GPtrArray *beginnings)
{
    g_autoptr(GHashTable) wholes = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < infos->len; i++) {
        const GArray *hashes = beginnings->pdata[i];
        guint64 *whole = hashes->len > 0 ? &g_array_index(hashes, guint64, hashes->len - 1) : NULL;
        const char *twin = whole != NULL ? g_hash_table_lookup(wholes, whole) : NULL;
        if (twin != NULL)
            g_string_append_printf(out, "'%s' has the same steps as '%s'\n", name_at(infos, i), twin);
        else if (whole != NULL)
            g_hash_table_insert(wholes, whole, (char *)name_at(infos, i));
    }
    for (guint i = 0; i < infos->len; i++) {
        const GArray *hashes = beginnings->pdata[i];
        for (guint length = 1; length < hashes->len; length++) {
            const char *part = g_hash_table_lookup(wholes, &g_array_index(hashes, guint64, length - 1));
            if (part != NULL)
                g_string_append_printf(out, "'%s' repeats all of '%s' as its steps 1-%u\n", name_at(infos, i),
                                       part, length);
        }
    }
}

bool spoor_curate_duplicates(SpoorCuration *curation, GError **error)
{
    g_autoptr(GPtrArray) infos = spoor_library_paths(curation->library, NULL, error);
    if (infos == NULL)
        return false;
    g_autoptr(GPtrArray) beginnings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < infos->len; i++) {
        g_autoptr(SpoorPath) path = spoor_library_path(curation->library, name_at(infos, i), error);
        if (path == NULL)
            return false;
        g_ptr_array_add(beginnings, hash_beginnings(path));
    }
    list_duplicates(curation->out, infos, beginnings);
    if (curation->out->len == 0)
        g_string_append(curation->out, "No path repeats another\n");
    return true;
}

/* A run goes if it is named, or if there is a limit and it is past every one. A limit of -1 is none. */
typedef struct {
    gint64 keep, days;
    GHashTable *named;
} Retention;

static bool read_retention(const SpoorCuration *curation, Retention *retention, GError **error)
{
    for (char **word = curation->operands; *word != NULL; word++) {
        gint64 id = 0;
        if (spoor_prefixed_number(*word, "run:", &id)) {
            g_autoptr(SpoorRun) run = spoor_library_run(curation->library, id, error);
            if (run == NULL)
                return false;
            g_hash_table_add(retention->named, GINT_TO_POINTER(id));
        } else if (!spoor_prefixed_number(*word, "keep=", &retention->keep) &&
                   !spoor_prefixed_number(*word, "days=", &retention->days)) {
            return spoor_fail(error, SPOOR_ERROR_INPUT,
                              "'%s' does not say which runs to remove; write keep=10, days=30 or run:4",
                              *word);
        }
    }
    return true;
}

/* `newer` counts each app's runs so far. Replays do not count, or one shrink would push out a week of nights.
 */
static bool is_expired(const Retention *retention, const SpoorRun *run, GHashTable *newer)
{
    int count = GPOINTER_TO_INT(g_hash_table_lookup(newer, run->package));
    g_hash_table_insert(newer, run->package, GINT_TO_POINTER(count + (strcmp(run->kind, "replay") != 0)));
    gint64 age_days = (g_get_real_time() - run->started * G_USEC_PER_SEC) / G_TIME_SPAN_DAY;
    return g_hash_table_contains(retention->named, GINT_TO_POINTER(run->id)) ||
           (MAX(retention->keep, retention->days) >= 0 && count >= retention->keep &&
            age_days >= retention->days);
}

bool spoor_curate_prune(SpoorCuration *curation, GError **error)
{
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    Retention retention = {.keep = -1, .days = -1, .named = named};
    g_autoptr(GPtrArray) runs = read_retention(curation, &retention, error)
                                    ? spoor_library_runs(curation->library, NULL, 0, error)
                                    : NULL;
    if (runs == NULL)
        return false;
    g_autoptr(GHashTable) newer = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) doomed = g_array_new(false, false, sizeof(gint64));
    gint64 steps = 0;
    for (guint i = 0; i < runs->len; i++) {
        const SpoorRun *run = runs->pdata[i];
        if (!is_expired(&retention, run, newer))
            continue;
        SpoorRunNeed need = spoor_library_run_need(curation->library, run->id);
        if (need == SPOOR_RUN_SPARE) {
            g_array_append_val(doomed, run->id);
            steps += run->steps;
        } else {
            g_string_append_printf(curation->out, "Run %" G_GINT64_FORMAT " stays: %s\n", run->id,
                                   need == SPOOR_RUN_LIVE ? "it may still be going"
                                                          : "it holds a crash's steps");
        }
    }
    g_string_append_printf(
        curation->out, "%s %u run%s of %" G_GINT64_FORMAT " step%s%s\n",
        curation->switched ? "Removed" : "Would remove", doomed->len, spoor_plural(doomed->len), steps,
        spoor_plural(steps),
        curation->switched || doomed->len == 0 ? "" : ". This cannot be undone; add --yes to do it");
    return !curation->switched || doomed->len == 0 || spoor_library_prune(curation->library, doomed, error);
}

bool spoor_curate_orders(SpoorCuration *curation, GError **error)
{
    g_autoptr(GPtrArray) orders = spoor_library_orders(curation->library, curation->operands[0], error);
    /* Each app's are numbered apart, as the `orders` of a session are. */
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; orders != NULL && i < orders->len; i++) {
        const SpoorOrder *order = orders->pdata[i];
        int number = GPOINTER_TO_INT(g_hash_table_lookup(counts, order->package)) + 1;
        g_hash_table_insert(counts, order->package, GINT_TO_POINTER(number));
        g_string_append_printf(curation->out, "%s %d  %s%s\n", order->package, number, order->line,
                               order->foreign ? "  (from elsewhere)" : "");
    }
    if (curation->out->len == 0)
        g_string_append(curation->out, "No rules or blocks are stored\n");
    return orders != NULL;
}

bool spoor_curate_forget(SpoorCuration *curation, GError **error)
{
    g_autoptr(GPtrArray) orders = spoor_library_orders(curation->library, curation->operands[0], error);
    if (orders == NULL)
        return false;
    gint64 number = 0;
    if (!spoor_prefixed_number(curation->operands[1], "", &number) || number < 1 || number > orders->len)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s has no order %s; `path orders` lists them",
                          curation->operands[0], curation->operands[1]);
    const SpoorOrder *order = orders->pdata[number - 1];
    g_string_append_printf(curation->out, "Forgot: %s\n", order->line);
    return spoor_library_remove_order(curation->library, order->package, order->line, error);
}
