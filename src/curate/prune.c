/* `path prune`: chooses the runs to remove. */
#include <string.h>

#include "base/text.h"
#include "curate/commands.h"
#include "library/runs.h"
#include "library/target.h"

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
    if (strcmp(run->kind, "replay") != 0)
        g_hash_table_insert(newer, run->package, GINT_TO_POINTER(count + 1));
    if (g_hash_table_contains(retention->named, GINT_TO_POINTER(run->id)))
        return true;
    bool has_limit = retention->keep >= 0 || retention->days >= 0;
    gint64 age_days = (g_get_real_time() - run->started * G_USEC_PER_SEC) / G_TIME_SPAN_DAY;
    return has_limit && count >= retention->keep && age_days >= retention->days;
}

bool spoor_curate_prune(SpoorCuration *curation, GError **error)
{
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    Retention retention = {.keep = -1, .days = -1, .named = named};
    if (!read_retention(curation, &retention, error))
        return false;
    g_autoptr(GPtrArray) runs = spoor_library_runs(curation->library, NULL, 0, error);
    if (runs == NULL)
        return false;
    g_autoptr(GHashTable) newer = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) spare = g_array_new(false, false, sizeof(gint64));
    gint64 steps = 0;
    for (guint i = 0; i < runs->len; i++) {
        const SpoorRun *run = runs->pdata[i];
        if (!is_expired(&retention, run, newer))
            continue;
        SpoorRunNeed need = spoor_library_run_need(curation->library, run->id);
        if (need == SPOOR_RUN_SPARE) {
            g_array_append_val(spare, run->id);
            steps += run->steps;
        } else {
            g_string_append_printf(curation->out, "Run %" G_GINT64_FORMAT " stays: %s\n", run->id,
                                   need == SPOOR_RUN_LIVE ? "it may still be going"
                                                          : "it holds a crash's steps");
        }
    }
    bool confirmed = curation->switched;
    g_string_append_printf(curation->out, "%s %u run%s of %" G_GINT64_FORMAT " step%s",
                           confirmed ? "Removed" : "Would remove", spare->len, spoor_plural(spare->len),
                           steps, spoor_plural(steps));
    if (!confirmed && spare->len > 0)
        g_string_append(curation->out, ". This cannot be undone; add --yes to do it");
    g_string_append_c(curation->out, '\n');
    if (!confirmed || spare->len == 0)
        return true;
    return spoor_library_prune(curation->library, spare, error);
}
