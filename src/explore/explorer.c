#include "explore/explorer.h"

#include "base/error.h"
#include "explore/learner.h"
#include "explore/memory.h"
#include "explore/reader.h"
#include "explore/recognise.h"
#include "explore/strategy.h"
#include "explore/travel.h"
#include "screen/activity.h"
#include "screen/identity.h"
#include "screen/meaning.h"

enum {
    MAX_LAUNCHES_IN_A_ROW = 2,
    LATE_REACTION_MS = 4000,
};

/* The last choice, for telling whether the next step is that one. */
typedef struct {
    const SpoorAction *action; /* nullable */
    int patience_ms;
    bool by_strategy;
} Proposal;

struct SpoorExplorer {
    SpoorGuard *guard;
    guint32 seed;
    GRand *random;
    SpoorPages *pages;
    SpoorModel *model;
    SpoorWeights *weights;
    SpoorReader *reader;
    SpoorLearner *learner;
    SpoorForms *forms;
    SpoorRecent recent;
    SpoorPatience patience;
    const SpoorStrategyOps *strategy;
    void *strategy_state;
    Proposal proposal;
};

SpoorExplorer *spoor_explorer_new(const SpoorApp *app, SpoorGuard *guard, SpoorStrategy strategy,
                                  guint32 seed)
{
    SpoorExplorer *explorer = g_new(SpoorExplorer, 1);
    SpoorModel *model = spoor_model_new();
    SpoorWeights *weights = spoor_weights_new();
    *explorer = (SpoorExplorer){
        .guard = guard,
        .seed = seed,
        .random = g_rand_new_with_seed(seed),
        .pages = spoor_pages_new(),
        .model = model,
        .weights = weights,
        .reader = spoor_reader_new(model, guard, weights),
        .learner = spoor_learner_new(model),
        .forms = spoor_forms_new(&explorer->recent),
    };
    spoor_recent_init(&explorer->recent);
    spoor_patience_init(&explorer->patience);
    spoor_explorer_set_strategy(explorer, strategy);
    for (char **link = app->links; link != NULL && *link != NULL; link++) {
        g_autoptr(SpoorEvent) event = spoor_event_new(SPOOR_VERB_LINK, *link, NULL);
        SpoorAction *action = spoor_model_event_action(model, model->anywhere->activity, event);
        if (action != NULL)
            spoor_view_option(model->anywhere, action);
    }
    return explorer;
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
    spoor_forms_free(explorer->forms);
    spoor_learner_free(explorer->learner);
    spoor_reader_free(explorer->reader);
    spoor_weights_free(explorer->weights);
    spoor_model_free(explorer->model);
    spoor_pages_free(explorer->pages);
    g_rand_free(explorer->random);
    g_free(explorer);
}

