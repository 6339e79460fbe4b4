#include "adb/package.h"

#include <string.h>

#include "adb/server.h"
#include "adb/transport/sync.h"
#include "android/dumpsys.h"
#include "base/file.h"
#include "base/text.h"
#include "screen/activity.h"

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

char **spoor_package_list(const SpoorHandset *handset, GCancellable *cancel, GError **error)
{
    static const char *const filters[] = {" -3", ""};
    g_autoptr(GPtrArray) apps = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < G_N_ELEMENTS(filters) && apps->len == 0; i++) {
        /* Without --user it fails if any profile bars debugging. */
        g_autofree char *script = g_strdup_printf("pm list packages%s --user %d", filters[i], handset->user);
        g_autofree char *output = spoor_shell_text(handset->client, script, cancel, error);
        if (output == NULL)
            return NULL;
        g_autoptr(GPtrArray) packages = values_after(output, "package:");
        for (guint j = 0; j < packages->len; j++) {
            if (!g_str_has_prefix(packages->pdata[j], SPOOR_SERVER_PACKAGE))
                g_ptr_array_add(apps, g_strdup(packages->pdata[j]));
        }
    }
    g_ptr_array_sort(apps, spoor_compare_texts);
    g_ptr_array_add(apps, NULL);
    return (char **)g_ptr_array_steal(apps, NULL);
}

static char *ask_about(const SpoorHandset *handset, const char *package, const char *command,
                       GCancellable *cancel, GError **error)
{
    g_autoptr(GString) script = g_string_new("");
    spoor_shell_append(script, command, package, NULL);
    return spoor_shell_text(handset->client, script->str, cancel, error);
}

static void *fail_not_installed(const SpoorHandset *handset, const char *package, GCancellable *cancel,
                                GError **error)
{
    g_auto(GStrv) apps = spoor_package_list(handset, cancel, NULL);
    g_autofree char *wanted = g_ascii_strdown(spoor_activity_short(package), -1);
    g_autoptr(GString) hint = g_string_new("");
    for (char **app = apps; app != NULL && *app != NULL && hint->len == 0; app++) {
        g_autofree char *name = g_ascii_strdown(*app, -1);
        if (strstr(name, wanted) != NULL)
            g_string_printf(hint, " (but %s is)", *app);
    }
    return spoor_fail_null(
        error, SPOOR_ERROR_INPUT,
        "%s is not installed on %s%s; install it with 'adb install', or find its name with 'adb shell "
        "pm list packages'",
        package, handset->client->serial, hint->str);
}

/* Only this source leaves out the launcher aliases that the app has switched off. */
static GPtrArray *query_launchers(const SpoorHandset *handset, const char *package, GCancellable *cancel)
{
    g_autofree char *query = g_strconcat("cmd package query-activities --components", handset->for_user,
                                         " " SPOOR_LAUNCHER_INTENT, NULL);
    g_autofree char *output = handset->api >= 24 ? ask_about(handset, package, query, cancel, NULL) : NULL;
    g_autofree char *prefix = g_strconcat(package, "/", NULL);
    GPtrArray *names = values_after(output != NULL ? output : "", prefix);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *name = names->pdata[i];
        names->pdata[i] = spoor_activity_expand(package, name);
    }
    return names;
}

char *spoor_package_current_launcher(const SpoorHandset *handset, const char *package, GCancellable *cancel)
{
    g_autoptr(GPtrArray) launchers = query_launchers(handset, package, cancel);
    return g_strdup(spoor_choose_launcher(launchers, package));
}

static char *find_launcher(const SpoorHandset *handset, const char *package, const SpoorPackageDump *dump,
                           const SpoorApk *apk, GCancellable *cancel)
{
    g_autoptr(GPtrArray) queried = query_launchers(handset, package, cancel);
    g_autoptr(GPtrArray) declared = g_ptr_array_new();
    for (guint i = 0; apk != NULL && apk->launchers[i] != NULL; i++)
        g_ptr_array_add(declared, (char *)apk->launchers[i]);
    const GPtrArray *sources[] = {queried, dump->launchers, declared, dump->mains};
    for (guint i = 0; i < G_N_ELEMENTS(sources); i++) {
        const char *chosen = spoor_choose_launcher(sources[i], package);
        if (chosen != NULL && sources[i]->len > 1)
            g_message("%s has %u launcher activities; starting %s (--launcher chooses another)", package,
                      sources[i]->len, chosen);
        if (chosen != NULL)
            return g_strdup(chosen);
    }
    return NULL;
}

