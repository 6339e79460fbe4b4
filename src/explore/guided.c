/* The guided strategy: go to the work that promises most for the events that it costs. */
#include "base/text.h"
#include "explore/strategy.h"
#include "explore/travel.h"
#include "screen/activity.h"
#include "screen/identity.h"

enum {
    NEARBY_VIEWS = 12,
    TRAP_STEPS = 40,
    SECOND_LOOK_AFTER_STEPS = 12,
    SEARCH_CREDIT_AT_START = 20000,
    SEARCH_CREDIT_PER_STEP = 10,
    MAX_SEARCH_CREDIT = 100000,
};

static const double SLACK_SCORE = 0.08; /* work that promises less may wait for a chore */
static const double LIST_END_SCORE = 0.12;
static const double IDLE_SCORE = 0.02;
static const double ODD_SHARE = 0.02;

/* What a choice was for. */
typedef struct {
    GArray *plan; /* of SpoorMove: what is left to do after it; nullable */
    int refusals; /* those of the run, when it was made */
    guint views_seen;
    bool probing; /* its action was taken for its own sake, not on the way to another */
} Intent;

typedef struct {
    Intent next; /* takes effect if the next step is the last choice */
    Intent last;
    int search_credit; /* how many views searches may still look at */
    guint64 state;
    int steps_in_state;    /* since the state last changed, or the app was launched */
    SpoorAction *scroller; /* the scroll that is being followed to the end of its list; nullable */
    int still_scrolls;     /* its latest tries in a row that did not move it */
} Guided;

static void intent_clear(Intent *intent)
{
    g_clear_pointer(&intent->plan, g_array_unref);
    *intent = (Intent){0};
}

static void *guided_new(void)
{
    Guided *guided = g_new(Guided, 1);
    *guided = (Guided){.search_credit = SEARCH_CREDIT_AT_START};
    return guided;
}

static void guided_free(void *state)
{
    Guided *guided = state;
    intent_clear(&guided->next);
    intent_clear(&guided->last);
    g_free(guided);
}

static const SpoorMove *last_move(const GArray *route)
{
    return &g_array_index(route, SpoorMove, route->len - 1);
}

static char *why_try(const SpoorMove *work)
{
    const SpoorAction *action = work->action;
    if (action->role == SPOOR_ROLE_LAUNCH)
        return g_strdup("a restart may show something new");
    if (action->leads_to != NULL && !action->leads_to->reached)
        return g_strdup_printf("it led to %s before", spoor_activity_short(action->leads_to->name));
    if (action->role == SPOOR_ROLE_LINK && action->tries == 0)
        return g_strdup("an untried deep link");
    if (action->role == SPOOR_ROLE_SCROLL_ON)
        return g_strdup("scrolling may show more");
    if (action->tries == 0 && action->family != NULL && action->family->yield.gain >= 1)
        return g_strdup("untried, and others like it found something new");
    if (action->tries == 0)
        return g_strdup(action->role == SPOOR_ROLE_PLAIN ? "untried, and may react though it does not say so"
                                                         : "untried");
    if (spoor_view_option(work->view, work->action)->tries == 0)
        return g_strdup("tried elsewhere, but not on this screen");
    return g_strdup_printf("nothing better is in reach; tried %d time%s", action->tries,
                           spoor_plural(action->tries));
}

static SpoorChoice *go_to_work(Guided *guided, const SpoorTurn *turn, GArray *route)
{
    const SpoorMove *work = last_move(route);
    guint distance = route->len - 1;
    g_autofree char *why = why_try(work);
    g_autofree char *way = g_strdup_printf("on the way to an action in %s, %u step%s off: %s",
                                           spoor_activity_short(work->view->activity->name), distance,
                                           spoor_plural(distance), why);
    bool moves = false;
    SpoorChoice *choice = spoor_travel_follow(turn, route, distance == 0, distance == 0 ? why : way, &moves);
    if (distance > 0)
        choice->route = spoor_travel_names(turn->model, route, NULL);
    guided->next.probing = moves && distance == 0;
    guided->next.plan = g_array_copy(route);
    if (moves)
        g_array_remove_index(guided->next.plan, 0);
    return choice;
}

