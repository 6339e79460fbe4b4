/* spoor [PACKAGE], and spoor demo */
#include "base/file.h"
#include "cli/cli.h"
#include "sim/sim.h"
#include "tui/tui.h"

static bool open_ui(SpoorCli *cli, const char *welcome, GError **error)
{
    bool app_failed = false;
    spoor_tui_run(&cli->options, welcome, &app_failed, error);
    cli->exit_code = app_failed ? SPOOR_EXIT_APP_FAILED : SPOOR_EXIT_OK;
    return *error == NULL;
}

static bool run_ui(SpoorCli *cli, GError **error)
{
    cli->options.package = cli->operands[0];
    if (cli->options.package != NULL && !spoor_package_check_name(cli->options.package, error))
        return false;
    return open_ui(cli, NULL, error);
}

/* The demo's app starts logged out each time, and its runs stay out of the tester's own library. */
static bool run_demo(SpoorCli *cli, GError **error)
{
    g_autofree char *model = spoor_example_path("messenger.xml", error);
    if (model == NULL)
        return false;
    g_autofree char *library = g_build_filename(g_get_user_data_dir(), "spoor", "demo.db", NULL);
    SpoorOptions *options = &cli->options;
    options->package = "com.example.chat";
    if (spoor_sim_spec(options->device.serial) == NULL)
        options->device.serial = "sim:messenger";
    if (options->library == NULL)
        options->library = g_intern_string(library);
    if (!options->has_reset)
        options->reset = SPOOR_RESET_CLEAR;
    options->has_reset = true;
    return open_ui(
        cli,
        "This is a chat app on spoor's built-in phone. Its account is alice, with the password wonderland.",
        error);
}

const SpoorSubcommand spoor_cli_ui = {
    .name = "",
    .usage = "[PACKAGE]",
    .summary = "Open the terminal UI, which asks for the device and the app where they are not given",
    .uses = SPOOR_USES_SESSION | SPOOR_USES_STRATEGY,
    .max_operands = 1,
    .run = run_ui,
};

const SpoorSubcommand spoor_cli_demo = {
    .name = "demo",
    .usage = "",
    .summary = "Open the terminal UI on the built-in phone, with a library of its own",
    .uses = SPOOR_USES_SESSION | SPOOR_USES_STRATEGY,
    .run = run_demo,
};
