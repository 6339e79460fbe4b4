#include "explore/reading.h"

#include "base/hash.h"
#include "explore/worth.h"
#include "policy/hazard.h"
#include "screen/identity.h"
#include "screen/permission.h"
#include "screen/widget.h"

enum {
    MAX_FAMILY = 400,
    SAMPLED_FAMILY = 64, /* past this, a family that finds nothing is taken for a feed */
    MAX_VIEWS_PER_STATE = 48,
    MAX_CLOSED_OPTIONS = 64,
    MAX_KINDS = 200000,
    FEW_LANDMARKS = 6,
    USUAL_HOLLOW_STATES = 16,
};

const SpoorOffer *spoor_reading_offer(const SpoorReading *reading, guint position)
{
    return &g_array_index(reading->offers, SpoorOffer, position);
}

const SpoorWidget *spoor_reading_widget(const SpoorReading *reading, guint position)
{
    return &reading->screen->widgets[spoor_reading_offer(reading, position)->widget];
}

guint64 spoor_namesake_key(const SpoorActivity *activity, SpoorGesture gesture, const char *label)
{
    return spoor_hash_text(spoor_hash_number(activity->key, gesture), label);
}

static bool takes_no_more(const SpoorFamily *family)
{
    return family != NULL &&
           (family->members >= MAX_FAMILY ||
            (family->members >= SAMPLED_FAMILY && family->yield.gain < 0.2 * family->yield.trials));
}

static void inherit(SpoorGraph *graph, SpoorActivity *activity, SpoorAction *action, guint64 namesake)
{
    const SpoorAction *earlier = g_hash_table_lookup(graph->namesakes, &namesake);
    if (earlier == NULL)
        return;
    action->outcomes = earlier->outcomes;
    /* Within an activity a label such as "OK" does many things, so there it only hints at the way. */
    if (earlier->leads_to == NULL || earlier->leads_to == activity)
        return;
    action->leads_to = earlier->leads_to;
    action->remembered = action->remembered_live = true;
}

/* The action of an offer. Adds to `promise` what it is worth if it is new. */
static SpoorAction *action_of(SpoorGraph *graph, SpoorActivity *activity, const SpoorReading *reading,
                              guint position, double *promise)
{
    const SpoorOffer *offer = spoor_reading_offer(reading, position);
    guint64 key = spoor_hash_number(activity->key, offer->name);
    guint64 family = spoor_hash_number(activity->key, offer->family);
    if (!g_hash_table_contains(graph->actions, &key) &&
        takes_no_more(g_hash_table_lookup(graph->families, &family)))
        key = spoor_hash_text(family, "any other");
    SpoorAction *action = spoor_graph_action(graph, activity, key, offer->role);
    if (action == NULL || action->family != NULL)
        return action;
    action->role = offer->role;
    action->minor = offer->minor;
    action->family = spoor_graph_join(graph, family);
    action->kin = spoor_graph_join(graph, offer->name);
    const char *label = spoor_widget_label(spoor_reading_widget(reading, position));
    action->grave = offer->gesture == SPOOR_GESTURE_TAP && spoor_label_is_grave(label);
    if (!action->remembered)
        inherit(graph, activity, action, spoor_namesake_key(activity, offer->gesture, label));
    *promise += spoor_worth_untried(graph, activity, action, 0);
    return action;
}

static const char *heading(const SpoorScreen *screen)
{
    for (int i = 0; i < screen->count; i++) {
        const SpoorWidget *widget = &screen->widgets[i];
        if (*spoor_widget_own_label(widget) != '\0' && spoor_widget_touch_owner(widget) == NULL)
            return spoor_widget_label(widget);
    }
    return "";
}

static bool is_popup(const SpoorScreen *screen)
{
    return screen->count > 0 &&
           (double)spoor_rect_area(screen->widgets->bounds) < 0.75 * screen->width * screen->height;
}

static void mark_actions(const SpoorReading *reading, guint mark)
{
    for (guint i = 0; i < reading->offers->len; i++)
        if (reading->actions[i] != NULL)
            reading->actions[i]->mark = mark;
}

/* Of the latest `views`, the one whose options are most like the screen's. */
static SpoorView *most_alike(SpoorGraph *graph, const SpoorReading *reading, const GPtrArray *views)
{
    mark_actions(reading, ++graph->marks);
    SpoorView *best = NULL;
    double best_share = -1;
    for (guint i = views->len - MIN(views->len, MAX_VIEWS_PER_STATE); i < views->len; i++) {
        SpoorView *view = views->pdata[i];
        int common = 0, open = 0;
        for (guint j = 0; j < view->options->len; j++) {
            const SpoorOption *option = &g_array_index(view->options, SpoorOption, j);
            open += option->open;
            common += option->open && option->action->mark == graph->marks;
        }
        double share = common / (1.0 + open + reading->offers->len - common);
        if (share > best_share) {
            best = view;
            best_share = share;
        }
    }
    return best;
}

static int note_kinds(SpoorGraph *graph, const SpoorActivity *activity, const SpoorScreen *screen)
{
    g_autofree guint64 *kinds = spoor_screen_kinds(screen);
    int new_kinds = 0;
    for (int i = 0; i < screen->count && g_hash_table_size(graph->kinds) < MAX_KINDS; i++) {
        guint64 key = spoor_hash_number(activity->key, kinds[i]);
        new_kinds += g_hash_table_add(graph->kinds, g_memdup2(&key, sizeof key));
    }
    return new_kinds;
}

