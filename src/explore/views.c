#include "explore/views.h"

/* Empty, if the action has so far led to another page. */
static SpoorView *result_on(SpoorAction *action, SpoorPageNode *page)
{
    if (action->result == NULL || action->result->page != page) {
        g_clear_pointer(&action->result, spoor_view_free);
        action->result = spoor_view_new(page);
    }
    return action->result;
}

static void include(SpoorView *view, SpoorAction *action)
{
    if (!g_ptr_array_find(view->actions, action, NULL))
        g_ptr_array_add(view->actions, action);
}

static void copy(SpoorView *to, const SpoorView *from)
{
    g_ptr_array_set_size(to->actions, 0);
    g_ptr_array_extend(to->actions, from->actions, NULL, NULL);
    to->depth = from->depth;
}

void spoor_views_begin_try(SpoorAction *action)
{
    SpoorAction *other = NULL;
    for (guint i = 0; (other = spoor_page_action(action->page, i)) != NULL; i++)
        other->showed = other->shows;
    if (action->result != NULL)
        action->result->from_earlier_tries = action->result->actions->len;
}

static void show(SpoorAction *action, SpoorAction *revealer, int depth)
{
    if (action == NULL || action->shows)
        return;
    if (!action->has_shown) {
        action->depth = depth;
        action->revealer = revealer;
    }
    action->shows = action->has_shown = true;
    SpoorView *latest = action->page->latest;
    latest->depth = MAX(latest->depth, action->depth);
    g_ptr_array_add(latest->actions, action);
}

static void note_latest(const SpoorReading *reading, SpoorAction *revealer, bool entered)
{
    SpoorView *latest = reading->page->latest;
    int depth = entered ? 0 : latest->depth + (revealer != NULL && revealer->role == SPOOR_ROLE_SCROLL_ON);
    while (latest->actions->len > 0)
        ((SpoorAction *)g_ptr_array_steal_index(latest->actions, latest->actions->len - 1))->shows = false;
    latest->depth = 0;
    for (guint i = 0; i < reading->offers->len; i++)
        show(reading->actions[i], revealer, depth);
    show(reading->enter, revealer, depth);
    SpoorAction *action = NULL;
    for (guint i = 0; (action = spoor_page_action(reading->page, i)) != NULL; i++)
        if (action->event != NULL && action->role != SPOOR_ROLE_ENTER_KEY)
            show(action, NULL, 0);
}

/* The offer of a scroll back follows that of its scroll on. -1 if there is none. */
static int find_scroll_on(const SpoorReading *reading, const SpoorAction *wanted)
{
    for (guint i = 0; i + 1 < reading->offers->len; i++)
        if (spoor_reading_offer(reading, i)->role == SPOOR_ROLE_SCROLL_ON &&
            reading->actions[i + 1] != NULL && reading->actions[i] != NULL &&
            (wanted == NULL || reading->actions[i] == wanted))
            return (int)i;
    return -1;
}

/* What an earlier run knew on the page, and does not show, may be further down. */
static void note_entry(const SpoorReading *reading)
{
    SpoorPageNode *page = reading->page;
    g_autoptr(GPtrArray) known = g_ptr_array_copy(page->entry->actions, NULL, NULL);
    copy(page->entry, page->latest);
    for (guint i = 0; i < page->entry->actions->len; i++)
        ((SpoorAction *)page->entry->actions->pdata[i])->revealer = NULL;
    int scroll = find_scroll_on(reading, NULL);
    for (guint i = 0; scroll >= 0 && i < known->len; i++)
        if (!((SpoorAction *)known->pdata[i])->has_shown)
            include(result_on(reading->actions[scroll], page), known->pdata[i]);
}

static void note_change(const SpoorReading *reading, SpoorAction *cause)
{
    SpoorPageNode *page = reading->page;
    SpoorView *result = result_on(cause, page);
    g_ptr_array_set_size(result->actions, (int)result->from_earlier_tries);
    result->depth = page->latest->depth;
    int scroll = find_scroll_on(reading, cause);
    SpoorAction *action = NULL;
    for (guint i = 0; (action = spoor_page_action(page, i)) != NULL; i++) {
        if (action->shows && !action->showed)
            include(result, action);
        if (!action->shows && action->showed && scroll >= 0)
            include(result_on(reading->actions[scroll + 1], page), action);
    }
}

void spoor_views_see(const SpoorReading *reading, SpoorAction *cause, bool entered)
{
    note_latest(reading, entered ? NULL : cause, entered);
    if (entered)
        note_entry(reading);
    if (cause != NULL && entered)
        copy(result_on(cause, reading->page), reading->page->latest);
    else if (cause != NULL)
        note_change(reading, cause);
}

/* A scroll has failed only once it stops moving. An event may be lost, so it takes two that do nothing. */
void spoor_views_end_try(SpoorAction *action, bool reacted)
{
    SpoorView *result = action->result;
    action->idle_tries = reacted ? 0 : action->idle_tries + 1;
    if (result == NULL || action->idle_tries == 1 || (reacted && spoor_action_scrolls(action)))
        return;
    for (guint i = result->from_earlier_tries; i-- > 0;) {
        const SpoorAction *other = result->actions->pdata[i];
        if (!other->shows && !other->showed && spoor_scrolls_until(other, action, result->depth) >= 0) {
            g_ptr_array_remove_index(result->actions, i);
            result->from_earlier_tries--;
        }
    }
}

void spoor_views_remember(SpoorAction *action, SpoorAction *revealer)
{
    include(revealer != NULL ? result_on(revealer, action->page) : action->page->entry, action);
}

int spoor_scrolls_until(const SpoorAction *action, const SpoorAction *move, int depth)
{
    bool is_along =
        move != NULL && (move->role == SPOOR_ROLE_SCROLL_ON || move->role == SPOOR_ROLE_SCROLL_BACK);
    if (!is_along || move->page != action->page || !action->has_shown)
        return 0;
    int gap = move->role == SPOOR_ROLE_SCROLL_ON ? action->depth - depth : depth - action->depth;
    return gap < 0 ? -1 : MAX(gap - 1, 0);
}
