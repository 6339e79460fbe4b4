#include "adb/package.h"

#include <string.h>

#include "adb/server.h"
#include "adb/transport/sync.h"
#include "adb/transport/tools.h"
#include "android/dumpsys.h"
#include "android/manifest.h"
#include "base/process.h"
#include "base/text.h"
#include "screen/activity.h"

enum {
    AAPT_MS = 60000
};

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
    return to_strv(apps);
}

static char *ask_about(const SpoorHandset *handset, const char *package, const char *command,
                       GCancellable *cancel, GError **error)
{
    g_autoptr(GString) script = g_string_new("");
    spoor_shell_append(script, command, package, NULL);
    return spoor_shell_text(handset->client, script->str, cancel, error);
}

static bool fail_not_installed(const SpoorHandset *handset, const char *package, GCancellable *cancel,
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
    return spoor_fail(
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
                           const SpoorManifest *manifest, GCancellable *cancel)
{
    g_autoptr(GPtrArray) queried = query_launchers(handset, package, cancel);
    const GPtrArray *sources[] = {queried, dump->launchers, manifest->launchers, dump->mains};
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

static bool append_tree(const char *aapt, const char *apk, GString *trees, GCancellable *cancel,
                        GError **error)
{
    const char *second[] = {aapt, "dump", "xmltree", "--file", "AndroidManifest.xml", apk, NULL};
    const char *first[] = {aapt, "dump", "xmltree", apk, "AndroidManifest.xml", NULL};
    g_auto(SpoorProcessResult) result = {0};
    if (!spoor_process_run(g_str_has_suffix(aapt, "2") ? second : first, AAPT_MS, &result, cancel, error))
        return false;
    g_string_append(trees, result.out);
    return strstr(result.out, "E: manifest") != NULL ||
           spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "%s cannot read the app's manifest: %.*s", aapt,
                      (int)strcspn(result.err, "\n"), result.err);
}

static bool pull_tree(const SpoorAdbClient *client, const char *aapt, const char *path, GString *trees,
                      GCancellable *cancel, GError **error)
{
    g_autoptr(GFileIOStream) stream = NULL;
    g_autoptr(GFile) copy = g_file_new_tmp("spoor-XXXXXX.apk", &stream, error);
    if (copy == NULL)
        return false;
    bool read =
        spoor_adb_pull(client, path, g_io_stream_get_output_stream(G_IO_STREAM(stream)), cancel, error) &&
        g_io_stream_close(G_IO_STREAM(stream), cancel, error) &&
        append_tree(aapt, g_file_peek_path(copy), trees, cancel, error);
    g_file_delete(copy, NULL, NULL);
    return read;
}

/* The manifests of the APKs at `paths`, cached under `identity`, which must differ between builds. */
static char *read_trees(const SpoorAdbClient *client, const GPtrArray *paths, const char *identity,
                        GCancellable *cancel, GError **error)
{
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "spoor", "manifests", NULL);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    g_autofree char *cached = g_build_filename(folder, key, NULL);
    g_autofree char *known = NULL;
    if (g_file_get_contents(cached, &known, NULL, NULL) && g_utf8_validate(known, -1, NULL))
        return g_steal_pointer(&known);

    g_autofree char *aapt = spoor_find_aapt();
    if (aapt == NULL) {
        spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "aapt2 is not installed (apt install aapt)");
        return NULL;
    }
    g_autoptr(GString) trees = g_string_new("");
    for (guint i = 0; i < paths->len; i++) {
        /* A split for one language, density or processor declares nothing. */
        bool bare = g_regex_match_simple("/split_([^/]*\\.)?config\\.[^/]*$", paths->pdata[i], 0, 0);
        if (!bare && !pull_tree(client, aapt, paths->pdata[i], trees, cancel, error))
            return NULL;
    }
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents(cached, trees->str, (gssize)trees->len, NULL);
    return g_strdup(trees->str);
}

static SpoorManifest read_manifest(const SpoorHandset *handset, const SpoorApp *app, const GPtrArray *apks,
                                   const SpoorPackageDump *dump, GCancellable *cancel)
{
    g_autofree char *identity =
        g_strjoin("\n", handset->client->serial, apks->pdata[0], app->build, dump->updated, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *trees = read_trees(handset->client, apks, identity, cancel, &error);
    if (trees == NULL && !spoor_error_is_cancelled(error))
        g_message("the app's declared activities and links are unknown, because %s", error->message);
    return spoor_manifest_parse(trees != NULL ? trees : "", app->package);
}

bool spoor_package_read(const SpoorHandset *handset, const char *package, const char *launcher, SpoorApp *app,
                        GCancellable *cancel, GError **error)
{
    spoor_app_clear(app);
    app->package = g_strdup(package);
    g_autofree char *query = g_strconcat("pm path", handset->for_user, NULL);
    g_autofree char *paths = ask_about(handset, package, query, cancel, error);
    if (paths == NULL)
        return false;
    g_autoptr(GPtrArray) apks = values_after(paths, "package:");
    if (apks->len == 0)
        return fail_not_installed(handset, package, cancel, error);
    g_autofree char *text = ask_about(handset, package, "dumpsys package", cancel, error);
    if (text == NULL)
        return false;
    g_auto(SpoorPackageDump) dump = spoor_dumpsys_package(text, package);
    app->build = g_strchug(g_strdup_printf("%s (%s)", dump.version_name, dump.version_code));

    g_auto(SpoorManifest) manifest = read_manifest(handset, app, apks, &dump, cancel);
    app->launcher = launcher != NULL ? spoor_activity_expand(package, launcher)
                                     : find_launcher(handset, package, &dump, &manifest, cancel);
    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return false;
    if (app->launcher == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s has no launcher activity; name one with --launcher",
                          package);
    app->starts_inside =
        launcher != NULL && !g_ptr_array_find_with_equal_func(dump.mains, app->launcher, g_str_equal, NULL);
    app->links = to_strv(manifest.links);
    if (manifest.activities->len == 0)
        return true;
    /* An alias comes to the front under its own name. */
    if (!g_ptr_array_find_with_equal_func(manifest.activities, app->launcher, g_str_equal, NULL))
        g_ptr_array_add(manifest.activities, g_strdup(app->launcher));
    app->activities = to_strv(manifest.activities);
    return true;
}
