#include "adb/app.h"

#include <string.h>

#include "adb/package.h"
#include "base/text.h"

#define UNPIN_NAME "pin"

enum {
    POLL_MS = 150,
    MOST_POLLS = 14,
    FLAGS_OF_AN_ICON = 0x10200000, /* NEW_TASK and RESET_TASK_IF_NEEDED */
    FLAG_CLEAR_TASK = 0x8000,
};

/* Polls for about two seconds until `dumpsys activity activities` has a line that `pattern` matches, or has
 * none. `came` (nullable) says whether it came to that. */
static bool await_activities(const SpoorAppControl *app, const char *pattern, bool present, bool *came,
                             GCancellable *cancel, GError **error)
{
    g_autoptr(GString) script = g_string_new("");
    spoor_shell_append(script, "dumpsys activity activities 2>/dev/null | grep -E", pattern, NULL);
    bool as_wanted = false;
    for (int poll = 0; poll < MOST_POLLS && !as_wanted; poll++) {
        if (!spoor_pause(poll > 0 ? POLL_MS : 0, cancel, error))
            return false;
        g_autofree char *lines = spoor_shell_text(app->handset->client, script->str, cancel, error);
        if (lines == NULL)
            return false;
        as_wanted = (*lines != '\0') == present;
    }
    if (came != NULL)
        *came = as_wanted;
    return true;
}

/* The command answers before the state has changed. */
static bool pin(SpoorAppControl *app, GCancellable *cancel, GError **error)
{
    /* Otherwise each unpinning locks a phone that has a PIN. It is noted second, so it is put back second. */
    static const char *const stay_unlocked[] = {"secure lock_to_app_exit_locked 0", NULL};
    const SpoorHandset *handset = app->handset;
    if (!spoor_focus_read(app->focus, cancel, error))
        return false;
    int task = spoor_focus_foreground(app->focus)->task;
    if (!spoor_focus_is_on_app(app->focus) || task == 0)
        return true;
    const char *command = handset->api >= 23 ? "am task lock" : "am lock-task";
    g_autofree char *undo = g_strconcat(command, " stop", NULL);
    g_autofree char *script = g_strdup_printf("%s %d", command, task);
    spoor_journal_set(handset->journal, SPOOR_UNDO_SHELL, UNPIN_NAME, undo);
    spoor_journal_put_settings(handset->journal, stay_unlocked, cancel, NULL);
    g_autofree char *output = spoor_shell_text(handset->client, script, cancel, error);
    if (output == NULL)
        return false;
    app->pin = strstr(output, "is in lockTaskMode") != NULL;
    if (!app->pin && handset->api >= 23 &&
        !await_activities(app, "mLockTaskModeState=(PINNED|LOCKED)", true, &app->pin, cancel, error))
        return false;
    if (!app->pin)
        g_warning("the app is not pinned: this device asks for that on its screen, or refuses it");
    return true;
}

/* Stopping the app leaves another app's picker on top of its task, so a restart clears the task. An activity
 * without an icon gets no action, since Android 13 matches that against its filters. */
static char *start_at(const SpoorAppControl *app, const char *launcher, GCancellable *cancel, GError **error)
{
    g_autofree char *component = g_strconcat(app->about->package, "/", launcher, NULL);
    g_autoptr(GString) script = g_string_new("");
    g_string_printf(script, "am start -W%s %s -f %#x", app->handset->for_user,
                    app->about->starts_inside ? "" : SPOOR_LAUNCHER_INTENT,
                    FLAGS_OF_AN_ICON | (app->stopped ? FLAG_CLEAR_TASK : 0));
    spoor_shell_append(script, " -n", component, NULL);
    spoor_focus_set_app_activity(app->focus, launcher);
    return spoor_shell_send_intent(app->handset->client, script->str, cancel, error);
}

/* An app that lets people choose its icon does so by switching one launcher alias off and another on. */
static char *start(const SpoorAppControl *app, GCancellable *cancel, GError **error)
{
    g_autofree char *output = start_at(app, app->about->launcher, cancel, error);
    if (output == NULL || app->launcher_given || strstr(output, "does not exist") == NULL)
        return g_steal_pointer(&output);
    g_autofree char *current = spoor_package_current_launcher(app->handset, app->about->package, cancel);
    return current != NULL ? start_at(app, current, cancel, error) : g_steal_pointer(&output);
}

bool spoor_app_launch(SpoorAppControl *app, GCancellable *cancel, GError **error)
{
    g_autofree char *output = start(app, cancel, error);
    if (output != NULL && app->cleared && spoor_log_watch_take_late_kill(app->log, cancel))
        spoor_text_take(&output, start(app, cancel, error));
    if (output == NULL)
        return false;
    app->stopped = app->cleared = false;
    g_autofree char *complaint = spoor_shell_complaint(output);
    if (complaint != NULL)
        return spoor_fail(error, SPOOR_ERROR_DEVICE,
                          "cannot start %s/%s (%s); name an exported activity with --launcher",
                          app->about->package, app->about->launcher, complaint);
    return !app->pin || pin(app, cancel, error);
}

/* Runs a command that ends the app, and returns its output. */
static char *end_app(SpoorAppControl *app, const char *command, GCancellable *cancel, GError **error)
{
    g_autofree char *unpin = spoor_journal_get(app->handset->journal, SPOOR_UNDO_SHELL, UNPIN_NAME);
    g_autoptr(GString) ending = g_string_new("");
    if (unpin != NULL)
        g_string_printf(ending, "%s >/dev/null 2>&1; ", unpin);
    spoor_shell_append(ending, command, app->about->package, NULL);
    app->stopped = true;
    g_autofree char *script = spoor_log_watch_mark_own_stop(app->log, ending->str);
    spoor_focus_mark_stale(app->focus);
    return spoor_shell_text(app->handset->client, script, cancel, error);
}

bool spoor_app_stop(SpoorAppControl *app, GCancellable *cancel, GError **error)
{
    g_autofree char *command = g_strdup_printf("am force-stop --user %d", app->handset->user);
    g_autofree char *output = end_app(app, command, cancel, error);
    return output != NULL && spoor_display_close_error_dialog(app->display, cancel, error);
}

/* Clearing removes the app's task. If an activity is still closing then, Android kills the app's processes up
 * to a second later, a new one included. */
bool spoor_app_clear_data(SpoorAppControl *app, GCancellable *cancel, GError **error)
{
    g_autofree char *package = g_regex_escape_string(app->about->package, -1);
    g_autofree char *closing = g_strdup_printf("Hist .* u%d %s/", app->handset->user, package);
    g_autofree char *command = g_strconcat("pm clear", app->handset->for_user, NULL);
    if ((!app->stopped && !spoor_app_stop(app, cancel, error)) ||
        !await_activities(app, closing, false, NULL, cancel, error))
        return false;
    g_autofree char *output = end_app(app, command, cancel, error);
    if (output == NULL)
        return false;
    app->cleared = true;
    if (strstr(output, "Success") != NULL)
        return await_activities(app, closing, false, NULL, cancel, error);
    g_autofree char *complaint = spoor_shell_complaint(output);
    return spoor_fail(
        error, SPOOR_ERROR_UNSUPPORTED,
        "the device refuses to clear the app's data (%s); in its developer options, turn on \"USB "
        "debugging (Security settings)\" or \"Disable permission monitoring\", or use --reset restart",
        complaint != NULL ? complaint : "it gave no reason");
}
