/* Listing and searching paths. */
#include <string.h>

#include "graph/page.h"
#include "library/paths.h"
#include "library/stored.h"
#include "screen/activity.h"

static void free_info(gpointer data)
{
    SpoorPathInfo *info = data;
    g_strfreev(info->tags);
    g_free(info);
}

static char **read_list(SpoorRows *rows)
{
    g_autofree char *list = spoor_rows_copy(rows);
    return g_strsplit(g_strchomp(list), "\n", -1);
}

static SpoorPathInfo *read_info(SpoorRows *rows)
{
    static const SpoorField fields[] =
        FIELDS(FIELD(SpoorPathInfo, target), FIELD(SpoorPathInfo, name), FIELD(SpoorPathInfo, package),
               FIELD(SpoorPathInfo, note), FIELD(SpoorPathInfo, steps), FIELD(SpoorPathInfo, changed),
               FIELD(SpoorPathInfo, replayed), FIELD(SpoorPathInfo, build), FIELD(SpoorPathInfo, health),
               FIELD(SpoorPathInfo, foreign));
    SpoorPathInfo *info = spoor_rows_record(rows, sizeof(SpoorPathInfo), fields);
    info->tags = read_list(rows);
    return info;
}

static bool holds(const char *text, const char *part, bool whole)
{
    g_autofree char *folded_text = g_utf8_casefold(text != NULL ? text : "", -1);
    g_autofree char *valid_part = g_utf8_make_valid(part, -1);
    g_autofree char *folded_part = g_utf8_casefold(valid_part, -1);
    return whole ? strcmp(folded_text, folded_part) == 0 : strstr(folded_text, folded_part) != NULL;
}

static bool any_holds(char **texts, const char *part, bool whole)
{
    for (; *texts != NULL; texts++)
        if (holds(*texts, part, whole))
            return true;
    return false;
}

static bool passes_through(const char *package, char **activities, const char *pattern)
{
    for (; *activities != NULL; activities++) {
        /* An expectation may give a short name. */
        g_autofree char *activity = spoor_activity_expand(package, *activities);
        if (spoor_activity_matches(pattern, activity))
            return true;
    }
    return false;
}

static bool passes(const SpoorPathInfo *info, char **activities, const SpoorPathFilter *filter)
{
    if (filter->search != NULL && !holds(info->name, filter->search, false) &&
        !holds(info->package, filter->search, false) && !holds(info->note, filter->search, false) &&
        !any_holds(info->tags, filter->search, false))
        return false;
    return (filter->tag == NULL || any_holds(info->tags, filter->tag, true)) &&
           (filter->package == NULL || strcmp(info->package, filter->package) == 0) &&
           (filter->activity == NULL || passes_through(info->package, activities, filter->activity)) &&
           (filter->health == NULL || holds(info->health, filter->health, true)) &&
           (filter->build == NULL || g_strcmp0(info->build, filter->build) == 0);
}

/* The digests of the screens that runs saw on any app's page of this name. Reads every step. */
static GHashTable *screens_of_page(SpoorLibrary *library, const char *name)
{
    GHashTable *digests = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *folded = spoor_page_fold_name(valid);
    g_auto(SpoorRows) rows = spoor_db_query(
        library,
        "WITH parts AS (SELECT id FROM pages"
        " WHERE coalesce(joined, id) IN (SELECT coalesce(joined, id) FROM pages WHERE folded = ?))"
        " SELECT digest FROM sightings WHERE id IN (SELECT after FROM steps WHERE page IN parts)"
        " UNION SELECT digest FROM examples WHERE page IN parts",
        WITH(TEXT(folded)));
    while (spoor_rows_next(&rows))
        g_hash_table_add(digests, g_memdup2(&(gint64){spoor_rows_int(&rows)}, sizeof(gint64)));
    return digests;
}

static bool shows_page(SpoorLibrary *library, const SpoorPathInfo *info, const char *name,
                       GHashTable *digests)
{
    g_autoptr(SpoorPath) path = spoor_db_named_path(library, info->package, info->name, NULL);
    for (guint i = 0; path != NULL && i < path->events->len; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        bool expects = event->verb == SPOOR_VERB_EXPECT && !event->negated;
        const char *expected = expects ? spoor_place_page(spoor_event_argument(event, 0)) : NULL;
        if (holds(expected, name, true) || g_hash_table_contains(digests, &event->hints.after.digest))
            return true;
    }
    return false;
}

GPtrArray *spoor_library_paths(SpoorLibrary *library, const SpoorPathFilter *filter, GError **error)
{
    GPtrArray *infos = g_ptr_array_new_with_free_func(free_info);
    g_autoptr(GHashTable) digests =
        filter != NULL && filter->page != NULL ? screens_of_page(library, filter->page) : NULL;
    g_auto(SpoorRows) rows =
        spoor_db_query(library,
                       "SELECT iif(count(*) OVER (PARTITION BY name) > 1, package || '/' || name, name),"
                       " name, package, note, steps, changed, replayed, build, health, is_foreign,"
                       " tags, activities FROM paths ORDER BY name, package",
                       NULL);
    while (spoor_rows_next(&rows)) {
        SpoorPathInfo *info = read_info(&rows);
        g_auto(GStrv) activities = read_list(&rows);
        bool fits = filter == NULL || passes(info, activities, filter);
        if (fits && (digests == NULL || shows_page(library, info, filter->page, digests)))
            g_ptr_array_add(infos, info);
        else
            free_info(info);
    }
    return spoor_db_checked(library, infos, error);
}

GPtrArray *spoor_library_expand_name(SpoorLibrary *library, const char *word, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    if (strpbrk(word, "*?") == NULL || spoor_library_knows_name(library, word)) {
        g_ptr_array_add(names, g_strdup(word));
        return g_steal_pointer(&names);
    }
    /* In a session, a pattern stays within its app. */
    SpoorPathFilter filter = {.package = strchr(word, '/') == NULL ? library->app : NULL};
    g_autoptr(GPtrArray) infos = spoor_library_paths(library, &filter, error);
    for (guint i = 0; infos != NULL && i < infos->len; i++) {
        const SpoorPathInfo *info = infos->pdata[i];
        if (spoor_path_name_fits(word, info->package, info->name))
            g_ptr_array_add(names, g_strdup(info->target));
    }
    if (infos != NULL && names->len == 0)
        spoor_fail(error, SPOOR_ERROR_INPUT, "no path's name fits '%s'; `spoor paths` lists them", word);
    return names->len > 0 ? g_steal_pointer(&names) : NULL;
}
