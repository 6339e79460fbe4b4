/* `path extract`: keeps the shortest known way to each page as a named path. */
#include <string.h>

#include "curate/beginnings.h"
#include "curate/commands.h"
#include "curate/curate.h"
#include "curate/ways.h"
#include "library/pages.h"
#include "library/replays.h"
#include "library/runs.h"
#include "library/target.h"
#include "screen/activity.h"

#define EXTRACTED "extracted"

#define NOTE "The shortest known way to "

enum {
    /* A way that fails teaches the library, which may then know another. If that fails too, leftover data
     * may be the cause. */
    ROUNDS_WITH_DATA = 2,
    MOST_ROUNDS = 4,
};

/* A page, and what is to stand for it. */
typedef struct {
    SpoorPath *way; /* without includes */
    SpoorWayResult result;
    const SpoorPathInfo *old; /* from an earlier extraction; nullable */
    bool needs_old_start;     /* as the latest runs tell */
    bool old_stays;           /* `way` is that path */
} Goal;

typedef struct {
    SpoorCuration curation;
    SpoorWayTest *test; /* nullable */
    void *data;
    GHashTable *earlier; /* of SpoorPathInfo, by key_of() */
    GHashTable *by_key;  /* of Goal */
    GPtrArray *goals;    /* owns them */
} Extraction;

static void free_goal(gpointer goal)
{
    spoor_path_free(((Goal *)goal)->way);
    g_free(goal);
}

/* A page may have been renamed since a path to it was made. Caller frees. */
static char *key_of(SpoorLibrary *library, const char *package, const char *place)
{
    const char *name = spoor_place_page(place);
    g_autoptr(SpoorPageRecord) page =
        name != NULL ? spoor_library_find_page(library, package, name, NULL) : NULL;
    return page != NULL ? g_strdup_printf("%" G_GINT64_FORMAT, page->id)
                        : g_strconcat(package, " ", place, NULL);
}

static const char *place_of(const SpoorPath *way)
{
    return spoor_event_argument(way->events->pdata[way->events->len - 1], 0);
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

/* The earlier path without includes, if it is as good as `way`; else NULL. */
static SpoorPath *earlier_if_good(SpoorLibrary *library, const SpoorPathInfo *old, const SpoorPath *way)
{
    bool may_work = old != NULL && strcmp(old->health, "diverged") != 0;
    g_autoptr(SpoorPath) path = may_work ? spoor_library_path(library, old->target, NULL) : NULL;
    g_autoptr(SpoorPath) whole = path != NULL ? spoor_expand_path(library, path, NULL) : NULL;
    return whole != NULL && spoor_path_length(whole) <= spoor_path_length(way) ? g_steal_pointer(&whole)
                                                                               : NULL;
}

static bool have_same_steps(const SpoorPath *a, const SpoorPath *b)
{
    g_autofree char *first = spoor_path_format(a, false);
    g_autofree char *second = spoor_path_format(b, false);
    return strcmp(first, second) == 0;
}

/* Makes `way` the path to its page, unless one is settled or this very one has failed. */
static bool consider(Extraction *extraction, SpoorPath *way, GError **error)
{
    SpoorLibrary *library = extraction->curation.library;
    g_autofree char *key = key_of(library, way->package, place_of(way));
    Goal *goal = g_hash_table_lookup(extraction->by_key, key);
    way->name = name_for(place_of(way));
    way->note = g_strconcat(NOTE, place_of(way), NULL);
    if (goal != NULL && (goal->result != SPOOR_WAY_FAILS || have_same_steps(goal->way, way)))
        return true;
    if (goal == NULL) {
        goal = g_new0(Goal, 1);
        goal->old = g_hash_table_lookup(extraction->earlier, key);
        goal->way = earlier_if_good(library, goal->old, way);
        goal->old_stays = goal->way != NULL;
        g_ptr_array_add(extraction->goals, goal);
        g_hash_table_insert(extraction->by_key, g_steal_pointer(&key), goal);
    }
    goal->needs_old_start = spoor_path_find_tag(way, SPOOR_OLD_START_TAG) >= 0;
    if (goal->old_stays)
        return true;
    spoor_path_free(goal->way);
    goal->way = spoor_path_copy(way);
    return extraction->test == NULL || extraction->test(goal->way, &goal->result, extraction->data, error);
}

static int count_results(const Extraction *extraction, SpoorWayResult result)
{
    int count = 0;
    for (guint i = 0; i < extraction->goals->len; i++) {
        const Goal *goal = extraction->goals->pdata[i];
        count += goal->result == result && !goal->old_stays;
    }
    return count;
}

static bool find_ways(Extraction *extraction, const char *package, GError **error)
{
    int failed_elsewhere = count_results(extraction, SPOOR_WAY_FAILS);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        g_autoptr(GPtrArray) ways =
            spoor_shortest_ways(extraction->curation.library, package, round >= ROUNDS_WITH_DATA, error);
        if (ways == NULL)
            return false;
        for (guint i = 0; i < ways->len; i++)
            if (!consider(extraction, ways->pdata[i], error))
                return false;
        if (count_results(extraction, SPOOR_WAY_FAILS) == failed_elsewhere)
            break;
    }
    return true;
}

