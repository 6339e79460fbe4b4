#include "cli/arguments.h"

#include <string.h>

#include "base/error.h"
#include "cli/subcommands.h"
#include "command/choices.h"

/* In the order of SpoorDriver, and of SpoorReset. */
#define DRIVERS "auto|server|stock"
#define RESETS "restart|clear"

static struct {
    char *serial, *library, *driver, *rc, *reset, *guard, *strategy, *seed, *launcher, *handler_log,
        *coverage;
    gboolean json, yes, pin;
} given;

/* File names are taken as bytes, and so is the rest: converting by the locale would refuse UTF-8 in the C
 * locale. */
/* clang-format off */
static const GOptionEntry common_options[] = {
    {"serial", 's', 0, G_OPTION_ARG_FILENAME, &given.serial,
     "The device, else $ANDROID_SERIAL; sim:FILE is the built-in phone", "SERIAL"},
    {"library", 0, 0, G_OPTION_ARG_FILENAME, &given.library, "The library, else $SPOOR_LIBRARY", "FILE"},
    {"driver", 0, 0, G_OPTION_ARG_FILENAME, &given.driver, "How the screen is read; auto takes the server where it is installed", DRIVERS},
    {"rc", 0, 0, G_OPTION_ARG_FILENAME, &given.rc, "The rc file, else ~/.config/spoor/rc", "FILE"},
    {"reset", 0, 0, G_OPTION_ARG_FILENAME, &given.reset, "How a run starts; clear wipes the app's data", RESETS},
    {"guard", 0, 0, G_OPTION_ARG_FILENAME, &given.guard, "Which labels are blocked", SPOOR_GUARD_CHOICES},
    {"strategy", 0, 0, G_OPTION_ARG_FILENAME, &given.strategy, "How the explorer chooses", SPOOR_STRATEGY_CHOICES},
    {"seed", 0, 0, G_OPTION_ARG_FILENAME, &given.seed, "One seed gives one run; random unless given", "N"},
    {"launcher", 0, 0, G_OPTION_ARG_FILENAME, &given.launcher, "Start the app at this activity", "ACTIVITY"},
    {"pin", 0, 0, G_OPTION_ARG_NONE, &given.pin, "Pin the app to the screen", NULL},
    {"handler-log", 0, 0, G_OPTION_ARG_FILENAME, &given.handler_log,
     "Record and compare the app's InstrumentDroid log", "DEVICE_FILE"},
    {"coverage", 0, 0, G_OPTION_ARG_FILENAME, &given.coverage,
     "Collect JaCoCo data: broadcast[:ACTION[:FILE]] or agent[:PORT]", "SOURCE"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &given.json, "Print the result as JSON", NULL},
    {"yes", 'y', 0, G_OPTION_ARG_NONE, &given.yes, "Agree to every question beforehand", NULL},
    {0},
};
/* clang-format on */

const GOptionEntry *spoor_common_options(void)
{
    return common_options;
}

static bool takes_value(const char *word)
{
    for (const GOptionEntry *entry = common_options; entry->long_name != NULL; entry++)
        if (word[1] == '-' ? strcmp(word + 2, entry->long_name) == 0
                           : word[1] == entry->short_name && word[2] == '\0')
            return entry->arg != G_OPTION_ARG_NONE;
    return false;
}

char **spoor_arguments_first_operand(char **argv)
{
    char **word = argv + 1;
    while (*word != NULL && **word == '-' && (*word)[1] != '\0')
        word += takes_value(*word) && word[1] != NULL ? 2 : 1;
    return word;
}

void spoor_arguments_remove(char **word)
{
    g_free(*word);
    memmove(word, word + 1, (g_strv_length(word + 1) + 1) * sizeof *word);
}

bool spoor_seed_parse(const char *text, guint32 *seed, GError **error)
{
    gint64 number = 0;
    if (!g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &number, NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "a seed is a whole number, not '%s'", text);
    *seed = (guint32)number ^ (guint32)((guint64)number >> 32);
    return true;
}

