/* spoor export */
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "cli/cli.h"
#include "cli/dialogue.h"
#include "exchange/export.h"
#include "exchange/folder.h"
#include "exchange/sync.h"
#include "library/target.h"

static struct {
    const char *format_name, *output, *package;
    bool all, expand;
} given;

static const SpoorOption options[] = {
    {"format", "path|maestro|sh", "The format; else the file's ending picks it", spoor_option_text,
     &given.format_name},
    {"output", "FILE", "Write to this file, not to standard output", spoor_option_text, &given.output,
     .letter = 'o'},
    {"expand", NULL, "Put the steps of included paths into a path file", spoor_option_switch, &given.expand},
    {"all", NULL, "Write every path, rule and block into the folder that -o names", spoor_option_switch,
     &given.all},
    {"app", "PACKAGE", "With --all, only this app's", spoor_option_text, &given.package},
    {0},
};

static bool export_all(const SpoorCli *cli, GError **error)
{
    SpoorFolderCounts counts = {0};
    if (!spoor_folder_write(cli->library, given.package, given.output, cli->options.yes, &counts,
                            cli->warnings, error))
        return false;
    /* A read-only library forgets, so a later sync may only ask more. */
    g_autoptr(SpoorSecrets) secrets = spoor_secrets_new();
    SpoorSyncOptions remembering = {
        .mode = SPOOR_SYNC_REMEMBER, .package = given.package, .secrets = secrets};
    json_decref(spoor_sync(cli->library, given.output, &remembering, cli->warnings, NULL));
    if (cli->json)
        spoor_cli_print_json(json_pack("{s:i, s:i, s:o}", "paths", counts.paths, "orders", counts.orders,
                                       "warnings", spoor_json_texts(cli->warnings)));
    else
        spoor_cli_print("Wrote %d path%s and %d standing order%s to %s\n", counts.paths,
                        spoor_plural(counts.paths), counts.orders, spoor_plural(counts.orders), given.output);
    return true;
}

static bool export_target(const SpoorCli *cli, GError **error)
{
    bool to_file = given.output != NULL && strcmp(given.output, "-") != 0;
    SpoorExportFormat format = spoor_export_format_of_file(to_file ? given.output : "");
    if (given.format_name != NULL && !spoor_export_format_parse(given.format_name, &format, error))
        return false;
    g_autoptr(SpoorPath) stored = spoor_library_target(cli->library, cli->operands[0], error);
    g_autoptr(SpoorPath) whole =
        stored != NULL && given.expand ? spoor_expand_path(cli->library, stored, error) : NULL;
    const SpoorPath *path = given.expand ? whole : stored;
    if (path == NULL)
        return false;

    g_autofree char *text = to_file ? NULL : spoor_export(cli->library, path, format, cli->warnings, error);
    bool exported = to_file ? spoor_export_to_file(cli->library, path, format, given.output, cli->options.yes,
                                                   cli->warnings, error)
                            : text != NULL;
    if (!exported)
        return false;
    if (cli->json)
        spoor_cli_print_json(
            json_pack("{s:s*, s:o}", "text", text, "warnings", spoor_json_texts(cli->warnings)));
    else if (text != NULL)
        spoor_cli_write(text);
    return true;
}

static bool options_fit(const SpoorCli *cli)
{
    if (!given.all)
        return cli->operand_count == 1 && given.package == NULL;
    return cli->operand_count == 0 && given.output != NULL && given.format_name == NULL && !given.expand;
}

static bool run(SpoorCli *cli, GError **error)
{
    if (!options_fit(cli))
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "write 'spoor export TARGET [--format path|maestro|sh] [-o FILE]' or "
                          "'spoor export --all [--app PACKAGE] -o DIR'");
    if (given.all ? export_all(cli, error) : export_target(cli, error))
        return true;
    if (!spoor_error_is(*error, SPOOR_ERROR_NEEDS_PERSON))
        return false;
    g_autofree char *problem = g_strdup((*error)->message);
    g_clear_error(error);
    g_autofree char *question = g_strconcat(problem, ". Replace what is there?", NULL);
    g_autofree char *answer =
        spoor_dialogue_can_ask()
            ? spoor_dialogue_ask(&(SpoorQuestion){SPOOR_ASK_CONFIRM, question}, spoor_cli_catch_signals())
            : NULL;
    if (answer == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s; %s, or give --yes to replace what is there", problem,
                          given.all ? "keep them with 'spoor import --replace'" : "name another file");
    cli->options.yes = true;
    g_ptr_array_set_size(cli->warnings, 0);
    return run(cli, error);
}

const SpoorSubcommand spoor_cli_export = {
    .name = "export",
    .usage = "TARGET | --all -o DIR",
    .summary = "Write a path as a path file, a Maestro flow or an adb script",
    .details = "Each step that the format cannot express gets a warning. Secrets stay references.",
    .uses = SPOOR_USES_LIBRARY | SPOOR_USES_JSON | SPOOR_USES_YES,
    .options = options,
    .max_operands = 1,
    .opens_library = true,
    .run = run,
};
