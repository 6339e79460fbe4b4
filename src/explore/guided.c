/* The guided strategy: go to the work that promises most for the steps that it costs. */
#include "base/text.h"
#include "explore/reflex.h"
#include "explore/route.h"
#include "explore/strategy.h"
#include "explore/worth.h"
#include "screen/activity.h"
#include "screen/forms.h"

enum {
    NEARBY_VIEWS = 32,
    MAX_SEARCH_CREDIT = 50000,
    SEARCH_CREDIT_PER_STEP = 20,
    MOST_FILLINGS = 24,
    SHORTEST_SCROLL_RUN = 2,
    USUAL_SCROLL_RUN = 24, /* a longer one takes at most an eighth of the steps so far */
};

static const double ODD_SHARE = 0.02;

typedef struct {
    GPtrArray *route; /* of SpoorAction: what is left to do, the goal last; nullable */
    int refusals;     /* those of the run, when it was made */
    int scrolls_left; /* in all, on the way or as the goal */
    int fillings;     /* the steps in a row that only filled in a form */
    bool begun;
    bool keeps; /* the step is a reflex, which leaves the plan as it is */
    guint views_seen;
} Plan;

typedef struct {
    Plan next; /* takes effect if the next step is the last choice */
    Plan plan;
    int search_credit; /* how many views searches may still look at */
    int trapped_steps; /* since the last find, restart or change of page */
} Guided;

static void plan_clear(Plan *plan)
{
    g_clear_pointer(&plan->route, g_ptr_array_unref);
    *plan = (Plan){0};
}

static void *guided_new(void)
{
    return g_memdup2(&(Guided){.search_credit = MAX_SEARCH_CREDIT}, sizeof(Guided));
}

static void guided_free(void *state)
{
    Guided *guided = state;
    plan_clear(&guided->next);
    plan_clear(&guided->plan);
    g_free(guided);
}

static SpoorAction *goal_of(const GPtrArray *route)
{
    return route->pdata[route->len - 1];
}

/* What the action is expected to find. */
static char *expectation(const SpoorModel *model, const SpoorAction *action)
{
    static const char *const by_role[SPOOR_ROLE_COUNT] = {
        [SPOOR_ROLE_DEMO] = "should fill the app with sample data",
        [SPOOR_ROLE_OPENER] = "should open a menu",
        [SPOOR_ROLE_SUBMIT] = "should send the form",
        [SPOOR_ROLE_ENTER_KEY] = "should send what was typed",
        [SPOOR_ROLE_EXIT] = "should close this page",
        [SPOOR_ROLE_BACK_KEY] = "should close this page",
        [SPOOR_ROLE_TOGGLE] = "may switch more widgets on",
        [SPOOR_ROLE_FOCUS] = "may open a picker",
        [SPOOR_ROLE_FIELD] = "may bring up suggestions or a button",
        [SPOOR_ROLE_PLAIN] = "may react, though it does not say so",
        [SPOOR_ROLE_HOLD] = "may open a menu",
        [SPOOR_ROLE_MENU_KEY] = "may open a menu",
        [SPOOR_ROLE_SWIPE] = "may turn to another slide",
    };
    const SpoorPageNode *to = spoor_action_destination(action);
    if (to != NULL && !to->seen)
        return g_strdup_printf("it led to %s in an earlier run", spoor_page_name(model, to));
    if (action->tries == 0 && spoor_action_unreached(model, action) != NULL)
        return g_strdup_printf("the APK says that it opens %s",
                               spoor_activity_short(spoor_action_unreached(model, action)));
    if (action->role == SPOOR_ROLE_LAUNCH)
        return g_strdup("a restart may show something new");
    if (spoor_action_scrolls(action) && action->role != SPOOR_ROLE_SWIPE)
        return g_strdup("scrolling may show more widgets");
    if (action->tries > 0 && action->promise > 0)
        return g_strdup(spoor_action_submits(action) ? "the form may now be accepted"
                                                     : "it found more last time");
    if (action->tries > 0 && action->set == SPOOR_SET_DEAD)
        return g_strdup("again, since it may only have been slow or lost");
    if (action->tries > 0)
        return g_strdup_printf("again, since it may act otherwise now; tried %d time%s", action->tries,
                               spoor_plural(action->tries));
    if (spoor_worth_of_family(action) > 1 && action->family->members > 1)
        return g_strdup("untried, and others like it found new pages or widgets");
    return g_strconcat("untried, and ", by_role[action->role] ? by_role[action->role] : "may open a new page",
                       NULL);
}

