/* The controls that set a session up, most of which live in the rc file. None of them is stored. */
#include <math.h>
#include <string.h>

#include "base/duration.h"
#include "base/error.h"
#include "base/file.h"
#include "command/control.h"
#include "drive/login.h"
#include "drive/senders.h"
#include "run/hook.h"

enum {
    COMMAND_TIMEOUT_MS = 30000,
    ADVISOR_TIMEOUT_MS = 120000,
    ADVISOR_CALLS = 30,
};

#define SETTINGS "strategy|guard|pace|timeout|pause-on-need"

static bool run_weight(const SpoorControlCall *call, GError **error)
{
    char *end = NULL;
    const char *text = spoor_words_text(call->words, 2);
    double weight = g_ascii_strtod(text, &end);
    if (end == text || *end != '\0' || !isfinite(weight) || weight < 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "a weight is a number such as 0.8, not '%s'", text);
    return spoor_explorer_set_weight(spoor_session_explorer(call->session), spoor_words_text(call->words, 0),
                                     spoor_words_text(call->words, 1), weight, error);
}

static bool starts_at_home(const SpoorWord *word)
{
    return word->key == NULL && !word->quoted && g_str_has_prefix(word->text, "~/");
}

/* Reads "[timeout=30s] [calls=N] PROGRAM ARG..." from word `first` on. Where `calls` is NULL, that key is
 * none. */
static bool read_host_command(const GPtrArray *words, guint first, SpoorHostCommand *command, int *calls,
                              GError **error)
{
    command->timeout_ms = calls != NULL ? ADVISOR_TIMEOUT_MS : COMMAND_TIMEOUT_MS;
    for (; first < words->len; first++) {
        const SpoorWord *word = words->pdata[first];
        bool is_timeout = g_strcmp0(word->key, "timeout") == 0,
             is_calls = calls != NULL && g_strcmp0(word->key, "calls") == 0;
        if (!is_timeout && !is_calls)
            break;
        if (is_timeout ? !spoor_duration_parse(word->text, &command->timeout_ms, error)
                       : !spoor_word_number(word, "calls=", calls, error))
            return false;
    }
    if (first >= words->len)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "name a program after 'run'");
    command->argv = g_new0(char *, words->len - first + 1);
    for (guint i = first; i < words->len; i++)
        command->argv[i - first] = starts_at_home(words->pdata[i])
                                       ? g_strconcat(g_get_home_dir(), spoor_words_text(words, i) + 1, NULL)
                                       : spoor_word_literal(words->pdata[i]);
    return true;
}

static bool run_secret(const SpoorControlCall *call, GError **error)
{
    SpoorSecrets *secrets = call->secrets;
    const char *name = spoor_words_text(call->words, 0);
    if (spoor_word_is(call->words->pdata[1], "run")) {
        SpoorHostCommand command = {0};
        if (!read_host_command(call->words, 2, &command, NULL, error))
            return false;
        spoor_secrets_set_command(secrets, name, &command, call->cancel);
        return true;
    }
    if (call->words->len > 2 || ((const SpoorWord *)call->words->pdata[1])->reference)
        return spoor_control_misused(call->control, error);
    g_autofree char *value = spoor_word_literal(call->words->pdata[1]);
    spoor_secrets_set(secrets, name, value);
    return true;
}

static bool run_account(const SpoorControlCall *call, GError **error)
{
    const char *name = spoor_words_text(call->words, 0);
    const SpoorWord *user = call->words->pdata[1],
                    *password = call->words->len > 2 ? call->words->pdata[2] : NULL;
    if (password != NULL && !password->reference)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "give the password as a $NAME, and its value in a 'secret' line");
    SpoorAccount *account = g_new0(SpoorAccount, 1);
    *account =
        (SpoorAccount){{user->reference ? g_strdup(user->text) : spoor_word_literal(user), user->reference},
                       g_strdup(password != NULL ? password->text : "PASSWORD")};
    SpoorSettings *settings = spoor_interpreter_settings(call->interpreter);
    g_hash_table_replace(settings->accounts, g_ascii_strdown(name, -1), account);
    if (settings->default_account == NULL)
        settings->default_account = g_strdup(name);
    return true;
}

