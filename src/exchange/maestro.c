/* Writes a path as a Maestro flow. */
#include <string.h>

#include "exchange/json.h"
#include "exchange/translation.h"
#include "library/runs.h"
#include "path/event_text.h"
#include "path/words.h"
#include "screen/permission.h"
#include "screen/widget.h"

enum {
    ERASED_CHARACTERS = 100,
    SCROLL_MS = 600,
    EXPECT_MS = 10000,
};

/* hideKeyboard presses BACK whether a keyboard shows or not. Android gives every keyboard's window the first
 * id. */
#define HIDE_KEYBOARD \
    "- runFlow: {when: {visible: {id: 'android:id/inputArea|.*inputmethod.*:id/.*'}}, commands: " \
    "[hideKeyboard]}\n"

/* Maestro searches the system's bars too. These are the names of their buttons. */
#define BAR_LABELS "Back|Home|Overview|Recents|Recent apps"

/* A JSON string is valid YAML. */
static void append_scalar(GString *out, const char *text)
{
    json_auto_t *value = spoor_json_text(text);
    g_autofree char *scalar = spoor_json_format(value);
    g_string_append(out, scalar);
}

/* Maestro evaluates "${", a run without "$", and "}". A backslash before any other "$" would stay. */
static void append_literal(GString *out, const char *text)
{
    for (const char *at = text; *at != '\0'; at++) {
        if (g_str_has_prefix(at, "${") && at[1 + strcspn(at + 1, "$}")] == '}')
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
}

static void append_argument(GString *out, const SpoorArgument *argument)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) parts = argument->reference ? spoor_reference_parts(argument->text) : NULL;
    if (parts == NULL)
        append_literal(text, argument->text);
    for (guint i = 0; parts != NULL && i < parts->len; i++) {
        const SpoorWord *part = parts->pdata[i];
        if (part->reference)
            g_string_append_printf(text, "${%s}", part->text);
        else
            append_literal(text, part->text);
    }
    append_scalar(out, text->str);
}

static void append_text(GString *out, const char *text)
{
    append_argument(out, &(SpoorArgument){.text = (char *)text});
}

/* Texts and ids are regular expressions to Maestro. */
static void append_escaped(GString *pattern, const char *text)
{
    for (const char *at = text; *at != '\0'; at++) {
        if (strchr("\\.^$|?*+()[]{}", *at) != NULL)
            g_string_append_c(pattern, '\\');
        g_string_append_c(pattern, *at);
    }
}

static void append_pattern(GString *out, const char *key, const char *text)
{
    g_autoptr(GString) pattern = g_string_new(NULL);
    append_escaped(pattern, text);
    g_string_append_printf(out, "%s: ", key);
    append_scalar(out, pattern->str);
}

static void append_keys(GString *out, const char *id, const char *label)
{
    if (id != NULL)
        append_pattern(out, "id", id);
    if (id != NULL && label != NULL)
        g_string_append(out, ", ");
    if (label != NULL)
        append_pattern(out, "text", label);
}

static bool same_but_for_case(const char *a, const char *b)
{
    g_autofree char *first = g_utf8_casefold(a, -1);
    g_autofree char *second = g_utf8_casefold(b, -1);
    return strcmp(first, second) == 0;
}

static bool maestro_matches(const SpoorWidget *widget, const char *id, const char *label)
{
    return (id == NULL || same_but_for_case(id, spoor_widget_short_id(widget))) &&
           (label == NULL || same_but_for_case(label, widget->text) ||
            same_but_for_case(label, widget->desc) || same_but_for_case(label, widget->hint));
}

static bool contains(const SpoorWidget *outer, const SpoorWidget *inner)
{
    return outer <= inner && inner < outer->end;
}

/* Maestro counts its matches by top edge and then by left edge, not in tree order. */
static void append_index(GString *out, const SpoorScreen *screen, const SpoorWidget *widget, const char *id,
                         const char *label)
{
    int other_matches = 0;
    int earlier = 0;
    for (const SpoorWidget *other = screen->widgets; other < screen->widgets + screen->count; other++) {
        if (contains(other, widget) || contains(widget, other) || !maestro_matches(other, id, label))
            continue;
        other_matches++;
        earlier += other->bounds.top != widget->bounds.top ? other->bounds.top < widget->bounds.top
                                                           : other->bounds.left < widget->bounds.left;
    }
    if (other_matches > 0 || (id == NULL && spoor_choice_index(BAR_LABELS, label) >= 0))
        g_string_append_printf(out, ", index: %d", earlier);
}

