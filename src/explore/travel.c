#include "explore/travel.h"

#include "base/text.h"
#include "explore/recognise.h"
#include "screen/activity.h"
#include "screen/permission.h"

enum {
    MAX_IDLE_WAITS = 2,
    MAX_IDLE_GRANTS = 2,
};

static const SpoorMove *move_at(const GArray *route, guint position)
{
    return &g_array_index(route, SpoorMove, position);
}

static SpoorChoice *grant_permission(const SpoorTurn *turn)
{
    const SpoorReading *reading = turn->reading;
    int position =
        spoor_reading_offer_on(reading, spoor_screen_grant_button(reading->screen), SPOOR_GESTURE_TAP);
    if (position < 0 || !reading->allowed[position] || turn->recent->steps_without_change >= MAX_IDLE_GRANTS)
        return NULL;
    return spoor_turn_take_offer(turn, position, SPOOR_TYPING_FITTING,
                                 "granting the permission opens more of the app");
}

static SpoorChoice *wait_for_content(const SpoorReading *reading)
{
    if (reading->view->idle_waits >= MAX_IDLE_WAITS)
        return NULL;
    for (guint i = 0; i < reading->offers->len; i++)
        if (spoor_offer_is_declared(spoor_reading_offer(reading, i)))
            return NULL;
    return spoor_choice_new(spoor_event_new(SPOOR_VERB_WAIT, "1000", NULL),
                            "nothing here takes touches, so it may still be loading");
}

SpoorChoice *spoor_travel_reflex(const SpoorTurn *turn)
{
    if (turn->recent->rotated && !turn->recent->cannot_rotate)
        return spoor_choice_new(spoor_event_new(SPOOR_VERB_ROTATE, "portrait", NULL),
                                "turning the screen back");
    SpoorChoice *choice = grant_permission(turn);
    return choice != NULL ? choice : wait_for_content(turn->reading);
}

char **spoor_travel_names(const SpoorModel *model, const GArray *route, const char *goal)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 1; i < route->len; i++) {
        const SpoorView *view = move_at(route, i)->view;
        if (view != model->anywhere && (i == 1 || view->activity != move_at(route, i - 1)->view->activity))
            g_strv_builder_add(names, spoor_activity_short(view->activity->name));
    }
    if (goal != NULL)
        g_strv_builder_add(names, spoor_activity_short(goal));
    return g_strv_builder_end(names);
}

static SpoorEvent *event_without_widget(const SpoorAction *action)
{
    if (action->role == SPOOR_ROLE_LAUNCH)
        return spoor_event_new(SPOOR_VERB_LAUNCH, NULL);
    if (action->role == SPOOR_ROLE_BACK_KEY)
        return spoor_event_new(SPOOR_VERB_BACK, NULL);
    if (action->role == SPOOR_ROLE_MENU_KEY)
        return spoor_event_new(SPOOR_VERB_KEY, "menu", NULL);
    SpoorEvent *event = spoor_event_new(action->event->verb, NULL);
    event->switches = action->event->switches;
    for (guint i = 0; i < action->event->arguments->len; i++)
        spoor_event_add_argument(event, spoor_event_argument(action->event, i), false);
    return event;
}

SpoorChoice *spoor_travel_follow(const SpoorTurn *turn, const GArray *route, bool probing, const char *reason,
                                 bool *moves)
{
    const SpoorReading *reading = turn->reading;
    const SpoorAction *action = move_at(route, 0)->action;
    int position = spoor_reading_find(reading, action, turn->random);
    SpoorTyping typing = probing && action->tries > 0 ? SPOOR_TYPING_VARIED : SPOOR_TYPING_FITTING;
    bool submits = position >= 0 && spoor_reading_offer(reading, position)->role == SPOOR_ROLE_SUBMIT;
    bool sends_unfilled = probing && action->tries % 4 == 1;
    int field = submits && !sends_unfilled ? spoor_forms_next_field(turn->forms, reading) : -1;
    *moves = field < 0;
    if (field >= 0)
        return spoor_turn_take_offer(turn, field, typing, "filling the form before its button");
    if (position >= 0)
        return spoor_turn_take_offer(turn, position, typing, reason);
    SpoorChoice *choice = spoor_choice_new(event_without_widget(action), "%s", reason);
    choice->patience_ms = spoor_patience_for(turn->patience, reading, action, NULL);
    return choice;
}

SpoorChoice *spoor_travel_toward(const SpoorTurn *turn, const char *activity)
{
    SpoorChoice *choice = spoor_travel_reflex(turn);
    g_autoptr(GArray) route = choice == NULL ? spoor_route_to_activity(turn, activity) : NULL;
    if (route == NULL)
        return choice;
    g_autofree char *reason =
        g_strdup_printf("on the way to %s, %u step%s off", spoor_activity_short(activity), route->len,
                        spoor_plural(route->len));
    bool moves = false;
    choice = spoor_travel_follow(turn, route, false, reason, &moves);
    choice->route = spoor_travel_names(turn->model, route, activity);
    return choice;
}
