#include "screen/picker.h"

#include <string.h>

#include "screen/widget.h"

bool spoor_activity_is_picker(const char *activity)
{
    return activity != NULL &&
           (strstr(activity, ".documentsui.") != NULL || strstr(activity, ".photopicker.") != NULL);
}

static bool is_usable(const SpoorScreen *screen, const SpoorWidget *widget)
{
    return (widget->flags & SPOOR_WIDGET_ENABLED) &&
           !spoor_rect_is_empty(spoor_widget_visible_bounds(screen, widget));
}

static const SpoorWidget *find_id(const SpoorScreen *screen, const char *const *ids)
{
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++)
        if (g_strv_contains(ids, spoor_widget_short_id(widget)) && is_usable(screen, widget))
            return widget;
    return NULL;
}

/* A row has the name as its text, and a tile in its description: "a.png, 12 kB, 10:15". The search's own
 * field and history have it too. */
static bool has_name(const SpoorWidget *widget, const char *name)
{
    if (spoor_widget_is_editable(widget) || strcmp(spoor_widget_short_id(widget), "text1") == 0)
        return false;
    return strcmp(widget->text, name) == 0 ||
           (g_str_has_prefix(widget->desc, name) && g_str_has_prefix(widget->desc + strlen(name), ", "));
}

static bool has_description(const SpoorScreen *screen, const char *desc)
{
    for (int i = 0; i < screen->count; i++)
        if (strcmp(screen->widgets[i].desc, desc) == 0)
            return true;
    return false;
}

/* Photos have no names, only the time at which each was taken. Ours is the only one that was not there
 * before. */
static const SpoorWidget *find_new_photo(const SpoorScreen *screen, const SpoorScreen *earlier)
{
    const SpoorWidget *found = NULL;
    bool any_old = false, any_before = false;
    for (int i = 0; i < earlier->count; i++)
        any_before |= strcmp(spoor_widget_short_id(&earlier->widgets[i]), "icon_thumbnail") == 0;
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        if (strcmp(spoor_widget_short_id(widget), "icon_thumbnail") != 0)
            continue;
        const SpoorWidget *tile = *widget->desc != '\0' ? widget : spoor_widget_touch_owner(widget);
        if (tile == NULL || *tile->desc == '\0')
            return NULL;
        bool old = has_description(earlier, tile->desc);
        if (!old && (found != NULL || any_old))
            return NULL;
        any_old |= old;
        found = old ? found : tile;
    }
    /* A grid that was still loading would make the tester's only photo seem new. */
    return any_before && any_old ? found : NULL;
}

SpoorPickingMove spoor_picker_next(const SpoorScreen *screen, const SpoorScreen *earlier, const char *name,
                                   const SpoorWidget **widget)
{
    static const char *const search_buttons[] = {"option_menu_search", "menu_search", "searchbar_title",
                                                 NULL};
    for (*widget = screen->widgets; *widget < screen->widgets + screen->count; ++*widget)
        if (has_name(*widget, name) && is_usable(screen, *widget))
            return SPOOR_PICKING_CHOOSE;
    if (strstr(screen->activity, ".photopicker.") != NULL) {
        *widget = find_new_photo(screen, earlier);
        return *widget != NULL ? SPOOR_PICKING_CHOOSE : SPOOR_PICKING_WAIT;
    }
    if (!spoor_activity_is_picker(screen->activity))
        return SPOOR_PICKING_WAIT;
    *widget = spoor_screen_focused_field(screen);
    if (*widget != NULL && strstr(spoor_widget_short_id(*widget), "search") != NULL)
        return strcmp((*widget)->text, name) != 0 ? SPOOR_PICKING_SEARCH : SPOOR_PICKING_WAIT;
    *widget = find_id(screen, search_buttons);
    return *widget != NULL ? SPOOR_PICKING_OPEN : SPOOR_PICKING_WAIT;
}

const SpoorWidget *spoor_picker_done_button(const SpoorScreen *screen)
{
    static const char *const buttons[] = {"action_menu_select", "button_add", NULL};
    return spoor_activity_is_picker(screen->activity) ? find_id(screen, buttons) : NULL;
}
