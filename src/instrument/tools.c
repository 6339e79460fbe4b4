#include "instrument/tools.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/process.h"
#include "base/text.h"

/* The key is kept safe by its file's mode, but the format demands a password. */
#define KEY_PASSWORD "test-key"

enum {
    TOOL_MS = 30 * 60 * 1000,
    LONGEST_COMPLAINT = 400,
    MAX_KEY_BYTES = 1 << 20,
};

bool spoor_rewriting_tools_check(GError **error)
{
    static const char *const tools[] = {"baksmali", "smali", "zipalign", "apksigner", "keytool"};
    g_autoptr(GString) missing = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(tools); i++) {
        g_autofree char *path = spoor_find_sdk_tool(tools[i]);
        if (path == NULL)
            g_string_append_printf(missing, "%s%s", missing->len > 0 ? ", " : "", tools[i]);
    }
    return missing->len == 0 ||
           spoor_fail(
               error, SPOOR_ERROR_UNSUPPORTED,
               "rewriting an APK needs %s; apt install libsmali-java zipalign apksigner, or on macOS brew "
               "install smali openjdk and set ANDROID_HOME to an SDK with build-tools",
               missing->str);
}

bool spoor_rewriting_tool_run(const char *const *argv, const char *result, GCancellable *cancel,
                              GError **error)
{
    g_auto(GStrv) words = g_strdupv((char **)argv);
    char *path = spoor_find_sdk_tool(argv[0]);
    if (path != NULL)
        spoor_text_take(&words[0], path);
    g_auto(SpoorProcessResult) ran = {0};
    if (!spoor_process_run((const char *const *)words, TOOL_MS, &ran, cancel, error))
        return false;
    return (ran.succeeded && g_file_test(result, G_FILE_TEST_EXISTS)) ||
           spoor_fail(error, SPOOR_ERROR_INPUT,
                      "%s failed, so nothing was written; a newer one may help: %.*s", argv[0],
                      LONGEST_COMPLAINT, g_strstrip(*ran.err != '\0' ? ran.err : ran.out));
}

static bool make_key(const char *filename, GCancellable *cancel, GError **error)
{
    g_autoptr(SpoorTempFolder) folder = spoor_temp_folder_new(error);
    if (folder == NULL)
        return false;
    g_autofree char *made = g_build_filename(folder, "key.p12", NULL);
    const char *argv[] = {"keytool", "-genkeypair", "-keystore",         made,     "-storetype",
                          "PKCS12",  "-storepass",  KEY_PASSWORD,        "-alias", "spoor",
                          "-keyalg", "RSA",         "-keysize",          "2048",   "-validity",
                          "10000",   "-dname",      "CN=spoor test key", NULL};
    if (!spoor_rewriting_tool_run(argv, made, cancel, error))
        return false;
    g_autoptr(GBytes) key = spoor_read_bytes(made, MAX_KEY_BYTES, error);
    return key != NULL &&
           spoor_write_private(filename, g_bytes_get_data(key, NULL), (gssize)g_bytes_get_size(key), error);
}

bool spoor_sign_apk(const char *input, const char *output, GCancellable *cancel, GError **error)
{
    g_autofree char *key = g_build_filename(g_get_user_data_dir(), "spoor", "test-key.p12", NULL);
    if (!g_file_test(key, G_FILE_TEST_EXISTS) && !make_key(key, cancel, error))
        return false;
    static const char password[] = "pass:" KEY_PASSWORD;
    const char *argv[] = {"apksigner", "sign",  "--ks", key,   "--ks-pass",
                          password,    "--out", output, input, NULL};
    return spoor_rewriting_tool_run(argv, output, cancel, error);
}
