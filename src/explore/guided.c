/* The guided strategy: go to the work that promises most for the events that it costs. */
#include "base/text.h"
#include "explore/patience.h"
#include "explore/recognise.h"
#include "explore/strategy.h"
#include "screen/activity.h"
#include "screen/permission.h"
#include "screen/widget.h"

enum {
    NEARBY_VIEWS = 12,
    TRAP_STEPS = 40,
    MAX_VAIN_WAITS = 2,
    MAX_VAIN_GRANTS = 2,
    MAX_FORM_FIELDS = 12,
};

static const double SLACK_SCORE = 0.08; /* work that promises less may wait for a chore */
static const double LIST_END_SCORE = 0.12;
static const double IDLE_SCORE = 0.02;
static const double ODD_SHARE = 0.02;

static const SpoorMove *leg_at(const GArray *legs, guint position)
{
    return &g_array_index(legs, SpoorMove, position);
}

static SpoorChoice *grant_permission(SpoorExplorer *explorer, const SpoorReading *reading)
{
    int position =
        spoor_reading_offer_on(reading, spoor_screen_grant_button(reading->screen), SPOOR_GESTURE_TAP);
    if (position < 0 || !reading->allowed[position] || explorer->vain_steps >= MAX_VAIN_GRANTS)
        return NULL;
    return spoor_explorer_take_offer(explorer, reading, position, SPOOR_TYPING_FITTING,
                                     "granting the permission opens more of the app");
}

static SpoorChoice *wait_for_content(const SpoorReading *reading)
{
    if (reading->view->vain_waits >= MAX_VAIN_WAITS)
        return NULL;
    for (guint i = 0; i < reading->offers->len; i++)
        if (spoor_offer_is_declared(spoor_reading_offer(reading, i)))
            return NULL;
    return spoor_choice_new(spoor_event_new(SPOOR_VERB_WAIT, "1000", NULL),
                            "nothing here takes touches, so it may still be loading");
}

/* What a screen calls for, whatever the plan. */
static SpoorChoice *reflex(SpoorExplorer *explorer, const SpoorReading *reading)
{
    if (explorer->rotated && !explorer->cannot_rotate)
        return spoor_choice_new(spoor_event_new(SPOOR_VERB_ROTATE, "portrait", NULL),
                                "turning the screen back");
    SpoorChoice *choice = grant_permission(explorer, reading);
    return choice != NULL ? choice : wait_for_content(reading);
}

static bool is_unticked_consent(const SpoorReading *reading, guint position)
{
    static const char *const words[] = {"agree", "accept", "terms", "consent", "同意", "已阅读", NULL};
    const SpoorWidget *widget = spoor_reading_widget(reading, position);
    return spoor_reading_offer(reading, position)->gesture == SPOOR_GESTURE_TAP &&
           (widget->flags & (SPOOR_WIDGET_CHECKABLE | SPOOR_WIDGET_CHECKED)) == SPOOR_WIDGET_CHECKABLE &&
           spoor_widget_says(widget, words);
}

/* The next field to fill before a form's button is pressed, or -1. */
static int field_to_fill(const SpoorExplorer *explorer, const SpoorReading *reading)
{
    int fields = 0;
    for (guint i = 0; i < reading->offers->len && fields < MAX_FORM_FIELDS; i++) {
        if (!reading->allowed[i] || reading->actions[i]->bias == 0 ||
            (spoor_reading_offer(reading, i)->gesture != SPOOR_GESTURE_TYPE &&
             !is_unticked_consent(reading, i)))
            continue;
        if (reading->actions[i]->filled_in != explorer->sitting)
            return (int)i;
        fields++;
    }
    return -1;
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

/* The activities that the legs after the first are taken in, then `goal` (nullable). */
static char **route_names(const SpoorGraph *graph, const GArray *legs, const char *goal)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 1; i < legs->len; i++) {
        const SpoorView *view = leg_at(legs, i)->view;
        if (view != graph->anywhere && (i == 1 || view->activity != leg_at(legs, i - 1)->view->activity))
            g_strv_builder_add(names, spoor_activity_short(view->activity->name));
    }
    if (goal != NULL)
        g_strv_builder_add(names, spoor_activity_short(goal));
    return g_strv_builder_end(names);
}

