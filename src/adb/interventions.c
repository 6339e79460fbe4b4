/* How each intervention is done on this device, and those that the shell can do. */
#include "adb/phone.h"

#include <string.h>

#include "adb/console.h"
#include "adb/sync.h"
#include "base/text.h"
#include "device/qr.h"

#define IMAGES "content://media/external/images/media"

enum {
    MAX_PICTURE_BYTES = 32 << 20,
    INDEX_TRIES = 10,
    INDEX_RETRY_MS = 300,
};

static const char by_console[] = "through the emulator console";

static bool first_is(const SpoorInput *input, const char *choices)
{
    return input->arguments != NULL && input->arguments[0] != NULL &&
           spoor_choice_index(choices, input->arguments[0]) >= 0;
}

static SpoorPlan device_way(const char *how)
{
    return (SpoorPlan){SPOOR_MEANS_DEVICE, how};
}

static SpoorPlan no_way(const char *why)
{
    return (SpoorPlan){SPOOR_MEANS_NONE, why};
}

static SpoorPlan plan_network(const SpoorPhone *phone, const SpoorInput *input, bool console)
{
    if (first_is(input, "slow|fast"))
        return console ? device_way(by_console)
                       : no_way("only an emulator on this machine can shape its network");
    if (first_is(input, "off|wifi-off") && phone->device.info.physical &&
        spoor_adb_client_is_wireless(phone->client))
        return no_way(
            "adb reaches this phone over the network, so that would cut the link; attach it by USB");
    return device_way("through the shell; restored at the end");
}

/* The interventions that an emulator does through its console. */
static SpoorPlan plan_without_console(const SpoorPhone *phone, const SpoorInput *input)
{
    const char *ask = "put your finger on the sensor";
    switch (input->verb) {
    case SPOOR_VERB_QR:
        ask = "point the camera at the code";
        break;
    case SPOOR_VERB_SHAKE:
        ask = "shake the phone";
        break;
    case SPOOR_VERB_SMS:
        ask = "send the SMS from another phone";
        break;
    case SPOOR_VERB_CALL:
        if (input->arguments != NULL && input->arguments[0] != NULL && input->arguments[1] != NULL &&
            strcmp(input->arguments[1], "ring") != 0)
            return device_way("with the phone's call keys");
        ask = "call from another phone";
        break;
    case SPOOR_VERB_LOCATION:
        if (phone->device.info.api >= 31)
            return device_way("through a mock location provider, which apps can detect");
        ask = "set the place with a mock location app, since the shell can only from Android 12";
        break;
    default:
        break;
    }
    return (SpoorPlan){SPOOR_MEANS_PERSON, ask};
}

SpoorPlan spoor_phone_plan_intervention(const SpoorPhone *phone, const SpoorInput *input)
{
    bool console = spoor_console_port(phone->client) != 0;
    switch (input->verb) {
    case SPOOR_VERB_QR:
        if (input->switches & SPOOR_SWITCH_GALLERY)
            return device_way("as a picture in the gallery, for the app's own picker");
        return console ? device_way("as a poster in the virtual scene; the camera must face it")
                       : plan_without_console(phone, input);
    case SPOOR_VERB_SHAKE:
    case SPOOR_VERB_SMS:
    case SPOOR_VERB_CALL:
    case SPOOR_VERB_FINGERPRINT:
    case SPOOR_VERB_LOCATION:
        return console ? device_way(by_console) : plan_without_console(phone, input);
    case SPOOR_VERB_NETWORK:
        return plan_network(phone, input, console);
    case SPOOR_VERB_MESSAGE:
        return no_way("a message must come through the app's own backend; configure one with 'sender'");
    case SPOOR_VERB_NOTIFY:
        return phone->device.info.api >= 29
                   ? device_way("posted by the shell, so the app's push handling does not run")
                   : no_way("the shell can post a notification only from Android 10");
    case SPOOR_VERB_BATTERY:
        return first_is(input, "0") ? no_way("Android shuts down at 0%; use 1")
                                    : device_way("through the shell; restored at the end");
    case SPOOR_VERB_LINK:
        return device_way("as a VIEW intent to the app");
    case SPOOR_VERB_MANUAL:
        return (SpoorPlan){SPOOR_MEANS_PERSON, "by hand"};
    default:
        return device_way("through the shell");
    }
}

