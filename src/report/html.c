#include "report/html.h"

#include <stdbool.h>

#include "base/duration.h"
#include "report/prose.h"
#include "screen/activity.h"

enum {
    ROWS_UNFOLDED = 20
};

void spoor_html(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, markup);
}

void spoor_html_note(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append_printf(out, "<p class='note'>%s</p>\n", markup);
}

void spoor_html_open_table(GString *out, const char *headings)
{
    g_auto(GStrv) names = g_strsplit(headings, "|", -1);
    g_string_append(out, "<div class='scroll'><table>\n<thead><tr>");
    for (char **name = names; *name != NULL; name++) {
        bool over_numbers = **name == '>';
        g_string_append(out, over_numbers ? "<th class='n'>" : "<th>");
        spoor_html(out, "%s</th>", *name + over_numbers);
    }
    g_string_append(out, "</tr></thead>\n<tbody>\n");
}

void spoor_html_close_table(GString *out)
{
    g_string_append(out, "</tbody></table></div>\n");
}

void spoor_html_fold_table(GString *out, guint row, guint rows, const char *headings)
{
    if (row != ROWS_UNFOLDED)
        return;
    spoor_html_close_table(out);
    spoor_html(out, "<details><summary>%u more</summary>\n", rows - row);
    spoor_html_open_table(out, headings);
}

void spoor_html_close_folded_table(GString *out, guint rows)
{
    spoor_html_close_table(out);
    if (rows > ROWS_UNFOLDED)
        g_string_append(out, "</details>\n");
}

void spoor_html_number_cell(GString *out, gint64 number)
{
    spoor_html(out, "<td class='n'>%" G_GINT64_FORMAT "</td>", number);
}

void spoor_html_duration_cell(GString *out, gint64 ms)
{
    g_autofree char *text = spoor_duration_format(ms);
    spoor_html(out, "<td class='n'>%s</td>", text);
}

void spoor_html_activity_cell(GString *out, const char *activity)
{
    spoor_html(out, "<td title='%s'>%s</td>", activity, spoor_activity_short(activity));
}

void spoor_html_bar_cell(GString *out, gint64 part, gint64 whole)
{
    int tenths = whole > 0 ? (int)(CLAMP(part, 0, whole) * 1000 / whole) : 0;
    spoor_html(out, "<td class='bar'><i style='width:%d.%d%%'></i></td>", tenths / 10, tenths % 10);
}

void spoor_html_share_cell(GString *out, gint64 part, gint64 whole)
{
    g_autofree char *share = spoor_prose_share(part, whole);
    spoor_html(out, "<td class='n%s'>%s</td>", whole == 0 ? " dim" : "", share);
}

GPtrArray *spoor_html_sorted(const GPtrArray *rows, GCompareFunc compare)
{
    GPtrArray *sorted = g_ptr_array_sized_new(rows->len);
    g_ptr_array_extend(sorted, (GPtrArray *)rows, NULL, NULL);
    g_ptr_array_sort(sorted, compare);
    return sorted;
}

void spoor_html_picture(GString *out, GBytes *png, const char *caption)
{
    if (png == NULL)
        return;
    g_autofree char *data = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_string_append_printf(out, "<figure tabindex='0'><img alt='' src='data:image/png;base64,%s'/>", data);
    spoor_html(out, "<figcaption>%s</figcaption></figure>\n", caption);
}
