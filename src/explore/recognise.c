#include "explore/recognise.h"

#include "screen/widget.h"

SpoorGesture spoor_event_gesture(const SpoorEvent *event)
{
    if (event->verb == SPOOR_VERB_SCROLL)
        for (SpoorGesture gesture = SPOOR_GESTURE_SCROLL_DOWN; gesture < SPOOR_GESTURE_COUNT; gesture++)
            if (g_strcmp0(spoor_event_argument(event, 0), spoor_gesture_direction(gesture)) == 0)
                return gesture;
    return event->verb == SPOOR_VERB_TAP        ? SPOOR_GESTURE_TAP
           : event->verb == SPOOR_VERB_LONG_TAP ? SPOOR_GESTURE_LONG_TAP
           : event->verb == SPOOR_VERB_TYPE     ? SPOOR_GESTURE_TYPE
                                                : SPOOR_GESTURE_COUNT;
}

int spoor_reading_offer_on(const SpoorReading *reading, const SpoorWidget *widget, SpoorGesture gesture)
{
    for (guint i = 0; i < reading->offers->len; i++)
        if (spoor_reading_widget(reading, i) == widget && spoor_reading_offer(reading, i)->gesture == gesture)
            return (int)i;
    return -1;
}

int spoor_reading_offer_of(const SpoorReading *reading, const SpoorEvent *event, const SpoorWidget *widget)
{
    SpoorGesture gesture = spoor_event_gesture(event);
    if (widget == NULL && gesture == SPOOR_GESTURE_TYPE)
        widget = spoor_screen_focused_field(reading->screen);
    int position = spoor_reading_offer_on(reading, widget, gesture);
    if (position < 0 && gesture == SPOOR_GESTURE_TAP &&
        (event->hints.has_touch || event->arguments->len == 2)) {
        SpoorPoint point = {spoor_event_number(event, 0, event->hints.touch.x),
                            spoor_event_number(event, 1, event->hints.touch.y)};
        for (guint i = 0; i < reading->offers->len; i++)
            if (spoor_reading_offer(reading, i)->role == SPOOR_ROLE_SURFACE &&
                spoor_rect_contains(spoor_reading_widget(reading, i)->bounds, point))
                position = (int)i;
    }
    return position;
}

bool spoor_event_is_repeatable(const SpoorEvent *event)
{
    switch (event->verb) {
    case SPOOR_VERB_BACK:
    case SPOOR_VERB_WAIT:
        return true;
    case SPOOR_VERB_KEY:
        return g_strcmp0(spoor_event_argument(event, 0), "menu") == 0 ||
               g_strcmp0(spoor_event_argument(event, 0), "back") == 0;
    case SPOOR_VERB_LINK:
    case SPOOR_VERB_SHAKE:
    case SPOOR_VERB_QR:
    case SPOOR_VERB_SMS:
    case SPOOR_VERB_SHARE:
    case SPOOR_VERB_FINGERPRINT:
        return !spoor_event_uses_secret(event) && event->switches == 0;
    default:
        return false;
    }
}

guint64 spoor_edge_key(guint64 key, const SpoorEvent *event)
{
    return event->verb == SPOOR_VERB_TYPE && event->hints.chooser != SPOOR_BY_EXPLORER ? ~key : key;
}

void spoor_action_keep_text(SpoorAction *action, const SpoorEvent *event)
{
    const char *text = spoor_event_argument(event, 0);
    if (event->verb == SPOOR_VERB_TYPE && event->hints.chooser != SPOOR_BY_EXPLORER && text != NULL &&
        !spoor_event_uses_secret(event)) {
        g_free(action->taught_text);
        action->taught_text = g_strdup(text);
    }
}
