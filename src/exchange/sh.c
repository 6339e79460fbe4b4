/* Writes a path as a POSIX shell script that drives the phone through adb alone. */
#include <string.h>

#include "base/text.h"
#include "exchange/translation.h"
#include "library/runs.h"
#include "path/event_text.h"
#include "path/words.h"
#include "screen/activity.h"
#include "screen/widget.h"

#define ON_EMULATOR "adb can do this on an emulator only"

/* The script may be shown on a terminal, so printf makes the characters that would steer one. */
static void append_quoted(GString *out, const char *text)
{
    g_autofree char *quoted = g_shell_quote(text);
    for (const char *at = quoted; *at != '\0'; at = g_utf8_next_char(at)) {
        if (*at == '\n' || *at == '\t' || !spoor_unichar_is_unsafe(g_utf8_get_char(at))) {
            g_string_append_unichar(out, g_utf8_get_char(at));
            continue;
        }
        g_string_append(out, "'\"$(printf '");
        for (const char *byte = at; byte < g_utf8_next_char(at); byte++)
            g_string_append_printf(out, "\\%03o", (guchar)*byte);
        g_string_append(out, "')\"'");
    }
}

/* Nothing for a NULL `text`. */
static void append_word(GString *out, const char *before, const char *text)
{
    if (text != NULL)
        append_quoted(g_string_append(out, before), text);
}

static void append_argument(GString *out, const SpoorArgument *argument)
{
    if (!argument->reference) {
        append_quoted(out, argument->text);
        return;
    }
    g_autoptr(GPtrArray) parts = spoor_reference_parts(argument->text);
    for (guint i = 0; i < parts->len; i++) {
        const SpoorWord *part = parts->pdata[i];
        g_autofree char *name = g_ascii_strup(part->text, -1);
        if (part->reference)
            g_string_append_printf(out, "\"$SPOOR_SECRET_%s\"", name);
        else
            append_quoted(out, part->text);
    }
}

static void append_seconds(GString *out, int ms)
{
    g_string_append_printf(out, ms % 1000 == 0 ? " %d" : " %d.%03d", ms / 1000, ms % 1000);
}

/* Appends words that come from this file or are numbers, and so need no quotes. Returns true. */
G_GNUC_PRINTF(2, 3) static bool append(SpoorTranslation *script, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(script->out, format, arguments);
    va_end(arguments);
    return true;
}

/* Starts a line that waits for something on the screen, which an optional step may do without. */
static GString *start_waiting(SpoorTranslation *script, const SpoorEvent *event, const char *function)
{
    g_string_append(script->out, event->optional ? "optional " : "");
    return g_string_append(script->out, function);
}

/* The script knows neighbours only roughly, so where the recorded screen is at hand, the widget's place among
 * the matches stands in for near=. Borrows the event's strings. */
static SpoorSelector selector_for_script(SpoorTranslation *script, const SpoorEvent *event)
{
    if (event->selector.near == NULL && event->selector.in == NULL)
        return event->selector;
    g_autoptr(SpoorScreen) screen = spoor_library_screen(script->library, event->hints.before.digest);
    SpoorSelector counted = event->selector;
    counted.near = counted.in = NULL;
    counted.has_index = false;
    g_autoptr(GPtrArray) found = screen != NULL ? spoor_selector_find(&event->selector, screen) : NULL;
    g_autoptr(GPtrArray) matches = screen != NULL ? spoor_selector_find(&counted, screen) : NULL;
    guint position = 0;
    if (found == NULL || found->len != 1 || !g_ptr_array_find(matches, found->pdata[0], &position)) {
        spoor_translation_warn(script, "the script judges near= only roughly, and may find another widget");
        return event->selector;
    }
    if (event->selector.in != NULL)
        spoor_translation_warn(script, "the script goes by the row's place, not by its label");
    counted.has_index = true;
    counted.index = (int)position;
    return counted;
}

/* `otherwise` stands for an empty selector. */
static void append_selector(SpoorTranslation *script, const SpoorEvent *event, const char *otherwise)
{
    const SpoorSelector selector = selector_for_script(script, event);
    append_word(script->out, " id=", selector.id);
    append_word(script->out, " text=", selector.text);
    append_word(script->out, " desc=", selector.desc);
    append_word(script->out, " class=", selector.class_name);
    append_word(script->out, " near=", selector.near);
    if (selector.has_index)
        g_string_append_printf(script->out, " index=%d", selector.index);
    if (spoor_selector_is_empty(&selector))
        g_string_append(script->out, otherwise);
}