static bool fill_options(SpoorCli *cli, GError **error)
{
    int driver = 0, reset = 0, guard = 0, strategy = 0;
    guint32 seed = (guint32)g_random_int_range(1, 1000000);
    if (!spoor_choice_read("--driver", DRIVERS, given.driver, &driver, error) ||
        !spoor_choice_read("--reset", RESETS, given.reset, &reset, error) ||
        !spoor_choice_read("--guard", SPOOR_GUARD_CHOICES, given.guard, &guard, error) ||
        !spoor_choice_read("--strategy", SPOOR_STRATEGY_CHOICES, given.strategy, &strategy, error) ||
        (given.seed != NULL && !spoor_seed_parse(given.seed, &seed, error)))
        return false;
    cli->json = given.json;
    cli->options = (SpoorOptions){
        .device = {given.serial, (SpoorDriver)driver, given.pin, given.coverage},
        .launcher = given.launcher,
        .library = given.library,
        .rc = given.rc,
        .handler_log = given.handler_log,
        .has_strategy = given.strategy != NULL,
        .strategy = (SpoorStrategy)strategy,
        .seed = seed,
        .has_reset = given.reset != NULL,
        .reset = (SpoorReset)reset,
        .has_guard = given.guard != NULL,
        .guard = (SpoorGuardLevel)guard,
        .yes = given.yes,
    };
    return true;
}

/* A subcommand's own short option wins, as Monkey's -s must. */
static void add_common_options(GOptionContext *context, const GOptionEntry *own)
{
    GOptionEntry entries[G_N_ELEMENTS(common_options)];
    memcpy(entries, common_options, sizeof entries);
    for (; own != NULL && own->long_name != NULL; own++)
        for (gsize i = 0; i < G_N_ELEMENTS(entries); i++)
            if (entries[i].short_name == own->short_name)
                entries[i].short_name = 0;
    g_option_context_add_main_entries(context, entries, NULL);
}

static bool check_operands(SpoorCli *cli, const SpoorSubcommand *subcommand, GError **error)
{
    for (char **word = cli->operands; *word != NULL; word++) {
        if (strcmp(*word, "--") == 0) {
            spoor_arguments_remove(word);
            break;
        }
    }
    cli->operand_count = (int)g_strv_length(cli->operands);
    if (cli->operand_count >= subcommand->min_operands &&
        (cli->operand_count <= subcommand->max_operands || subcommand->max_operands < 0))
        return true;
    return spoor_fail(error, SPOOR_ERROR_INPUT, "usage: %s %s; --help says more", g_get_prgname(),
                      subcommand->usage);
}

bool spoor_arguments_parse(SpoorArguments *arguments, const SpoorSubcommand *subcommand, char **argv,
                           GError **error)
{
    /* GLib's usage line puts the options right after the program's name, but they follow the subcommand. */
    g_autofree char *name = g_strchomp(g_strconcat("spoor ", subcommand->name, NULL));
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = g_option_context_new(subcommand->usage);
    g_option_context_set_summary(context, subcommand->summary);
    g_option_context_set_description(context, subcommand->details);
    g_option_context_set_help_enabled(context, subcommand != spoor_subcommand_find("help"));
    g_option_context_set_ignore_unknown_options(context, subcommand->parses_own_options);
    if (subcommand->options != NULL)
        g_option_context_add_main_entries(context, subcommand->options, NULL);
    add_common_options(context, subcommand->options);
    arguments->words = g_strdupv(argv);
    g_autoptr(GError) problem = NULL;
    if (!g_option_context_parse_strv(context, &arguments->words, &problem))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s; '%s --help' lists the options", problem->message,
                          name);
    arguments->cli.operands = arguments->words + 1;
    return fill_options(&arguments->cli, error) && check_operands(&arguments->cli, subcommand, error);
}

void spoor_arguments_clear(SpoorArguments *arguments)
{
    g_strfreev(arguments->words);
}