/* Takes `plan`. NULL if its next move cannot be made here. */
static SpoorChoice *follow_plan(Guided *guided, const SpoorTurn *turn, Plan plan)
{
    guided->next = plan;
    const SpoorAction *goal = goal_of(plan.route);
    guint distance = plan.route->len - 1;
    g_autofree char *why = expectation(turn->model, goal);
    g_autofree char *label = goal->label != NULL ? g_strdup_printf("\"%s\" in ", goal->label) : g_strdup("");
    g_autofree char *way =
        g_strdup_printf("on the way to %s%s: %s", label, spoor_page_name(turn->model, goal->page), why);
    /* Once a form has had fitting values, it gets none at all, and then awkward ones. */
    SpoorFilling filling = SPOOR_FILL_FITTING;
    if (distance == 0 && goal->tries > 0 && goal->promise == 0)
        filling = goal->tries % 4 == 2 ? SPOOR_FILL_NOTHING : SPOOR_FILL_VARIED;
    /* Fields that are made anew as they are filled must not hold up their form. */
    int fields = 0;
    for (guint i = 0; i < turn->reading->offers->len; i++)
        fields += spoor_reading_offer(turn->reading, i)->role == SPOOR_ROLE_FIELD;
    if (plan.fillings >= 3 * fields + 2)
        filling = SPOOR_FILL_NOTHING;
    return spoor_route_follow(turn, plan.route, filling, distance == 0 ? why : way);
}

static SpoorChoice *odd_event(const SpoorTurn *turn)
{
    if (g_rand_double(turn->random) >= ODD_SHARE || turn->recent->launches > 0)
        return NULL;
    if (turn->recent->cannot_rotate || g_rand_boolean(turn->random))
        return spoor_choice_new(spoor_event_new(SPOOR_VERB_HOME, NULL),
                                "an odd event: leaving and coming back may lose the page's state");
    return spoor_choice_new(spoor_event_new(SPOOR_VERB_ROTATE, "landscape", NULL),
                            "an odd event: turning the screen may lose the page's state");
}

static SpoorChoice *find_work(Guided *guided, const SpoorTurn *turn)
{
    /* Each step earns a little searching, so the cost of a step does not grow with the graph. */
    bool may_search_all = guided->search_credit >= (int)spoor_graph_size(turn->model->graph);
    SpoorWork work = spoor_route_to_work(turn, may_search_all ? G_MAXUINT : NEARBY_VIEWS);
    guided->next =
        (Plan){.route = work.route, .refusals = turn->recent->refusals, .views_seen = work.views_seen};
    SpoorChoice *choice = work.score < spoor_tuning.slack ? odd_event(turn) : NULL;
    if (choice != NULL || work.route == NULL) {
        g_clear_pointer(&guided->next.route, g_ptr_array_unref);
        return choice;
    }
    /* Leaving a list loses the place in it, so it is followed for a while, and further each time. */
    const SpoorAction *goal = goal_of(work.route);
    int run = spoor_action_scrolls(goal) ? SHORTEST_SCROLL_RUN + goal->vain_tries * 3 : SPOOR_LONGEST_SCROLL;
    guided->next.scrolls_left =
        MIN(run, CLAMP(turn->recent->steps / 8, USUAL_SCROLL_RUN, SPOOR_LONGEST_SCROLL));
    return follow_plan(guided, turn, guided->next);
}

static bool is_about_to_send(const Plan *plan, const SpoorTurn *turn)
{
    const SpoorAction *submit = plan->route != NULL ? plan->route->pdata[0] : NULL;
    if (submit == NULL || !spoor_action_submits(submit) || turn->recent->last_verb != SPOOR_VERB_TYPE)
        return false;
    bool is_known_way = submit->remembered && submit->tries == 0;
    return !is_known_way && spoor_forms_next_field(turn->forms, turn->reading, submit, false) < 0;
}

/* On each page, once before its filled form is sent and once after a box is ticked. NULL at any other moment.
 */
static SpoorChoice *turn_filled_form(const Plan *plan, const SpoorTurn *turn)
{
    const SpoorRecent *recent = turn->recent;
    const SpoorPageNode *page = turn->reading->page;
    bool is_due = recent->ticked ? !page->turned_on_tick : !page->turned && is_about_to_send(plan, turn);
    if (!is_due || recent->cannot_rotate || recent->ignores_rotation ||
        spoor_screen_is_login(turn->reading->screen))
        return NULL;
    return spoor_choice_new(spoor_event_new(SPOOR_VERB_ROTATE, "landscape", NULL),
                            "turning the screen may empty the form");
}

