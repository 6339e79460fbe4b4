#include "screen/compare.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "screen/widget.h"

static bool holds(const GArray *keys, guint64 key)
{
    return bsearch(&key, keys->data, keys->len, sizeof key, spoor_hash_compare) != NULL;
}

static int count_without_toasts(const SpoorScreen *screen)
{
    int count = screen->count;
    while (count > 0 && spoor_widget_is_toast(&screen->widgets[count - 1]))
        count--;
    return count;
}

bool spoor_screen_same_layout(const SpoorScreen *a, const SpoorScreen *b)
{
    int count = count_without_toasts(a);
    if (count != count_without_toasts(b) || strcmp(a->activity, b->activity) != 0)
        return false;
    for (int i = 0; i < count; i++) {
        const SpoorWidget *first = &a->widgets[i], *second = &b->widgets[i];
        if (!spoor_rect_equal(first->bounds, second->bounds) ||
            strcmp(first->class_name, second->class_name) != 0 || strcmp(first->id, second->id) != 0)
            return false;
    }
    return true;
}

static bool same_but_for_focus(const SpoorScreen *a, const SpoorScreen *b)
{
    if (!spoor_screen_same_layout(a, b))
        return false;
    for (int i = count_without_toasts(a); i-- > 0;)
        if (spoor_widget_content_key(&a->widgets[i]) != spoor_widget_content_key(&b->widgets[i]))
            return false;
    return true;
}

bool spoor_screen_reacted(const SpoorScreen *before, const SpoorScreen *after)
{
    if (before == NULL || after == NULL)
        return before != after;
    return before->digest != after->digest && !same_but_for_focus(before, after);
}

static double overlap(const SpoorScreen *a, const SpoorScreen *b, SpoorWidgetKey key)
{
    g_autoptr(GArray) first = spoor_screen_sorted_keys(a, key);
    g_autoptr(GArray) second = spoor_screen_sorted_keys(b, key);
    int shared = 0, distinct = 0;
    for (int side = 0; side < 2; side++) {
        const GArray *own = side == 0 ? first : second, *other = side == 0 ? second : first;
        for (guint i = 0; i < own->len; i++) {
            guint64 value = g_array_index(own, guint64, i);
            if (i == 0 || value != g_array_index(own, guint64, i - 1)) {
                distinct++;
                shared += holds(other, value);
            }
        }
    }
    return distinct == 0 ? 1 : (double)shared / distinct;
}

double spoor_screen_similarity(const SpoorScreen *a, const SpoorScreen *b)
{
    return (overlap(a, b, spoor_widget_shape_key) + overlap(a, b, spoor_widget_label_key)) / 2;
}

bool spoor_screen_looks_busy(const SpoorScreen *screen)
{
    bool shows_something = screen->unreadable != NULL;
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        if (g_str_has_suffix(widget->class_name, "ProgressBar") && !spoor_rect_is_empty(widget->bounds))
            return true;
        shows_something |= *spoor_widget_own_label(widget) != '\0' || spoor_widget_takes_touch(widget);
    }
    return !shows_something;
}

bool *spoor_screen_changes(const SpoorScreen *screen, const SpoorScreen *other)
{
    g_autoptr(GArray) keys = spoor_screen_sorted_keys(other, spoor_widget_content_key);
    bool *changed = g_new0(bool, (gsize)screen->count + 1);
    for (int i = 0; i < screen->count; i++)
        changed[i] = !holds(keys, spoor_widget_content_key(&screen->widgets[i]));
    return changed;
}