static bool write_tap(SpoorTranslation *script, const SpoorEvent *event)
{
    bool is_long = event->verb == SPOOR_VERB_LONG_TAP;
    int x = spoor_event_number(event, 0, 0), y = spoor_event_number(event, 1, 0);
    if (spoor_selector_is_empty(&event->selector))
        return is_long ? append(script, "act input swipe %d %d %d %d %d", x, y, x, y, SPOOR_LONG_TAP_MS)
                       : append(script, "act input tap %d %d", x, y);
    start_waiting(script, event, is_long ? "long_tap" : "tap");
    append_selector(script, event, "");

    /* Another widget may lie over the centre. A label is touched itself, which reaches its row. */
    SpoorPoint centre = spoor_rect_centre(event->hints.widget.bounds);
    SpoorPoint at = spoor_translation_percent(event->hints.touch, event->hints.widget.bounds);
    bool by_label = event->selector.text != NULL || event->selector.desc != NULL;
    bool off_centre = event->hints.touch.x != centre.x || event->hints.touch.y != centre.y;
    if (event->spot.x > 0)
        g_string_append_printf(script->out, " at=%d,%d", event->spot.x, event->spot.y);
    else if (event->hints.has_touch && off_centre && !by_label)
        g_string_append_printf(script->out, " at=%d,%d", at.x, at.y);
    return true;
}

static bool write_type(SpoorTranslation *script, const SpoorEvent *event)
{
    for (const char *c = spoor_event_argument(event, 0); *c != '\0'; c++)
        if (!g_ascii_isprint(*c) && *c != '\n')
            return false;
    append_argument(start_waiting(script, event, "type_into "),
                    &g_array_index(event->arguments, SpoorArgument, 0));
    append_selector(script, event, " focused=true");
    return true;
}

static bool write_scroll(SpoorTranslation *script, const SpoorEvent *event)
{
    const SpoorHints *hints = &event->hints;
    SpoorPoint from = spoor_translation_percent(hints->touch, hints->widget.bounds);
    SpoorPoint to = spoor_translation_percent(hints->touch_end, hints->widget.bounds);
    if (!hints->has_touch || spoor_rect_is_empty(hints->widget.bounds))
        spoor_translation_scroll(event, &from, &to);
    start_waiting(script, event, "scroll");
    append_selector(script, event, " largest=list");
    return append(script, " at=%d,%d to=%d,%d", from.x, from.y, to.x, to.y);
}

static bool write_expect(SpoorTranslation *script, const SpoorEvent *event)
{
    const char *activity = spoor_event_argument(event, 0);
    if (spoor_place_page(activity) != NULL)
        return false;
    g_autofree char *class_name =
        activity != NULL ? spoor_activity_expand(script->path->package, activity) : NULL;
    start_waiting(script, event, activity != NULL ? "expect_activity" : "locate");
    if (activity != NULL)
        append_word(script->out, " ", spoor_activity_short(class_name));
    else
        append_selector(script, event, "");
    return true;
}

static bool write_intent(SpoorTranslation *script, const SpoorEvent *event)
{
    if (spoor_event_uses_secret(event))
        return false;
    GString *out = script->out;
    bool has_component = false;
    g_string_append(out, event->switches & SPOOR_SWITCH_BROADCAST ? "act am broadcast -a "
                                                                  : "act am start -W -a ");
    if (strchr(spoor_event_argument(event, 0), '.') == NULL)
        g_string_append(out, "android.intent.action.");
    append_argument(out, &g_array_index(event->arguments, SpoorArgument, 0));
    for (guint i = 1; i < event->arguments->len; i++) {
        g_auto(GStrv) pair = g_strsplit(spoor_event_argument(event, i), "=", 2);
        if (strcmp(pair[0], "data") == 0 || strcmp(pair[0], "type") == 0) {
            append_word(out, *pair[0] == 'd' ? " -d " : " -t ", pair[1]);
        } else if (strcmp(pair[0], "component") == 0) {
            append_word(out, strchr(pair[1], '/') != NULL ? " -n " : " -n \"$package\"/", pair[1]);
            has_component = true;
        } else {
            append_word(out, " --es ", pair[0]);
            append_word(out, " ", pair[1]);
        }
    }
    return append(script, "%s", has_component ? "" : " -p \"$package\"");
}

static bool write_share(SpoorTranslation *script, const SpoorEvent *event)
{
    static const SpoorVerbRow text = {SPOOR_VERB_SHARE,
                                      "act am start -W -a android.intent.action.SEND -t text/plain -p "
                                      "\"$package\" --es android.intent.extra.TEXT <0>"};
    return !(event->switches & SPOOR_SWITCH_IMAGE) &&
           spoor_translation_write(script, &text, 1, append_argument);
}

