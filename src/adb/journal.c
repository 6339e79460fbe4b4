#include "adb/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "adb/transport/console.h"
#include "adb/transport/shell.h"

#define PROPERTIES "property"

enum {
    UNDO_MS = 10000
};

static const char *const groups[] = {"shell", "console", "server"};

struct SpoorJournal {
    const SpoorAdbClient *client;
    char *filename, *lock_name;
    int lock; /* -1 where the folder cannot be written */
    GKeyFile *changes;
};

SpoorJournal *spoor_journal_open(const SpoorAdbClient *client, const char *identity, GError **error)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "spoor", "devices", NULL);
    g_autofree char *name = g_uri_escape_string(identity, "@:", false);
    g_autofree char *lock_name = g_strdup_printf("%s/%s.lock", folder, name);
    g_mkdir_with_parents(folder, 0700);
    int lock = g_open(lock_name, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0) {
        g_warning(
            "cannot write in %s (%s), so if spoor is killed it cannot restore the device's settings later",
            folder, g_strerror(errno));
    } else if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(lock);
        return spoor_fail_null(error, SPOOR_ERROR_DEVICE,
                               "another spoor is using %s; end it, or choose another device with -s",
                               client->serial);
    }
    SpoorJournal *journal = g_new(SpoorJournal, 1);
    *journal = (SpoorJournal){.client = client,
                              .filename = g_strdup_printf("%s/%s.undo", folder, name),
                              .lock_name = g_steal_pointer(&lock_name),
                              .lock = lock,
                              .changes = g_key_file_new()};
    if (g_key_file_load_from_file(journal->changes, journal->filename, G_KEY_FILE_NONE, NULL))
        g_message("restoring what an interrupted spoor left changed on %s", client->serial);
    return journal;
}

char *spoor_journal_get(const SpoorJournal *journal, SpoorUndoKind kind, const char *name)
{
    return g_key_file_get_string(journal->changes, groups[kind], name, NULL);
}

bool spoor_journal_has(const SpoorJournal *journal, SpoorUndoKind kind, const char *name)
{
    return g_key_file_has_key(journal->changes, groups[kind], name, NULL);
}

static void save(const SpoorJournal *journal)
{
    g_autofree char *text = g_key_file_to_data(journal->changes, NULL, NULL);
    g_autoptr(GError) error = NULL;
    if (spoor_journal_is_empty(journal))
        g_unlink(journal->filename);
    else if (journal->lock >= 0 && !g_file_set_contents_full(journal->filename, text, -1,
                                                             G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error))
        g_warning("cannot note a change to the device: %s", error->message);
}

void spoor_journal_set(SpoorJournal *journal, SpoorUndoKind kind, const char *name, const char *undo)
{
    if (undo != NULL)
        g_key_file_set_string(journal->changes, groups[kind], name, undo);
    else
        g_key_file_remove_key(journal->changes, groups[kind], name, NULL);
    save(journal);
}

/* `value` NULL unsets it. */
static void append_put(GString *script, const char *table, const char *key, const char *value)
{
    if (strcmp(table, PROPERTIES) == 0)
        spoor_shell_append(script, "setprop", key, value != NULL ? value : "", NULL);
    else
        spoor_shell_append(script, value != NULL ? "settings put" : "settings delete", table, key, value,
                           NULL);
}

static bool remember_setting(SpoorJournal *journal, const char *table, const char *key, GCancellable *cancel,
                             GError **error)
{
    if (spoor_journal_has(journal, SPOOR_UNDO_SHELL, key))
        return true;
    g_autoptr(GString) script = g_string_new("");
    if (strcmp(table, PROPERTIES) == 0)
        spoor_shell_append(script, "getprop", key, NULL);
    else
        spoor_shell_append(script, "settings get", table, key, NULL);
    g_autofree char *output = spoor_shell_text(journal->client, script->str, cancel, error);
    if (output == NULL)
        return false;
    g_autofree char *complaint = spoor_shell_complaint(output);
    if (complaint != NULL)
        return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "the device will not tell its %s: %s", key,
                          complaint);
    const char *last_break = strrchr(output, '\n'), *value = last_break != NULL ? last_break + 1 : output;
    append_put(g_string_truncate(script, 0), table, key, strcmp(value, "null") != 0 ? value : NULL);
    spoor_journal_set(journal, SPOOR_UNDO_SHELL, key, script->str);
    return true;
}

bool spoor_journal_put_settings(SpoorJournal *journal, const char *const *settings, GCancellable *cancel,
                                GError **error)
{
    g_autoptr(GString) script = g_string_new("true");
    for (; *settings != NULL; settings++) {
        g_auto(GStrv) words = g_strsplit(*settings, " ", 3);
        if (!remember_setting(journal, words[0], words[1], cancel, error))
            return false;
        if (words[2] != NULL)
            append_put(g_string_append(script, "; "), words[0], words[1], words[2]);
    }
    g_autofree char *output = spoor_shell_text(journal->client, script->str, cancel, error);
    g_autofree char *complaint = output != NULL ? spoor_shell_complaint(output) : NULL;
    if (complaint != NULL)
        return spoor_fail(
            error, SPOOR_ERROR_UNSUPPORTED,
            "the device refuses to change its settings (%s); in its developer options, turn on \"USB "
            "debugging (Security settings)\" or \"Disable permission monitoring\"",
            complaint);
    return output != NULL;
}

static bool send_undo(const SpoorJournal *journal, SpoorUndoKind kind, const char *undo, GCancellable *cancel,
                      GError **error)
{
    if (kind == SPOOR_UNDO_SHELL)
        return spoor_shell_run(journal->client, undo, UNDO_MS, NULL, NULL, cancel, error);
    g_autoptr(SpoorConsole) console = spoor_console_open(journal->client, cancel, error);
    if (console != NULL)
        g_free(spoor_console_ask(console, undo, cancel, NULL));
    return console != NULL;
}

bool spoor_journal_undo(SpoorJournal *journal, GCancellable *cancel, GError **error)
{
    bool all = true;
    for (SpoorUndoKind kind = SPOOR_UNDO_SHELL; kind <= SPOOR_UNDO_CONSOLE; kind++) {
        gsize count = 0;
        g_auto(GStrv) names = g_key_file_get_keys(journal->changes, groups[kind], &count, NULL);
        while (count-- > 0) {
            g_autofree char *undo = spoor_journal_get(journal, kind, names[count]);
            if (undo == NULL || send_undo(journal, kind, undo, cancel, all ? error : NULL)) {
                spoor_journal_set(journal, kind, names[count], NULL);
                continue;
            }
            /* One slow command, such as indexing a large gallery, must not keep the rest from being undone.
             */
            all = false;
            if (!send_undo(journal, SPOOR_UNDO_SHELL, "true", cancel, NULL))
                return false;
        }
    }
    return all;
}

bool spoor_journal_is_empty(const SpoorJournal *journal)
{
    g_autofree char *text = g_key_file_to_data(journal->changes, NULL, NULL);
    return strchr(text, '=') == NULL;
}

void spoor_journal_close(SpoorJournal *journal)
{
    g_unlink(journal->lock_name);
    if (journal->lock >= 0)
        close(journal->lock);
    g_key_file_unref(journal->changes);
    g_free(journal->filename);
    g_free(journal->lock_name);
    g_free(journal);
}
