/* Writes a path as a POSIX shell script that drives the phone through adb alone. */
#include <string.h>

#include "base/text.h"
#include "exchange/sh_functions.h"
#include "exchange/translation.h"
#include "library/runs.h"
#include "path/event_text.h"
#include "screen/activity.h"
#include "screen/widget.h"

typedef struct {
    SpoorTranslation *translation;
    const SpoorEvent *event;
    GString *steps;
    GHashTable *called; /* the names of the functions that the steps call */
} Script;

/* Starts a line. */
static void start(Script *script, const char *function)
{
    g_hash_table_add(script->called, g_strdup(function));
    g_string_append_printf(script->steps, "\n%s", function);
}

/* The same, with words that come from this file or are numbers, and so need no quotes. */
G_GNUC_PRINTF(3, 4) static void call(Script *script, const char *function, const char *format, ...)
{
    start(script, function);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(script->steps, format, arguments);
    va_end(arguments);
}

/* The script may be shown on a terminal, so printf makes the characters that would steer one. */
static void add_word(Script *script, const char *before, const char *text)
{
    if (text == NULL)
        return;
    g_autofree char *quoted = g_shell_quote(text);
    g_string_append_printf(script->steps, " %s", before);
    for (const char *at = quoted; *at != '\0'; at = g_utf8_next_char(at)) {
        if (*at == '\n' || *at == '\t' || !spoor_unichar_is_unsafe(g_utf8_get_char(at))) {
            g_string_append_unichar(script->steps, g_utf8_get_char(at));
            continue;
        }
        g_string_append(script->steps, "'\"$(printf '");
        for (const char *byte = at; byte < g_utf8_next_char(at); byte++)
            g_string_append_printf(script->steps, "\\%03o", (guchar)*byte);
        g_string_append(script->steps, "')\"'");
    }
}

/* Caller frees. */
static char *variable_of(const char *secret)
{
    g_autofree char *name = g_ascii_strup(secret, -1);
    return g_strconcat("SPOOR_SECRET_", name, NULL);
}

static void add_argument(Script *script, const char *before, guint position)
{
    const SpoorArgument *argument = &g_array_index(script->event->arguments, SpoorArgument, position);
    g_autofree char *variable = argument->reference ? variable_of(argument->text) : NULL;
    if (variable != NULL)
        g_string_append_printf(script->steps, " %s\"$%s\"", before, variable);
    else
        add_word(script, before, argument->text);
}

static void add_seconds(Script *script, int ms)
{
    g_string_append_printf(script->steps, ms % 1000 == 0 ? " %d" : " %d.%03d", ms / 1000, ms % 1000);
}

static int number(const Script *script, guint position, int fallback)
{
    return spoor_event_number(script->event, position, fallback);
}

static bool first_is(const Script *script, const char *word)
{
    return g_strcmp0(spoor_event_argument(script->event, 0), word) == 0;
}

/* Starts a line that waits for something on the screen, which an optional step may do without. */
static void call_waiting(Script *script, const char *function)
{
    g_hash_table_add(script->called, g_strdup(function));
    if (script->event->optional)
        call(script, "optional", " %s", function);
    else
        start(script, function);
}

/* The script knows neighbours only roughly, so where the recorded screen is at hand, the widget's place among
 * the matches stands in for near=. Borrows the event's strings. */
static SpoorSelector selector_for_script(Script *script)
{
    const SpoorEvent *event = script->event;
    if (event->selector.near == NULL)
        return event->selector;
    g_autoptr(SpoorScreen) screen =
        spoor_library_screen(script->translation->library, event->hints.before.digest);
    SpoorSelector counted = event->selector;
    counted.near = NULL;
    counted.has_index = false;
    g_autoptr(GPtrArray) found = screen != NULL ? spoor_selector_find(&event->selector, screen) : NULL;
    g_autoptr(GPtrArray) matches = screen != NULL ? spoor_selector_find(&counted, screen) : NULL;
    guint position = 0;
    if (found == NULL || found->len != 1 || !g_ptr_array_find(matches, found->pdata[0], &position)) {
        spoor_translation_warn(script->translation,
                               "the script judges near= only roughly, and may find another widget");
        return event->selector;
    }
    counted.has_index = true;
    counted.index = (int)position;
    return counted;
}

