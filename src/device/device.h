/* A phone, real or built in. Nothing above this folder knows which it has.
 *
 * A device belongs to one thread. Calls that take a GCancellable (nullable) block, have a deadline, and give
 * way when it is cancelled; the others return at once. */
#pragma once

#include <gio/gio.h>

#include "android/apk/apk.h"
#include "android/touch.h"
#include "path/finding.h"
#include "path/verb.h"
#include "screen/screen.h"

typedef struct SpoorDevice SpoorDevice;

typedef struct {
    const char *serial, *model;
    const char *driver; /* "server", "stock" or "built-in"; a reconnection may change it */
    int api;
    bool physical;           /* somebody's real phone */
    bool sealed;             /* its apps reach no server, so no act can harm an account */
    bool waits_for_quiet;    /* a capture returns only once the screen has come to rest */
    bool changes_unprompted; /* its screen can change while spoor does nothing, so it is worth polling */
} SpoorDeviceInfo;

/* The app under test. Belongs to the device. */
typedef struct {
    char *package;
    char *build;        /* "1.0 beta (7)": name and code */
    char *launcher;     /* a full class name */
    bool starts_inside; /* `launcher` is an activity that has no icon */
    char **activities;  /* the declared ones, as full class names; NULL when unknown */
    char **links;       /* one URL for each deep link that it declares; never NULL */
    SpoorApk *apk;      /* NULL if it could not be read */
} SpoorApp;

void spoor_app_clear(SpoorApp *app);

/* An event with its widget located and its secrets resolved. Borrows all.
 *
 * LAUNCH brings the app to the front and starts it if need be; STOP stops it and closes any crash dialog.
 * TYPE replaces the text of the focused field, which now holds at most `old_length` characters.
 * FILE only puts the host's file on the device, under its base name and until the device is closed.
 * Scrolls arrive as SWIPE, and BACK and HOME as KEY. WAIT, EXPECT, INCLUDE and MANUAL never arrive. */
typedef struct {
    SpoorVerb verb;
    SpoorPoint from, to; /* TAP and LONG_TAP use `from` */
    int duration_ms;     /* of a SWIPE */
    bool drags;          /* that SWIPE is a scroll, and must not fling the list */
    int key_code;
    int old_length;
    const char *const *arguments; /* as in verb.h, NULL-terminated; may hold secrets, so never shown */
    unsigned switches;
} SpoorInput;

/* NULL past the last. */
const char *spoor_input_argument(const SpoorInput *input, guint position);

typedef enum {
    SPOOR_MEANS_DEVICE, /* spoor_device_perform() does it */
    SPOOR_MEANS_PERSON, /* only a person can, on this device */
    SPOOR_MEANS_NONE,   /* it cannot be done here */
} SpoorMeans;

typedef struct {
    SpoorMeans means;
    const char *how; /* static: "through the emulator console", or why not and the cure */
} SpoorPlan;

/* The `how` of a verb that has no row in a device's table. A test makes sure that none gives it. */
#define SPOOR_NO_HANDLER "this device has no handler for it"

const SpoorDeviceInfo *spoor_device_info(SpoorDevice *device);

/* The packages that a tester might pick, sorted. Caller frees. */
char **spoor_device_list_apps(SpoorDevice *device, GCancellable *cancel, GError **error);

/* Copies the APKs of an installed app into `folder`. */
bool spoor_device_pull_app(SpoorDevice *device, const char *package, const char *folder, GCancellable *cancel,
                           GError **error);

/* Installs the APKs of one build, which end with NULL, over the installed one, whose data stays. If that
 * would take removing it first, as for another signature, nothing changes and the error is
 * SPOOR_ERROR_NEEDS_PERSON. */
bool spoor_device_install(SpoorDevice *device, const char *const *filenames, GCancellable *cancel,
                          GError **error);

/* Removes the current user's copy of the app, with its data. */
bool spoor_device_uninstall(SpoorDevice *device, const char *package, GCancellable *cancel, GError **error);

/* Makes `package` the app under test, once: wakes the screen, starts the driver and begins to watch the log.
 * It does not launch the app. `launcher` (nullable) overrides the launcher activity. All calls below but the
 * clock's and spoor_device_close() need it to have succeeded. */