/* Whether the app is where the plan expects it. Typing may have changed the view, but not the plan. */
static bool plan_holds(const Intent *last, const SpoorTurn *turn)
{
    if (last->plan == NULL || last->plan->len == 0 || last->refusals != turn->recent->refusals)
        return false;
    const SpoorMove *next = &g_array_index(last->plan, SpoorMove, 0);
    if (next->action->role >= SPOOR_ROLE_BACK_KEY)
        return next->view == turn->reading->view;
    return (next->view == turn->reading->view || next->action->role == SPOOR_ROLE_SUBMIT) &&
           next->action->bias > 0 && spoor_reading_find(turn->reading, next->action, turn->random) >= 0;
}

/* A list's end may hold something else, and leaving loses the place, so a list that moves is followed. */
static SpoorChoice *scroll_on(Guided *guided, const SpoorTurn *turn)
{
    int position =
        guided->scroller != NULL ? spoor_reading_find(turn->reading, guided->scroller, turn->random) : -1;
    if (position < 0)
        return NULL;
    const SpoorWidget *list = spoor_reading_widget(turn->reading, position);
    int last = position;
    while (last + 1 < (int)turn->reading->offers->len &&
           spoor_reading_widget(turn->reading, last + 1) < list->end)
        last++;
    if (guided->still_scrolls == 2 &&
        (!turn->reading->allowed[last] || turn->reading->actions[last]->bias == 0))
        return NULL;
    if (guided->still_scrolls == 2)
        return spoor_turn_take_offer(turn, last, SPOOR_TYPING_FITTING,
                                     "the last row of a list may be special");
    guided->next.probing = true;
    return spoor_turn_take_offer(turn, position, SPOOR_TYPING_FITTING,
                                 "scrolling on toward the end of the list");
}

/* A tap that was taken for dead without being watched, if there is time to watch it now. */
static SpoorChoice *second_look(const SpoorTurn *turn)
{
    const SpoorReading *reading = turn->reading;
    for (guint i = 0; i < reading->offers->len; i++) {
        const SpoorAction *action = reading->actions[i];
        if (reading->allowed[i] && action->set == SPOOR_SET_DEAD && action->bias > 0 &&
            turn->recent->steps - action->last_step >= SECOND_LOOK_AFTER_STEPS &&
            spoor_patience_for(turn->patience, reading, action, spoor_reading_widget(reading, i)) > 0)
            return spoor_turn_take_offer(turn, i, SPOOR_TYPING_FITTING,
                                         "it seemed dead, but may only be slow");
    }
    return NULL;
}

static SpoorChoice *odd_event(const SpoorTurn *turn)
{
    if (g_rand_double(turn->random) >= ODD_SHARE || turn->recent->launches > 0)
        return NULL;
    if (turn->recent->cannot_rotate || g_rand_boolean(turn->random))
        return spoor_choice_new(spoor_event_new(SPOOR_VERB_HOME, NULL),
                                "an odd event: leaving and coming back");
    return spoor_choice_new(spoor_event_new(SPOOR_VERB_ROTATE, "landscape", NULL),
                            "an odd event: turning the screen");
}

/* What is worth doing only while no work promises much. */
static SpoorChoice *chore(Guided *guided, const SpoorTurn *turn, double score)
{
    SpoorChoice *choice =
        score < LIST_END_SCORE || guided->still_scrolls > 0 ? scroll_on(guided, turn) : NULL;
    if (choice == NULL && score < IDLE_SCORE)
        choice = second_look(turn);
    if (choice == NULL && score < SLACK_SCORE)
        choice = odd_event(turn);
    return choice;
}

static SpoorChoice *find_work(Guided *guided, const SpoorTurn *turn)
{
    if (guided->steps_in_state >= TRAP_STEPS)
        return spoor_choice_new(spoor_event_new(SPOOR_VERB_LAUNCH, NULL),
                                "%d steps have not left this screen, so the app is restarted", TRAP_STEPS);
    if (plan_holds(&guided->last, turn))
        return go_to_work(guided, turn, guided->last.plan);

    /* Each step earns a little searching, so the cost of a step does not grow with the graph. */
    bool may_search_all = guided->search_credit >= (int)spoor_graph_size(turn->model->views);
    SpoorWork work = spoor_route_to_work(turn, may_search_all ? G_MAXUINT : NEARBY_VIEWS);
    g_autoptr(GArray) route = work.route;
    guided->next.views_seen = work.views_seen;
    SpoorChoice *choice = chore(guided, turn, work.score);
    if (choice != NULL)
        return choice;
    if (route != NULL)
        return go_to_work(guided, turn, route);
    return spoor_choice_new(spoor_event_new(SPOOR_VERB_BACK, NULL), "nothing here may be touched");
}

