/* Scrolling until a walk's next widget can be touched. */
#include <string.h>

#include "base/text.h"
#include "replay/walk_private.h"
#include "run/aim.h"
#include "screen/widget.h"

enum {
    MOST_SCROLLS = 15, /* in one direction */
    MOST_LISTS = 6,
};

typedef struct {
    SpoorApproach *approach;
    GPtrArray *searched; /* the names of the inner lists that have been */
    int scrolls;
} Search;

static bool scroll(SpoorApproach *approach, const SpoorWidget *list, bool onward, GError **error)
{
    const SpoorScreen *screen = screen_of(approach->walk);
    const char *const directions[2][2] = {{"up", "down"}, {"left", "right"}};
    SpoorEvent *event =
        spoor_event_new(SPOOR_VERB_SCROLL, directions[spoor_widget_scrolls_sideways(list)][onward], NULL);
    if (list != spoor_screen_main_scroller(screen))
        spoor_event_aim(event, screen, list);
    return spoor_walk_send_extra(approach, event, "looking for the next step's widget", error);
}

static void note_scrolls(SpoorWalk *walk, int scrolls, const char *purpose)
{
    if (scrolls > 0)
        spoor_walk_note(walk, SPOOR_NOTE_RECOVERY, "scrolled %d time%s to %s its widget", scrolls,
                        spoor_plural(scrolls), purpose);
}

/* The list that can bring the widget into the clear, or NULL. */
static const SpoorWidget *list_to_move(const SpoorScreen *screen, const SpoorWidget *widget)
{
    bool is_aside = widget->bounds.left >= screen->width || widget->bounds.right <= 0;
    const SpoorWidget *nearest = spoor_widget_scroller(widget->parent), *list = nearest;
    while (list != NULL && spoor_widget_scrolls_sideways(list) != is_aside)
        list = spoor_widget_scroller(list->parent);
    /* Turning a page would take the widget away. */
    if (list == NULL && nearest != NULL && strstr(nearest->class_name, "Pager") == NULL)
        list = nearest;
    return list != NULL && spoor_widget_clear_point(screen, list, &(SpoorPoint){0}) ? list : NULL;
}

bool spoor_walk_uncover(SpoorApproach *approach, GError **error)
{
    SpoorWalk *walk = approach->walk;
    int scrolls = 0;
    for (int unmoved = 0; unmoved < 2 && scrolls < MOST_SCROLLS && !approach->can_go_on; scrolls++) {
        SpoorLocation location = {0};
        spoor_walk_can_take(walk, approach->event, &location);
        bool is_covered =
            location.how == SPOOR_LOCATED_COVERED && !spoor_rect_is_empty(location.unfit->bounds);
        const SpoorWidget *list = is_covered ? list_to_move(screen_of(walk), location.unfit) : NULL;
        if (list == NULL)
            break;
        SpoorPoint at = spoor_rect_centre(location.unfit->bounds);
        SpoorPoint middle = spoor_rect_centre(spoor_widget_visible_bounds(screen_of(walk), list));
        if (!scroll(approach, list, spoor_widget_scrolls_sideways(list) ? at.x > middle.x : at.y > middle.y,
                    error))
            return false;
        unmoved += spoor_walk_last_step_did_nothing(walk);
    }
    note_scrolls(walk, scrolls, "uncover");
    return true;
}

/* Tells a list from the others of its page, wherever either has been scrolled to. Caller frees. */
static char *name_of(const SpoorWidget *list)
{
    return g_strjoin("\n", list->class_name, spoor_widget_stable_id(list), spoor_widget_neighbour_label(list),
                     NULL);
}

static bool holds_kin(const SpoorWidget *list, const SpoorFingerprint *wanted)
{
    for (const SpoorWidget *inner = list + 1; inner < list->end; inner++) {
        if (g_strcmp0(wanted->class_name, spoor_widget_short_class(inner)) != 0 ||
            spoor_widget_scroller(inner) != list)
            continue;
        g_auto(SpoorFingerprint) seen = spoor_fingerprint_of(inner);
        if (g_strcmp0(seen.ancestry, wanted->ancestry) == 0)
            return true;
    }
    return false;
}

/* The list of that name. With none, one not yet searched that holds widgets like the wanted one, as a
 * carousel does. */
static const SpoorWidget *inner_list(const Search *search, const char *name)
{
    const SpoorScreen *screen = screen_of(search->approach->walk);
    const SpoorWidget *main_list = spoor_screen_main_scroller(screen);
    for (const SpoorWidget *list = screen->widgets; list < screen->widgets + screen->count; list++) {
        if (!(list->flags & SPOOR_WIDGET_SCROLLABLE) || list == main_list ||
            !spoor_widget_clear_point(screen, list, &(SpoorPoint){0}))
            continue;
        g_autofree char *own = name_of(list);
        if (name != NULL ? strcmp(own, name) == 0
                         : !spoor_texts_have(search->searched, own) &&
                               holds_kin(list, &search->approach->event->hints.widget))
            return list;
    }
    return NULL;
}

/* Scrolls the named list, or the main one, to each of its ends. Inner lists are searched as they come by. */
static bool search_list(Search *search, const char *name, GError **error)
{
    SpoorApproach *approach = search->approach;
    int scrolls = 0;
    for (int onward = 1; onward >= 0; onward--) {
        /* The way back must first undo the way on. One scroll that moves nothing may just have been lost. */
        for (int unmoved = 0, limit = 2 * scrolls + MOST_SCROLLS; unmoved < 2 && scrolls < limit; scrolls++) {
            const SpoorWidget *list = NULL;
            while (name == NULL && !approach->can_go_on && search->searched->len < MOST_LISTS &&
                   (list = inner_list(search, NULL)) != NULL) {
                char *inner = name_of(list);
                g_ptr_array_add(search->searched, inner);
                if (!search_list(search, inner, error))
                    return false;
            }
            list = name != NULL ? inner_list(search, name)
                                : spoor_screen_main_scroller(screen_of(approach->walk));
            if (approach->can_go_on || list == NULL)
                return true;
            if (!scroll(approach, list, onward, error))
                return false;
            search->scrolls++;
            unmoved += spoor_walk_last_step_did_nothing(approach->walk);
        }
    }
    return true;
}

bool spoor_walk_search_lists(SpoorApproach *approach, GError **error)
{
    g_autoptr(GPtrArray) searched = g_ptr_array_new_with_free_func(g_free);
    Search search = {.approach = approach, .searched = searched};
    if (!search_list(&search, NULL, error))
        return false;
    note_scrolls(approach->walk, search.scrolls, "look for");
    return true;
}
