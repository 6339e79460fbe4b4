/* spoor pages */
#include <string.h>

#include "base/duration.h"
#include "base/text.h"
#include "cli/listing.h"
#include "curate/curate.h"
#include "exchange/json.h"
#include "library/pages.h"
#include "screen/activity.h"

static json_t *page_json(gconstpointer item)
{
    const SpoorPageRecord *page = item;
    return spoor_json_object((SpoorJsonField[]){{"id", json_integer(page->id)},
                                                {"name", spoor_json_text(page->name)},
                                                {"package", spoor_json_text(page->package)},
                                                {"activity", spoor_json_text(page->activity)},
                                                {"visits", json_integer(page->visits)},
                                                {"untried", json_integer(page->untried)},
                                                {"steps", json_integer(page->steps)},
                                                {"time_ms", json_integer(page->time_ms)},
                                                {0}});
}

static char *format_activity(const json_t *item G_GNUC_UNUSED, const json_t *value)
{
    return g_strdup(spoor_activity_short(json_string_value(value)));
}

static char *format_time(const json_t *item G_GNUC_UNUSED, const json_t *value)
{
    return spoor_duration_format(json_integer_value(value));
}

static bool list_pages(SpoorCli *cli, GError **error)
{
    static const SpoorColumn columns[] = {{"ID", "id"},
                                          {"NAME", "name"},
                                          {"ACTIVITY", "activity", format_activity},
                                          {"VISITS", "visits"},
                                          {"TIME", "time_ms", format_time},
                                          {"UNTRIED", "untried"},
                                          {"APP", "package"},
                                          {0}};
    g_auto(GStrv) apps = spoor_library_apps_with_pages(cli->library);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    for (char **app = apps; *app != NULL; app++) {
        if (cli->operand_count > 0 && strcmp(*app, cli->operands[0]) != 0)
            continue;
        GPtrArray *pages = spoor_library_pages(cli->library, *app, 0, error);
        if (pages == NULL)
            return false;
        g_ptr_array_extend_and_steal(all, pages);
    }
    return spoor_listing_print(cli, all, page_json, columns, "no pages; `spoor explore PACKAGE` finds them");
}

static json_t *links_json(const GPtrArray *graph, gint64 id, bool outward)
{
    json_t *list = json_array();
    for (guint i = 0; i < graph->len; i++) {
        const SpoorPageLink *link = graph->pdata[i];
        if ((outward ? link->from : link->to) == id)
            json_array_append_new(list, json_pack("{soso}", "page",
                                                  spoor_json_text(outward ? link->to_name : link->from_name),
                                                  "event", spoor_json_text(link->event)));
    }
    return list;
}

static void print_links(const char *word, const json_t *links)
{
    for (size_t i = 0; i < json_array_size(links); i++) {
        const json_t *link = json_array_get(links, i);
        spoor_cli_print("%-8s %s, by: %s\n", word, spoor_json_text_at(link, "page"),
                        spoor_json_text_at(link, "event"));
    }
}

static bool show(SpoorCli *cli, const SpoorPageRecord *page, GError **error)
{
    g_autoptr(GPtrArray) widgets = spoor_library_page_widgets(cli->library, page->id, NULL, error);
    g_autoptr(GPtrArray) graph =
        widgets != NULL ? spoor_library_page_graph(cli->library, page->package, error) : NULL;
    if (graph == NULL)
        return false;
    json_auto_t *from = links_json(graph, page->id, false);
    json_auto_t *to = links_json(graph, page->id, true);
    if (cli->json) {
        json_t *list = json_array();
        for (guint i = 0; i < widgets->len; i++) {
            const SpoorPageWidget *widget = widgets->pdata[i];
            json_array_append_new(
                list, json_pack("{sosb}", "label", spoor_json_text(widget->label), "tried", widget->tried));
        }
        spoor_cli_print_json(json_pack("{sIsosOsOso}", "id", (json_int_t)page->id, "name",
                                       spoor_json_text(page->name), "from", from, "to", to, "widgets", list));
        return true;
    }
    spoor_cli_print("page:%" G_GINT64_FORMAT "  %s  (%s)\n", page->id, page->name, page->activity);
    print_links("from", from);
    print_links("to", to);
    for (guint i = 0; i < widgets->len; i++) {
        const SpoorPageWidget *widget = widgets->pdata[i];
        g_autofree char *label = spoor_text_printable(widget->label);
        spoor_cli_print("%-8s %s\n", widget->tried ? "tried" : "untried", label);
    }
    return true;
}

static bool run_pages(SpoorCli *cli, GError **error)
{
    int count = cli->operand_count;
    if (count == 0 || (count == 1 && strchr(cli->operands[0], '.') != NULL))
        return list_pages(cli, error);
    if (g_ascii_strcasecmp(cli->operands[0], "show") == 0 && count == 2) {
        g_autoptr(SpoorPageRecord) page =
            spoor_library_find_page(cli->library, NULL, cli->operands[1], error);
        return page != NULL && show(cli, page, error);
    }
    g_autoptr(GString) out = g_string_new(NULL);
    if (!spoor_curate_pages(cli->library, (const char *const *)cli->operands, out, error))
        return false;
    if (cli->json)
        spoor_cli_print_json(json_pack("{so}", "output", spoor_json_text(out->str)));
    else
        spoor_cli_print("%s", out->str);
    return true;
}

const SpoorSubcommand spoor_cli_pages = {
    .name = "pages",
    .usage = "[PACKAGE] | show|rename|join|split NAME...",
    .summary = "List, rename and join the pages that runs have reached",
    .details =
        "`show NAME` lists a page's ways in and out, and its widgets. `rename NAME NEW` gives it a name.\n"
        "`join NAME OTHER...` makes several one page, and `split NAME` takes that back. A NAME may be "
        "page:ID.",
    .uses = SPOOR_USES_LIBRARY | SPOOR_USES_JSON,
    .max_operands = -1,
    .opens_library = true,
    .run = run_pages,
};
