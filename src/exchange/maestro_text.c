#include "exchange/maestro_text.h"

#include <string.h>

#include "exchange/json.h"
#include "exchange/translation.h"
#include "screen/widget.h"

/* A JSON string is valid YAML. */
static void append_scalar(GString *out, const char *text)
{
    json_auto_t *value = spoor_json_text(text);
    g_autofree char *scalar = spoor_json_format(value);
    g_string_append(out, scalar);
}

/* Maestro evaluates "${", a run without "$", and "}". A backslash before any other "$" would stay. */
void spoor_maestro_append_text(GString *out, const char *text)
{
    g_autoptr(GString) literal = g_string_new(NULL);
    for (const char *at = text; *at != '\0'; at++) {
        if (g_str_has_prefix(at, "${") && at[1 + strcspn(at + 1, "$}")] == '}')
            g_string_append_c(literal, '\\');
        g_string_append_c(literal, *at);
    }
    append_scalar(out, literal->str);
}

void spoor_maestro_append_argument(GString *out, const SpoorEvent *event, guint position)
{
    const SpoorArgument *argument = &g_array_index(event->arguments, SpoorArgument, position);
    if (argument->reference)
        g_string_append_printf(out, "\"${%s}\"", argument->text);
    else
        spoor_maestro_append_text(out, argument->text);
}

/* Texts and ids are regular expressions to Maestro. */
static void append_pattern(GString *out, const char *key, const char *text)
{
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (const char *at = text; *at != '\0'; at++) {
        if (strchr("\\.^$|?*+()[]{}", *at) != NULL)
            g_string_append_c(pattern, '\\');
        g_string_append_c(pattern, *at);
    }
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
    if (other_matches > 0)
        g_string_append_printf(out, ", index: %d", earlier);
}

static const char *label_of(const SpoorSelector *selector)
{
    return selector->text != NULL ? selector->text : selector->desc;
}

static SpoorNamed append_for_widget(GString *out, const SpoorEvent *event, const SpoorScreen *screen,
                                    const SpoorWidget *found)
{
    const SpoorWidget *widget = spoor_selector_anchor(&event->selector, found);
    const char *label = label_of(&event->selector);
    const char *id = label == NULL && *widget->id != '\0' ? spoor_widget_short_id(widget) : NULL;
    if (label == NULL && id == NULL && *spoor_widget_own_label(widget) != '\0')
        label = spoor_widget_own_label(widget);
    if (id != NULL || label != NULL) {
        append_keys(out, id, label);
        append_index(out, screen, widget, id, label);
        return SPOOR_NAMED_WELL;
    }
    if (event->verb == SPOOR_VERB_EXPECT)
        return SPOOR_NAMED_NOT;
    SpoorPoint touch = {0};
    spoor_widget_touch_point(screen, widget, &touch);
    touch = spoor_translation_percent(touch, (SpoorRect){0, 0, screen->width, screen->height});
    g_string_append_printf(out, "point: '%d%%,%d%%'", touch.x, touch.y);
    return SPOOR_NAMED_BY_PLACE;
}

SpoorNamed spoor_maestro_append_selector(GString *out, const SpoorEvent *event, const SpoorScreen *screen)
{
    const SpoorSelector *selector = &event->selector;
    g_autoptr(GPtrArray) found = screen != NULL ? spoor_selector_find(selector, screen) : NULL;
    if (found != NULL && found->len == 1)
        return append_for_widget(out, event, screen, found->pdata[0]);

    bool loses_a_part = selector->class_name != NULL || selector->near != NULL;
    bool has_name = selector->id != NULL || label_of(selector) != NULL;
    bool has_place = event->hints.has_touch && event->verb != SPOOR_VERB_EXPECT;
    if (has_place && (!has_name || selector->near != NULL)) {
        g_string_append_printf(out, "point: '%d,%d'", event->hints.touch.x, event->hints.touch.y);
        return SPOOR_NAMED_BY_PLACE;
    }
    if (!has_name)
        return SPOOR_NAMED_NOT;
    append_keys(out, selector->id, label_of(selector));
    if (selector->has_index)
        g_string_append_printf(out, ", index: %d", selector->index);
    return loses_a_part ? SPOOR_NAMED_LOOSELY : SPOOR_NAMED_WELL;
}
