/* spoor shrink */
#include "replay/shrink.h"

#include "base/error.h"
#include "base/text.h"
#include "cli/headless.h"
#include "cli/subcommands.h"
#include "library/paths.h"

static char *duration, *name;
static int times = -1;

static const GOptionEntry options[] = {
    {"time", 0, 0, G_OPTION_ARG_FILENAME, &duration, "Stop searching after this long (15m)", "DURATION"},
    {"times", 0, 0, G_OPTION_ARG_INT, &times, "Attempts in the closing measurement (5)", "N"},
    {"name", 0, 0, G_OPTION_ARG_FILENAME, &name, "Keep the result as a path of this name", "NAME"},
    {0},
};

static void print_result(const SpoorCli *cli, const SpoorShrinkResult *result)
{
    g_autofree char *text = spoor_shrink_describe(result);
    if (!cli->json)
        spoor_cli_print("%s\n", text);
    else
        spoor_cli_print_json(json_pack(
            "{s:i, s:i, s:i, s:b, s:o, s:i, s:i}", "before", result->before, "after", result->after, "trials",
            result->trials, "out_of_time", result->out_of_time, "kept_as", spoor_json_text(result->kept_as),
            "attempts", result->verdict.attempts, "matched", result->verdict.matched));
}

static SpoorExit run_shrink(SpoorCli *cli, GError **error)
{
    SpoorShrinkSettings settings = SPOOR_SHRINK_DEFAULTS;
    settings.name = name;
    settings.times = times >= 0 ? times : settings.times;
    if (duration != NULL && !spoor_duration_parse(duration, &settings.budget_ms, error))
        return SPOOR_EXIT_USAGE;
    g_autoptr(SpoorLibrary) library = spoor_cli_open_library(cli, error);
    g_autoptr(SpoorPath) path =
        library != NULL ? spoor_library_target(library, cli->operands[0], error) : NULL;
    g_auto(SpoorHeadless) headless = {cli};
    if (path == NULL || !spoor_headless_open(&headless, path->package, "replay", error))
        return SPOOR_EXIT_USAGE;
    g_auto(SpoorShrinkResult) result = {0};
    spoor_shrink(headless.interpreter->session, path, cli->operands[0], &settings, &result, error);
    if (result.kept_as != NULL)
        print_result(cli, &result);
    spoor_interpreter_end(headless.interpreter, "the shrinking ended", error);
    return spoor_headless_app_failed(&headless) ? SPOOR_EXIT_APP_FAILED : SPOOR_EXIT_OK;
}

const SpoorSubcommand spoor_cli_shrink = {
    "shrink",
    "TARGET",
    "Find the shortest path with the same outcome, and keep it",
    "A crash keeps the result as its path. A named path that expects something is replaced, which\n"
    "'spoor path undo' takes back. A run that went on after a crash is shrunk to its first crash.\n"
    "Ctrl-C keeps the best so far. Shrinking a crash makes the app crash, so it exits with 1.",
    options,
    1,
    1,
    .run = run_shrink,
};
