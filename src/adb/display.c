#include "adb/display.h"

#include <string.h>

#include "android/windows.h"
#include "base/text.h"
#include "path/keys.h"
#include "screen/widget.h"

#define LOCK_STATE \
    "dumpsys power | grep Wakefulness; dumpsys window policy | grep -E " \
    "'mShowingLockscreen=|showing=|occluded='"

enum {
    LONGEST_SWIPE_MS = 10000,
    CAPTURE_TRIES = 5,
    FADE_TRIES = 10, /* for a window to go away by itself */
    FADE_MS = 200,
    NOTICE_FADE_MS = 400, /* a second tap would land on the app */
};

struct SpoorDisplay {
    const SpoorHandset *handset;
    SpoorFocus *focus;
    SpoorLogWatch *log;
    const SpoorDrivers *drivers;
    SpoorScreen *screen; /* the last captured; nullable */
    bool locked;         /* with a PIN */
    int rotation;        /* that it is locked at; -1 while it follows the sensor */
};

SpoorDisplay *spoor_display_new(const SpoorHandset *handset, SpoorFocus *focus, SpoorLogWatch *log,
                                const SpoorDrivers *drivers)
{
    SpoorDisplay *display = g_new(SpoorDisplay, 1);
    *display =
        (SpoorDisplay){.handset = handset, .focus = focus, .log = log, .drivers = drivers, .rotation = -1};
    return display;
}

void spoor_display_free(SpoorDisplay *display)
{
    g_clear_pointer(&display->screen, spoor_screen_unref);
    g_free(display);
}

const SpoorScreen *spoor_display_last_screen(const SpoorDisplay *display)
{
    return display->screen;
}

void spoor_display_note_rotation(SpoorDisplay *display, GCancellable *cancel)
{
    static const char *const put_back[] = {"system user_rotation", NULL};
    g_autofree char *locked_at = spoor_shell_text(display->handset->client,
                                                  "[ \"$(settings get system accelerometer_rotation "
                                                  "2>/dev/null)\" = 0 ] && settings get system user_rotation",
                                                  cancel, NULL);
    if (locked_at == NULL || *locked_at == '\0')
        return;
    display->rotation = spoor_leading_number(locked_at) & 3;
    spoor_journal_put_settings(display->handset->journal, put_back, cancel, NULL);
}

static bool lock_rotation(const SpoorDisplay *display, GCancellable *cancel, GError **error)
{
    g_autofree char *rotation = g_strdup_printf("system user_rotation %d", display->rotation);
    const char *settings[] = {"system accelerometer_rotation 0", rotation, NULL};
    return spoor_journal_put_settings(display->handset->journal, settings, cancel, error);
}

/* Android counts from the way the panel is built in, which on some tablets is landscape. */
bool spoor_display_rotate(SpoorDisplay *display, int turns, GCancellable *cancel, GError **error)
{
    const SpoorScreen *screen = display->screen;
    bool readable = screen != NULL && screen->unreadable == NULL;
    bool built_wide = readable && (screen->width > screen->height) == (screen->rotation % 2 == 0);
    display->rotation = (turns + (built_wide ? 3 : 0)) & 3;
    return lock_rotation(display, cancel, error);
}

/* Each `uiautomator dump` locks the rotation that it finds, even one that an activity has forced. A server
 * that is started again unlocks it. */
static void keep_screen(SpoorDisplay *display, SpoorScreen *screen, GCancellable *cancel)
{
    g_autoptr(SpoorScreen) old = display->screen;
    display->screen = spoor_screen_ref(screen);
    if (display->rotation < 0 || screen->unreadable != NULL || screen->rotation == display->rotation)
        return;
    bool dumped = spoor_drivers_current(display->drivers) == spoor_drivers_stock(display->drivers);
    if (dumped || old == NULL || old->rotation != screen->rotation)
        lock_rotation(display, cancel, NULL);
}

static bool shows_other_apps_error(const SpoorDisplay *display)
{
    const char *process = spoor_focus_foreground(display->focus)->failed_process;
    return process != NULL && !spoor_log_watch_owns(display->log, process);
}

