#include <glib-unix.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "cli/cli.h"
#include "cli/dialogue.h"

/* A second SIGINT ends the program at once, but only after this long: a wrapper script may pass on the signal
 * that the terminal has delivered already, and that must not skip the clean-up. */
#define SECOND_SIGINT_AFTER_US ((gint64)5 * G_USEC_PER_SEC)

static GCancellable *cancel;
static int received;
static gint64 received_us;

/* Ends the program by the signal that came, if one did, so that a shell sees it. */
static void raise_received(void)
{
    int number = g_atomic_int_get(&received);
    if (number != 0) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

static gboolean on_signal(gpointer number)
{
    if (g_atomic_int_compare_and_exchange(&received, 0, GPOINTER_TO_INT(number))) {
        received_us = g_get_monotonic_time();
        g_cancellable_cancel(cancel);
    } else if (GPOINTER_TO_INT(number) == SIGINT &&
               g_get_monotonic_time() - received_us > SECOND_SIGINT_AFTER_US) {
        raise_received();
    }
    return G_SOURCE_CONTINUE;
}

static gpointer listen_for_ever(gpointer context)
{
    g_main_loop_run(g_main_loop_new(context, FALSE));
    return NULL;
}

/* The result is cancelled by the first SIGINT, SIGTERM or SIGHUP. */
static GCancellable *watch_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    cancel = g_cancellable_new();
    GMainContext *context = g_main_context_new();
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction inherited = {0};
        /* Under nohup a night's run must outlive its terminal. */
        if (numbers[i] == SIGHUP && sigaction(SIGHUP, NULL, &inherited) == 0 &&
            inherited.sa_handler == SIG_IGN)
            continue;
        g_autoptr(GSource) source = g_unix_signal_source_new(numbers[i]);
        g_source_set_callback(source, on_signal, GINT_TO_POINTER(numbers[i]), NULL);
        g_source_attach(source, context);
    }
    g_thread_unref(g_thread_new("signals", listen_for_ever, context));
    return cancel;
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

/* The place of the first word that is no shared option or its value; that of the NULL if there is none. */
static char **first_operand(char **argv)
{
    g_autofree SpoorOption *shared = spoor_arguments_options(NULL, SPOOR_USES_ALL, &(SpoorCli){0});
    char **word = argv + 1;
    while (*word != NULL && **word == '-' && (*word)[1] != '\0') {
        const SpoorOption *option = spoor_option_find(shared, *word);
        bool takes_next_word = option != NULL && option->value != NULL && word[1] != NULL;
        word += takes_next_word ? 2 : 1;
    }
    return word;
}

/* Takes the subcommand's name out of `argv`. A first operand with a dot is a package, for the UI. */
static const SpoorSubcommand *take_subcommand(char **argv, GError **error)
{
    char **word = first_operand(argv);
    const char *const *words = (const char *const *)argv;
    if (*word == NULL && (g_strv_contains(words, "--help") || g_strv_contains(words, "-h")))
        return &spoor_cli_help;
    if (*word == NULL || strchr(*word, '.') != NULL)
        return &spoor_cli_ui;
    const SpoorSubcommand *subcommand = spoor_subcommand_find(*word);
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
        cli->cancel = watch_signals();
    if (subcommand->opens_library && (cli->library = spoor_library_open(cli->options.library, error)) == NULL)
        return false;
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
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    SpoorCli cli = {.warnings = warnings};
    if (run(&words, &cli, &error))
        for (guint i = 0; i < warnings->len; i++)
            g_warning("%s", (char *)warnings->pdata[i]);
    g_clear_pointer(&cli.library, spoor_library_close);
    SpoorExit code = cli.exit_code;
    spoor_progress_clear();
    if (error != NULL) {
        g_message("%s", spoor_error_is_cancelled(error) ? "interrupted" : error->message);
        code = exit_code_for(error);
    }
    if (!spoor_cli_flush() && code == SPOOR_EXIT_OK)
        code = SPOOR_EXIT_USAGE;
    if (spoor_error_is_cancelled(error))
        raise_received();
    return (int)code;
}
