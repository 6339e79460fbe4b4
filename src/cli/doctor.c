/* spoor doctor */
#include "cli/cli.h"

#include "adb/self_test.h"
#include "base/error.h"
#include "sim/sim.h"

static const char *server_folder; /* empty if --install-server names none */
static bool self_test;

static const SpoorOption options[] = {
    {"install-server", "[DIR]", "Install the UiAutomator2 server from DIR, from Appium, or through npm",
     spoor_option_text, &server_folder},
    {"self-test", NULL, "Try and time each act in Settings, or in PACKAGE, for a bug report",
     spoor_option_switch, &self_test},
    {0},
};

typedef struct {
    json_t *checks; /* NULL unless JSON is wanted */
    SpoorExit code; /* that of the first fault */
} Results;

static void report(const SpoorCheckupResult *result, void *data)
{
    static const char *const words[] = {"ok", "warning", "fault"};
    Results *results = data;
    if (spoor_error_is_cancelled(result->cause))
        return;
    if (result->severity == SPOOR_SEVERITY_FAULT && results->code == SPOOR_EXIT_OK) {
        bool usage = spoor_error_is(result->cause, SPOOR_ERROR_INPUT) ||
                     spoor_error_is(result->cause, SPOOR_ERROR_LIBRARY);
        results->code = usage ? SPOOR_EXIT_USAGE : SPOOR_EXIT_DEVICE;
    }
    g_autofree char *text = g_utf8_make_valid(result->text, -1);
    g_auto(GStrv) parts = g_strsplit(text, "; ", 2);
    if (results->checks != NULL) {
        json_array_append_new(results->checks,
                              json_pack("{ss ss ss ss?}", "check", result->check, "status",
                                        words[result->severity], "detail", parts[0], "cure", parts[1]));
        return;
    }
    spoor_cli_print("%-8s %-10s %s\n", words[result->severity], result->check, parts[0]);
    if (parts[1] != NULL)
        spoor_cli_print("%-19s cure: %s\n", "", parts[1]);
}

static void report_fault(const char *check, const GError *cause, Results *results)
{
    report(
        &(SpoorCheckupResult){
            .check = check, .severity = SPOOR_SEVERITY_FAULT, .text = cause->message, .cause = cause},
        results);
}

static void check_library(const SpoorCli *cli, Results *results)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorLibrary) library = spoor_library_open(cli->options.library, &error);
    if (library != NULL)
        report(&(SpoorCheckupResult){.check = "library", .severity = SPOOR_SEVERITY_OK, .text = "it opens"},
               results);
    else
        report_fault("library", error, results);
}

static void check_built_in_phone(const SpoorCheckup *checkup, const char *spec, GCancellable *cancel)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorDevice) device = spoor_sim_open(spec, &error);
    if (device != NULL)
        spoor_checkup_run_on(checkup, device, cancel);
    else
        report_fault("device", error, checkup->data);
}

static bool run(SpoorCli *cli, GError **error)
{
    bool install_server = server_folder != NULL;
    const char *folder = install_server && *server_folder != '\0' ? server_folder : NULL;
    const char *built_in = spoor_sim_spec(spoor_adb_wanted_serial(&cli->options.device));
    if (built_in != NULL && install_server)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "the built-in phone needs no server; name a device that adb lists with -s");
    if (self_test && (built_in != NULL || install_server))
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "--self-test needs a device that adb lists, and installs nothing");
    Results results = {.checks = cli->json ? json_array() : NULL};
    if (!self_test)
        check_library(cli, &results);
    SpoorCheckup checkup = {.device = &cli->options.device,
                            .package = cli->operands[0],
                            .launcher = cli->options.launcher,
                            .install_server = install_server,
                            .server_folder = folder,
                            .report = report,
                            .data = &results};
    if (built_in != NULL)
        check_built_in_phone(&checkup, built_in, spoor_cli_catch_signals());
    else if (self_test)
        spoor_self_test_run(&checkup, spoor_cli_catch_signals());
    else
        spoor_checkup_run(&checkup, spoor_cli_catch_signals());
    bool finished = !g_cancellable_set_error_if_cancelled(spoor_cli_catch_signals(), error);
    if (cli->json)
        spoor_cli_print_json(
            json_pack("{sb so}", "ok", finished && results.code == SPOOR_EXIT_OK, "checks", results.checks));
    cli->exit_code = results.code;
    return finished;
}

const SpoorSubcommand spoor_cli_doctor = {
    .name = "doctor",
    .usage = "[PACKAGE]",
    .summary = "Check adb, the device and the app, and say how to mend each",
    .details = "It also restores what a killed spoor left changed on the device. The UiAutomator2 server\n"
               "makes spoor much faster, and is installed only on request, as a copy that no other\n"
               "machine can reach.",
    .uses = SPOOR_USES_LIBRARY | SPOOR_USES_JSON | SPOOR_USES_DEVICE,
    .options = options,
    .max_operands = 1,
    .run = run,
};
