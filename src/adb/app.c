/* Learns about the app under test, and starts, pins, stops and clears it. */
#include "adb/phone.h"

#include <string.h>

#include "adb/declared.h"
#include "android/manifest.h"
#include "base/text.h"
#include "screen/activity.h"

#define AS_LAUNCHER "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER"
#define UNPIN_NAME "pin"

/* What follows `prefix` on each line that starts with it. */
static GPtrArray *values_after(const char *output, const char *prefix)
{
    GPtrArray *values = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *copy = g_strdup(output);
    char *cursor = copy;
    for (char *line = NULL; (line = spoor_text_next_line(&cursor)) != NULL;) {
        if (g_str_has_prefix(g_strstrip(line), prefix))
            g_ptr_array_add(values, g_strdup(line + strlen(prefix)));
    }
    return values;
}

static char **to_strv(const GPtrArray *strings)
{
    char **strv = g_new0(char *, strings->len + 1);
    for (guint i = 0; i < strings->len; i++)
        strv[i] = g_strdup(strings->pdata[i]);
    return strv;
}

char **spoor_phone_list_apps(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    static const char *const scripts[] = {"pm list packages -3", "pm list packages"};
    g_autoptr(GPtrArray) apps = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < G_N_ELEMENTS(scripts) && apps->len == 0; i++) {
        g_autofree char *output = spoor_shell_text(spoor_phone(device)->client, scripts[i], cancel, error);
        if (output == NULL)
            return NULL;
        g_autoptr(GPtrArray) packages = values_after(output, "package:");
        for (guint j = 0; j < packages->len; j++) {
            if (!g_str_has_prefix(packages->pdata[j], SPOOR_SERVER_PACKAGE))
                g_ptr_array_add(apps, g_strdup(packages->pdata[j]));
        }
    }
    g_ptr_array_sort(apps, spoor_compare_texts);
    return to_strv(apps);
}

static char *ask_about(SpoorPhone *phone, const char *command, GCancellable *cancel, GError **error)
{
    g_autoptr(GString) script = g_string_new("");
    spoor_shell_append(script, command, phone->app.package, NULL);
    return spoor_shell_text(phone->client, script->str, cancel, error);
}

static bool fail_not_installed(SpoorPhone *phone, GCancellable *cancel, GError **error)
{
    g_auto(GStrv) apps = spoor_phone_list_apps(&phone->device, cancel, NULL);
    g_autofree char *wanted = g_ascii_strdown(spoor_activity_short(phone->app.package), -1);
    g_autoptr(GString) hint = g_string_new("");
    for (char **app = apps; app != NULL && *app != NULL && hint->len == 0; app++) {
        g_autofree char *name = g_ascii_strdown(*app, -1);
        if (strstr(name, wanted) != NULL)
            g_string_printf(hint, " (but %s is)", *app);
    }
    return spoor_fail(
        error, SPOOR_ERROR_INPUT,
        "%s is not installed on %s%s; install it with 'adb install', or find its name with 'adb shell "
        "pm list packages'",
        phone->app.package, phone->client->serial, hint->str);
}

/* Only this source leaves out the launcher aliases that the app has switched off. */
static GPtrArray *query_launchers(SpoorPhone *phone, GCancellable *cancel)
{
    g_autofree char *output =
        phone->device.info.api >= 24
            ? ask_about(phone, "cmd package query-activities --components " AS_LAUNCHER, cancel, NULL)
            : NULL;
    g_autofree char *prefix = g_strconcat(phone->app.package, "/", NULL);
    GPtrArray *names = values_after(output != NULL ? output : "", prefix);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *name = names->pdata[i];
        names->pdata[i] = spoor_activity_expand(phone->app.package, name);
    }
    return names;
}

