#include "explore/route.h"

#include <math.h>

#include "base/hash.h"
#include "base/text.h"
#include "explore/worth.h"
#include "graph/search.h"
#include "screen/activity.h"
#include "screen/permission.h"

enum {
    AS_IT_SHOWS =
        1, /* the variant of a way that finds its page as it was last seen; on any other, it opens anew */
    MAX_REVEALS = 4,
    MAX_FAILED_REVEALS = 2,
    REST_STEPS = 6, /* a tap that seemed to do nothing is left alone this long, in case it is slow */
    BATCH = 4,
};

static bool is_usable(const SpoorTurn *turn, const SpoorAction *action)
{
    if (action->role == SPOOR_ROLE_LAUNCH)
        return !turn->recent->starting && turn->recent->steps > 0;
    return action->bias > 0 && spoor_action_is_allowed(action, turn->guard);
}

/* The first of the actions that make `action` show, or NULL. `cost` gets their steps. */
static SpoorAction *reveal(const SpoorTurn *turn, SpoorAction *action, int variant, double *cost)
{
    bool now = variant == AS_IT_SHOWS;
    *cost = 0;
    for (int i = 0; i <= MAX_REVEALS && action != NULL && is_usable(turn, action); i++) {
        if (now ? action->shows : action->shows_on_entry)
            return action;
        if (action->failed_reveals >= MAX_FAILED_REVEALS)
            break;
        int gap = action->depth - (now ? action->page->depth : action->page->entry_depth);
        *cost += action->failed_reveals;
        bool is_passed = gap < 0 && action->rewinder != NULL;
        action = is_passed ? action->rewinder : action->revealer;
        *cost += action != NULL && spoor_action_scrolls(action) ? MAX(is_passed ? -gap : gap, 1) : 1;
    }
    return NULL;
}

static double price_move(SpoorWay *way, double chance, void *data)
{
    const SpoorTurn *turn = data;
    SpoorAction *action = way->via;
    double cost = 0;
    way->variant = way->node == turn->model->below->node ? AS_IT_SHOWS : 0;
    if (way->variant == AS_IT_SHOWS) {
        const SpoorPageNode *below = spoor_page_below(turn->model, action->page);
        if (below == NULL)
            return INFINITY;
        way->node = below->node;
    }
    if (chance < 0.1 || reveal(turn, action, way->previous->variant, &cost) == NULL ||
        spoor_guard_forbids_place(turn->guard, ((SpoorPageNode *)way->node->data)->activity,
                                  way->node->key) != NULL)
        return INFINITY;
    if (action->role == SPOOR_ROLE_LAUNCH)
        cost += turn->recent->launch_cost - 1;
    cost += action->destructive ? 3 * spoor_tuning.detour : spoor_action_submits(action);
    return 1 + cost + spoor_tuning.detour * (1 / chance - 1);
}

static SpoorSearch *search_from_here(const SpoorTurn *turn)
{
    SpoorSearch *search = spoor_search_new(price_move, (void *)turn);
    spoor_search_start(search, (SpoorWay){.node = turn->reading->page->node, .variant = AS_IT_SHOWS});
    spoor_search_start(search, (SpoorWay){.node = turn->model->anywhere->node});
    return search;
}

/* A way out that was never taken probably goes back, and a button does what it did on other pages. */
static void follow_guesses(SpoorSearch *search, const SpoorTurn *turn, const SpoorPageNode *page)
{
    SpoorAction *action = NULL;
    for (guint i = 0; (action = spoor_page_action(page, i)) != NULL; i++) {
        if (action->edge->outcomes.total > 0)
            continue;
        SpoorOutcomes guess = action->namesakes->outcomes;
        guess.total *= 1.2F;
        if (action->role == SPOOR_ROLE_EXIT || action->role == SPOOR_ROLE_BACK_KEY)
            guess = (SpoorOutcomes){.to = {turn->model->below->node},
                                    .weight = {action->role == SPOOR_ROLE_EXIT ? 1 : 0.95F},
                                    .total = 1};
        else if (action->role > SPOOR_ROLE_TOGGLE || action->role == SPOOR_ROLE_SUBMIT)
            continue;
        spoor_search_follow(search, action, &guess);
    }
}

static GPtrArray *route_of(const SpoorWay *way)
{
    GPtrArray *route = g_ptr_array_new();
    for (; way->previous != NULL; way = way->previous)
        g_ptr_array_insert(route, 0, way->via);
    return route;
}

