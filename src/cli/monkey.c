/* spoor monkey: Monkey's command line, for scripts that call Monkey today. */
#include <string.h>

#include "base/error.h"
#include "cli/dialogue.h"
#include "cli/headless.h"

typedef struct {
    const char *kind;
    double share;
} Share;

static struct {
    const char **packages;
    guint32 seed;   /* 0 is a random one, as for Monkey */
    GArray *shares; /* of Share; nullable */
    int throttle;
    bool verbose, randomize_throttle, ignore_crashes, ignore_timeouts, ignore_native_crashes;
    bool always_done; /* for the flags that ask for what spoor does anyway */
} given;

static bool read_share(const SpoorOption *option, const char *text, GError **error)
{
    guint64 percent = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 0, 100, &percent, NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "--%s takes a whole number from 0 to 100", option->name);
    Share share = {.kind = option->name + strlen("pct-"), .share = (double)percent};
    if (percent > 0 && spoor_choice_index("flip|permission", share.kind) >= 0)
        g_warning("--%s cannot be honoured: its share goes to the other kinds of event", option->name);
    else if (percent > 0 && strcmp(share.kind, "pinchzoom") == 0)
        g_warning("--%s cannot be honoured: its share is sent as swipes of one finger", option->name);
    if (given.shares == NULL)
        given.shares = g_array_new(FALSE, FALSE, sizeof(Share));
    g_array_append_val(given.shares, share);
    return true;
}

static bool read_unsupported(const SpoorOption *option, const char *text G_GNUC_UNUSED, GError **error)
{
    /* Monkey knows -c and -f by their letters alone. */
    g_autofree char *flag =
        option->letter != 0 ? g_strdup_printf("-%c", option->letter) : g_strconcat("--", option->name, NULL);
    if (option->letter == 'f')
        return spoor_fail(
            error, SPOOR_ERROR_INPUT,
            "%s cannot be honoured: 'spoor import' reads a Monkey script, and 'spoor replay' plays it", flag);
    g_warning("%s cannot be honoured, and is ignored", flag);
    return true;
}

/* clang-format off */
#define SWITCH(name, help, field) {name, NULL, help, spoor_option_switch, &given.field}
#define SHARE(kind) {"pct-" kind, "N", "The share of " kind " events", read_share}
#define UNSUPPORTED(name, value) {name, value, .read = read_unsupported}

static const SpoorOption options[] = {
    {"package", "PACKAGE", "The app; further ones are allowed to stay in front", spoor_option_texts,
     &given.packages, .letter = 'p'},
    {"monkey-seed", "SEED", "The seed; the device is --serial or $ANDROID_SERIAL", spoor_option_seed,
     &given.seed, .letter = 's'},
    {"verbose", NULL, "List each event", spoor_option_switch, &given.verbose, .letter = 'v'},
    {"throttle", "MS", "The least pause between events", spoor_option_count, &given.throttle},
    SWITCH("randomize-throttle", "Pause for 1 to MS", randomize_throttle),
    SWITCH("ignore-crashes", "Carry on after a crash", ignore_crashes),
    SWITCH("ignore-timeouts", "Carry on after an ANR", ignore_timeouts),
    SWITCH("ignore-native-crashes", "Carry on after a native crash", ignore_native_crashes),
    SWITCH("monitor-native-crashes", NULL, always_done),
    SWITCH("kill-process-after-error", NULL, always_done),
    SWITCH("ignore-security-exceptions", NULL, always_done),
    SHARE("touch"), SHARE("motion"), SHARE("pinchzoom"), SHARE("trackball"), SHARE("rotation"), SHARE("permission"),
    SHARE("nav"), SHARE("majornav"), SHARE("syskeys"), SHARE("appswitch"), SHARE("flip"), SHARE("anyevent"),
    {"category", "NAME", .read = read_unsupported, .letter = 'c'},
    {"script", "FILE", .read = read_unsupported, .letter = 'f'},
    UNSUPPORTED("port", "N"), UNSUPPORTED("setup", "FILE"), UNSUPPORTED("pkg-whitelist-file", "FILE"),
    UNSUPPORTED("pkg-blacklist-file", "FILE"), UNSUPPORTED("match-description", "TEXT"),
    UNSUPPORTED("periodic-bugreport", "N"), UNSUPPORTED("profile-wait", "MS"), UNSUPPORTED("device-sleep-time", "MS"),
    UNSUPPORTED("bugreport", NULL), UNSUPPORTED("hprof", NULL), UNSUPPORTED("randomize-script", NULL),
    UNSUPPORTED("script-log", NULL), UNSUPPORTED("permission-target-system", NULL), UNSUPPORTED("wait-dbg", NULL),
    UNSUPPORTED("dbg-no-events", NULL),
    {0},
};
/* clang-format on */

static bool check_arguments(SpoorCli *cli, gint64 *count, GError **error)
{
    double total = 0;
    for (guint i = 0; given.shares != NULL && i < given.shares->len; i++)
        total += g_array_index(given.shares, Share, i).share;
    if (given.packages == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "name the app with -p; spoor does not roam the whole phone");
    if (!g_ascii_string_to_signed(cli->operands[0], 10, 1, G_MAXINT, count, NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "COUNT is a whole number, 1 or more, not '%s'",
                          cli->operands[0]);
    if (total > 100)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "the --pct- shares add up to %.0f; they may not pass 100",
                          total);
    cli->options.has_strategy = true;
    cli->options.strategy = spoor_strategy_find("monkey");
    if (given.seed != 0)
        cli->options.seed = given.seed;
    return true;
}

