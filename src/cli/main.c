#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "cli/arguments.h"
#include "cli/dialogue.h"
#include "cli/interrupt.h"
#include "cli/subcommands.h"

static const SpoorSubcommand *const subcommands[] = {
    &spoor_cli_demo,   &spoor_cli_explore, &spoor_cli_run,     &spoor_cli_replay,  &spoor_cli_shrink,
    &spoor_cli_runs,   &spoor_cli_paths,   &spoor_cli_crashes, &spoor_cli_path,    &spoor_cli_import,
    &spoor_cli_export, &spoor_cli_merge,   &spoor_cli_report,  &spoor_cli_inspect, &spoor_cli_monkey,
    &spoor_cli_doctor, &spoor_cli_help,
};

const SpoorSubcommand *spoor_subcommand_at(guint position)
{
    return position < G_N_ELEMENTS(subcommands) ? subcommands[position] : NULL;
}

const SpoorSubcommand *spoor_subcommand_find(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(subcommands); i++)
        if (strcmp(subcommands[i]->name, name) == 0)
            return subcommands[i];
    return NULL;
}

static SpoorExit exit_code_for(const GError *error)
{
    if (error->domain != SPOOR_ERROR)
        return SPOOR_EXIT_USAGE;
    switch ((SpoorErrorCode)error->code) {
    case SPOOR_ERROR_DEVICE:
    case SPOOR_ERROR_DISCONNECTED:
    case SPOOR_ERROR_LOCKED:
    case SPOOR_ERROR_UNSUPPORTED:
        return SPOOR_EXIT_DEVICE;
    case SPOOR_ERROR_BLOCKED:
    case SPOOR_ERROR_DIVERGED:
        return SPOOR_EXIT_DIVERGED;
    default:
        return SPOOR_EXIT_USAGE;
    }
}

/* Takes the subcommand's name out of `argv`. A first operand with a dot is a package, for the UI. */
static const SpoorSubcommand *take_subcommand(char **argv, GError **error)
{
    char **word = spoor_arguments_first_operand(argv);
    if (*word == NULL)
        return g_strv_contains((const char *const *)argv, "--help") ||
                       g_strv_contains((const char *const *)argv, "-h")
                   ? &spoor_cli_help
                   : &spoor_cli_ui;
    if (strchr(*word, '.') != NULL)
        return &spoor_cli_ui;
    const SpoorSubcommand *subcommand = spoor_subcommand_find(*word);
    if (subcommand == NULL) {
        spoor_fail(error, SPOOR_ERROR_INPUT,
                   "'%s' is neither a command nor a package; 'spoor --help' lists the commands", *word);
        return NULL;
    }
    spoor_arguments_remove(word);
    return subcommand;
}

static SpoorExit run(char **argv, GError **error)
{
    if (g_strcmp0(argv[1], "--version") == 0) {
        spoor_cli_print("%s\n", PACKAGE_STRING);
        return SPOOR_EXIT_OK;
    }
    const SpoorSubcommand *subcommand = take_subcommand(argv, error);
    g_auto(SpoorArguments) arguments = {0};
    if (subcommand == NULL || !spoor_arguments_parse(&arguments, subcommand, argv, error))
        return SPOOR_EXIT_USAGE;
    if (!subcommand->handles_signals)
        arguments.cli.cancel = spoor_interrupt_watch();
    return subcommand->run(&arguments.cli, error);
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    setlocale(LC_ALL, "");
    setlocale(LC_NUMERIC, "C");
    /* A full disk or a closed socket must come back as an error, not end the program. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    spoor_dialogue_install();

    g_auto(GStrv) words = g_strdupv(argv);
    g_autoptr(GError) error = NULL;
    SpoorExit code = run(words, &error);
    spoor_progress_clear();
    if (error != NULL) {
        g_message("%s", spoor_error_is_cancelled(error) ? "interrupted" : error->message);
        code = exit_code_for(error);
    }
    if (!spoor_cli_flush() && code == SPOOR_EXIT_OK)
        code = SPOOR_EXIT_USAGE;
    if (spoor_error_is_cancelled(error))
        spoor_interrupt_raise();
    return (int)code;
}