/* `otherwise` stands for an empty selector. */
static void add_selector(Script *script, const char *otherwise)
{
    const SpoorSelector selector = selector_for_script(script);
    add_word(script, "id=", selector.id);
    add_word(script, "text=", selector.text);
    add_word(script, "desc=", selector.desc);
    add_word(script, "class=", selector.class_name);
    add_word(script, "near=", selector.near);
    if (selector.has_index)
        g_string_append_printf(script->steps, " index=%d", selector.index);
    if (spoor_selector_is_empty(&selector))
        g_string_append(script->steps, otherwise);
}

static void ask_a_person(Script *script, const char *warning)
{
    start(script, "by_hand");
    spoor_translation_warn(script->translation, warning);
}

static void cannot(Script *script)
{
    ask_a_person(script, "adb cannot do this, so the script asks a person");
}

static void write_stop(Script *script)
{
    call(script, "act", " am force-stop \"$package\"");
}

static void write_launch(Script *script)
{
    if (first_is(script, "fresh"))
        call(script, "act", " pm clear \"$package\"");
    else if (!first_is(script, "resume"))
        write_stop(script);
    start(script, "bring_up");
}

static void write_tap(Script *script)
{
    const SpoorEvent *event = script->event;
    int x = number(script, 0, 0);
    int y = number(script, 1, 0);
    if (spoor_selector_is_empty(&event->selector)) {
        if (event->verb == SPOOR_VERB_TAP)
            call(script, "act", " input tap %d %d", x, y);
        else
            call(script, "act", " input swipe %d %d %d %d %d", x, y, x, y, SPOOR_LONG_TAP_MS);
        return;
    }
    call_waiting(script, event->verb == SPOOR_VERB_TAP ? "tap" : "long_tap");
    add_selector(script, "");

    /* Another widget may lie over the centre. A label is touched itself, which reaches its row. */
    SpoorPoint centre = spoor_rect_centre(event->hints.widget.bounds);
    SpoorPoint at = spoor_translation_percent(event->hints.touch, event->hints.widget.bounds);
    bool by_label = event->selector.text != NULL || event->selector.desc != NULL;
    bool off_centre = event->hints.touch.x != centre.x || event->hints.touch.y != centre.y;
    if (event->hints.has_touch && off_centre && !by_label)
        g_string_append_printf(script->steps, " at=%d,%d", at.x, at.y);
}

static void write_type(Script *script)
{
    for (const char *c = spoor_event_argument(script->event, 0); *c != '\0'; c++) {
        if (!g_ascii_isprint(*c) && *c != '\n') {
            ask_a_person(script, "adb types only ASCII without tabs, so the script asks a person");
            return;
        }
    }
    call_waiting(script, "type_into");
    add_argument(script, "", 0);
    add_selector(script, " focused=true");
}

static void write_scroll(Script *script)
{
    const SpoorHints *hints = &script->event->hints;
    SpoorPoint from = spoor_translation_percent(hints->touch, hints->widget.bounds);
    SpoorPoint to = spoor_translation_percent(hints->touch_end, hints->widget.bounds);
    if (!hints->has_touch || spoor_rect_is_empty(hints->widget.bounds))
        spoor_translation_scroll(script->event, &from, &to);
    call_waiting(script, "scroll");
    add_selector(script, " largest=list");
    g_string_append_printf(script->steps, " at=%d,%d to=%d,%d", from.x, from.y, to.x, to.y);
}

static void write_expect(Script *script)
{
    const char *activity = spoor_event_argument(script->event, 0);
    call_waiting(script, activity != NULL ? "expect_activity" : "locate");
    if (activity == NULL) {
        add_selector(script, "");
        return;
    }
    g_autofree char *class_name = spoor_activity_expand(script->translation->path->package, activity);
    add_word(script, "", spoor_activity_short(class_name));
}

static void write_intent(Script *script)
{
    const SpoorEvent *event = script->event;
    bool has_component = false;
    call(script, "act", event->switches & SPOOR_SWITCH_BROADCAST ? " am broadcast" : " am start -W");
    add_argument(
        script, strchr(spoor_event_argument(event, 0), '.') != NULL ? "-a " : "-a android.intent.action.", 0);
    for (guint i = 1; i < event->arguments->len; i++) {
        g_auto(GStrv) pair = g_strsplit(spoor_event_argument(event, i), "=", 2);
        if (strcmp(pair[0], "data") == 0 || strcmp(pair[0], "type") == 0) {
            add_word(script, *pair[0] == 'd' ? "-d " : "-t ", pair[1]);
        } else if (strcmp(pair[0], "component") == 0) {
            add_word(script, strchr(pair[1], '/') != NULL ? "-n " : "-n \"$package\"/", pair[1]);
            has_component = true;
        } else {
            add_word(script, "--es ", pair[0]);
            add_word(script, "", pair[1]);
        }
    }
    g_string_append(script->steps, has_component ? "" : " -p \"$package\"");
}