/* A program's name is made absolute, since a later run may start elsewhere. */
static char *line_for_rc(const SpoorControlCall *call, const SpoorHostCommand *command)
{
    GString *line = g_string_new(call->control->name);
    guint program = command->argv != NULL ? call->words->len - g_strv_length(command->argv) : G_MAXUINT;
    for (guint i = 0; i < call->words->len; i++) {
        const SpoorWord *word = call->words->pdata[i];
        g_autofree char *text =
            i >= program ? g_strdup(command->argv[i - program]) : spoor_word_literal(word);
        g_autofree char *absolute =
            i == program && strchr(text, '/') != NULL ? g_canonicalize_filename(text, NULL) : NULL;
        g_string_append_c(line, ' ');
        if (i < program && word->key != NULL)
            g_string_append(line, text);
        else
            spoor_word_append(line, absolute != NULL ? absolute : text, false);
    }
    return g_string_free(line, FALSE);
}

/* What is set at the prompt would be lost with the session. --yes does not answer for the tester's own file.
 */
static void offer_for_rc(const SpoorControlCall *call, const SpoorHostCommand *command)
{
    if (call->origin != SPOOR_FROM_TESTER || !spoor_session_is_watched(call->session))
        return;
    g_autofree char *line = line_for_rc(call, command);
    const char *rc = spoor_interpreter_settings(call->interpreter)->rc;
    g_autofree char *question = g_strdup_printf("Keep this in %s, for later runs too?\n  %s", rc, line);
    spoor_secrets_blank(call->secrets, &question);
    g_autoptr(GError) error = NULL;
    g_autofree char *answer =
        spoor_file_is_stream(rc)
            ? NULL
            : spoor_session_ask(call->session, &(SpoorQuestion){.kind = SPOOR_ASK_CONFIRM, .text = question});
    if (answer != NULL && spoor_append_line(rc, line, &error))
        spoor_session_say(call->session, "added to %s", rc);
    else
        spoor_session_say(call->session, "this %s lasts only for this session%s%s", call->control->name,
                          error != NULL ? ": " : "", error != NULL ? error->message : "");
}

static bool run_hook(const SpoorControlCall *call, GError **error)
{
    SpoorHostCommand command = {0};
    if (!spoor_word_is(call->words->pdata[1], "run"))
        return spoor_control_misused(call->control, error);
    if (!read_host_command(call->words, 2, &command, NULL, error))
        return false;
    spoor_hook_define(call->session, spoor_words_text(call->words, 0), &command);
    return true;
}

static bool run_sender(const SpoorControlCall *call, GError **error)
{
    SpoorSender sender = {0};
    if (spoor_word_is(call->words->pdata[1], "path") && call->words->len == 4) {
        sender.path = g_strdup(spoor_words_text(call->words, 2));
        sender.serial = g_strdup(spoor_words_text(call->words, 3));
    } else if (!spoor_word_is(call->words->pdata[1], "run")) {
        return spoor_control_misused(call->control, error);
    } else if (!read_host_command(call->words, 2, &sender.command, NULL, error)) {
        return false;
    }
    if (call->origin == SPOOR_FROM_TESTER && spoor_session_is_watched(call->session) &&
        !spoor_sender_check(&sender, call->session, error)) {
        spoor_sender_clear(&sender);
        return false;
    }
    sender.friend_name = g_strdup(spoor_words_text(call->words, 0));
    g_ptr_array_add(spoor_interpreter_settings(call->interpreter)->senders,
                    g_memdup2(&sender, sizeof sender));
    offer_for_rc(call, &sender.command);
    return true;
}

static bool run_advisor(const SpoorControlCall *call, GError **error)
{
    SpoorHostCommand command = {0};
    int calls = ADVISOR_CALLS;
    if (!spoor_word_is(call->words->pdata[0], "run"))
        return spoor_control_misused(call->control, error);
    if (!read_host_command(call->words, 1, &command, &calls, error))
        return false;
    offer_for_rc(call, &command);
    spoor_advisor_set_program(spoor_interpreter_advisor(call->interpreter), &command, calls);
    return true;
}

/* An option on the command line outweighs the rc file, but not a later line of the tester's. A bare number is
 * milliseconds for the pace. */