static SpoorChoice *choose(void *state, const SpoorTurn *turn)
{
    Guided *guided = state;
    plan_clear(&guided->next);
    SpoorChoice *choice = spoor_reflex(turn);
    if (choice == NULL)
        choice = turn_filled_form(&guided->plan, turn);
    guided->next.keeps = choice != NULL;
    if (choice == NULL && guided->trapped_steps >= spoor_tuning.trap_steps)
        return spoor_choice_new(spoor_event_new(SPOOR_VERB_LAUNCH, NULL),
                                "%d steps have found nothing on this page, so a restart may show another",
                                spoor_tuning.trap_steps);
    Plan plan = guided->plan;
    if (choice == NULL && plan.route != NULL && plan.refusals == turn->recent->refusals) {
        plan.route = spoor_route_rest(turn, plan.route);
        choice = follow_plan(guided, turn, plan);
    }
    if (choice == NULL) {
        plan_clear(&guided->next);
        choice = find_work(guided, turn);
    }
    if (choice == NULL)
        return spoor_choice_new(spoor_event_new(SPOOR_VERB_BACK, NULL), "nothing here may be touched");
    choice->avoid_known_crash = choice->widget != NULL;
    return choice;
}

static SpoorChoice *choose_beside_form(const SpoorTurn *turn, bool guessing)
{
    const SpoorReading *reading = turn->reading;
    for (guint i = 0; i < reading->offers->len; i++) {
        const SpoorAction *action = reading->actions[i];
        if (!reading->allowed[i] || action->role >= SPOOR_ROLE_SUBMIT || action->tries > 0 ||
            action->bias == 0)
            continue;
        const SpoorPageNode *to = spoor_action_destination(action);
        if (guessing || (to != NULL && !to->seen))
            return spoor_turn_take_offer(turn, i, false, "untried, and out of reach once logged in");
    }
    return NULL;
}

/* Returns whether the plan goes on. A trip is charged to its goal as it begins, and only a find or the goal's
 * try takes that back, so no goal can be set again and again in vain. */
static bool advance(Plan *plan, const SpoorResult *result)
{
    SpoorAction *goal = goal_of(plan->route), *action = result->action;
    bool scrolled = action != NULL && spoor_action_scrolls(action) && action->page == goal->page &&
                    result->after != NULL && result->after != result->before;
    if (action != NULL && action == goal)
        return (scrolled || goal->doubts_end) && result->gain == 0 && --plan->scrolls_left > 0;
    SpoorAction *move = plan->route->pdata[0];
    bool typed = result->step->event->verb == SPOOR_VERB_TYPE;
    plan->fillings = action != move ? plan->fillings + 1 : 0;
    goal->failed_trips += !plan->begun;
    plan->begun = true;
    /* A find on the way calls for a new plan, but a form that grows as it is filled does not. */
    if (result->gain > 0 && !typed && !scrolled) {
        goal->failed_trips = MAX(goal->failed_trips - 1, 0);
        return false;
    }
    /* A scroll is repeated until the next move shows. */
    if (action == move && spoor_action_scrolls(move))
        return result->after != result->before && --plan->scrolls_left > 0;
    if (action == move)
        g_ptr_array_remove_index(plan->route, 0);
    return plan->fillings < MOST_FILLINGS;
}

/* `plan` is the one before the step. Its form has been filled, and yet its button was not there. */
static void note_filtering(const Plan *plan, const SpoorResult *result)
{
    SpoorAction *submit = plan->fillings > 0 ? plan->route->pdata[0] : NULL;
    if (submit != NULL && result->action != NULL && result->action->page == submit->page && !submit->showed)
        submit->is_filtered = true;
}

static void learn(void *state, const SpoorResult *result)
{
    Guided *guided = state;
    int credit = guided->search_credit + SEARCH_CREDIT_PER_STEP - (int)guided->next.views_seen;
    guided->search_credit = CLAMP(credit, 0, MAX_SEARCH_CREDIT);
    if (!guided->next.keeps)
        note_filtering(&guided->plan, result);
    if (!result->as_chosen || !guided->next.keeps || result->gain > 0) {
        plan_clear(&guided->plan);
        if (result->as_chosen && guided->next.route != NULL && advance(&guided->next, result)) {
            guided->plan = guided->next;
            guided->plan.views_seen = 0;
            guided->next.route = NULL;
        }
    }
    plan_clear(&guided->next);
    SpoorVerb verb = result->step->event->verb;
    bool stayed =
        result->before != NULL && result->after != NULL && result->before->page == result->after->page;
    if (!stayed || result->gain > 0 || verb == SPOOR_VERB_LAUNCH)
        guided->trapped_steps = 0;
    else if (verb != SPOOR_VERB_WAIT && (verb != SPOOR_VERB_SCROLL || guided->plan.route == NULL))
        guided->trapped_steps++;
}

const SpoorStrategyOps spoor_strategy_guided = {
    .name = "guided",
    .new = guided_new,
    .choose = choose,
    .learn = learn,
    .free = guided_free,
    .choose_beside_form = choose_beside_form,
};