static void write_network(Script *script)
{
    const char *state = spoor_event_argument(script->event, 0);
    const char *turn = g_str_has_suffix(state, "off") ? "disable" : "enable";
    if (first_is(script, "slow")) {
        start(script, "slow_network");
    } else if (first_is(script, "fast")) {
        call(script, "console", " network speed full");
        call(script, "console", " network delay none");
    } else {
        if (!g_str_has_prefix(state, "data"))
            call(script, "radio", " wifi %s", turn);
        if (!g_str_has_prefix(state, "wifi"))
            call(script, "radio", " data %s", turn);
    }
}

static void write_battery(Script *script)
{
    if (first_is(script, "reset")) {
        call(script, "act", " dumpsys battery reset");
        return;
    }
    if (number(script, 0, 0) == 0)
        spoor_translation_warn(script->translation, "Android shuts down at 0%, so the script sets 1%");
    call(script, "battery", " %d", MAX(number(script, 0, 0), 1));
}

static void write_swipe(Script *script)
{
    call(script, "act", " input swipe %d %d %d %d %d", number(script, 0, 0), number(script, 1, 0),
         number(script, 2, 0), number(script, 3, 0), number(script, 4, SPOOR_SWIPE_MS));
}

static void write_key(Script *script)
{
    call(script, "act", " input keyevent %d", spoor_event_key_code(script->event));
}

static void write_wait(Script *script)
{
    start(script, "pause");
    add_seconds(script, number(script, 0, 0));
}

static void write_link(Script *script)
{
    call(script, "act", " am start -W -a android.intent.action.VIEW -c android.intent.category.BROWSABLE");
    add_argument(script, "-p \"$package\" -d ", 0);
}

static void write_share(Script *script)
{
    if (script->event->switches & SPOOR_SWITCH_IMAGE) {
        cannot(script);
        return;
    }
    call(script, "act", " am start -W -a android.intent.action.SEND -t text/plain -p \"$package\"");
    add_argument(script, "--es android.intent.extra.TEXT ", 0);
}

static void write_notify(Script *script)
{
    call(script, "act", " cmd notification post");
    add_argument(script, "-t ", 0);
    add_argument(script, "spoor ", 1);
}

static void write_rotate(Script *script)
{
    call(script, "setting", " system accelerometer_rotation 0");
    call(script, "setting", " system user_rotation %d",
         spoor_rotation_turns(spoor_event_argument(script->event, 0)));
}

static void write_shake(Script *script)
{
    call(script, "shake", " %d", number(script, 0, SPOOR_SHAKE_SIZE));
    add_seconds(script, number(script, 1, SPOOR_SHAKE_STEP_MS));
    g_string_append_printf(script->steps, " %d", number(script, 2, SPOOR_SHAKE_COUNT));
}

static void write_sms(Script *script)
{
    start(script, "sms");
    add_argument(script, "", 0);
    add_argument(script, "", 1);
}

static void write_call(Script *script)
{
    const char *action = spoor_event_argument(script->event, 1);
    bool rings = action == NULL || strcmp(action, "ring") == 0;
    call(script, "console", " gsm %s", rings ? "call" : action);
    add_argument(script, "", 0);
}

static void write_fingerprint(Script *script)
{
    call(script, "console", " finger touch %d", number(script, 0, 1));
    call(script, "console", " finger remove");
}

static void write_location(Script *script)
{
    call(script, "console", " geo fix");
    add_argument(script, "", 1);
    add_argument(script, "", 0);
}

