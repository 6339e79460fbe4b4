#include "explore/history.h"

/* In taps. A launch is no event, but it takes as long as a few, and each makes the next dearer for a while.
 */
static const double LAUNCH_COST = 2.5;
static const double LAUNCH_COST_DECAY = 0.9;

void spoor_history_init(SpoorHistory *history)
{
    *history = (SpoorHistory){.stopped = true, .form_generation = 1};
}

static bool empties_forms(const SpoorResult *result)
{
    const SpoorReading *before = result->before, *after = result->after;
    if (before == NULL || after == NULL || spoor_event_restarts(result->step->event))
        return true;
    bool submitted = result->offer >= 0 && spoor_reading_offer(before, result->offer)->role == SPOOR_ROLE_SUBMIT;
    return before->view->activity != after->view->activity || (submitted && after != before);
}

void spoor_history_add(SpoorHistory *history, const SpoorResult *result)
{
    const SpoorEvent *event = result->step->event;
    bool launched = event->verb == SPOOR_VERB_LAUNCH;
    bool unchanged = result->before != NULL && result->before == result->after;
    history->steps++;
    history->last_verb = event->verb;
    history->launches = launched ? history->launches + 1 : 0;
    history->steps_outside = result->blocked ? history->steps_outside + 1 : 0;
    history->steps_without_change = unchanged ? history->steps_without_change + 1 : 0;
    history->form_generation += empties_forms(result);
    if (event->hints.effect == SPOOR_EFFECT_FAILURE || event->verb == SPOOR_VERB_STOP)
        history->stopped = true;
    else if (launched || result->after != NULL)
        history->stopped = false;
    history->launch_cost = LAUNCH_COST + (history->launch_cost - LAUNCH_COST) * LAUNCH_COST_DECAY;
    if (spoor_event_restarts(event))
        history->launch_cost += LAUNCH_COST;
    if (event->verb == SPOOR_VERB_ROTATE)
        history->rotated = event->hints.chooser == SPOOR_BY_EXPLORER &&
                           g_strcmp0(spoor_event_argument(event, 0), "portrait") != 0;
}

void spoor_history_see_app(SpoorHistory *history)
{
    history->stopped = false;
}

bool spoor_history_refuse(SpoorHistory *history, const SpoorEvent *event)
{
    history->refusals++;
    if (event->verb == SPOOR_VERB_ROTATE) {
        history->cannot_rotate = true;
        return true;
    }
    if (event->verb != SPOOR_VERB_TYPE || history->ascii_only)
        return false;
    history->ascii_only = !g_str_is_ascii(spoor_event_argument(event, 0));
    return history->ascii_only;
}
