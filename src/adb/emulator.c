/* The interventions that go through an emulator's console. */
#include "adb/phone.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

#include "adb/console.h"
#include "base/text.h"

enum {
    FINGER_MS = 300,
};

static bool tell(SpoorConsole *console, GCancellable *cancel, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

static bool tell(SpoorConsole *console, GCancellable *cancel, GError **error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *command = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *answer = spoor_console_ask(console, command, cancel, error);
    return answer != NULL;
}

static int number_or(const SpoorInput *input, guint position, int fallback)
{
    bool given = input->arguments != NULL && position < g_strv_length((char **)input->arguments);
    return given ? spoor_leading_number(input->arguments[position]) : fallback;
}

/* "X:Y:Z". Caller frees. */
static char *read_acceleration(SpoorConsole *console, GCancellable *cancel, GError **error)
{
    g_autofree char *answer = spoor_console_ask(console, "sensor get acceleration", cancel, error);
    const char *value = answer != NULL ? strstr(answer, "= ") : NULL;
    if (answer != NULL && value == NULL)
        spoor_fail(error, SPOOR_ERROR_UNSUPPORTED,
                   "the emulator has no accelerometer; turn it on in its AVD");
    return value != NULL ? g_strndup(value + 2, strcspn(value + 2, "\n")) : NULL;
}

/* Some emulators answer OK to a value that they discard. */
static bool check_taken(SpoorConsole *console, int size, GCancellable *cancel, GError **error)
{
    g_autofree char *now = read_acceleration(console, cancel, error);
    return now != NULL && (fabs(g_ascii_strtod(now, NULL) - size) <= size / 2.0 + 1 ||
                           spoor_fail(error, SPOOR_ERROR_UNSUPPORTED,
                                      "this emulator ignores 'sensor set'; update it, or shake it by hand"));
}

/* Each value is held for a while, because an app only samples the sensor. */
static bool swing(SpoorConsole *console, const SpoorInput *input, GCancellable *cancel, GError **error)
{
    int size = number_or(input, 0, SPOOR_SHAKE_SIZE), steps = number_or(input, 2, SPOOR_SHAKE_COUNT);
    for (int step = 0; step < steps; step++) {
        if (!tell(console, cancel, error, "sensor set acceleration %d:9.81:0",
                  step % 2 == 0 ? size : -size) ||
            !spoor_pause(number_or(input, 1, SPOOR_SHAKE_STEP_MS), cancel, error) ||
            (step == 0 && !check_taken(console, size, cancel, error)))
            return false;
    }
    return true;
}

static bool shake(SpoorPhone *phone, SpoorConsole *console, const SpoorInput *input, GCancellable *cancel,
                  GError **error)
{
    static const char *const no_turning[] = {"system accelerometer_rotation 0", NULL};
    g_autofree char *resting = read_acceleration(console, cancel, error);
    if (resting == NULL)
        return false;
    g_autofree char *rest = g_strconcat("sensor set acceleration ", resting, NULL);
    spoor_journal_put_settings(phone->journal, no_turning, cancel, NULL);
    spoor_journal_set(phone->journal, SPOOR_UNDO_CONSOLE, "acceleration", rest);
    bool shaken = swing(console, input, cancel, error);
    if (tell(console, NULL, NULL, "%s", rest))
        spoor_journal_set(phone->journal, SPOOR_UNDO_CONSOLE, "acceleration", NULL);
    return shaken;
}

/* Both posters get it, since which one the camera faces depends on how the tester set the scene up. Each
 * picture has a new name, so that none is taken from a cache. */
static bool show_poster(SpoorPhone *phone, SpoorConsole *console, const SpoorInput *input,
                        GCancellable *cancel, GError **error)
{
    static const char *const places[] = {"wall", "table"};
    g_autoptr(GBytes) picture = spoor_input_picture(input, error);
    if (picture == NULL)
        return false;
    if (phone->poster != NULL)
        g_unlink(phone->poster);
    g_clear_pointer(&phone->poster, g_free);
    g_autoptr(GError) cause = NULL;
    int file = g_file_open_tmp("spoor-XXXXXX.png", &phone->poster, &cause);
    if (file < 0 || !g_close(file, &cause) ||
        !g_file_set_contents_full(phone->poster, g_bytes_get_data(picture, NULL),
                                  (gssize)g_bytes_get_size(picture), G_FILE_SET_CONTENTS_NONE, 0600, &cause))
        return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED,
                          "cannot write the picture (%s); set TMPDIR to a folder with room", cause->message);
    for (guint i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *bare = g_strconcat("virtualscene-image ", places[i], NULL);
        spoor_journal_set(phone->journal, SPOOR_UNDO_CONSOLE, places[i], bare);
        if (!tell(console, cancel, error, "%s %s", bare, phone->poster)) {
            g_prefix_error(error,
                           "start the emulator with '-camera-back virtualscene', or use 'qr --gallery': ");
            return false;
        }
    }
    return true;
}

static bool shape_network(SpoorPhone *phone, SpoorConsole *console, bool slow, GCancellable *cancel,
                          GError **error)
{
    static const char full_speed[] = "network speed full", no_delay[] = "network delay none";
    spoor_journal_set(phone->journal, SPOOR_UNDO_CONSOLE, "speed", full_speed);
    spoor_journal_set(phone->journal, SPOOR_UNDO_CONSOLE, "delay", no_delay);
    return tell(console, cancel, error, "%s", slow ? "network speed edge" : full_speed) &&
           tell(console, cancel, error, "%s", slow ? "network delay gprs" : no_delay);
}

/* The console takes a number without the spaces, dashes and brackets that people write in it. */
static char *bare_number(const char *number)
{
    GString *digits = g_string_new("");
    for (; *number != '\0'; number++) {
        if (g_ascii_isalnum(*number) || strchr("+#*", *number) != NULL)
            g_string_append_c(digits, *number);
    }
    return g_string_free(digits, false);
}

static bool telephone(SpoorConsole *console, const SpoorInput *input, GCancellable *cancel, GError **error)
{
    g_autofree char *number = bare_number(input->arguments[0]);
    const char *second = input->arguments[1];
    if (input->verb == SPOOR_VERB_CALL)
        return tell(console, cancel, error, "gsm %s %s",
                    second == NULL || strcmp(second, "ring") == 0 ? "call" : second, number);
    g_autofree char *text = spoor_console_escape(second);
    return tell(console, cancel, error, "sms send %s %s", number, text);
}

bool spoor_emulator_intervene(SpoorPhone *phone, const SpoorInput *input, GCancellable *cancel,
                              GError **error)
{
    g_autoptr(SpoorConsole) console = spoor_console_open(phone->client, cancel, error);
    if (console == NULL)
        return false;
    switch (input->verb) {
    case SPOOR_VERB_QR:
        return show_poster(phone, console, input, cancel, error);
    case SPOOR_VERB_SHAKE:
        return shake(phone, console, input, cancel, error);
    case SPOOR_VERB_NETWORK:
        return shape_network(phone, console, strcmp(input->arguments[0], "slow") == 0, cancel, error);
    case SPOOR_VERB_LOCATION:
        return tell(console, cancel, error, "geo fix %s %s", input->arguments[1], input->arguments[0]);
    case SPOOR_VERB_FINGERPRINT:
        return tell(console, cancel, error, "finger touch %d", number_or(input, 0, 1)) &&
               spoor_pause(FINGER_MS, NULL, error) && tell(console, NULL, error, "finger remove");
    default:
        return telephone(console, input, cancel, error);
    }
}
