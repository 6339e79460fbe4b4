/* What is on the display, whichever driver reads it: the foreground, the lock screen, system dialogs and the
 * keyboard. */
#include "adb/phone.h"

#include <string.h>

#include "path/keys.h"
#include "screen/widget.h"

#define FOREGROUND_LINES \
    " | grep -E '^[A-Z]+ MANAGER |Display: mDisplayId=|^Display " \
    "#|mCurrentFocus=|mFocusedApp=|ResumedActivity| cur='"
#define LOCK_STATE \
    "dumpsys power | grep Wakefulness; dumpsys window policy | grep -E " \
    "'mShowingLockscreen=|showing=|occluded='"

enum {
    FOREGROUND_LIFE_MS = 2000,
    CAPTURE_TRIES = 4,
    FADE_TRIES = 10, /* for a window to go away by itself */
    FADE_MS = 200,
};

const char *spoor_phone_foreground_script(const SpoorPhone *phone)
{
    if (phone->focus_lines_missing)
        return "(dumpsys window displays; dumpsys window windows; dumpsys activity "
               "activities)" FOREGROUND_LINES;
    if (phone->device.info.api >= 29)
        return "dumpsys window displays" FOREGROUND_LINES;
    return "(dumpsys window displays; dumpsys window windows)" FOREGROUND_LINES;
}

void spoor_phone_note_foreground(SpoorPhone *phone, const char *output)
{
    spoor_foreground_clear(&phone->foreground);
    phone->foreground = spoor_dumpsys_foreground(output);
    phone->focus_lines_missing |= strstr(output, "mFocusedApp=") == NULL && strstr(output, " cur=") != NULL;
    bool passing =
        phone->foreground.overlay == SPOOR_OVERLAY_TRANSITION || phone->foreground.activity == NULL;
    phone->foreground_due = passing ? 0 : g_get_monotonic_time() + FOREGROUND_LIFE_MS * 1000;
    if (g_strcmp0(phone->foreground.package, phone->app.package) == 0) {
        g_free(phone->front_activity);
        phone->front_activity = g_strdup(phone->foreground.activity);
    }
}

bool spoor_phone_read_foreground(SpoorPhone *phone, GCancellable *cancel, GError **error)
{
    g_autofree char *output =
        spoor_shell_text(phone->client, spoor_phone_foreground_script(phone), cancel, error);
    if (output != NULL)
        spoor_phone_note_foreground(phone, output);
    return output != NULL;
}

SpoorScreenContext spoor_phone_context(const SpoorPhone *phone, const char *unreadable)
{
    const SpoorForeground *front = &phone->foreground;
    return (SpoorScreenContext){front->package, front->activity, front->width,
                                front->height,  front->overlay,  unreadable};
}

static bool read_lock_state(SpoorPhone *phone, const char *script, SpoorLockState *state,
                            GCancellable *cancel, GError **error)
{
    g_autofree char *output = spoor_shell_text(phone->client, script, cancel, error);
    if (output != NULL)
        *state = spoor_dumpsys_lock_state(output);
    return output != NULL;
}

bool spoor_phone_wake(SpoorPhone *phone, bool *acted, GCancellable *cancel, GError **error)
{
    SpoorLockState state = {0};
    if (!read_lock_state(phone, LOCK_STATE, &state, cancel, error))
        return false;
    *acted = state.dark || state.keyguard;
    /* Once it is known to want a PIN, the screen is left to the person who types it. */
    if (*acted && !(phone->locked && state.keyguard)) {
        const char *script = phone->device.info.api >= 23
                                 ? "input keyevent 224; wm dismiss-keyguard; " LOCK_STATE
                             : state.keyguard ? "input keyevent 224 82; " LOCK_STATE
                                              : "input keyevent 224; " LOCK_STATE;
        phone->foreground_due = 0;
        if (!read_lock_state(phone, script, &state, cancel, error))
            return false;
        for (int try = 0; try < FADE_TRIES && (state.dark || state.keyguard); try++) {
            if (!spoor_pause(FADE_MS, cancel, error) ||
                !read_lock_state(phone, LOCK_STATE, &state, cancel, error))
                return false;
        }
    }
    phone->locked = state.keyguard;
    return !phone->locked ||
           spoor_fail(error, SPOOR_ERROR_LOCKED, "%s is locked; unlock it with its PIN, pattern or password",
                      phone->client->serial);
}

static bool press_back(SpoorPhone *phone, GCancellable *cancel, GError **error)
{
    phone->foreground_due = 0;
    SpoorInput back = {.verb = SPOOR_VERB_KEY, .key_code = SPOOR_KEY_BACK};
    return spoor_phone_driver(phone)->inject(phone, &back, NULL, cancel, error);
}

/* Another app that hangs is waited for, never closed. A first crash on Android 7 has no button that closes.
 */
