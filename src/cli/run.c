/* spoor run */
#include "base/error.h"
#include "cli/headless.h"
#include "command/script.h"

static bool verbose;

static const SpoorOption options[] = {
    {"verbose", NULL, "List each step on standard error", spoor_option_switch, &verbose, .letter = 'v'},
    {0},
};

static bool run_script(SpoorCli *cli, GError **error)
{
    g_autoptr(SpoorScript) script = spoor_script_read(cli->operands[1], error);
    g_auto(SpoorHeadless) headless = {.cli = cli, .lists_steps = verbose};
    if (script == NULL || !spoor_headless_open(&headless, cli->operands[0], "script", error))
        return false;
    const char *ending =
        spoor_script_run(script, headless.interpreter, error) ? "the script ended" : "the script failed";
    spoor_headless_end(&headless, ending, error);
    spoor_summary_print(cli, headless.session, ending);
    return spoor_headless_judge(cli, spoor_session_tally(headless.session)->failures > 0, error);
}

const SpoorSubcommand spoor_cli_run = {
    .name = "run",
    .usage = "PACKAGE FILE",
    .summary = "Run commands from a file, or from standard input for -",
    .details =
        "The app is launched before the first step that needs it. 'spoor help commands' lists the commands.",
    .uses = SPOOR_USES_ALL,
    .options = options,
    .min_operands = 2,
    .max_operands = 2,
    .run = run_script,
};
