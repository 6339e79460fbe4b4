/* `path extract`: keeps the shortest known way to each page as a named path. */
#include <string.h>

#include "curate/commands.h"
#include "curate/ways.h"
#include "library/pages.h"
#include "library/runs.h"
#include "screen/activity.h"

#define EXTRACTED "extracted"

#define NOTE "The shortest known way to "

static gint64 page_id(SpoorLibrary *library, const char *package, const char *place)
{
    const char *name = spoor_place_page(place);
    g_autoptr(SpoorPageRecord) page =
        name != NULL ? spoor_library_find_page(library, package, name, NULL) : NULL;
    return page != NULL ? page->id : 0;
}

/* The path that an earlier extraction made to this place, among `earlier` (of SpoorPathInfo), or NULL. Its
 * page may have been renamed since. */
static const SpoorPathInfo *find_extracted(SpoorLibrary *library, const GPtrArray *earlier,
                                           const char *package, const char *place)
{
    gint64 page = page_id(library, package, place);
    for (guint i = 0; i < earlier->len; i++) {
        const SpoorPathInfo *info = earlier->pdata[i];
        if (info->note == NULL || !g_str_has_prefix(info->note, NOTE) || strcmp(info->package, package) != 0)
            continue;
        const char *goal = info->note + strlen(NOTE);
        if (page != 0 ? page_id(library, package, goal) == page : strcmp(goal, place) == 0)
            return info;
    }
    return NULL;
}

/* "to-Settings-Appearance" for the page Settings › Appearance. Caller frees. */
static char *name_for(const char *place)
{
    g_autoptr(GRegex) gaps = g_regex_new("[^\\w]+", 0, 0, NULL);
    g_autofree char *words = g_strconcat("to ", spoor_place_name(place), NULL);
    char *name = g_regex_replace_literal(gaps, words, -1, 0, "-", 0, NULL);
    if (g_str_has_suffix(name, "-"))
        name[strlen(name) - 1] = '\0';
    return name;
}

static bool keep_way(SpoorCuration *curation, SpoorPath *way, const GPtrArray *earlier, GError **error)
{
    const char *place = spoor_event_argument(way->events->pdata[way->events->len - 1], 0);
    way->note = g_strconcat(NOTE, place, NULL);
    const SpoorPathInfo *old = find_extracted(curation->library, earlier, way->package, place);
    if (old != NULL && old->steps <= spoor_path_length(way) && strcmp(old->health, "diverged") != 0)
        return true;
    g_autofree char *wanted = name_for(place);
    way->name =
        old != NULL ? g_strdup(old->name) : spoor_library_free_name(curation->library, way->package, wanted);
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
    g_string_append_printf(out, "Pages with a path: %u. `replay --tag " EXTRACTED "` tries them.\n",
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
        GPtrArray *found = spoor_shortest_ways(curation->library, package, error);
        if (found == NULL)
            return false;
        g_ptr_array_extend_and_steal(ways, found);
    }
    if (ways->len == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "no run has reached a page of %s yet; explore it first",
                          curation->count > 0 ? curation->operands[0] : "any app");
    spoor_library_begin(curation->library);
    bool kept = keep_ways(curation, ways, error);
    sum_up_ways(curation->out, ways);
    return spoor_library_finish(curation->library, kept, error);
}