static SpoorEvent *event_without_widget(const SpoorAction *action)
{
    if (action->role == SPOOR_ROLE_LAUNCH)
        return spoor_event_new(SPOOR_VERB_LAUNCH, NULL);
    if (action->role == SPOOR_ROLE_BACK_KEY)
        return spoor_event_new(SPOOR_VERB_BACK, NULL);
    if (action->role == SPOOR_ROLE_MENU_KEY)
        return spoor_event_new(SPOOR_VERB_KEY, "menu", NULL);
    SpoorEvent *event = spoor_event_new(action->event->verb, NULL);
    event->switches = action->event->switches;
    for (guint i = 0; i < action->event->arguments->len; i++)
        spoor_event_add_argument(event, spoor_event_argument(action->event, i), false);
    return event;
}

/* The choice for the first of `legs`, or for a field that has to be filled before it. */
static SpoorChoice *take_leg(SpoorExplorer *explorer, const SpoorReading *reading, const GArray *legs,
                             bool probing, const char *reason)
{
    SpoorAction *action = leg_at(legs, 0)->action;
    int position = spoor_reading_find(reading, action, explorer->random);
    SpoorTyping typing = probing && action->tries > 0 ? SPOOR_TYPING_VARIED : SPOOR_TYPING_FITTING;
    explorer->intent.plan = g_array_copy((GArray *)legs);
    /* Now and then a form is sent as it stands. */
    if (position >= 0 && spoor_reading_offer(reading, position)->role == SPOOR_ROLE_SUBMIT &&
        !(probing && action->tries % 4 == 1)) {
        int field = field_to_fill(explorer, reading);
        if (field >= 0)
            return spoor_explorer_take_offer(explorer, reading, field, typing,
                                             "filling the form before its button");
    }
    g_array_remove_index(explorer->intent.plan, 0);
    explorer->intent.probing = probing;
    if (position >= 0)
        return spoor_explorer_take_offer(explorer, reading, position, typing, reason);
    explorer->intent.action = action;
    SpoorChoice *choice = spoor_choice_new(event_without_widget(action), "%s", reason);
    choice->patience_ms = spoor_patience_for(explorer, action, NULL);
    return choice;
}

static SpoorChoice *go_to_work(SpoorExplorer *explorer, const SpoorReading *reading, const GArray *legs)
{
    const SpoorMove *work = leg_at(legs, legs->len - 1);
    g_autofree char *why = why_try(work);
    if (legs->len == 1)
        return take_leg(explorer, reading, legs, true, why);
    g_autofree char *reason = g_strdup_printf("on the way to an action in %s, %u step%s off: %s",
                                              spoor_activity_short(work->view->activity->name), legs->len - 1,
                                              spoor_plural(legs->len - 1), why);
    SpoorChoice *choice = take_leg(explorer, reading, legs, false, reason);
    choice->route = route_names(explorer->graph, legs, NULL);
    return choice;
}

/* Whether the app is where the plan expects it. Typing may have changed the view, but not the plan. */
static bool plan_holds(SpoorExplorer *explorer, const SpoorReading *reading)
{
    if (explorer->plan == NULL || explorer->plan->len == 0)
        return false;
    const SpoorMove *next = leg_at(explorer->plan, 0);
    if (next->action->role >= SPOOR_ROLE_BACK_KEY)
        return next->view == reading->view;
    return (next->view == reading->view || next->action->role == SPOOR_ROLE_SUBMIT) &&
           spoor_reading_find(reading, next->action, explorer->random) >= 0;
}

static SpoorSearch search_from_here(const SpoorExplorer *explorer)
{
    return (SpoorSearch){
        .graph = explorer->graph,
        .guard = explorer->guard,
        .launch_cost = explorer->launches == 0 ? explorer->launch_cost : 0,
        .max_views = G_MAXUINT,
        .salt = explorer->seed,
        .step = explorer->steps,
    };
}

