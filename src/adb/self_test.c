#include "adb/self_test.h"

#include <string.h>

#include "adb/phone.h"
#include "screen/widget.h"

#define SETTINGS "com.android.settings"
#define TYPED "spoor 42"

enum {
    CAPTURES = 3,
    REACTION_MS = 6000,
    POLL_MS = 100,
    SCROLL_MS = 800,
};

typedef struct {
    const SpoorCheckup *checkup;
    GCancellable *cancel;
    SpoorDevice *device;
    const char *package;
    bool has_app, in_search;
    SpoorScreen *screen; /* the last captured; nullable */
    gint64 took_ms;      /* of the trial under way */
    const char *skipped; /* why it could not be made */
} Test;

typedef bool Condition(const Test *test, const SpoorScreen *before);

/* A cure may quote the serial, or the tester's home folder. */
static void report(const Test *test, const char *check, SpoorSeverity severity, const char *text,
                   const GError *cause)
{
    g_autoptr(GString) plain = g_string_new(text);
    if (test->device != NULL)
        g_string_replace(plain, spoor_device_info(test->device)->serial, "SERIAL", 0);
    if (strlen(g_get_home_dir()) > 1)
        g_string_replace(plain, g_get_home_dir(), "~", 0);
    SpoorCheckupResult result = {.check = check, .severity = severity, .text = plain->str, .cause = cause};
    test->checkup->report(&result, test->checkup->data);
}

static bool look(Test *test, GError **error)
{
    g_clear_pointer(&test->screen, spoor_screen_unref);
    test->screen = spoor_device_capture(test->device, test->cancel, error);
    return test->screen != NULL;
}

static bool shows_app(const Test *test, G_GNUC_UNUSED const SpoorScreen *before)
{
    return test->screen != NULL && test->screen->count > 1 &&
           strcmp(test->screen->package, test->package) == 0;
}

static bool has_left_app(const Test *test, G_GNUC_UNUSED const SpoorScreen *before)
{
    return strcmp(test->screen->package, test->package) != 0;
}

static bool has_changed(const Test *test, const SpoorScreen *before)
{
    return test->screen->count > 0 && test->screen->digest != before->digest;
}

static bool has_focused_field(const Test *test, G_GNUC_UNUSED const SpoorScreen *before)
{
    return spoor_screen_focused_field(test->screen) != NULL;
}

static bool shows_typed_text(const Test *test, G_GNUC_UNUSED const SpoorScreen *before)
{
    const SpoorWidget *field = spoor_screen_focused_field(test->screen);
    return field != NULL && strcmp(field->text, TYPED) == 0;
}

/* Sends the input, and waits until its effect shows and has come to rest. Only the sending is timed. */
static bool try_input(Test *test, SpoorInput input, Condition *worked, GError **error)
{
    g_autoptr(SpoorScreen) before = g_steal_pointer(&test->screen);
    gint64 began = spoor_device_now_ms(test->device);
    if (!spoor_device_perform(test->device, &input, NULL, test->cancel, error))
        return false;
    test->took_ms = spoor_device_now_ms(test->device) - began;
    gint64 deadline = spoor_deadline(REACTION_MS);
    for (guint64 last = 0;; last = test->screen->digest) {
        if (!spoor_pause(POLL_MS, test->cancel, error) || !look(test, error))
            return false;
        bool late = g_get_monotonic_time() > deadline;
        if (worked(test, before) && (late || test->screen->digest == last))
            return true;
        if (late)
            return spoor_fail(error, SPOOR_ERROR_DEVICE, "it was sent, but its effect did not show");
    }
}

static const char no_app[] = "the app is not installed; name another, as in 'doctor PACKAGE --self-test'";

static bool skip(Test *test, const char *why)
{
    test->skipped = why;
    return true;
}

static bool try_launch(Test *test, GError **error)
{
    if (!test->has_app)
        return skip(test, no_app);
    return spoor_device_perform(test->device, &(SpoorInput){.verb = SPOOR_VERB_STOP}, NULL, test->cancel,
                                error) &&
           try_input(test, (SpoorInput){.verb = SPOOR_VERB_LAUNCH}, shows_app, error);
}

