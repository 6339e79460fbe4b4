#include "explore/explorer.h"

#include "base/error.h"
#include "base/text.h"
#include "explore/learner.h"
#include "explore/reflex.h"
#include "explore/route.h"
#include "explore/strategy.h"
#include "explore/worth.h"
#include "screen/activity.h"
#include "screen/meaning.h"

enum {
    MAX_LAUNCHES_IN_A_ROW = 2,
    LATE_REACTION_MS = 4000,
};

/* The last choice, which the explorer's next step carries out. */
typedef struct {
    SpoorScreen *screen; /* NULL if there is none */
    int widget;          /* its position there, or -1 */
    SpoorVerb verb;
    int patience_ms;
    bool by_strategy;
} Proposal;

struct SpoorExplorer {
    SpoorGuard *guard;
    guint32 seed;
    GRand *random;
    SpoorModel *model;
    SpoorWeights *weights;
    SpoorReading *readings[2]; /* of the latest screens, the newest first */
    SpoorLearner *learner;
    SpoorForms *forms;
    SpoorRecent recent;
    const SpoorStrategyOps *strategy;
    void *strategy_state;
    Proposal proposal;
};

SpoorExplorer *spoor_explorer_new(const SpoorApp *app, SpoorGuard *guard, SpoorStrategy strategy,
                                  guint32 seed)
{
    SpoorExplorer *explorer = g_new(SpoorExplorer, 1);
    SpoorModel *model = spoor_model_new(app->apk);
    *explorer = (SpoorExplorer){
        .guard = guard,
        .seed = seed,
        .random = g_rand_new_with_seed(seed),
        .model = model,
        .weights = spoor_weights_new(),
        .learner = spoor_learner_new(model),
        .forms = spoor_forms_new(),
    };
    spoor_recent_init(&explorer->recent);
    spoor_explorer_set_strategy(explorer, strategy);
    for (char **link = app->links; link != NULL && *link != NULL; link++) {
        g_autoptr(SpoorEvent) event = spoor_event_new(SPOOR_VERB_LINK, *link, NULL);
        spoor_model_event_action(model, model->anywhere, event);
    }
    return explorer;
}

static void forget_proposal(SpoorExplorer *explorer)
{
    g_clear_pointer(&explorer->proposal.screen, spoor_screen_unref);
    explorer->proposal = (Proposal){0};
}

static void drop_strategy(SpoorExplorer *explorer)
{
    if (explorer->strategy_state != NULL)
        explorer->strategy->free(g_steal_pointer(&explorer->strategy_state));
}

void spoor_explorer_free(SpoorExplorer *explorer)
{
    if (explorer == NULL)
        return;
    drop_strategy(explorer);
    forget_proposal(explorer);
    spoor_forms_free(explorer->forms);
    spoor_learner_free(explorer->learner);
    g_clear_pointer(&explorer->readings[0], spoor_reading_free);
    g_clear_pointer(&explorer->readings[1], spoor_reading_free);
    spoor_weights_free(explorer->weights);
    spoor_model_free(explorer->model);
    g_rand_free(explorer->random);
    g_free(explorer);
}

SpoorPages *spoor_explorer_pages(const SpoorExplorer *explorer)
{
    return explorer->model->catalogue;
}

void spoor_explorer_set_strategy(SpoorExplorer *explorer, SpoorStrategy strategy)
{
    const SpoorStrategyOps *ops = spoor_strategy_ops(strategy);
    if (ops == explorer->strategy)
        return;
    drop_strategy(explorer);
    explorer->strategy = ops;
    explorer->strategy_state = ops->new != NULL ? ops->new () : NULL;
    explorer->proposal.by_strategy = false;
}

bool spoor_explorer_set_weight(SpoorExplorer *explorer, const char *type, const char *event, double weight,
                               GError **error)
{
    return spoor_weights_set(explorer->weights, type, event, weight, error);
}

void spoor_explorer_bind(SpoorExplorer *explorer, const SpoorSelector *selector, const SpoorArgument *value)
{
    spoor_forms_bind(explorer->forms, selector, value);
}

void spoor_explorer_remember(SpoorExplorer *explorer, const SpoorEdge *edge)
{
    const SpoorAction *action = spoor_learner_remember(explorer->learner, edge);
    if (action != NULL)
        spoor_forms_keep_text(explorer->forms, action, edge->event);
}

static SpoorChoice *relaunch(const SpoorRecent *recent, const char *how, const char *reason)
{
    /* Launches cost no steps, so an app that will not stay up must be made to use some. */
    if (recent->launches >= MAX_LAUNCHES_IN_A_ROW)
        return spoor_choice_new(spoor_event_new(SPOOR_VERB_WAIT, "1000", NULL), "the app did not come up");
    return spoor_choice_new(spoor_event_new(SPOOR_VERB_LAUNCH, how, NULL), "%s", reason);
}