/* A list's end may hold something else, and leaving loses the place, so a list that moves is followed. */
static SpoorChoice *scroll_on(SpoorExplorer *explorer, const SpoorReading *reading, double score)
{
    const SpoorAction *action = explorer->scroller;
    if (action == NULL || score >= LIST_END_SCORE)
        return NULL;
    int position = spoor_reading_find(reading, action, explorer->random);
    if (position < 0)
        return NULL;
    explorer->intent.probing = true;
    return spoor_explorer_take_offer(explorer, reading, position, SPOOR_TYPING_FITTING,
                                     "scrolling on toward the end of the list");
}

static SpoorChoice *odd_event(SpoorExplorer *explorer)
{
    if (g_rand_double(explorer->random) >= ODD_SHARE || explorer->launches > 0)
        return NULL;
    if (explorer->cannot_rotate || g_rand_boolean(explorer->random))
        return spoor_choice_new(spoor_event_new(SPOOR_VERB_HOME, NULL),
                                "an odd event: leaving and coming back");
    return spoor_choice_new(spoor_event_new(SPOOR_VERB_ROTATE, "landscape", NULL),
                            "an odd event: turning the screen");
}

/* What is worth doing only while no work promises much. */
static SpoorChoice *chore(SpoorExplorer *explorer, const SpoorReading *reading, double score)
{
    SpoorChoice *choice = scroll_on(explorer, reading, score);
    if (choice != NULL || score >= SLACK_SCORE)
        return choice;
    int doubtful = score < IDLE_SCORE ? spoor_patience_second_look(explorer, reading) : -1;
    if (doubtful >= 0)
        return spoor_explorer_take_offer(explorer, reading, doubtful, SPOOR_TYPING_FITTING,
                                         "it seemed dead, but may only be slow");
    return odd_event(explorer);
}

SpoorChoice *spoor_guided_choose(SpoorExplorer *explorer, const SpoorReading *reading)
{
    SpoorChoice *choice = reflex(explorer, reading);
    if (choice != NULL)
        return choice;
    if (explorer->steps_in_state >= TRAP_STEPS)
        return spoor_choice_new(spoor_event_new(SPOOR_VERB_LAUNCH, NULL),
                                "%d steps have not left this screen, so the app is restarted", TRAP_STEPS);
    if (plan_holds(explorer, reading))
        return go_to_work(explorer, reading, explorer->plan);

    /* Each step earns a little searching, so the cost of a step does not grow with the graph. */
    SpoorSearch search = search_from_here(explorer);
    if (explorer->search_credit < (int)g_hash_table_size(explorer->graph->views))
        search.max_views = NEARBY_VIEWS;
    g_autoptr(GArray) legs = spoor_route_to_work(&search);
    explorer->intent.views_seen = search.views_seen;
    choice = chore(explorer, reading, search.score);
    if (choice == NULL && legs != NULL)
        choice = go_to_work(explorer, reading, legs);
    return choice != NULL
               ? choice
               : spoor_choice_new(spoor_event_new(SPOOR_VERB_BACK, NULL), "nothing here may be touched");
}

SpoorChoice *spoor_guided_choose_toward(SpoorExplorer *explorer, const SpoorReading *reading,
                                        const char *activity)
{
    SpoorChoice *choice = reflex(explorer, reading);
    if (choice != NULL)
        return choice;
    SpoorSearch search = search_from_here(explorer);
    g_autoptr(GArray) legs = spoor_route_to_activity(&search, activity);
    if (legs == NULL)
        return NULL;
    g_autofree char *reason =
        g_strdup_printf("on the way to %s, %u step%s off", spoor_activity_short(activity), legs->len,
                        spoor_plural(legs->len));
    choice = take_leg(explorer, reading, legs, false, reason);
    choice->route = route_names(explorer->graph, legs, activity);
    g_clear_pointer(&explorer->intent.plan, g_array_unref);
    return choice;
}

const SpoorStrategyOps spoor_strategy_guided = {.name = "guided", .choose = spoor_guided_choose};
