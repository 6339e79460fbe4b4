#include "explore/reflex.h"

#include <string.h>

#include "screen/identity.h"
#include "screen/label.h"
#include "screen/meaning.h"
#include "screen/permission.h"
#include "screen/widget.h"

static SpoorChoice *turn_back(const SpoorTurn *turn)
{
    if (!turn->recent->rotated || turn->recent->cannot_rotate)
        return NULL;
    return spoor_choice_new(spoor_event_new(SPOOR_VERB_ROTATE, "portrait", NULL), "turning the screen back");
}

static SpoorChoice *grant_permission(const SpoorTurn *turn)
{
    const SpoorReading *reading = turn->reading;
    const SpoorWidget *button = spoor_screen_grant_button(reading->screen);
    for (guint i = 0; button != NULL && i < reading->offers->len; i++)
        if (spoor_reading_widget(reading, i) == button && reading->allowed[i] &&
            turn->recent->steps_without_change < 2)
            return spoor_turn_take_offer(turn, i, false, "granting the permission opens more of the app");
    return NULL;
}

/* A web page's root often takes touches, and is no control. */
static bool is_control(const SpoorReading *reading, guint position)
{
    const SpoorOffer *offer = spoor_reading_offer(reading, position);
    const SpoorWidget *widget = spoor_reading_widget(reading, position);
    if (offer->role == SPOOR_ROLE_SURFACE)
        return !offer->minor && !spoor_widget_is_in_web_page(widget);
    return spoor_offer_is_declared(offer) && !spoor_gesture_is_scroll(offer->gesture) &&
           spoor_rect_area(widget->bounds) < spoor_rect_area(reading->screen->widgets->bounds) * 9 / 10;
}

/* How many waits in a row the screen deserves. `why` gets the reason. */
static int waits_deserved(const SpoorTurn *turn, const char **why)
{
    const SpoorScreen *screen = turn->reading->screen;
    int controls = 0, labels = 0;
    bool says_so = false, counts_down = false;
    const SpoorPageNode *page = turn->reading->page;
    for (guint i = 0;
         i < turn->reading->offers->len && !spoor_page_is_passing(page->node->key, page->activity); i++)
        controls += is_control(turn->reading, i);
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        const char *text = widget->text;
        if (*text == '\0' || spoor_widget_is_editable(widget) || spoor_widget_is_in_list(widget))
            continue;
        const SpoorWidget *owner = spoor_widget_touch_owner(widget);
        bool trails_off = spoor_label_trails_off(text);
        bool is_disabled = owner != NULL && !(owner->flags & SPOOR_WIDGET_ENABLED);
        labels++;
        says_so |= controls == 0 ? trails_off || spoor_text_means(text, SPOOR_MEANING_LOADING)
                                 : trails_off && spoor_widget_means(widget, SPOOR_MEANING_LOADING);
        counts_down |= (is_disabled || controls == 0) && strpbrk(text, "0123456789") != NULL;
    }
    /* While each wait sees the screen change, the app is making progress. */
    bool ticks = turn->recent->waits > 0 && turn->recent->steps_without_change == 0;
    *why = "it seems to be loading, and should show more soon";
    if (says_so || (controls == 0 && spoor_screen_looks_busy(screen)))
        return ticks ? 8 : controls == 0 ? 4 : 2;
    *why = "it seems to count down, and may then go on";
    ticks &= turn->recent->steps_on_page > 0;
    if (counts_down && (ticks || (controls > 0 && controls < 6)))
        return ticks ? 6 : 1;
    *why = "nothing here takes touches, so it may go on by itself";
    if (controls > 0)
        return 0;
    return turn->recent->starting ? 3 : labels <= 2;
}

/* Each wait that is in vain makes the next twice as long. A page that has used its waits up still gets one at
 * each visit, if it has gone on before or is all that the app has shown. */
static SpoorChoice *wait_for_content(const SpoorTurn *turn)
{
    const SpoorPageNode *page = turn->reading->page;
    const char *why = NULL;
    int deserved = waits_deserved(turn, &why);
    bool is_hopeful = page->loads || (turn->recent->starting && spoor_graph_size(turn->model->graph) <= 3);
    if (page->vain_waits >= deserved && !(deserved > 0 && is_hopeful && turn->recent->steps_on_page == 0))
        return NULL;
    int ms = 1000 << MIN(page->vain_waits, 5);
    g_autofree char *duration = g_strdup_printf("%d", ms);
    SpoorChoice *choice = spoor_choice_new(spoor_event_new(SPOOR_VERB_WAIT, duration, NULL), "%s", why);
    /* This part of the wait ends as soon as the screen changes. */
    if (deserved > 1)
        choice->patience_ms = MAX(3 * ms, page->loads ? 10000 : 0);
    return choice;
}

SpoorChoice *spoor_reflex(const SpoorTurn *turn)
{
    static SpoorChoice *(*const reflexes[])(const SpoorTurn *) = {turn_back, grant_permission,
                                                                  wait_for_content};
    SpoorChoice *choice = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(reflexes) && choice == NULL; i++)
        choice = reflexes[i](turn);
    return choice;
}