/* What the action is expected to find for each step that it costs on its page. The seed settles near ties. */
static double rate_of(const SpoorTurn *turn, SpoorAction *action, int variant)
{
    double cost = 0;
    if (reveal(turn, action, variant, &cost) == NULL)
        return 0;
    guint64 noise = spoor_hash_number(spoor_hash_number(turn->seed, action->edge->key), action->tries);
    double worth = spoor_worth(turn->model, action) * (1 - (double)(noise >> 24 & 0xff) / 1700);
    if (action->set == SPOOR_SET_DEAD && action->promise == 0 &&
        turn->recent->steps - action->last_step < REST_STEPS)
        worth /= 1000;
    return worth / (action->role == SPOOR_ROLE_LAUNCH ? turn->recent->launch_cost : 1 + cost);
}

/* A way serves all the work that waits at its end, so a far page with much to do beats a near one with
 * little. `best` gets the page's best action. */
static double score_page(const SpoorTurn *turn, const SpoorWay *way, SpoorAction **best)
{
    double rates[BATCH] = {0}, score = 0, sum = 0;
    SpoorAction *action = NULL;
    for (guint i = 0; (action = spoor_page_action(way->node->data, i)) != NULL; i++) {
        double rate = rate_of(turn, action, way->variant);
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

SpoorWork spoor_route_to_work(const SpoorTurn *turn, guint max_pages)
{
    g_autoptr(SpoorSearch) search = search_from_here(turn);
    SpoorWork work = {0};
    const SpoorWay *best = NULL;
    SpoorAction *goal = NULL;
    for (const SpoorWay *way; work.pages_seen < max_pages && (way = spoor_search_next(search)) != NULL;) {
        SpoorAction *action = NULL;
        /* A permission dialog is answered on arrival. */
        bool asks = spoor_activity_asks_permission(((SpoorPageNode *)way->node->data)->activity);
        double score = asks && way->previous != NULL ? 0 : score_page(turn, way, &action);
        work.pages_seen++;
        if (score > work.score) {
            work.score = score;
            goal = action;
            best = way;
        }
        follow_guesses(search, turn, way->node->data);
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
    g_autoptr(SpoorSearch) search = search_from_here(turn);
    for (const SpoorWay *way; (way = spoor_search_next(search)) != NULL;) {
        *end = way->node->data;
        if (way->previous != NULL && spoor_page_is_goal(*end, named, goal))
            return route_of(way);
        follow_guesses(search, turn, *end);
    }
    return NULL;
}

static SpoorChoice *fill_form(const SpoorTurn *turn, const SpoorAction *submit, SpoorFilling filling)
{
    int field = spoor_forms_next_field(turn->forms, turn->reading, submit->event != NULL);
    if (field < 0)
        return NULL;
    const char *complaint = spoor_forms_complaint(turn->forms, turn->reading->actions[field]);
    g_autofree char *said = complaint != NULL ? spoor_text_printable(complaint) : NULL;
    g_autofree char *reason = said != NULL && filling == SPOOR_FILL_FITTING
                                  ? g_strdup_printf("a better value, since the app said \"%s\"", said)
                                  : g_strdup("filling the form, so that it can be sent");
    return spoor_turn_take_offer(turn, field, filling == SPOOR_FILL_VARIED, reason);
}

SpoorChoice *spoor_route_follow(const SpoorTurn *turn, const GPtrArray *route, SpoorFilling filling,
                                const char *reason)
{
    SpoorAction *move = route->pdata[0];
    bool is_here = move->page == turn->reading->page || move->page == turn->model->anywhere;
    const SpoorAction *action = is_here ? reveal(turn, move, AS_IT_SHOWS, &(double){0}) : NULL;
    if (action == NULL)
        return NULL;
    bool fills = spoor_action_submits(action) || (spoor_action_submits(move) && spoor_action_scrolls(action));
    SpoorChoice *choice = fills && filling != SPOOR_FILL_NOTHING ? fill_form(turn, action, filling) : NULL;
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
    for (guint i = 1; i < route->len; i++)
        if (((SpoorAction *)route->pdata[i])->page != turn->model->anywhere)
            g_strv_builder_add(names, spoor_page_name(turn->model, ((SpoorAction *)route->pdata[i])->page));
    choice->route = g_strv_builder_end(names);
    return choice;
}
