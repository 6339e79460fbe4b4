/* Algorithm 1 of the WeChat paper (Zeng et al., FSE 2016). */
#include "explore/strategy.h"

static const double TIME_CAP = 0.4;

enum {
    /* With fewer, one activity always holds more than the cap. */
    ACTIVITIES_FOR_CAP = 3
};

SpoorSet spoor_reading_set(const SpoorReading *reading, guint first, guint *next)
{
    int widget = spoor_reading_offer(reading, first)->widget;
    bool declared = false, allowed = false;
    SpoorSet best = SPOOR_SET_BLOCKED;
    for (*next = first; *next < reading->offers->len && spoor_reading_offer(reading, *next)->widget == widget;
         ++*next) {
        const SpoorAction *action = reading->actions[*next];
        declared |= spoor_offer_is_declared(spoor_reading_offer(reading, *next));
        allowed |= reading->allowed[*next];
        if (reading->allowed[*next] && action->set != SPOOR_SET_UNVISITED)
            best = MIN(best, action->set);
    }
    if (!declared && best >= SPOOR_SET_DEAD)
        return SPOOR_SET_NONE;
    return allowed && best == SPOOR_SET_BLOCKED ? SPOOR_SET_UNVISITED : best;
}

/* The position of one of the offers from `first` up to `next`, drawn by weight; -1 if none may be taken. */
static int draw_event(SpoorExplorer *explorer, const SpoorReading *reading, guint first, guint next)
{
    double weights[SPOOR_GESTURE_COUNT] = {0};
    for (guint i = first; i < next; i++) {
        const SpoorOffer *offer = spoor_reading_offer(reading, i);
        if (reading->allowed[i] && spoor_offer_is_declared(offer))
            weights[i - first] = reading->actions[i]->bias * spoor_weights_default(offer->gesture);
    }
    int drawn = spoor_draw_weighted(explorer->random, weights, (int)(next - first));
    return drawn < 0 ? -1 : (int)first + drawn;
}

SpoorChoice *spoor_sets_choose(SpoorExplorer *explorer, const SpoorReading *reading)
{
    /* The first activity has none to go back to, and each relaunch would only add to its time. */
    if (explorer->graph->reached_count >= ACTIVITIES_FOR_CAP &&
        spoor_graph_trail_view(explorer->graph, 1) != NULL &&
        reading->view->activity->time_ms > TIME_CAP * explorer->total_ms)
        return spoor_choice_new(spoor_event_new(SPOOR_VERB_BACK, NULL),
                                "this activity has had more than 40%% of the time");

    SpoorSet best = SPOOR_SET_DEAD;
    int chosen = -1, rivals = 0;
    for (guint first = 0, next = 0; first < reading->offers->len; first = next) {
        SpoorSet set = spoor_reading_set(reading, first, &next);
        int event = draw_event(explorer, reading, first, next);
        if (event < 0 || set == SPOOR_SET_DEAD || set > best)
            continue;
        rivals = set < best ? 1 : rivals + 1;
        best = set;
        if (g_rand_int_range(explorer->random, 0, rivals) == 0)
            chosen = event;
    }
    if (chosen < 0)
        return spoor_choice_new(spoor_event_new(SPOOR_VERB_BACK, NULL), "every widget here is in DeadSet");
    static const char *const names[] = {[SPOOR_SET_UNVISITED] = "UnVisitedSet",
                                        [SPOOR_SET_NEW_ACTIVITY] = "NewActSet",
                                        [SPOOR_SET_REFRESH] = "RefreshSet"};
    g_autofree char *reason = g_strdup_printf("drawn from %d in %s", rivals, names[best]);
    return spoor_explorer_take_offer(explorer, reading, chosen, SPOOR_TYPING_VARIED, reason);
}

const SpoorStrategyOps spoor_strategy_sets = {.name = "sets", .choose = spoor_sets_choose};