/* Every verb needs a row, except `include`, which is expanded beforehand. */
static const struct {
    void (*write)(Script *script);
    bool needs_emulator;
} writers[SPOOR_VERB_COUNT] = {
    [SPOOR_VERB_LAUNCH] = {write_launch},
    [SPOOR_VERB_STOP] = {write_stop},
    [SPOOR_VERB_TAP] = {write_tap},
    [SPOOR_VERB_LONG_TAP] = {write_tap},
    [SPOOR_VERB_TYPE] = {write_type},
    [SPOOR_VERB_SCROLL] = {write_scroll},
    [SPOOR_VERB_SWIPE] = {write_swipe},
    [SPOOR_VERB_BACK] = {write_key},
    [SPOOR_VERB_HOME] = {write_key},
    [SPOOR_VERB_KEY] = {write_key},
    [SPOOR_VERB_WAIT] = {write_wait},
    [SPOOR_VERB_EXPECT] = {write_expect},
    [SPOOR_VERB_QR] = {cannot},
    [SPOOR_VERB_LINK] = {write_link},
    [SPOOR_VERB_SHAKE] = {write_shake, .needs_emulator = true},
    [SPOOR_VERB_MESSAGE] = {cannot},
    [SPOOR_VERB_SMS] = {write_sms, .needs_emulator = true},
    [SPOOR_VERB_CALL] = {write_call, .needs_emulator = true},
    [SPOOR_VERB_FINGERPRINT] = {write_fingerprint, .needs_emulator = true},
    [SPOOR_VERB_LOCATION] = {write_location, .needs_emulator = true},
    [SPOOR_VERB_SHARE] = {write_share},
    [SPOOR_VERB_INTENT] = {write_intent},
    [SPOOR_VERB_NOTIFY] = {write_notify},
    [SPOOR_VERB_ROTATE] = {write_rotate},
    [SPOOR_VERB_NETWORK] = {write_network},
    [SPOOR_VERB_BATTERY] = {write_battery},
    [SPOOR_VERB_MANUAL] = {cannot},
};

/* A step that looks at the screen waits for it by itself. */
static void write_pause(Script *script)
{
    const SpoorEvent *event = script->event;
    bool looks = !spoor_selector_is_empty(&event->selector) || event->verb == SPOOR_VERB_EXPECT;
    bool waits_by_itself = looks || event->verb == SPOOR_VERB_WAIT;
    if (script->translation->position == 0 || (waits_by_itself && !event->has_gap))
        return;
    start(script, "pause");
    if (event->has_gap)
        add_seconds(script, event->gap_ms);
}

static void write_step(Script *script)
{
    g_autofree char *line = spoor_event_format(script->event);
    g_string_append_c(script->steps, '\n');
    call(script, "step", " %u", script->translation->position + 1);
    add_word(script, "", line);
    write_pause(script);
    writers[script->event->verb].write(script);
    if (writers[script->event->verb].needs_emulator)
        spoor_translation_warn(script->translation, "adb can do this on an emulator only");
}

static void write_header(SpoorTranslation *translation)
{
    const SpoorPath *path = translation->path;
    GString *out = translation->out;
    g_string_append(out, "#!/bin/sh\n");
    spoor_translation_comment(out, "Walks %s with adb alone. Exported by spoor.",
                              path->name != NULL ? path->name : "a path");
    if (path->note != NULL)
        spoor_translation_comment(out, "Note: %s", path->note);
    if (path->expected != NULL && *path->expected->title != '\0')
        spoor_translation_comment(out, "It is expected to end in a crash: %s", path->expected->title);
    g_string_append(
        out, "#\n"
             "# ANDROID_SERIAL picks the device, and LAUNCHER=PACKAGE/ACTIVITY the activity to start. WAIT "
             "is the\n"
             "# seconds to wait for a widget (15), and PAUSE those before a step that looks for none (1).\n"
             "# Exits with 0 when done, 1 if the app crashed or hung, 2 if a secret or a person is missing,\n"
             "# 3 for device trouble, and 4 if a step's target did not show.\n");
    g_autofree char *package = g_shell_quote(path->package);
    g_string_append_printf(out, "package=%s\n\n", package);
}

void spoor_translate_sh(SpoorTranslation *translation)
{
    g_autoptr(GString) steps = g_string_new(NULL);
    g_autoptr(GHashTable) called = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Script script = {.translation = translation, .steps = steps, .called = called};
    start(&script, "begin");
    g_autoptr(GPtrArray) secrets = spoor_translation_secrets(translation);
    for (guint i = 0; i < secrets->len; i++) {
        const char *name = secrets->pdata[i];
        g_autofree char *variable = variable_of(name);
        if (!g_str_has_suffix(variable, name))
            g_string_append_printf(steps, "\n[ -z \"${SPOOR_SECRET_%s+set}\" ] || %s=$SPOOR_SECRET_%s", name,
                                   variable, name);
        g_string_append_printf(steps, "\n[ -n \"${%s+set}\" ] || give_up 2 'set %s'", variable, variable);
    }
    for (; translation->position < translation->path->events->len; translation->position++) {
        script.event = translation->path->events->pdata[translation->position];
        write_step(&script);
    }

    write_header(translation);
    spoor_sh_append_functions(translation->out, called);
    g_string_append_printf(translation->out, "%s\n\npause\ncheck_for_crash\n", steps->str);
}
