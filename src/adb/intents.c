/* Hands the app a link, an intent, a text, a picture or a file. */
#include "adb/act.h"

#include <string.h>

#include "adb/transport/sync.h"
#include "base/file.h"
#include "base/limits.h"

#define IMAGES "content://media/external/images/media"
#define OWN_NAME "spoor-files"
#define OWN_FOLDER "/sdcard/Download/" OWN_NAME

enum {
    INDEX_TRIES = 10,
    INDEX_RETRY_MS = 300,
};

/* Ends an `am` command with the app's package, and runs it. Android 5.0 has no -p. */
static bool send_to_app(const SpoorAct *act, GString *script, GError **error)
{
    spoor_shell_append(g_string_append(script, act->handset->for_user), "", act->package, NULL);
    return spoor_act_run(act, script->str, error);
}

bool spoor_act_open_link(const SpoorAct *act, GError **error)
{
    g_autoptr(GString) script = g_string_new("am start -W -a android.intent.action.VIEW");
    spoor_shell_append(script, " -c android.intent.category.BROWSABLE -d", act->input->arguments[0], NULL);
    return send_to_app(act, script, error);
}

/* `argument` is KEY=VALUE. */
static void append_intent_argument(GString *script, const char *argument, const char *package)
{
    g_autofree char *key = g_strndup(argument, strcspn(argument, "="));
    const char *equals = strchr(argument, '=');
    const char *value = equals != NULL ? equals + 1 : "";
    if (strcmp(key, "data") == 0) {
        spoor_shell_append(script, " -d", value, NULL);
    } else if (strcmp(key, "type") == 0) {
        spoor_shell_append(script, " -t", value, NULL);
    } else if (strcmp(key, "component") == 0) {
        g_autofree char *in_app = g_strconcat(package, "/", value, NULL);
        spoor_shell_append(script, " -n", strchr(value, '/') != NULL ? value : in_app, NULL);
    } else {
        spoor_shell_append(script, " --es", key, value, NULL);
    }
}

bool spoor_act_send_intent(const SpoorAct *act, GError **error)
{
    const char *const *arguments = act->input->arguments;
    bool broadcast = act->input->switches & SPOOR_SWITCH_BROADCAST;
    g_autofree char *action =
        g_strconcat(strchr(arguments[0], '.') != NULL ? "" : "android.intent.action.", arguments[0], NULL);
    g_autoptr(GString) script = g_string_new(broadcast ? "am broadcast" : "am start -W");
    spoor_shell_append(script, " -a", action, NULL);
    while (*++arguments != NULL)
        append_intent_argument(script, *arguments, act->package);
    return send_to_app(act, script, error);
}

/* Puts a file on the device, and into Android's index of files, until the device is closed. */
static bool push(const SpoorAct *act, GBytes *content, const char *path, GError **error)
{
    const SpoorHandset *handset = act->handset;
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_autoptr(GString) scan = g_string_new("");
    spoor_shell_append(scan, "am broadcast -a android.intent.action.MEDIA_SCANNER_SCAN_FILE -d", uri, NULL);
    if (handset->api >= 29)
        g_string_append(scan,
                        "; content call --uri content://media --method scan_volume --arg external_primary");
    g_autoptr(GString) undo = g_string_new("");
    spoor_shell_append(undo, "rm -f", path, NULL);
    g_string_append_printf(undo, "; rmdir " OWN_FOLDER " 2>/dev/null; %s", scan->str);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, path, -1);
    spoor_journal_set(handset->journal, SPOOR_UNDO_SHELL, name, undo->str);
    return spoor_adb_push(handset->client, content, path, act->cancel, error) &&
           spoor_shell_do(handset->client, scan->str, act->cancel, error);
}

/* Returns the file's name in the gallery. */
static char *push_picture(const SpoorAct *act, GError **error)
{
    g_autoptr(GBytes) picture = spoor_act_picture(act, error);
    if (picture == NULL)
        return NULL;
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, picture);
    g_autofree char *name = g_strdup_printf("spoor-%.8s.png", sum);
    g_autofree char *path = g_strconcat("/sdcard/Pictures/", name, NULL);
    return push(act, picture, path, error) ? g_steal_pointer(&name) : NULL;
}

/* A picker shows only names, so one of the tester's own files with this name could be picked in its place. */
static bool check_name_is_free(const SpoorAct *act, const char *name, GError **error)
{
    g_autofree char *ending = g_strconcat("/", name, NULL);
    g_autoptr(GString) script = g_string_new("");
    spoor_shell_append(script,
                       "content query --uri content://media/external/file --projection _data 2>/dev/null | "
                       "grep -v /" OWN_NAME "/ | grep -F -e",
                       ending, NULL);
    g_autofree char *rows = spoor_shell_text(act->handset->client, script->str, act->cancel, error);
    if (rows == NULL)
        return false;
    g_auto(GStrv) lines = g_strsplit(rows, "\n", -1);
    for (char **line = lines; *line != NULL; line++)
        if (g_str_has_suffix(*line, ending))
            return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED,
                              "the phone already has a file named %s, which could be picked by mistake; give "
                              "yours another name",
                              name);
    return true;
}

bool spoor_act_put_file(const SpoorAct *act, GError **error)
{
    g_autoptr(GBytes) content = spoor_read_bytes(act->input->arguments[0], SPOOR_MAX_PUSHED_BYTES, error);
    g_autofree char *name = g_path_get_basename(act->input->arguments[0]);
    g_autofree char *path = g_strconcat(OWN_FOLDER "/", name, NULL);
    return content != NULL && check_name_is_free(act, name, error) && push(act, content, path, error);
}

bool spoor_act_add_to_gallery(const SpoorAct *act, GError **error)
{
    g_autofree char *name = push_picture(act, error);
    return name != NULL;
}

static char *find_in_gallery(const SpoorAct *act, const char *name, GError **error)
{
    g_autofree char *script =
        g_strdup_printf("content query --uri " IMAGES " --projection _id:_display_name | grep %s", name);
    for (int try = 0; try < INDEX_TRIES; try++) {
        g_autofree char *row = spoor_shell_text(act->handset->client, script, act->cancel, error);
        const char *id = row != NULL ? strstr(row, "_id=") : NULL;
        if (id != NULL)
            return g_strdup_printf(IMAGES "/%" G_GINT64_FORMAT,
                                   g_ascii_strtoll(id + strlen("_id="), NULL, 10));
        if (row == NULL || !spoor_pause(INDEX_RETRY_MS, act->cancel, error))
            return NULL;
    }
    return spoor_fail_null(error, SPOOR_ERROR_UNSUPPORTED,
                           "the device's gallery did not take the picture, so it was not shared");
}

bool spoor_act_share(const SpoorAct *act, GError **error)
{
    g_autoptr(GString) script = g_string_new("am start -W -a android.intent.action.SEND");
    if ((act->input->switches & SPOOR_SWITCH_IMAGE) == 0) {
        spoor_shell_append(script, " -t text/plain --es android.intent.extra.TEXT", act->input->arguments[0],
                           NULL);
        return send_to_app(act, script, error);
    }
    g_autofree char *name = push_picture(act, error);
    g_autofree char *uri = name != NULL ? find_in_gallery(act, name, error) : NULL;
    if (uri == NULL)
        return false;
    /* The grant covers the data, and never an extra. */
    spoor_shell_append(script, " -t image/png --grant-read-uri-permission -d", uri, NULL);
    spoor_shell_append(script, " --eu android.intent.extra.STREAM", uri, NULL);
    return send_to_app(act, script, error);
}