static bool try_capture(Test *test, GError **error)
{
    gint64 began = spoor_device_now_ms(test->device);
    for (int i = 0; i < CAPTURES; i++)
        if (!look(test, error))
            return false;
    test->took_ms = (spoor_device_now_ms(test->device) - began) / CAPTURES;
    if (test->screen->unreadable != NULL)
        return spoor_fail(error, SPOOR_ERROR_DEVICE, "%s", test->screen->unreadable);
    return *test->screen->activity != '\0' ||
           spoor_fail(error, SPOOR_ERROR_DEVICE, "dumpsys does not say which activity is in front");
}

/* Down and back up, so that the search is in view again. */
static bool try_scroll(Test *test, GError **error)
{
    const SpoorWidget *list = shows_app(test, NULL) ? spoor_screen_main_scroller(test->screen) : NULL;
    if (list == NULL)
        return skip(test, "no list of the app shows");
    SpoorRect area = spoor_widget_visible_bounds(test->screen, list);
    SpoorPoint middle = spoor_rect_centre(area), low = {middle.x, middle.y + (area.bottom - area.top) / 5};
    SpoorInput down = {.verb = SPOOR_VERB_SWIPE, .from = low, .to = middle, .duration_ms = SCROLL_MS};
    SpoorInput up = {.verb = SPOOR_VERB_SWIPE, .from = middle, .to = low, .duration_ms = SCROLL_MS};
    return try_input(test, down, has_changed, error) && try_input(test, up, has_changed, error);
}

/* The search is the one widget that is harmless in every vendor's Settings. */
static const SpoorWidget *find_search(const SpoorScreen *screen)
{
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        const SpoorWidget *owner = spoor_widget_touch_owner(widget);
        bool harmless = owner != NULL && !(owner->flags & SPOOR_WIDGET_CHECKABLE);
        if (harmless && strstr(spoor_widget_short_id(widget), "search") != NULL &&
            !spoor_rect_is_empty(spoor_widget_visible_bounds(screen, widget)))
            return widget;
    }
    return NULL;
}

static bool try_tap(Test *test, GError **error)
{
    const SpoorWidget *search = shows_app(test, NULL) ? find_search(test->screen) : NULL;
    if (search == NULL)
        return skip(test, "no search shows, and nothing else is safe to tap");
    SpoorPoint at = spoor_rect_centre(spoor_widget_visible_bounds(test->screen, search));
    test->in_search =
        try_input(test, (SpoorInput){.verb = SPOOR_VERB_TAP, .from = at}, has_focused_field, error);
    return test->in_search;
}

static bool try_typing(Test *test, GError **error)
{
    static const char *const text[] = {TYPED, NULL};
    if (!test->in_search)
        return skip(test, "no search is open");
    return try_input(test, (SpoorInput){.verb = SPOOR_VERB_TYPE, .arguments = text}, shows_typed_text, error);
}

static bool try_keyboard(Test *test, GError **error)
{
    bool shown = false;
    if (!test->in_search)
        return skip(test, "no search is open");
    if (!spoor_device_hide_keyboard(test->device, &shown, test->cancel, error))
        return false;
    return shown || skip(test, "no keyboard showed");
}

static bool try_key(Test *test, GError **error)
{
    return spoor_phone_try_input(test->device, test->cancel, error);
}

static bool try_screenshot(Test *test, GError **error)
{
    g_autoptr(GBytes) picture = spoor_device_screenshot(test->device, test->cancel, error);
    return picture != NULL;
}

static bool try_log(Test *test, GError **error)
{
    g_ptr_array_unref(spoor_device_take_failures(test->device, true, test->cancel));
    return spoor_phone_has_log(test->device) ||
           spoor_fail(error, SPOOR_ERROR_DEVICE, "logging is off; turn it on in the developer options");
}

