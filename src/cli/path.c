/* spoor path */
#include <signal.h>

#include "cli/cli.h"
#include "curate/curate.h"

static bool screens;

static const SpoorOption options[] = {
    {"screens", NULL, "With show: print each recorded screen", spoor_option_switch, &screens},
    {0},
};

static bool curate(SpoorCli *cli, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)cli->operands);
    if (screens && g_ascii_strcasecmp(cli->operands[0], "show") == 0)
        g_strv_builder_add(builder, "--screens");
    if (cli->options.yes && g_ascii_strcasecmp(cli->operands[0], "prune") == 0)
        g_strv_builder_add(builder, "--yes");
    if (g_ascii_strcasecmp(cli->operands[0], "edit") == 0)
        spoor_cli_catch_signals(); /* Ctrl-C belongs to the editor */
    g_auto(GStrv) words = g_strv_builder_end(builder);

    g_autoptr(GString) out = g_string_new(NULL);
    if (!spoor_curate(cli->library, (const char *const *)words, out, error))
        return false;
    cli->ended_by_ctrl_c = spoor_cli_signal() == SIGINT;
    if (cli->json)
        spoor_cli_print_json(json_pack("{ss}", "output", out->str));
    else
        spoor_cli_print("%s", out->str);
    return true;
}

const SpoorSubcommand spoor_cli_path = {
    .name = "path",
    .usage = "show|cut|edit|rename|tag|trim|rm|undo|... ARGUMENT...",
    .summary = "Curate paths",
    .details = "`spoor help curation` lists the commands. Steps are numbered as `show` lists them; STEPS is\n"
               "one, or a range like 2-5 or 7-.",
    .uses = SPOOR_USES_LIBRARY | SPOOR_USES_JSON | SPOOR_USES_YES,
    .options = options,
    .min_operands = 1,
    .max_operands = -1,
    .opens_library = true,
    .run = curate,
};
