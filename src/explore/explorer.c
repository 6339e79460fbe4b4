#include "explore/explorer.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "explore/patience.h"
#include "explore/strategy.h"
#include "explore/values.h"
#include "screen/activity.h"
#include "screen/widget.h"

enum {
    MAX_FAILED_PASSWORDS = 2,
    MAX_LAUNCHES_IN_A_ROW = 2,
    SEARCH_CREDIT_AT_START = 20000,
};

static void binding_clear(void *data)
{
    SpoorBinding *binding = data;
    spoor_selector_clear(&binding->selector);
    g_free(binding->value.text);
}

SpoorExplorer *spoor_explorer_new(const SpoorApp *app, SpoorGuard *guard, SpoorStrategy strategy,
                                  guint32 seed)
{
    SpoorExplorer *explorer = g_new(SpoorExplorer, 1);
    *explorer = (SpoorExplorer){
        .app = app,
        .guard = guard,
        .strategy = strategy,
        .graph = spoor_graph_new(),
        .weights = spoor_weights_new(),
        .bindings = g_array_new(FALSE, FALSE, sizeof(SpoorBinding)),
        .seed = seed,
        .random = g_rand_new_with_seed(seed),
        .stopped = true,
        .sitting = 1,
        .search_credit = SEARCH_CREDIT_AT_START,
        .patience_credit_ms = SPOOR_PATIENCE_AT_START_MS,
    };
    g_array_set_clear_func(explorer->bindings, binding_clear);
    SpoorGraph *graph = explorer->graph;
    for (char **link = app->links; link != NULL && *link != NULL; link++) {
        g_autoptr(SpoorEvent) event = spoor_event_new(SPOOR_VERB_LINK, *link, NULL);
        SpoorAction *action = spoor_graph_event_action(graph, graph->anywhere->activity, event);
        if (action != NULL)
            spoor_view_option(graph->anywhere, action);
    }
    return explorer;
}

void spoor_explorer_free(SpoorExplorer *explorer)
{
    if (explorer == NULL)
        return;
    g_clear_pointer(&explorer->readings[0], spoor_reading_free);
    g_clear_pointer(&explorer->readings[1], spoor_reading_free);
    g_clear_pointer(&explorer->intent.plan, g_array_unref);
    g_clear_pointer(&explorer->plan, g_array_unref);
    g_clear_pointer(&explorer->asking_step, spoor_step_unref);
    spoor_graph_free(explorer->graph);
    spoor_weights_free(explorer->weights);
    g_array_unref(explorer->bindings);
    g_rand_free(explorer->random);
    g_free(explorer);
}

void spoor_explorer_set_strategy(SpoorExplorer *explorer, SpoorStrategy strategy)
{
    explorer->strategy = strategy;
}

bool spoor_explorer_set_weight(SpoorExplorer *explorer, const char *type, const char *event, double weight,
                               GError **error)
{
    g_clear_pointer(&explorer->plan, g_array_unref);
    return spoor_weights_set(explorer->weights, type, event, weight, error);
}

void spoor_explorer_bind(SpoorExplorer *explorer, const SpoorSelector *selector, const SpoorArgument *value)
{
    SpoorBinding binding = {spoor_selector_copy(selector), {g_strdup(value->text), value->reference}};
    g_array_append_val(explorer->bindings, binding);
}

SpoorReading *spoor_explorer_read(SpoorExplorer *explorer, SpoorScreen *screen)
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
        readings[0] = other != NULL ? other : spoor_reading_new(explorer->graph, screen);
    }
    /* Choices must point into the very screen that was given. */
    SpoorScreen *equal = readings[0]->screen;
    readings[0]->screen = spoor_screen_ref(screen);
    spoor_screen_unref(equal);
    return readings[0];
}

/* Once guesses have failed here, no secret is typed, and none that a field still holds is sent again. */
static bool risks_lockout(const SpoorReading *reading, guint position)
{
    const SpoorOffer *offer = spoor_reading_offer(reading, position);
    if (reading->view->activity->failed_passwords < MAX_FAILED_PASSWORDS)
        return false;
    if (offer->role == SPOOR_ROLE_FIELD)
        return spoor_field_is_secret(spoor_reading_widget(reading, position));
    for (guint i = 0; i < reading->offers->len && offer->role == SPOOR_ROLE_SUBMIT; i++)
        if (spoor_reading_offer(reading, i)->role == SPOOR_ROLE_FIELD &&
            spoor_field_is_secret(spoor_reading_widget(reading, i)))
            return true;
    return false;
}

