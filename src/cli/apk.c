/* spoor apk */
#include "android/apk/apk.h"
#include "base/text.h"
#include "cli/apk_operands.h"
#include "exchange/json.h"
#include "screen/activity.h"

static void print_json(const SpoorApk *apk)
{
    json_t *edges = json_array(), *strings = json_object();
    for (guint i = 0; i < apk->edges->len; i++) {
        const SpoorApkEdge *edge = &g_array_index(apk->edges, SpoorApkEdge, i);
        json_array_append_new(edges, json_pack("{ss ss so}", "from", edge->from, "to", edge->to, "widgets",
                                               spoor_json_strings(edge->widgets)));
    }
    g_autoptr(GVariantIter) rows = NULL;
    g_variant_get_child(apk->strings, 0, "a(ss)", &rows);
    for (const char *name = NULL, *english = NULL; g_variant_iter_next(rows, "(&s&s)", &name, &english);)
        json_object_set_new(strings, name, spoor_json_text(english));
    spoor_cli_print_json(json_pack(
        "{ss so so so so so sb}", "package", apk->package, "activities", spoor_json_strings(apk->activities),
        "launchers", spoor_json_strings(apk->launchers), "edges", edges, "links",
        spoor_json_strings(apk->links), "strings", strings, "instrumented", *apk->probes != '\0'));
}

static void print_text(const SpoorApk *apk)
{
    g_autoptr(GVariant) strings = g_variant_get_child_value(apk->strings, 0);
    guint count = g_strv_length((char **)apk->activities), next_edge = 0;
    spoor_cli_print("%s: %u activit%s, %u edge%s, %u strings%s\n", apk->package, count,
                    count == 1 ? "y" : "ies", apk->edges->len, spoor_plural(apk->edges->len),
                    (guint)g_variant_n_children(strings), *apk->probes != '\0' ? "; instrumented" : "");
    for (const char **activity = apk->activities; *activity != NULL; activity++) {
        spoor_cli_print("%s%s\n", *activity,
                        g_strv_contains(apk->launchers, *activity) ? "  (launcher)" : "");
        for (; next_edge < apk->edges->len; next_edge++) {
            const SpoorApkEdge *edge = &g_array_index(apk->edges, SpoorApkEdge, next_edge);
            if (!g_str_equal(edge->from, *activity))
                break;
            g_autofree char *widgets = g_strjoinv(", ", (char **)edge->widgets);
            spoor_cli_print("  -> %s%s%s\n", spoor_activity_short(edge->to), *widgets != '\0' ? "  by " : "",
                            widgets);
        }
    }
    for (const char **link = apk->links; *link != NULL; link++)
        spoor_cli_print("link %s\n", *link);
}

static bool run(SpoorCli *cli, GError **error)
{
    g_autoptr(SpoorTempFolder) copies = NULL;
    g_auto(GStrv) filenames = spoor_apk_operands(cli, &copies, spoor_cli_catch_signals(), error);
    g_autoptr(SpoorApk) apk =
        filenames != NULL ? spoor_apk_read((const char *const *)filenames, error) : NULL;
    if (apk == NULL)
        return false;
    if (cli->json)
        print_json(apk);
    else
        print_text(apk);
    return true;
}

const SpoorSubcommand spoor_cli_apk = {
    .name = "apk",
    .usage = "FILE...|PACKAGE",
    .summary = "List an app's activities, the widgets that lead between them, and its deep links",
    .details = "Name an APK, all its splits or their folder, or a package that is installed on the device.",
    .uses = SPOOR_USES_JSON | SPOOR_USES_DEVICE,
    .min_operands = 1,
    .max_operands = -1,
    .run = run,
};
