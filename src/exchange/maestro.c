/* Writes a path as a Maestro flow. Each writer returns false, having written nothing, for a step that Maestro
 * has no command for. */
#include <string.h>

#include "exchange/maestro_text.h"
#include "exchange/translation.h"
#include "library/runs.h"
#include "path/event_text.h"
#include "screen/permission.h"
#include "screen/widget.h"

enum {
    ERASED_CHARACTERS = 100,
    SCROLL_MS = 600,
    EXPECT_MS = 10000,
};

/* launchApp grants every permission, so the dialogs that a recording answered will not show. */
static bool answers_permission(const SpoorEvent *event)
{
    const char *id = event->selector.id != NULL ? event->selector.id : event->hints.widget.id;
    return spoor_activity_asks_permission(event->hints.before.activity) ||
           (id != NULL && (strstr(id, "permission_allow") != NULL || strstr(id, "permission_deny") != NULL));
}

static bool write_with_selector(SpoorTranslation *flow, const SpoorEvent *event, const char *before,
                                const char *after)
{
    g_autoptr(SpoorScreen) screen = spoor_library_screen(flow->library, event->hints.before.digest);
    g_autoptr(GString) keys = g_string_new(NULL);
    SpoorNamed named = spoor_maestro_append_selector(keys, event, screen);
    if (named == SPOOR_NAMED_NOT)
        return false;
    if (named == SPOOR_NAMED_LOOSELY)
        spoor_translation_warn(flow, "Maestro has no class= or near=, so it may find another widget");
    if (named == SPOOR_NAMED_BY_PLACE)
        spoor_translation_warn(flow, "Maestro cannot name this widget, so it touches the place where it was");
    g_string_append_printf(flow->out, "- %s%s%s%s}\n", before, keys->str, after,
                           event->optional || answers_permission(event) ? ", optional: true" : "");
    return true;
}

static bool write_tap(SpoorTranslation *flow, const SpoorEvent *event)
{
    const char *opening = event->verb == SPOOR_VERB_TAP ? "tapOn: {" : "longPressOn: {";
    if (!spoor_selector_is_empty(&event->selector))
        return write_with_selector(flow, event, opening, "");
    g_string_append_printf(flow->out, "- %spoint: '%d,%d'}\n", opening, spoor_event_number(event, 0, 0),
                           spoor_event_number(event, 1, 0));
    return true;
}

static bool write_with_argument(SpoorTranslation *flow, const SpoorEvent *event, const char *before,
                                const char *after)
{
    g_string_append_printf(flow->out, "- %s", before);
    spoor_maestro_append_argument(flow->out, event, 0);
    g_string_append_printf(flow->out, "%s\n", after);
    return true;
}

static bool write_type(SpoorTranslation *flow, const SpoorEvent *event)
{
    if (!spoor_selector_is_empty(&event->selector) && !write_with_selector(flow, event, "tapOn: {", ""))
        return false;
    if (event->optional)
        spoor_translation_warn(flow, "Maestro types even if the field is absent");
    g_string_append_printf(flow->out, "- eraseText: %d\n", ERASED_CHARACTERS);
    return write_with_argument(flow, event, "inputText: ", "\n- hideKeyboard");
}

static bool write_scroll(SpoorTranslation *flow, const SpoorEvent *event)
{
    g_autoptr(SpoorScreen) screen = spoor_library_screen(flow->library, event->hints.before.digest);
    SpoorPoint from = event->hints.touch;
    SpoorPoint to = event->hints.touch_end;
    const char *unit = event->hints.has_touch && screen == NULL ? "" : "%";
    if (!event->hints.has_touch) {
        spoor_translation_scroll(event, &from, &to);
        if (!spoor_selector_is_empty(&event->selector))
            spoor_translation_warn(flow,
                                   "it was never run, so Maestro swipes across the middle of the screen");
    } else if (screen != NULL) {
        from = spoor_translation_percent(from, (SpoorRect){0, 0, screen->width, screen->height});
        to = spoor_translation_percent(to, (SpoorRect){0, 0, screen->width, screen->height});
    }
    g_string_append_printf(flow->out, "- swipe: {start: '%d%s,%d%s', end: '%d%s,%d%s', duration: %d}\n",
                           from.x, unit, from.y, unit, to.x, unit, to.y, unit, SCROLL_MS);
    return true;
}

