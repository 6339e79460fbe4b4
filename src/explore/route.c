#include "explore/route.h"

#include <math.h>

#include "base/hash.h"
#include "base/text.h"
#include "explore/views.h"
#include "explore/worth.h"
#include "graph/search.h"
#include "screen/activity.h"
#include "screen/permission.h"

enum {
    REST_STEPS = 6, /* a tap that seemed to do nothing is left alone this long, in case it is slow */
    BATCH = 4,
};

static bool is_usable(const SpoorTurn *turn, const SpoorAction *action)
{
    if (action->role == SPOOR_ROLE_LAUNCH)
        return !turn->recent->starting && turn->recent->steps > 0;
    return action->bias > 0 && spoor_action_is_allowed(action, turn->guard);
}

/* A search from view to view, which meets each action once: in the nearest view that shows it. */
typedef struct {
    const SpoorTurn *turn;
    SpoorSearch *search;
    GHashTable *met;
    GPtrArray *actions; /* those that the latest way has met */
} Survey;

static SpoorView *view_of(const SpoorWay *way)
{
    return way->node->data;
}

/* The scrolls that it still takes at the end of `way` until `action` shows, or -1. */
static int scrolls_until(const SpoorWay *way, const SpoorAction *action)
{
    return way->previous != NULL ? spoor_scrolls_until(action, way->via, view_of(way->previous)->depth) : 0;
}

/* `way` comes with a page for its node, and gets the view that will show there. */
static double price_move(SpoorWay *way, double chance, void *data)
{
    const SpoorTurn *turn = data;
    const SpoorAction *action = way->via;
    SpoorPageNode *to = way->node->data;
    bool goes_back = to == turn->model->below;
    if (goes_back)
        to = spoor_page_below(turn->model, action->page);
    if (to == NULL || chance < 0.1 ||
        spoor_guard_forbids_place(turn->guard, to->activity, to->node->key) != NULL)
        return INFINITY;
    bool is_known = action->result != NULL && action->result->page == to;
    way->node = &(goes_back ? to->latest : is_known ? action->result : to->entry)->node;
    double cost = action->role == SPOOR_ROLE_LAUNCH ? turn->recent->launch_cost : 1;
    cost += action->destructive ? 3 * spoor_tuning.detour : spoor_action_submits(action);
    return cost + scrolls_until(way->previous, action) + spoor_tuning.detour * (1 / chance - 1);
}

static Survey survey_from_here(const SpoorTurn *turn)
{
    Survey survey = {.turn = turn,
                     .search = spoor_search_new(price_move, (void *)turn),
                     .met = g_hash_table_new(NULL, NULL),
                     .actions = g_ptr_array_new()};
    spoor_search_start(survey.search, (SpoorWay){.node = &turn->reading->page->latest->node});
    spoor_search_start(survey.search, (SpoorWay){.node = &turn->model->anywhere->latest->node});
    return survey;
}

