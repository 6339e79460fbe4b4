#include "drive/touches.h"

#include <stdlib.h>
#include <string.h>

#include "path/keys.h"
#include "path/words.h"
#include "screen/activity.h"
#include "screen/field.h"
#include "screen/identity.h"
#include "screen/widget.h"

/* The keyboard is not in the tree. It takes about this much of the display, from the bottom. */
#define KEYBOARD_SHARE 0.42
#define SAME_SCREEN 0.5

typedef struct {
    const SpoorScreen *before, *after;
    GPtrArray *events;
} Reading;

static void append(Reading *reading, SpoorEvent *event)
{
    spoor_sighting_set(&event->hints.before, reading->before);
    g_ptr_array_add(reading->events, event);
}

SpoorEvent *spoor_event_for_gap(const SpoorScreen *before, const SpoorScreen *after)
{
    const char *from = spoor_activity_short(before->activity), *to = spoor_activity_short(after->activity);
    g_autofree char *text =
        strcmp(from, to) != 0
            ? g_strdup_printf("Go from %s to %s by hand", from, to)
            : g_strdup_printf("Do by hand on %s what was done there in the recording", from);
    return spoor_event_new(SPOOR_VERB_MANUAL, text, NULL);
}

static bool is_same_screen(const Reading *reading)
{
    return strcmp(reading->before->activity, reading->after->activity) == 0 &&
           (spoor_screen_shape(reading->before) == spoor_screen_shape(reading->after) ||
            spoor_screen_similarity(reading->before, reading->after) >= SAME_SCREEN);
}

static bool has_same_target(const SpoorEvent *a, const SpoorEvent *b)
{
    g_autofree char *first = spoor_selector_format(&a->selector);
    g_autofree char *second = spoor_selector_format(&b->selector);
    return strcmp(first, second) == 0 && g_strcmp0(a->hints.before.activity, b->hints.before.activity) == 0;
}

/* Typing includes the tap on its field, and replaces what was typed there just before. */
static void append_typing(Reading *reading, const SpoorWidget *field, const SpoorWidget *now)
{
    SpoorEvent *event = spoor_event_new(SPOOR_VERB_TYPE, NULL);
    spoor_event_aim(event, reading->before, field);
    if (spoor_widget_is_password(field) || spoor_widget_is_password(now))
        spoor_event_add_argument(event, "PASSWORD", true);
    else
        spoor_event_add_argument(event, strcmp(now->text, now->hint) == 0 ? "" : now->text, false);
    append(reading, event);
    GPtrArray *events = reading->events;
    for (guint i = events->len - 1; i-- > 0;) {
        const SpoorEvent *earlier = events->pdata[i];
        if (has_same_target(earlier, event) &&
            (earlier->verb == SPOOR_VERB_TYPE || earlier->verb == SPOOR_VERB_TAP))
            g_ptr_array_remove_index(events, i);
        else if (earlier->verb != SPOOR_VERB_TYPE)
            break;
    }
}

static bool read_typing(Reading *reading)
{
    const SpoorScreen *before = reading->before;
    bool typed = false;
    for (const SpoorWidget *field = before->widgets; field < before->widgets + before->count; field++) {
        if (!spoor_widget_is_editable(field))
            continue;
        g_auto(SpoorSelector) selector = spoor_selector_for(before, field);
        const SpoorWidget *now = spoor_locate(reading->after, &selector, NULL).widget;
        if (now != NULL && strcmp(now->text, field->text) != 0) {
            append_typing(reading, field, now);
            typed = true;
        }
    }
    return typed;
}

static SpoorEvent *event_for_swipe(const SpoorScreen *screen, const SpoorTouch *touch)
{
    const SpoorWidget *list = spoor_widget_scroller(spoor_screen_widget_at(screen, touch->from));
    int dx = touch->to.x - touch->from.x, dy = touch->to.y - touch->from.y;
    if (list == NULL || abs(dx) > abs(dy))
        return spoor_event_new_touch(SPOOR_VERB_SWIPE, touch->from, touch->to);
    SpoorEvent *event = spoor_event_new(SPOOR_VERB_SCROLL, dy < 0 ? "down" : "up", NULL);
    spoor_event_aim(event, screen, list);
    return event;
}

static bool is_on_navigation_bar(const SpoorScreen *screen, SpoorPoint at)
{
    SpoorBars bars = screen->bars;
    return at.y >= screen->height - bars.bottom || at.x < bars.left || at.x >= screen->width - bars.right;
}

/* HOME is in the middle. Vendors differ on the side of BACK, but the button opposite it always leaves the
 * app.
 */