const SpoorApp *spoor_device_open_app(SpoorDevice *device, const char *package, const char *launcher,
                                      GCancellable *cancel, GError **error);

/* The screen now, with its foreground activity. A tree that stays unreadable after the driver's own retries
 * gives a screen with `unreadable` set. A dark screen is woken; a PIN lock is SPOOR_ERROR_LOCKED. */
SpoorScreen *spoor_device_capture(SpoorDevice *device, GCancellable *cancel, GError **error);

/* How this input would be carried out. `arguments` may be NULL, to ask about the verb in general. */
SpoorPlan spoor_device_plan(SpoorDevice *device, const SpoorInput *input);

/* Sends the input once, never twice. Where `after` is not NULL and the device can capture in the same round
 * trip, `*after` gets that screen, which the caller owns; otherwise it is left alone. */
bool spoor_device_perform(SpoorDevice *device, const SpoorInput *input, SpoorScreen **after,
                          GCancellable *cancel, GError **error);

/* Stops the app and wipes its data. */
bool spoor_device_clear_data(SpoorDevice *device, GCancellable *cancel, GError **error);

/* Hides the keyboard if, and only if, it shows. */
bool spoor_device_hide_keyboard(SpoorDevice *device, bool *was_shown, GCancellable *cancel, GError **error);

/* After SPOOR_ERROR_DISCONNECTED: waits, within a bound, for the device to return, and starts the driver and
 * the log again with no entry lost or repeated. */
bool spoor_device_reconnect(SpoorDevice *device, GCancellable *cancel, GError **error);

/* The app's failures since the last call, each once; an array that owns its SpoorFinding items. With
 * `thorough`, it first waits until the log has caught up, at the cost of a round trip: for when the app has
 * gone or a run ends. */
GPtrArray *spoor_device_take_failures(SpoorDevice *device, bool thorough, GCancellable *cancel);

/* For how many milliseconds captures were held up by a window that did not answer, since the last call; 0 if
 * none was for two seconds. A handler that blocks after its touch has finished gives no ANR, only this. */
int spoor_device_take_freeze(SpoorDevice *device);

/* The app's log lines since the last call, the oldest dropped past a bound; an array that owns its strings.
 */
GPtrArray *spoor_device_take_log(SpoorDevice *device);

/* Starts or stops reading the tester's touches. spoor's own inputs are never among them. */
bool spoor_device_watch_touches(SpoorDevice *device, bool watch, GCancellable *cancel, GError **error);

/* The finished strokes since the last call; an array of SpoorTouch that the caller unrefs. */
GArray *spoor_device_take_touches(SpoorDevice *device);

/* Evidence. Each is SPOOR_ERROR_UNSUPPORTED on a device that has none to give. */
GBytes *spoor_device_screenshot(SpoorDevice *device, GCancellable *cancel, GError **error); /* PNG */
bool spoor_device_start_video(SpoorDevice *device, GCancellable *cancel, GError **error);
GBytes *spoor_device_finish_video(SpoorDevice *device, GCancellable *cancel, GError **error); /* MP4 */

typedef struct {
    gsize size;         /* of the whole file */
    int time_of_day_ms; /* on the phone's own clock, in its zone; -1 if it does not tell */
} SpoorFileFacts;

/* A file on the device from byte `offset` on, the app's private ones included where it is debuggable. A
 * missing file is empty. */
GBytes *spoor_device_read_file(SpoorDevice *device, const char *path, gsize offset, SpoorFileFacts *facts,
                               GCancellable *cancel, GError **error);

/* The JaCoCo execution data of the running app. SPOOR_ERROR_UNSUPPORTED if it gives none. */
GBytes *spoor_device_dump_coverage(SpoorDevice *device, GCancellable *cancel, GError **error);

/* The device's clock, which is virtual on the built-in phone. Whatever waits for a device waits by it. */
gint64 spoor_device_now_ms(SpoorDevice *device);
bool spoor_device_sleep(SpoorDevice *device, gint64 ms, GCancellable *cancel, GError **error);

/* Stops what spoor started on the device and restores its settings. Blocks, within a bound. */
void spoor_device_close(SpoorDevice *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorDevice, spoor_device_close)
