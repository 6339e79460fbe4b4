/* spoor doctor */
#include "cli/subcommands.h"

#include "adb/checkup.h"
#include "base/error.h"
#include "sim/sim.h"

typedef struct {
    const char *server_folder; /* empty if --install-server names none */
} Given;

static Given given;

static const SpoorOption options[] = {
    {"install-server", "[DIR]", "Install the UiAutomator2 server from DIR, from Appium, or through npm",
     spoor_option_text, offsetof(Given, server_folder)},
    {0},
};

typedef struct {
    json_t *checks; /* NULL unless JSON is wanted */
    SpoorExit code; /* that of the first fault */
} Tally;

static void report(const SpoorCheckupResult *finding, void *data)
{
    static const char *const words[] = {"ok", "warning", "fault"};
    Tally *tally = data;
    if (spoor_error_is_cancelled(finding->cause))
        return;
    if (finding->severity == SPOOR_SEVERITY_FAULT && tally->code == SPOOR_EXIT_OK) {
        bool usage = spoor_error_is(finding->cause, SPOOR_ERROR_INPUT) ||
                     spoor_error_is(finding->cause, SPOOR_ERROR_LIBRARY);
        tally->code = usage ? SPOOR_EXIT_USAGE : SPOOR_EXIT_DEVICE;
    }
    g_autofree char *text = g_utf8_make_valid(finding->text, -1);
    g_auto(GStrv) parts = g_strsplit(text, "; ", 2);
    if (tally->checks != NULL) {
        json_array_append_new(tally->checks,
                              json_pack("{ss ss ss ss?}", "check", finding->check, "status",
                                        words[finding->severity], "detail", parts[0], "cure", parts[1]));
        return;
    }
    spoor_cli_print("%-8s %-10s %s\n", words[finding->severity], finding->check, parts[0]);
    if (parts[1] != NULL)
        spoor_cli_print("%-19s cure: %s\n", "", parts[1]);
}

static void check_library(const SpoorCli *cli, Tally *tally)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorLibrary) library = spoor_cli_open_library(cli, &error);
    report(library != NULL ? &(SpoorCheckupResult){"library", SPOOR_SEVERITY_OK, "it opens", NULL}
                           : &(SpoorCheckupResult){"library", SPOOR_SEVERITY_FAULT, error->message, error},
           tally);
}

static void check_built_in_phone(const SpoorCheckup *checkup, const char *spec, GCancellable *cancel)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorDevice) device = spoor_sim_open(spec, &error);
    if (device != NULL)
        spoor_checkup_run_on(checkup, device, cancel);
    else
        report(&(SpoorCheckupResult){"device", SPOOR_SEVERITY_FAULT, error->message, error}, checkup->data);
}

static bool run(SpoorCli *cli, GError **error)
{
    bool install_server = given.server_folder != NULL;
    const char *folder = install_server && *given.server_folder != '\0' ? given.server_folder : NULL;
    const char *built_in = spoor_sim_spec(spoor_adb_wanted_serial(&cli->options.device));
    if (built_in != NULL && install_server)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "the built-in phone needs no server; name a device that adb lists with -s");
    Tally tally = {cli->json ? json_array() : NULL, SPOOR_EXIT_OK};
    check_library(cli, &tally);
    SpoorCheckup checkup = {.device = &cli->options.device,
                            .package = cli->operands[0],
                            .launcher = cli->options.launcher,
                            .install_server = install_server,
                            .server_folder = folder,
                            .report = report,
                            .data = &tally};
    if (built_in != NULL)
        check_built_in_phone(&checkup, built_in, cli->cancel);
    else
        spoor_checkup_run(&checkup, cli->cancel);
    bool finished = !g_cancellable_set_error_if_cancelled(cli->cancel, error);
    if (cli->json)
        spoor_cli_print_json(
            json_pack("{sb so}", "ok", finished && tally.code == SPOOR_EXIT_OK, "checks", tally.checks));
    cli->exit_code = tally.code;
    return finished;
}

const SpoorSubcommand spoor_cli_doctor = {
    .name = "doctor",
    .usage = "[PACKAGE]",
    .summary = "Check adb, the device and the app, and say how to mend each",
    .details = "It also restores what a killed spoor left changed on the device. The UiAutomator2 server\n"
               "makes spoor much faster, but listens without authentication while spoor runs, so it is\n"
               "installed only on request.",
    .uses = SPOOR_USES_LIBRARY | SPOOR_USES_JSON | SPOOR_USES_DEVICE,
    .options = {{options, &given}},
    .max_operands = 1,
    .run = run,
};
