/* The driver that works through the UiAutomator2 server. */
#include "adb/driver.h"

#include <string.h>

#include "android/windows.h"
#include "path/keys.h"

enum {
    HTTP_OK = 200,
    SOURCE_TRIES = 2,
    FREEZE_MS = 2000,
    LONGEST_FREEZE_MS = 30000, /* after that, the next input makes Android call it an ANR */
    FOCUS_TRIES = 5,
    RETRY_MS = 150,
    REST_MS = 140,          /* Android measures the speed over the last 100 ms */
    MAX_TEXT_BYTES = 10000, /* the server takes 64 KB, and JSON can need six bytes for one */
};

typedef struct {
    SpoorAdbDriver driver;
    SpoorServer *server;
    SpoorFocus *focus;
    SpoorAdbDriver *keyboard;
    SpoorScreen *tree; /* the last that the server gave; nullable */
    GString *source;   /* the reply that held it */
    gint64 usual_ms;   /* what the last capture of a window that answered took */
} ServerDriver;

static const char no_source[] = "the UiAutomator2 server finds no window that it can read";

static SpoorScreen *parse_source(ServerDriver *self, const GString *reply)
{
    g_autofree char *xml = spoor_server_reply_text(reply, NULL);
    SpoorScreenContext context = spoor_focus_context(self->focus, NULL);
    return xml != NULL ? spoor_screen_parse(xml, -1, &context, NULL) : NULL;
}

/* Brings `tree` up to date. An unchanged tree costs neither a parse nor, mostly, a look at the foreground.
 * `took_ms` gets the server's time alone. */
static bool read_tree(ServerDriver *self, gint64 *took_ms, GCancellable *cancel, GError **error)
{
    g_autoptr(GString) reply = g_string_sized_new(self->source->allocated_len);
    long status = spoor_server_ask(self->server, "/source", NULL, reply, cancel, error);
    if (status == 0)
        return false;
    *took_ms = spoor_server_last_request_ms(self->server);
    bool same = self->tree != NULL && g_string_equal(reply, self->source);
    if (same && spoor_focus_is_fresh(self->focus))
        return true;
    if (!spoor_focus_read(self->focus, cancel, error))
        return false;
    SpoorScreenContext context = spoor_focus_context(self->focus, NULL);
    g_autoptr(SpoorScreen) old = g_steal_pointer(&self->tree);
    if (status == HTTP_OK)
        self->tree = same ? spoor_screen_with_context(old, &context) : parse_source(self, reply);
    g_string_append_len(g_string_truncate(self->source, 0), reply->str, (gssize)reply->len);
    return true;
}

/* A capture goes through the app's main thread, and the server silently leaves out what times out. So a slow
 * one is taken again. If the same takes as long again, the tree is large; otherwise the app was frozen. */
static SpoorScreen *capture(SpoorAdbDriver *driver, GCancellable *cancel, GError **error)
{
    ServerDriver *self = (ServerDriver *)driver;
    g_autoptr(SpoorScreen) screen = NULL;
    gint64 held_ms = 0, last_slow_ms = 0;
    for (int failures = 0; failures < SOURCE_TRIES && held_ms < LONGEST_FREEZE_MS;) {
        gint64 took_ms = 0;
        if (!read_tree(self, &took_ms, cancel, error))
            return NULL;
        g_clear_pointer(&screen, spoor_screen_unref);
        screen = self->tree != NULL ? spoor_windows_in_front(self->tree) : NULL;
        bool slow = took_ms >= self->usual_ms + MAX(self->usual_ms, FREEZE_MS);
        bool large = screen != NULL && last_slow_ms > 0 && took_ms > last_slow_ms / 2;
        if (screen != NULL && (!slow || large)) {
            self->usual_ms = took_ms;
            held_ms -= large ? last_slow_ms : 0;
            break;
        }
        /* With no activity in front, as on a dark screen, nothing is frozen. */
        bool held = slow && spoor_focus_is_on_app(self->focus) &&
                    spoor_focus_foreground(self->focus)->overlay == SPOOR_OVERLAY_NONE;
        failures += !held;
        held_ms += held ? took_ms : 0;
        last_slow_ms = held && screen != NULL ? took_ms : 0;
    }
    driver->frozen_ms += (int)held_ms;
    SpoorScreenContext context = spoor_focus_context(self->focus, no_source);
    return screen != NULL ? g_steal_pointer(&screen) : spoor_screen_new_empty(&context);
}

/* Android drops an event that a window does not take. The server reports that, where `input` would not, but
 * to the caller it is the same: an input with no effect. */
static bool send_gesture(ServerDriver *self, const char *route, json_t *body, GCancellable *cancel,
                         GError **error)
{
    g_autoptr(GString) reply = g_string_new("");
    long status = spoor_server_ask(self->server, route, body, reply, cancel, error);
    if (status != 0 && strstr(reply->str, "INJECT_EVENTS") != NULL)
        return spoor_fail_injection(error);
    if (status != 0 && strstr(reply->str, "\"unknown command\"") != NULL)
        return spoor_fail(error, SPOOR_ERROR_DEVICE,
                          "the installed UiAutomator2 server is too old; replace it with 'spoor doctor "
                          "--install-server', or use --driver stock");
    return status != 0;
}

static json_t *move_to(SpoorPoint point, int ms)
{
    return json_pack("{ss si si si}", "type", "pointerMove", "duration", ms, "x", point.x, "y", point.y);
}

