#include "library/edges.h"

#include "library/stored.h"

/* A page that was joined to another goes by that one's key. */
#define WHOLE_KEY(column) \
    " coalesce((SELECT w.key FROM pages p JOIN pages w ON w.id = p.joined" \
    " WHERE p.key = " column " AND p.package = t.package), " column ")"

/* What read_edge() reads. */
#define SELECT_EDGES \
    "SELECT t.id, t.version," WHOLE_KEY("t.from_state") ", t.action," WHOLE_KEY( \
        "t.to_state") ", t.from_activity, t.to_activity," \
                      " t.count, t.revealer," EVENT_COLUMNS "FROM edges t" EVENT_JOINS

/* The first five parameters of a statement, and the test that finds their row. */
#define KEY_VALUES(package, edge) \
    TEXT(package), INT((edge)->version), INT((edge)->from_state), INT((edge)->action), INT((edge)->to_state)
#define HAS_KEY " (package, version, from_state, action, to_state) = (?1, ?2, ?3, ?4, ?5)"

/* The edge's event, which the caller frees; NULL if the row is damaged. Its strings last as the row does. */
static SpoorEvent *read_edge(SpoorRows *rows, gint64 *id, SpoorEdge *edge)
{
    *id = spoor_rows_int(rows);
    edge->version = (int)spoor_rows_int(rows);
    edge->from_state = spoor_rows_int(rows);
    edge->action = spoor_rows_int(rows);
    edge->to_state = spoor_rows_int(rows);
    edge->from_activity = spoor_rows_peek(rows);
    edge->to_activity = spoor_rows_peek(rows);
    edge->count = (int)spoor_rows_int(rows);
    edge->revealer = spoor_rows_int(rows);
    SpoorEvent *event = spoor_rows_event(rows);
    edge->event = event;
    return event;
}

bool spoor_library_each_edge(SpoorLibrary *library, const char *package, SpoorEdgeFunc func, void *data,
                             GError **error)
{
    g_auto(SpoorRows) rows =
        spoor_db_query(library, SELECT_EDGES "WHERE t.package = ? ORDER BY t.id", WITH(TEXT(package)));
    while (spoor_rows_next(&rows)) {
        SpoorEdge edge = {0};
        g_autoptr(SpoorEvent) event = read_edge(&rows, &(gint64){0}, &edge);
        if (event != NULL)
            func(&edge, data);
    }
    return spoor_db_check(library, error);
}

void spoor_db_add_edge(SpoorLibrary *library, const char *package, const SpoorEdge *edge,
                       SpoorStoredEvent event)
{
    spoor_db_run(
        library,
        "INSERT INTO edges"
        " VALUES (NULL, ?, ?, ?, ?, ?, coalesce(?, ''), coalesce(?, ''), ?, ?, ?, ?, ?, 1, ?)"
        " ON CONFLICT DO UPDATE SET count = count + 1, event = excluded.event, before = excluded.before,"
        " after = excluded.after, reaction_ms = excluded.reaction_ms, delay_ms = excluded.delay_ms,"
        " revealer = excluded.revealer",
        WITH(KEY_VALUES(package, edge), TEXT(edge->from_activity), TEXT(edge->to_activity),
             EVENT_VALUES(event), INT(edge->revealer)));
}

void spoor_db_merge_edge(SpoorLibrary *library, const char *package, const SpoorEdge *edge)
{
    const SpoorValue *values = WITH(KEY_VALUES(package, edge), INT(edge->count));
    if (!spoor_db_int(library, "SELECT true FROM edges WHERE" HAS_KEY, values))
        spoor_db_add_edge(library, package, edge, spoor_db_event(library, edge->event));
    /* Not the sum, which would grow with each merge. */
    spoor_db_run(library, "UPDATE edges SET count = max(count, ?6) WHERE" HAS_KEY, values);
}

/* Two edges that get the same keys become one. */
static void store_keys(SpoorLibrary *library, const char *package, gint64 id, const SpoorEdge *edge)
{
    const SpoorValue *values = WITH(KEY_VALUES(package, edge), INT(id), INT(edge->count));
    if (spoor_db_run(library, "UPDATE edges SET count = count + ?7 WHERE" HAS_KEY, values) > 0)
        spoor_db_run(library, "DELETE FROM edges WHERE id = ?6", values);
    else
        spoor_db_run(
            library,
            "UPDATE edges SET version = ?2, from_state = ?3, action = ?4, to_state = ?5 WHERE id = ?6",
            values);
}

bool spoor_library_rekey_edges(SpoorLibrary *library, const char *package, int version, SpoorRekeyFunc func,
                               void *data, GError **error)
{
    const SpoorValue *values = WITH(TEXT(package), INT(version));
    if (!spoor_db_int(library, "SELECT true FROM edges WHERE package = ? AND version < ?", values))
        return spoor_db_check(library, error);
    spoor_library_begin(library);
    g_auto(SpoorRows) rows =
        spoor_db_query(library, SELECT_EDGES "WHERE t.package = ? AND t.version < ? ORDER BY t.id", values);
    while (spoor_rows_next(&rows)) {
        gint64 id = 0;
        SpoorEdge edge = {0};
        g_autoptr(SpoorEvent) event = read_edge(&rows, &id, &edge);
        if (event == NULL)
            break;
        g_autoptr(SpoorScreen) before = spoor_library_screen(library, event->hints.before.digest);
        g_autoptr(SpoorScreen) after = spoor_library_screen(library, event->hints.after.digest);
        if (!func(&edge, before, after, data))
            continue;
        edge.version = version;
        store_keys(library, package, id, &edge);
    }
    return spoor_library_finish(library, true, error);
}
