#include "explore/recognise.h"

#include "screen/widget.h"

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
    for (guint i = 0; event->spot.x > 0 && i < reading->offers->len; i++) {
        SpoorPoint spot = spoor_reading_offer(reading, i)->spot;
        if (spoor_reading_widget(reading, i) == widget && spot.x == event->spot.x && spot.y == event->spot.y)
            return (int)i;
    }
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

SpoorAction *spoor_action_of_event(SpoorModel *model, const SpoorEvent *event, const SpoorReading *before,
                                   bool moved)
{
    if (spoor_event_restarts(event))
        return model->launch;
    if (!spoor_event_is_repeatable(event) || (before == NULL && event->verb != SPOOR_VERB_LINK))
        return NULL;
    if (!moved && event->hints.chooser != SPOOR_BY_EXPLORER && event->verb != SPOOR_VERB_BACK)
        return NULL;
    return spoor_model_event_action(model, (before != NULL ? before->view : model->anywhere)->activity,
                                    event);
}