static bool dismiss(SpoorPhone *phone, const SpoorScreen *dialog, GCancellable *cancel, GError **error)
{
    bool wait = phone->foreground.failed_by_anr;
    const char *modern = wait ? "aerr_wait" : "aerr_close", *old = wait ? "button2" : "button1";
    for (const SpoorWidget *widget = dialog->widgets; widget < dialog->widgets + dialog->count; widget++) {
        const char *id = spoor_widget_short_id(widget);
        if (strcmp(widget->package, "android") != 0 || spoor_rect_is_empty(widget->bounds) ||
            strcmp(id, phone->device.info.api >= 24 ? modern : old) != 0)
            continue;
        phone->foreground_due = 0;
        SpoorInput tap = {.verb = SPOOR_VERB_TAP, .from = spoor_rect_centre(widget->bounds)};
        return spoor_phone_driver(phone)->inject(phone, &tap, NULL, cancel, error);
    }
    return press_back(phone, cancel, error);
}

static bool await_dialog_gone(SpoorPhone *phone, GCancellable *cancel, GError **error)
{
    for (int try = 0; try < FADE_TRIES && phone->foreground.overlay == SPOOR_OVERLAY_ERROR_DIALOG; try++) {
        if (!spoor_pause(try > 0 ? FADE_MS : 0, cancel, error) ||
            !spoor_phone_read_foreground(phone, cancel, error))
            return false;
    }
    phone->foreground_due = 0;
    return true;
}

bool spoor_phone_close_error_dialog(SpoorPhone *phone, GCancellable *cancel, GError **error)
{
    if (!await_dialog_gone(phone, cancel, error))
        return false;
    if (phone->foreground.overlay != SPOOR_OVERLAY_ERROR_DIALOG)
        return true;
    g_autoptr(SpoorScreen) screen = spoor_phone_driver(phone)->capture(phone, cancel, error);
    return screen != NULL &&
           (screen->overlay != SPOOR_OVERLAY_ERROR_DIALOG || dismiss(phone, screen, cancel, error));
}

static bool shows_foreign_error(SpoorPhone *phone)
{
    const char *process = phone->foreground.failed_process;
    return process != NULL && !spoor_log_watch_owns(phone->log, process);
}

/* A window is often without the focus for a moment, so that alone is not yet worth a round trip. */
static bool may_be_asleep(const SpoorPhone *phone, const SpoorScreen *screen)
{
    bool was_passing = phone->screen != NULL && phone->screen->overlay == SPOOR_OVERLAY_TRANSITION;
    return phone->locked || screen->unreadable != NULL || screen->overlay == SPOOR_OVERLAY_SYSTEM ||
           *screen->activity == '\0' || (screen->overlay == SPOOR_OVERLAY_TRANSITION && was_passing);
}

static void keep_screen(SpoorPhone *phone, SpoorScreen *screen)
{
    g_autoptr(SpoorScreen) old = phone->screen;
    phone->screen = spoor_screen_ref(screen);
}

bool spoor_phone_accept_screen(SpoorPhone *phone, SpoorScreen *screen)
{
    bool fit = !may_be_asleep(phone, screen) && !shows_foreign_error(phone);
    if (fit)
        keep_screen(phone, screen);
    return fit;
}

SpoorScreen *spoor_phone_capture(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    SpoorPhone *phone = spoor_phone(device);
    for (int try = 1;; try++) {
        g_autoptr(SpoorScreen) screen = spoor_phone_driver(phone)->capture(phone, cancel, error);
        if (screen == NULL)
            return NULL;
        bool suspect = may_be_asleep(phone, screen), acted = false;
        keep_screen(phone, screen);
        if (suspect && !spoor_phone_wake(phone, &acted, cancel, error))
            return NULL;
        if (try == CAPTURE_TRIES || (!acted && !shows_foreign_error(phone)))
            return g_steal_pointer(&screen);
        if (!acted && !(dismiss(phone, screen, cancel, error) && await_dialog_gone(phone, cancel, error)))
            return NULL;
    }
}

static bool read_keyboard(SpoorPhone *phone, bool *shown, GCancellable *cancel, GError **error)
{
    g_autofree char *output = spoor_shell_text(
        phone->client, "dumpsys input_method | grep -E 'mInputShown=|mIsInputViewShown='", cancel, error);
    *shown = output != NULL && spoor_dumpsys_keyboard_shown(output);
    return output != NULL;
}

bool spoor_phone_hide_keyboard(SpoorDevice *device, bool *was_shown, GCancellable *cancel, GError **error)
{
    SpoorPhone *phone = spoor_phone(device);
    if (!read_keyboard(phone, was_shown, cancel, error) || (*was_shown && !press_back(phone, cancel, error)))
        return false;
    /* A second BACK could leave the screen, so a keyboard that is slow to go is only waited for. */
    bool shown = *was_shown;
    for (int try = 0; shown && try < FADE_TRIES; try++) {
        if (!spoor_pause(FADE_MS / 2, cancel, error) || !read_keyboard(phone, &shown, cancel, error))
            return false;
    }
    return true;
}
