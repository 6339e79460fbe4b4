/* The SpoorDevice that adb reaches, shared by the files of this folder. The contracts are those of device.h.
 */
#pragma once

#include "adb/log_watch.h"
#include "adb/server.h"
#include "adb/shell.h"
#include "android/dumpsys.h"
#include "device/device_ops.h"

typedef struct SpoorTouchWatch SpoorTouchWatch;

typedef struct {
    SpoorDevice device;
    SpoorAdbClient *client;
    char *model, *release;
    SpoorDriver wanted_driver;
    bool pin;
    char *coverage_source;

    /* From open_app on. */
    SpoorApp app;
    bool launcher_given; /* by the tester */
    SpoorJournal *journal;
    SpoorLogWatch *log;
    SpoorServer *server; /* NULL with the stock driver */

    SpoorForeground foreground;
    gint64 foreground_due;    /* the monotonic time from which it must be read again */
    bool focus_lines_missing; /* from where this version should print them, so all places are read */
    char *front_activity; /* the app's last in front; NULL once the app is known to be in the background */
    SpoorScreen *screen;  /* the last captured; nullable */
    SpoorScreen *tree;    /* the last that the server gave; nullable */
    GString *source;      /* the reply that held it */
    bool locked;

    SpoorTouchWatch *touches;
    SpoorWire *video;
    int video_pid;
    char *poster; /* the host's file that the emulator's camera shows */
} SpoorPhone;

static inline SpoorPhone *spoor_phone(SpoorDevice *device)
{
    return (SpoorPhone *)device;
}

/* phone.c: the stages of open_app that follow spoor_phone_read_app(). */

/* Makes sure that nobody else drives the device, and undoes what a killed spoor left on it. */
bool spoor_phone_claim(SpoorPhone *phone, GCancellable *cancel, GError **error);

/* Starts the log watch and the driver, and wakes the screen. */
bool spoor_phone_start(SpoorPhone *phone, GCancellable *cancel, GError **error);

/* app.c */

char **spoor_phone_list_apps(SpoorDevice *device, GCancellable *cancel, GError **error);

/* Fills in `phone->app`, and changes nothing on the device. */
bool spoor_phone_read_app(SpoorPhone *phone, const char *package, const char *launcher, GCancellable *cancel,
                          GError **error);
bool spoor_phone_launch(SpoorPhone *phone, GCancellable *cancel, GError **error);
bool spoor_phone_stop(SpoorPhone *phone, GCancellable *cancel, GError **error);
bool spoor_phone_clear_data(SpoorDevice *device, GCancellable *cancel, GError **error);

/* As spoor_shell_text(), for a script that may end in `am start -W`. That can hang when the app dies while it
 * starts, so once it has sent its intent it counts as done. */
char *spoor_phone_send_intent(SpoorPhone *phone, const char *script, GCancellable *cancel, GError **error);

/* display.c */

SpoorScreen *spoor_phone_capture(SpoorDevice *device, GCancellable *cancel, GError **error);

/* Static: the script whose output spoor_phone_note_foreground() takes. */
const char *spoor_phone_foreground_script(const SpoorPhone *phone);
void spoor_phone_note_foreground(SpoorPhone *phone, const char *output);
bool spoor_phone_read_foreground(SpoorPhone *phone, GCancellable *cancel, GError **error);

/* Borrows from the foreground as last read. */
SpoorScreenContext spoor_phone_context(const SpoorPhone *phone, const char *unreadable);

/* Makes `screen` the last captured, if it is one that a caller may have as it is. */
bool spoor_phone_accept_screen(SpoorPhone *phone, SpoorScreen *screen);

/* Lights a dark screen and passes a lock screen that has no PIN. `acted` says whether there was need. */
bool spoor_phone_wake(SpoorPhone *phone, bool *acted, GCancellable *cancel, GError **error);

/* Closes a crash dialog that has outlasted the app. */
bool spoor_phone_close_error_dialog(SpoorPhone *phone, GCancellable *cancel, GError **error);
bool spoor_phone_hide_keyboard(SpoorDevice *device, bool *was_shown, GCancellable *cancel, GError **error);

/* stock_driver.c and server_driver.c */

typedef struct {
    /* One screen, unreadable if need be, with the foreground noted. */
    SpoorScreen *(*capture)(SpoorPhone *phone, GCancellable *cancel, GError **error);
    /* TAP, LONG_TAP, SWIPE, KEY or TYPE. */
    bool (*inject)(SpoorPhone *phone, const SpoorInput *input, SpoorScreen **after, GCancellable *cancel,
                   GError **error);
    /* Static: why it cannot type this text, and the cure; NULL if it can. */
    const char *(*why_untypable)(const char *text);
} SpoorDriverOps;

extern const SpoorDriverOps spoor_stock_driver, spoor_server_driver;

static inline const SpoorDriverOps *spoor_phone_driver(const SpoorPhone *phone)
{
    return phone->server != NULL ? &spoor_server_driver : &spoor_stock_driver;
}

enum {
    SPOOR_LONGEST_SWIPE_MS = 10000
};

static inline int spoor_swipe_ms(const SpoorInput *input)
{
    return input->duration_ms > 0 ? MIN(input->duration_ms, SPOOR_LONGEST_SWIPE_MS) : SPOOR_SWIPE_MS;
}

/* Explains that the phone refuses injected events. Returns false. */
bool spoor_fail_injection(GError **error);

/* interventions.c */

SpoorPlan spoor_phone_plan_intervention(const SpoorPhone *phone, const SpoorInput *input);
bool spoor_phone_intervene(SpoorPhone *phone, const SpoorInput *input, GCancellable *cancel, GError **error);

/* The PNG that a QR or SHARE input shows. */
GBytes *spoor_input_picture(const SpoorInput *input, GError **error);

/* emulator.c: an intervention through the console. */
bool spoor_emulator_intervene(SpoorPhone *phone, const SpoorInput *input, GCancellable *cancel,
                              GError **error);

/* touches.c */

bool spoor_phone_watch_touches(SpoorDevice *device, bool watch, GCancellable *cancel, GError **error);
GArray *spoor_phone_take_touches(SpoorDevice *device);

/* evidence.c */

GBytes *spoor_phone_screenshot(SpoorDevice *device, GCancellable *cancel, GError **error);
bool spoor_phone_start_video(SpoorDevice *device, GCancellable *cancel, GError **error);
GBytes *spoor_phone_finish_video(SpoorDevice *device, GCancellable *cancel, GError **error);
GBytes *spoor_phone_read_file(SpoorDevice *device, const char *path, GCancellable *cancel, GError **error);

/* jacoco_dump.c */

/* Whether `source` (nullable) is as SpoorAdbOptions describes it. Does not block. */
bool spoor_coverage_source_check(const char *source, GError **error);
GBytes *spoor_phone_dump_coverage(SpoorDevice *device, GCancellable *cancel, GError **error);
