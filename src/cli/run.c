/* spoor run */
#include "base/error.h"
#include "cli/headless.h"
#include "cli/subcommands.h"
#include "command/script.h"

static gboolean verbose;

static const GOptionEntry options[] = {
    {"verbose", 'v', 0, G_OPTION_ARG_NONE, &verbose, "List each step on standard error", NULL},
    {0},
};

static SpoorExit run_script(SpoorCli *cli, GError **error)
{
    g_autoptr(SpoorScript) script = spoor_script_read(cli->operands[1], error);
    g_auto(SpoorHeadless) headless = {cli, .lists_steps = verbose};
    if (script == NULL || !spoor_headless_open(&headless, cli->operands[0], "script", error))
        return SPOOR_EXIT_USAGE;
    const char *ending =
        spoor_script_run(script, headless.interpreter, error) ? "the script ended" : "the script failed";
    spoor_interpreter_end(headless.interpreter, ending, error);
    spoor_headless_print_run(&headless, ending);
    return spoor_headless_exit_code(&headless, error);
}

const SpoorSubcommand spoor_cli_run = {
    "run",
    "PACKAGE FILE",
    "Run commands from a file, or from standard input for -",
    "The app is launched before the first step that needs it. 'spoor help commands' lists the commands.",
    options,
    2,
    2,
    .run = run_script,
};