static SpoorChoice *way_back_in(const SpoorRecent *recent, const SpoorScreen *screen, bool in_app)
{
    if (!in_app && (recent->stopped || screen->overlay == SPOOR_OVERLAY_ERROR_DIALOG))
        return relaunch(recent, NULL, "the app is not running");
    if (!in_app && recent->last_verb == SPOOR_VERB_HOME)
        return relaunch(recent, "resume", "bringing the app back from the background");
    bool on_home_screen = spoor_text_means(screen->package, SPOOR_MEANING_LAUNCHER) ||
                          g_str_has_suffix(screen->activity, ".Launcher");
    if (!in_app && on_home_screen)
        return relaunch(recent, NULL, "the app has gone");
    bool backed_out = recent->last_verb == SPOOR_VERB_BACK && recent->steps_outside == 1 && !in_app;
    if (backed_out || recent->steps_outside > 2)
        return relaunch(recent, NULL, in_app ? "this activity is blocked" : "the app has gone");
    if (in_app)
        return spoor_choice_new(spoor_event_new(SPOOR_VERB_BACK, NULL), "this activity is blocked");
    return spoor_choice_new(
        spoor_event_new(SPOOR_VERB_BACK, NULL), "%s is not the app",
        screen->overlay == SPOOR_OVERLAY_SYSTEM || *screen->package == '\0' ? "this" : screen->package);
}

/* The reading of `screen`, which lasts until two others have been asked for; NULL if spoor may not act there.
 * `step` (nullable) led to it. */
static SpoorReading *read_screen(SpoorExplorer *explorer, SpoorScreen *screen, const SpoorStep *step)
{
    if (screen == NULL || !spoor_guard_may_stay(explorer->guard, screen) ||
        screen->overlay == SPOOR_OVERLAY_ERROR_DIALOG || screen->overlay == SPOOR_OVERLAY_SYSTEM)
        return NULL;
    SpoorReading **readings = explorer->readings;
    if (readings[0] == NULL || readings[0]->screen->digest != screen->digest) {
        SpoorReading *other = readings[1];
        if (other != NULL && other->screen->digest != screen->digest)
            g_clear_pointer(&other, spoor_reading_free);
        readings[1] = readings[0];
        readings[0] = other != NULL ? other : spoor_reading_new(explorer->model, screen, step);
    }
    /* Choices must point into the very screen that was given. */
    SpoorScreen *equal = readings[0]->screen;
    readings[0]->screen = spoor_screen_ref(screen);
    spoor_screen_unref(equal);
    return readings[0];
}

static bool allows(const SpoorExplorer *explorer, const SpoorReading *reading, guint position)
{
    SpoorAction *action = reading->actions[position];
    const SpoorOffer *offer = spoor_reading_offer(reading, position);
    const SpoorWidget *widget = spoor_reading_widget(reading, position);
    if (action == NULL)
        return false;
    action->forbidden = spoor_guard_forbids_widget(explorer->guard, reading->screen, widget) != NULL ||
                        spoor_forms_risk_lockout(explorer->forms, reading, action, widget);
    action->bias = spoor_weights_get(explorer->weights, widget, offer->gesture) /
                   spoor_weights_default(offer->gesture) * (offer->minor ? spoor_tuning.minor : 1);
    return spoor_action_is_allowed(action, explorer->guard);
}

/* Reads the screen, marks what is allowed on it, and takes it for where the app now is. */
static SpoorReading *arrive(SpoorExplorer *explorer, SpoorScreen *screen)
{
    SpoorReading *reading = read_screen(explorer, screen, NULL);
    if (reading == NULL)
        return NULL;
    for (guint i = 0; i < reading->offers->len; i++)
        reading->allowed[i] = allows(explorer, reading, i);
    if (reading->enter != NULL)
        reading->enter->forbidden =
            spoor_forms_risk_lockout(explorer->forms, reading, reading->enter, NULL) ||
            spoor_guard_forbids_event(explorer->guard, reading->screen, reading->enter->event,
                                      (SpoorPoint){0}, (SpoorPoint){0}) != NULL;
    spoor_learner_see(explorer->learner, reading);
    return reading;
}

static bool is_blocked(const SpoorExplorer *explorer, const SpoorReading *reading)
{
    return reading == NULL || spoor_guard_forbids_place(explorer->guard, reading->screen->activity,
                                                        reading->page->node->key) != NULL;
}