static void survey_clear(Survey *survey)
{
    spoor_search_free(survey->search);
    g_hash_table_unref(survey->met);
    g_ptr_array_unref(survey->actions);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

/* A way out that was never taken probably goes back, and a button does what it did on other pages. */
static SpoorOutcomes outcomes_of(const SpoorModel *model, const SpoorAction *action)
{
    if (action->edge->outcomes.total > 0)
        return action->edge->outcomes;
    if (action->role == SPOOR_ROLE_EXIT || action->role == SPOOR_ROLE_BACK_KEY)
        return (SpoorOutcomes){
            .to = {model->below->node}, .weight = {action->role == SPOOR_ROLE_EXIT ? 1 : 0.95F}, .total = 1};
    if (action->role > SPOOR_ROLE_TOGGLE || action->role == SPOOR_ROLE_SUBMIT)
        return (SpoorOutcomes){0};
    SpoorOutcomes guess = action->namesakes->outcomes;
    guess.total *= 1.2F;
    return guess;
}

static void follow(Survey *survey, SpoorAction *action)
{
    SpoorOutcomes outcomes = outcomes_of(survey->turn->model, action);
    spoor_search_follow(survey->search, action, &outcomes);
    if (action->result != NULL && action->result->page == action->page && action->result->actions->len > 0)
        spoor_search_follow(survey->search, action,
                            &(SpoorOutcomes){.to = {action->page->node}, .weight = {1}, .total = 1});
}

/* The cheapest way that has not been given yet, or NULL. */
static const SpoorWay *survey_next(Survey *survey)
{
    const SpoorWay *way = spoor_search_next(survey->search);
    g_ptr_array_set_size(survey->actions, 0);
    for (guint i = 0; way != NULL && i < view_of(way)->actions->len; i++) {
        SpoorAction *action = view_of(way)->actions->pdata[i];
        if (scrolls_until(way, action) >= 0 && g_hash_table_add(survey->met, action) &&
            is_usable(survey->turn, action)) {
            g_ptr_array_add(survey->actions, action);
            follow(survey, action);
        }
    }
    return way;
}

static GPtrArray *route_of(const SpoorWay *way)
{
    GPtrArray *route = g_ptr_array_new();
    for (; way->previous != NULL; way = way->previous)
        g_ptr_array_insert(route, 0, way->via);
    return route;
}

/* What the action is expected to find for each step that it costs on its page. The seed settles near ties. */
static double rate_of(const SpoorTurn *turn, const SpoorWay *way, const SpoorAction *action)
{
    guint64 noise = spoor_hash_number(spoor_hash_number(turn->seed, action->edge->key), action->tries);
    double worth = spoor_worth(turn->model, action) * (1 - (double)(noise >> 24 & 0xff) / 1700);
    if (action->set == SPOOR_SET_DEAD && action->promise == 0 &&
        turn->recent->steps - action->last_step < REST_STEPS)
        worth /= 1000;
    /* What a menu or a button has brought up may be gone after the next step. */
    if (way->previous == NULL && action->namesakes->tries == 0 && action->revealer != NULL &&
        !spoor_action_scrolls(action->revealer))
        worth *= spoor_tuning.fleeting;
    return worth /
           (action->role == SPOOR_ROLE_LAUNCH ? turn->recent->launch_cost : 1 + scrolls_until(way, action));
}

/* A way serves all the work that waits at its end, so a far view with much to do beats a near one with
 * little. `best` gets the view's best action. */
static double score_view(const Survey *survey, const SpoorWay *way, SpoorAction **best)
{
    double rates[BATCH] = {0}, score = 0, sum = 0;
    for (guint i = 0; i < survey->actions->len; i++) {
        SpoorAction *action = survey->actions->pdata[i];
        double rate = rate_of(survey->turn, way, action);
        if (rate > rates[0])
            *best = action;
        for (int j = 0; j < BATCH && rate > rates[BATCH - 1]; j++) {
            double lower = MIN(rate, rates[j]);
            rates[j] = MAX(rate, rates[j]);
            rate = lower;
        }
    }
    for (int i = 0; i < BATCH; i++) {
        sum += rates[i];
        score = MAX(score, sum / (spoor_tuning.way * way->cost + i + 1));
    }
    return score;
}

SpoorWork spoor_route_to_work(const SpoorTurn *turn, guint max_views)
{
    g_auto(Survey) survey = survey_from_here(turn);
    SpoorWork work = {0};
    const SpoorWay *best = NULL;
    SpoorAction *goal = NULL;
    for (const SpoorWay *way; work.views_seen < max_views && (way = survey_next(&survey)) != NULL;) {
        SpoorAction *action = NULL;
        /* A permission dialog is answered on arrival, and a loading screen is waited out. */
        const SpoorPageNode *page = view_of(way)->page;
        bool passes = spoor_activity_asks_permission(page->activity) ||
                      spoor_page_is_passing(page->node->key, page->activity);
        double score = passes && way->previous != NULL ? 0 : score_view(&survey, way, &action);
        work.views_seen += survey.actions->len > 0;
        if (score > work.score) {
            work.score = score;
            goal = action;
            best = way;
        }
    }
    if (best != NULL) {
        work.route = route_of(best);
        g_ptr_array_add(work.route, goal);
    }
    return work;
}

bool spoor_page_is_goal(const SpoorPageNode *page, const SpoorPage *named, const char *goal)
{
    return named != NULL ? named->key == page->node->key : spoor_activity_matches(goal, page->activity);
}

GPtrArray *spoor_route_to_goal(const SpoorTurn *turn, const char *goal, const SpoorPageNode **end)
{
    const SpoorPage *named = spoor_pages_find(turn->model->catalogue, goal);
    g_auto(Survey) survey = survey_from_here(turn);
    for (const SpoorWay *way; (way = survey_next(&survey)) != NULL;) {
        *end = view_of(way)->page;
        if (way->previous != NULL && view_of(way->previous)->page != *end &&
            spoor_page_is_goal(*end, named, goal))
            return route_of(way);
    }
    return NULL;
}

static SpoorChoice *fill_form(const SpoorTurn *turn, const SpoorAction *submit, SpoorFilling filling)
{
    int field = spoor_forms_next_field(turn->forms, turn->reading, submit, filling == SPOOR_FILL_VARIED);
    if (field < 0)
        return NULL;
    const char *complaint = spoor_forms_complaint(turn->forms, turn->reading->actions[field]);
    g_autofree char *said = complaint != NULL ? spoor_text_printable(complaint) : NULL;
    g_autofree char *reason = said != NULL && filling == SPOOR_FILL_FITTING
                                  ? g_strdup_printf("a better value, since the app said \"%s\"", said)
                                  : g_strdup("filling the form, so that it can be sent");
    return spoor_turn_take_offer(turn, field, filling == SPOOR_FILL_VARIED, reason);
}

static bool shows_here(const SpoorTurn *turn, const SpoorAction *action)
{
    return action->page == turn->reading->page && action->shows;
}

GPtrArray *spoor_route_rest(const SpoorTurn *turn, const GPtrArray *route)
{
    guint first = route->len - 1;
    while (first > 0 && !shows_here(turn, route->pdata[first]))
        first--;
    GPtrArray *rest = g_ptr_array_copy((GPtrArray *)route, NULL, NULL);
    return g_ptr_array_remove_range(rest, 0, first);
}

SpoorChoice *spoor_route_follow(const SpoorTurn *turn, const GPtrArray *route, SpoorFilling filling,
                                const char *reason)
{
    const SpoorAction *action = route->pdata[0];
    if (!(shows_here(turn, action) || action->page == turn->model->anywhere) || !is_usable(turn, action))
        return NULL;
    /* A long form is filled on the way down to its button. */
    const SpoorAction *submit = route->len > 1 && spoor_action_scrolls(action) ? route->pdata[1] : action;
    bool fills = spoor_action_submits(submit) && !submit->is_filtered && filling != SPOOR_FILL_NOTHING;
    SpoorChoice *choice = fills ? fill_form(turn, submit, filling) : NULL;
    int position = spoor_reading_find(turn->reading, action, turn->random);
    if (choice == NULL && position >= 0) {
        choice = spoor_turn_take_offer(turn, position, filling == SPOOR_FILL_VARIED, reason);
    } else if (choice == NULL && action->event != NULL) {
        choice = spoor_choice_new(spoor_event_copy(action->event), "%s", reason);
        choice->patience_ms = spoor_recent_patience(turn->recent, action, NULL);
    }
    if (choice == NULL || route->len == 1)
        return choice;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 1; i < route->len; i++) {
        const SpoorAction *move = route->pdata[i], *last = route->pdata[i - 1];
        if (move->page != turn->model->anywhere && move->page != last->page)
            g_strv_builder_add(names, spoor_page_name(turn->model, move->page));
    }
    choice->route = g_strv_builder_end(names);
    return choice;
}
