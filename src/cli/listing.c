#include "cli/listing.h"

#include "base/text.h"

static int columns_of(const char *printable)
{
    int columns = 0;
    for (const char *at = printable; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        columns += g_unichar_iszerowidth(c) ? 0 : 1 + g_unichar_iswide(c);
    }
    return columns;
}

static char *format_value(const json_t *value)
{
    if (json_is_integer(value))
        return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    GString *text = g_string_new(json_string_value(value));
    for (size_t i = 0; i < json_array_size(value); i++)
        g_string_append_printf(text, "%s%s", i > 0 ? "," : "", json_string_value(json_array_get(value, i)));
    return g_string_free(text->len > 0 ? text : g_string_append_c(text, '-'), FALSE);
}

/* The heading for a NULL `item`. */
static char *format_cell(const SpoorColumn *column, const json_t *item)
{
    if (item == NULL)
        return g_strdup(column->heading);
    const json_t *value = json_object_get(item, column->key);
    g_autofree char *text = column->format != NULL ? column->format(item, value) : format_value(value);
    return spoor_text_printable(text);
}

void spoor_listing_print_table(const SpoorColumn *columns, const json_t *items)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    guint count = 0;
    while (columns[count].heading != NULL)
        count++;
    g_autofree int *widths = g_new0(int, count + 1);
    for (size_t row = 0; row <= json_array_size(items); row++) {
        for (guint i = 0; i < count; i++) {
            char *cell = format_cell(&columns[i], row > 0 ? json_array_get(items, row - 1) : NULL);
            widths[i] = MAX(widths[i], columns_of(cell));
            g_ptr_array_add(cells, cell);
        }
    }
    for (guint i = 0, column = 0; i < cells->len; i++, column = column + 1 < count ? column + 1 : 0) {
        const char *cell = cells->pdata[i];
        if (column + 1 < count)
            spoor_cli_print("%s%*s", cell, widths[column] + 2 - columns_of(cell), "");
        else
            spoor_cli_print("%s\n", cell);
    }
}

bool spoor_listing_print(const SpoorCli *cli, const GPtrArray *items, json_t *(*to_json)(const void *item),
                         const SpoorColumn *columns, const char *none)
{
    if (items == NULL)
        return false;
    json_auto_t *list = json_array();
    for (guint i = 0; i < items->len; i++)
        json_array_append_new(list, to_json(items->pdata[i]));
    if (cli->json)
        spoor_cli_print_json(json_incref(list));
    else if (items->len == 0)
        g_message("%s", none);
    else
        spoor_listing_print_table(columns, list);
    return true;
}

json_t *spoor_json_time(gint64 unix_seconds)
{
    g_autoptr(GDateTime) time = unix_seconds != 0 ? g_date_time_new_from_unix_utc(unix_seconds) : NULL;
    g_autofree char *text = time != NULL ? g_date_time_format_iso8601(time) : NULL;
    return text != NULL ? json_string(text) : json_null();
}

char *spoor_column_time(const json_t *item G_GNUC_UNUSED, const json_t *value)
{
    if (!json_is_string(value))
        return g_strdup("-");
    g_autoptr(GDateTime) utc = g_date_time_new_from_iso8601(json_string_value(value), NULL);
    g_autoptr(GDateTime) local = utc != NULL ? g_date_time_to_local(utc) : NULL;
    return local != NULL ? g_date_time_format(local, "%F %R") : g_strdup("-");
}
