#include "explore/recent.h"

/* In taps. A launch is no event, but it takes as long as a few, and each makes the next dearer for a while.
 */
static const double LAUNCH_COST = 2.5;
static const double LAUNCH_COST_DECAY = 0.9;

void spoor_recent_init(SpoorRecent *recent)
{
    *recent = (SpoorRecent){.stopped = true, .form_generation = 1};
}

static bool empties_forms(const SpoorResult *result)
{
    const SpoorReading *before = result->before, *after = result->after;
    if (before == NULL || after == NULL || spoor_event_restarts(result->step->event))
        return true;
    bool submitted =
        result->offer >= 0 && spoor_reading_offer(before, result->offer)->role == SPOOR_ROLE_SUBMIT;
    return before->view->activity != after->view->activity || (submitted && after != before);
}

void spoor_recent_add(SpoorRecent *recent, const SpoorResult *result)
{
    const SpoorEvent *event = result->step->event;
    bool launched = event->verb == SPOOR_VERB_LAUNCH;
    bool unchanged = result->before != NULL && result->before == result->after;
    recent->steps++;
    recent->last_verb = event->verb;
    recent->launches = launched ? recent->launches + 1 : 0;
    recent->steps_outside = result->blocked ? recent->steps_outside + 1 : 0;
    recent->steps_without_change = unchanged ? recent->steps_without_change + 1 : 0;
    recent->form_generation += empties_forms(result);
    if (event->hints.effect == SPOOR_EFFECT_FAILURE || event->verb == SPOOR_VERB_STOP)
        recent->stopped = true;
    else if (launched || result->after != NULL)
        recent->stopped = false;
    recent->launch_cost = LAUNCH_COST + (recent->launch_cost - LAUNCH_COST) * LAUNCH_COST_DECAY;
    if (spoor_event_restarts(event))
        recent->launch_cost += LAUNCH_COST;
    if (event->verb == SPOOR_VERB_ROTATE)
        recent->rotated = event->hints.chooser == SPOOR_BY_EXPLORER &&
                          g_strcmp0(spoor_event_argument(event, 0), "portrait") != 0;
}

void spoor_recent_see_app(SpoorRecent *recent)
{
    recent->stopped = false;
}

bool spoor_recent_refuse(SpoorRecent *recent, const SpoorEvent *event)
{
    recent->refusals++;
    if (event->verb == SPOOR_VERB_ROTATE) {
        recent->cannot_rotate = true;
        return true;
    }
    if (event->verb != SPOOR_VERB_TYPE || recent->ascii_only)
        return false;
    recent->ascii_only = !g_str_is_ascii(spoor_event_argument(event, 0));
    return recent->ascii_only;
}