static bool write_radios(SpoorTranslation *script, const SpoorEvent *event)
{
    const char *state = spoor_event_argument(event, 0);
    const char *turn = g_str_has_suffix(state, "off") ? "disable" : "enable";
    if (!g_str_has_prefix(state, "data"))
        append(script, "radio wifi %s%s", turn, g_str_has_prefix(state, "wifi") ? "" : "\n");
    return g_str_has_prefix(state, "wifi") || append(script, "radio data %s", turn);
}

static bool write_battery(SpoorTranslation *script, const SpoorEvent *event)
{
    int level = spoor_event_number(event, 0, 0);
    if (level == 0)
        spoor_translation_warn(script, "Android shuts down at 0%, so the script sets 1%");
    return append(script, "battery %d", MAX(level, 1));
}

static bool write_swipe(SpoorTranslation *script, const SpoorEvent *event)
{
    g_string_append(script->out, "act input swipe");
    for (guint i = 0; i < 4; i++)
        g_string_append_printf(script->out, " %d", spoor_event_number(event, i, 0));
    return append(script, " %d", spoor_event_number(event, 4, SPOOR_SWIPE_MS));
}

static bool write_key(SpoorTranslation *script, const SpoorEvent *event)
{
    return append(script, "act input keyevent %d", spoor_event_key_code(event));
}

static bool write_wait(SpoorTranslation *script, const SpoorEvent *event)
{
    append_seconds(g_string_append(script->out, "pause"), spoor_event_number(event, 0, 0));
    return true;
}

static bool write_rotate(SpoorTranslation *script, const SpoorEvent *event)
{
    return append(script, "setting system accelerometer_rotation 0\nsetting system user_rotation %d",
                  spoor_rotation_turns(spoor_event_argument(event, 0)));
}

static bool write_shake(SpoorTranslation *script, const SpoorEvent *event)
{
    g_string_append_printf(script->out, "shake %d", spoor_event_number(event, 0, SPOOR_SHAKE_SIZE));
    append_seconds(script->out, spoor_event_number(event, 1, SPOOR_SHAKE_STEP_MS));
    return append(script, " %d", spoor_event_number(event, 2, SPOOR_SHAKE_COUNT));
}

static bool write_fingerprint(SpoorTranslation *script, const SpoorEvent *event)
{
    return append(script, "console finger touch %d\nconsole finger remove", spoor_event_number(event, 0, 1));
}

/* clang-format off */
static const SpoorVerbRow rows[] = {
    {SPOOR_VERB_LAUNCH, "act pm clear ${user:+--user \"$user\"} \"$package\"\nbring_up", .only = "fresh"},
    {SPOOR_VERB_LAUNCH, "bring_up", .only = "resume"},
    {SPOOR_VERB_LAUNCH, "act am force-stop \"$package\"\nbring_up"},
    {SPOOR_VERB_STOP, "act am force-stop \"$package\""},
    {SPOOR_VERB_TAP, .write = write_tap},
    {SPOOR_VERB_LONG_TAP, .write = write_tap},
    {SPOOR_VERB_TYPE, .write = write_type},
    {SPOOR_VERB_SCROLL, .write = write_scroll},
    {SPOOR_VERB_SWIPE, .write = write_swipe},
    {SPOOR_VERB_BACK, .write = write_key},
    {SPOOR_VERB_HOME, .write = write_key},
    {SPOOR_VERB_KEY, .write = write_key},
    {SPOOR_VERB_WAIT, .write = write_wait},
    {SPOOR_VERB_EXPECT, .write = write_expect},
    {SPOOR_VERB_SHARE, .write = write_share},
    {SPOOR_VERB_INTENT, .write = write_intent},
    {SPOOR_VERB_ROTATE, .write = write_rotate},
    {SPOOR_VERB_LINK, "act am start -W -a android.intent.action.VIEW -c android.intent.category.BROWSABLE "
                      "-p \"$package\" -d <0>"},
    {SPOOR_VERB_NOTIFY, "act cmd notification post -t <0> spoor <1>"},
    {SPOOR_VERB_NETWORK, "slow_network", .only = "slow"},
    {SPOOR_VERB_NETWORK, "console network speed full\nconsole network delay none", .only = "fast"},
    {SPOOR_VERB_NETWORK, .write = write_radios},
    {SPOOR_VERB_BATTERY, "act dumpsys battery reset", .only = "reset"},
    {SPOOR_VERB_BATTERY, .write = write_battery},
    {SPOOR_VERB_SHAKE, .write = write_shake, .warning = ON_EMULATOR},
    {SPOOR_VERB_SMS, "sms <0> <1>", .warning = ON_EMULATOR},
    {SPOOR_VERB_CALL, "console gsm accept <0>", .only = "accept", .warning = ON_EMULATOR},
    {SPOOR_VERB_CALL, "console gsm cancel <0>", .only = "cancel|busy", .warning = ON_EMULATOR},
    {SPOOR_VERB_CALL, "console gsm call <0>", .warning = ON_EMULATOR},
    {SPOOR_VERB_FINGERPRINT, .write = write_fingerprint, .warning = ON_EMULATOR},
    {SPOOR_VERB_LOCATION, "console geo fix <1> <0>", .warning = ON_EMULATOR},
};
/* clang-format on */