static const char *label_of(const SpoorSelector *selector)
{
    return selector->text != NULL ? selector->text : selector->desc;
}

static bool append_point(SpoorTranslation *flow, GString *out, SpoorPoint point, const char *unit)
{
    spoor_translation_warn(flow, "Maestro cannot name this widget, so it touches the place where it was");
    g_string_append_printf(out, "point: '%d%s,%d%s'", point.x, unit, point.y, unit);
    return true;
}

static bool append_for_widget(SpoorTranslation *flow, GString *out, const SpoorEvent *event,
                              const SpoorScreen *screen, const SpoorWidget *found)
{
    const SpoorWidget *widget = spoor_selector_anchor(&event->selector, found);
    const char *label = label_of(&event->selector);
    bool has_id = label == NULL ? *widget->id != '\0' : spoor_widget_has_resource_id(widget);
    const char *id = has_id ? spoor_widget_short_id(widget) : NULL;
    if (label == NULL && id == NULL && *spoor_widget_own_label(widget) != '\0')
        label = spoor_widget_own_label(widget);
    if (id != NULL || label != NULL) {
        append_keys(out, id, label);
        append_index(out, screen, widget, id, label);
        return true;
    }
    if (spoor_event_only_looks(event))
        return false;
    SpoorPoint touch = {0};
    spoor_widget_touch_point(screen, widget, &touch);
    touch = spoor_translation_percent(touch, (SpoorRect){0, 0, screen->width, screen->height});
    return append_point(flow, out, touch, "%");
}

/* A part that may be a pattern or a reference. Maestro matches whole values, in any case. */
static void append_part(GString *out, const char *key, const SpoorSelector *selector, SpoorPart part)
{
    bool searches = selector->patterns & 1U << part;
    g_autoptr(GString) pattern = g_string_new(searches ? "(?s).*(?-is:" : "");
    g_autoptr(GPtrArray) words =
        selector->references[part] != NULL ? spoor_reference_parts(selector->references[part]) : NULL;
    void (*append)(GString *, const char *) = searches ? append_literal : append_escaped;
    if (words == NULL)
        append(pattern, selector->parts[part]);
    for (guint i = 0; words != NULL && i < words->len; i++) {
        const SpoorWord *word = words->pdata[i];
        if (word->reference)
            g_string_append_printf(pattern, "\\Q${%s}\\E", word->text);
        else
            append(pattern, word->text);
    }
    g_string_append_printf(out, "%s%s: ", out->len > 0 ? ", " : "", key);
    append_scalar(out, g_string_append(pattern, searches ? ").*" : "")->str);
}

/* The selector as it was written, where a recorded screen cannot say what it will match. */
static bool append_as_written(SpoorTranslation *flow, GString *out, const SpoorSelector *selector)
{
    static const SpoorWidgetFlag states[] = {SPOOR_WIDGET_CHECKED, SPOOR_WIDGET_ENABLED,
                                             SPOOR_WIDGET_SELECTED};
    g_autoptr(GString) keys = g_string_new(NULL);
    if (selector->id != NULL)
        append_part(keys, "id", selector, SPOOR_PART_ID);
    if (label_of(selector) != NULL)
        append_part(keys, "text", selector, selector->text != NULL ? SPOOR_PART_TEXT : SPOOR_PART_DESC);
    if (keys->len == 0)
        return false;
    for (gsize i = 0; i < G_N_ELEMENTS(states); i++)
        if ((selector->on | selector->off) & states[i])
            g_string_append_printf(keys, ", %s: %s", spoor_widget_flag_name(g_bit_nth_lsf(states[i], -1)),
                                   selector->on & states[i] ? "true" : "false");
    if (selector->has_index ||
        (selector->id == NULL && spoor_choice_index(BAR_LABELS, label_of(selector)) >= 0))
        g_string_append_printf(keys, ", index: %d", selector->index);
    if (selector->in != NULL) {
        g_autoptr(GString) row = g_string_new(NULL);
        append_part(row, "text", selector, SPOOR_PART_IN);
        g_string_append_printf(keys, ", childOf: {containsChild: {%s}}", row->str);
        spoor_translation_warn(flow, "Maestro finds it only under the parent of the row's label");
    }
    if (selector->class_name != NULL || selector->near != NULL)
        spoor_translation_warn(flow, "Maestro has no class= or near=, so it may find another widget");
    g_string_append(out, keys->str);
    return true;
}

