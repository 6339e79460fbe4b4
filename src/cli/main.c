#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "cli/arguments.h"
#include "cli/dialogue.h"
#include "cli/interrupt.h"
#include "cli/subcommands.h"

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

static bool asks_for_help(char **argv)
{
    const char *const *words = (const char *const *)argv;
    return g_strv_contains(words, "--help") || g_strv_contains(words, "-h");
}

/* Takes the subcommand's name out of `argv`. A first operand with a dot is a package, for the UI. */
static const SpoorSubcommand *take_subcommand(char **argv, GError **error)
{
    char **word = spoor_arguments_first_operand(argv);
    if (*word == NULL && asks_for_help(argv))
        return &spoor_cli_help;
    if (*word == NULL || strchr(*word, '.') != NULL)
        return &spoor_cli_ui;
    const SpoorSubcommand *subcommand =
        strcmp(*word, "help") == 0 ? &spoor_cli_help : spoor_subcommand_find(*word);
    if (subcommand == NULL) {
        spoor_fail(error, SPOOR_ERROR_INPUT,
                   "'%s' is neither a command nor a package; 'spoor --help' lists the commands", *word);
        return NULL;
    }
    spoor_strv_remove(word);
    return subcommand;
}

static bool run(char ***argv, SpoorCli *cli, GError **error)
{
    if (g_strcmp0((*argv)[1], "--version") == 0) {
        spoor_cli_print("%s\n", PACKAGE_STRING);
        return true;
    }
    const SpoorSubcommand *subcommand = take_subcommand(*argv, error);
    if (subcommand == NULL || !spoor_arguments_parse(subcommand, argv, cli, error))
        return false;
    if (!subcommand->handles_signals)
        cli->cancel = spoor_interrupt_watch();
    return subcommand->run(cli, error);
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
    SpoorCli cli = {0};
    run(&words, &cli, &error);
    SpoorExit code = cli.exit_code;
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
