#include "library/coverage.h"

#include "base/text.h"
#include "library/runs.h"
#include "library/stored.h"

static void free_activity(gpointer data)
{
    SpoorActivityCoverage *activity = data;
    g_free(activity->name);
    g_free(activity->opens_from);
    g_free(activity);
}

static SpoorActivityCoverage *add_activity(GPtrArray *activities, GHashTable *by_name, const char *name)
{
    SpoorActivityCoverage *activity = g_new0(SpoorActivityCoverage, 1);
    activity->name = g_strdup(name);
    g_ptr_array_add(activities, activity);
    g_hash_table_insert(by_name, activity->name, activity);
    return activity;
}

static void add_reached(SpoorLibrary *library, const char *package, gint64 run, GPtrArray *activities,
                        GHashTable *by_name)
{
    g_auto(SpoorRows) rows =
        spoor_db_query(library,
                       WITH_PLACED_RUNS
                       " SELECT activity, timed * time_ms, timed * steps, earlier_ms + timed * first_ms, run,"
                       " first_number FROM placed JOIN visits ON run = id"
                       " ORDER BY started, id, first_number, first_ms",
                       WITH(TEXT(package), INT(run)));
    while (spoor_rows_next(&rows)) {
        g_autofree char *name = spoor_rows_copy(&rows);
        SpoorActivityCoverage *activity = g_hash_table_lookup(by_name, name);
        if (activity == NULL)
            activity = add_activity(activities, by_name, name);
        activity->time_ms += spoor_rows_int(&rows);
        activity->steps += (int)spoor_rows_int(&rows);
        if (activity->reached)
            continue;
        activity->reached = true;
        activity->first_ms = spoor_rows_int(&rows);
        activity->first_run = spoor_rows_int(&rows);
        activity->first_number = (int)spoor_rows_int(&rows);
    }
}

static void add_origins(SpoorLibrary *library, gint64 run, GHashTable *by_name)
{
    g_autofree char *origins = spoor_library_attached_text(library, run, SPOOR_ATTACHED_ORIGINS);
    char *cursor = origins;
    for (char *line = NULL; origins != NULL && (line = spoor_text_next_line(&cursor)) != NULL;) {
        g_auto(GStrv) parts = g_strsplit(line, "\t", 2);
        SpoorActivityCoverage *activity = *line != '\0' ? g_hash_table_lookup(by_name, parts[0]) : NULL;
        if (activity != NULL && activity->opens_from == NULL)
            activity->opens_from = g_strdup(parts[1]);
    }
}

GPtrArray *spoor_library_activities(SpoorLibrary *library, const char *package, gint64 run,
                                    SpoorActivityCounts *counts, GError **error)
{
    GPtrArray *activities = g_ptr_array_new_with_free_func(free_activity);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    add_reached(library, package, run, activities, by_name);

    gint64 latest = spoor_db_int(library,
                                 "SELECT id FROM runs WHERE iif(?2 = 0, package = ?1, id = ?2)"
                                 " ORDER BY kind = 'import', started DESC, id DESC LIMIT 1",
                                 WITH(TEXT(package), INT(run)));
    g_autofree char *list = spoor_db_text(library,
                                          "SELECT activities FROM builds WHERE (package, build) ="
                                          " (SELECT package, coalesce(build, '') FROM runs WHERE id = ?)",
                                          WITH(INT(latest)));
    g_auto(GStrv) names = g_strsplit(list != NULL ? list : "", "\n", -1);
    int reached = (int)activities->len, declared = (int)g_strv_length(names);
    for (char **name = names; *name != NULL; name++)
        if (!g_hash_table_contains(by_name, *name))
            add_activity(activities, by_name, *name);
    add_origins(library, latest, by_name);
    int never_reached = (int)activities->len - reached;
    if (counts != NULL)
        *counts = (SpoorActivityCounts){
            .reached = reached, .declared = declared, .reached_of_declared = declared - never_reached};
    return spoor_db_checked(library, activities, error);
}

bool spoor_library_note_place(SpoorLibrary *library, const SpoorPlace *place, GError **error)
{
    return spoor_db_write(
        library,
        "INSERT INTO places VALUES (?, coalesce(?, ''), ?, coalesce(?, ''), ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET suggestion = excluded.suggestion, run = ?5, number = ?6",
        WITH(TEXT(place->package), TEXT(place->activity), TEXT(place->need), TEXT(place->suggestion),
             ID(place->run), ID(place->number), INT(place->page)),
        error);
}

bool spoor_library_forget_place(SpoorLibrary *library, gint64 page, const char *need, GError **error)
{
    return spoor_db_write(library, "DELETE FROM places WHERE page = ? AND need = ?",
                          WITH(INT(page), TEXT(need)), error);
}

GPtrArray *spoor_library_places(SpoorLibrary *library, const char *package, GError **error)
{
    static const SpoorField fields[] =
        FIELDS(FIELD(SpoorPlace, package), FIELD(SpoorPlace, activity), FIELD(SpoorPlace, need),
               FIELD(SpoorPlace, suggestion), FIELD(SpoorPlace, run), FIELD(SpoorPlace, number),
               FIELD(SpoorPlace, page), FIELD(SpoorPlace, page_name));
    return spoor_db_records(
        library,
        "SELECT t.package, t.activity, need, suggestion, run, number, w.id, coalesce(w.name, t.activity)"
        " FROM places t LEFT JOIN pages p ON p.id = page LEFT JOIN pages w ON w.id = coalesce(p.joined, p.id)"
        " WHERE ?1 IS NULL OR t.package = ?1 ORDER BY t.rowid",
        WITH(TEXT(package)), sizeof(SpoorPlace), fields, error);
}

bool spoor_library_note_asked(SpoorLibrary *library, guint64 key, GError **error)
{
    return spoor_db_write(library, "INSERT OR IGNORE INTO questions VALUES (?)", WITH(INT(key)), error);
}

bool spoor_library_was_asked(SpoorLibrary *library, guint64 key)
{
    return spoor_db_look_up(library, "SELECT 1 FROM questions WHERE key = ?", WITH(INT(key)));
}