SpoorPages *spoor_explorer_pages(const SpoorExplorer *explorer)
{
    return explorer->pages;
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
    spoor_memory_add(explorer->model, edge);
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

static bool is_blocked(const SpoorExplorer *explorer, const SpoorReading *reading)
{
    return reading == NULL ||
           spoor_guard_forbids_activity(explorer->guard, reading->screen->activity) != NULL;
}

static SpoorTurn begin_turn(SpoorExplorer *explorer, SpoorScreen *screen)
{
    explorer->proposal = (Proposal){0};
    guint32 seeds[] = {explorer->seed, explorer->recent.steps, explorer->recent.refusals};
    g_rand_set_seed_array(explorer->random, seeds, G_N_ELEMENTS(seeds));
    return (SpoorTurn){
        .reading = spoor_reader_arrive(explorer->reader, screen),
        .model = explorer->model,
        .recent = &explorer->recent,
        .weights = explorer->weights,
        .forms = explorer->forms,
        .patience = &explorer->patience,
        .guard = explorer->guard,
        .seed = explorer->seed,
        .random = explorer->random,
    };
}

static SpoorAction *action_of_choice(SpoorExplorer *explorer, const SpoorReading *reading,
                                     const SpoorChoice *choice)
{
    int position = spoor_reading_offer_of(reading, choice->event, choice->widget);
    return position >= 0 ? reading->actions[position]
                         : spoor_action_of_event(explorer->model, choice->event, reading, true);
}

/* Returns `choice`, which is nullable. */
static SpoorChoice *propose(SpoorExplorer *explorer, const SpoorTurn *turn, SpoorChoice *choice)
{
    if (choice != NULL) {
        explorer->proposal.action = action_of_choice(explorer, turn->reading, choice);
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

static gboolean is_named(G_GNUC_UNUSED void *name, void *activity, void *pattern)
{
    return spoor_activity_matches(pattern, ((SpoorActivity *)activity)->name);
}

SpoorChoice *spoor_explorer_choose_toward(SpoorExplorer *explorer, SpoorScreen *screen, const char *activity,
                                          GError **error)
{
    const char *verdict = NULL;
    const SpoorActivity *goal = g_hash_table_find(explorer->model->activities, is_named, (void *)activity);
    if (goal == NULL || (verdict = spoor_guard_forbids_activity(explorer->guard, goal->name)) != NULL) {
        spoor_fail(error, goal == NULL ? SPOOR_ERROR_INPUT : SPOOR_ERROR_BLOCKED, "cannot go to %s: %s",
                   activity,
                   goal == NULL ? "no run has been there; explore, or go there by hand once" : verdict);
        return NULL;
    }
    SpoorTurn turn = begin_turn(explorer, screen);
    if (is_blocked(explorer, turn.reading))
        return way_back_in(&explorer->recent, screen, turn.reading != NULL);
    SpoorChoice *choice = spoor_travel_toward(&turn, activity);
    if (choice == NULL)
        spoor_fail(error, SPOOR_ERROR_DIVERGED,
                   "no known way to %s is open from here; go there by hand once, and spoor will know it",
                   activity);
    return propose(explorer, &turn, choice);
}

static SpoorResult read_step(SpoorExplorer *explorer, const SpoorStep *step, const SpoorWidget *widget)
{
    const SpoorEvent *event = step->event;
    SpoorResult result = {
        .step = step, .before = spoor_reader_arrive(explorer->reader, step->before), .offer = -1};
    if (result.before != NULL) {
        result.before->gain = 0;
        result.offer = spoor_reading_offer_of(result.before, event, widget);
    }
    if (event->hints.effect != SPOOR_EFFECT_FAILURE)
        result.after = spoor_reader_read(explorer->reader, step->after);
    if (result.after != NULL && explorer->recent.steps == 0)
        result.after->gain = 0; /* all is new at the first launch, which says nothing of the next */
    bool moved = result.after != NULL && (result.before == NULL || result.before->view != result.after->view);
    result.action = result.offer >= 0 ? result.before->actions[result.offer]
                                      : spoor_action_of_event(explorer->model, event, result.before, moved);
    result.blocked = is_blocked(explorer, result.after);
    return result;
}

bool spoor_explorer_learn(SpoorExplorer *explorer, const SpoorStep *step, const SpoorWidget *widget,
                          SpoorEdge *edge)
{
    const SpoorStrategyOps *strategy = explorer->strategy;
    SpoorResult result = read_step(explorer, step, widget);
    Proposal proposal = explorer->proposal;
    explorer->proposal = (Proposal){0};
    if (step->event->hints.chooser != SPOOR_BY_EXPLORER || proposal.action != result.action)
        proposal = (Proposal){0};
    result.as_chosen = proposal.by_strategy;

    SpoorScreenHash hash = strategy->screen_hash != NULL ? strategy->screen_hash : spoor_screen_content;
    bool has_edge = spoor_learner_add(explorer->learner, &result, explorer->recent.steps, hash, edge);
    if (result.action != NULL && result.offer >= 0 && spoor_forms_learn(explorer->forms, &result))
        spoor_model_log_in(explorer->model, result.after->view);
    spoor_patience_learn(&explorer->patience, &result, proposal.patience_ms);
    spoor_recent_add(&explorer->recent, &result);
    if (strategy->learn != NULL)
        strategy->learn(explorer->strategy_state, &result);
    if (spoor_event_restarts(step->event))
        spoor_model_clear_stack(explorer->model);
    if (result.after != NULL)
        spoor_reader_arrive(explorer->reader, step->after)->gain = 0;
    return has_edge;
}

void spoor_explorer_notice(SpoorExplorer *explorer, SpoorScreen *screen, gint64 delay_ms)
{
    SpoorReading *reading = spoor_reader_read(explorer->reader, screen);
    if (reading == NULL)
        return;
    SpoorAction *slow =
        delay_ms <= LATE_REACTION_MS ? spoor_learner_revise(explorer->learner, reading) : NULL;
    if (slow != NULL)
        spoor_patience_learn_late(&explorer->patience, slow, (int)delay_ms);
    reading->gain = 0;
    spoor_recent_see_app(&explorer->recent);
    spoor_reader_arrive(explorer->reader, screen);
}

void spoor_explorer_reject(SpoorExplorer *explorer, SpoorScreen *screen, const SpoorChoice *choice)
{
    const SpoorReading *reading = spoor_reader_read(explorer->reader, screen);
    if (spoor_recent_refuse(&explorer->recent, choice->event) || reading == NULL)
        return;
    SpoorAction *action = action_of_choice(explorer, reading, choice);
    if (action != NULL)
        action->refused_at = spoor_guard_revision(explorer->guard) + 1;
}

SpoorSet *spoor_explorer_sets(SpoorExplorer *explorer, SpoorScreen *screen)
{
    SpoorSet *sets = g_new0(SpoorSet, screen->count + 1);
    const SpoorReading *reading = spoor_reader_arrive(explorer->reader, screen);
    for (guint first = 0, next = 0; reading != NULL && first < reading->offers->len; first = next)
        sets[spoor_reading_offer(reading, first)->widget] = spoor_reading_set(reading, first, &next);
    return sets;
}

guint spoor_explorer_size(const SpoorExplorer *explorer)
{
    return spoor_graph_size(explorer->model->views) + g_hash_table_size(explorer->model->actions);
}