GBytes *spoor_input_picture(const SpoorInput *input, GError **error)
{
    if (input->switches & SPOOR_SWITCH_IMAGE) {
        g_autoptr(GBytes) file = spoor_read_bytes(input->arguments[0], MAX_PICTURE_BYTES, error);
        /* A path from elsewhere must not be able to hand the app just any of the tester's files. */
        if (file != NULL &&
            (g_bytes_get_size(file) < 4 || memcmp(g_bytes_get_data(file, NULL), "\x89PNG", 4) != 0)) {
            spoor_fail(error, SPOOR_ERROR_INPUT, "%s is not a PNG image", input->arguments[0]);
            return NULL;
        }
        return g_steal_pointer(&file);
    }
    g_autofree SpoorQr *qr = spoor_qr_encode(input->arguments[0], error);
    return qr != NULL ? spoor_qr_to_png(qr, error) : NULL;
}

/* A complaint may quote an argument, which may be a secret. */
static bool run_checked(SpoorPhone *phone, const SpoorInput *input, const char *script, GCancellable *cancel,
                        GError **error)
{
    g_autofree char *output = spoor_phone_send_intent(phone, script, cancel, error);
    g_autofree char *complaint = output != NULL ? spoor_shell_complaint(output) : NULL;
    if (complaint == NULL)
        return output != NULL;
    complaint[strcspn(complaint, "{\"'")] = '\0';
    return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "the device refused '%s': %s",
                      spoor_verb_spec(input->verb)->name, g_strchomp(complaint));
}

static char *index_script(const SpoorPhone *phone, const char *path)
{
    return g_strdup_printf(
        "am broadcast -a android.intent.action.MEDIA_SCANNER_SCAN_FILE -d file://%s%s", path,
        phone->device.info.api < 29
            ? ""
            : "; content call --uri content://media --method scan_volume --arg external_primary");
}

/* Puts the input's picture in the gallery until the device is closed. Returns the file's name. */
static char *add_to_gallery(SpoorPhone *phone, const SpoorInput *input, GCancellable *cancel, GError **error)
{
    g_autoptr(GBytes) picture = spoor_input_picture(input, error);
    if (picture == NULL)
        return NULL;
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, picture);
    g_autofree char *name = g_strdup_printf("spoor-%.8s.png", sum);
    g_autofree char *path = g_strconcat("/sdcard/Pictures/", name, NULL);
    g_autofree char *index = index_script(phone, path);
    g_autofree char *undo = g_strdup_printf("rm -f %s; %s", path, index);
    spoor_journal_set(phone->journal, SPOOR_UNDO_SHELL, name, undo);
    g_autofree char *output = spoor_adb_push(phone->client, picture, path, cancel, error)
                                  ? spoor_shell_text(phone->client, index, cancel, error)
                                  : NULL;
    return output != NULL ? g_steal_pointer(&name) : NULL;
}

static char *find_in_gallery(SpoorPhone *phone, const char *name, GCancellable *cancel, GError **error)
{
    g_autofree char *script =
        g_strdup_printf("content query --uri " IMAGES " --projection _id:_display_name | grep %s", name);
    for (int try = 0; try < INDEX_TRIES; try++) {
        g_autofree char *row = spoor_shell_text(phone->client, script, cancel, error);
        const char *id = row != NULL ? strstr(row, "_id=") : NULL;
        if (id != NULL)
            return g_strdup_printf(IMAGES "/%" G_GINT64_FORMAT,
                                   g_ascii_strtoll(id + strlen("_id="), NULL, 10));
        if (row == NULL || !spoor_pause(INDEX_RETRY_MS, cancel, error))
            return NULL;
    }
    spoor_fail(error, SPOOR_ERROR_UNSUPPORTED,
               "the device's gallery did not take the picture, so it was not shared");
    return NULL;
}