bool spoor_maestro_append_selector(SpoorTranslation *flow, GString *out, const SpoorEvent *event,
                                   const SpoorScreen *screen)
{
    const SpoorSelector *selector = &event->selector;
    if (event->spot.x > 0)
        return event->hints.has_touch && append_point(flow, out, event->hints.touch, "");
    if (!spoor_selector_is_plain(selector) || event->negated ||
        (selector->in != NULL && spoor_event_only_looks(event)))
        return append_as_written(flow, out, selector);
    g_autoptr(GPtrArray) found = screen != NULL ? spoor_selector_find(selector, screen) : NULL;
    if (found != NULL && found->len == 1)
        return append_for_widget(flow, out, event, screen, found->pdata[0]);

    bool has_name = selector->id != NULL || label_of(selector) != NULL;
    bool has_place = event->hints.has_touch && !spoor_event_only_looks(event);
    if (has_place && (!has_name || selector->near != NULL))
        return append_point(flow, out, event->hints.touch, "");
    return append_as_written(flow, out, selector);
}

static bool answers_permission(const SpoorEvent *event)
{
    const char *id = event->selector.id != NULL ? event->selector.id : event->hints.widget.id;
    return spoor_activity_asks_permission(event->hints.before.activity) ||
           (id != NULL && (strstr(id, "permission_allow") != NULL || strstr(id, "permission_deny") != NULL));
}

/* A dialog that grants may not show again. Without one that denies, the flow would test something else. */
static bool grants_permission(const SpoorEvent *event)
{
    const char *id = event->selector.id != NULL ? event->selector.id : event->hints.widget.id;
    return answers_permission(event) && (id == NULL || strstr(id, "deny") == NULL);
}

/* Left to itself, launchApp grants every permission. Taking them back kills the app, so a flow does that only
 * at its start. */
static bool write_launch(SpoorTranslation *flow, const SpoorEvent *event)
{
    bool resumes = !spoor_event_restarts(event), unsets = spoor_event_clears_data(event);
    for (guint i = 0; flow->position == 0 && !resumes && i < flow->path->events->len; i++)
        unsets |= answers_permission(flow->path->events->pdata[i]);
    g_string_append_printf(flow->out, "- launchApp: {%s%spermissions: {%s}}",
                           spoor_event_clears_data(event) ? "clearState: true, " : "",
                           resumes ? "stopApp: false, " : "", unsets ? "all: unset" : "");
    return true;
}

static bool write_with_selector(SpoorTranslation *flow, const SpoorEvent *event, const char *before,
                                const char *after)
{
    g_autoptr(SpoorScreen) screen = spoor_library_screen(flow->library, event->hints.before.digest);
    g_autoptr(GString) keys = g_string_new(NULL);
    if (!spoor_maestro_append_selector(flow, keys, event, screen))
        return false;
    g_string_append_printf(flow->out, "- %s%s%s%s}", before, keys->str, after,
                           event->optional || grants_permission(event) ? ", optional: true" : "");
    return true;
}

static bool write_tap(SpoorTranslation *flow, const SpoorEvent *event)
{
    const char *opening = event->verb == SPOOR_VERB_TAP ? "tapOn: {" : "longPressOn: {";
    if (!spoor_selector_is_empty(&event->selector))
        return write_with_selector(flow, event, opening, "");
    g_string_append_printf(flow->out, "- %spoint: '%d,%d'}", opening, spoor_event_number(event, 0, 0),
                           spoor_event_number(event, 1, 0));
    return true;
}

static bool write_type(SpoorTranslation *flow, const SpoorEvent *event)
{
    bool taps_first = !spoor_selector_is_empty(&event->selector);
    if (taps_first && !write_with_selector(flow, event, "tapOn: {", ""))
        return false;
    if (event->optional)
        spoor_translation_warn(flow, "Maestro types even if the field is absent");
    g_string_append_printf(flow->out, "%s- eraseText: %d", taps_first ? "\n" : "", ERASED_CHARACTERS);
    /* inputText drops line breaks and tabs. */
    const SpoorArgument *typed = &g_array_index(event->arguments, SpoorArgument, 0);
    if (strchr(typed->text, '\t') != NULL)
        spoor_translation_warn(flow, "Maestro cannot type a tab");
    g_auto(GStrv) lines = g_strsplit(typed->text, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        if (line > lines)
            g_string_append(flow->out, "\n- pressKey: Enter");
        if (**line == '\0')
            continue;
        g_string_append(flow->out, "\n- inputText: ");
        append_argument(flow->out, &(SpoorArgument){.text = *line, .reference = typed->reference});
    }
    return true;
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
    g_string_append_printf(flow->out, "- swipe: {start: '%d%s,%d%s', end: '%d%s,%d%s', duration: %d}", from.x,
                           unit, from.y, unit, to.x, unit, to.y, unit, SCROLL_MS);
    return true;
}