static bool keep_way(SpoorCuration *curation, const Goal *goal, const SpoorBeginnings *beginnings,
                     GError **error)
{
    SpoorPath *way = goal->way;
    const SpoorPathInfo *old = goal->old;
    g_autofree char *wanted = way->name;
    way->name =
        old != NULL ? g_strdup(old->name) : spoor_library_free_name(curation->library, way->package, wanted);
    spoor_path_add_tag(way, EXTRACTED);
    for (guint i = 0; old != NULL && old->tags[i] != NULL; i++)
        if (strcmp(old->tags[i], SPOOR_OLD_START_TAG) != 0)
            spoor_path_add_tag(way, old->tags[i]);
    g_autoptr(SpoorPath) replaced =
        old != NULL ? spoor_library_path(curation->library, old->target, NULL) : NULL;
    if (replaced != NULL)
        spoor_path_add_hooks(way, replaced);
    spoor_curate_report(curation, old != NULL ? "Replaced" : "Saved", way);
    g_autoptr(SpoorPath) shared = spoor_path_copy(way);
    spoor_beginnings_share(beginnings, shared);
    if (!spoor_library_save_path(curation->library, shared, true, error))
        return false;
    SpoorReplayRecord trial = {.target = way->name,
                               .package = way->package,
                               .mode = "settled",
                               .health = "intact",
                               .attempts = 1,
                               .matched = 1,
                               .steps = spoor_path_length(way)};
    return goal->result != SPOOR_WAY_WORKS || spoor_library_record_replay(curation->library, &trial, error);
}

static int by_length(gconstpointer a, gconstpointer b)
{
    return spoor_path_length((*(Goal *const *)a)->way) - spoor_path_length((*(Goal *const *)b)->way);
}

static bool keep_ways(Extraction *extraction, GError **error)
{
    SpoorCuration *curation = &extraction->curation;
    g_autoptr(SpoorBeginnings) beginnings = spoor_beginnings_new(curation->library, EXTRACTED, error);
    if (beginnings == NULL)
        return false;
    g_ptr_array_sort(extraction->goals, by_length);
    for (guint i = 0; i < extraction->goals->len; i++) {
        const Goal *goal = extraction->goals->pdata[i];
        if (goal->result == SPOOR_WAY_FAILS) {
            g_string_append_printf(curation->out, "Left out '%s': no known way there works now\n",
                                   goal->way->name);
            continue;
        }
        if (!goal->old_stays && !keep_way(curation, goal, beginnings, error))
            return false;
        spoor_beginnings_add(beginnings, goal->way);
    }
    spoor_library_title_change(curation->library, "extract");
    return true;
}