static SpoorChoice *choose(void *state, const SpoorTurn *turn)
{
    Guided *guided = state;
    intent_clear(&guided->next);
    guided->next.refusals = turn->recent->refusals;
    SpoorChoice *choice = spoor_travel_reflex(turn);
    if (choice == NULL)
        choice = find_work(guided, turn);
    choice->avoid_known_crash = choice->widget != NULL;
    return choice;
}

static SpoorChoice *choose_beside_form(const SpoorTurn *turn, bool guessing)
{
    const SpoorReading *reading = turn->reading;
    for (guint i = 0; i < reading->offers->len; i++) {
        const SpoorAction *action = reading->actions[i];
        SpoorRole role = spoor_reading_offer(reading, i)->role;
        bool leaves_form_alone =
            role == SPOOR_ROLE_BUTTON || role == SPOOR_ROLE_ROW || role == SPOOR_ROLE_OPENER;
        if (!leaves_form_alone || !reading->allowed[i] || action->tries > 0 || action->bias == 0)
            continue;
        if (guessing || (action->leads_to != NULL && !action->leads_to->reached))
            return spoor_turn_take_offer(turn, i, SPOOR_TYPING_FITTING,
                                         "untried, and out of reach once logged in");
    }
    return NULL;
}

/* A list that moves is followed. In case it has no end, it is let go for a while after 32 moves,
 * and for good after 128. */
static void learn_scroll(Guided *guided, SpoorAction *scroll, bool moved)
{
    bool was_followed = g_steal_pointer(&guided->scroller) == scroll;
    if (!guided->last.probing || scroll->role != SPOOR_ROLE_SCROLL_ON)
        return;
    /* The scroll may have been lost, so the end of a list takes two that do nothing. */
    guided->still_scrolls = was_followed && !moved ? guided->still_scrolls + 1 : 0;
    if (guided->still_scrolls > 0) {
        guided->scroller = scroll;
        return;
    }
    scroll->moves += moved;
    scroll->unfinished = moved && scroll->moves < 128;
    if (scroll->unfinished && scroll->moves != 32) {
        guided->scroller = scroll;
        guided->steps_in_state = 0;
    }
}

static void learn(void *state, const SpoorResult *result)
{
    Guided *guided = state;
    const SpoorEvent *event = result->step->event;
    intent_clear(&guided->last);
    if (!result->as_chosen)
        intent_clear(&guided->next);
    guided->last = guided->next;
    guided->next = (Intent){0};

    Intent *intent = &guided->last;
    if (intent->plan != NULL && intent->plan->len > 0)
        last_move(intent->plan)->action->approach_steps++;
    /* A find on the way calls for a new plan, but a form that grows as it is filled does not. */
    if (result->after != NULL && result->after->gain > 0 && event->verb != SPOOR_VERB_TYPE)
        g_clear_pointer(&intent->plan, g_array_unref);
    guided->search_credit =
        CLAMP(guided->search_credit + SEARCH_CREDIT_PER_STEP - (int)intent->views_seen, 0, MAX_SEARCH_CREDIT);
    if (guided->still_scrolls == 2) {
        guided->scroller = NULL;
        guided->still_scrolls = 0;
    }
    if (result->action != NULL && event->verb == SPOOR_VERB_SCROLL)
        learn_scroll(guided, result->action, event->hints.effect == SPOOR_EFFECT_REFRESH);

    guint64 shown = result->after != NULL ? spoor_screen_state(result->after->screen) : 0;
    bool restarted = spoor_event_restarts(event);
    guided->steps_in_state = shown == guided->state && !restarted ? guided->steps_in_state + 1 : 0;
    guided->state = shown;
    if (restarted)
        guided->scroller = NULL;
}

const SpoorStrategyOps spoor_strategy_guided = {
    .name = "guided",
    .new = guided_new,
    .choose = choose,
    .learn = learn,
    .free = guided_free,
    .choose_beside_form = choose_beside_form,
};
