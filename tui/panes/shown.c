#include "tui/panes/shown.h"

#include <string.h>

#include "base/hash.h"
#include "path/words.h"
#include "screen/identity.h"
#include "screen/widget.h"
#include "tui/shell/live.h"

static void clear(SpoorShown *shown)
{
    g_clear_pointer(&shown->screen, spoor_screen_unref);
    g_clear_pointer(&shown->previous, spoor_screen_unref);
    g_free(shown->selector);
    g_free(shown->places);
    g_free(shown->changed);
}

SPOOR_UI_STATE(SpoorShown, shown_of, NULL, clear)

const SpoorShown *spoor_shown(SpoorUi *ui)
{
    return shown_of(ui);
}

/* A place is the parent's, the widget's kind, and how many siblings of that kind come before it. */
static guint64 *name_places(const SpoorScreen *screen)
{
    guint64 *places = g_new(guint64, screen->count);
    g_autofree guint64 *kinds = g_new(guint64, screen->count);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (int i = 0; i < screen->count; i++) {
        const SpoorWidget *widget = &screen->widgets[i];
        guint64 above = widget->parent != NULL ? places[widget->parent - screen->widgets]
                                               : spoor_hash_text(SPOOR_HASH_SEED, screen->activity);
        kinds[i] = spoor_hash_text(spoor_hash_text(above, widget->class_name), widget->id);
        int earlier = GPOINTER_TO_INT(g_hash_table_lookup(seen, &kinds[i]));
        g_hash_table_insert(seen, &kinds[i], GINT_TO_POINTER(earlier + 1));
        places[i] = spoor_hash_number(kinds[i], earlier);
    }
    return places;
}

/* The widget that `old` had selected: by its selector, which follows a row that moves, or else by its place.
 */
static const SpoorWidget *find_again(const SpoorShown *shown, const SpoorShown *old)
{
    if (old->selected == NULL || strcmp(old->screen->activity, shown->screen->activity) != 0)
        return NULL;
    gsize index = old->selected - old->screen->widgets;
    if (old->screen->digest == shown->screen->digest)
        return &shown->screen->widgets[index];
    g_auto(SpoorSelector) selector = spoor_selector_for(old->screen, old->selected);
    g_autoptr(GPtrArray) found = spoor_selector_find(&selector, shown->screen);
    if (found->len == 1 &&
        strcmp(((SpoorWidget *)found->pdata[0])->class_name, old->selected->class_name) == 0)
        return found->pdata[0];
    for (int i = 0; i < shown->screen->count; i++) {
        if (shown->places[i] == old->places[index])
            return &shown->screen->widgets[i];
    }
    return NULL;
}

static const SpoorWidget *first_worth_selecting(const SpoorScreen *screen)
{
    const SpoorWidget *touchable = NULL;
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        if (spoor_widget_is_editable(widget))
            return widget;
        if (touchable == NULL && spoor_widget_takes_touch(widget))
            touchable = widget;
    }
    return touchable != NULL ? touchable : screen->widgets;
}

static const SpoorWidget *choose_selection(SpoorUi *ui, const SpoorShown *old)
{
    const SpoorWidget *same = find_again(spoor_shown(ui), old);
    if (same != NULL)
        return same;
    const SpoorWidget *next = spoor_shown_next(ui);
    bool explorer_leads = spoor_live_run(ui)->last_chooser == SPOOR_BY_EXPLORER;
    if (next != NULL && explorer_leads && spoor_live_snapshot(ui)->need == NULL)
        return next;
    return first_worth_selecting(spoor_shown(ui)->screen);
}

bool spoor_shown_set(SpoorUi *ui, SpoorScreen *screen, SpoorScreen *previous, int past_step)
{
    SpoorShown *shown = shown_of(ui), old = *shown;
    shown->past_step = past_step;
    if (screen == old.screen && previous == old.previous)
        return false;
    *shown = (SpoorShown){.past_step = past_step};
    if (screen != NULL) {
        shown->screen = spoor_screen_ref(screen);
        shown->previous = previous != NULL ? spoor_screen_ref(previous) : NULL;
        shown->places = name_places(screen);
        if (previous != NULL && strcmp(previous->activity, screen->activity) == 0)
            shown->changed = spoor_screen_changes(screen, previous);
    }
    if (screen != NULL && screen->count > 0)
        shown->selected = choose_selection(ui, &old);
    clear(&old);
    return true;
}

void spoor_shown_select(SpoorUi *ui, const SpoorWidget *widget)
{
    shown_of(ui)->selected = widget;
    g_clear_pointer(&shown_of(ui)->selector, g_free);
}

const char *spoor_tree_selector(SpoorUi *ui)
{
    SpoorShown *shown = shown_of(ui);
    if (shown->selector == NULL) {
        g_auto(SpoorSelector) selector = spoor_selector_for(shown->screen, shown->selected);
        shown->selector = spoor_selector_format(&selector);
    }
    return shown->selector;
}

/* NULL unless the shown screen is the snapshot's. */
static const SpoorSnapshot *shown_snapshot(SpoorUi *ui)
{
    const SpoorShown *shown = spoor_shown(ui);
    return shown->past_step == 0 && shown->screen != NULL ? spoor_live_snapshot(ui) : NULL;
}

SpoorSet spoor_shown_set_of(SpoorUi *ui, const SpoorWidget *widget)
{
    const SpoorSnapshot *snapshot = shown_snapshot(ui);
    if (snapshot == NULL || snapshot->sets == NULL)
        return SPOOR_SET_NONE;
    return snapshot->sets[widget - spoor_shown(ui)->screen->widgets];
}

const SpoorWidget *spoor_shown_next(SpoorUi *ui)
{
    const SpoorSnapshot *snapshot = shown_snapshot(ui);
    return snapshot != NULL && snapshot->next != NULL ? snapshot->next->widget : NULL;
}

bool spoor_shown_is_actionable(const SpoorWidget *widget)
{
    return spoor_widget_takes_touch(widget) || widget->flags & SPOOR_WIDGET_SCROLLABLE;
}