static bool configure(SpoorSession *session, GError **error)
{
    for (const char **package = given.packages + 1; *package != NULL; package++)
        spoor_guard_allow(spoor_session_guard(session), *package);
    for (guint i = 0; given.shares != NULL && i < given.shares->len; i++) {
        const Share *share = &g_array_index(given.shares, Share, i);
        if (!spoor_explorer_set_weight(spoor_session_explorer(session), "monkey", share->kind, share->share,
                                       error))
            return false;
    }
    return true;
}

static bool is_ignored(const SpoorFinding *crash)
{
    if (spoor_finding_is(crash, SPOOR_FAILURE_ANR))
        return given.ignore_timeouts;
    return given.ignore_crashes ||
           (spoor_finding_is(crash, SPOOR_FAILURE_NATIVE) && given.ignore_native_crashes);
}

/* Prints the crashes from `*cursor` on, in the words that scripts look for in Monkey's output. Returns
 * whether to go on. */
static bool print_crashes(const SpoorSession *session, guint *cursor)
{
    bool goes_on = true;
    const SpoorFinding *finding = NULL;
    while ((finding = spoor_session_next_finding(session, cursor)) != NULL) {
        if (!spoor_finding_is_crash(finding))
            continue;
        g_autofree char *text = g_strdup(finding->details);
        g_autoptr(GString) stack = g_string_new(g_strchomp(text));
        g_string_replace(stack, "\n", "\n// ", 0);
        spoor_dialogue_print("// %s: %s (pid %d)\n// Short Msg: %s\n// %s\n",
                             spoor_finding_is(finding, SPOOR_FAILURE_ANR) ? "NOT RESPONDING" : "CRASH",
                             spoor_session_app(session)->package, finding->crash.pid,
                             finding->crash.exception, stack->str);
        goes_on &= is_ignored(finding);
    }
    return goes_on;
}

static bool throttle(SpoorSession *session, GRand *random, GError **error)
{
    int pause_ms = given.throttle;
    if (given.randomize_throttle && pause_ms > 0)
        pause_ms = g_rand_int_range(random, 0, pause_ms) + 1;
    gint64 due_ms = spoor_session_times(session).sent_ms + pause_ms;
    return spoor_session_sleep(session, due_ms - spoor_session_now(session), error);
}

/* Returns whether a crash ended it early. */
static bool send_events(const SpoorHeadless *headless, int count, guint *cursor, GError **error)
{
    SpoorInterpreter *interpreter = headless->interpreter;
    g_autoptr(GRand) random = g_rand_new_with_seed(headless->cli->options.seed);
    if (!configure(headless->session, error) || !spoor_interpreter_explore(interpreter, count, 0, error))
        return false;
    while (spoor_interpreter_is_running(interpreter) && spoor_interpreter_advance(interpreter, error)) {
        if (!print_crashes(headless->session, cursor))
            return true;
        if (!throttle(headless->session, random, error))
            break;
    }
    return false;
}

static bool run_monkey(SpoorCli *cli, GError **error)
{
    gint64 count = 0;
    g_auto(SpoorHeadless) headless = {.cli = cli, .lists_steps = given.verbose};
    if (!check_arguments(cli, &count, error) ||
        !spoor_headless_open(&headless, given.packages[0], "monkey", error))
        return false;
    if (!cli->json)
        spoor_cli_print(":Monkey: seed=%u count=%d\n", cli->options.seed, (int)count);
    guint cursor = 0;
    bool aborted = send_events(&headless, (int)count, &cursor, error);
    const char *ending = "its steps were used up";
    if (aborted)
        ending = "the app failed";
    else if (*error != NULL)
        ending = "stopped early";
    spoor_headless_end(&headless, ending, error);
    print_crashes(headless.session, &cursor);

    int steps = spoor_session_tally(headless.session)->steps;
    bool finished = !aborted && *error == NULL;
    if (!cli->json)
        spoor_cli_print("%sEvents injected: %d\n%s", aborted ? "** Monkey aborted due to error.\n" : "",
                        steps, finished ? "// Monkey finished\n" : "");
    if (aborted)
        spoor_dialogue_print("** System appears to have crashed at event %d of %d using seed %u\n", steps,
                             (int)count, cli->options.seed);
    spoor_summary_print(cli, headless.session, ending);
    return spoor_headless_judge(cli, spoor_session_has_failed(headless.session), error);
}

const SpoorSubcommand spoor_cli_monkey = {
    .name = "monkey",
    .usage = "-p PACKAGE COUNT",
    .summary = "Send random events as Monkey does, with its flags, and record them",
    .details = "COUNT is in steps: a tap is one, where Monkey counts its down and its up. A flag that cannot "
               "be honoured is named.",
    .uses = SPOOR_USES_SESSION | SPOOR_USES_JSON,
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
    .run = run_monkey,
};
