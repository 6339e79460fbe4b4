#include "explore/reading.h"

#include "base/hash.h"
#include "base/text.h"
#include "explore/signposts.h"
#include "explore/worth.h"
#include "policy/hazard.h"
#include "screen/permission.h"
#include "screen/translation.h"
#include "screen/widget.h"

enum {
    MAX_FAMILY = 400,
    SAMPLED_FAMILY = 64, /* past this, a family that finds little is taken for a feed */
    FRESH_FAMILY = 8,    /* past this, a new member is news only if the others have found something */
};

const SpoorOffer *spoor_reading_offer(const SpoorReading *reading, guint position)
{
    return &g_array_index(reading->offers, SpoorOffer, position);
}

const SpoorWidget *spoor_reading_widget(const SpoorReading *reading, guint position)
{
    return &reading->screen->widgets[spoor_reading_offer(reading, position)->widget];
}

static char *label_of(const SpoorWidget *widget)
{
    bool is_field = spoor_widget_is_editable(widget);
    const char *names[] = {is_field ? widget->hint : spoor_widget_label(widget),
                           spoor_widget_stable_id(widget),
                           is_field ? spoor_widget_neighbour_label(widget) : ""};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (*names[i] != '\0')
            return spoor_text_printable(names[i]);
    return spoor_text_printable(spoor_widget_short_class(widget));
}

/* Adds to `news` what the offer is worth as a find. The rows of a feed soon share one action, and its last
 * row another. */
static SpoorAction *action_of(SpoorModel *model, const SpoorReading *reading, guint position, bool is_last,
                              double *news)
{
    const SpoorOffer *offer = spoor_reading_offer(reading, position);
    const SpoorWidget *widget = spoor_reading_widget(reading, position);
    SpoorGroup *family = spoor_model_group(model, spoor_hash_number(reading->page->node->key, offer->family));
    bool fruitful = family->yield.found > family->tries / 2.0;
    bool overflows = family->members >= (fruitful ? MAX_FAMILY : SAMPLED_FAMILY) &&
                     spoor_page_find_action(model, reading->page, offer->name) == NULL;
    SpoorAction *action = spoor_model_action(model, reading->page,
                                             overflows ? offer->family + is_last : offer->name, offer->role);
    if (action == NULL || action->family != NULL)
        return action;
    action->role = offer->role;
    action->family = family;
    action->kind = spoor_model_group(model, offer->family);
    if (offer->gesture == SPOOR_GESTURE_TAP)
        action->opens = spoor_signposts_find(model->signposts, reading->screen, widget);
    action->destructive =
        offer->gesture == SPOOR_GESTURE_TAP && spoor_label_is_grave(spoor_widget_label(widget));
    if (spoor_offer_is_declared(offer) && offer->role != SPOOR_ROLE_FOCUS && offer->role <= SPOOR_ROLE_FIELD)
        action->label = label_of(widget);
    reading->page->controls += action->label != NULL;
    bool is_fresh = family->members++ < FRESH_FAMILY && family->tries < 2;
    if (action->namesakes->members++ == 0 && action->label != NULL && !offer->minor && (is_fresh || fruitful))
        *news += spoor_tuning.control * spoor_tuning.priors[offer->role];
    return action;
}

static int find_last_row(const SpoorReading *reading)
{
    const SpoorWidget *list = spoor_screen_main_scroller(reading->screen);
    for (guint i = reading->offers->len; list != NULL && i-- > 0;) {
        const SpoorWidget *widget = spoor_reading_widget(reading, i);
        if (widget > list && widget < list->end && spoor_reading_offer(reading, i)->role <= SPOOR_ROLE_OPENER)
            return (int)i;
    }
    return -1;
}

static SpoorAction *add_event(SpoorModel *model, SpoorPageNode *page, SpoorVerb verb, const char *argument)
{
    g_autoptr(SpoorEvent) event = spoor_event_new(verb, argument, NULL);
    return spoor_model_event_action(model, page, event);
}

/* A link may lead elsewhere once twice as much of the app is open, as after a login. */
static void count_page(SpoorModel *model)
{
    guint count = ++model->pages_seen;
    SpoorAction *link = NULL;
    for (guint i = 0;
         count >= 16 && (count & (count - 1)) == 0 && (link = spoor_page_action(model->anywhere, i)); i++)
        if (link->role == SPOOR_ROLE_LINK && link->tries > 0 && link->tries < 3)
            link->promise = spoor_tuning.priors[SPOOR_ROLE_LINK];
}