static bool write_share(SpoorPhone *phone, const SpoorInput *input, GString *script, GCancellable *cancel,
                        GError **error)
{
    g_string_append(script, "am start -W -a android.intent.action.SEND");
    if (input->switches & SPOOR_SWITCH_IMAGE) {
        g_autofree char *name = add_to_gallery(phone, input, cancel, error);
        g_autofree char *uri = name != NULL ? find_in_gallery(phone, name, cancel, error) : NULL;
        if (uri == NULL)
            return false;
        spoor_shell_append(
            script, " -t image/png --grant-read-uri-permission --eu android.intent.extra.STREAM", uri, NULL);
    } else {
        spoor_shell_append(script, " -t text/plain --es android.intent.extra.TEXT", input->arguments[0],
                           NULL);
    }
    spoor_shell_append(script, " -p", phone->app.package, NULL);
    return true;
}

static void write_intent(const SpoorPhone *phone, const SpoorInput *input, GString *script)
{
    bool broadcast = input->switches & SPOOR_SWITCH_BROADCAST;
    g_autofree char *action = g_strconcat(
        strchr(input->arguments[0], '.') != NULL ? "" : "android.intent.action.", input->arguments[0], NULL);
    spoor_shell_append(script, broadcast ? "am broadcast -a" : "am start -W -a", action, NULL);
    for (const char *const *argument = input->arguments + 1; *argument != NULL; argument++) {
        g_autofree char *key = g_strndup(*argument, strcspn(*argument, "="));
        const char *value = *argument + strlen(key) + ((*argument)[strlen(key)] == '=');
        if (strcmp(key, "data") == 0) {
            spoor_shell_append(script, " -d", value, NULL);
        } else if (strcmp(key, "type") == 0) {
            spoor_shell_append(script, " -t", value, NULL);
        } else if (strcmp(key, "component") == 0) {
            bool whole = strchr(value, '/') != NULL;
            g_autofree char *component =
                g_strconcat(whole ? "" : phone->app.package, whole ? "" : "/", value, NULL);
            spoor_shell_append(script, " -n", component, NULL);
        } else {
            spoor_shell_append(script, " --es", key, value, NULL);
        }
    }
    spoor_shell_append(script, " -p", phone->app.package, NULL);
}

static void write_location(SpoorPhone *phone, const SpoorInput *input, GString *script)
{
    if (!spoor_journal_has(phone->journal, SPOOR_UNDO_SHELL, "location")) {
        spoor_journal_set(phone->journal, SPOOR_UNDO_SHELL, "location",
                          "cmd location providers remove-test-provider gps; "
                          "appops set shell android:mock_location default");
    }
    g_autofree char *place = g_strjoin(",", input->arguments[0], input->arguments[1], NULL);
    spoor_shell_append(script,
                       "appops set shell android:mock_location allow; "
                       "cmd location providers add-test-provider gps >/dev/null 2>&1; "
                       "cmd location providers set-test-provider-enabled gps true; "
                       "cmd location providers set-test-provider-location gps --location",
                       place, NULL);
}

static bool write_radio(SpoorPhone *phone, const char *radio, const char *setting, bool on, GString *script,
                        GCancellable *cancel, GError **error)
{
    if (!spoor_journal_has(phone->journal, SPOOR_UNDO_SHELL, radio)) {
        g_autofree char *query = g_strconcat("settings get global ", setting, NULL);
        g_autofree char *was = spoor_shell_text(phone->client, query, cancel, error);
        if (was == NULL)
            return false;
        g_autofree char *undo =
            g_strdup_printf("svc %s %s", radio, strcmp(was, "0") == 0 ? "disable" : "enable");
        spoor_journal_set(phone->journal, SPOOR_UNDO_SHELL, radio, undo);
    }
    /* Where it lacks the right, svc is killed without a word. */
    g_string_append_printf(script, "%ssvc %s %s || echo Failed to switch %s", script->len > 0 ? "; " : "",
                           radio, on ? "enable" : "disable", radio);
    return true;
}

