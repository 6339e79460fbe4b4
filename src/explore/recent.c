#include "explore/recent.h"

#include <string.h>

#include "explore/worth.h"

enum {
    WATCH_MS = 1900,
    EARNED_PER_STEP_MS = 70, /* three times as much in an app that has reacted slowly */
    SLOW_MS = 300,
    VERY_SLOW_MS = 1000,
};

void spoor_recent_init(SpoorRecent *recent)
{
    *recent = (SpoorRecent){.stopped = true, .watch_credit_ms = 3 * WATCH_MS};
}

int spoor_recent_patience(const SpoorRecent *recent, const SpoorAction *action, const SpoorWidget *widget)
{
    if (action->reaction_ms >= SLOW_MS && action->set != SPOOR_SET_DEAD)
        return MAX(WATCH_MS, action->reaction_ms + action->reaction_ms / 2);
    if (action->watched || action->role > SPOOR_ROLE_SUBMIT ||
        (action->tries > 0 && action->set != SPOOR_SET_DEAD))
        return 0;
    if (action->remembered_live)
        return WATCH_MS;
    /* Doing nothing is most surprising in a real button, and among widgets whose peers lead somewhere. */
    bool likely = action->role == SPOOR_ROLE_SUBMIT || spoor_worth_of_family(action) > 1 ||
                  (widget != NULL && strstr(widget->class_name, "Button") != NULL);
    return recent->watch_credit_ms >= (likely ? 1 : 3) * WATCH_MS ? WATCH_MS : 0;
}

static void note_reaction(SpoorRecent *recent, SpoorAction *action, int reaction_ms)
{
    action->reaction_ms = reaction_ms;
    recent->saw_slow_reaction |= reaction_ms >= VERY_SLOW_MS;
}

static void add_watch(SpoorRecent *recent, const SpoorResult *result)
{
    const SpoorHints *hints = &result->step->event->hints;
    bool reacted = hints->effect != SPOOR_EFFECT_NONE;
    if (result->action == NULL || result->action->role == SPOOR_ROLE_LAUNCH)
        return;
    int earned =
        (recent->saw_slow_reaction ? 3 : 1) * EARNED_PER_STEP_MS - (reacted ? 0 : result->watched_ms);
    recent->watch_credit_ms = MIN(recent->watch_credit_ms + earned, 8 * WATCH_MS);
    result->action->watched |= result->watched_ms > 0;
    if (reacted && result->watched_ms > 0)
        note_reaction(recent, result->action, hints->reaction_ms);
}

/* Unlike a box, a switch is stored at once. */
static bool ticks_box(const SpoorResult *result)
{
    if (result->offer < 0 || result->step->event->verb != SPOOR_VERB_TAP)
        return false;
    const char *name = spoor_reading_widget(result->before, result->offer)->class_name;
    return strstr(name, "CheckBox") != NULL || strstr(name, "RadioButton") != NULL;
}

void spoor_recent_add(SpoorRecent *recent, const SpoorResult *result)
{
    const SpoorEvent *event = result->step->event;
    bool launched = event->verb == SPOOR_VERB_LAUNCH, waited = event->verb == SPOOR_VERB_WAIT;
    bool unchanged = result->before != NULL && result->before == result->after;
    recent->steps++;
    recent->last_verb = event->verb;
    recent->launches = launched ? recent->launches + 1 : 0;
    recent->waits = waited ? recent->waits + 1 : 0;
    recent->starting = spoor_event_restarts(event) || (recent->starting && waited);
    recent->steps_outside = result->blocked ? recent->steps_outside + 1 : 0;
    bool stayed =
        result->before != NULL && result->after != NULL && result->before->page == result->after->page;
    recent->steps_on_page = stayed && !launched ? recent->steps_on_page + 1 : 0;
    recent->steps_without_change = unchanged ? recent->steps_without_change + 1 : 0;
    if (event->hints.effect == SPOOR_EFFECT_FAILURE || event->verb == SPOOR_VERB_STOP)
        recent->stopped = true;
    else if (launched || result->after != NULL)
        recent->stopped = false;
    /* A launch is no event, but it takes as long as a few, and each makes the next dearer for a while. */
    recent->launch_cost += (spoor_tuning.launch - recent->launch_cost) / 10;
    if (recent->starting)
        recent->launch_cost += launched ? spoor_tuning.launch : 1;
    if (event->verb == SPOOR_VERB_ROTATE)
        recent->rotated = event->hints.chooser == SPOOR_BY_EXPLORER &&
                          g_strcmp0(spoor_event_argument(event, 0), "portrait") != 0;
    if (event->verb == SPOOR_VERB_ROTATE && recent->rotated && result->before != NULL) {
        *(recent->ticked ? &result->before->page->turned_on_tick : &result->before->page->turned) = true;
        recent->ignores_rotation = unchanged;
    }
    recent->ticked = stayed && !unchanged && ticks_box(result);
    add_watch(recent, result);
}

void spoor_recent_see_app(SpoorRecent *recent, SpoorAction *slow, int delay_ms)
{
    recent->stopped = false;
    if (slow != NULL)
        note_reaction(recent, slow, MAX(delay_ms, WATCH_MS));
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
