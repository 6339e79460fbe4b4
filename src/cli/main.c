#include <glib/gstdio.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/cli.h"
#include "cli/dialogue.h"
#include "command/script.h"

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
        return SPOOR_EXIT_NOT_TESTED;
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
    if (subcommand == NULL)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "'%s' is neither a command nor a package; 'spoor --help' lists the commands",
                               *word);
    /* Before the subcommand, -s is the device even for `monkey`, where it would be the seed. */
    for (char **before = argv + 1; before < word; before++) {
        if (strcmp(*before, "-s") == 0)
            spoor_text_set(before, "--serial");
    }
    spoor_strv_remove(word);
    return subcommand;
}

/* A command that is given no file has nothing to put into a new library, so a name that is missing was
 * mistyped. */
static bool open_library(const SpoorSubcommand *subcommand, SpoorCli *cli, GError **error)
{
    bool has_input = subcommand == &spoor_cli_import;
    for (char **operand = cli->operands; *operand != NULL; operand++)
        has_input |= spoor_file_is_stream(*operand) || g_file_test(*operand, G_FILE_TEST_EXISTS);
    const char *named = cli->options.library;
    g_autofree char *filename = named != NULL ? g_strdup(named) : spoor_library_default_filename();
    bool is_missed = !has_input && !g_file_test(filename, G_FILE_TEST_EXISTS);
    if (is_missed && named != NULL)
        return spoor_fail(error, SPOOR_ERROR_LIBRARY,
                          "there is no library %s; check the name after --library", named);
    /* Replaying a folder needs no library, so it leaves none behind unless one is named. */
    bool has_folder = cli->operand_count > 0 && g_file_test(cli->operands[0], G_FILE_TEST_IS_DIR);
    if (subcommand == &spoor_cli_replay && has_folder && named == NULL && g_getenv("SPOOR_LIBRARY") == NULL &&
        !g_file_test(filename, G_FILE_TEST_EXISTS)) {
        if ((cli->scratch = g_dir_make_tmp("spoor-XXXXXX", error)) == NULL)
            return false;
        spoor_text_take(&filename, g_build_filename(cli->scratch, "library.db", NULL));
        cli->options.library = g_intern_string(filename);
    }
    cli->library = spoor_library_open(filename, error);
    if (is_missed && cli->library != NULL)
        g_message("there was no library yet, so %s is a new and empty one", filename);
    return cli->library != NULL;
}

static void close_library(SpoorCli *cli)
{
    g_clear_pointer(&cli->library, spoor_library_close);
    if (cli->scratch == NULL)
        return;
    g_unlink(cli->options.library);
    g_rmdir(cli->scratch);
    g_free(cli->scratch);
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
    /* A pipe may block, so it is read now, before any signal is caught. */
    const char *rc = subcommand->uses & SPOOR_USES_RC ? cli->options.rc : NULL;
    if (rc != NULL && spoor_file_is_stream(rc))
        g_free(spoor_script_read_rc(rc, error));
    if (*error != NULL)
        return false;
    if (subcommand->opens_library && !open_library(subcommand, cli, error))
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
    SpoorCli cli = {.argv = argv, .warnings = warnings};
    if (run(&words, &cli, &error))
        for (guint i = 0; i < warnings->len; i++)
            g_warning("%s", (char *)warnings->pdata[i]);
    close_library(&cli);
    g_free(cli.serials);
    SpoorExit code = cli.exit_code;
    spoor_progress_clear();
    if (error != NULL) {
        g_message("%s", spoor_error_is_cancelled(error) ? "interrupted" : error->message);
        code = exit_code_for(error);
    }
    if (!spoor_cli_flush() && code == SPOOR_EXIT_OK)
        code = SPOOR_EXIT_USAGE;
    if (!cli.ended_by_ctrl_c)
        spoor_cli_raise_signal();
    return (int)code;
}