static char *find_launcher(SpoorPhone *phone, const SpoorPackageDump *dump, const SpoorManifest *manifest,
                           GCancellable *cancel)
{
    g_autoptr(GPtrArray) queried = query_launchers(phone, cancel);
    const GPtrArray *sources[] = {queried, dump->launchers, manifest->launchers, dump->mains};
    for (guint i = 0; i < G_N_ELEMENTS(sources); i++) {
        const char *chosen = spoor_choose_launcher(sources[i], phone->app.package);
        if (chosen != NULL && sources[i]->len > 1)
            g_message("%s has %u launcher activities; starting %s (--launcher chooses another)",
                      phone->app.package, sources[i]->len, chosen);
        if (chosen != NULL)
            return g_strdup(chosen);
    }
    return NULL;
}

static SpoorManifest read_manifest(SpoorPhone *phone, const GPtrArray *apks, const SpoorPackageDump *dump,
                                   GCancellable *cancel)
{
    g_autofree char *identity =
        g_strjoin("\n", phone->client->serial, apks->pdata[0], phone->app.build, dump->updated, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *trees = spoor_read_manifests(phone->client, apks, identity, cancel, &error);
    if (trees == NULL && !spoor_error_is_cancelled(error))
        g_message("the app's declared activities and links are unknown, because %s", error->message);
    return spoor_manifest_parse(trees != NULL ? trees : "", phone->app.package);
}

bool spoor_phone_read_app(SpoorPhone *phone, const char *package, const char *launcher, GCancellable *cancel,
                          GError **error)
{
    SpoorApp *app = &phone->app;
    spoor_app_clear(app);
    app->package = g_strdup(package);
    g_autofree char *paths = ask_about(phone, "pm path", cancel, error);
    if (paths == NULL)
        return false;
    g_autoptr(GPtrArray) apks = values_after(paths, "package:");
    if (apks->len == 0)
        return fail_not_installed(phone, cancel, error);
    g_autofree char *text = ask_about(phone, "dumpsys package", cancel, error);
    if (text == NULL)
        return false;
    g_auto(SpoorPackageDump) dump = spoor_dumpsys_package(text, package);
    app->build = g_strchug(g_strdup_printf("%s (%s)", dump.version_name, dump.version_code));

    g_auto(SpoorManifest) manifest = read_manifest(phone, apks, &dump, cancel);
    phone->launcher_given = launcher != NULL;
    app->launcher = launcher != NULL ? spoor_activity_expand(package, launcher)
                                     : find_launcher(phone, &dump, &manifest, cancel);
    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return false;
    if (app->launcher == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s has no launcher activity; name one with --launcher",
                          package);
    app->links = to_strv(manifest.links);
    if (manifest.activities->len == 0)
        return true;
    /* An alias comes to the front under its own name. */
    if (!g_ptr_array_find_with_equal_func(manifest.activities, app->launcher, g_str_equal, NULL))
        g_ptr_array_add(manifest.activities, g_strdup(app->launcher));
    app->activities = to_strv(manifest.activities);
    return true;
}

static const char *lock_command(const SpoorPhone *phone)
{
    return phone->device.info.api >= 23 ? "am task lock" : "am lock-task";
}

static bool pin(SpoorPhone *phone, GCancellable *cancel, GError **error)
{
    if (!spoor_phone_read_foreground(phone, cancel, error))
        return false;
    if (g_strcmp0(phone->foreground.package, phone->app.package) != 0 || phone->foreground.task == 0)
        return true;
    g_autofree char *undo = g_strconcat(lock_command(phone), " stop", NULL);
    g_autofree char *script = g_strdup_printf("%s %d", lock_command(phone), phone->foreground.task);
    spoor_journal_set(phone->journal, SPOOR_UNDO_SHELL, UNPIN_NAME, undo);
    g_autofree char *output = spoor_shell_text(phone->client, script, cancel, error);
    if (output != NULL && strstr(output, "is in lockTaskMode") == NULL) {
        g_warning("the app is not pinned: this device asks for that on its screen, or refuses it");
        phone->pin = false;
    }
    return output != NULL;
}

char *spoor_phone_send_intent(SpoorPhone *phone, const char *script, GCancellable *cancel, GError **error)
{
    g_autoptr(GString) output = g_string_new("");
    g_autoptr(GError) cause = NULL;
    if (spoor_shell_run(phone->client, script, SPOOR_SHELL_MS, output, NULL, cancel, &cause) ||
        (spoor_error_is(cause, SPOOR_ERROR_DISCONNECTED) && strstr(output->str, "Starting: Intent") != NULL))
        return spoor_shell_clean(output->str, output->len);
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}

static char *start_at(SpoorPhone *phone, const char *launcher, GCancellable *cancel, GError **error)
{
    g_autofree char *component = g_strconcat(phone->app.package, "/", launcher, NULL);
    g_autoptr(GString) script = g_string_new("");
    spoor_shell_append(script, "am start -W " AS_LAUNCHER " -f 0x10200000 -n", component, NULL);
    g_free(phone->front_activity);
    phone->front_activity = g_strdup(launcher);
    return spoor_phone_send_intent(phone, script->str, cancel, error);
}

/* An app that lets people choose its icon does so by switching one launcher alias off and another on. */
static char *start_app(SpoorPhone *phone, GCancellable *cancel, GError **error)
{
    g_autofree char *output = start_at(phone, phone->app.launcher, cancel, error);
    if (output == NULL || phone->launcher_given || strstr(output, "does not exist") == NULL)
        return g_steal_pointer(&output);
    g_autoptr(GPtrArray) launchers = query_launchers(phone, cancel);
    const char *current = spoor_choose_launcher(launchers, phone->app.package);
    return current != NULL ? start_at(phone, current, cancel, error) : g_steal_pointer(&output);
}

bool spoor_phone_launch(SpoorPhone *phone, GCancellable *cancel, GError **error)
{
    g_autofree char *output = start_app(phone, cancel, error);
    if (output == NULL)
        return false;
    g_autofree char *complaint = spoor_shell_complaint(output);
    if (complaint != NULL)
        return spoor_fail(error, SPOOR_ERROR_DEVICE,
                          "cannot start %s/%s (%s); name an exported activity with --launcher",
                          phone->app.package, phone->app.launcher, complaint);
    return !phone->pin || pin(phone, cancel, error);
}

/* Runs a command that ends the app, and returns its output. */
static char *end_app(SpoorPhone *phone, const char *command, GCancellable *cancel, GError **error)
{
    g_autofree char *unpin = spoor_journal_get(phone->journal, SPOOR_UNDO_SHELL, UNPIN_NAME);
    g_autoptr(GString) ending = g_string_new("");
    if (unpin != NULL)
        g_string_printf(ending, "%s >/dev/null 2>&1; ", unpin);
    spoor_shell_append(ending, command, phone->app.package, NULL);
    g_autofree char *script = spoor_log_watch_excuse(phone->log, ending->str);
    phone->foreground_due = 0;
    return spoor_shell_text(phone->client, script, cancel, error);
}

bool spoor_phone_stop(SpoorPhone *phone, GCancellable *cancel, GError **error)
{
    g_autofree char *output = end_app(phone, "am force-stop", cancel, error);
    return output != NULL && spoor_phone_close_error_dialog(phone, cancel, error);
}

bool spoor_phone_clear_data(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    SpoorPhone *phone = spoor_phone(device);
    g_autofree char *output = end_app(phone, "pm clear", cancel, error);
    if (output == NULL)
        return false;
    if (strstr(output, "Success") != NULL)
        return spoor_phone_close_error_dialog(phone, cancel, error);
    g_autofree char *complaint = spoor_shell_complaint(output);
    return spoor_fail(
        error, SPOOR_ERROR_UNSUPPORTED,
        "the device refuses to clear the app's data (%s); in its developer options, turn on \"USB "
        "debugging (Security settings)\" or \"Disable permission monitoring\", or use --reset restart",
        complaint != NULL ? complaint : "it gave no reason");
}