/* A permission dialog is no page of the app. */
guint64 spoor_page_key(SpoorPages *catalogue, SpoorScreen *screen, const SpoorStep *step)
{
    if (spoor_activity_asks_permission(screen->activity))
        return spoor_hash_text(SPOOR_HASH_SEED, screen->activity);
    return spoor_pages_place(catalogue, screen, step != NULL ? step->before : NULL,
                             step != NULL ? step->event : NULL)
        ->key;
}

SpoorReading *spoor_reading_new(SpoorModel *model, SpoorScreen *screen, const SpoorStep *step)
{
    SpoorPageNode *page =
        spoor_model_page(model, spoor_page_key(model->catalogue, screen, step), screen->activity);
    g_autoptr(SpoorScreen) english = spoor_screen_in_english(screen);
    GArray *offers = spoor_screen_offers(english);
    SpoorReading *reading = g_new(SpoorReading, 1);
    *reading = (SpoorReading){.screen = spoor_screen_ref(screen),
                              .page = page,
                              .offers = offers,
                              .actions = g_new0(SpoorAction *, offers->len),
                              .allowed = g_new0(bool, offers->len)};
    add_event(model, page, SPOOR_VERB_BACK, NULL);
    double news = 0;
    int last_row = find_last_row(reading);
    bool has_field = false, has_submit = false;
    for (guint i = 0; i < offers->len; i++) {
        reading->actions[i] = action_of(model, reading, i, (int)i == last_row, &news);
        has_field |= spoor_reading_offer(reading, i)->role == SPOOR_ROLE_FIELD;
        has_submit |= spoor_reading_offer(reading, i)->role == SPOOR_ROLE_SUBMIT;
    }
    reading->last_row = last_row >= 0 ? reading->actions[last_row] : NULL;
    add_event(model, page, SPOOR_VERB_KEY, "menu");
    if (has_field && !has_submit)
        reading->enter = add_event(model, page, SPOOR_VERB_KEY, "enter");
    /* Slides often turn at a swipe without saying so. */
    if (spoor_screen_main_scroller(screen) == NULL)
        add_event(model, page, SPOOR_VERB_SCROLL, "right");

    /* A page with nothing new to do is half a find, unless it is a whole activity. */
    bool new_activity = g_hash_table_add(model->activities, (void *)page->activity);
    news = MIN(news, spoor_tuning.most_news);
    model->news += news + (new_activity ? 1 : 0.5 * !page->seen);
    if (!page->seen)
        count_page(model);
    page->seen = true;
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

int spoor_offer_of_event(const GArray *offers, const SpoorScreen *screen, const SpoorEvent *event,
                         const SpoorWidget *widget)
{
    SpoorGesture gesture = spoor_event_gesture(event);
    if (widget == NULL && gesture == SPOOR_GESTURE_TYPE)
        widget = spoor_screen_focused_field(screen);
    bool has_point = gesture == SPOOR_GESTURE_TAP && (event->hints.has_touch || event->arguments->len == 2);
    int surface = -1;
    for (guint i = 0; i < offers->len; i++) {
        const SpoorOffer *offer = &g_array_index(offers, SpoorOffer, i);
        if (widget != NULL && widget == &screen->widgets[offer->widget] && offer->gesture == gesture &&
            offer->spot.x == event->spot.x && offer->spot.y == event->spot.y)
            return (int)i;
        if (has_point && offer->role == SPOOR_ROLE_SURFACE &&
            spoor_rect_contains(screen->widgets[offer->widget].bounds,
                                (SpoorPoint){spoor_event_number(event, 0, event->hints.touch.x),
                                             spoor_event_number(event, 1, event->hints.touch.y)}))
            surface = (int)i;
    }
    return surface;
}

SpoorSet spoor_reading_set(const SpoorReading *reading, bool by_activity, guint first, guint *next)
{
    int widget = spoor_reading_offer(reading, first)->widget;
    bool declared = false, allowed = false;
    SpoorSet best = SPOOR_SET_BLOCKED;
    for (*next = first; *next < reading->offers->len && spoor_reading_offer(reading, *next)->widget == widget;
         ++*next) {
        declared |= spoor_offer_is_declared(spoor_reading_offer(reading, *next));
        if (!reading->allowed[*next])
            continue;
        const SpoorAction *action = reading->actions[*next];
        SpoorSet set = by_activity ? action->in_activity->set : action->set;
        allowed = true;
        if (set != SPOOR_SET_UNVISITED)
            best = MIN(best, set);
    }
    if (!declared && best >= SPOOR_SET_DEAD)
        return SPOOR_SET_NONE;
    return allowed && best == SPOOR_SET_BLOCKED ? SPOOR_SET_UNVISITED : best;
}
