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

typedef struct {
    bool roff, help;
} Given;

static Given given;

static const SpoorOption options[] = {
    {"roff", .read = spoor_option_switch, offsetof(Given, roff)},
    {"help", .read = spoor_option_switch, offsetof(Given, help), .letter = 'h'},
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
    if (given.roff) {
        print_roff_line(".TP\n\\fB", term, "\\fR");
        print_roff_line("\\&", summary, ".");
    } else if (strlen(term) < TERM_COLUMNS) {
        spoor_cli_print("  %-*s%s\n", TERM_COLUMNS, term, summary);
    } else {
        spoor_cli_print("  %s\n  %*s%s\n", term, TERM_COLUMNS, "", summary);
    }
}

static void print_options(const GArray *list)
{
    for (guint i = 0; i < list->len; i++) {
        const SpoorOption *option = &g_array_index(list, SpoorOption, i);
        g_autofree char *name = option->letter != 0
                                    ? g_strdup_printf("-%c, --%s", option->letter, option->name)
                                    : g_strconcat("--", option->name, NULL);
        if (option->help != NULL)
            print_entry(name, option->value, option->help);
    }
}

static void print_shared_options(void)
{
    SpoorCli unused = {0};
    g_autoptr(GArray) shared = spoor_arguments_shared(SPOOR_USES_ALL, &unused);
    print_options(shared);
}

/* The manual describes the shared options once, so here they are only named. */
static void print_roff_options(const SpoorSubcommand *subcommand)
{
    SpoorCli unused = {0};
    g_autoptr(GArray) shared = spoor_arguments_shared(subcommand->uses, &unused);
    g_autoptr(GString) names = g_string_new("Shared options:");
    for (guint i = 0; i < shared->len; i++)
        g_string_append_printf(names, " --%s", g_array_index(shared, SpoorOption, i).name);
    if (shared->len > 0)
        print_roff_line("\\&", names->str, ".");
    g_autoptr(GArray) own = spoor_arguments_own(subcommand);
    if (own->len == 0)
        return;
    spoor_cli_print(".RS\n");
    print_options(own);
    spoor_cli_print(".RE\n");
}

static void print_subcommand(const SpoorSubcommand *subcommand)
{
    g_autofree char *name = g_strchomp(g_strconcat(given.roff ? "spoor " : "", subcommand->name, NULL));
    print_entry(name, subcommand->usage, subcommand->summary);
}

static void print_subcommands(void)
{
    for (const SpoorSubcommand *const *subcommand = spoor_subcommands; *subcommand != NULL; subcommand++) {
        print_subcommand(*subcommand);
        if (given.roff)
            print_roff_options(*subcommand);
    }
    print_subcommand(&spoor_cli_help);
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

static void print_events(void)
{
    print_language(true);
}

static void print_controls(void)
{
    print_language(false);
}

static void print_commands(void)
{
    spoor_cli_print("Events, which are recorded and may stand in a path:\n");
    print_events();
    spoor_cli_print("\nControls:\n");
    print_controls();
    spoor_cli_print("\nA SELECTOR is one or more of id= text= desc= class= near= index=.\n"
                    "An event may be followed by the marks once, optional and gap=MS.\n");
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
    spoor_cli_print("\nOptions that commands share:\n");
    print_shared_options();
    spoor_cli_print(
        "\nA TARGET is a path's name, a .path file, run:ID or crash:ID.\n"
        "Exit codes: 0 done; 1 the app crashed or hung; 2 bad usage, input or library;\n"
        "3 adb or device trouble; 4 a path diverged.\n"
        "'spoor COMMAND --help' gives the options that a command takes, and 'man spoor' the rest.\n");
}

/* The build puts these into the manual, by their names. */
static const struct {
    const char *name;
    void (*print)(void);
} topics[] = {
    {"help", print_overview},     {"subcommands", print_subcommands}, {"options", print_shared_options},
    {"commands", print_commands}, {"events", print_events},           {"controls", print_controls},
    {"curation", print_curation},
};

static bool run_help(SpoorCli *cli, GError **error)
{
    const char *topic = cli->operand_count > 0 ? cli->operands[0] : "help";
    const SpoorSubcommand *subcommand = spoor_subcommand_find(topic);
    if (subcommand != NULL) {
        g_auto(GStrv) argv = g_strsplit("spoor --help", " ", -1);
        return spoor_arguments_parse(subcommand, &argv, cli, error);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(topics); i++) {
        if (g_ascii_strcasecmp(topics[i].name, topic) == 0) {
            topics[i].print();
            return true;
        }
    }
    return print_command(topic) ||
           spoor_fail(error, SPOOR_ERROR_INPUT,
                      "there is no help on '%s'; name a command, or 'commands' for the language", topic);
}

const SpoorSubcommand spoor_cli_help = {
    .name = "help",
    .usage = "[COMMAND|commands]",
    .summary = "Describe a command, or list the command language",
    .options = {{options, &given}},
    .max_operands = 1,
    .run = run_help,
};