static bool write_swipe(SpoorTranslation *flow, const SpoorEvent *event)
{
    g_string_append_printf(flow->out, "- swipe: {start: '%d,%d', end: '%d,%d', duration: %d}",
                           spoor_event_number(event, 0, 0), spoor_event_number(event, 1, 0),
                           spoor_event_number(event, 2, 0), spoor_event_number(event, 3, 0),
                           spoor_event_number(event, 4, SPOOR_SWIPE_MS));
    return true;
}

/* Maestro has a Tab too, but sends a space for it. */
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
        [66] = "Enter",
        [67] = "Backspace",
        [111] = "Escape",
    };
    guint code = spoor_event_key_code(event);
    if (code >= G_N_ELEMENTS(names) || names[code] == NULL)
        return false;
    g_string_append_printf(flow->out, "- pressKey: %s", names[code]);
    return true;
}

static bool write_expect(SpoorTranslation *flow, const SpoorEvent *event)
{
    g_autofree char *timeout = g_strdup_printf("}, timeout: %d", EXPECT_MS);
    return write_with_selector(
        flow, event, event->negated ? "extendedWaitUntil: {notVisible: {" : "extendedWaitUntil: {visible: {",
        timeout);
}

static bool write_read(SpoorTranslation *flow, const SpoorEvent *event)
{
    g_autofree char *name = g_ascii_strup(spoor_event_argument(event, 1), -1);
    if (!write_with_selector(flow, event, "copyTextFrom: {", ""))
        return false;
    g_string_append_printf(flow->out, "\n- evalScript: \"${output['%s'] = maestro.copiedText}\"", name);
    return true;
}

/* Maestro would look for a relative name beside the flow. */
static bool write_qr(SpoorTranslation *flow, const SpoorEvent *event)
{
    SpoorArgument picture = g_array_index(event->arguments, SpoorArgument, 0);
    if (event->switches != (SPOOR_SWITCH_GALLERY | SPOOR_SWITCH_IMAGE))
        return false;
    g_autofree char *absolute = g_canonicalize_filename(picture.text, NULL);
    if (!picture.reference)
        picture.text = absolute;
    g_string_append(flow->out, "- addMedia: [");
    append_argument(flow->out, &picture);
    g_string_append_c(flow->out, ']');
    return true;
}

/* clang-format off */
static const SpoorVerbRow rows[] = {
    {SPOOR_VERB_LAUNCH, .write = write_launch},
    {SPOOR_VERB_STOP, "- stopApp"},
    {SPOOR_VERB_TAP, .write = write_tap},
    {SPOOR_VERB_LONG_TAP, .write = write_tap},
    {SPOOR_VERB_TYPE, .write = write_type},
    {SPOOR_VERB_SCROLL, .write = write_scroll},
    {SPOOR_VERB_SWIPE, .write = write_swipe},
    {SPOOR_VERB_HOME, .write = write_key},
    {SPOOR_VERB_KEY, .write = write_key},
    {SPOOR_VERB_EXPECT, .write = write_expect},
    {SPOOR_VERB_READ, .write = write_read},
    {SPOOR_VERB_QR, .write = write_qr},
    {SPOOR_VERB_BACK, "- back"},
    {SPOOR_VERB_LINK, "- openLink: <0>"},
    {SPOOR_VERB_LOCATION, "- setLocation: {latitude: '<0>', longitude: '<1>'}"},
    {SPOOR_VERB_ROTATE, "- setOrientation: PORTRAIT", .only = "portrait"},
    {SPOOR_VERB_ROTATE, "- setOrientation: LANDSCAPE_LEFT", .only = "landscape"},
    {SPOOR_VERB_ROTATE, "- setOrientation: UPSIDE_DOWN", .only = "reverse-portrait"},
    {SPOOR_VERB_ROTATE, "- setOrientation: LANDSCAPE_RIGHT", .only = "reverse-landscape"},
    {SPOOR_VERB_NETWORK, "- setAirplaneMode: enabled", .only = "off"},
    {SPOOR_VERB_NETWORK, "- setAirplaneMode: disabled", .only = "on"},
};
/* clang-format on */

