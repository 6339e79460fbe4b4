#include "explore/turn.h"

#include "screen/widget.h"

SpoorChoice *spoor_choice_new(SpoorEvent *event, const char *reason_format, ...)
{
    SpoorChoice *choice = g_new0(SpoorChoice, 1);
    choice->event = event;
    va_list arguments;
    va_start(arguments, reason_format);
    choice->reason = g_strdup_vprintf(reason_format, arguments);
    va_end(arguments);
    return choice;
}

void spoor_choice_free(SpoorChoice *choice)
{
    if (choice == NULL)
        return;
    g_clear_pointer(&choice->event, spoor_event_free);
    g_free(choice->reason);
    g_strfreev(choice->route);
    g_free(choice);
}

bool spoor_turn_avoids_point(const SpoorTurn *turn, SpoorPoint point)
{
    const SpoorReading *reading = turn->reading;
    const SpoorWidget *receiver = spoor_screen_receiver_at(reading->screen, point);
    const SpoorWidget *topmost = spoor_screen_widget_at(reading->screen, point);
    for (guint i = 0; i < reading->offers->len; i++)
        if (!reading->allowed[i] && spoor_reading_widget(reading, i) == receiver)
            return true;
    return (receiver != NULL && spoor_guard_forbids_widget(turn->guard, reading->screen, receiver) != NULL) ||
           (topmost != NULL && spoor_guard_forbids_widget(turn->guard, reading->screen, topmost) != NULL);
}

/* A tap anywhere on the surface but its rim, where the system takes gestures; NULL if that spot is avoided.
 */
static SpoorEvent *surface_event(const SpoorTurn *turn, SpoorRect box)
{
    SpoorPoint point = {
        box.left + (int)((box.right - box.left) * g_rand_double_range(turn->random, 0.1, 0.9)),
        box.top + (int)((box.bottom - box.top) * g_rand_double_range(turn->random, 0.1, 0.9))};
    if (point.x < 0 || point.y < 0 || spoor_turn_avoids_point(turn, point))
        return NULL;
    return spoor_event_new_touch(SPOOR_VERB_TAP, point, point);
}

SpoorChoice *spoor_turn_take_offer(const SpoorTurn *turn, guint position, bool varied, const char *reason)
{
    const SpoorReading *reading = turn->reading;
    const SpoorOffer *offer = spoor_reading_offer(reading, position);
    const SpoorWidget *widget = spoor_reading_widget(reading, position);
    SpoorChoice *choice = spoor_choice_new(NULL, "%s", reason);
    choice->patience_ms = spoor_recent_patience(turn->recent, reading->actions[position], widget);
    if (offer->role == SPOOR_ROLE_SURFACE)
        choice->event = surface_event(turn, widget->bounds);
    if (choice->event != NULL)
        return choice;

    SpoorTyping typing = {.varied = varied, .ascii_only = turn->recent->ascii_only};
    if (offer->gesture == SPOOR_GESTURE_TYPE)
        choice->event = spoor_forms_type(turn->forms, reading, position, typing, turn->random);
    else if (spoor_gesture_is_scroll(offer->gesture))
        choice->event = spoor_event_new(SPOOR_VERB_SCROLL, spoor_gesture_direction(offer->gesture), NULL);
    else
        choice->event =
            spoor_event_new(offer->gesture == SPOOR_GESTURE_TAP ? SPOOR_VERB_TAP : SPOOR_VERB_LONG_TAP, NULL);
    choice->widget = widget;
    choice->event->spot = offer->spot;
    spoor_event_aim(choice->event, reading->screen, widget);
    return choice;
}