static bool try_stop(Test *test, GError **error)
{
    if (!test->has_app)
        return skip(test, no_app);
    return try_input(test, (SpoorInput){.verb = SPOOR_VERB_STOP}, has_left_app, error);
}

static const struct {
    const char *name;
    bool (*run)(Test *test, GError **error);
} trials[] = {
    {"launch", try_launch}, {"capture", try_capture},   {"scroll", try_scroll}, {"tap", try_tap},
    {"type", try_typing},   {"keyboard", try_keyboard}, {"key", try_key},       {"picture", try_screenshot},
    {"log", try_log},       {"stop", try_stop},
};

static void run_trials(Test *test)
{
    const char *driver = spoor_device_info(test->device)->driver;
    for (guint i = 0; i < G_N_ELEMENTS(trials) && !g_cancellable_is_cancelled(test->cancel); i++) {
        g_autoptr(GError) error = NULL;
        gint64 began = spoor_device_now_ms(test->device);
        test->took_ms = -1;
        test->skipped = NULL;
        bool passed = trials[i].run(test, &error);
        gint64 took_ms = test->took_ms >= 0 ? test->took_ms : spoor_device_now_ms(test->device) - began;
        g_autofree char *text = !passed ? g_strdup_printf("%s: %s", driver, error->message)
                                : test->skipped != NULL
                                    ? g_strdup_printf("%s: not tried, since %s", driver, test->skipped)
                                    : g_strdup_printf("%s: %d ms", driver, (int)took_ms);
        SpoorSeverity short_of_fault = test->skipped != NULL ? SPOOR_SEVERITY_WARNING : SPOOR_SEVERITY_OK;
        report(test, trials[i].name, passed ? short_of_fault : SPOOR_SEVERITY_FAULT, text, error);
    }
}

static bool open_device(Test *test, SpoorDriver driver, GError **error)
{
    SpoorAdbOptions options = *test->checkup->device;
    options.driver = driver;
    test->device = spoor_adb_open(&options, test->cancel, error);
    if (test->device == NULL)
        return false;
    test->has_app = spoor_phone_read_app(test->device, test->package, NULL, test->cancel, NULL) != NULL;
    return spoor_phone_claim(test->device, test->cancel, error) &&
           spoor_phone_start(test->device, test->cancel, error);
}

static void describe(const Test *test)
{
    const SpoorHandset *handset = spoor_phone_handset(test->device);
    g_autofree char *text =
        g_strdup_printf("%s, Android %s (API %d), %s, %s, spoor " PACKAGE_VERSION, handset->model,
                        handset->release, handset->api, handset->physical ? "physical" : "emulated",
                        handset->user == 0 ? "its owner" : "another user");
    report(test, "device", SPOOR_SEVERITY_OK, text, NULL);
}

/* False if the device could not be opened. */
static bool test_driver(const SpoorCheckup *checkup, SpoorDriver driver, GCancellable *cancel)
{
    Test test = {.checkup = checkup,
                 .cancel = cancel,
                 .package = checkup->package != NULL ? checkup->package : SETTINGS};
    g_autoptr(GError) error = NULL;
    bool opened = open_device(&test, driver, &error);
    if (test.device != NULL && driver == SPOOR_DRIVER_STOCK)
        describe(&test);
    if (!opened)
        report(&test, "driver", SPOOR_SEVERITY_FAULT, error->message, error);
    else if (spoor_phone_why_stock(test.device) != NULL)
        report(&test, "server", SPOOR_SEVERITY_WARNING, spoor_phone_why_stock(test.device), NULL);
    else
        run_trials(&test);
    g_clear_pointer(&test.screen, spoor_screen_unref);
    g_clear_pointer(&test.device, spoor_device_close);
    return opened;
}

void spoor_self_test_run(const SpoorCheckup *checkup, GCancellable *cancel)
{
    if (test_driver(checkup, SPOOR_DRIVER_STOCK, cancel) && checkup->device->driver != SPOOR_DRIVER_STOCK)
        test_driver(checkup, checkup->device->driver, cancel);
}