/* What the step uses that the script's functions lack, or NULL. */
static const char *missing_feature(SpoorTranslation *script, const SpoorEvent *event)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    spoor_event_list_names(event, true, names);
    spoor_event_list_names(event, false, names);
    bool has_value = event->verb == SPOOR_VERB_READ;
    for (guint i = 0; i < names->len; i++)
        has_value |= spoor_path_gives_name(script->path, names->pdata[i]);
    if (has_value)
        return "read or $UNIQUE";
    if (event->negated)
        return "expect not";
    if (!spoor_selector_is_plain(&event->selector))
        return "~, checked=, enabled= or selected=";
    g_autoptr(SpoorScreen) screen =
        event->selector.in != NULL ? spoor_library_screen(script->library, event->hints.before.digest) : NULL;
    return event->selector.in != NULL && (screen == NULL || spoor_event_only_looks(event)) ? "in=" : NULL;
}

static void write_step(SpoorTranslation *script, const SpoorEvent *event)
{
    g_autofree char *line = spoor_event_format(event);
    g_string_append_printf(script->out, "\nstep %u", script->position + 1);
    append_word(script->out, " ", line);
    bool waits_by_itself = !spoor_selector_is_empty(&event->selector) || event->verb == SPOOR_VERB_EXPECT ||
                           event->verb == SPOOR_VERB_WAIT;
    if (script->position > 0 && event->has_gap)
        append_seconds(g_string_append(script->out, "\npause"), event->gap_ms);
    else if (script->position > 0 && !waits_by_itself)
        g_string_append(script->out, "\npause");
    g_string_append(script->out, spoor_event_uses_secret(event) ? "\nhas_secret=yes\n" : "\n");
    const char *missing = missing_feature(script, event);
    bool written =
        missing == NULL && spoor_translation_write(script, rows, G_N_ELEMENTS(rows), append_argument);
    append(script, "%s\n", written ? "" : "by_hand");
    g_autofree char *lack =
        missing != NULL ? g_strdup_printf("the script cannot express %s, so it asks a person", missing)
                        : NULL;
    if (lack != NULL)
        spoor_translation_warn(script, lack);
    else if (!written)
        spoor_translation_warn(script, event->verb == SPOOR_VERB_TYPE
                                           ? "adb types only ASCII without tabs, so the script asks a person"
                                           : "adb cannot do this, so the script asks a person");
}

static void write_header(GString *out, const SpoorPath *path)
{
    g_string_append(out, "#!/bin/sh\n");
    spoor_translation_comment(out, "Walks %s with adb alone. Exported by spoor.",
                              path->name != NULL ? path->name : "a path");
    if (path->note != NULL)
        spoor_translation_comment(out, "Note: %s", path->note);
    if (path->expected != NULL && *path->expected->title != '\0')
        spoor_translation_comment(out, "It is expected to end in a %s: %s",
                                  spoor_finding_noun(path->expected), path->expected->title);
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

void spoor_translate_sh(SpoorTranslation *script)
{
    append(script, "\nbegin\n");
    g_autoptr(GPtrArray) secrets = spoor_path_secrets(script->path);
    for (guint i = 0; i < secrets->len; i++) {
        const char *name = secrets->pdata[i];
        g_autofree char *upper = g_ascii_strup(name, -1);
        if (strcmp(upper, name) != 0)
            append(script, "[ -z \"${SPOOR_SECRET_%s+set}\" ] || SPOOR_SECRET_%s=$SPOOR_SECRET_%s\n", name,
                   upper, name);
        append(script, "[ -n \"${SPOOR_SECRET_%s+set}\" ] || give_up 2 'set SPOOR_SECRET_%s'\n", upper,
               upper);
    }
    for (; script->position < script->path->events->len; script->position++)
        write_step(script, script->path->events->pdata[script->position]);
    append(script, "\n# A crash may come late.\npause && pause && pause\ncheck_for_crash\n");

    g_autoptr(GString) top = g_string_new(NULL);
    write_header(top, script->path);
    spoor_sh_append_functions(top, script->out->str);
    g_string_prepend(script->out, top->str);
}
