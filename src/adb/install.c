#include "adb/install.h"

#include "adb/transport/sync.h"

#define STAGED "/data/local/tmp/spoor-"

enum {
    INSTALL_MS = 180000 /* some phones ask on their screen first */
};

static bool run_pm(const SpoorHandset *handset, const char *script, const char *act, GCancellable *cancel,
                   GError **error)
{
    g_autoptr(GString) output = g_string_new("");
    if (!spoor_shell_run(handset->client, script, INSTALL_MS, output, NULL, cancel, error))
        return false;
    g_autofree char *text = spoor_shell_clean(output->str, output->len);
    if (g_regex_match_simple("^Success$", text, G_REGEX_MULTILINE, 0))
        return true;
    g_autofree char *complaint = spoor_shell_complaint(text);
    const char *reason = complaint != NULL ? complaint : text;
    if (g_regex_match_simple("UPDATE_INCOMPATIBLE|INCONSISTENT_CERTIFICATES|VERSION_DOWNGRADE", text, 0, 0))
        return spoor_fail(error, SPOOR_ERROR_NEEDS_PERSON,
                          "the installed build is newer or has another signature (%s); remove it with 'adb "
                          "uninstall', which loses its data",
                          reason);
    return spoor_fail(
        error, SPOOR_ERROR_DEVICE,
        "the device refused to %s (%s); turn on \"Install via USB\" in its developer options, and "
        "accept what its screen asks",
        act, reason);
}

bool spoor_install(const SpoorHandset *handset, const char *const *filenames, GCancellable *cancel,
                   GError **error)
{
    bool has_splits = filenames[1] != NULL;
    g_autoptr(GString) script = g_string_new(NULL);
    if (has_splits)
        g_string_printf(script, "id=$(pm install-create -r -t%s); id=${id#*\\[}; id=${id%%\\]*}; ",
                        handset->for_user);
    for (guint i = 0; filenames[i] != NULL; i++) {
        g_autoptr(GMappedFile) file = g_mapped_file_new(filenames[i], FALSE, error);
        g_autoptr(GBytes) content = file != NULL ? g_mapped_file_get_bytes(file) : NULL;
        g_autofree char *staged = g_strdup_printf(STAGED "%u.apk", i);
        if (content == NULL || !spoor_adb_push(handset->client, content, staged, cancel, error)) {
            spoor_shell_do(handset->client, "rm -f " STAGED "*.apk", NULL, NULL);
            return false;
        }
        if (has_splits)
            g_string_append_printf(script, "pm install-write -S %" G_GSIZE_FORMAT " \"$id\" %u.apk %s; ",
                                   g_bytes_get_size(content), i, staged);
        else
            g_string_append_printf(script, "pm install -r -t%s %s; ", handset->for_user, staged);
    }
    g_string_append_printf(script, "%srm -f " STAGED "*.apk",
                           has_splits ? "pm install-commit \"$id\"; " : "");
    return run_pm(handset, script->str, "install the app", cancel, error);
}

bool spoor_uninstall(const SpoorHandset *handset, const char *package, GCancellable *cancel, GError **error)
{
    g_autoptr(GString) script = g_string_new("");
    /* Without --user it would remove every user's copy, with its data. */
    g_string_printf(script, "pm uninstall --user %d", handset->user);
    spoor_shell_append(script, "", package, NULL);
    return run_pm(handset, script->str, "remove the app", cancel, error);
}