static bool may_be_asleep(const SpoorDisplay *display, const SpoorScreen *screen)
{
    if (display->locked || screen->unreadable != NULL || *screen->activity == '\0')
        return true;
    /* A window is often without the focus for a moment, so only a second such screen is worth a round trip.
     */
    if (screen->overlay == SPOOR_OVERLAY_TRANSITION)
        return display->screen != NULL && display->screen->overlay == SPOOR_OVERLAY_TRANSITION;
    return screen->overlay == SPOOR_OVERLAY_SYSTEM;
}

bool spoor_display_inject(SpoorDisplay *display, const SpoorInput *input, SpoorScreen **after,
                          GCancellable *cancel, GError **error)
{
    SpoorAdbDriver *driver = spoor_drivers_current(display->drivers);
    SpoorInput gesture = *input;
    gesture.duration_ms = input->duration_ms > 0 ? MIN(input->duration_ms, LONGEST_SWIPE_MS) : SPOOR_SWIPE_MS;
    spoor_focus_mark_stale(display->focus);
    g_autoptr(SpoorScreen) screen = NULL;
    if (!driver->inject(driver, &gesture, after != NULL ? &screen : NULL, cancel, error))
        return false;
    /* A screen that needs waking or clearing is left to the next capture. */
    const SpoorWidget *button = NULL;
    if (after == NULL || screen == NULL || may_be_asleep(display, screen) ||
        shows_other_apps_error(display) || spoor_windows_find_notice(screen, &button))
        return true;
    keep_screen(display, screen, cancel);
    *after = g_steal_pointer(&screen);
    return true;
}

static bool press_back(SpoorDisplay *display, GCancellable *cancel, GError **error)
{
    SpoorInput back = {.verb = SPOOR_VERB_KEY, .key_code = SPOOR_KEY_BACK};
    return spoor_display_inject(display, &back, NULL, cancel, error);
}

static bool read_lock_state(SpoorDisplay *display, const char *script, SpoorLockState *state,
                            GCancellable *cancel, GError **error)
{
    g_autofree char *output = spoor_shell_text(display->handset->client, script, cancel, error);
    if (output != NULL)
        *state = spoor_dumpsys_lock_state(output);
    return output != NULL;
}

/* Key 224 is WAKEUP, and 82 is MENU. */
static const char *unlock_script(int api, SpoorLockState state)
{
    if (api >= 23)
        return "input keyevent 224; wm dismiss-keyguard; " LOCK_STATE;
    return state.keyguard ? "input keyevent 224 82; " LOCK_STATE : "input keyevent 224; " LOCK_STATE;
}

static bool unlock(SpoorDisplay *display, SpoorLockState *state, GCancellable *cancel, GError **error)
{
    spoor_focus_mark_stale(display->focus);
    if (!read_lock_state(display, unlock_script(display->handset->api, *state), state, cancel, error))
        return false;
    for (int try = 0; try < FADE_TRIES && (state->dark || state->keyguard); try++) {
        if (!spoor_pause(FADE_MS, cancel, error) ||
            !read_lock_state(display, LOCK_STATE, state, cancel, error))
            return false;
    }
    return true;
}

bool spoor_display_wake(SpoorDisplay *display, bool *acted, GCancellable *cancel, GError **error)
{
    SpoorLockState state = {0};
    if (!read_lock_state(display, LOCK_STATE, &state, cancel, error))
        return false;
    *acted = state.dark || state.keyguard;
    bool person_must_unlock = display->locked && state.keyguard;
    if (*acted && !person_must_unlock && !unlock(display, &state, cancel, error))
        return false;
    display->locked = state.keyguard;
    return !display->locked ||
           spoor_fail(error, SPOOR_ERROR_LOCKED, "%s is locked; unlock it with its PIN, pattern or password",
                      display->handset->client->serial);
}

/* An app that hangs is waited for, never closed. */
static const char *error_dialog_button(const SpoorDisplay *display)
{
    bool modern = display->handset->api >= 24;
    if (spoor_focus_foreground(display->focus)->failed_by_anr)
        return modern ? "aerr_wait" : "button2";
    return modern ? "aerr_close" : "button1";
}