static bool write_swipe(SpoorTranslation *flow, const SpoorEvent *event)
{
    g_string_append_printf(flow->out, "- swipe: {start: '%d,%d', end: '%d,%d', duration: %d}\n",
                           spoor_event_number(event, 0, 0), spoor_event_number(event, 1, 0),
                           spoor_event_number(event, 2, 0), spoor_event_number(event, 3, 0),
                           spoor_event_number(event, 4, SPOOR_SWIPE_MS));
    return true;
}

static bool write_key(SpoorTranslation *flow, const SpoorEvent *event)
{
    static const char *const names[] = {
        [3] = "Home",
        [4] = "Back",
        [19] = "Remote Dpad Up",
        [20] = "Remote Dpad Down",
        [21] = "Remote Dpad Left",
        [22] = "Remote Dpad Right",
        [23] = "Remote Dpad Center",
        [24] = "Volume Up",
        [25] = "Volume Down",
        [26] = "Power",
        [61] = "Tab",
        [66] = "Enter",
        [67] = "Backspace",
        [111] = "Escape",
    };
    guint code = spoor_event_key_code(event);
    if (code >= G_N_ELEMENTS(names) || names[code] == NULL)
        return false;
    g_string_append_printf(flow->out, "- pressKey: %s\n", names[code]);
    return true;
}

static bool write_expect(SpoorTranslation *flow, const SpoorEvent *event)
{
    g_autofree char *timeout = g_strdup_printf("}, timeout: %d", EXPECT_MS);
    return write_with_selector(flow, event, "extendedWaitUntil: {visible: {", timeout);
}