static void write_header(SpoorTranslation *flow)
{
    const SpoorPath *path = flow->path;
    g_autoptr(GPtrArray) secrets = spoor_path_secrets(flow->path);
    if (path->note != NULL)
        spoor_translation_comment(flow->out, "%s", path->note);
    if (path->expected != NULL)
        spoor_translation_comment(flow->out, "Ends in a %s: %s", spoor_finding_noun(path->expected),
                                  *path->expected->title != '\0' ? path->expected->title
                                                                 : path->expected->signature);
    for (guint i = 0; i < secrets->len; i++)
        spoor_translation_comment(flow->out, "Needs a secret: maestro test -e %s=...",
                                  (char *)secrets->pdata[i]);

    append_text(g_string_append(flow->out, "appId: "), path->package);
    if (path->name != NULL)
        append_text(g_string_append(flow->out, "\nname: "), path->name);
    if (path->tags->len > 0)
        g_string_append(flow->out, "\ntags:");
    for (guint i = 0; i < path->tags->len; i++)
        append_text(g_string_append(flow->out, "\n  - "), path->tags->pdata[i]);
    g_string_append(flow->out, "\n---\n");
    g_autofree char *steps = spoor_path_format(path, false);
    if (g_regex_match_simple("\\$" SPOOR_UNIQUE "\\b", steps, G_REGEX_CASELESS, 0))
        g_string_append(flow->out, "- evalScript: \"${output['UNIQUE'] = 'u' + Date.now().toString(36)}\"\n");
}

/* Maestro keeps what a flow has read apart from the secrets that it is given. */
static gboolean place_name(const GMatchInfo *match, GString *out, gpointer path)
{
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *upper = g_ascii_strup(name, -1);
    bool is_value = spoor_path_gives_name(path, name);
    g_string_append_printf(out, is_value ? "${output['%s']}" : "${%s}", is_value ? upper : name);
    return FALSE;
}

/* Hides the keyboard where a run does: before a touch or BACK, if a field has taken the focus. */
static void hide_keyboard(SpoorTranslation *flow, const SpoorEvent *event, bool *typed, bool *had_focus)
{
    if (spoor_event_touches_screen(event) || event->verb == SPOOR_VERB_BACK) {
        g_autoptr(SpoorScreen) screen = spoor_library_screen(flow->library, event->hints.before.digest);
        bool has_focus = screen != NULL ? spoor_screen_focused_field(screen) != NULL : *typed;
        bool types_on = event->verb == SPOOR_VERB_TYPE && spoor_selector_is_empty(&event->selector);
        if (has_focus && (*typed || !*had_focus) && !types_on)
            g_string_append(flow->out, HIDE_KEYBOARD);
        *had_focus = has_focus;
        *typed = event->verb == SPOOR_VERB_TYPE;
    } else if (event->verb == SPOOR_VERB_LAUNCH) {
        *typed = *had_focus = false;
    }
}

void spoor_translate_maestro(SpoorTranslation *translation)
{
    bool warned_of_gaps = false, typed = false, had_focus = false;
    write_header(translation);
    for (; translation->position < translation->path->events->len; translation->position++) {
        const SpoorEvent *event = translation->path->events->pdata[translation->position];
        if (event->has_gap && !warned_of_gaps)
            spoor_translation_warn(translation,
                                   "Maestro keeps its own pace, so this gap and all later ones are lost");
        warned_of_gaps |= event->has_gap;
        hide_keyboard(translation, event, &typed, &had_focus);
        if (spoor_translation_write(translation, rows, G_N_ELEMENTS(rows), append_argument)) {
            g_string_append_c(translation->out, '\n');
            continue;
        }
        g_autofree char *line = spoor_event_format(event);
        spoor_translation_comment(translation->out, "Left out: %s", line);
        spoor_translation_warn(translation, "Maestro cannot express this, so it is left out");
    }
    g_autoptr(GRegex) reference = g_regex_new("(?<!\\\\)\\$\\{(\\w+)\\}", 0, 0, NULL);
    g_autofree char *placed = g_regex_replace_eval(reference, translation->out->str, -1, 0, 0, place_name,
                                                   (gpointer)translation->path, NULL);
    g_string_assign(translation->out, placed);
}