static SpoorTurn begin_turn(SpoorExplorer *explorer, SpoorScreen *screen)
{
    forget_proposal(explorer);
    guint32 seeds[] = {explorer->seed, explorer->recent.steps, explorer->recent.refusals};
    g_rand_set_seed_array(explorer->random, seeds, G_N_ELEMENTS(seeds));
    return (SpoorTurn){
        .reading = arrive(explorer, screen),
        .model = explorer->model,
        .recent = &explorer->recent,
        .weights = explorer->weights,
        .forms = explorer->forms,
        .guard = explorer->guard,
        .seed = explorer->seed,
        .random = explorer->random,
    };
}

/* The action of an event on `reading`, or NULL. Both pointers are nullable. `offer` gets its position, or -1.
 */
static SpoorAction *action_of(SpoorModel *model, const SpoorReading *reading, const SpoorEvent *event,
                              const SpoorWidget *widget, int *offer)
{
    *offer = reading != NULL ? spoor_offer_of_event(reading->offers, reading->screen, event, widget) : -1;
    if (*offer >= 0)
        return reading->actions[*offer];
    if (spoor_event_restarts(event))
        return model->launch;
    if (!spoor_event_is_action(event) || (reading == NULL && event->verb != SPOOR_VERB_LINK))
        return NULL;
    return spoor_model_event_action(model, reading != NULL ? reading->page : model->anywhere, event);
}

/* Returns `choice`, which is nullable. */
static SpoorChoice *propose(SpoorExplorer *explorer, const SpoorTurn *turn, SpoorChoice *choice)
{
    if (choice != NULL) {
        explorer->proposal.screen = spoor_screen_ref(turn->reading->screen);
        explorer->proposal.widget =
            choice->widget != NULL ? choice->widget - turn->reading->screen->widgets : -1;
        explorer->proposal.verb = choice->event->verb;
        explorer->proposal.patience_ms = choice->patience_ms;
    }
    return choice;
}

SpoorChoice *spoor_explorer_choose(SpoorExplorer *explorer, SpoorScreen *screen)
{
    SpoorTurn turn = begin_turn(explorer, screen);
    if (is_blocked(explorer, turn.reading))
        return way_back_in(&explorer->recent, screen, turn.reading != NULL);
    explorer->proposal.by_strategy = true;
    return propose(explorer, &turn, explorer->strategy->choose(explorer->strategy_state, &turn));
}

SpoorChoice *spoor_explorer_choose_beside_form(SpoorExplorer *explorer, SpoorScreen *screen, bool guessing)
{
    SpoorTurn turn = begin_turn(explorer, screen);
    if (is_blocked(explorer, turn.reading) || explorer->strategy->choose_beside_form == NULL)
        return NULL;
    return propose(explorer, &turn, explorer->strategy->choose_beside_form(&turn, guessing));
}

static const SpoorPageNode *find_goal(const SpoorModel *model, const char *goal)
{
    const SpoorPage *named = spoor_pages_find(model->catalogue, goal);
    const SpoorNode *node = NULL;
    for (guint i = SPOOR_NODE_BELOW + 1; (node = spoor_graph_node_at(model->graph, i)) != NULL; i++)
        if (spoor_page_is_goal(node->data, named, goal))
            return node->data;
    return NULL;
}

static SpoorChoice *step_toward(const SpoorTurn *turn, const char *goal)
{
    const SpoorPageNode *end = NULL;
    SpoorChoice *choice = spoor_reflex(turn);
    g_autoptr(GPtrArray) route = choice == NULL ? spoor_route_to_goal(turn, goal, &end) : NULL;
    if (route == NULL)
        return choice;
    g_autofree char *reason =
        g_strdup_printf("on the way to %s, %u step%s off", spoor_page_name(turn->model, end), route->len,
                        spoor_plural(route->len));
    /* This stands for arriving, so that the route names its last page too. */
    g_ptr_array_add(route, &(SpoorAction){.page = (SpoorPageNode *)end});
    return spoor_route_follow(turn, route, SPOOR_FILL_FITTING, reason);
}

SpoorChoice *spoor_explorer_choose_toward(SpoorExplorer *explorer, SpoorScreen *screen, const char *goal,
                                          GError **error)
{
    const char *verdict = NULL;
    const SpoorPageNode *page = find_goal(explorer->model, goal);
    if (page == NULL ||
        (verdict = spoor_guard_forbids_place(explorer->guard, page->activity, page->node->key)) != NULL)
        return spoor_fail_null(
            error, page == NULL ? SPOOR_ERROR_INPUT : SPOOR_ERROR_BLOCKED, "cannot go to %s: %s", goal,
            page == NULL ? "no run has been there; explore, or go there by hand once" : verdict);
    SpoorTurn turn = begin_turn(explorer, screen);
    if (is_blocked(explorer, turn.reading))
        return way_back_in(&explorer->recent, screen, turn.reading != NULL);
    SpoorChoice *choice = step_toward(&turn, goal);
    if (choice == NULL)
        spoor_fail(error, SPOOR_ERROR_DIVERGED,
                   "no known way to %s is open from here; go there by hand once, and spoor will know it",
                   goal);
    return propose(explorer, &turn, choice);
}

