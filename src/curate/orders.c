/* `path orders` and `path forget`: the standing orders of any app, with no session. */
#include "library/orders.h"
#include "curate/commands.h"
#include "library/target.h"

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
