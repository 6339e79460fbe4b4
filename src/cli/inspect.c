/* spoor inspect */
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "cli/cli.h"
#include "command/view.h"
#include "screen/outline.h"
#include "screen/widget.h"
#include "tui/tui.h"

static bool as_look;
static SpoorCheckSet checks;

static const SpoorOption options[] = {
    {"look", NULL, "Print the JSON that an agent would get for it", spoor_option_switch, &as_look},
    {"check", "LIST", "List what these checks find, and exit with 1 if they do: text,access or all",
     spoor_option_checks, &checks},
    {0},
};

/* A dump may begin with the status bar or a keyboard. */
static const char *app_of(const SpoorScreen *screen)
{
    const SpoorWidget *largest = screen->widgets;
    for (const SpoorWidget *root = largest; root < screen->widgets + screen->count; root = root->end)
        if (spoor_rect_area(root->bounds) > spoor_rect_area(largest->bounds))
            largest = root;
    return screen->count > 0 ? largest->package : "";
}

static GPtrArray *findings_on(const SpoorScreen *screen)
{
    g_autoptr(SpoorWatch) watch = spoor_watch_new(NULL, NULL);
    GPtrArray *findings = spoor_checks_run(
        spoor_checks, &(SpoorInspection){.watch = watch, .package = app_of(screen), .screen = screen});
    for (guint i = findings->len; i-- > 0;)
        if (!spoor_check_set_has(checks, findings->pdata[i]))
            g_ptr_array_remove_index(findings, i);
    return findings;
}

static json_t *findings_json(const GPtrArray *findings)
{
    json_t *list = json_array();
    for (guint i = 0; i < findings->len; i++) {
        const SpoorFinding *finding = findings->pdata[i];
        json_array_append_new(list, json_pack("{s:s, s:s, s:s}", "kind", finding->kind, "title",
                                              finding->title, "details", finding->details));
    }
    return list;
}

static json_t *packages_of(const SpoorScreen *screen)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < screen->count; i++)
        if (*screen->widgets[i].package != '\0')
            g_ptr_array_add(names, (gpointer)screen->widgets[i].package);
    g_ptr_array_sort(names, spoor_compare_texts);
    json_t *packages = json_array();
    for (guint i = 0; i < names->len; i++)
        if (i == 0 || strcmp(names->pdata[i], names->pdata[i - 1]) != 0)
            json_array_append_new(packages, json_string(names->pdata[i]));
    return packages;
}

static void print_json(const SpoorScreen *screen, const GPtrArray *findings)
{
    int clickable = 0, depth = 0, roots = 0;
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        clickable += (widget->flags & SPOOR_WIDGET_CLICKABLE) != 0;
        depth = MAX(depth, widget->depth + 1);
        roots += widget->parent == NULL;
    }
    spoor_cli_print_json(json_pack("{s:i, s:i, s:o, s:i, s:i, s:i, s:o*}", "nodes", screen->count,
                                   "clickable", clickable, "packages", packages_of(screen), "depth", depth,
                                   "roots", roots, "rotation", screen->rotation, "findings",
                                   findings != NULL ? findings_json(findings) : NULL));
}

static bool run_inspect(SpoorCli *cli, GError **error)
{
    const char *filename = cli->operands[0];
    g_autofree char *xml = spoor_read_text(filename, SPOOR_MAX_DUMP_BYTES, error);
    if (xml == NULL)
        return false;
    g_autoptr(SpoorScreen) screen = spoor_screen_parse(xml, -1, NULL, error);
    if (screen == NULL) {
        g_prefix_error(error, "%s: ", filename);
        return false;
    }
    g_autoptr(GPtrArray) findings = checks != 0 ? findings_on(screen) : NULL;
    if (findings != NULL && findings->len > 0)
        cli->exit_code = SPOOR_EXIT_APP_FAILED;
    if (as_look) {
        json_auto_t *view = json_object();
        spoor_view_add_screen(view, screen, NULL);
        g_autofree char *line = spoor_json_line(view);
        spoor_cli_print("%s\n", line);
    } else if (cli->json) {
        print_json(screen, findings);
    } else if (findings != NULL) {
        for (guint i = 0; i < findings->len; i++) {
            const SpoorFinding *finding = findings->pdata[i];
            spoor_cli_print("%-7s %s\n", finding->kind, finding->title);
        }
        if (findings->len == 0)
            spoor_cli_print("no findings\n");
    } else if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)) {
        spoor_tui_inspect(screen, filename, cli->options.rc, error);
    } else {
        g_autofree char *outline = spoor_screen_outline(screen);
        spoor_cli_print("%s", outline);
    }
    return *error == NULL;
}

const SpoorSubcommand spoor_cli_inspect = {
    .name = "inspect",
    .usage = "FILE",
    .summary = "Browse a saved hierarchy dump, or print it where there is no terminal",
    .uses = SPOOR_USES_RC | SPOOR_USES_JSON,
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
    .run = run_inspect,
};