static bool allows(SpoorExplorer *explorer, const SpoorReading *reading, guint position)
{
    const SpoorAction *action = reading->actions[position];
    SpoorGuard *guard = explorer->guard;
    return action != NULL && action->refused_at != spoor_guard_revision(guard) + 1 &&
           spoor_guard_forbids_widget(guard, reading->screen, spoor_reading_widget(reading, position)) ==
               NULL &&
           (action->leads_to == NULL ||
            spoor_guard_forbids_activity(guard, action->leads_to->name) == NULL) &&
           !risks_lockout(reading, position);
}

SpoorReading *spoor_explorer_arrive(SpoorExplorer *explorer, SpoorScreen *screen)
{
    SpoorReading *reading = spoor_explorer_read(explorer, screen);
    if (reading == NULL)
        return NULL;
    for (guint i = 0; i < reading->offers->len; i++) {
        SpoorGesture gesture = spoor_reading_offer(reading, i)->gesture;
        reading->allowed[i] = allows(explorer, reading, i);
        if (reading->allowed[i])
            reading->actions[i]->bias =
                spoor_weights_get(explorer->weights, spoor_reading_widget(reading, i), gesture) /
                spoor_weights_default(gesture);
    }
    spoor_reading_open_options(reading, explorer->graph);
    spoor_graph_move_to(explorer->graph, reading->view);
    return reading;
}

bool spoor_explorer_avoids_point(SpoorExplorer *explorer, const SpoorReading *reading, SpoorPoint point)
{
    const SpoorWidget *receiver = spoor_screen_receiver_at(reading->screen, point);
    const SpoorWidget *topmost = spoor_screen_widget_at(reading->screen, point);
    for (guint i = 0; i < reading->offers->len; i++)
        if (!reading->allowed[i] && spoor_reading_widget(reading, i) == receiver)
            return true;
    return (receiver != NULL &&
            spoor_guard_forbids_widget(explorer->guard, reading->screen, receiver) != NULL) ||
           (topmost != NULL && spoor_guard_forbids_widget(explorer->guard, reading->screen, topmost) != NULL);
}

static SpoorChoice *relaunch(const SpoorExplorer *explorer, const char *how, const char *reason)
{
    /* Launches cost no steps, so an app that will not stay up must be made to use some. */
    if (explorer->launches >= MAX_LAUNCHES_IN_A_ROW)
        return spoor_choice_new(spoor_event_new(SPOOR_VERB_WAIT, "1000", NULL), "the app did not come up");
    return spoor_choice_new(spoor_event_new(SPOOR_VERB_LAUNCH, how, NULL), "%s", reason);
}

static SpoorChoice *way_back_in(const SpoorExplorer *explorer, const SpoorScreen *screen, bool in_app)
{
    if (!in_app && (explorer->stopped || screen->overlay == SPOOR_OVERLAY_ERROR_DIALOG))
        return relaunch(explorer, NULL, "the app is not running");
    if (!in_app && explorer->last_verb == SPOOR_VERB_HOME)
        return relaunch(explorer, "resume", "bringing the app back from the background");
    static const char *const home_words[] = {"launcher", "nexuslauncher", "home", "trebuchet", NULL};
    if (!in_app &&
        (spoor_text_mentions(screen->package, home_words) || g_str_has_suffix(screen->activity, ".Launcher")))
        return relaunch(explorer, NULL, "the app has gone");
    bool backed_out = explorer->last_verb == SPOOR_VERB_BACK && explorer->steps_outside == 1 && !in_app;
    if (backed_out || explorer->steps_outside > 2)
        return relaunch(explorer, NULL, in_app ? "this activity is blocked" : "the app has gone");
    if (in_app)
        return spoor_choice_new(spoor_event_new(SPOOR_VERB_BACK, NULL), "this activity is blocked");
    return spoor_choice_new(
        spoor_event_new(SPOOR_VERB_BACK, NULL), "%s is not the app",
        screen->overlay == SPOOR_OVERLAY_SYSTEM || *screen->package == '\0' ? "this" : screen->package);
}