static bool run_set(const SpoorControlCall *call, GError **error)
{
    const SpoorWord *name = call->words->pdata[0];
    const char *value = spoor_words_text(call->words, 1);
    const SpoorOptions *options = spoor_session_options(call->session);
    bool from_tester = call->origin == SPOOR_FROM_TESTER;
    int choice = 0;
    gint64 ms = 0;
    if (spoor_word_is(name, "strategy")) {
        if (spoor_choice_read("the strategy", spoor_strategy_choices(), value, &choice, error) &&
            (from_tester || !options->has_strategy))
            spoor_session_set_strategy(call->session, choice);
    } else if (spoor_word_is(name, "guard")) {
        if (spoor_choice_read("the guard", SPOOR_GUARD_CHOICES, value, &choice, error) &&
            (from_tester || !options->has_guard))
            spoor_session_choose_guard(call->session, (SpoorGuardLevel)choice);
    } else if (spoor_word_is(name, "pause-on-need")) {
        if (spoor_choice_read("pause-on-need", "off|on", value, &choice, error))
            spoor_interpreter_settings(call->interpreter)->pauses_on_need =
                choice == 1 && spoor_session_is_watched(call->session);
    } else if (spoor_word_is(name, "pace")) {
        if (!g_ascii_string_to_signed(value, 10, 0, G_MAXINT, &ms, NULL) &&
            !spoor_duration_parse(value, &ms, error))
            return false;
        spoor_interpreter_settings(call->interpreter)->pace_ms = (int)MIN(ms, G_MAXINT);
    } else if (spoor_word_is(name, "timeout")) {
        if (!spoor_duration_parse(value, &ms, error))
            return false;
        spoor_session_set_wait_limit(call->session, ms);
    } else {
        return spoor_control_misused(call->control, error);
    }
    return choice >= 0;
}

/* The UI reads these lines of the rc file itself. */
static bool run_key_bind(const SpoorControlCall *call, GError **error)
{
    return call->origin == SPOOR_FROM_RC ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "key-bind belongs in the rc file");
}

/* clang-format off */
const SpoorControl spoor_setting_controls[] = {
    {"weight", "TYPE EVENT WEIGHT", "Weigh tap, long-tap, type or scroll on a type of widget, or on *",
     run_weight, .min_words = 3, .max_words = 3, .configures = true, .keywords = "tap|long-tap|type|scroll"},
    {"secret", "NAME \"VALUE\" | NAME run [timeout=30s] PROGRAM ARG...",
     "Give $NAME a value, or a program that prints it",
     run_secret, .min_words = 2, .max_words = -1, .configures = true, .keywords = "run"},
    {"account", "NAME USER [$PASSWORD]", "Name an account for login",
     run_account, .min_words = 2, .max_words = 3, .configures = true},
    {"hook", "NAME run [timeout=30s] PROGRAM ARG...",
     "Name a program that a path may have run before or after each attempt; it may be given {unique} and {serial}",
     run_hook, .min_words = 3, .max_words = -1, .configures = true, .keywords = "run"},
    {"sender", "FRIEND run [timeout=30s] PROGRAM ARG... | FRIEND path PATH SERIAL",
     "Say how a friend sends a message: a program given {friend} {kind} {content}, or a path on a second device",
     run_sender, .min_words = 3, .max_words = -1, .configures = true,
     .completes = SPOOR_COMPLETES_PATH, .keywords = "run|path"},
    {"advisor", "run [timeout=2m] [calls=30] PROGRAM ARG...",
     "Name a program that the explorer asks when it needs a person and none is there",
     run_advisor, .min_words = 2, .max_words = -1, .configures = true, .keywords = "run"},
    {"set", SETTINGS " VALUE", "Change a setting",
     run_set, .min_words = 2, .max_words = 2, .configures = true,
     .completes = SPOOR_COMPLETES_STRATEGY, .keywords = SETTINGS "|" SPOOR_GUARD_CHOICES "|on"},
    {"key-bind", "KEY ACTION|LINE", "Bind a key of the terminal UI",
     run_key_bind, .min_words = 2, .max_words = -1, .configures = true},
    {0},
};
/* clang-format on */