/* For the events whose command depends on nothing but their first argument. */
static bool write_fixed(SpoorTranslation *flow, const SpoorEvent *event)
{
    static const struct {
        SpoorVerb verb;
        const char *argument, *command;
    } commands[] = {
        {SPOOR_VERB_LAUNCH, NULL, "launchApp"},
        {SPOOR_VERB_LAUNCH, "fresh", "launchApp: {clearState: true}"},
        {SPOOR_VERB_LAUNCH, "resume", "launchApp: {stopApp: false}"},
        {SPOOR_VERB_STOP, NULL, "stopApp"},
        {SPOOR_VERB_BACK, NULL, "back"},
        {SPOOR_VERB_ROTATE, "portrait", "setOrientation: PORTRAIT"},
        {SPOOR_VERB_ROTATE, "landscape", "setOrientation: LANDSCAPE_LEFT"},
        {SPOOR_VERB_ROTATE, "reverse-portrait", "setOrientation: UPSIDE_DOWN"},
        {SPOOR_VERB_ROTATE, "reverse-landscape", "setOrientation: LANDSCAPE_RIGHT"},
        {SPOOR_VERB_NETWORK, "off", "setAirplaneMode: enabled"},
        {SPOOR_VERB_NETWORK, "on", "setAirplaneMode: disabled"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (commands[i].verb == event->verb &&
            g_strcmp0(commands[i].argument, spoor_event_argument(event, 0)) == 0) {
            g_string_append_printf(flow->out, "- %s\n", commands[i].command);
            return true;
        }
    }
    return false;
}

static bool write_link(SpoorTranslation *flow, const SpoorEvent *event)
{
    return write_with_argument(flow, event, "openLink: ", "");
}

static bool write_qr(SpoorTranslation *flow, const SpoorEvent *event)
{
    bool adds_file_to_gallery = event->switches == (SPOOR_SWITCH_GALLERY | SPOOR_SWITCH_IMAGE);
    return adds_file_to_gallery && write_with_argument(flow, event, "addMedia: [", "]");
}

static bool write_location(SpoorTranslation *flow, const SpoorEvent *event)
{
    g_string_append_printf(flow->out, "- setLocation: {latitude: '%s', longitude: '%s'}\n",
                           spoor_event_argument(event, 0), spoor_event_argument(event, 1));
    return true;
}

static bool cannot(SpoorTranslation *flow G_GNUC_UNUSED, const SpoorEvent *event G_GNUC_UNUSED)
{
    return false;
}

/* Every verb needs a row, except `include`, which is expanded beforehand. */
static bool (*const writers[SPOOR_VERB_COUNT])(SpoorTranslation *flow, const SpoorEvent *event) = {
    [SPOOR_VERB_LAUNCH] = write_fixed,  [SPOOR_VERB_STOP] = write_fixed,
    [SPOOR_VERB_TAP] = write_tap,       [SPOOR_VERB_LONG_TAP] = write_tap,
    [SPOOR_VERB_TYPE] = write_type,     [SPOOR_VERB_SCROLL] = write_scroll,
    [SPOOR_VERB_SWIPE] = write_swipe,   [SPOOR_VERB_BACK] = write_fixed,
    [SPOOR_VERB_HOME] = write_key,      [SPOOR_VERB_KEY] = write_key,
    [SPOOR_VERB_WAIT] = cannot,         [SPOOR_VERB_EXPECT] = write_expect,
    [SPOOR_VERB_QR] = write_qr,         [SPOOR_VERB_LINK] = write_link,
    [SPOOR_VERB_SHAKE] = cannot,        [SPOOR_VERB_MESSAGE] = cannot,
    [SPOOR_VERB_SMS] = cannot,          [SPOOR_VERB_CALL] = cannot,
    [SPOOR_VERB_FINGERPRINT] = cannot,  [SPOOR_VERB_LOCATION] = write_location,
    [SPOOR_VERB_SHARE] = cannot,        [SPOOR_VERB_INTENT] = cannot,
    [SPOOR_VERB_NOTIFY] = cannot,       [SPOOR_VERB_ROTATE] = write_fixed,
    [SPOOR_VERB_NETWORK] = write_fixed, [SPOOR_VERB_BATTERY] = cannot,
    [SPOOR_VERB_MANUAL] = cannot,
};

static void write_header(SpoorTranslation *flow)
{
    const SpoorPath *path = flow->path;
    g_autoptr(GPtrArray) secrets = spoor_translation_secrets(flow);
    if (path->note != NULL)
        spoor_translation_comment(flow->out, "%s", path->note);
    if (path->expected != NULL)
        spoor_translation_comment(flow->out, "Ends in a crash: %s",
                                  *path->expected->title != '\0' ? path->expected->title
                                                                 : path->expected->signature);
    for (guint i = 0; i < secrets->len; i++)
        spoor_translation_comment(flow->out, "Needs a secret: maestro test -e %s=...",
                                  (char *)secrets->pdata[i]);

    spoor_maestro_append_text(g_string_append(flow->out, "appId: "), path->package);
    if (path->name != NULL)
        spoor_maestro_append_text(g_string_append(flow->out, "\nname: "), path->name);
    if (path->tags->len > 0)
        g_string_append(flow->out, "\ntags:");
    for (guint i = 0; i < path->tags->len; i++)
        spoor_maestro_append_text(g_string_append(flow->out, "\n  - "), path->tags->pdata[i]);
    g_string_append(flow->out, "\n---\n");
}

void spoor_translate_maestro(SpoorTranslation *translation)
{
    bool warned_of_gaps = false;
    write_header(translation);
    for (; translation->position < translation->path->events->len; translation->position++) {
        const SpoorEvent *event = translation->path->events->pdata[translation->position];
        if (event->has_gap && !warned_of_gaps)
            spoor_translation_warn(translation,
                                   "Maestro keeps its own pace, so this gap and all later ones are lost");
        warned_of_gaps |= event->has_gap;
        if (writers[event->verb](translation, event))
            continue;
        g_autofree char *line = spoor_event_format(event);
        spoor_translation_comment(translation->out, "Left out: %s", line);
        spoor_translation_warn(translation, "Maestro cannot express this, so it is left out");
    }
}