/* Prepares a choice. Returns NULL, with `way_back` set, if the explorer has to get out of here first. */
static const SpoorReading *begin_choice(SpoorExplorer *explorer, SpoorScreen *screen, SpoorChoice **way_back)
{
    g_clear_pointer(&explorer->intent.plan, g_array_unref);
    explorer->intent = (SpoorIntent){0};
    guint32 seeds[] = {explorer->seed, explorer->steps, explorer->refusals};
    g_rand_set_seed_array(explorer->random, seeds, G_N_ELEMENTS(seeds));
    const SpoorReading *reading = spoor_explorer_arrive(explorer, screen);
    if (reading != NULL && spoor_guard_forbids_activity(explorer->guard, screen->activity) == NULL)
        return reading;
    *way_back = way_back_in(explorer, screen, reading != NULL);
    return NULL;
}

SpoorChoice *spoor_explorer_choose(SpoorExplorer *explorer, SpoorScreen *screen)
{
    SpoorChoice *choice = NULL;
    const SpoorReading *reading = begin_choice(explorer, screen, &choice);
    if (reading == NULL)
        return choice;
    choice = spoor_strategy_ops(explorer->strategy)->choose(explorer, reading);
    choice->avoid_known_crash = choice->widget != NULL && explorer->strategy == 0;
    explorer->intent.patience_ms = choice->patience_ms;
    return choice;
}

static bool is_beside_form(const SpoorReading *reading, guint position)
{
    SpoorRole role = spoor_reading_offer(reading, position)->role;
    return reading->allowed[position] &&
           (role == SPOOR_ROLE_BUTTON || role == SPOOR_ROLE_ROW || role == SPOOR_ROLE_OPENER);
}

SpoorChoice *spoor_explorer_choose_beside_form(SpoorExplorer *explorer, SpoorScreen *screen, bool guessing)
{
    g_autoptr(SpoorChoice) way_back = NULL;
    const SpoorReading *reading = explorer->strategy == 0 ? begin_choice(explorer, screen, &way_back) : NULL;
    for (guint i = 0; reading != NULL && i < reading->offers->len; i++) {
        const SpoorAction *action = reading->actions[i];
        if (is_beside_form(reading, i) && action->tries == 0 && action->bias > 0 &&
            (guessing || (action->leads_to != NULL && !action->leads_to->reached)))
            return spoor_explorer_take_offer(explorer, reading, i, SPOOR_TYPING_FITTING,
                                             "untried, and out of reach once logged in");
    }
    return NULL;
}

static gboolean is_named(G_GNUC_UNUSED void *name, void *activity, void *pattern)
{
    return spoor_activity_matches(pattern, ((SpoorActivity *)activity)->name);
}

SpoorChoice *spoor_explorer_choose_toward(SpoorExplorer *explorer, SpoorScreen *screen, const char *activity,
                                          GError **error)
{
    const char *verdict = NULL;
    const SpoorActivity *goal = g_hash_table_find(explorer->graph->activities, is_named, (void *)activity);
    if (goal == NULL || (verdict = spoor_guard_forbids_activity(explorer->guard, goal->name)) != NULL) {
        spoor_fail(error, goal == NULL ? SPOOR_ERROR_INPUT : SPOOR_ERROR_BLOCKED, "cannot go to %s: %s",
                   activity,
                   goal == NULL ? "no run has been there; explore, or go there by hand once" : verdict);
        return NULL;
    }
    SpoorChoice *choice = NULL;
    const SpoorReading *reading = begin_choice(explorer, screen, &choice);
    if (reading != NULL)
        choice = spoor_guided_choose_toward(explorer, reading, activity);
    if (choice == NULL)
        spoor_fail(error, SPOOR_ERROR_DIVERGED,
                   "no known way to %s is open from here; go there by hand once, and spoor will know it",
                   activity);
    else
        explorer->intent.patience_ms = choice->patience_ms;
    return choice;
}

SpoorSet *spoor_explorer_sets(SpoorExplorer *explorer, SpoorScreen *screen)
{
    SpoorSet *sets = g_new0(SpoorSet, screen->count + 1);
    const SpoorReading *reading = spoor_explorer_arrive(explorer, screen);
    for (guint first = 0, next = 0; reading != NULL && first < reading->offers->len; first = next)
        sets[spoor_reading_offer(reading, first)->widget] = spoor_reading_set(reading, first, &next);
    return sets;
}