static void sum_up(const Extraction *extraction, GString *out)
{
    int kept = 0, clearing = 0, old = 0, untried = count_results(extraction, SPOOR_WAY_UNTRIED);
    for (guint i = 0; i < extraction->goals->len; i++) {
        const Goal *goal = extraction->goals->pdata[i];
        if (goal->result == SPOOR_WAY_FAILS)
            continue;
        kept++;
        clearing += goal->way->reset == SPOOR_RESET_CLEAR;
        old += goal->needs_old_start;
    }
    g_string_append_printf(out, "Pages with a path: %d.\n", kept);
    if (untried > 0)
        g_string_append_printf(
            out, "Not verified: %d. `replay --tag " EXTRACTED "` tries them%s.\n", untried,
            extraction->test == NULL ? "; with -s SERIAL, extract keeps only those that work" : "");
    if (clearing > 0)
        g_string_append_printf(out, "Ways that begin by clearing the app's data: %d.\n", clearing);
    if (old > 0)
        g_string_append_printf(
            out,
            "Ways that need the app as an earlier launch found it, such as logged out: %d, "
            "tagged " SPOOR_OLD_START_TAG ".\n",
            old);
}

bool spoor_extract(SpoorLibrary *library, const char *package, SpoorWayTest *test, void *data, GString *out,
                   GError **error)
{
    g_autoptr(GPtrArray) runs = spoor_library_runs(library, package, 0, error);
    g_autoptr(GPtrArray) infos =
        runs != NULL ? spoor_library_paths(library, &(SpoorPathFilter){.tag = EXTRACTED}, error) : NULL;
    if (infos == NULL)
        return false;
    g_autoptr(GHashTable) earlier = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < infos->len; i++) {
        SpoorPathInfo *info = infos->pdata[i];
        if (info->note != NULL && g_str_has_prefix(info->note, NOTE))
            g_hash_table_insert(earlier, key_of(library, info->package, info->note + strlen(NOTE)), info);
    }
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) goals = g_ptr_array_new_with_free_func(free_goal);
    Extraction extraction = {{.library = library, .out = out}, test, data, earlier, by_key, goals};
    g_autoptr(GHashTable) packages = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < runs->len; i++) {
        char *app = ((const SpoorRun *)runs->pdata[i])->package;
        if (g_hash_table_add(packages, app) && !find_ways(&extraction, app, error))
            return false;
    }
    if (goals->len == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "no run has reached a page of %s yet; explore it first",
                          package != NULL ? package : "any app");
    spoor_library_begin(library);
    bool kept = keep_ways(&extraction, error);
    sum_up(&extraction, out);
    return spoor_library_finish(library, kept, error);
}

bool spoor_extracted_may_yield(const SpoorPath *own, const SpoorPath *other)
{
    if (spoor_path_find_tag(own, EXTRACTED) < 0 || spoor_path_find_tag(other, EXTRACTED) < 0 ||
        own->note == NULL || !g_str_has_prefix(own->note, NOTE) || g_strcmp0(own->note, other->note) != 0 ||
        own->reset != other->reset || own->known != NULL || own->events->len == 0 || other->events->len == 0)
        return false;
    for (guint i = 0; i < own->tags->len; i++)
        if (strcmp(own->tags->pdata[i], SPOOR_OLD_START_TAG) != 0 &&
            spoor_path_find_tag(other, own->tags->pdata[i]) < 0)
            return false;
    /* A step that a person wrote has no recorded screen. */
    for (guint i = 0; i + 1 < own->events->len; i++) {
        const SpoorEvent *event = own->events->pdata[i];
        if ((event->verb != SPOOR_VERB_INCLUDE && event->hints.effect == SPOOR_EFFECT_UNKNOWN) ||
            event->comment_above != NULL || event->comment_after != NULL)
            return false;
    }
    const SpoorEvent *end = own->events->pdata[own->events->len - 1];
    const SpoorEvent *other_end = other->events->pdata[other->events->len - 1];
    return own->before->len + own->after->len == 0 && end->verb == SPOOR_VERB_EXPECT &&
           g_strcmp0(spoor_event_argument(end, 0), own->note + strlen(NOTE)) == 0 &&
           spoor_selector_is_empty(&end->selector) &&
           (end->hints.before.activity == NULL || other_end->hints.before.activity == NULL ||
            strcmp(spoor_activity_short(end->hints.before.activity),
                   spoor_activity_short(other_end->hints.before.activity)) == 0);
}

bool spoor_curate_extract(SpoorCuration *curation, GError **error)
{
    return spoor_extract(curation->library, curation->operands[0], NULL, NULL, curation->out, error);
}
