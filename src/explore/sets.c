/* Algorithm 1 of the WeChat paper (Zeng et al., FSE 2016). */
#include "explore/strategy.h"

static const double TIME_CAP = 0.4;

enum {
    /* With fewer, one activity always holds more than the cap. */
    ACTIVITIES_FOR_CAP = 3
};

typedef struct {
    GHashTable *time_ms; /* of gint64, by interned activity */
    gint64 total_ms;
} Sets;

static void *sets_new(void)
{
    Sets *sets = g_new(Sets, 1);
    *sets = (Sets){.time_ms = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    return sets;
}

static void sets_free(void *state)
{
    Sets *sets = state;
    g_hash_table_unref(sets->time_ms);
    g_free(sets);
}

static gint64 *time_in(Sets *sets, const char *activity)
{
    if (!g_hash_table_contains(sets->time_ms, activity))
        g_hash_table_insert(sets->time_ms, (void *)activity, g_new0(gint64, 1));
    return g_hash_table_lookup(sets->time_ms, activity);
}

static void learn(void *state, const SpoorResult *result)
{
    Sets *sets = state;
    if (result->before == NULL)
        return;
    *time_in(sets, result->before->page->activity) += result->step->duration_ms;
    sets->total_ms += result->step->duration_ms;
}

/* The first activity has none to go back to, and each relaunch would only add to its time. */
static bool is_over_cap(Sets *sets, const SpoorTurn *turn)
{
    const SpoorPageNode *first = turn->model->stack.places[0];
    return g_hash_table_size(turn->model->activities) >= ACTIVITIES_FOR_CAP &&
           first->activity != turn->reading->page->activity &&
           *time_in(sets, turn->reading->page->activity) > TIME_CAP * sets->total_ms;
}

/* The position of one of the offers from `first` up to `next`, drawn by weight; -1 if none may be taken. */
static int draw_event(const SpoorTurn *turn, guint first, guint next)
{
    const SpoorReading *reading = turn->reading;
    double weights[SPOOR_GESTURE_COUNT] = {0};
    for (guint i = first; i < next; i++) {
        const SpoorOffer *offer = spoor_reading_offer(reading, i);
        if (reading->allowed[i] && spoor_offer_is_declared(offer))
            weights[i - first] =
                spoor_weights_get(turn->weights, spoor_reading_widget(reading, i), offer->gesture);
    }
    int drawn = spoor_draw_weighted(turn->random, weights, (int)(next - first));
    return drawn < 0 ? -1 : (int)first + drawn;
}

static SpoorChoice *choose(void *state, const SpoorTurn *turn)
{
    const SpoorReading *reading = turn->reading;
    if (is_over_cap(state, turn))
        return spoor_choice_new(spoor_event_new(SPOOR_VERB_BACK, NULL),
                                "this activity has had more than 40%% of the time");

    SpoorSet best = SPOOR_SET_DEAD;
    int chosen = -1, rivals = 0;
    for (guint first = 0, next = 0; first < reading->offers->len; first = next) {
        SpoorSet set = spoor_reading_set(reading, true, first, &next);
        int event = draw_event(turn, first, next);
        if (event < 0 || set == SPOOR_SET_DEAD || set > best)
            continue;
        rivals = set < best ? 1 : rivals + 1;
        best = set;
        if (g_rand_int_range(turn->random, 0, rivals) == 0)
            chosen = event;
    }
    if (chosen < 0)
        return spoor_choice_new(spoor_event_new(SPOOR_VERB_BACK, NULL), "every widget here is in DeadSet");
    static const char *const names[] = {[SPOOR_SET_UNVISITED] = "UnVisitedSet",
                                        [SPOOR_SET_NEW_ACTIVITY] = "NewActSet",
                                        [SPOOR_SET_REFRESH] = "RefreshSet"};
    g_autofree char *reason = g_strdup_printf("drawn from %d in %s", rivals, names[best]);
    return spoor_turn_take_offer(turn, chosen, true, reason);
}

const SpoorStrategyOps spoor_strategy_sets = {
    .name = "sets",
    .new = sets_new,
    .choose = choose,
    .learn = learn,
    .free = sets_free,
    .ignores_pages = true,
};
