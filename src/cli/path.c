/* spoor path */
#include "cli/subcommands.h"
#include "curate/curate.h"

static gboolean screens;

static const GOptionEntry options[] = {
    {"screens", 0, 0, G_OPTION_ARG_NONE, &screens, "With show: print each recorded screen", NULL},
    {NULL},
};

static SpoorExit curate(SpoorCli *cli, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)cli->operands);
    if (screens && g_ascii_strcasecmp(cli->operands[0], "show") == 0)
        g_strv_builder_add(builder, "--screens");
    if (cli->options.yes && g_ascii_strcasecmp(cli->operands[0], "prune") == 0)
        g_strv_builder_add(builder, "--yes");
    g_auto(GStrv) words = g_strv_builder_end(builder);

    g_autoptr(SpoorLibrary) library = spoor_cli_open_library(cli, error);
    g_autoptr(GString) out = g_string_new(NULL);
    if (library == NULL || !spoor_curate(library, (const char *const *)words, out, error))
        return SPOOR_EXIT_USAGE;
    if (cli->json)
        spoor_cli_print_json(json_pack("{ss}", "output", out->str));
    else
        spoor_cli_print("%s", out->str);
    return SPOOR_EXIT_OK;
}

const SpoorSubcommand spoor_cli_path = {
    .name = "path",
    .usage = "show|cut|edit|rename|tag|trim|rm|undo|... ARGUMENT...",
    .summary = "Curate paths",
    .details = "`spoor help curation` lists the commands. Steps are numbered as `show` lists them; STEPS is\n"
               "one, or a range like 2-5 or 7-.",
    .options = options,
    .min_operands = 1,
    .max_operands = -1,
    .run = curate,
};
