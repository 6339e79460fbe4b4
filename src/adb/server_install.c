#include "adb/server_install.h"

#include <string.h>

#include "adb/install.h"
#include "adb/server.h"
#include "base/file.h"
#include "base/process.h"
#include "instrument/private_server.h"
#include "instrument/tools.h"

#define NPM_PACKAGE "appium-uiautomator2-server"
#define DRIVER_FOLDER "node_modules/appium-uiautomator2-driver/"

enum {
    APK_COUNT = 2,
    MAX_APK_BYTES = 64 << 20,
    FETCH_MS = 300000,
};

static const struct {
    const char *name, *sha256;
} apks[APK_COUNT] = {
    {NPM_PACKAGE "-v" SPOOR_SERVER_VERSION ".apk",
     "8ff760a2a86b487f53090fbdcd5b0360e67d02bb811887d527a9557b0d59c80d"},
    {NPM_PACKAGE "-debug-androidTest.apk",
     "e6f729287d72351388fd66597c35b69988b9091a7011954bf92a55d416cb1e1c"},
};

/* The folder that holds the APKs, where `root` is that folder, the npm package or an Appium home. */
static char *find_apks(const char *root)
{
    static const char *const places[] = {".", "apks", "package/apks", "node_modules/" NPM_PACKAGE "/apks",
                                         DRIVER_FOLDER "node_modules/" NPM_PACKAGE "/apks"};
    for (guint i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *file = g_build_filename(root, places[i], apks[0].name, NULL);
        if (g_file_test(file, G_FILE_TEST_IS_REGULAR))
            return g_path_get_dirname(file);
    }
    return NULL;
}

/* An array of GBytes. */
static GPtrArray *read_apks(const char *root, GError **error)
{
    g_autofree char *folder = find_apks(root);
    if (folder == NULL)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "%s holds no %s; name the folder of the npm package " NPM_PACKAGE
                               "@" SPOOR_SERVER_VERSION ", or none to have it fetched",
                               root, apks[0].name);
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (int i = 0; i < APK_COUNT; i++) {
        g_autofree char *file = g_build_filename(folder, apks[i].name, NULL);
        GBytes *content = spoor_read_bytes(file, MAX_APK_BYTES, error);
        if (content == NULL)
            return NULL;
        g_ptr_array_add(contents, content);
        g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, content);
        if (strcmp(sum, apks[i].sha256) != 0)
            return spoor_fail_null(
                error, SPOOR_ERROR_INPUT,
                "%s is not the released file (its SHA-256 is %s), so nothing was installed; fetch it again",
                file, sum);
    }
    return g_steal_pointer(&contents);
}

static bool run_step(const char *const *argv, GCancellable *cancel, GError **error)
{
    g_auto(SpoorProcessResult) result = {0};
    g_autoptr(GError) cause = NULL;
    if (spoor_process_run(argv, FETCH_MS, &result, cancel, &cause) && result.succeeded)
        return true;
    const char *reason = cause != NULL ? cause->message : result.err;
    return !g_cancellable_set_error_if_cancelled(cancel, error) &&
           spoor_fail(error, SPOOR_ERROR_DEVICE,
                      "%s could not fetch the server (%.*s); get the npm package " NPM_PACKAGE
                      "@" SPOOR_SERVER_VERSION " by other means, unpack it, and name its folder",
                      argv[0], (int)strcspn(reason, "\n"), reason);
}

/* Through the tester's own npm, which knows their registry, proxy and certificates. */
static GPtrArray *fetch_apks(GCancellable *cancel, GError **error)
{
    g_autoptr(SpoorTempFolder) folder = spoor_temp_folder_new(error);
    if (folder == NULL)
        return NULL;
    g_message("fetching " NPM_PACKAGE "@" SPOOR_SERVER_VERSION " with npm");
    g_autofree char *archive = g_build_filename(folder, NPM_PACKAGE "-" SPOOR_SERVER_VERSION ".tgz", NULL);
    g_autofree char *first = g_strconcat("package/apks/", apks[0].name, NULL);
    g_autofree char *second = g_strconcat("package/apks/", apks[1].name, NULL);
    static const char release[] = NPM_PACKAGE "@" SPOOR_SERVER_VERSION;
    const char *pack[] = {"npm", "pack", "--ignore-scripts", "--pack-destination", folder, release, NULL};
    const char *unpack[] = {"tar", "-xzf", archive, "-C", folder, "--strip-components=2",
                            first, second, NULL};
    return run_step(pack, cancel, error) && run_step(unpack, cancel, error) ? read_apks(folder, error) : NULL;
}

static GPtrArray *obtain_apks(const char *folder, GCancellable *cancel, GError **error)
{
    if (folder != NULL)
        return read_apks(folder, error);
    g_autofree char *usual = g_build_filename(g_get_home_dir(), ".appium", NULL);
    GPtrArray *contents = read_apks(g_getenv("APPIUM_HOME") != NULL ? g_getenv("APPIUM_HOME") : usual, NULL);
    return contents != NULL ? contents : fetch_apks(cancel, error);
}

static bool write_copies(const GPtrArray *contents, char *const *filenames, GCancellable *cancel,
                         GError **error)
{
    for (guint i = 0; i < APK_COUNT; i++)
        if (!spoor_write_file(filenames[i], g_bytes_get_data(contents->pdata[i], NULL),
                              (gssize)g_bytes_get_size(contents->pdata[i]), error))
            return false;
    g_autoptr(GError) lack = NULL;
    if (spoor_rewriting_tools_check(&lack))
        return spoor_make_server_private(filenames[0], filenames[1], cancel, error);
    g_warning("the server is installed as it is, which spoor avoids on a phone with a network, because %s",
              lack->message);
    return true;
}

bool spoor_install_server(const SpoorHandset *handset, const char *folder, GCancellable *cancel,
                          GError **error)
{
    if (handset->api < SPOOR_SERVER_OLDEST_API)
        return spoor_fail(
            error, SPOOR_ERROR_DEVICE,
            "this release of the server needs Android 8, so nothing was changed; use the stock driver");
    g_autoptr(GPtrArray) contents = obtain_apks(folder, cancel, error);
    g_autoptr(SpoorTempFolder) copies = contents != NULL ? spoor_temp_folder_new(error) : NULL;
    if (copies == NULL)
        return false;
    g_autofree char *server = g_build_filename(copies, apks[0].name, NULL);
    g_autofree char *runner = g_build_filename(copies, apks[1].name, NULL);
    /* A newer release, or one signed by another key, cannot be installed over. */
    return write_copies(contents, (char *[]){server, runner}, cancel, error) &&
           spoor_shell_do(handset->client,
                          "pm uninstall " SPOOR_SERVER_TEST_PACKAGE "; pm uninstall " SPOOR_SERVER_PACKAGE,
                          cancel, error) &&
           spoor_install(handset, (const char *[]){server, NULL}, cancel, error) &&
           spoor_install(handset, (const char *[]){runner, NULL}, cancel, error);
}