/* The paths of its APKs on the device. */
static GPtrArray *find_apks(const SpoorHandset *handset, const char *package, GCancellable *cancel,
                            GError **error)
{
    g_autofree char *query = g_strconcat("pm path", handset->for_user, NULL);
    g_autofree char *output = ask_about(handset, package, query, cancel, error);
    g_autoptr(GPtrArray) paths = output != NULL ? values_after(output, "package:") : NULL;
    if (paths != NULL && paths->len == 0)
        return fail_not_installed(handset, package, cancel, error);
    return g_steal_pointer(&paths);
}

static bool pull_apks(const SpoorHandset *handset, const GPtrArray *paths, const char *folder,
                      GCancellable *cancel, GError **error)
{
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        g_autoptr(GFile) copy = g_file_new_build_filename(folder, name, NULL);
        g_autoptr(GFileOutputStream) stream = g_file_create(copy, G_FILE_CREATE_PRIVATE, cancel, error);
        if (stream == NULL ||
            !spoor_adb_pull(handset->client, paths->pdata[i], G_OUTPUT_STREAM(stream), cancel, error) ||
            !g_output_stream_close(G_OUTPUT_STREAM(stream), cancel, error))
            return false;
    }
    return true;
}

bool spoor_package_pull(const SpoorHandset *handset, const char *package, const char *folder,
                        GCancellable *cancel, GError **error)
{
    g_autoptr(GPtrArray) paths = find_apks(handset, package, cancel, error);
    return paths != NULL && pull_apks(handset, paths, folder, cancel, error);
}

/* The cache holds the last build of each app on each device. `build` must differ between builds. */
static SpoorApk *read_apk(const SpoorHandset *handset, const char *package, const GPtrArray *paths,
                          const char *build, GCancellable *cancel, GError **error)
{
    g_autofree char *place = g_strjoin("\n", handset->client->serial, package, NULL);
    g_autofree char *place_key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, place, -1);
    g_autofree char *build_key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, build, -1);
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "spoor", "apks", place_key, NULL);
    g_autofree char *cached = g_build_filename(folder, build_key, NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(cached, FALSE, NULL);
    g_autoptr(GBytes) stored = file != NULL ? g_mapped_file_get_bytes(file) : NULL;
    SpoorApk *apk = stored != NULL ? spoor_apk_load(stored) : NULL;
    if (apk != NULL)
        return apk;

    g_autoptr(SpoorTempFolder) copies = spoor_temp_folder_new(error);
    if (copies == NULL || !pull_apks(handset, paths, copies, cancel, error) ||
        (apk = spoor_apk_read((const char *[]){copies, NULL}, error)) == NULL)
        return NULL;
    spoor_temp_folder_remove(g_steal_pointer(&folder)); /* with the build before */
    spoor_write_private(cached, g_variant_get_data(apk->stored), (gssize)g_variant_get_size(apk->stored),
                        NULL);
    return apk;
}

bool spoor_package_read(const SpoorHandset *handset, const char *package, const char *launcher, SpoorApp *app,
                        GCancellable *cancel, GError **error)
{
    spoor_app_clear(app);
    app->package = g_strdup(package);
    g_autoptr(GPtrArray) paths = find_apks(handset, package, cancel, error);
    g_autofree char *text =
        paths != NULL ? ask_about(handset, package, "dumpsys package", cancel, error) : NULL;
    if (text == NULL)
        return false;
    g_auto(SpoorPackageDump) dump = spoor_dumpsys_package(text, package);
    app->build = g_strchug(g_strdup_printf("%s (%s)", dump.version_name, dump.version_code));

    g_autofree char *build =
        g_strdup_printf("%s %u %s %s", (char *)paths->pdata[0], paths->len, app->build, dump.updated);
    g_autoptr(GError) cause = NULL;
    app->apk = read_apk(handset, package, paths, build, cancel, &cause);
    if (app->apk == NULL && !spoor_error_is_cancelled(cause))
        g_message("the app's declared activities, links and strings are unknown, because %s", cause->message);
    app->launcher = launcher != NULL ? spoor_activity_expand(package, launcher)
                                     : find_launcher(handset, package, &dump, app->apk, cancel);
    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return false;
    if (app->launcher == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s has no launcher activity; name one with --launcher",
                          package);
    app->starts_inside = launcher != NULL && !spoor_texts_have(dump.mains, app->launcher);
    app->links = app->apk != NULL ? g_strdupv((char **)app->apk->links) : g_new0(char *, 1);
    if (app->apk == NULL || app->apk->activities[0] == NULL)
        return true;
    g_autoptr(GStrvBuilder) activities = g_strv_builder_new();
    g_strv_builder_addv(activities, app->apk->activities);
    /* An alias comes to the front under its own name. */
    if (!g_strv_contains(app->apk->activities, app->launcher))
        g_strv_builder_add(activities, app->launcher);
    app->activities = g_strv_builder_end(activities);
    return true;
}
