#include "library/knowledge.h"

#include "library/stored.h"
#include "path/words.h"

bool spoor_library_each_edge(SpoorLibrary *library, const char *package, SpoorEdgeFunc func, void *data,
                             GError **error)
{
    g_auto(SpoorRows) rows = spoor_db_query(
        library,
        "SELECT t.from_state, t.action, t.to_state, t.from_activity, t.to_activity, t.count," EVENT_COLUMNS
        "FROM edges t" EVENT_JOINS "WHERE t.package = ? ORDER BY t.id",
        WITH(TEXT(package)));
    while (spoor_rows_next(&rows)) {
        SpoorEdge edge = {0};
        edge.from_state = spoor_rows_int(&rows);
        edge.action = spoor_rows_int(&rows);
        edge.to_state = spoor_rows_int(&rows);
        edge.from_activity = spoor_rows_peek(&rows);
        edge.to_activity = spoor_rows_peek(&rows);
        edge.count = (int)spoor_rows_int(&rows);
        g_autoptr(SpoorEvent) event = spoor_rows_event(&rows);
        edge.event = event;
        if (event != NULL)
            func(&edge, data);
    }
    return spoor_db_check(library, error);
}

bool spoor_library_add_order(SpoorLibrary *library, const char *package, const char *line, bool foreign,
                             GError **error)
{
    /* Once the tester has given it themselves, it is theirs. */
    spoor_db_run(
        library,
        "INSERT INTO orders VALUES (NULL, ?, ?, ?) ON CONFLICT DO UPDATE SET is_foreign = is_foreign AND ?3",
        WITH(TEXT(package), TEXT(line), INT(foreign)));
    return spoor_db_check(library, error);
}

bool spoor_library_remove_order(SpoorLibrary *library, const char *package, const char *line, GError **error)
{
    spoor_db_run(library, "DELETE FROM orders WHERE package = ? AND line = ?",
                 WITH(TEXT(package), TEXT(line)));
    return spoor_db_check(library, error);
}

static void free_order(gpointer data)
{
    SpoorOrder *order = data;
    g_free(order->package);
    g_free(order->line);
    g_free(order);
}

GPtrArray *spoor_library_orders(SpoorLibrary *library, const char *package, GError **error)
{
    GPtrArray *orders = g_ptr_array_new_with_free_func(free_order);
    g_auto(SpoorRows) rows = spoor_db_query(
        library, "SELECT package, line, is_foreign FROM orders WHERE ?1 IS NULL OR package = ?1 ORDER BY id",
        WITH(TEXT(package)));
    while (spoor_rows_next(&rows)) {
        SpoorOrder *order = g_new0(SpoorOrder, 1);
        order->package = spoor_rows_copy(&rows);
        order->line = spoor_rows_copy(&rows);
        order->foreign = spoor_rows_int(&rows);
        g_ptr_array_add(orders, order);
    }
    return spoor_db_checked(library, orders, error);
}

/* The word of a `rule` line that names its path: the last without a key. NULL for any other line. */
static const SpoorWord *path_word(const GPtrArray *words)
{
    if (words == NULL || words->len == 0 || !spoor_word_is(words->pdata[0], "rule"))
        return NULL;
    for (guint i = words->len - 1; i > 0; i--) {
        const SpoorWord *word = words->pdata[i];
        if (word->key == NULL)
            return word;
    }
    return NULL;
}

char *spoor_rule_path_name(const char *line)
{
    g_autoptr(GPtrArray) words = spoor_words_split(line, NULL, NULL);
    const SpoorWord *word = path_word(words);
    return word != NULL ? g_strdup(word->text) : NULL;
}

char *spoor_rule_with_path(const char *line, const char *name)
{
    g_autoptr(GPtrArray) words = spoor_words_split(line, NULL, NULL);
    const SpoorWord *named = path_word(words);
    GString *out = g_string_new("rule");
    for (guint i = 1; i < words->len; i++) {
        const SpoorWord *word = words->pdata[i];
        g_string_append_c(out, ' ');
        if (word->key != NULL)
            g_string_append_printf(out, "%s=", word->key);
        spoor_word_append(out, word == named ? name : word->text, word != named && word->quoted);
    }
    return g_string_free(out, false);
}

bool spoor_library_note_place(SpoorLibrary *library, const SpoorPlace *place, GError **error)
{
    spoor_db_run(library,
                 "INSERT INTO places VALUES (?, coalesce(?, ''), ?, coalesce(?, ''), ?, ?)"
                 " ON CONFLICT DO UPDATE SET suggestion = excluded.suggestion, run = ?5, number = ?6",
                 WITH(TEXT(place->package), TEXT(place->activity), TEXT(place->need), TEXT(place->suggestion),
                      INT(place->run), INT(place->number)));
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

bool spoor_library_knows_device(SpoorLibrary *library, const char *serial)
{
    gint64 found =
        spoor_db_int(library, "SELECT 1 FROM runs WHERE device = ? AND NOT is_foreign", WITH(TEXT(serial)));
    return spoor_db_check(library, NULL) && found != 0;
}
