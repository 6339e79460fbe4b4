#include "adb/emulator.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

#include "adb/transport/console.h"
#include "base/text.h"

enum {
    FINGER_MS = 300,
};

struct SpoorEmulator {
    SpoorConsole *console; /* open only while an input is performed */
    char *poster;          /* the host's file that the camera shows; nullable */
};

static bool send_line(SpoorConsole *console, GCancellable *cancel, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

static bool send_line(SpoorConsole *console, GCancellable *cancel, GError **error, const char *format, ...)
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
    const char *argument = spoor_input_argument(input, position);
    return argument != NULL ? spoor_leading_number(argument) : fallback;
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
        if (!send_line(console, cancel, error, "sensor set acceleration %d:9.81:0",
                       step % 2 == 0 ? size : -size) ||
            !spoor_pause(number_or(input, 1, SPOOR_SHAKE_STEP_MS), cancel, error) ||
            (step == 0 && !check_taken(console, size, cancel, error)))
            return false;
    }
    return true;
}

static bool shake(SpoorEmulator *emulator, const SpoorAct *act, GError **error)
{
    static const char *const no_turning[] = {"system accelerometer_rotation 0", NULL};
    SpoorJournal *journal = act->handset->journal;
    g_autofree char *resting = read_acceleration(emulator->console, act->cancel, error);
    if (resting == NULL)
        return false;
    g_autofree char *rest = g_strconcat("sensor set acceleration ", resting, NULL);
    spoor_journal_put_settings(journal, no_turning, act->cancel, NULL);
    spoor_journal_set(journal, SPOOR_UNDO_CONSOLE, "acceleration", rest);
    bool shaken = swing(emulator->console, act->input, act->cancel, error);
    if (send_line(emulator->console, NULL, NULL, "%s", rest))
        spoor_journal_set(journal, SPOOR_UNDO_CONSOLE, "acceleration", NULL);
    return shaken;
}

static void remove_poster(SpoorEmulator *emulator)
{
    if (emulator->poster != NULL)
        g_unlink(emulator->poster);
    g_clear_pointer(&emulator->poster, g_free);
}

/* Each picture has a new name, so that none is taken from a cache. */
static bool write_poster(SpoorEmulator *emulator, GBytes *picture, GError **error)
{
    remove_poster(emulator);
    g_autoptr(GError) cause = NULL;
    int file = g_file_open_tmp("spoor-XXXXXX.png", &emulator->poster, &cause);
    if (file >= 0 && g_close(file, &cause))
        g_file_set_contents_full(emulator->poster, g_bytes_get_data(picture, NULL),
                                 (gssize)g_bytes_get_size(picture), G_FILE_SET_CONTENTS_NONE, 0600, &cause);
    return cause == NULL ||
           spoor_fail(error, SPOOR_ERROR_UNSUPPORTED,
                      "cannot write the picture (%s); set TMPDIR to a folder with room", cause->message);
}

/* Both posters get it, since which one the camera faces depends on how the tester set the scene up. */
static bool show_poster(SpoorEmulator *emulator, const SpoorAct *act, GError **error)
{
    static const char *const places[] = {"wall", "table"};
    g_autoptr(GBytes) picture = spoor_act_picture(act, error);
    if (picture == NULL || !write_poster(emulator, picture, error))
        return false;
    for (guint i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *bare = g_strconcat("virtualscene-image ", places[i], NULL);
        spoor_journal_set(act->handset->journal, SPOOR_UNDO_CONSOLE, places[i], bare);
        if (!send_line(emulator->console, act->cancel, error, "%s %s", bare, emulator->poster)) {
            g_prefix_error(error,
                           "start the emulator with '-camera-back virtualscene', or use 'qr --gallery': ");
            return false;
        }
    }
    return true;
}

static bool shape_network(SpoorEmulator *emulator, const SpoorAct *act, GError **error)
{
    static const char full_speed[] = "network speed full", no_delay[] = "network delay none";
    bool slow = strcmp(act->input->arguments[0], "slow") == 0;
    spoor_journal_set(act->handset->journal, SPOOR_UNDO_CONSOLE, "speed", full_speed);
    spoor_journal_set(act->handset->journal, SPOOR_UNDO_CONSOLE, "delay", no_delay);
    return send_line(emulator->console, act->cancel, error, "%s", slow ? "network speed edge" : full_speed) &&
           send_line(emulator->console, act->cancel, error, "%s", slow ? "network delay gprs" : no_delay);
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

static bool call(SpoorEmulator *emulator, const SpoorAct *act, GError **error)
{
    g_autofree char *number = bare_number(act->input->arguments[0]);
    const char *action = act->input->arguments[1];
    bool ring = action == NULL || strcmp(action, "ring") == 0;
    /* The console's own "busy" is only for calls that the phone makes. */
    if (g_strcmp0(action, "busy") == 0)
        action = "cancel";
    return send_line(emulator->console, act->cancel, error, "gsm %s %s", ring ? "call" : action, number);
}

static bool send_sms(SpoorEmulator *emulator, const SpoorAct *act, GError **error)
{
    g_autofree char *number = bare_number(act->input->arguments[0]);
    g_autofree char *text = spoor_console_escape(act->input->arguments[1]);
    return send_line(emulator->console, act->cancel, error, "sms send %s %s", number, text);
}

static bool set_location(SpoorEmulator *emulator, const SpoorAct *act, GError **error)
{
    const char *latitude = act->input->arguments[0], *longitude = act->input->arguments[1];
    return send_line(emulator->console, act->cancel, error, "geo fix %s %s", longitude, latitude);
}

/* Once the finger is down it is always lifted, so the rest cannot be cancelled. */
static bool touch_sensor(SpoorEmulator *emulator, const SpoorAct *act, GError **error)
{
    if (!send_line(emulator->console, act->cancel, error, "finger touch %d", number_or(act->input, 0, 1)))
        return false;
    spoor_pause(FINGER_MS, NULL, NULL);
    return send_line(emulator->console, NULL, error, "finger remove");
}

static bool (*const handlers[SPOOR_VERB_COUNT])(SpoorEmulator *, const SpoorAct *, GError **) = {
    [SPOOR_VERB_QR] = show_poster,
    [SPOOR_VERB_SHAKE] = shake,
    [SPOOR_VERB_SMS] = send_sms,
    [SPOOR_VERB_CALL] = call,
    [SPOOR_VERB_FINGERPRINT] = touch_sensor,
    [SPOOR_VERB_LOCATION] = set_location,
    [SPOOR_VERB_NETWORK] = shape_network,
};

bool spoor_emulator_can_do(const SpoorHandset *handset, SpoorVerb verb)
{
    return handlers[verb] != NULL && spoor_console_port(handset->client) != 0;
}

SpoorEmulator *spoor_emulator_new(void)
{
    return g_new0(SpoorEmulator, 1);
}

bool spoor_emulator_perform(SpoorEmulator *emulator, const SpoorAct *act, GError **error)
{
    emulator->console = spoor_console_open(act->handset->client, act->cancel, error);
    bool done = emulator->console != NULL && handlers[act->input->verb](emulator, act, error);
    g_clear_pointer(&emulator->console, spoor_console_close);
    return done;
}

void spoor_emulator_free(SpoorEmulator *emulator)
{
    remove_poster(emulator);
    g_free(emulator);
}
