/* spoor monkey: Monkey's command line, for scripts that call Monkey today. */
#include <string.h>

#include "base/error.h"
#include "cli/arguments.h"
#include "cli/dialogue.h"
#include "cli/headless.h"
#include "cli/subcommands.h"

typedef struct {
    const char *kind;
    double share;
} Share;

static char **packages, *seed;
static int throttle, verbosity;
static gboolean randomize_throttle, ignore_crashes, ignore_timeouts, ignore_native_crashes, always_done;
static GArray *shares;

static gboolean on_verbose(const char *option G_GNUC_UNUSED, const char *value G_GNUC_UNUSED,
                           gpointer data G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    verbosity++;
    return TRUE;
}

static gboolean on_share(const char *option, const char *value, gpointer data G_GNUC_UNUSED, GError **error)
{
    guint64 percent = 0;
    if (!g_ascii_string_to_unsigned(value, 10, 0, 100, &percent, NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s takes a whole number from 0 to 100", option);
    const char *kind = g_intern_string(option + strlen("--pct-"));
    if (percent > 0 && spoor_choice_index("flip|permission", kind) >= 0)
        g_warning("%s cannot be honoured: its share goes to the other kinds of event", option);
    else if (percent > 0 && strcmp(kind, "pinchzoom") == 0)
        g_warning("%s cannot be honoured: its share is sent as swipes of one finger", option);
    shares = shares != NULL ? shares : g_array_new(FALSE, FALSE, sizeof(Share));
    g_array_append_vals(shares, &(Share){kind, (double)percent}, 1);
    return TRUE;
}

static gboolean on_unsupported(const char *option, const char *value G_GNUC_UNUSED,
                               gpointer data G_GNUC_UNUSED, GError **error)
{
    if (strcmp(option, "-f") == 0 || strcmp(option, "--script") == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "%s cannot be honoured: 'spoor import' reads a Monkey script, and "
                          "'spoor replay' plays it",
                          option);
    g_warning("%s cannot be honoured, and is ignored", option);
    return TRUE;
}

/* clang-format off */
#define SHARE(kind) {"pct-" kind, 0, 0, G_OPTION_ARG_CALLBACK, (gpointer)on_share, "The share of " kind " events", "N"}
#define UNSUPPORTED(name, letter, flags) \
    {name, letter, G_OPTION_FLAG_HIDDEN | (flags), G_OPTION_ARG_CALLBACK, (gpointer)on_unsupported, "", ""}

static const GOptionEntry options[] = {
    {"package", 'p', 0, G_OPTION_ARG_FILENAME_ARRAY, &packages, "The app; further ones are allowed to stay in front", "PACKAGE"},
    {"monkey-seed", 's', 0, G_OPTION_ARG_FILENAME, &seed, "The seed; the device is --serial or $ANDROID_SERIAL", "SEED"},
    {"verbose", 'v', G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, (gpointer)on_verbose, "List each event", NULL},
    {"throttle", 0, 0, G_OPTION_ARG_INT, &throttle, "The least pause between events", "MS"},
    {"randomize-throttle", 0, 0, G_OPTION_ARG_NONE, &randomize_throttle, "Pause for 1 to MS", NULL},
    {"ignore-crashes", 0, 0, G_OPTION_ARG_NONE, &ignore_crashes, "Carry on after a crash", NULL},
    {"ignore-timeouts", 0, 0, G_OPTION_ARG_NONE, &ignore_timeouts, "Carry on after an ANR", NULL},
    {"ignore-native-crashes", 0, 0, G_OPTION_ARG_NONE, &ignore_native_crashes, "Carry on after a native crash", NULL},
    {"monitor-native-crashes", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &always_done, "", NULL},
    {"kill-process-after-error", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &always_done, "", NULL},
    {"ignore-security-exceptions", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &always_done, "", NULL},
    SHARE("touch"), SHARE("motion"), SHARE("pinchzoom"), SHARE("trackball"), SHARE("rotation"), SHARE("permission"),
    SHARE("nav"), SHARE("majornav"), SHARE("syskeys"), SHARE("appswitch"), SHARE("flip"), SHARE("anyevent"),
    UNSUPPORTED("category", 'c', 0), UNSUPPORTED("script", 'f', 0), UNSUPPORTED("port", 0, 0), UNSUPPORTED("setup", 0, 0),
    UNSUPPORTED("pkg-whitelist-file", 0, 0), UNSUPPORTED("pkg-blacklist-file", 0, 0),
    UNSUPPORTED("bugreport", 0, G_OPTION_FLAG_NO_ARG), UNSUPPORTED("hprof", 0, G_OPTION_FLAG_NO_ARG),
    UNSUPPORTED("match-description", 0, 0), UNSUPPORTED("periodic-bugreport", 0, 0),
    UNSUPPORTED("profile-wait", 0, 0), UNSUPPORTED("device-sleep-time", 0, 0),
    UNSUPPORTED("randomize-script", 0, G_OPTION_FLAG_NO_ARG), UNSUPPORTED("script-log", 0, G_OPTION_FLAG_NO_ARG),
    UNSUPPORTED("permission-target-system", 0, G_OPTION_FLAG_NO_ARG),
    UNSUPPORTED("wait-dbg", 0, G_OPTION_FLAG_NO_ARG), UNSUPPORTED("dbg-no-events", 0, G_OPTION_FLAG_NO_ARG),
    {0},
};
/* clang-format on */

static bool check_arguments(SpoorCli *cli, gint64 *count, GError **error)
{
    double total = 0;
    for (guint i = 0; shares != NULL && i < shares->len; i++)
        total += g_array_index(shares, Share, i).share;
    if (packages == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "name the app with -p; spoor does not roam the whole phone");
    if (!g_ascii_string_to_signed(cli->operands[0], 10, 1, G_MAXINT, count, NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "COUNT is a whole number, 1 or more, not '%s'",
                          cli->operands[0]);
    if (total > 100)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "the --pct- shares add up to %.0f; they may not pass 100",
                          total);
    cli->options.has_strategy = true;
    cli->options.strategy = SPOOR_STRATEGY_MONKEY;
    return seed == NULL || strcmp(seed, "0") == 0 || spoor_seed_parse(seed, &cli->options.seed, error);
}

static bool configure(SpoorSession *session, GError **error)
{
    for (char **package = packages + 1; *package != NULL; package++)
        spoor_guard_allow(spoor_session_guard(session), *package);
    for (guint i = 0; shares != NULL && i < shares->len; i++) {
        const Share *share = &g_array_index(shares, Share, i);
        if (!spoor_explorer_set_weight(spoor_session_explorer(session), "monkey", share->kind, share->share,
                                       error))
            return false;
    }
    return true;
}

/* Prints the failures in the words that scripts look for in Monkey's output. Returns whether to go on. */
static bool tell_failures(SpoorSession *session, guint *told)
{
    bool going = true;
    const SpoorFinding *failure = NULL;
    while ((failure = spoor_session_next_finding(session, told)) != NULL) {
        bool hung = spoor_finding_is(failure, SPOOR_FAILURE_ANR);
        g_autofree char *text = g_strdup(failure->details);
        g_autoptr(GString) stack = g_string_new(g_strchomp(text));
        g_string_replace(stack, "\n", "\n// ", 0);
        spoor_dialogue_print("// %s: %s\n// Short Msg: %s\n// %s\n", hung ? "NOT RESPONDING" : "CRASH",
                             spoor_session_app(session)->package, failure->crash.exception, stack->str);
        going &= hung ? ignore_timeouts
                      : ignore_crashes ||
                            (spoor_finding_is(failure, SPOOR_FAILURE_NATIVE) && ignore_native_crashes);
    }
    return going;
}

/* Returns whether a failure ended it early. */
static bool send_events(SpoorInterpreter *interpreter, int count, guint *told, GError **error)
{
    SpoorSession *session = interpreter->session;
    g_autoptr(GRand) random = g_rand_new_with_seed(spoor_session_options(session)->seed);
    bool going = configure(session, error) &&
                 spoor_interpreter_set_out(interpreter, SPOOR_MODE_EXPLORING, count, 0, error);
    while (going && spoor_interpreter_is_running(interpreter) &&
           spoor_interpreter_advance(interpreter, error)) {
        if (!tell_failures(session, told))
            return true;
        int pause = randomize_throttle && throttle > 0 ? g_rand_int_range(random, 0, throttle) + 1 : throttle;
        going = spoor_session_sleep(
            session, spoor_session_times(session).sent_ms + pause - spoor_session_now(session), error);
    }
    return false;
}

static SpoorExit run_monkey(SpoorCli *cli, GError **error)
{
    gint64 count = 0;
    g_auto(SpoorHeadless) headless = {cli, .lists_steps = verbosity > 0};
    if (!check_arguments(cli, &count, error) || !spoor_headless_open(&headless, packages[0], "monkey", error))
        return SPOOR_EXIT_USAGE;
    if (!cli->json)
        spoor_cli_print(":Monkey: seed=%u count=%d\n", cli->options.seed, (int)count);
    guint told = 0;
    bool aborted = send_events(headless.interpreter, (int)count, &told, error);
    const char *ending = aborted          ? "the app failed"
                         : *error != NULL ? "stopped early"
                                          : "its steps were used up";
    spoor_interpreter_end(headless.interpreter, ending, error);
    tell_failures(headless.interpreter->session, &told);
    if (!cli->json)
        spoor_cli_print("%sEvents injected: %d\n%s", aborted ? "** Monkey aborted due to error.\n" : "",
                        spoor_session_tally(headless.interpreter->session)->steps,
                        aborted || *error != NULL ? "" : "// Monkey finished\n");
    if (aborted)
        spoor_dialogue_print("** System appears to have crashed at event %d of %d using seed %u\n",
                             spoor_session_tally(headless.interpreter->session)->steps, (int)count,
                             cli->options.seed);
    spoor_headless_print_run(&headless, ending);
    return spoor_headless_exit_code(&headless, error);
}

const SpoorSubcommand spoor_cli_monkey = {
    "monkey",
    "-p PACKAGE COUNT",
    "Send random events as Monkey does, with its flags, and record them",
    "COUNT is in steps: a tap is one, where Monkey counts its down and its up. A flag that cannot be "
    "honoured is named.",
    options,
    1,
    1,
    .run = run_monkey,
};
