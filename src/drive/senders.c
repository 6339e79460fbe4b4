#include "drive/senders.h"

#include <string.h>

#include "base/text.h"
#include "library/target.h"
#include "replay/recovery.h"

/* What a sender is given, in the order of its `values`. */
static const char *const parts[] = {"FRIEND", "KIND", "CONTENT"};

void spoor_sender_clear(SpoorSender *sender)
{
    g_free(sender->friend_name);
    spoor_host_command_clear(&sender->command);
    g_free(sender->path);
    g_free(sender->serial);
}

static void free_sender(gpointer sender)
{
    spoor_sender_clear(sender);
    g_free(sender);
}

GPtrArray *spoor_senders_new(void)
{
    return g_ptr_array_new_with_free_func(free_sender);
}

const SpoorSender *spoor_senders_find(const GPtrArray *senders, const char *friend_name)
{
    const SpoorSender *general = NULL;
    for (guint i = senders->len; i-- > 0;) {
        const SpoorSender *sender = senders->pdata[i];
        if (friend_name == NULL || g_ascii_strcasecmp(sender->friend_name, friend_name) == 0)
            return sender;
        if (general == NULL && strcmp(sender->friend_name, "*") == 0)
            general = sender;
    }
    return general;
}

static gboolean fill_placeholder(const GMatchInfo *match, GString *out, gpointer values)
{
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_string_append(out, ((const char **)values)[spoor_name_index(parts, G_N_ELEMENTS(parts), name)]);
    return FALSE;
}

static bool send_by_command(const SpoorSender *sender, const char **values, GCancellable *cancel,
                            GError **error)
{
    g_autoptr(GRegex) placeholder = g_regex_new("\\{(friend|kind|content)\\}", 0, 0, NULL);
    g_auto(GStrv) argv = g_new0(char *, g_strv_length(sender->command.argv) + 1);
    argv[0] = g_strdup(sender->command.argv[0]);
    for (int i = 1; sender->command.argv[i] != NULL; i++)
        argv[i] = g_regex_replace_eval(placeholder, sender->command.argv[i], -1, 0, 0, fill_placeholder,
                                       values, NULL);
    SpoorHostCommand command = {.argv = argv, .timeout_ms = sender->command.timeout_ms};
    g_autofree char *output = spoor_host_command_run(&command, cancel, error);
    return output != NULL;
}

static char *ask_through(const SpoorQuestion *question, void *session)
{
    return spoor_session_ask(session, question);
}

static bool send_by_path(const SpoorSender *sender, SpoorSession *session, const char **values,
                         GError **error)
{
    g_autoptr(SpoorPath) path = spoor_library_target(spoor_session_library(session), sender->path, error);
    if (path == NULL)
        return false;
    SpoorOptions options = {
        .device = {.serial = sender->serial, .driver = spoor_session_options(session)->device.driver},
        .package = path->package,
        .library = spoor_library_filename(spoor_session_library(session)),
        .yes = true, /* the tester's own rc file names this path */
    };
    SpoorFrontEnd front_end = {.ask = spoor_session_can_ask(session) ? ask_through : NULL, .data = session};
    g_autoptr(SpoorSession) other =
        spoor_session_open(&options, "script", &front_end, spoor_session_cancellable(session), error);
    if (other == NULL)
        return false;
    spoor_secrets_add_known(spoor_session_secrets(other), spoor_session_secrets(session));
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        spoor_secrets_set_plain(spoor_session_secrets(other), parts[i], values[i]);
    bool sent = spoor_walk_path(
        other, path, &(SpoorWalkStyle){.chooser = SPOOR_BY_TESTER, .start = SPOOR_START_AS_PATH}, error);
    return spoor_session_end(other, "sent a message", sent ? error : NULL) && sent;
}

bool spoor_sender_check(const SpoorSender *sender, SpoorSession *session, GError **error)
{
    if (sender->path == NULL)
        return spoor_host_command_check(&sender->command, error);
    g_autoptr(SpoorPath) path = spoor_library_target(spoor_session_library(session), sender->path, error);
    return path != NULL;
}

bool spoor_sender_send(const SpoorSender *sender, SpoorSession *session, const char *const *arguments,
                       GError **error)
{
    g_autofree char *content = g_strjoinv(" ", (char **)arguments + 2);
    const char *values[] = {arguments[0], arguments[1], content};
    bool sent = sender->path != NULL
                    ? send_by_path(sender, session, values, error)
                    : send_by_command(sender, values, spoor_session_cancellable(session), error);
    if (!sent)
        g_prefix_error(error, "the sender for %s: ", arguments[0]);
    return sent;
}
