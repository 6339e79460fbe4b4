#include "adb/app.h"

#include <string.h>

#include "adb/package.h"

#define UNPIN_NAME "pin"

static bool pin(SpoorAppControl *app, GCancellable *cancel, GError **error)
{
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
    g_autofree char *output = spoor_shell_text(handset->client, script, cancel, error);
    if (output != NULL && strstr(output, "is in lockTaskMode") == NULL) {
        g_warning("the app is not pinned: this device asks for that on its screen, or refuses it");
        app->pin = false;
    }
    return output != NULL;
}

static char *start_at(const SpoorAppControl *app, const char *launcher, GCancellable *cancel, GError **error)
{
    g_autofree char *component = g_strconcat(app->about->package, "/", launcher, NULL);
    g_autoptr(GString) script = g_string_new("");
    spoor_shell_append(script, "am start -W " SPOOR_LAUNCHER_INTENT " -f 0x10200000 -n", component, NULL);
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
    if (output == NULL)
        return false;
    g_autofree char *complaint = spoor_shell_complaint(output);
    if (complaint != NULL)
        return spoor_fail(error, SPOOR_ERROR_DEVICE,
                          "cannot start %s/%s (%s); name an exported activity with --launcher",
                          app->about->package, app->about->launcher, complaint);
    return !app->pin || pin(app, cancel, error);
}

/* Runs a command that ends the app, and returns its output. */
static char *end_app(const SpoorAppControl *app, const char *command, GCancellable *cancel, GError **error)
{
    g_autofree char *unpin = spoor_journal_get(app->handset->journal, SPOOR_UNDO_SHELL, UNPIN_NAME);
    g_autoptr(GString) ending = g_string_new("");
    if (unpin != NULL)
        g_string_printf(ending, "%s >/dev/null 2>&1; ", unpin);
    spoor_shell_append(ending, command, app->about->package, NULL);
    g_autofree char *script = spoor_log_watch_mark_own_stop(app->log, ending->str);
    spoor_focus_mark_stale(app->focus);
    return spoor_shell_text(app->handset->client, script, cancel, error);
}

bool spoor_app_stop(SpoorAppControl *app, GCancellable *cancel, GError **error)
{
    g_autofree char *output = end_app(app, "am force-stop", cancel, error);
    return output != NULL && spoor_display_close_error_dialog(app->display, cancel, error);
}

bool spoor_app_clear_data(SpoorAppControl *app, GCancellable *cancel, GError **error)
{
    g_autofree char *output = end_app(app, "pm clear", cancel, error);
    if (output == NULL)
        return false;
    if (strstr(output, "Success") != NULL)
        return spoor_display_close_error_dialog(app->display, cancel, error);
    g_autofree char *complaint = spoor_shell_complaint(output);
    return spoor_fail(
        error, SPOOR_ERROR_UNSUPPORTED,
        "the device refuses to clear the app's data (%s); in its developer options, turn on \"USB "
        "debugging (Security settings)\" or \"Disable permission monitoring\", or use --reset restart",
        complaint != NULL ? complaint : "it gave no reason");
}
