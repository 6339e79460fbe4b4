#include "run/aim.h"

#include <string.h>

#include "base/error.h"
#include "path/words.h"
#include "screen/activity.h"
#include "screen/widget.h"

enum {
    /* Slow, so that a list flings little and lands in the same place each time. */
    SCROLL_MS = 400,
};

/* A likeness is not enough for what cannot be taken back, nor for a secret that the field would show. */
static bool is_too_risky(const SpoorEvent *event, const SpoorWidget *widget)
{
    const SpoorFingerprint *recorded = &event->hints.widget;
    g_auto(SpoorFingerprint) seen = spoor_fingerprint_of(widget);
    bool same_label = g_strcmp0(seen.label, recorded->label) == 0;
    if (spoor_event_uses_secret(event))
        return !(widget->flags & SPOOR_WIDGET_PASSWORD) && !(same_label && seen.label != NULL);
    if (!event->once)
        return false;
    bool needs_neighbour = event->selector.has_index || seen.label == NULL;
    return !same_label || (needs_neighbour && g_strcmp0(seen.near, recorded->near) != 0);
}

SpoorLocation spoor_aim_locate(const SpoorEvent *event, const SpoorScreen *screen)
{
    if (event->verb == SPOOR_VERB_EXPECT) {
        g_autoptr(GPtrArray) matches = spoor_selector_find(&event->selector, screen);
        return matches->len > 0 ? (SpoorLocation){.how = SPOOR_LOCATED_EXACTLY, .widget = matches->pdata[0]}
                                : (SpoorLocation){.how = SPOOR_LOCATED_NOTHING};
    }
    SpoorLocation location = spoor_locate(screen, &event->selector, &event->hints.widget);
    if (location.how == SPOOR_LOCATED_TIE && event->verb == SPOOR_VERB_TYPE) {
        g_autoptr(GPtrArray) matches = spoor_selector_find(&event->selector, screen);
        const SpoorWidget *field = spoor_widgets_sole(matches, spoor_widget_is_editable);
        if (field != NULL)
            return (SpoorLocation){.how = SPOOR_LOCATED_EXACTLY, .widget = field};
    }
    if (location.how == SPOOR_LOCATED_BY_LIKENESS && is_too_risky(event, location.widget))
        return (SpoorLocation){.how = SPOOR_LOCATED_NOTHING};
    if (location.widget != NULL && spoor_rect_is_empty(spoor_widget_visible_bounds(screen, location.widget)))
        return (SpoorLocation){.how = SPOOR_LOCATED_NOTHING};
    return location;
}

bool spoor_aim_explain(const SpoorEvent *event, const SpoorScreen *screen, SpoorLocation location,
                       GError **error)
{
    g_autofree char *selector = spoor_selector_format(&event->selector);
    const char *activity = spoor_activity_short(screen->activity);
    if (screen->unreadable != NULL)
        return spoor_fail(error, SPOOR_ERROR_DIVERGED, "cannot look for %s: %s", selector,
                          screen->unreadable);
    if (location.how == SPOOR_LOCATED_TIE)
        return spoor_fail(error, SPOOR_ERROR_DIVERGED,
                          "%d widgets on %s fit %s equally; add index= or near=", location.candidates,
                          activity, selector);
    return spoor_fail(error, SPOOR_ERROR_DIVERGED, "nothing on %s matches %s", activity, selector);
}

static bool reaches(const SpoorScreen *screen, SpoorPoint touch, const SpoorWidget *widget)
{
    return spoor_rect_contains(spoor_widget_visible_bounds(screen, widget), touch) &&
           spoor_screen_receiver_at(screen, touch) == spoor_widget_touch_owner(widget);
}

/* Where within a widget the finger went matters to a slider or a map, so a widget of the same size keeps it.
 */
static SpoorPoint touch_point(const SpoorEvent *event, const SpoorScreen *screen, const SpoorWidget *widget)
{
    SpoorRect was = event->hints.widget.bounds, is = widget->bounds;
    SpoorPoint point = {event->hints.touch.x - was.left + is.left, event->hints.touch.y - was.top + is.top};
    bool same_size = was.right - was.left == is.right - is.left && was.bottom - was.top == is.bottom - is.top;
    if (event->hints.has_touch && same_size && reaches(screen, point, widget))
        return point;
    const SpoorWidget *anchor = spoor_selector_anchor(&event->selector, widget);
    if (!spoor_widget_touch_point(screen, anchor, &point))
        spoor_widget_touch_point(screen, widget, &point);
    return point;
}

/* The finger keeps to the middle, clear of the system's edge gestures and the status bar. */
static SpoorInput scroll_input(const SpoorEvent *event, const SpoorScreen *screen, const SpoorWidget *widget)
{
    SpoorInput input = {
        .verb = SPOOR_VERB_SWIPE,
        .from = event->hints.touch,
        .to = event->hints.touch_end,
        .duration_ms = SCROLL_MS,
    };
    if (widget == NULL && event->hints.has_touch)
        return input;
    SpoorRect area = widget != NULL ? spoor_widget_visible_bounds(screen, widget)
                                    : (SpoorRect){.right = screen->width, .bottom = screen->height};
    const char *direction = spoor_event_argument(event, 0);
    int rightward = (strcmp(direction, "right") == 0) - (strcmp(direction, "left") == 0);
    int downward = (strcmp(direction, "down") == 0) - (strcmp(direction, "up") == 0);
    int dx = rightward * ((area.right - area.left) * 3 / 10);
    int dy = downward * ((area.bottom - area.top) * 3 / 10);
    SpoorPoint centre = spoor_rect_centre(area);
    input.from = (SpoorPoint){centre.x + dx, centre.y + dy};
    input.to = (SpoorPoint){centre.x - dx, centre.y - dy};
    return input;
}

static SpoorPoint point_at(const SpoorEvent *event, guint position)
{
    return (SpoorPoint){spoor_event_number(event, position, 0), spoor_event_number(event, position + 1, 0)};
}

SpoorInput spoor_aim_input(const SpoorEvent *event, const SpoorScreen *screen, const SpoorWidget *widget)
{
    if (event->verb == SPOOR_VERB_SCROLL)
        return scroll_input(event, screen, widget);
    if (event->verb == SPOOR_VERB_SWIPE)
        return (SpoorInput){
            .verb = SPOOR_VERB_SWIPE,
            .from = point_at(event, 0),
            .to = point_at(event, 2),
            .duration_ms = spoor_event_number(event, 4, SPOOR_SWIPE_MS),
        };
    if (spoor_verb_spec(event->verb)->motion == SPOOR_MOTION_KEY)
        return (SpoorInput){.verb = SPOOR_VERB_KEY, .key_code = spoor_event_key_code(event)};
    SpoorInput input = {.verb = event->verb, .from = event->hints.touch, .switches = event->switches};
    if (spoor_event_is_tap(event) && event->arguments->len > 0)
        input.from = point_at(event, 0);
    else if (spoor_event_presses_widget(event) && widget != NULL)
        input.from = touch_point(event, screen, widget);
    return input;
}
