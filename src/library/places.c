#include "library/places.h"

#include "library/db.h"

bool spoor_library_note_place(SpoorLibrary *library, const SpoorPlace *place, GError **error)
{
    spoor_db_run(library,
                 "INSERT INTO places VALUES (?, coalesce(?, ''), ?, coalesce(?, ''), ?, ?)"
                 " ON CONFLICT DO UPDATE SET suggestion = excluded.suggestion, run = ?5, number = ?6",
                 WITH(TEXT(place->package), TEXT(place->activity), TEXT(place->need), TEXT(place->suggestion),
                      ID(place->run), ID(place->number)));
    return spoor_db_check(library, error);
}

static void free_place(gpointer data)
{
    SpoorPlace *place = data;
    g_free(place->package);
    g_free(place->activity);
    g_free(place->need);
    g_free(place->suggestion);
    g_free(place);
}

GPtrArray *spoor_library_places(SpoorLibrary *library, const char *package, GError **error)
{
    GPtrArray *places = g_ptr_array_new_with_free_func(free_place);
    g_auto(SpoorRows) rows =
        spoor_db_query(library,
                       "SELECT package, activity, need, suggestion, run, number FROM places"
                       " WHERE ?1 IS NULL OR package = ?1 ORDER BY rowid",
                       WITH(TEXT(package)));
    while (spoor_rows_next(&rows)) {
        SpoorPlace *place = g_new0(SpoorPlace, 1);
        place->package = spoor_rows_copy(&rows);
        place->activity = spoor_rows_copy(&rows);
        place->need = spoor_rows_copy(&rows);
        place->suggestion = spoor_rows_copy(&rows);
        place->run = spoor_rows_int(&rows);
        place->number = (int)spoor_rows_int(&rows);
        g_ptr_array_add(places, place);
    }
    return spoor_db_checked(library, places, error);
}