static void find_view(SpoorGraph *graph, SpoorActivity *activity, SpoorReading *reading)
{
    guint64 state = spoor_screen_state(reading->screen);
    g_autoptr(GArray) landmarks = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (guint i = 0; i < reading->offers->len; i++)
        if (reading->actions[i] != NULL && spoor_reading_offer(reading, i)->landmark)
            g_array_append_val(landmarks, reading->actions[i]->key);
    /* Two dialogs, or two pages of a wizard, may differ in nothing but their heading. */
    guint64 context =
        landmarks->len <= FEW_LANDMARKS ? spoor_hash_wording(state, heading(reading->screen)) : state;
    guint64 key = spoor_hash_set(context, landmarks);

    reading->view = g_hash_table_lookup(graph->views, &key);
    if (reading->view != NULL && reading->view->seen)
        return;
    GPtrArray *alike = g_hash_table_lookup(graph->states, &state);
    if (reading->view == NULL &&
        (spoor_activity_is_full(activity) || (alike != NULL && alike->len >= MAX_VIEWS_PER_STATE))) {
        reading->view = most_alike(graph, reading, alike != NULL ? alike : activity->views);
        return;
    }
    if (alike == NULL) {
        alike = g_ptr_array_new();
        g_hash_table_insert(graph->states, g_memdup2(&state, sizeof state), alike);
        reading->news =
            note_kinds(graph, activity, reading->screen) > 0 ? SPOOR_GAIN_NEW_KINDS : SPOOR_GAIN_NEW_STATE;
    }
    reading->view = spoor_graph_view(graph, activity, key);
    reading->view->seen = true;
    reading->view->context = G_GUINT64_CONSTANT(1) << (context >> 20) % 64;
    reading->view->popup = is_popup(reading->screen);
    reading->view->asks_permission = spoor_activity_asks_permission(reading->screen->activity);
    g_ptr_array_add(alike, reading->view);
}

SpoorReading *spoor_reading_new(SpoorGraph *graph, SpoorScreen *screen)
{
    SpoorActivity *activity = spoor_graph_activity(graph, screen->activity);
    SpoorReading *reading = g_new0(SpoorReading, 1);
    reading->screen = spoor_screen_ref(screen);
    reading->offers = spoor_screen_offers(screen);
    reading->actions = g_new0(SpoorAction *, reading->offers->len);
    reading->allowed = g_new0(bool, reading->offers->len);
    double promise = 0;
    for (guint i = 0; i < reading->offers->len; i++)
        reading->actions[i] = action_of(graph, activity, reading, i, &promise);
    g_autoptr(SpoorEvent) back = spoor_event_new(SPOOR_VERB_BACK, NULL);
    g_autoptr(SpoorEvent) menu = spoor_event_new(SPOOR_VERB_KEY, "menu", NULL);
    reading->back = spoor_graph_event_action(graph, activity, back);
    reading->menu = spoor_graph_event_action(graph, activity, menu);

    find_view(graph, activity, reading);
    /* Where states keep coming with nothing new to do, something that does not matter keeps changing. */
    if (reading->news > 0 && promise == 0)
        reading->news /= 1 + (double)activity->hollow_states++ / USUAL_HOLLOW_STATES;
    reading->news += MIN(SPOOR_GAIN_NEW_ACTIONS, promise / 2);
    if (!activity->reached) {
        activity->reached = true;
        graph->reached_count++;
        /* A link that did nothing may work once more of the app is open, as after a login. */
        graph->anywhere->context = G_GUINT64_CONSTANT(1) << g_bit_storage(graph->reached_count) / 2;
        reading->news = SPOOR_GAIN_NEW_ACTIVITY;
    }
    return reading;
}

void spoor_reading_free(SpoorReading *reading)
{
    spoor_screen_unref(reading->screen);
    g_array_unref(reading->offers);
    g_free(reading->actions);
    g_free(reading->allowed);
    g_free(reading);
}

int spoor_reading_find(const SpoorReading *reading, const SpoorAction *action, GRand *random)
{
    int found = -1, count = 0;
    for (guint i = 0; i < reading->offers->len; i++)
        if (reading->actions[i] == action && reading->allowed[i] && g_rand_int_range(random, 0, ++count) == 0)
            found = (int)i;
    return found;
}

static void open_option(SpoorView *view, SpoorAction *action, guint mark)
{
    if (action->mark != mark) {
        SpoorOption option = {.action = action};
        action->mark = mark;
        action->slot = view->options->len;
        g_array_append_val(view->options, option);
    }
    g_array_index(view->options, SpoorOption, action->slot).open = true;
}

void spoor_reading_open_options(const SpoorReading *reading, SpoorGraph *graph)
{
    GArray *options = reading->view->options;
    guint mark = ++graph->marks;
    for (guint i = 0; i < options->len; i++) {
        SpoorOption *option = &g_array_index(options, SpoorOption, i);
        option->open = option->action->event != NULL;
        option->action->mark = mark;
        option->action->slot = i;
    }
    for (guint i = 0; i < reading->offers->len; i++)
        if (reading->allowed[i])
            open_option(reading->view, reading->actions[i], mark);
    open_option(reading->view, reading->back, mark);
    open_option(reading->view, reading->menu, mark);

    /* What has gone may come back, so its history is kept, within a bound. */
    int closed = 0;
    for (guint i = options->len; i-- > 0;) {
        const SpoorOption *option = &g_array_index(options, SpoorOption, i);
        if (!option->open && (option->outcomes.total == 0 || ++closed > MAX_CLOSED_OPTIONS))
            g_array_remove_index(options, i);
    }
    reading->view->hopes = spoor_worth_hopes(reading->view);
}
