#include "library/orders.h"

#include "library/schema.h"
#include "library/stored.h"
#include "path/order.h"

void spoor_order_free(SpoorOrder *order)
{
    g_free(order->package);
    g_free(order->line);
    g_free(order);
}

bool spoor_library_add_order(SpoorLibrary *library, const char *package, const char *line, bool foreign,
                             GError **error)
{
    g_autofree char *spelling = spoor_order_normalise(line, NULL);
    /* Once the tester has given it themselves, it is theirs. */
    return spoor_db_write(
        library,
        "INSERT INTO orders VALUES (NULL, ?, ?, ?) ON CONFLICT DO UPDATE SET is_foreign = is_foreign AND ?3",
        WITH(TEXT(package), TEXT(spelling), INT(foreign)), error);
}

bool spoor_library_remove_order(SpoorLibrary *library, const char *package, const char *line, GError **error)
{
    g_autofree char *spelling = spoor_order_normalise(line, NULL);
    spoor_library_begin(library);
    if (spoor_db_run(library, "DELETE FROM orders WHERE package = ? AND line = ?",
                     WITH(TEXT(package), TEXT(spelling))) > 0)
        spoor_db_note_removal(library, spoor_db_order_key(package, spelling));
    return spoor_library_finish(library, true, error);
}

#define SELECT_ORDERS "SELECT package, line, is_foreign, id FROM orders WHERE "

static GPtrArray *read_orders(SpoorLibrary *library, const char *sql, const SpoorValue *values)
{
    GPtrArray *orders = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_order_free);
    g_auto(SpoorRows) rows = spoor_db_query(library, sql, values);
    while (spoor_rows_next(&rows)) {
        SpoorOrder *order = g_new0(SpoorOrder, 1);
        order->package = spoor_rows_copy(&rows);
        order->line = spoor_rows_copy(&rows);
        order->foreign = spoor_rows_int(&rows);
        order->id = spoor_rows_int(&rows);
        g_ptr_array_add(orders, order);
    }
    return orders;
}

GPtrArray *spoor_db_rules(SpoorLibrary *library)
{
    return read_orders(library, SELECT_ORDERS IS_RULE, NULL);
}

GPtrArray *spoor_library_orders(SpoorLibrary *library, const char *package, GError **error)
{
    GPtrArray *orders =
        read_orders(library, SELECT_ORDERS "?1 IS NULL OR package = ?1 ORDER BY id", WITH(TEXT(package)));
    return spoor_db_checked(library, orders, error);
}
