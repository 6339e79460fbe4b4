/* spoor import */
#include "exchange/import.h"
#include "cli/subcommands.h"

static SpoorImportOptions given;

static const SpoorOption options[] = {
    {"app", "PACKAGE", "The app, for a log or script that names none or several", spoor_option_text,
     offsetof(SpoorImportOptions, package)},
    {"name", "NAME", "What to call the path", spoor_option_text, offsetof(SpoorImportOptions, name)},
    {"replace", NULL, "Replace paths of the same name, instead of keeping both", spoor_option_switch,
     offsetof(SpoorImportOptions, replace)},
    {0},
};

static const char *const kinds[SPOOR_IMPORTED_KINDS] = {"path", "order", "crash", "run"};

static void print_json(const GPtrArray *items, const GPtrArray *warnings)
{
    int added[SPOOR_IMPORTED_KINDS] = {0};
    json_t *list = json_array();
    for (guint i = 0; i < items->len; i++) {
        const SpoorImported *item = items->pdata[i];
        added[item->kind] += item->added;
        json_array_append_new(list, json_pack("{s:s, s:s, s:s, s:o, s:b}", "kind", kinds[item->kind],
                                              "target", item->target, "package", item->package, "steps",
                                              spoor_json_number(item->steps >= 0, item->steps), "added",
                                              item->added));
    }
    spoor_cli_print_json(json_pack("{s:i, s:i, s:i, s:i, s:o, s:o}", "paths", added[SPOOR_IMPORTED_PATH],
                                   "orders", added[SPOOR_IMPORTED_ORDER], "crashes",
                                   added[SPOOR_IMPORTED_CRASH], "runs", added[SPOOR_IMPORTED_RUN], "items",
                                   list, "warnings", spoor_json_texts(warnings)));
}

static void print_table(const GPtrArray *items)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (guint i = 0; i < items->len; i++) {
        const SpoorImported *item = items->pdata[i];
        g_autofree char *steps = item->steps >= 0 ? g_strdup_printf("%d", item->steps) : g_strdup("-");
        g_autofree char *what = g_strjoin(" ", item->target, item->title, NULL);
        const char *row[] = {
            item->added ? "added" : "had already", kinds[item->kind], item->package, steps, what, NULL};
        g_ptr_array_add(rows, g_strdupv((char **)row));
    }
    spoor_cli_print_table((const char *const[]){"RESULT", "KIND", "APP", "STEPS", "NAME", NULL}, rows);
}

static bool run(SpoorCli *cli, GError **error)
{
    g_autoptr(SpoorLibrary) library = spoor_cli_open_library(cli, error);
    if (library == NULL)
        return false;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) items =
        spoor_import(library, (const char *const *)cli->operands, &given, warnings, error);
    if (items == NULL)
        return false;
    spoor_cli_warn_all(warnings);
    if (cli->json)
        print_json(items, warnings);
    else
        print_table(items);
    return true;
}

const SpoorSubcommand spoor_cli_import = {
    .name = "import",
    .usage = "FILE...",
    .summary = "Bring in paths, Monkey logs and scripts, DroidBot folders and crash logs",
    .details = "Each FILE's kind is told by its content, and a folder that 'spoor export --all' wrote is "
               "read whole.\n"
               "An import is all or nothing, runs nothing that it reads, and adds nothing the second time.",
    .uses = SPOOR_USES_LIBRARY | SPOOR_USES_JSON,
    .options = {{options, &given}},
    .min_operands = 1,
    .max_operands = -1,
    .run = run,
};
