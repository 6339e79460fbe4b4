/* The command line: the options that subcommands share, and their parsing. */
#include "base/error.h"
#include "cli/cli.h"

/* In the order of SpoorDriver, and of SpoorReset. */
#define DRIVERS "auto|server|stock"
#define RESETS "restart|clear"

/* Positions among the choices, or -1 where the option was not given. */
static struct {
    int reset, guard, strategy;
} chosen = {.reset = -1, .guard = -1, .strategy = -1};

/* Scripts give one set of these to every command, so a command that does not use one accepts it all the same.
 */
static const char *const accepted_everywhere[] = {"serial", "driver", "library", "rc", "reset",
                                                  "guard",  "json",   "yes",     NULL};

bool spoor_option_seed(const SpoorOption *option, const char *text, GError **error)
{
    gint64 number = 0;
    if (!g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &number, NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "a seed is a whole number, not '%s'", text);
    *(guint32 *)option->field = (guint32)number ^ (guint32)((guint64)number >> 32);
    return true;
}

static bool read_tunings(const SpoorOption *option, const char *text, GError **error)
{
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    for (char **name = names; *name != NULL; name++) {
        int bit = 0;
        if (!spoor_choice_read("--tune", SPOOR_TUNINGS, g_strstrip(*name), &bit, error))
            return false;
        *(unsigned *)option->field |= 1U << bit;
    }
    return true;
}

bool spoor_option_checks(const SpoorOption *option, const char *text, GError **error)
{
    return spoor_check_set_parse(option->field, text, error);
}

static bool refuse(const SpoorOption *option, const char *text G_GNUC_UNUSED, GError **error)
{
    return spoor_fail(error, SPOOR_ERROR_INPUT,
                      "'%s' has no use for --%s, so leave it out; --help lists its options", g_get_prgname(),
                      option->name);
}

SpoorOption *spoor_arguments_options(const SpoorOption *own, unsigned uses, SpoorCli *cli)
{
    SpoorOptions *into = &cli->options;
    /* clang-format off */
    const struct {
        SpoorUses use;
        SpoorOption option;
    } rows[] = {
        {SPOOR_USES_DEVICE, {"serial", "SERIAL", "The device, else $ANDROID_SERIAL; sim:FILE is the built-in phone",
                             spoor_option_texts, &cli->serials, .letter = 's'}},
        {SPOOR_USES_DEVICE, {"driver", DRIVERS, "How the screen is read; auto takes the server where that is safe",
                             spoor_option_choice, &into->device.driver}},
        {SPOOR_USES_DEVICE, {"tune", SPOOR_TUNINGS, "Trade detail for speed; several are joined with commas",
                             read_tunings, &into->device.tunings}},
        {SPOOR_USES_DEVICE, {"launcher", "ACTIVITY", "Start the app at this activity",
                             spoor_option_text, &into->launcher}},
        {SPOOR_USES_LIBRARY, {"library", "FILE", "The library, else $SPOOR_LIBRARY",
                              spoor_option_text, &into->library}},
        {SPOOR_USES_RC, {"rc", "FILE", "The rc file, else ~/.config/spoor/rc", spoor_option_text, &into->rc}},
        {SPOOR_USES_RUN, {"reset", RESETS, "How a run starts; clear wipes the app's data", spoor_option_choice, &chosen.reset}},
        {SPOOR_USES_RUN, {"guard", SPOOR_GUARD_CHOICES, "Which acts spoor never chooses by itself",
                          spoor_option_choice, &chosen.guard}},
        {SPOOR_USES_RUN, {"check", "LIST", "Exit with 1 for findings of these kinds too: text,state,access,freeze or all",
                          spoor_option_checks, &into->failing}},
        {SPOOR_USES_RUN, {"seed", "N", "One seed gives one run; random unless given", spoor_option_seed, &into->seed}},
        {SPOOR_USES_RUN, {"pin", NULL, "Pin the app to the screen", spoor_option_switch, &into->device.pin}},
        {SPOOR_USES_RUN, {"handler-log", "DEVICE_FILE", "Record and compare the app's InstrumentDroid log",
                          spoor_option_text, &into->handler_log}},
        {SPOOR_USES_RUN, {"coverage", "SOURCE", "Collect JaCoCo data: broadcast[:ACTION[:FILE]] or agent[:PORT]",
                          spoor_option_text, &into->device.coverage_source}},
        {SPOOR_USES_RUN, {"files", "DIR", "The one folder whose files an agent or an advisor may use",
                          spoor_option_text, &into->agent_folder}},
        {SPOOR_USES_RUN, {"build", "NAME", "A name for this build, such as its commit, in place of its version",
                          spoor_option_text, &into->build}},
        {SPOOR_USES_STRATEGY, {"strategy", spoor_strategy_choices(), "How the explorer chooses", spoor_option_choice, &chosen.strategy}},
        {SPOOR_USES_STRATEGY, {"min-pages", "N", "Exit with 4 if the run reaches fewer pages",
                               spoor_option_count, &into->min_pages}},
        {SPOOR_USES_JSON, {"json", NULL, "Print the result as JSON", spoor_option_switch, &cli->json}},
        {SPOOR_USES_YES, {"yes", NULL, "Agree to every question beforehand",
                          spoor_option_switch, &into->yes, .letter = 'y'}},
    };
    /* clang-format on */
    GArray *table = g_array_new(TRUE, TRUE, sizeof(SpoorOption));
    for (; own != NULL && own->name != NULL; own++)
        g_array_append_vals(table, own, 1);
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        SpoorOption option = rows[i].option;
        g_autofree char *written = g_strconcat("--", option.name, NULL);
        if (table->len > 0 && spoor_option_find((SpoorOption *)(void *)table->data, written) != NULL)
            continue;
        if (!(uses & rows[i].use)) {
            option.help = NULL;
            option.read = g_strv_contains(accepted_everywhere, option.name) ? option.read : refuse;
        }
        g_array_append_val(table, option);
    }
    return (SpoorOption *)g_array_free(table, FALSE);
}

static void apply_choices(SpoorOptions *options)
{
    options->has_reset = chosen.reset >= 0;
    options->reset = (SpoorReset)MAX(chosen.reset, 0);
    options->has_guard = chosen.guard >= 0;
    options->guard = (SpoorGuardLevel)MAX(chosen.guard, 0);
    options->has_strategy = chosen.strategy >= 0;
    options->strategy = MAX(chosen.strategy, 0);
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
    g_autofree SpoorOption *table = spoor_arguments_options(subcommand->options, subcommand->uses, cli);
    g_option_context_set_help_enabled(context, spoor_option_find(table, "--help") == NULL);

    cli->options.seed = (guint32)g_random_int_range(1, 1000000);
    g_autoptr(GError) problem = NULL;
    if (spoor_option_parse(table, context, argv, &problem)) {
        apply_choices(&cli->options);
        for (const char **serial = cli->serials; serial != NULL && *serial != NULL; serial++)
            cli->options.device.serial = *serial;
        cli->operands = *argv + 1;
        cli->operand_count = (int)g_strv_length(cli->operands);
        return check_operands(cli, subcommand, error);
    }
    if (problem->domain == G_OPTION_ERROR)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s; '%s --help' lists the options", problem->message,
                          name);
    return spoor_fail_with(error, problem);
}
