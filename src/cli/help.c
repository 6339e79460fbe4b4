/* spoor help, and the parts of the manual that come from the tables. */
#include <string.h>

#include "base/error.h"
#include "cli/arguments.h"
#include "cli/subcommands.h"
#include "command/language.h"
#include "curate/curate.h"

enum {
    TERM_COLUMNS = 28
};

static gboolean roff, wants_help;

static const GOptionEntry options[] = {
    {"roff", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &roff, "", NULL},
    {"help", 'h', G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &wants_help, "", NULL},
    {0},
};

static void print_roff_line(const char *prefix, const char *text, const char *suffix)
{
    g_autoptr(GString) line = g_string_new(text);
    g_string_replace(line, "\\", "\\e", 0);
    g_string_replace(line, "-", "\\-", 0);
    g_string_replace(line, "'", "\\(aq", 0);
    g_string_replace(line, "\n", " ", 0);
    spoor_cli_print("%s%s%s\n", prefix, g_strchomp(line->str), suffix);
}

static void print_entry(const char *name, const char *usage, const char *summary)
{
    g_autofree char *term = g_strstrip(g_strjoin(" ", name, usage, NULL));
    if (roff) {
        print_roff_line(".TP\n\\fB", term, "\\fR");
        print_roff_line("\\&", summary, ".");
    } else if (strlen(term) < TERM_COLUMNS) {
        spoor_cli_print("  %-*s%s\n", TERM_COLUMNS, term, summary);
    } else {
        spoor_cli_print("  %s\n  %*s%s\n", term, TERM_COLUMNS, "", summary);
    }
}

static void print_options(const GOptionEntry *entry)
{
    for (; entry != NULL && entry->long_name != NULL; entry++) {
        g_autofree char *name = entry->short_name != 0
                                    ? g_strdup_printf("-%c, --%s", entry->short_name, entry->long_name)
                                    : g_strconcat("--", entry->long_name, NULL);
        if (!(entry->flags & G_OPTION_FLAG_HIDDEN))
            print_entry(name, entry->arg_description, entry->description);
    }
}

static void print_subcommands(void)
{
    const SpoorSubcommand *subcommand = &spoor_cli_ui;
    for (guint i = 0; subcommand != NULL; subcommand = spoor_subcommand_at(i++)) {
        g_autofree char *name = g_strchomp(g_strconcat(roff ? "spoor " : "", subcommand->name, NULL));
        print_entry(name, subcommand->usage, subcommand->summary);
        if (roff && subcommand->options != NULL && subcommand != &spoor_cli_help) {
            spoor_cli_print(".RS\n");
            print_options(subcommand->options);
            spoor_cli_print(".RE\n");
        }
    }
}

static void print_language(bool events)
{
    g_autoptr(GArray) help = spoor_language_help();
    for (guint i = 0; i < help->len; i++) {
        const SpoorCommandHelp *command = &g_array_index(help, SpoorCommandHelp, i);
        if (command->is_event == events)
            print_entry(command->name, command->usage, command->summary);
    }
}

static bool print_command(const char *name)
{
    SpoorCommandHelp command;
    bool found = spoor_language_find(name, &command);
    if (found)
        print_entry(command.name, command.usage, command.summary);
    return found;
}

static void print_curation(void)
{
    const SpoorCurationHelp *command = NULL;
    for (guint i = 0; (command = spoor_curate_help(i)) != NULL; i++)
        print_entry(command->name, command->usage, command->summary);
}

static void print_overview(void)
{
    spoor_cli_print("spoor explores an Android app, lets you take over, and keeps every path for replay.\n\n"
                    "Usage: spoor [COMMAND] [OPTION...]\n\nCommands:\n");
    print_subcommands();
    spoor_cli_print("\nCommon options:\n");
    print_options(spoor_common_options());
    spoor_cli_print("\nA TARGET is a path's name, a .path file, run:ID or crash:ID.\n"
                    "Exit codes: 0 done; 1 the app crashed or hung; 2 bad usage, input or library;\n"
                    "3 adb or device trouble; 4 a path diverged.\n"
                    "'spoor COMMAND --help' gives a command's own options, and 'man spoor' the rest.\n");
}

static bool print_table(const char *topic)
{
    int table = spoor_choice_index("subcommands|options|events|controls|curation", topic);
    if (table == 0)
        print_subcommands();
    else if (table == 1)
        print_options(spoor_common_options());
    else if (table == 2 || table == 3)
        print_language(table == 2);
    else if (table == 4)
        print_curation();
    return table >= 0;
}

static SpoorExit run_help(SpoorCli *cli, GError **error)
{
    const char *topic = cli->operands[0];
    const SpoorSubcommand *subcommand = topic != NULL ? spoor_subcommand_find(topic) : &spoor_cli_help;
    if (subcommand == &spoor_cli_help) {
        print_overview();
    } else if (subcommand != NULL) {
        g_auto(GStrv) argv = g_strsplit("spoor --help", " ", -1);
        g_auto(SpoorArguments) arguments = {0};
        spoor_arguments_parse(&arguments, subcommand, argv, error);
    } else if (strcmp(topic, "commands") == 0) {
        spoor_cli_print("Events, which are recorded and may stand in a path:\n");
        print_language(true);
        spoor_cli_print("\nControls:\n");
        print_language(false);
        spoor_cli_print("\nA SELECTOR is one or more of id= text= desc= class= near= index=.\n"
                        "An event may be followed by the marks once, optional and gap=MS.\n");
    } else if (!print_table(topic) && !print_command(topic)) {
        spoor_fail(error, SPOOR_ERROR_INPUT,
                   "there is no help on '%s'; name a command, or 'commands' for the language", topic);
    }
    return SPOOR_EXIT_OK;
}

const SpoorSubcommand spoor_cli_help = {
    "help",
    "[COMMAND|commands]",
    "Describe a command, or list the command language",
    .options = options,
    .max_operands = 1,
    .run = run_help,
};
