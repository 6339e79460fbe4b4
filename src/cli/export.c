/* spoor export */
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "cli/subcommands.h"
#include "exchange/export.h"
#include "exchange/folder.h"
#include "library/expand.h"

static char *format_name;
static char *output;
static char *package;
static gboolean all;
static gboolean expand;

static bool export_all(const SpoorCli *cli, SpoorLibrary *library, GPtrArray *warnings, GError **error)
{
    SpoorFolderCounts counts = {0};
    if (!spoor_folder_write(library, package, output, &counts, warnings, error))
        return false;
    if (cli->json)
        spoor_cli_print_json(json_pack("{s:i, s:i, s:o}", "paths", counts.paths, "orders", counts.orders,
                                       "warnings", spoor_json_texts(warnings)));
    else
        spoor_cli_print("Wrote %d path%s and %d standing order%s to %s\n", counts.paths,
                        spoor_plural(counts.paths), counts.orders, spoor_plural(counts.orders), output);
    return true;
}

static bool export_target(const SpoorCli *cli, SpoorLibrary *library, GPtrArray *warnings, GError **error)
{
    bool to_file = output != NULL && strcmp(output, "-") != 0;
    SpoorExportFormat format = spoor_export_format_of_file(to_file ? output : "");
    if (format_name != NULL && !spoor_export_format_parse(format_name, &format, error))
        return false;
    g_autoptr(SpoorPath) stored = spoor_library_target(library, cli->operands[0], error);
    g_autoptr(SpoorPath) whole = stored != NULL && expand ? spoor_expand_path(library, stored, error) : NULL;
    const SpoorPath *path = expand ? whole : stored;
    if (path == NULL)
        return false;

    g_autofree char *text = NULL;
    if (to_file ? !spoor_export_to_file(library, path, format, output, warnings, error)
                : (text = spoor_export(library, path, format, warnings, error)) == NULL)
        return false;
    if (cli->json)
        spoor_cli_print_json(json_pack("{s:s*, s:o}", "text", text, "warnings", spoor_json_texts(warnings)));
    else if (text != NULL)
        fputs(text, stdout);
    return true;
}

static SpoorExit run(SpoorCli *cli, GError **error)
{
    if (all ? cli->operand_count > 0 || output == NULL || format_name != NULL || expand
            : cli->operand_count == 0 || package != NULL) {
        spoor_fail(error, SPOOR_ERROR_INPUT,
                   "write 'spoor export TARGET [--format path|maestro|sh] [-o FILE]' or "
                   "'spoor export --all [--app PACKAGE] -o DIR'");
        return SPOOR_EXIT_USAGE;
    }
    g_autoptr(SpoorLibrary) library = spoor_cli_open_library(cli, error);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    if (library == NULL || !(all ? export_all : export_target)(cli, library, warnings, error))
        return SPOOR_EXIT_USAGE;
    spoor_cli_warn_all(warnings);
    return SPOOR_EXIT_OK;
}

const SpoorSubcommand spoor_cli_export = {
    .name = "export",
    .usage = "TARGET | --all -o DIR",
    .summary = "Write a path as a path file, a Maestro flow or an adb script",
    .details = "Each step that the format cannot express gets a warning. Secrets stay references.",
    .options =
        (const GOptionEntry[]){
            {"format", 0, 0, G_OPTION_ARG_FILENAME, &format_name,
             "The format; else the file's ending picks it", "path|maestro|sh"},
            {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write to this file, not to standard output",
             "FILE"},
            {"expand", 0, 0, G_OPTION_ARG_NONE, &expand, "Put the steps of included paths into a path file",
             NULL},
            {"all", 0, 0, G_OPTION_ARG_NONE, &all,
             "Write every path, rule and block into the folder that -o names", NULL},
            {"app", 0, 0, G_OPTION_ARG_FILENAME, &package, "With --all, only this app's", "PACKAGE"},
            G_OPTION_ENTRY_NULL,
        },
    .max_operands = 1,
    .run = run,
};