/* The screen may change between a choice and its event, as when the keyboard is put away. The step is booked
 * to the action that was chosen all the same, or that would be chosen for ever. */
static SpoorResult read_step(SpoorExplorer *explorer, const SpoorStep *step, const SpoorWidget *widget)
{
    const SpoorEvent *event = step->event;
    const Proposal *proposal = &explorer->proposal;
    SpoorScreen *before = step->before;
    SpoorResult result = {.step = step, .offer = -1};
    if (event->hints.chooser == SPOOR_BY_EXPLORER && proposal->screen != NULL &&
        proposal->verb == event->verb) {
        before = proposal->screen;
        widget = proposal->widget >= 0 ? &before->widgets[proposal->widget] : NULL;
        result.as_chosen = proposal->by_strategy;
        result.watched_ms = proposal->patience_ms;
    }
    result.before = arrive(explorer, before);
    explorer->model->news = 0;
    /* Of the events that others send, only those that do something are worth knowing. */
    bool is_idle = event->hints.effect == SPOOR_EFFECT_NONE && event->hints.chooser != SPOOR_BY_EXPLORER &&
                   widget == NULL && event->verb != SPOOR_VERB_BACK && event->verb != SPOOR_VERB_LAUNCH;
    if (!is_idle)
        result.action = action_of(explorer->model, result.before, event, widget, &result.offer);
    if (event->hints.effect != SPOOR_EFFECT_FAILURE)
        result.after = read_screen(explorer, step->after, spoor_learner_cause(explorer->learner, step));
    result.blocked = is_blocked(explorer, result.after);
    forget_proposal(explorer);
    return result;
}

bool spoor_explorer_learn(SpoorExplorer *explorer, const SpoorStep *step, const SpoorWidget *widget,
                          SpoorEdge *edge)
{
    SpoorResult result = read_step(explorer, step, widget);
    bool has_edge = spoor_learner_add(explorer->learner, &result, explorer->recent.steps, edge);
    if (result.action != NULL && result.before != NULL)
        spoor_forms_learn(explorer->forms, &result);
    spoor_recent_add(&explorer->recent, &result);
    if (explorer->strategy->learn != NULL)
        explorer->strategy->learn(explorer->strategy_state, &result);
    if (result.after != NULL)
        spoor_learner_see(explorer->learner, result.after);
    return has_edge;
}

void spoor_explorer_notice(SpoorExplorer *explorer, SpoorScreen *screen, gint64 delay_ms)
{
    bool is_reaction = delay_ms <= LATE_REACTION_MS;
    const SpoorReading *reading =
        read_screen(explorer, screen, is_reaction ? spoor_learner_cause(explorer->learner, NULL) : NULL);
    if (reading == NULL)
        return;
    SpoorAction *slow = is_reaction ? spoor_learner_revise(explorer->learner, reading) : NULL;
    spoor_recent_see_app(&explorer->recent, slow, (int)MIN(delay_ms, LATE_REACTION_MS));
    spoor_learner_see(explorer->learner, reading);
}

void spoor_explorer_reject(SpoorExplorer *explorer, SpoorScreen *screen, const SpoorChoice *choice)
{
    const SpoorReading *reading = read_screen(explorer, screen, NULL);
    if (spoor_recent_refuse(&explorer->recent, choice->event) || reading == NULL)
        return;
    SpoorAction *action = action_of(explorer->model, reading, choice->event, choice->widget, &(int){0});
    if (action != NULL)
        action->refused_at = spoor_guard_revision(explorer->guard) + 1;
}

SpoorSet *spoor_explorer_sets(SpoorExplorer *explorer, SpoorScreen *screen)
{
    SpoorSet *sets = g_new0(SpoorSet, screen->count + 1);
    const SpoorReading *reading = arrive(explorer, screen);
    for (guint first = 0, next = 0; reading != NULL && first < reading->offers->len; first = next)
        sets[spoor_reading_offer(reading, first)->widget] =
            spoor_reading_set(reading, explorer->strategy->ignores_pages, first, &next);
    return sets;
}

guint spoor_explorer_size(const SpoorExplorer *explorer)
{
    return spoor_graph_size(explorer->model->graph) + explorer->model->action_count;
}
