/* The list of subcommands; spoor help; and the parts of the manual that come from the tables. */
#include <string.h>

#include "base/error.h"
#include "cli/cli.h"
#include "command/language.h"
#include "curate/curate.h"

enum {
    TERM_COLUMNS = 28
};

static struct {
    bool roff, help;
} given;

static const SpoorOption options[] = {
    {"roff", .read = spoor_option_switch, &given.roff},
    {"help", .read = spoor_option_switch, &given.help, .letter = 'h'},
    {0},
};

/* In the order of the manual. */
static const SpoorSubcommand *const subcommands[] = {
    &spoor_cli_ui,       &spoor_cli_demo,    &spoor_cli_explore,
    &spoor_cli_run,      &spoor_cli_mcp,     &spoor_cli_replay,
    &spoor_cli_shrink,   &spoor_cli_runs,    &spoor_cli_paths,
    &spoor_cli_pages,    &spoor_cli_compare, &spoor_cli_ci,
    &spoor_cli_findings, &spoor_cli_crashes, &spoor_cli_path,
    &spoor_cli_sync,     &spoor_cli_import,  &spoor_cli_export,
    &spoor_cli_merge,    &spoor_cli_report,  &spoor_cli_inspect,
    &spoor_cli_monkey,   &spoor_cli_apk,     &spoor_cli_instrument,
    &spoor_cli_doctor,   &spoor_cli_help,    NULL,
};

const SpoorSubcommand *spoor_subcommand_find(const char *name)
{
    for (const SpoorSubcommand *const *subcommand = subcommands; *subcommand != NULL; subcommand++)
        if (*name != '\0' && strcmp((*subcommand)->name, name) == 0)
            return *subcommand;
    return NULL;
}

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

static void print_options(const SpoorOption *table)
{
    for (const SpoorOption *option = table; option->name != NULL; option++) {
        g_autofree char *name = option->letter != 0
                                    ? g_strdup_printf("-%c, --%s", option->letter, option->name)
                                    : g_strconcat("--", option->name, NULL);
        if (option->help != NULL)
            print_entry(name, option->value, option->help);
    }
}

static void print_shared_options(void)
{
    g_autofree SpoorOption *shared = spoor_arguments_options(NULL, SPOOR_USES_ALL, &(SpoorCli){0});
    print_options(shared);
}

/* The manual describes the shared options once, so here they are only named. */
static void print_roff_options(const SpoorSubcommand *subcommand)
{
    g_autofree SpoorOption *shared = spoor_arguments_options(NULL, subcommand->uses, &(SpoorCli){0});
    g_autoptr(GString) names = g_string_new("Shared options:");
    for (const SpoorOption *option = shared; option->name != NULL; option++)
        if (option->help != NULL)
            g_string_append_printf(names, " --%s", option->name);
    print_roff_line("\\&", names->str, ".");
    if (subcommand->options == NULL)
        return;
    spoor_cli_print(".RS\n");
    print_options(subcommand->options);
    spoor_cli_print(".RE\n");
}

static void print_subcommands(void)
{
    for (const SpoorSubcommand *const *each = subcommands; *each != NULL; each++) {
        g_autofree char *name = g_strchomp(g_strconcat(given.roff ? "spoor " : "", (*each)->name, NULL));
        print_entry(name, (*each)->usage, (*each)->summary);
        if (given.roff && *each != &spoor_cli_help)
            print_roff_options(*each);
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

static void print_commands(void)
{
    spoor_cli_print("Events, which are recorded and may stand in a path:\n");
    print_language(true);
    spoor_cli_print("\nControls:\n");
    print_language(false);
    spoor_cli_print("\nA SELECTOR is one or more of id= text= desc= class= near= in= index= checked= "
                    "enabled= selected=.\n"
                    "With ~ for =, text, desc and id are searched with a regular expression.\n"
                    "An event may be followed by the marks once, optional and gap=MS.\n");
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
        "3 adb or device trouble; 4 the app was not tested as asked; 128 + N ended by signal N.\n"
        "'spoor COMMAND --help' gives the options that a command takes, and 'man spoor' the rest.\n");
}

static bool run_help(SpoorCli *cli, GError **error)
{
    const char *topic = cli->operand_count > 0 ? cli->operands[0] : "help";
    const SpoorSubcommand *subcommand = spoor_subcommand_find(topic);
    SpoorCommandHelp command;
    g_auto(GStrv) argv = g_strsplit("spoor --help", " ", -1);
    if (subcommand == &spoor_cli_help)
        print_overview();
    else if (subcommand != NULL)
        return spoor_arguments_parse(subcommand, &argv, cli, error);
    else if (spoor_language_find(topic, &command))
        print_entry(command.name, command.usage, command.summary);
    else if (g_ascii_strcasecmp(topic, "commands") == 0)
        print_commands();
    else if (spoor_choice_index("events|controls", topic) >= 0)
        print_language(g_ascii_strcasecmp(topic, "events") == 0);
    else if (g_ascii_strcasecmp(topic, "curation") == 0)
        print_curation();
    else if (g_ascii_strcasecmp(topic, "subcommands") == 0)
        print_subcommands();
    else if (g_ascii_strcasecmp(topic, "options") == 0)
        print_shared_options();
    else
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "there is no help on '%s'; name a command, or 'commands' for the language", topic);
    return true;
}

const SpoorSubcommand spoor_cli_help = {
    .name = "help",
    .usage = "[COMMAND|commands]",
    .summary = "Describe a command, or list the command language",
    .options = options,
    .max_operands = 1,
    .run = run_help,
};
