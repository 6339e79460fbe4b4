#include "cli/arguments.h"

#include <string.h>

#include "base/error.h"

/* In the order of SpoorDriver, and of SpoorReset. */
#define DRIVERS "auto|server|stock"
#define RESETS "restart|clear"

#define IN(field) offsetof(SpoorCli, field)

/* Scripts give one set of these to every command, so a command that does not use one accepts it all the same.
 */
static const char *const accepted_everywhere[] = {"serial", "driver", "library", "rc", "reset",
                                                  "guard",  "json",   "yes",     NULL};

bool spoor_seed_parse(const char *text, guint32 *seed, GError **error)
{
    gint64 number = 0;
    if (!g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &number, NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "a seed is a whole number, not '%s'", text);
    *seed = (guint32)number ^ (guint32)((guint64)number >> 32);
    return true;
}

static bool read_seed(const SpoorOption *option G_GNUC_UNUSED, const char *text, void *seed, GError **error)
{
    return spoor_seed_parse(text, seed, error);
}

static bool read_reset(const SpoorOption *option, const char *text, void *field, GError **error)
{
    SpoorOptions *options = field;
    options->has_reset = true;
    return spoor_option_choice(option, text, &options->reset, error);
}

static bool read_guard(const SpoorOption *option, const char *text, void *field, GError **error)
{
    SpoorOptions *options = field;
    options->has_guard = true;
    return spoor_option_choice(option, text, &options->guard, error);
}

static bool read_strategy(const SpoorOption *option, const char *text, void *field, GError **error)
{
    SpoorOptions *options = field;
    options->has_strategy = true;
    return spoor_option_choice(option, text, &options->strategy, error);
}

static bool refuse(const SpoorOption *option, const char *text G_GNUC_UNUSED, void *field G_GNUC_UNUSED,
                   GError **error)
{
    return spoor_fail(error, SPOOR_ERROR_INPUT,
                      "'%s' has no use for --%s, so leave it out; --help lists its options", g_get_prgname(),
                      option->name);
}

/* With `hide_unused`, those that `uses` does not name are added too, hidden from help. */
static void add_shared(GArray *list, unsigned uses, bool hide_unused, SpoorCli *cli)
{
    /* clang-format off */
    const struct {
        SpoorUses use;
        SpoorOption option;
    } rows[] = {
        {SPOOR_USES_DEVICE, {"serial", "SERIAL", "The device, else $ANDROID_SERIAL; sim:FILE is the built-in phone",
                             spoor_option_text, IN(options.device.serial), .letter = 's'}},
        {SPOOR_USES_DEVICE, {"driver", DRIVERS, "How the screen is read; auto takes the server where it is installed",
                             spoor_option_choice, IN(options.device.driver)}},
        {SPOOR_USES_DEVICE, {"launcher", "ACTIVITY", "Start the app at this activity",
                             spoor_option_text, IN(options.launcher)}},
        {SPOOR_USES_LIBRARY, {"library", "FILE", "The library, else $SPOOR_LIBRARY",
                              spoor_option_text, IN(options.library)}},
        {SPOOR_USES_RC, {"rc", "FILE", "The rc file, else ~/.config/spoor/rc", spoor_option_text, IN(options.rc)}},
        {SPOOR_USES_RUN, {"reset", RESETS, "How a run starts; clear wipes the app's data", read_reset, IN(options)}},
        {SPOOR_USES_RUN, {"guard", SPOOR_GUARD_CHOICES, "Which acts spoor never chooses by itself",
                          read_guard, IN(options)}},
        {SPOOR_USES_RUN, {"seed", "N", "One seed gives one run; random unless given", read_seed, IN(options.seed)}},
        {SPOOR_USES_RUN, {"pin", NULL, "Pin the app to the screen", spoor_option_switch, IN(options.device.pin)}},
        {SPOOR_USES_RUN, {"handler-log", "DEVICE_FILE", "Record and compare the app's InstrumentDroid log",
                          spoor_option_text, IN(options.handler_log)}},
        {SPOOR_USES_RUN, {"coverage", "SOURCE", "Collect JaCoCo data: broadcast[:ACTION[:FILE]] or agent[:PORT]",
                          spoor_option_text, IN(options.device.coverage_source)}},
        {SPOOR_USES_STRATEGY, {"strategy", spoor_strategy_choices(), "How the explorer chooses", read_strategy, IN(options)}},
        {SPOOR_USES_JSON, {"json", NULL, "Print the result as JSON", spoor_option_switch, IN(json)}},
        {SPOOR_USES_YES, {"yes", NULL, "Agree to every question beforehand",
                          spoor_option_switch, IN(options.yes), .letter = 'y'}},
    };
    /* clang-format on */
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        SpoorOption option = rows[i].option;
        if (!(uses & rows[i].use)) {
            if (!hide_unused)
                continue;
            option.help = NULL;
            if (!g_strv_contains(accepted_everywhere, option.name))
                option.read = refuse;
        }
        spoor_option_add(list, &option, cli);
    }
}

GArray *spoor_arguments_shared(unsigned uses, SpoorCli *cli)
{
    GArray *list = spoor_option_list_new();
    add_shared(list, uses, false, cli);
    return list;
}

GArray *spoor_arguments_own(const SpoorSubcommand *subcommand)
{
    GArray *list = spoor_option_list_new();
    for (gsize i = 0; i < G_N_ELEMENTS(subcommand->options); i++)
        spoor_option_add_table(list, subcommand->options[i].table, subcommand->options[i].values);
    return list;
}

char **spoor_arguments_first_operand(char **argv)
{
    SpoorCli unused = {0};
    g_autoptr(GArray) shared = spoor_arguments_shared(SPOOR_USES_ALL, &unused);
    char **word = argv + 1;
    while (*word != NULL && **word == '-' && (*word)[1] != '\0') {
        const SpoorOption *option = spoor_option_find(shared, *word);
        bool takes_next_word = option != NULL && option->value != NULL && word[1] != NULL;
        word += takes_next_word ? 2 : 1;
    }
    return word;
}

static bool check_operands(const SpoorCli *cli, const SpoorSubcommand *subcommand, GError **error)
{
    bool too_many = subcommand->max_operands >= 0 && cli->operand_count > subcommand->max_operands;
    if (too_many || cli->operand_count < subcommand->min_operands)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "usage: %s %s; --help says more", g_get_prgname(),
                          subcommand->usage);
    return true;
}

bool spoor_arguments_parse(const SpoorSubcommand *subcommand, char ***argv, SpoorCli *cli, GError **error)
{
    /* GLib's usage line puts the options right after the program's name, but they follow the subcommand. */
    g_autofree char *name = g_strchomp(g_strconcat("spoor ", subcommand->name, NULL));
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = g_option_context_new(subcommand->usage);
    g_option_context_set_summary(context, subcommand->summary);
    g_option_context_set_description(context, subcommand->details);
    g_autoptr(GArray) list = spoor_arguments_own(subcommand);
    g_option_context_set_help_enabled(context, spoor_option_find(list, "--help") == NULL);
    add_shared(list, subcommand->uses, true, cli);

    cli->options.seed = (guint32)g_random_int_range(1, 1000000);
    g_autoptr(GError) problem = NULL;
    if (spoor_option_parse(list, context, argv, &problem)) {
        cli->operands = *argv + 1;
        cli->operand_count = (int)g_strv_length(cli->operands);
        return check_operands(cli, subcommand, error);
    }
    if (problem->domain == G_OPTION_ERROR)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s; '%s --help' lists the options", problem->message,
                          name);
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}