/* Older versions of Android take a fling's speed from the last moves, however long ago they were. So a drag
 * does not pause before it lifts, but moves on the spot. */
static json_t *swipe_body(const SpoorInput *input)
{
    int rest_ms = input->drags ? REST_MS : 0;
    json_t *actions = json_pack("[o {ss si} o]", move_to(input->from, 0), "type", "pointerDown", "button", 0,
                                move_to(input->to, input->duration_ms - rest_ms));
    if (input->drags)
        json_array_append_new(actions, move_to(input->to, rest_ms));
    json_array_append_new(actions, json_pack("{ss si}", "type", "pointerUp", "button", 0));
    return json_pack("{s[{ss ss s{ss} so}]}", "actions", "type", "pointer", "id", "finger", "parameters",
                     "pointerType", "touch", "actions", actions);
}

static bool press_key(ServerDriver *self, int code, GCancellable *cancel, GError **error)
{
    return send_gesture(self, "/appium/device/press_keycode", json_pack("{si}", "keycode", code), cancel,
                        error);
}

/* `accepted` is false if the field would not take the text. */
static bool set_text(ServerDriver *self, const char *element, const char *text, bool *accepted,
                     GCancellable *cancel, GError **error)
{
    /* The server takes a final backslash and n for the Enter key, so the n is added apart. */
    gsize held_back = g_str_has_suffix(text, "\\n") ? 1 : 0, length = strlen(text) - held_back;
    g_autofree char *route = g_strdup_printf("/element/%s/value", element);
    g_autoptr(GString) reply = g_string_new("");
    long status =
        spoor_server_ask(self->server, route, json_pack("{ss% sb}", "text", text, length, "replace", true),
                         reply, cancel, error);
    if (status == HTTP_OK && held_back > 0)
        status = spoor_server_ask(self->server, route,
                                  json_pack("{ss sb}", "text", text + length, "replace", false), reply,
                                  cancel, error);
    *accepted = status == HTTP_OK;
    return status != 0;
}

static bool type_text(ServerDriver *self, const SpoorInput *input, GCancellable *cancel, GError **error)
{
    /* A final line break is the Enter key, as it is with `input text`. */
    const char *whole = input->arguments[0];
    bool enters = g_str_has_suffix(whole, "\n");
    g_autofree char *text = g_strndup(whole, strlen(whole) - enters);
    g_autoptr(GString) reply = g_string_new("");
    g_autofree char *element = NULL;
    for (int try = 0; try < FOCUS_TRIES && element == NULL; try++) {
        if (!spoor_pause(try > 0 ? RETRY_MS : 0, cancel, error) ||
            spoor_server_ask(self->server, "/element/active", NULL, reply, cancel, error) == 0)
            return false;
        element = spoor_server_reply_text(reply, "ELEMENT");
    }
    bool accepted = false;
    if (element != NULL && !set_text(self, element, text, &accepted, cancel, error))
        return false;
    if (accepted)
        return !enters || press_key(self, SPOOR_KEY_ENTER, cancel, error);
    /* Fields that an app draws itself take only keys. */
    if (self->keyboard->why_untypable(text) == NULL)
        return self->keyboard->inject(self->keyboard, input, NULL, cancel, error);
    return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "nothing was typed: %s",
                      element == NULL ? "no field has the focus"
                                      : "this field takes only keys, and so only ASCII");
}

static bool inject(SpoorAdbDriver *driver, const SpoorInput *input, G_GNUC_UNUSED SpoorScreen **after,
                   GCancellable *cancel, GError **error)
{
    ServerDriver *self = (ServerDriver *)driver;
    SpoorPoint at = input->from;
    switch (input->verb) {
    case SPOOR_VERB_TYPE:
        return type_text(self, input, cancel, error);
    case SPOOR_VERB_TAP:
        return send_gesture(self, "/appium/gestures/click",
                            json_pack("{s{si si}}", "offset", "x", at.x, "y", at.y), cancel, error);
    case SPOOR_VERB_LONG_TAP:
        return send_gesture(
            self, "/appium/gestures/long_click",
            json_pack("{s{si si} si}", "offset", "x", at.x, "y", at.y, "duration", SPOOR_LONG_TAP_MS), cancel,
            error);
    case SPOOR_VERB_SWIPE:
        return send_gesture(self, "/actions", swipe_body(input), cancel, error);
    default:
        return press_key(self, input->key_code, cancel, error);
    }
}

static const char *why_untypable(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL))
        return "the text is not valid UTF-8";
    return strlen(text) > MAX_TEXT_BYTES ? "the UiAutomator2 server types at most 10000 bytes at once" : NULL;
}

static void free_driver(void *driver)
{
    ServerDriver *self = (ServerDriver *)driver;
    g_clear_pointer(&self->tree, spoor_screen_unref);
    g_string_free(self->source, true);
    g_free(self);
}

SpoorAdbDriver *spoor_server_driver_new(SpoorServer *server, SpoorFocus *focus, SpoorAdbDriver *keyboard)
{
    ServerDriver *self = g_new(ServerDriver, 1);
    *self =
        (ServerDriver){.server = server, .focus = focus, .keyboard = keyboard, .source = g_string_new("")};
    self->driver = (SpoorAdbDriver){.name = "server",
                                    .how = "through the UiAutomator2 server",
                                    .capture = capture,
                                    .inject = inject,
                                    .why_untypable = why_untypable,
                                    .free = free_driver};
    return &self->driver;
}
