#include "cli/listing.h"

bool spoor_listing_print(const SpoorCli *cli, const SpoorListing *listing, const GPtrArray *items)
{
    if (items == NULL)
        return false;
    if (cli->json) {
        json_t *list = json_array();
        for (guint i = 0; i < items->len; i++)
            json_array_append_new(list, listing->json(items->pdata[i]));
        spoor_cli_print_json(list);
    } else if (items->len == 0) {
        g_message("%s", listing->none);
    } else {
        g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
        for (guint i = 0; i < items->len; i++)
            g_ptr_array_add(rows, listing->row(items->pdata[i]));
        spoor_cli_print_table(listing->headings, rows);
    }
    return true;
}

char *spoor_cell_text(const char *text)
{
    return g_strdup(text != NULL && *text != '\0' ? text : "-");
}

char *spoor_cell_number(gint64 number)
{
    return g_strdup_printf("%" G_GINT64_FORMAT, number);
}

char *spoor_cell_time(gint64 unix_seconds)
{
    g_autoptr(GDateTime) time = unix_seconds != 0 ? g_date_time_new_from_unix_local(unix_seconds) : NULL;
    return time != NULL ? g_date_time_format(time, "%F %R") : spoor_cell_text(NULL);
}

json_t *spoor_json_time(gint64 unix_seconds)
{
    g_autoptr(GDateTime) time = unix_seconds != 0 ? g_date_time_new_from_unix_utc(unix_seconds) : NULL;
    g_autofree char *text = time != NULL ? g_date_time_format_iso8601(time) : NULL;
    return text != NULL ? json_string(text) : json_null();
}
