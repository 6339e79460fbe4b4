/* spoor shrink */
#include "replay/shrink.h"

#include "cli/headless.h"
#include "command/jobs.h"
#include "library/target.h"

static SpoorShrinkSettings settings = SPOOR_SHRINK_DEFAULTS;
static const SpoorOption options[] = {SPOOR_SHRINK_OPTIONS(settings), {0}};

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

static bool run_shrink(SpoorCli *cli, GError **error)
{
    g_autoptr(SpoorPath) path = spoor_library_target(cli->library, cli->operands[0], error);
    g_auto(SpoorHeadless) headless = {.cli = cli};
    if (path == NULL || !spoor_headless_open(&headless, path->package, "replay", error))
        return false;
    g_auto(SpoorShrinkResult) result = {0};
    spoor_shrink(headless.session, path, cli->operands[0], &settings, &result, error);
    if (result.kept_as != NULL)
        print_result(cli, &result);
    spoor_interpreter_end(headless.interpreter, "the shrinking ended", error);
    if (spoor_session_has_failed(headless.session))
        cli->exit_code = SPOOR_EXIT_APP_FAILED;
    return *error == NULL;
}

const SpoorSubcommand spoor_cli_shrink = {
    .name = "shrink",
    .usage = "TARGET",
    .summary = "Find the shortest path with the same outcome, and keep it",
    .details =
        "A crash keeps the result as its path. A named path that expects something is replaced, which\n"
        "'spoor path undo' takes back. A run that went on after a crash is shrunk to its first crash.\n"
        "Ctrl-C keeps the best so far. Shrinking a crash makes the app crash, so it exits with 1.",
    .uses = SPOOR_USES_SESSION | SPOOR_USES_JSON,
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
    .opens_library = true,
    .run = run_shrink,
};
