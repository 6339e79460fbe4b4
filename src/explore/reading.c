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
    USUAL_EMPTY_STATES = 16,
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

static void inherit(SpoorModel *model, SpoorActivity *activity, SpoorAction *action, guint64 namesake)
{
    const SpoorAction *earlier = g_hash_table_lookup(model->namesakes, &namesake);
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
static SpoorAction *action_of(SpoorModel *model, SpoorActivity *activity, const SpoorReading *reading,
                              guint position, double *promise)
{
    const SpoorOffer *offer = spoor_reading_offer(reading, position);
    guint64 key = spoor_hash_number(activity->key, offer->name);
    guint64 family = spoor_hash_number(activity->key, offer->family);
    if (!g_hash_table_contains(model->actions, &key) &&
        takes_no_more(g_hash_table_lookup(model->families, &family)))
        key = spoor_hash_text(family, "any other");
    SpoorAction *action = spoor_model_action(model, activity, key, offer->role);
    if (action == NULL || action->family != NULL)
        return action;
    action->role = offer->role;
    action->minor = offer->minor;
    action->family = spoor_model_join(model, family);
    action->same_name_actions = spoor_model_join(model, offer->name);
    const char *label = spoor_widget_label(spoor_reading_widget(reading, position));
    action->destructive = offer->gesture == SPOOR_GESTURE_TAP && spoor_label_is_grave(label);
    if (!action->remembered)
        inherit(model, activity, action, spoor_namesake_key(activity, offer->gesture, label));
    *promise += spoor_worth_untried(model, activity, action, 0);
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
static SpoorView *most_alike(SpoorModel *model, const SpoorReading *reading, const GPtrArray *views)
{
    mark_actions(reading, ++model->marks);
    SpoorView *best = NULL;
    double best_share = -1;
    for (guint i = views->len - MIN(views->len, MAX_VIEWS_PER_STATE); i < views->len; i++) {
        SpoorView *view = views->pdata[i];
        int common = 0, open = 0;
        for (guint j = 0; j < view->options->len; j++) {
            const SpoorOption *option = &g_array_index(view->options, SpoorOption, j);
            open += option->open;
            common += option->open && option->action->mark == model->marks;
        }
        double share = common / (1.0 + open + reading->offers->len - common);
        if (share > best_share) {
            best = view;
            best_share = share;
        }
    }
    return best;
}

static int note_kinds(SpoorModel *model, const SpoorActivity *activity, const SpoorScreen *screen)
{
    g_autofree guint64 *kinds = spoor_screen_kinds(screen);
    int new_kinds = 0;
    for (int i = 0; i < screen->count && g_hash_table_size(model->kinds) < MAX_KINDS; i++) {
        guint64 key = spoor_hash_number(activity->key, kinds[i]);
        new_kinds += g_hash_table_add(model->kinds, g_memdup2(&key, sizeof key));
    }
    return new_kinds;
}

static void find_view(SpoorModel *model, SpoorActivity *activity, SpoorReading *reading)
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

    const SpoorNode *known = spoor_graph_find(model->views, key);
    reading->view = known != NULL ? known->data : NULL;
    if (reading->view != NULL && reading->view->seen)
        return;
    GPtrArray *alike = g_hash_table_lookup(model->states, &state);
    if (reading->view == NULL &&
        (spoor_activity_is_full(activity) || (alike != NULL && alike->len >= MAX_VIEWS_PER_STATE))) {
        reading->view = most_alike(model, reading, alike != NULL ? alike : activity->views);
        return;
    }
    if (alike == NULL) {
        alike = g_ptr_array_new();
        g_hash_table_insert(model->states, g_memdup2(&state, sizeof state), alike);
        reading->gain =
            note_kinds(model, activity, reading->screen) > 0 ? SPOOR_GAIN_NEW_KINDS : SPOOR_GAIN_NEW_STATE;
    }
    reading->view = spoor_model_view(model, activity, key);
    reading->view->seen = true;
    reading->view->context = G_GUINT64_CONSTANT(1) << (context >> 20) % 64;
    reading->view->popup = is_popup(reading->screen);
    reading->view->asks_permission = spoor_activity_asks_permission(reading->screen->activity);
    g_ptr_array_add(alike, reading->view);
}

SpoorReading *spoor_reading_new(SpoorModel *model, SpoorScreen *screen)
{
    SpoorActivity *activity = spoor_model_activity(model, screen->activity);
    SpoorReading *reading = g_new0(SpoorReading, 1);
    reading->screen = spoor_screen_ref(screen);
    reading->offers = spoor_screen_offers(screen);
    reading->actions = g_new0(SpoorAction *, reading->offers->len);
    reading->allowed = g_new0(bool, reading->offers->len);
    double promise = 0;
    for (guint i = 0; i < reading->offers->len; i++)
        reading->actions[i] = action_of(model, activity, reading, i, &promise);
    g_autoptr(SpoorEvent) back = spoor_event_new(SPOOR_VERB_BACK, NULL);
    g_autoptr(SpoorEvent) menu = spoor_event_new(SPOOR_VERB_KEY, "menu", NULL);
    reading->back = spoor_model_event_action(model, activity, back);
    reading->menu = spoor_model_event_action(model, activity, menu);

    find_view(model, activity, reading);
    /* Where states keep coming with nothing new to do, something that does not matter keeps changing. */
    if (reading->gain > 0 && promise == 0)
        reading->gain /= 1 + (double)activity->empty_states++ / USUAL_EMPTY_STATES;
    reading->gain += MIN(SPOOR_GAIN_NEW_ACTIONS, promise / 2);
    if (!activity->reached) {
        activity->reached = true;
        model->reached_count++;
        /* A link that did nothing may work once more of the app is open, as after a login. */
        model->anywhere->context = G_GUINT64_CONSTANT(1) << g_bit_storage(model->reached_count) / 2;
        reading->gain = SPOOR_GAIN_NEW_ACTIVITY;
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

SpoorSet spoor_reading_set(const SpoorReading *reading, guint first, guint *next)
{
    int widget = spoor_reading_offer(reading, first)->widget;
    bool declared = false, allowed = false;
    SpoorSet best = SPOOR_SET_BLOCKED;
    for (*next = first; *next < reading->offers->len && spoor_reading_offer(reading, *next)->widget == widget;
         ++*next) {
        const SpoorAction *action = reading->actions[*next];
        declared |= spoor_offer_is_declared(spoor_reading_offer(reading, *next));
        allowed |= reading->allowed[*next];
        if (reading->allowed[*next] && action->set != SPOOR_SET_UNVISITED)
            best = MIN(best, action->set);
    }
    if (!declared && best >= SPOOR_SET_DEAD)
        return SPOOR_SET_NONE;
    return allowed && best == SPOOR_SET_BLOCKED ? SPOOR_SET_UNVISITED : best;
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

void spoor_reading_open_options(const SpoorReading *reading, SpoorModel *model)
{
    GArray *options = reading->view->options;
    guint mark = ++model->marks;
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
    reading->view->prior_sum = spoor_worth_prior_sum(reading->view);
}
