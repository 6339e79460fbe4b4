/* The controls that set a session up, most of which live in the rc file. None of them is stored. */
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "command/choices.h"
#include "command/controls.h"
#include "drive/login.h"
#include "drive/senders.h"

enum {
    COMMAND_TIMEOUT_MS = 30000
};

bool spoor_control_weight(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    char *end = NULL;
    const char *text = spoor_words_text(words, 2);
    double weight = g_ascii_strtod(text, &end);
    if (end == text || *end != '\0' || !isfinite(weight) || weight < 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "a weight is a number such as 0.8, not '%s'", text);
    return spoor_explorer_set_weight(spoor_session_explorer(interpreter->session), spoor_words_text(words, 0),
                                     spoor_words_text(words, 1), weight, error);
}

static bool starts_at_home(const SpoorWord *word)
{
    return word->key == NULL && !word->quoted && g_str_has_prefix(word->text, "~/");
}

/* Reads "[timeout=30s] PROGRAM ARG..." from the third word on. */
static bool read_host_command(const GPtrArray *words, SpoorHostCommand *command, GError **error)
{
    guint first = 2;
    command->timeout_ms = COMMAND_TIMEOUT_MS;
    if (first < words->len && g_strcmp0(((const SpoorWord *)words->pdata[first])->key, "timeout") == 0 &&
        !spoor_duration_parse(spoor_words_text(words, first++), &command->timeout_ms, error))
        return false;
    if (first >= words->len)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "name a program after 'run'");
    command->argv = g_new0(char *, words->len - first + 1);
    for (guint i = first; i < words->len; i++)
        command->argv[i - first] = starts_at_home(words->pdata[i])
                                       ? g_strconcat(g_get_home_dir(), spoor_words_text(words, i) + 1, NULL)
                                       : spoor_word_literal(words->pdata[i]);
    return true;
}

bool spoor_control_secret(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    SpoorSecrets *secrets = spoor_session_secrets(interpreter->session);
    const char *name = spoor_words_text(words, 0);
    if (spoor_word_is(words->pdata[1], "run")) {
        SpoorHostCommand command = {0};
        if (!read_host_command(words, &command, error))
            return false;
        spoor_secrets_set_command(secrets, name, &command);
        return true;
    }
    if (words->len > 2 || ((const SpoorWord *)words->pdata[1])->reference)
        return spoor_control_misused("secret", error);
    g_autofree char *value = spoor_word_literal(words->pdata[1]);
    spoor_secrets_set(secrets, name, value);
    return true;
}

bool spoor_control_account(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    const char *name = spoor_words_text(words, 0);
    const SpoorWord *user = words->pdata[1], *password = words->len > 2 ? words->pdata[2] : NULL;
    if (password != NULL && !password->reference)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "give the password as a $NAME, and its value in a 'secret' line");
    SpoorAccount *account = g_new0(SpoorAccount, 1);
    *account =
        (SpoorAccount){{user->reference ? g_strdup(user->text) : spoor_word_literal(user), user->reference},
                       g_strdup(password != NULL ? password->text : "PASSWORD")};
    g_hash_table_replace(interpreter->accounts, g_ascii_strdown(name, -1), account);
    if (interpreter->default_account == NULL)
        interpreter->default_account = g_strdup(name);
    return true;
}

bool spoor_control_sender(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    SpoorSender sender = {0};
    if (spoor_word_is(words->pdata[1], "path") && words->len == 4) {
        sender.path = g_strdup(spoor_words_text(words, 2));
        sender.serial = g_strdup(spoor_words_text(words, 3));
    } else if (!spoor_word_is(words->pdata[1], "run")) {
        return spoor_control_misused("sender", error);
    } else if (!read_host_command(words, &sender.command, error)) {
        return false;
    }
    sender.friend_name = g_strdup(spoor_words_text(words, 0));
    g_ptr_array_add(interpreter->senders, g_memdup2(&sender, sizeof sender));
    return true;
}

/* An option on the command line outweighs the rc file. */
static bool set_strategy(SpoorInterpreter *interpreter, const char *value, GError **error)
{
    SpoorSession *session = interpreter->session;
    int position = 0;
    if (!spoor_choice_read("the strategy", spoor_strategy_choices(), value, &position, error))
        return false;
    if (!interpreter->configuring || !spoor_session_options(session)->has_strategy)
        spoor_session_set_strategy(session, (SpoorStrategy)position);
    return true;
}

static bool set_guard(SpoorInterpreter *interpreter, const char *value, GError **error)
{
    SpoorSession *session = interpreter->session;
    int position = 0;
    if (!spoor_choice_read("the guard", SPOOR_GUARD_CHOICES, value, &position, error))
        return false;
    if (!interpreter->configuring || !spoor_session_options(session)->has_guard)
        spoor_session_choose_guard(session, (SpoorGuardLevel)position);
    return true;
}

static bool set_pace(SpoorInterpreter *interpreter, const SpoorWord *value, GError **error)
{
    gint64 pace = 0;
    if (spoor_word_number(value, "", &interpreter->pace_ms, NULL))
        return true;
    if (!spoor_duration_parse(value->text, &pace, error))
        return false;
    interpreter->pace_ms = (int)MIN(pace, G_MAXINT);
    return true;
}

static bool set_timeout(SpoorSession *session, const char *value, GError **error)
{
    gint64 limit_ms = 0;
    if (!spoor_duration_parse(value, &limit_ms, error))
        return false;
    spoor_session_set_wait_limit(session, limit_ms);
    return true;
}

bool spoor_control_set(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    const SpoorWord *name = words->pdata[0];
    const char *value = spoor_words_text(words, 1);
    int position = 0;
    if (spoor_word_is(name, "strategy"))
        return set_strategy(interpreter, value, error);
    if (spoor_word_is(name, "guard"))
        return set_guard(interpreter, value, error);
    if (spoor_word_is(name, "pace"))
        return set_pace(interpreter, words->pdata[1], error);
    if (spoor_word_is(name, "timeout"))
        return set_timeout(interpreter->session, value, error);
    if (!spoor_word_is(name, "pause-on-need"))
        return spoor_control_misused("set", error);
    if (!spoor_choice_read("pause-on-need", "off|on", value, &position, error))
        return false;
    interpreter->pauses_on_need = position == 1 && spoor_session_is_watched(interpreter->session);
    return true;
}

/* The UI reads these lines of the rc file itself. */
bool spoor_control_key_bind(SpoorInterpreter *interpreter, GPtrArray *words G_GNUC_UNUSED, GError **error)
{
    return interpreter->configuring ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "key-bind belongs in the rc file");
}
