#include "screen/title.h"

#include <string.h>

#include "screen/identity.h"
#include "screen/label.h"
#include "screen/meaning.h"
#include "screen/widget.h"

enum {
    MAX_TITLE_CHARS = 48
};

bool spoor_widget_is_part_of_page(const SpoorWidget *widget)
{
    return !spoor_rect_is_empty(widget->bounds) && !g_str_has_suffix(widget->class_name, ".Toast") &&
           strcmp(widget->package, "com.android.systemui") != 0;
}

/* How many others that take touches stand in a row with it, or under it, and are as high as it is. */
static int count_peers(const SpoorWidget *widget, bool beside)
{
    const SpoorWidget *parent = widget->parent;
    int peers = 0, height = widget->bounds.bottom - widget->bounds.top;
    for (const SpoorWidget *other = parent != NULL ? parent + 1 : NULL; other != NULL && other < parent->end;
         other = other->end)
        peers += other != widget && spoor_widget_takes_touch(other) &&
                 strcmp(other->class_name, widget->class_name) == 0 &&
                 other->bounds.bottom - other->bounds.top == height &&
                 (other->bounds.top == widget->bounds.top) == beside;
    return peers;
}

bool spoor_widget_says_loading(const SpoorWidget *widget)
{
    /* "Connecting a printer" is a topic. */
    const char *label = spoor_widget_own_label(widget);
    bool is_remark = spoor_label_trails_off(label) || g_str_has_suffix(label, ".") ||
                     strchr(label, ' ') == strrchr(label, ' ');
    return *label != '\0' && is_remark && spoor_widget_means(widget, SPOOR_MEANING_LOADING);
}

static bool is_text(const SpoorWidget *widget)
{
    return spoor_widget_is_part_of_page(widget) && spoor_label_is_wording(widget->text) &&
           !spoor_widget_is_editable(widget);
}

/* A title may take touches too, if it stands in the middle of a bar and is no tab, row or menu item. */
static bool may_be_title(const SpoorScreen *screen, const SpoorWidget *text)
{
    const SpoorWidget *owner = spoor_widget_touch_owner(text);
    if (spoor_widget_is_in_list(text) || g_utf8_strlen(text->text, -1) > MAX_TITLE_CHARS)
        return false;
    /* Some languages have one word for "Connecting" and "Connection". */
    if (spoor_widget_says_loading(text) &&
        (spoor_label_trails_off(text->text) || text->bounds.bottom > screen->height / 8))
        return false;
    if (owner == NULL || spoor_rect_area(owner->bounds) >= (gint64)screen->width * screen->height / 4)
        return true;
    /* A tap on the whole bar may scroll to the top. */
    bool owner_is_bar =
        owner->bounds.right - owner->bounds.left >= screen->width && owner->bounds.top <= screen->bars.top;
    SpoorRect box = owner_is_bar ? text->bounds : owner->bounds;
    bool is_centred = ABS(spoor_rect_centre(box).x - screen->width / 2) < screen->width / 50 &&
                      box.right - box.left < screen->width * 3 / 4;
    bool in_bar = box.bottom < screen->height / 8 || (owner == text && spoor_screen_is_popup(screen));
    return is_centred && in_bar && count_peers(owner, false) == 0 &&
           (count_peers(owner, true) == 0 || spoor_rect_area(box) > 2 * spoor_rect_area(owner[-1].bounds));
}

/* It is the highest such text, and no more than one line of buttons stands above it. */
const SpoorWidget *spoor_screen_title(const SpoorScreen *screen)
{
    const SpoorWidget *title = NULL, *end = screen->widgets + screen->count;
    for (const SpoorWidget *widget = screen->widgets; widget < end; widget++)
        if ((title == NULL || widget->bounds.bottom <= title->bounds.top) && is_text(widget) &&
            may_be_title(screen, widget))
            title = widget;
    const SpoorWidget *above = NULL;
    for (const SpoorWidget *widget = screen->widgets; title != NULL && widget < end; widget++) {
        if (widget->bounds.bottom > title->bounds.top || !is_text(widget))
            continue;
        if (above != NULL &&
            (widget->bounds.top >= above->bounds.bottom || widget->bounds.bottom <= above->bounds.top))
            return NULL;
        above = widget;
    }
    return title;
}

const SpoorWidget *spoor_screen_tab(const SpoorScreen *screen)
{
    const SpoorWidget *title = spoor_screen_title(screen), *named = NULL;
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        bool is_selected = widget->flags & SPOOR_WIDGET_SELECTED;
        if (!is_selected && (title == NULL || widget == title || !spoor_widget_takes_touch(widget)))
            continue;
        const char *label = spoor_widget_label(widget);
        if ((!is_selected && strcmp(label, title->text) != 0) || !spoor_widget_is_part_of_page(widget) ||
            spoor_widget_is_in_list(widget) || !spoor_label_is_wording(label) ||
            count_peers(widget, true) == 0)
            continue;
        if (is_selected)
            return widget;
        named = widget;
    }
    return named;
}
