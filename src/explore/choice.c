/* Turning an offer into a choice. */
#include "explore/patience.h"
#include "explore/strategy.h"
#include "explore/values.h"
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

static const SpoorArgument *bound_value(const SpoorExplorer *explorer, const SpoorScreen *screen,
                                        const SpoorWidget *field)
{
    for (guint i = explorer->bindings->len; i-- > 0;) {
        const SpoorBinding *binding = &g_array_index(explorer->bindings, SpoorBinding, i);
        g_autoptr(GPtrArray) found = spoor_selector_find(&binding->selector, screen);
        if (g_ptr_array_find(found, field, NULL))
            return &binding->value;
    }
    return NULL;
}

/* A real user name beside a guessed password would be a failed login on somebody's account. */
static bool would_guess_a_secret(const SpoorExplorer *explorer, const SpoorScreen *screen)
{
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++)
        if (spoor_widget_is_editable(widget) && spoor_field_is_secret(widget) &&
            bound_value(explorer, screen, widget) == NULL)
            return true;
    return false;
}

static SpoorEvent *typing_event(SpoorExplorer *explorer, const SpoorReading *reading, guint position,
                                SpoorTyping typing)
{
    const SpoorWidget *field = spoor_reading_widget(reading, position);
    const SpoorAction *action = reading->actions[position];
    const SpoorArgument *bound = bound_value(explorer, reading->screen, field);
    SpoorEvent *event = spoor_event_new(SPOOR_VERB_TYPE, NULL);
    bool vary = typing == SPOOR_TYPING_VARIED && action->tries > 0 && !spoor_field_is_secret(field);
    if (bound != NULL)
        spoor_event_add_argument(event, bound->text, bound->reference);
    else if (vary && g_rand_boolean(explorer->random))
        spoor_event_add_argument(event, spoor_value_awkward(explorer->random, explorer->ascii_only), false);
    else if (action->taught_text != NULL && !would_guess_a_secret(explorer, reading->screen) &&
             (!explorer->ascii_only || g_str_is_ascii(action->taught_text)))
        spoor_event_add_argument(event, action->taught_text, false);
    else
        spoor_event_add_argument(event, spoor_value_fitting(field, vary ? g_rand_int(explorer->random) : 0),
                                 false);
    return event;
}

/* A tap anywhere on the surface but its rim, where the system takes gestures; NULL if that spot is avoided.
 */
static SpoorEvent *surface_event(SpoorExplorer *explorer, const SpoorReading *reading, SpoorRect box)
{
    SpoorPoint point = {
        box.left + (int)((box.right - box.left) * g_rand_double_range(explorer->random, 0.1, 0.9)),
        box.top + (int)((box.bottom - box.top) * g_rand_double_range(explorer->random, 0.1, 0.9))};
    if (point.x < 0 || point.y < 0 || spoor_explorer_avoids_point(explorer, reading, point))
        return NULL;
    return spoor_event_new_touch(SPOOR_VERB_TAP, point, point);
}

SpoorChoice *spoor_explorer_take_offer(SpoorExplorer *explorer, const SpoorReading *reading, guint position,
                                       SpoorTyping typing, const char *reason)
{
    const SpoorOffer *offer = spoor_reading_offer(reading, position);
    const SpoorWidget *widget = spoor_reading_widget(reading, position);
    SpoorChoice *choice = spoor_choice_new(NULL, "%s", reason);
    explorer->intent.action = reading->actions[position];
    choice->patience_ms = spoor_patience_for(explorer, reading->actions[position], widget);
    if (offer->role == SPOOR_ROLE_SURFACE)
        choice->event = surface_event(explorer, reading, widget->bounds);
    if (choice->event != NULL)
        return choice;

    if (offer->gesture == SPOOR_GESTURE_TYPE)
        choice->event = typing_event(explorer, reading, position, typing);
    else if (spoor_gesture_is_scroll(offer->gesture))
        choice->event = spoor_event_new(SPOOR_VERB_SCROLL, spoor_gesture_direction(offer->gesture), NULL);
    else
        choice->event =
            spoor_event_new(offer->gesture == SPOOR_GESTURE_TAP ? SPOOR_VERB_TAP : SPOOR_VERB_LONG_TAP, NULL);
    choice->widget = widget;
    spoor_event_aim(choice->event, reading->screen, widget);
    return choice;
}
