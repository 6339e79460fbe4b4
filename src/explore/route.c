#include "explore/route.h"

#include <math.h>

#include "base/hash.h"
#include "explore/worth.h"
#include "graph/search.h"
#include "screen/activity.h"

/* Costs are in taps. */
static const double TYPE_COST = 2;
static const double ONE_WAY_COST = 8; /* logging in or out shuts off what is left on this side */
static const double DETOUR_COST = 3;
static const double MIN_CHANCE = 0.12;
static const float TRUST_ELSEWHERE = 0.8F;
static const double COST_WEIGHT = 2.5; /* a way out usually calls for a way back */

enum {
    REST_STEPS = 6, /* a tap that seemed to do nothing is left alone this long, in case it is slow */
    BATCH = 4,
};

static double cost_of(const SpoorTurn *turn, const SpoorAction *action)
{
    if (action->destructive || (action->leads_to != NULL && action->leads_to->has_login))
        return ONE_WAY_COST;
    if (action->role == SPOOR_ROLE_LAUNCH)
        return turn->recent->launch_cost;
    return action->role == SPOOR_ROLE_FIELD ? TYPE_COST : 1;
}

static bool is_usable(const SpoorTurn *turn, const SpoorOption *option)
{
    const SpoorAction *action = option->action;
    if (action->role == SPOOR_ROLE_LAUNCH)
        return turn->recent->launches == 0 && turn->recent->steps > 0;
    return option->open && action->bias > 0 && action->refused_at != spoor_guard_revision(turn->guard) + 1 &&
           (action->leads_to == NULL || !spoor_guard_forbids_activity(turn->guard, action->leads_to->name));
}

static const SpoorActivity *activity_at(const SpoorWay *way)
{
    return ((const SpoorView *)way->node->data)->activity;
}

/* What lies under the end of `way` on the back stack; NULL if nothing does, or the way has left the stack. */
static const SpoorView *view_below(const SpoorModel *model, const SpoorWay *way)
{
    guint depth = 0;
    for (const SpoorWay *step = way; step->previous != NULL; step = step->previous)
        depth += activity_at(step) != activity_at(step->previous);
    const SpoorView *stacked = spoor_model_stacked_view(model, depth);
    return stacked != NULL && stacked->activity == activity_at(way)
               ? spoor_model_stacked_view(model, depth + 1)
               : NULL;
}

static double price_move(SpoorWay *way, double chance, void *data)
{
    const SpoorTurn *turn = data;
    if (way->node == turn->model->below->node) {
        const SpoorView *below = view_below(turn->model, way->previous);
        if (below == NULL)
            return INFINITY;
        way->node = (below->resumes != NULL ? below->resumes : below)->node;
    }
    if (chance < MIN_CHANCE || spoor_guard_forbids_activity(turn->guard, activity_at(way)->name))
        return INFINITY;
    return cost_of(turn, way->via) + DETOUR_COST * (1 / chance - 1);
}

static SpoorSearch *search_from_here(const SpoorTurn *turn)
{
    SpoorSearch *search = spoor_search_new(price_move, (void *)turn);
    spoor_search_start(search, (SpoorWay){.node = turn->reading->view->node});
    spoor_search_start(search, (SpoorWay){.node = turn->model->anywhere->node});
    return search;
}

static SpoorOutcomes guess_back(const SpoorModel *model, const SpoorWay *way)
{
    const SpoorView *view = way->node->data;
    bool stacked = view_below(model, way) != NULL;
    if (view->opener != NULL && (view->popup || !stacked))
        return (SpoorOutcomes){.to = {view->opener->node}, .weight = {view->popup ? 0.9F : 0.6F}, .total = 1};
    return (SpoorOutcomes){.to = {model->below->node}, .weight = {0.95F}, .total = 1};
}

/* An option that was never taken in this view probably does what it does elsewhere. */
static SpoorOutcomes expected_outcomes(const SpoorModel *model, const SpoorWay *way,
                                       const SpoorOption *option)
{
    SpoorRole role = option->action->role;
    if (option->outcomes.total > 0 || role == SPOOR_ROLE_SCROLL_ON || role == SPOOR_ROLE_SCROLL_BACK)
        return option->outcomes;
    if (role == SPOOR_ROLE_BACK_KEY)
        return guess_back(model, way);
    SpoorOutcomes elsewhere = option->action->outcomes;
    elsewhere.total /= TRUST_ELSEWHERE;
    return elsewhere;
}