/* Presses BACK where there is no button. */
static bool press(SpoorDisplay *display, const SpoorWidget *button, GCancellable *cancel, GError **error)
{
    if (button == NULL)
        return press_back(display, cancel, error);
    SpoorInput tap = {.verb = SPOOR_VERB_TAP, .from = spoor_rect_centre(button->bounds)};
    return spoor_display_inject(display, &tap, NULL, cancel, error);
}

/* A first crash on Android 7 has no button that closes. */
static bool dismiss(SpoorDisplay *display, const SpoorScreen *dialog, GCancellable *cancel, GError **error)
{
    return press(display, spoor_windows_system_button(dialog, error_dialog_button(display)), cancel, error);
}

static bool shows_error_dialog(const SpoorDisplay *display)
{
    return spoor_focus_foreground(display->focus)->overlay == SPOOR_OVERLAY_ERROR_DIALOG;
}

static bool await_dialog_gone(SpoorDisplay *display, GCancellable *cancel, GError **error)
{
    for (int try = 0; try < FADE_TRIES && shows_error_dialog(display); try++) {
        if (!spoor_pause(try > 0 ? FADE_MS : 0, cancel, error) ||
            !spoor_focus_read(display->focus, cancel, error))
            return false;
    }
    spoor_focus_mark_stale(display->focus);
    return true;
}

static SpoorScreen *capture_once(SpoorDisplay *display, GCancellable *cancel, GError **error)
{
    SpoorAdbDriver *driver = spoor_drivers_current(display->drivers);
    return driver->capture(driver, cancel, error);
}

bool spoor_display_close_error_dialog(SpoorDisplay *display, GCancellable *cancel, GError **error)
{
    if (!await_dialog_gone(display, cancel, error))
        return false;
    if (!shows_error_dialog(display))
        return true;
    g_autoptr(SpoorScreen) screen = capture_once(display, cancel, error);
    if (screen == NULL)
        return false;
    return screen->overlay != SPOOR_OVERLAY_ERROR_DIALOG || dismiss(display, screen, cancel, error);
}

SpoorScreen *spoor_display_capture(SpoorDisplay *display, GCancellable *cancel, GError **error)
{
    for (int try = 1;; try++) {
        g_autoptr(SpoorScreen) screen = capture_once(display, cancel, error);
        if (screen == NULL)
            return NULL;
        bool woke = false;
        bool usable = !may_be_asleep(display, screen) || spoor_display_wake(display, &woke, cancel, error);
        keep_screen(display, screen, cancel);
        if (!usable)
            return NULL;
        if (woke && try < CAPTURE_TRIES)
            continue;
        const SpoorWidget *button = NULL;
        if (try < CAPTURE_TRIES && spoor_windows_find_notice(screen, &button)) {
            if (!press(display, button, cancel, error) || !spoor_pause(NOTICE_FADE_MS, cancel, error))
                return NULL;
            continue;
        }
        if (try == CAPTURE_TRIES || !shows_other_apps_error(display))
            return g_steal_pointer(&screen);
        if (!dismiss(display, screen, cancel, error) || !await_dialog_gone(display, cancel, error))
            return NULL;
    }
}

static bool read_keyboard(SpoorDisplay *display, bool *shown, GCancellable *cancel, GError **error)
{
    g_autofree char *output =
        spoor_shell_text(display->handset->client,
                         "dumpsys input_method | grep -E 'mInputShown=|mIsInputViewShown='", cancel, error);
    *shown = output != NULL && spoor_dumpsys_keyboard_shown(output);
    return output != NULL;
}

/* A field with suggestions takes the first BACK for those. One too many would leave the screen, so the
 * keyboard gets time to go after each. */
bool spoor_display_hide_keyboard(SpoorDisplay *display, bool *was_shown, GCancellable *cancel, GError **error)
{
    if (!read_keyboard(display, was_shown, cancel, error))
        return false;
    bool shown = *was_shown;
    for (int try = 0; shown && try < 2 * FADE_TRIES; try++) {
        if (try % FADE_TRIES == 0 && !press_back(display, cancel, error))
            return false;
        if (!spoor_pause(FADE_MS / 2, cancel, error) || !read_keyboard(display, &shown, cancel, error))
            return false;
    }
    return true;
}