static bool write_network(SpoorPhone *phone, const char *choice, GString *script, GCancellable *cancel,
                          GError **error)
{
    bool on = g_str_has_suffix(choice, "on");
    return (g_str_has_prefix(choice, "data") ||
            write_radio(phone, "wifi", "wifi_on", on, script, cancel, error)) &&
           (g_str_has_prefix(choice, "wifi") ||
            write_radio(phone, "data", "mobile_data", on, script, cancel, error));
}

static void write_battery(SpoorPhone *phone, const char *level, GString *script)
{
    static const char reset[] = "dumpsys battery reset";
    spoor_journal_set(phone->journal, SPOOR_UNDO_SHELL, "battery", reset);
    if (strcmp(level, "reset") == 0)
        g_string_append(script, reset);
    else
        g_string_printf(script, "%s; dumpsys battery set level %d",
                        phone->device.info.api >= 23 ? "dumpsys battery unplug"
                                                     : "dumpsys battery set ac 0; dumpsys battery set usb 0",
                        CLAMP(spoor_leading_number(level), 1, 100));
}

static bool rotate(SpoorPhone *phone, const char *choice, GCancellable *cancel, GError **error)
{
    g_autofree char *rotation = g_strdup_printf("system user_rotation %d", spoor_rotation_turns(choice));
    const char *settings[] = {"system accelerometer_rotation 0", rotation, NULL};
    return spoor_journal_put_settings(phone->journal, settings, cancel, error);
}

static bool write_script(SpoorPhone *phone, const SpoorInput *input, GString *script, GCancellable *cancel,
                         GError **error)
{
    const char *const *arguments = input->arguments;
    switch (input->verb) {
    case SPOOR_VERB_SHARE:
        return write_share(phone, input, script, cancel, error);
    case SPOOR_VERB_NETWORK:
        return write_network(phone, arguments[0], script, cancel, error);
    case SPOOR_VERB_LINK:
        spoor_shell_append(
            script, "am start -W -a android.intent.action.VIEW -c android.intent.category.BROWSABLE -d",
            arguments[0], "-p", phone->app.package, NULL);
        return true;
    case SPOOR_VERB_INTENT:
        write_intent(phone, input, script);
        return true;
    case SPOOR_VERB_NOTIFY:
        spoor_shell_append(script, "cmd notification post -S bigtext -t", arguments[0], "spoor", arguments[1],
                           NULL);
        return true;
    case SPOOR_VERB_LOCATION:
        write_location(phone, input, script);
        return true;
    case SPOOR_VERB_BATTERY:
        write_battery(phone, arguments[0], script);
        return true;
    case SPOOR_VERB_CALL:
        g_string_append(script,
                        strcmp(arguments[1], "accept") == 0 ? "input keyevent 5" : "input keyevent 6");
        return true;
    default:
        return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "a device cannot do '%s' by itself",
                          spoor_verb_spec(input->verb)->name);
    }
}

bool spoor_phone_intervene(SpoorPhone *phone, const SpoorInput *input, GCancellable *cancel, GError **error)
{
    if (input->verb == SPOOR_VERB_QR && (input->switches & SPOOR_SWITCH_GALLERY)) {
        g_autofree char *name = add_to_gallery(phone, input, cancel, error);
        return name != NULL;
    }
    if (input->verb == SPOOR_VERB_QR || spoor_phone_plan_intervention(phone, input).how == by_console)
        return spoor_emulator_intervene(phone, input, cancel, error);
    if (input->verb == SPOOR_VERB_ROTATE)
        return rotate(phone, input->arguments[0], cancel, error);
    g_autoptr(GString) script = g_string_new("");
    return write_script(phone, input, script, cancel, error) &&
           run_checked(phone, input, script->str, cancel, error);
}