static SpoorEvent *event_for_navigation(const Reading *reading, SpoorPoint at)
{
    const SpoorScreen *screen = reading->before;
    bool at_bottom = at.y >= screen->height - screen->bars.bottom;
    int fifth = at_bottom ? at.x * 5 / screen->width : at.y * 5 / screen->height;
    if (fifth == 2)
        return spoor_event_new_key(SPOOR_KEY_HOME);
    return strcmp(screen->package, reading->after->package) == 0 ? spoor_event_new_key(SPOOR_KEY_BACK) : NULL;
}

/* NULL for a tap that nothing takes. */
static SpoorEvent *event_for_touch(const Reading *reading, const SpoorTouch *touch)
{
    const SpoorScreen *screen = reading->before;
    if (touch->verb == SPOOR_VERB_TAP && screen->width > 0 && screen->height > 0 &&
        is_on_navigation_bar(screen, touch->from))
        return event_for_navigation(reading, touch->from);
    if (touch->verb == SPOOR_VERB_SWIPE)
        return event_for_swipe(screen, touch);
    if (touch->verb == SPOOR_VERB_KEY)
        return spoor_event_new_key(touch->key_code);
    const SpoorWidget *widget = spoor_screen_receiver_at(screen, touch->from);
    if (widget == NULL)
        return NULL;
    SpoorEvent *event = spoor_event_new(touch->verb, NULL);
    spoor_event_aim(event, screen, widget);
    return event;
}

/* Where the keys fell would give a password away, so touches on the keyboard are never kept. */
static bool is_on_keyboard(const Reading *reading, const SpoorTouch *touch, bool keyboard_is_up)
{
    return keyboard_is_up && touch->verb != SPOOR_VERB_KEY &&
           touch->from.y > reading->before->height * (1 - KEYBOARD_SHARE);
}

static const SpoorWidget *field_under(const SpoorScreen *screen, const SpoorTouch *touch)
{
    const SpoorWidget *widget =
        touch->verb == SPOOR_VERB_TAP ? spoor_screen_receiver_at(screen, touch->from) : NULL;
    return widget != NULL && spoor_widget_is_editable(widget) ? widget : NULL;
}

/* Whether the touches explain the change. Once the screen may have changed there is no telling what a later
 * touch landed on, so only typing may come before the one that left it. */
static bool read_leaving_screen(Reading *reading, const GArray *touches)
{
    const SpoorScreen *before = reading->before;
    if (touches->len == 0)
        return false;
    const SpoorTouch *last = &g_array_index(touches, SpoorTouch, touches->len - 1);
    const SpoorWidget *field = spoor_screen_focused_field(before);
    for (guint i = 0; i + 1 < touches->len; i++)
        if (field == NULL || !is_on_keyboard(reading, &g_array_index(touches, SpoorTouch, i), true))
            return false;
    /* The end of what was typed was never seen, which does not matter for a password that is a reference. */
    bool typed = field != NULL && touches->len > 1;
    if (typed && (!spoor_widget_is_password(field) || is_on_keyboard(reading, last, true)))
        return false;
    SpoorEvent *event = event_for_touch(reading, last);
    if (event == NULL)
        return false;
    if (typed)
        append_typing(reading, field, field);
    append(reading, event);
    return true;
}

static void read_within_screen(Reading *reading, const GArray *touches)
{
    const SpoorScreen *before = reading->before;
    bool typed = read_typing(reading), keyboard_is_up = spoor_screen_focused_field(before) != NULL;
    bool changed = !typed && spoor_screen_content(before) != spoor_screen_content(reading->after);
    for (guint i = 0; i < touches->len; i++) {
        const SpoorTouch *touch = &g_array_index(touches, SpoorTouch, i);
        if (is_on_keyboard(reading, touch, keyboard_is_up) && !(changed && touches->len == 1))
            continue;
        const SpoorWidget *field = field_under(before, touch);
        keyboard_is_up |= field != NULL;
        SpoorEvent *event = field != NULL && typed ? NULL : event_for_touch(reading, touch);
        if (event != NULL)
            append(reading, event);
    }
}

void spoor_touches_interpret(const SpoorScreen *before, const SpoorScreen *after, const GArray *touches,
                             GPtrArray *events)
{
    Reading reading = {.before = before, .after = after, .events = events};
    if (is_same_screen(&reading))
        read_within_screen(&reading, touches);
    else if (!read_leaving_screen(&reading, touches))
        append(&reading, spoor_event_for_gap(before, after));
}