static void follow_options(SpoorSearch *search, const SpoorTurn *turn, const SpoorWay *way)
{
    const SpoorView *view = way->node->data;
    for (guint i = 0; i < view->options->len; i++) {
        const SpoorOption *option = &g_array_index(view->options, SpoorOption, i);
        SpoorOutcomes outcomes = expected_outcomes(turn->model, way, option);
        if (outcomes.to[0] != NULL && is_usable(turn, option))
            spoor_search_follow(search, option->action, &outcomes);
    }
}

static GArray *moves_of(const SpoorWay *way)
{
    GArray *moves = g_array_new(FALSE, FALSE, sizeof(SpoorMove));
    for (; way->previous != NULL; way = way->previous)
        g_array_prepend_vals(moves, &(SpoorMove){.view = way->previous->node->data, .action = way->via}, 1);
    return moves;
}

/* What the option is expected to find for each event that it costs. */
static double rate_of(const SpoorTurn *turn, const SpoorWay *way, const SpoorOption *option)
{
    const SpoorAction *action = option->action;
    const SpoorView *view = way->node->data;
    if (view->asks_permission && way->previous != NULL)
        return 0; /* it is answered on arrival */
    guint64 noise = spoor_hash_number(spoor_hash_number(turn->seed, action->key), action->tries);
    double worth = spoor_worth(turn->model, view, option) * (1 - (double)(noise >> 24 & 0xff) / 1700);
    if (action->set == SPOOR_SET_DEAD && action->role != SPOOR_ROLE_SURFACE &&
        turn->recent->steps - action->last_step < REST_STEPS)
        worth /= 1000;
    return worth / cost_of(turn, action);
}

/* The best rates of one view, in falling order. */
typedef struct {
    double rates[BATCH];
    SpoorAction *best;
} Batch;

static void batch_add(Batch *batch, SpoorAction *action, double rate)
{
    if (rate > batch->rates[0])
        batch->best = action;
    for (int i = 0; i < BATCH && rate > batch->rates[BATCH - 1]; i++) {
        double lower = MIN(rate, batch->rates[i]);
        batch->rates[i] = MAX(rate, batch->rates[i]);
        rate = lower;
    }
}

/* A way serves all the work that waits at its end, so a far view with much to do beats a near one with
 * little. */
static double batch_score(const Batch *batch, double way)
{
    double score = 0, sum = 0;
    for (int i = 0; i < BATCH; i++) {
        sum += batch->rates[i];
        score = MAX(score, sum / (COST_WEIGHT * way + i + 1));
    }
    return score;
}

SpoorWork spoor_route_to_work(const SpoorTurn *turn, guint max_views)
{
    g_autoptr(SpoorSearch) search = search_from_here(turn);
    SpoorWork work = {0};
    SpoorMove move = {0};
    const SpoorWay *best = NULL;
    for (const SpoorWay *way; work.views_seen < max_views && (way = spoor_search_next(search)) != NULL;) {
        SpoorView *view = way->node->data;
        work.views_seen++;
        if (spoor_worth_ceiling(turn->model) * BATCH / (COST_WEIGHT * way->cost + BATCH) <= work.score)
            break;
        Batch batch = {0};
        for (guint i = 0; i < view->options->len; i++) {
            const SpoorOption *option = &g_array_index(view->options, SpoorOption, i);
            if (is_usable(turn, option))
                batch_add(&batch, option->action, rate_of(turn, way, option));
        }
        if (batch_score(&batch, way->cost) > work.score) {
            work.score = batch_score(&batch, way->cost);
            move = (SpoorMove){.view = view, .action = batch.best};
            best = way;
        }
        follow_options(search, turn, way);
    }
    work.route = best != NULL ? g_array_append_val(moves_of(best), move) : NULL;
    return work;
}

GArray *spoor_route_to_activity(const SpoorTurn *turn, const char *pattern)
{
    g_autoptr(SpoorSearch) search = search_from_here(turn);
    for (const SpoorWay *way; (way = spoor_search_next(search)) != NULL;) {
        if (way->previous != NULL && spoor_activity_matches(pattern, activity_at(way)->name))
            return moves_of(way);
        follow_options(search, turn, way);
    }
    return NULL;
}
